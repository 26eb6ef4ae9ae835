"""The primitives under the names by which compiled code calls them."""

from __future__ import annotations

from inspect import getmembers, isfunction
from typing import Any

from riad.engines.python import chance
from riad.engines.python.events import EVERYBODY
from riad.engines.python.pieces import Pieces
from riad.ir import costs, functions, limits, lists
from riad.ir.slots import LEARNED, LEDGER, TOGETHER, State
from riad.model import Model


def primitives(model: Model, pieces: Pieces) -> dict[str, Any]:
    purses = costs.Purses(model)
    plain = {
        name: each
        for part in (chance, costs, functions, limits, lists)
        for name, each in getmembers(part, isfunction)
    }
    methods = (
        pieces.move,
        pieces.put,
        pieces.shift,
        pieces.draw,
        pieces.shuffle,
        pieces.show,
        pieces.holder,
        pieces.in_box,
        pieces.face_up,
        pieces.unalike,
    )
    others = (*methods, purses.payable, purses.means, purses.settlements, score, end_secrets, limits.OutOfSteps)
    return plain | {each.__name__: each for each in others}


def score(state: State, player: int, amount: int, reason: tuple[Any, ...]) -> None:
    state[LEDGER] = ((player, amount, reason), state[LEDGER])


def end_secrets(state: State) -> None:
    state[TOGETHER], state[LEARNED] = None, EVERYBODY
