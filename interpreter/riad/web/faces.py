"""What is printed on each thing: its name, colour, shape and rule text."""

from __future__ import annotations

import re
from typing import Any

from riad.diagnostics import Span
from riad.ir.types import ACTION, COST, EFFECT, NUMBER
from riad.model import Model, Thing
from riad.model.things import bare, in_words
from riad.reading.nodes import Mapping
from riad.web import fields
from riad.web.looks import COLOURS, Looks

Data = dict[str, Any]


def ref_of(thing: Thing) -> str:
    return f"{thing.kind.name}.{thing.name}"


def place_of(span: Span | None) -> Data | None:
    return {"file": span.file, "line": span.line, "source": span.source.line_text(span.line).strip()} if span else None


class Faces:
    """Gathers the faces of the things that one answer mentions, and of no others."""

    def __init__(self, model: Model, looks: Looks, made: dict[Thing, Data]) -> None:
        self._model, self._looks, self._made = model, looks, made
        self.used: dict[str, Data] = {}

    def ref(self, thing: Thing) -> str:
        if thing not in self._made:
            self._made[thing] = _face(self._model, self._looks, thing)
        self.used[ref_of(thing)] = self._made[thing]
        return ref_of(thing)


def _face(model: Model, looks: Looks, thing: Thing) -> Data:
    if thing.kind.name == "player":
        return {"name": thing.title, "seat": thing.id - 1}
    (name, text), hue, shape = _name_and_text(thing), _hue(model, looks, thing), looks.hint(thing, "shape")
    captioned = bool(thing.kind.node.text("caption")) and not thing.node.text("title")
    rules = [] if captioned or thing.kind.counted else _rules(thing)
    return {
        "id": thing.entry,
        "title": thing.title,
        "name": name,
        "short": _short_name(thing, name, hue if shape else ""),
        "text": text,
        "rules": rules,
        "hue": hue,
        "kind": thing.kind.title,
        "tile": bool(thing.kind.zones and (text or rules) and not shape),
        "placed": bool(thing.kind.zones),
        "place": {"file": thing.span.file, "line": thing.span.line},
        "colour": looks.hint(thing, "colour"),
        "icon": looks.hint(thing, "icon"),
        "shape": shape or ("circle" if thing.kind.counted and looks.hint(thing, "colour") else ""),
    }


def _short_name(thing: Thing, name: str, hue: str) -> str:
    """For heaps of small pieces, where a shape and the name of a colour say it all."""
    if hue and not thing.node.text("title"):
        return " ".join([*(in_words(flag) for flag in thing.kind.fields if thing.node.flag(flag)), hue])
    return bare(thing.entry) if thing.kind.counted and bare(thing.entry) in COLOURS else name


def _hue(model: Model, looks: Looks, thing: Thing) -> str:
    """The name of what gave the thing its colour, so that the colour can be read as well as seen."""
    colour = looks.hint(thing, "colour")
    named = (fields.member(model, thing, name) for name in thing.kind.fields if colour and not thing.kind.counted)
    return next((in_words(other.entry) for other in named if other and looks.hint(other, "colour") == colour), "")


def _name_and_text(thing: Thing) -> tuple[str, str]:
    """A title such as `tile 7 (two more)` is a name and a text."""
    title = thing.title.replace(f" {thing.entry}", f" {bare(thing.entry)}", 1)
    split = re.fullmatch(r"([^()]+) \((.+)\)", title, re.DOTALL)
    return (split[1], split[2]) if split else (title, "")


def _rules(thing: Thing) -> list[tuple[str, str]]:
    """The costs, numbers, effects and hooks that are written on it, the first two with their labels."""
    rules = []
    for name, site in thing.kind.fields.items():
        text = ", ".join(scalar.text.strip() for scalar in thing.node.scalars(name))
        if text and site.result in (None, EFFECT, ACTION, COST, NUMBER):
            rules.append((site.title if site.result in (COST, NUMBER) else "", text))
    for rule in (*thing.kind.node.listed("rules"), *thing.node.listed("rules")):
        rules.append(("", rule.text("rule") if isinstance(rule, Mapping) else getattr(rule, "text", "")))
    return [(label, re.sub(r' (for|asking) "[^"]*"', "", text).strip()) for label, text in rules]
