"""Walks and rewrites trees of statements and expressions."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import overload

from riad.ir import nodes as ir
from riad.ir.nodes import Block, Expr, Local, Stmt
from riad.ir.values import Fault


def defined(node: Stmt | Expr) -> Local | None:
    return node.result if isinstance(node, ir.Do) else getattr(node, "variable", None)


def walk(nodes: tuple[Stmt | Expr, ...], *, words: bool = False) -> Iterator[Stmt | Expr]:
    """Every node in and under these, in no set order."""
    pending = list(nodes)
    while pending:
        node = pending.pop()
        yield node
        pending += node.operands()
        if isinstance(node, Stmt):
            if words:
                pending += node.spoken()
            for block in node.blocks():
                pending += block


def statements(block: Block) -> Iterator[Stmt]:
    """The steps, each before those in it."""
    for statement in block:
        yield statement
        for inner in statement.blocks():
            yield from statements(inner)


def free_locals(nodes: tuple[Stmt | Expr, ...], *, words: bool = False) -> list[Local]:
    used: dict[Local, None] = {}
    own = set()
    for node in walk(nodes, words=words):
        if isinstance(node, Local):
            used[node] = None
        else:
            own.add(defined(node))
    return [local for local in used if local not in own]


@overload
def with_operands(node: Expr, change: Callable[[Expr], Expr]) -> Expr: ...
@overload
def with_operands(node: Stmt, change: Callable[[Expr], Expr]) -> Stmt: ...
def with_operands(node: Expr | Stmt, change: Callable[[Expr], Expr]) -> Expr | Stmt:
    """The node with each expression directly in it changed. Its words stay as they are."""
    match node:  # the commonest nodes are built directly, since `replace` is slow
        case ir.Op():
            return ir.Op(node.op, tuple(map(change, node.arguments)), node.access)
        case ir.Do():
            return replace(node, arguments=tuple(map(change, node.arguments)))
        case ir.Lookup():
            return ir.Lookup(node.table, change(node.key), node.field)
        case ir.Mapped():
            source, condition = change(node.source), node.condition and change(node.condition)
            return ir.Mapped(node.variable, source, condition, change(node.item))
        case ir.Apply() | ir.Can():
            return type(node)(_with_key(node.callee, change), tuple(map(change, node.arguments)))
        case ir.Call():
            return ir.Call(node.span, _with_key(node.callee, change), tuple(map(change, node.arguments)), node.deferred)
        case ir.Let():
            return ir.Let(node.span, node.variable, change(node.value), node.is_offered)
        case ir.Return():
            return ir.Return(node.span, change(node.value))
        case ir.If():
            return ir.If(node.span, change(node.condition), node.then, node.otherwise)
        case ir.Assign():
            return replace(node, slot=change(node.slot), value=change(node.value))
        case ir.While() | ir.Require():
            return replace(node, condition=change(node.condition))
        case ir.For():
            return replace(node, items=change(node.items))
    return node


def _with_key(callee: ir.Callee, change: Callable[[Expr], Expr]) -> ir.Callee:
    return ir.Select(change(callee.key), callee.routines) if isinstance(callee, ir.Select) else callee


def substituted(node: Expr, values: Mapping[Local, Expr]) -> Expr:
    if isinstance(node, Local):
        return values.get(node, node)
    if isinstance(node, ir.Mapped):
        # A new variable, in case the values hold another copy of this very expression.
        variable = Local(node.variable.name, node.variable.type)
        inner = {**values, node.variable: variable}
        condition = node.condition and substituted(node.condition, inner)
        return ir.Mapped(variable, substituted(node.source, values), condition, substituted(node.item, inner))
    return with_operands(node, lambda each: substituted(each, values))


def evaluated(node: ir.Op) -> Expr:
    """The operation's value, if its arguments are constants. A fault is left for play to meet, if it gets there."""
    constants = [each.value for each in node.arguments if isinstance(each, ir.Const)]
    if node.op.meaning is None or len(constants) < len(node.arguments):
        return node
    try:
        return ir.Const(node.op.meaning(*constants))
    except Fault:
        return node
