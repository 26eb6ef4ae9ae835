"""What the checker found the written rules to mean, kept so that they can be put into words."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Generic, TypeVar

from riad.model.things import Thing

K = TypeVar("K")
V = TypeVar("V")


class Findings(Generic[K, V]):
    """One text may stand on several components, and mean something else on each."""

    def __init__(self) -> None:
        self._found: dict[tuple[K, Thing | None], V] = {}

    def note(self, key: K, carrier: Thing | None, found: V) -> None:
        self._found[key, carrier] = found
        if carrier:
            self._found.setdefault((key, None), found)

    def on_components(self) -> Iterator[tuple[Thing, V]]:
        return ((carrier, found) for (_, carrier), found in self._found.items() if carrier)

    def get(self, key: K, carrier: Thing | None) -> V | None:
        return self._found.get((key, carrier)) or self._found.get((key, None))
