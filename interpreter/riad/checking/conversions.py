"""Lowers `modify gain X to COST`, which turns one gain into another before any other hook sees it."""

from __future__ import annotations

from dataclasses import replace

from riad.checking import build, expressions, hooks, payments, wrapping
from riad.checking.codes import BAD_HOOK
from riad.checking.context import Context, Scope, locals_for, scope_of
from riad.diagnostics import RulesError
from riad.ir import nodes as ir
from riad.ir import ops
from riad.ir.nodes import Block, Const, Local
from riad.ir.types import COST, NUMBER
from riad.model import Hook, Site
from riad.syntax import tree

_Conversion = tuple[Hook, tree.Expression]


def define_conversions(context: Context) -> None:
    """Runs before any steps are lowered, since a gain must know whether it may be converted."""
    found: dict[Site, list[_Conversion]] = {}
    for site in (site for site in context.model.sites.values() if site.sort == "gain"):
        for hook in site.hooks:
            with context.recovering():
                if cost := _new_gain(hook, scope_of(context, site, site.routine)):
                    found.setdefault(site, []).append((hook, cost))
    for site in found:
        site.converting = context.routine(site.name, "procedure", site.span, *locals_for(site))
    for site, conversions in found.items():
        with context.recovering():
            _define(context, site, conversions)


def _new_gain(hook: Hook, scope: Scope) -> tree.Expression | None:
    if not isinstance(hook.rule, tree.Modify):
        return None
    changes = hook.rule.changes
    inner = wrapping.entering(hook, scope.with_local(Local("value", NUMBER)))[1]
    for change in changes:
        if change.operation.text == "to" and expressions.infer(change.operand, inner).type == COST:
            scope.context.conversions.add(hook)
            if len(changes) > 1:
                hint = "change the amount in a rule of its own"
                raise RulesError(BAD_HOOK.at(change.span, "a change into another gain stands alone", hint))
            return change.operand
    return None


def _define(context: Context, site: Site, conversions: list[_Conversion]) -> None:
    """As with any `to`, the last live one counts."""
    routine, span = site.converting, site.span
    assert routine
    picking = context.routine(site.name, "function", span, *locals_for(site))
    scope, picker, last = scope_of(context, site, routine), scope_of(context, site, picking), Local("rule", NUMBER)
    amount, reason = scope.site_arguments
    tests: list[tuple[Hook | None, Block]] = []
    ways = [ir.If(span, build.op(ops.EQUAL, last, ir.ZERO), (ir.Call(span, site.routine, routine.parameters),))]
    for number, (hook, cost) in enumerate(conversions, 1):
        at = hook.rule.span
        prelude, inner = wrapping.entering(hook, picker.with_local(picker.site_arguments[0], "value"))
        tests.append(
            (hook, prelude + build.when(at, hooks.written_condition(hook, inner), (ir.Let(at, last, Const(number)),)))
        )
        inner = replace(hooks.holder_scope(hook, scope.with_local(amount, "value")), is_converted=True)
        gains = payments.transfers("gain", cost, reason, at, inner)
        note = hooks.rule_note(hook, scope.me, site, routine.parameters)
        ways.append(ir.If(at, build.op(ops.EQUAL, last, Const(number)), (note, *gains)))
    live = build.when(
        span, build.op(ops.GREATER, picker.site_arguments[0], ir.ZERO), wrapping.while_live(tests, picker)
    )
    picking.body = (ir.Let(span, last, ir.ZERO), *live, ir.Return(span, last))
    routine.body = (ir.Let(span, last, ir.Apply(picking, routine.parameters)), *ways)
