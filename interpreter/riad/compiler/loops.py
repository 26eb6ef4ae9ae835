"""Faster forms for lists that are built only to be searched, counted or summed."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce

from riad.compiler.folding import FALSE, Folder, Known, junction
from riad.compiler.points import Stop, Survive
from riad.diagnostics import Span
from riad.ir import nodes as ir
from riad.ir.nodes import Block, Const, Expr, Local, Mapped, Op, Routine, Stmt
from riad.ir.types import INTERNAL
from riad.primitives import operators

_CONSUMERS = ("not_empty", "any_true", "all_true", "length", "number_sum", "first_item")


def consumed(node: Op, rows: Iterable[tuple[Expr, Expr]]) -> Expr | None:
    """The operation, written out over each item's condition and value. `whole` is the list itself."""

    def total(empty: Const, parts: Iterable[tuple[Expr, Expr]]) -> Expr:
        terms = [
            part if test == ir.TRUE else Op("choice", (test, part, empty)) for test, part in parts if test != FALSE
        ]
        return reduce(lambda left, right: Op("add", (left, right)), terms) if terms else empty

    match node.name:
        case "not_empty":
            return junction("or", (test for test, _ in rows))
        case "any_true":
            return junction("or", (junction("and", row) for row in rows))
        case "all_true":
            return junction(
                "and", (item if test == ir.TRUE else Op("or", (Op("not", (test,)), item)) for test, item in rows)
            )
        case "length":
            return total(ir.ZERO, ((test, Const(1)) for test, _ in rows))
        case "number_sum":
            return total(ir.ZERO, rows)
        case "first_item":
            return reduce(lambda rest, row: Op("choice", (*row, rest)), reversed(list(rows)), node.arguments[1])
        case "whole":
            return total(ir.EMPTY, ((test, Folder().operation(Op("list", (item,)))) for test, item in rows))
    return None


def presorted(node: Op, folder: Folder) -> Expr | None:
    """A constant list with constant keys can be sorted before it is filtered, and so once and for all."""
    match node.arguments[0]:
        case Mapped(source=Const(value=items), item=Op(name="list", arguments=(key, item))) as keyed if (
            item is keyed.variable
        ):
            keys = [folder.expression(key, Known({keyed.variable: Const(each)})) for each in items]
            if all(isinstance(each, Const) for each in keys):
                pairs = tuple(
                    (key.value, each) for key, each in zip(keys, items, strict=True) if isinstance(key, Const)
                )
                return replace(keyed, source=Const(getattr(operators, node.name)(pairs)), item=item)
    return None


def fused(block: Block, span: Span, *, testing: bool) -> Block:
    """The block with each list expression as a routine that is one plain loop, and stops as early as it can."""

    def each(nodes: tuple[Expr, ...]) -> tuple[Expr, ...]:
        return tuple(_outlined(node, span) for node in nodes)

    def inside(inner: Block) -> Block:
        return fused(inner, span, testing=testing)

    def rewritten(step: Stmt) -> Stmt:
        match step:
            case ir.For(items=Mapped() as items) if testing:  # a test's loop changes nothing that its list reads
                body = (ir.Let(step.span, step.variable, items.item), *step.body)
                body = (ir.If(step.span, items.condition, body),) if items.condition else body
                return rewritten(ir.For(step.span, items.variable, items.source, body))
            case ir.For():
                return replace(step, items=_outlined(step.items, span), body=inside(step.body))
            case ir.Let() | ir.Return() | ir.Assign():
                return replace(step, value=_outlined(step.value, span))
            case ir.If():
                return ir.If(step.span, _outlined(step.condition, span), inside(step.then), inside(step.otherwise))
            case ir.While():
                return ir.While(step.span, _outlined(step.condition, span), inside(step.body))
            case ir.Require():
                return replace(step, condition=_outlined(step.condition, span))
            case ir.Do() | ir.Call():
                return replace(step, arguments=each(step.arguments))
            case Stop():
                return replace(step, step=rewritten(step.step))
            case Survive():
                return replace(step, then=inside(step.then))
        return step

    return tuple(map(rewritten, block))


def _outlined(node: Expr, span: Span) -> Expr:
    match node:
        case Op(arguments=(Mapped() as items, *others)) if node.name in _CONSUMERS:
            return _loop(node.name, items, others, span)
        case Mapped():
            return _loop("whole", node, [], span)
        case Op() | ir.Apply() | ir.Can():
            return replace(node, arguments=tuple(_outlined(each, span) for each in node.arguments))
        case ir.Lookup():
            return replace(node, key=_outlined(node.key, span))
    return node


def _loop(consumer: str, items: Mapped, others: list[Expr], span: Span) -> Expr:
    result, item = Local("result", INTERNAL), items.item
    start: Block = ()
    match consumer:
        case "not_empty" | "any_true":
            step: Stmt = ir.If(span, item if consumer == "any_true" else ir.TRUE, (ir.Return(span, ir.TRUE),))
            end: Expr = FALSE
        case "all_true":
            step, end = ir.If(span, Op("not", (item,)), (ir.Return(span, FALSE),)), ir.TRUE
        case "first_item":
            step, end = ir.Return(span, item), others[0]
        case "whole":
            start, end = (ir.Let(span, result, Op("growing", ())),), Op("grown", (result,))
            step = ir.Do(span, "grow", (result, item))
        case _:
            start, end = (ir.Let(span, result, ir.ZERO),), result
            step = ir.Let(span, result, Op("add", (result, item if consumer == "number_sum" else Const(1))))
    body = (ir.If(span, items.condition, (step,)) if items.condition else step,)
    code = fused((*start, ir.For(span, items.variable, items.source, body), ir.Return(span, end)), span, testing=True)
    parameters = tuple(ir.free_locals((items,)))
    return ir.Apply(Routine("loop", "loop", span, parameters, code), parameters)
