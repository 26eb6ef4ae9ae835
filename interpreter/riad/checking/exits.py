"""Lowers `end NAME`, `end loop` and `end with`. Each marks its target as ending; `skipping.py` skips what follows."""

from __future__ import annotations

from riad.checking import build, expressions, steps
from riad.checking.codes import MISPLACED_STEP
from riad.checking.context import Context, Loop, Scope
from riad.checking.sites import is_step
from riad.diagnostics import RulesError, Span
from riad.ir import nodes as ir
from riad.ir import ops
from riad.ir.nodes import Block, Const, Expr, Local
from riad.ir.types import NUMBER, default_of
from riad.model import Site, Store
from riad.model.things import bare
from riad.syntax import tree

RUNNING, ENDING = Const(1), Const(2)


def end_early(step: tree.EndEarly, scope: Scope) -> Block:
    word, context = step.word, scope.context
    if word.text != "loop" or context.symbols.every("loop", scope.origin, Site, is_step):
        return _end_site(steps.step_site(word.text, word.span, scope.origin, scope), step.span, context)
    if scope.loop is None:
        hint = "to leave a phase, action or procedure, give its name"
        raise RulesError(MISPLACED_STEP.at(step.span, "this step stands in no loop", hint))
    scope.loop.store = context.flow_store("loop", "in_loop", NUMBER, step.span)
    return _end(scope.loop.store, step.span, context)


def end_with(step: tree.EndWith, scope: Scope) -> Block:
    site = scope.site
    if not (site and site.gives):
        hint = "a procedure or action says so with a key such as `gives: number`"
        raise RulesError(MISPLACED_STEP.at(step.span, "these steps give no result", hint))
    value = expressions.check(step.value, scope, site.gives)
    giving = build.set_shared(step.span, _result_store(site, scope.context), value)
    return giving, *_end_site(site, step.span, scope.context)


def result(site: Site, context: Context) -> Expr:
    return build.shared_value(_result_store(site, context))


def forget_result(site: Site, span: Span, context: Context) -> Block:
    """Clears the result after a call. If it stayed, equal positions would look different."""
    if site.gives is None:
        return ()
    return (build.set_shared(span, _result_store(site, context), Const(default_of(site.gives))),)


def around_triggers(site: Site, triggers: Block, context: Context) -> Block:
    """A site's `after` triggers run even if it is cut short, and leave its result as it was."""
    if site.gives and triggers:
        store, kept = _result_store(site, context), Local("result", site.gives)
        triggers = (ir.Let(site.span, kept, result(site, context)), *triggers, build.set_shared(site.span, store, kept))
    context.exits.after_triggers.update(triggers)
    return triggers


def bounded_loop(loop: Loop, code: Block, context: Context) -> Block:
    if loop.store is None:
        return code
    whole = ir.If(code[0].span, ir.TRUE, code)
    context.exits.loops[whole] = loop.store
    return (whole,)


def _result_store(site: Site, context: Context) -> Store:
    assert site.gives
    return context.flow_store(("result", site), f"result_of_{bare(site.name)}", site.gives, site.span)


def _end_site(site: Site, span: Span, context: Context) -> Block:
    context.note_use(site, span)
    context.exits.sites[site] = context.flow_store(site, f"in_{bare(site.name)}", NUMBER, span)
    return _end(context.exits.sites[site], span, context)


def _end(store: Store, span: Span, context: Context) -> Block:
    if context.finished:
        raise RulesError(MISPLACED_STEP.at(span, "this step can stand only in a ruleset"))
    step = ir.If(
        span, build.op(ops.EQUAL, build.shared_value(store), RUNNING), (build.set_shared(span, store, ENDING),)
    )
    context.exits.steps[step] = store
    return (step,)


def start_without_results(context: Context) -> None:
    """An `end` may skip the step that clears a result, so each call clears it first too."""
    for site in context.model.sites.values():
        site.routine.body = forget_result(site, site.span, context) + site.routine.body
