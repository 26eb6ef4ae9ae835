"""Goes through a routine's steps, keeping track of what its locals are known to hold."""

from __future__ import annotations

from dataclasses import replace

from riad.compiler.folding import (
    FALSE,
    Known,
    changes_state,
    rebound_in,
    spliced,
    steps_in,
)
from riad.compiler.points import Ask, Resumed, Stop, Survive
from riad.compiler.program import Program
from riad.compiler.resuming import breaks
from riad.compiler.tuning.asking import MACHINE, asked, machine_slot
from riad.compiler.tuning.flattening import Flattener
from riad.compiler.tuning.forwarding import forwarded
from riad.compiler.tuning.inlining import Inliner
from riad.compiler.tuning.rows import only_item, rows_of
from riad.compiler.tuning.tidying import tidied
from riad.diagnostics import Span
from riad.ir import nodes as ir
from riad.ir import slots
from riad.ir.nodes import Block, Const, Expr, Local, Op, Routine, Stmt
from riad.ir.types import COST

_FUEL = 6000
_KEPT_SORTS = ("frame", "options", "test", "entry")


class Tuner(Inliner):
    def __init__(self, program: Program) -> None:
        super().__init__(program)
        self._now: dict[Expr, Const] = {}  # what locals that are bound anew are known to hold at this step

    def tuned(self, routine: Routine) -> Routine:
        """The result is already cut at its points."""
        whole = (isinstance(routine, Resumed) and routine.whole) or routine
        known = Known(rebound=rebound_in(self.program.placed(whole), whole.parameters))
        known.values, self._now = {local: local for local in routine.parameters}, {}
        self.fuel, self.depth, self.rare = _FUEL, 0, False
        self.in_test = self.testing = routine.sort == "test"
        body = tidied(self.block(self.program.placed(routine), known))
        body = Flattener(self.program, routine.span).block(body)
        tuned = replace(routine, sort=routine.sort if routine.sort in _KEPT_SORTS else "tuned", body=body)
        self.program.weigh_as(tuned, routine)
        return tuned

    def block(self, block: Block, known: Known) -> Block:
        """In a test, a cost that is only asked about is asked about as written, where more is known of it."""
        if not self.in_test:
            return super().block(block, known)
        match block:
            case ir.Let(variable=cost, value=Op(name="widened") | ir.Lookup() as value), ir.If() as check:
                if cost.type == COST and cost not in ir.free_locals((*check.then, *check.otherwise)):
                    block = (replace(check, condition=ir.substituted(check.condition, {cost: value})),)
        return forwarded(super().block(block, known), self.program.model, self.simplified)

    def step(self, step: Stmt, known: Known) -> Block:
        self.fuel -= 1
        match step:
            case Stop():
                frames = (*self.expressions(step.frames, known), *known.frames)
                if isinstance(step.step, ir.Call):
                    return self.invoked(step.step, *self.target(step.step, known), frames)
                return (Stop(step.span, step.step, None, frames),)
            case Ask():
                chooser, answers, *own = self.expressions(step.operands(), known)
                ask = replace(step, chooser=chooser, answers=answers, frames=(*own, *known.frames))
                code, known.values[step.variable] = asked(ask, Local(step.variable.name, step.variable.type))
                return code
            case Survive():
                code = super().step(step, known)
                self._forget(step.then, known)
                return code
            case ir.While():
                return self._while(step, known)
            case ir.Do():
                return tuple(self._cheaper(each) for each in super().step(step, known))
        return super().step(step, known)

    def bound(self, span: Span, local: Local, value: Expr, known: Known) -> Block:
        variable = known.define(local)
        self._now.pop(variable, None)
        if isinstance(value, Const):
            self._now[variable] = value
        return (ir.Let(span, variable, value),)

    def reason(self, step: ir.Require, known: Known) -> ir.Text | None:
        rare, self.rare = self.rare, True
        reason = step.reason and self.text(step.reason, known)
        self.rare = rare
        return reason

    def _forget(self, block: Block, known: Known) -> None:
        """What these steps bind may hold anything from here on."""
        for step in steps_in(block) if self._now and known.rebound else ():
            if (local := ir.defined(step)) in known.rebound:
                self._now.pop(known.values.get(local, local), None)

    def branch(self, step: ir.If, condition: Expr, known: Known) -> Block:
        if isinstance(condition, Const):
            return spliced(step, self.block(step.then if condition.value else step.otherwise, known.inner()))
        before = self._now.copy()
        with self.behind(condition):
            then = self.block(step.then, known.inner())
        after, self._now = self._now, before
        otherwise = self.block(step.otherwise, known.inner())
        self._now = {local: value for local, value in self._now.items() if after.get(local) is value}
        return (ir.If(step.span, condition, then, otherwise),) if then or otherwise else ()

    def _while(self, step: ir.While, known: Known) -> Block:
        if self._now and known.rebound and self.expression(step.condition, known) == FALSE:
            return ()
        self._forget(step.body, known)
        condition, body = self.expression(step.condition, known), self.block(step.body, known.inner())
        self._forget(step.body, known)
        return (ir.While(step.span, condition, body, step.prepaid),)

    def loop(self, step: ir.For, items: Expr, known: Known) -> Block:
        self._forget((step,), known)
        rows = rows_of(items) if self.in_test and self.may_grow and step.variable not in known.rebound else None
        separable = not (changes_state(step.body) or breaks(step.body))
        if rows and separable and all(isinstance(item, Const) for _, item in rows):
            # Each round tests its own item, since no round changes what the list reads.
            code = tuple(
                each
                for test, item in rows
                for each in self.branch(ir.If(step.span, test, step.body), test, known.inner({step.variable: item}))
            )
        else:
            code = super().loop(step, items, known)
        self._forget((step,), known)
        return code

    def _cheaper(self, step: Stmt) -> Stmt:
        match step:
            case ir.Do(name="score", arguments=entry):
                ledger = Op("list", (Op("list", entry), machine_slot(slots.LEDGER)))
                return ir.Assign(step.span, Const(slots.LEDGER), ledger, MACHINE)
            case ir.Do(name="draw", arguments=(actor, count, source, zone, Const(value=False))):
                pile = Op("load", (source,), step.access)
                if count == Const(1):
                    step = replace(step, name="put", arguments=(actor, Op("part", (pile, ir.ZERO)), zone))
                return ir.If(step.span, pile, (step,))
            case ir.Do(name="move", arguments=(_, Op(name="load") as pieces, *_)):
                return ir.If(step.span, pieces, (step,))
            case ir.Do(name="move", arguments=(actor, pieces, zone, Const(value=False))) if piece := only_item(pieces):
                light = self.testing and not self.program.asks_what_is_known
                return replace(step, name="shift" if light else "put", arguments=(actor, piece, zone))
        return step

    def expression(self, node: Expr, known: Known) -> Expr:
        if isinstance(node, Local):
            value = known.values.get(node, node)
            return self._now.get(value, value) if isinstance(value, Local) else value
        return super().expression(node, known)
