"""Checks the operators that stand between two operands."""

from __future__ import annotations

from typing import cast

from riad.checking import build, copies, expressions
from riad.checking.context import Scope, Value
from riad.checking.symbols import AmbiguousName
from riad.checking.typing_rules import common, fits, is_ordered, mismatch
from riad.diagnostics import Span
from riad.ir import nodes as ir
from riad.ir import ops
from riad.ir.costs import Cost
from riad.ir.nodes import Const, Expr, Local
from riad.ir.types import ANYTHING, COST, FLAG, NUMBER, ListOf, Type, is_listed
from riad.syntax import tree

_ORDERINGS = {"<": ops.LESS, "<=": ops.AT_MOST, ">": ops.GREATER, ">=": ops.AT_LEAST}


def binary(node: tree.Binary, scope: Scope, wanted: Type | None) -> Value:
    operator, model = node.operator.text, scope.model
    match operator:
        case "and" | "or":
            left = expressions.infer(node.left, scope, wanted)
            type_ = COST if operator == "and" and COST in (left.type, wanted) else FLAG
            if left.type != type_:
                raise mismatch(model, node.left.span, left.type, type_)
            right = expressions.check(node.right, scope, type_)
            return Value(
                build.op(ops.COST_PLUS if type_ == COST else ops.OPERATIONS[operator], left.code, right), type_
            )
        case "+" | "-":
            first = expressions.infer(node.left, scope, wanted if isinstance(wanted, ListOf) else None)
            if operator == "-":
                copies.check_removal(node.right, node.left, first.type, scope)
            suspect = node.right if first.type in (NUMBER, COST) or isinstance(first.type, ListOf) else node.left
            return combined(first, operator == "+", operand(node.right, first.type, scope), suspect.span, scope)
        case "*":
            first = expressions.infer(node.left, scope)
            suspect = node.right if first.type in (NUMBER, COST) else node.left
            return multiplied(first, expressions.infer(node.right, scope), suspect.span, scope)
        case "mod":
            operands = (expressions.check(side, scope, NUMBER) for side in (node.left, node.right))
            return Value(build.op(ops.MODULO, *operands), NUMBER)
        case "in" | "not in":
            test = _membership(node, scope)
        case _:
            test = _comparison(node, scope)
    return Value(build.op(ops.NOT, test) if operator in ("not in", "is not", "!=") else test, FLAG)


def combined(left: Value, adding: bool, right: Value, span: Span, scope: Scope) -> Value:
    """A sum or difference of numbers, costs or lists. One item will do for a list of one."""
    model = scope.model
    if isinstance(left.type, ListOf) and not common(model, left.type, right.type):
        right = Value(build.op(ops.LIST, right.code), ListOf(right.type))
    type_ = common(model, left.type, right.type)
    if type_ == NUMBER:
        return Value(build.op(ops.ADD if adding else ops.SUBTRACT, left.code, right.code), NUMBER)
    if type_ == COST:
        scope.context.has_discounts |= not adding and fixed_terms(right.code) is None
        code = build.op(ops.COST_PLUS if adding else ops.COST_MINUS, left.code, right.code)
        if scope.context.uncorrected:
            code = build.op(ops.FIRST_ITEM, build.op(ops.DISCOUNTED, code), ir.EMPTY)
        return Value(code, COST)
    if isinstance(type_, ListOf):
        code = build.op(ops.LIST_PLUS if adding else ops.LIST_MINUS, left.code, right.code)
        return build.list_value(code, type_) if adding else Value(code, type_)
    if left.type in (NUMBER, COST) or isinstance(left.type, ListOf):
        raise mismatch(model, span, right.type, left.type)
    raise mismatch(model, span, left.type, NUMBER)


def fixed_terms(cost: Expr) -> list[tuple[Expr, Expr]] | None:
    """The units and amounts of a cost that leaves nothing to choose."""
    match cost:
        case Const():
            terms = cast(Cost, cost.value)
            if all(len(units) == 1 for units, _ in terms):
                return [(Const(units[0]), Const(count)) for units, count in terms]
        case ir.Op(op=ops.COST_OF, arguments=(unit, count)):
            return [(unit, count)]
    return None


def multiplied(left: Value, right: Value, span: Span, scope: Scope) -> Value:
    if right.type == COST:
        left, right = right, left
    for operand, allowed in ((left, (NUMBER, COST)), (right, (NUMBER,))):
        if operand.type not in allowed:
            raise mismatch(scope.model, span, operand.type, NUMBER)
    if left.type == COST:
        return Value(build.op(ops.COST_TIMES, left.code, right.code), COST)
    return Value(build.op(ops.MULTIPLY, left.code, right.code), NUMBER)


def _comparison(node: tree.Binary, scope: Scope) -> Expr:
    left, right = expressions.pair(node.left, node.right, scope, None)
    ordering = _ORDERINGS.get(node.operator.text)
    if ordering and not is_ordered(left.type):
        raise mismatch(scope.model, node.left.span, left.type, NUMBER)
    if common(scope.model, left.type, right.type) is None:
        if right.type == NUMBER:
            raise mismatch(scope.model, node.left.span, left.type, NUMBER)
        raise mismatch(scope.model, node.right.span, right.type, left.type)
    listed = is_listed(left.type) or is_listed(right.type)
    if ordering and listed:
        return build.op(ordering, build.op(ops.ORDER_OF, left.code, right.code), ir.ZERO)
    if ordering:
        return build.op(ordering, left.code, right.code)
    if right.code == ir.EMPTY:
        return build.op(ops.NOT, build.op(ops.NOT_EMPTY, build.size_only(left.code)))
    for one, other in ((left, right), (right, left)):
        if one.copies:
            return build.op(ops.IN, other.code, Const(one.copies))
    copies.check_match(node, left.type, right.type, scope)
    return build.op(ops.SAME if listed else ops.EQUAL, left.code, right.code)


def _membership(node: tree.Binary, scope: Scope) -> Expr:
    try:
        hint = expressions.infer(node.left, scope).type if not isinstance(node.left, tree.Number) else ANYTHING
    except AmbiguousName:
        hint = ANYTHING
    items, type_ = expressions.items(node.right, scope, item=hint)
    item = expressions.infer(node.left, scope, type_)
    if not (fits(scope.model, item.type, type_) or common(scope.model, item.type, type_)):
        raise mismatch(scope.model, node.left.span, item.type, type_)
    if item.copies:
        each = Local("it", type_)
        return build.op(ops.ANY_TRUE, ir.Mapped(each, items, None, build.op(ops.IN, each, Const(item.copies))))
    copies.check_match(node, item.type, ListOf(type_), scope)
    return build.op(ops.IN, item.code, items)


def operand(node: tree.Expression, to: Type, scope: Scope) -> Value:
    """What is added to or taken from a value; for a list, that may be one item."""
    one_item = isinstance(to, ListOf) and isinstance(node, tree.Name | tree.Number)
    return expressions.infer(node, scope, to.item if isinstance(to, ListOf) and one_item else to)
