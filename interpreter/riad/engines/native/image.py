"""A ruleset's constants, and the tables by which the runtime knows it. The runtime's headers name their fields."""

from __future__ import annotations

from array import array
from functools import lru_cache
from typing import NamedTuple

from riad.compiler.points import ROUTINE_BITS, DecisionPoint, Point
from riad.engines.native.source import SourceWriter
from riad.engines.native.words import Words
from riad.engines.outcomes import chooses_thing
from riad.engines.python.machine import Machine
from riad.ir.values import Value
from riad.model import Model

_ALL_UNTESTED = 1


class Translation(NamedTuple):
    """The image lies right after the slots in a state. It ends with the fields of `Rules`, and one spare word."""

    source: str
    image: bytes


RULES_FIELDS = 18


def translated(machine: Machine) -> Translation:
    model, pieces = machine.model, machine.pieces
    words = Words(model.slot_count)
    source = SourceWriter(machine.program, words)
    streams = stream_numbers(model)
    zones: dict[int, Value] = {0: (0, 0, 0, 0, 0, 0)}
    for slot, zone in model.zones.items():
        flags = zone.active, slot in pieces.jumbled, slot in pieces.rows
        zones[slot] = (zone.viewers, zone.owner, *flags, streams[zone.stream])
    things: list[Value] = [(0, (), 0, 0, (), (), 0, 0)]
    for thing in model.things.values():
        name = tuple(thing.chance_name.encode()) if thing.kind.zones else ()
        slots = tuple(pieces.own_slots.get(thing.id, ())), tuple(pieces.pointers.get(thing.kind.name, ()))
        stock = pieces.counted.get(thing.id)
        counting = (stock.first_slot - 1, stock.tokens.hand.first_slot - 1) if stock and stock.tokens else (0, 0)
        things.append((thing.alike, name, *pieces.live.get(thing.id, (0, 0)), *slots, *counting))
    fields = [
        *(model.slot_count, model.pieces_slot, model.points_slot, model.everybody),
        *(model.players[-1] + 1, len(model.pieces), len(things), machine.program.steps_per_copy),
        words.table([words.of(zones.get(slot, 0)) for slot in range(model.slot_count)]),
        words.table([words.of(thing) for thing in things]),
        words.table([0, *(thing.stock_slot for thing in model.things.values())]),
        words.blank(model.slot_count + len(things)),
        words.blank(len(things)),
        words.of(_points(source, model)),
        words.of(tuple(tuple(name.encode()) for name in streams)),
        words.of(tuple(streams[each.name] for each in model.sources)),
        words.of(tuple(pieces.referring_slots)),
        sum(1 << player for player in model.automata),
    ]
    assert len(fields) == RULES_FIELDS
    return Translation(source.text, (words.array + array("q", [*fields, 0])).tobytes())


@lru_cache(16)  # each run of games asks
def stream_numbers(model: Model) -> dict[str, int]:
    """By the name of each source of chance."""
    names = [*(zone.stream for zone in model.zones.values()), *(source.name for source in model.sources)]
    return {name: number for number, name in enumerate(dict.fromkeys(names))}


def _points(source: SourceWriter, model: Model) -> Value:
    by_routine: list[dict[int, Value]] = [{} for _ in model.routines]
    for point in (*source.entries.values(), *(point for points in source.points.values() for point in points)):
        by_routine[point.routine.number][point.number >> ROUTINE_BITS] = _point(point, model)
    return tuple(tuple(each.get(count, ()) for count in range(max(each, default=-1) + 1)) for each in by_routine)


def _point(point: Point, model: Model) -> Value:
    with_pieces = tuple(at for at, local in enumerate(point.locals, 1) if model.holds_pieces(local.type))
    if not isinstance(point, DecisionPoint):
        return (with_pieces,)
    untested = _ALL_UNTESTED if point.untested is True else tuple(sorted(point.untested or ()))
    flags = point.secret, point.unseen, chooses_thing(point.decision)
    return (with_pieces, point.chooser_at, point.holds, *flags, untested)
