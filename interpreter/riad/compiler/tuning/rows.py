"""Short lists written out item by item, each with the condition on which it is in the list.

In the IR such a list is `picked`, whose arguments are conditions and items in turn.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce

from riad.compiler.folding import UNROLLED, evaluated, junction
from riad.compiler.tuning.factoring import factored
from riad.ir import nodes as ir
from riad.ir.nodes import Const, Expr, Op

Row = tuple[Expr, Expr]


def picked(rows: Iterable[Row]) -> Expr:
    kept = [(test, item) for test, item in rows if not isinstance(test, Const) or test.value]
    if all(isinstance(test, Const) for test, _ in kept):
        return evaluated(Op("list", tuple(item for _, item in kept)))
    return Op("picked", tuple(part for row in kept for part in row))


def rows_of(items: Expr) -> list[Row] | None:
    match items:
        case Op(name="picked"):
            return list(zip(items.arguments[::2], items.arguments[1::2], strict=True))
        case Op(name="list"):
            return [(ir.TRUE, item) for item in items.arguments]
        case Const(value=tuple() as values) if len(values) <= UNROLLED:
            return [(ir.TRUE, Const(value)) for value in values]
    return None


def only_item(items: Expr) -> Expr | None:
    rows = rows_of(items) or []
    return rows[0][1] if len(rows) == 1 and rows[0][0] == ir.TRUE else None


def consumed(node: Op, rows: list[Row]) -> Expr | None:
    """The operation on a list, worked out from its rows."""
    match node.name:
        case "not_empty":
            return factored(junction("or", (test for test, _ in rows)))
        case "any_true":
            return junction("or", (junction("and", row) for row in rows))
        case "all_true":
            return junction("and", (junction("or", (evaluated(Op("not", (test,))), item)) for test, item in rows))
        case "length":
            return _total((test, Const(1)) for test, _ in rows)
        case "number_sum":
            return _total(rows)
        case "first_item":
            return reduce(lambda rest, row: _either(row[0], row[1], rest), reversed(rows), node.arguments[1])
        case "flatten" if rows and all(test == ir.TRUE for test, _ in rows):
            return reduce(lambda left, right: evaluated(Op("list_plus", (left, right))), (item for _, item in rows))
    items = [item.value for _, item in rows if isinstance(item, Const)]
    if len(items) < len(rows):
        return None
    if node.name == "distinct" and len(set(items)) == len(items):
        return picked(rows)
    if node.name in ("ascending", "descending"):  # with constant keys, it can be sorted before it is filtered
        pairs = sorted(zip(items, rows, strict=True), key=lambda pair: pair[0][0], reverse=node.name == "descending")
        return picked((test, Const(item)) for (_, item), (test, _) in pairs)
    return None


def _either(test: Expr, then: Expr, otherwise: Expr) -> Expr:
    return then if test == ir.TRUE else Op("choice", (test, then, otherwise))


def _total(rows: Iterable[Row]) -> Expr:
    total: Expr = ir.ZERO
    for test, item in rows:
        total = evaluated(Op("add", (total, _either(test, item, ir.ZERO))))
    return total
