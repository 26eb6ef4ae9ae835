"""The built-in functions. The checker takes their types from here, and the reference its text."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain, combinations
from math import comb
from typing import Any, TypeVar

from riad.ir import costs
from riad.ir.limits import MAX_LIST, Fault, short

Items = tuple[Any, ...]
F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True)
class Builtin:
    """In the types, `T` is any one type and `piece` a kind that has zones. `...` repeats the last parameter.

    One that takes a `fallback` is also given the starting value of its result's type.
    """

    name: str
    parameters: tuple[str, ...]
    result: str
    about: str
    primitive: str
    function: Callable[..., Any] | None
    fallback: bool = False


BUILTINS: dict[str, list[Builtin]] = {}


def _declare(signature: str, about: str, primitive: str, function: Callable[..., Any] | None = None) -> None:
    name, _, rest = signature.partition("(")
    parameters, _, result = rest.partition(") -> ")
    fallback = function is not None and "fallback" in function.__code__.co_varnames
    entry = Builtin(name, tuple(parameters.split(", ")), result, about, primitive, function, fallback)
    BUILTINS.setdefault(name, []).append(entry)


def builtin(*signatures: str) -> Callable[[F], F]:
    def register(function: F) -> F:
        for signature in signatures:
            _declare(signature, function.__doc__ or "", function.__name__, function)
        return function

    return register


@builtin("count(list of T) -> number")
def length(items: Items) -> int:
    """How many items there are."""
    return len(items)


@builtin("count(list of T, T) -> number")
def occurrences(items: Items, item: Any) -> int:
    """How often the item is in the list."""
    return items.count(item)


@builtin("sum(list of number) -> number")
def number_sum(numbers: Items) -> int:
    """The numbers added up."""
    return int(sum(numbers))


@builtin("sum(list of cost) -> cost")
def cost_sum(parts: Items) -> costs.Cost:
    """The costs joined into one."""
    return costs.merged(chain.from_iterable(parts))


@builtin("any(list of flag) -> flag")
def any_true(flags: Items) -> bool:
    """Whether one of the conditions holds."""
    return True in flags


@builtin("any(list of T) -> flag")
def not_empty(items: Items) -> bool:
    """Whether the list has an item."""
    return bool(items)


@builtin("all(list of flag) -> flag")
def all_true(flags: Items) -> bool:
    """Whether every condition holds; true of an empty list."""
    return False not in flags


@builtin("min(list of number) -> number", "min(list of list of number) -> list of number")
def least(items: Items, fallback: Any) -> Any:
    """The lowest item; 0 or `empty` for an empty list."""
    return min(items) if items else fallback


@builtin("min(number, number, ...) -> number")
def least_of(*numbers: int) -> int:
    """The lowest of the numbers."""
    return min(numbers)


@builtin("max(list of number) -> number", "max(list of list of number) -> list of number")
def greatest(items: Items, fallback: Any) -> Any:
    """The highest item; 0 or `empty` for an empty list."""
    return max(items) if items else fallback


@builtin("max(number, number, ...) -> number")
def greatest_of(*numbers: int) -> int:
    """The highest of the numbers."""
    return max(numbers)


@builtin("abs(number) -> number")
def magnitude(number: int) -> int:
    """The number without its sign."""
    return abs(number)


@builtin("number(flag) -> number")
def as_number(flag: bool) -> int:
    """1 for true and 0 for false."""
    return 1 if flag else 0


@builtin("first(list of T) -> T", "top(list of T) -> T")
def first_item(items: Items, fallback: Any) -> Any:
    """The first item, which is the top of a pile; `none` or 0 if there is none."""
    return items[0] if items else fallback


@builtin("last(list of T) -> T", "bottom(list of T) -> T")
def last_item(items: Items, fallback: Any) -> Any:
    """The last item, which is the bottom of a pile; `none` or 0 if there is none."""
    return items[-1] if items else fallback


@builtin("first(list of T, number) -> list of T", "top(list of T, number) -> list of T")
def first_items(items: Items, count: int) -> Items:
    """The first so many items, or all if there are fewer."""
    return items[: max(0, count)]


@builtin("last(list of T, number) -> list of T", "bottom(list of T, number) -> list of T")
def last_items(items: Items, count: int) -> Items:
    """The last so many items, or all if there are fewer."""
    return items[-count:] if count > 0 else ()


@builtin("reverse(list of T) -> list of T")
def backwards(items: Items) -> Items:
    """The list from last to first."""
    return items[::-1]


@builtin("distinct(list of T) -> list of T")
def distinct(items: Items) -> Items:
    """The list with only the first of equal items."""
    return tuple(dict.fromkeys(items))


@builtin("flatten(list of list of T) -> list of T")
def flatten(lists: Items) -> Items:
    """The lists joined into one."""
    return short(tuple(chain.from_iterable(lists)))


@builtin("position(T, list of T) -> number")
def position(item: Any, items: Items) -> int:
    """Where the item first stands, from 1; 0 if it isn't there."""
    return items.index(item) + 1 if item in items else 0


@builtin("step(T, list of T, number) -> T")
def step_round(item: Any, ring: Items, places: int) -> Any:
    """The item so many places on, around a ring; back, for a negative number."""
    if item not in ring:
        raise Fault("the item to count from isn't in this list")
    return ring[(ring.index(item) + places) % len(ring)]


@builtin("next(T, list of T) -> T")
def next_round(item: Any, ring: Items) -> Any:
    """The item after this one; the first comes after the last."""
    return step_round(item, ring, 1)


@builtin("previous(T, list of T) -> T")
def previous_round(item: Any, ring: Items) -> Any:
    """The item before this one; the last comes before the first."""
    return step_round(item, ring, -1)


@builtin("rotate(list of T, T) -> list of T")
def rotate(ring: Items, item: Any) -> Items:
    """The list in the same circular order, beginning with the item if it is there."""
    start = ring.index(item) if item in ring else 0
    return ring[start:] + ring[:start]


@builtin("subsets(list of T, number) -> list of list of T")
def subsets(items: Items, size: int) -> Items:
    """Every way to take so many of the items, or all of them if there are fewer."""
    size = max(0, min(size, len(items)))
    if comb(len(items), size) * (size + 1) > MAX_LIST:
        raise Fault(f"these subsets come to more than {MAX_LIST:,} items")
    return tuple(combinations(items, size))


@builtin("amount(cost, counted) -> number")
def amount_in(cost: costs.Cost, unit: int) -> int:
    """How much of one thing the cost names, leaving out its `any` parts."""
    return dict(cost).get((unit,), 0)


@builtin("total(cost) -> number")
def cost_total(cost: costs.Cost) -> int:
    """How many units the cost has in all."""
    return sum([count for _, count in cost])


# These read the state, so `Pieces` holds them.
_declare("holder(piece) -> player", "The owner of the zone where the component lies; `none` if it has none.", "holder")
_declare("in_box(piece) -> flag", "Whether the component lies in no zone.", "in_box")
_declare("face_up(piece) -> flag", "Whether every player knows where the component is.", "face_up")
