"""Values at run time, their limits, and the fault by which an operation refuses."""

from __future__ import annotations

from typing import Any

from riad.syntax.codes import MAX_NUMBER

Value = int | tuple["Value", ...]  # a flag is 0 or 1, and a thing is its id
Items = tuple[Any, ...]

MAX_LIST = 10_000


class Fault(Exception):
    """The rules asked for the impossible. The engine adds the place."""


class Table(dict[Any, Any]):
    """Constant values by key. A key that it lacks gives the default or, without one, is a fault."""

    __slots__ = ("default",)

    def __init__(self, rows: dict[Any, Any], default: Value | None = None) -> None:
        super().__init__(rows)
        self.default = default


def missing_row(key: Value) -> Fault:
    if key == 0 or (isinstance(key, tuple) and 0 in key):
        return Fault("this uses `none`, or a row 0 that a table lacks, where a value is needed")
    return Fault(f"a table has no row for {key}")


def size(items: Items) -> int:
    """The number of items, with those of the lists in it."""
    if not items or type(items[0]) is not tuple:
        return len(items)
    total = len(items)
    for inner in items:
        if inner and type(inner) is tuple:
            total += size(inner) if type(inner[0]) is tuple else len(inner)
    return total


def bounded(number: int) -> int:
    if -MAX_NUMBER <= number <= MAX_NUMBER:
        return number
    raise Fault(f"a number has grown past {MAX_NUMBER:,}")


def short(items: Items) -> Items:
    if len(items) > MAX_LIST:
        raise Fault(f"a list has grown past {MAX_LIST:,} items")
    return items


def small(lists: Items) -> Items:
    """A list of lists, with the items of the inner ones counted too."""
    total = len(lists)
    for inner in lists:
        total += size(inner) if inner and type(inner[0]) is tuple else len(inner)
        if total > MAX_LIST:
            raise Fault(f"a list has grown past {MAX_LIST:,} items, with those of the lists in it")
    return lists
