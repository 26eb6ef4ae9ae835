"""The judge in Python, and a bot that looks one move ahead with it. It plays where the native engine can't."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from riad.bots.bindings import WHOLE_INPUT, WHOLE_WEIGHT
from riad.bots.counting import Counts
from riad.bots.decision import Decision
from riad.bots.inputs import Inputs, inputs_for
from riad.bots.nets import RUNGS, Net, Vocabulary
from riad.bots.weights import Weights
from riad.diagnostics import RulesError
from riad.rules import Rules
from riad.runtime.game import Game

_MOST_MOVES = 60  # that are looked at
_LOWS, _HIGHS = np.array(RUNGS).T


class Judge:
    """As runtime/net.c, but for the last digits."""

    def __init__(self, rules: Rules, inputs: Inputs, weights: Weights) -> None:
        self._model, self._inputs, vocabulary = rules.model, inputs, Vocabulary([inputs])
        self._net, self._counters = Net(vocabulary, weights), vocabulary.counters(inputs)

    def worth(self, game: Game, seat: int) -> float:
        """The seat's chance of winning, and a little for its margin."""
        counts, record = Counts(self._model, self._inputs, game.position, seat + 1), self._net.record
        others = counts.points
        margin = np.clip((others.pop(seat) - sum(others) / max(1, len(others))) * record.per_point, -1e4, 1e4)
        if game.is_over:
            winners = game.winners
            win = (seat in winners) / len(winners) if winners else 0.5 / game.players * bool(others)
        else:
            active = self._hidden_sums(counts, seat + 1).clip(0) / (WHOLE_INPUT * WHOLE_WEIGHT * max(1, len(others)))
            of_margin, of_win, (margin_bias, win_bias, win_by_margin, *_) = self._net.outputs
            margin += margin_bias + (active * of_margin).sum()
            odds = win_by_margin * margin + win_bias + (active * of_win).sum()
            power = min(1 + abs(odds) / 256, 1.125) ** 256
            win = (1 if odds < 0 else power) / (1 + power)
        return float(win + record.margin_worth * margin)

    def _hidden_sums(self, counts: Counts, viewer: int) -> np.ndarray:
        net, rivals = self._net, max(1, counts.players - 1)
        entries = []
        for (counter, owner), count in counts.found.items():
            if owner in (0, viewer):
                entries.append((counter, count, 0, rivals))
                continue
            entries.append((counter, count, 1, 1))
            if counts.players > 2 and (self._counters[counter, 2] or net.record.all_by_seat):
                entries.append((counter, count, 1 + (owner - viewer) % counts.players, rivals))
        counters, amounts, views, times = np.array(entries).T
        climbed = WHOLE_INPUT * (amounts[:, None].clip(_LOWS, _HIGHS) - np.clip(0, _LOWS, _HIGHS))
        heights = np.sign(climbed) * (abs(climbed) // (_HIGHS - _LOWS))
        at, rungs = np.nonzero(heights * (np.arange(len(RUNGS)) < self._counters[counters, 1, None]))
        features = views[at] * net.vocabulary.stride + self._counters[counters[at], 0] + rungs
        return np.asarray((heights[at, rungs] * times[at]) @ net.rows[net.row_of[features]])


class HastyBot:
    name = "hasty"

    def __init__(self, rules: Rules, weights: Weights) -> None:
        self._rules, self._weights = rules, weights

    @cached_property
    def _judge(self) -> Judge:
        return Judge(self._rules, inputs_for(self._rules.machine.program, self._rules.key), self._weights)

    def choose(self, decision: Decision, /) -> str:
        moves = decision.random.sample(decision.moves, min(len(decision.moves), _MOST_MOVES))
        if len(moves) == 1:
            return moves[0]
        sample = decision.sample()

        def worth_after(move: str) -> float:
            try:
                (game := sample.clone()).apply(move)
                return self._judge.worth(game, decision.seat)
            except RulesError:
                return -np.inf

        return max(moves, key=worth_after)
