"""The build of a program that keeps a log and watches the invariants. Other games pay nothing for it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from riad.compiler.effects import NEEDS_ME
from riad.compiler.points import Frame
from riad.compiler.program import Program
from riad.diagnostics import Diagnostic, RulesError
from riad.engines.codes import BROKEN_INVARIANT
from riad.engines.moves import Move
from riad.engines.python.budget import Budget, Runaway, metered
from riad.engines.python.chance import Chance
from riad.engines.python.events import Event, record
from riad.engines.python.expressions import primitive_name
from riad.engines.python.linker import Function, Linker
from riad.engines.python.pieces import Pieces
from riad.engines.python.primitives import primitives
from riad.explain.log_lines import fill
from riad.ir import costs, ops
from riad.ir import nodes as ir
from riad.ir.slots import BUDGET, DECLINED, HEAD, LOG, PLAYERS, WATCH, State
from riad.ir.types import FLAG, ListOf, Member, Type, ZoneOf
from riad.ir.values import Fault, Items
from riad.model import Traced


class LoggedPieces(Pieces):
    def move(self, state: State, actor: int, pieces: tuple[int, ...], to: int, on_top: bool) -> None:
        pieces = tuple(dict.fromkeys(filter(None, pieces)))
        sources = [self.place(state, piece) for piece in pieces]
        super().move(state, actor, pieces, to, on_top)
        for source in dict.fromkeys(sources) if state[LOG] is not None else ():
            lot = tuple(piece for piece, place in zip(pieces, sources, strict=True) if place == source)
            witnesses = self.zones[source].viewers if source else 0
            seen = {piece: self.known_to(state, piece) | witnesses for piece in lot}
            parts = (self._list_type(lot), ZoneOf(""), ZoneOf(""))
            record(state, Event("move", actor, parts, (lot, source, to), seen))

    def shuffle(self, state: State, actor: int, slot: int) -> None:
        super().shuffle(state, actor, slot)
        if state[LOG] is not None and len(state[slot]) > 1:
            record(state, Event("shuffle", actor, (ZoneOf(""),), (slot,), {}))

    def show(self, state: State, actor: int, pieces: tuple[int, ...], to_all: bool) -> None:
        super().show(state, actor, pieces, to_all)
        if state[LOG] is not None and (lot := tuple(filter(None, pieces))):
            seen = dict.fromkeys(lot, self.everybody if to_all else 1 << actor)
            record(state, Event("reveal" if to_all else "look", actor, (self._list_type(lot),), (lot,), seen))

    def _list_type(self, pieces: tuple[int, ...]) -> Type:
        return ListOf(Member(self.model.things[pieces[0]].kind.name))


class LoggedChance(Chance):
    def __init__(self, tracer: Tracer) -> None:
        super().__init__(tracer.model)
        self._tracer = tracer

    def roll(self, state: State, number: int, items: Items) -> Any:
        item, source = super().roll(state, number, items), self.sources[number]
        if state[LOG] is not None:
            seen = self._tracer._seen(state, (source.type,), (item,))
            record(state, Event("roll", 0, (source.type,), (item,), seen, subject=source.name))
        return item

    def by_chance(self, state: State, number: int, hits: int, out_of: int) -> bool:
        happens = super().by_chance(state, number, hits, out_of)
        if state[LOG] is not None:
            record(state, Event("chance", 0, (FLAG,), (happens,), {}, subject=self.sources[number].name))
        return happens


class Unspoken(NamedTuple):
    """Stands for a value in the log that couldn't be worked out."""

    why: str


def spoken(state: State, function: Function, *arguments: Any) -> Any:
    """Works a value out for the log. It has steps of its own and its faults are kept, so it can't change the game."""
    budget = state[BUDGET]
    words = state[BUDGET] = budget.words = budget.words or Budget()
    words.words = words
    try:
        if words.left < 0:
            return Unspoken("too much to write")
        value = function(state, 0, *arguments)
        return metered(state, value) if type(value) is tuple else value
    except Fault as fault:
        return Unspoken(str(fault))
    except (Runaway, RecursionError):
        words.left = -1
        return Unspoken("too much to write")
    finally:
        state[BUDGET] = budget


class Tracer:
    """`applied` and `consulted` gather, over all traced games, the rules that took effect and the things read."""

    def __init__(self, program: Program, plain: Linker) -> None:
        self.model = program.model
        self.applied: set[Traced] = set()
        self.consulted: set[int] = set()
        self._plain = plain
        self._analysis = program.analysis
        self._pieces = LoggedPieces(self.model)
        tracing = {
            "note": self._note,
            "read_field": self._read_field,
            "spoken": spoken,
            "forced": self._forced,
            primitive_name(ops.WIDENED): self._widened,
        }
        self.linker = Linker(program, primitives(self._pieces, LoggedChance(self)) | tracing, plain)

    def words(self, state: State, parts: tuple[str | Type, ...], values: tuple[Any, ...], player: int) -> str:
        return fill(self.model, parts, values, self._seen(state, parts, values), player)

    def broken_invariants(self, state: State) -> Iterator[Diagnostic]:
        state = state.copy()
        state[BUDGET] = Budget()  # checking them takes none of the move's steps
        for name, routine in self.model.invariants.items():
            for player in state[PLAYERS] if self._analysis.of(routine).flags & NEEDS_ME else (0,):
                if not self._plain.function(routine)(state, 0, player):
                    whose = f" for {self.model.things[player].title}" if player else ""
                    yield BROKEN_INVARIANT.at(routine.body[0].span, f"`{name}` doesn't hold{whose}")

    def decided(self, state: State, frame: Frame, answer: Any, move: Move, forced: bool) -> None:
        point = self._plain.moves[frame[0]].point
        # Rules that shape the options take effect here. What they log of it would repeat at each decision.
        scratch = state.copy()
        scratch[LOG] = None
        spoken(scratch, self.linker.function(point.candidates), *point.given(point.candidates, frame))
        if state[LOG] is None:
            return
        player, type_ = frame[point.chooser_at], point.decision.variable.type
        event = Event(
            "forced" if forced else "decision", player, (move.words,), (), {}, point.span, (move, point.decision)
        )
        if isinstance(point.decision, ir.Choose) and answer != DECLINED:
            seen = {}
            for piece in _things(type_, answer) if point.secret else ():
                place = self._pieces.place(state, piece) if self.model.things[piece].kind.zones else 0
                seen[piece] = self._pieces.zones[place].viewers | 1 << player if place else self.model.everybody
            event = event._replace(parts=(type_,), values=(answer,), seen=seen)
        record(state, event)

    def _forced(self, state: State, frame: Frame, answer: Any) -> None:
        self.decided(state, frame, answer, self._plain.moves[frame[0]].of(answer), True)

    def _seen(self, state: State, parts: tuple[str | Type, ...], values: tuple[Any, ...]) -> dict[int, int]:
        types = (part for part in parts if not isinstance(part, str))
        pairs = zip(types, values, strict=True)
        return {thing: self._pieces.known_to(state, thing) for type_, value in pairs for thing in _things(type_, value)}

    def _note(self, state: State, note: ir.Note, actor: int, *values: Any) -> None:
        if any(type(value) is Unspoken for value in (actor, *values)):
            if note.sort != "say":
                return
            note, values = _with_gaps(note, values)
        subject: Any = note.subject
        if note.sort == "modify" and values[0] == values[1]:
            return
        if isinstance(subject, Traced):
            self.applied.add(subject)
        if note.sort == "end" and state[WATCH] is not None and not state[HEAD]:
            state[WATCH] = state[WATCH] or subject.name == "setup"
            if state[WATCH] and (broken := list(self.broken_invariants(state))):
                after = [(note.span, "it was checked after this")]
                raise RulesError(*(BROKEN_INVARIANT.at(each.span, each.message, related=after) for each in broken))
        if state[LOG] is not None and note.sort != "formula":
            seen = self._seen(state, note.text.parts, values)
            if note.sort in ("gain", "lose", "pay"):
                number, *mentioned = values[2]
                seen |= self._seen(state, self.model.reasons[number].text.parts, tuple(mentioned))
            if isinstance(subject, Traced) and subject.thing:
                seen[subject.thing.id] = self._pieces.known_to(state, subject.thing.id)
            subject = (subject, state.copy()) if note.sort == "begin" else subject
            record(state, Event(note.sort, actor, note.text.parts, values, seen, note.span, subject))

    def _read_field(self, table: Mapping[int, Any], thing: int) -> Any:
        self.consulted.add(thing)
        return table[thing]

    def _widened(self, cost: costs.Cost, substitutes: costs.Substitutes) -> costs.Cost:
        used = (rule for replaced, _, rule in substitutes if any(replaced in units for units, _ in cost))
        self.applied.update(self.model.traced[rule] for rule in used)
        return costs.widened(cost, substitutes)


def _with_gaps(note: ir.Note, values: Items) -> tuple[ir.Note, Items]:
    """Says in the text why each missing value is missing."""
    remaining = iter(values)
    filled = ((part, None if isinstance(part, str) else next(remaining)) for part in note.text.parts)
    parts = tuple(f"({value.why})" if type(value) is Unspoken else part for part, value in filled)
    return replace(note, text=ir.Text(parts)), tuple(value for value in values if type(value) is not Unspoken)


def _things(type_: Type, value: Any) -> Iterator[int]:
    if isinstance(type_, ListOf):
        for item in value:
            yield from _things(type_.item, item)
    elif isinstance(type_, Member) and value:
        yield value
