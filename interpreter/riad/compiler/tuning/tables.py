"""Works out beforehand, for every row of a field's table, what depends on that field alone."""

from __future__ import annotations

from collections.abc import Hashable

from riad.compiler.folding import evaluated
from riad.ir.nodes import Const, Expr, Lookup, Op

_WORTH_A_TABLE = ("amount_in", "cost_total", "length", "number_sum")
Table = dict[object, object]


class Tables:
    """Each table is made once, so that equal tests stay equal. It is kept with its sources, and so with their ids."""

    def __init__(self) -> None:
        self._joined: dict[Hashable, tuple[Table, Expr]] = {}
        self._tabulated: dict[Hashable, tuple[Table | None, Expr]] = {}

    def joined(self, node: Lookup) -> Expr:
        """A field of a field."""
        if not isinstance(inner := node.key, Lookup):
            return node
        key = (id(node.table), id(inner.table))
        if key not in self._joined:
            rows = {row: node.table[value] for row, value in inner.table.items() if value in node.table}
            self._joined[key] = rows, node
        return Lookup(self._joined[key][0], inner.key)

    def tabulated(self, node: Op) -> Expr | None:
        """A function of a field and constants, unless it fails for some row."""
        field, *others = node.arguments
        constants = tuple(each.value for each in others if isinstance(each, Const))
        if node.name not in _WORTH_A_TABLE or not isinstance(field, Lookup) or len(constants) < len(others):
            return None
        key = (node.name, id(field.table), constants)
        if key not in self._tabulated:
            cells = {row: evaluated(Op(node.name, (Const(value), *others))) for row, value in field.table.items()}
            rows = {row: cell.value for row, cell in cells.items() if isinstance(cell, Const)}
            self._tabulated[key] = rows if len(rows) == len(cells) else None, node
        table = self._tabulated[key][0]
        return None if table is None else Lookup(table, field.key)
