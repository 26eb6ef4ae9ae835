"""A ruleset's routines as the engines want them.

Each is prepared when it is first needed, and comes out the same whatever was prepared before it.
"""

from __future__ import annotations

from functools import cached_property
from threading import RLock

from riad.compiler.effects import Analysis
from riad.compiler.legality import Tests
from riad.compiler.passes.charges import Charges
from riad.compiler.passes.constants import folded
from riad.compiler.passes.inlining import without_call
from riad.compiler.passes.loops import with_loops
from riad.compiler.passes.rewriting import bottom_up
from riad.compiler.placement import Placer
from riad.compiler.points import ROUTINE_BITS, Point
from riad.compiler.secrecy import Secrecy
from riad.compiler.shapes import Shapes
from riad.diagnostics import Span
from riad.ir import nodes as ir
from riad.ir import traversal
from riad.ir.nodes import Block, Expr, Routine
from riad.model import Model

# The limits on one move. Passing one is a fault, in either engine.
STEPS_PER_MOVE = 2_000_000
STEPS_PER_STOP = 20  # what the engine's own work counts as
MAX_DEPTH = 1_500  # calls inside one another, and frames on the stack

_DERIVED = ("test", "options", "words", "loop")


class _Points(dict[int, Point]):
    """By number. A frame may come from another process, or from the other engine, before its routine is placed here."""

    def __init__(self, program: Program) -> None:
        self._program = program

    def __missing__(self, number: int) -> Point:
        routine = self._program.model.routines[number & (1 << ROUTINE_BITS) - 1]
        self._program.entry(routine)
        self._program.code(routine)
        if number not in self:
            raise KeyError(number)
        return self[number]


class Program:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.analysis = Analysis(model)
        self.tests = Tests(self.analysis)
        self.shapes = Shapes(model)
        self.points: dict[int, Point] = _Points(self)
        self.lock = RLock()  # games on several threads share their rules
        self._charges = Charges(model, self.analysis, self.shapes)
        self._code: dict[Routine, Block] = {}
        self._tests_of: dict[Routine, Routine] = {}

    @cached_property
    def secrecy(self) -> Secrecy:
        return Secrecy(self.model, self.analysis)

    @property
    def steps_per_copy(self) -> int:
        return self.model.slot_count // 64

    def entry(self, routine: Routine) -> Point:
        number = 1 << ROUTINE_BITS | routine.number
        return self.points.setdefault(number, Point(number, routine, routine.span, routine.parameters, entry=True))

    def code(self, routine: Routine) -> Block:
        """The steps that both engines run."""
        with self.lock:
            if routine not in self._code:
                self._code[routine] = routine.body if routine.sort == "loop" else self._prepared(routine)
            return self._code[routine]

    def words(self, name: str, span: Span, value: Expr) -> Routine:
        """A routine for a value that only people see. Its parameters are the locals that the value uses."""
        return Routine(name, "words", span, tuple(traversal.free_locals((value,))), (ir.Return(span, value),))

    def _prepared(self, routine: Routine) -> Block:
        action = ir.callees(routine.stands_for.callee)[0] if isinstance(routine.stands_for, ir.Can) else None
        body = self.tests.whether_possible(action) if action else routine.body
        if routine.sort != "function" and routine.sort not in _DERIVED:
            body = Placer(self, routine).placed(self.secrecy.parameters.intersection(routine.parameters))
        body = bottom_up(body, self._lowered)
        body = self._charges.charged(routine, body, action if routine.sort in _DERIVED else routine)
        return with_loops(body, routine)

    def _lowered(self, node: Expr) -> Expr:
        node = without_call(folded(node, fields=False))
        if not isinstance(node, ir.Can):
            return node
        callee = node.callee
        if not any(map(self.tests.can_fail, ir.callees(callee))):
            return ir.TRUE
        if isinstance(callee, Routine):
            return ir.Apply(self._test_of(callee), node.arguments)
        tests = {key: self._test_of(each) for key, each in callee.routines.items()}
        return ir.Apply(ir.Select(callee.key, tests), node.arguments)

    def _test_of(self, action: Routine) -> Routine:
        if action not in self._tests_of:
            can = ir.Can(action, action.parameters)
            self._tests_of[action] = Routine(action.name, "test", action.span, action.parameters, stands_for=can)
        return self._tests_of[action]
