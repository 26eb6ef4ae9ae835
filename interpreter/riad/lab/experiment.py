"""Numbered games between bots, under one or more sets of rules. An experiment is the job that workers are given."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from riad.bots import Bot, Lineup, moves_by, play_out
from riad.diagnostics import RiadError, RulesError
from riad.diagnostics.render import render
from riad.lab.gifts import Gift
from riad.lab.holdings import Dealings, Watcher
from riad.rules import Rules
from riad.runtime.game import Game, Points

GAMES_PER_SEED = 1_000_000_000


@dataclass(frozen=True)
class Arm:
    """One side of a comparison. The first arm is the base."""

    name: str
    rules: Rules
    gift: Gift | None = None


class Played(NamedTuple):
    """A finished game. Its tuples are by seat; `given` is false if its gift couldn't be handed over."""

    scores: tuple[int, ...]
    winners: tuple[int, ...]
    decisions: int
    points: tuple[list[Points], ...] = ()
    dealings: tuple[Dealings, ...] = ()
    given: bool = True

    @property
    def wins(self) -> list[float]:
        return [1 / len(self.winners) if seat in self.winners else 0.0 for seat in range(len(self.scores))]

    @property
    def spread(self) -> int:
        return max(self.scores) - min(self.scores)

    @property
    def winning_margin(self) -> int:
        return self.margin(self.winners[0]) if len(self.winners) == 1 < len(self.scores) else 0

    def margin(self, seat: int) -> int:
        """Over the best of the others."""
        return self.scores[seat] - max(self.scores[:seat] + self.scores[seat + 1 :], default=0)

    def lead(self, seat: int) -> float:
        """Over the mean of the others."""
        return self.scores[seat] - (sum(self.scores) - self.scores[seat]) / max(1, len(self.scores) - 1)


class Failed(NamedTuple):
    """A game that couldn't be finished. `details` has the lines of the rules too."""

    message: str
    details: str


Result = Played | Failed


@dataclass(frozen=True)
class Experiment:
    """Games count from 1, and a game has the same seed and the same bots in every arm.

    `lineups` holds one for each fit. With `follows_components`, offers and holdings are recorded.
    """

    arms: tuple[Arm, ...]
    lineups: tuple[Lineup, ...]
    seed: int = 0
    follows_components: bool = False
    _bots: dict[tuple[Rules, int], list[Bot]] = field(default_factory=dict, init=False, compare=False)
    _watchers: dict[Rules, Watcher] = field(default_factory=dict, init=False, compare=False)

    def __getstate__(self) -> dict[str, Any]:
        return vars(replace(self))  # without what has been prepared

    @property
    def players(self) -> int:
        return len(self.lineups[0].seats)

    def seed_of(self, number: int) -> int:
        return self.seed * GAMES_PER_SEED + number

    def receiver(self, number: int) -> int:
        """The seat whose turn it is to get a gift."""
        return (number - 1) % self.players

    def fit_of(self, number: int) -> int:
        """Each fit serves a whole round of receivers."""
        return (number - 1) // self.players % len(self.lineups)

    def items(self, games: int) -> range:
        """What to call this with: each game in each arm."""
        return range(games * len(self.arms))

    def number_of(self, item: int) -> int:
        return item // len(self.arms) + 1

    def __call__(self, item: int) -> Result:
        number, arm = self.number_of(item), self.arms[item % len(self.arms)]
        try:
            return self._played(number, arm)
        except Exception as error:
            return failure(error)

    def start(self, number: int, arm: Arm, *, log: bool = False) -> Game:
        if arm.gift:
            return arm.gift.new_game(arm.rules, self.players, self.seed_of(number), self.receiver(number), log=log)
        return arm.rules.new_game(self.players, self.seed_of(number), log=log)

    def bots(self, number: int, arm: Arm) -> list[Bot]:
        key = arm.rules, self.fit_of(number)
        if key not in self._bots:
            self._bots[key] = self.lineups[key[1]].bots(arm.rules)
        return self._bots[key]

    def _played(self, number: int, arm: Arm) -> Played:
        game, bots = self.start(number, arm), self.bots(number, arm)
        dealings: tuple[Dealings, ...] = ()
        if self.follows_components:
            watcher = self._watchers.get(arm.rules) or self._watchers.setdefault(arm.rules, Watcher(arm.rules))
            watcher.begin(self.players)
            for seat, move in moves_by(game, bots):
                watcher.see(game, seat, move)
            decisions, dealings = watcher.decisions, watcher.dealings(game)
        else:
            decisions = play_out(game, bots)
        points = tuple(game.points(seat) for seat in range(self.players))
        given = not arm.gift or arm.gift.was_given(game)
        return Played(tuple(game.scores), tuple(game.winners), decisions, points, dealings, given)


def failure(error: Exception) -> Failed:
    if isinstance(error, RulesError):
        return Failed(str(error), "\n".join(map(render, error.diagnostics)))
    message = str(error) if isinstance(error, RiadError) else f"a fault in Riad: {type(error).__name__}: {error}"
    return Failed(message, message)
