"""Which components are cards or tiles, and what stands on each side of them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from riad.diagnostics.render import plain
from riad.model import Thing, fields
from riad.model.appearance import hint
from riad.model.things import bare, module_of
from riad.phrasebook import capital, say
from riad.rules import Rules
from riad.words.faces import costs_through, face_of
from riad.workbench.rulebook import Rulebook, entry_path, texts_in

Side = dict[str, Any]  # as cards.typ reads it
_PLAIN = "#e9dfc8"


class Card(NamedTuple):
    thing: Thing
    front: Side
    back: Side


def cards_of(rules: Rules, *, whole_game: bool = False) -> Iterator[Card]:
    """One for each copy. Where there are modules or settings, only of what those add or change."""
    is_changed, book = bool(rules.modules or rules.bundle.settings) and not whole_game, Rulebook(rules)
    made: dict[Thing, Card] = {}
    for thing in rules.model.pieces:
        if hint(rules.model, thing, "shape") in ("", "card") and (_editors(rules, thing) or not is_changed):
            first = thing.copies[0]
            if first not in made:
                is_assumed = any(note.startswith("Assumed") for note in book.notes(entry_path(thing)))
                back = _side(rules, thing, is_assumed, back=True) if thing.back else _plain_back(rules, thing)
                made[first] = Card(first, _side(rules, thing, is_assumed), back)
            yield made[first]


def authors(thing: Thing) -> list[str]:
    """The modules that added it or wrote on it. A setting counts as `*`."""
    nodes = (*thing.node.entries.values(), *thing.kind.node.listed("rules"))
    origins = (module_of(thing.entry), *(text.origin for node in nodes for text in texts_in(node)))
    return list(dict.fromkeys(filter(None, origins)))


def _editors(rules: Rules, thing: Thing) -> list[str]:
    """With those that changed a price which it takes from what it names."""
    named = (fields.member(rules.model, thing, name) for name in thing.kind.fields)
    priced = (other for other in named if other and costs_through(rules.model, other, thing))
    return [*authors(thing), *(module for other in priced for module in authors(other))]


def _side(rules: Rules, thing: Thing, is_assumed: bool, *, back: bool = False) -> Side:
    face = face_of(rules.model, thing, back=back)
    editions = [module.edition for module in rules.composition.modules if module.name in _editors(rules, thing)]
    name = (
        capital(f"{thing.kind.title} {bare(thing.entry)}") if bare(thing.entry).isdigit() else capital(thing.kind.title)
    )
    heading, _, remark = (
        face.heading.removesuffix(")").partition(" (") if face.heading.endswith(")") else (face.heading, "", "")
    )
    heading = name if heading == face.name and bare(thing.entry).isdigit() else heading
    return {
        "heading": plain(heading),
        "icon": plain(hint(rules.model, thing, "icon")),
        "colour": hint(rules.model, thing, "colour") or _PLAIN,
        "traits": [plain(each) for each in ([name] * (name != heading) + [*map(str, face.traits)])],
        "costs": [[plain(label), plain(text)] for label, text in face.costs],
        "lines": [[plain(label), plain(text)] for label, text in face.lines],
        "about": plain(face.about or capital(remark)),
        "footer": plain(" · ".join([*(editions or [rules.title]), *[say("print.assumed")] * is_assumed])),
    }


def _plain_back(rules: Rules, thing: Thing) -> Side:
    """Alike for a whole kind, so that it gives nothing away."""
    return {"kind": plain(capital(thing.kind.title)), "game": plain(rules.title)}
