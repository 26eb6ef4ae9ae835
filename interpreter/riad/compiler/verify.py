"""The checks that need to know what the routines do: fair heads, an acting player, no circular values."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator

from riad.checking.codes import CIRCULAR_VALUE
from riad.checking.context import LIVE_BIT
from riad.compiler.codes import MAY_GET_STUCK, NO_PLAYER, NOT_SIMULTANEOUS, UNFAIR_HEAD
from riad.compiler.effects import (
    DECIDES,
    FLOW,
    NEEDS_ME,
    OTHERS_DECIDE,
    PEEKS,
    REVEALS,
    SHARED,
    Analysis,
    Effects,
    is_acting,
)
from riad.compiler.origins import Origins
from riad.diagnostics import Diagnostic, Span
from riad.ir import nodes as ir
from riad.ir import traversal
from riad.ir.nodes import Block, Local, Routine, Stmt

_UNFAIR = {
    FLOW: "runs a phase or ends the game",
    REVEALS: "uses chance or shows something hidden",
    OTHERS_DECIDE: "asks another player",
    PEEKS: "reads a zone that the player can't see",
}
_MEND = "put `may` or `try` before what can fail, so that it is judged when it is reached"
_BEFORE = re.compile(r"before\s+(?:anyone\s+)?([\w.]+)", re.IGNORECASE)
_NAMES_SHOWN = 3


def verify(routines: Iterable[Routine], roots: Iterable[Routine], analysis: Analysis) -> Iterator[Diagnostic]:
    routines = list(routines)
    yield from _circles([routine for routine in routines if routine.sort == "function"])
    for routine in routines:
        if routine.sort == "function":
            yield from _circle_through_can(routine, analysis)
        if routine.sort == "action" and not routine.pays:
            yield from _head(routine.body, routine.me, None, routine.body, analysis)
        for statement in traversal.statements(routine.body) if routine.sort != "function" else ():
            if isinstance(statement, ir.Action):
                yield from _head(statement.body, statement.actor, None, routine.body, analysis)
                if statement.complaint and any(map(analysis.fails, statement.body)):
                    hint = "move the choice and this step into one action, or write `try` here"
                    yield MAY_GET_STUCK.at(statement.span, statement.complaint, hint)
            elif isinstance(statement, ir.Together):
                yield from _simultaneous(statement.loop, analysis)
    for root in roots:
        for span in _needing_player(root.body, root.me, analysis, {root}):
            hint = "put it under `for each player` or `as`"
            yield NO_PLAYER.at(span, f"this needs an acting player, and there is none here in `{root.name}`", hint)


def _head(block: Block, me: Local, later: Span | None, whole: Block, analysis: Analysis) -> Iterator[Diagnostic]:
    """Goes backwards. `later` is a step still to come that can fail, and `whole` the routine that holds the block."""
    for statement in reversed(block):
        fails = analysis.fails(statement)
        if not (fails or later):
            continue
        nested = () if isinstance(statement, ir.Action | ir.Together) else statement.blocks()
        if nested or not later:
            flags = analysis.of_nodes(statement.operands(), me).flags
            flags &= ~PEEKS if isinstance(statement, ir.Choose) else ~0
            flags |= OTHERS_DECIDE if _asks_another(statement, me, analysis) else 0
        else:
            flags = analysis.of_step(statement, me).flags
        looping = fails and isinstance(statement, ir.For | ir.While)
        for inner in nested:
            yield from _head(inner, me, later or (statement.span if looping else None), whole, analysis)
        for flag, deed in _UNFAIR.items():
            if flags & flag and (culprit := _deed(statement, flag, me, whole, analysis)):
                deed += " what to gain or give up" if flag == OTHERS_DECIDE and _transfers(culprit) else ""
                yield _unfair(statement, deed, culprit.span, later)
                break
        later = statement.span if fails else later


def _unfair(statement: Stmt, deed: str, culprit: Span, later: Span | None) -> Diagnostic:
    span = statement.span
    related = [(place, words) for place, words in ((culprit, "in here"), (later, "this can fail")) if place]
    related = [(place, words) for place, words in related if place != span]
    if later and isinstance(statement, ir.Call) and (hooked := _BEFORE.match(span.text)):
        action = hooked[1]
        message = f"a `before` trigger is part of the head of `{action}`, which can still fail, and this one {deed}"
        hint = f"write `after {action}`, or `instead of {action} do (STEPS), try original`, which judges it after them"
        return UNFAIR_HEAD.at(span, message, hint, related)
    message = f"this {deed}, {'in a step that' if later in (None, span) else 'and a later step'} can still fail"
    return UNFAIR_HEAD.at(span, message, _MEND, related)


def _asks_another(statement: Stmt, me: Local, analysis: Analysis) -> bool:
    if isinstance(statement, ir.Call):
        player, asks = statement.arguments[0], any(analysis.of(r).flags & DECIDES for r in ir.callees(statement.callee))
    elif isinstance(statement, ir.Decide):
        player, asks = statement.chooser, True
    else:
        return False
    return asks and not is_acting(player, me)


def _deed(statement: Stmt, flag: int, me: Local, whole: Block, analysis: Analysis) -> Stmt | None:
    """The step that does what the flag stands for, if on a closer look there is one."""
    if flag == OTHERS_DECIDE:
        return _question((statement,), me, Origins(whole), set())
    return _culprit(statement, me, lambda effects: effects.flags & flag, analysis)[0]


def _question(block: Block, me: Local | None, origins: Origins, seen: set[tuple[Routine, bool]]) -> Stmt | None:
    """A step that asks somebody other than `me`. A payment or gain asks nothing unless its cost has an `any` part."""
    for step in traversal.statements(block):
        if isinstance(step, ir.Decide) and not (me and is_acting(step.chooser, me)):
            return step
        if not isinstance(step, ir.Call) or step.deferred:
            continue
        same = bool(me and (is_acting(step.arguments[0], me) or step.arguments[0] == ir.ZERO))
        if _transfers(step) and not same and not (origins.is_fixed(step.arguments[1]) and _without_substitutes(step)):
            return step
        for callee in ir.callees(step.callee):
            if (callee, same) not in seen:
                seen.add((callee, same))
                calls = tuple(each for each in traversal.statements(callee.body) if isinstance(each, ir.Call))
                body = calls if _transfers(step) else callee.body
                if found := _question(body, callee.me if same else None, origins, seen):
                    return found
    return None


def _transfers(step: Stmt) -> bool:
    """Whether it calls one of the shared routines that gain, lose or pay a whole cost."""
    return (
        isinstance(step, ir.Call) and isinstance(step.callee, Routine) and step.callee.name in ("gain", "lose", "pay")
    )


def _without_substitutes(transfer: ir.Call) -> bool:
    return ir.callees(transfer.callee)[0].name != "pay" or transfer.arguments[-1] == ir.EMPTY


def _culprit(statement: Stmt, me: Local, guilty: Callable[[Effects], int], analysis: Analysis) -> tuple[Stmt, int]:
    """The innermost step, in this one or in what it calls, that has such effects; and which it has."""
    seen: set[Routine] = set()
    found = statement
    while True:
        inside = [(inner, me) for block in found.blocks() for inner in block]
        if isinstance(found, ir.Call) and not found.deferred:
            fresh = [callee for callee in ir.callees(found.callee) if callee not in seen]
            seen.update(fresh)
            inside = [(inner, callee.me) for callee in fresh for inner in callee.body]
        deeper = next((pair for pair in inside if guilty(analysis.of_step(*pair))), None)
        if deeper is None:
            return found, guilty(analysis.of_step(found, me))
        found, me = deeper


def _simultaneous(loop: ir.For, analysis: Analysis) -> Iterator[Diagnostic]:
    me = loop.variable
    # A move counts as writing every zone of its kind, which would forbid reading those that it can't touch.
    untouched = analysis.zones & ~Origins(loop.body).changed_zones(analysis.zones)
    written = analysis.of_nodes(loop.body, me).writes & ~LIVE_BIT & ~untouched
    for statement in loop.body:
        effects = analysis.of_step(statement, me)
        if effects.flags & SHARED:
            message = "this uses chance, or changes what isn't the player's own, while choices are secret"
            culprit, _ = _culprit(statement, me, lambda inner: inner.flags & SHARED, analysis)
        elif effects.foreign & written:
            culprit, read = _culprit(statement, me, lambda inner: inner.foreign & written, analysis)
            names = " or ".join([f"`{store.name}`" for store in analysis.stores if store.bit & read][:_NAMES_SHOWN])
            message = f"this reads {names}, which other players may be changing in secret"
        else:
            continue
        hint = (
            "put it under `once revealed`, or keep each player's choice in their own variable and act on it afterwards"
        )
        related = [(culprit.span, "in here")] if culprit.span != statement.span else []
        yield NOT_SIMULTANEOUS.at(statement.span, message, hint, related)


def _needing_player(block: Block, me: Local, analysis: Analysis, seen: set[Routine]) -> Iterator[Span]:
    for statement in block:
        if not analysis.of_step(statement, me).flags & NEEDS_ME:
            continue
        flow = isinstance(statement, ir.Call) and isinstance(callee := statement.callee, Routine)
        if isinstance(statement, ir.Decide) or analysis.of_nodes(statement.operands(), me).flags & NEEDS_ME:
            yield statement.span
        elif (
            flow
            and isinstance(callee, Routine)
            and (callee.sort in ("phase", "trigger") or callee.span == statement.span)
        ):
            if callee not in seen:
                yield from _needing_player(callee.body, callee.me, analysis, seen | {callee})
        elif statement.blocks():
            for inner in statement.blocks():
                yield from _needing_player(inner, me, analysis, seen)
        else:
            yield statement.span


def _circles(functions: list[Routine]) -> Iterator[Diagnostic]:
    """A field may read the same field of another component, so a call picked at run time doesn't count."""
    done: set[Routine] = set()

    def visit(routine: Routine, path: list[tuple[Routine, Span]]) -> Iterator[Diagnostic]:
        for statement in traversal.statements(routine.body):
            for node in traversal.walk(statement.operands()):
                if isinstance(node, ir.Apply) and isinstance(callee := node.callee, Routine) and callee not in done:
                    here = [*path, (routine, statement.span)]
                    callers = [caller for caller, _ in here]
                    if callee in callers:
                        circle = here[callers.index(callee) :]
                        names = " → ".join([*(caller.name for caller, _ in circle), callee.name])
                        related = [(span, f"`{caller.name}` reads it") for caller, span in circle[:-1]]
                        yield CIRCULAR_VALUE.at(
                            statement.span, f"`{callee.name}` depends on itself: {names}", "", related
                        )
                    else:
                        yield from visit(callee, here)
        done.add(routine)

    for function in functions:
        if function not in done:
            yield from visit(function, [])


def _circle_through_can(function: Routine, analysis: Analysis) -> Iterator[Diagnostic]:
    """A value or modifier may not ask whether something can be done, if the head of that reads it."""
    for statement in traversal.statements(function.body):
        callees = [node.callee for node in traversal.walk(statement.operands()) if isinstance(node, ir.Can)]
        reached: set[Routine] = set()
        while callees and function not in reached:
            if isinstance(callee := callees.pop(), Routine) and callee not in reached:
                reached.add(callee)
                failing = [at + 1 for at, step in enumerate(callee.body) if analysis.fails(step)]
                run = callee.body[: max(failing, default=0)] if callee.sort == "action" else callee.body
                calls = (node for node in traversal.walk(run) if isinstance(node, ir.Apply | ir.Can | ir.Call))
                callees += [node.callee for node in calls if not (isinstance(node, ir.Call) and node.deferred)]
        if function in reached:
            message = f"`{function.name}` depends on itself: this asks whether something can be done that reads it"
            yield CIRCULAR_VALUE.at(statement.span, message)
