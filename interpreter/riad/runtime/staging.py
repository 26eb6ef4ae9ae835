"""Sets a game up by hand, and asks about it in the rules language. Scenarios and analysis are built on this."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from riad.checking import expressions, references, steps
from riad.checking.codes import TOO_MANY, WRONG_TYPE
from riad.checking.context import Context, Scope, Value
from riad.checking.symbols import OUTSIDE
from riad.compiler.verify import verify
from riad.diagnostics import Report, RulesError
from riad.ir import nodes as ir
from riad.ir.slots import HISTORY, LEDGER, LOG, SCRIPT, State
from riad.ir.types import ListOf, Type
from riad.primitives.chance import Script
from riad.reading.nodes import Mapping, Node, Scalar, Sequence
from riad.runtime.codes import RUNAWAY
from riad.runtime.game import Game
from riad.runtime.machine import Machine, Position
from riad.syntax.parser import parse_expression

T = TypeVar("T")
_MAX_SETUP_DECISIONS = 10_000


class Phrases:
    """Compiles rules text from outside the ruleset. It may use any module's names; `me` is the given seat."""

    def __init__(self, context: Context, machine: Machine) -> None:
        self._context = context
        self.machine = machine

    def value(
        self, node: Node, state: State, seat: int, wanted: Type | None = None, *, strict: bool = True
    ) -> tuple[Any, Type]:
        """Unless `strict`, the wanted type only helps to say what names mean."""

        def lower(routine: ir.Routine, scope: Scope) -> Type:
            value = expressions.from_yaml(_outside(node), scope, wanted, strict=strict)
            routine.body = (ir.Return(node.span, value.code),)
            return value.type

        routine, type_ = self._checked(node, "function", lower)
        return self.machine.evaluate(routine, state, seat + 1), type_

    def slot(self, target: Scalar, state: State, seat: int) -> tuple[int, Type]:
        """The slot of a variable, zone or stock, such as `player2.hand`, and the type of what it holds."""

        def lower(routine: ir.Routine, scope: Scope) -> Type:
            path = parse_expression(target)
            found = references.resolve(path, scope)
            if isinstance(found, Value) and found.code in self._counted():
                found = references.stock(scope.me, found, scope)
            if not isinstance(found, references.Slot):
                message = f"`{target.text}` isn't a variable, zone or stock, so it can't be set"
                raise RulesError(WRONG_TYPE.at(target.span, message))
            routine.body = (ir.Return(target.span, found.slot),)
            return found.type

        routine, type_ = self._checked(target, "function", lower)
        return self.machine.evaluate(routine, state, seat + 1), type_

    def formula(self, node: Node, lower: Callable[[Scope], T]) -> tuple[ir.Routine, T]:
        """An empty function, and what `lower` makes of its scope."""
        return self._checked(node, "function", lambda _, scope: lower(scope))

    def steps(self, node: Node) -> ir.Routine:
        def lower(routine: ir.Routine, scope: Scope) -> None:
            routine.body = steps.from_yaml(_outside(node), scope)

        return self._checked(node, "procedure", lower)[0]

    def _counted(self) -> list[ir.Expr]:
        return [ir.Const(thing.id) for thing in self.machine.model.things.values() if thing.stock]

    def _checked(self, node: Node, sort: str, lower: Callable[[ir.Routine, Scope], T]) -> tuple[ir.Routine, T]:
        context, routines = self._context, self.machine.model.routines
        context.report, known = Report(), len(routines)
        try:
            routine = context.routine("scenario", sort, node.span)
            result = lower(routine, Scope(context, routine.me, "scenario", sort, OUTSIDE))
            context.report.raise_errors()
            context.report.add(*verify(routines[known:], (), self.machine.program.analysis))
            context.report.raise_errors()
        finally:
            del routines[known:]
        return routine, result


class Stage:
    """A game just set up, with first options taken, to be changed freely."""

    def __init__(self, phrases: Phrases, players: int, seed: int, script: Script | None = None) -> None:
        self._phrases, self._machine = phrases, phrases.machine
        self.state = self._machine.blank(players, seed, log=True, watch=False)
        self.state[SCRIPT] = script
        self._finish(self._machine.begin(self.state, self._machine.frames("start", "setup")))
        self._placed: set[int] = set()

    def assign(self, target: Scalar, value: Node, seat: int, *, on_top: bool = False) -> None:
        """Sets a variable or stock, or all that lies in a zone; what lay there goes to the box. No hook notices.

        The plain name of copies takes one that hasn't been placed yet, and one from out of sight if it can.
        With `on_top`, the components are put on what a zone holds.
        """
        state, pieces = self.state, self._machine.pieces
        slot, type_ = self._phrases.slot(target, state, seat)
        if slot not in pieces.zones:
            state[slot] = self._phrases.value(value, state, seat, type_)[0]
            return
        assert isinstance(type_, ListOf)
        if isinstance(value, Sequence):
            wanted = tuple(self._piece(item, seat, type_.item, slot) for item in value.items)
        else:
            found, found_type = self._phrases.value(value, state, seat, type_.item, strict=False)
            single = found_type == type_.item
            wanted = (
                (self._piece(value, seat, type_.item, slot),)
                if single
                else self._phrases.value(value, state, seat, type_)[0]
            )
        if not on_top:
            pieces.move(state, 0, state[slot], 0, False)
        for piece in wanted:
            pieces.move(state, 0, (piece,), 0, False)
        pieces.move(state, 0, wanted, slot, True)

    def run(self, steps: Node, seat: int) -> None:
        """Takes steps at once, with their hooks, answering each decision with its first option."""
        self._finish(self._begin(steps, seat, self.state))

    def begin(self, steps: Node | None, seat: int | None, script: Script | None = None) -> Game:
        """A game that takes these steps and then is over; without steps, the game's own `play`. Its past is empty."""
        state = self.state.copy()
        state[LOG], state[HISTORY], state[LEDGER], state[SCRIPT] = (), None, None, script
        if steps is None:
            return Game(self._machine, self._machine.begin(state, self._machine.frames("play")))
        return Game(self._machine, self._begin(steps, seat, state))

    def _begin(self, steps: Node, seat: int | None, state: State) -> Position:
        routine = self._phrases.steps(steps)
        if seat is None and (faults := list(verify((), (routine,), self._machine.program.analysis))):
            raise RulesError(*faults)
        frame = (self._machine.program.entry(routine).number, 0 if seat is None else seat + 1)
        return self._machine.begin(state.copy(), (frame,))

    def _finish(self, position: Position) -> None:
        self.state = with_first_options(self._machine, position).state

    def _piece(self, node: Node, seat: int, type_: Type, slot: int) -> int:
        piece: int = self._phrases.value(node, self.state, seat, type_)[0]
        pieces = self._machine.pieces
        if piece and len(copies := pieces.model.things[piece].copies) > 1 and "#" not in node.span.text:
            free = [copy.id for copy in copies if copy.id not in self._placed]
            if not free:
                raise RulesError(TOO_MANY.at(node.span, f"there are only {len(copies)} of these"))

            def reluctance(copy: int) -> tuple[bool, bool, int]:
                place = pieces.place(self.state, copy)
                return place != slot, bool(place), pieces.zones[place].viewers.bit_count() if place else 0

            piece = min(free, key=reluctance)
        self._placed.add(piece)
        return piece


def with_first_options(machine: Machine, position: Position) -> Position:
    """Plays on to the end, declining what is optional."""
    for _ in range(_MAX_SETUP_DECISIONS):
        if not position.stack:
            return position
        position = machine.answer(position, -1 if position.moves[-1].declines else 0)
    raise RulesError(RUNAWAY.at(machine.points[position.stack[0][0]].span, "this is asked again and again"))


def _outside(node: Node) -> Node:
    if isinstance(node, Sequence):
        return Sequence(tuple(map(_outside, node.items)), node.span)
    return node if isinstance(node, Mapping) else Scalar(node.text, node.span, OUTSIDE, node.offsets)
