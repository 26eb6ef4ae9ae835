"""The records that the bots' C works on, as in engines/native/runtime/bots.h, practice.c and learning.c."""

from __future__ import annotations

import ctypes
from ctypes import c_double, c_float, c_int64, c_uint32, c_uint64, c_void_p
from typing import Any

from riad.ir.slots import MAX_PLAYERS

HIDDEN = 64  # units
WHOLE_INPUT, WHOLE_WEIGHT = 64, 4096  # what stands for 1
_RECENT = 16
SPARE_WORDS = 16  # after an array of slots or notes


def _fields(*groups: tuple[str, Any]) -> list[tuple[str, Any]]:
    return [(name, type_) for names, type_ in groups for name in names.split()]


class InputsRecord(ctypes.Structure):
    _fields_ = _fields(
        ("readers slot_readers owners bearers first_points point_readers details counters rungs", c_void_p),
        ("view_stride owners_per_counter", c_int64),
    )


class NetRecord(ctypes.Structure):
    _fields_ = _fields(
        ("row_of feature_of rows outputs", c_void_p),
        ("row_count row_room all_by_seat usual_decisions", c_int64),
        ("per_point margin_worth", c_float),
    )


class ViewRecord(ctypes.Structure):
    _fields_ = _fields(
        ("player", c_int64),
        ("net seen counts notes", c_void_p),
        ("note_count note_room fancy", c_int64),
        ("fondness", c_double),
        ("hashes", c_uint64 * (1 + _RECENT)),
        ("decided", c_int64),
        ("sums", c_uint32 * HIDDEN),
    )


class StyleRecord(ctypes.Structure):
    _fields_ = _fields(("samples tries simulations slips", c_int64))


class MindsRecord(ctypes.Structure):
    _fields_ = _fields(
        ("inputs", InputsRecord),
        ("known before changes dirty touched", c_void_p),
        ("players work faults", c_int64),
        ("styles", StyleRecord * (MAX_PLAYERS + 1)),
        ("views", ViewRecord * (MAX_PLAYERS + 1)),
    )


class RequestRecord(ctypes.Structure):
    _fields_ = _fields(
        ("minds", c_void_p),
        ("ban start answer_count", c_int64),
        ("answers", c_void_p),
        ("stream", c_uint64),
        ("made move", c_int64),
        ("worth", c_float),
    )


class PracticeRecord(ctypes.Structure):
    _fields_ = _fields(
        ("minds", c_void_p),
        ("start gifts stocks fancies gift_odds stock_odds whim_odds opening fancy_share", c_int64),
        ("most_decisions most_work enough_work", c_int64),
        ("fondness", c_double),
        ("stream", c_uint64),
        ("games finished won_on_points decisions", c_int64),
        ("points squared_leads", c_double),
    )


class LearnerRecord(ctypes.Structure):
    _fields_ = _fields(
        ("net rows output_rows moments", c_void_p),
        ("moment_room work", c_int64),
        ("rate output_rate trace residual win_weight floor", c_float),
    )
