"""A game's decisions and outcomes of chance.

The HISTORY slot holds a page: a list of the older page, or None, and then three items for each entry. Writing on it
makes no new object, which saves a tenth of a move's time. A page that another state shares is never written on.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from riad.ir.slots import HISTORY, State
from riad.ir.types import Type

GIFT = "gift"


class Outcome(NamedTuple):
    """A use of chance: a shuffled zone from the top, or an item that was rolled."""

    source: str
    value: Any
    type: Type


class Decided(NamedTuple):
    """`how` says whether the move was forced, or is GIFT."""

    move: str
    player: int
    how: bool | str


def snapshot(state: State) -> State:
    """A copy of a state that is still being played on."""
    copy = state.copy()
    state[HISTORY] = [copy[HISTORY]]
    return copy


def history_of(state: State, earlier: State | None = None) -> list[Outcome | Decided]:
    """Oldest first, and only what came after the earlier state."""
    pages, page, known = [], state[HISTORY], earlier and earlier[HISTORY]
    while page and page is not known:
        pages.append(page)
        page = page[0]
    return [
        (Decided if isinstance(entry[2], bool | str) else Outcome)(*entry)
        for page in reversed(pages)
        for entry in zip(page[1::3], page[2::3], page[3::3], strict=True)
    ]


def decisions_in(state: State, earlier: State | None = None) -> list[Decided]:
    return [entry for entry in history_of(state, earlier) if isinstance(entry, Decided)]
