"""Writes one routine as a Python function.

A routine that can stop is written twice. One form runs it from its start. The other takes a frame and an answer, and
skips forward, while `pc` names a point, to where the routine stopped.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from riad.compiler import points
from riad.compiler.expressions import ExpressionWriter
from riad.compiler.points import BeginSecrets, DecisionPoint, Fork, Hold, Point, Release, Stop, Survive
from riad.diagnostics import Span
from riad.ir import nodes as ir
from riad.ir.nodes import Block, Routine, Stmt
from riad.ir.slots import ANSWERS, BUDGET, HEAD, HISTORY, QUEUE, SECRET, TOGETHER

if TYPE_CHECKING:
    from riad.compiler.link import Linker

_TUNED_DISCOUNT = 16  # in keeping with tuned code's smaller budget
_NEVER_RELEASED = 1 << 9


class FunctionWriter(ExpressionWriter):
    """`lines` is the source of a function called `f`, each line with the place in the rules that it comes from."""

    def __init__(self, linker: Linker, routine: Routine, *, resuming: bool, tuned: bool) -> None:
        super().__init__(linker, tuned=tuned)
        self.lines: list[tuple[str, Span]] = []
        self._depth = 0
        self._span = routine.span
        self._testing = routine.sort == "test"
        self._owns_state = False
        body = self.program.placed(routine)
        names = self.listed(routine.parameters)
        signature = "frame, answer" if resuming else "frame" if routine.sort == "frame" else names
        with self._indented(f"def f(s, {signature}):"):
            if resuming:
                self._line("pc = frame[0]")
                self._resume(body[next(at for at, step in enumerate(body) if _last_point((step,))) :])
                return
            if routine.sort == "frame":
                self._line(f"_, {names} = frame")
            if steps := self.program.charge(routine):
                self._tick(steps)
            self._block(body)
            if self._testing:
                self._line("return False")

    def _line(self, text: str) -> None:
        self.lines.append((" " * self._depth + text, self._span))

    @contextmanager
    def _indented(self, heading: str) -> Iterator[None]:
        self._line(heading)
        self._depth += 1
        count, state, owned = len(self.lines), self.state, self._owns_state
        yield
        if len(self.lines) == count:
            self._line("pass")
        self._depth -= 1
        self.state, self._owns_state = state, owned

    def _block(self, block: Block) -> None:
        for statement in block:
            self._span = statement.span
            # In a test, what follows a branch is another way, which must find the state as it was.
            shared = isinstance(statement, ir.If | Survive) and statement is not block[-1]
            owned, self._owns_state = self._owns_state, self._owns_state and not shared
            self._statement(statement)
            self._owns_state |= owned

    def _statement(self, step: Stmt) -> None:
        s = self.state
        match step:
            case ir.Let():
                self._line(f"{self.name(step.variable)} = {self.text(step.value)}")
            case ir.Assign(length=1):
                self._line(f"{s}[{self.text(step.slot)}] = {self.text(step.value)}")
            case ir.Assign():
                slot = self.text(step.slot)
                self._line(f"{s}[{slot} : {slot} + {step.length}] = ({self.text(step.value)},) * {step.length}")
            case ir.Do(name="grow"):
                self._line("{}.append({})".format(*map(self.text, step.arguments)))
            case ir.Do():
                result = f"{self.name(step.result)} = " if step.result else ""
                self._line(f"{result}{step.name}({self.listed(step.arguments, s)})")
            case ir.If():
                self._branches(self.text(step.condition), step, resuming=False)
            case ir.For():
                items = self.looped(step.items, step.body)
                with self._indented(f"for {self.name(step.variable)} in {items}:"):
                    self._owns_state = False
                    self._block(step.body)
            case ir.While():
                with self._indented(f"while {self.text(step.condition)}:"):
                    self._tick(self.program.round_charge(step))
                    self._block(step.body)
            case ir.Break():
                self._line("break")
            case ir.Return():
                self._line(f"return {self.text(step.value)}")
            case ir.Action():
                self._block(step.body)
            case ir.Call(deferred=True) if not self._testing:
                self._enqueue(step)
                with self._indented("else:"):
                    self._line(self.call("run", step.callee, step.arguments))
            case ir.Call(deferred=False):
                self._line(self.call("run", step.callee, step.arguments))
            case ir.Require() if step.condition != ir.TRUE and not self._testing:
                self.program.requirements.append(step)
                values = step.reason.values if step.reason else ()
                failure = self.listed(values, points.FAILED, len(self.program.requirements) - 1)
                self._line(f"if not {self.text(step.condition)}: return (({failure}),)")
            case ir.End():
                self._line(f"return (({points.GAME_OVER},),)")
            case ir.Note() if self.linker.traced:
                self._line(f"note({self.listed((step.actor, *step.text.values), s, self.linker.constant(step))})")
            case Hold():
                self._line(f"s[{HEAD}] += {step.amount}")
            case Stop():
                self._stop(step)
            case Fork() if not self._owns_state:
                self.state, self._owns_state = f"s{len(self.lines)}", True
                self._line(f"{self.state} = {s}.copy(); {self.state}[{HEAD}] = {_NEVER_RELEASED}")
            case Survive():
                with self._indented(f"if not {self.call('run', step.call.callee, step.call.arguments)}:"):
                    self._block(step.then)

    def _branches(self, condition: str, step: ir.If, *, resuming: bool) -> None:
        for heading, block in ((f"if {condition}:", step.then), ("else:", step.otherwise)):
            if block or heading != "else:":
                with self._indented(heading):
                    (self._resume if resuming else self._block)(block)

    def _tick(self, steps: int) -> None:
        steps = 1 + steps // _TUNED_DISCOUNT if self.tuned else steps
        self._line(f"b = s[{BUDGET}]; b[0] -= {steps}")
        self._line("if b[0] < 0: raise OutOfSteps")

    def _enqueue(self, call: ir.Call) -> None:
        assert isinstance(call.callee, Routine)
        frame = self.listed(call.arguments, self.program.entry(call.callee).number)
        self._line(f"if s[{HEAD}]: s[{QUEUE}] += (({frame}),)")

    def _frame(self, point: Point | None) -> str:
        return f"({self.listed(point.locals, point.number)})," if point else ""

    def _stop(self, stop: Stop) -> None:
        step, frame = stop.step, self._frame(stop.point)
        match step:
            case ir.Decide():
                assert isinstance(stop.point, DecisionPoint)
                self._decide(stop.point, frame)
            case BeginSecrets():
                self._line(f"return (({points.SECRETS_BEGIN},), {frame})")
            case Release():
                self._line(f"s[{HEAD}] -= 1")
                self._line(f"if s[{QUEUE}] and not s[{HEAD}]: return (({points.HEAD_DONE},), {frame})")
            case ir.Call():
                call = self.call("run", step.callee, step.arguments)
                if step.deferred:
                    self._enqueue(step)
                if stop.point:
                    self._line(f"{'elif' if step.deferred else 'if'} r := {call}: return r + ({frame})")
                else:
                    self._line(f"{'else: ' if step.deferred else ''}return {call}")

    def _decide(self, point: DecisionPoint, frame: str) -> None:
        """A decision with one answer is taken on the spot, unless it must be asked or logged."""
        self._line(f"r = ({frame})")
        self._line(f"a = s[{ANSWERS}] = {self.linker.constant(self.linker.plain.options)}[{point.number}](s, r[0])")
        if point.secret or self.linker.traced:
            self._line("return r")
            return
        answer, moves = self.name(point.decision.variable), self.linker.constant(point.moves)
        self._line(f"if len(a) != 1 or s[{HEAD}] >= {SECRET} or s[{TOGETHER}]: return r")
        self._line(f"{answer} = a[0]")
        move = f"{moves}.get({answer}) or move_of({self.linker.constant(point)}, {answer})"
        self._line(f"s[{HISTORY}] = (({move}, {self.name(point.decision.chooser)}, True), s[{HISTORY}])")

    def _resume(self, block: Block) -> None:
        """Entered either running, or with `pc` at a point inside the block."""
        stopping = [at for at, statement in enumerate(block) if _last_point((statement,))]
        start = 0
        for at in stopping:
            if start < at:
                with self._indented("if not pc:"):
                    self._block(block[start:at])
            self._span, start = block[at].span, at + 1
            if at == stopping[-1]:
                self._resume_in(block[at])
            else:
                with self._indented(f"if pc <= {_last_point(block[at : at + 1])}:"):
                    self._resume_in(block[at])
        self._block(block[start:])

    def _resume_in(self, step: Stmt) -> None:
        match step:
            case Stop(point=Point() as point):
                with self._indented("if pc:"):
                    self._line(f"_, {self.listed(point.locals)} = frame; pc = 0")
                    if isinstance(step.step, ir.Decide):
                        self._line(f"{self.name(step.step.variable)} = answer")
                with self._indented("else:"):
                    self._stop(step)
            case ir.If():
                condition = f"pc <= {_last_point(step.then)} if pc else {self.text(step.condition)}"
                self._branches(condition, step, resuming=True)
            case ir.While():
                with self._indented(f"while pc or {self.text(step.condition)}:"):
                    self._tick(self.program.round_charge(step))
                    self._resume(step.body)


def _last_point(block: Block) -> int:
    for statement in reversed(block):
        if isinstance(statement, Stop) and statement.point:
            return statement.point.number
        for inner in reversed(ir.blocks(statement)):
            if number := _last_point(inner):
                return number
    return 0
