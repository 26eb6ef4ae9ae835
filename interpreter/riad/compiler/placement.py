"""Cuts a routine at the points where it can stop, and marks where each head begins and ends.

Whoever calls a routine that can fail hands it one hold on HEAD. It releases that after its last step that can fail, or
passes it on to the call that is that step. When no hold is left, the head is over.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, TypeVar

from riad.compiler.copying import inlined, unrolled
from riad.compiler.effects import DECIDES, FAILS, SECRET, UNWINDS
from riad.compiler.legality import Again, as_condition, ways_through
from riad.compiler.points import ROUTINE_BITS, Ask, BeginSecrets, DecisionPoint, Hold, Point, Release, Stop
from riad.compiler.shapes import formula_of
from riad.diagnostics import Span
from riad.ir import nodes as ir
from riad.ir import ops, slots, traversal
from riad.ir.nodes import Block, Const, Expr, Local, Op, Routine, Stmt
from riad.ir.types import INTERNAL, NUMBER, ListOf, Member
from riad.model import Model

if TYPE_CHECKING:
    from riad.compiler.program import Program

P = TypeVar("P", bound=Point)
_MAX_OPENINGS = 8


@dataclass(frozen=True)
class _Where:
    """What surrounds a step. `rest` runs from after it to the end of the outermost open head."""

    open: bool  # the innermost action's head
    fails_later: bool  # in the innermost action
    outer_holds: int
    rest: Block
    locals: tuple[Local, ...]
    last: bool

    @property
    def holds(self) -> int:
        return self.outer_holds + self.open


class Placer:
    def __init__(self, program: Program, routine: Routine) -> None:
        self._program, self._routine = program, routine
        self._model, self._analysis, self._tests = program.model, program.analysis, program.tests
        self._count = 1  # of its points, of which the first is its entry
        self._secret_locals: set[Local] = set()
        self._openings = 0

    def placed(self, secret_parameters: set[Local]) -> Block:
        self._secret_locals = secret_parameters
        flags = self._analysis.of(self._routine).flags
        if not flags & UNWINDS:
            return self._routine.body
        return self._block(
            self._routine.body, _Where(bool(flags & FAILS), False, 0, (), self._routine.parameters, True)
        )

    def _block(self, block: Block, where: _Where) -> Block:
        """On the way out the innermost head is still open only if a later step can fail."""
        code: list[Stmt] = []
        block = self._opened(block, where) if where.holds else block
        failing = [self._analysis.fails(statement) for statement in block]
        is_open, in_scope = where.open, where.locals
        for at, statement in enumerate(block):
            fails_later = where.fails_later or any(failing[at + 1 :])
            if is_open and not (failing[at] or fails_later):
                code.append(self._stop(Release(statement.span), replace(where, locals=in_scope, last=False)))
                is_open = False
            rest = (*block[at + 1 :], *where.rest) if is_open or where.outer_holds else ()
            last = where.last and at == len(block) - 1
            here = _Where(is_open, fails_later, where.outer_holds, rest, in_scope, last)
            code += self._statement(statement, here)
            for each in statement.body if isinstance(statement, ir.Action) else (statement,):
                local = None if isinstance(each, ir.For) else traversal.defined(each)
                in_scope += (local,) if local and local not in in_scope else ()
            if is_open and not fails_later:
                is_open = False
                if not isinstance(statement, ir.If | ir.Menu | ir.Call):
                    code.append(self._stop(Release(statement.span), replace(here, locals=in_scope)))
        if is_open and not where.fails_later:
            code.append(self._stop(Release(self._routine.span), replace(where, locals=in_scope)))
        return tuple(code)

    def _opened(self, block: Block, where: _Where) -> Block:
        """A decision that later requirements depend on gets a test only if they stand in its own routine."""
        for at, step in enumerate(block):
            effects = self._analysis.of_step(step, self._routine.me)
            pays = isinstance(step, ir.Call) and isinstance(step.callee, Routine) and step.callee.pays
            if self._openings < _MAX_OPENINGS and effects.flags & DECIDES and (pays or self._analysis.fails(step)):
                inside = None
                if isinstance(step, ir.For):
                    inside = unrolled(step, played=True)
                elif isinstance(step, ir.Call) and isinstance(step.callee, Routine):
                    test = self._tests.of_block((*block[at + 1 :], *where.rest), step.span)
                    if test and test.reads & effects.writes:
                        inside = inlined(step.callee, step.arguments, played=True)
                if inside is not None:
                    self._openings += 1
                    return self._opened((*block[:at], *inside, *block[at + 1 :]), where)
        return block

    def _statement(self, statement: Stmt, where: _Where) -> Block:
        span = statement.span
        if isinstance(statement, ir.Let) and self._is_secret(statement.value):
            self._secret_locals.add(statement.variable)
        effects = self._analysis.of_step(statement, self._routine.me)
        if not effects.flags & UNWINDS:
            return (statement,)
        match statement:
            case ir.If():
                return (
                    ir.If(
                        span,
                        statement.condition,
                        self._block(statement.then, where),
                        self._block(statement.otherwise, where),
                    ),
                )
            case ir.For() | ir.While():
                return self._loop(statement, where)
            case ir.Together():
                beginning = self._stop(BeginSecrets(span), replace(where, last=False))
                return beginning, *self._loop(statement.loop, where), ir.Do(span, ops.END_SECRETS, ())
            case ir.Action() if any(map(self._analysis.fails, statement.body)):
                inner = replace(where, open=True, fails_later=False, outer_holds=where.holds)
                return Hold(span, 1), *self._block(statement.body, inner)
            case ir.Action():
                return self._block(statement.body, where)
            case ir.Call():
                return self._call(statement, where, asks=bool(effects.flags & DECIDES), writes=effects.writes)
            case ir.Decide():
                return self._decision(statement, where)
        return (statement,)

    def _stop(self, step: Stmt, where: _Where) -> Stop:
        if where.last:
            return Stop(step.span, step, None)
        return Stop(step.span, step, self._point(Point, step.span, where))

    def _point(self, sort: type[P], span: Span, where: _Where) -> P:
        self._count += 1
        point = sort(self._count << ROUTINE_BITS | self._routine.number, self._routine, span, where.locals)
        self._program.points[point.number] = point
        return point

    def _loop(self, loop: ir.For | ir.While, where: _Where) -> Block:
        span = loop.span
        inner = replace(where, fails_later=where.open, rest=(Again(span, loop), *where.rest), last=False)
        if isinstance(loop, ir.While):
            return (ir.While(span, loop.condition, self._block(loop.body, inner)),)
        items, done = Local("items", ListOf(loop.variable.type)), Local("done", NUMBER)
        body = (
            ir.Let(span, loop.variable, Op(ops.PART, (items, done))),
            ir.Let(span, done, Op(ops.OFFSET, (done, Const(1)))),
            *self._block(loop.body, replace(inner, locals=(*where.locals, items, done, loop.variable))),
        )
        more = Op(ops.LESS, (done, Op(ops.LENGTH, (items,))))
        return ir.Let(span, items, loop.items), ir.Let(span, done, ir.ZERO), ir.While(span, more, body)

    def _call(self, call: ir.Call, where: _Where, *, asks: bool, writes: int) -> Block:
        span, fails = call.span, self._analysis.fails(call)
        marks = 0
        if asks and (where.fails_later or where.outer_holds):
            reads, secret = self._tests.needs(where.rest, span)
            marks = (slots.DEPENDENT + slots.SECRET * secret) if reads & writes else 0
        handed = marks + (fails and where.fails_later)
        stop = self._stop(call, replace(where, last=where.last and not marks))
        return *((Hold(span, handed),) if handed else ()), stop, *((Hold(span, -marks),) if marks else ())

    def _decision(self, decision: ir.Decide, where: _Where) -> Block:
        span, answer = decision.span, decision.variable
        point = self._point(DecisionPoint, span, where)
        point.decision, point.holds, point.chooser_at = decision, where.holds, 1 + where.locals.index(decision.chooser)
        if isinstance(decision, ir.Choose):
            self._choice(point, decision, where)
            return (Ask(span, point, answer),)
        assert isinstance(decision, ir.Menu)
        self._menu(point, decision, where)
        inner = replace(where, locals=(*where.locals, answer))
        bodies = {number: self._block(way[1:], inner) for number, way in ways_through(decision)}
        return Ask(span, point, answer), *_switch(answer, sorted(bodies.items()), span)

    def _choice(self, point: DecisionPoint, choose: ir.Choose, where: _Where) -> None:
        span, items, type_ = choose.span, choose.candidates, choose.variable.type
        kind = self._model.kinds[type_.kind] if isinstance(type_, Member) else None
        if kind and any(thing.alike != thing.id for thing in kind.members):
            items = Op(ops.UNALIKE, (items,), ir.Access(0))
        elif not _has_no_repeats(items, self._model):
            items = Op(ops.DISTINCT, (items,))
        if choose.optional:
            items = Op(ops.JOIN, (items, Const((slots.DECLINED,))))
        point.candidates = self._function(point, "words", (ir.Return(span, items),))
        point.secret = self._is_secret(choose.candidates)
        point.unseen = (
            point.secret and self._model.holds_pieces(type_) and not _own_zone(choose.candidates, choose.chooser)
        )
        point.ambiguous = any(len(thing.copies) > 1 for thing in kind.members) if kind else type_ != NUMBER
        if point.secret:
            self._secret_locals.add(choose.variable)
        test = self._test(point, where.rest, where)
        point.untested = test is None
        if test and test != ir.TRUE:
            items = ir.Mapped(choose.variable, items, test, choose.variable)
        point.options = self._function(point, "options", self._in_order(choose, items))

    def _menu(self, point: DecisionPoint, menu: ir.Menu, where: _Where) -> None:
        ways = ways_through(menu)
        tests = {answer: self._test(point, (*way, *where.rest), where) for answer, way in ways}
        point.untested = frozenset(answer for answer, test in tests.items() if test is None)
        point.candidates = self._function(point, "words", (ir.Return(menu.span, Const(tuple(tests))),))
        found = Local("options", INTERNAL)
        body: list[Stmt] = [ir.Let(menu.span, found, Op(ops.ROOM_FOR, (Const(tuple(tests)),)))]
        for (answer, way), test in zip(ways, tests.values(), strict=True):
            offering = ir.Let(span := way[-1].span, found, Op(ops.GROWN, (found, Const(answer))))
            body.append(ir.If(span, test, (offering,)) if test and test != ir.TRUE else offering)
        point.options = self._function(point, "options", (*body, *self._in_order(menu, Op(ops.FINISHED, (found,)))))

    def _in_order(self, decision: ir.Decide, options: Expr) -> Block:
        """Returns them, for an automaton as it prefers."""
        span, chooser, answers = decision.span, decision.chooser, Local("answers", INTERNAL)
        orders = [
            ir.If(
                span, Op(ops.EQUAL, (chooser, Const(player))), (ir.Return(span, ir.Apply(order, (chooser, answers))),)
            )
            for player, order in self._model.preferences.get(decision.identity, {}).items()
        ]
        return (
            (ir.Let(span, answers, options), *orders, ir.Return(span, answers))
            if orders
            else (ir.Return(span, options),)
        )

    def _test(self, point: DecisionPoint, rest: Block, where: _Where) -> Expr | None:
        point.secret |= self._program.secrecy.flow.must_ask(point.span)
        if not where.holds:
            return ir.TRUE
        test = self._tests.of_block(rest, point.span)
        own = {point.decision.variable}
        point.secret |= (
            (test.secret or bool(test.locals - own & self._secret_locals))
            if test
            else self._tests.needs(rest, point.span)[1]
        )
        return as_condition(test, self._routine.name, point.span, (*point.locals, *own)) if test else None

    def _is_secret(self, value: Expr) -> bool:
        reads_one = self._analysis.of_nodes((value,), self._routine.me).flags & SECRET
        return bool(reads_one or self._secret_locals.intersection(traversal.free_locals((value,))))

    def _function(self, point: Point, sort: ir.Sort, body: Block) -> Routine:
        used = {node for node in traversal.walk(body) if isinstance(node, Local)}
        return Routine(self._routine.name, sort, point.span, tuple(each for each in point.locals if each in used), body)


def _switch(answer: Local, bodies: list[tuple[int, Block]], span: Span) -> Block:
    if len(bodies) < 2:
        return bodies[0][1] if bodies else ()
    low, high = bodies[: len(bodies) // 2], bodies[len(bodies) // 2 :]
    test = Op(ops.LESS, (answer, Const(high[0][0])))
    return (ir.If(span, test, _switch(answer, low, span), _switch(answer, high, span)),)


def _own_zone(items: Expr, chooser: Local) -> bool:
    if isinstance(items, ir.Mapped):
        return items.item is items.variable and _own_zone(items.source, chooser)
    access = items.access if isinstance(items, Op) and items.op is ops.LOAD else None
    return bool(access and access.owner is chooser and access.visible == "owner")


def _has_no_repeats(items: Expr, model: Model) -> bool:
    match items := formula_of(items):
        case Const(value=tuple() as values):
            return len(set(values)) == len(values)
        case Op(op=ops.LIST_MINUS | ops.ROTATE | ops.BACKWARDS | ops.FIRST_ITEMS | ops.LAST_ITEMS):
            return _has_no_repeats(items.arguments[0], model)
        case ir.Lookup():
            return all(
                _has_no_repeats(Const(each), model) for each in (*items.table.values(), items.table.default or ())
            )
        case ir.Mapped():
            return items.item is items.variable and _has_no_repeats(items.source, model)
        case Op(op=ops.LOAD, access=ir.Access(stores=stores)):
            return any(store.bit & stores and store.sort == "zone" for store in model.stores)
    return isinstance(items, Op) and items.op in (ops.NUMBER_RANGE, ops.DISTINCT, ops.MEANS)
