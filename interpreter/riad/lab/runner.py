"""Carries an experiment out: plays its games, counts them in order, and keeps what was finished if it is stopped."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from time import monotonic
from typing import Any, NamedTuple, Protocol, TextIO

from riad.diagnostics import RiadError
from riad.lab.blocks import BlockJob, Counted, Tally
from riad.lab.csv_file import csv_head
from riad.lab.experiment import Experiment
from riad.lab.native_games import Notices
from riad.lab.played import Played
from riad.lab.precision import Aim, Gauges
from riad.lab.summary import Data
from riad.parallel import Runner, WorkerLostError
from riad.parallel.interrupts import Gate, handling_interrupts

_MOST_FAILURES = 10_000  # that are listed; the rest are counted
_MOST_FAULTS = 20  # whose lines of rules are kept


class Progress(Notices, Protocol):
    def update(self, done: int, total: int) -> None:
        """Counts each game once for each arm."""


class Forecast(NamedTuple):
    """The time still needed for all the `games`, which are so many `times` those that the gauges tell of."""

    seconds: float
    games: int
    times: float
    gauges: Gauges


@dataclass
class Course:
    """How a run went. `stopped` says why it ended early, if it did."""

    planned: int = 0
    stage: int = 0  # how often the plan has been made anew
    done: int = 0
    decisions: int = 0
    interrupted: bool = False
    stopped: str = ""
    failed: int = 0
    failures: list[Data] = field(default_factory=list)
    details: dict[str, str] = field(default_factory=dict)  # by message
    foreseeing: int = 0  # games in which a bot met a fault only in looking ahead
    first_foreseen: Data | None = None

    def note(self, experiment: Experiment, block: Counted) -> None:
        self.done = block.numbers[-1]
        self.decisions += block.decisions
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
    size: int | Aim,
    tally: Tally[Any],
    progress: Progress,
    *,
    csv: TextIO | None = None,
    jobs: int | None = 1,
    scheduler: str | None = None,
    foresee: Callable[[Forecast], None] | None = None,
) -> Course:
    """Plays so many games, or as many as the aim takes, which depends on nothing but the games themselves.

    What is counted is always the first so many games, so a run that is cut short is a shorter run.
    """
    aim, most = (size, size.most_games) if isinstance(size, Aim) else (None, size)
    job = BlockJob(experiment.prepared(progress, most), tally, with_csv=csv is not None)
    course, gate, arms = Course(planned=min(most, experiment.cycle) if aim else most), Gate(), len(experiment.arms)
    in_percent = bool(aim and aim.in_percent)
    if csv:
        csv.write(csv_head(experiment))
    try:
        with handling_interrupts(gate), Runner(job, jobs, scheduler, job.threads) as runner:
            began, uncounted = 0.0, list[Played]()  # some arms of the next game
            while course.done < course.planned:
                items = course.planned * arms
                for block in runner.map_blocks(items, first=course.done * arms, unit=arms, largest=job.largest):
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
                    if foresee and _can_foresee(course, experiment.cycle, monotonic() - began, aims=bool(aim)):
                        foresee(_forecast(course, runner.seconds_for(items - done), tally.gauges(of_rates=in_percent)))
                        foresee = None
                    progress.update(done, items)
                if aim:
                    gauges = tally.gauges(of_rates=in_percent)
                    more = aim.games_after(course.done, course.decisions, experiment.cycle, gauges)
                    course.planned, course.stage = max(course.done, more), course.stage + 1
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


def _can_foresee(course: Course, cycle: int, seconds: float, *, aims: bool) -> bool:
    """The first games are slow, while the rules are being compiled; but slow bots shouldn't keep the user waiting."""
    if aims:
        return course.stage > 1
    return (course.done >= max(16, 4 * cycle) and seconds > 2) or (course.done >= 3 and seconds > 15)


def _forecast(course: Course, seconds: float, gauges: Gauges) -> Forecast:
    return Forecast(seconds, course.planned, course.planned / course.done, gauges)
