"""Plays runs of games between built-in bots."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from typing import Protocol

import numpy as np

from riad.engines.bans import Ban
from riad.engines.native.bindings import BOTS_ROOM, FIRST_ROOM, MOST_ROOM, Buffer, Library, Run, Status, Tally, slots_of
from riad.engines.native.words import is_list, length_of
from riad.engines.outcomes import Outcomes, Rounds, no_outcomes
from riad.engines.python.machine import Position
from riad.ir.slots import MAX_PLAYERS, MOST_ROUNDS, PLAYERS
from riad.ir.types import ListOf, Type, is_listed
from riad.ir.values import Items, Value

_WORD = 1 << 64
_MOST_REASONS = 1 << 18


class Minds(Protocol):
    address: int


@dataclass
class WholeGames:
    """A run that outgrows its buffers is played again with larger ones, whose sizes are kept for the next."""

    library: Library
    most_decisions: int
    room: int = FIRST_ROOM
    reason_room: int = 256
    points_per_game: int = 4
    standings_per_game: int = 16

    def play(
        self,
        start: Position,
        seeds: range,
        watch: Sequence[int] = (),
        *,
        reseeded: bool = True,
        new_minds: Callable[[], Minds] | None = None,
        rounds: Rounds | None = None,
        ban: Ban | None = None,
    ) -> Outcomes:
        """A game from the position for each seed, which the bots go by. If `reseeded`, so does the game's chance.

        Without minds, every seat plays at random.
        """
        words = self.library.more_words()
        run = Run(words.of(slots_of(self.library.model, start)), len(seeds), self.most_decisions, 0 if reseeded else -1)
        run.first_seed, run.seed_step = seeds.start % _WORD, seeds.step % _WORD
        if reseeded and not all(0 <= seed < _WORD for seed in (*seeds[:1], *seeds[-1:])):
            run.seed_texts = words.of(tuple(tuple(str(seed).encode()) for seed in seeds))
        run.round, run.ban = rounds.routine + 1 if rounds else 0, words.of(ban.as_value) if ban else 0
        stocks, stride = (words.of(rounds.stocks), rounds.stride) if rounds else (0, 0)
        while True:
            found = no_outcomes(self.library.model, len(start.state[PLAYERS]), len(seeds), len(watch), rounds)
            columns = {each.name: getattr(found, each.name) for each in fields(found)} | {
                "watch": np.array(watch, np.int64),
                "points": np.empty((self.points_per_game * (len(seeds) + 16), 4), np.int64),
                "reason_text": np.empty(16 * self.reason_room, np.int64),
                "reasons": np.zeros((self.reason_room, 2 + MAX_PLAYERS), np.int64),
                "standings": np.empty((self.standings_per_game * len(seeds), found.standings.shape[1]), np.int64),
            }
            run.tally = Tally(**{name: column.ctypes.data for name, column in columns.items()})
            tally, run.is_begun = run.tally, False
            tally.watch_count, tally.point_room = len(watch), len(columns["points"])
            tally.text_room, tally.reason_room = len(columns["reason_text"]), len(columns["reasons"])
            tally.standing_room, tally.stocks, tally.round_stride = len(columns["standings"]), stocks, stride
            minds = new_minds() if new_minds else None
            buffer = Buffer(self.library, words, max(self.room, BOTS_ROOM) if minds else self.room)
            run.minds = minds.address if minds else None
            while (status := self.library.functions.riad_play(buffer.address, ctypes.byref(run))) == Status.PAUSED:
                pass
            if status == Status.DONE:
                reasons = self._reasons(iter(columns["reason_text"][: tally.text_length].tolist()))
                points, standings = columns["points"][: tally.point_count], columns["standings"][: tally.standing_count]
                return replace(found, points=points, reasons=reasons, standings=standings)
            if status == Status.OUT_OF_ROOM and self.room < MOST_ROOM:
                self.room *= 8
            elif status == Status.TALLY_FULL and tally.point_count == tally.point_room:
                self.points_per_game *= 4
            elif status == Status.TALLY_FULL and tally.standing_count == tally.standing_room:
                self.standings_per_game = min(4 * self.standings_per_game, MOST_ROUNDS + 2)
            elif status == Status.TALLY_FULL and self.reason_room < _MOST_REASONS:
                self.reason_room *= 4
            else:
                run.drops_large_games = True

    def _reasons(self, text: Iterator[int]) -> list[Items]:
        found = []
        for first in text:
            number, *values = _read_list(first, text)
            types = (part for part in self.library.model.reasons[number].text.parts if not isinstance(part, str))
            found.append((number, *map(_typed, values, types)))
        return found


def _read_list(first: int, text: Iterator[int]) -> Items:
    words = (next(text) for _ in range(length_of(first)))
    return tuple([_read_list(word, text) if is_list(word) else word for word in words])


def _typed(value: Value, type_: Type) -> Value:
    """Only its type tells an empty list from 0."""
    if isinstance(value, int):
        return () if is_listed(type_) else value
    if isinstance(type_, ListOf):
        return tuple([_typed(item, type_.item) for item in value])
    terms: Items = value
    return tuple([(units or (), count) for units, count in terms])
