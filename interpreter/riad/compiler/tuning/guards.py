"""Conditions that seldom hold: those on whether a component's rules are live. What they guard isn't worth tuning."""

from __future__ import annotations

from collections.abc import Iterable

from riad.compiler.folding import junction
from riad.ir import nodes as ir
from riad.ir.nodes import Block, Const, Expr, Local, Op, Routine, Stmt


def is_rare(condition: Expr) -> bool:
    if not isinstance(condition, Op):
        return False
    if condition.name == "or":
        return all(map(is_rare, condition.arguments))
    if condition.name == "choice":
        return is_rare(condition.arguments[0]) and condition.arguments[2] == ir.EMPTY
    return condition.name == "live" or (condition.name in ("and", "not_empty") and is_rare(condition.arguments[0]))


def unguarded(routine: Routine, body: Block, arguments: tuple[Expr, ...]) -> tuple[Expr | None, Block]:
    """Whether any hook at the top of the body is live for such a call, and the body without those hooks."""
    given = dict(zip(routine.parameters, arguments, strict=True))
    guards = {step: guard for step in body if (guard := _guard(step, given))}
    rest = tuple(step for step in body if step not in guards and not isinstance(step, ir.Note))
    return _any_live(guards.values()) if guards else None, rest


def _guard(step: Stmt, given: dict[Local, Expr]) -> Op | None:
    match step:
        case ir.If(condition=Op(name="live", arguments=(player, mask)) as live, otherwise=()):
            whose = given.get(player) if isinstance(player, Local) else player
            return Op("live", (whose, mask), live.access) if isinstance(whose, Const | Local) else None
    return None


def _any_live(guards: Iterable[Op]) -> Expr:
    masks: dict[Expr, int] = {}
    for guard in guards:
        player, mask = guard.arguments
        assert isinstance(mask, Const)
        masks[player] = masks.get(player, 0) | mask.value
    return junction("or", (Op("live", (player, Const(mask)), guard.access) for player, mask in masks.items()))
