"""The stores on which it can depend whether steps can be finished, for steps that have no test."""

from __future__ import annotations

from riad.compiler.cycles import Cycles
from riad.compiler.effects import ANYBODY, Analysis
from riad.ir import nodes as ir
from riad.ir import traversal
from riad.ir.nodes import Block, Expr, Routine, Stmt


class HeadReads:
    """All that is read up to the last step that can fail. What an action reads after its head doesn't count."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._known: dict[tuple[Routine, bool], int] = {}
        self._cycles = Cycles(lambda routine: [edge.callee for edge in analysis.calls(routine) if edge.reads])
        self._begun: set[tuple[Routine, ...]] = set()

    def of_routine(self, routine: Routine, *, whole: bool = False) -> int:
        if (routine, whole) not in self._known and (cycle := self._cycles.through(routine))[:1] not in self._begun:
            # What a recursive call is taken to read depends on where the circle is entered, so that is always the same.
            self._begun.add(cycle[:1])
            for each in cycle:
                self.of_routine(each)
                self.of_routine(each, whole=True)
        if (routine, whole) not in self._known:
            self._known[routine, whole] = self._analysis.of(routine).reads  # for a recursive call
            self._known[routine, whole] = self.of_block(routine.body, whole=whole)
        return self._known[routine, whole]

    def of_block(self, block: Block, *, whole: bool = False) -> int:
        reads = 0
        for step in reversed(block):
            if whole or self._analysis.fails(step):
                reads |= self._of_step(step, whole=whole or isinstance(step, ir.For | ir.While))
                whole = True
        return reads

    def of_expressions(self, nodes: tuple[Expr, ...]) -> int:
        reads = 0
        for node in traversal.walk(nodes):
            if isinstance(node, ir.Op) and node.access:
                reads |= node.access.stores
            elif isinstance(node, ir.Apply | ir.Can):
                for callee in ir.callees(node.callee):
                    reads |= self.of_routine(callee, whole=isinstance(node, ir.Apply))
        return reads

    def _of_step(self, step: Stmt, *, whole: bool) -> int:
        reads = self.of_expressions(step.operands())
        if isinstance(step, ir.Do):
            reads |= self._analysis.of_step(step, ANYBODY).reads
        for callee in ir.callees(step.callee) if isinstance(step, ir.Call) and not step.deferred else ():
            reads |= self.of_routine(callee, whole=whole)
        for block in step.blocks():
            reads |= self.of_block(block, whole=whole)
        return reads
