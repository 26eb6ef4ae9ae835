"""Writes one routine as a Python function.

It takes the state, how deeply the call is nested, and its arguments. One that stops returns its signal and otherwise
None, so nothing of Python's stack outlives a move.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from riad.compiler import points
from riad.compiler.points import Ask, BeginSecrets, Charge, Fork, Hold, Point, Release, Stop, Survive, TryOut
from riad.compiler.program import MAX_DEPTH
from riad.diagnostics import Span
from riad.engines.python.expressions import ExpressionWriter, primitive_name
from riad.ir import nodes as ir
from riad.ir import ops
from riad.ir.nodes import Block, Const, Expr, Local, Op, Routine, Stmt
from riad.ir.slots import ANSWERS, ASKS_ALL, BUDGET, HEAD, HISTORY, NEVER_RELEASED, QUEUE, ROUNDS, SECRET, TOGETHER
from riad.model import Site

if TYPE_CHECKING:
    from riad.engines.python.linker import Linker


class Requirement(NamedTuple):
    """What a signal of failure holds, before the arguments of `values`, which works out the values in its reason."""

    step: ir.Require
    values: Routine


class FunctionWriter(ExpressionWriter):
    """`lines` is the source of a function called `f`, each line with the place in the rules that it comes from.

    Given a point, the function is what is left of the routine there, and takes the point's frame and the answer.
    """

    def __init__(self, linker: Linker, routine: Routine, point: Point | None = None) -> None:
        super().__init__(linker)
        self.lines: list[tuple[str, Span]] = []
        self._routine, self._program = routine, linker.program
        self._indent, self._span = 0, routine.span
        self._owns_state = False
        body = self._program.code(routine)
        if point is None:
            with self._indented(f"def f({self.listed(routine.parameters, 's', 'd')}):"):
                self._block(body)
            return
        answer = self.name(point.decision.variable) if isinstance(point, points.DecisionPoint) else "_"
        with self._indented(f"def f(s, d, frame, {answer}):"):
            self._line(f"{self.listed(point.locals, '_')} = frame")
            self._block(_after(body, point) or ())

    def _line(self, text: str) -> None:
        self.lines.append((" " * self._indent + text, self._span))

    @contextmanager
    def _indented(self, heading: str) -> Iterator[None]:
        self._line(heading)
        self._indent += 1
        count = len(self.lines)
        yield
        if len(self.lines) == count:
            self._line("pass")
        self._indent -= 1

    def _block(self, block: Block, *, repeated: bool = False) -> None:
        owned = self._owns_state
        for statement in block:
            self._span, self._scratches = statement.span, 0
            # A fork may change a copy that is there already only if nothing will look at that again.
            self._owns_state = owned and not repeated and statement is block[-1]
            self._statement(statement)
            if isinstance(statement, Ask) and statement.point.secret:
                break
        self._owns_state = owned

    def _statement(self, step: Stmt) -> None:
        s = self.state
        match step:
            case ir.Let(value=Op(op=ops.GROWN, arguments=(items, item))):
                self._line(f"{self.text(items)}.append({self.text(item)})")
            case ir.Let():
                self._line(f"{self.name(step.variable)} = {self.text(step.value)}")
            case ir.Assign(length=1):
                self._line(f"{s}[{self.text(step.slot)}] = {self.text(step.value)}")
            case ir.Assign():
                slot = self.text(step.slot)
                self._line(f"{s}[{slot} : {slot} + {step.length}] = ({self.text(step.value)},) * {step.length}")
            case ir.Do():
                result = f"{self.name(step.result)} = " if step.result else ""
                self._line(f"{result}{primitive_name(step.op)}({self.listed(step.arguments, s)})")
            case ir.If():
                with self._indented(f"if {self.text(step.condition)}:"):
                    self._block(step.then)
                if step.otherwise:
                    with self._indented("else:"):
                        self._block(step.otherwise)
            case ir.For():
                with self._indented(f"for {self.name(step.variable)} in {self.text(step.items)}:"):
                    self._block(step.body, repeated=True)
            case ir.While():
                with self._indented(f"while {self.text(step.condition)}:"):
                    self._block(step.body, repeated=True)
            case ir.Break():
                self._line("break")
            case ir.Return():
                self._line(f"return {self.text(step.value)}")
            case ir.Action():
                self._block(step.body)
            case ir.Call():
                self._line(f"{self._unless_deferred(step)}{self.call(step.callee, step.arguments)}")
            case ir.Require() if step.condition != ir.TRUE:
                values = self._words(Op(ops.LIST, step.reason.values if step.reason else ()))
                failure = self.listed(values.parameters, points.FAILED, self.linker.constant(Requirement(step, values)))
                self._line(f"if not {self.text(step.condition)}: return (({failure}),)")
            case ir.End():
                self._line(f"return (({points.GAME_OVER},),)")
            case ir.Note(sort="begin", subject=Site(routine=routine)) if not self.linker.traced:
                self._line(f"if {s}[{ROUNDS}]: count_round({s}, {routine.number})")
            case ir.Note() if self.linker.traced:
                values_text = "".join(f"{self._spoken(value, loud=step.sort == 'say')}, " for value in step.spoken())
                self._line(f"note({s}, {self.linker.constant(step)}, {values_text})")
            case Hold():
                self._line(f"{s}[{HEAD}] += {step.amount}")
            case Stop():
                self._stop(step)
            case Ask():
                self._ask(step.point, self.name(step.variable))
            case Charge():
                self._line(f"b = s[{BUDGET}]; b.left = n = b.left - {step.steps}")
                self._line(f"if n < 0 or d > {MAX_DEPTH}: b.settle(d)" if step.deepens else "if n < 0: b.settle(0)")
            case Fork():
                self._fork(step)
            case Survive():
                with self._indented(f"if not {self.call(step.call.callee, step.call.arguments)}:"):
                    self._block(step.body)
            case TryOut():
                self._line("s = begin_trial(s)")
                self._line(f"return try_out(s, d, {self.call(step.call.callee, step.call.arguments)})")

    def _words(self, value: Expr) -> Routine:
        return self._program.words(self._routine.name, self._span, value)

    def _spoken(self, value: Expr, *, loud: bool) -> str:
        """A value for the log. Working it out can neither fail the move nor use up its steps."""
        if isinstance(value, Const | Local) and (not loud or self._program.shapes.is_word(value)):
            return self.text(value)
        words = self._words(value)
        return f"spoken({self.listed(words.parameters, self.state, self.linker.name(words))})"

    def _fork(self, fork: Fork) -> None:
        state = self.state
        if not self._owns_state:
            self.state = f"s{len(self.lines)}"
            self._line(f"{self.state} = {state}.copy(); {self.state}[{HEAD}] = {NEVER_RELEASED}")
        self._owns_state = True
        self._block(fork.body)
        self.state = state

    def _unless_deferred(self, call: ir.Call) -> str:
        """Queues the call if it must wait, and gives what to write before making it."""
        if not call.deferred:
            return ""
        assert isinstance(call.callee, Routine)
        frame = self.listed(call.arguments, self._program.entry(call.callee).number)
        self._line(f"if {self.state}[{HEAD}]: enqueue({self.state}, ({frame}))")
        return "else: "

    def _frame(self, point: Point | None) -> str:
        return f"({self.listed(point.locals, point.number)}), " if point else ""

    def _stop(self, stop: Stop) -> None:
        step, frame = stop.step, self._frame(stop.point)
        match step:
            case BeginSecrets():
                self._line(f"return (({points.SECRETS_BEGIN},), {frame})")
            case Release():
                self._line(f"s[{HEAD}] -= 1")
                self._line(f"if s[{QUEUE}] and not s[{HEAD}]: return (({points.HEAD_DONE},), {frame})")
            case ir.Call():
                otherwise, call = self._unless_deferred(step), self.call(step.callee, step.arguments)
                if frame:
                    self._line(f"{'elif' if otherwise else 'if'} r := {call}: return r + ({frame})")
                else:
                    self._line(f"{otherwise}return {call}")

    def _ask(self, point: points.DecisionPoint, answer: str) -> None:
        options, frame = self.call(point.options, point.options.parameters), self._frame(point)
        asking = f"s[{ANSWERS}] = a; return ({frame})"
        self._line(f"a = {options}")
        if point.secret:
            self._line(asking)
            return
        eager = f" or s[{ASKS_ALL}]" if self.linker.traced else ""
        self._line(f"if len(a) != 1 or s[{HEAD}] >= {SECRET} or s[{TOGETHER}]{eager}: {asking}")
        self._line(f"{answer} = a[0]")
        moves = self.linker.constant(self.linker.moves[point.number])
        self._line(f"s[{HISTORY}] = ({moves}, {answer}, {self.name(point.decision.chooser)}, None), s[{HISTORY}]")
        if self.linker.traced:
            self._line(f"forced(s, {frame}{answer})")


def _after(block: Block, point: Point) -> Block | None:
    """What is left to do of the steps once they have stopped at the point; None if it isn't among them."""
    for at, step in enumerate(block):
        if isinstance(step, Ask | Stop) and step.point is point:
            return block[at + 1 :]
        for inner in step.blocks():
            if (rest := _after(inner, point)) is not None:
                return *(_finishing(step, rest) if isinstance(step, ir.While) else rest), *block[at + 1 :]
    return None


def _finishing(loop: ir.While, rest: Block) -> Block:
    """The rest of one round, and then the others. A break in that round must skip them."""
    return (ir.While(loop.span, ir.TRUE, (*rest, loop, ir.Break(loop.span))),) if _breaks(rest) else (*rest, loop)


def _breaks(block: Block) -> bool:
    """Whether it may leave the loop around it."""
    inner = (each for step in block if not isinstance(step, ir.For | ir.While) for each in step.blocks())
    return any(isinstance(step, ir.Break) for step in block) or any(map(_breaks, inner))
