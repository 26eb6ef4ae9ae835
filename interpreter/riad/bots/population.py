"""The weights that bots play by: those of a file, or of a shipped game, adapted to the rules or trained anew."""

from __future__ import annotations

import io
from collections.abc import Callable, Sequence
from functools import cache
from multiprocessing.pool import ThreadPool
from os import PathLike
from threading import Event
from typing import TypeVar

from riad.bots.fingerprints import has_practised
from riad.bots.inputs import inputs_for
from riad.bots.training import Curriculum, trained
from riad.bots.training import Progress as WorkDone
from riad.bots.weights import Weights, packed, read_population, unpacked
from riad.caching import recall, store
from riad.composition.finding import shipped_games
from riad.diagnostics import UsageError
from riad.parallel import cores
from riad.rules import Rules

MEMBERS = 8
_ADAPTING_SHARE, _ADAPTING_PACE = 8, 0.2  # of the default training's work, and of its rate
_KEPT = 60

File = str | PathLike[str]
Progress = Callable[[int, int], None]  # is told how much of how much is done
Result = TypeVar("Result")


def stored_population(rules: Rules, file: File | None) -> list[Weights]:
    """The file's, or else that of the shipped game of this name, if this is that game. It may be empty."""
    if file is not None:
        members = read_population(file)
        if not _is_of_this_game(members[0], rules):
            raise UsageError(f"`{file}` holds bots for quite other rules; `riad train --anew` makes new ones")
        return members
    members = _shipped(rules.name)
    return members if members and _is_of_this_game(members[0], rules) else []


def population(
    rulesets: Sequence[Rules],
    members: Sequence[int],
    file: File | None = None,
    jobs: int | None = 1,
    progress: Progress | None = None,
) -> list[Weights]:
    """These members, fit to play all the rulesets alike. Raises BuildError if they need training, and can't have it.

    A member beyond those that are stored is trained on from one of them.
    """
    stored = stored_population(rulesets[0], file)
    if all(member < len(stored) and has_practised(stored[member].known, rulesets) for member in members):
        return [stored[member] for member in members]
    curriculum = Curriculum(rulesets)
    stored = worth_keeping(curriculum, stored)
    work, pace = _first_training(curriculum, stored)

    def train(member: int, done: WorkDone) -> Weights:
        start = starting_point(curriculum, stored, member)
        if member < len(stored) and has_practised(start.known, rulesets):
            return stored[member]
        return trained(curriculum, start, member, work, done, pace)[-1]

    found = on_threads(train, members, work * len(members), jobs, progress)
    store("latest bots", rulesets[0].name, packed(found[:1]), keep=_KEPT)
    return found


def starting_point(curriculum: Curriculum, stored: Sequence[Weights], member: int) -> Weights:
    return stored[member % len(stored)] if stored else curriculum.beginner(member)


def worth_keeping(curriculum: Curriculum, stored: list[Weights]) -> list[Weights]:
    """None, if they have learned to play for points, and the most points no longer win."""
    return [] if stored and stored[0].facts.by_points and not curriculum.pilot.facts.by_points else stored


def default_training(curriculum: Curriculum, stored: Sequence[Weights]) -> tuple[int, float]:
    """The work and the pace that each member gets from any command; no work if they know these rules."""
    is_needless = stored and all(has_practised(each.known, curriculum.rulesets) for each in stored)
    return (0, 0.0) if is_needless else _first_training(curriculum, stored)


def _first_training(curriculum: Curriculum, stored: Sequence[Weights]) -> tuple[int, float]:
    work = curriculum.pilot.default_work
    return (work // _ADAPTING_SHARE, _ADAPTING_PACE) if stored else (work, 1.0)


def nearest_weights(rules: Rules, file: File | None = None) -> Weights | None:
    """Weights to play by at once: stored ones, or else the last that were trained for a game of this name."""
    if stored := stored_population(rules, file):
        return stored[0]
    latest = recall("latest bots", rules.name)
    found = unpacked(io.BytesIO(latest))[0] if latest else None
    return found if found and _is_of_this_game(found, rules) else None


def on_threads(
    job: Callable[[int, WorkDone], Result],
    members: Sequence[int],
    work: int,
    jobs: int | None,
    progress: Progress | None,
) -> list[Result]:
    """A member to a core. Threads will do, since nearly all the time is spent in C. The caller's tells of progress."""
    done, stopped = dict.fromkeys(members, 0), Event()

    def run(member: int) -> Result:
        def count(more: int) -> None:
            if stopped.is_set():
                raise InterruptedError
            done[member] += more

        return job(member, count)

    with ThreadPool(min(jobs or cores(), cores())) as pool:  # its threads don't keep the process from ending
        results = pool.map_async(run, members, chunksize=1)
        try:
            while not results.ready():
                results.wait(0.1)
                if progress:
                    progress(sum(done.values()), work)
        finally:
            stopped.set()
        return results.get()


@cache
def _shipped(name: str) -> list[Weights]:
    file = shipped_games()[name] / f"{name}.bots" if name in shipped_games() else None
    return read_population(file) if file and file.is_file() else []


def _is_of_this_game(weights: Weights, rules: Rules) -> bool:
    """A user's game may have the name of another, and little else."""
    if has_practised(weights.known, [rules]):
        return True
    names = {sort.name for sort in inputs_for(rules.machine.program, rules.key).counters if sort.name[0] != "@"}
    return 3 * len(names.intersection(weights.names)) > sum(name[0] != "@" for name in weights.names)
