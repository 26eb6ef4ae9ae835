"""Looks the items of a constant list up by a field, where a filter would go through them all."""

from __future__ import annotations

from typing import Any

from riad.compiler.folding import junction
from riad.ir import nodes as ir
from riad.ir.nodes import Const, Expr, Local, Mapped, Op


def indexed(items: Mapped) -> Mapped:
    """In the IR, `matching` takes a table of lists and a key that it may lack."""
    if not (isinstance(items.source, Const) and items.source.value and items.condition):
        return items
    tests = (
        items.condition.arguments
        if isinstance(items.condition, Op) and items.condition.name == "and"
        else (items.condition,)
    )
    for at, test in enumerate(tests):
        for key, field, several in _readings(test):
            # The key is worked out first now, so an earlier test must not be what keeps it from failing.
            usable = (isinstance(key, Local) or not at) and items.variable not in ir.free_locals((key,))
            if usable and (index := _index(items.source.value, field, items.variable, several=several)):
                others = junction("and", (*tests[:at], *tests[at + 1 :]))
                return Mapped(items.variable, Op("matching", (Const(index), key)), others, items.item)
    return items


def _readings(test: Expr) -> list[tuple[Expr, Expr, bool]]:
    """The key, the field, and whether that is a list of keys."""
    match test:
        case Op(name="equal", arguments=(left, right)):
            return [(left, right, False), (right, left, False)]
        case Op(name="in", arguments=(key, field)):
            return [(key, field, True)]
    return []


def _index(items: tuple[Any, ...], field: Expr, variable: Local, *, several: bool) -> dict[Any, Any] | None:
    index: dict[Any, list[Any]] = {}
    for item in items:
        value = _value(field, variable, item)
        if value is None:
            return None
        for key in set(value) if several else (value,):
            index.setdefault(key, []).append(item)
    return {key: tuple(found) for key, found in index.items()}


def _value(field: Expr, variable: Local, item: Any) -> Any:
    if isinstance(field, ir.Lookup):
        return field.table.get(_value(field.key, variable, item))
    return item if field is variable else None
