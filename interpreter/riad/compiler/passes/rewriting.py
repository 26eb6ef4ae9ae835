"""Goes through the steps and expressions of a placed routine, for the passes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import cast

from riad.compiler.points import Ask, Fork, Stop, Survive, TryOut
from riad.ir import nodes as ir
from riad.ir import traversal
from riad.ir.nodes import Block, Expr, Stmt


def with_expressions(step: Stmt, change: Callable[[Expr], Expr]) -> Stmt:
    """The step with each expression directly in it changed."""
    match step:
        case Stop():
            return replace(step, step=traversal.with_operands(step.step, change))
        case Survive() | TryOut():
            return replace(step, call=cast(ir.Call, traversal.with_operands(step.call, change)))
        case Ask():
            return step
    return traversal.with_operands(step, change)


def with_blocks(step: Stmt, change: Callable[[Block], Block]) -> Stmt:
    match step:
        case ir.If():
            return ir.If(step.span, step.condition, change(step.then), change(step.otherwise))
        case ir.For() | ir.While() | ir.Action() | Fork() | Survive():
            return replace(step, body=change(step.body))
    return step


def bottom_up(block: Block, change: Callable[[Expr], Expr]) -> Block:
    """Changes every expression, each after its operands."""

    def expression(node: Expr) -> Expr:
        return node if isinstance(node, ir.Const | ir.Local) else change(traversal.with_operands(node, expression))

    def steps(inner: Block) -> Block:
        return tuple([with_blocks(with_expressions(step, expression), steps) for step in inner])

    return steps(block)
