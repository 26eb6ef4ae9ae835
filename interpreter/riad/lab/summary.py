"""What `simulate` finds: the statistics of many games under one set of rules."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from riad.lab.experiment import Experiment, Played, Result
from riad.lab.intervals import ALPHA, Estimate, Histogram, Moments, proportion

Data = dict[str, Any]
_MOST_REASONS = 2000  # a reason may hold an expression, and so be new in each game
_SPREADS = ("score", "winning_margin", "score_spread", "length")


class Ledger:
    """Points by reason and module, summed over players and games."""

    def __init__(self) -> None:
        self.players = 0.0
        self.totals: dict[tuple[str, str], float] = defaultdict(float)

    def add(self, game: Played, weights: Sequence[float]) -> None:
        self.players += sum(weights)
        for points, weight in zip(game.points, weights, strict=False):
            for reason, module, amount in points if weight else ():
                known = (reason, module) in self.totals or len(self.totals) < _MOST_REASONS
                self.totals[reason if known else "other reasons", module] += amount * weight

    def by_reason(self) -> dict[tuple[str, str], float]:
        """For each player and game."""
        return {key: total / self.players for key, total in self.totals.items()}

    def by_module(self) -> dict[str, float]:
        means: dict[str, float] = defaultdict(float)
        for (_, module), mean in self.by_reason().items():
            means[module] += mean
        return dict(means)


@dataclass
class _Career:
    """Of one component. Each count is of players, at most once a game."""

    offered: int = 0
    taken: int = 0
    held: int = 0
    takers_wins: float = 0.0
    holders_wins: float = 0.0


class Summary:
    def __init__(self, experiment: Experiment) -> None:
        self._model, self._players = experiment.arms[0].rules.model, experiment.players
        self._equal_bots = len(set(experiment.lineups[0].names)) == 1
        self._fits = sum(lineup.weights is not None for lineup in experiment.lineups)
        self._moments = Moments(2 * self._players + len(_SPREADS))
        self._histograms = {name: Histogram() for name in _SPREADS}
        self._score_sums: Counter[int] = Counter()  # by power; integers, so that nothing cancels
        self._everybody, self._winners = Ledger(), Ledger()
        self._careers: dict[int, _Career] = defaultdict(_Career)
        self._shared_wins = 0

    @property
    def comparisons(self) -> int:
        return 1

    def add(self, number: int, results: Sequence[Result]) -> None:
        game = results[0]
        if not isinstance(game, Played):
            return
        wins, whole = game.wins, (game.winning_margin, game.spread, game.decisions)
        self._moments.add((*wins, *game.scores, sum(game.scores) / self._players, *whole))
        for score in game.scores:
            self._histograms["score"].add(score, number)
            self._score_sums[1] += score
            self._score_sums[2] += score * score
        for name, value in zip(_SPREADS[1:], whole, strict=True):
            self._histograms[name].add(value, number)
        self._shared_wins += len(game.winners) > 1
        self._everybody.add(game, [1] * self._players)
        self._winners.add(game, wins)
        for dealings, win in zip(game.dealings, wins, strict=False):
            for thing in dealings.offered:
                self._careers[thing].offered += 1
            for thing in dealings.taken:
                career = self._careers[thing]
                career.taken, career.takers_wins = career.taken + 1, career.takers_wins + win
            for thing in dealings.held:
                career = self._careers[thing]
                career.held, career.holders_wins = career.held + 1, career.holders_wins + win

    def data(self) -> Data:
        moments, seats = self._moments, range(self._players)
        rates = [moments.share(seat) for seat in seats]
        scores = [moments.average(self._players + seat) for seat in seats]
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
            "components": [self._component(thing) for thing in sorted(self._careers)],
        }

    def _uneven_seats(self) -> list[int] | None:
        """Those whose win rate isn't the fair share. With unlike bots, a seat's part in that can't be told."""
        if not self._equal_bots or self._players == 1:
            return None
        fair = float(self._moments.mean[: self._players].mean())
        tests = self._players if self._players > 2 else 1
        return [seat for seat in range(self._players) if self._moments.share(seat, ALPHA / tests).excludes(fair)]

    def _spread(self, name: str) -> Data | None:
        histogram, at = self._histograms[name], 2 * self._players + _SPREADS.index(name)
        if not (histogram.least and histogram.most):
            return None
        deviation = self._moments.deviation(at)
        if name == "score":
            count = self._moments.count * self._players
            deviation = ((count * self._score_sums[2] - self._score_sums[1] ** 2) / count / max(1, count - 1)) ** 0.5
        mean, low, high = self._moments.average(at)
        return {
            "mean": mean,
            "low": low,
            "high": high,
            "deviation": deviation,
            "quartiles": [histogram.quantile(share) for share in (0.25, 0.5, 0.75)],
            "min": histogram.least[0],
            "min_game": histogram.least[1],
            "max": histogram.most[0],
            "max_game": histogram.most[1],
            "histogram": [list(pair) for pair in sorted(histogram.counts.items())],
        }

    def _component(self, id_: int) -> Data:
        thing, career = self._model.things[id_], self._careers[id_]
        rate = proportion(career.holders_wins / career.held, career.held) if career.held else Estimate()
        return {
            "component": thing.label,
            "kind": thing.kind.name,
            "title": thing.title,
            "offered": career.offered,
            "taken": career.taken,
            "taken_by_winner": career.takers_wins,
            "held": career.held,
            "held_by_winner": career.holders_wins,
            "holder_win_rate": rate.estimate,
            "holder_win_rate_interval": [rate.low, rate.high],
        }
