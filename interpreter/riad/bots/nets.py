"""Weights, laid out for the inputs of some rulesets.

A *feature* is a counter's rung in one *view*: 0 for the seat's own things and shared ones, 1 for the mean of its
rivals', and 1 + k for those of the rival who sits k seats on.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from riad.bots.bindings import HIDDEN, NetRecord
from riad.bots.inputs import Inputs
from riad.bots.weights import Facts, Weights, in_steps

_ABOVE = (*range(9), 10, 12, 14, 16, 20, 24, 28, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 256, 384, 512, 1024)
_BELOW = (0, -1, -2, -4, -8, -16, -32, -64, -128, -1024)
# A rung's input goes evenly from 0 to 1 as the count goes from one end to the other. Stored weights go by this order.
RUNGS = [*pairwise((*_ABOVE, 1 << 12, 1 << 14, 1 << 17, 1 << 20)), *((low, high) for high, low in pairwise(_BELOW))]
FEW_RUNGS = 8  # those of a counter that isn't wide
MOST_ROWS = 40_000
MARGIN_WORTH = 0.3  # of a win, for a final lead of the usual size


class Vocabulary:
    """Numbers the features of some rulesets, so that those with one name are one."""

    def __init__(self, tables: Sequence[Inputs]) -> None:
        widths: dict[str, int] = {}
        for sort in (sort for inputs in tables for sort in inputs.counters):
            widths[sort.name] = len(RUNGS) if sort.is_wide else widths.get(sort.name, FEW_RUNGS)
        self.names = list(widths)
        self.numbers = {name: number for number, name in enumerate(widths)}
        self.widths = np.array(list(widths.values()))
        self.firsts = np.cumsum(self.widths) - self.widths
        self.stride = int(self.widths.sum())
        self.views = 1 + max(inputs.most_players for inputs in tables)

    def counters(self, inputs: Inputs) -> NDArray[np.int32]:
        """For each of them: its first feature, its rungs, and whether it goes by seat."""
        numbers = [self.numbers[sort.name] for sort in inputs.counters]
        by_seat = [sort.by_seat for sort in inputs.counters]
        return np.column_stack([self.firsts[numbers], self.widths[numbers], by_seat]).astype(np.int32)

    def features(self, weights: Weights) -> NDArray[np.int64]:
        """By row; -1 where these rulesets have no such feature."""
        numbers = np.array([self.numbers.get(name, -1) for name in weights.names], np.int64)[weights.keys[:, 0]]
        views, rungs = weights.keys[:, 1].astype(np.int64), weights.keys[:, 2]
        is_here = (numbers >= 0) & (views < self.views) & (rungs < self.widths[numbers])
        return np.where(is_here, views * self.stride + self.firsts[numbers] + rungs, -1)

    def keys(self, features: NDArray[np.int32]) -> NDArray[np.int32]:
        """The counter, view and rung of each."""
        views, within = np.divmod(features, self.stride)
        numbers = np.searchsorted(self.firsts, within, "right") - 1
        return np.column_stack([numbers, views, within - self.firsts[numbers]]).astype(np.int32)


class Net:
    """Row 0 is empty. Only a net that `grows` has room for more rows than it came with."""

    def __init__(self, vocabulary: Vocabulary, weights: Weights, *, grows: bool = False) -> None:
        self.vocabulary, self._source = vocabulary, weights
        features = vocabulary.features(weights)
        self._elsewhere, here = features < 0, np.flatnonzero(features >= 0)[: MOST_ROWS - 1]
        count = 1 + len(here)
        room = MOST_ROWS if grows else count
        self.row_of = np.zeros(vocabulary.views * vocabulary.stride, np.uint16)
        self.feature_of, self.rows = np.zeros(room, np.int32), np.zeros((room, HIDDEN), np.int16)
        self.outputs = weights.outputs.astype(np.float32)
        self.row_of[features[here]] = np.arange(1, count)
        self.feature_of[1:count], self.rows[1:count] = features[here], weights.rows[here]
        arrays = self.row_of, self.feature_of, self.rows, self.outputs
        facts = weights.facts
        self.record = NetRecord(*(each.ctypes.data for each in arrays), count, room)
        self.record.all_by_seat, self.record.usual_decisions = not facts.by_points, facts.usual_decisions
        self.record.per_point, self.record.margin_worth = 1 / facts.spread, MARGIN_WORTH * facts.by_points

    def weights(self, facts: Facts, known: NDArray[np.uint32]) -> Weights:
        """With the rows that it came with for other rulesets' features."""
        source, count = self._source, self.record.row_count
        order = 1 + self.feature_of[1:count].argsort()
        others = source.keys[self._elsewhere] + np.array([len(self.vocabulary.names), 0, 0], np.int32)
        keys = np.concatenate([self.vocabulary.keys(self.feature_of[order]), others])
        used, keys[:, 0] = np.unique(keys[:, 0], return_inverse=True)
        names = (*self.vocabulary.names, *source.names)
        steps, scales = in_steps(np.concatenate([self.rows[order], source.rows[self._elsewhere]]))
        return Weights(facts, tuple(names[at] for at in used), keys, steps, scales, self.outputs.copy(), known)
