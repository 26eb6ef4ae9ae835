"""Works out beforehand what depends on constants alone."""

from __future__ import annotations

from dataclasses import replace

from riad.ir import nodes as ir
from riad.ir import ops, traversal
from riad.ir.nodes import Const, Expr, Op

_LONGEST = 64  # a longer list is made in play, where it is charged for


def folded(node: Expr, *, fields: bool) -> Expr:
    """A node whose operands are folded already. Without `fields`, reading a field stays, since coverage counts it."""
    match node:
        case Op(op=ops.AND | ops.OR):
            return _junction(node)
        case Op(op=ops.CHOICE, arguments=(Const(value=holds), then, otherwise)):
            return then if holds else otherwise
        case Op(op=ops.NOT, arguments=(Op(op=ops.NOT, arguments=(flag,)),)):
            return flag
        case Op(op=ops.OFFSET, arguments=(Const(value=0), other) | (other, Const(value=0))):
            return other
        case Op(op=ops.JOIN | ops.PUSHED, arguments=(Const(value=()), other) | (other, Const(value=()))):
            return other
        case Op(op=ops.WIDENED, arguments=(cost, Const(value=()))):
            return cost
        case Op() if not any(len(ir.constant_items(each) or ()) > _LONGEST for each in node.arguments):
            value = traversal.evaluated(node)
            return value if len(ir.constant_items(value) or ()) <= _LONGEST else node
        case ir.Lookup(key=Const(value=key)) if key in node.table and (fields or not node.field):
            return Const(node.table[key])
        case ir.Apply() | ir.Can():
            return replace(node, callee=picked(node.callee)) if isinstance(node.callee, ir.Select) else node
    return node


def picked(callee: ir.Callee) -> ir.Callee:
    if isinstance(callee, ir.Select) and (key := ir.constant_word(callee.key)) is not None:
        return callee.routines.get(key, callee)
    return callee


def _junction(node: Op) -> Expr:
    """What stands before a deciding constant stays, since it may be a fault."""
    kept: list[Expr] = []
    for operand in node.arguments:
        if isinstance(operand, Const) and bool(operand.value) == (node.op is ops.AND):
            continue
        kept += operand.arguments if isinstance(operand, Op) and operand.op is node.op else (operand,)
        if isinstance(operand, Const):
            break
    return Op(node.op, tuple(kept)) if len(kept) > 1 else kept[0] if kept else Const(node.op is ops.AND)
