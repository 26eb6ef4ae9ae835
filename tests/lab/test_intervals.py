from statistics import fmean

import numpy as np
import pytest
from scipy import stats

from riad.lab.intervals import Estimate, Histogram, Moments, difference, proportion


def moments_of(values):
    moments = Moments(1)
    for value in values:
        moments.add([value])
    return moments


def test_a_mean_and_a_paired_difference_agree_with_scipy():
    values = np.random.default_rng(1).normal(2, 9, 50)
    expected = (values.mean(), *stats.ttest_1samp(values, 0).confidence_interval())
    assert moments_of(values).average(0) == pytest.approx(expected)
    assert difference([moments_of(values)], 0) == pytest.approx(expected)
    assert moments_of(values + 1e12).deviation(0) == pytest.approx(values.std(ddof=1), rel=1e-3)


@pytest.mark.parametrize(("wins", "games"), [(0, 20), (7, 30), (500, 1000), (12, 12)])
def test_a_win_rate_has_wilsons_interval(wins, games):
    expected = (wins / games, *stats.binomtest(wins, games).proportion_ci(method="wilson"))
    assert proportion(wins / games, games) == pytest.approx(expected)
    assert moments_of([1] * wins + [0] * (games - wins)).share(0) == pytest.approx(expected, abs=1e-6)


def test_agreement_in_a_few_games_is_no_certainty():
    assert moments_of([0.5] * 5).share(0).high > 0.6
    assert not difference([moments_of([5, 5])], 0).excludes(0)
    assert difference([moments_of([5] * 100)], 0).excludes(0)
    # The rule of three: what was never seen in 100 games may still happen in 3.
    assert difference([moments_of([0] * 100)], 0).high == pytest.approx(0.03, abs=0.001)


def test_too_few_games_give_no_interval():
    assert difference([Moments(1)], 0) == Moments(1).average(0) == Moments(1).share(0) == Estimate()
    assert difference([moments_of([4])], 0) == moments_of([4]).average(0) == Estimate(4)


@pytest.mark.parametrize(("luck", "least", "most"), [(0, 0.93, 0.99), (3, 0.91, 0.97)])
def test_the_luck_of_fitting_widens_the_interval(luck, least, most):
    """Each of three fits is off by its own luck. Pooling their games as one would cover well under half the time."""
    random, covered = np.random.default_rng(2), []
    for _ in range(2000):
        fits = []
        for values in random.normal(random.normal(1, luck, (3, 1)), 3, (3, 60)):
            fits.append(Moments(1))
            fits[-1].count, fits[-1].mean[0], fits[-1].squares[0] = 60, values.mean(), 60 * values.var()
        covered.append(not difference(fits, 0).excludes(1))
    assert least <= fmean(covered) <= most


def test_a_histogram_stays_small():
    histogram = Histogram()
    for game in range(1, 20_001):
        histogram.add(3 * game, game)
    assert len(histogram.counts) <= 2000 and histogram.counts.total() == 20_000
    assert (histogram.least, histogram.most) == ((3, 1), (60_000, 20_000))
    assert histogram.quantile(0.5) == pytest.approx(30_000, abs=histogram.width)
