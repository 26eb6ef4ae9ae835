"""Points by reason and module, summed over players and games."""

from __future__ import annotations

from collections import Counter
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from riad.lab.played import Played
from riad.lab.sums import summable

_MOST_REASONS = 2000  # a reason may hold an expression, and so be new in each game


class Ledger:
    """Each player counts with an integer weight. `totals` is in the order in which the reasons were first met."""

    def __init__(self) -> None:
        self.weight = 0
        self.totals: Counter[tuple[str, str]] = Counter()

    @classmethod
    def of(cls, played: Played, weights: NDArray[Any]) -> Self:
        """`weights` is by seat and game, or by game alone."""
        ledger, (games, seats, reasons, amounts) = cls(), played.outcomes.points.T
        ledger.weight = int(weights.sum()) * (played.players if weights.ndim == 1 else 1)
        by_row = weights.take(games if weights.ndim == 1 else seats * len(played.numbers) + games)
        weighted = summable(amounts, factor=int(weights.max())) * by_row
        totals = np.zeros(len(played.reasons), weighted.dtype)
        np.add.at(totals, reasons, weighted)
        # The order is by game, then seat, then row.
        order = (games * played.players + seats) * len(games) + np.arange(len(games))
        never = np.iinfo(np.int64).max
        first = np.full(len(played.reasons), never)
        np.minimum.at(first, reasons, order if by_row.all() else np.where(by_row, order, never))
        for at in first.argsort()[: np.count_nonzero(first < never)].tolist():
            ledger.totals[played.reasons[at]] += int(totals[at])
        return ledger

    def add(self, later: Ledger) -> None:
        self.weight += later.weight
        for (reason, module), total in later.totals.items():
            known = (reason, module) in self.totals or len(self.totals) < _MOST_REASONS
            self.totals[reason if known else "other reasons", module] += total

    def by_reason(self) -> dict[tuple[str, str], float]:
        """For each player and game."""
        return {key: total / self.weight for key, total in self.totals.items()}

    def by_module(self) -> dict[str, float]:
        totals: Counter[str] = Counter()
        for (_, module), total in self.totals.items():
            totals[module] += total
        return {module: total / self.weight for module, total in totals.items()}
