"""Carries an experiment out: plays its games, counts them in order, and keeps what was finished if it is stopped."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import sqrt
from statistics import stdev
from time import monotonic
from typing import NamedTuple, Protocol

from riad.diagnostics import RiadError
from riad.lab.experiment import Experiment, Failed, Played, Result
from riad.lab.intervals import ALPHA, normal_quantile
from riad.lab.summary import Data
from riad.parallel import Runner, WorkerLostError
from riad.parallel.interrupts import Gate, handling_interrupts

_MOST_FAILURES = 10_000  # that are listed; the rest are counted
_MOST_FAULTS = 20  # whose lines of rules are kept
_PILOT_SCORES = 1000


class Sink(Protocol):
    def add(self, number: int, results: Sequence[Result]) -> None:
        """Takes one game's result in each arm."""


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

    def note(self, experiment: Experiment, number: int, results: Sequence[Result]) -> None:
        self.done = number
        for arm, result in zip(experiment.arms, results, strict=True):
            if isinstance(result, Failed):
                self.failed += 1
                if len(self.failures) < _MOST_FAILURES:
                    where = {"game": number, "seed": experiment.seed_of(number), "variant": arm.name}
                    self.failures.append({**where, "message": result.message})
                if len(self.details) < _MOST_FAULTS:
                    self.details.setdefault(result.message, result.details)


def conduct(
    experiment: Experiment,
    games: int,
    sinks: Sequence[Sink],
    *,
    jobs: int | None = 1,
    scheduler: str | None = None,
    comparisons: int = 1,
    progress: Callable[[int, int], None] = lambda done, total: None,
    foresee: Callable[[Forecast], None] = lambda forecast: None,
) -> Course:
    """What is counted is always the first so many games, so a run that is cut short is a shorter run."""
    course, gate, items = Course(), Gate(), experiment.items(games)
    results: list[Result] = []
    pilot: list[float] | None = []
    try:
        with handling_interrupts(gate), Runner(experiment, jobs, scheduler) as runner:
            began = 0.0
            for done, result in enumerate(runner.map(items), 1):
                began = began or monotonic()
                results.append(result)
                if len(results) == len(experiment.arms):
                    with gate:
                        for sink in sinks:
                            sink.add(course.done + 1, results)
                        course.note(experiment, course.done + 1, results)
                    results = []
                if pilot is not None:
                    if isinstance(result, Played) and len(pilot) < _PILOT_SCORES:
                        seats = range(experiment.players)
                        pilot += map(result.margin, seats) if experiment.arms[0].gift else result.scores
                    if _can_foresee(len(pilot) // experiment.players, monotonic() - began):
                        widths = _half_widths(experiment, games, comparisons, stdev(pilot))
                        foresee(Forecast(runner.seconds_for(len(items) - done), *widths))
                        pilot = None
                progress(done, len(items))
    except KeyboardInterrupt:
        course.interrupted, course.stopped = True, "it was interrupted"
    except WorkerLostError as error:
        first, last = (experiment.number_of(error.items[end]) for end in (0, -1))
        which = [f"game {number} (seed {experiment.seed_of(number)})" for number in dict.fromkeys((first, last))]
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
