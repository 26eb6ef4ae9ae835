"""Puts the steps of small routines in place of their calls. A test is derived afresh for its constant arguments."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, cast

from riad.compiler.effects import UNWINDS
from riad.compiler.folding import (
    Constants,
    Known,
    constants_of,
    size_of,
)
from riad.compiler.points import Stop
from riad.compiler.program import Program
from riad.compiler.tuning.asking import MACHINE, machine_slot
from riad.compiler.tuning.factoring import factored
from riad.compiler.tuning.formulas import formula
from riad.compiler.tuning.guards import unguarded
from riad.compiler.tuning.lists import ListTuner
from riad.compiler.tuning.shaping import Shaper
from riad.diagnostics import Span
from riad.ir import nodes as ir
from riad.ir import slots
from riad.ir.nodes import Block, Const, Expr, Local, Op, Routine, Stmt
from riad.ir.types import PLAYER, Member

_SMALL = 70  # nodes of a procedure that is worth trying to inline
_INLINED = 130  # nodes, once folded
_FEW_THINGS = 16
_MAX_DEPTH = 12
_FUEL_FOR_A_CELL = 100
_MOST_FORMULAS = 3  # cells of a field that aren't constant, after which the others aren't looked at
Frames = tuple[Expr, ...] | None  # None for a call that can't stop
Use = tuple[type, Routine, Constants]


class Inliner(ListTuner):
    def __init__(self, program: Program) -> None:
        super().__init__(program)
        self.shaper = Shaper(program)
        self.depth = 0
        self.testing = False  # the routine in hand is a test
        self.in_test = False  # or this part of it is
        self._too_large: set[Use] = set()
        self._searches: dict[Routine, Routine] = {}
        self._cells: dict[int, dict[Any, Any]] = {}
        self._copies: dict[tuple[Routine, Local], dict[int, Routine]] = {}
        self._sizes: dict[Routine, int] = {}

    def call(self, step: ir.Call, callee: ir.Callee, arguments: tuple[Expr, ...]) -> Block:
        return self.invoked(step, callee, arguments, None)

    def invoked(self, step: ir.Call, callee: ir.Callee, arguments: tuple[Expr, ...], frames: Frames) -> Block:
        span = step.span
        if step.deferred and self.testing:
            return ()
        code = self._inlined(span, callee, arguments, frames)
        if not (step.deferred and code):
            return code
        assert isinstance(callee, Routine)
        waiting = Op("list", (Op("list", (Const(self.program.entry(callee).number), *arguments)),))
        queueing = ir.Assign(span, Const(slots.QUEUE), Op("add", (machine_slot(slots.QUEUE), waiting)), MACHINE)
        return (ir.If(span, machine_slot(slots.HEAD), (queueing,), code),)

    def _inlined(self, span: Span, callee: ir.Callee, arguments: tuple[Expr, ...], frames: Frames) -> Block:
        call: Stmt = ir.Call(span, callee, arguments)
        call = call if frames is None else Stop(span, call, None, frames)
        if not (isinstance(callee, Routine) and self._may_inline(callee)):
            return (call,)
        quiet = not self.program.analysis.of(callee).flags & UNWINDS
        if frames is None and not quiet:
            return (call,)
        body = self.program.placed(callee)
        guard, rest = unguarded(callee, body, arguments)
        if guard and not rest:
            return (ir.If(span, guard, (call,)),)
        if callee not in self._sizes:
            self._sizes[callee] = size_of(body)
        key = (ir.Call, callee, constants_of(arguments))
        if self._sizes[callee] > _SMALL or key in self._too_large:
            return (call,)
        self.depth += 1
        code = self.called(callee, arguments, body, frames or ())
        self.depth -= 1
        return code if self._fits(key, code) else (call,)

    def _fits(self, key: Use, nodes: tuple[Stmt | Expr, ...]) -> bool:
        fits = size_of(nodes) <= _INLINED
        if not fits:
            self._too_large.add(key)
        return fits

    def _may_inline(self, callee: Routine) -> bool:
        """A routine that is charged to the budget, as a recursive one is, must stay a call."""
        return self.may_grow and self.depth < _MAX_DEPTH and not self.program.charge(callee)

    def applied(self, node: ir.Apply | ir.Can) -> Expr:
        callee = node.callee
        if isinstance(callee, ir.Select):
            return self._from_cells(node, callee) if isinstance(node, ir.Apply) and self.may_grow else node
        if callee.sort == "options" and self.may_grow and (by_thing := self._by_thing(callee, node.arguments)):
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
            if not (isinstance(thing, Local) and isinstance(local.type, Member)) or local.type == PLAYER:
                continue
            ids = self.program.model.kinds[local.type.kind].ids
            if len(ids) <= _FEW_THINGS:
                if (options, local) not in self._copies:
                    self._copies[options, local] = {
                        each: replace(options, body=(ir.Let(options.span, local, Const(each)), *options.body))
                        for each in (0, slots.DECLINED, *ids)
                    }
                return ir.Apply(ir.Select(thing, self._copies[options, local]), arguments)
        return None

    def _formula(self, node: ir.Apply | ir.Can, callee: Routine) -> Expr | None:
        guard, body = None, callee.body
        if isinstance(node, ir.Can):
            if not self.program.tests.can_fail(callee):
                return ir.TRUE
            test = self.program.tests.of_routine(self.shaper.copy(callee, constants_of(node.arguments)))
            if test is None:
                return None
            body = test.body
        elif callee.sort == "function":
            guard, body = unguarded(callee, body, node.arguments)
        self.depth += 1
        in_test, self.in_test = self.in_test, callee.sort not in ("function", "options")
        inlined = formula(self.called(callee, node.arguments, body))
        self.in_test = in_test
        self.depth -= 1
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

    def _from_cells(self, node: ir.Apply, select: ir.Select) -> Expr:
        """The cells of a field that are formulas but come out constant are read from a table."""
        cells = self._constant_cells(select)
        others = frozenset(select.routines.keys() - cells.keys())
        if not others:
            return ir.Lookup(cells, select.key)
        if len(others) > len(cells) or not isinstance(select.key, Local):
            return node
        return Op("choice", (Op("in", (select.key, Const(others))), node, ir.Lookup(cells, select.key)))

    def _constant_cells(self, select: ir.Select) -> dict[Any, Any]:
        key = id(select.routines)
        if key not in self._cells:
            cells: dict[Any, Any] = {}
            self._cells[key], fuel = {}, self.fuel  # a cell that reads the field finds none constant meanwhile
            for seen, (thing, routine) in enumerate(select.routines.items()):
                if seen - len(cells) > _MOST_FORMULAS:
                    break
                self.fuel = _FUEL_FOR_A_CELL
                unknown = tuple(Local(each.name, each.type) for each in routine.parameters)
                cell = self.applied(ir.Apply(routine, unknown))
                if isinstance(cell, Const):
                    cells[thing] = cell.value
            self._cells[key], self.fuel = cells, fuel
        return self._cells[key]

    def operation(self, node: Op) -> Expr:
        match node:
            case Op(name="not" | "not_empty", arguments=(ir.Apply() as call,)) if self._is_too_large(call):
                found = self.applied(ir.Apply(self._searching(cast(Routine, call.callee)), call.arguments))
                return found if node.name == "not_empty" else self.simplified(Op("not", (found,)))
        return super().operation(node)

    def mapped(self, node: ir.Mapped, source: Expr, known: Known) -> Expr:
        if isinstance(source, ir.Apply) and self._is_too_large(source) and self.may_grow:
            source = self._formula(source, cast(Routine, source.callee)) or source  # much of it may drop out
        return super().mapped(node, source, known)
