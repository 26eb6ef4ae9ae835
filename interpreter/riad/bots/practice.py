"""The games that a fit learns from, and what is noted of them."""

from __future__ import annotations

import sys
from array import array
from dataclasses import dataclass, field
from random import Random

from riad.bots.decision import stream_key
from riad.bots.features import Amounts, Features
from riad.bots.gifts import rule_carriers, with_piece
from riad.bots.greedy import best_move, follows_up, lead_of
from riad.bots.judge import MANY, Judge, Memo, Weights, situation, situation_name, totaller, win_shares
from riad.diagnostics import RulesError
from riad.engines.python.machine import Position
from riad.ir.slots import PLAYERS, SEED, TOGETHER, State
from riad.rules import Rules
from riad.runtime.game import Game

_SNAPSHOTS = 24  # of one game, about
_WHIMS = 0.06  # the share of moves made at random, so that the fit sees what it wouldn't choose
_GIFTS = 2  # components with rules that each seat is handed, so that rare ones are seen at work
_FURTHEST = 30  # follow-ups that are credited to one decision
_LONGEST = 5_000  # decisions

Row = tuple[tuple[str, ...], "array[float]"]  # names and amounts, which take far less room than a dict


@dataclass(frozen=True)
class Snapshot:
    """A moment between two players' decisions. `played` is the share of the game's decisions before it."""

    played: float
    totals: dict[str, float]
    points: list[int]
    amounts: list[Row]


@dataclass
class Practice:
    """A game that met a fault or didn't end has no snapshots. `gains` lists what followed each situation."""

    decisions: int = 0
    snapshots: list[Snapshot] = field(default_factory=list)
    scores: list[int] = field(default_factory=list)
    wins: list[float] = field(default_factory=list)
    gains: dict[str, list[float]] = field(default_factory=dict)


class Practiser:
    """Plays at random without weights, and otherwise much as `greedy` does, but with the hidden components open."""

    def __init__(self, rules: Rules, players: int, weights: Weights | None) -> None:
        self._rules, self._players, self._machine = rules, players, rules.machine
        self._features = features = Features(rules.model)
        self._judge = None if weights is None else Judge(rules.machine, weights, features)
        self._amounts = Memo(lambda holding: Memo(lambda content: features.amounts(holding, content)), MANY)
        self._gifts = rule_carriers(rules.model)

    def play(self, seed: int, usual_length: int) -> Practice:
        practice, random = Practice(), Random(stream_key("practice", seed))
        gifts = _GIFTS * self._players if self._gifts and usual_length else 0
        gift_times = sorted(random.randrange(usual_length * 2 // 3 + 1) for _ in range(gifts))
        moments: list[tuple[int, State]] = []
        gains: dict[tuple[int, ...], list[float]] = {}
        run: list[Position] = []
        try:
            position, mover = self._rules.new_game(self._players, seed).position, 0
            while position.stack and practice.decisions < _LONGEST:
                if position.player != mover or self._players == 1:
                    while gift_times and gift_times[0] <= practice.decisions and not position.state[TOGETHER]:
                        position = self._with_gift(position, random)
                        del gift_times[0]
                    moments.append((practice.decisions, position.state))
                mover = position.player
                run.append(position)
                position = self._machine.answer(position, self._choice(position, random))
                if position.player != mover:
                    self._note_gains([*run, position], gains)
                    run.clear()
                practice.decisions += 1
            if position.stack:
                return practice
            game = Game(self._machine, position)
            practice.scores, practice.wins = game.scores, win_shares(game)
        except RulesError:
            return practice  # faults are for real games and `riad check` to report; here a gift may be to blame
        step = max(1, round(len(moments) / _SNAPSHOTS))
        kept = moments[random.randrange(step) :: step]
        practice.snapshots = [self._snapshot(made / practice.decisions, state) for made, state in kept]
        for numbers, values in gains.items():
            practice.gains.setdefault(situation_name(self._machine, numbers), []).extend(values)
        return practice

    def _choice(self, position: Position, random: Random) -> int:
        if self._judge is None or len(position.moves) == 1 or random.random() < _WHIMS:
            return random.randrange(len(position.moves))
        state = position.state.copy()
        state[SEED] = random.getrandbits(62)
        return best_move(self._judge, Position(state, *position[1:]), random)

    def _note_gains(self, run: list[Position], gains: dict[tuple[int, ...], list[float]]) -> None:
        """What came after each decision of one player's run, whose end is the last position."""
        if self._judge is None or len(run) < 3:
            return
        lead = lead_of(self._judge, run[0].state, run[0].player)
        leads = [lead(position.state) for position in run]
        for at, root in enumerate(run[:-1]):
            gains.setdefault(situation(root.stack, 0), []).append(leads[-1] - leads[at])
            ahead = range(at + 1, min(len(run) - 1, at + _FURTHEST))
            settled = next((end for end in ahead if not follows_up(root, run[end])), ahead.stop)
            for step in range(at + 1, settled):
                gains.setdefault(situation(run[step].stack, root.stack[0][0]), []).append(leads[settled] - leads[step])

    def _with_gift(self, position: Position, random: Random) -> Position:
        game = Game(self._machine, position)
        return (with_piece(game, random.randrange(self._players), random.choice(self._gifts)) or game).position

    def _snapshot(self, played: float, state: State) -> Snapshot:
        model = self._rules.model
        totals = {store.name: totaller(store)(state) for store in model.stores if store.sort != "limit"}
        points = [state[model.points_slot + player] for player in state[PLAYERS]]
        return Snapshot(played, totals, points, [self._held(state, player) for player in state[PLAYERS]])

    def _held(self, state: State, player: int) -> Row:
        contents = [(holding, state[slot]) for slot, holding in self._features.slots[player]]
        for load in self._features.loads[player]:
            contents += [(load.holding, state[piece + load.offset]) for piece in state[load.zone]]
        held: Amounts = {}
        for holding, content in contents:
            for name, amount in self._amounts[holding][content].items() if content else ():
                held[name] = held.get(name, 0) + amount
        return tuple(map(sys.intern, held)), array("f", held.values())
