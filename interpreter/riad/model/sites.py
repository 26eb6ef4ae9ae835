"""Everything that can be called or hooked."""

from __future__ import annotations

from dataclasses import dataclass, field

from riad.diagnostics import Span
from riad.ir.nodes import Const, Routine
from riad.ir.types import Type
from riad.ir.values import Table
from riad.model.things import Thing, in_words
from riad.reading.nodes import Mapping
from riad.syntax import tree


@dataclass(frozen=True)
class Parameter:
    name: str
    type: Type


@dataclass(frozen=True, eq=False, repr=False)
class Traced:
    """A rule or a component's field, as coverage and explanations name it."""

    owner: str
    span: Span
    thing: Thing | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Hook:
    """A rule, as one component carries it or as the game states it."""

    rule: tree.Rule
    origin: str
    traced: Traced
    on_back: bool | None = None  # None if it holds on both sides

    @property
    def carrier(self) -> Thing | None:
        return self.traced.thing


@dataclass(eq=False, repr=False)
class Site:
    """`sort` is value, option, table, field, phase, action, procedure, choice, branch, gain, lose or pay."""

    name: str
    sort: str
    span: Span
    node: Mapping
    parameters: tuple[Parameter, ...]
    routine: Routine
    result: Type | None = None
    subject: Thing | None = None  # what a gain, loss or payment is of
    offered_by: Hook | None = None
    branches: dict[str, Site] = field(default_factory=dict)
    hooks: list[Hook] = field(default_factory=list)
    cost_hooks: list[Hook] = field(default_factory=list)
    choose_hooks: dict[str, list[Hook]] = field(default_factory=dict)
    chooses: set[str] = field(default_factory=set)
    pays: bool = False
    gives: Type | None = None  # the result of a step that has one
    converting: Routine | None = None  # of a gain that a rule may turn into another: it comes before `routine`
    layers: list[Routine] = field(default_factory=list)  # its routine, its `instead`s and its `original`
    plain: Const | None = None  # of a value, before its modifiers
    constants: Table | None = None  # those of a field's or table's cells that need no working out

    @property
    def title(self) -> str:
        return self.node.text("title") or in_words(self.name.rpartition(".")[2])
