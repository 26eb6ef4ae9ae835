"""Runs of the lab on made-up scores, whose truth is known, by bots that differ as much as is asked for.

A score is a seat's luck, whose deviation is 1, plus its bot's habit in that seat under those rules. The seats and the
two sets of rules are alike but for a shift, so every true difference but those of the scores is 0.
"""

from functools import cache
from pathlib import Path
from tempfile import mkdtemp

import numpy as np

import riad
from riad.bots import Lineup
from riad.engines.outcomes import no_outcomes
from riad.lab.differences import Differences
from riad.lab.experiment import Arm, Experiment
from riad.lab.precision import Aim, Precision
from riad.lab.python_games import Diagnosed
from riad.lab.runner import conduct
from riad.lab.summary import Summary
from studied import Unseen, write_game

PLAYERS, FITS, UNIT, SHIFT = 4, 8, 1000, 300
GAME = f"format: 1\ngame: made-up\nplayers: {PLAYERS}\noptions: {{side: {{default: 0}}}}\nphases: {{play: nothing}}\n"


@cache
def _sides():
    folder = write_game(Path(mkdtemp()), GAME)
    return [riad.load(folder, settings={"side": side}) for side in (0, 1)]


class MadeUp(Experiment):
    """In place of an `engine` it has the habits, and a generator."""

    def prepared(self, notices, games):
        return self

    def _alike(self, numbers, arm):
        return [range(len(numbers))]

    def _play_alike(self, numbers, rows, arm):
        (habits, random), side = self.engine, self.arms.index(arm)
        found, fits = no_outcomes(arm.rules.model, PLAYERS, len(rows), 0), self.fit_of(np.array(numbers))
        figures = random.normal(size=(len(rows), PLAYERS + 1)) + habits[side, fits]
        found.finished[:], found.scores[:] = True, np.rint(UNIT * figures[:, 1:]) + SHIFT * side
        found.decisions[:], found.winners[:] = np.rint(UNIT * (20 + figures[:, 0])), 1 << found.scores.argmax(axis=1)
        return Diagnosed(**vars(found), faults={})


def made_up(habit, random, sides=2):
    arms = tuple(Arm(f"side {at}", rules) for at, rules in enumerate(_sides()[:sides]))
    habits = random.normal(0, habit, (2, FITS, PLAYERS + 1))
    return MadeUp(arms, (Lineup(("random",) * PLAYERS),) * FITS, engine=(habits, random))


def _counted(sort, experiment, arms):
    tally = sort(experiment)
    tally.add(tally.count(arms))
    return tally


def _truth(row):
    return SHIFT * row["metric"].startswith("mean_score")


def _of_comparison(rows):
    return {
        "single differences": [row["uncorrected"][0] <= _truth(row) <= row["uncorrected"][1] for row in rows],
        "all corrected differences": [all(row["low"] <= _truth(row) <= row["high"] for row in rows)],
    }


def _shares(runs):
    return {name: float(np.mean([run[name] for run in runs])) for name in runs[0]}


def coverage(habit, repeats, games=320):
    """How often each sort of interval holds the truth, in runs of a fixed size."""
    random, runs = np.random.default_rng(1), []
    for _ in range(repeats):
        experiment = made_up(habit, random)
        arms = [experiment.play(range(1, games + 1), arm) for arm in experiment.arms]
        summary = _counted(Summary, experiment, arms).data()
        found = {
            "win rates": [low <= 1 / PLAYERS <= high for low, high in summary["win_rate_interval"]],
            "mean scores": [low <= 0 <= high for low, high in summary["mean_score_interval"]],
            "seats called even": [not summary["uneven_seats"]],
        }
        runs.append(found | _of_comparison(_counted(Differences, experiment, arms).data()["differences"]))
    return _shares(runs)


def aimed_coverage(habit, repeats, precision=100):
    """The same for comparisons that stop at a precision, of which the mean score's own interval is the most at risk."""
    random, runs = np.random.default_rng(2), []
    for _ in range(repeats):
        experiment = made_up(habit, random)
        conduct(experiment, Aim(10**6, Precision(precision)), tally := Differences(experiment), Unseen())
        found, score = _of_comparison(rows := tally.data()["differences"]), rows[0]
        found["the mean score's"] = found["single differences"][:1]
        runs.append(found | {"precision reached": [score["high"] - score["estimate"] <= precision]})
    return _shares(runs)


def forecasts(habit, repeats, games=256, times=8):
    """How often the width of an interval stays within what was forecast, and the true floor within its bound."""
    random, runs = np.random.default_rng(3), []
    for _ in range(repeats):
        experiment = made_up(habit, random)
        early, late = (
            [experiment.play(numbers, arm) for arm in experiment.arms]
            for numbers in (range(1, games + 1), range(games + 1, times * games + 1))
        )
        (first,) = (tally := _counted(Differences, experiment, early)).gauges().each
        tally.add(tally.count(late))
        (last,) = tally.gauges().each
        floor = last.width / last.found.variance**0.5 * UNIT * habit * (2 / PLAYERS / FITS) ** 0.5
        runs.append({"at worst": last.width <= first.at_most(times), "floor at most": floor <= last.floor_at_most})
    return _shares(runs)
