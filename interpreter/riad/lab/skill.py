"""How much skill decides: one seat plays worse than the others, by a ladder of bots."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from riad.lab.experiment import Arm, Experiment
from riad.lab.intervals import ALPHA, average, difference, pooled, share
from riad.lab.metrics import Metric
from riad.lab.played import Played
from riad.lab.precision import Gauges
from riad.lab.summary import Data
from riad.lab.sums import Moments, add_each

RUNGS = ("medium", "easy", "random")
_METRICS = Metric("win_rate"), Metric("lead")
_SHARE, _FEWEST_GAMES, _MOST_GAMES = 10, 64, 320  # by default each rung gets a tenth of one side's games in all


def usual_ladder(experiment: Experiment, games: int) -> int:
    """The games for each rung. The rungs are `greedy` with mistakes, so they say little beside other bots."""
    if set(experiment.lineups[0].names) != {"greedy"} or games < _SHARE * _FEWEST_GAMES:
        return 0
    each = max(_FEWEST_GAMES, games // _SHARE // min(2, len(experiment.arms)))
    return -(-min(each, _MOST_GAMES) // experiment.cycle) * experiment.cycle


def ladder_of(experiment: Experiment) -> Experiment:
    arms = (Arm(arm.name, arm.rules, bot=bot, base=at) for arm in experiment.arms for at, bot in enumerate(RUNGS))
    return replace(experiment, arms=tuple(arms))


class Ladder:
    """For each arm and fit: the moments of the weaker seat's metrics, and of their differences from the base's."""

    def __init__(self, experiment: Experiment) -> None:
        self._experiment = experiment
        self._scales = 2 * [metric.scale(experiment.players) for metric in _METRICS]
        self._arms = [[Moments(self._scales) for _ in experiment.lineups] for _ in experiment.arms]

    def count(self, arms: Sequence[Played]) -> list[list[Moments]]:
        experiment, numbers, found = self._experiment, arms[0].numbers, []
        values = [np.array([each.of(played, experiment.receivers(numbers)) for each in _METRICS]) for played in arms]
        for arm, played, own in zip(experiment.arms, arms, values, strict=True):
            groups = experiment.groups(numbers) & played.outcomes.finished & arms[arm.base].outcomes.finished
            found.append(Moments.by_group(np.vstack([own, own - values[arm.base]]), self._scales, groups))
        return found

    def add(self, sums: list[list[Moments]]) -> None:
        for fits, later in zip(self._arms, sums, strict=True):
            add_each(fits, later)

    def gauges(self, *, of_rates: bool = False) -> Gauges:
        return Gauges("win_rate", 0, [])

    def data(self) -> Data:
        """The changes are corrected for one another."""
        rows, alpha = [], ALPHA / max(1, len(_METRICS) * (len(self._arms) - len(RUNGS)))
        for at, (arm, fits) in enumerate(zip(self._experiment.arms, self._arms, strict=True)):
            wins, lead, more_wins, more_lead = (pooled(fits, measure) for measure in range(len(self._scales)))
            row: Data = {"variant": arm.name, "bot": arm.bot, "games": wins.games}
            row |= {"win_rate": share(wins)._asdict(), "lead": average(lead)._asdict()}
            if arm.base != at:
                row["win_rate_change"] = difference(more_wins, alpha, of_rates=True)._asdict()
                row["lead_change"] = difference(more_lead, alpha)._asdict()
            rows += [row] if wins.games else []
        return {"ladder": rows}
