"""Workers in this process, for a job that spends its time in C. They start at once, and share what is loaded."""

from __future__ import annotations

from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread

from riad.parallel.batches import Batch, Finished, Job, work


class Threads:
    def __init__(self, job: Job, width: int) -> None:
        self.width, self._job = width, job
        self._finished: SimpleQueue[Finished] = SimpleQueue()

    def submit(self, batch: Batch) -> None:
        Thread(target=lambda: self._finished.put(work(self._job, batch)), daemon=True).start()

    def collect(self) -> Finished:
        while True:
            with suppress(Empty):  # without a timeout, Windows wouldn't let Ctrl-C through
                return self._finished.get(timeout=0.5)

    def close(self) -> None:
        """A thread can't be stopped, but it ends with its batch, and doesn't keep the process from ending."""
