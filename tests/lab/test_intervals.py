from collections import Counter

import numpy as np
import pytest
from scipy import stats

from riad.lab.intervals import Estimate, average, difference, pooled, share
from riad.lab.sums import Histogram, Moments


def moments_of(values, scale=1):
    return Moments.of(np.array([values], np.int64), [scale])


def of(*groups, scale=1):
    return pooled([moments_of(values, scale) for values in groups], 0)


def test_a_mean_and_a_paired_difference_agree_with_scipy():
    values = np.random.default_rng(1).integers(-20, 30, 50)
    expected = (values.mean(), *stats.ttest_1samp(values, 0).confidence_interval())
    assert average(of(values)) == pytest.approx(expected)
    assert difference(of(values)) == pytest.approx(expected)
    assert average(of(3 * values, scale=3)) == pytest.approx(expected)
    assert moments_of(values + 10**15).deviation(0) == pytest.approx(values.std(ddof=1))


def test_with_several_bots_their_means_are_the_trials():
    values = np.random.default_rng(1).integers(-20, 30, (8, 40)) + np.arange(8)[:, None]
    expected = (values.mean(), *stats.ttest_1samp(values.mean(axis=1), 0).confidence_interval())
    assert average(of(*values, [])) == pytest.approx(expected)


@pytest.mark.parametrize(("wins", "games"), [(0, 20), (7, 30), (500, 1000), (12, 12)])
def test_a_win_rate_has_wilsons_interval(wins, games):
    expected = (wins / games, *stats.binomtest(wins, games).proportion_ci(method="wilson"))
    assert share(of([1] * wins + [0] * (games - wins))) == pytest.approx(expected, abs=1e-6)


def test_rates_stay_within_their_bounds_however_the_bots_disagree():
    rate = share(of([1] * 50, [0] * 50))
    assert 0 <= rate.low < 0.1 and 0.9 < rate.high <= 1
    assert difference(of([1] * 50, [-1] * 50), of_rates=True) == (0, -1, 1)


def test_agreement_in_a_few_games_is_no_certainty():
    assert share(of([1] * 5, scale=2)).high > 0.6
    assert not difference(of([5, 5])).excludes(0)
    assert difference(of([5] * 100)).excludes(0)
    # The rule of three: what was never seen in 100 games may still happen in 3.
    assert difference(of([0] * 100)).high == pytest.approx(0.03, abs=0.001)


def test_too_few_games_give_no_interval():
    assert difference(of([])) == average(of([])) == share(of([])) == Estimate()
    assert difference(of([4])) == average(of([4])) == Estimate(4)


@pytest.mark.parametrize("blocks", [1, 7, 500])
def test_a_histogram_stays_small(blocks):
    histogram = Histogram()
    for games in np.array_split(np.arange(1, 20_001), blocks):
        histogram.add(Histogram.of(3 * games, games))
    assert histogram.width == 32  # the first power of two to put 60,000 into 2,000 bins
    assert histogram.counts == Counter(3 * game // 32 * 32 for game in range(1, 20_001))
    assert (histogram.least, histogram.most) == ((3, 1), (60_000, 20_000))
    assert histogram.quantile(0.5) == pytest.approx(30_000, abs=histogram.width)
