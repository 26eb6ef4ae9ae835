"""Turns each list that is written with `for` or `where` into a routine with one loop.

Filters that follow one another share the loop, and a list that is only searched is never made. The search ends at the
first item that settles it, as the language says.
"""

from __future__ import annotations

from collections.abc import Callable

from riad.compiler.passes.repeats import SEARCHES, with_cells
from riad.compiler.passes.rewriting import with_blocks, with_expressions
from riad.diagnostics import Span
from riad.ir import nodes as ir
from riad.ir import ops, traversal
from riad.ir.nodes import Block, Const, Expr, Local, Mapped, Op, Routine, Stmt
from riad.ir.types import INTERNAL, NUMBER


def with_loops(body: Block, routine: Routine) -> Block:
    def steps(block: Block) -> Block:
        return tuple([each for step in block for each in statement(step)])

    def statement(step: Stmt) -> Block:
        if isinstance(step, ir.Return) and (loop := _as_loop(step.value, step.span)):
            return steps(with_cells(loop, step.span))
        return (with_blocks(with_expressions(step, lambda node: expression(node, step.span)), steps),)

    def expression(node: Expr, span: Span) -> Expr:
        if isinstance(node, Const | Local):
            return node
        if _as_loop(node, span):
            parameters = tuple(traversal.free_locals((node,)))
            own = steps((ir.Return(span, node),))
            return ir.Apply(Routine(routine.name, "loop", span, parameters, own, stands_for=node), parameters)
        return traversal.with_operands(node, lambda each: expression(each, span))

    return steps(with_cells(body, routine.span))


def base_of(items: Expr) -> Expr:
    """The list that a run of filters starts from."""
    return base_of(items.source) if isinstance(items, Mapped) else items


def _as_loop(node: Expr, span: Span) -> Block | None:
    """Steps that return the value, if it comes from a loop."""

    def returning(value: Expr) -> Block:
        return (ir.Return(span, value),)

    match node:
        case Mapped():
            source, found = Local("source", INTERNAL), Local("found", INTERNAL)
            return (
                ir.Let(span, source, base_of(node)),
                ir.Let(span, found, Op(ops.ROOM_FOR, (source,))),
                _over(node, source, span, lambda item: (ir.Let(span, found, Op(ops.GROWN, (found, item))),)),
                *returning(Op(ops.FINISHED, (found,))),
            )
        case Op(op=ops.LENGTH, arguments=(Mapped() as items,)):
            count = Local("count", NUMBER)
            more = ir.Let(span, count, Op(ops.OFFSET, (count, Const(1))))
            loop = _over(items, base_of(items), span, lambda item: (*_worked_out(item, span), more))
            return ir.Let(span, count, ir.ZERO), loop, *returning(count)
        case Op(arguments=(Mapped() as items, *fallback)) if node.op in SEARCHES:
            search = node.op

            def settled(item: Expr) -> Block:
                if search is ops.FIRST_ITEM:
                    return returning(item)
                if search is ops.NOT_EMPTY:
                    return *_worked_out(item, span), *returning(ir.TRUE)
                if search is ops.ANY_TRUE:
                    return (ir.If(span, item, returning(ir.TRUE)),)
                return (ir.If(span, Op(ops.NOT, (item,)), returning(ir.FALSE)),)

            otherwise = fallback[0] if fallback else Const(search is ops.ALL_TRUE)
            return _over(items, base_of(items), span, settled), *returning(otherwise)
    return None


def _worked_out(item: Expr, span: Span) -> Block:
    """An item that nobody uses may still be a fault."""
    return () if isinstance(item, Const | Local) else (ir.Let(span, Local("item", INTERNAL), item),)


def _over(items: Mapped, base: Expr, span: Span, each: Callable[[Expr], Block]) -> Stmt:
    body = each(items.item)
    body = (ir.If(span, items.condition, body),) if items.condition else body
    if isinstance(items.source, Mapped):
        return _over(items.source, base, span, lambda item: (ir.Let(span, items.variable, item), *body))
    return ir.For(span, items.variable, base, body)
