"""Values as the words of a native state. runtime/game.h describes them."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Sequence

from riad.ir.values import Value

LIST_TAG = 1 << 61
NO_ROW = -(1 << 63)
_LENGTH = (1 << 32) - 1


class Words:
    """A run of words that will lie at `start` in a state. Equal lists and tables are written once."""

    def __init__(self, start: int) -> None:
        self.start = start
        self.array = array("q")
        self._places: dict[tuple[int, ...], int] = {}

    @property
    def end(self) -> int:
        return self.start + len(self.array)

    def of(self, value: Value) -> int:
        return int(value) if isinstance(value, int) else self.listing([self.of(item) for item in value])

    def listing(self, words: Sequence[int]) -> int:
        return LIST_TAG | self.table(words) << 32 | len(words) if words else 0

    def table(self, words: Iterable[int]) -> int:
        """Gives where they begin."""
        key = tuple(words)
        if key not in self._places:
            self._places[key] = self.end
            self.array.extend(key)
        return self._places[key]

    def blank(self, count: int) -> int:
        """Room that nothing shares."""
        self.array.extend([0] * count)
        return self.end - count


def is_list(word: int) -> bool:
    return word >> 61 == 1


def length_of(word: int) -> int:
    return word & _LENGTH


def value_of(word: int, words: Sequence[int]) -> Value:
    """The empty list comes back as 0."""
    if not is_list(word):
        return word
    first = (word ^ LIST_TAG) >> 32
    return tuple([value_of(item, words) for item in words[first : first + length_of(word)]])
