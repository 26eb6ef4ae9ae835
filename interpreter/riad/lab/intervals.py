"""Running sums, and the estimates and intervals that come from them. None of them grows with the number of games."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from math import log, sqrt
from typing import NamedTuple

import numpy as np
from scipy.special import ndtri, stdtrit

ALPHA = 0.05
_MOST_BINS = 2000


class Estimate(NamedTuple):
    """Each part is None where there are too few games to tell."""

    estimate: float | None = None
    low: float | None = None
    high: float | None = None

    def excludes(self, value: float) -> bool:
        return self.low is not None and self.high is not None and not self.low <= value <= self.high


class Moments:
    """The means of several measures, and their sums of squared deviations, by Welford's method."""

    def __init__(self, measures: int) -> None:
        self.count = 0
        self.mean = np.zeros(measures)
        self.squares = np.zeros(measures)

    def add(self, values: Sequence[float]) -> None:
        self.count += 1
        step = np.array(values, dtype=float) - self.mean
        self.mean += step / self.count
        self.squares += step * step * (1 - 1 / self.count)

    def deviation(self, at: int) -> float:
        return sqrt(self.squares[at] / max(1, self.count - 1))

    def average(self, at: int, alpha: float = ALPHA) -> Estimate:
        """With Student's interval."""
        mean = float(self.mean[at])
        if self.count < 2:
            return Estimate(mean if self.count else None)
        half = float(stdtrit(self.count - 1, 1 - alpha / 2)) * self.deviation(at) / sqrt(self.count)
        return Estimate(mean, mean - half, mean + half)

    def share(self, at: int, alpha: float = ALPHA) -> Estimate:
        """For a measure between 0 and 1. Shared wins vary less than whole ones, and so count as more games."""
        rate, squares = float(self.mean[at]), float(self.squares[at])
        if not self.count:
            return Estimate()
        # One imagined game at the far end keeps a run of equal results from passing for certainty.
        unseen = max(rate, 1 - rate) ** 2
        worth = (self.count * rate * (1 - rate) + unseen) / (squares + unseen)
        return proportion(rate, self.count * max(1.0, worth), alpha)


def normal_quantile(alpha: float) -> float:
    return float(ndtri(1 - alpha / 2))


def proportion(rate: float, trials: float, alpha: float = ALPHA) -> Estimate:
    """With Wilson's interval."""
    weight = normal_quantile(alpha) ** 2 / trials
    middle = (rate + weight / 2) / (1 + weight)
    half = sqrt(max(0.0, weight * rate * (1 - rate)) + weight**2 / 4) / (1 + weight)
    return Estimate(rate, max(0.0, min(rate, middle - half)), min(1.0, max(rate, middle + half)))


def pooled_mean(fits: Sequence[Moments], at: int) -> float | None:
    count = sum(fit.count for fit in fits)
    return float(sum(fit.mean[at] * (fit.count / count) for fit in fits)) if count else None


def difference(fits: Sequence[Moments], at: int, alpha: float = ALPHA) -> Estimate:
    """The mean of paired differences, which are grouped by the fit that the bots played with.

    Where the fits disagree by more than their games explain, the excess is the luck of fitting. It widens the
    interval as a random effect, with Satterthwaite's degrees of freedom.
    """
    fits = [fit for fit in fits if fit.count]
    counts, means = np.array([fit.count for fit in fits]), np.array([fit.mean[at] for fit in fits])
    count, mean = int(counts.sum()), pooled_mean(fits, at)
    if mean is None or count < 2:
        return Estimate(mean)
    within, between = float(sum(fit.squares[at] for fit in fits)), float(counts @ (means - mean) ** 2)
    variance, freedom = (within + between) / (count - 1) / count, float(count - 1)
    if 1 < len(fits) < count:
        of_games = within / (count - len(fits)) / count
        of_fits = between / (len(fits) - 1) / count - of_games
        if of_fits > 0:
            variance = of_games + of_fits
            freedom = 1 / (
                (of_games / variance) ** 2 / (count - len(fits)) + (of_fits / variance) ** 2 / (len(fits) - 1)
            )
    half = float(stdtrit(freedom, 1 - alpha / 2)) * sqrt(variance)
    # Even if every pair agrees, something may happen in this share of games and not have been seen.
    half = max(half, max(1.0, abs(mean)) * log(1 / alpha) / count)
    return Estimate(mean, mean - half, mean + half)


class Histogram:
    """Counts of integers, with the games that had the extremes. Bins widen only if there would be thousands."""

    def __init__(self) -> None:
        self.width = 1
        self.counts: Counter[int] = Counter()
        self.least: tuple[int, int] | None = None
        self.most: tuple[int, int] | None = None

    def add(self, value: int, game: int) -> None:
        self.counts[value - value % self.width] += 1
        if not self.least or value < self.least[0]:
            self.least = value, game
        if not self.most or value > self.most[0]:
            self.most = value, game
        while len(self.counts) > _MOST_BINS:
            self.width, narrow, self.counts = self.width * 2, self.counts, Counter()
            for start, count in narrow.items():
                self.counts[start - start % self.width] += count

    def quantile(self, share: float) -> int:
        starts = sorted(self.counts)
        reached = np.cumsum([self.counts[start] for start in starts])
        return starts[int(np.searchsorted(reached, share * reached[-1]))]
