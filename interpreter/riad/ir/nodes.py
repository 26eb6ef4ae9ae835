"""Routines, statements and expressions.

Only a routine is ever changed. The other nodes aren't frozen because that makes them several times slower to build.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, Protocol

from riad.diagnostics import Span
from riad.ir.ops import Operation
from riad.ir.types import Type
from riad.ir.values import Table, Value

Visibility = Literal["all", "owner", "nobody"]
Sort = Literal["function", "action", "procedure", "trigger", "phase", "test", "options", "words", "loop"]
NoteSort = Literal["say", "rule", "formula", "modify", "gain", "lose", "pay", "begin", "end"]


class Node:
    __slots__ = ()

    def operands(self) -> tuple[Expr, ...]:
        """The expressions directly in it."""
        return ()

    def blocks(self) -> tuple[Block, ...]:
        return ()

    def spoken(self) -> tuple[Expr, ...]:
        """The expressions in it that only people see."""
        return ()


class Expr(Node):
    __slots__ = ()


@dataclass(slots=True, eq=False, repr=False)
class Stmt(Node):
    span: Span


Block = tuple[Stmt, ...]


@dataclass(eq=False, repr=False)
class Routine:
    """Only an action may fail. The last four sorts are the compiler's own, and give a value as a function does.

    The first parameter is the acting player, or 0.
    """

    name: str
    sort: Sort
    span: Span
    parameters: tuple[Local, ...]
    body: Block = ()
    pays: bool = False  # it is part of a payment, and so of a head that is checked where the `pay` is written
    is_public: bool = False  # it never runs while choices are secret, wherever it is called
    stands_for: Expr | None = None  # of the compiler's own: the loop or the `can` that it was made for
    number: int = 0  # of a declared one: where it stands among the model's

    @property
    def me(self) -> Local:
        return self.parameters[0]


@dataclass(slots=True, eq=False, repr=False)
class Select:
    """One of several routines, picked by a number. It is a fault if there is none for it."""

    key: Expr
    routines: Mapping[int, Routine]


Callee = Routine | Select


@dataclass(slots=True, eq=False, repr=False)
class Access:
    """Which stores a read or write may touch (a bit each), whose they are, and who can see them."""

    stores: int
    owner: Expr | None = None
    visible: Visibility = "all"
    named: int = 0  # for a step that moves components, the stores of the zones that it names


@dataclass(slots=True, eq=False, repr=False)
class Text:
    """Words, with a type standing wherever the next of the values is to be described."""

    parts: tuple[str | Type, ...]
    values: tuple[Expr, ...] = ()


# ---- Expressions


@dataclass(slots=True, unsafe_hash=True)
class Const(Expr):
    value: Value


@dataclass(slots=True, eq=False, repr=False)
class Local(Expr):
    name: str
    type: Type
    stands_for: Local | None = None  # it equals that acting player whenever there is one


@dataclass(slots=True, eq=False, repr=False)
class Op(Expr):
    """One that reads the state has an `access`."""

    op: Operation
    arguments: tuple[Expr, ...]
    access: Access | None = None

    def operands(self) -> tuple[Expr, ...]:
        return self.arguments


@dataclass(slots=True, eq=False, repr=False)
class Lookup(Expr):
    """A constant table. `field` names the field that it holds, for tracing."""

    table: Table
    key: Expr
    field: str = ""

    def operands(self) -> tuple[Expr, ...]:
        return (self.key,)


@dataclass(slots=True, eq=False, repr=False)
class Mapped(Expr):
    """The list of `item` for each `variable` in `source` for which `condition` holds."""

    variable: Local
    source: Expr
    condition: Expr | None
    item: Expr

    def operands(self) -> tuple[Expr, ...]:
        return (self.source, self.item, self.condition) if self.condition else (self.source, self.item)


@dataclass(slots=True, eq=False, repr=False)
class Apply(Expr):
    callee: Callee
    arguments: tuple[Expr, ...]

    def operands(self) -> tuple[Expr, ...]:
        return _call_operands(self.callee, self.arguments)


@dataclass(slots=True, eq=False, repr=False)
class Can(Expr):
    """Whether the callee's head can be finished."""

    callee: Callee
    arguments: tuple[Expr, ...]

    def operands(self) -> tuple[Expr, ...]:
        return _call_operands(self.callee, self.arguments)


TRUE = Const(True)
FALSE = Const(False)
ZERO = Const(0)
EMPTY = Const(())


# ---- Statements


@dataclass(slots=True, eq=False, repr=False)
class Let(Stmt):
    variable: Local
    value: Expr
    is_offered: bool = False  # it is the list that a player is about to choose from

    def operands(self) -> tuple[Expr, ...]:
        return (self.value,)


@dataclass(slots=True, eq=False, repr=False)
class Assign(Stmt):
    """Writes `length` slots in a row."""

    slot: Expr
    value: Expr
    access: Access
    length: int = 1

    def operands(self) -> tuple[Expr, ...]:
        return self.slot, self.value


@dataclass(slots=True, eq=False, repr=False)
class Do(Stmt):
    """An operation that changes the state. `reveals` is for chance, and for showing what was hidden."""

    op: Operation
    arguments: tuple[Expr, ...]
    access: Access | None = None
    reveals: bool = False
    result: Local | None = None

    def operands(self) -> tuple[Expr, ...]:
        return self.arguments


@dataclass(slots=True, eq=False, repr=False)
class If(Stmt):
    condition: Expr
    then: Block
    otherwise: Block = ()

    def operands(self) -> tuple[Expr, ...]:
        return (self.condition,)

    def blocks(self) -> tuple[Block, ...]:
        return self.then, self.otherwise


@dataclass(slots=True, eq=False, repr=False)
class For(Stmt):
    variable: Local
    items: Expr
    body: Block

    def operands(self) -> tuple[Expr, ...]:
        return (self.items,)

    def blocks(self) -> tuple[Block, ...]:
        return (self.body,)


@dataclass(slots=True, eq=False, repr=False)
class While(Stmt):
    condition: Expr
    body: Block

    def operands(self) -> tuple[Expr, ...]:
        return (self.condition,)

    def blocks(self) -> tuple[Block, ...]:
        return (self.body,)


@dataclass(slots=True, eq=False, repr=False)
class Break(Stmt):
    pass


@dataclass(slots=True, eq=False, repr=False)
class Return(Stmt):
    value: Expr

    def operands(self) -> tuple[Expr, ...]:
        return (self.value,)


@dataclass(slots=True, eq=False, repr=False)
class Call(Stmt):
    """A deferred call waits for the end of the head, if it is made inside one."""

    callee: Callee
    arguments: tuple[Expr, ...]
    deferred: bool = False

    def operands(self) -> tuple[Expr, ...]:
        return _call_operands(self.callee, self.arguments)


@dataclass(slots=True, eq=False, repr=False)
class Require(Stmt):
    """Requiring TRUE never fails, but draws the head out to that point."""

    condition: Expr
    reason: Text | None = None

    def operands(self) -> tuple[Expr, ...]:
        return (self.condition,)

    def spoken(self) -> tuple[Expr, ...]:
        return self.reason.values if self.reason else ()


@dataclass(slots=True, eq=False, repr=False)
class Action(Stmt):
    """All or nothing: a failure inside doesn't concern what encloses it. It is no scope.

    `complaint` is the error to report should the body turn out to hold a step that can fail.
    """

    actor: Local
    body: Block
    complaint: str = ""

    def blocks(self) -> tuple[Block, ...]:
        return (self.body,)


@dataclass(slots=True, eq=False, repr=False)
class Question:
    """How a decision is put. Its moves are called `name` and an item, or by their labels."""

    name: str
    prompt: Text
    labels: tuple[tuple[str, str], ...] = ()  # name and title


@dataclass(slots=True, eq=False, repr=False)
class Decide(Stmt):
    """An optional decision may be answered with DECLINED."""

    chooser: Local
    variable: Local
    question: Question
    optional: bool

    @property
    def identity(self) -> object:
        """What the compiler's copies of it share."""
        return self.span, self.question.name, self.variable.type

    def spoken(self) -> tuple[Expr, ...]:
        return self.question.prompt.values


@dataclass(slots=True, eq=False, repr=False)
class Choose(Decide):
    candidates: Expr
    may_be_empty: bool

    def operands(self) -> tuple[Expr, ...]:
        return self.chooser, self.candidates


@dataclass(slots=True, eq=False, repr=False)
class Menu(Decide):
    branches: tuple[Block, ...]

    def operands(self) -> tuple[Expr, ...]:
        return (self.chooser,)

    def blocks(self) -> tuple[Block, ...]:
        return self.branches


@dataclass(slots=True, eq=False, repr=False)
class Together(Stmt):
    """A loop over players whose decisions stay secret until it ends."""

    loop: For

    def blocks(self) -> tuple[Block, ...]:
        return ((self.loop,),)


@dataclass(slots=True, eq=False, repr=False)
class End(Stmt):
    pass


class Subject(Protocol):
    """The rule or site that a note is about."""

    @property
    def span(self) -> Span: ...


@dataclass(slots=True, eq=False, repr=False)
class Note(Stmt):
    """An event for the log. Only a game that keeps one works its words out, and they can't change that game."""

    sort: NoteSort
    actor: Expr
    text: Text
    subject: Subject | None = None

    def spoken(self) -> tuple[Expr, ...]:
        return self.actor, *self.text.values


def callees(callee: Callee) -> tuple[Routine, ...]:
    return (callee,) if isinstance(callee, Routine) else tuple(callee.routines.values())


def _call_operands(callee: Callee, arguments: tuple[Expr, ...]) -> tuple[Expr, ...]:
    return (callee.key, *arguments) if isinstance(callee, Select) else arguments


def constant_items(node: Expr) -> tuple[Value, ...] | None:
    return node.value if isinstance(node, Const) and isinstance(node.value, tuple) else None


def constant_word(node: Expr) -> int | None:
    return node.value if isinstance(node, Const) and isinstance(node.value, int) else None
