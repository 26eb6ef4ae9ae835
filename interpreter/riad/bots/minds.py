"""The built-in bots of one game, as the native engine wants them."""

from __future__ import annotations

import ctypes
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from riad.bots.bindings import SPARE_WORDS, InputsRecord, MindsRecord, StyleRecord
from riad.bots.inputs import Inputs
from riad.bots.nets import RUNGS, Net, Vocabulary


class Style(NamedTuple):
    """How a bot searches. `slips` is how many times in a hundred it passes over the best move left."""

    samples: int = 1
    tries: int = 0
    simulations: int = 0
    slips: int = 0


AT_RANDOM = Style(samples=0)


class Tables:
    """A ruleset's inputs, with the features of a vocabulary. They never change, so threads may share them."""

    def __init__(self, inputs: Inputs, vocabulary: Vocabulary) -> None:
        self.inputs, self.vocabulary = inputs, vocabulary
        lists: list[Any] = [inputs.readers, inputs.slot_readers, inputs.owners, inputs.bearers, inputs.first_points]
        lists += [inputs.point_readers, inputs.details, vocabulary.counters(inputs), RUNGS]
        self._arrays = [np.array(each, np.int32) for each in lists]
        addresses = (each.ctypes.data for each in self._arrays)
        self.record = InputsRecord(*addresses, vocabulary.stride, inputs.most_players + 1)


class Minds:
    """They remember what they saw in one buffer, so a new buffer needs new minds. Only practice takes `notes`."""

    def __init__(self, tables: Tables, seats: Sequence[tuple[Style, Net]], notes: int = 0) -> None:
        self._kept: list[object] = [tables, seats]
        slots = len(tables.inputs.owners) + SPARE_WORDS
        counters = len(tables.inputs.counters) * tables.record.owners_per_counter
        self.record = MindsRecord(
            tables.record, *map(self._zeros, (slots, slots, counters, slots, counters)), len(seats)
        )
        self.address = ctypes.addressof(self.record)
        self.notes = [np.zeros(notes + SPARE_WORDS, np.int32) for _ in seats]
        for player, (style, net) in enumerate(seats, 1):
            self.set_style(player, style)
            view = self.record.views[player]
            view.player, view.net = player, ctypes.addressof(net.record)
            view.seen, view.counts = self._zeros(slots), self._zeros(counters)
            view.notes, view.note_room = self.notes[player - 1].ctypes.data, notes

    def set_style(self, player: int, style: Style) -> None:
        self.record.styles[player] = StyleRecord(*style)

    def _zeros(self, words: int) -> int:
        self._kept.append(array := np.zeros(words, np.int64))
        return int(array.ctypes.data)
