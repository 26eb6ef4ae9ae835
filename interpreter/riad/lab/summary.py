"""What `simulate` finds: the statistics of many games under one set of rules."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from riad.lab.component_counts import ComponentCounter, Counts
from riad.lab.experiment import Experiment
from riad.lab.intervals import ALPHA, Estimate, average, proportion, share
from riad.lab.ledger import Ledger
from riad.lab.played import Played, whole_win
from riad.lab.sums import Histogram, Integers, Moments

Data = dict[str, Any]
_SPREADS = ("score", "winning_margin", "score_spread", "length")


class _Sums(NamedTuple):
    moments: Moments
    histograms: list[Histogram]
    everybody: Ledger
    winners: Ledger
    components: Integers
    shared_wins: int


class Summary:
    """Its moments are of each seat's wins, then of each seat's score, and then of the `_SPREADS`."""

    def __init__(self, experiment: Experiment) -> None:
        players = experiment.players
        self._rules, self._players = experiment.arms[0].rules, players
        self._equal_bots = len(set(experiment.lineups[0].names)) == 1
        self._fits = sum(lineup.weights is not None for lineup in experiment.lineups)
        self._counter = ComponentCounter(self._rules.model, players)
        self._moments = Moments([*[whole_win(players)] * players, *[1] * players, players, 1, 1, 1])
        self._histograms = {name: Histogram() for name in _SPREADS}
        self._everybody, self._winners = Ledger(), Ledger()
        self._components = np.zeros((len(self._counter.ids), len(Counts._fields)), np.int64)
        self._shared_wins = 0

    @property
    def comparisons(self) -> int:
        return 1

    def count(self, arms: Sequence[Played]) -> _Sums:
        played, players = arms[0], self._players
        finished = played.outcomes.finished
        whole = played.total, played.winning_margin, played.spread, played.outcomes.decisions
        measures = np.vstack([played.wins, played.scores, *whole])
        if not finished.all():
            measures = measures.compress(finished, axis=1)
        games = np.flatnonzero(finished) + played.numbers.start
        return _Sums(
            Moments.of(measures, self._moments.scales),
            [Histogram.of(values, games) for values in (measures[players : 2 * players], *measures[-3:])],
            Ledger.of(played, finished),
            Ledger.of(played, played.wins),
            self._counter.count(played),
            int(np.count_nonzero(played.winner_count > 1)),
        )

    def add(self, sums: _Sums) -> None:
        self._moments.add(sums.moments)
        for histogram, later in zip(self._histograms.values(), sums.histograms, strict=True):
            histogram.add(later)
        self._everybody.add(sums.everybody)
        self._winners.add(sums.winners)
        self._components += sums.components
        self._shared_wins += sums.shared_wins

    def data(self) -> Data:
        moments, seats = self._moments, range(self._players)
        rates = [share(moments, seat) for seat in seats]
        scores = [average(moments, self._players + seat) for seat in seats]
        by_reason, by_module = self._winners.by_reason(), self._winners.by_module()
        return {
            "games": moments.count,
            "win_rate": [rate.estimate for rate in rates],
            "win_rate_interval": [[rate.low, rate.high] for rate in rates],
            "mean_score": [score.estimate for score in scores],
            "mean_score_interval": [[score.low, score.high] for score in scores],
            "fits": self._fits,
            "uneven_seats": self._uneven_seats(),
            "shared_wins": self._shared_wins,
            **{name: self._spread(name) for name in _SPREADS},
            "points_by_module": [
                {"module": module, "mean": mean, "winner": by_module.get(module, 0.0)}
                for module, mean in sorted(self._everybody.by_module().items())
            ],
            "points_by_reason": [
                {"reason": key[0], "module": key[1], "mean": mean, "winner": by_reason.get(key, 0.0)}
                for key, mean in sorted(self._everybody.by_reason().items(), key=lambda pair: (-abs(pair[1]), pair[0]))
            ],
            "components": [
                self._component(thing, Counts(*counts))
                for thing, counts in zip(self._counter.ids, self._components.tolist(), strict=True)
                if any(counts)
            ],
        }

    def _uneven_seats(self) -> list[int] | None:
        """Those whose win rate isn't the fair share. With unlike bots, a seat's part in that can't be told."""
        if not self._equal_bots or self._players == 1:
            return None
        fair = self._moments.pooled(range(self._players)).mean(0)
        tests = self._players if self._players > 2 else 1
        return [seat for seat in range(self._players) if share(self._moments, seat, ALPHA / tests).excludes(fair)]

    def _spread(self, name: str) -> Data | None:
        histogram, at = self._histograms[name], 2 * self._players + _SPREADS.index(name)
        if not (histogram.least and histogram.most):
            return None
        deviation = self._moments.deviation(at)
        if name == "score":
            deviation = self._moments.pooled(range(self._players, 2 * self._players)).deviation(0)
        mean, low, high = average(self._moments, at)
        return {
            "mean": mean,
            "low": low,
            "high": high,
            "deviation": deviation,
            "quartiles": [histogram.quantile(part) for part in (0.25, 0.5, 0.75)],
            "min": histogram.least[0],
            "min_game": histogram.least[1],
            "max": histogram.most[0],
            "max_game": histogram.most[1],
            "histogram": [list(pair) for pair in sorted(histogram.counts.items())],
        }

    def _component(self, id_: int, counts: Counts) -> Data:
        thing, win = self._rules.model.things[id_], whole_win(self._players)
        rate = proportion(counts.holders_wins / (win * counts.held), counts.held) if counts.held else Estimate()
        return {
            "component": thing.label,
            "kind": thing.kind.name,
            "title": thing.title,
            "offered": counts.offered,
            "taken": counts.taken,
            "taken_by_winner": counts.takers_wins / win,
            "held": counts.held,
            "held_by_winner": counts.holders_wins / win,
            "holder_win_rate": rate.estimate,
            "holder_win_rate_interval": [rate.low, rate.high],
        }
