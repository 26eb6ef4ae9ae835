"""The build of a program that keeps a log and watches the invariants. Other games pay nothing for it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from riad.compiler.effects import NEEDS_ME
from riad.compiler.points import Frame
from riad.compiler.program import Program
from riad.diagnostics import Diagnostic, RulesError
from riad.engines.codes import BROKEN_INVARIANT
from riad.engines.moves import Move
from riad.engines.python.budget import Budget
from riad.engines.python.chance import Chance
from riad.engines.python.events import TRANSFERS, Event, Sight, Withheld, as_seen, fill, record, things_in
from riad.engines.python.expressions import primitive_name
from riad.engines.python.linker import Linker
from riad.engines.python.pieces import Pieces
from riad.engines.python.primitives import primitives
from riad.engines.python.spoken import spoken
from riad.engines.python.witnesses import Witnesses
from riad.ir import costs, ops
from riad.ir import nodes as ir
from riad.ir.slots import BUDGET, DECLINED, HEAD, LOG, PLAYERS, WATCH, State
from riad.ir.types import FLAG, ListOf, Member, Type, ZoneOf
from riad.ir.values import Items
from riad.model import Model, Traced


class LoggedPieces(Pieces):
    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._supplies = {store.tokens.supply_slot for store in model.stores if store.tokens}

    def move(self, state: State, actor: int, pieces: tuple[int, ...], to: int, on_top: bool) -> None:
        pieces = tuple(dict.fromkeys(filter(None, pieces)))
        sources = [self.place(state, piece) for piece in pieces]
        super().move(state, actor, pieces, to, on_top)
        for source in dict.fromkeys(sources) if state[LOG] is not None else ():
            if self._supplies & {source, to}:  # the line of the gain or payment says it
                continue
            lot = tuple(piece for piece, place in zip(pieces, sources, strict=True) if place == source)
            witnesses = self.zones[source].viewers if source else 0
            seen = {piece: self.known_to(state, piece) | witnesses for piece in lot}
            parts, kind = (self._list_type(lot), ZoneOf(""), ZoneOf("")), self.model.things[lot[0]].kind
            record(state, Event("move", actor, parts, (lot, source, to), Sight(seen), subject=kind))

    def shuffle(self, state: State, actor: int, slot: int) -> None:
        super().shuffle(state, actor, slot)
        if state[LOG] is not None and len(state[slot]) > 1:
            seen = {piece: self.known_to(state, piece) for piece in state[slot]}
            record(state, Event("shuffle", actor, (ZoneOf(""),), (slot,), Sight(seen)))

    def show(self, state: State, actor: int, pieces: tuple[int, ...], to_all: bool) -> None:
        super().show(state, actor, pieces, to_all)
        if state[LOG] is not None and (lot := tuple(filter(None, pieces))):
            seen = Sight(dict.fromkeys(lot, self.everybody if to_all else 1 << actor))
            record(state, Event("reveal" if to_all else "look", actor, (self._list_type(lot),), (lot,), seen))

    def _list_type(self, pieces: tuple[int, ...]) -> Type:
        return ListOf(Member(self.model.things[pieces[0]].kind.name))


class LoggedChance(Chance):
    def __init__(self, model: Model, witnesses: Witnesses) -> None:
        super().__init__(model)
        self._witnesses = witnesses

    def roll(self, state: State, number: int, items: Items) -> Any:
        item, source = super().roll(state, number, items), self.sources[number]
        if state[LOG] is not None:
            sight = Sight(self._witnesses.of_pieces(state, things_in(source.type, item)))
            record(state, Event("roll", 0, (source.type,), (item,), sight, subject=source.name))
        return item

    def by_chance(self, state: State, number: int, hits: int, out_of: int) -> bool:
        happens = super().by_chance(state, number, hits, out_of)
        if state[LOG] is not None:
            record(state, Event("chance", 0, (FLAG,), (happens,), subject=self.sources[number].name))
        return happens


class Tracer:
    """`applied` and `consulted` gather, over all traced games, the rules that took effect and the things read."""

    def __init__(self, program: Program, plain: Linker) -> None:
        self.model = program.model
        self.applied: set[Traced] = set()
        self.consulted: set[int] = set()
        self._plain = plain
        self._analysis = program.analysis
        self._pieces = LoggedPieces(self.model)
        self.witnesses = Witnesses(plain, self._pieces)
        tracing = {
            "note_read": self.witnesses.read,
            "note": self._note,
            "read_field": self._read_field,
            "spoken": spoken,
            "forced": self._forced,
            primitive_name(ops.WIDENED): self._widened,
        }
        self.linker = Linker(
            program, primitives(self._pieces, LoggedChance(self.model, self.witnesses)) | tracing, plain
        )

    def why(self, state: State, requirement: ir.Require, values: tuple[Any, ...], player: int) -> str:
        """The reason for a requirement that failed, as the player may be told it."""
        assert requirement.reason
        parts = requirement.reason.parts
        sight = self.witnesses.of_text(state, requirement.span, player, parts, values, "unlogged")
        return fill(self.model, parts, as_seen(self.model, parts, values, sight, 1 << player if player else 0))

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
        parts: tuple[str | Type, ...] = (move.words,)
        values: tuple[Any, ...] = ()
        seen, carrier = {}, 0
        if answer != DECLINED and isinstance(point.decision, ir.Choose):
            parts, values = (type_,), (answer,)
            seen = {piece: self.witnesses.of_choice(state, piece, player) for piece in things_in(type_, answer)}
        elif answer != DECLINED and (carrier := self.witnesses.carrier_of(point, answer)):
            seen = self.witnesses.of_pieces(state, (carrier,))
        sight, subject = Sight(seen, way=self.witnesses.of_way(state, point.span)), (move, point.decision)
        sort = "forced" if forced else "decision"
        record(state, Event(sort, player, parts, values, sight, point.span, subject, point.span, carrier))

    def _forced(self, state: State, frame: Frame, answer: Any) -> None:
        self.decided(state, frame, answer, self._plain.moves[frame[0]].of(answer), True)

    def _note(self, state: State, note: ir.Note, actor: int, *values: Any) -> None:
        if note.sort != "say" and any(type(value) is Withheld for value in (actor, *values)):
            return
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
            record(state, self._event(state, note, actor, values))

    def _event(self, state: State, note: ir.Note, actor: int, values: tuple[Any, ...]) -> Event:
        subject: Any = note.subject
        step, parts, of_text = note.span, note.text.parts, self.witnesses.of_text
        if note.sort in TRANSFERS:
            reason = self.model.reasons[subject := values[2][0]]
            step = reason.span
            sight = of_text(state, step, actor, reason.text.parts, values[2][1:], "turn")
        else:
            sight = of_text(state, step, actor, parts, values, "now")
        carrier = subject.thing.id if isinstance(subject, Traced) and subject.thing else 0
        if carrier:
            sight = sight._replace(pieces={**sight.pieces, **self.witnesses.of_pieces(state, (carrier,))})
        if note.sort == "rule" and parts:  # it names what set it off, which may be an option of a hidden piece
            site = self.model.sites.get(str(parts[0]))
            if giver := site and site.offered_by and site.offered_by.carrier:
                sight = sight._replace(way=sight.way & self._pieces.known_to(state, giver.id))
        subject = (subject, state.copy()) if note.sort == "begin" else subject
        is_step = note.sort in ("say", *TRANSFERS)
        return Event(note.sort, actor, parts, values, sight, note.span, subject, step if is_step else None, carrier)

    def _read_field(self, thing: int) -> int:
        self.consulted.add(thing)
        return thing

    def _widened(self, cost: costs.Cost, substitutes: costs.Substitutes) -> costs.Cost:
        used = (rule for replaced, _, rule in substitutes if any(replaced in units for units, _ in cost))
        self.applied.update(self.model.traced[rule] for rule in used)
        return costs.widened(cost, substitutes)
