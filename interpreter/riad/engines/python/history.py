"""A game's decisions and outcomes of chance.

The HISTORY slot holds a page: a list of the older page, or None, and then three items for each entry. Writing on it
makes no new object, which saves a tenth of a move's time. A page that another state shares is never written on.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple

from riad.ir.slots import HISTORY, State
from riad.ir.types import Type

GIFT = "gift"
_HOW = (bool, str)


class Outcome(NamedTuple):
    """A use of chance: a shuffled zone from the top, or an item that was rolled."""

    source: str
    value: Any
    type: Type


Decided = tuple[str, int, bool | str]  # the move, the player, and whether it was forced or else GIFT


def snapshot(state: State) -> State:
    """A copy of a state that is still being played on."""
    copy = state.copy()
    state[HISTORY] = [copy[HISTORY]]
    return copy


def history_of(state: State, earlier: State | None = None) -> list[Outcome | Decided]:
    """Oldest first, and only what came after the earlier state."""
    return [entry if type(entry[2]) in _HOW else Outcome(*entry) for entry in _entries(state, earlier)]


def decisions_in(state: State, earlier: State | None = None) -> list[Decided]:
    return [entry for entry in _entries(state, earlier) if type(entry[2]) in _HOW]


def _entries(state: State, earlier: State | None) -> Iterator[tuple[Any, Any, Any]]:
    pages, page, known = [], state[HISTORY], earlier and earlier[HISTORY]
    while page and page is not known:
        pages.append(page[1:])
        page = page[0]
    items = chain.from_iterable(reversed(pages))
    return zip(items, items, items, strict=True)
