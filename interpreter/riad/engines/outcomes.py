"""What an engine reports of a run of games: a column for each thing that the lab counts."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from riad.ir import nodes as ir
from riad.ir.slots import PLAYERS, State
from riad.ir.types import Member
from riad.ir.values import Value
from riad.model import Model


class Rounds(NamedTuple):
    """A round begins with every `stride`-th beginning of the routine of this number.

    `points` and each of `stocks`, plus a player's id, is a slot.
    """

    routine: int
    stride: int
    points: int
    stocks: tuple[int, ...]

    def standing(self, state: State) -> tuple[int, ...]:
        """Each seat's points, and what all the players together have of each stock."""
        players = state[PLAYERS]
        totals = (sum(state[stock + player] for player in players) for stock in self.stocks)
        return *(state[self.points + player] for player in players), *totals


@dataclass(frozen=True)
class Outcomes:
    """Each array but `points` and `standings` has a row for each game: all zeros if it wasn't `finished`."""

    finished: NDArray[np.bool_]
    decisions: NDArray[np.int64]  # those that were asked, not the forced ones
    misgivings: NDArray[np.int64]  # the first of them, from 1, at which a bot met a fault in looking ahead; or 0
    breaches: NDArray[np.int64]  # how often a banned move was made all the same
    scores: NDArray[np.int64]  # by seat
    winners: NDArray[np.uint16]  # a bit for each seat
    points: NDArray[np.int64]  # rows of game, seat, index into `reasons`, amount; in the order of the games
    reasons: list[tuple[Value, ...]]  # as the ledger has them: an index into the model's reasons, and its values
    offered: NDArray[np.uint16]  # by thing's id, the seats that could choose it; forced choices count
    taken: NDArray[np.uint16]  # by thing's id, the seats that chose it
    places: NDArray[np.int32]  # by thing's id, the slot of the zone where it ended; 0 for none
    watched: NDArray[np.int64]  # the last contents of the slots that the caller asked for
    standings: NDArray[np.int64]  # rows of a game and its standing, as each round begins and at the end; in order


def no_outcomes(model: Model, players: int, games: int, watched: int, rounds: Rounds | None = None) -> Outcomes:
    """Of so many games, none of them finished."""
    by_thing = games, max(model.things) + 1
    return Outcomes(
        finished=np.zeros(games, np.bool_),
        decisions=np.zeros(games, np.int64),
        misgivings=np.zeros(games, np.int64),
        breaches=np.zeros(games, np.int64),
        scores=np.zeros((games, players), np.int64),
        winners=np.zeros(games, np.uint16),
        points=np.zeros((0, 4), np.int64),
        reasons=[],
        offered=np.zeros(by_thing, np.uint16),
        taken=np.zeros(by_thing, np.uint16),
        places=np.zeros(by_thing, np.int32),
        watched=np.zeros((games, watched), np.int64),
        standings=np.zeros((0, 1 + players + len(rounds.stocks if rounds else ())), np.int64),
    )


def chooses_thing(decision: ir.Decide) -> bool:
    """Whether its answers count as offered and taken."""
    return isinstance(decision, ir.Choose) and isinstance(decision.variable.type, Member)
