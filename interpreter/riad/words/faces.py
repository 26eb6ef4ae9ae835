"""All that is printed on a component. Cards, the rulebook, the table, the terminal and the editor take it from here."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import NamedTuple

from riad.ir import nodes as ir
from riad.ir.types import COST, FLAG, NUMBER, Member
from riad.model import Model, Site, Thing
from riad.model.things import bare, in_words
from riad.phrasebook import capital, lower, mended, say, sentence
from riad.reading.nodes import Node
from riad.syntax import tree
from riad.syntax.codes import MAX_NUMBER
from riad.words.hooks import hook_words
from riad.words.steps import sentences, written_steps
from riad.words.values import constant_words, field_words, words, written_words
from riad.words.voice import Voice, voice_of

_FEW_FIELDS = 3  # of a thing that a field names; so many of its numbers and costs are printed too


class Line(NamedTuple):
    label: str
    text: str

    def __str__(self) -> str:
        return f"{self.label}: {self.text}" if self.label else self.text


@dataclass(frozen=True)
class Face:
    """`name` is its kind and id, and `heading` its title or else that. `traits` are the fields that name something."""

    name: str
    heading: str
    traits: tuple[Line, ...]
    costs: tuple[Line, ...]
    lines: tuple[Line, ...]
    about: str

    @property
    def text(self) -> str:
        return " ".join(sentence(str(line)) for line in self.lines)


def face_of(model: Model, thing: Thing, *, back: bool = False) -> Face:
    voice, side = voice_of(model, thing), thing.back if back and thing.back else thing.node
    traits, costs, lines = [], [], []
    effects = [site for site in thing.kind.fields.values() if site.routine.sort != "function"]
    for name, site in thing.kind.fields.items():
        is_turned = side is not thing.node and name in side.entries
        node, cell = (model.backs if is_turned else model.cells).get((site, thing), (None, None))
        is_own = is_turned or name in thing.node.entries or name in thing.filled or site.result == FLAG
        is_own = is_own and not (isinstance(cell, ir.Const) and cell.value == MAX_NUMBER)  # no limit
        if (
            cell is None
            or not (is_own or site.result == COST)
            or name == "flipped"
            or site.node.mapping("look").flag("hidden")
        ):
            continue
        text, label = _cell_words(site, node, cell, voice), capital(site.title)
        if site in effects:
            lines += [Line(label if len(effects) > 1 or site.node.text("title") else "", text)] if text else []
        elif site.result == COST:
            is_free = isinstance(cell, ir.Const) and not cell.value
            costs += [] if is_free else [Line(label, text)]
        elif isinstance(cell, ir.Const) and site.result == FLAG:
            traits += [Line("", lower(site.title))] if cell.value else []
        elif isinstance(cell, ir.Const) and isinstance(site.result, Member):
            if named := model.things.get(ir.constant_word(cell) or 0):
                traits.append(Line(label, text))
                costs += costs_through(model, named, thing)
        else:
            lines.append(Line(label, text))
    hooks = (hook for hook in model.hooks if hook.carrier is thing and hook.on_back in (None, back))
    lines += [Line("", hook_words(model, hook)) for hook in hooks]
    own_text = side.scalar("text") or thing.node.scalar("text")
    if own_text in model.trees and own_text and not thing.is_stale:
        lines = [Line("", _own_text(model.trees[own_text], voice))]
    title = thing.filled_in(side.text("title")) if side is not thing.node else thing.own_title
    name = thing.short_title if bare(thing.entry).isdigit() else in_words(thing.entry)
    about = " ".join(thing.filled_in(side.text("about")).split())
    return Face(capital(name), capital(title or name), tuple(traits), tuple(costs), tuple(lines), about)


def caption_words(model: Model, thing: Thing, name: str) -> str | None:
    """One field, to stand in the midst of a caption."""
    site = thing.kind.fields.get(name)
    if site is None or (site, thing) not in model.cells:
        return thing.filled[name].title if name in thing.filled else None
    text = _cell_words(site, *model.cells[site, thing], voice_of(model, thing))
    return re.sub(r"\.$", "", text[:1].lower() + text[1:]) or say("things.nothing")


def site_words(model: Model, site: Site) -> str:
    """What a named step does, or what a value is."""
    voice = Voice(model).inside(site)
    if site.offered_by:
        return hook_words(model, site.offered_by)
    if body := site.node.entries.get("do"):
        return sentences(written_steps(body, voice), voice)
    formula = site.node.entries.get("is") or (site.node.entries.get("default") if site.sort == "option" else None)
    return mended(written_words(formula, voice)) if formula else ""


def _own_text(text: tree.Text, voice: Voice) -> str:
    """With the words for each of its `{expressions}`. A field's name will do for `this.NAME`."""

    def part(node: tree.Expression) -> str:
        name = node.word.text if isinstance(node, tree.Name) else ""
        code, type_ = voice.checked(node)
        value = constant_words(code.value, type_, voice) if isinstance(code, ir.Const) and type_ else words(node, voice)
        return (voice.carrier and caption_words(voice.model, voice.carrier, name)) or value

    return mended(" ".join("".join(each if isinstance(each, str) else part(each) for each in text.parts).split()))


def _cell_words(site: Site, node: Node | None, cell: ir.Const | ir.Routine, voice: Voice) -> str:
    assert site.result
    if isinstance(cell, ir.Const):
        return constant_words(cell.value, site.result, voice)
    assert node
    voice = voice.inside(site).knowing(**{site.parameters[0].name: say("things.it")}, **voice.names)
    if site.routine.sort == "function":
        return mended(written_words(node, voice))
    steps = written_steps(node, voice)
    return "" if [step.span.text.lower() for step in steps] == ["nothing"] else sentences(steps, voice)


def costs_through(model: Model, named: Thing, thing: Thing) -> list[Line]:
    """A tile's price may stand on what it names, such as its class."""
    kind = named.kind
    has_own = any(site.result == COST for site in thing.kind.fields.values())
    if kind.zones or kind.counted or has_own or len(kind.fields) > _FEW_FIELDS:
        return []
    if not any(site.result == COST for site in kind.fields.values()):
        return []
    sites = ((name, site) for name, site in kind.fields.items() if site.result in (COST, NUMBER))
    found = ((site, field_words(named, name, voice_of(model, named))) for name, site in sites)
    return [Line(capital(site.title), said.words) for site, said in found if said]
