"""The pieces that are laid over a game, which of them wins over which, and where two collide."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from riad.composition.codes import CONFLICT
from riad.composition.normalising import Inherited, Normaliser
from riad.composition.paths import Path, dotted
from riad.diagnostics import Diagnostic, Span
from riad.reading import Mapping

SETTINGS = "*"


@dataclass(frozen=True, eq=False)
class Layer:
    """A file of the game, a module, one `with` part of a module, or the user's settings."""

    author: Normaliser
    body: Mapping
    notes: Inherited = ()
    partners: frozenset[str] = frozenset()  # the modules that a `with` part is for, and those they require
    sees: frozenset[str] = frozenset()  # the modules whose declarations it may add to
    above: frozenset[str] = frozenset()  # the modules that its module requires or overrides
    corrections: bool = False

    @property
    def origin(self) -> str:
        return self.author.origin

    def wins_over(self, other: Layer) -> bool:
        if SETTINGS in (self.origin, other.origin):
            return other.origin != SETTINGS
        if self.corrections != other.corrections:
            # Only a correction that is expressly `with` a module corrects what that module patches.
            return other.origin in self.partners if self.corrections else self.origin not in other.partners
        if self.origin == other.origin:
            return self.partners > other.partners
        if other.origin in self.partners and not other.partners:
            return True
        return other.origin in self.above and not (self.origin in other.partners and not self.partners)


@dataclass(frozen=True)
class Write:
    """`sweeping` says that the path came from a `*`, or from naming a whole kind."""

    verb: Literal["adds", "patches", "extends", "removes"]
    path: Path
    layer: Layer
    span: Span
    sweeping: bool = False


def winners_last(layers: list[Layer]) -> list[Layer]:
    """The order in which to apply changes. Where neither wins, the given order stands."""
    waiting = {layer: {other for other in layers if layer.wins_over(other)} for layer in layers}
    ordered: list[Layer] = []
    while waiting:
        layer = next((layer for layer, beneath in waiting.items() if beneath.isdisjoint(waiting)), next(iter(waiting)))
        ordered.append(layer)
        del waiting[layer]
    return ordered


class Writes:
    """All that modules have written, by path."""

    def __init__(self) -> None:
        self._at: dict[Path, list[Write]] = defaultdict(list)
        self._inside: dict[Path, list[Write]] = defaultdict(list)

    def add(self, write: Write) -> None:
        alike = (write.layer, write.verb, write.sweeping)
        if any((other.layer, other.verb, other.sweeping) == alike for other in self._at[write.path]):
            return
        self._at[write.path].append(write)
        for length in range(1, len(write.path)):
            self._inside[write.path[:length]].append(write)

    def all(self) -> list[Write]:
        return [write for writes in self._at.values() for write in writes]

    def at_or_inside(self, path: Path) -> list[Write]:
        return self._at.get(path, []) + self._inside.get(path, [])

    def at_or_around(self, path: Path) -> list[Write]:
        return [write for length in range(1, len(path) + 1) for write in self._at.get(path[:length], ())]

    def conflicts(self) -> Iterator[Diagnostic]:
        reported: set[frozenset[Span]] = set()
        for path, writes in self._at.items():
            around = self.at_or_around(path)
            for inner, outer in ((inner, outer) for inner in writes for outer in around):
                pair = frozenset((inner.span, outer.span))
                if pair not in reported and _collide(outer, inner) and not _settled(outer, inner, around):
                    reported.add(pair)
                    yield _conflict(outer, inner, path)


def _collide(outer: Write, inner: Write) -> bool:
    one, other = outer.layer, inner.layer
    if one.origin == other.origin or one.wins_over(other) or other.wins_over(one):
        return False
    match outer.verb, inner.verb:
        case "adds", "adds":
            return outer.path == inner.path
        case ("adds", _) | (_, "adds") | ("extends", "extends") | ("removes", "removes"):
            return False
        case "removes", _:
            return not (outer.sweeping or inner.sweeping)
        case "extends", _:
            return outer.path == inner.path and inner.verb == "patches"
    return True


def _settled(one: Write, other: Write, around: list[Write]) -> bool:
    """Whether a third layer, which wins over both, has the last word anyway."""
    deciding = (write.layer for write in around if write.verb in ("patches", "removes"))
    return "removes" not in (one.verb, other.verb) and any(
        layer.wins_over(one.layer) and layer.wins_over(other.layer) for layer in deciding
    )


def _conflict(outer: Write, inner: Write, path: Path) -> Diagnostic:
    first, second = sorted((outer, inner), key=lambda write: write.layer.origin)
    one, other = first.layer.origin, second.layer.origin
    message = f"`{one}` and `{other}` both write `{dotted(path)}`"
    hint = f"say which wins, with `overrides: [{one}]` in `{other}` or the other way round"
    return CONFLICT.at(second.span, message, hint, [(first.span, f"`{one}` {first.verb} it here")])
