"""What `compare` finds: how each arm differs from its base, over games with the same seeds."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from riad.lab.experiment import Arm, Experiment
from riad.lab.intervals import ALPHA, Estimate, Pooled, average, difference, pooled, share
from riad.lab.ledger import Ledger
from riad.lab.metrics import Metric, metrics_for
from riad.lab.played import Played
from riad.lab.precision import Gauge, Gauges, round_figure
from riad.lab.ranking import MANY, shrunk
from riad.lab.rounds import RoundTotals
from riad.lab.summary import Data, points_decide
from riad.lab.sums import Integers, Moments, add_each

_FINE = 64  # the mean of all arms is rounded to so small a part, to keep the sums exact
# What a run aims at by default: win rates, and parts of the scores' standard deviation.
_USUAL_RATE, _USUAL_SCORE, _USUAL_MARGIN = 0.05, 1 / 25, 1 / 12


class Pairs:
    """One arm beside its base.

    Each group's moments are of the differences, of the base's own values, and last of how far the differences in the
    first two metrics lie from their mean over all arms.
    """

    def __init__(self, groups: list[Moments]) -> None:
        self.groups, self.ledgers, self.rounds = groups, (Ledger(), Ledger()), (RoundTotals(), RoundTotals())
        self.counts: Counter[str] = Counter()

    @property
    def count(self) -> int:
        return sum(group.count for group in self.groups)

    def add(self, later: Pairs) -> None:
        add_each(self.groups, later.groups)
        for side in (0, 1):
            self.ledgers[side].add(later.ledgers[side])
            self.rounds[side].add(later.rounds[side])
        self.counts += later.counts


class _Sums(NamedTuple):
    games: int  # that were finished in some arm and in its base
    pairs: list[Pairs]
    scores: Moments  # of every player in the first arm
    on_points: int


class Differences:
    """Games are grouped by fit, unless another number of `groups` is asked for."""

    def __init__(self, experiment: Experiment, groups: int | None = None) -> None:
        self._experiment, self._groups = experiment, groups or len(experiment.lineups)
        rounds = all(arm.clock for arm in experiment.arms)
        self.metrics = metrics_for(experiment.players, one_seat=experiment.singles_out, rounds=rounds)
        scales = [metric.scale(experiment.players) for metric in self.metrics]
        self._scales = [*scales, *scales, *(_FINE * scale for scale in scales[:2])]
        self._measured = [at for at, arm in enumerate(experiment.arms) if arm.base != at]
        self.arms = [experiment.arms[at] for at in self._measured]
        self.pairs = [Pairs([Moments(self._scales) for _ in range(self._groups)]) for _ in self.arms]
        self._games, self._scores, self._on_points = 0, Moments([1]), 0

    def count(self, arms: Sequence[Played]) -> _Sums:
        experiment, first = self._experiment, arms[0]
        receivers, groups = experiment.receivers(first.numbers), experiment.groups(first.numbers, self._groups)
        values = np.array([[metric.of(played, receivers) for metric in self.metrics] for played in arms])
        bases = [arm.base for arm in self.arms]
        changes = values[self._measured] - values[bases]
        sides = [(arms[base], arms[at]) for base, at in zip(bases, self._measured, strict=True)]
        finished = np.array([base.outcomes.finished & played.outcomes.finished for base, played in sides])
        paired = finished & [played.given for _, played in sides]
        apart = _apart(changes[:, :2], paired)
        found = []
        for at, (base, played) in enumerate(sides):
            measures = np.vstack([changes[at], values[bases[at]], apart[at]])
            pairs, kept = Pairs(Moments.by_group(measures, self._scales, groups & paired[at])), paired[at]
            old, new = base.outcomes, played.outcomes
            same = (base.scores == played.scores).all(axis=0) & (old.winners == new.winners)
            marks = {"identical": kept & same & (old.decisions == new.decisions), "not_given": finished[at] & ~kept}
            marks["forced"] = kept & (new.breaches > 0)
            pairs.counts.update({name: int(np.count_nonzero(games)) for name, games in marks.items()})
            if not experiment.singles_out:
                pairs.ledgers = Ledger.of(base, kept), Ledger.of(played, kept)
                pairs.rounds = RoundTotals.of(base, kept), RoundTotals.of(played, kept)
            found.append(pairs)
        scores = Moments.of(first.scores[:, first.outcomes.finished].reshape(1, -1), [1])
        return _Sums(int(finished.any(axis=0).sum()), found, scores, int(first.won_on_points.sum()))

    def add(self, sums: _Sums) -> None:
        self._games, self._on_points = self._games + sums.games, self._on_points + sums.on_points
        self._scores.add(sums.scores)
        for pairs, later in zip(self.pairs, sums.pairs, strict=True):
            pairs.add(later)

    @property
    def points_decide(self) -> bool:
        return points_decide(self._scores, self._on_points, self._experiment.players)

    def measure(self, *, of_rates: bool = False) -> str:
        """The one that a run aims at, and ranks by."""
        if self._experiment.players > 1 and (of_rates or not self.points_decide):
            return "win_rate"
        return self.metrics[0].measure

    def gauges(self, *, of_rates: bool = False) -> Gauges:
        measure = self.measure(of_rates=of_rates)
        part = _USUAL_MARGIN if self._experiment.singles_out else _USUAL_SCORE
        usual = _USUAL_RATE if measure == "win_rate" else round_figure(part * self._scores.deviation(0))
        aimed = [(at, it) for at, it in enumerate(self.metrics) if it.measure == measure and not it.repeats]
        room = self._room()
        each = [Gauge(pooled(pairs.groups, at), room * it.weight) for pairs in self.pairs for at, it in aimed]
        return Gauges(measure, usual, each)

    def data(self) -> Data:
        """What is given or banned under one set of rules comes in the order of its effect, the greatest first."""
        experiment, room = self._experiment, self._room()
        ranked = dict(zip(self.pairs, self.ranked(self.pairs), strict=True)) if self._is_ranking else {}
        arms = list(zip(self.arms, self.pairs, strict=True))
        if ranked:
            sign = 1 if self.arms[0].ban else -1
            arms.sort(key=lambda arm: (not arm[1].count, sign * (ranked[arm[1]].estimate or 0)))
        is_shrunk = sum(pairs.count > 1 for pairs in ranked) >= MANY
        rows = {pairs: [self._row(arm, pairs, at, room) for at in range(len(self.metrics))] for arm, pairs in arms}
        return {
            "games": self._games,
            "fits": len(experiment.lineups),
            "comparisons": max(1, len(self._counted())),
            "points_decide": self.points_decide,
            **({"ranked_by": self.measure()} if ranked else {}),
            "variants": [
                self._variant(arm, pairs, rows[pairs]) | ({"shrunk": ranked[pairs]._asdict()} if is_shrunk else {})
                for arm, pairs in arms
            ],
            "differences": [row for each in rows.values() for row in each],
        }

    def ranked(self, among: Sequence[Pairs]) -> list[Estimate]:
        """Their effects, which are shrunk toward their mean if they are many."""
        at = [metric.measure for metric in self.metrics].index(self.measure())
        found = {pairs: pooled(pairs.groups, at) for pairs in among}
        estimates = {pairs: average(each) for pairs, each in found.items()}
        if len(known := [pairs for pairs in among if pairs.count > 1]) >= MANY:
            apart = [pooled(pairs.groups, 2 * len(self.metrics) + at) for pairs in known]
            estimates.update(zip(known, shrunk([found[pairs] for pairs in known], apart), strict=True))
        return list(estimates.values())

    @property
    def _is_ranking(self) -> bool:
        return self._experiment.singles_out and len({arm.base for arm in self.arms}) == 1

    def _counted(self) -> list[Metric]:
        """Once for each arm. A difference that was 0 in every game can't raise a false alarm, so it doesn't count."""
        return [
            metric
            for pairs in self.pairs
            for at, metric in enumerate(self.metrics)
            if not metric.repeats and any(group.sums_of_squares[at] for group in pairs.groups)
        ]

    def _room(self) -> float:
        """For error, for each unit of weight. By Bonferroni's rule, all intervals then hold together at 95%."""
        return ALPHA / max(sum(metric.weight for metric in self._counted()), self.metrics[0].weight)

    def _variant(self, arm: Arm, pairs: Pairs, rows: list[Data]) -> Data:
        found: Data = {"variant": arm.name, "pairs": pairs.count, "identical": pairs.counts["identical"]}
        if arm.gift:
            return found | {"title": arm.title, "given": arm.gift.way, "not_given": pairs.counts["not_given"]}
        if arm.ban:
            return found | {"title": arm.title, "forced": pairs.counts["forced"], "finding": self._finding(pairs, rows)}
        clocks = self._experiment.arms[arm.base].clock, arm.clock
        rounds = [each.data(clock, self._experiment.players) for each, clock in zip(pairs.rounds, clocks, strict=True)]
        return found | {
            "points_by_reason": _points_moved(*pairs.ledgers),
            "rounds": dict(zip(("base", "variant"), rounds, strict=True)) if all(rounds) else None,
        }

    def _finding(self, pairs: Pairs, rows: list[Data]) -> str:
        """What a ban shows of a move. It is compulsory if doing without costs half of one's wins."""
        found = {row["verdict"] for row in rows if self.points_decide or row["metric"] == "win_rate"}
        last = rows[-1]
        if "lower" in found:
            halves = last["metric"] == "win_rate" and last["significant"] and last["high"] < -last["base"] / 2
            return "compulsory" if halves else "useful"
        if "higher" in found or "too few games" in found:
            return "a trap" if "higher" in found else "too few games"
        if pairs.counts["identical"] == pairs.count:
            return "unavoidable" if pairs.counts["forced"] else "never taken"
        return "no loss found"

    def _row(self, arm: Arm, pairs: Pairs, at: int, room: float) -> Data:
        metric, change = self.metrics[at], pooled(pairs.groups, at)
        found, alone = (difference(change, alpha, of_rates=metric.is_rate) for alpha in (room * metric.weight, ALPHA))
        base = _level(pooled(pairs.groups, len(self.metrics) + at), metric)
        significant = found.excludes(0)
        bound = None if found.low is None or found.high is None else max(-found.low, found.high)
        verdict = "too few games" if bound is None else "no difference found"
        return {
            "variant": arm.name,
            "metric": metric.name,
            "seat": metric.seat,
            "primary": metric.weight > 1 or metric.measure == "win_rate",
            "base": base.estimate,
            "base_interval": [base.low, base.high],
            **found._asdict(),
            "significant": significant,
            "verdict": ("higher" if change.mean > 0 else "lower") if significant else verdict,
            "could_have_missed": None if significant else bound,
            "uncorrected": [alone.low, alone.high],
            "by_fit": [group.mean(at) if group.count else None for group in pairs.groups],
        }


def _level(found: Pooled, metric: Metric) -> Estimate:
    return share(found) if metric.is_rate else average(found)


def _apart(changes: Integers, paired: NDArray[np.bool_]) -> Integers:
    """By arm, metric and game."""
    arms = paired.sum(axis=0).clip(1)
    return np.asarray(_FINE * changes - _FINE * ((changes * paired[:, None]).sum(axis=0) / arms), np.int64)


def _points_moved(base: Ledger, variant: Ledger) -> list[Data]:
    before, after = base.by_reason(), variant.by_reason()
    keys = sorted(before | after, key=lambda key: (-abs(after.get(key, 0) - before.get(key, 0)), key))
    return [
        {"reason": key[0], "module": key[1], "base": before.get(key, 0.0), "variant": after.get(key, 0.0)}
        for key in keys
    ]
