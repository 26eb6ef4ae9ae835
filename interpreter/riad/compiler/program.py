"""A ruleset's routines as a back end wants them. Each is prepared when it is first needed."""

from __future__ import annotations

from riad.compiler.effects import Analysis
from riad.compiler.placement import Placer
from riad.compiler.plain_tests import Tests
from riad.compiler.points import Point
from riad.ir import nodes as ir
from riad.ir.nodes import Block, Expr, Routine, Stmt
from riad.model import Model

HEAVY = 60  # a routine or loop that may do this many calls is charged to the move's budget
_LOOP = 8  # what a plain loop over a list counts as


class Program:
    def __init__(self, model: Model, *, plain_tests: bool = True) -> None:
        self.model = model
        self.analysis = Analysis(model)
        self.tests = Tests(self.analysis, enabled=plain_tests)
        start = model.roots["start"]
        self.points: list[Point] = [Point(0, start, start.span, ())]  # 0 stands for "running", so it is no point
        self.requirements: list[ir.Require] = []
        self._placed: dict[Routine, Block] = {}
        self._entries: dict[Routine, Point] = {}
        self._weights: dict[Routine, int] = {}

    def placed(self, routine: Routine) -> Block:
        if routine.sort in ("function", "frame", "test"):
            return routine.body
        if routine not in self._placed:
            self._placed[routine] = Placer(self.model, self.analysis, self.tests, self.points, routine).placed()
        return self._placed[routine]

    def entry(self, routine: Routine) -> Point:
        if routine not in self._entries:
            self._entries[routine] = Point(len(self.points), routine, routine.span, routine.parameters, entry=True)
            self.points.append(self._entries[routine])
        return self._entries[routine]

    def is_metered(self, routine: Routine) -> bool:
        return routine.sort not in ("frame", "test") and self._weight(routine) >= HEAVY

    def weight_of(self, nodes: tuple[Stmt | Expr, ...]) -> int:
        """A bound on the work that the nodes do without its being charged."""
        total = 0
        for node in ir.walk(nodes):
            if isinstance(node, ir.Apply | ir.Can | ir.Call):
                weights = (self._weight(callee) for callee in ir.callees(node.callee))
                total += max((weight if weight < HEAVY else 1 for weight in weights), default=0)
            elif isinstance(node, ir.Mapped | ir.For):
                total += _LOOP
        return total

    def is_heavy_loop(self, body: tuple[Stmt | Expr, ...]) -> bool:
        return self.weight_of(body) >= _LOOP

    def _weight(self, routine: Routine) -> int:
        if routine not in self._weights:
            self._weights[routine] = -1
            weight = 1 + self.weight_of(routine.body)
            self._weights[routine] = max(weight, self._weights[routine])
        elif self._weights[routine] < 0:  # it calls itself
            self._weights[routine] = HEAVY
        return self._weights[routine]
