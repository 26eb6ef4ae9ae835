"""Do the intervals hold the truth as often as they claim? Every game here is really played."""

from itertools import product
from math import sqrt
from statistics import fmean

import pytest

import riad
from riad.lab.differences import Differences
from riad.lab.summary import Summary
from studied import OTHER_DICE, at_random, write_module

REPEATS, GAMES = 2000, 30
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
