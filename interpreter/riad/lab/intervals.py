"""Estimates and their confidence intervals."""

from __future__ import annotations

from collections.abc import Sequence
from math import log, sqrt
from typing import NamedTuple

import numpy as np

from riad.lab.sums import Moments

ALPHA = 0.05


class Estimate(NamedTuple):
    """Each part is None where there are too few games to tell."""

    estimate: float | None = None
    low: float | None = None
    high: float | None = None

    def excludes(self, value: float) -> bool:
        return self.low is not None and self.high is not None and not self.low <= value <= self.high


def normal_quantile(alpha: float) -> float:
    from scipy.special import ndtri  # only here, so that workers never load scipy

    return float(ndtri(1 - alpha / 2))


def _student_quantile(freedom: float, alpha: float) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(freedom, 1 - alpha / 2))


def average(moments: Moments, at: int, alpha: float = ALPHA) -> Estimate:
    """With Student's interval."""
    mean, count = moments.mean(at), moments.count
    if count < 2:
        return Estimate(mean if count else None)
    half = _student_quantile(count - 1, alpha) * moments.deviation(at) / sqrt(count)
    return Estimate(mean, mean - half, mean + half)


def share(moments: Moments, at: int, alpha: float = ALPHA) -> Estimate:
    """For a measure between 0 and 1. Shared wins vary less than whole ones, and so count as more games."""
    rate, count = moments.mean(at), moments.count
    if not count:
        return Estimate()
    # One imagined game at the far end keeps a run of equal results from passing for certainty.
    unseen = max(rate, 1 - rate) ** 2
    worth = (count * rate * (1 - rate) + unseen) / (moments.squares(at) + unseen)
    return proportion(rate, count * max(1.0, worth), alpha)


def proportion(rate: float, trials: float, alpha: float = ALPHA) -> Estimate:
    """With Wilson's interval."""
    weight = normal_quantile(alpha) ** 2 / trials
    middle = (rate + weight / 2) / (1 + weight)
    half = sqrt(max(0.0, weight * rate * (1 - rate)) + weight**2 / 4) / (1 + weight)
    return Estimate(rate, max(0.0, min(rate, middle - half)), min(1.0, max(rate, middle + half)))


def pooled_mean(fits: Sequence[Moments], at: int) -> float | None:
    count = sum(fit.count for fit in fits)
    return sum(fit.sums[at] for fit in fits) / (count * fits[0].scales[at]) if count else None


def difference(fits: Sequence[Moments], at: int, alpha: float = ALPHA) -> Estimate:
    """The mean of paired differences, which are grouped by the fit that the bots played with.

    Where the fits disagree by more than their games explain, the excess is the luck of fitting. It widens the
    interval as a random effect, with Satterthwaite's degrees of freedom.
    """
    fits = [fit for fit in fits if fit.count]
    counts, means = np.array([fit.count for fit in fits]), np.array([fit.mean(at) for fit in fits])
    count, mean = int(counts.sum()), pooled_mean(fits, at)
    if mean is None or count < 2:
        return Estimate(mean)
    within, between = sum(fit.squares(at) for fit in fits), float(counts @ (means - mean) ** 2)
    variance, freedom = (within + between) / (count - 1) / count, float(count - 1)
    if 1 < len(fits) < count:
        of_games = within / (count - len(fits)) / count
        of_fits = between / (len(fits) - 1) / count - of_games
        if of_fits > 0:
            variance = of_games + of_fits
            freedom = 1 / (
                (of_games / variance) ** 2 / (count - len(fits)) + (of_fits / variance) ** 2 / (len(fits) - 1)
            )
    half = _student_quantile(freedom, alpha) * sqrt(variance)
    # Even if every pair agrees, something may happen in this share of games and not have been seen.
    half = max(half, max(1.0, abs(mean)) * log(1 / alpha) / count)
    return Estimate(mean, mean - half, mean + half)
