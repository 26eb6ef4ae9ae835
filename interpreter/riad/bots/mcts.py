"""Monte Carlo tree search, on samples of what the seat can't know."""

from __future__ import annotations

from math import isqrt, log, sqrt
from random import Random

from riad.bots.decision import Decision
from riad.bots.judge import Judge, win_shares
from riad.engines.python.machine import Position
from riad.ir.slots import QUEUE, STREAM_USES
from riad.runtime.game import Game

DEFAULT_SIMULATIONS = 100
_PER_SAMPLE = 25  # four times so many simulations get two samples, nine times three, and so on
_ROLLOUT = range(4, 10)  # decisions: it is cut off at the first change of player within these
_EXPLORATION = 0.25  # of the usual final lead
_WIN = 0.5  # what winning adds to the lead, likewise


class Node:
    """`value` holds each seat's lead if all play the best moves found so far. It is `exact` once no doubt is left.

    `victor` is the player who can force a win, if one is known to.
    """

    __slots__ = ("children", "exact", "position", "value", "victor", "visits")

    def __init__(self, judge: Judge, position: Position, mover: int) -> None:
        self.position = position
        self.children: list[Node] = []
        self.visits = self.victor = 0
        self.exact = not position.stack
        if self.exact:
            shares = win_shares(Game(judge.machine, position))
            self.victor = shares.index(1) + 1 if 1 in shares and len(shares) > 1 else 0
            bonuses = (_WIN * judge.spread * (share - 1 / len(shares)) for share in shares)
            self.value = [lead + bonus for lead, bonus in zip(judge.results(position), bonuses, strict=True)]
            return
        self.value = judge.leads(position.state)
        if position.player == mover:
            gain, others = judge.prospect(position.stack)[0], max(1, len(self.value) - 1)
            self.value = [lead + (gain if at == mover else -gain / others) for at, lead in enumerate(self.value, 1)]

    def merit(self, player: int) -> tuple[int, float]:
        """A forced win comes before all else, and a forced loss after."""
        return 0 if not self.victor else 1 if self.victor == player else -1, self.value[player - 1]

    def update(self) -> None:
        self.visits += 1
        if self.children:
            player = self.position.player
            best = max(self.children, key=lambda child: child.merit(player))
            self.exact = best.victor == player or all(child.exact for child in self.children)
            self.value, self.victor = best.value, best.victor if self.exact else 0


class MctsBot:
    def __init__(self, judge: Judge, simulations: int = DEFAULT_SIMULATIONS) -> None:
        self.name = f"mcts:{simulations}"
        self._judge, self._simulations = judge, simulations

    def choose(self, decision: Decision, /) -> str:
        moves = decision.moves
        if len(moves) == 1:
            return moves[0]
        samples = max(1, isqrt(self._simulations // _PER_SAMPLE))
        roots = [Node(self._judge, decision.sample().position, 0) for _ in range(samples)]
        if self._all_known(roots):
            del roots[1:]
        for number in range(self._simulations):
            self._simulate(roots[number % len(roots)], decision.random)

        def merit(index: int) -> tuple[int, float, float]:
            fates, leads = zip(*(root.children[index].merit(decision.seat + 1) for root in roots), strict=True)
            return sum(fates), round(sum(leads), 6), decision.random.random()

        return moves[max(range(len(moves)), key=merit)]

    def _all_known(self, roots: list[Node]) -> bool:
        """Whether the samples are alike and chance has had no part so far, so that one deep tree serves best."""
        first = roots[0].position.state
        return not first[STREAM_USES] and all(root.position.state[QUEUE:] == first[QUEUE:] for root in roots)

    def _simulate(self, root: Node, random: Random) -> None:
        path = [root]
        while path[-1].children and not path[-1].exact:
            path.append(self._most_promising(path[-1], random))
        # The rollout takes the moves that look best. Its positions stay in the tree.
        mover = 0
        for made in range(_ROLLOUT.stop):
            node = path[-1]
            if node.exact or (node.position.player != mover and made in _ROLLOUT):
                break
            mover = node.position.player
            answer, position = self._judge.machine.answer, node.position
            node.children = [Node(self._judge, answer(position, at), mover) for at in range(len(position.moves))]
            path.append(max(node.children, key=lambda child: child.merit(mover)))
        for node in reversed(path):
            node.update()

    def _most_promising(self, node: Node, random: Random) -> Node:
        seat = node.position.player - 1
        doubt = _EXPLORATION * self._judge.spread * sqrt(log(node.visits + 1))
        return max(
            (child for child in node.children if not child.exact),
            key=lambda child: child.value[seat] + doubt / sqrt(child.visits + 0.5) + 1e-9 * random.random(),
        )
