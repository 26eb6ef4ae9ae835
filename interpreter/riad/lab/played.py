"""A block of games under one set of rules, and the measures that follow from their outcomes."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from math import lcm
from typing import Any

import numpy as np
from numpy.typing import NDArray

from riad.lab.python_games import Diagnosed
from riad.lab.sums import Integers

_BELOW_ANY_SCORE = -(1 << 62)


def whole_win(players: int) -> int:
    """Wins are counted in so many parts, so that every share of one is an integer."""
    return lcm(*range(1, players + 1))


def by_game(by_seat: NDArray[Any]) -> Integers:
    """Sums over the seats."""
    return np.asarray(by_seat.sum(axis=0, dtype=np.int64))


@dataclass(frozen=True)
class Played:
    """Each measure has a column for each game, failed ones too; one that is by seat has a row for each seat.

    `reasons` has the words and the module of each of the outcomes' reasons. `given` is false for a game whose gift
    couldn't be handed over.
    """

    numbers: range
    outcomes: Diagnosed
    reasons: list[tuple[str, str]]
    given: NDArray[np.bool_]

    @property
    def players(self) -> int:
        return int(self.outcomes.scores.shape[1])

    @cached_property
    def scores(self) -> Integers:
        return self.outcomes.scores.T.copy()

    @cached_property
    def won(self) -> NDArray[np.bool_]:
        return np.array([self.outcomes.winners & (1 << seat) for seat in range(self.players)], np.bool_)

    @cached_property
    def winner_count(self) -> Integers:
        return by_game(self.won)

    @cached_property
    def share(self) -> Integers:
        """What each of a game's winners gets of a `whole_win`."""
        shares = [0, *(whole_win(self.players) // count for count in range(1, self.players + 1))]
        return np.array(shares, np.int64).take(self.winner_count)

    @cached_property
    def wins(self) -> Integers:
        return self.won * self.share

    @cached_property
    def total(self) -> Integers:
        return by_game(self.scores)

    @cached_property
    def spread(self) -> Integers:
        return np.asarray(np.ptp(self.scores, axis=0))

    @cached_property
    def winning_margin(self) -> Integers:
        return np.where((self.winner_count == 1) & (self.players > 1), self.margin(self.won), 0)

    def margin(self, marked: NDArray[np.bool_]) -> Integers:
        """The score of the one seat that is marked in each game, less the best of the others."""
        best_other = (self.scores + marked * _BELOW_ANY_SCORE).max(axis=0) if self.players > 1 else 0
        return np.asarray(by_game(self.scores * marked) - best_other)
