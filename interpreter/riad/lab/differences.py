"""What `compare` finds: how each arm differs from the base, over games with the same seeds."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from riad.lab.experiment import Experiment, Played, Result
from riad.lab.intervals import ALPHA, Moments, difference, pooled_mean
from riad.lab.summary import Data, Ledger


class Metric(NamedTuple):
    measure: str
    seat: int | None = None

    @property
    def name(self) -> str:
        return self.measure if self.seat is None else f"{self.measure}.player{self.seat + 1}"

    def of(self, game: Played, receiver: int) -> float:
        seat = receiver if self.seat is None else self.seat
        match self.measure:
            case "win_rate":
                return game.wins[seat]
            case "mean_score":
                return sum(game.scores) / len(game.scores) if self.seat is None else game.scores[seat]
            case "lead":
                return game.lead(seat)
            case "margin":
                return game.margin(seat)
            case "winning_margin":
                return game.winning_margin
            case "score_spread":
                return game.spread
        return game.decisions


def metrics_for(players: int, *, gifts: bool) -> list[Metric]:
    if players == 1:
        return [Metric("margin")] if gifts else [Metric("mean_score"), Metric("length")]
    if gifts:
        return [Metric("margin"), Metric("win_rate")]
    by_seat = [Metric(measure, seat) for measure in ("win_rate", "mean_score", "lead") for seat in range(players)]
    return [*map(Metric, ("mean_score", "winning_margin", "score_spread", "length")), *by_seat]


class _Pairs:
    """One arm beside the base. Each fit's moments are of the differences, and then of the base's own values."""

    def __init__(self, metrics: int, fits: int) -> None:
        self.fits = [Moments(2 * metrics) for _ in range(fits)]
        self.ledgers = Ledger(), Ledger()
        self.identical = self.not_given = 0

    @property
    def count(self) -> int:
        return sum(fit.count for fit in self.fits)


class Differences:
    def __init__(self, experiment: Experiment) -> None:
        self._experiment = experiment
        self._metrics = metrics_for(experiment.players, gifts=experiment.arms[0].gift is not None)
        self._pairs = [_Pairs(len(self._metrics), len(experiment.lineups)) for _ in experiment.arms[1:]]
        self._games = 0

    @property
    def comparisons(self) -> int:
        return len(self._metrics) * len(self._pairs)

    def add(self, number: int, results: Sequence[Result]) -> None:
        base, experiment = results[0], self._experiment
        if not isinstance(base, Played):
            return
        self._games += any(isinstance(game, Played) for game in results[1:])
        receiver, everybody = experiment.receiver(number), [1] * experiment.players
        before = [metric.of(base, receiver) for metric in self._metrics]
        for pairs, game in zip(self._pairs, results[1:], strict=True):
            if not isinstance(game, Played):
                continue
            if not game.given:
                pairs.not_given += 1
                continue
            changes = [metric.of(game, receiver) - old for metric, old in zip(self._metrics, before, strict=True)]
            pairs.fits[experiment.fit_of(number)].add(changes + before)
            pairs.identical += game[:3] == base[:3]
            pairs.ledgers[0].add(base, everybody)
            pairs.ledgers[1].add(game, everybody)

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
