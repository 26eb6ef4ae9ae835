"""Checks a whole composed ruleset."""

from __future__ import annotations

from dataclasses import replace
from itertools import product

from riad.checking import (
    automata,
    build,
    conversions,
    decisions,
    definitions,
    exits,
    expressions,
    hooks,
    phrases,
    skipping,
    steps,
    stocks,
    supplies,
    tokens,
    waiting_steps,
    wrapping,
)
from riad.checking.codes import BAD_DECLARATION, TOO_MANY, UNKNOWN_NAME
from riad.checking.context import Context, Scope, Value, constant, locals_for, scope_of
from riad.checking.sites import declare_sites
from riad.checking.symbols import Symbols
from riad.checking.things import declare_things, find_alike
from riad.composition import Composition
from riad.diagnostics import Report, RulesError
from riad.ir import nodes as ir
from riad.ir.nodes import Access, Block, Const, Local, Routine
from riad.ir.slots import FIXED, MAX_PLAYERS
from riad.ir.types import FLAG, PLAYER, ListOf, default_of
from riad.model import Model, Site, Store
from riad.model.things import bare
from riad.reading.nodes import Mapping
from riad.syntax import tree


def empty_context(composition: Composition, report: Report) -> Context:
    ruleset = composition.tree
    players = _player_range(ruleset.mapping("players"))
    model = Model(composition.name, ruleset.text("title", composition.name), players, FIXED)
    return Context(model, Symbols(composition.removed), report)


def check_ruleset(composition: Composition, report: Report, context: Context | None = None) -> Context:
    """The context holds the model, and lets scenarios be checked against it later.

    A caller that wants what was declared even if there are faults brings an empty context of its own.
    """
    context = context or empty_context(composition, report)
    ruleset, model = composition.tree, context.model
    declare_things(context, ruleset)
    for thing in model.things.values():
        thing.is_stale = thing.node in composition.stale
    tokens.link_tokens(context)
    automata.seat_automata(context, ruleset)
    declare_sites(context, ruleset)
    # A faulty declaration would make every use of it a fault too.
    if any(found.severity == "error" and found.code != "unknown-field" for found in report.diagnostics):
        report.raise_errors()
    points = context.symbols.counted("points", ruleset.span, "")
    if not (points and points.stock):
        raise RulesError(BAD_DECLARATION.at(ruleset.span, "`points` must stay a counted thing"))
    model.points_slot = points.stock_slot
    hooks.bind_hooks(context, ruleset, [module.name for module in composition.modules])
    wrapping.check_rivals(context, _related(composition))
    if not context.uncorrected:
        stocks.let_payments_fail(model)
    supplies.check_supplies(context)
    conversions.define_conversions(context)
    for site in list(model.sites.values()):
        with context.recovering():
            _define(context, site)
    _define_invariants(context, ruleset)
    _define_roots(context, ruleset)
    stocks.place_discounts(context)
    waiting_steps.define_reveal(context)
    automata.define_preferences(context, ruleset)
    exits.start_without_results(context)
    skipping.skip_what_follows(context)
    if not report.has_errors:
        hooks.check_bound(context)
        phrases.check_phrases(context)
    report.raise_errors()
    phrases.fill_captions(model)
    find_alike(context)
    context.finished = True
    return context


def _player_range(node: Mapping) -> range:
    low, high = int(node.text("min")), int(node.text("max"))
    if not 1 <= low <= high <= MAX_PLAYERS:
        place = node.entries["max" if high > MAX_PLAYERS else "min"].span
        raise RulesError(TOO_MANY.at(place, f"a game is for 1 to {MAX_PLAYERS} players, `min` not above `max`"))
    return range(low, high + 1)


def _related(composition: Composition) -> set[tuple[str, str]]:
    pairs: set[tuple[str, str]] = set()
    for module in composition.modules:
        for other in (*module.requires, *module.overrides):
            pairs |= {(module.name, other), *((module.name, beneath) for upper, beneath in pairs if upper == other)}
    return pairs


def _define(context: Context, site: Site) -> None:
    if site.subject:
        stocks.define_transfer(context, site)
    elif site.sort in ("value", "option", "field", "table"):
        definitions.define(context, site)
    elif site.sort == "choice":
        decisions.define_choice(context, site)
    else:
        _define_steps(context, site)


def _define_steps(context: Context, site: Site) -> None:
    routine = site.routine
    scope = scope_of(context, site, routine)
    core = context.routine(site.name, routine.sort, site.span, *locals_for(site))
    replaced = any(isinstance(hook.rule, tree.Instead) for hook in site.hooks)
    inner = scope_of(context, site, core) if replaced else scope
    guard: Block = ()
    if (hook := site.offered_by) and isinstance(hook.rule, tree.Offer):
        if condition := hooks.hook_condition(hook, hooks.holder_scope(hook, scope)):
            guard = (ir.Require(hook.rule.span, condition),)
        body = (hooks.rule_note(hook, inner.me), *steps.block(hook.rule.body, hooks.holder_scope(hook, inner)))
    else:
        body = steps.from_yaml(site.node.entries["do"], inner)
        if when := site.node.entries.get("when"):
            guard = (ir.Require(when.span, expressions.from_yaml(when, scope, FLAG).code),)
    routine.body = guard + wrapping.wrapped(context, site, body, core, body)
    if site.sort == "phase":
        routine.body = steps.as_turn(site.span, site, routine.parameters, routine.body)


def _define_invariants(context: Context, ruleset: Mapping) -> None:
    for name, key, node in ruleset.mapping("invariants").mappings():
        with context.recovering():
            routine = context.model.invariants[name] = context.routine(name, "function", key.span)
            condition = expressions.from_yaml(node.entries["is"], Scope(context, routine.me, name, "function"), FLAG)
            routine.body = (ir.Return(node.entries["is"].span, condition.code),)


def _define_roots(context: Context, ruleset: Mapping) -> None:
    model = context.model
    start = model.roots["start"] = context.routine("start", "procedure", ruleset.span)
    start.body = tokens.filled_supplies(context)
    starts: dict[Store, Routine] = {}
    for store in [store for store in model.stores if store.sort in ("variable", "limit")]:
        with context.recovering():
            starts[store] = _starting(context, store)
            if "start" in store.node.entries:
                start.body += (ir.Call(store.span, starts[store], (ir.ZERO,)),)
            for period in store.node.scalars("reset"):
                scope = Scope(context, start.me, "", "procedure")
                context.resets.append((steps.step_site(period.text.lower(), period.span, period.origin, scope), store))
    for site, store in context.resets:
        if store in starts:
            body = starts[store].body
            reset = body if isinstance(body[0], ir.Assign) else (ir.Call(store.span, starts[store], (ir.ZERO,)),)
            for each in site.branches.values() if site.sort == "choice" else (site,):
                each.routine.body = reset + each.routine.body
    for name, sort in (("setup", "phase"), ("play", "phase"), ("winners", "value")):
        found = model.sites.get(name)
        if found is None or found.sort != sort or found.parameters:
            place = found.span if found else ruleset.span
            context.report.add(UNKNOWN_NAME.at(place, f"a game needs a {sort} called `{name}`, with no parameters"))
        elif name == "winners" and found.result not in (None, ListOf(PLAYER)):
            context.report.add(BAD_DECLARATION.at(found.span, "`winners` is a list of players"))
        else:
            model.roots[name] = found.routine


def _starting(context: Context, store: Store) -> Routine:
    """A routine that puts every slot of a variable at its start."""
    routine = context.routine(f"start of {store.name}", "procedure", store.span)
    span, node = store.span, store.node.entries.get("start")
    me = Local("me", PLAYER) if store.per_player else routine.me
    scope = Scope(context, me, store.name, "function")
    if node is None:
        nothing = Const(default_of(store.type))
        routine.body = (ir.Assign(span, Const(store.first_slot), nothing, Access(store.bit), store.size),)
        return routine
    context.spend(4 * store.size // (len(store.per[-1].members) if store.per_player else 1), span)
    assignments = []
    for index in product(*(kind.members for kind in store.per[: len(store.per) - store.per_player])):
        inner = replace(scope, names={bare(thing.kind.name): constant(thing) for thing in index})
        inner = inner.binding("player", Value(me, PLAYER))
        value = expressions.from_yaml(node, inner, store.type).code
        slot, access = build.slot_in(store, [*(Const(thing.id) for thing in index), me][: len(store.per)], inner)
        assignments.append(ir.Assign(span, slot, value, access))
    values = {each.value for each in assignments} or {Const(default_of(store.type))}
    if len(values) == 1 and isinstance(value := values.pop(), Const):
        routine.body = (ir.Assign(span, Const(store.first_slot), value, Access(store.bit), store.size),)
    elif store.per_player:
        routine.body = (ir.For(span, me, build.SEATED, tuple(assignments)),)
    else:
        routine.body = (ir.If(span, ir.TRUE, tuple(assignments)),)
    return routine
