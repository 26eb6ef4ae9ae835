"""Do the intervals hold the truth as often as they claim? The duel is really played."""

from itertools import product
from math import sqrt
from statistics import fmean

import numpy as np
import pytest

import known_truth
import riad
from riad.lab.differences import Differences
from riad.lab.intervals import pooled
from riad.lab.ranking import shrunk
from riad.lab.summary import Summary
from riad.lab.sums import Moments
from studied import OTHER_DICE, at_random, write_module

REPEATS, GAMES = 1200, 30
THROWS = list(product(range(1, 7), repeat=2))


@pytest.fixture(scope="module")
def repeats(duel, duel_folder, tmp_path_factory):
    """For each repeat: what `simulate` finds, and what `compare` finds of a variant that has only other dice."""
    other_dice = riad.load(duel_folder, [write_module(tmp_path_factory.mktemp("other"), "other", "duel", OTHER_DICE)])
    experiment, found = at_random(duel, other_dice), []
    for first in range(1, REPEATS * GAMES, GAMES):
        summary, differences = Summary(experiment), Differences(experiment)
        arms = [experiment.play(range(first, first + GAMES), arm) for arm in experiment.arms]
        summary.add(summary.count(arms))
        differences.add(differences.count(arms))
        found.append((summary.data(), differences.data()))
    return found


def coverage(intervals, truth):
    return fmean(low <= truth <= high for low, high in intervals)


def test_single_intervals_of_a_simulation(repeats):
    summaries = [summary for summary, _ in repeats]
    for seat in (0, 1):
        assert 0.93 <= coverage((each["win_rate_interval"][seat] for each in summaries), 0.5) <= 0.97
        assert 0.93 <= coverage((each["mean_score_interval"][seat] for each in summaries), 3.5) <= 0.97
    for name, truth in {"score": 3.5, "winning_margin": fmean(abs(a - b) for a, b in THROWS)}.items():
        assert 0.93 <= coverage(((each[name]["low"], each[name]["high"]) for each in summaries), truth) <= 0.97


def test_single_intervals_of_a_difference(repeats):
    for rows in zip(*(found["differences"] for _, found in repeats), strict=True):
        if rows[0]["metric"] != "length":  # it is always 0
            assert 0.93 <= coverage((row["uncorrected"] for row in rows), 0) <= 0.97, rows[0]["metric"]


def test_corrected_intervals_hold_together(repeats):
    assert fmean(all(row["low"] <= 0 <= row["high"] for row in found["differences"]) for _, found in repeats) >= 0.93


def test_another_random_stream_is_seldom_called_a_difference(repeats):
    assert fmean(found["variants"][0]["identical"] for _, found in repeats) < GAMES / 20  # the dice do differ
    alarms = fmean(any(row["significant"] for row in found["differences"]) for _, found in repeats)
    assert alarms <= 0.05 + 2 * sqrt(0.05 * 0.95 / REPEATS)


def test_fair_seats_are_seldom_called_uneven(repeats):
    assert fmean(bool(summary["uneven_seats"]) for summary, _ in repeats) <= 0.05 + 2 * sqrt(0.05 * 0.95 / REPEATS)


@pytest.mark.parametrize("habit", [0, 0.15, 1])
def test_intervals_hold_however_much_the_bots_differ(habit):
    """tools/measure_lab.py has many more runs. With so few, what is counted once a run may be 3 points off."""
    found = known_truth.coverage(habit, 200, games=160)
    for name in ("win rates", "mean scores", "single differences"):
        assert 0.93 <= found.pop(name) <= 0.97, name
    assert min(found.values()) >= 0.91


def test_stopping_at_a_precision_reaches_it_and_keeps_the_intervals_true():
    found = known_truth.aimed_coverage(0.03, 150)
    assert 0.93 <= found["single differences"] <= 0.97 and found["precision reached"] > 0.97


def test_forecasts_hold():
    assert min(known_truth.forecasts(0.1, 150).values()) >= 0.85


@pytest.mark.parametrize("spread", [0, 0.3, 3])
def test_a_shrunk_ranking_is_nearer_the_truth_and_its_intervals_hold(spread):
    """Of 40 components, whose worths have this spread, each measured with a standard error of 0.5."""
    random, errors, held = np.random.default_rng(4), [], []
    for _ in range(40):
        truths = random.normal(5, spread, 40)
        games = np.rint(1000 * random.normal(truths[:, None, None], 0.5 * 80**0.5, (40, 8, 10)))
        found = [pooled([Moments.of(fit[None].astype(int), [1000]) for fit in fits], 0) for fits in games]
        estimates, lows, highs = np.array(shrunk(found)).T
        errors.append([np.mean((each - truths) ** 2) for each in (estimates, [each.mean for each in found])])
        held += list((lows <= truths) & (truths <= highs))
    best = 1 - 0.25 / (0.25 + spread**2)  # of the raw error, for one who knew the spread
    assert np.mean(errors, axis=0)[0] < (best + 0.12) * np.mean(errors, axis=0)[1] and fmean(held) >= 0.93
