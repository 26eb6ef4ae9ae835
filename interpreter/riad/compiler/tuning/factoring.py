"""Spares a condition the parts that it repeats."""

from __future__ import annotations

from riad.compiler.folding import junction
from riad.ir import nodes as ir
from riad.ir.nodes import Const, Expr, Local, Op


def _shape(node: Expr, bound: dict[Local, int]) -> object:
    """Equal for expressions that differ at most in the variables of their own loops."""
    own: object = None
    match node:
        case Const(value=value):
            return repr(value) if isinstance(value, int) else value  # 1 equals True
        case Local():
            return bound.get(node, node)
        case ir.Mapped():
            inner = bound | {node.variable: len(bound)}
            return _shape(node.source, bound), *[_shape(part, inner) for part in node.operands()[1:]]
        case Op():
            own = node.name
        case ir.Lookup():
            own = id(node.table)
        case ir.Apply() | ir.Can():
            own = type(node), ir.callees(node.callee)
    return own, *[_shape(part, bound) for part in node.operands()]


def factored(node: Expr) -> Expr:
    """`a and x or b and x` as `(a or b) and x`."""
    if not (isinstance(node, Op) and node.name == "or"):
        return node
    runs: list[tuple[list[Expr], tuple[Expr, ...], object]] = []
    for way in node.arguments:
        first, *others = way.arguments if isinstance(way, Op) and way.name == "and" else (way,)
        shape = tuple(_shape(each, {}) for each in others)
        if others and runs and runs[-1][2] == shape:
            runs[-1][0].append(first)
        else:
            runs.append(([first], tuple(others), shape))
    return junction("or", (junction("and", (junction("or", firsts), *others)) for firsts, others, _ in runs))
