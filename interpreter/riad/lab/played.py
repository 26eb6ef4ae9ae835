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

    @cached_property
    def won_on_points(self) -> NDArray[np.bool_]:
        """Whether the most points explain who won."""
        with_fewer = (self.won & (self.scores < self.scores.max(axis=0))).any(axis=0)
        return np.asarray(self.outcomes.finished & ~with_fewer & ((self.spread > 0) | (self.winner_count != 1)))

    @cached_property
    def standings(self) -> Integers:
        """A column for each. Its rows are those of the game, of each seat's points, and of each stock."""
        return self.outcomes.standings.T.copy()

    @cached_property
    def first_standings(self) -> Integers:
        """Where each game's begin, and where the last one's end."""
        return np.concatenate([[0], np.bincount(self.standings[0], minlength=len(self.numbers)).cumsum()])

    @cached_property
    def _leaders(self) -> NDArray[np.bool_]:
        points = self.standings[1 : 1 + self.players]
        return np.asarray(points == points.max(axis=0))

    @cached_property
    def lead_changes(self) -> Integers:
        """From round to round, and to the end. Drawing level takes nobody's lead away."""
        alone = self._leaders.sum(axis=0, dtype=np.int8) == 1
        games, leaders = self.standings[0, alone], self._leaders.compress(alone, axis=1)
        changes = (games[1:] == games[:-1]) & ~(leaders[:, 1:] & leaders[:, :-1]).any(axis=0)
        return np.bincount(games[1:][changes], minlength=len(self.numbers))

    @cached_property
    def halfway_leaders(self) -> NDArray[np.bool_]:
        """Those with the most points after half of a game's rounds, rounded down."""
        firsts = self.first_standings
        if not firsts[-1]:
            return np.ones_like(self.won)
        return self._leaders.take((firsts[:-1] + firsts[1:] - 1) // 2, axis=1, mode="clip")

    @cached_property
    def halfway_leader_wins(self) -> Integers:
        """The mean of those who share that lead, in parts of the square of a `whole_win`."""
        leaders = self.halfway_leaders
        return by_game(self.wins * leaders) * whole_win(self.players) // by_game(leaders)

    def margin(self, marked: NDArray[np.bool_]) -> Integers:
        """The score of the one seat that is marked in each game, less the best of the others."""
        best_other = (self.scores + marked * _BELOW_ANY_SCORE).max(axis=0) if self.players > 1 else 0
        return np.asarray(by_game(self.scores * marked) - best_other)
