"""The net's inputs, read off a ruleset's declarations, so that no author gives hints.

A *reader* adds what lies in one slot, or in one local of a frame, to some *counters*: how many things there are, how
many of each, how many with each value of a field. Each *rung* of a counter ("3 or more") is an input. Counters go by
names that depend on no slot or id, so weights carry over to a variant.
"""

from __future__ import annotations

import pickle
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import accumulate
from typing import NamedTuple

from riad.bots.traits import Details, dealt_places, details_of
from riad.caching import recall, store
from riad.compiler.points import ROUTINE_BITS, Ask, DecisionPoint, Point, Stop
from riad.compiler.program import Program
from riad.compiler.secret_flow import Level
from riad.engines.native.bindings import HALTED_BY, TO_MOVE
from riad.ir import nodes as ir
from riad.ir import traversal
from riad.ir.slots import PLAYERS
from riad.ir.types import FLAG, NUMBER, PLAYER, ListOf, Member, Type
from riad.model import Store
from riad.model.things import Kind, Thing

LOAD_STEPS = 8
_MOST_DETAILS = 500  # of all of one store's slots; past that, its slots are only told apart by their sizes
_MOST_NAMES = 80  # of a kind in a local; past that, only its fields count
_MOST_NUMBERS = 128  # from 0, that are told apart in a list
_FEW_BEARERS = 16  # so many components are like places on a board, each with a store of its own
_KEPT = 60


class Shape(IntEnum):
    NUMBER = 0  # or a list's length
    NUMBERS = 1  # how many, their sum, and how many of each
    THINGS = 2  # how many, and their details
    SEATS = 3  # counts for each player that is named; in a player's own slot, by how far on they sit
    LOADS = 4  # for each detail of a zone's things, how many of them bear at least 1, 2, 3…
    PRESENCE = 5
    LEAD = 6  # on the best rival
    TOP = 7  # the first thing, and its details


class Viewers(IntEnum):
    ALL = 0
    OWNER = 1
    NOBODY = 2


class Reader(NamedTuple):
    """With `via`, it reads the slots `via` + id of the pieces in a zone. In a frame it reads the local `at`, or else
    the answer; if it `loops`, the next local says how many items are done."""

    shape: Shape
    viewers: Viewers
    counter: int
    details: int = 0
    first_thing: int = 0
    things: int = 0
    via: int = 0
    at: int = 0
    loops: bool = False


class CounterSort(NamedTuple):
    name: str
    is_wide: bool = False  # it may go below 0, or far above it
    by_seat: bool = False  # it matters which rival has it
    is_shared: bool = False  # it tells which things lie in a shared place


@dataclass(frozen=True)
class Inputs:
    """`slot_readers` and `point_readers` give where each one's readers begin. A point has three runs of them: for
    its frame while it waits, while it runs, and for its answer. `details` is as `Details.table` makes it."""

    most_players: int
    counters: list[CounterSort]
    readers: list[Reader]
    slot_readers: list[int]
    owners: list[int]  # by slot
    bearers: list[int]  # by slot, the piece that it belongs to
    first_points: list[int]  # by routine
    point_readers: list[int]
    details: list[int]


def inputs_for(program: Program, rules_key: str) -> Inputs:
    if stored := recall("inputs", rules_key):
        found: Inputs = pickle.loads(stored)
        return found
    found = _Builder(program).inputs()
    store("inputs", rules_key, pickle.dumps(found), keep=_KEPT)
    return found


class _Builder:
    def __init__(self, program: Program) -> None:
        self._program, self._model, self._flow = program, program.model, program.secrecy.flow
        self._counters: list[CounterSort] = []
        self._blocks: dict[tuple[CounterSort, ...], int] = {}
        self._details: list[int] = []
        self._tables: dict[tuple[Kind, str], tuple[Details, int]] = {}
        self._dealt = dealt_places(program)

    def inputs(self) -> Inputs:
        model = self._model
        by_slot: list[list[Reader]] = [[] for _ in range(model.slot_count)]
        owners, bearers = [0] * model.slot_count, [0] * model.slot_count
        by_slot[TO_MOVE] = [Reader(Shape.SEATS, Viewers.ALL, self._block(CounterSort("@to move", by_seat=True)))]
        by_slot[HALTED_BY] = [Reader(Shape.NUMBER, Viewers.ALL, self._block(CounterSort("@halted")))]
        by_slot[PLAYERS] = [
            Reader(Shape.NUMBER, Viewers.ALL, self._block(CounterSort("@players", is_wide=True))),
            Reader(Shape.LEAD, Viewers.ALL, self._block(CounterSort("@lead", is_wide=True))),
        ]
        for piece in model.pieces:
            bearers[model.pieces_slot + piece.id] = piece.id
        for each in model.stores:
            for slot, index in each.slots():
                owners[slot] = index[-1].id if each.per_player else 0
                bearers[slot] = index[0].id if _is_borne(each) else 0
                by_slot[slot] = [*self._of_slot(each, index[:-1] if each.per_player else index)]
        by_routine = [self._of_routine(routine) for routine in model.routines]
        runs = [*by_slot, *(run for routine in by_routine for run in routine)]
        starts = [*accumulate(map(len, runs), initial=0)]
        return Inputs(
            most_players=model.players[-1],
            counters=self._counters,
            readers=[reader for run in runs for reader in run],
            slot_readers=starts[: len(by_slot) + 1],
            owners=owners,
            bearers=bearers,
            first_points=[*accumulate((len(routine) // 3 for routine in by_routine), initial=0)],
            point_readers=starts[len(by_slot) :],
            details=self._details,
        )

    # ---- Slots

    def _of_slot(self, each: Store, keys: Sequence[Thing]) -> Iterator[Reader]:
        viewers, family = self._viewers(each), f"stock of {each.name}" if each.sort == "stock" else each.name
        is_of_piece = any(key.kind.zones and len(key.kind.members) > _FEW_BEARERS for key in keys)
        if viewers == Viewers.NOBODY or (is_of_piece and _is_borne(each)):
            return
        whole = CounterSort(family, is_wide=bool(keys), is_shared=each.sort == "zone" and not each.per_player)
        if self._dealt.intersection(each.per) and not each.per_player and each.type != PLAYER:
            return
        if keys and self._dealt.isdisjoint(each.per):
            name = f"{family}[{', '.join(self._model.things[key.alike].entry for key in keys)}]"
            slots = each.size // (self._model.players[-1] if each.per_player else 1)
            room = _MOST_DETAILS // slots * (each.visible != "nobody")
            yield from self._of_value(whole._replace(name=name, is_wide=False), each.type, viewers, room)
        by_seat = not keys and (each.type == PLAYER or self._model.is_score(each))
        yield from self._of_value(whole._replace(by_seat=by_seat), each.type, viewers)
        if each.sort == "zone" and each.node.flag("ordered"):
            for reader in self._of_value(whole._replace(name=f"top of {family}"), each.type, viewers):
                yield reader._replace(shape=Shape.TOP)
        if each.sort == "zone" and each.visible != "nobody":
            yield from self._of_loads(each)

    def _viewers(self, each: Store) -> Viewers:
        """Anyone sees how many pieces a zone holds, and each piece has its own record of who knows it."""
        if each.sort == "limit" and self._flow.hiding.active:  # it tells whether a hidden component was used
            return Viewers.OWNER
        return Viewers.ALL if each.sort == "zone" else Viewers[each.visible.upper()]

    def _of_loads(self, zone: Store) -> Iterator[Reader]:
        """What the pieces in a zone bear counts as the zone's."""
        kind = self._kind_in(zone.type)
        assert kind
        for borne in self._model.stores:
            if borne.per == (kind,) and borne.visible == "all" and kind.members:
                name, via = f"{borne.name} of {zone.name}", borne.first_slot - kind.members[0].id
                for reader in self._of_value(
                    CounterSort(name, True, False, not zone.per_player), borne.type, Viewers.ALL
                ):
                    yield reader._replace(via=via)
                if borne.type == NUMBER or isinstance(borne.type, ListOf):
                    details, table = self._table(kind, "sorts")
                    steps = range(1, LOAD_STEPS + 1)
                    sorts = ("any", *(detail.name for detail in details.sorts))
                    block = self._block(*(CounterSort(f"{name}: {sort} with {it}") for sort in sorts for it in steps))
                    yield Reader(Shape.LOADS, Viewers.ALL, block, table, kind.members[0].id, len(kind.members), via)

    def _of_value(self, whole: CounterSort, type_: Type, viewers: Viewers, room: int | None = None) -> Iterator[Reader]:
        """`whole` counts the value itself, or its items. `room` is how many details it may have."""
        is_list = isinstance(type_, ListOf)
        item, kind = type_.item if isinstance(type_, ListOf) else type_, self._kind_in(type_)
        name, size = whole.name, whole._replace(is_wide=whole.is_wide or is_list or type_ == NUMBER)
        if item == PLAYER:
            further = (size._replace(name=f"{name}: {seats} on") for seats in range(1, self._model.players[-1]))
            yield Reader(Shape.SEATS, viewers, self._block(size, *further))
        elif is_list and item == NUMBER:
            numbers = range(_MOST_NUMBERS if room is None else min(room, _MOST_NUMBERS))
            each = (CounterSort(f"{name}: {number}") for number in numbers)
            block = self._block(size, CounterSort(f"{name}: sum", is_wide=True), *each)
            yield Reader(Shape.NUMBERS, viewers, block, things=len(numbers))
        elif kind and kind.members:
            tables = (self._table(kind, extent) for extent in ("all", "fields", "none")[kind in self._dealt :])
            details, table = next(each for each in tables if room is None or len(each[0].sorts) <= room)
            named = (
                CounterSort(f"{name}: {detail.name}", detail.is_wide, False, size.is_shared) for detail in details.sorts
            )
            yield Reader(Shape.THINGS, viewers, self._block(size, *named), table, kind.members[0].id, len(kind.members))
        elif is_list or type_ in (NUMBER, FLAG):
            yield Reader(Shape.NUMBER, viewers, self._block(size))

    # ---- Frames

    def _of_routine(self, routine: ir.Routine) -> list[list[Reader]]:
        """Three runs for each of its points, by the point's count."""
        if routine.sort == "function":
            return []
        steps = [step for step in traversal.statements(self._program.code(routine)) if isinstance(step, Ask | Stop)]
        menus = {step.variable for step in steps if isinstance(step, Ask) and isinstance(step.point.decision, ir.Menu)}
        labelled = [
            (self._program.entry(routine), "start"),
            *((each.point, _label(each)) for each in steps if each.point),
        ]
        runs: list[list[Reader]] = [
            [] for _ in range(3 * (1 + max(point.number >> ROUTINE_BITS for point, _ in labelled)))
        ]
        seen: Counter[str] = Counter()
        for point, label in labelled:
            seen[label] += 1
            name, first = f"@{routine.name} at {label} {seen[label]}", 3 * (point.number >> ROUTINE_BITS)
            of_locals = [*self._of_locals(point, name, menus)]
            for run, state in enumerate((name, f"{name}, running")):
                runs[first + run] = [Reader(Shape.PRESENCE, Viewers.ALL, self._block(CounterSort(state))), *of_locals]
            if isinstance(point, DecisionPoint):
                runs[first + 2] = [*self._of_answer(point.decision, f"{name}, answer")]
        return runs

    def _of_locals(self, point: Point, point_name: str, menus: set[ir.Local]) -> Iterator[Reader]:
        names = set()
        for at, local in enumerate(point.locals[1:], 2):
            loops = local.name == "items" and [each.name for each in point.locals[at : at + 1]] == ["done"]
            name = f"{point_name}, still to do" if loops else f"@{point.routine.name}: {local.name}"
            level = self._flow.facts.get(local, Level.PUBLIC)
            if local in menus or local.name == "done" or local.stands_for or name in names or level == Level.HIDDEN:
                continue
            names.add(name)
            viewers = Viewers.ALL if level == Level.PUBLIC else Viewers.OWNER
            type_ = NUMBER if loops and local.type == ListOf(NUMBER) else local.type
            if not (loops and any(self._flow.facts.get(each) for each in point.locals[at + 1 : at + 2])):
                for reader in self._of_value(CounterSort(name), type_, viewers, _MOST_NAMES):
                    yield reader._replace(at=at, loops=loops)

    def _of_answer(self, decision: ir.Decide, name: str) -> Iterator[Reader]:
        yield Reader(Shape.PRESENCE, Viewers.ALL, self._block(CounterSort(name)))
        type_ = NUMBER if isinstance(decision, ir.Menu) else decision.variable.type
        yield from self._of_value(CounterSort(f"{name} given"), type_, Viewers.ALL)

    # ---- Tables

    def _kind_in(self, type_: Type) -> Kind | None:
        item = type_.item if isinstance(type_, ListOf) else type_
        return self._model.kinds[item.kind] if isinstance(item, Member) else None

    def _block(self, *sorts: CounterSort) -> int:
        """The first of these counters, which lie one after another."""
        if sorts not in self._blocks:
            self._blocks[sorts] = len(self._counters)
            self._counters += sorts
        return self._blocks[sorts]

    def _table(self, kind: Kind, extent: str) -> tuple[Details, int]:
        if (kind, extent) not in self._tables:
            details = details_of(self._model, kind, extent)
            self._tables[kind, extent] = details, len(self._details)
            self._details += details.table(len(self._details))
        return self._tables[kind, extent]


def _is_borne(each: Store) -> bool:
    return len(each.per) == 1 and bool(each.per[0].zones)


def _label(step: Ask | Stop) -> str:
    """By what happens there, since a variant's hooks may put other points before it."""
    if isinstance(step, Ask):
        return step.point.decision.question.name or "question"
    callee = step.step.callee if isinstance(step.step, ir.Call) else None
    return callee.name if isinstance(callee, ir.Routine) else type(step.step).__name__.lower()
