"""Finds what a name means to the module that wrote it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from riad.checking.codes import AMBIGUOUS_NAME, REMOVED_NAME, UNKNOWN_NAME
from riad.diagnostics import RulesError, Span, did_you_mean
from riad.model import Kind, Site, Store, Thing
from riad.model.things import bare, module_of

Symbol = Kind | Thing | Store | Site
S = TypeVar("S", bound=Symbol)
OUTSIDE = "*"  # the origin of scenarios and settings, which see every module
_NO_NAMES = {"the": "leave it out"} | {
    word: f"it follows a list, as in `players with {word} it.points`; `{function}` gives the {word} of some numbers"
    for word, function in (("lowest", "min"), ("highest", "max"))
}


class AmbiguousName(RulesError):
    """Another operand may yet settle it."""


class Symbols:
    def __init__(self, removed: dict[str, Span]) -> None:
        self._by_name: dict[str, list[Symbol]] = {}
        self._removed = removed

    def add(self, symbol: Symbol) -> None:
        names = {symbol.name, bare(symbol.name)}
        if isinstance(symbol, Thing) and symbol is symbol.copies[0]:
            names |= {symbol.entry, bare(symbol.entry)}
        for name in names:
            self._by_name.setdefault(name, []).append(symbol)

    def add_aliases(self, thing: Thing, names: Iterable[str]) -> None:
        for name in names:
            self._by_name.setdefault(name, []).append(thing)

    def is_taken(self, name: str) -> bool:
        return name in self._by_name

    def every(self, name: str, origin: str, sort: type[S], keep: Callable[[S], object] = bool) -> list[S]:
        """A module's own come first, then the game's, then other modules'. The game sees no module's."""
        named: list[Any] = self._by_name.get(name, [])
        found: list[S] = [symbol for symbol in named if isinstance(symbol, sort) and keep(symbol)]
        for module in (origin, ""):
            if nearest := [symbol for symbol in found if module_of(symbol.name) == module]:
                return nearest
        return found if origin else []

    def find(self, name: str, span: Span, origin: str, sort: type[S], keep: Callable[[S], object] = bool) -> S | None:
        found = self.every(name, origin, sort, keep)
        if len(found) > 1:
            spellings = [f"`{_qualified(symbol)}`" for symbol in found]
            related = [(symbol.span, "declared here") for symbol in found]
            message = f"`{name}` could be {' or '.join(spellings)}"
            raise AmbiguousName(AMBIGUOUS_NAME.at(span, message, f"write {spellings[0]} if that is meant", related))
        return found[0] if found else None

    def counted(self, name: str, span: Span, origin: str) -> Thing | None:
        """Counted things may be named in the singular or the plural."""
        for spelling in (name, name.removesuffix("s"), name.removesuffix("es"), name + "s"):
            if found := self.find(spelling, span, origin, Thing, lambda thing: thing.stock):
                return found
        return None

    def kind(self, name: str, span: Span, origin: str) -> Kind:
        found = self.find(name, span, origin, Kind)
        if found is None:
            raise self.unknown(name, span, "kind", self.names(Kind))
        return found

    def member(self, kind: Kind, name: str, span: Span, origin: str) -> Thing:
        found = self.find(name, span, origin, Thing, lambda thing: thing.kind is kind)
        if found is None:
            known = (bare(thing.entry) for thing in kind.members)
            raise self.unknown(name, span, kind.title, known, f"components.{kind.name}")
        return found

    def names(self, sort: type | tuple[type, ...], keep: Callable[[Any], object] = bool) -> list[str]:
        return [
            name
            for name, symbols in self._by_name.items()
            if "#" not in name and any(isinstance(symbol, sort) and keep(symbol) for symbol in symbols)
        ]

    def unknown(self, name: str, span: Span, what: str, known: Iterable[str], under: str = "") -> RulesError:
        for path, removal in self._removed.items():
            section, _, last = path.rpartition(".")
            if (bare(last) == name and under in ("", section)) or path == under:
                message = f"`{name}` is used here, but a module removes it"
                return RulesError(REMOVED_NAME.at(span, message, related=[(removal, "removed here")]))
        hint = _NO_NAMES.get(name) or did_you_mean(name, (other for other in known if other != name))
        return RulesError(UNKNOWN_NAME.at(span, f"there is no {what} called `{name}`", hint))


def _qualified(symbol: Symbol) -> str:
    if not isinstance(symbol, Thing):
        return symbol.name
    return f'{bare(symbol.kind.name)}."{symbol.entry}"' if "/" in symbol.entry else symbol.label
