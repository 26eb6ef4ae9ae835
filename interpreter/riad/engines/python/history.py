"""A game's decisions and outcomes of chance.

The HISTORY slot is a linked list. A decision's entry is plain, since compiled code writes most of them: the `Moves` of
its point, the answer, the player, and the move or, if it was forced, None.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from riad.compiler.points import DecisionPoint
from riad.engines.python.events import oldest_first
from riad.ir.slots import HISTORY, State
from riad.ir.types import Type


class Outcome(NamedTuple):
    """A use of chance: a shuffled zone from the top, or an item that was rolled."""

    source: str
    value: Any
    type: Type


class Gift(NamedTuple):
    name: str
    player: int


class Decided(NamedTuple):
    move: str
    player: int
    forced: bool
    point: DecisionPoint
    answer: Any


def remember(state: State, entry: tuple[Any, ...]) -> None:
    state[HISTORY] = entry, state[HISTORY]


def history_of(state: State, earlier: State | None = None) -> list[Outcome | Gift | Decided]:
    """Oldest first, and only what came after the earlier state."""
    entries = oldest_first(state[HISTORY], earlier[HISTORY] if earlier else None)
    return [_decided(*entry) if type(entry) is tuple else entry for entry in entries]


def decisions_in(state: State, earlier: State | None = None) -> list[Decided]:
    return [entry for entry in history_of(state, earlier) if isinstance(entry, Decided)]


def _decided(moves: Any, answer: Any, player: int, move: str | None) -> Decided:
    return Decided(move or moves.of(answer), player, move is None, moves.point, answer)
