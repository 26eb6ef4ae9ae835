"""Runs a job over many items, on all cores or on a cluster, and gives the results in order."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from statistics import median_low
from time import perf_counter
from typing import Generic, Self, TypeVar

from riad.parallel.batches import Batch, Finished, Workers

Item = TypeVar("Item")
Result = TypeVar("Result")

_BATCH_SECONDS = 0.3
_LARGEST_BATCH = 1000
_BATCHES_AHEAD = 8  # for each worker: what may wait in memory behind a slow batch
_TIMINGS_KEPT = 25
_TRIAL_SECONDS = 0.5
_WORTH_WORKERS_SECONDS = 3.0


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _most_processes() -> int:
    """More would only use up memory; and Windows can't wait on more than about 60."""
    return min(4 * cores(), 60) if os.name == "nt" else 4 * cores()


class Runner(Generic[Item, Result]):
    """Use it in a `with` block; leaving that stops the workers at once.

    The job is any callable that can be pickled. Each worker gets it once, so it may keep what it has prepared, but
    a result must depend on its item alone. Without `jobs`, all cores are used, unless the work proves too short
    to repay starting them.
    """

    def __init__(self, job: Callable[[Item], Result], jobs: int | None = None, scheduler: str | None = None) -> None:
        self._job, self._jobs, self._scheduler = job, jobs, scheduler
        self._workers: Workers | None = None
        self._timings: deque[float] = deque(maxlen=_TIMINGS_KEPT)  # seconds for an item
        self._seconds = 0.0

    def __enter__(self) -> Self:
        if self._scheduler is not None:
            from riad.parallel.cluster import Cluster

            self._workers = Cluster(self._job, self._scheduler)
        return self

    def __exit__(self, *_: object) -> None:
        if self._workers:
            self._workers.close()
            self._workers = None

    def seconds_for(self, items: int) -> float:
        """How long so many more items should take, by those so far."""
        width = self._workers.width if self._scheduler and self._workers else min(self._jobs or cores(), cores())
        return items * self._pace() / width

    def map(self, items: Sequence[Item]) -> Iterator[Result]:
        """What the job raises is raised in its item's turn. Call this again only after reading it to the end."""
        done = 0
        while done < len(items) and not self._wants_workers(len(items) - done):
            began = perf_counter()
            result = self._job(items[done])
            self._time(1, perf_counter() - began)
            done += 1
            yield result
        if done < len(items):
            if not self._workers:
                from riad.parallel.processes import Processes

                self._workers = Processes(self._job, min(self._jobs or cores(), _most_processes()))
            yield from self._shared_out(self._workers, items, done)

    def _wants_workers(self, left: int) -> bool:
        if self._workers:
            return True
        if self._jobs:
            return self._jobs > 1 and left > 1
        if self._seconds < _TRIAL_SECONDS or left == 1:
            return False
        return left * self._pace() > _WORTH_WORKERS_SECONDS and cores() > 1

    def _shared_out(self, workers: Workers, items: Sequence[Item], done: int) -> Iterator[Result]:
        sent, running = done, 0
        waiting: dict[int, Finished] = {}
        while done < len(items):
            width = workers.width
            while sent < len(items) and running < width and len(waiting) < _BATCHES_AHEAD * width:
                batch = Batch(sent, items[sent : sent + self._batch_size(len(items) - sent, width)])
                workers.submit(batch)
                sent, running = sent + len(batch.items), running + 1
            if finished := waiting.pop(done, None):
                yield from finished.results
                if finished.error:
                    raise finished.error
                done += len(finished.results)
            else:
                finished = workers.collect()
                waiting[finished.start], running = finished, running - 1
                self._time(len(finished.results), finished.seconds)

    def _time(self, items: int, seconds: float) -> None:
        self._timings.append(seconds / max(1, items))
        self._seconds += seconds

    def _pace(self) -> float:
        """The median, since a job's first items are much its slowest."""
        return median_low(self._timings or [0.0])

    def _batch_size(self, left: int, width: int) -> int:
        """Batches shrink towards the end, so that the workers finish together."""
        in_time = int(_BATCH_SECONDS / pace) if (pace := self._pace()) else 1
        return max(1, min(in_time, _LARGEST_BATCH, left // (2 * width)))
