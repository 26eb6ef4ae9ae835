"""What is known where a rule is put into words, and how a declared name is said."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from riad.diagnostics import Span
from riad.ir.nodes import ZERO, Expr
from riad.ir.types import FLAG, NUMBER, PLAYER, ListOf, Member, Type
from riad.model import Kind, Model, Site, Store, Thing
from riad.model.things import bare, in_words
from riad.phrasebook import inflected, listed, lower, say, template
from riad.syntax import tree

PLACEHOLDER = re.compile(r"\{(\w+)(?::(\w+))?\}")
FORMS = ("plural", "id")


class Said(NamedTuple):
    """A value's words. `ids` says it by ids in place of titles, if it is some components."""

    words: str
    ids: str = ""


@dataclass(frozen=True)
class Voice:
    """`names` has the words for parameters and other local names. `carrier` is `this`."""

    model: Model
    carrier: Thing | None = None
    names: Mapping[str, Said] = field(default_factory=dict)
    site: Site | None = None  # what `original` runs
    spoken: dict[tree.Expression, Said] = field(
        default_factory=dict, init=False
    )  # or nested products would take for ever

    def knowing(self, **names: str | Said) -> Voice:
        more = {name: words if isinstance(words, Said) else Said(words) for name, words in names.items()}
        return replace(self, names={**self.names, **more})

    def meaning(self, name: Span) -> Site | Store | Kind | Thing | None:
        return self.model.meanings.get(name, self.carrier)

    def checked(self, node: tree.Expression) -> tuple[Expr, Type | None]:
        return self.model.checked.get(node, self.carrier) or (ZERO, None)

    def noun(self, name: str, type_: Type | None) -> str:
        """What to call a local: by its kind, if it is named after that."""
        kind = self.model.kinds[type_.kind] if isinstance(type_, Member) else None
        return lower(kind.title) if kind and name in (bare(kind.name), "another", "other") else in_words(name)

    def that(self, name: str, type_: Type | None) -> str:
        """A local that was spoken of before."""
        return say("things.that" if isinstance(type_, Member) else "things.the", name=self.noun(name, type_))

    def inside(self, site: Site) -> Voice:
        return replace(self, site=site).knowing(**{it.name: self.that(it.name, it.type) for it in site.parameters})


def voice_of(model: Model, thing: Thing | None) -> Voice:
    filled = thing.filled.items() if thing else ()
    return Voice(model, thing, {name: Said(each.title, in_words(each.entry)) for name, each in filled})


def parameters_of(symbol: Site | Store) -> dict[str, Type]:
    """The names that its phrase may use."""
    if isinstance(symbol, Site):
        return {each.name: each.type for each in symbol.parameters}
    return {bare(kind.name): Member(kind.name) for kind in symbol.per[: len(symbol.per) - symbol.per_player]}


def parameter_for(placeholder: str, symbol: Site | Store, model: Model) -> str:
    """A field that comes from a kind that this one is `like` still calls its owner by that kind's name."""
    name, names = placeholder.lower(), parameters_of(symbol)
    is_inherited = symbol.sort == "field" and name not in names and name in map(bare, model.kinds)
    return next(iter(names)) if is_inherited else name


def by_phrase(symbol: Site | Store, given: Mapping[str, Said], voice: Voice) -> str | None:
    """Its own phrase, if it has one. A parameter that isn't given is any such thing."""
    phrase, types = " ".join(symbol.node.text("phrase").split()), parameters_of(symbol)
    if not phrase:
        return None
    count = ""
    for name in (name for name, said in given.items() if types.get(name) == NUMBER and not said.words.isdecimal()):
        many = say("amounts.as_many", unit=r"\1s", count=f"{{{name}}}")
        phrase = re.sub(rf"\{{{name}\}} (\w+){re.escape(template('things.plural_mark'))}", many, phrase)

    def filled(found: re.Match[str]) -> str:
        nonlocal count
        if found[0] == template("things.plural_mark"):
            return "" if count == "1" else found[0][1:-1]
        name, form = parameter_for(found[1], symbol, voice.model), found[2]
        said = given.get(name) or Said(_unknown(name, types.get(name), voice, form))
        count = said.words if types.get(name) == NUMBER else count
        return said.ids or said.words if form == "id" else inflected(form, said.words) if form else said.words

    return re.sub(f"{PLACEHOLDER.pattern}|{re.escape(template('things.plural_mark'))}", filled, phrase)


def _unknown(name: str, type_: Type | None, voice: Voice, form: str | None) -> str:
    if isinstance(type_, ListOf) and isinstance(type_.item, Member):
        return say("things.usual", name=inflected("plural", lower(voice.model.kinds[type_.item.kind].title)))
    if not isinstance(type_, Member):
        return say("things.some")
    return voice.noun(name, type_) if form == "plural" else say("things.a", name=voice.noun(name, type_))


def by_name(site: Site, given: Mapping[str, Said]) -> str:
    """Its title or its name, and then the arguments."""
    types = parameters_of(site)
    arguments = [
        say("amounts.so_many", count=said.words, unit=in_words(name).removesuffix("s" * (said.words == "1")))
        if types.get(name) == NUMBER and said.words.isdecimal() and name.endswith("s")
        else said.words
        for name, said in given.items()
        if types.get(name) != FLAG
    ]
    if len(arguments) == 1 and " " not in site.title and site.routine.sort != "function" and site.sort != "field":
        return say("things.object", name=lower(site.title), argument=arguments[0])
    return say("things.with", name=lower(site.title), arguments=listed(arguments)) if arguments else lower(site.title)


def deed(site: Site, given: Mapping[str, Said], voice: Voice) -> str:
    """What a step does, as it would follow "you"."""
    if phrase := by_phrase(site, given, voice):
        return phrase
    if site.sort == "field":
        (_, owner), *others = given.items() or [("", Said(say("things.a", name=site.parameters[0].name)))]
        return say("steps.do", what=say("things.part", name=by_name(site, dict(others)), owner=owner.words))
    return say("rules.choosing", name=by_name(site, given)) if site.sort == "choice" else by_name(site, given)


def thing_words(thing: Thing) -> str:
    return thing.title if thing.kind.name == PLAYER.kind else lower(thing.short_title)
