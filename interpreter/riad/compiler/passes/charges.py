"""Charges a routine's work to the move's steps, so that nothing runs for ever and both engines stop alike.

Work is weighed in nodes. What is small and has a bound is counted in with whatever encloses it. A heavy or recursive
routine pays on entry, a loop with no small bound pays by the round, and a list with none pays by its size.
"""

from __future__ import annotations

from dataclasses import replace

from riad.compiler.cycles import Cycles
from riad.compiler.effects import Analysis
from riad.compiler.passes.loops import base_of
from riad.compiler.passes.repeats import SEARCHES
from riad.compiler.passes.rewriting import with_blocks, with_expressions
from riad.compiler.points import Ask, Charge, Fork, Stop
from riad.compiler.shapes import Shapes
from riad.ir import nodes as ir
from riad.ir import ops, traversal
from riad.ir.nodes import Block, Const, Expr, Local, Mapped, Op, Routine, Stmt
from riad.model import Model

NODES_PER_STEP = 10
_HEAVY = 4000  # nodes
_DERIVED = 400  # the same for the compiler's own routines, for which their callers count less
_SHORT = 128  # items
_FEW_COUNTED = 32  # with more, a cost may be long
_DECISION, _SAYING, _NOTE, _CALL = 200, 250, 80, 3


class Charges:
    def __init__(self, model: Model, analysis: Analysis, shapes: Shapes) -> None:
        self._model, self._analysis, self._shapes = model, analysis, shapes
        self._cycles = Cycles(self._callees)
        self._weights: dict[Routine, int] = {}
        self._copy = model.slot_count // 8
        self._long_costs = sum(store.sort == "stock" for store in model.stores) > _FEW_COUNTED

    def charged(self, routine: Routine, body: Block, source: Routine | None) -> Block:
        """`source` is the declared routine that this is or stands for, if there is one."""
        if source is routine:
            weight, heavy = self._weight(routine), _HEAVY
        else:
            weight, heavy = self._total(body), _DERIVED
        pays = weight >= heavy or bool(source and self._cycles.through(source))
        entry = (Charge(routine.span, 1 + weight // NODES_PER_STEP, deepens=True),) if pays else ()
        return *entry, *self._steps(body)

    def _steps(self, block: Block) -> Block:
        return tuple([each for step in block for each in (*self._toll(step), self._step(step))])

    def _toll(self, step: Stmt) -> Block:
        """What a loop over constants pays is known beforehand."""
        items = ir.constant_items(step.items) if isinstance(step, ir.For) else None
        return (Charge(step.span, len(items) * steps),) if items and (steps := self._round_steps(step)) else ()

    def _step(self, original: Stmt) -> Stmt:
        step = with_blocks(with_expressions(original, self._expression), self._steps)
        match step:
            case ir.While():
                toll = Charge(step.span, 1 + self._total(_inside(original)) // NODES_PER_STEP)
                return replace(step, body=(toll, *step.body))
            case ir.For(items=items) if not isinstance(items, Const) and (steps := self._round_steps(original)):
                return replace(step, items=Op(ops.PER_ITEM, (step.items, Const(steps))))
            case ir.Do():
                assert isinstance(original, ir.Do)
                return replace(step, arguments=self._metered(original, step.arguments))
        return step

    def _expression(self, node: Expr) -> Expr:
        if isinstance(node, Const | Local):
            return node
        if isinstance(node, Mapped):
            return self._mapped(node, self._round_steps(node))
        changed = traversal.with_operands(node, self._expression)
        if not (isinstance(node, Op) and isinstance(changed, Op)):
            return changed
        changed = Op(node.op, self._metered(node, changed.arguments), node.access) if node.op.scans else changed
        return self._meter(changed, node) if node.op.makes and not self._is_paid(node) else changed

    def _mapped(self, node: Expr, steps: int) -> Expr:
        """A run of filters is one loop, which pays where it starts."""
        if not isinstance(node, Mapped):
            return Op(ops.PER_ITEM, (self._expression(node), Const(steps))) if steps else self._expression(node)
        condition = node.condition and self._expression(node.condition)
        return Mapped(node.variable, self._mapped(node.source, steps), condition, self._expression(node.item))

    def _metered(self, node: Op | ir.Do, arguments: tuple[Expr, ...]) -> tuple[Expr, ...]:
        return tuple(
            self._meter(each, node.arguments[at]) if at in node.op.scans and self._scanned(node, at) is None else each
            for at, each in enumerate(arguments)
        )

    def _is_paid(self, made: Op) -> bool:
        """Whether making the list is counted already. To check the size of flat lists takes no look inside them."""
        match made:
            case Op(op=ops.SMALL, arguments=(Mapped(item=item),)):
                return self._shapes.is_flat(item)
        return self._size(made) is not None

    def _meter(self, items: Expr, original: Expr) -> Expr:
        return Op(ops.METERED_FLAT if self._shapes.is_flat(original) else ops.METERED, (items,))

    def _scanned(self, node: Op | ir.Do, at: int) -> int | None:
        """What going through an argument weighs; None if it must be metered in play."""
        items = node.arguments[at]
        if isinstance(items, Mapped) and (node.op in SEARCHES or self._shapes.is_word(items.item)):
            return 0  # the loop that makes it has paid
        if node.op.parameters[at] is ops.Shape.COST and not self._long_costs:
            return 0
        return self._size(items)

    def _size(self, items: Expr) -> int | None:
        size = self._shapes.size(items)
        return size if size is not None and size <= _SHORT else None

    def _round_steps(self, loop: Stmt | Expr) -> int:
        """What each round pays; 0 if the whole loop is counted in with what encloses it."""
        length, weight = self._shapes.length(_looped(loop)), self._round(loop)
        return 0 if length is not None and length * weight < _HEAVY else 1 + weight // NODES_PER_STEP

    def _round(self, loop: Stmt | Expr) -> int:
        earlier = self._round(loop.source) if isinstance(loop, Mapped) and isinstance(loop.source, Mapped) else 2
        return earlier + self._total(_inside(loop)[1:])

    def _total(self, nodes: tuple[Stmt | Expr, ...]) -> int:
        """A bound on the work that the nodes do without paying for it themselves."""
        return sum([self._of_node(node) for node in nodes if not isinstance(node, Const | Local)])

    def _of_node(self, node: Stmt | Expr) -> int:
        own = 1
        match node:
            case Op() | ir.Do():
                scanned = [self._scanned(node, at) for at in node.op.scans]
                own = node.op.cost + sum([ops.FREE_ITEMS if each is None else each for each in scanned])
                own += self._shapes.longest_zone(node.access) // 8 if isinstance(node, ir.Do) and node.access else 0
            case ir.If():
                return 1 + self._total((node.condition,)) + max(self._total(node.then), self._total(node.otherwise))
            case Mapped() | ir.For():
                length, weight = self._shapes.length(_looped(node)), self._round(node)
                rounds = length * weight if length is not None and length * weight < _HEAVY else 0
                return 8 + rounds + self._total((_looped(node),))
            case ir.While():
                return 8 + self._total((node.condition,))
            case ir.Apply() | ir.Can() | ir.Call():
                own = _CALL + max(map(self._of_call, ir.callees(node.callee)), default=0)
            case Stop():
                return 1 + self._total((node.step,))
            case ir.Decide() | Ask():
                own = _DECISION
            case ir.Note():
                own = _SAYING if node.sort == "say" else _NOTE + (self._copy if node.sort == "begin" else 0)
            case ir.Assign():
                own += node.length // 8
            case Fork():
                own += self._copy
        return own + self._total(_inside(node))

    def _of_call(self, callee: Routine) -> int:
        if callee.sort in ("test", "options"):
            return _DECISION
        weight = 0 if self._cycles.through(callee) else self._weight(callee)
        return weight if weight < _HEAVY else 0

    def _weight(self, root: Routine) -> int:
        """Callees are weighed first, without recursion, since a chain of calls may be very long."""
        pending = [root]
        while root not in self._weights:
            callees = self._callees(pending[-1])
            if waiting := [each for each in callees if each not in self._weights and not self._cycles.through(each)]:
                pending += waiting
            elif (routine := pending.pop()) not in self._weights:
                self._weights[routine] = self._total(routine.body)
        return self._weights[root]

    def _callees(self, routine: Routine) -> list[Routine]:
        return [edge.callee for edge in self._analysis.calls(routine)]


def _inside(node: Stmt | Expr) -> tuple[Stmt | Expr, ...]:
    return (*node.operands(), *(step for block in node.blocks() for step in block))


def _looped(loop: Stmt | Expr) -> Expr:
    return base_of(loop) if isinstance(loop, Mapped) else loop.operands()[0]
