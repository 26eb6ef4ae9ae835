"""Makes a faster copy of a routine that is called often, for the constant arguments that it is often given.

Small callees are inlined, a test is derived afresh from what is left of its action, and lists that are only counted
or searched are never built. A tuned routine stops at the same points, with the same frames, as the plain one.
"""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from riad.compiler.effects import FAILS, UNWINDS
from riad.compiler.folding import FALSE, UNROLLED, Folder, Known, junction, rebound_in
from riad.compiler.loops import consumed, fused, presorted
from riad.compiler.plain_tests import as_expression
from riad.compiler.points import Stop, Survive
from riad.compiler.program import Program
from riad.ir import nodes as ir
from riad.ir.nodes import Access, Block, Const, Expr, Local, Op, Routine, Stmt
from riad.ir.types import COST
from riad.primitives import costs

Constants = tuple[tuple[int, Any], ...]  # the positions and values of constant arguments
_INLINED_NODES = 70
_MAX_DEPTH = 9
_FUEL = 6000  # rewrites for one routine, after which nothing more is inlined or unrolled


def constants_of(arguments: tuple[Expr, ...]) -> Constants:
    """The acting player stays a variable."""
    return tuple((at, each.value) for at, each in enumerate(arguments) if at and isinstance(each, Const))


def _with_constants(routine: Routine, constants: Constants) -> tuple[Expr, ...]:
    fixed = dict(constants)
    return tuple(Const(fixed[at]) if at in fixed else each for at, each in enumerate(routine.parameters))


class Shaper(Folder):
    """Copies of actions for constant arguments, from which sharper tests can be derived. They are never played."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._copies: dict[tuple[Routine, Constants], Routine] = {}
        self._depth = 0

    def copy(self, routine: Routine, constants: Constants) -> Routine:
        if self._depth > _MAX_DEPTH:
            return routine
        if (routine, constants) not in self._copies:
            self._copies[routine, constants] = routine  # for a recursive call
            self._depth += 1
            body = self.called(routine, _with_constants(routine, constants))
            self._depth -= 1
            # A hold on the head is handed to whatever might have failed, so that must still take it.
            self._copies[routine, constants] = replace(routine, body=(ir.Require(routine.span, ir.TRUE), *body))
        return self._copies[routine, constants]

    def step(self, step: Stmt, known: Known) -> Block:
        if isinstance(step, ir.Action):  # judged when it is reached, so there is nothing to sharpen
            self._depth += _MAX_DEPTH + 1
            code = super().step(step, known)
            self._depth -= _MAX_DEPTH + 1
            return code
        return super().step(step, known)

    def call(self, step: ir.Call, callee: ir.Callee, arguments: tuple[Expr, ...]) -> Block:
        if isinstance(callee, Routine) and not step.deferred:
            if self._program.analysis.of(callee).flags & FAILS:
                callee = self.copy(callee, constants_of(arguments))
            elif (settled := _settled(self, callee, arguments)) is not None:
                return settled
        return super().call(step, callee, arguments)


def _settled(folder: Folder, callee: Routine, arguments: tuple[Expr, ...]) -> Block | None:
    """Gaining or paying a known cost that leaves nothing open comes down to a few transfers."""
    pairs = zip(callee.parameters, arguments, strict=True)
    fixed = any(
        local.type == COST and isinstance(cost, Const) and not costs.is_open(cost.value) for local, cost in pairs
    )
    if not (fixed and callee.name in ("gain", "lose", "pay")):
        return None
    return folder.called(callee, arguments, tuple(step for step in callee.body if not isinstance(step, ir.While)))


class Tuner(Folder):
    def __init__(self, program: Program) -> None:
        self._program = program
        self._shaper = Shaper(program)
        self._stocks = {thing.id: thing.stock for thing in program.model.things.values() if thing.stock}
        self._depth = self._fuel = 0
        self._testing = False  # the routine is a test
        self._in_test = False  # or this part of it is
        self._span = program.model.roots["start"].span

    def tuned(self, routine: Routine, constants: Constants) -> Routine:
        """The result is already cut at its points."""
        body = self._program.placed(routine)
        known = Known(rebound=rebound_in(body, routine.parameters), copying=False)
        pairs = zip(routine.parameters, _with_constants(routine, constants), strict=True)
        known.values = {local: value for local, value in pairs if local not in known.rebound}
        self._fuel, self._testing, self._span = _FUEL, routine.sort == "test", routine.span
        self._in_test = self._testing
        sort = routine.sort if routine.sort in ("frame", "options", "test") else "tuned"
        tuned = replace(routine, sort=sort, body=self._finished(self.block(body, known)))
        self._program.weigh_as(tuned, routine)
        return tuned

    def sharpened(self, action: Routine, constants: Constants) -> Routine:
        """A copy of the action that serves for tests only."""
        return self._shaper.copy(action, constants)

    def _finished(self, block: Block) -> Block:
        return fused(block, self._span, testing=self._testing)

    def step(self, step: Stmt, known: Known) -> Block:
        self._fuel -= 1
        if isinstance(step, Stop) and isinstance(call := step.step, ir.Call):
            callee, arguments = self.target(call, known)
            return (Stop(step.span, ir.Call(call.span, callee, arguments, call.deferred), step.point),)
        if isinstance(step, Stop) and isinstance(step.step, ir.Decide):
            known.define(step.step.variable)
        code = super().step(step, known)
        return tuple(map(self._cheaper, code))

    def loop(self, step: ir.For, items: Expr, known: Known) -> Block:
        if (
            self._in_test
            and isinstance(items, ir.Mapped)
            and items.item is items.variable
            and isinstance(items.source, Const)
        ):
            # Each round tests its own item, so that a short list can be written out.
            passes = ir.substituted(items.condition or ir.TRUE, {items.variable: step.variable})
            if len(items.source.value) <= UNROLLED and self._fuel > 0:
                rounds = []
                for item in items.source.value:
                    test = self.expression(passes, Known({step.variable: Const(item)}))
                    body = self.block(step.body, known.inner({step.variable: Const(item)}))
                    rounds.append(ir.If(step.span, test, body))
                return tuple(rounds)
        return super().loop(step, items if self._in_test else self._written_out(items), known)

    def _cheaper(self, step: Stmt) -> Stmt:
        match step:
            case ir.Let() | ir.Return() if not self._depth:
                return replace(step, value=self._written_out(step.value))
            case ir.Do(name="move", arguments=(actor, Const(value=(only,)), *others)):
                return self._cheaper(replace(step, arguments=(actor, Op("list", (Const(only),)), *others)))
            case ir.Do(name="draw", arguments=(_, _, Const() | Local() as source, _, Const(value=False))):
                return ir.If(step.span, Op("load", (source,), step.access), (step,))
            case ir.Do(name="move", arguments=(actor, Op(name="list", arguments=(piece,)), zone, Const(value=False))):
                light = self._testing and not self._program.asks_what_is_known
                return replace(step, name="shift" if light else "put", arguments=(actor, piece, zone))
        return step

    def call(self, step: ir.Call, callee: ir.Callee, arguments: tuple[Expr, ...]) -> Block:
        if isinstance(callee, Routine) and not step.deferred and self._may_inline(callee):
            quiet = not self._program.analysis.of(callee).flags & UNWINDS
            if quiet and sum(1 for _ in ir.walk(callee.body)) <= _INLINED_NODES:
                self._depth += 1
                code = self.called(callee, arguments)
                self._depth -= 1
                return code
        return super().call(step, callee, arguments)

    def _may_inline(self, callee: Routine) -> bool:
        """A routine that is charged to the budget, as a recursive one is, must stay a call."""
        return self._fuel > 0 and self._depth < _MAX_DEPTH and not self._program.charge(callee)

    def applied(self, node: ir.Apply | ir.Can) -> Expr:
        callee = node.callee
        if not isinstance(callee, Routine) or callee.sort == "options" or not self._may_inline(callee):
            return node
        body = callee.body
        if isinstance(node, ir.Can):
            if not self._program.tests.can_fail(callee):
                return ir.TRUE
            test = self._program.tests.of_routine(self.sharpened(callee, constants_of(node.arguments)))
            if test is None:
                return node
            body = test.body
        self._depth += 1
        in_test, self._in_test = self._in_test, callee.sort != "function"
        code = self.called(callee, node.arguments, body)
        self._in_test = in_test
        self._depth -= 1
        inlined = as_expression(code) if callee.sort != "function" else _as_formula(code)
        if inlined is None or sum(1 for _ in ir.walk((inlined,))) > _INLINED_NODES * (
            1 + len(constants_of(node.arguments))
        ):
            return node
        return inlined

    def mapped(self, node: ir.Mapped, source: Expr, known: Known) -> Expr:
        self._fuel -= 1
        if isinstance(source, ir.Mapped) and source.item is source.variable:
            outer = super().mapped(node, source, known.inner())
            assert isinstance(outer, ir.Mapped)
            first = source.condition and ir.substituted(source.condition, {source.variable: outer.variable})
            both = junction("and", filter(None, (first, outer.condition)))
            return replace(outer, source=source.source, condition=None if both == ir.TRUE else both)
        if isinstance(source, Const) and 0 < len(source.value) <= 128 and self._fuel > 0:
            return self._sifted(node, source.value, known)
        return source if source == ir.EMPTY else super().mapped(node, source, known)

    def _sifted(self, node: ir.Mapped, items: tuple[Any, ...], known: Known) -> Expr:
        """Leaves out the items of a constant list whose condition is sure to fail."""
        fuel, self._fuel = self._fuel, min(self._fuel, 3)  # inline only the nearest calls
        kept, sure = [], []
        for item in items:
            self._fuel = 3
            inner = known.inner({node.variable: Const(item)})
            test = self.expression(node.condition, inner) if node.condition else ir.TRUE
            if not isinstance(test, Const) or test.value:
                kept.append(item)
                value = self.expression(node.item, inner) if isinstance(test, Const) else None
                sure += [value.value] if isinstance(value, Const) else []
        self._fuel = fuel - len(items)
        if len(sure) == len(kept):
            return Const(tuple(sure))
        return super().mapped(node, Const(tuple(kept)), known)

    def operation(self, node: Op) -> Expr:
        self._fuel -= 1
        match node:
            case Op(name="payable", arguments=(player, Const(value=cost))) if not costs.is_open(cost):
                return junction("and", (self._has(player, units, count) for units, count in cost if count > 0))
            case Op(name="payable", arguments=(Local() as player, ir.Lookup(key=Local()) as prices)) if all(
                len(cost) == 1 and len(cost[0][0]) == 1 and cost[0][1] > 0 for cost in prices.table.values()
            ):
                slots = {key: self._stocks[cost[0][0][0]].first_slot - 1 for key, cost in prices.table.items()}
                held = Op("load", (Op("add", (ir.Lookup(slots, prices.key), player)),), node.access)
                return Op(
                    "at_least", (held, ir.Lookup({key: cost[0][1] for key, cost in prices.table.items()}, prices.key))
                )
            case Op(name="list_minus", arguments=(items, Op(name="list", arguments=(item,)))):
                return Op("without", (items, item))
            case Op(name="list_minus", arguments=(items, Const(value=(value,)))) if not isinstance(items, Const):
                return Op("without", (items, Const(value)))
            case Op(name="widened", arguments=(cost, Const(value=()))):
                return cost
            case Op(
                name="payable", arguments=(Local() as player, Op(name="widened", arguments=(Const() as cost, pairs)))
            ):
                # Substitutes only ever help, and few players have any.
                plainly = self.operation(replace(node, arguments=(player, cost)))
                return junction("or", (plainly, Op("and", (Op("not_empty", (pairs,)), node))))
            case Op(name="not", arguments=(Op(name="not", arguments=(ir.Mapped() as items,)),)):
                return Op("not_empty", (items,))
            case Op(name="not", arguments=(ir.Mapped() as items,)):
                return Op("not", (Op("not_empty", (items,)),))
            case Op(name="unalike" | "distinct"):
                node = replace(node, arguments=(self._written_out(node.arguments[0]),))
            case Op(name="ascending" | "descending") if ordered := presorted(node, self):
                return ordered
        return super().operation(node)

    def _has(self, player: Expr, units: tuple[int, ...], count: int) -> Expr:
        if not units:
            return FALSE
        stock = self._stocks[units[0]]
        slot = Op("add", (Const(stock.first_slot - 1), player))
        return Op("at_least", (Op("load", (slot,), Access(stock.bit, player)), Const(count)))

    def expression(self, node: Expr, known: Known) -> Expr:
        result = super().expression(node, known)
        return self._unrolled(result) if self._fuel > 0 and not isinstance(result, ir.Mapped) else result

    def _unrolled(self, node: Expr) -> Expr:
        """A search or count over a few constant items, written out."""
        if isinstance(node, Op) and node.name == "not" and isinstance(inner := node.arguments[0], Op):
            return Op("not", (self._unrolled(inner),))
        items = node.arguments[0] if isinstance(node, Op) and node.arguments else None
        if isinstance(node, Op) and isinstance(items, ir.Mapped) and (rows := self.rows(items)) is not None:
            return consumed(node, rows) or node
        return node

    def rows(self, items: ir.Mapped) -> Any:
        """The condition and value of each item, as they are asked for; None unless the list is short and constant."""
        if not (isinstance(items.source, Const) and len(items.source.value) <= UNROLLED):
            return None
        scopes = (Known({items.variable: Const(item)}) for item in items.source.value)
        return (
            (self.expression(items.condition or ir.TRUE, each), self.expression(items.item, each)) for each in scopes
        )

    def block(self, block: Block, known: Known) -> Block:
        """In a test, a cost that is only asked about is asked about as written, where more is known of it."""
        match block:
            case (ir.Let(value=Op(name="widened")) as cost, ir.If() as check) if self._in_test:
                elsewhere = ir.free_locals((*check.then, *check.otherwise))
                if cost.variable not in elsewhere and not any(isinstance(each, Survive) for each in ir.walk((check,))):
                    block = (replace(check, condition=ir.substituted(check.condition, {cost.variable: cost.value})),)
        return super().block(block, known)

    def _written_out(self, items: Expr) -> Expr:
        rows = self.rows(items) if isinstance(items, ir.Mapped) and self._fuel > 0 else None
        return (rows and consumed(Op("whole", (items,)), rows)) or items


def _as_formula(body: Block) -> Expr | None:
    match body:
        case (ir.Return(value=value),):
            return value
        case (ir.Let(variable=local, value=value), *rest) if inner := _as_formula(tuple(rest)):
            nodes = list(ir.walk((inner,)))
            once = sum(node is local for node in nodes) <= 1 and not any(isinstance(node, ir.Mapped) for node in nodes)
            return ir.substituted(inner, {local: value}) if once or isinstance(value, Const | Local) else None
    return None
