"""The places where a routine can stop, and the steps that the compiler adds for the engines.

A routine that stops hands the engine a signal: a decision's frame or one of the codes below, to which each caller adds
a frame of its own. A frame is a point's number and the values of that point's locals.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from riad.diagnostics import Span
from riad.ir import nodes as ir
from riad.ir.nodes import Block, Expr, Local, Routine, Stmt

HEAD_DONE = -1  # and triggers are waiting
FAILED = -2
GAME_OVER = -3
SECRETS_BEGIN = -4

ROUTINE_BITS = (
    20  # a point's number is its routine's, with its own count above that, so it is the same in every process
)

Frame = tuple[Any, ...]
Frames = tuple[Frame, ...]


@dataclass(eq=False, repr=False)
class Point:
    """`entry` points start their routine, with its parameters as their locals."""

    number: int
    routine: Routine
    span: Span
    locals: tuple[Local, ...]
    entry: bool = False

    def given(self, routine: Routine, frame: Frame) -> list[Any]:
        """The arguments of a routine that was derived from this point."""
        return [frame[1 + self.locals.index(each)] for each in routine.parameters]


@dataclass(eq=False, repr=False)
class DecisionPoint(Point):
    """`options` leaves out the answers that a test rules out; any in `untested` may still be dead ends.

    Those tests cover the `holds` heads that are open in this routine.
    """

    decision: ir.Decide = field(init=False)
    chooser_at: int = 0
    holds: int = 0
    secret: bool = False
    unseen: bool = False  # its candidates may be components that the chooser doesn't know
    ambiguous: bool = False  # two answers may go by one plain name
    untested: frozenset[int] | bool = False  # True for every answer
    options: Routine = field(init=False)
    candidates: Routine = field(init=False)


@dataclass(slots=True, eq=False, repr=False)
class Hold(Stmt):
    """Adds to the HEAD slot."""

    amount: int


@dataclass(slots=True, eq=False, repr=False)
class Release(Stmt):
    """Ends one head."""


@dataclass(slots=True, eq=False, repr=False)
class BeginSecrets(Stmt):
    pass


@dataclass(slots=True, eq=False, repr=False)
class Stop(Stmt):
    """A step that may stop, and the point whose frame it then adds. A routine's last step needs none."""

    step: Stmt
    point: Point | None

    def operands(self) -> tuple[Expr, ...]:
        return *self.step.operands(), *(self.point.locals if self.point else ())


@dataclass(slots=True, eq=False, repr=False)
class Ask(Stmt):
    """A decision. With a single answer it is taken on the spot, unless it must be asked all the same."""

    point: DecisionPoint
    variable: Local

    def operands(self) -> tuple[Expr, ...]:
        return self.point.locals


@dataclass(slots=True, eq=False, repr=False)
class Charge(Stmt):
    """Spends steps. One that `deepens` begins a routine, and also checks how deeply the calls are nested."""

    steps: int
    deepens: bool = False


@dataclass(slots=True, eq=False, repr=False)
class Fork(Stmt):
    """In a test: steps whose changes to the state are forgotten after them."""

    body: Block

    def blocks(self) -> tuple[Block, ...]:
        return (self.body,)


@dataclass(slots=True, eq=False, repr=False)
class Survive(Stmt):
    """In a test: runs a call that asks nothing, and goes on with the body unless it fails."""

    call: ir.Call
    body: Block

    def operands(self) -> tuple[Expr, ...]:
        return self.call.operands()

    def blocks(self) -> tuple[Block, ...]:
        return (self.body,)


@dataclass(slots=True, eq=False, repr=False)
class TryOut(Stmt):
    """Ends a test with whether the call's head can be finished, which the engine finds by trying every way."""

    call: ir.Call

    def operands(self) -> tuple[Expr, ...]:
        return self.call.operands()
