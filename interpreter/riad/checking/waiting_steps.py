"""Lowers `once revealed`. While choices are secret, its steps join a queue, with the values that they use."""

from __future__ import annotations

from dataclasses import replace

from riad.checking import build, steps
from riad.checking.context import Context, Scope, Waiting
from riad.diagnostics import Span
from riad.ir import nodes as ir
from riad.ir import ops, traversal
from riad.ir.nodes import Access, Block, Const, Expr, Local, Routine, Stmt
from riad.ir.types import FLAG, NUMBER, PLAYER, ListOf
from riad.model import Store
from riad.syntax import tree


def once_revealed(step: tree.OnceRevealed, scope: Scope) -> Block:
    span, context = step.span, scope.context
    acting = replace(scope, sort="action", original=None, loop=None)
    body = build.attempt(span, steps.block(step.body, acting), (), acting)
    captured = [local for local in traversal.free_locals(body, words=True) if local is not scope.me]
    lists = tuple(
        context.flow_store((step, at, each.type), f"waiting_{each.name}", ListOf(each.type), span, per_player=True)
        for at, each in enumerate(captured)
    )
    routine = context.routine(scope.owner, "trigger", span, *captured, me=scope.me)
    routine.body, routine.is_public = body, True
    context.waiting.append(Waiting(routine, lists))
    is_secret, players, numbers = _stores(span, context)
    entries = zip((players, numbers, *lists), (scope.me, Const(len(context.waiting)), *captured), strict=True)
    joining = tuple(_appending(span, value, *_slot(store, scope.me, scope)) for store, value in entries)
    as_trigger = ir.Call(span, routine, routine.parameters, deferred=True)
    return (ir.If(span, build.shared_value(is_secret), joining, (as_trigger,)),)


def secret_round(loop: ir.For, scope: Scope) -> Block:
    before, after = (ir.Call(loop.span, routine, (ir.ZERO,)) for routine in _bounds(loop.span, scope.context))
    return before, ir.Together(loop.span, loop), after


def define_reveal(context: Context) -> None:
    """Runs once every `once revealed` is known."""
    if not context.waiting:
        return
    span = context.waiting[0].routine.span
    (before, after), (is_secret, players, numbers) = _bounds(span, context), _stores(span, context)
    scope = Scope(context, after.me, after.name, "procedure")
    player, number = Local("player", PLAYER), Local("step", NUMBER)

    def taking(local: Local, store: Store) -> Block:
        slot, access = _slot(store, player, scope)
        items = build.load(slot, access)
        rest = build.op(ops.LAST_ITEMS, items, build.op(ops.OFFSET, build.op(ops.LENGTH, items), Const(-1)))
        return ir.Let(span, local, build.op(ops.ITEM_AT, items, Const(1))), ir.Assign(span, slot, rest, access)

    body = (*taking(player, players), *taking(number, numbers))
    for at, waiting in enumerate(context.waiting, 1):
        values = [Local(each.name, each.type) for each in waiting.routine.parameters[1:]]
        taken = (step for pair in zip(values, waiting.arguments, strict=True) for step in taking(*pair))
        call = ir.Call(waiting.routine.span, waiting.routine, (player, *values))
        body += (ir.If(span, build.op(ops.EQUAL, number, Const(at)), (*taken, call)),)
    loop = ir.While(span, build.op(ops.NOT_EMPTY, build.shared_value(players)), body)
    before.body = (build.set_shared(span, is_secret, ir.TRUE),)
    after.body = (build.set_shared(span, is_secret, ir.FALSE), loop)
    context.exits.never_cut_short.add(after)


def _bounds(span: Span, context: Context) -> list[Routine]:
    """What runs before and after each round of secret choices. Both stay empty if nothing ever waits."""
    names = ("secret choices", "once revealed")
    for name in names:
        if name not in context.shared:
            context.shared[name] = context.routine(name, "procedure", span)
    return [context.shared[name] for name in names]


def _stores(span: Span, context: Context) -> tuple[Store, Store, Store]:
    return (
        context.flow_store("secret", "choices_are_secret", FLAG, span),
        context.flow_store("players", "waiting_players", ListOf(PLAYER), span),
        context.flow_store("numbers", "waiting_steps", ListOf(NUMBER), span, per_player=True),
    )


def _slot(store: Store, player: Local, scope: Scope) -> tuple[Expr, Access]:
    return build.slot_in(store, (player,) if store.per_player else (), scope)


def _appending(span: Span, value: Expr, slot: Expr, access: Access) -> Stmt:
    return ir.Assign(span, slot, build.op(ops.LIST_PLUS, build.load(slot, access), build.op(ops.LIST, value)), access)
