"""Writes one routine as a Python function."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from riad.compiler import points
from riad.compiler.points import Ask, BeginSecrets, Fork, Hold, Release, Resumed, Stop, Survive
from riad.diagnostics import Span
from riad.engines.python.expressions import ExpressionWriter
from riad.ir import nodes as ir
from riad.ir.nodes import Block, Routine, Stmt
from riad.ir.slots import ANSWERS, BUDGET, HEAD, HISTORY, QUEUE, SECRET, TOGETHER

if TYPE_CHECKING:
    from riad.engines.python.linker import Linker

_TUNED_DISCOUNT = 16  # in keeping with tuned code's smaller budget
_NEVER_RELEASED = 1 << 9
_ONE_BY_ONE = 6  # slots, which is quicker than by a slice


class FunctionWriter(ExpressionWriter):
    """`lines` is the source of a function called `f`, each line with the place in the rules that it comes from."""

    def __init__(self, linker: Linker, routine: Routine, *, tuned: bool) -> None:
        super().__init__(linker, tuned=tuned)
        self.lines: list[tuple[str, Span]] = []
        self._depth = 0
        self._span = routine.span
        self._testing = routine.sort == "test"
        self._owns_state = False
        body = self.program.placed(routine)
        names = self.listed(routine.parameters)
        signature, framed = names, routine.sort == "frame" or isinstance(routine, Resumed)
        if framed:
            signature = "frame"
        if isinstance(routine, Resumed):
            signature += f", {self.name(routine.answer) if routine.answer else '_'}"
        with self._indented(f"def f(s, {signature}):"):
            if framed:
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
            self._span, self._scratches = statement.span, 0
            # In a test, what follows a branch is another way, which must find the state as it was.
            shared = isinstance(statement, ir.If | Survive) and statement is not block[-1]
            owned, self._owns_state = self._owns_state, self._owns_state and not shared
            self._statement(statement)
            self._owns_state |= owned
            if self._always_asks(statement):
                break

    def _statement(self, step: Stmt) -> None:
        s = self.state
        match step:
            case ir.Let():
                self._line(f"{self.name(step.variable)} = {self.text(step.value)}")
            case ir.Assign():
                self._assign(step)
            case ir.Do(name="grow"):
                self._line("{}.append({})".format(*map(self.text, step.arguments)))
            case ir.Do(name="record"):
                self._line(f"s[{HISTORY}] += {self.listed(step.arguments)}")
            case ir.Do():
                result = f"{self.name(step.result)} = " if step.result else ""
                self._line(f"{result}{step.name}({self.listed(step.arguments, s)})")
            case ir.If():
                self._branches(step)
            case ir.For():
                self._for(step)
            case ir.While():
                with self._indented(f"while {self.text(step.condition)}:"):
                    if not step.prepaid:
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
            case Ask():
                self._ask(step)
            case Fork() if not self._owns_state:
                self.state, self._owns_state = f"s{len(self.lines)}", True
                self._line(f"{self.state} = {s}.copy(); {self.state}[{HEAD}] = {_NEVER_RELEASED}")
            case Survive():
                with self._indented(f"if not {self.call('run', step.call.callee, step.call.arguments)}:"):
                    self._block(step.then)

    def _branches(self, step: ir.If) -> None:
        with self._indented(f"if {self.text(step.condition)}:"):
            self._block(step.then)
        if step.otherwise:
            with self._indented("else:"):
                self._block(step.otherwise)

    def _tick(self, steps: int) -> None:
        self._spend(str(1 + steps // _TUNED_DISCOUNT if self.tuned else steps))

    def _spend(self, steps: str) -> None:
        self._line(f"b = s[{BUDGET}]; b[0] = n = b[0] - {steps}")
        self._line("if n < 0: raise OutOfSteps")

    def _enqueue(self, call: ir.Call) -> None:
        assert isinstance(call.callee, Routine)
        frame = self.listed(call.arguments, self.program.entry(call.callee).number)
        self._line(f"if s[{HEAD}]: s[{QUEUE}] += (({frame}),)")

    def _assign(self, step: ir.Assign) -> None:
        s, slot, value = self.state, self.text(step.slot), self.text(step.value)
        if step.length == 1:
            self._line(f"{s}[{slot}] = {value}")
        elif step.length <= _ONE_BY_ONE:
            self._line("".join(f"{s}[{slot} + {at}] = " for at in range(step.length)) + value)
        else:
            self._line(f"{s}[{slot} : {slot} + {step.length}] = ({value},) * {step.length}")

    def _for(self, loop: ir.For) -> None:
        with ExitStack() as guard:
            if self.tuned and self.program.is_heavy_loop(loop.items, loop.body):
                items = self.scratch()
                guard.enter_context(self._indented(f"if {items} := {self.text(loop.items)}:"))
                self._spend(f"len({items})")
            else:
                items = self.looped(loop.items, loop.body)
            with self._indented(f"for {self.name(loop.variable)} in {items}:"):
                self._owns_state = False
                self._block(loop.body)

    def _stop(self, stop: Stop) -> None:
        step, frames = stop.step, self.listed(stop.frames)
        match step:
            case BeginSecrets():
                self._line(f"return (({points.SECRETS_BEGIN},), {frames})")
            case Release():
                self._line(f"s[{HEAD}] -= 1")
                self._line(f"if s[{QUEUE}] and not s[{HEAD}]: return (({points.HEAD_DONE},), {frames})")
            case ir.Call():
                call = self.call("run", step.callee, step.arguments)
                if step.deferred:
                    self._enqueue(step)
                if frames:
                    self._line(f"{'elif' if step.deferred else 'if'} r := {call}: return r + ({frames})")
                else:
                    self._line(f"{'else: ' if step.deferred else ''}return {call}")

    def _ask(self, ask: Ask) -> None:
        self._line(f"r = ({self.listed(ask.frames)})")
        self._line(f"a = s[{ANSWERS}] = {self.linker.constant(self.linker.plain.options)}[{ask.point.number}](s, r[0])")
        if self._always_asks(ask):
            self._line("return r")
            return
        self._line(f"if len(a) != 1 or s[{HEAD}] >= {SECRET} or s[{TOGETHER}]: return r")
        self._line(f"{self.name(ask.variable)} = a[0]")
        self._line(f"s[{HISTORY}] += {self.move(ask.point, ask.variable)}, {self.text(ask.chooser)}, True")

    def _always_asks(self, step: Stmt) -> bool:
        return isinstance(step, Ask) and (step.point.secret or self.linker.traced)
