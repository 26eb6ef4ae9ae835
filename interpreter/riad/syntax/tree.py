"""The syntax tree: a class for each rule of grammar/rules.lark, with its fields in the rule's order.

Nodes are never changed. They aren't frozen only because that slows every start.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from riad.diagnostics import Span


@dataclass(eq=False, repr=False)
class Node:
    span: Span


@dataclass(eq=False, repr=False)
class Word(Node):
    text: str


@dataclass(eq=False, repr=False)
class Text(Node):
    """A quoted text, cut at its `{expressions}`."""

    parts: tuple[str | Expression, ...]


class Expression(Node):
    pass


class Step(Node):
    pass


class Target(Node):
    pass


class Rule(Node):
    pass


Steps = tuple[Step, ...]


@dataclass(eq=False, repr=False)
class Number(Expression):
    value: int


@dataclass(eq=False, repr=False)
class Name(Expression):
    word: Word


@dataclass(eq=False, repr=False)
class My(Expression):
    word: Word


@dataclass(eq=False, repr=False)
class Dot(Expression):
    owner: Expression
    word: Word


@dataclass(eq=False, repr=False)
class Call(Expression):
    callee: Expression
    arguments: tuple[Expression, ...] | None


@dataclass(eq=False, repr=False)
class Every(Expression):
    word: Word
    member: Word | None


@dataclass(eq=False, repr=False)
class List(Expression):
    items: tuple[Expression, ...] | None


@dataclass(eq=False, repr=False)
class AnyTrue(Expression):
    items: Expression


@dataclass(eq=False, repr=False)
class Negative(Expression):
    operand: Expression


@dataclass(eq=False, repr=False)
class Not(Expression):
    operand: Expression


@dataclass(eq=False, repr=False)
class Binary(Expression):
    left: Expression
    operator: Word
    right: Expression


@dataclass(eq=False, repr=False)
class Division(Expression):
    left: Expression
    right: Expression
    rounding: Word | None


@dataclass(eq=False, repr=False)
class Range(Expression):
    low: Expression
    high: Expression


@dataclass(eq=False, repr=False)
class AmountOf(Expression):
    count: Expression
    unit: Expression


@dataclass(eq=False, repr=False)
class AnyOf(Expression):
    count: Expression
    units: Expression


@dataclass(eq=False, repr=False)
class Conditional(Expression):
    condition: Expression
    then: Expression
    otherwise: Expression


@dataclass(eq=False, repr=False)
class Each(Expression):
    item: Expression
    word: Word
    source: Expression


@dataclass(eq=False, repr=False)
class NestedEach(Expression):
    """A further `for`, which runs inside those before it."""

    outer: Each | NestedEach
    word: Word
    source: Expression


@dataclass(eq=False, repr=False)
class Where(Expression):
    source: Expression
    condition: Expression


@dataclass(eq=False, repr=False)
class Sorted(Expression):
    source: Expression
    key: Expression
    descending: Word | None


@dataclass(eq=False, repr=False)
class Best(Expression):
    source: Expression
    extreme: Word
    key: Expression


@dataclass(eq=False, repr=False)
class Can(Expression):
    step: Step


@dataclass(eq=False, repr=False)
class Only(Node):
    condition: Expression


@dataclass(eq=False, repr=False)
class Run(Step):
    callee: Expression

    @property
    def head(self) -> Expression:
        """What is called, without its arguments."""
        return self.callee.callee if isinstance(self.callee, Call) else self.callee


@dataclass(eq=False, repr=False)
class Group(Step):
    body: Steps


@dataclass(eq=False, repr=False)
class Gain(Step):
    amounts: Expression
    reason: Text | None


@dataclass(eq=False, repr=False)
class Lose(Step):
    amounts: Expression
    reason: Text | None


@dataclass(eq=False, repr=False)
class Pay(Step):
    cost: Expression
    payee: Expression | None
    exactly: Word | None


@dataclass(eq=False, repr=False)
class Trade(Step):
    cost: Expression
    partner: Expression
    received: Expression


@dataclass(eq=False, repr=False)
class PayPieces(Step):
    amount: Expression
    source: Expression
    zone: Expression


@dataclass(eq=False, repr=False)
class OnceRevealed(Step):
    body: Steps


@dataclass(eq=False, repr=False)
class Require(Step):
    condition: Expression
    reason: Text | None


@dataclass(eq=False, repr=False)
class Limit(Step):
    times: Expression | None
    period: Word


@dataclass(eq=False, repr=False)
class Let(Step):
    word: Word
    value: Expression


@dataclass(eq=False, repr=False)
class Set(Step):
    target: Expression
    value: Expression


@dataclass(eq=False, repr=False)
class Add(Step):
    value: Expression
    target: Expression


@dataclass(eq=False, repr=False)
class Subtract(Step):
    value: Expression
    target: Expression


@dataclass(eq=False, repr=False)
class Move(Step):
    things: Expression
    on_top: Word | None
    zone: Expression


@dataclass(eq=False, repr=False)
class Remove(Step):
    things: Expression


@dataclass(eq=False, repr=False)
class Draw(Step):
    verb: Word
    count: Expression
    source: Expression
    zone: Expression


@dataclass(eq=False, repr=False)
class Shuffle(Step):
    zone: Expression


@dataclass(eq=False, repr=False)
class Show(Step):
    verb: Word
    things: Expression


@dataclass(eq=False, repr=False)
class Roll(Step):
    word: Word
    source: Expression


@dataclass(eq=False, repr=False)
class Chance(Step):
    hits: Expression
    out_of: Expression
    body: Steps
    otherwise: Steps | None


@dataclass(eq=False, repr=False)
class Choose(Step):
    word: Word
    source: Expression | Only | None
    question: Text | None


@dataclass(eq=False, repr=False)
class ChooseSeveral(Step):
    count: Expression
    different: Word | None
    word: Word
    source: Expression
    repeats: Word | None
    question: Text | None


class ChooseExactly(ChooseSeveral):
    pass


class ChooseUpTo(ChooseSeveral):
    pass


@dataclass(eq=False, repr=False)
class Branch(Node):
    label: Text | None
    body: Steps


@dataclass(eq=False, repr=False)
class Either(Step):
    branches: tuple[Branch, ...]


@dataclass(eq=False, repr=False)
class May(Step):
    label: Text | None
    body: Steps
    otherwise: Steps | None


@dataclass(eq=False, repr=False)
class MayRepeat(Step):
    most: Expression | None
    label: Text | None
    body: Steps


@dataclass(eq=False, repr=False)
class Try(Step):
    body: Steps
    otherwise: Steps | None


@dataclass(eq=False, repr=False)
class If(Step):
    condition: Expression
    body: Steps
    otherwise: Steps | None


@dataclass(eq=False, repr=False)
class Repeat(Step):
    times: Expression
    body: Steps


@dataclass(eq=False, repr=False)
class While(Step):
    condition: Expression
    body: Steps


@dataclass(eq=False, repr=False)
class ForEach(Step):
    word: Word
    source: Expression | Only | None
    at_once: Word | None
    body: Steps


@dataclass(eq=False, repr=False)
class As(Step):
    player: Expression
    body: Steps


@dataclass(eq=False, repr=False)
class Say(Step):
    text: Text


@dataclass(eq=False, repr=False)
class EndGame(Step):
    pass


@dataclass(eq=False, repr=False)
class EndEarly(Step):
    word: Word


@dataclass(eq=False, repr=False)
class EndWith(Step):
    value: Expression


@dataclass(eq=False, repr=False)
class ChoosingTarget(Target):
    word: Word


@dataclass(eq=False, repr=False)
class NamedTarget(Target):
    word: Word
    part: Word | None


@dataclass(eq=False, repr=False)
class FlowTarget(Target):
    verb: Word
    word: Word
    part: Word | None


@dataclass(eq=False, repr=False)
class CostTarget(Target):
    of: Target | None


@dataclass(eq=False, repr=False)
class Change(Node):
    operation: Word
    operand: Expression


@dataclass(eq=False, repr=False)
class Trigger(Rule):
    moment: Word
    anyone: Word | None
    target: Target
    when: Expression | None
    body: Steps


@dataclass(eq=False, repr=False)
class Instead(Rule):
    target: Target
    when: Expression | None
    body: Steps


@dataclass(eq=False, repr=False)
class Modify(Rule):
    target: Target
    when: Expression | None
    changes: tuple[Change, ...]
    trailing_when: Expression | None


@dataclass(eq=False, repr=False)
class Offer(Rule):
    word: Word
    title: Text | None
    target: Target
    when: Expression | None
    body: Steps


@dataclass(eq=False, repr=False)
class Allow(Rule):
    cost: Expression
    target: Target
    when: Expression | None
    body: Steps | None


@dataclass(eq=False, repr=False)
class Substitute(Rule):
    stand_in: Expression
    replaced: Expression
    target: Target | None
    when: Expression | None


@dataclass(eq=False, repr=False)
class Type(Node):
    word: Word
    item: Type | None


@dataclass(eq=False, repr=False)
class Parameter(Node):
    word: Word
    type: Type | None


def walk(parsed: object) -> Iterator[Node]:
    """Every node in a tree, or in a tuple of trees, from left to right."""
    pending = [parsed]
    while pending:
        node = pending.pop()
        if isinstance(node, tuple):
            pending += reversed(node)
        elif isinstance(node, Node):
            yield node
            pending += reversed(vars(node).values())
