"""Workers on this machine. Unlike the standard pools, these can be stopped at once, and outlive the loss of one."""

from __future__ import annotations

import gc
import multiprocessing
import os
import pickle
import signal
import threading
from contextlib import suppress
from multiprocessing.connection import wait
from typing import Any

from riad.parallel.batches import Batch, Finished, Job, WorkerLostError, work
from riad.parallel.interrupts import handling_interrupts

_SPAWN = multiprocessing.get_context("spawn")  # the one way that every system has


class Processes:
    def __init__(self, job: Job, width: int) -> None:
        self.width = width
        self._job = pickle.dumps(job)
        self._processes: dict[Any, Any] = {}  # by the pipe that leads to each
        self._busy: dict[Any, Batch] = {}
        self._retried: set[int] = set()

    def submit(self, batch: Batch) -> None:
        idle = next((pipe for pipe in self._processes if pipe not in self._busy), None)
        pipe = idle or self._start()
        self._busy[pipe] = batch
        with suppress(OSError):  # a death shows in `collect`
            if idle is None:
                pipe.send_bytes(self._job)
            pipe.send(batch)

    def collect(self) -> Finished:
        while True:
            # Without a timeout, Windows wouldn't let Ctrl-C through.
            ready: list[Any] = wait(list(self._busy), timeout=0.5)
            for pipe in ready:
                batch = self._busy.pop(pipe)
                try:
                    finished: Finished = pipe.recv()
                except (EOFError, OSError):
                    self._stop(pipe)
                    if batch.start in self._retried:
                        return Finished(batch.start, [], 0, WorkerLostError(batch.items))
                    self._retried.add(batch.start)
                    self.submit(batch)
                else:
                    self._retried.discard(batch.start)
                    return finished

    def close(self) -> None:
        for pipe in list(self._processes):
            self._stop(pipe)

    def _start(self) -> Any:
        ours, theirs = _SPAWN.Pipe()
        process = _SPAWN.Process(target=_serve, args=(theirs, gc.get_threshold()), daemon=True)
        # A worker inherits this, so that a Ctrl-C while it starts up prints no traceback.
        with handling_interrupts(signal.SIG_IGN):
            process.start()
            self._processes[ours] = process
        theirs.close()
        return ours

    def _stop(self, pipe: Any) -> None:
        process = self._processes.pop(pipe)
        process.kill()
        process.join()
        pipe.close()


def _serve(pipe: Any, collecting: tuple[int, int, int]) -> None:
    gc.set_threshold(*collecting)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        pickled = pipe.recv_bytes()
        batch = pipe.recv()
        job = pickle.loads(pickled)
        while True:
            pipe.send(work(job, batch))
            batch = pipe.recv()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
