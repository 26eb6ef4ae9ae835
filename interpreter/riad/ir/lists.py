"""What the operations on lists mean. Both engines and the constant folder follow these."""

from __future__ import annotations

from collections import Counter
from itertools import chain, combinations
from math import comb
from operator import itemgetter
from typing import Any

from riad.ir.values import MAX_LIST, Fault, Items, short

_FEW = 8  # taking so many items out one by one is quicker than counting


def number_range(low: int, high: int) -> Items:
    if high - low >= MAX_LIST:
        raise Fault(f"a range or a `repeat` goes past {MAX_LIST:,}")
    return tuple(range(low, high + 1))


def item_at(items: Items, position: int) -> Any:
    if not 1 <= position <= len(items):
        raise Fault(f"there is no item {position} in a list of {len(items)}")
    return items[position - 1]


def order_of(left: Items, right: Items) -> int:
    return (left > right) - (left < right)


def list_plus(left: Items, right: Items) -> Items:
    return short(left + right)


def list_minus(left: Items, right: Items) -> Items:
    """Each item on the right takes the first of its equals out of the left."""
    if not right:
        return left
    if len(right) <= _FEW:
        rest = [*left]
        for item in right:
            if item in rest:
                rest.remove(item)
        return tuple(rest)
    due, kept = Counter(right), []
    for item in left:
        due[item] -= 1
        if due[item] < 0:
            kept.append(item)
    return tuple(kept)


def least(items: Items, fallback: Any) -> Any:
    return min(items) if items else fallback


def greatest(items: Items, fallback: Any) -> Any:
    return max(items) if items else fallback


def first_item(items: Items, fallback: Any) -> Any:
    return items[0] if items else fallback


def last_item(items: Items, fallback: Any) -> Any:
    return items[-1] if items else fallback


def first_items(items: Items, count: int) -> Items:
    return items[: max(0, count)]


def last_items(items: Items, count: int) -> Items:
    return items[-count:] if count > 0 else ()


def distinct(items: Items) -> Items:
    return tuple(dict.fromkeys(items))


def flatten(lists: Items) -> Items:
    return short(tuple(chain.from_iterable(lists)))


def position(item: Any, items: Items) -> int:
    return items.index(item) + 1 if item in items else 0


def step_round(item: Any, ring: Items, places: int) -> Any:
    if item not in ring:
        raise Fault("the item to count from isn't in this list")
    return ring[(ring.index(item) + places) % len(ring)]


def rotate(ring: Items, item: Any) -> Items:
    start = ring.index(item) if item in ring else 0
    return ring[start:] + ring[:start]


def subsets(items: Items, size: int) -> Items:
    size = max(0, min(size, len(items)))
    if comb(len(items), size) * (size + 1) > MAX_LIST:
        raise Fault(f"these subsets come to more than {MAX_LIST:,} items")
    return tuple(combinations(items, size))


def ascending(keyed: Items) -> Items:
    """Takes pairs of key and item, as do the next three. Items with equal keys keep their order."""
    return tuple([item for _, item in sorted(keyed, key=itemgetter(0))])


def descending(keyed: Items) -> Items:
    return tuple([item for _, item in sorted(keyed, key=itemgetter(0), reverse=True)])


def highest(keyed: Items) -> Items:
    best = max(keyed)[0] if keyed else None
    return tuple([item for key, item in keyed if key == best])


def lowest(keyed: Items) -> Items:
    best = min(keyed)[0] if keyed else None
    return tuple([item for key, item in keyed if key == best])
