"""Gives each kind that is `like` another what that one declares."""

from __future__ import annotations

from collections.abc import Iterator

from riad.composition.codes import BAD_PATH
from riad.composition.paths import bare, meanings
from riad.diagnostics import Diagnostic, RulesError, did_you_mean
from riad.reading import Mapping, Node, Sequence

_NOT_SHARED = ("title", "about", "board", "like", "held_in")


def share_declarations(kinds: Mapping) -> Iterator[Diagnostic]:
    """Runs after every change, so that a change to the other kind reaches this one. Gives the faults."""
    written = dict(kinds.entries)
    for name, _, kind in list(kinds.mappings()):
        try:
            for other in _likened(name, written):
                kind = _joined(other, kind)
            kinds.entries[name] = kind
        except RulesError as error:
            yield from error.diagnostics


def _likened(name: str, kinds: dict[str, Node]) -> Iterator[Mapping]:
    """The kind that it is like, the one that this is like, and so on."""
    seen, kind = {name}, kinds[name]
    while isinstance(kind, Mapping) and (like := kind.scalar("like")):
        found = meanings(kinds, like.text, like.origin)
        if len(found) != 1:
            hint = " or ".join(f"`{each}`" for each in found) or did_you_mean(like.text, map(bare, kinds))
            message = f"there {'are several kinds' if found else 'is no kind'} called `{like.text}`"
            raise RulesError(BAD_PATH.at(like.span, message, f"write {hint}" if found else hint))
        if found[0] in seen:
            raise RulesError(BAD_PATH.at(like.span, f"this makes `{like.text}` like itself"))
        seen.add(found[0])
        if isinstance(kind := kinds[found[0]], Mapping):
            yield kind


def _joined(other: Mapping, own: Mapping) -> Mapping:
    shared = {key: node for key, node in other.entries.items() if key not in _NOT_SHARED}
    joined = Mapping(own.span, shared | own.entries, {key: other.keys[key] for key in shared} | own.keys)
    match shared.get("fields"), own.entries.get("fields"):
        case Mapping() as first, Mapping() as second:
            joined.entries["fields"] = Mapping(second.span, first.entries | second.entries, first.keys | second.keys)
    match shared.get("rules"), own.entries.get("rules"):
        case Sequence() as earlier, Sequence() as later:
            joined.entries["rules"] = Sequence(earlier.items + later.items, later.span)
    return joined
