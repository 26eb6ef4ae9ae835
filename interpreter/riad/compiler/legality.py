"""Turns the rest of a head into a test that needs no machine.

A test is a block that returns TRUE if the head can be finished, and otherwise runs off its end. It is derived
backwards: steps that can't fail, and that write nothing which the test reads, are left out. Choices become loops. A
step whose writes matter is run on a copy of the state. Where that won't do, look-ahead tries the move out.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

from riad.compiler.copying import inlined, unrolled
from riad.compiler.cycles import Cycles
from riad.compiler.effects import ANYBODY, DECIDES, FAILS, SECRET, Analysis
from riad.compiler.head_reads import HeadReads
from riad.compiler.points import Fork, Survive, TryOut
from riad.diagnostics import Span
from riad.ir import nodes as ir
from riad.ir import ops, traversal
from riad.ir.nodes import Block, Const, Expr, Local, Op, Routine, Stmt
from riad.ir.slots import DECLINED
from riad.ir.types import COST, ListOf

_MAX_SIZE = 300
_MAX_DEPTH = 15  # of loops and conditions; a Python back end allows 20 loops


@dataclass(slots=True, eq=False)
class Again(Stmt):
    """In what is left of a head: the remaining rounds of a loop that has begun."""

    loop: Stmt


@dataclass(frozen=True)
class Test:
    body: Block
    reads: int = 0
    secret: bool = False
    locals: frozenset[Local] = frozenset()
    size: int = 1
    depth: int = 0

    @property
    def trivial(self) -> bool:
        return len(self.body) == 1 and isinstance(self.body[0], ir.Return)


class _NoTestError(Exception):
    pass


class Tests:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._cycles = Cycles(self._asked_about)
        self._begun: set[tuple[Routine, ...]] = set()
        self._reads = HeadReads(analysis)
        self._of_routine: dict[Routine, Test | None] = {}
        self._searches: dict[Routine, Routine] = {}
        self._inlining: list[Routine] = []
        self._bound = ""

    def of_routine(self, routine: Routine) -> Test | None:
        if routine not in self._of_routine and (cycle := self._cycles.through(routine))[:1] not in self._begun:
            # Which recursive call has no test depends on where the circle is entered, so that is always the same.
            self._begun.add(cycle[:1])
            for each in cycle:
                self.of_routine(each)
        if routine not in self._of_routine:
            self._of_routine[routine] = None  # for a recursive call
            bound, inlining, self._bound, self._inlining = self._bound, self._inlining, "", []
            self._of_routine[routine] = self.of_block(routine.body, routine.span)
            self._bound, self._inlining = bound, inlining
        return self._of_routine[routine]

    def of_block(self, block: Block, span: Span) -> Test | None:
        try:
            return self._derive(block, Test((ir.Return(span, ir.TRUE),)))
        except _NoTestError:
            return None

    def whether_possible(self, action: Routine) -> Block:
        """Steps that return whether the action can be done.

        Without an exact test, one that must pass and one that would suffice spare most trials. The first stops at a
        `may repeat`, and the second declines it.
        """
        span = action.span
        if not self.can_fail(action):
            return (ir.Return(span, ir.TRUE),)
        if exact := self.of_routine(action):
            return *exact.body, ir.Return(span, ir.FALSE)
        steps: Block = ()
        for self._bound, verdict in (("necessary", ir.FALSE), ("sufficient", ir.TRUE)):
            if test := self.of_block(action.body, span):
                passes = as_condition(test, action.name, span, action.parameters)
                settles = passes if verdict == ir.TRUE else Op(ops.NOT, (passes,))
                steps += (ir.If(span, settles, (ir.Return(span, verdict),)),)
        self._bound = ""
        return *steps, TryOut(span, ir.Call(span, action, action.parameters))

    def needs(self, block: Block, span: Span) -> tuple[int, bool]:
        """The stores on which it depends whether the block can be finished, and whether one is secret."""
        if test := self.of_block(block, span):
            return test.reads, test.secret
        steps = tuple(step.loop if isinstance(step, Again) else step for step in block)
        return self._reads.of_block(steps), bool(self._analysis.of_nodes(steps, ANYBODY).flags & SECRET)

    def _derive(self, block: Block, after: Test) -> Test:
        for statement in reversed(block):
            step = statement.loop if isinstance(statement, Again) else statement
            fails = self._analysis.fails(step)
            matters = not after.trivial and self._matters(step, after)
            if not (fails or matters):
                continue
            if isinstance(statement, Again) and not _is_settling(step):
                raise _NoTestError
            if self._bound and _is_optional_loop(step):
                after = after if self._bound == "sufficient" else Test((ir.Return(step.span, ir.TRUE),))
                continue
            alone = None
            if not matters and not after.trivial and step.blocks():
                alone = self._derive((step,), Test((ir.Return(step.span, ir.TRUE),)))
            if alone and (condition := as_expression(alone.body)):
                after = self._guarded(step.span, condition, alone, after)
            else:
                after = self._before(step, after, fails=fails, matters=matters)
            if after.size > _MAX_SIZE or after.depth > _MAX_DEPTH:
                raise _NoTestError
        return after

    def _matters(self, step: Stmt, after: Test) -> bool:
        if self._analysis.of_step(step, ANYBODY).writes & after.reads:
            return True
        # A loop may bind a local anew, as paying does with the cost that is still open.
        return any(
            isinstance(each, Stmt) and traversal.defined(each) in after.locals for each in traversal.walk((step,))
        )

    def _before(self, step: Stmt, after: Test, *, fails: bool, matters: bool) -> Test:
        span = step.span
        asks = self._analysis.of_step(step, ANYBODY).flags & DECIDES
        match step:
            case ir.Require():
                return after if step.condition == ir.TRUE else self._guarded(span, step.condition, None, after)
            case ir.Let():
                if step.value is step.variable:
                    return after
                return self._reading((step.value,), after, (step, *after.body), step.variable)
            case ir.Choose():
                items = Op(ops.JOIN, (Const((DECLINED,)), step.candidates)) if step.optional else step.candidates
                if step.variable not in after.locals:
                    return self._guarded(span, self._has_an_item(items), None, after)
                loop = self._reading((items,), after, (ir.For(span, step.variable, items, after.body),), step.variable)
                return replace(loop, depth=after.depth + 1)
            case ir.Menu():
                ways = [self._derive(way, after) for _, way in ways_through(step)]
                if sure := next((way for way in ways if way.trivial), None):
                    return sure
                return _merged(tuple(ir.If(span, ir.TRUE, way.body) for way in ways), ways)
            case ir.If() if fails or asks:
                ways = [self._derive(step.then, after), self._derive(step.otherwise, after)]
                if ways[0].trivial and ways[1].trivial:
                    return ways[0]
                body = (ir.If(span, step.condition, ways[0].body, ways[1].body),)
                return self._reading((step.condition,), _merged(body, ways), body)
            case ir.Action() if asks or any(map(self._analysis.fails, step.body)):
                return self._derive(step.body, after)
            case ir.While() if _is_settling(step):
                return self._settled(step, after)
            case ir.For() if (fails or asks) and (rounds := unrolled(step, played=False)) is not None:
                return self._derive(rounds, after)
            case ir.Call() if not matters:
                return self._can(step, after)
            case ir.Call(callee=Routine() as callee) if asks:
                return self._inlined(step, callee, after)
            case ir.Call() if fails and not asks:
                return self._reading((step,), after, (Fork(span, (Survive(span, step, after.body),)),))
        if fails or asks:
            raise _NoTestError
        return self._reading((step,), after, (Fork(span, (step, *after.body)),))

    def _has_an_item(self, items: Expr) -> Expr:
        """A named list is searched as one that is written in place would be."""
        match items:
            case ir.Apply(callee=Routine(sort="function", body=(ir.Return(value=ir.Mapped()) as result,)) as named):
                search = ir.Return(result.span, Op(ops.NOT_EMPTY, (result.value,)))
                return ir.Apply(self._searches.setdefault(named, replace(named, body=(search,))), items.arguments)
        return Op(ops.NOT_EMPTY, (items,))

    def _settled(self, loop: ir.While, after: Test) -> Test:
        """Settling a cost unit by unit comes to a search among the ways to pay it, until one will do."""
        span, means = loop.span, loop.body[0].operands()[-1]
        cost = traversal.defined(loop.body[1])
        assert isinstance(means, Op) and cost
        splits, pending = Op(ops.SPLITS, means.arguments, means.access), Local("pending", ListOf(COST))
        last = Op(ops.OFFSET, (Op(ops.LENGTH, (pending,)), Const(-1)))
        search = (
            ir.Let(span, cost, Op(ops.PART, (pending, last))),
            ir.Let(span, pending, Op(ops.BUT_LAST, (pending,))),
            ir.If(span, loop.condition, (ir.Let(span, pending, Op(ops.PUSHED, (pending, splits))),), after.body),
        )
        body = (ir.Let(span, pending, Op(ops.LIST, (cost,))), ir.While(span, Op(ops.NOT_EMPTY, (pending,)), search))
        return replace(self._reading((splits,), after, body), depth=after.depth + 1)

    def _asked_about(self, routine: Routine) -> list[Routine]:
        """The routines whose tests may be needed for this one's."""
        called = (edge.callee for edge in self._analysis.calls(routine) if edge.writes)
        return [callee for callee in called if self._analysis.of(callee).flags & (FAILS | DECIDES)]

    def _can(self, call: ir.Call, after: Test) -> Test:
        arguments = self._reading(call.operands(), Test(()), ())
        reads, secret = arguments.reads, arguments.secret
        tests = {callee: self.of_routine(callee) for callee in ir.callees(call.callee)}
        if all(test and test.trivial for test in tests.values()):
            return after
        for callee, test in tests.items():
            effects = self._analysis.of(callee)
            reads |= test.reads if test else self._reads.of_routine(callee)
            secret |= test.secret if test else bool(effects.flags & SECRET)
        needs = Test((), reads, secret, arguments.locals)
        return self._guarded(call.span, ir.Can(call.callee, call.arguments), needs, after)

    def _inlined(self, call: ir.Call, callee: Routine, after: Test) -> Test:
        if callee in self._inlining or len(self._inlining) > 5:
            raise _NoTestError
        self._inlining.append(callee)
        try:
            return self._derive(inlined(callee, call.arguments, played=False), after)
        finally:
            self._inlining.pop()

    def _guarded(self, span: Span, condition: Expr, needs: Test | None, after: Test) -> Test:
        only = after.body[0] if len(after.body) == 1 else None
        if isinstance(only, ir.If) and not only.otherwise:
            body, depth = (ir.If(span, Op(ops.AND, (condition, only.condition)), only.then),), after.depth
        else:
            body, depth = (ir.If(span, condition, after.body),), after.depth + 1
        return replace(_merged(body, [needs or self._reading((condition,), Test(()), ()), after]), depth=depth)

    def _reading(self, nodes: tuple[Stmt | Expr, ...], after: Test, body: Block, bound: Local | None = None) -> Test:
        effects = self._analysis.of_nodes(nodes, ANYBODY)
        return replace(
            after,
            body=body,
            reads=after.reads | effects.reads,
            secret=after.secret or bool(effects.flags & SECRET),
            locals=after.locals - {bound} | set(traversal.free_locals(nodes)),
            size=after.size + 1,
        )

    def can_fail(self, routine: Routine) -> bool:
        if not self._analysis.of(routine).flags & FAILS:
            return False
        test = self.of_routine(routine)
        return not (test and test.trivial)


def _is_settling(step: Stmt) -> bool:
    match step:
        case ir.While(body=(ir.Choose(candidates=Op(op=ops.MEANS)), ir.Let())):
            return True
    return False


def _is_optional_loop(step: Stmt) -> bool:
    last = step.body[-1] if isinstance(step, ir.For | ir.While) and step.body else None
    return isinstance(last, ir.If) and any(isinstance(each, ir.Break) for each in last.then)


def ways_through(menu: ir.Menu) -> list[tuple[int, Block]]:
    branches = [*enumerate(menu.branches), *([(DECLINED, ())] if menu.optional else [])]
    return [(answer, (ir.Let(menu.span, menu.variable, Const(answer)), *branch)) for answer, branch in branches]


def _merged(body: Block, parts: list[Test]) -> Test:
    reads = 0
    for part in parts:
        reads |= part.reads
    return Test(
        body,
        reads,
        any(part.secret for part in parts),
        frozenset().union(*(part.locals for part in parts)),
        1 + sum(part.size for part in parts),
        1 + max((part.depth for part in parts), default=0),
    )


def as_condition(test: Test, name: str, span: Span, in_scope: tuple[Local, ...]) -> Expr:
    """The test as an expression, in a routine of its own if need be."""
    if condition := as_expression(test.body):
        return condition
    parameters = tuple(local for local in in_scope if local in test.locals)
    return ir.Apply(Routine(name, "test", span, parameters, (*test.body, ir.Return(span, ir.FALSE))), parameters)


def as_expression(body: Block) -> Expr | None:
    """A test without loops or copies, as one condition."""
    if not body:
        return ir.FALSE
    first = body[0]
    if isinstance(first, ir.Return):
        return first.value
    rest = as_expression(body[1:]) if isinstance(first, ir.Let | ir.If) else None
    if isinstance(first, ir.Let) and rest:
        uses = sum(node is first.variable for node in traversal.walk((rest,)))
        in_loop = any(isinstance(node, ir.Mapped) for node in traversal.walk((rest,)))
        cheap = isinstance(first.value, Const | Local) or (uses == 1 and not in_loop)
        return traversal.substituted(rest, {first.variable: first.value}) if cheap else None
    if isinstance(first, ir.If) and rest:
        then, otherwise = as_expression(first.then), as_expression(first.otherwise)
        if then and otherwise:
            if first.otherwise:
                test: Expr = Op(ops.CHOICE, (first.condition, then, otherwise))
            else:
                test = first.condition if then == ir.TRUE else Op(ops.AND, (first.condition, then))
            return Op(ops.OR, (test, rest)) if body[1:] else test
    return None
