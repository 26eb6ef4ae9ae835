"""The steps of a function or test as one expression, where that is no slower."""

from __future__ import annotations

from riad.compiler.folding import FALSE, junction
from riad.ir import nodes as ir
from riad.ir.nodes import Block, Const, Expr, Local, Op
from riad.ir.types import FLAG


def formula(body: Block) -> Expr | None:
    """For a test, which may run off its end, it is whether the test passes."""
    if not body:
        return FALSE
    first = body[0]
    if isinstance(first, ir.Return):
        return first.value
    rest = formula(body[1:]) if isinstance(first, ir.Let | ir.If | ir.For) else None
    if rest is None:
        return None
    if isinstance(first, ir.Let):
        return _substituted(rest, first.variable, first.value)
    inner = [formula(block) if _only_tests(block) else None for block in first.blocks()]
    match first, *inner:
        case ir.For() as loop, Expr() as passes:
            found = Op("not_empty", (ir.Mapped(loop.variable, loop.items, passes, loop.variable),))
            return junction("or", (found, rest))
        case ir.If() as branch, Expr() as then, Expr() as otherwise:
            if branch.otherwise:
                return junction("or", (Op("choice", (branch.condition, then, otherwise)), rest))
            return junction("or", (junction("and", (_as_flag(branch.condition), then)), rest))
    return None


def _as_flag(condition: Expr) -> Expr:
    """A step's condition may be a mask or a list, where a formula must give true or false."""
    if isinstance(condition, Op) and condition.name in ("and", "or"):
        return Op(condition.name, tuple(map(_as_flag, condition.arguments)))
    is_mask = isinstance(condition, Op) and condition.name == "live"
    loose = is_mask or (isinstance(condition, Local) and condition.type != FLAG)
    return Op("not_empty", (condition,)) if loose else condition


def _only_tests(block: Block) -> bool:
    """A block that ends by binding a local does so for the steps after it."""
    return not block or not isinstance(block[-1], ir.Let)


def _substituted(node: Expr, local: Local, value: Expr) -> Expr | None:
    if not isinstance(value, Const | Local) and _uses(node, local) > 1:
        return None
    return ir.substituted(node, {local: value})


def _uses(node: Expr, local: Local) -> int:
    """One in a loop counts as several."""
    if node is local:
        return 1
    counts = [_uses(each, local) for each in node.operands()]
    return sum(counts) + (sum(counts[1:]) if isinstance(node, ir.Mapped) else 0)
