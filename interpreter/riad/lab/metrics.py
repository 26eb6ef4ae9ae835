"""The measures of one game that runs are compared by, and how the room for error is shared out among them."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from riad.lab.played import Played, by_game, whole_win
from riad.lab.sums import Integers

PRIMARY = 12.0  # the weight of a primary metric; any other has 1


class Metric(NamedTuple):
    """Without a seat, `margin`, `lead` and `win_rate` are those of the seat that is singled out in each game.

    A metric's share of the room for error goes by its `weight`. One that `repeats` others uses none of it up.
    """

    measure: str
    seat: int | None = None
    weight: float = 1.0
    repeats: bool = False

    @property
    def name(self) -> str:
        return self.measure if self.seat is None else f"{self.measure}.player{self.seat + 1}"

    @property
    def is_rate(self) -> bool:
        return self.measure in ("win_rate", "halfway_leader_wins")

    def scale(self, players: int) -> int:
        """What `of` multiplies the metric by, to make it an integer."""
        win = whole_win(players)
        scales = {"win_rate": win, "halfway_leader_wins": win**2, "lead": max(1, players - 1), "mean_score": players}
        return scales.get(self.measure, 1)

    def of(self, played: Played, singled_out: NDArray[np.bool_]) -> Integers:
        match self.measure, self.seat:
            case "win_rate", None:
                return by_game(played.wins * singled_out)
            case "win_rate", int(seat):
                return played.wins[seat, :]
            case "mean_score", None:
                return played.total
            case "mean_score", int(seat):
                return played.scores[seat, :] * played.players
            case "lead", seat:  # over the mean of the others
                own = by_game(played.scores * singled_out) if seat is None else played.scores[seat, :]
                return own * played.players - played.total * (played.players > 1)
            case "margin", _:
                return played.margin(singled_out)
            case "winning_margin", _:
                return played.winning_margin
            case "score_spread", _:
                return played.spread
            case "lead_changes", _:
                return played.lead_changes
            case "halfway_leader_wins", _:
                return played.halfway_leader_wins
        return played.outcomes.decisions


def metrics_for(players: int, *, one_seat: bool, rounds: bool) -> list[Metric]:
    """A seat's score follows from its lead and the mean score; and of two seats, each is the mirror of the other."""
    if one_seat:
        return [Metric("margin", weight=PRIMARY), Metric("win_rate", weight=PRIMARY)][: 1 + (players > 1)]
    score, length = Metric("mean_score", weight=PRIMARY), Metric("length", weight=PRIMARY)
    if players == 1:
        return [score, length]
    two, seats = players == 2, range(players)
    return [
        *(score, Metric("winning_margin"), Metric("score_spread", repeats=two), length),
        *(Metric("win_rate", seat, PRIMARY / (1 if two else players), two and seat > 0) for seat in seats),
        *(Metric("mean_score", seat, 0.25, repeats=True) for seat in seats),
        *(Metric("lead", seat, repeats=two and seat > 0) for seat in seats),
        *((Metric("lead_changes"), Metric("halfway_leader_wins")) if rounds else ()),
    ]
