"""Shares work out over processes or a cluster. It knows nothing of games."""

from riad.parallel.batches import WorkerLostError
from riad.parallel.running import Runner, cores

__all__ = ["Runner", "WorkerLostError", "cores"]
