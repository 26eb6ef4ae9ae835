"""Hooks in words."""

from __future__ import annotations

from collections.abc import Iterator

from riad.ir.types import ListOf
from riad.model import Hook, Kind, Model, Site, Thing
from riad.model.things import in_words
from riad.phrasebook import inflected, listed, lower, say, sentence
from riad.syntax import tree
from riad.words.steps import clause, is_command
from riad.words.values import filter_words, said, thing_in, type_of, words
from riad.words.voice import Said, Voice, by_phrase, deed, voice_of


def hook_words(model: Model, hook: Hook) -> str:
    rule, voice = hook.rule, voice_of(model, hook.carrier)
    target = getattr(rule, "target", None)
    site = _site(target.of if isinstance(target, tree.CostTarget) else target, voice)
    voice = (voice.inside(site) if site else voice).knowing(what=say("things.it"))
    conditions = [part for key in ("when", "trailing_when") for part in conjuncts(getattr(rule, key, None))]
    given = _take_arguments(conditions, site, voice)
    if isinstance(rule, tree.Trigger | tree.Instead):
        return sentence(_trigger(rule, given, conditions, voice))
    text = _standing(rule, given, voice)
    return sentence(say("rules.if", condition=_all(conditions, voice), rule=text) if conditions else text)


def _site(target: tree.Target | None, voice: Voice) -> Site | None:
    """What the target names; for a `choose`, the step that it is in."""
    spans = (target.span, target.word.span) if isinstance(target, tree.NamedTarget | tree.ChoosingTarget) else ()
    return next((site for span in spans if isinstance(site := voice.meaning(span), Site)), None)


def conjuncts(condition: tree.Expression | None) -> Iterator[tree.Expression]:
    if isinstance(condition, tree.Binary) and condition.operator.text == "and":
        yield from (*conjuncts(condition.left), *conjuncts(condition.right))
    elif condition:
        yield condition


def _take_arguments(conditions: list[tree.Expression], site: Site | None, voice: Voice) -> dict[str, Said]:
    """`when place is mill` is better said in the target's own phrase, so those conditions leave the list."""
    given = {}
    for condition in conditions.copy():
        match condition:
            case tree.Binary(left=tree.Name(word=word), operator=tree.Word(text="is"), right=right):
                if site and f"{{{word.text}" in site.node.text("phrase").lower() and thing_in(right, voice):
                    given[word.text] = said(right, voice)
                    conditions.remove(condition)
    return given


def _all(conditions: list[tree.Expression], voice: Voice) -> str:
    return listed([words(condition, voice) for condition in conditions])


def _trigger(
    rule: tree.Trigger | tree.Instead, given: dict[str, Said], conditions: list[tree.Expression], voice: Voice
) -> str:
    sort, site = rule.moment.text if isinstance(rule, tree.Trigger) else "instead", _site(rule.target, voice)
    subject, doing = say("things.you"), _deed(rule.target, given, voice)
    if isinstance(rule, tree.Trigger) and rule.anyone:
        others = [each for each in conditions if each.span.text.lower().split() == ["actor", "is", "not", "me"]]
        conditions = [each for each in conditions if each not in others]
        subject, doing = say("rules.another" if others else "rules.anyone"), inflected("third_person", doing)
    moment = say(f"rules.{sort}", subject=subject, deed=doing)
    if site and site.sort == "phase":
        moment = say(
            f"rules.{sort}_phase", phase=by_phrase(site, given, voice) or say("things.the", name=lower(site.title))
        )
    moment = say("rules.when", rule=moment, condition=_all(conditions, voice)) if conditions else moment
    key = "does" if sort != "instead" else "does_instead" if is_command(rule.body) else "does_clause_instead"
    return say(f"rules.{key}", moment=moment, steps=clause(rule.body, voice))


def _deed(target: tree.Target, given: dict[str, Said], voice: Voice) -> str:
    if isinstance(target, tree.FlowTarget):
        return say("rules.flow", verb=target.verb.text, what=_flowing(target, voice))
    site = _site(target, voice)
    assert site and isinstance(target, tree.NamedTarget | tree.ChoosingTarget)
    if part := _chosen(target, voice):
        return say("rules.chosen", name=part, deed=deed(site, given, voice))
    if site.sort == "field" and not site.node.text("phrase"):
        return say("rules.field", field=lower(site.title), kind=in_words(site.parameters[0].name))
    if site.sort == "branch" and not (site.node.text("phrase") or site.node.text("title")):
        choice = voice.model.sites[site.name.rpartition(".")[0]]
        return (
            lower(site.title)
            if not choice.node.text("phrase")
            else say("rules.option", choice=deed(choice, given, voice), option=lower(site.title))
        )
    return deed(site, given, voice)


def _chosen(target: tree.Target, voice: Voice) -> str:
    """The name of the `choose`, if the target is one."""
    is_choose = isinstance(target, tree.NamedTarget) and not voice.meaning(target.span)
    return in_words(target.part.text) if is_choose and isinstance(target, tree.NamedTarget) and target.part else ""


def _flowing(target: tree.FlowTarget, voice: Voice) -> str:
    what = voice.meaning(target.span)
    if isinstance(what, Thing):
        return voice.model.unit_words(what.id, None)
    return inflected("plural", lower(what.title) if isinstance(what, Kind) else in_words(target.word.text))


def _standing(rule: tree.Rule, given: dict[str, Said], voice: Voice) -> str:
    match rule:
        case tree.Offer():
            key = "rules.offer" if is_command(rule.body) else "rules.offer_clause"
            title = next(
                (it.title for it in voice.model.sites.values() if it.offered_by and it.offered_by.rule is rule), ""
            )
            key = "rules.offer_titled" if rule.title else key
            return say(key, deed=_deed(rule.target, given, voice), title=title, steps=clause(rule.body, voice))
        case tree.Allow():
            target = rule.target.of if isinstance(rule.target, tree.CostTarget) else rule.target
            key = "rules.allow" if target else "rules.allow_any"
            text = say(key, deed=target and _deed(target, given, voice), cost=words(rule.cost, voice))
            return say("rules.allow_steps", rule=text, steps=clause(rule.body, voice)) if rule.body else text
        case tree.Substitute():
            text = say("rules.substitute", stand_in=_units(rule.stand_in, voice), replaced=_units(rule.replaced, voice))
            target = rule.target.of if isinstance(rule.target, tree.CostTarget) else rule.target
            return say("rules.substitute_in", rule=text, deed=_deed(target, given, voice)) if target else text
    assert isinstance(rule, tree.Modify)
    return _changes(rule, _modified(rule.target, given, voice), voice)


def _units(node: tree.Expression, voice: Voice) -> str:
    items = node.items or () if isinstance(node, tree.List) else (node,)
    things = [(item, thing_in(item, voice)) for item in items]
    return listed(
        [voice.model.unit_words(it.id, None) if it else inflected("bare", words(item, voice)) for item, it in things],
        "or",
    )


def _modified(target: tree.Target, given: dict[str, Said], voice: Voice) -> str:
    if isinstance(target, tree.CostTarget):
        return say("rules.cost_of", deed=_deed(target.of, given, voice)) if target.of else say("rules.any_cost")
    if isinstance(target, tree.FlowTarget):
        return say("rules.flow_amount", what=_flowing(target, voice), verb=target.verb.text)
    site = _site(target, voice)
    assert site
    if part := _chosen(target, voice):
        return say("rules.choices", name=part, deed=deed(site, given, voice))
    if site.sort == "choice":
        return say("rules.options", deed=deed(site, given, voice))
    plain = say("things.the", name=lower(site.title))
    if site.sort == "field":
        plain = say(
            "things.part", name=lower(site.title), owner=say("things.a", name=in_words(site.parameters[0].name))
        )
    return by_phrase(site, given, voice) or plain


def _changes(rule: tree.Modify, value: str, voice: Voice) -> str:
    text = ""
    for change in rule.changes:
        sort, operand = change.operation.text, filter_words(change.operand, voice)
        if text and sort.startswith("at "):
            text = say(f"rules.further {sort}", changes=text, operand=operand)
            continue
        sort = "leave_out" if sort == "subtract" and isinstance(type_of(change.operand, voice), ListOf) else sort
        more = say(f"rules.{sort}", value=say("things.it") if text else value, operand=operand)
        text = say("steps.then", first=text, next=more) if text else more
    return text
