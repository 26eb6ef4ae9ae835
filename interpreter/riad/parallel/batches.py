"""What passes between a runner and its workers, wherever they are."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from time import perf_counter
from typing import Any, NamedTuple, Protocol

from riad.diagnostics import RiadError

Job = Callable[[Any], Any]


class Batch(NamedTuple):
    """A run of items, from the one at `start`."""

    start: int
    items: Sequence[Any]


class Finished(NamedTuple):
    """A batch's results. They stop short if the job raised `error`."""

    start: int
    results: list[Any]
    seconds: float
    error: Exception | None = None


class Workers(Protocol):
    @property
    def width(self) -> int:
        """How many batches they can be given at once."""

    def submit(self, batch: Batch) -> None: ...

    def collect(self) -> Finished:
        """Waits for any batch."""

    def close(self) -> None:
        """Abandons what is unfinished."""


class WorkerLostError(RiadError):
    """The same `items` were in hand each time that a worker died."""

    def __init__(self, items: Sequence[Any]) -> None:
        super().__init__(items)
        self.items = items

    def __str__(self) -> str:
        return "a worker process died, and so did the next that was given the same work"


def work(job: Job, batch: Batch) -> Finished:
    began, results = perf_counter(), []
    try:
        for item in batch.items:
            results.append(job(item))
    except Exception as error:
        return Finished(batch.start, results, perf_counter() - began, error)
    return Finished(batch.start, results, perf_counter() - began)
