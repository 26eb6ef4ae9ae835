"""A loaded library, and the buffer that it works in. runtime/driver.c is the other side."""

from __future__ import annotations

import ctypes
from ctypes import c_int64, c_uint64, c_void_p
from enum import IntEnum
from pathlib import Path
from typing import Any, cast

import numpy as np

from riad.engines.native.build import BuildError
from riad.engines.native.image import RULES_FIELDS, stream_numbers
from riad.engines.native.words import Words
from riad.engines.python.history import decisions_in
from riad.engines.python.machine import Position
from riad.ir import slots
from riad.ir.values import Value
from riad.model import Model

STACK, SECRET_MOVES, TO_MOVE, HALTED_BY = slots.BUDGET, slots.HISTORY, slots.LOG, slots.LEDGER
FIRST_ROOM, BOTS_ROOM, MOST_ROOM = 1 << 18, 1 << 23, 1 << 24  # words of heap; the trail gets an eighth as many


class Status(IntEnum):
    DONE = 0
    FAULT = 1
    OUT_OF_ROOM = 2
    TALLY_FULL = 3
    PAUSED = 4


class Tally(ctypes.Structure):
    _fields_ = (
        *((name, c_void_p) for name in ("finished", "decisions", "misgivings", "breaches", "scores", "winners")),
        *((name, c_void_p) for name in ("offered", "taken", "places", "watched", "watch", "points", "reason_text")),
        *((name, c_void_p) for name in ("reasons", "standings")),
        *((name, c_int64) for name in ("stocks", "watch_count", "point_room", "text_room", "reason_room")),
        *((name, c_int64) for name in ("standing_room", "round_stride", "game", "point_count", "first_point")),
        *((name, c_int64) for name in ("text_length", "reason_count", "standing_count", "first_standing")),
        ("rounds_met", c_int64),
    )


class Run(ctypes.Structure):
    _fields_ = (
        *((name, c_int64) for name in ("start", "games", "most_decisions", "seed_texts")),
        *((name, c_uint64) for name in ("first_seed", "seed_step")),
        *((name, c_int64) for name in ("drops_large_games", "round", "ban", "is_begun", "decisions")),
        ("made", c_int64 * (slots.MAX_PLAYERS + 1)),
        ("minds", c_void_p),
        ("tally", Tally),
    )


class Library:
    """One ruleset, compiled. It holds no state, so threads may share it."""

    def __init__(self, model: Model, file: Path, image: bytes) -> None:
        self.model, self.image = model, np.frombuffer(image, np.int64)
        try:
            self.functions = functions = ctypes.CDLL(str(file))
        except OSError as error:
            raise BuildError(f"the compiled rules can't be loaded: {error}") from None
        for function, types in (
            (functions.riad_header_size, ()),
            (functions.riad_prepare, (c_void_p, *[c_int64] * 4)),
            (functions.riad_play, (c_void_p, c_void_p)),
            (functions.riad_step, (c_void_p, *[c_int64] * 3)),
            (functions.riad_steps_spent, (c_void_p,)),
            (functions.riad_choose, (c_void_p, c_void_p)),
            (functions.riad_practise, (c_void_p, c_void_p)),
            (functions.riad_study, (c_void_p, c_void_p, c_int64)),
        ):
            function.argtypes, function.restype = cast(Any, types), c_int64

    def more_words(self) -> Words:
        """For constants that only one run needs."""
        return Words(self.model.slot_count + len(self.image))


def slots_of(model: Model, position: Position) -> tuple[Value, ...]:
    """A position of the Python engine's, as the native one holds it. One with no player has yet to be run."""
    state, stack, player, answers, _ = position
    found: list[Value] = [*[0] * slots.HEAD, *state[slots.HEAD :]]
    found[STACK], found[TO_MOVE], found[slots.ANSWERS], found[slots.LOTS] = (
        stack,
        player,
        answers,
        state[slots.LOTS],
    )
    found[slots.SEED] = tuple(str(state[slots.SEED]).encode())
    found[slots.STREAM_USES] = tuple(state[slots.STREAM_USES].get(name, 0) for name in stream_numbers(model))
    found[slots.WATCH] = 0 if state[slots.WATCH] is None else 1 + state[slots.WATCH]
    if secrets := state[slots.TOGETHER]:
        before = secrets.state.copy()
        before[slots.TOGETHER] = None
        found[slots.TOGETHER] = slots_of(model, Position(before, secrets.stack, 0, (), ()))
        made = decisions_in(state, secrets.state)
        found[SECRET_MOVES] = tuple(part for each in made for part in (each.player, each.answer))
    return tuple(found)


class Buffer:
    """A native game with its constants and room to work in. Room that is never reached takes no memory."""

    def __init__(self, library: Library, more: Words, room: int) -> None:
        first, header = library.model.slot_count, library.functions.riad_header_size() // 8
        heap = more.end + 1  # so that no constant list runs on into the heap
        end = heap + room + room // 8
        self._memory = np.empty(header + end, np.int64)
        self._memory[: header + heap] = 0
        self.words = self._memory[header:]
        self.words[first : more.start] = library.image
        self.words[more.start : more.end] = np.frombuffer(more.array, np.int64)
        self.address = self._memory.ctypes.data
        library.functions.riad_prepare(self.address, more.start - 1 - RULES_FIELDS, heap, heap + room, end)
