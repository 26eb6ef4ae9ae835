"""A ruleset's routines as a back end wants them. Each is prepared when it is first needed."""

from __future__ import annotations

from functools import cached_property
from typing import Any

from riad.compiler.effects import Analysis
from riad.compiler.legality import Tests
from riad.compiler.placement import Placer
from riad.compiler.points import Ask, DecisionPoint, Point, Resumed, Stop, Survive
from riad.compiler.secrecy import Secrecy
from riad.engines.python.resuming import rest_of
from riad.ir import nodes as ir
from riad.ir import slots
from riad.ir.nodes import Block, Expr, Routine, Stmt
from riad.model import Model

_HEAVY = 4000  # a routine or loop that may do this much work is charged to the move's budget
_PER_STEP = 10
_MADE = ("frame", "options", "test", "loop")  # the sorts of routine that the compiler makes; their callers pay
_ANY_LENGTH = 8  # what a plain loop over a list of unknown length counts as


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
        self._recursive: set[Routine] = set()  # one on each cycle of calls, at least

    def placed(self, routine: Routine) -> Block:
        if routine.sort in ("function", "tuned", *_MADE) or isinstance(routine, Resumed):
            return routine.body
        if routine not in self._placed:
            placer = Placer(self, routine)
            self._placed[routine] = placer.placed(self.secrecy.parameters.intersection(routine.parameters))
        return self._placed[routine]

    def entry(self, routine: Routine) -> Point:
        if routine not in self._entries:
            self._entries[routine] = Point(len(self.points), routine, routine.span, routine.parameters, entry=True)
            self.points.append(self._entries[routine])
        return self._entries[routine]

    def resumed(self, point: Point) -> Resumed:
        routine = point.routine
        if point.entry:
            call = Stop(point.span, ir.Call(point.span, routine, point.locals), None, ())
            return Resumed(routine.name, "entry", routine.span, point.locals, (call,))
        rest = rest_of(self.placed(routine), point)
        answer = point.decision.variable if isinstance(point, DecisionPoint) else None
        return Resumed(routine.name, routine.sort, routine.span, point.locals, rest, routine, answer)

    @cached_property
    def secrecy(self) -> Secrecy:
        return Secrecy(self.model, self.analysis)

    @cached_property
    def asks_what_is_known(self) -> bool:
        nodes = (node for routine in self.model.routines for node in ir.walk(routine.body))
        return any(isinstance(node, ir.Op) and node.name == "face_up" for node in nodes)

    def charge(self, routine: Routine) -> int:
        """The steps that a call costs. Light routines are counted in with their callers."""
        weight = 0 if routine.sort in _MADE or isinstance(routine, Resumed) else self._weight(routine)
        return weight // _PER_STEP if weight >= _HEAVY else int(routine in self._recursive)

    def round_charge(self, loop: ir.While) -> int:
        return 1 + self._weight_of(loop.body) // _PER_STEP

    def is_heavy_loop(self, source: Expr, body: tuple[Stmt | Expr, ...]) -> bool:
        weight, length = self._weight_of(body), self.length(source)
        return weight >= _ANY_LENGTH if length is None else length * (weight + 1) >= _HEAVY

    def weigh_as(self, copy: Routine, original: Routine) -> None:
        self._weights[copy] = 1 if isinstance(original, Resumed) else self._weight(original)
        if original in self._recursive:
            self._recursive.add(copy)

    def length(self, items: Expr) -> int | None:
        """A bound on a list's length, if there is one."""
        match items:
            case ir.Const():
                return len(items.value)
            case ir.Mapped():
                return self.length(items.source)
            case ir.Op(name="matching", arguments=(ir.Const(value=index), _)):
                return max(map(len, index.values()))
            case ir.Op(name="list"):
                return len(items.arguments)
            case ir.Op(name="picked"):
                return len(items.arguments) // 2
            case ir.Op(name="rotate" | "backwards" | "distinct" | "without" | "list_minus"):
                return self.length(items.arguments[0])
            case ir.Op(name="load", arguments=(ir.Const(value=slots.PLAYERS),)):
                return self.model.players[-1]
            case ir.Op(name="load", access=ir.Access(stores=stores)):
                kinds = (kind for kind in self.model.kinds.values() if any(zone.bit & stores for zone in kind.zones))
                return next((len(kind.members) for kind in kinds), None)
        return None

    def _weight_of(self, nodes: tuple[Stmt | Expr, ...]) -> int:
        """A bound on the work that the nodes do without its being charged."""
        total = 0
        for node in nodes:
            inner: tuple[Any, ...] = (
                (*node.operands(), *(step for block in node.blocks() for step in block))
                if isinstance(node, Stmt)
                else node.operands()
            )
            match node:
                case Stop():
                    inner = (node.step,)
                case Ask():
                    total, inner = total + 10 * _PER_STEP, ()
                case Survive():
                    inner = (node.call, *node.then)
                case ir.Apply() | ir.Can() | ir.Call():
                    weights = map(self._weight, ir.callees(node.callee))
                    total += max((weight if weight < _HEAVY else 1 for weight in weights), default=0)
                case ir.Mapped() | ir.For():
                    length, weight = self.length(inner[0]), self._weight_of(inner[1:]) + 1
                    total += length * weight if length is not None and length * weight < _HEAVY else _ANY_LENGTH
                    inner = inner[:1]
                case ir.Note(sort="say") | ir.Do(name="shuffle" | "roll" | "by_chance") | ir.Decide():
                    total += 10 * _PER_STEP  # each leaves a record
                case ir.While():
                    total += _ANY_LENGTH
                    inner = ()
            total += self._weight_of(inner) if inner else 0
        return total

    def _weight(self, routine: Routine) -> int:
        if routine not in self._weights:
            self._weights[routine] = 0
            self._weights[routine] = 1 + self._weight_of(routine.body)
        elif not self._weights[routine]:
            self._recursive.add(routine)
        return self._weights[routine]
