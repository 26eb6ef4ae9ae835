"""The routines behind gains, losses and payments."""

from __future__ import annotations

from typing import Literal, cast

from riad.checking import build, definitions, modifiers, phrases, references, supplies, tokens, wrapping
from riad.checking.context import Context, Scope, constant, locals_for, scope_of
from riad.diagnostics import Span
from riad.ir import nodes as ir
from riad.ir import ops
from riad.ir.nodes import Block, Const, Expr, Local, Op, Routine
from riad.ir.types import COST, COUNTED, DUE, INTERNAL, NUMBER, PLAYER
from riad.model import Model, Site, Thing
from riad.syntax import tree
from riad.syntax.codes import MAX_NUMBER

Verb = Literal["gain", "lose", "pay"]


def site_of(verb: str, thing: Thing, model: Model) -> Site:
    return model.sites[f"{verb} {thing.label}"]


def held(thing: Thing, scope: Scope) -> Expr:
    place = references.stock(scope.me, constant(thing), scope)
    return build.load(place.slot, place.access)


def transfer(
    verb: Verb, unit: Expr, count: Expr, reason: Expr, things: list[Thing], span: Span, scope: Scope
) -> ir.Call:
    def entry(thing: Thing) -> Routine:
        site = site_of(verb, thing, scope.model)
        return site.converting if site.converting and not scope.is_converted else site.routine

    known = ir.constant_word(unit)
    callee = (
        entry(scope.model.things[known]) if known else ir.Select(unit, {thing.id: entry(thing) for thing in things})
    )
    return ir.Call(span, callee, (scope.me, count, reason))


def let_payments_fail(model: Model) -> None:
    """A price is checked before it is paid. If a hook can come between, each part is checked again as it is paid."""
    paying = [site for site in model.sites.values() if site.sort == "pay"]
    if any(map(_is_intercepted, paying)):
        for site in paying:
            site.routine.sort, site.routine.pays = "action", True


def _is_intercepted(site: Site) -> bool:
    rules = (hook.rule for hook in site.hooks)
    return any(
        isinstance(rule, tree.Instead) or (isinstance(rule, tree.Trigger) and rule.moment.text == "before")
        for rule in rules
    )


def define_transfer(context: Context, site: Site) -> None:
    """Modifiers and the limit act first, so that triggers see what really changes hands."""
    thing, span = site.subject, site.span
    assert thing is not None
    scope = scope_of(context, site, site.routine)
    amount, reason = scope.site_arguments
    changes = [hook for hook in site.hooks if isinstance(hook.rule, tree.Modify) and hook not in context.conversions]
    final = modifiers.applied(amount, NUMBER, changes, site.name, scope)
    room = _room(site.sort, thing, scope) if site.sort != "pay" or context.uncorrected else None
    final = build.op(ops.LEAST_OF, final, room) if room else final
    core = context.routine(site.name, site.routine.sort, span, *locals_for(site))
    body = wrapping.wrapped(
        context, site, _change_stock(site, scope), core, _change_stock(site, scope_of(context, site, core))
    )
    positive = build.op(ops.GREATER, amount, ir.ZERO)
    if final is not amount:
        body = (ir.Let(span, amount, final), ir.If(span, positive, body))
    otherwise: Block = ()
    if site.sort == "gain":
        loss = transfer("lose", Const(thing.id), build.op(ops.NEGATE, amount), reason, [], span, scope)
        otherwise = (ir.If(span, build.op(ops.LESS, amount, ir.ZERO), (loss,)),)
    site.routine.body = (ir.If(span, positive, body, otherwise),)
    if site.routine.sort == "action":  # a caller hands its hold on the head to whichever thing is paid
        site.routine.body += (build.seal(span),)


def _room(verb: str, thing: Thing, scope: Scope) -> Expr | None:
    """How many can be gained or given up, if there is a bound."""
    if verb != "gain":
        return None if scope.model.is_score(thing) else held(thing, scope)
    own = _under_limit(thing, scope)
    left = supplies.in_supply(constant(thing), thing.span, scope) if supplies.is_limited(thing) else None
    return build.op(ops.LEAST_OF, own, left) if own and left else own or left


def _under_limit(thing: Thing, scope: Scope) -> Expr | None:
    if "limit" not in thing.kind.fields:
        return None
    limit = definitions.read(thing.kind.fields["limit"], (scope.me, Const(thing.id)), scope, thing.span)
    if limit.code == Const(MAX_NUMBER):
        return None
    return build.op(ops.OFFSET, limit.code, build.op(ops.NEGATE, held(thing, scope)))


def _change_stock(site: Site, scope: Scope) -> Block:
    """The one place where a stock changes. Whatever hooks did on the way here, it stays within its bounds."""
    thing, span, verb = site.subject, site.span, cast(Verb, site.sort)
    assert thing is not None
    given, reason = scope.site_arguments
    place = references.stock(scope.me, constant(thing), scope)
    code: Block = ()
    amount: Expr = given
    if site.routine.sort == "action":
        code += (enough(thing, given, span, scope),)
    if _is_intercepted(site) and not scope.context.uncorrected:
        most, fewest = _room(verb, thing, scope), _room("lose" if verb == "gain" else "gain", thing, scope)
        if most and verb != "pay":
            amount = build.op(ops.LEAST_OF, amount, build.op(ops.GREATEST_OF, most, ir.ZERO))
        if fewest:
            amount = build.op(ops.GREATEST_OF, amount, build.op(ops.LEAST_OF, build.op(ops.NEGATE, fewest), ir.ZERO))
        prelude, amount = build.named(span, Local("amount", NUMBER), amount)
        code += prelude
    change = amount if verb == "gain" else build.op(ops.NEGATE, amount)
    if thing.stock and thing.stock.tokens:
        code += tokens.changed(thing, change, span, scope)
    else:
        code += (ir.Assign(span, place.slot, build.op(ops.ADD, held(thing, scope), change), place.access),)
    if scope.model.is_score(thing):
        code += (ir.Do(span, ops.SCORE, (scope.me, change, reason)),)
    return *code, ir.Note(span, verb, scope.me, ir.Text((NUMBER, COUNTED, INTERNAL), (amount, Const(thing.id), reason)))


def enough(thing: Thing, amount: Expr, span: Span, scope: Scope) -> ir.Require:
    has = build.op(ops.AT_LEAST, held(thing, scope), amount)
    if scope.model.is_score(thing):  # a debt doesn't bar paying nothing
        has = build.op(ops.OR, has, build.op(ops.AT_MOST, amount, ir.ZERO))
    return ir.Require(span, has, ir.Text(("it costs ", NUMBER, f" {thing.title}"), (amount,)))


def piecemeal(verb: Verb, things: list[Thing], span: Span, context: Context, *, is_converted: bool = False) -> Routine:
    """Gains or loses a whole cost. Each `any` is chosen a unit at a time, and lapses when nothing will do."""
    key = (context.finished, is_converted, verb, *things)
    if key not in context.shared:
        cost, reason, term = Local("cost", COST), Local("reason", INTERNAL), Local("term", INTERNAL)
        routine = context.shared[key] = context.routine(verb, "procedure", span, cost, reason)
        scope = Scope(context, routine.me, verb, "procedure", is_converted=is_converted)
        units, count = build.op(ops.PART, term, ir.ZERO), build.op(ops.PART, term, Const(1))
        each, possible, unit = Local("it", COUNTED), Local("possible", INTERNAL), Local("unit", COUNTED)
        bounded = {thing.id: _has_room(verb, thing, context) for thing in things}
        room = ir.Apply(ir.Select(each, bounded), (scope.me,))
        number = Local("number", NUMBER)
        prompt = phrases.question("unit", verb=verb, number=(NUMBER, number), count=(NUMBER, count))
        ask = ir.Choose(span, scope.me, unit, ir.Question(verb, prompt), False, possible, False)
        single = transfer(verb, unit, Const(1), reason, things, span, scope)
        one = (
            ir.Let(span, possible, ir.Mapped(each, units, room, each)),
            ir.If(span, build.op(ops.NOT_EMPTY, possible), (ask, single)),
        )
        whole = transfer(verb, build.op(ops.PART, units, ir.ZERO), count, reason, things, span, scope)
        singly = ir.For(span, number, build.op(ops.NUMBER_RANGE, Const(1), count), one)
        fixed = build.op(ops.EQUAL, build.op(ops.LENGTH, units), Const(1))
        routine.body = (ir.For(span, term, cost, (ir.If(span, fixed, (whole,), (singly,)),)),)
        if context.finished:
            _place_discount(routine, context)
    return context.shared[key]


def _has_room(verb: str, thing: Thing, context: Context) -> Routine:
    key = ("room", verb, thing)
    if key not in context.shared:
        routine = context.shared[key] = context.routine(f"room for {thing.name}", "function", thing.span)
        room = _room(verb, thing, Scope(context, routine.me, routine.name, "function"))
        routine.body = (ir.Return(thing.span, build.op(ops.GREATER, room, ir.ZERO) if room else ir.TRUE),)
    return context.shared[key]


def settling(other: Literal["nobody", "payee", "payer"], span: Span, context: Context) -> Routine:
    """Pays a cost that is known to be payable. Whoever is paid gains just that, once the head is over.

    The acting player picks the `any` parts, also where the other player is the payer.
    """
    key = (context.finished, "settle", other)
    if key not in context.shared:
        cost, reason = Local("cost", COST), Local("reason", INTERNAL)
        partner = Local("payer" if other == "payer" else "payee", PLAYER)
        substitutes, things = Local("substitutes", INTERNAL), build.counted_things(context.model)
        sort = site_of("pay", things[0], context.model).routine.sort
        routine = context.shared[key] = context.routine("pay", sort, span, cost, reason, partner, substitutes)
        me, routine.pays = routine.me, True
        payer, payee = (partner, me) if other == "payer" else (me, partner)
        scope = Scope(context, payer, "pay", "procedure")
        unit, term = Local("unit", COUNTED), Local("term", INTERNAL)
        means = Op(ops.MEANS, (payer, cost), _payers_access(payer, me, context.model))
        verb, asked = ("gain", "take") if other == "payer" else ("pay", "pay_with")
        question = ir.Question(verb, phrases.question(asked, due=(DUE, cost)))
        narrow = (
            ir.Choose(span, me, unit, question, False, means, False),
            ir.Let(span, cost, build.op(ops.NARROWED, cost, unit)),
        )
        thing = build.op(ops.PART, build.op(ops.PART, term, ir.ZERO), ir.ZERO)
        paying = transfer("pay", thing, build.op(ops.PART, term, Const(1)), reason, things, span, scope)
        routine.body = (
            ir.Let(span, cost, build.op(ops.WIDENED, cost, substitutes)),
            ir.While(span, build.op(ops.IS_OPEN, cost), narrow),
            ir.For(span, term, cost, (paying,)),
        )
        if other != "nobody":
            paid = ir.Mapped(term, cost, build.op(ops.GREATER, build.op(ops.PART, term, Const(1)), ir.ZERO), term)
            receipt = ir.Call(span, piecemeal("gain", things, span, context), (payee, paid, reason), deferred=True)
            routine.body += (ir.If(span, build.somebody(payee), (receipt,)),)
        if context.finished:
            _place_discount(routine, context)
    return context.shared[key]


def _payers_access(payer: Local, me: Local, model: Model) -> ir.Access:
    """A trade that asks a partner for tokens is refused where it is written, so this routine reads none of theirs."""
    things = (each for each in build.counted_things(model) if payer is me or not (each.stock and each.stock.tokens))
    return build.stock_access(list(things), payer)


def place_discounts(context: Context) -> None:
    """Runs once every rule is checked, so that rules with no `any` discount pay nothing for the question."""
    for routine in context.shared.values() if context.has_discounts else ():
        if routine.name in ("gain", "lose", "pay"):
            _place_discount(routine, context)


def _place_discount(routine: Routine, context: Context) -> None:
    """Has the player pick what a discount comes off, before the routine gains, loses or pays its cost."""
    span, verb, (me, cost, *others) = routine.span, routine.name, routine.parameters
    each, picked = Local("it", COST), Local("way", COST)
    ways = build.op(ops.DISCOUNTED, cost)
    if verb == "pay":
        payer = next((local for local in others if local.name == "payer"), me)
        access = _payers_access(payer, me, context.model)
        ways = ir.Mapped(each, ways, Op(ops.PAYABLE, (payer, each, others[-1]), access), each)
        verb = "pay" if payer is me else "gain"
    question = ir.Question(verb, phrases.question("discount", verb=verb, cost=(COST, cost)))
    placing = (ir.Choose(span, me, picked, question, False, ways, False), ir.Let(span, cost, picked))
    routine.body = (ir.If(span, build.op(ops.HAS_DISCOUNT, cost), placing), *routine.body)
