"""The places where a routine can stop, and the signals by which it hands control to the machine.

A routine returns None when it ends. Otherwise it returns a tuple: a decision's frame or one of the signals below, to
which each caller adds a frame of its own. A frame is a point's number and the values of that point's locals.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from riad.diagnostics import Span
from riad.ir import nodes as ir
from riad.ir.nodes import Block, Expr, Local, Routine, Stmt

HEAD_DONE = -1  # and triggers are waiting
FAILED = -2  # with the number of the requirement, and the values of its reason
GAME_OVER = -3
SECRETS_BEGIN = -4

Frame = tuple[Any, ...]
Frames = tuple[Frame, ...]


@dataclass(eq=False, repr=False, slots=True)
class Point:
    """`entry` points start their routine, with its parameters as their locals."""

    number: int
    routine: Routine
    span: Span
    locals: tuple[Local, ...]
    entry: bool = False
    with_pieces: tuple[int, ...] | None = None  # the runtime's: which of the locals can hold pieces

    @property
    def frame(self) -> Expr:
        return ir.Op("list", (ir.Const(self.number), *self.locals))


@dataclass(eq=False, repr=False, slots=True)
class DecisionPoint(Point):
    """`options` leaves out the answers that a plain test rules out; any in `untested` may still be dead ends.

    Those tests cover the `holds` heads that are open in this routine.
    """

    decision: ir.Decide = field(init=False)
    chooser_at: int = 0
    holds: int = 0
    secret: bool = False
    unseen: bool = False  # its candidates may be components that the chooser doesn't know
    ambiguous: bool = False  # two answers may go by one plain name
    untested: frozenset[int] | bool = False  # True for every answer
    needs_checks: bool = False  # it is untested or unseen
    options: Routine = field(init=False)
    candidates: Routine = field(init=False)
    prompt: Routine = field(init=False)
    # The runtime's: moves by answer, and by all the answers offered.
    moves: dict[Any, Any] = field(default_factory=dict)
    offers: dict[Any, Any] = field(default_factory=dict)


@dataclass(eq=False, repr=False)
class Resumed(Routine):
    """What is left of a routine at a point. It is called with the point's frame and the answer, if one was asked."""

    whole: Routine | None = None
    answer: Local | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Hold(Stmt):
    """Adds to the HEAD slot."""

    amount: int


@dataclass(frozen=True, slots=True, eq=False)
class Release(Stmt):
    """Ends one head."""


@dataclass(frozen=True, slots=True, eq=False)
class BeginSecrets(Stmt):
    pass


@dataclass(frozen=True, slots=True, eq=False)
class Stop(Stmt):
    """A step that may unwind, and the frames that it then adds. A routine's last step needs no point and no frame."""

    step: Stmt
    point: Point | None
    frames: tuple[Expr, ...]

    def operands(self) -> tuple[Expr, ...]:
        return *self.step.operands(), *self.frames


@dataclass(frozen=True, slots=True, eq=False)
class Ask(Stmt):
    """A decision. With a single answer it is taken on the spot, unless it must be asked all the same."""

    point: DecisionPoint
    variable: Local
    chooser: Expr
    answers: Expr
    frames: tuple[Expr, ...]

    def operands(self) -> tuple[Expr, ...]:
        return self.chooser, self.answers, *self.frames


@dataclass(frozen=True, slots=True, eq=False)
class Fork(Stmt):
    """In a test: the rest of the block works on a copy of the state."""


@dataclass(frozen=True, slots=True, eq=False)
class Survive(Stmt):
    """Runs a call that asks nothing, and goes on with `then` unless it fails."""

    call: ir.Call
    then: Block

    def operands(self) -> tuple[Expr, ...]:
        return self.call.operands()

    def blocks(self) -> tuple[Block, ...]:
        return (self.then,)
