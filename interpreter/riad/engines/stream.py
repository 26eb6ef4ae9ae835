"""Random numbers for bots and redeals, which the native engine draws alike. A game's own chance doesn't use them."""

from __future__ import annotations

from typing import Any

_WORD = (1 << 64) - 1
_GAMMA = 0x9E3779B97F4A7C15


def scrambled(number: Any) -> Any:
    """The finishing function of SplitMix64, for an integer or an array of unsigned ones."""
    number = (number ^ number >> 30) * 0xBF58476D1CE4E5B9 & _WORD
    number = (number ^ number >> 27) * 0x94D049BB133111EB & _WORD
    return number ^ number >> 31


def random_pick(seed: int, player: int, made: int) -> int:
    """What the random bot goes by at a seat's decision, after it has `made` so many in the game with this seed."""
    return int(scrambled(scrambled(seed * _GAMMA + player & _WORD) + (made + 1) * _GAMMA & _WORD))


class Stream:
    def __init__(self, seed: int) -> None:
        self._state = seed & _WORD

    def next(self) -> int:
        self._state = self._state + _GAMMA & _WORD
        return int(scrambled(self._state))

    def below(self, count: int) -> int:
        return self.next() % count

    def shuffle(self, items: list[Any]) -> None:
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]
