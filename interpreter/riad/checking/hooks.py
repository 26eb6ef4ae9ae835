"""Finds every hook, puts them in their total order, and binds each to its sites."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from riad.checking import build, expressions, references, sides
from riad.checking.codes import BAD_HOOK, NAME_CLASH, WRONG_TYPE
from riad.checking.context import Context, Scope
from riad.checking.patterns import filled_text
from riad.checking.sites import add_site, is_step
from riad.diagnostics import RulesError, Span
from riad.ir import nodes as ir
from riad.ir import ops
from riad.ir.slots import LIVE_BITS
from riad.ir.types import FLAG
from riad.model import Hook, Kind, Site, Thing, Traced
from riad.model.things import bare, in_words
from riad.reading.nodes import Mapping, Scalar
from riad.syntax import tree
from riad.syntax.parser import parse_rules, parse_steps


def bind_hooks(context: Context, ruleset: Mapping, module_order: list[str]) -> None:
    model = context.model
    ranks = {name: rank for rank, name in enumerate(["", *module_order])}
    found = []
    for position, (owner, thing, entry, on_back) in enumerate(_entries(context, ruleset)):
        with context.recovering():
            order = entry.scalar("order")
            if order and not re.fullmatch(r"[-+]?[0-9]{1,9}", order.text):
                raise RulesError(WRONG_TYPE.at(order.span, "`order` is a whole number"))
            for text in entry.scalars("rule"):
                rank = ranks.get(text.origin, len(ranks))
                key = (int(order.text) if order else 0, rank, thing is not None, _naturally(owner), position)
                rules = context.parsed(parse_rules, filled_text(text, thing))
                found += [(key, Hook(rule, text.origin, Traced(owner, rule.span, thing), on_back)) for rule in rules]
    hooks = [hook for _, hook in sorted(found, key=lambda pair: pair[0])]
    carriers = dict.fromkeys(hook.carrier for hook in hooks if hook.carrier and hook.carrier.kind.zones)
    for number, carrier in enumerate(carriers):
        carrier.live_bit = 1 << number
    model.live_slot = model.slot_count
    model.slot_count += -(-len(carriers) // LIVE_BITS) * (model.players[-1] + 1)
    model.traced += [hook.traced for hook in hooks]
    model.hooks = [hook for _, hook in found]
    # An offer makes a site, which other hooks may name.
    for hook in sorted(hooks, key=lambda hook: not isinstance(hook.rule, tree.Offer)):
        with context.recovering():
            _bind(context, hook)
            _note_target(context, hook)


def _entries(context: Context, ruleset: Mapping) -> Iterator[tuple[str, Thing | None, Mapping, bool | None]]:
    for name, _, entry in ruleset.mapping("rules").mappings():
        yield name, None, entry, None
    for thing in context.model.things.values():
        faces: list[tuple[Mapping, bool | None]] = [(thing.node, None)]
        if thing.back and "rules" in thing.back.entries:
            faces = [(thing.node, False), (thing.back, True)]
        for node, on_back in [(thing.kind.node, None), *faces]:
            yield from ((thing.label, thing, it, on_back) for it in node.listed("rules") if isinstance(it, Mapping))


def _naturally(name: str) -> list[tuple[int, str]]:
    """Sorts 9 before 10."""
    return [(len(part), part) if part.isdigit() else (0, part) for part in re.split(r"([0-9]+)", name)]


def _bind(context: Context, hook: Hook) -> None:
    rule = hook.rule
    assert isinstance(rule, tree.Trigger | tree.Instead | tree.Modify | tree.Offer | tree.Allow | tree.Substitute)
    target = rule.target
    on_cost = isinstance(rule, tree.Allow | tree.Substitute)
    if isinstance(target, tree.CostTarget):
        if not (on_cost or isinstance(rule, tree.Modify)):
            raise RulesError(BAD_HOOK.at(target.span, "a cost can only be modified", "a trigger may follow `pay coin`"))
        target, on_cost = target.of, True
    if target is None:
        context.hooks_on_every_cost.append(hook)
    elif isinstance(target, tree.ChoosingTarget):
        if not isinstance(rule, tree.Trigger | tree.Instead):
            message = "`choosing` stands only after `before`, `after` and `instead of`"
            raise RulesError(BAD_HOOK.at(target.span, message, f"write `{target.word.text}` alone"))
        _choice(context, tree.NamedTarget(target.span, target.word, None), hook.origin).hooks.append(hook)
    elif isinstance(rule, tree.Offer):
        _offer(context, hook, rule)
    elif isinstance(rule, tree.Modify) and not on_cost:
        _bind_modifier(context, hook, target)
    elif not on_cost and isinstance(target, tree.NamedTarget) and (choosers := _choosers(context, target, hook.origin)):
        assert target.part
        if not (isinstance(rule, tree.Trigger) and rule.moment.text == "after"):
            hint = "follow it with `after`, or change its list with `modify`"
            raise RulesError(BAD_HOOK.at(target.span, f"`{target.span.text}` is a `choose`", hint))
        for site in choosers:
            site.choose_hooks.setdefault(target.part.text, []).append(hook)
    else:
        for site in _sites(context, target, hook.origin):
            if not is_step(site):
                raise RulesError(
                    BAD_HOOK.at(target.span, f"`{site.name}` is a value", "a value is changed by `modify`")
                )
            for each in site.branches.values() if site.sort == "choice" else (site,):
                (each.cost_hooks if on_cost else each.hooks).append(hook)


def _note_target(context: Context, hook: Hook) -> None:
    """A `choose` has no site of its own, so only the step that it is in is noted, under that one's name."""
    target, symbols, origin = getattr(hook.rule, "target", None), context.symbols, hook.origin
    target = target.of if isinstance(target, tree.CostTarget) else target
    found: dict[Span, Site | Kind | Thing | None] = {}
    if isinstance(target, tree.FlowTarget):
        things = [site.subject for site in _sites(context, target, origin) if site.subject]
        found[target.span] = things[0].kind if len(things) > 1 else next(iter(things), None)
    elif isinstance(target, tree.NamedTarget | tree.ChoosingTarget):
        whole = found[target.word.span] = symbols.find(target.word.text, target.word.span, origin, Site)
        if isinstance(target, tree.NamedTarget) and target.part:
            branch = references.branch_of(whole, target.part.text, origin) if whole else None
            found[target.span] = _field(context, target, origin) or branch
    for span, meaning in found.items():
        if meaning:
            context.model.meanings.note(span, hook.carrier, meaning)


def _bind_modifier(context: Context, hook: Hook, target: tree.Target) -> None:
    if isinstance(target, tree.NamedTarget) and target.part and not _field(context, target, hook.origin):
        whole = _sites(context, replace(target, part=None), hook.origin)[0]
        for site in whole.branches.values() if whole.sort == "choice" else (whole,):
            site.choose_hooks.setdefault(target.part.text, []).append(hook)
        return
    for site in _sites(context, target, hook.origin):
        if is_step(site) and site.sort not in ("gain", "lose", "choice"):
            hint = "write `modify cost`" if site.sort == "pay" else f"use `instead of`, or `modify cost of {site.name}`"
            raise RulesError(BAD_HOOK.at(target.span, f"`{target.span.text}` is a step, with no value to modify", hint))
        site.hooks.append(hook)


def _choosers(context: Context, target: tree.NamedTarget, origin: str) -> list[Site]:
    """The sites with the `choose` that the target names, unless it names a field or an option."""
    if not target.part or _field(context, target, origin):
        return []
    whole = context.symbols.find(target.word.text, target.word.span, origin, Site)
    if whole is None or references.branch_of(whole, target.part.text, origin):
        return []
    return [site for site in (whole, *whole.branches.values()) if target.part.text in chosen_in(site, context)]


def chosen_in(site: Site, context: Context) -> set[str]:
    """The names that a site's own steps choose."""
    trees: list[object] = [site.offered_by and site.offered_by.rule]
    for text in site.node.scalars("do"):
        with context.recovering():
            trees.append(context.parsed(parse_steps, text))
    names = set()
    for node in tree.walk(tuple(trees)):
        match node:
            case tree.Choose(word=word) | tree.ChooseSeveral(word=word):
                names.add(word.text)
            case tree.PayPieces(amount=tree.AmountOf(unit=tree.Name(word=word))):
                names.add(word.text)
    return names


def _choice(context: Context, target: tree.Target, origin: str) -> Site:
    choice = _sites(context, target, origin)[0]
    if choice.sort != "choice":
        raise RulesError(BAD_HOOK.at(target.span, f"`{choice.name}` isn't declared under `choices`"))
    return choice


def _offer(context: Context, hook: Hook, rule: tree.Offer) -> None:
    choice = _choice(context, rule.target, hook.origin)
    name = f"{hook.origin}/{rule.word.text}" if hook.origin.strip("*") else rule.word.text
    title = " ".join(rule.title.span.text.split()) if rule.title else in_words(rule.word.text)
    if hook.carrier:
        title += f" ({hook.carrier.short_title})"
        if name in choice.branches:
            name += f" {hook.carrier.name}"
    if name in choice.branches:
        related = [(choice.branches[name].span, "the other")]
        raise RulesError(NAME_CLASH.at(rule.word.span, f"`{choice.name}` has two options `{name}`", related=related))
    node = Mapping(rule.span, {"title": Scalar(title, rule.span)})
    choice.branches[name] = add_site(context, f"{choice.name}.{name}", "branch", rule.span, node, choice.parameters)
    choice.branches[name].offered_by = hook


def _field(context: Context, target: tree.NamedTarget, origin: str) -> Site | None:
    kind = context.symbols.find(target.word.text, target.word.span, origin, Kind)
    return kind.fields.get(target.part.text) if kind and target.part else None


def _sites(context: Context, target: tree.Target, origin: str) -> list[Site]:
    symbols = context.symbols
    if isinstance(target, tree.FlowTarget):
        word = target.word
        kind = symbols.find(word.text, word.span, origin, Kind, lambda kind: kind.counted)
        thing = symbols.counted(word.text, word.span, origin)
        if kind and target.part:
            things = [symbols.member(kind, target.part.text, target.part.span, origin)]
        elif kind or thing:
            things = kind.members if kind else [thing] if thing else []
        else:
            known = [*symbols.names(Thing, lambda each: each.stock), *symbols.names(Kind, lambda each: each.counted)]
            raise symbols.unknown(word.text, word.span, "counted thing or kind", known)
        return [context.model.sites[f"{target.verb.text} {each.label}"] for each in things]
    if not isinstance(target, tree.NamedTarget):
        raise RulesError(BAD_HOOK.at(target.span, "a cost has no cost of its own"))
    if field := _field(context, target, origin):
        return [field]
    word, part = target.word, target.part
    site = symbols.find(word.text, word.span, origin, Site)
    kind = symbols.find(word.text, word.span, origin, Kind)
    if part and (site or kind):
        if site and (branch := references.branch_of(site, part.text, origin)):
            return [branch]
        known = [*map(bare, site.branches if site else ()), *(kind.fields if kind else ())]
        raise symbols.unknown(part.text, part.span, f"part of `{word.text}`", known)
    if site is None:
        raise symbols.unknown(word.text, word.span, "value or step", symbols.names((Site, Kind) if part else Site))
    return [site]


def holder_scope(hook: Hook, scope: Scope) -> Scope:
    return replace(scope, origin=hook.origin, owner=hook.traced.owner, original=None).carried_by(hook.carrier)


def written_condition(hook: Hook, scope: Scope) -> ir.Expr | None:
    written = [getattr(hook.rule, name, None) for name in ("when", "trailing_when")]
    conditions = [expressions.check(condition, scope, FLAG) for condition in written if condition]
    if hook.carrier and hook.on_back is not None:
        flipped = sides.is_flipped(hook.carrier, scope)
        conditions.insert(0, flipped if hook.on_back else build.op(ops.NOT, flipped))
    return build.op(ops.AND, *conditions) if conditions else None


def hook_condition(hook: Hook, scope: Scope) -> ir.Expr | None:
    """That the hook is live for the acting player, and that its `when` holds."""
    mask = hook.carrier.live_bit if hook.carrier else 0
    live = build.is_live(scope.me, mask, scope.model) if mask else None
    tests = [test for test in (live, written_condition(hook, scope)) if test]
    return build.op(ops.AND, *tests) if tests else None


def rule_note(hook: Hook, actor: ir.Expr, site: Site | None = None, call: tuple[ir.Local, ...] = ()) -> ir.Stmt:
    """`call` is who ran the site that set the hook off, and with what."""
    cause = ir.Text((site.name, *(local.type for local in call)), call) if site else ir.Text(())
    return ir.Note(hook.rule.span, "rule", actor, cause, hook.traced)


def check_bound(context: Context) -> None:
    """A hook on a `pay` or `choose` can be judged only once its target's steps have been read."""
    sites = context.model.sites.values()
    working = {hook for site in sites if site.pays for hook in site.cost_hooks}
    working |= {hook for site in sites for name in site.chooses for hook in site.choose_hooks.get(name, ())}
    for site in sites:
        for hook in (hook for hook in site.cost_hooks if hook not in working):
            hint = "name the action in which the `pay` is written"
            context.report.add(BAD_HOOK.at(hook.rule.span, f"`{site.name}` has no `pay` of its own", hint))
        for name, hooks in site.choose_hooks.items():
            for hook in (hook for hook in hooks if hook not in working):
                fault = context.symbols.unknown(name, hook.rule.span, f"`choose` in `{site.name}`", site.chooses)
                context.report.add(*fault.diagnostics)
