"""Cheaper ways to say one operation, whose arguments have been simplified already."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from riad.compiler.folding import FALSE, evaluated, junction
from riad.compiler.placement import has_no_repeats
from riad.compiler.tuning.rows import consumed, only_item, picked, rows_of
from riad.compiler.tuning.tables import Tables
from riad.ir import nodes as ir
from riad.ir.nodes import Access, Const, Expr, Local, Op
from riad.model import Model
from riad.primitives import costs
from riad.primitives.limits import MAX_LIST
from riad.syntax.codes import MAX_NUMBER

_COMPARISONS = ("equal", "less", "at_most", "greater", "at_least")
_ON_LISTS = (
    "not_empty",
    "any_true",
    "all_true",
    "length",
    "number_sum",
    "first_item",
    "flatten",
    "distinct",
    "ascending",
    "descending",
)
_NOTHING_DUE = -(MAX_NUMBER**2)  # less than any debt
_SEARCHED_BY_HASH = 4  # items


class Simplifier:
    def __init__(self, model: Model) -> None:
        self._prices: dict[int, tuple[Mapping[Any, Any], dict[Any, int], dict[Any, int]]] = {}
        self.tables = Tables()
        self._model = model
        self._stocks = {thing.id: thing.stock for thing in model.things.values() if thing.stock}

    def __call__(self, node: Op) -> Expr:
        if node.name == "payable":
            return self._payable(node)
        folded = evaluated(node)
        if folded is not node or node.access or not node.arguments:
            return folded
        return self.tables.tabulated(node) or self._of_lists(node) or _of_numbers(node)

    def _op(self, name: str, *arguments: Expr) -> Expr:
        return self(Op(name, arguments))

    def _of_lists(self, node: Op) -> Expr | None:
        name, first = node.name, node.arguments[0]
        if name in _ON_LISTS and (rows := rows_of(first)) is not None:
            return consumed(node, rows)
        match name, *node.arguments:
            case "picked", *_:
                return picked(rows_of(node) or ())
            case "add", Op(name="picked"), Const() as more if (others := rows_of(more)) is not None:
                return picked([*(rows_of(first) or ()), *others])
            case "not", Op(name="not" | "not_empty", arguments=(inner,)) as negated:
                return self._op("not_empty", inner) if negated.name == "not" and _is_list(inner) else None
            case "not", _ if _is_list(first):
                return evaluated(Op("not", (self._op("not_empty", first),)))
            case "not_empty", Op(name="distinct" | "unalike" | "rotate" | "ascending" | "descending") as reordered:
                return self._op("not_empty", reordered.arguments[0])
            case "distinct", _ if has_no_repeats(first, self._model):
                return first
            case "not_empty", Op(name="add", arguments=parts):
                return junction("or", (self._op("not_empty", part) for part in parts))
            case "not_empty", Op(name="choice", arguments=(test, Const(value=(_, *_)), Const(value=()))):
                return Op("not_empty", (test,))
            case "not_empty", Op(name="without", arguments=(Op(name="load") | Local() as items, Local() as item)):
                alone = Op("equal", (items, Op("list", (item,))))
                return Op("and", (Op("not_empty", (items,)), Op("not", (alone,))))
            case "not_empty", Op(name="list_minus", arguments=(Op(name="load") as left, Op(name="load") as right)):
                longer = Op("greater", (Op("length", (left,)), Op("length", (right,))))
                return Op("or", (longer, Op("leaves_any", (left, right))))
            case "list_minus", _, Expr() as removed if only := only_item(removed):
                return self._op("without", first, only)
            case "flatten", Op(name="small", arguments=(ir.Mapped() | Op(name="list" | "picked") as lists,)):
                return self._op("flatten", lists)  # which checks its result
            case "in", _, Const(value=tuple() as items) if len(items) >= _SEARCHED_BY_HASH:
                return Op("in", (first, Const(frozenset(items))))
            case "widened", _, Const(value=()):
                return first
        return None

    def _payable(self, node: Op) -> Expr:
        match node.arguments:
            case player, Const(value=cost) if not costs.is_open(cost):
                return junction("and", (self._has(player, units, count) for units, count in cost if count > 0))
            case Local() as player, ir.Lookup() as prices if all(map(_is_simple, prices.table.values())):
                return self._affords(player, prices, node.access)
            case Local() as player, Op(name="widened", arguments=(Const() | ir.Lookup() as cost, pairs)):
                # Few players have any substitutes.
                plainly = self._payable(Op("payable", (player, cost), node.access))
                widely = Op("payable", (player, Op("widened", (cost, pairs))), node.access)
                return Op("choice", (self._op("not_empty", pairs), widely, plainly))
        return node

    def _affords(self, player: Local, prices: ir.Lookup, access: Access | None) -> Expr:
        if id(prices.table) not in self._prices:  # equal tests must stay equal
            terms = {key: cost[0] for key, cost in prices.table.items() if cost}
            slots = {key: self._stocks[units[0]].first_slot - 1 for key, (units, _) in terms.items()}
            usual = next(iter(slots.values()), self._model.points_slot)
            counts = {key: terms[key][1] if key in terms else _NOTHING_DUE for key in prices.table}
            self._prices[id(prices.table)] = prices.table, dict.fromkeys(counts, usual) | slots, counts
        _, slots, counts = self._prices[id(prices.table)]
        slot = Const(min(slots.values())) if len(set(slots.values())) == 1 else ir.Lookup(slots, prices.key)
        return Op("at_least", (Op("load", (Op("add", (slot, player)),), access), ir.Lookup(counts, prices.key)))

    def _has(self, player: Expr, units: tuple[int, ...], count: int) -> Expr:
        if not units:
            return FALSE
        stock = self._stocks[units[0]]
        slot = evaluated(Op("add", (Const(stock.first_slot - 1), player)))
        return Op("at_least", (Op("load", (slot,), Access(stock.bit, player)), Const(count)))


def _is_simple(cost: costs.Cost) -> bool:
    return not cost or (len(cost) == 1 and len(cost[0][0]) == 1 and cost[0][1] > 0)


def _is_list(node: Expr) -> bool:
    """One that is worked out, and may be quicker to search than to make."""
    names = ("picked", "distinct", "unalike", "without", "list_minus")
    return isinstance(node, ir.Mapped) or (isinstance(node, Op) and node.name in names)


def _of_numbers(node: Op) -> Expr:
    match node.name, *node.arguments:
        case "bounded", Expr() as number if _bound(number) <= MAX_NUMBER:
            return number
        case "multiply", Expr() as number, Const(value=1):
            return number
        case name, Expr() as left, Expr() as right if name in _COMPARISONS:
            return Op(node.name, (_unchecked(left), _unchecked(right)))
    return node


def _unchecked(number: Expr) -> Expr:
    """A sum that is only compared can't go on growing."""
    match number:
        case Op(name="bounded", arguments=(Op(name="add" | "subtract") as total,)):
            return total
        case Op(name="choice", arguments=(test, then, otherwise)):
            return Op("choice", (test, _unchecked(then), _unchecked(otherwise)))
    return number


def _bound(number: Expr) -> float:
    """On its size, whatever its sign."""
    match number:
        case Const():
            return float(abs(number.value))
        case Op(name="bounded"):
            return MAX_NUMBER
        case Op(name="length" | "occurrences" | "position" | "as_number"):
            return 100 * MAX_LIST
        case Op(name="choice"):
            return max(map(_bound, number.arguments[1:]))
        case Op(name="add" | "subtract" | "negate" | "least_of" | "greatest_of"):
            return sum(map(_bound, number.arguments))
        case Op(name="multiply", arguments=(left, right)):
            return max(1, _bound(left)) * max(1, _bound(right))
        case Op(name="divide_down" | "divide_up"):
            return _bound(number.arguments[0])
    return float("inf")
