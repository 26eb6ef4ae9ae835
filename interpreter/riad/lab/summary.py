"""What `simulate` finds: the statistics of many games under one set of rules."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from riad.lab.component_counts import ComponentCounter, Counts
from riad.lab.experiment import Experiment
from riad.lab.intervals import ALPHA, Estimate, Group, Pooled, average, pooled, pooled_groups, share
from riad.lab.ledger import Ledger
from riad.lab.played import Played, by_game, whole_win
from riad.lab.precision import Gauge, Gauges, round_figure
from riad.lab.ranking import MANY, shrunk
from riad.lab.rounds import RoundTotals
from riad.lab.sums import Histogram, Integers, Moments, add_each

Data = dict[str, Any]
_SPREADS = ("score", "winning_margin", "score_spread", "length")
_USUAL_RATE, _USUAL_SCORE = 0.03, 1 / 20  # what a run aims at by default; for one player, of the scores' deviation
_MOSTLY = 0.9


class _Sums(NamedTuple):
    fits: list[Moments]
    histograms: list[Histogram]
    everybody: Ledger
    winners: Ledger
    components: Integers
    rounds: RoundTotals
    counts: Integers  # of the games with a shared win, won on points, and with all players level at halfway


def points_decide(scores: Moments, won_on_points: int, players: int) -> bool:
    """`scores` has one measure, with an entry for each player in each game."""
    return players == 1 or (scores.squares(0) > 0 and won_on_points * players >= _MOSTLY * scores.count)


class Summary:
    """`_at` gives the places of the measures in each fit's moments."""

    def __init__(self, experiment: Experiment) -> None:
        self._experiment, arm, players = experiment, experiment.arms[0], experiment.players
        self._rules, self._clock, self._players = arm.rules, arm.clock, players
        self._bots = list(dict.fromkeys(experiment.lineups[0].names))
        self._counter = ComponentCounter(self._rules.model, players)
        win, names = whole_win(players), experiment.lineups[0].names
        scales: dict[object, int] = {("wins", seat): win for seat in range(players)}
        scales |= {("score", seat): 1 for seat in range(players)} | dict(zip(_SPREADS, (players, 1, 1, 1), strict=True))
        if self._clock:
            scales |= {"lead_changes": 1, "halfway_leader_wins": win**2}
        for bot in self._bots if len(self._bots) > 1 else ():
            scales |= {("wins", bot): win * names.count(bot), ("score", bot): names.count(bot)}
        self._at, self._scales = {name: at for at, name in enumerate(scales)}, list(scales.values())
        self._fits = [Moments(self._scales) for _ in experiment.lineups]
        self._histograms = {name: Histogram() for name in _SPREADS}
        self._everybody, self._winners, self._rounds = Ledger(), Ledger(), RoundTotals()
        self._components = np.zeros((len(self._fits), len(self._counter.ids), len(Counts._fields)), np.int64)
        self._counts = np.zeros(3, np.int64)

    def count(self, arms: Sequence[Played]) -> _Sums:
        played, players = arms[0], self._players
        finished, groups = played.outcomes.finished, self._experiment.groups(played.numbers)
        whole = played.total, played.winning_margin, played.spread, played.outcomes.decisions
        course = (played.lead_changes, played.halfway_leader_wins) if self._clock else ()
        measures = np.vstack([played.wins, played.scores, *whole, *course, *self._by_bot(played)])
        kept = measures if finished.all() else measures.compress(finished, axis=1)
        games = np.flatnonzero(finished) + played.numbers.start
        marks = played.winner_count > 1, played.won_on_points, played.halfway_leaders.all(axis=0) & finished
        return _Sums(
            Moments.by_group(measures, self._scales, groups & finished),
            [Histogram.of(values, games) for values in (kept[players : 2 * players], *kept[2 * players + 1 :][:3])],
            Ledger.of(played, finished),
            Ledger.of(played, played.wins),
            self._counter.count(played, groups),
            RoundTotals.of(played, finished),
            np.array([np.count_nonzero(each) for each in marks]),
        )

    def _by_bot(self, played: Played) -> list[Integers]:
        if len(self._bots) == 1:
            return []
        numbers = np.arange(played.numbers.start, played.numbers.stop)
        sorts = np.array([self._bots.index(name) for name in self._experiment.lineups[0].names])
        seated = np.array([sorts[self._experiment.bot_at(seat, numbers)] for seat in range(self._players)])
        return [
            by_game(each * (seated == bot)) for bot in range(len(self._bots)) for each in (played.wins, played.scores)
        ]

    def add(self, sums: _Sums) -> None:
        add_each(self._fits, sums.fits)
        for histogram, later in zip(self._histograms.values(), sums.histograms, strict=True):
            histogram.add(later)
        self._everybody.add(sums.everybody)
        self._winners.add(sums.winners)
        self._rounds.add(sums.rounds)
        self._components += sums.components
        self._counts += sums.counts

    def gauges(self, *, of_rates: bool = False) -> Gauges:
        if self._players == 1 and not of_rates:
            usual = round_figure(_USUAL_SCORE * self._scores().deviation(0))
            return Gauges("mean_score", usual, [Gauge(self._pooled("score"), ALPHA)])
        whose = [*range(self._players), *self._bots * (len(self._bots) > 1)]
        return Gauges("win_rate", _USUAL_RATE, [Gauge(self._pooled(("wins", each)), ALPHA) for each in whose])

    def data(self) -> Data:
        seats, names = range(self._players), self._experiment.lineups[0].names
        rates = [share(self._pooled(("wins", seat))) for seat in seats]
        scores = [average(self._pooled(("score", seat))) for seat in seats]
        by_reason, by_module = self._winners.by_reason(), self._winners.by_module()
        games, (shared_wins, on_points, level) = self._pooled("length").games, self._counts.tolist()
        by_points = points_decide(self._scores(), on_points, self._players)
        has_leaders = bool(self._clock) and by_points and self._players > 1
        return {
            "games": games,
            "win_rate": [rate.estimate for rate in rates],
            "win_rate_interval": [[rate.low, rate.high] for rate in rates],
            "mean_score": [score.estimate for score in scores],
            "mean_score_interval": [[score.low, score.high] for score in scores],
            "fits": sum(lineup.weights is not None for lineup in self._experiment.lineups),
            "uneven_seats": self._uneven_seats(),
            "shared_wins": shared_wins,
            "points_decide": by_points,
            **{name: self._spread(name) for name in _SPREADS},
            "by_fit": [self._fit(number, fit) for number, fit in enumerate(self._fits) if fit.count],
            "by_bot": [
                {"bot": bot, "seats": names.count(bot)}
                | {"win_rate": share(self._pooled(("wins", bot)))._asdict()}
                | {"mean_score": average(self._pooled(("score", bot)))._asdict()}
                for bot in self._bots
                if len(self._bots) > 1
            ],
            "rounds": self._rounds.data(self._clock, self._players),
            "lead_changes": average(self._pooled("lead_changes"))._asdict() if has_leaders else None,
            "halfway_leader_wins": share(self._pooled("halfway_leader_wins"))._asdict()
            if has_leaders and level < games
            else None,
            "points_by_module": [
                {"module": module, "mean": mean, "winner": by_module.get(module, 0.0)}
                for module, mean in sorted(self._everybody.by_module().items())
            ],
            "points_by_reason": [
                {"reason": key[0], "module": key[1], "mean": mean, "winner": by_reason.get(key, 0.0)}
                for key, mean in sorted(self._everybody.by_reason().items(), key=lambda pair: (-abs(pair[1]), pair[0]))
            ],
            "components": self._component_rows(),
        }

    def _pooled(self, name: object) -> Pooled:
        return pooled(self._fits, self._at[name])

    def _scores(self) -> Moments:
        return Moments.total(self._fits).pooled(range(self._players, 2 * self._players))

    def _fit(self, number: int, fit: Moments) -> Data:
        means = {name: fit.mean(self._at[name]) for name in ("score", "length")}
        rates = [fit.mean(seat) for seat in range(self._players)]
        return {"fit": number, "games": fit.count, "win_rate": rates} | means

    def _uneven_seats(self) -> list[int] | None:
        """Those whose win rate isn't the fair share. With unlike bots in fixed seats, that can't be told."""
        if (len(self._bots) > 1 and not self._experiment.rotates) or self._players == 1:
            return None
        seats = range(self._players)
        fair = Moments.total(self._fits).pooled(seats).mean(0)
        alpha = ALPHA / (self._players if self._players > 2 else 1)
        return [seat for seat in seats if share(self._pooled(("wins", seat)), alpha).excludes(fair)]

    def _spread(self, name: str) -> Data | None:
        histogram = self._histograms[name]
        if not (histogram.least and histogram.most):
            return None
        mean, low, high = average(self._pooled(name))
        whole, at = (self._scores(), 0) if name == "score" else (Moments.total(self._fits), self._at[name])
        return {
            "mean": mean,
            "low": low,
            "high": high,
            "deviation": whole.deviation(at),
            "quartiles": [histogram.quantile(part) for part in (0.25, 0.5, 0.75)],
            "min": histogram.least[0],
            "min_game": histogram.least[1],
            "max": histogram.most[0],
            "max_game": histogram.most[1],
            "histogram": [list(pair) for pair in sorted(histogram.counts.items())],
        }

    def _component_rows(self) -> list[Data]:
        win, rows, rates = whole_win(self._players), list[Data](), []
        for id_, by_fit in zip(self._counter.ids, self._components.swapaxes(0, 1), strict=True):
            if not by_fit.any():
                continue
            thing, counts = self._rules.model.things[id_], Counts(*by_fit.sum(axis=0).tolist())
            rates.append(pooled_groups([_holders(Counts(*each), win) for each in by_fit.tolist()]))
            rate = share(rates[-1])
            rows.append(
                {"component": thing.label, "kind": thing.kind.name, "title": thing.title}
                | {"offered": counts.offered, "taken": counts.taken, "taken_by_winner": counts.takers_wins / win}
                | {"held": counts.held, "held_by_winner": counts.holders_wins / win}
                | {"holder_win_rate": rate.estimate, "holder_win_rate_interval": [rate.low, rate.high]}
            )
        for row, likely in zip(rows, _shrunk_rates(rates), strict=True):
            row["holder_win_rate_shrunk"] = likely and likely._asdict()
        return rows


def _holders(counts: Counts, win: int) -> Group:
    rate = counts.holders_wins / (win * max(1, counts.held))
    return Group(counts.held, rate, counts.held * rate * (1 - rate))


def _shrunk_rates(rates: list[Pooled]) -> list[Estimate | None]:
    """A rate of 0 or 1 in a few games shows no variance of its own, so each one's goes by the rate of all."""
    known = [at for at, each in enumerate(rates) if each.games > 1]
    if len(known) < MANY:
        return [None] * len(rates)
    usual = sum(rates[at].mean * rates[at].games for at in known) / sum(rates[at].games for at in known)
    noisy = [rates[at]._replace(by_luck=usual * (1 - usual) / rates[at].games) for at in known]
    found = dict(zip(known, shrunk(noisy), strict=True))
    return [Estimate(*np.clip(np.array(found[at]), 0, 1).tolist()) if at in found else None for at in range(len(rates))]
