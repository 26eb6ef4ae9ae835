"""Checks the words that authors write for players, and words the questions that they leave unwritten."""

from __future__ import annotations

import re
from collections.abc import Sequence

from riad.checking import expressions
from riad.checking.codes import UNKNOWN_NAME
from riad.checking.context import Context, Scope, constant
from riad.diagnostics import did_you_mean
from riad.ir import nodes as ir
from riad.ir.types import Type
from riad.model import Model, Site, Store
from riad.model.things import in_words
from riad.phrasebook import capital, listed, mended, say, template
from riad.syntax import tree
from riad.syntax.parser import parse_text
from riad.words.faces import caption_words
from riad.words.steps import clause
from riad.words.voice import FORMS, PLACEHOLDER, Voice, parameter_for, parameters_of, voice_of

_LONGEST_OPTIONS = 50  # characters, in a question that names them


def check_phrases(context: Context) -> None:
    model = context.model
    symbols: list[Site | Store] = [*model.sites.values(), *model.stores]
    for symbol in symbols:
        if (phrase := symbol.node.scalar("phrase")) and symbol.sort != "stock":
            names = parameters_of(symbol)
            for found in PLACEHOLDER.finditer(phrase.text):
                place = phrase.span_of(*found.span())
                if parameter_for(found[1], symbol, model) not in names:
                    hint = did_you_mean(found[1], names) or f"its parameters are: {', '.join(names) or 'none'}"
                    context.report.add(UNKNOWN_NAME.at(place, f"`{found[1]}` is no parameter here", hint))
                elif found[2] not in (None, *FORMS):
                    context.report.add(UNKNOWN_NAME.at(place, f"`{found[2]}` is no form", "there are: plural, id"))
    for thing in (thing for thing in model.things.values() if "text" not in thing.kind.fields):
        for written in filter(None, (side.scalar("text") for side in (thing.node, thing.back) if side)):
            with context.recovering():
                me = context.routine(thing.label, "function", written.span).me
                scope = Scope(context, me, thing.label, "function", written.origin).carried_by(thing)
                for name, filler in thing.filled.items():
                    scope = scope.binding(name, constant(filler))
                for part in context.parsed(parse_text, written).parts:
                    is_field = isinstance(part, tree.Name) and part.word.text in thing.kind.fields
                    if not (isinstance(part, str) or is_field):
                        expressions.infer(part, scope)
                model.routines.pop()


def fill_captions(model: Model) -> None:
    """What is no field stays in its braces."""
    for thing in model.things.values():
        if caption := thing.kind.node.text("caption"):
            words = PLACEHOLDER.sub(lambda found: caption_words(model, thing, found[1].lower()) or found[0], caption)  # noqa: B023
            thing.caption = mended(words)


def option_words(steps: tree.Steps, scope: Scope) -> str:
    return mended(clause(steps, voice_of(scope.model, scope.carrier)))


def offer_question(option: str, scope: Scope) -> str:
    return _headed(say("questions.may", steps=option), scope.carrier.short_title if scope.carrier else "")


def which_option(scope: Scope, choice: Site | None = None, options: Sequence[str] = ()) -> str:
    site = choice or scope.site
    heading = scope.carrier.short_title if scope.carrier else site.title if site else in_words(scope.owner)
    are_few = options and len(listed(options)) < _LONGEST_OPTIONS and not any("," in each for each in options)
    return _headed(say("questions.options" if are_few else "questions.option", options=listed(options, "or")), heading)


def which(name: str, type_: Type, scope: Scope) -> ir.Text:
    return ir.Text((say("questions.which", name=Voice(scope.model).noun(name, type_)),))


def _headed(question: str, heading: str) -> str:
    return capital(say("questions.heading", heading=heading, question=question) if heading else question)


def question(key: str, **parts: str | tuple[Type, ir.Expr]) -> ir.Text:
    """One of Riad's own, with words or values in its blanks."""
    filled = [
        parts[each] if at % 2 else each for at, each in enumerate(re.split(r"\{(\w+)\}", template(f"questions.{key}")))
    ]
    types = tuple(each if isinstance(each, str) else each[0] for each in filled if each)
    return ir.Text(types, tuple(each[1] for each in filled if not isinstance(each, str)))
