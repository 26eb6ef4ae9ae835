"""The operations that compiled code calls, under the names by which it calls them."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from riad.engines.python import budget
from riad.engines.python.chance import Chance
from riad.engines.python.events import EVERYBODY
from riad.engines.python.expressions import primitive_name
from riad.engines.python.payments import Payments
from riad.engines.python.pieces import Pieces
from riad.ir import graphs, ops
from riad.ir.slots import LEARNED, LEDGER, MOST_ROUNDS, QUEUE, ROUNDS, TOGETHER, State
from riad.ir.values import Items, bounded


def primitives(pieces: Pieces, chance: Chance) -> dict[str, Any]:
    payments = Payments(pieces.model)
    on_the_state = {
        ops.METERED: budget.metered,
        ops.PER_ITEM: budget.per_item,
        ops.REACH: _charging(graphs.reach),
        ops.REGIONS: _charging(graphs.regions),
        ops.SHORTEST_PATH: _charging(graphs.shortest_path),
        ops.LONGEST_TRAIL: _charging(graphs.longest_trail),
        ops.HOLDER: pieces.holder,
        ops.IN_BOX: pieces.in_box,
        ops.FACE_UP: pieces.face_up,
        ops.UNALIKE: pieces.unalike,
        ops.PAYABLE: payments.payable,
        ops.MEANS: payments.means,
        ops.SPLITS: payments.splits,
        ops.MOVE: pieces.move,
        ops.DRAW: pieces.draw,
        ops.SHUFFLE: pieces.shuffle,
        ops.SHOW: pieces.show,
        ops.SCORE: _score,
        ops.END_SECRETS: _end_secrets,
        ops.ROLL: chance.roll,
        ops.BY_CHANCE: chance.by_chance,
    }
    functions = {op: op.meaning for op in ops.OPERATIONS.values() if op.meaning} | on_the_state
    others = {"bounded": bounded, "enqueue": _enqueue, "count_round": _count_round}
    return {primitive_name(op): each for op, each in functions.items()} | others


def _charging(search: Callable[..., Items]) -> Callable[..., Items]:
    return lambda state, *arguments: search(partial(budget.spend, state), *arguments)


def _score(state: State, player: int, amount: int, reason: Items) -> None:
    state[LEDGER] = ((player, amount, reason), state[LEDGER])


def _count_round(state: State, routine: int) -> None:
    rounds, met, standings = state[ROUNDS]
    if routine == rounds.routine and met < MOST_ROUNDS * rounds.stride:
        state[ROUNDS] = rounds, met + 1, standings if met % rounds.stride else (rounds.standing(state), standings)


def _end_secrets(state: State) -> None:
    state[TOGETHER], state[LEARNED] = None, EVERYBODY


def _enqueue(state: State, frame: Items) -> None:
    budget.spend(state, len(state[QUEUE]) // 16)
    state[QUEUE] += (frame,)
