"""Copies of actions for constant arguments, from which sharper tests can be derived. They are never played."""

from __future__ import annotations

from dataclasses import replace

from riad.compiler.effects import FAILS
from riad.compiler.folding import Constants, Folder, Known, constants_of, with_constants
from riad.compiler.program import Program
from riad.ir import nodes as ir
from riad.ir.nodes import Block, Const, Expr, Routine, Stmt
from riad.ir.types import COST
from riad.primitives import costs

_MAX_DEPTH = 9


class Shaper(Folder):
    def __init__(self, program: Program) -> None:
        self._program = program
        self._copies: dict[tuple[Routine, Constants], Routine] = {}
        self._depth = 0

    def copy(self, routine: Routine, constants: Constants) -> Routine:
        if self._depth > _MAX_DEPTH:
            return routine
        if (routine, constants) not in self._copies:
            self._copies[routine, constants] = routine  # for a recursive call
            self._depth += 1
            body = self.called(routine, with_constants(routine, constants))
            self._depth -= 1
            # A hold on the head is handed to whatever might have failed, so that must still take it.
            self._copies[routine, constants] = replace(routine, body=(ir.Require(routine.span, ir.TRUE), *body))
        return self._copies[routine, constants]

    def step(self, step: Stmt, known: Known) -> Block:
        if isinstance(step, ir.Action):  # judged when it is reached, so there is nothing to sharpen
            self._depth += _MAX_DEPTH + 1
            code = super().step(step, known)
            self._depth -= _MAX_DEPTH + 1
            return code
        return super().step(step, known)

    def call(self, step: ir.Call, callee: ir.Callee, arguments: tuple[Expr, ...]) -> Block:
        if isinstance(callee, Routine) and not step.deferred:
            if self._program.analysis.of(callee).flags & FAILS:
                callee = self.copy(callee, constants_of(arguments))
            elif (settled := _settled(self, callee, arguments)) is not None:
                return settled
        return super().call(step, callee, arguments)


def _settled(folder: Folder, callee: Routine, arguments: tuple[Expr, ...]) -> Block | None:
    """Gaining or paying a known cost that leaves nothing open comes down to a few transfers."""
    pairs = zip(callee.parameters, arguments, strict=True)
    fixed = any(
        local.type == COST and isinstance(cost, Const) and not costs.is_open(cost.value) for local, cost in pairs
    )
    if not (fixed and callee.name in ("gain", "lose", "pay")):
        return None
    return folder.called(callee, arguments, tuple(step for step in callee.body if not isinstance(step, ir.While)))
