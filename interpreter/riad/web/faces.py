"""What is printed on each thing: its name, colour, shape and rule text."""

from __future__ import annotations

import re
from typing import Any

from riad.diagnostics import Span
from riad.model import Model, Thing, fields
from riad.model.appearance import COLOURS, hint
from riad.model.things import bare, in_words
from riad.words.faces import face_of

Data = dict[str, Any]


def ref_of(thing: Thing) -> str:
    return f"{thing.kind.name}.{thing.name}"


def place_of(span: Span | None) -> Data | None:
    return {"file": span.file, "line": span.line, "source": span.source.line_text(span.line).strip()} if span else None


class Faces:
    """Gathers the faces of the things that one answer mentions, and of no others."""

    def __init__(self, model: Model, made: dict[str, Data]) -> None:
        self._model, self._made = model, made
        self.used: dict[str, Data] = {}

    def ref(self, thing: Thing) -> str:
        return self._use(ref_of(thing), thing, back=False)

    def any_copy(self, thing: Thing) -> str:
        """For the log, which has no need to tell copies apart."""
        return self._use(
            thing.label if len(thing.copies) > 1 else ref_of(thing),
            thing,
            back=False,
        )

    def back(self, thing: Thing) -> str:
        return self._use(f"{ref_of(thing)} back", thing, back=True)

    def _use(self, ref: str, thing: Thing, *, back: bool) -> str:
        if ref not in self._made:
            self._made[ref] = _face(self._model, thing, back)
        self.used[ref] = self._made[ref]
        return ref


def _face(model: Model, thing: Thing, back: bool) -> Data:
    if thing.kind.name == "player":
        return {"name": thing.title, "seat": thing.id - 1}
    face, hue, shape = face_of(model, thing, back=back), _hue(model, thing), hint(model, thing, "shape")
    name = face.heading if back else thing.short_title
    name, text = (found[1], found[2]) if (found := re.fullmatch(r"([^()]+) \((.+)\)", name)) else (name, "")
    text = text or (thing.own_title if thing.own_title != thing.short_title and not back else "") or thing.caption
    own_costs = [
        line for line in face.costs if line.label.lower() in (it.title.lower() for it in thing.kind.fields.values())
    ]
    rules = [] if thing.kind.counted or thing.caption == text != "" else [*own_costs, *face.lines]
    return {
        "id": thing.entry,
        "title": thing.title,
        "name": name,
        "short": _short_name(thing, name, hue if shape else ""),
        "text": text,
        "rules": rules,
        "hue": hue,
        "price": " and ".join(line.text for line in own_costs),
        "kind": thing.kind.title,
        "tile": bool(thing.kind.zones and (text or rules) and not shape),
        "placed": bool(thing.kind.zones),
        "place": {"file": thing.span.file, "line": thing.span.line},
        "colour": hint(model, thing, "colour"),
        "icon": hint(model, thing, "icon"),
        "shape": shape or ("circle" if thing.kind.counted and hint(model, thing, "colour") else ""),
    }


def _short_name(thing: Thing, name: str, hue: str) -> str:
    """For heaps of small pieces, where a shape and the name of a colour say it all."""
    if hue and not thing.node.text("title"):
        return " ".join([*(in_words(flag) for flag in thing.kind.fields if thing.node.flag(flag)), hue])
    return bare(thing.entry) if thing.kind.counted and bare(thing.entry) in COLOURS else name


def _hue(model: Model, thing: Thing) -> str:
    """The name of what gave the thing its colour, so that the colour can be read as well as seen."""
    colour = hint(model, thing, "colour")
    named = (fields.member(model, thing, name) for name in thing.kind.fields if colour and not thing.kind.counted)
    return next((in_words(other.entry) for other in named if other and hint(model, other, "colour") == colour), "")
