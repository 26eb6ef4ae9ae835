"""Estimates and their confidence intervals.

Games come in groups, one for each member of the bots' population. A member has habits of its own, so it is the groups'
means that count as independent trials. With a single group, the games do.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import log, sqrt
from typing import NamedTuple

from riad.lab.sums import Moments

ALPHA = 0.05


class Estimate(NamedTuple):
    """Each part is None where there are too few games to tell."""

    estimate: float | None = None
    low: float | None = None
    high: float | None = None

    def excludes(self, value: float) -> bool:
        return self.low is not None and self.high is not None and not self.low <= value <= self.high


class Group(NamedTuple):
    games: int
    mean: float
    squares: float  # the sum of the squared deviations from that mean


class Pooled(NamedTuple):
    """A measure over all groups. `variance` is that of the mean, and `by_luck` is what the games' luck alone gives."""

    games: int
    groups: int
    mean: float
    variance: float
    by_luck: float

    @property
    def freedom(self) -> int:
        return (self.groups if self.groups > 1 else self.games) - 1

    def half_width(self, alpha: float = ALPHA) -> float:
        return student_quantile(self.freedom, alpha) * sqrt(self.variance)


def student_quantile(freedom: float, alpha: float) -> float:
    from scipy.special import stdtrit  # only here, so that workers never load scipy

    return float(stdtrit(freedom, 1 - alpha / 2))


def pooled(fits: Sequence[Moments], at: int) -> Pooled:
    return pooled_groups([Group(fit.count, fit.mean(at), fit.squares(at)) for fit in fits])


def pooled_groups(groups: Sequence[Group]) -> Pooled:
    groups = [each for each in groups if each.games]
    games, count = sum(each.games for each in groups), len(groups)
    if not games:
        return Pooled(0, 0, 0.0, 0.0, 0.0)
    first = groups[0].mean  # measured from there, equal means stay exactly equal
    mean = first + sum(each.games * (each.mean - first) for each in groups) / games
    between = sum((each.games / games * (each.mean - mean)) ** 2 for each in groups) * count / max(1, count - 1)
    by_luck = sum(each.squares for each in groups) / (games - count) / games if games > count else between
    return Pooled(games, count, mean, between or by_luck, by_luck)


def average(found: Pooled, alpha: float = ALPHA) -> Estimate:
    """With Student's interval."""
    if found.games < 2:
        return Estimate(found.mean if found.games else None)
    half = found.half_width(alpha)
    return Estimate(found.mean, found.mean - half, found.mean + half)


def share(found: Pooled, alpha: float = ALPHA) -> Estimate:
    """For a measure between 0 and 1: Wilson's interval, for as many trials as would vary so much."""
    rate, games = found.mean, found.games
    if not games:
        return Estimate()
    # One imagined game at the far end keeps a run of equal results from passing for certainty.
    unseen = max(rate, 1 - rate) ** 2
    trials = games * (games * rate * (1 - rate) + unseen) / (games * (games - 1) * found.variance + unseen)
    if found.groups == 1:
        trials = max(trials, games)
    weight = student_quantile(found.freedom if found.groups > 1 else 1e9, alpha) ** 2 / trials
    middle = (rate + weight / 2) / (1 + weight)
    half = sqrt(max(0.0, weight * rate * (1 - rate)) + weight**2 / 4) / (1 + weight)
    return Estimate(rate, max(0.0, min(rate, middle - half)), min(1.0, max(rate, middle + half)))


def difference(found: Pooled, alpha: float = ALPHA, *, of_rates: bool = False) -> Estimate:
    """The mean of paired differences."""
    if found.games < 2:
        return average(found)
    # Even if every pair agrees, something may happen in this share of games and not have been seen.
    half = max(found.half_width(alpha), max(1.0, abs(found.mean)) * log(1 / alpha) / found.games)
    low, high = found.mean - half, found.mean + half
    return Estimate(found.mean, max(low, -1.0), min(high, 1.0)) if of_rates else Estimate(found.mean, low, high)
