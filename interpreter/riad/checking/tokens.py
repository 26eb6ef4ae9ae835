"""Secret amounts. The tokens are the truth: the engines count those in a player's hand into that player's stock."""

from __future__ import annotations

from riad.checking import build
from riad.checking.context import Context, Scope
from riad.composition.derived import hand_name, supply_name, token_name
from riad.diagnostics import Span
from riad.ir import nodes as ir
from riad.ir import ops
from riad.ir.nodes import Access, Block, Const, Expr, Local, Op
from riad.ir.types import INTERNAL, NUMBER
from riad.model import Thing
from riad.model.things import Tokens


def link_tokens(context: Context) -> None:
    model = context.model
    zones = {store.name: store for store in model.stores if store.sort == "zone"}
    for kind in model.kinds.values():
        if (held_in := kind.node.scalar("held_in")) and {hand_name(held_in), supply_name(kind.name)} <= zones.keys():
            hand, supply = zones[hand_name(held_in)], zones[supply_name(kind.name)]
            pieces = model.kinds[token_name(kind.name)].members
            for slot, (unit,) in supply.slots():
                ids = tuple(each.id for each in pieces if each.entry == token_name(unit.entry))
                assert unit.stock
                unit.stock.tokens, unit.stock.visible = Tokens(ids, hand, supply, slot), "owner"


def filled_supplies(context: Context) -> Block:
    return tuple(
        ir.Do(store.span, ops.MOVE, (ir.ZERO, Const(it.ids), Const(it.supply_slot), ir.FALSE), Access(it.supply.bit))
        for store in context.model.stores
        if (it := store.tokens)
    )


def left_in_supply(tokens: Tokens) -> Expr:
    return build.op(ops.LENGTH, build.load(Const(tokens.supply_slot), Access(tokens.supply.bit)))


def changed(thing: Thing, change: Expr, span: Span, scope: Scope) -> Block:
    """Takes tokens from the supply, or puts back the best known ones, which gives least away."""
    assert thing.stock and thing.stock.tokens
    tokens = thing.stock.tokens
    me, supply, token = scope.me, Const(tokens.supply_slot), Local("token", INTERNAL)
    hand = build.slot_in(tokens.hand, (me,), scope)[0]
    # What changes hands is public, so these steps count as reading no secret.
    access = Access(thing.stock.bit | tokens.hand.bit | tokens.supply.bit, me)
    first, last = Const(tokens.ids[0] if tokens.ids else 0), Const(tokens.ids[-1] if tokens.ids else 0)
    is_one = build.op(ops.AND, build.op(ops.AT_LEAST, token, first), build.op(ops.AT_MOST, token, last))
    held = ir.Mapped(token, build.load(hand, Access(tokens.hand.bit, me)), is_one, token)
    best = build.op(ops.FIRST_ITEMS, Op(ops.UNALIKE, (held,), Access(0)), Const(1))
    rounds = build.op(ops.NUMBER_RANGE, Const(1), build.op(ops.NEGATE, change))
    giving = ir.For(
        span, Local("round", NUMBER), rounds, (ir.Do(span, ops.MOVE, (me, best, supply, ir.FALSE), access),)
    )
    taking = ir.Do(span, ops.DRAW, (me, change, supply, hand, ir.FALSE), access)
    return (ir.If(span, build.op(ops.GREATER, change, ir.ZERO), (taking,), (giving,)),)
