"""Running sums, none of which grows with the number of games.

They are exact integers, so no figure depends on how the games were cut into blocks.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
_MOST_BINS = 2000


def summable(values: Integers, *, factor: int = 1, power: int = 1) -> NDArray[Any]:
    """The values, as Python's integers if 64 bits might not hold the sum of all their `factor * value ** power`."""
    largest = max(-int(values.min(initial=0)), int(values.max(initial=0)))
    return values if values.size * factor * largest**power < 1 << 63 else values.astype(object)


class Moments:
    """The means of several measures, and their sums of squared deviations.

    A measure that is a fraction is given as a multiple of 1 / its scale.
    """

    def __init__(self, scales: Sequence[int]) -> None:
        self.scales, self.count = scales, 0
        self.sums, self.sums_of_squares = [0] * len(scales), [0] * len(scales)

    @classmethod
    def of(cls, measures: Integers, scales: Sequence[int]) -> Self:
        """`measures` has a row for each measure, and a column for each game."""
        moments = cls(scales)
        moments.count = measures.shape[1]
        values = summable(measures, power=2)
        moments.sums = values.sum(axis=1).tolist()
        moments.sums_of_squares = [int(measure.dot(measure)) for measure in values]
        return moments

    @classmethod
    def by_group(cls, measures: Integers, scales: Sequence[int], groups: NDArray[np.bool_]) -> list[Self]:
        """`groups` has a row for each, which marks its games."""
        return [cls.of(measures if kept.all() else measures.compress(kept, axis=1), scales) for kept in groups]

    @classmethod
    def total(cls, groups: Sequence[Moments]) -> Self:
        whole = cls(groups[0].scales)
        for each in groups:
            whole.add(each)
        return whole

    def add(self, other: Moments) -> None:
        self.count += other.count
        self.sums = [*map(int.__add__, self.sums, other.sums)]
        self.sums_of_squares = [*map(int.__add__, self.sums_of_squares, other.sums_of_squares)]

    def pooled(self, measures: range) -> Moments:
        """These measures, which have one scale, as if they were all one."""
        pool = Moments([self.scales[measures[0]]])
        pool.count = self.count * len(measures)
        pool.sums = [sum(self.sums[at] for at in measures)]
        pool.sums_of_squares = [sum(self.sums_of_squares[at] for at in measures)]
        return pool

    def mean(self, at: int) -> float:
        return self.sums[at] / (max(1, self.count) * self.scales[at])

    def squares(self, at: int) -> float:
        excess = self.count * self.sums_of_squares[at] - self.sums[at] ** 2
        return excess / (max(1, self.count) * self.scales[at] ** 2)

    def deviation(self, at: int) -> float:
        return sqrt(self.squares(at) / max(1, self.count - 1))


def add_each(groups: Sequence[Moments], later: Sequence[Moments]) -> None:
    for group, more in zip(groups, later, strict=True):
        group.add(more)


class Histogram:
    """Counts of integers, with the first games that had the extremes. Bins widen only if there would be thousands."""

    def __init__(self) -> None:
        self.width = 1
        self.counts: Counter[int] = Counter()
        self.least: tuple[int, int] | None = None
        self.most: tuple[int, int] | None = None

    @classmethod
    def of(cls, values: Integers, games: Integers) -> Self:
        """`values` has a column for each of the games, and may have several rows."""
        histogram, rows = cls(), np.atleast_2d(values)
        if not len(games):
            return histogram
        lows, highs = rows.min(axis=0), rows.max(axis=0)
        least, most = int(lows.min()), int(highs.max())
        histogram.least = least, int(games[(lows == least).argmax()])
        histogram.most = most, int(games[(highs == most).argmax()])
        if most - least < _MOST_BINS:
            counts = np.bincount(rows.ravel() - least)
            starts, counts = np.flatnonzero(counts) + least, counts[counts > 0]
        else:
            starts, counts = np.unique(rows, return_counts=True)
            while np.count_nonzero(np.diff(starts // histogram.width)) >= _MOST_BINS:
                histogram.width *= 2
        histogram._put(dict(zip(starts.tolist(), counts.tolist(), strict=True)), histogram.width)
        return histogram

    def add(self, later: Histogram) -> None:
        if later.least and (not self.least or later.least[0] < self.least[0]):
            self.least = later.least
        if later.most and (not self.most or later.most[0] > self.most[0]):
            self.most = later.most
        self._put(later.counts, max(self.width, later.width))
        while len(self.counts) > _MOST_BINS:
            self._put({}, 2 * self.width)

    def _put(self, counts: dict[int, int], width: int) -> None:
        pairs = [*counts.items()]
        if width != self.width:
            pairs += self.counts.items()
            self.width, self.counts = width, Counter()
        for value, count in pairs:
            self.counts[value - value % width] += count

    def quantile(self, share: float) -> int:
        starts = sorted(self.counts)
        reached = np.cumsum([self.counts[start] for start in starts])
        return starts[int(np.searchsorted(reached, share * reached[-1]))]
