"""The operators that are more than one machine operation."""

from __future__ import annotations

from collections import Counter
from typing import Any

from riad.ir.functions import Items
from riad.ir.limits import LONG_LIST, MAX_LIST, Fault, short

_SMALL = tuple(range(64))  # slicing is quicker than counting


def number_range(low: int, high: int) -> Items:
    if high - low >= MAX_LIST:
        raise Fault(f"a range or a `repeat` goes past {MAX_LIST:,}")
    return _SMALL[low : high + 1] if 0 <= low <= high + 1 <= len(_SMALL) else tuple(range(low, high + 1))


def item_at(items: Items, position: int) -> Any:
    if not 1 <= position <= len(items):
        raise Fault(f"there is no item {position} in a list of {len(items)}")
    return items[position - 1]


def list_plus(left: Items, right: Items) -> Items:
    joined = left + right
    return joined if len(joined) <= MAX_LIST else short(joined)


def list_minus(left: Items, right: Items) -> Items:
    """Each item on the right takes one of its equals out of the left."""
    if len(right) > LONG_LIST:
        due = Counter(right)
        kept = []
        for item in left:
            due[item] -= 1
            if due[item] < 0:
                kept.append(item)
        return tuple(kept)
    if not right:
        return left
    rest = [*left]
    for item in right:
        if item in rest:
            rest.remove(item)
    return (*rest,)


def leaves_any(left: Items, right: Items) -> bool:
    """Whether `list_minus` has an item."""
    return left != right and bool(list_minus(left, right))


def without(items: Items, item: Any) -> Items:
    """`list_minus`, for one item."""
    if item not in items:
        return items
    rest = [*items]
    rest.remove(item)
    return (*rest,)


def ascending(keyed: Items) -> Items:
    """Takes pairs of key and item, as do the next three."""
    return tuple([item for _, item in sorted(keyed, key=lambda pair: pair[0])])


def descending(keyed: Items) -> Items:
    return tuple([item for _, item in sorted(keyed, key=lambda pair: pair[0], reverse=True)])


def highest(keyed: Items) -> Items:
    best = max(keyed)[0] if keyed else None
    return tuple([item for key, item in keyed if key == best])


def lowest(keyed: Items) -> Items:
    best = min(keyed)[0] if keyed else None
    return tuple([item for key, item in keyed if key == best])


def present(player: int, players: Items) -> int:
    if player not in players:
        raise Fault("this player isn't in the game" if player else "this is `none`, where a player is needed")
    return player
