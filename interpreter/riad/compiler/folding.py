"""Rewrites code for what is known of its locals: constants are folded, dead branches dropped, short loops unrolled."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from riad.compiler.points import Fork, Survive
from riad.diagnostics import Span
from riad.ir import costs, functions, limits, lists
from riad.ir import nodes as ir
from riad.ir.limits import Fault
from riad.ir.nodes import Block, Const, Expr, Local, Op, Routine, Stmt

Constants = tuple[tuple[int, Any], ...]  # the positions and values of constant arguments
UNROLLED = 12  # items at most
FALSE = Const(False)

_ARITHMETIC: dict[str, Callable[..., Any]] = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "modulo": operator.mod,
    "divide_down": operator.floordiv,
    "divide_up": lambda left, right: -(-left // right),
    "negate": operator.neg,
    "not": operator.not_,
    "equal": operator.eq,
    "less": operator.lt,
    "at_most": operator.le,
    "greater": operator.gt,
    "at_least": operator.ge,
    "in": lambda item, items: item in items,
    "part": operator.getitem,
    "list": lambda *items: items,
}


def constants_of(arguments: tuple[Expr, ...]) -> Constants:
    """The acting player stays a variable."""
    return tuple((at, each.value) for at, each in enumerate(arguments) if at and isinstance(each, Const))


def with_constants(routine: Routine, constants: Constants) -> tuple[Expr, ...]:
    fixed = dict(constants)
    return tuple(Const(fixed[at]) if at in fixed else each for at, each in enumerate(routine.parameters))


def size_of(nodes: tuple[Stmt | Expr, ...]) -> int:
    return sum(1 for _ in ir.walk(nodes))


@cache
def _evaluator(name: str) -> Callable[..., Any] | None:
    found = (getattr(module, name, None) for module in (functions, lists, costs, limits))
    return _ARITHMETIC.get(name) or next(filter(None, found), None)


@dataclass
class Known:
    """What each local stands for. A rewrite gives every local a new identity, so that copies can stand side by side."""

    values: dict[Local, Expr] = field(default_factory=dict)
    rebound: frozenset[Local] = frozenset()  # those that are bound anew within their scope
    frames: tuple[Expr, ...] = ()  # of the callers in whose place the steps stand

    def inner(self, values: dict[Local, Expr] | None = None) -> Known:
        return Known(self.values | (values or {}), self.rebound, self.frames)

    def is_settled(self, value: Expr) -> bool:
        """Whether a local can be replaced by this value."""
        if isinstance(value, Local):
            return not any(self.values.get(each) is value for each in self.rebound)
        return isinstance(value, Const)

    def define(self, local: Local) -> Local:
        """The local that stands for this one from here on."""
        old = self.values.get(local)
        if local in self.rebound and isinstance(old, Local):
            return old
        new = self.values[local] = Local(local.name, local.type)
        return new


def rebound_in(block: Block, parameters: Iterable[Local] = ()) -> frozenset[Local]:
    found: set[Local] = set()

    def scan(steps: Block, in_scope: set[Local]) -> None:
        for step in steps:
            own = {local} if (local := ir.defined(step)) else set()
            found.update(own & in_scope)
            for inner in step.blocks():
                scan(inner, in_scope if isinstance(step, ir.Action) else in_scope | own)
            if not isinstance(step, ir.For):
                in_scope |= own

    scan(block, set(parameters))
    return frozenset(found)


def changes_state(block: Block) -> bool:
    """What a test does to its own copy of the state doesn't count."""
    for step in block:
        if isinstance(step, Fork):
            break
        harmless = isinstance(step, ir.Let | ir.If | ir.For | ir.Return | ir.Break)
        if not harmless or any(map(changes_state, step.blocks())):
            return True
    return False


def steps_in(block: Block) -> list[Stmt]:
    return [*block, *(each for step in block for inner in step.blocks() for each in steps_in(inner))]


class Folder:
    def called(
        self, routine: Routine, arguments: tuple[Expr, ...], body: Block | None = None, frames: tuple[Expr, ...] = ()
    ) -> Block:
        """A copy of a routine's steps, to stand in place of a call."""
        body = routine.body if body is None else body
        known = Known(rebound=rebound_in(body, routine.parameters), frames=frames)
        code: list[Stmt] = []
        for parameter, argument in zip(routine.parameters, arguments, strict=True):
            if isinstance(argument, Const | Local) and parameter not in known.rebound:
                known.values[parameter] = argument
            else:
                code += self.bound(routine.span, parameter, argument, known)
        return (*code, *self.block(body, known))

    def block(self, block: Block, known: Known) -> Block:
        code: list[Stmt] = []
        for step in block:
            code += self.step(step, known)
            if code and isinstance(code[-1], ir.Return):
                break
        return tuple(code)

    def step(self, step: Stmt, known: Known) -> Block:
        span = step.span
        match step:
            case ir.Let():
                value = self.expression(step.value, known)
                if step.variable in known.rebound or not known.is_settled(value):
                    return self.bound(span, step.variable, value, known)
                known.values[step.variable] = value
                return ()
            case ir.Assign():
                return (
                    replace(step, slot=self.expression(step.slot, known), value=self.expression(step.value, known)),
                )
            case ir.Do():
                arguments = self.expressions(step.arguments, known)
                return (replace(step, arguments=arguments, result=step.result and known.define(step.result)),)
            case ir.If():
                return self.branch(step, self.expression(step.condition, known), known)
            case ir.For():
                return self.loop(step, self.expression(step.items, known), known)
            case ir.While():
                condition = self.expression(step.condition, known)
                dead = isinstance(condition, Const) and not condition.value
                return () if dead else (ir.While(span, condition, self.block(step.body, known.inner())),)
            case ir.Return():
                return (ir.Return(span, self.expression(step.value, known)),)
            case ir.Call():
                return self.call(step, *self.target(step, known))
            case ir.Require():
                condition = self.expression(step.condition, known)
                condition = ir.TRUE if isinstance(condition, Const) and condition.value else condition
                return (ir.Require(span, condition, self.reason(step, known)),)
            case ir.Action():
                return (replace(step, body=self.block(step.body, known)),)
            case ir.Decide():
                return (self._decision(step, known),)
            case Survive():
                call = ir.Call(span, *self.target(step.call, known))
                return (Survive(span, call, self.block(step.then, known.inner())),)
            case ir.Note():
                return ()
        return (step,)

    def bound(self, span: Span, local: Local, value: Expr, known: Known) -> Block:
        return (ir.Let(span, known.define(local), value),)

    def reason(self, step: ir.Require, known: Known) -> ir.Text | None:
        return None

    def text(self, text: ir.Text, known: Known) -> ir.Text:
        return ir.Text(text.parts, self.expressions(text.values, known))

    def call(self, step: ir.Call, callee: ir.Callee, arguments: tuple[Expr, ...]) -> Block:
        return (ir.Call(step.span, callee, arguments, step.deferred),)

    def target(self, node: ir.Call | ir.Apply | ir.Can, known: Known) -> tuple[ir.Callee, tuple[Expr, ...]]:
        callee = node.callee
        if isinstance(callee, ir.Select):
            key = self.expression(callee.key, known)
            picked = callee.routines.get(key.value) if isinstance(key, Const) else None
            callee = picked or ir.Select(key, callee.routines)
        return callee, self.expressions(node.arguments, known)

    def loop(self, step: ir.For, items: Expr, known: Known) -> Block:
        inside = steps_in(step.body)
        short = isinstance(items, Const) and len(items.value) * len(inside) <= UNROLLED * 4
        leaves = any(isinstance(each, ir.Break) for each in inside)
        if isinstance(items, Const) and short and not leaves and step.variable not in known.rebound:
            rounds = (self.block(step.body, known.inner({step.variable: Const(item)})) for item in items.value)
            return tuple(each for body in rounds for each in spliced(step, body))
        inner = known.inner()
        return (ir.For(step.span, inner.define(step.variable), items, self.block(step.body, inner)),)

    def branch(self, step: ir.If, condition: Expr, known: Known) -> Block:
        if isinstance(condition, Const):
            return spliced(step, self.block(step.then if condition.value else step.otherwise, known.inner()))
        then, otherwise = self.block(step.then, known.inner()), self.block(step.otherwise, known.inner())
        return (ir.If(step.span, condition, then, otherwise),) if then or otherwise else ()

    def _decision(self, step: ir.Decide, known: Known) -> Stmt:
        chooser = known.values.get(step.chooser, step.chooser)
        copy = replace(step, chooser=chooser if isinstance(chooser, Local) else step.chooser)
        if isinstance(copy, ir.Choose):
            copy = replace(copy, candidates=self.expression(copy.candidates, known))
        copy = replace(copy, variable=known.define(step.variable))
        if isinstance(copy, ir.Menu):
            copy = replace(copy, branches=tuple(self.block(branch, known.inner()) for branch in copy.branches))
        return copy

    def expressions(self, nodes: tuple[Expr, ...], known: Known) -> tuple[Expr, ...]:
        return tuple([self.expression(node, known) for node in nodes])

    def expression(self, node: Expr, known: Known) -> Expr:
        match node:
            case Const():
                return node
            case Local():
                return known.values.get(node, node)
            case Op():
                if node.name in ("and", "or"):
                    return junction(node.name, (self.expression(each, known) for each in node.arguments))
                if node.name == "choice":
                    return self.choice(node, self.expression(node.arguments[0], known), known)
                return self.operation(Op(node.name, self.expressions(node.arguments, known), node.access))
            case ir.Lookup():
                key = self.expression(node.key, known)
                found = isinstance(key, Const) and key.value in node.table
                return Const(node.table[key.value]) if isinstance(key, Const) and found else replace(node, key=key)
            case ir.Mapped():
                return self.mapped(node, self.expression(node.source, known), known)
            case ir.Apply() | ir.Can():
                return self.applied(type(node)(*self.target(node, known)))
        return node

    def choice(self, node: Op, condition: Expr, known: Known) -> Expr:
        if isinstance(condition, Const):
            return self.expression(node.arguments[1 if condition.value else 2], known)
        return Op("choice", (condition, *self.expressions(node.arguments[1:], known)))

    def applied(self, node: ir.Apply | ir.Can) -> Expr:
        return node

    def mapped(self, node: ir.Mapped, source: Expr, known: Known) -> Expr:
        variable = Local(node.variable.name, node.variable.type)
        inner = known.inner({node.variable: variable})
        condition = node.condition and self.expression(node.condition, inner)
        return ir.Mapped(variable, source, condition, self.expression(node.item, inner))

    def operation(self, node: Op) -> Expr:
        return evaluated(node)


def evaluated(node: Op) -> Expr:
    constants = [each.value for each in node.arguments if isinstance(each, Const)]
    if not node.access and len(constants) == len(node.arguments) and (evaluate := _evaluator(node.name)):
        try:
            return Const(evaluate(*constants))
        except (Fault, ZeroDivisionError, IndexError):
            return node  # a fault only if play gets there
    if node.name == "add" and constants in ([0], [()]):
        return next(each for each in node.arguments if not isinstance(each, Const))
    return node


def junction(name: str, operands: Iterable[Expr]) -> Expr:
    """`and` or `or`. The operands are taken one by one, so that none past a deciding constant is worked out."""
    kept: list[Expr] = []
    for operand in operands:
        if isinstance(operand, Const) and bool(operand.value) == (name == "and"):
            continue
        kept += operand.arguments if isinstance(operand, Op) and operand.name == name else (operand,)
        if isinstance(operand, Const):
            if isinstance(operand.value, bool):
                return operand
            break
    return Op(name, tuple(kept)) if len(kept) > 1 else kept[0] if kept else Const(name == "and")


def spliced(step: Stmt, body: Block) -> Block:
    """A fork lasts to the end of its block, so it keeps a block of its own."""
    return (ir.If(step.span, ir.TRUE, body),) if any(isinstance(each, Fork) for each in body) else body


def unrolled(loop: ir.For, folder: Folder) -> Block | None:
    """The rounds of a short loop over constants, one after another."""
    rounds = folder.step(loop, Known(rebound=rebound_in((loop,))))
    return None if any(isinstance(step, ir.For) and step.span == loop.span for step in rounds) else rounds
