"""Turns the lists in a tuned routine's expressions into plain loops, which stop as early as they can."""

from __future__ import annotations

from dataclasses import replace
from itertools import groupby
from typing import TypeVar

from riad.compiler.folding import FALSE, changes_state, evaluated
from riad.compiler.points import Stop, Survive
from riad.compiler.program import Program
from riad.compiler.tuning.rows import rows_of
from riad.diagnostics import Span
from riad.ir import nodes as ir
from riad.ir.nodes import Block, Const, Expr, Local, Mapped, Op, Stmt
from riad.ir.types import INTERNAL

_CONSUMERS = ("not_empty", "any_true", "all_true", "length", "number_sum", "first_item")
_BUILT_BY_JOINING = 128  # items; quicker than by appending, until the copying tells
Code = list[Stmt]
Calling = TypeVar("Calling", bound=ir.Call | ir.Apply | ir.Can)


class Flattener:
    """Each method adds steps to `code`."""

    def __init__(self, program: Program, span: Span) -> None:
        self._program, self._span = program, span

    def block(self, block: Block) -> Block:
        code: Code = []
        for step in block:
            self._span = step.span
            self._step(step, code)
        return tuple(code)

    def _step(self, step: Stmt, code: Code) -> None:
        span = step.span
        match step:
            case ir.If(otherwise=()):
                self._when(step.condition, self.block(step.then), code)
                return
            case ir.For() if not changes_state(step.body):  # so the list can be made as the loop goes
                self._each(step.variable, step.items, self.block(step.body), code)
                return
            case ir.If():
                condition = self._value(step.condition, code)
                step = ir.If(span, condition, self.block(step.then), self.block(step.otherwise))
            case ir.For():
                step = ir.For(span, step.variable, self._value(step.items, code), self.block(step.body))
            case ir.While():
                first: Code = []
                condition = self._value(step.condition, first)
                if first:
                    first.append(ir.If(span, Op("not", (condition,)), (ir.Break(span),)))
                step = replace(step, condition=ir.TRUE if first else condition, body=(*first, *self.block(step.body)))
            case ir.Let() | ir.Return():
                step = replace(step, value=self._value(step.value, code))
            case ir.Assign():
                step = replace(step, slot=self._value(step.slot, code), value=self._value(step.value, code))
            case ir.Require():
                reason = step.reason and ir.Text(step.reason.parts, tuple(map(self._apart, step.reason.values)))
                step = ir.Require(span, self._value(step.condition, code), reason)
            case ir.Do():
                step = replace(step, arguments=tuple([self._value(each, code) for each in step.arguments]))
            case ir.Call():
                step = self._call(step, code)
            case Stop(step=ir.Call() as call):
                step = replace(step, step=self._call(call, code))
            case Survive():
                step = Survive(span, self._call(step.call, code), self.block(step.then))
        code.append(step)

    def _apart(self, node: Expr) -> Expr:
        """For a value that is seldom needed."""
        code: Code = []
        value = self._value(node, code)
        if not code:
            return value
        parameters = tuple(ir.free_locals((node,)))
        return ir.Apply(
            ir.Routine("loop", "loop", self._span, parameters, (*code, ir.Return(self._span, value))), parameters
        )

    def _call(self, node: Calling, code: Code) -> Calling:
        callee = node.callee
        if isinstance(callee, ir.Select):
            callee = ir.Select(self._value(callee.key, code), callee.routines)
        return replace(node, callee=callee, arguments=tuple([self._value(each, code) for each in node.arguments]))

    def _when(self, condition: Expr, then: Block, code: Code) -> None:
        span, returns = self._span, len(then) == 1 and isinstance(then[0], ir.Return)
        if isinstance(condition, Op) and _has_list(condition):
            first, *others = condition.arguments
            if condition.name == "and":
                inner: Code = []
                self._when(others[0] if len(others) == 1 else Op("and", tuple(others)), then, inner)
                return self._when(first, tuple(inner), code)
            if condition.name == "or" and returns:
                for each in condition.arguments:
                    self._when(each, then, code)
                return None
            if condition.name in ("not_empty", "any_true") and isinstance(first, Mapped) and returns:
                return self._search(condition.name, first, then, code)
        value = self._value(condition, code)
        return code.append(ir.If(span, value, then))

    def _search(self, name: str, items: Mapped, then: Block, code: Code) -> None:
        inner: Code = []
        test = ir.TRUE if name == "not_empty" else items.item if name == "any_true" else Op("not", (items.item,))
        self._when(test, then, inner)
        self._rounds(items, then if name == "not_empty" else tuple(inner), code)

    def _rounds(self, items: Mapped, body: Block, code: Code) -> None:
        """The body for each value of the list's variable that passes its condition."""
        inner: Code = []
        if items.condition and items.condition != ir.TRUE:
            self._when(items.condition, body, inner)
        self._each(items.variable, items.source, tuple(inner) or body, code)

    def _each(self, variable: Local, items: Expr, body: Block, code: Code) -> None:
        if isinstance(items, Mapped):
            inner: Code = []
            inner.append(ir.Let(self._span, variable, self._value(items.item, inner)))
            self._rounds(items, (*inner, *body), code)
        else:
            source = self._value(items, code)
            code.append(ir.For(self._span, variable, source, body))

    def _value(self, node: Expr, code: Code) -> Expr:
        """An expression with no list in it, which gives the value once the new steps have run."""
        if not _has_list(node):
            return node
        match node:
            case Mapped():
                return self._whole(node, code)
            case ir.Lookup():
                return ir.Lookup(node.table, self._value(node.key, code))
            case ir.Apply() | ir.Can():
                return self._call(node, code)
            case Op(name="picked"):
                return self._picked(node, code)
            case Op(name="and" | "or"):
                return self._junction(node, code)
            case Op(name="choice", arguments=(test, *ways)):
                result = Local("result", INTERNAL)
                condition = self._value(test, code)
                if not any(map(_has_list, ways)):
                    return Op("choice", (condition, *ways))
                code.append(ir.If(self._span, condition, *(self._setting(result, way) for way in ways)))
                return result
            case Op(arguments=(Mapped() as items, *_)) if node.name in _CONSUMERS:
                return self._consumed(node, items, code)
        assert isinstance(node, Op)
        return Op(node.name, tuple([self._value(each, code) for each in node.arguments]), node.access)

    def _setting(self, result: Local, node: Expr, adding: bool = False) -> Block:
        code: Code = []
        value = self._value(node, code)
        return *code, ir.Let(self._span, result, Op("add", (result, value)) if adding else value)

    def _junction(self, node: Op, code: Code) -> Expr:
        result = Local("result", INTERNAL)
        undecided = result if node.name == "and" else Op("not", (result,))
        parts: list[Expr] = []
        for listing, run in groupby(node.arguments, _has_list):
            operands = tuple(run)
            parts += operands if listing or len(operands) == 1 else (Op(node.name, operands),)
        steps: Block = ()
        for part in reversed(parts[1:]):
            steps = (ir.If(self._span, undecided, (*self._setting(result, part), *steps)),)
        code += *self._setting(result, parts[0]), *steps
        return result

    def _picked(self, node: Op, code: Code) -> Expr:
        result = Local("result", INTERNAL)
        code.append(ir.Let(self._span, result, ir.EMPTY))
        for at, (test, item) in enumerate(rows_of(node) or ()):
            adding = self._setting(result, evaluated(Op("list", (item,))), adding=at > 0)
            if isinstance(test, Const):
                code += adding
            else:
                self._when(test, adding, code)
        return result

    def _whole(self, items: Mapped, code: Code) -> Expr:
        span, result, length = self._span, Local("result", INTERNAL), self._program.length(items)
        if length is not None and length <= _BUILT_BY_JOINING:
            code.append(ir.Let(span, result, ir.EMPTY))
            self._rounds(items, self._setting(result, Op("list", (items.item,)), adding=True), code)
            return result
        body: Code = []
        body.append(ir.Do(span, "grow", (result, self._value(items.item, body))))
        code.append(ir.Let(span, result, Op("growing", ())))
        self._rounds(items, tuple(body), code)
        return Op("grown", (result,))

    def _consumed(self, node: Op, items: Mapped, code: Code) -> Expr:
        span, name, result = self._span, node.name, Local("result", INTERNAL)
        if name in ("length", "number_sum"):
            code.append(ir.Let(span, result, ir.ZERO))
            self._rounds(items, self._setting(result, Const(1) if name == "length" else items.item, adding=True), code)
        elif name == "first_item":
            code += self._setting(result, node.arguments[1])
            self._rounds(items, (*self._setting(result, items.item), ir.Break(span)), code)
        else:
            start, found = (ir.TRUE, FALSE) if name == "all_true" else (FALSE, ir.TRUE)
            code.append(ir.Let(span, result, start))
            self._search(name, items, (ir.Let(span, result, found), ir.Break(span)), code)
        return result


def _has_list(node: Expr) -> bool:
    if isinstance(node, Const | Local):
        return False
    return (
        isinstance(node, Mapped)
        or (isinstance(node, Op) and node.name == "picked")
        or any(map(_has_list, node.operands()))
    )
