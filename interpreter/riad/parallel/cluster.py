"""Workers on a Dask cluster. Each batch carries the job, rules and all, so any worker may come or go."""

from __future__ import annotations

import logging
import pickle
import threading
import zlib
from concurrent.futures import CancelledError
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Any

from riad.caching import code_digest
from riad.diagnostics import RiadError, UsageError
from riad.parallel.batches import Batch, Finished, Job, WorkerLostError, work

_CONNECT_SECONDS = 10
_RECOUNT_SECONDS = 2
_PATIENCE_SECONDS = 120  # with a scheduler that has no workers
_prepared = threading.local()  # each thread has its own copy of the job


class Cluster:
    def __init__(self, job: Job, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise UsageError("--scheduler needs Dask: install Riad with its extra `cluster`") from None
        if not address.strip():
            raise UsageError("--scheduler takes the address of a Dask scheduler, such as tcp://HOST:8786")
        self._dask: Any = distributed
        self._address = address
        self._parcel = zlib.compress(pickle.dumps(job))
        self._running: dict[Any, Batch] = {}
        self._done: SimpleQueue[Any] = SimpleQueue()
        self._threads, self._counted, self._manned = 0, -float("inf"), monotonic()
        # The client would log a traceback for a lost scheduler, which is reported here in a line.
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
        try:
            self._client = self._dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError) as error:
            raise UsageError(f"no Dask scheduler answers at `{address}`: {error}") from None

    @property
    def width(self) -> int:
        self._recount()
        return max(1, self._threads)

    def submit(self, batch: Batch) -> None:
        try:
            future = self._client.submit(_work, code_digest(), self._parcel, _Sealed(batch), pure=False)
        except Exception as error:
            raise self._lost() from error
        self._running[future] = batch
        future.add_done_callback(self._done.put)

    def collect(self) -> Finished:
        while True:
            try:
                future = self._done.get(timeout=0.5)
                break
            except Empty:
                self._recount()
        batch = self._running.pop(future)
        try:
            finished: Finished = future.result()
        except self._dask.KilledWorker:
            return Finished(batch.start, [], 0, WorkerLostError(batch.items))
        except CancelledError as error:
            raise self._lost() from error
        except Exception as error:
            raise RiadError(f"a worker of the cluster can't run this: {error}") from error
        return finished

    def close(self) -> None:
        self._running.clear()
        self._client.close()

    def _recount(self) -> None:
        if monotonic() - self._counted < _RECOUNT_SECONDS:
            return
        try:
            self._threads = sum(self._client.nthreads().values())
        except Exception as error:
            raise self._lost() from error
        self._counted = monotonic()
        if self._threads:
            self._manned = self._counted
        elif self._counted - self._manned > _PATIENCE_SECONDS:
            raise RiadError(f"the scheduler at `{self._address}` has had no workers for {_PATIENCE_SECONDS} seconds")

    def _lost(self) -> RiadError:
        return RiadError(f"the scheduler at `{self._address}` no longer answers")


class _Sealed:
    """Dask would look inside a tuple, and take it apart."""

    def __init__(self, batch: Batch) -> None:
        self.batch = batch


def _work(digest: bytes, parcel: bytes, sealed: _Sealed) -> Finished:
    if code_digest() != digest:
        raise RiadError("its Riad has other code than this one; install the same on every machine")
    if getattr(_prepared, "parcel", None) != parcel:
        _prepared.job, _prepared.parcel = pickle.loads(zlib.decompress(parcel)), parcel
    return work(_prepared.job, sealed.batch)
