"""The bot that takes the move after which its position looks best."""

from __future__ import annotations

from collections.abc import Callable
from heapq import heappop, heappush
from random import Random

from riad.bots.decision import Decision
from riad.bots.judge import Judge
from riad.engines.python.machine import Position
from riad.ir.slots import HEAD, PLAYERS, TOGETHER, State

_FOLLOW_UPS = 3  # how many further moves may be tried, where the first step tells something
_MOST_FOLLOW_UPS = 60  # and where it tells nothing, among many moves


class GreedyBot:
    name = "greedy"

    def __init__(self, judge: Judge) -> None:
        self._judge = judge

    def choose(self, decision: Decision, /) -> str:
        if len(decision.moves) == 1:
            return decision.moves[0]
        return decision.moves[best_move(self._judge, decision.sample().position, decision.random)]


def best_move(judge: Judge, root: Position, random: Random) -> int:
    """The index of the best move. Ties fall by chance.

    A move often only opens further decisions: where to go, then what to buy there. Such a move counts for what those
    tend to bring, and while it may be the best it is followed up, to see what they bring here.
    """
    answer, player = judge.machine.answer, root.player
    lead = lead_of(judge, root.state, player)
    asked = root.stack[0][0]
    # The most hopeful first: (-hope, luck, expected lead, first move, the position if it is to be followed up).
    leaves: list[tuple[float, float, float, int, Position | None]] = []
    position, first, budget = root, -1, _FOLLOW_UPS
    shown: set[float] = set()
    while True:
        for index in range(len(position.moves)):
            after = answer(position, index)
            state, stack = after.state, after.stack
            value = lead(state) if stack else _result(judge, root, after)
            move = index if first < 0 else first
            shown.add(value)
            if follows_up(root, after):
                gain, doubt = judge.prospect(stack, asked)
                heappush(leaves, (round(-value - gain - doubt, 6), random.random(), value + gain, move, after))
            else:
                heappush(leaves, (round(-value, 6), random.random(), value, move, None))
        if first < 0 and len(shown) == 1:
            budget = min(_MOST_FOLLOW_UPS, 5 * (len(root.moves) - 1) ** 2)
        _, _, value, first, best = leaves[0]
        if best is None:
            return first
        budget -= len(best.moves)
        if budget < 0 or all(leaf[3] == first or -leaf[0] < value for leaf in leaves):
            return max(leaves, key=lambda leaf: (round(leaf[2], 6), leaf[1]))[3]
        heappop(leaves)
        position = best


def follows_up(root: Position, later: Position) -> bool:
    """Whether the later decision belongs to what the player began at the root, rather than to what comes next."""
    state, stack, player = later[:3]
    return player == root.player and bool(
        state[HEAD] or (len(stack) >= len(root.stack) and stack[0][0] != root.stack[0][0] and not state[TOGETHER])
    )


def lead_of(judge: Judge, start: State, player: int) -> Callable[[State], float]:
    """The player's lead, but for the others' holdings, which one move seldom changes."""
    worth, points = judge.appraiser(judge.stage(start), player), judge.machine.model.points_slot
    players = len(start[PLAYERS])
    theirs = judge.by_points / (players - 1) if players > 1 else 0.0
    mine, own, first, last = judge.by_points + theirs, points + player, points + 1, points + 1 + players
    return lambda state: worth(state) + mine * state[own] - theirs * sum(state[first:last])


def _result(judge: Judge, root: Position, end: Position) -> float:
    """The final lead, on the scale of `lead_of`."""
    seat = root.player - 1
    left_out = lead_of(judge, root.state, root.player)(root.state) - judge.leads(root.state)[seat]
    return judge.results(end)[seat] + left_out
