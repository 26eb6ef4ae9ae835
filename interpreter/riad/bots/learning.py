"""Improves a net from the notes of practice. runtime/learning.c does the arithmetic."""

from __future__ import annotations

import ctypes
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from riad.bots.bindings import HIDDEN, WHOLE_WEIGHT, LearnerRecord
from riad.bots.nets import MOST_ROWS, Net
from riad.engines.native.bindings import Library
from riad.engines.stream import Stream, scrambled

_ROW = np.dtype([("weights", "f4", HIDDEN), ("gradient", "f4", HIDDEN), ("state", "f4", 3), ("pace", "f4")])
_MOMENT_BYTES = 4 * HIDDEN + 32
_MOMENTS = 1 << 14  # of one seat in one game
_WIN_BY_MARGIN = 2


@dataclass(frozen=True)
class Method:
    """The settings of training. docs/bots.md says what they do, and what else was tried."""

    rate: float = 0.06
    last_rate: float = 0.04  # as a share of the first
    output_rate: float = 0.003  # as a share of the rate
    floor: float = 3
    trace: float = 0.7
    residual: float = 1
    win_weight: float = 0.5
    first_weights: float = 0.015
    first_outputs: float = 0.1
    shared_pace: float = 0.2
    rivals_pace: float = 0.5
    replays: int = 6
    window: int = 50  # batches
    batch_work: int = 800_000
    tries: int = 12
    gift_odds: int = 80
    stock_odds: int = 150
    whim_odds: int = 40
    opening: int = 8
    fancy_share: int = 40
    fondness: float = 0.1
    new_input_haste: float = 15  # while a trained net adapts to a module, which it does at a fraction of the rate


# For bots that have had a long training. They gain more from new games and short traces than from going over results.
POLISHING = Method(replays=3, trace=0.5)


def first_outputs(method: Method, seed: int, by_points: bool) -> NDArray[np.float32]:
    """Where points decide, the chance of winning begins as a function of the margin alone."""
    outputs, stream = np.zeros((3, HIDDEN), np.float32), Stream(seed)
    for head in range(1 if by_points else 2):
        outputs[head] = [method.first_outputs * (2 * stream.below(2) - 1) for _ in range(HIDDEN)]
    outputs[2, _WIN_BY_MARGIN] = 1.5 * by_points
    return outputs


class Learner:
    """`is_shared` says of each counter of the net's vocabulary whether it tells which things lie in shared places, and
    `haste` how many times as fast as usual it is to be learned.
    """

    def __init__(
        self,
        library: Library,
        net: Net,
        method: Method,
        is_shared: NDArray[np.bool_],
        haste: NDArray[np.float64],
        seed: int,
    ) -> None:
        self._functions, self._net, self._method = library.functions, net, method
        self._is_shared, self._haste, self._seed = is_shared, haste, seed
        self._rows, self._output_rows = np.zeros(MOST_ROWS, _ROW), np.zeros(3, _ROW)
        self._moments = np.empty(_MOMENTS * _MOMENT_BYTES, np.uint8)
        self._count = count = net.record.row_count
        self._rows["weights"][:count] = net.rows[:count] / np.float32(WHOLE_WEIGHT)
        self._rows["pace"][:count] = self._paces(0, count)
        self._output_rows["weights"], self._output_rows["pace"] = net.outputs, 1
        addresses = (each.ctypes.data for each in (self._rows, self._output_rows, self._moments))
        self.record = LearnerRecord(ctypes.addressof(net.record), *addresses, _MOMENTS)
        self.record.trace, self.record.residual = method.trace, method.residual
        self.record.win_weight, self.record.floor = method.win_weight, method.floor

    def study(self, notes: NDArray[np.int32], rate: float) -> None:
        if self._count < self._net.record.row_count:
            self._add_rows(self._count, self._net.record.row_count)
        self.record.rate, self.record.output_rate = rate, rate * self._method.output_rate
        self._functions.riad_study(ctypes.byref(self.record), notes.ctypes.data, len(notes))

    def _add_rows(self, first: int, end: int) -> None:
        """New rows begin with a little noise, without which the hidden units would all learn alike."""
        places = np.arange(first * HIDDEN, end * HIDDEN, dtype=np.uint64).reshape(-1, HIDDEN)
        noise = (scrambled(places + np.uint64(self._seed >> 1)) >> np.uint64(44)) / (1 << 19) - 1
        paces = self._rows["pace"][first:end] = self._paces(first, end)
        self._rows["weights"][first:end] = noise * paces[:, None] * self._method.first_weights
        self._rows["pace"][first:end] *= self._haste[self._net.vocabulary.keys(self._net.feature_of[first:end])[:, 0]]
        self._count = end

    def _paces(self, first: int, end: int) -> NDArray[np.float64]:
        """Most of what rivals have, and of what lies about, matters little, and would only be learned by heart."""
        counters, views, _ = self._net.vocabulary.keys(self._net.feature_of[first:end]).T
        return np.where(
            views, self._method.rivals_pace, np.where(self._is_shared[counters], self._method.shared_pace, 1)
        )
