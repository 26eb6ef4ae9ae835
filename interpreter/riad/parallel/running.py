"""Runs a job over many items, on all cores or on a cluster, and gives the results in order."""

from __future__ import annotations

import os
from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from time import perf_counter
from typing import Generic, Self, TypeVar

from riad.parallel.batches import Batch, Finished, Workers
from riad.parallel.threads import Threads

Item = TypeVar("Item")
Result = TypeVar("Result")
# From the first item not yet sent and the number of workers (0 for none), to the job's next arguments and the number of
# items that those stand for.
Cut = Callable[[int, int], tuple[Sequence[Item], int]]

_BATCH_SECONDS = 0.3
_LARGEST_BATCH = 1000
_BLOCK_GROWTH = 4  # a few quick items are no proof that thousands will be quick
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
    to repay starting them. Up to `threads` workers may share the job itself, in this process.
    """

    def __init__(
        self, job: Callable[[Item], Result], jobs: int | None = None, scheduler: str | None = None, threads: int = 0
    ) -> None:
        self._job, self._jobs, self._scheduler = job, jobs, scheduler
        self._width = min(jobs or cores(), _most_processes())
        self._uses_threads = self._width <= threads
        self._workers: Workers | None = None
        self._timings: deque[tuple[float, int]] = deque(maxlen=_TIMINGS_KEPT)  # seconds for an item, and how many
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

        def cut(start: int, width: int) -> tuple[Sequence[Item], int]:
            size = _batch_size(self._pace(), _LARGEST_BATCH, len(items) - start, width) if width else 1
            return items[start : start + size], size

        return self._run(len(items), cut)

    def map_blocks(
        self: Runner[range, Result], count: int, *, first: int = 0, unit: int = 1, largest: int
    ) -> Iterator[Result]:
        """Like `map`, for a job that takes a whole range of the items `first` to `count` at once, and gives one result.

        Where the ranges are cut depends on timing. One holds whole units of so many items, or else lies within one.
        """

        def cut(start: int, width: int) -> tuple[Sequence[range], int]:
            pace = self._timings[-1][0] if self._timings else 0.0
            proven = max((items for _, items in self._timings), default=1)
            size = _batch_size(pace, min(largest, _BLOCK_GROWTH * proven), count - start, width)
            size = min(size, unit - start % unit) if size < unit or start % unit else size - size % unit
            return [range(start, start + size)], size

        return self._run(count, cut, first)

    def _run(self, count: int, cut: Cut[Item], done: int = 0) -> Iterator[Result]:
        while done < count and not self._wants_workers(count - done):
            (item,), size = cut(done, 0)
            began = perf_counter()
            result = self._job(item)
            self._time(size, perf_counter() - began)
            done += size
            yield result
        if done < count:
            if not self._workers:
                from riad.parallel.processes import Processes

                self._workers = (Threads if self._uses_threads else Processes)(self._job, self._width)
            yield from self._shared_out(self._workers, count, cut, done)

    def _wants_workers(self, left: int) -> bool:
        if self._workers:
            return True
        if self._jobs or self._uses_threads:
            return self._width > 1 and left > 1
        if self._seconds < _TRIAL_SECONDS or left == 1:
            return False
        return left * self._pace() > _WORTH_WORKERS_SECONDS and cores() > 1

    def _shared_out(self, workers: Workers, count: int, cut: Cut[Item], done: int) -> Iterator[Result]:
        sent = done
        sizes: dict[int, int] = {}  # of the batches that are running or waiting, by their starts
        waiting: dict[int, Finished] = {}
        while done < count:
            width = workers.width
            while sent < count and len(sizes) - len(waiting) < width and len(waiting) < _BATCHES_AHEAD * width:
                arguments, sizes[sent] = cut(sent, width)
                workers.submit(Batch(sent, arguments))
                sent += sizes[sent]
            if finished := waiting.pop(done, None):
                yield from finished.results
                if finished.error:
                    raise finished.error
                done += sizes.pop(done)
            else:
                finished = workers.collect()
                waiting[finished.start] = finished
                if not finished.error:
                    self._time(sizes[finished.start], finished.seconds)

    def _time(self, items: int, seconds: float) -> None:
        self._timings.append((seconds / items, items))
        self._seconds += seconds

    def _pace(self) -> float:
        """The median over recent items, since a job's first are much its slowest."""
        timings = sorted(self._timings) or [(0.0, 1)]
        reached = list(accumulate(items for _, items in timings))
        return timings[bisect_left(reached, reached[-1] / 2)][0]


def _batch_size(pace: float, largest: int, left: int, width: int) -> int:
    """Batches shrink towards the end, so that the workers finish together."""
    in_time = int(_BATCH_SECONDS / pace) if pace else 1
    return max(1, min(in_time, largest, left // (2 * width) if width else left))
