"""The job that workers are given: play a block of games, and reduce it to the little that the main process needs."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, Protocol, TypeVar

import numpy as np

from riad.lab import native_games
from riad.lab.csv_file import csv_rows
from riad.lab.experiment import Experiment
from riad.lab.played import Played
from riad.lab.precision import Gauges
from riad.lab.python_games import Failed

_MOST_CELLS = 250_000  # in one of a block's arrays; larger blocks save no more time, and cost memory
_SEARCHING_THREADS, _RANDOM_THREADS = 16, 4

Sums = TypeVar("Sums")


class Tally(Protocol[Sums]):
    """The statistics of a run. It can be pickled."""

    def count(self, arms: Sequence[Played]) -> Sums:
        """Sums a block of games up, and changes nothing. Workers do this."""

    def add(self, sums: Sums) -> None:
        """Takes in the next block."""

    def gauges(self, *, of_rates: bool = False) -> Gauges:
        """The intervals that tell how precise the run is so far."""

    def data(self) -> dict[str, Any]: ...


class Counted(NamedTuple):
    """A block of games in all arms. Each failure has its game's number and its arm's index, and they are in order.

    So do `misgivings`, each with the decision at which a bot first met a fault in looking ahead.
    """

    numbers: range
    decisions: int
    sums: Any
    failures: list[tuple[int, int, Failed]]
    misgivings: list[tuple[int, int, int]]
    csv: str


# A slow game's arms are shared out over several blocks, which can't be counted until all are there.
Block = Counted | list[Played]


@dataclass(frozen=True)
class BlockJob:
    """An item is one game in one arm, and they are numbered game by game."""

    experiment: Experiment
    tally: Tally[Any]
    with_csv: bool

    @property
    def largest(self) -> int:
        """How many items a block may have."""
        things = max(len(arm.rules.model.things) for arm in self.experiment.arms)
        return max(1, _MOST_CELLS // (things + 4 * self.experiment.players))

    @property
    def threads(self) -> int:
        """How many threads can play at once before they would wait for one another's turns in Python."""
        if self.experiment.engine is not native_games.play_games or not self.experiment.lineups[0].is_native:
            return 0
        return _SEARCHING_THREADS if self.experiment.lineups[0].searches else _RANDOM_THREADS

    def numbers(self, items: range) -> range:
        arms = len(self.experiment.arms)
        return range(items[0] // arms + 1, items[-1] // arms + 2)

    def __call__(self, items: range) -> Block:
        """The items are of whole games, or else of one game."""
        _keep_freed_memory()
        arms = self.experiment.arms
        played = [self.experiment.play(self.numbers(items), arm) for arm in arms[items[0] % len(arms) :][: len(items)]]
        return self.counted(played) if len(played) == len(arms) else played

    def counted(self, arms: Sequence[Played]) -> Counted:
        numbers = arms[0].numbers
        failures = [(numbers[row], at, why) for at, arm in enumerate(arms) for row, why in arm.outcomes.faults.items()]
        foreseen = [each.outcomes.misgivings for each in arms]
        misgivings = [(numbers[row], at, int(it[row])) for at, it in enumerate(foreseen) for row in np.flatnonzero(it)]
        csv = csv_rows(self.experiment, arms) if self.with_csv else ""
        decisions = sum(int(arm.outcomes.decisions.sum()) for arm in arms)
        return Counted(numbers, decisions, self.tally.count(arms), sorted(failures), sorted(misgivings), csv)


@cache
def _keep_freed_memory() -> None:
    """Once glibc has freed one large array, it stops handing smaller amounts back to the system.

    Otherwise each block's memory is paged in anew, which takes as long as the counting.
    """
    np.empty(16 << 20, np.uint8)
