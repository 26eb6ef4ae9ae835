"""Numbered games between bots, under one or more sets of rules."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from riad.bots import Bot, Lineup
from riad.engines.outcomes import Outcomes, no_outcomes
from riad.engines.python.events import reason_words
from riad.lab import native_games
from riad.lab.give_module import Gift
from riad.lab.merging import diagnosed, merged
from riad.lab.native_games import WORTH_COMPILING, Notices, can_play
from riad.lab.played import Played
from riad.lab.python_games import Diagnosed, Writes, failure, new_game, play_games
from riad.lab.sums import Integers
from riad.model import Model
from riad.rules import Rules
from riad.runtime.game import Game

GAMES_PER_SEED = 1_000_000_000

# Takes what `play_games` takes. The range of seeds may have a step, and the writes are the same for all its games.
Engine = Callable[[Rules, int, range, Sequence[Bot], Writes, Sequence[int]], Outcomes]
Numbers = TypeVar("Numbers", int, Integers)


@dataclass(frozen=True)
class Arm:
    """One side of a comparison. The first arm is the base."""

    name: str
    rules: Rules
    gift: Gift | None = None


@dataclass(frozen=True)
class Experiment:
    """Games count from 1, and a game has the same seed and the same bots in every arm. It can be pickled.

    `lineups` holds one for each fit. A game that `engine` neither finishes nor diagnoses goes to the Python engine.
    """

    arms: tuple[Arm, ...]
    lineups: tuple[Lineup, ...]
    seed: int = 0
    engine: Engine = play_games
    _bots: dict[tuple[Rules, int], list[Bot]] = field(default_factory=dict, init=False, compare=False)

    def __getstate__(self) -> dict[str, Any]:
        return vars(replace(self))  # without the bots that have been made

    def prepared(self, notices: Notices, games: int) -> Experiment:
        """The experiment as workers are to get it. A run calls this once, in the main process, before they start."""
        lineup = self.lineups[0]
        is_worth_it = lineup.searches or (lineup.is_native and games >= WORTH_COMPILING)
        if is_worth_it and can_play([arm.rules for arm in self.arms], notices):
            return replace(self, engine=native_games.play_games)
        return self

    @property
    def players(self) -> int:
        return len(self.lineups[0].seats)

    def seed_of(self, number: int) -> int:
        return self.seed * GAMES_PER_SEED + number

    def receiver(self, number: Numbers) -> Numbers:
        """The seat whose turn it is to get a gift."""
        return (number - 1) % self.players

    def receivers(self, numbers: range) -> NDArray[np.bool_]:
        """Marks them, by seat and game."""
        return np.equal.outer(np.arange(self.players), self.receiver(np.arange(numbers.start, numbers.stop)))

    def fit_of(self, number: Numbers) -> Numbers:
        """Each fit serves a whole round of receivers."""
        return (number - 1) // self.players % len(self.lineups)

    def bots(self, number: int, arm: Arm) -> list[Bot]:
        key = arm.rules, self.fit_of(number)
        if key not in self._bots:
            self._bots[key] = self.lineups[key[1]].bots(arm.rules)
        return self._bots[key]

    def start(self, number: int, arm: Arm, *, log: bool = False) -> Game:
        return new_game(arm.rules, self.players, self.seed_of(number), self._writes(number, arm), log=log)

    def play(self, numbers: range, arm: Arm) -> Played:
        """Plays consecutive games. The engine gets those with the same fit and the same receiver in one call."""
        step = self.players * len(self.lineups) if arm.gift or len(self.lineups) > 1 else 1
        rows = np.arange(len(numbers))
        parts = [(rows[at::step], self._play_alike(numbers[at::step], arm)) for at in range(min(step, len(numbers)))]
        outcomes, model = merged(len(numbers), parts), arm.rules.model
        reasons = [_words_and_module(model, reason) for reason in outcomes.reasons]
        return Played(numbers, outcomes, reasons, given=np.asarray(outcomes.watched.all(axis=1)))

    def _play_alike(self, numbers: range, arm: Arm) -> Diagnosed:
        rules, players, writes = arm.rules, self.players, self._writes(numbers[0], arm)
        seeds = range(self.seed_of(numbers.start), self.seed_of(numbers.stop), numbers.step)
        watch = arm.gift.watch if arm.gift else ()
        try:
            bots = self.bots(numbers[0], arm)
        except Exception as error:  # a user's bot may be missing where a worker runs
            faults = dict.fromkeys(range(len(seeds)), failure(error))
            return Diagnosed(**vars(no_outcomes(rules.model, players, len(seeds), len(watch))), faults=faults)
        outcomes = self.engine(rules, players, seeds, bots, writes, watch)
        return diagnosed(outcomes, seeds, lambda again: play_games(rules, players, again, bots, writes, watch))

    def _writes(self, number: int, arm: Arm) -> Writes:
        return arm.gift.writes_for(self.receiver(number)) if arm.gift else {}


def _words_and_module(model: Model, reason: tuple[Any, ...]) -> tuple[str, str]:
    return reason_words(model, reason), model.reasons[reason[0]].module
