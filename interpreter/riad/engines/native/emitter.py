"""Writes one routine as a C function.

It takes the game, how deeply the call is nested, and its arguments. One that can be resumed also takes a frame, and if
given one it jumps to that frame's point. Steps return whether they stopped.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from riad.compiler import points
from riad.compiler.points import Ask, BeginSecrets, Charge, Fork, Hold, Point, Release, Stop, Survive, TryOut
from riad.engines.native.expressions import ExpressionWriter
from riad.engines.outcomes import chooses_thing
from riad.ir import nodes as ir
from riad.ir import traversal
from riad.ir.nodes import Block, Routine, Stmt
from riad.model import Site

if TYPE_CHECKING:
    from riad.engines.native.source import SourceWriter


def points_in(body: Block) -> list[Point]:
    return [step.point for step in traversal.statements(body) if isinstance(step, Ask | Stop) and step.point]


class FunctionWriter(ExpressionWriter):
    def __init__(self, source: SourceWriter, routine: Routine) -> None:
        super().__init__(source)
        self._lines: list[str] = []
        self._forks: list[str] = []  # the marks of those that are open
        parameters = [self.name(each) for each in routine.parameters]
        resumption = [self._resumption(point) for point in source.points[routine]]
        self._block(source.program.code(routine))
        own = [f"{name} = 0" for name in self.names.values() if name not in parameters]
        frame = ["const Word *frame"] if resumption else []
        listed = ", ".join(["Game *g", "int d", *frame, *(f"Word {name}" for name in parameters)])
        self.heading = f"static Word {source.names[routine]}({listed})"
        self.body = [
            *([f"Word {', '.join(own)};"] if own else []),
            *(["if (frame) switch (frame[0] >> ROUTINE_BITS) {", *resumption, "}"] if resumption else []),
            *self._lines,
            "return 0;",
        ]

    def _resumption(self, point: Point) -> str:
        loads = [f"{self.name(local)} = frame[{at}];" for at, local in enumerate(point.locals, 1)]
        if isinstance(point, points.DecisionPoint):
            loads.append(f"{self.name(point.decision.variable)} = g->answer;")
        return f"case {point.number >> points.ROUTINE_BITS}: {' '.join(loads)} goto p{point.number};"

    def _block(self, block: Block) -> None:
        for step in block:
            self._statement(step)

    def _enclosed(self, heading: str, block: Block, ending: str = "}") -> None:
        self._lines.append(heading)
        self._block(block)
        self._lines.append(ending)

    def _statement(self, step: Stmt) -> None:
        line, own = self._lines.append, len(self._lines)
        if step.span in self.source.program.secrecy.flow.peeks:
            line("g->has_peeked = true;")
        match step:
            case ir.Let():
                line(f"{self.name(step.variable)} = {self.text(step.value)};")
            case ir.Assign(length=1):
                line(f"put({self.listed((step.slot, step.value), 'g')});")
            case ir.Assign():
                line(f"fill({self.listed((step.slot, step.value), 'g')}, {step.length});")
            case ir.Do():
                result = f"{self.name(step.result)} = " if step.result else ""
                line(f"{result}op_{step.op.name}({self.listed(step.arguments, 'g')});")
            case ir.If():
                self._enclosed(f"if ({self.text(step.condition)}) {{", step.then)
                if step.otherwise:
                    self._enclosed("else {", step.otherwise)
            case ir.For():
                rest = f"rest{own}"
                heading = f"for (Word {rest} = {self.text(step.items)}; length({rest}); {rest} += NEXT_ITEM) {{"
                self._enclosed(f"{heading} {self.name(step.variable)} = *items(g, {rest});", step.body)
            case ir.While():
                self._enclosed(f"while ({self.text(step.condition)}) {{", step.body)
            case ir.Break():
                line("break;")
            case ir.Return():
                undoing = "".join(f"undo(g, {mark}); " for mark in reversed(self._forks))
                line(f"{undoing}return {self.text(step.value)};")
            case ir.Action():
                self._block(step.body)
            case ir.Call():
                line(f"{self._unless_deferred(step)}{self.call(step.callee, step.arguments)};")
            case ir.Require() if step.condition != ir.TRUE:
                line(f"if (!{self.text(step.condition)}) return halt(g, FAILED);")
            case ir.End():
                line("return halt(g, GAME_OVER);")
            case ir.Note(sort="begin", subject=Site(routine=routine)):
                line(f"if (g->round == {routine.number + 1}) count_round(g);")
            case ir.Note(sort="end", subject=Site(name=name)):
                line(f"if (g->words[WATCH]) end_turn(g, {int(name == 'setup')});")
            case Hold():
                line(f"g->words[HEAD] += {step.amount};")
            case Stop():
                self._stop(step)
            case Ask():
                self._ask(step.point)
            case Charge():
                line(f"enter(g, d, {step.steps});" if step.deepens else f"spend(g, {step.steps});")
            case Fork():
                self._forks.append(mark := f"mark{own}")
                self._enclosed(f"{{ uint32_t {mark} = begin_fork(g);", step.body, f"undo(g, {mark}); }}")
                self._forks.pop()
            case Survive():
                self._enclosed(f"if (!{self.call(step.call.callee, step.call.arguments)}) {{", step.body)
            case TryOut():
                line("uint32_t mark = begin_trial(g);")
                line(f"return try_out(g, d, mark, {self.call(step.call.callee, step.call.arguments)});")

    def _unless_deferred(self, call: ir.Call) -> str:
        """What to write before a call, so that it is queued if it must wait."""
        if not call.deferred:
            return ""
        assert isinstance(call.callee, Routine)
        frame = self.counted(call.arguments, self.source.entry(call.callee).number)
        return f"if (g->words[HEAD]) enqueue(g, {frame}); else "

    def _stopping(self, condition: str, point: Point | None) -> str:
        leaving = f"add_frame(g, {self.counted(point.locals, point.number)})" if point else "1"
        return f"if ({condition}) return {leaving};"

    def _stop(self, stop: Stop) -> None:
        step, before = stop.step, ""
        if isinstance(step, ir.Call):
            before, stops = self._unless_deferred(step), self.call(step.callee, step.arguments)
        else:
            assert isinstance(step, BeginSecrets | Release)
            stops = "release(g)" if isinstance(step, Release) else "halt(g, SECRETS_BEGIN)"
        self._lines.append(before + self._stopping(stops, stop.point))
        if stop.point:
            self._lines.append(f"p{stop.point.number}:;")

    def _ask(self, point: points.DecisionPoint) -> None:
        answer = self.name(point.decision.variable)
        self._lines.append(f"{answer} = {self.call(point.options, point.options.parameters)};")
        self._lines.append(self._stopping(f"{'ask' if point.secret else 'must_ask'}(g, {answer})", point))
        if chooses_thing(point.decision):
            self._lines.append(f"count_choice(g, {self.name(point.decision.chooser)}, {answer}, *items(g, {answer}));")
        heeding = f"if (g->ban) heed_ban(g, {point.number}, {self.name(point.decision.chooser)}, {answer});"
        self._lines += [f"{answer} = *items(g, {answer});", heeding, f"p{point.number}:;"]
