"""Numbered games between bots, under one or more sets of rules."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from riad.bots import Bot, Lineup
from riad.diagnostics import UsageError
from riad.engines.bans import Ban
from riad.engines.outcomes import Outcomes, Rounds, no_outcomes
from riad.engines.python.events import reason_words
from riad.lab import native_games
from riad.lab.give_module import Gift
from riad.lab.merging import diagnosed, merged
from riad.lab.native_games import WORTH_COMPILING, Notices, can_play
from riad.lab.played import Played
from riad.lab.python_games import Diagnosed, Writes, failure, new_game, play_games
from riad.lab.rounds import Clock
from riad.lab.sums import Integers
from riad.model import Model
from riad.rules import Rules
from riad.runtime.game import Game

GAMES_PER_SEED = 1_000_000_000

# Takes what `play_games` takes. The range of seeds may have a step, and all else is the same for all its games.
Engine = Callable[[Rules, int, range, Sequence[Bot], Writes, Sequence[int], Rounds | None, Ban | None], Outcomes]
Numbers = TypeVar("Numbers", int, Integers)


@dataclass(frozen=True)
class Arm:
    """One side of a comparison. It is measured against the arm at the index `base`, unless it is that one.

    Each game singles out one seat, which gets the `gift`, is under the `ban`, or is played by the `bot`.
    """

    name: str
    rules: Rules
    gift: Gift | None = None
    ban: Ban | None = None
    bot: str | None = None
    base: int = 0
    clock: Clock | None = None
    title: str = ""

    @property
    def singles_out(self) -> bool:
        return bool(self.gift or self.ban or self.bot)


@dataclass(frozen=True)
class Experiment:
    """Games count from 1, and a game has the same seed and the same bots in every arm. It can be pickled.

    `lineups` holds one for each fit. A game that `engine` neither finishes nor diagnoses goes to the Python engine.
    """

    arms: tuple[Arm, ...]
    lineups: tuple[Lineup, ...]
    seed: int = 0
    engine: Engine = play_games
    rotates: bool = False
    _bots: dict[tuple[Rules, int], list[Bot]] = field(default_factory=dict, init=False, compare=False)

    def __post_init__(self) -> None:
        if self.rotates and any(arm.rules.model.automata for arm in self.arms):
            raise UsageError("--rotate moves the bots through all seats, and an automaton keeps its own")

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

    @property
    def cycle(self) -> int:
        """In so many games, each seat is singled out once with each fit."""
        return self.players * len(self.lineups)

    @property
    def singles_out(self) -> bool:
        return any(arm.singles_out for arm in self.arms)

    def seed_of(self, number: int) -> int:
        return self.seed * GAMES_PER_SEED + number

    def receiver(self, number: Numbers) -> Numbers:
        """The seat whose turn it is to be singled out. An automaton's turn goes to another."""
        free = self.arms[0].rules.model.free_seats(self.players)
        seat = np.array(free)[(number - 1) % self.players % len(free)]
        return seat if isinstance(number, np.ndarray) else int(seat)

    def receivers(self, numbers: range) -> NDArray[np.bool_]:
        """Marks them, by seat and game."""
        return np.equal.outer(np.arange(self.players), self.receiver(np.arange(numbers.start, numbers.stop)))

    def fit_of(self, number: Numbers) -> Numbers:
        """Each fit serves a whole round of receivers."""
        return (number - 1) // self.players % len(self.lineups)

    def groups(self, numbers: range, count: int | None = None) -> NDArray[np.bool_]:
        """Marks the games of each fit; or of so many groups that take turns as fits do."""
        turns = (np.arange(numbers.start, numbers.stop) - 1) // self.players
        return np.asarray(np.equal.outer(np.arange(count := count or len(self.lineups)), turns % count))

    def bot_at(self, seat: int, number: Numbers) -> Numbers:
        """Its place in the lineup. The rotation slips with each cycle, so that every bot is singled out as often."""
        moved: Numbers = (number - 1 + (number - 1) // self.cycle) * int(self.rotates)
        return (seat - moved) % self.players

    def names(self, number: int) -> list[str]:
        return [self.lineups[0].names[self.bot_at(seat, number)] for seat in range(self.players)]

    def bots(self, number: int, arm: Arm) -> list[Bot]:
        key, others = (arm.rules, self.fit_of(number)), sorted({each.bot for each in self.arms if each.bot})
        if key not in self._bots:
            lineup = self.lineups[key[1]]
            self._bots[key] = replace(lineup, seats=(*lineup.seats, *others)).bots(arm.rules)
        seated = [self._bots[key][self.bot_at(seat, number)] for seat in range(self.players)]
        if arm.bot:
            seated[self.receiver(number)] = self._bots[key][self.players + others.index(arm.bot)]
        return seated

    def ban(self, number: int, arm: Arm) -> Ban | None:
        return arm.ban and arm.ban._replace(player=self.receiver(number) + 1)

    def start(self, number: int, arm: Arm, *, log: bool = False) -> Game:
        return new_game(arm.rules, self.players, self.seed_of(number), self._writes(number, arm), log=log)

    def play(self, numbers: range, arm: Arm) -> Played:
        """Plays consecutive games. The engine gets those that are set up alike in one call."""
        parts = [(_indices(rows), self._play_alike(numbers, rows, arm)) for rows in self._alike(numbers, arm)]
        outcomes, model = merged(len(numbers), parts), arm.rules.model
        reasons = [_words_and_module(model, reason) for reason in outcomes.reasons]
        return Played(numbers, outcomes, reasons, given=np.asarray(outcomes.watched.all(axis=1)))

    def _alike(self, numbers: range, arm: Arm) -> list[range]:
        """Splits the games' rows into few ranges."""
        rows, by_seat = range(len(numbers)), arm.singles_out or self.rotates
        if not by_seat and len(self.lineups) == 1:
            return [rows]
        if not by_seat and len(rows) < self.cycle * self.players:
            starts = rows[(1 - numbers.start) % self.players :: self.players]
            return [each for each in map(range, (0, *starts), (*starts, len(rows))) if each]
        step = self.cycle * (self.players if self.rotates else 1)
        return [rows[at::step] for at in rows[:step]]

    def _play_alike(self, numbers: range, rows: range, arm: Arm) -> Diagnosed:
        first, rules, players = numbers[rows.start], arm.rules, self.players
        seeds = range(self.seed_of(first), self.seed_of(numbers[rows[-1]]) + 1, rows.step)
        watch, rounds = arm.gift.watch if arm.gift else (), arm.clock and arm.clock.rounds
        try:
            how = self.bots(first, arm), self._writes(first, arm), watch, rounds, self.ban(first, arm)
        except Exception as error:  # a user's bot may be missing where a worker runs
            faults = dict.fromkeys(range(len(seeds)), failure(error))
            return Diagnosed(**vars(no_outcomes(rules.model, players, len(seeds), len(watch), rounds)), faults=faults)
        outcomes = self.engine(rules, players, seeds, *how)
        return diagnosed(outcomes, seeds, lambda again: play_games(rules, players, again, *how))

    def _writes(self, number: int, arm: Arm) -> Writes:
        return arm.gift.writes_for(self.receiver(number)) if arm.gift else {}


def _indices(rows: range) -> NDArray[np.intp]:
    return np.arange(rows.start, rows.stop, rows.step)


def _words_and_module(model: Model, reason: tuple[Any, ...]) -> tuple[str, str]:
    return reason_words(model, reason), model.reasons[reason[0]].module
