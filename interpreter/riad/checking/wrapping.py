"""Wraps a site's own steps in its `instead`s and triggers."""

from __future__ import annotations

from dataclasses import fields, replace
from functools import reduce
from itertools import groupby
from operator import or_

from riad.checking import build, exits, hooks, steps
from riad.checking.codes import RIVAL_REPLACEMENTS
from riad.checking.context import Context, Scope, Value, locals_for, scope_of
from riad.diagnostics import Diagnostic, Span
from riad.ir import nodes as ir
from riad.ir import ops
from riad.ir.nodes import Access, Block, Const, Local, Op, Routine
from riad.ir.types import PLAYER
from riad.model import Hook, Model, Site
from riad.syntax import tree

_HOOKS_PER_TEST = 12


def wrapped(context: Context, site: Site, inline: Block, core: Routine, core_body: Block) -> Block:
    """The body of the site's routine. Its own steps are given twice: to stand in it, and as the `original`."""
    scope = scope_of(context, site, site.routine)
    insteads = [hook for hook in site.hooks if isinstance(hook.rule, tree.Instead)]
    site.layers = [site.routine]
    if insteads:
        core.body = core_body
        site.layers.append(core)
        for hook in insteads:
            site.layers.append(core := _replacement(context, site, hook, core))
        inline = (ir.Call(site.span, core, site.routine.parameters),)
    before, after = (_triggers(moment, site.hooks, site, scope) for moment in ("before", "after"))
    return *before, *inline, *exits.around_triggers(site, after, context)


def after_choosing(local: Local, scope: Scope) -> Scope:
    """The scope that follows a `choose`. Its triggers wait for the end of the block, and see what has been chosen."""
    scope, site = replace(scope.with_local(local), picks=(*scope.picks, local)), scope.site
    if site is None or local.name not in site.choose_hooks:
        return scope
    picks = tuple({each.name: each for each in scope.picks}.values())
    seen = replace(scope, names={each.name: Value(each, each.type) for each in (*picks, *scope.site_arguments)})
    return replace(scope, closing=scope.closing + _triggers("after", site.choose_hooks[local.name], site, seen, picks))


def entering(hook: Hook, scope: Scope) -> tuple[Block, Scope]:
    """Inside a component's hook the acting player is its holder."""
    inner = hooks.holder_scope(hook, scope).binding("actor", Value(scope.me, PLAYER))
    if not (hook.carrier and hook.carrier.live_bit):
        return (), inner
    owned = {zone.per_player for zone in hook.carrier.kind.zones if zone.node.flag("active")}
    if True not in owned:
        return (), inner
    holder = Op(ops.HOLDER, (Const(hook.carrier.id),), Access(0))
    anyone = isinstance(hook.rule, tree.Trigger) and hook.rule.anyone
    me = Local("me", PLAYER, None if anyone else scope.me)
    first, second = (holder, scope.me) if anyone else (scope.me, holder)
    first_of = build.op(ops.CHOICE, build.somebody(first), first, second)
    if False in owned:  # it may lie in a shared zone while nobody acts
        first_of = build.op(ops.PRESENT, first_of, build.SEATED)
    return (ir.Let(hook.rule.span, me, first_of),), replace(inner, me=me)


def while_live(guarded: list[tuple[Hook | None, Block]], scope: Scope) -> Block:
    """Each hook's code under the test that it is live. Runs of tests stand under one more, which mostly fails."""
    code: list[ir.Stmt] = []
    for whose, run in groupby(guarded, key=lambda pair: _mask_of(pair[0], scope.me)):
        if whose is None:
            code += [statement for _, body in run for statement in body]
            continue
        hooked = [(hook.carrier.live_bit, hook.rule.span, body) for hook, body in run if hook and hook.carrier]
        code.append(_tested(hooked, whose, scope.model))
    return tuple(code)


def _tested(hooked: list[tuple[int, Span, Block]], whose: ir.Expr, model: Model) -> ir.Stmt:
    mask, span, body = hooked[0]
    if len(hooked) > 1:
        mask = reduce(or_, (bit for bit, _, _ in hooked))
        size = -(-len(hooked) // _HOOKS_PER_TEST)
        body = tuple(_tested(hooked[start : start + size], whose, model) for start in range(0, len(hooked), size))
    return ir.If(span, build.is_live(whose, mask, model), body)


def _mask_of(hook: Hook | None, me: Local) -> ir.Expr | None:
    if not (hook and hook.carrier and hook.carrier.live_bit):
        return None
    return ir.ZERO if isinstance(hook.rule, tree.Trigger) and hook.rule.anyone else me


def _triggers(moment: str, hooked: list[Hook], site: Site, scope: Scope, picks: tuple[Local, ...] = ()) -> Block:
    context = scope.context
    guarded: list[tuple[Hook | None, Block]] = []
    for hook in hooked:
        if isinstance(rule := hook.rule, tree.Trigger) and rule.moment.text == moment:
            with context.recovering():
                in_head = moment == "before" and site.routine.sort == "action" and not site.subject
                sort: ir.Sort = "action" if in_head else "trigger"
                call = (Local("actor", PLAYER), *locals_for(site))
                own = (Local(each.name, each.type) for each in picks)
                routine = context.routine(hook.traced.owner, sort, rule.span, *own, *call)
                inner = replace(hooks.holder_scope(hook, scope_of(context, site, routine)), sort="action", site=None)
                note = hooks.rule_note(hook, routine.me, site, call)
                body = (note, *steps.block(rule.body, inner))
                routine.body = body if in_head else build.attempt(rule.span, body, (), inner)
                prelude, outer = entering(hook, scope)
                running = ir.Call(
                    rule.span, routine, (outer.me, *picks, scope.me, *scope.site_arguments), moment == "after"
                )
                guarded.append(
                    (hook, prelude + build.when(rule.span, hooks.written_condition(hook, outer), (running,)))
                )
            if moment == "after" and not picks and context.report.has_errors:
                _point_to_picks(rule, site, context)
    return while_live(guarded, scope)


def _point_to_picks(rule: tree.Trigger, site: Site, context: Context) -> None:
    """A fault at a name that the target chooses is most likely a try to use that."""
    names = hooks.chosen_in(site, context) - {each.name for each in site.parameters}
    spans = {each.span: each.word.text for each in tree.walk(rule) if isinstance(each, tree.Name)}

    def advised(fault: Diagnostic) -> Diagnostic:
        if fault.severity != "error" or (name := spans.get(fault.span)) not in names:
            return fault
        return replace(fault, hint=f"to see what it chose, write `after {site.name.partition('.')[0]}.{name}`")

    context.report.amend(advised)


def _replacement(context: Context, site: Site, hook: Hook, original: Routine) -> Routine:
    rule = hook.rule
    assert isinstance(rule, tree.Instead)
    sort: ir.Sort = "action" if site.routine.sort == "action" else "procedure"
    routine = context.routine(hook.traced.owner, sort, rule.span, *locals_for(site))
    routine.pays = site.routine.pays
    with context.recovering():
        scope = scope_of(context, site, routine)
        # A payment may fail at its `original`, but the hook's own steps are those of a procedure.
        prelude, inner = entering(hook, replace(scope, sort="procedure") if site.subject else scope)
        note = hooks.rule_note(hook, inner.me, site, routine.parameters)
        body = (note, *steps.block(rule.body, replace(inner, original=original)))
        passing = (ir.Call(rule.span, original, routine.parameters),)
        if condition := hooks.written_condition(hook, inner):
            body = (ir.If(rule.span, condition, body, passing),)
        if hook.carrier and hook.carrier.live_bit:
            live = build.is_live(scope.me, hook.carrier.live_bit, scope.model)
            body = (ir.If(rule.span, live, prelude + body, passing),)
        routine.body = body
    return routine


def check_rivals(context: Context, related: set[tuple[str, str]]) -> None:
    """`related` holds the pairs of modules of which the first requires or overrides the second."""
    for site in context.model.sites.values():
        replacing = [
            (hook, rule)
            for hook in site.hooks
            if isinstance(rule := hook.rule, tree.Instead) and hook.origin and not calls_original(rule.body)
        ]
        for at, (hook, rule) in enumerate(replacing):
            for rival, rival_rule in replacing[:at]:
                modules = (hook.origin, rival.origin)
                conditional = all(r.when or h.carrier for h, r in ((hook, rule), (rival, rival_rule)))
                if modules[0] != modules[1] and not conditional and not {modules, modules[::-1]} & related:
                    message = f"`{modules[0]}` and `{modules[1]}` both replace `{site.name}`"
                    hint = "call `original`, or let one module say that it `overrides` the other"
                    context.report.add(
                        RIVAL_REPLACEMENTS.at(rule.span, message, hint, [(rival_rule.span, "the other")])
                    )
                elif modules[::-1] in related and site.hooks.index(rival) < site.hooks.index(hook):
                    site.hooks.remove(rival)
                    site.hooks.insert(site.hooks.index(hook) + 1, rival)


def calls_original(node: object) -> bool:
    if isinstance(node, tree.Word):
        return node.text == "original"
    if isinstance(node, tuple):
        return any(map(calls_original, node))
    return isinstance(node, tree.Node) and any(calls_original(getattr(node, f.name)) for f in fields(node))
