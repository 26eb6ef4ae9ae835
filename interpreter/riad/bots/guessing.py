"""One seat's standing guess at where the hidden components lie.

Redealing costs more than all the rest of a quick decision. With one seed for a whole game, the redeal is the same
for as long as nothing hidden changes, so it is kept. It is still a function of what the seat knows and of the seed.
"""

from __future__ import annotations

from itertools import compress, count
from operator import is_not, itemgetter
from random import Random

from riad.ir.slots import LIVE, PLAYERS, State
from riad.primitives.pieces import PLACE, PLACE_SHIFT
from riad.runtime.machine import Machine
from riad.runtime.sampling import Swaps, piece_words, redealt


class Guess:
    def __init__(self, machine: Machine, player: int, seed: int) -> None:
        self.seed = seed
        self._machine, self._player = machine, player
        self._words: list[int] = []
        self._unknown: list[int] | None = None
        self._read = itemgetter(0, 0)
        self._as_read: object = None
        self._changes: dict[int, object] = {}
        self._swaps: Swaps = {}

    def __call__(self, real: State) -> tuple[State, Swaps]:
        """The same as `redealt`, with a stream fresh from the seed."""
        pieces = self._machine.pieces
        words, unknown = piece_words(pieces, real), self._unknown
        if words != self._words or unknown is None:
            bit = 1 << self._player
            self._words, unknown = words, [0 if word & bit else word for word in words]
        if unknown != self._unknown or (self._read(real), pieces.belongings(real)) != self._as_read:
            self._unknown = unknown
            return self._redeal(real)
        state = real.copy()
        for slot, content in self._changes.items():
            state[slot] = content
        return state, self._swaps

    def _redeal(self, real: State) -> tuple[State, Swaps]:
        pieces = self._machine.pieces
        state, self._swaps = redealt(self._machine, real, self._player, Random(self.seed))
        written = compress(count(), map(is_not, state, real))
        self._changes = changed = {slot: state[slot] for slot in written if state[slot] != real[slot]}
        places = {word >> PLACE_SHIFT & PLACE for word in set(self._unknown or ())} - {0}
        read = {*changed, *places, *(slot for slot, _ in pieces.referring_slots), PLAYERS}
        if any(pieces.zones[place].active for place in places):
            read.update(range(LIVE, LIVE + len(real[PLAYERS]) + 1))
        self._read = itemgetter(PLAYERS, *read)
        self._as_read = self._read(real), pieces.belongings(real)
        return state, self._swaps
