"""Applies `modify` hooks to a value, stage by stage."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from riad.checking import build, copies, expressions, hooks, operators, wrapping
from riad.checking.codes import BAD_HOOK
from riad.checking.context import Scope, Value, constant
from riad.checking.item_use import about_item
from riad.checking.typing_rules import a, fits, mismatch
from riad.diagnostics import RulesError
from riad.ir import nodes as ir
from riad.ir import ops
from riad.ir.nodes import Block, Expr, Local
from riad.ir.types import COST, FLAG, NUMBER, ListOf, Type
from riad.model import Hook
from riad.syntax import tree

_STAGES = (("to",), ("add", "subtract"), ("multiply by",), ("at least", "at most", "keep"))


class _Sums(NamedTuple):
    """A cost stops at nothing. So that the order of its hooks can't matter, all is added before any is taken off."""

    raised: Local
    discount: Local


def applied(
    base: Expr, type_: Type, modifying: list[Hook], name: str, scope: Scope, constants: dict[str, Value] | None = None
) -> Expr:
    """The value as its modifiers leave it. They see the `constants`, and the parameters of the scope's site."""
    if not modifying:
        return base
    span = modifying[0].rule.span
    value = Local("value", type_)
    parameters = tuple(Local(local.name, local.type) for local in scope.site_arguments)
    routine = scope.context.routine(name, "function", span, value, *parameters)
    names: dict[str, Value | None] = {**(constants or {})}
    names |= {local.name: Value(local, local.type) for local in (*parameters, value)}
    if scope.site and scope.site.subject:
        names["what"] = constant(scope.site.subject)
    inner = Scope(scope.context, routine.me, name, "function", names=names)
    routine.body = (*changes(value, modifying, name, inner), ir.Return(span, value))
    return ir.Apply(routine, (scope.me, base, *scope.site_arguments))


def changes(value: Local, modifying: list[Hook], name: str, scope: Scope) -> Block:
    guarded: list[tuple[Hook | None, Block]] = []
    summed = _needs_sums(value, modifying) and not scope.context.uncorrected
    sums = _Sums(Local("raised", COST), Local("discount", COST)) if summed else None
    for stage in _STAGES:
        if sums and "add" in stage:
            span = modifying[0].rule.span
            guarded.append((None, (ir.Let(span, sums.raised, value), ir.Let(span, sums.discount, ir.EMPTY))))
        for hook in modifying:
            assert isinstance(hook.rule, tree.Modify)
            if due := [change for change in hook.rule.changes if change.operation.text in stage]:
                with scope.context.recovering():
                    prelude, inner = wrapping.entering(hook, scope.with_local(value))
                    body = tuple(step for change in due for step in _change(change, value, sums, hook, name, inner))
                    condition = hooks.written_condition(hook, inner)
                    guarded.append((hook, prelude + build.when(hook.rule.span, condition, body)))
    return wrapping.while_live(guarded, scope)


def _needs_sums(value: Local, modifying: list[Hook]) -> bool:
    rules = (hook.rule for hook in modifying if isinstance(hook.rule, tree.Modify))
    operations = [change.operation.text for rule in rules for change in rule.changes]
    return (
        value.type == COST and "subtract" in operations and operations.count("add") + operations.count("subtract") > 1
    )


def _change(change: tree.Change, value: Local, sums: _Sums | None, hook: Hook, name: str, scope: Scope) -> Block:
    operation, operand, span = change.operation.text, change.operand, change.span
    old = Value(value, value.type)
    summing: Block = ()
    match operation:
        case "to":
            new = replace(old, code=expressions.check(operand, scope, value.type))
        case "add" | "subtract":
            amount = operators.operand(operand, value.type, scope)
            new = operators.combined(old, operation == "add", amount, operand.span, scope)
            if sums:
                total = sums.raised if operation == "add" else sums.discount
                summing = (ir.Let(span, total, build.op(ops.COST_PLUS, total, amount.code)),)
                new = replace(old, code=build.op(ops.COST_MINUS, sums.raised, sums.discount))
            if operation == "subtract":
                copies.check_removal(operand, None, value.type, scope)
        case "multiply by":
            new = operators.multiplied(old, Value(expressions.check(operand, scope, NUMBER), NUMBER), span, scope)
        case "keep" if isinstance(value.type, ListOf):
            each = Local("it", value.type.item)
            with about_item(operand, each.type, scope, "it"):
                condition = expressions.check(operand, scope.with_local(each), FLAG)
            new = replace(old, code=ir.Mapped(each, value, condition, each))
        case "at least" | "at most" if value.type == NUMBER:
            clamp = ops.GREATEST_OF if operation == "at least" else ops.LEAST_OF
            new = replace(old, code=build.op(clamp, value, expressions.check(operand, scope, NUMBER)))
        case _:
            raise RulesError(BAD_HOOK.at(change.operation.span, f"`{operation}` can't change {a(value.type)}"))
    if not fits(scope.model, new.type, value.type):
        raise mismatch(scope.model, operand.span, new.type, value.type)
    known = (each.code for each in scope.names.values() if each)
    arguments = [each for each in known if isinstance(each, Local) and each.name not in ("", "value", "me")]
    words = ir.Text((name, value.type, value.type, *(each.type for each in arguments)), (value, new.code, *arguments))
    return *summing, ir.Note(span, "modify", scope.me, words, hook.traced), ir.Let(span, value, new.code)
