"""Spares the calls of values and fields that are as quick to work out in place.

Only what can't be a fault takes the place of a call, since a fault is shown where it is written.
"""

from __future__ import annotations

from riad.compiler.passes.constants import folded
from riad.ir import nodes as ir
from riad.ir import ops, traversal
from riad.ir.nodes import Const, Expr, Local, Op, Routine
from riad.ir.values import Table

_SMALL = 12  # nodes


def without_call(node: Expr) -> Expr:
    match node:
        case ir.Apply(callee=Routine(body=(ir.Return(value=formula),)) as callee):
            nodes = [*traversal.walk((formula,))]
            if len(nodes) <= _SMALL and all(map(_is_safe, nodes)) and all(map(_is_plain, node.arguments)):
                return _folded_throughout(
                    traversal.substituted(formula, dict(zip(callee.parameters, node.arguments, strict=True)))
                )
        case ir.Apply(callee=ir.Select(key=Local() as key, routines=cells)) if all(map(_is_plain, node.arguments)):
            # Where some cells of a field are formulas, the constant ones are still looked up.
            constants = {thing: read for thing, cell in cells.items() if (read := _constant_read(cell))}
            if 2 * len(constants) > len(cells):
                read, is_constant = next(iter(constants.values())), Table(dict.fromkeys(constants, True), False)
                return Op(ops.CHOICE, (ir.Lookup(is_constant, key), ir.Lookup(read.table, key, read.field), node))
    return node


def _constant_read(cell: Routine) -> ir.Lookup | None:
    match cell.body:
        case (ir.Return(value=ir.Lookup(key=Const()) as read),):
            return read
    return None


def _folded_throughout(node: Expr) -> Expr:
    return folded(traversal.with_operands(node, _folded_throughout), fields=False)


def _is_plain(node: ir.Node) -> bool:
    return isinstance(node, Const | Local)


def _is_safe(node: ir.Node) -> bool:
    return _is_plain(node) or (isinstance(node, Op) and not (node.op.faults or node.op.scans))
