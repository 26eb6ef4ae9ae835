"""Steps in words, as they would be said to the acting player."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from riad.ir.types import FLAG, ListOf, Member, Type, ZoneOf
from riad.model import Site
from riad.model.things import in_words
from riad.phrasebook import inflected, say, sentence
from riad.reading.nodes import Node, Scalar, Sequence
from riad.syntax import tree
from riad.words.values import arguments_of, count_words, filter_words, negated, said, type_of, words
from riad.words.voice import Voice, deed

_GOVERNING = (
    *(tree.If, tree.May, tree.MayRepeat, tree.Try, tree.Chance, tree.Repeat, tree.While),
    *(tree.ForEach, tree.As, tree.Either, tree.OnceRevealed),
)
_LONGEST_IN_PLACE = 200  # characters
_PROVISOS = (tree.Require, tree.Limit)
_NO_COMMANDS = (*_PROVISOS, *(sort for sort in _GOVERNING if sort not in (tree.Either, tree.Repeat)), tree.EndGame)


class _Part(NamedTuple):
    words: str
    step: tree.Step


def sentences(steps: tree.Steps, voice: Voice) -> str:
    """What follows a step that governs others begins a new sentence."""
    return " ".join(map(sentence, _runs(steps, voice)))


def clause(steps: tree.Steps | None, voice: Voice) -> str:
    first, *others = [*_runs(steps or (), voice)] or [say("steps.nothing")]
    for other in others:
        first = say("steps.after_clause", first=first, next=other)
    return first


def is_command(steps: tree.Steps) -> bool:
    """Whether their words begin with a verb, and so can follow "you may"."""
    first = next((step for step in _flat(steps) if not isinstance(step, tree.Say | tree.Let)), None)
    return not isinstance(first, _NO_COMMANDS)


def written_steps(node: Node, voice: Voice) -> tree.Steps:
    """Of a YAML value."""
    items = node.items if isinstance(node, Sequence) else (node,)
    return tuple(step for item in items if isinstance(item, Scalar) for step in voice.model.trees.get(item, ()))


def _flat(steps: tree.Steps) -> Iterator[tree.Step]:
    for step in steps:
        yield from _flat(step.body) if isinstance(step, tree.Group) else (step,)


def _runs(steps: tree.Steps, voice: Voice) -> Iterator[str]:
    run: _Part | None = None
    flat = [step for step in _flat(steps) if not isinstance(step, tree.Say)]
    for at, step in enumerate(flat):
        if isinstance(step, tree.Let) and _fits_in_place(step, flat[at + 2 :], voice):
            voice = voice.knowing(**{step.word.text: said(step.value, voice)})
            continue
        text = _step(step, voice)
        if isinstance(step, tree.Let | tree.Choose | tree.ChooseSeveral | tree.Roll):
            voice = voice.knowing(**{step.word.text: voice.that(step.word.text, _named_type(step, voice))})
        if run and isinstance(run.step, _GOVERNING):
            yield run.words
        elif run:
            text = say("steps.and_so" if isinstance(run.step, _PROVISOS) else "steps.then", first=run.words, next=text)
        run = _Part(text, step)
    if run:
        yield run.words


def _gives(step: tree.Let, voice: Voice) -> bool:
    site = voice.meaning(step.value.span)
    return isinstance(site, Site) and site.gives is not None


def _fits_in_place(step: tree.Let, later: list[tree.Step], voice: Voice) -> bool:
    """Whether its value can be said where the next step names it."""
    if _gives(step, voice) or len(words(step.value, voice)) > _LONGEST_IN_PLACE:
        return False
    return not any(isinstance(node, tree.Word) and node.text == step.word.text for node in tree.walk(tuple(later)))


def _named_type(
    step: tree.Let | tree.Choose | tree.ChooseSeveral | tree.Roll | tree.ForEach, voice: Voice
) -> Type | None:
    source = step.value if isinstance(step, tree.Let) else step.source
    while isinstance(source, tree.Where | tree.Sorted | tree.Best):
        source = source.source
    type_ = type_of(source, voice) if isinstance(source, tree.Expression) else voice.model.kind_type(step.word.text)
    is_one = isinstance(step, tree.Choose | tree.Roll | tree.ForEach)
    if is_one and isinstance(type_, ZoneOf):
        return Member(type_.kind)
    return type_.item if is_one and isinstance(type_, ListOf) else type_


def _step(step: tree.Step, voice: Voice) -> str:
    def of(node: tree.Expression) -> str:
        return words(node, voice)

    match step:
        case tree.Run():
            return _run(step.callee, voice)
        case tree.Gain() | tree.Lose():
            return say("steps.gain" if isinstance(step, tree.Gain) else "steps.lose", what=of(step.amounts))
        case tree.Pay():
            text = say(
                "steps.pay_to" if step.payee else "steps.pay", what=of(step.cost), whom=step.payee and of(step.payee)
            )
            return say("steps.exactly", steps=text) if step.exactly else text
        case tree.Trade():
            return say("steps.trade", what=of(step.cost), whom=of(step.partner), received=of(step.received))
        case tree.PayPieces(amount=tree.AmountOf(count=count)):
            return say("steps.pay_pieces", count=of(count), source=of(step.source), zone=of(step.zone))
        case tree.Require():
            return say("steps.require", condition=of(step.condition))
        case tree.Limit():
            key = "steps.limit" if step.times else "steps.once"
            return say(key, times=step.times and of(step.times), period=in_words(step.period.text))
        case tree.Let() if _gives(step, voice):
            return say("steps.result", steps=_run(step.value, voice), name=in_words(step.word.text))
        case tree.Let():
            return say("steps.let", value=of(step.value), name=voice.noun(step.word.text, type_of(step.value, voice)))
        case tree.Set(value=tree.Name(word=tree.Word(text="true" | "false" as flag))) if (
            type_of(step.value, voice) == FLAG
        ):
            return say("steps.mark", target=of(step.target) if flag == "true" else negated(step.target, voice))
        case tree.Set() | tree.Add() | tree.Subtract():
            return say(f"steps.{type(step).__name__.lower()}", target=of(step.target), value=of(step.value))
        case tree.Move():
            return say("steps.move_on_top" if step.on_top else "steps.move", what=of(step.things), zone=of(step.zone))
        case tree.Remove():
            return say("steps.remove", what=of(step.things))
        case tree.Draw():
            return say("steps.draw", count=of(step.count), source=of(step.source), zone=of(step.zone))
        case tree.Shuffle():
            return say("steps.shuffle", zone=of(step.zone))
        case tree.Show():
            return say(f"steps.{step.verb.text}", what=of(step.things))
        case tree.Roll():
            return say("steps.roll", name=voice.noun(step.word.text, _named_type(step, voice)), source=of(step.source))
        case tree.Choose():
            return _choose(step, voice)
        case tree.ChooseSeveral():
            number = say("steps.different", count=of(step.count)) if step.different else of(step.count)
            key = "steps.choose_exactly" if isinstance(step, tree.ChooseExactly) else "steps.choose_up_to"
            text = say(key, count=number, source=of(step.source))
            return say("steps.repeats", steps=text) if step.repeats else text
        case tree.EndEarly(word=word):
            return say(
                "steps.end_loop" if word.text == "loop" else "steps.end",
                what=say("things.the", name=in_words(word.text)),
            )
        case tree.EndWith():
            return say("steps.end_with", value=of(step.value))
        case tree.EndGame():
            return say("steps.end_game")
    text, otherwise = _governing(step, voice), getattr(step, "otherwise", None)
    return say("steps.otherwise", steps=text, otherwise=clause(otherwise, voice)) if otherwise else text


def _run(call: tree.Expression, voice: Voice) -> str:
    site, head = voice.meaning(call.span), call.callee if isinstance(call, tree.Call) else call
    name = head.word.text if isinstance(head, tree.Name | tree.Dot) else ""
    site = voice.site if name == "original" and isinstance(call, tree.Call) else site
    if isinstance(site, Site):
        return deed(site, arguments_of(call, site, voice)[0], voice)
    return say(f"steps.{name}") if name in ("original", "nothing") else in_words(name)


def _choose(step: tree.Choose, voice: Voice) -> str:
    name, source = voice.noun(step.word.text, _named_type(step, voice)), step.source
    if source is None:
        return say("steps.choose", name=name)
    if isinstance(source, tree.Only):
        return say("steps.choose_where", name=name, condition=filter_words(source.condition, voice, step.word.text))
    items = words(source, voice.knowing(**{step.word.text: say("things.it")}))
    is_named = inflected("plural", name) in items
    return say("steps.choose_one_of" if is_named else "steps.choose_from", name=name, source=items)


def _governing(step: tree.Step, voice: Voice) -> str:
    if isinstance(step, tree.Either):
        first, *others = (clause(branch.body, voice) for branch in step.branches)
        key = "steps.either_long" if any(len(branch.body) > 1 for branch in step.branches) else "steps.either_or"
        for other in others:
            first = say(key, first=first, last=other)
        return say("steps.either", options=first)
    if isinstance(step, tree.ForEach):
        return _for_each(step, voice)
    body: tree.Steps = getattr(step, "body", ())
    steps, is_short = clause(body, voice), len(body) == 1 and is_command(body)
    match step:
        case tree.May():
            return say("steps.may" if is_command(body) else "steps.may_clause", steps=steps)
        case tree.MayRepeat():
            times = step.most and count_words(step.most, voice)
            return say("steps.may_repeat_up_to" if times else "steps.may_repeat", times=times, steps=steps)
        case tree.Try():
            return say("steps.try" if is_short and not step.otherwise else "steps.try_clause", steps=steps)
        case tree.While() if step.condition.span.text.lower() == "true":
            return say("steps.for_ever", steps=steps)
        case tree.If() | tree.While():
            return say(f"steps.{type(step).__name__.lower()}", condition=words(step.condition, voice), steps=steps)
        case tree.Repeat():
            times = count_words(step.times, voice)
            key = "repeat" if times.isdecimal() else "repeat_often"
            return say("steps.twice" if times == "2" else f"steps.{key}", times=times, steps=steps)
        case tree.Chance():
            return say("steps.chance", hits=words(step.hits, voice), out_of=words(step.out_of, voice), steps=steps)
        case tree.As():
            return say("steps.as", player=words(step.player, voice), steps=steps)
    return say("steps.once_revealed", steps=steps)


def _for_each(step: tree.ForEach, voice: Voice) -> str:
    name, type_ = step.word.text, _named_type(step, voice)
    if isinstance(step.source, tree.Expression):
        source = words(step.source, voice.knowing(**{name: say("things.it")}))
    else:
        source = say("things.the", name=inflected("plural", voice.noun(name, type_)))
        if step.source:
            source = say("values.where", list=source, condition=filter_words(step.source.condition, voice, name))
    if name == "player":
        steps = clause(step.body, voice.knowing(player=say("things.you")))
        return say("steps.at_once" if step.at_once else "steps.each_player", players=source, steps=steps)
    return say(
        "steps.for_each", source=source, steps=clause(step.body, voice.knowing(**{name: voice.that(name, type_)}))
    )
