from collections import Counter
from statistics import fmean

import numpy as np
import pytest
from scipy import stats

from riad.lab.intervals import Estimate, average, difference, proportion, share
from riad.lab.sums import Histogram, Moments


def moments_of(values, scale=1):
    return Moments.of(np.array([values], np.int64), [scale])


def test_a_mean_and_a_paired_difference_agree_with_scipy():
    values = np.random.default_rng(1).integers(-20, 30, 50)
    expected = (values.mean(), *stats.ttest_1samp(values, 0).confidence_interval())
    assert average(moments_of(values), 0) == pytest.approx(expected)
    assert difference([moments_of(values)], 0) == pytest.approx(expected)
    assert average(moments_of(3 * values, scale=3), 0) == pytest.approx(expected)
    assert moments_of(values + 10**15).deviation(0) == pytest.approx(values.std(ddof=1))


@pytest.mark.parametrize(("wins", "games"), [(0, 20), (7, 30), (500, 1000), (12, 12)])
def test_a_win_rate_has_wilsons_interval(wins, games):
    expected = (wins / games, *stats.binomtest(wins, games).proportion_ci(method="wilson"))
    assert proportion(wins / games, games) == pytest.approx(expected)
    assert share(moments_of([1] * wins + [0] * (games - wins)), 0) == pytest.approx(expected, abs=1e-6)


def test_agreement_in_a_few_games_is_no_certainty():
    assert share(moments_of([1] * 5, scale=2), 0).high > 0.6
    assert not difference([moments_of([5, 5])], 0).excludes(0)
    assert difference([moments_of([5] * 100)], 0).excludes(0)
    # The rule of three: what was never seen in 100 games may still happen in 3.
    assert difference([moments_of([0] * 100)], 0).high == pytest.approx(0.03, abs=0.001)


def test_too_few_games_give_no_interval():
    assert difference([moments_of([])], 0) == average(moments_of([]), 0) == share(moments_of([]), 0) == Estimate()
    assert difference([moments_of([4])], 0) == average(moments_of([4]), 0) == Estimate(4)


@pytest.mark.parametrize(("luck", "least", "most"), [(0, 0.93, 0.99), (3, 0.91, 0.97)])
def test_the_luck_of_fitting_widens_the_interval(luck, least, most):
    """Each of three fits is off by its own luck. Pooling their games as one would cover well under half the time."""
    random, covered = np.random.default_rng(2), []
    for _ in range(2000):
        fits = [
            moments_of(1000 * each, scale=1000) for each in random.normal(random.normal(1, luck, (3, 1)), 3, (3, 60))
        ]
        covered.append(not difference(fits, 0).excludes(1))
    assert least <= fmean(covered) <= most


@pytest.mark.parametrize("blocks", [1, 7, 500])
def test_a_histogram_stays_small(blocks):
    histogram = Histogram()
    for games in np.array_split(np.arange(1, 20_001), blocks):
        histogram.add(Histogram.of(3 * games, games))
    assert histogram.width == 32  # the first power of two to put 60,000 into 2,000 bins
    assert histogram.counts == Counter(3 * game // 32 * 32 for game in range(1, 20_001))
    assert (histogram.least, histogram.most) == ((3, 1), (60_000, 20_000))
    assert histogram.quantile(0.5) == pytest.approx(30_000, abs=histogram.width)
