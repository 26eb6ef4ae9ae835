"""Lowers `gain`, `lose` and `pay`. Every unit goes through the site of its thing, where hooks and the log see it."""

from __future__ import annotations

from dataclasses import replace

from riad.checking import build, expressions, hooks, modifiers, operators, phrases, references, steps, stocks
from riad.checking.context import Scope, Value
from riad.diagnostics import Span
from riad.ir import nodes as ir
from riad.ir import ops
from riad.ir.nodes import Block, Const, Expr, Local, Op
from riad.ir.types import COST, COUNTED, INTERNAL, NUMBER, PLAYER, ListOf, Member, Type
from riad.model import Hook, Reason, Thing
from riad.model.things import in_words
from riad.phrasebook import mended, say
from riad.syntax import tree
from riad.syntax.parser import parse_text
from riad.words.values import words
from riad.words.voice import voice_of


def gain(step: tree.Gain | tree.Lose, scope: Scope) -> Block:
    verb: stocks.Verb = "gain" if isinstance(step, tree.Gain) else "lose"
    return transfers(verb, step.amounts, _reason(step.reason, step.span, scope), step.span, scope)


def transfers(verb: stocks.Verb, amounts: tree.Expression, reason: Expr, span: Span, scope: Scope) -> Block:
    code: list[ir.Stmt] = []
    for part in _parts(amounts):
        cost = expressions.check(part, scope, COST)
        things = references.possible_units(_unit_type(part, scope), scope)
        if (terms := operators.fixed_terms(cost)) is not None:
            for unit, count in terms:
                code.append(stocks.transfer(verb, unit, count, reason, things, span, scope))
        else:
            whole = stocks.piecemeal(verb, things, span, scope.context, is_converted=scope.is_converted)
            code.append(ir.Call(span, whole, (scope.me, cost, reason)))
    return tuple(code)


def _parts(amounts: tree.Expression) -> list[tree.Expression]:
    if isinstance(amounts, tree.Binary) and amounts.operator.text == "and":
        return [*_parts(amounts.left), *_parts(amounts.right)]
    return [amounts]


def _unit_type(part: tree.Expression, scope: Scope) -> Type:
    """Knowing the kind keeps other kinds' hooks out of what look-ahead must reckon with."""
    if isinstance(part, tree.AnyOf) and isinstance(type_ := expressions.units(part.units, scope).type, ListOf):
        return type_.item
    if isinstance(part, tree.AmountOf) and not isinstance(part.count, tree.Binary):
        return expressions.unit(part.unit, scope).type
    return COST


def _reason(written: tree.Text | None, span: Span, scope: Scope) -> Expr:
    if written:
        text = expressions.text(written, scope)
    elif scope.carrier and (shared := scope.carrier.kind.node.scalar("reason")):
        plain = Scope(scope.context, scope.me, scope.owner, "function", shared.origin).carried_by(scope.carrier)
        text = expressions.text(scope.context.parsed(parse_text, shared), plain)
    elif scope.carrier:  # as a value, so that the log can keep a hidden one's name back
        text = ir.Text((Member(scope.carrier.kind.name),), (Const(scope.carrier.id),))
    else:
        text = ir.Text((in_words(scope.owner.partition(".")[0]),))
    scope.model.reasons.append(Reason(text, scope.origin.strip("*"), span))
    return build.op(ops.LIST, Const(len(scope.model.reasons) - 1), *text.values)


def pay(step: tree.Pay, scope: Scope) -> Block:
    span, site = step.span, scope.site
    own = site.cost_hooks if site else []
    if site:
        site.pays = True
    bearing = [*own, *scope.context.hooks_on_every_cost]
    cost = expressions.check(step.cost, scope, COST)
    payee = expressions.check(step.payee, scope, PLAYER) if step.payee else None
    changes = [hook for hook in bearing if isinstance(hook.rule, tree.Modify)]
    cost = modifiers.applied(cost, COST, changes, f"cost of {scope.owner}", scope)
    substitutes = [] if step.exactly else [hook for hook in bearing if isinstance(hook.rule, tree.Substitute)]
    usual = _payment(cost, substitutes, payee, span, scope)
    others = [hook for hook in bearing if isinstance(hook.rule, tree.Allow)]
    if not others:
        return usual
    labels, branches, open_ways = [("pay as usual", say("questions.as_usual"))], [usual], []
    for hook in others:
        assert isinstance(hook.rule, tree.Allow)
        inner = replace(hooks.holder_scope(hook, _site_scope(scope)), me=scope.me, sort="action")
        open_ways.append(hooks.hook_condition(hook, inner) or ir.TRUE)
        payment = _payment(expressions.check(hook.rule.cost, inner, COST), substitutes, payee, hook.rule.span, scope)
        extra = steps.block(hook.rule.body, inner)
        branches.append((ir.Require(hook.rule.span, open_ways[-1]), hooks.rule_note(hook, scope.me), *extra, *payment))
        title = hook.carrier.short_title if hook.carrier else in_words(hook.traced.owner)
        price = words(hook.rule.cost, voice_of(scope.model, hook.carrier))
        labels.append((f"pay by {hook.traced.owner}", mended(say("questions.pay_by", cost=price, giver=title))))
    question = ir.Question("pay", phrases.question("how_to_pay"), tuple(labels))
    menu = ir.Menu(span, scope.me, Local("way", NUMBER), question, False, tuple(branches))
    return (ir.If(span, build.op(ops.OR, *open_ways), (menu,), usual),)


def trade(step: tree.Trade, scope: Scope) -> Block:
    """Both sides are as written: no discount, substitute or other way to pay bears on them."""
    span, partner, due = step.span, Local("partner", PLAYER), Local("cost", COST)
    seated = build.op(ops.PRESENT, expressions.check(step.partner, scope, PLAYER), build.SEATED)
    given, received = (expressions.check(side, scope, COST) for side in (step.cost, step.received))
    asked = {
        each: None
        for part in _parts(step.received)
        for each in references.possible_units(_unit_type(part, scope), scope)
    }
    payable = Op(ops.PAYABLE, (partner, due, ir.EMPTY), build.stock_access(list(asked), partner))
    taking = (scope.me, due, _reason(None, span, scope), partner, ir.EMPTY)
    return (
        ir.Let(span, partner, seated),
        ir.Let(span, due, received),
        ir.Require(span, payable, ir.Text((PLAYER, " can't pay ", COST), (partner, due))),
        *_payment(given, [], partner, span, scope),
        ir.Call(span, stocks.settling("payer", span, scope.context), taking),
        build.seal(span),
    )


def _site_scope(scope: Scope) -> Scope:
    """A hook sees the parameters of its target, and none of the names that its steps have made."""
    return replace(scope, names={local.name: Value(local, local.type) for local in scope.site_arguments})


def _payment(cost: Expr, substitutes: list[Hook], payee: Expr | None, span: Span, scope: Scope) -> Block:
    me, reason, terms = scope.me, _reason(None, span, scope), operators.fixed_terms(cost)
    things = build.counted_things(scope.model)
    named = [ir.constant_word(unit) for unit, _ in terms or ()]
    if plain := terms is not None and None not in named:
        things = [scope.model.things[unit] for unit in named if unit]
    pairs: Expr = ir.EMPTY
    for hook in substitutes:
        assert isinstance(hook.rule, tree.Substitute)
        inner = replace(hooks.holder_scope(hook, _site_scope(scope)), me=me)
        replaced = _replaced(hook.rule.replaced, inner)
        stand_ins = expressions.units(hook.rule.stand_in, inner).code
        stand_ins = stand_ins if isinstance(stand_ins, Const) else build.op(ops.DISTINCT, stand_ins)  # keeps it short
        known = ir.constant_items(replaced)
        if known is None or any(thing.id in known for thing in things):
            number, each = Const(scope.model.traced.index(hook.traced)), Local("it", COUNTED)
            pair: Expr = ir.Mapped(each, replaced, None, build.op(ops.LIST, each, stand_ins, number))
            if known is not None:
                pair = build.op(ops.LIST, *(build.op(ops.LIST, Const(one), stand_ins, number) for one in known))
            condition = hooks.hook_condition(hook, inner)
            pair = build.op(ops.CHOICE, condition, pair, ir.EMPTY) if condition else pair
            pairs = pair if pairs == ir.EMPTY else build.op(ops.PUSHED, pairs, pair)
    if plain and terms is not None and pairs == ir.EMPTY and payee is None and len(terms) == len(things):
        return _plain_payment(list(zip(things, (count for _, count in terms), strict=True)), reason, span, scope)
    due = Local("cost", COST)
    listing, pairs = build.named(span, Local("substitutes", INTERNAL), pairs)
    payable = Op(ops.PAYABLE, (me, due, pairs), build.stock_access(build.counted_things(scope.model), me))
    settle = stocks.settling("payee" if payee else "nobody", span, scope.context)
    return (
        ir.Let(span, due, cost),
        *listing,
        ir.Require(span, payable, ir.Text(("it costs ", COST), (build.op(ops.WIDENED, due, pairs),))),
        ir.Call(span, settle, (me, due, reason, payee or ir.ZERO, pairs)),
        build.seal(span),
    )


def _replaced(node: tree.Expression, scope: Scope) -> Expr:
    """As a list. A name that is both a counted thing's and a kind's means the thing."""
    if isinstance(expressions.infer(node, scope, COUNTED).type, ListOf):
        return expressions.units(node, scope).code
    return build.op(ops.LIST, expressions.unit(node, scope).code)


def _plain_payment(terms: list[tuple[Thing, Expr]], reason: Expr, span: Span, scope: Scope) -> Block:
    tests: Block = ()
    transfers: Block = ()
    for thing, count in terms:
        prelude, amount = build.named(span, Local("amount", INTERNAL), count)
        tests += (*prelude, stocks.enough(thing, amount, span, scope))
        transfers += (stocks.transfer("pay", Const(thing.id), amount, reason, [thing], span, scope),)
    return *tests, *transfers, build.seal(span)
