"""One seat's standing guess at where the hidden components lie.

Redealing costs more than all the rest of a quick decision. With one seed for a whole game, the redeal is the same
for each kind of piece as long as nothing hidden changes, so it is kept. It is still a function of what the seat knows
and of the seed.
"""

from __future__ import annotations

from dataclasses import dataclass
from random import Random

from riad.engines.python.pieces import Pieces
from riad.engines.python.redeal import Deal, Swaps, Unknown, carried_out, joined, kinds_of
from riad.ir.slots import State


@dataclass(slots=True)
class _Kind:
    """What was last seen of one kind's pieces, and dealt from the draws that begin at `start`."""

    ids: range
    slots: slice
    words: list[int]
    hidden: list[int]
    unknown: Unknown
    deal: Deal
    start: int = -1


class Guess:
    def __init__(self, pieces: Pieces, player: int, seed: int) -> None:
        self.seed = seed
        self._pieces, self._player = pieces, player
        draw = Random(seed).random
        self._draws = [draw() for _ in pieces.model.pieces]
        self._kinds: list[_Kind] = []
        self._deal = joined([])

    def __call__(self, real: State) -> tuple[State, Swaps]:
        """The same as `redealt`, with a stream fresh from the seed."""
        if not self._kinds:
            self._kinds = [self._first_seen(real, ids) for ids in kinds_of(self._pieces)]
        start, changed = 0, False
        for kind in self._kinds:
            if self._has_changed(kind, real):
                kind.unknown, kind.start = Unknown(self._pieces, real, kind.ids, self._player), -1
            end = start + kind.unknown.count
            if kind.start != start:
                kind.deal, kind.start, changed = kind.unknown.dealt(self._draws[start:end]), start, True
            start = end
        if changed:
            self._deal = joined([kind.deal for kind in self._kinds])
        return carried_out(self._deal, self._pieces, real), self._deal.swaps

    def _first_seen(self, real: State, ids: range) -> _Kind:
        slots = slice(self._pieces.base + ids.start, self._pieces.base + ids.stop)
        unknown = Unknown(self._pieces, real, ids, self._player)
        return _Kind(ids, slots, real[slots], self._hidden(real[slots]), unknown, self._deal)

    def _hidden(self, words: list[int]) -> list[int]:
        bit = 1 << self._player
        return [0 if word & bit else word for word in words]

    def _has_changed(self, kind: _Kind, real: State) -> bool:
        if (words := real[kind.slots]) != kind.words:
            before, kind.words, kind.hidden = kind.hidden, words, self._hidden(words)
            if kind.hidden != before:
                return True
        return kind.unknown.read_zones(real) != kind.unknown.held
