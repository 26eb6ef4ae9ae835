"""A counted kind's shared supply. It has no state: it is what the players don't hold."""

from __future__ import annotations

from riad.checking import build, expressions, references, tokens
from riad.checking.codes import BAD_DECLARATION, WRONG_TYPE
from riad.checking.context import Context, Scope, Value, constant
from riad.diagnostics import RulesError, Span
from riad.ir import nodes as ir
from riad.ir import ops
from riad.ir.nodes import Expr, Local, Routine
from riad.ir.types import NUMBER, PLAYER
from riad.model import Thing


def check_supplies(context: Context) -> None:
    for kind in context.model.kinds.values():
        if "supply" in kind.node.keys and not kind.counted:
            hint = "say `counted: true`, or keep these components in a zone"
            context.report.add(
                BAD_DECLARATION.at(kind.node.keys["supply"].span, "only a counted kind has a supply", hint)
            )


def is_limited(thing: Thing) -> bool:
    return "supply" in thing.kind.node.entries


def in_supply(unit: Value, span: Span, scope: Scope) -> Expr:
    known, things = ir.constant_word(unit.code), references.things_meant(unit, scope)
    for thing in (thing for thing in things if not is_limited(thing)):
        raise RulesError(WRONG_TYPE.at(span, f"the supply of {thing.title} has no end", "give its kind a `supply`"))
    routines = {thing.id: _left(thing, scope.context) for thing in things}
    return ir.Apply(routines[known] if known else ir.Select(unit.code, routines), (scope.me,))


def _left(thing: Thing, context: Context) -> Routine:
    if ("supply", thing) not in context.shared and thing.stock and thing.stock.tokens:
        routine = context.shared["supply", thing] = context.routine(f"supply of {thing.name}", "function", thing.span)
        routine.body = (ir.Return(thing.span, tokens.left_in_supply(thing.stock.tokens)),)
    if ("supply", thing) not in context.shared:
        node, player = thing.kind.node.entries["supply"], Local("player", PLAYER)
        routine = context.shared["supply", thing] = context.routine(f"supply of {thing.name}", "function", node.span)
        scope = Scope(context, routine.me, routine.name, "function").binding("this", constant(thing))
        stock = references.stock(player, constant(thing), scope)
        held = build.op(ops.NUMBER_SUM, ir.Mapped(player, build.SEATED, None, build.load(stock.slot, stock.access)))
        left = build.op(ops.SUBTRACT, expressions.from_yaml(node, scope, NUMBER).code, held)
        routine.body = (ir.Return(node.span, build.op(ops.GREATEST_OF, left, ir.ZERO)),)
    return context.shared["supply", thing]
