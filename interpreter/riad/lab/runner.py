"""Carries an experiment out: plays its games, counts them in order, and keeps what was finished if it is stopped."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from math import sqrt
from statistics import stdev
from time import monotonic
from typing import Any, NamedTuple, Protocol, TextIO

from riad.diagnostics import RiadError
from riad.lab.blocks import PILOT_SCORES, BlockJob, Counted, Tally
from riad.lab.csv_file import csv_head
from riad.lab.experiment import Experiment
from riad.lab.intervals import ALPHA, normal_quantile
from riad.lab.native_games import Notices
from riad.lab.played import Played
from riad.lab.summary import Data
from riad.parallel import Runner, WorkerLostError
from riad.parallel.interrupts import Gate, handling_interrupts

_MOST_FAILURES = 10_000  # that are listed; the rest are counted
_MOST_FAULTS = 20  # whose lines of rules are kept


class Progress(Notices, Protocol):
    def update(self, done: int, total: int) -> None:
        """Counts each game once for each arm."""


class Forecast(NamedTuple):
    """The time still needed, and half the width that intervals will have."""

    seconds: float
    win_rate: float
    points: float


@dataclass
class Course:
    """How a run went. `stopped` says why it ended early, if it did."""

    done: int = 0
    interrupted: bool = False
    stopped: str = ""
    failed: int = 0
    failures: list[Data] = field(default_factory=list)
    details: dict[str, str] = field(default_factory=dict)  # by message
    foreseeing: int = 0  # games in which a bot met a fault only in looking ahead
    first_foreseen: Data | None = None

    def note(self, experiment: Experiment, block: Counted) -> None:
        self.done = block.numbers[-1]
        self.failed += len(block.failures)
        self.foreseeing += len(block.misgivings)
        if block.misgivings and not self.first_foreseen:
            number, arm, decision = block.misgivings[0]
            self.first_foreseen = {"game": number, "variant": experiment.arms[arm].name, "decision": decision}
        for number, arm, fault in block.failures:
            if len(self.failures) < _MOST_FAILURES:
                where = {"game": number, "seed": experiment.seed_of(number), "variant": experiment.arms[arm].name}
                self.failures.append({**where, "message": fault.message})
            if len(self.details) < _MOST_FAULTS:
                self.details.setdefault(fault.message, fault.details)


def conduct(
    experiment: Experiment,
    games: int,
    tally: Tally[Any],
    progress: Progress,
    *,
    csv: TextIO | None = None,
    jobs: int | None = 1,
    scheduler: str | None = None,
    foresee: Callable[[Forecast], None] = lambda forecast: None,
) -> Course:
    """What is counted is always the first so many games, so a run that is cut short is a shorter run."""
    job = BlockJob(experiment.prepared(progress, games), tally, with_csv=csv is not None)
    course, gate, arms = Course(), Gate(), len(experiment.arms)
    uncounted: list[Played] = []  # some arms of the next game
    pilot: list[int] | None = []
    if csv:
        csv.write(csv_head(experiment))
    try:
        with handling_interrupts(gate), Runner(job, jobs, scheduler) as runner:
            began = 0.0
            for block, scores in runner.map_blocks(games * arms, unit=arms, largest=job.largest):
                began = began or monotonic()
                if not isinstance(block, Counted):
                    uncounted += block
                    if len(uncounted) == arms:
                        block, uncounted = job.counted(uncounted), []
                if isinstance(block, Counted):
                    with gate:
                        tally.add(block.sums)
                        course.note(experiment, block)
                        if csv:
                            csv.write(block.csv)
                done = course.done * arms + len(uncounted)
                if pilot is not None:
                    pilot += scores if len(pilot) < PILOT_SCORES else []
                    if _can_foresee(len(pilot) // experiment.players, monotonic() - began):
                        widths = _half_widths(experiment, games, tally.comparisons, stdev(pilot))
                        foresee(Forecast(runner.seconds_for(games * arms - done), *widths))
                        pilot = None
                progress.update(done, games * arms)
    except KeyboardInterrupt:
        course.interrupted, course.stopped = True, "it was interrupted"
    except WorkerLostError as error:
        lost = job.numbers(error.items[0])
        which = [f"game {number} (seed {experiment.seed_of(number)})" for number in sorted({lost[0], lost[-1]})]
        course.stopped = f"{error}: {' to '.join(which)}"
    except RiadError as error:
        if not course.done:
            raise
        course.stopped = str(error)
    return course


def _can_foresee(games: int, seconds: float) -> bool:
    """The first games are slow, while the rules are being compiled; but slow bots shouldn't keep the user waiting."""
    return (games >= 16 and seconds > 2) or (games >= 3 and seconds > 15)


def _half_widths(experiment: Experiment, games: int, comparisons: int, deviation: float) -> tuple[float, float]:
    """As if paired games had nothing in common, which is the worst that is likely."""
    fair = 1 / experiment.players
    scale = normal_quantile(ALPHA / comparisons) * sqrt(min(2, len(experiment.arms)) / games)
    return min(1.0, scale * sqrt(fair * (1 - fair))), scale * deviation
