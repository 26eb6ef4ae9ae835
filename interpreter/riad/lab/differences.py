"""What `compare` finds: how each arm differs from the base, over games with the same seeds."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from riad.lab.experiment import Experiment
from riad.lab.intervals import ALPHA, difference, pooled_mean
from riad.lab.ledger import Ledger
from riad.lab.played import Played, by_game, whole_win
from riad.lab.summary import Data
from riad.lab.sums import Integers, Moments


class Metric(NamedTuple):
    measure: str
    seat: int | None = None

    @property
    def name(self) -> str:
        return self.measure if self.seat is None else f"{self.measure}.player{self.seat + 1}"

    def scale(self, players: int) -> int:
        """What `of` multiplies the metric by, to make it an integer."""
        scales = {"win_rate": whole_win(players), "lead": players - 1, "mean_score": players}
        return scales.get(self.measure, 1)

    def of(self, played: Played, receivers: NDArray[np.bool_]) -> Integers:
        match self:
            case "win_rate", None:
                return by_game(played.wins * receivers)
            case "win_rate", int(seat):
                return played.wins[seat, :]
            case "mean_score", None:
                return played.total
            case "mean_score", int(seat):
                return played.scores[seat, :] * played.players
            case "lead", int(seat):  # over the mean of the others
                return played.scores[seat, :] * played.players - played.total
            case "margin", _:
                return played.margin(receivers)
            case "winning_margin", _:
                return played.winning_margin
            case "score_spread", _:
                return played.spread
        return played.outcomes.decisions


def metrics_for(players: int, *, gifts: bool) -> list[Metric]:
    if players == 1:
        return [Metric("margin")] if gifts else [Metric("mean_score"), Metric("length")]
    if gifts:
        return [Metric("margin"), Metric("win_rate")]
    by_seat = [Metric(measure, seat) for measure in ("win_rate", "mean_score", "lead") for seat in range(players)]
    return [*map(Metric, ("mean_score", "winning_margin", "score_spread", "length")), *by_seat]


class _Pairs:
    """One arm beside the base. Each fit's moments are of the differences, and then of the base's own values."""

    def __init__(self, scales: list[int], fits: int) -> None:
        self.fits = [Moments(scales) for _ in range(fits)]
        self.ledgers = Ledger(), Ledger()
        self.identical = self.not_given = 0

    @property
    def count(self) -> int:
        return sum(fit.count for fit in self.fits)

    def add(self, later: _Pairs) -> None:
        for fit, more in zip(self.fits, later.fits, strict=True):
            fit.add(more)
        for ledger, points in zip(self.ledgers, later.ledgers, strict=True):
            ledger.add(points)
        self.identical += later.identical
        self.not_given += later.not_given


class _Sums(NamedTuple):
    games: int  # that were finished in the base and in some other arm
    pairs: list[_Pairs]


class Differences:
    def __init__(self, experiment: Experiment) -> None:
        self._experiment = experiment
        self._metrics = metrics_for(experiment.players, gifts=experiment.arms[0].gift is not None)
        self._scales = 2 * [metric.scale(experiment.players) for metric in self._metrics]
        self._pairs = [_Pairs(self._scales, len(experiment.lineups)) for _ in experiment.arms[1:]]
        self._games = 0

    @property
    def comparisons(self) -> int:
        return len(self._metrics) * len(self._pairs)

    def count(self, arms: Sequence[Played]) -> _Sums:
        experiment, (base, *variants) = self._experiment, arms
        receivers = experiment.receivers(base.numbers)
        fits = experiment.fit_of(np.arange(base.numbers.start, base.numbers.stop))
        before = np.array([metric.of(base, receivers) for metric in self._metrics])
        found = []
        for played in variants:
            old, new = base.outcomes, played.outcomes
            finished = old.finished & new.finished
            paired = finished & played.given
            pairs = _Pairs(self._scales, 0)
            measures = np.vstack([*(metric.of(played, receivers) for metric in self._metrics), before])
            measures[: len(before)] -= before
            for fit in range(len(experiment.lineups)):
                kept = paired & (fits == fit)
                pairs.fits.append(Moments.of(measures if kept.all() else measures.compress(kept, axis=1), self._scales))
            same = (base.scores == played.scores).all(axis=0) & (old.winners == new.winners)
            pairs.identical = int(np.count_nonzero(paired & same & (old.decisions == new.decisions)))
            pairs.not_given = int(np.count_nonzero(finished & ~paired))
            if not experiment.arms[0].gift:
                pairs.ledgers = Ledger.of(base, paired), Ledger.of(played, paired)
            found.append(pairs)
        in_some = np.any([played.outcomes.finished for played in variants], axis=0)
        return _Sums(int(np.count_nonzero(base.outcomes.finished & in_some)), found)

    def add(self, sums: _Sums) -> None:
        self._games += sums.games
        for pairs, later in zip(self._pairs, sums.pairs, strict=True):
            pairs.add(later)

    def data(self) -> Data:
        """Gifts come strongest first."""
        arms = list(zip(self._experiment.arms[1:], self._pairs, strict=True))
        if self._experiment.arms[0].gift:
            arms.sort(key=lambda arm: (not arm[1].count, -(pooled_mean(arm[1].fits, 0) or 0)))
        return {
            "games": self._games,
            "fits": len(self._experiment.lineups),
            "comparisons": self.comparisons,
            "variants": [
                {"variant": arm.name, "pairs": pairs.count, "identical": pairs.identical}
                | (
                    {"title": arm.gift.title, "given": arm.gift.way, "not_given": pairs.not_given}
                    if arm.gift
                    else {"points_by_reason": _points_moved(*pairs.ledgers)}
                )
                for arm, pairs in arms
            ],
            "differences": [self._row(arm.name, pairs, at) for arm, pairs in arms for at in range(len(self._metrics))],
        }

    def _row(self, variant: str, pairs: _Pairs, at: int) -> Data:
        """Bonferroni's correction: all of a run's intervals hold together 95 times in 100."""
        metric = self._metrics[at]
        found, alone = difference(pairs.fits, at, ALPHA / self.comparisons), difference(pairs.fits, at)
        significant = found.excludes(0)
        bound = None if found.low is None or found.high is None else max(-found.low, found.high)
        verdict = "too few games" if bound is None else "no difference found"
        return {
            "variant": variant,
            "metric": metric.name,
            "seat": metric.seat,
            "base": pooled_mean(pairs.fits, len(self._metrics) + at),
            **found._asdict(),
            "significant": significant,
            "verdict": ("higher" if (found.estimate or 0) > 0 else "lower") if significant else verdict,
            "could_have_missed": None if significant else bound,
            "uncorrected": [alone.low, alone.high],
        }


def _points_moved(base: Ledger, variant: Ledger) -> list[Data]:
    before, after = base.by_reason(), variant.by_reason()
    keys = sorted(before | after, key=lambda key: (-abs(after.get(key, 0) - before.get(key, 0)), key))
    return [
        {"reason": key[0], "module": key[1], "base": before.get(key, 0.0), "variant": after.get(key, 0.0)}
        for key in keys
    ]
