"""The routines behind gains, losses and payments."""

from __future__ import annotations

from riad.checking import build, definitions, modifiers, references, wrapping
from riad.checking.context import Context, Scope, constant, locals_for, scope_of
from riad.diagnostics import Span
from riad.ir import nodes as ir
from riad.ir.nodes import Block, Const, Expr, Local, Op, Routine
from riad.ir.types import COST, COUNTED, INTERNAL, NUMBER, PLAYER
from riad.model import Model, Site, Thing
from riad.syntax import tree
from riad.syntax.codes import MAX_NUMBER


def site_of(verb: str, thing: Thing, model: Model) -> Site:
    return model.sites[f"{verb} {thing.label}"]


def held(thing: Thing, scope: Scope) -> Expr:
    place = references.stock(scope.me, constant(thing), scope)
    return build.load(place.slot, place.access)


def transfer(
    verb: str, unit: Expr, count: Expr, reason: Expr, things: list[Thing], span: Span, scope: Scope
) -> ir.Call:
    callee: ir.Callee
    if isinstance(unit, Const):
        callee = site_of(verb, scope.model.things[unit.value], scope.model).routine
    else:
        callee = ir.Select(unit, {thing.id: site_of(verb, thing, scope.model).routine for thing in things})
    return ir.Call(span, callee, (scope.me, count, reason))


def define_transfer(context: Context, site: Site) -> None:
    """Modifiers and the limit act first, so that triggers see what really changes hands."""
    thing, span = site.subject, site.span
    assert thing is not None
    scope = scope_of(context, site, site.routine)
    amount, reason = scope.site_arguments
    changes = [hook for hook in site.hooks if isinstance(hook.rule, tree.Modify)]
    final = modifiers.applied(amount, NUMBER, changes, site.name, scope)
    room = _room(site.sort, thing, scope)
    final = build.op("least_of", final, room) if room else final
    core = context.routine(site.name, "procedure", span, *locals_for(site))
    body = wrapping.wrapped(
        context, site, _change_stock(site, scope), core, _change_stock(site, scope_of(context, site, core))
    )
    positive = build.op("greater", amount, ir.ZERO)
    if final is not amount:
        body = (ir.Let(span, amount, final), ir.If(span, positive, body))
    otherwise: Block = ()
    if site.sort == "gain":
        loss = transfer("lose", Const(thing.id), build.op("negate", amount), reason, [], span, scope)
        otherwise = (ir.If(span, amount, (loss,)),)
    site.routine.body = (ir.If(span, positive, body, otherwise),)


def _is_score(thing: Thing, model: Model) -> bool:
    return bool(thing.stock and thing.stock.first_slot - 1 == model.points_slot)


def _room(verb: str, thing: Thing, scope: Scope) -> Expr | None:
    """How many can be gained or given up, if there is a bound."""
    if verb != "gain":
        return None if _is_score(thing, scope.model) else held(thing, scope)
    if "limit" not in thing.kind.fields:
        return None
    limit = definitions.read(thing.kind.fields["limit"], (scope.me, Const(thing.id)), scope, thing.span)
    return None if limit.code == Const(MAX_NUMBER) else build.op("subtract", limit.code, held(thing, scope))


def _change_stock(site: Site, scope: Scope) -> Block:
    thing, span = site.subject, site.span
    assert thing is not None
    amount, reason = scope.site_arguments
    place = references.stock(scope.me, constant(thing), scope)
    change = amount if site.sort == "gain" else build.op("negate", amount)
    total = build.op("add" if site.sort == "gain" else "subtract", held(thing, scope), amount)
    code: Block = (ir.Assign(span, place.slot, total, place.access),)
    words = ir.Text((NUMBER, COUNTED, INTERNAL), (amount, Const(thing.id), reason))
    if _is_score(thing, scope.model):
        code += (ir.Do(span, "score", (scope.me, change, reason)),)
    return *code, ir.Note(span, site.sort, scope.me, words)


def piecemeal(verb: str, things: list[Thing], span: Span, context: Context) -> Routine:
    """Gains or loses a whole cost. Each `any` is chosen a unit at a time, and lapses when nothing will do."""
    key = (verb, *things)
    if key not in context.shared:
        cost, reason, term = Local("cost", COST), Local("reason", INTERNAL), Local("term", INTERNAL)
        routine = context.shared[key] = context.routine(verb, "procedure", span, cost, reason)
        scope = Scope(context, routine.me, verb, "procedure")
        units, count = build.op("part", term, ir.ZERO), build.op("part", term, Const(1))
        each, possible, unit = Local("it", COUNTED), Local("possible", INTERNAL), Local("unit", COUNTED)
        bounded = {thing.id: _has_room(verb, thing, context) for thing in things}
        room = ir.Apply(ir.Select(each, bounded), (scope.me,))
        number = Local("number", NUMBER)
        prompt = ir.Text((f"What will you {verb} (", NUMBER, " of ", NUMBER, ")?"), (number, count))
        ask = ir.Choose(span, scope.me, unit, ir.Question(verb, prompt), False, possible, False)
        one = (
            ir.Let(span, possible, ir.Mapped(each, units, room, each)),
            ir.If(span, possible, (ask, transfer(verb, unit, Const(1), reason, things, span, scope))),
        )
        whole = transfer(verb, build.op("part", units, ir.ZERO), count, reason, things, span, scope)
        singly = ir.For(span, number, build.op("number_range", Const(1), count), one)
        fixed = build.op("equal", build.op("length", units), Const(1))
        routine.body = (ir.For(span, term, cost, (ir.If(span, fixed, (whole,), (singly,)),)),)
    return context.shared[key]


def _has_room(verb: str, thing: Thing, context: Context) -> Routine:
    key = ("room", verb, thing)
    if key not in context.shared:
        routine = context.shared[key] = context.routine(f"room for {thing.name}", "function", thing.span)
        room = _room(verb, thing, Scope(context, routine.me, routine.name, "function"))
        routine.body = (ir.Return(thing.span, build.op("greater", room, ir.ZERO) if room else ir.TRUE),)
    return context.shared[key]


def settling(to_player: bool, span: Span, context: Context) -> Routine:
    """Pays a cost that is known to be payable. A payee gains just what was paid, once the head is over."""
    key = ("settle", to_player)
    if key not in context.shared:
        cost, reason, payee = Local("cost", COST), Local("reason", INTERNAL), Local("payee", PLAYER)
        routine = context.shared[key] = context.routine("pay", "procedure", span, cost, reason, payee)
        me, things = routine.me, build.counted_things(context.model)
        scope = Scope(context, me, "pay", "procedure")
        unit, term = Local("unit", COUNTED), Local("term", INTERNAL)
        means = Op("means", (me, cost), build.stock_access(things, me))
        question = ir.Question("pay", ir.Text(("What will you pay with? Due: ", COST), (cost,)))
        narrow = (
            ir.Choose(span, me, unit, question, False, means, False),
            ir.Let(span, cost, build.op("narrowed", cost, unit)),
        )
        thing = build.op("part", build.op("part", term, ir.ZERO), ir.ZERO)
        paying = transfer("pay", thing, build.op("part", term, Const(1)), reason, things, span, scope)
        routine.body = (ir.While(span, build.op("is_open", cost), narrow), ir.For(span, term, cost, (paying,)))
        if to_player:
            paid = ir.Mapped(term, cost, build.op("greater", build.op("part", term, Const(1)), ir.ZERO), term)
            receipt = ir.Call(span, piecemeal("gain", things, span, context), (payee, paid, reason), deferred=True)
            routine.body += (ir.If(span, payee, (receipt,)),)
    return context.shared[key]
