"""One object for equal constants, so that fewer of them compete for the processor's cache."""

from __future__ import annotations

from collections.abc import Iterable
from types import CodeType
from typing import Any


class ConstantPool:
    def __init__(self, numbers: Iterable[int]) -> None:
        self._objects: dict[Any, Any] = {number: number for number in numbers}
        self._tables: dict[int, tuple[object, dict[Any, Any]]] = {}

    def shared(self, constant: Any) -> Any:
        """Containers are told apart by the identities of their items, since 1 equals True."""
        if type(constant) is int:
            return self._objects.setdefault(constant, constant)
        if type(constant) is tuple:
            items = tuple(map(self.shared, constant))
            return self._objects.setdefault(tuple(map(id, items)), items)
        if type(constant) is CodeType:
            return constant.replace(co_consts=tuple(map(self.shared, constant.co_consts)))
        return constant

    def table(self, table: Any) -> dict[Any, Any]:
        if id(table) not in self._tables:
            rows = self.shared(tuple(table.items()))
            self._tables[id(table)] = table, self._objects.setdefault((dict, id(rows)), dict(rows))
        return self._tables[id(table)][1]
