"""Puts each step that could follow an `end` under a test that nothing is ending.

Steps are skipped and never jumped over, so heads close as they always do, and neither engine knows of `end`.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from riad.checking import build
from riad.checking.codes import MISPLACED_STEP
from riad.checking.context import Context
from riad.checking.exits import ENDING, RUNNING
from riad.diagnostics import Span
from riad.ir import nodes as ir
from riad.ir import ops, traversal
from riad.ir.nodes import Block, Expr, Local, Routine, Stmt
from riad.ir.types import NUMBER
from riad.model import Store
from riad.syntax.codes import TOO_COMPLEX

_MAX_DEPTH = 60  # of blocks, once the tests are in
Stores = frozenset[Store]
_NONE: Stores = frozenset()


def skip_what_follows(context: Context) -> None:
    """Runs once every routine has its steps."""
    if context.exits.steps:
        _Skipping(context).rewrite()


class _Skipping:
    def __init__(self, context: Context) -> None:
        self._context, self._exits = context, context.exits
        self._routines = [routine for routine in context.model.routines if routine.sort != "function"]
        self._bounds: dict[Routine, list[Store]] = {}
        for site, store in self._exits.sites.items():
            for layer in (layer for each in (site, *site.branches.values()) for layer in each.layers):
                self._bounds.setdefault(layer, []).append(store)
        self._endings = dict.fromkeys(self._routines, _NONE)  # what may be ending when each returns
        self._is_secret = True
        self._late = _NONE  # what a trigger may end, and so any step at which a head is over

    def rewrite(self) -> None:
        self._solve()  # as if choices were secret
        inside = [step for routine in self._routines for step in traversal.statements(routine.body)]
        for step in inside:
            if isinstance(step, ir.Together):
                self._check_secret(step)
        self._is_secret = False
        self._solve()
        waiting = (step for step in inside if isinstance(step, ir.Call) and step.deferred)
        triggers = {callee for call in waiting for callee in ir.callees(call.callee)}
        self._late = self._of_routines(triggers)
        self._solve()
        cut = (routine for routine in self._routines if routine not in self._exits.never_cut_short)
        bodies = {routine: self._rewritten(routine, is_trigger=routine in triggers) for routine in cut}
        for routine, body in bodies.items():
            routine.body = body
            if _depth(body) > _MAX_DEPTH:
                message = "too many steps here may be cut short by an `end`"
                self._context.report.add(TOO_COMPLEX.at(routine.span, message, "name some of them as a procedure"))

    def _check_secret(self, secret: ir.Together) -> None:
        if ended := self._of_block(secret.loop.body):
            related = [(step.span, "here") for step, store in self._exits.steps.items() if store in ended][:3]
            message = "while choices are secret, an `end` would keep the later players from theirs"
            hint = "put it under `once revealed`"
            self._context.report.add(MISPLACED_STEP.at(secret.span, message, hint, related))

    # ---- What may be ending after a step

    def _solve(self) -> None:
        has_grown = True
        while has_grown:
            has_grown = False
            for routine in reversed(self._routines):
                main, triggers = self._parted(routine.body, routine)
                found = self._of_block(main).difference(self._bounds.get(routine, ())) | self._of_block(triggers)
                has_grown |= found != self._endings[routine]
                self._endings[routine] = found

    def _of_routines(self, routines: Iterable[Routine]) -> Stores:
        return _NONE.union(*(self._endings[routine] for routine in routines))

    def _of_block(self, block: Block) -> Stores:
        return _NONE.union(*map(self._of_step, block))

    def _of_step(self, step: Stmt) -> Stores:
        if store := self._exits.steps.get(step):
            return frozenset({store})
        found = _NONE.union(*map(self._of_block, step.blocks())) - {self._exits.loops.get(step)}
        if isinstance(step, ir.Call):
            found |= self._of_routines(
                each for each in ir.callees(step.callee) if not (each.is_public and self._is_secret)
            )
        return found | self._late if _surely_fails(step) else found

    # ---- The tests

    def _parted(self, block: Block, routine: Routine | None = None) -> tuple[Block, Block]:
        """The steps that may be skipped, and those that never are: `after` triggers, and the note of a phase's end."""
        cut = len(block) - bool(block and routine and routine.sort == "phase")
        while cut and block[cut - 1] in self._exits.after_triggers:
            cut -= 1
        return block[:cut], block[cut:]

    def _rewritten(self, routine: Routine, *, is_trigger: bool) -> Block:
        span, (main, triggers) = routine.span, self._parted(routine.body, routine)
        begun = next((at + 1 for at, step in enumerate(main) if _is_note(step, "begin")), 0)
        begun = begun if routine.sort == "phase" else 0
        code = self._guarded(main[begun:], in_head=routine.pays)
        for store in self._bounds.get(routine, ()):
            code = _running(span, store, code)
        code = (*main[:begun], *code, *triggers)
        for store in _in_order(self._of_block(routine.body)) if is_trigger else ():
            code = _suspending(span, store, code)
        return code

    def _guarded(self, block: Block, *, in_head: bool) -> Block:
        """`in_head` is whether the head surely goes on after the block, so that no trigger can run in it."""
        main, triggers = self._parted(block)
        head = len(main) if in_head else max((at for at, step in enumerate(main) if _surely_fails(step)), default=0)
        runs: list[tuple[Stores, list[Stmt]]] = [(_NONE, [])]
        ended, is_cut = _NONE, False
        for at, step in enumerate(main):
            if is_cut and not _is_note(step, "end"):
                runs.append((ended, []))
                is_cut = False
            runs[-1][1].extend(self._inside(step, in_head=at < head))
            found = self._of_step(step)
            if found and not (at < head and found <= self._late and not self._ends_at_once(step, set())):
                ended, is_cut = ended | found, True
        code: Block = ()
        for stores, run in reversed(runs):
            if not stores:
                code = (*run, *code)
            elif any(map(_names_something, run)):
                code = (ir.If(run[0].span, _goes_on(stores), (*run, *code)),)
            else:
                code = (ir.If(run[0].span, _goes_on(stores), tuple(run)), *code)
        return code + triggers

    def _ends_at_once(self, step: Stmt, seen: set[Routine]) -> bool:
        """Whether it reaches an `end` other than by a trigger that waits."""
        for each in traversal.statements((step,)):
            if each in self._exits.steps:
                return True
            for callee in ir.callees(each.callee) if isinstance(each, ir.Call) and not each.deferred else ():
                if callee not in seen and self._endings[callee]:
                    seen.add(callee)
                    if any(self._ends_at_once(inner, seen) for inner in callee.body):
                        return True
        return False

    def _inside(self, step: Stmt, *, in_head: bool) -> Block:
        span = step.span
        if store := self._exits.loops.get(step):
            return (ir.If(span, ir.TRUE, _running(span, store, self._guarded(step.blocks()[0], in_head=in_head))),)
        ended = self._of_step(step)

        def branch(block: Block) -> Block:
            """A head may be over as soon as one of its branches is taken."""
            code = self._guarded(block, in_head=in_head)
            may_close = self._late and not in_head and build.could_fail((step,))
            return build.when(span, _goes_on(self._late), code) if may_close and not build.could_fail(block) else code

        match step:
            case ir.If():
                return (replace(step, then=branch(step.then), otherwise=branch(step.otherwise)),)
            case ir.Menu():
                return (replace(step, branches=tuple(map(branch, step.branches))),)
            case ir.Action():
                return (replace(step, body=self._guarded(step.body, in_head=in_head)),)
            case ir.For():
                body = self._guarded(step.body, in_head=in_head)
                return (replace(step, body=build.when(span, _goes_on(ended) if ended else None, body)),)
            case ir.While():
                condition = build.op(ops.AND, _goes_on(ended), step.condition) if ended else step.condition
                return (ir.While(span, condition, self._guarded(step.body, in_head=in_head)),)
            case ir.Together():
                return (ir.Together(span, replace(step.loop, body=self._guarded(step.loop.body, in_head=False))),)
        return (step,)


def _running(span: Span, store: Store, code: Block) -> Block:
    before = Local("before", NUMBER)
    start = ir.Let(span, before, build.shared_value(store)), build.set_shared(span, store, RUNNING)
    return *start, *code, build.set_shared(span, store, before)


def _suspending(span: Span, store: Store, code: Block) -> Block:
    """A trigger runs whole, even on the way out of what set it off."""
    before = Local("before", NUMBER)
    resuming, ending = (
        ir.If(span, build.op(ops.EQUAL, before, ENDING), (build.set_shared(span, store, to),))
        for to in (RUNNING, ENDING)
    )
    return ir.Let(span, before, build.shared_value(store)), resuming, *code, ending


def _goes_on(stores: Stores) -> Expr:
    return build.op(ops.AND, *(build.op(ops.LESS, build.shared_value(store), ENDING) for store in _in_order(stores)))


def _in_order(stores: Stores) -> list[Store]:
    return sorted(stores, key=lambda store: store.first_slot)


def _surely_fails(step: Stmt) -> bool:
    return isinstance(step, ir.Require) or (isinstance(step, ir.Choose) and step.may_be_empty)


def _is_note(step: Stmt, sort: ir.NoteSort) -> bool:
    return isinstance(step, ir.Note) and step.sort == sort


def _names_something(step: Stmt) -> bool:
    if isinstance(step, ir.Action):
        return any(map(_names_something, step.body))
    return not isinstance(step, ir.For) and traversal.defined(step) is not None


def _depth(block: Block) -> int:
    depth, level = 0, [block]
    while level := [inner for steps_ in level for step in steps_ for inner in step.blocks()]:
        depth += 1
    return depth
