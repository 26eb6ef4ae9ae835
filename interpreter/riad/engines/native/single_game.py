"""One native game, a move at a time."""

from __future__ import annotations

from riad.engines.native.bindings import MOST_ROOM, TO_MOVE, Buffer, Library, Status, slots_of
from riad.engines.native.words import value_of
from riad.engines.python.machine import Position
from riad.ir.values import Value

_LOAD, _BEGIN, _ANSWER, _SAMPLE = range(4)


class NativeGame:
    """Made from a position of the Python engine's. After a step that isn't DONE, its state means nothing."""

    def __init__(self, library: Library, position: Position, room: int = MOST_ROOM) -> None:
        self._library = library
        words = library.more_words()
        start = words.of(slots_of(library.model, position))
        self._buffer = Buffer(library, words, room)
        self._step(_LOAD, start)

    def begin(self) -> Status:
        """Runs a position that has no player to its first decision."""
        return self._step(_BEGIN)

    def answer(self, index: int) -> Status:
        return self._step(_ANSWER, index)

    def sample(self, player: int, seed: int) -> Status:
        """Becomes a game that the player can't tell from this one."""
        return self._step(_SAMPLE, player, seed)

    @property
    def player(self) -> int:
        return int(self._buffer.words[TO_MOVE])

    @property
    def steps_spent(self) -> int:
        """In the last move."""
        return int(self._library.functions.riad_steps_spent(self._buffer.address))

    def slots(self) -> list[Value]:
        """An empty list reads as 0."""
        words = self._buffer.words.data
        return [value_of(word, words) for word in words[: self._library.model.slot_count]]

    def _step(self, what: int, first: int = 0, second: int = 0) -> Status:
        return Status(self._library.functions.riad_step(self._buffer.address, what, first, second))
