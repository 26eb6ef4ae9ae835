"""Sums over a state's slots, for states that come one after another and differ in few of them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress
from operator import is_not, itemgetter
from typing import Any

from riad.ir.slots import State

_LONGEST_RUN = 40  # slots; a change in one has all of them looked at
_SHORTEST_RUN = 5  # fewer are quicker to read one by one than as a slice


@dataclass(slots=True)
class _Group:
    """Slots that are read at one go, their places in the sum, and what they last held."""

    read: Callable[[State], Sequence[Any]]
    places: list[tuple[int, int]]  # in what is read, and in the sum
    last: Sequence[Any]


def running_sum(slots: list[int], tables: Sequence[Mapping[Any, float]]) -> Callable[[State], float]:
    """Each slot has a table that gives the worth of its content. Only slots that have changed are looked up."""
    groups = [_Group(read, [*enumerate(places)], [None] * len(places)) for read, places in _grouped(slots)]
    worths, whole = [0.0] * len(slots), 0.0

    def summed(state: State) -> float:
        nonlocal whole
        changed = False
        for group in groups:
            if (now := group.read(state)) != group.last:
                for at, place in compress(group.places, map(is_not, now, group.last)):
                    worths[place] = tables[place][now[at]]
                group.last, changed = now, True
        if changed:
            whole = sum(worths)  # afresh, so that rounding doesn't depend on the states that came before
        return whole

    return summed


def reader(slots: Sequence[int]) -> Callable[[State], Sequence[Any]]:
    """Gives the contents of these slots at one go. `itemgetter` alone gives no sequence for fewer than two."""
    return itemgetter(*slots) if len(slots) > 1 else itemgetter(slice(slots[0], slots[0] + 1))


def _grouped(slots: list[int]) -> Iterator[tuple[Callable[[State], Sequence[Any]], Sequence[int]]]:
    strays: list[int] = []
    for span, places in _runs(slots):
        if len(places) < _SHORTEST_RUN:
            strays += places
        else:
            yield itemgetter(span), places
    if strays:
        yield reader([slots[place] for place in strays]), strays


def _runs(slots: list[int]) -> Iterator[tuple[slice, range]]:
    """Evenly spaced slots, and their places in the list."""
    start = 0
    while start < len(slots):
        stop = start + 1
        step = max(1, slots[stop] - slots[start]) if stop < len(slots) else 1
        while stop < min(len(slots), start + _LONGEST_RUN) and slots[stop] - slots[stop - 1] == step:
            stop += 1
        yield slice(slots[start], slots[stop - 1] + 1, step), range(start, stop)
        start = stop
