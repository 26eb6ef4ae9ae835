"""Makes a faster copy of a routine that is called often.

Small callees are inlined, a test is derived afresh from what is left of its action, and short lists are written out.
A tuned routine stops at the same points, with the same frames, as the plain one.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, cast

from riad.compiler.asking import MACHINE, asked, machine_slot
from riad.compiler.effects import UNWINDS
from riad.compiler.factoring import factored
from riad.compiler.flattening import Flattener
from riad.compiler.folding import (
    FALSE,
    UNROLLED,
    Constants,
    Folder,
    Known,
    constants_of,
    junction,
    rebound_in,
    size_of,
    spliced,
    steps_in,
)
from riad.compiler.formulas import formula
from riad.compiler.forwarding import forwarded
from riad.compiler.guards import is_rare, unguarded
from riad.compiler.indexing import indexed
from riad.compiler.points import Ask, Resumed, Stop
from riad.compiler.program import Program
from riad.compiler.rows import only_item, picked, rows_of
from riad.compiler.shaping import Shaper
from riad.compiler.simplifying import Simplifier
from riad.compiler.tidying import tidied
from riad.diagnostics import Span
from riad.ir import nodes as ir
from riad.ir import slots
from riad.ir.nodes import Block, Const, Expr, Local, Op, Routine, Stmt
from riad.ir.types import COST, PLAYER, Member

# In nodes.
_SMALL = 70  # a procedure that is worth trying to inline
_INLINED = 130
_WRITTEN_OUT = 1500
_FEW_THINGS = 16
_SIFTED = 128  # items
_MAX_DEPTH = 12
_FUEL_FOR_A_CELL = 100
_FUEL = 6000  # rewrites for one routine, after which nothing more is inlined or unrolled


class Tuner(Folder):
    def __init__(self, program: Program) -> None:
        self._program = program
        self._shaper = Shaper(program)
        self._simplified = Simplifier(program.model)
        self._too_large: set[tuple[type, Routine, Constants]] = set()
        self._searches: dict[Routine, Routine] = {}
        self._cells: dict[int, dict[Any, Any] | None] = {}
        self._copies: dict[tuple[Routine, Local], dict[int, Routine]] = {}
        self._sizes: dict[Routine, int] = {}
        self._now: dict[Expr, Const] = {}  # what locals that are bound anew are known to hold at this step
        self._depth = self._fuel = 0
        self._rare = False  # the steps in hand seldom run
        self._testing = False  # the routine is a test
        self._in_test = False  # or this part of it is

    def tuned(self, routine: Routine) -> Routine:
        """The result is already cut at its points."""
        whole = (isinstance(routine, Resumed) and routine.whole) or routine
        known = Known(rebound=rebound_in(self._program.placed(whole), whole.parameters))
        known.values, self._now = {local: local for local in routine.parameters}, {}
        self._fuel = _FUEL
        self._in_test = self._testing = routine.sort == "test"
        body = tidied(self.block(self._program.placed(routine), known))
        body = Flattener(self._program, routine.span, testing=self._testing).block(body)
        tuned = replace(routine, sort=routine.sort if routine.sort in _KEPT_SORTS else "tuned", body=body)
        self._program.weigh_as(tuned, routine)
        return tuned

    def sharpened(self, action: Routine, constants: Constants) -> Routine:
        """A copy of the action that serves for tests only."""
        return self._shaper.copy(action, constants)

    @contextmanager
    def _behind(self, condition: Expr) -> Iterator[None]:
        rare, self._rare = self._rare, self._rare or is_rare(condition)
        yield
        self._rare = rare

    @property
    def _may_grow(self) -> bool:
        return self._fuel > 0 and not self._rare

    # ---- Steps

    def block(self, block: Block, known: Known) -> Block:
        """In a test, a cost that is only asked about is asked about as written, where more is known of it."""
        if not self._in_test:
            return super().block(block, known)
        match block:
            case (ir.Let(value=Op(name="widened") | ir.Lookup()) as cost, ir.If() as check) if (
                cost.variable.type == COST
            ):
                if cost.variable not in ir.free_locals((*check.then, *check.otherwise)):
                    block = (replace(check, condition=ir.substituted(check.condition, {cost.variable: cost.value})),)
        return forwarded(super().block(block, known), self._program.model, self._simplified)

    def step(self, step: Stmt, known: Known) -> Block:
        self._fuel -= 1
        match step:
            case Stop():
                frames = (*self.expressions(step.frames, known), *known.frames)
                if isinstance(step.step, ir.Call):
                    return self._call(step.step, *self.target(step.step, known), frames)
                return (Stop(step.span, step.step, None, frames),)
            case Ask():
                chooser, answers, *own = self.expressions(step.operands(), known)
                ask = replace(step, chooser=chooser, answers=answers, frames=(*own, *known.frames))
                code, known.values[step.variable] = asked(ask, Local(step.variable.name, step.variable.type))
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
        rare, self._rare = self._rare, True
        reason = step.reason and self.text(step.reason, known)
        self._rare = rare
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
        with self._behind(condition):
            then = self.block(step.then, known.inner())
        after, self._now = self._now, before
        otherwise = self.block(step.otherwise, known.inner())
        self._now = {local: value for local, value in self._now.items() if after.get(local) is value}
        return (ir.If(step.span, condition, then, otherwise),) if then or otherwise else ()

    def _while(self, step: ir.While, known: Known) -> Block:
        if self._now and known.rebound and self.expression(step.condition, known) == FALSE:
            return ()
        self._forget(step.body, known)
        code = (
            ir.While(
                step.span, self.expression(step.condition, known), self.block(step.body, known.inner()), step.prepaid
            ),
        )
        self._forget(step.body, known)
        return code

    def loop(self, step: ir.For, items: Expr, known: Known) -> Block:
        self._forget((step,), known)
        rows = rows_of(items) if self._in_test and self._may_grow and step.variable not in known.rebound else None
        if rows and all(isinstance(item, Const) for _, item in rows):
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
                light = self._testing and not self._program.asks_what_is_known
                return replace(step, name="shift" if light else "put", arguments=(actor, piece, zone))
        return step

    # ---- Calls

    def call(self, step: ir.Call, callee: ir.Callee, arguments: tuple[Expr, ...]) -> Block:
        return self._call(step, callee, arguments, None)

    def _call(
        self, step: ir.Call, callee: ir.Callee, arguments: tuple[Expr, ...], frames: tuple[Expr, ...] | None
    ) -> Block:
        """`frames` are None for a call that can't stop."""
        span = step.span
        if step.deferred and self._testing:
            return ()
        code = self._inlined(span, callee, arguments, frames)
        if not (step.deferred and code):
            return code
        assert isinstance(callee, Routine)
        waiting = Op("list", (Op("list", (Const(self._program.entry(callee).number), *arguments)),))
        queueing = ir.Assign(span, Const(slots.QUEUE), Op("add", (machine_slot(slots.QUEUE), waiting)), MACHINE)
        return (ir.If(span, machine_slot(slots.HEAD), (queueing,), code),)

    def _inlined(
        self, span: Span, callee: ir.Callee, arguments: tuple[Expr, ...], frames: tuple[Expr, ...] | None
    ) -> Block:
        call: Stmt = ir.Call(span, callee, arguments)
        call = call if frames is None else Stop(span, call, None, frames)
        if not (isinstance(callee, Routine) and self._may_inline(callee)):
            return (call,)
        quiet = not self._program.analysis.of(callee).flags & UNWINDS
        if frames is None and not quiet:
            return (call,)
        body = self._program.placed(callee)
        guard, rest = unguarded(callee, body, arguments)
        if guard and not rest:
            return (ir.If(span, guard, (call,)),)
        if callee not in self._sizes:
            self._sizes[callee] = size_of(body)
        key = (ir.Call, callee, constants_of(arguments))
        if self._sizes[callee] > _SMALL or key in self._too_large:
            return (call,)
        self._depth += 1
        code = self.called(callee, arguments, body, frames or ())
        self._depth -= 1
        return code if self._fits(key, code) else (call,)

    def _fits(self, key: tuple[type, Routine, Constants], nodes: tuple[Stmt | Expr, ...]) -> bool:
        fits = size_of(nodes) <= _INLINED
        if not fits:
            self._too_large.add(key)
        return fits

    def _may_inline(self, callee: Routine) -> bool:
        """A routine that is charged to the budget, as a recursive one is, must stay a call."""
        return self._may_grow and self._depth < _MAX_DEPTH and not self._program.charge(callee)

    def applied(self, node: ir.Apply | ir.Can) -> Expr:
        callee = node.callee
        if isinstance(callee, ir.Select):
            table = isinstance(node, ir.Apply) and self._may_grow and self._constant_cells(callee)
            return ir.Lookup(table, callee.key) if table else node
        if callee.sort == "options" and self._may_grow and (by_thing := self._by_thing(callee, node.arguments)):
            return by_thing
        key = (type(node), callee, constants_of(node.arguments))
        if not self._may_inline(callee) or key in self._too_large:
            return node
        inlined = self._formula(node, callee)
        if inlined is None:
            self._too_large.add(key)
        return inlined if inlined and self._fits(key, (inlined,)) else node

    def _by_thing(self, options: Routine, arguments: tuple[Expr, ...]) -> Expr | None:
        """The options of a decision about one of a few things, from a copy for each."""
        for local, thing in zip(options.parameters, arguments, strict=True):
            kind = (
                isinstance(local.type, Member) and local.type != PLAYER and self._program.model.kinds[local.type.kind]
            )
            if kind and isinstance(thing, Local) and len(kind.members) <= _FEW_THINGS:
                if (options, local) not in self._copies:
                    self._copies[options, local] = {
                        each: replace(options, body=self._fixed(options, local, each))
                        for each in (0, slots.DECLINED, *kind.ids)
                    }
                return ir.Apply(ir.Select(thing, self._copies[options, local]), arguments)
        return None

    def _fixed(self, options: Routine, local: Local, each: int) -> Block:
        return (ir.Let(options.span, local, Const(each)), *options.body)

    def _formula(self, node: ir.Apply | ir.Can, callee: Routine) -> Expr | None:
        guard, body = None, callee.body
        if isinstance(node, ir.Can):
            if not self._program.tests.can_fail(callee):
                return ir.TRUE
            test = self._program.tests.of_routine(self.sharpened(callee, constants_of(node.arguments)))
            if test is None:
                return None
            body = test.body
        elif callee.sort == "function":
            guard, body = unguarded(callee, body, node.arguments)
        self._depth += 1
        in_test, self._in_test = self._in_test, callee.sort not in ("function", "options")
        inlined = formula(self.called(callee, node.arguments, body))
        self._in_test = in_test
        self._depth -= 1
        inlined = inlined and factored(inlined)
        return Op("choice", (guard, node, inlined)) if guard and inlined else inlined

    def _is_too_large(self, call: ir.Apply) -> bool:
        callee = call.callee
        named = isinstance(callee, Routine) and callee.sort == "function" and callee not in self._searches.values()
        return named and (ir.Apply, callee, constants_of(call.arguments)) in self._too_large

    def _searching(self, function: Routine) -> Routine:
        """A copy that only says whether the function's list has an item."""
        if function not in self._searches:
            *steps, last = function.body
            found = ir.Return(last.span, Op("not_empty", last.operands()))
            self._searches[function] = replace(function, body=(*steps, found))
        return self._searches[function]

    def _constant_cells(self, select: ir.Select) -> dict[Any, Any] | None:
        """A field whose cells are all formulas that come out constant is a table."""
        key = id(select.routines)
        if key not in self._cells:
            self._cells[key], fuel, cells = None, self._fuel, {}
            for thing, routine in select.routines.items():
                self._fuel = _FUEL_FOR_A_CELL
                cell = self.applied(
                    ir.Apply(routine, tuple(Local(each.name, each.type) for each in routine.parameters))
                )
                if not isinstance(cell, Const):
                    break
                cells[thing] = cell.value
            else:
                self._cells[key] = cells
            self._fuel = fuel
        return self._cells[key]

    # ---- Expressions

    def expression(self, node: Expr, known: Known) -> Expr:
        if isinstance(node, Local):
            value = known.values.get(node, node)
            return self._now.get(value, value) if isinstance(value, Local) else value
        if isinstance(node, Op) and node.name == "and" and is_rare(node):
            first = self.expression(node.arguments[0], known)
            with self._behind(first):
                return junction("and", (first, *self.expressions(node.arguments[1:], known)))
        found = super().expression(node, known)
        return self._simplified.looked_up(found) if isinstance(found, ir.Lookup) else found

    def choice(self, node: Op, condition: Expr, known: Known) -> Expr:
        if not is_rare(condition):
            return super().choice(node, condition, known)
        with self._behind(condition):
            then = self.expression(node.arguments[1], known)
        return Op("choice", (condition, then, self.expression(node.arguments[2], known)))

    def operation(self, node: Op) -> Expr:
        self._fuel -= 1
        match node:
            case Op(name="not" | "not_empty", arguments=(ir.Apply() as call,)) if self._is_too_large(call):
                found = self.applied(ir.Apply(self._searching(cast(Routine, call.callee)), call.arguments))
                return found if node.name == "not_empty" else self._simplified(Op("not", (found,)))
        return node if self._rare and node.name == "payable" else self._simplified(node)

    def mapped(self, node: ir.Mapped, source: Expr, known: Known) -> Expr:
        self._fuel -= 1
        if isinstance(source, ir.Apply) and self._is_too_large(source) and self._may_grow:
            source = self._formula(source, cast(Routine, source.callee)) or source  # much of it may drop out
        match source:
            case ir.Mapped() if source.item is source.variable:
                outer = super().mapped(node, source, known)
                assert isinstance(outer, ir.Mapped)
                first = source.condition and ir.substituted(source.condition, {source.variable: outer.variable})
                both = junction("and", filter(None, (first, outer.condition)))
                joined = replace(outer, source=source.source, condition=both)
                return self.mapped(joined, joined.source, Known()) if isinstance(joined.source, Const) else joined
            case Op(name="add", arguments=(items, Const(value=(slots.DECLINED,)) as declining)):
                parts = self.mapped(node, items, known), self.mapped(node, declining, known)
                return self._simplified(Op("add", parts))
            case Const(value=items) if UNROLLED < len(items) <= _SIFTED and self._may_grow:
                source = Const(self._sifted(node, items, known))
        rows = rows_of(source)
        if rows is not None and (self._may_grow or not rows) and all(isinstance(item, Const) for _, item in rows):
            written = picked(self._row(node, test, item, known) for test, item in rows)
            if size_of((written,)) <= _WRITTEN_OUT:
                return written
        whole = super().mapped(node, source, known)
        return indexed(whole) if isinstance(whole, ir.Mapped) else whole

    def _row(self, node: ir.Mapped, test: Expr, item: Expr, known: Known) -> tuple[Expr, Expr]:
        inner = known.inner({node.variable: item})
        test = junction("and", (test, self.expression(node.condition or ir.TRUE, inner)))
        return test, item if isinstance(test, Const) and not test.value else self.expression(node.item, inner)

    def _sifted(self, node: ir.Mapped, items: tuple[Any, ...], known: Known) -> tuple[Any, ...]:
        """Leaves out the items of a constant list whose condition is sure to fail."""
        fuel, kept = self._fuel, []
        for item in items:
            self._fuel = 3  # inline only the nearest calls
            test = self.expression(node.condition or ir.TRUE, known.inner({node.variable: Const(item)}))
            kept += [] if isinstance(test, Const) and not test.value else [item]
        self._fuel = fuel - len(items)
        return tuple(kept)


_KEPT_SORTS = ("frame", "options", "test", "entry")
