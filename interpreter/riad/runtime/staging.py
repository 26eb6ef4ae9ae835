"""Sets a game up by hand, and asks about it in the rules language. Scenarios and analysis are built on this."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, TypeVar

from riad.checking import expressions, references, steps
from riad.checking.codes import TOO_MANY, WRONG_TYPE
from riad.checking.context import Context, Scope, Value
from riad.checking.symbols import OUTSIDE
from riad.compiler.points import Frames
from riad.compiler.verify import verify
from riad.diagnostics import Report, RulesError
from riad.engines.codes import RUNAWAY
from riad.engines.python.budget import Budget
from riad.engines.python.chance import Script
from riad.engines.python.machine import Machine, Position
from riad.ir import nodes as ir
from riad.ir.slots import ASKS_ALL, BUDGET, HISTORY, KNOWN, LEDGER, LOG, SCRIPT, WATCH, State
from riad.ir.types import ListOf, Type
from riad.model import Thing
from riad.model.things import bare
from riad.reading.nodes import Mapping, Node, Scalar, Sequence
from riad.runtime.game import Game
from riad.syntax.parser import parse_expression

T = TypeVar("T")
_MAX_SETUP_DECISIONS = 10_000


class Phrases:
    """Compiles rules text from outside the ruleset. It may use any module's names; `me` is the given seat."""

    def __init__(self, context: Context, machine: Machine) -> None:
        self.context = context
        self.machine = machine

    def value(
        self,
        node: Node,
        state: State,
        seat: int,
        wanted: Type | None = None,
        *,
        strict: bool = True,
        traced: bool = False,
    ) -> tuple[Any, Type]:
        """Unless `strict`, the wanted type only helps to say what names mean. `traced` counts for coverage."""

        def lower(routine: ir.Routine, scope: Scope) -> Type:
            value = expressions.from_yaml(_outside(node), scope, wanted, strict=strict)
            routine.body = (ir.Return(node.span, value.code),)
            return value.type

        routine, type_ = self._checked(node, "function", lower)
        return self.machine.evaluate(routine, state.copy(), seat + 1, traced=traced), type_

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

    def _checked(self, node: Node, sort: ir.Sort, lower: Callable[[ir.Routine, Scope], T]) -> tuple[ir.Routine, T]:
        context, routines = self.context, self.machine.model.routines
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
    """A game just set up, with first options taken, to be changed freely. Without `set_up`, all is still in the box."""

    def __init__(
        self, phrases: Phrases, players: int, seed: int, script: Script | None = None, *, set_up: bool = True
    ) -> None:
        self._phrases, self._machine = phrases, phrases.machine
        self.state = self._machine.blank(players, seed, log=True, watch=False)
        self.state[SCRIPT] = script
        roots = ("start", "setup") if set_up else ("start",)
        self._finish(self._machine.begin(self.state, self._machine.frames(*roots)))
        self._placed: set[int] = set()

    def assign(self, target: Scalar, value: Node, seat: int, *, on_top: bool = False) -> None:
        """Sets a variable or stock, or all that lies in a zone; what lay there goes to the box. No hook notices.

        The plain name of copies takes one that hasn't been placed yet. Only those who see the zone know what was put
        there. With `on_top`, the components are put on what a zone holds.
        """
        state, pieces = self.state, self._machine.pieces
        state[BUDGET] = Budget()
        slot, type_ = self._phrases.slot(target, state, seat)
        if slot not in pieces.zones:
            if on_top:
                raise RulesError(WRONG_TYPE.at(target.span, f"`{target.text}` isn't a zone, so it has no top"))
            content = self._phrases.value(value, state, seat, type_)[0]
            stock = next((it for it in pieces.model.stores if it.tokens and 0 <= slot - it.first_slot < it.size), None)
            if stock is None:
                state[slot] = content
            elif not pieces.set_stock(state, stock, slot - stock.first_slot + 1, content):
                raise RulesError(TOO_MANY.at(value.span, f"there aren't the tokens for {content} {stock.title}"))
            return
        assert isinstance(type_, ListOf)
        if not on_top:
            self._placed -= set(state[slot])
        wanted: dict[int, None] = {}
        for item in value.items if isinstance(value, Sequence) else (value,):
            for piece in filter(None, self._pieces(item, seat, type_, slot)):
                if piece in wanted:
                    message = f"`{pieces.model.things[piece].name}` is here twice, and there is only one"
                    raise RulesError(TOO_MANY.at(item.span, message))
                wanted[piece] = None
                self._placed.add(piece)
        pieces.move(state, 0, (*wanted, *(() if on_top else state[slot])), 0, False)
        for piece in wanted:
            state[pieces.base + piece] &= ~KNOWN
        pieces.move(state, 0, tuple(wanted), slot, True)

    def run(self, steps: Node, seat: int) -> None:
        """Takes steps at once, with their hooks, answering each decision with its first option."""
        self._finish(self._machine.begin(self.state.copy(), self._frames(steps, seat)))

    def begin(
        self,
        steps: Node | None,
        seat: int | None,
        script: Script | None = None,
        *,
        invariants: bool = False,
        asks_all: bool = False,
    ) -> Game:
        """A game that takes these steps and then is over; without steps, the game's own `play`. Its past is empty.

        Without a seat nobody acts, or the first player if the steps need one. `asks_all` stops at forced decisions too.
        """
        machine, state = self._machine, self.state.copy()
        state[LOG], state[HISTORY], state[LEDGER], state[SCRIPT] = (), None, None, script
        state[WATCH] = (steps is None or not sets_up(steps)) if invariants else None
        frames = machine.frames("play") if steps is None else self._frames(steps, seat)
        state[ASKS_ALL] = asks_all
        return Game(machine, machine.begin(state, frames))

    def _frames(self, steps: Node, seat: int | None) -> Frames:
        routine, program = self._phrases.steps(steps), self._machine.program
        if seat is None and any(verify((), (routine,), program.analysis)):
            seat = 0
        return ((program.entry(routine).number, 0 if seat is None else seat + 1),)

    def _finish(self, position: Position) -> None:
        self.state = with_first_options(self._machine, position).state

    def _pieces(self, node: Node, seat: int, type_: ListOf, slot: int) -> tuple[int, ...]:
        found, found_type = self._phrases.value(node, self.state, seat, type_.item, strict=False)
        if isinstance(found_type, ListOf):
            return tuple(self._phrases.value(node, self.state, seat, type_)[0])
        if found_type != type_.item:
            found = self._phrases.value(node, self.state, seat, type_.item)[0]
        pieces = self._machine.pieces
        if not (found and names_any_copy(node, pieces.model.things[found])):
            return (found,)
        thing = pieces.model.things[found]
        free = [each.id for each in thing.copies if each.id not in self._placed]
        if not free:
            raise RulesError(TOO_MANY.at(node.span, f"there are only {len(thing.copies)} of these"))

        def reluctance(piece: int) -> tuple[bool, bool, int]:
            place = pieces.place(self.state, piece)
            return place != slot, bool(place), pieces.zones[place].viewers.bit_count() if place else 0

        # Where it matters which copy is which, they go in order, so that the plain name means the first one placed.
        return (free[0] if thing.kind.indexed else min(free, key=reluctance),)


def names_any_copy(node: Node, thing: Thing) -> bool:
    """Whether the text is the plain name of a component that has copies, rather than one copy or a formula."""
    if len(thing.copies) < 2 or not isinstance(node, Scalar):
        return False
    return re.split("[./]", node.text.lower().rstrip("'\""))[-1].lstrip("'\"") == bare(thing.entry)


def sets_up(steps: Node) -> bool:
    """Whether the first of the steps is the phase `setup`."""
    if isinstance(steps, Sequence):
        return bool(steps.items) and sets_up(steps.items[0])
    return isinstance(steps, Scalar) and bool(re.match(r"\s*setup\s*(,|#|$)", steps.text, re.IGNORECASE | re.MULTILINE))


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
