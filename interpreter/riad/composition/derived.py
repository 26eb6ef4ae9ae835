"""Declares what other declarations imply: the tokens of a kind that is `held_in` a zone, and the automata's names."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from riad.composition.paths import bare, made_key, put
from riad.diagnostics import Diagnostic
from riad.reading import Mapping, Node, Scalar
from riad.reading.codes import DUPLICATE, MISSING_KEY, WRONG_VALUE


def token_name(name: str) -> str:
    """Of the tokens' kind, or of one member's tokens."""
    return f"{name}_token"


def supply_name(kind: str) -> str:
    return f"{kind}_supply"


def hand_name(held_in: Scalar) -> str:
    return f"{held_in.origin}/" * bool(held_in.origin.strip("*")) + held_in.text.lower()


def declare_derived(tree: Mapping) -> Iterator[Diagnostic]:
    """Runs after every change. Gives the faults."""
    for name, _, kind in list(tree.mapping("kinds").mappings()):
        if held_in := kind.scalar("held_in"):
            yield from _tokens(tree, name, kind, held_in)
    for name, key, automaton in tree.mapping("automata").mappings():
        seat = automaton.scalar("seat") or tree.mapping("players").scalars("max")[0]
        put(automaton, ("seat",), seat, made_key("seat", seat.span))
        yield from _add(tree, "values", name, key, _entry(key, {"is": f"player{seat.text}"}))


def _tokens(tree: Mapping, name: str, kind: Mapping, place: Scalar) -> Iterator[Diagnostic]:
    supply = kind.scalar("supply")
    if not (supply and kind.flag("counted")):
        yield MISSING_KEY.at(place.span, "`held_in` needs `counted: true` and a `supply`, which is how many tokens")
        return
    if limit := kind.mapping("fields").keys.get("limit"):
        yield WRONG_VALUE.at(limit.span, "tokens can be moved past any `limit`", "make players discard instead")
    unit, tokens, members = bare(name), bare(token_name(name)), Mapping(place.span)
    title = kind.text("title") or unit.replace("_", " ")
    for entry, key, member in tree.mapping("components").mapping(name).mappings():
        copies = member.entries.get(supply.text.lower().removeprefix("this."), supply)
        own = {unit: bare(entry), "copies": copies, "title": member.text("title") or bare(entry).replace("_", " ")}
        shared = {each: member.entries[each] for each in ("look", "for_each") if each in member.entries}
        put(members, (token_name(entry),), _entry(key, own | shared), key)
    fields = _entry(place, {unit: _entry(place, {"type": unit})})
    shape = kind.mapping("look").scalar("shape")  # the colours come through the field
    looks = {"look": _entry(place, {"shape": shape})} if shape else {}
    yield from _add(
        tree,
        "kinds",
        token_name(name),
        place,
        _entry(
            place,
            {"title": f"{title} {'card' if shape and shape.text == 'card' else 'token'}", "fields": fields, **looks},
        ),
    )
    put(tree, ("components", token_name(name)), members, place)
    hand = _entry(place, {"of": tokens, "per": "player", "visible": "owner"})
    yield from _add(tree, "zones", hand_name(place), place, hand)
    yield from _add(
        tree, "zones", supply_name(name), place, _entry(place, {"title": "Supply", "of": tokens, "per": unit})
    )


def _entry(place: Scalar, entries: dict[str, str | Node]) -> Mapping:
    nodes = {
        key: replace(place, text=node, offsets=()) if isinstance(node, str) else node for key, node in entries.items()
    }
    return Mapping(place.span, nodes, {key: made_key(key, place.span, place.origin) for key in entries})


def _add(tree: Mapping, section: str, name: str, place: Scalar, entry: Mapping) -> Iterator[Diagnostic]:
    if other := tree.mapping(section).keys.get(name):
        message = f"this declares `{bare(name)}` under `{section}`, which has one already"
        yield DUPLICATE.at(place.span, message, "rename one of them", [(other.span, "the other")])
    put(tree, (section, name), entry, place)
