"""Plays members against their earlier selves, to show what training has brought."""

from __future__ import annotations

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from riad.bots.decision import stream_key
from riad.bots.levels import style_of
from riad.bots.minds import Minds
from riad.bots.nets import MARGIN_WORTH, Net
from riad.bots.playing import MAX_DECISIONS
from riad.bots.training import Curriculum
from riad.bots.weights import Facts, Weights
from riad.engines.native.whole_games import WholeGames

NEGLIGIBLE = 0.05  # of the wins
_QUANTILE = NormalDist().inv_cdf(0.975)


class Rung(NamedTuple):
    """The share of `games` that the trained members won against an earlier self, with its 95% interval.

    `practised` and `work` are of that self, as means over the members. `margin` is the trained one's lead in points.
    """

    practised: int
    work: int
    games: int
    win_rate: float
    low: float
    high: float
    margin: float


def duel(curriculum: Curriculum, one: Weights, others: Weights, games: int, member: int) -> NDArray[np.float64]:
    """`one` takes each seat in turn. For each game that was finished, gives its share of the win, and its lead."""
    setting, style = curriculum.settings[0], style_of("greedy", curriculum.rulesets[0])
    own, theirs = (Net(curriculum.vocabulary, each) for each in (one, others))
    first, players, found = stream_key("ladder", member) >> 2, setting.players, []
    free = curriculum.rulesets[0].model.free_seats(players)
    for turn, seat in enumerate(free):
        seats = [(style, own if at == seat else theirs) for at in range(players)]
        seeds = range(first + turn, first + games, len(free))
        played = WholeGames(setting.library, MAX_DECISIONS).play(
            setting.opening,
            seeds,
            new_minds=lambda seats=seats: Minds(setting.tables, seats),  # type: ignore[misc]
        )
        won = (played.winners[played.finished, None] >> np.arange(players) & 1).astype(float)
        scores = played.scores[played.finished]
        lead = scores[:, seat] - (scores.sum(axis=1) - scores[:, seat]) / max(1, players - 1)
        shares = np.where(won.any(axis=1), won[:, seat] / won.sum(axis=1).clip(1), (players > 1) / players)
        found.append(np.column_stack([shares, lead]))
    return np.concatenate(found)


def rung(earlier: Sequence[Weights], duels: Sequence[NDArray[np.float64]]) -> Rung:
    """The interval is Wilson's."""
    results = np.concatenate(duels)
    games, (rate, margin) = len(results), results.mean(axis=0) if len(results) else (0.5, 0.0)
    pull = _QUANTILE**2 / max(games, 1e-9)
    middle, half = (rate + pull / 2) / (1 + pull), sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
    practised, work = (sum(getattr(each.facts, name) for each in earlier) // len(earlier) for name in ("games", "work"))
    return Rung(practised, work, games, float(rate), float(middle - half), float(middle + half), float(margin))


def has_lost(results: NDArray[np.float64], facts: Facts, players: int) -> bool:
    """Whether a bot did worse than par in a duel. Wins and lead are weighed as the bots weigh them."""
    share, lead = results.mean(axis=0) if len(results) else (1.0, 0.0)
    return bool(players > 1 and share + MARGIN_WORTH * facts.by_points * lead / facts.spread < 1 / players)


def has_levelled_off(rungs: Sequence[Rung], work: int, players: int) -> bool | None:
    """Compares with the best self from the first half of the training, since the halfway one may be weak for a while.

    None if the games can't tell, or there are no rivals.
    """
    count = 1 + next(at for at, each in enumerate(rungs) if 2.01 * each.work >= work)
    best = min(rungs[:count], key=lambda each: each.win_rate)
    if players > 1 and best.low > 1 / players:
        return False
    return True if players > 1 and best.high < 1 / players + NEGLIGIBLE else None
