"""Works a costly value out once, where it is written twice or stands in a loop that it doesn't depend on.

It is kept in a cell from its first use on, so nothing is worked out that wasn't before, and no fault moves.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from dataclasses import replace

from riad.compiler.passes.rewriting import with_blocks, with_expressions
from riad.compiler.points import Ask, Charge
from riad.diagnostics import Span
from riad.ir import nodes as ir
from riad.ir import ops, traversal
from riad.ir.nodes import Block, Const, Expr, Local, Mapped, Op, Stmt
from riad.ir.slots import DECLINED
from riad.ir.types import INTERNAL

SEARCHES = (ops.NOT_EMPTY, ops.ANY_TRUE, ops.ALL_TRUE, ops.FIRST_ITEM)
_COSTLY = 15  # nodes
_CHANGING_NOTHING = (ir.Let, ir.If, ir.For, ir.While, ir.Break, ir.Return, ir.Note, Charge)


def with_cells(body: Block, span: Span) -> Block:
    """Where steps may change the state, a value is kept only within one of them."""
    if all(isinstance(step, _CHANGING_NOTHING) for step in traversal.statements(body)):
        return _Cells().in_block(body, span)
    return _step_by_step(body)


def _step_by_step(block: Block) -> Block:
    found: list[Stmt] = []
    for step in block:
        if not isinstance(step, ir.While | Ask):
            cells = _Cells()
            cells.count(step, None)
            if cells.decide():
                found += cells.emptied(None, step.span)
                step = with_expressions(step, cells.changed)
        found.append(with_blocks(step, _step_by_step))
    return tuple(found)


class _Cells:
    def __init__(self) -> None:
        self._uses: Counter[Hashable] = Counter()
        self._keys: dict[int, Hashable] = {}  # by the identity of each costly node
        self._locals: dict[Hashable, frozenset[Local]] = {}
        self._cells: dict[Hashable, Local] = {}
        self._counted: list[Expr] = []

    def in_block(self, block: Block, span: Span) -> Block:
        self._count_steps(block, None)
        return (*self.emptied(None, span), *self._steps(block)) if self.decide() else block

    def count(self, step: Stmt, varying: set[Local | None] | None) -> None:
        """`varying` are the locals of the innermost loop around the step, if there is one."""
        for operand in step.operands():
            self._counted.append(operand)
            self._key(operand, (), varying)

    def decide(self) -> bool:
        """Gives a cell to each largest value that is used more than once."""
        pending = self._counted if max(self._uses.values(), default=0) > 1 else []
        while pending:
            key = self._keys.get(id(node := pending.pop()))
            if self._uses[key] > 1:
                self._cells.setdefault(key, Local("cell", INTERNAL))
            elif not _is_kept(node):
                pending += node.operands()
        return bool(self._cells)

    def emptied(self, local: Local | None, span: Span) -> Block:
        """The cells that go by a local which has just been set; for None, all."""
        stale = (cell for key, cell in self._cells.items() if local is None or local in self._locals[key])
        return tuple([ir.Let(span, cell, Op(ops.EMPTY_CELL, ())) for cell in stale])

    def changed(self, node: Expr) -> Expr:
        if cell := self._cells.get(self._keys.get(id(node))):
            content = Op(ops.PART, (cell, ir.ZERO))
            return Op(ops.CHOICE, (Op(ops.EQUAL, (content, Const(DECLINED))), Op(ops.KEPT, (cell, node)), content))
        return node if _is_kept(node) else traversal.with_operands(node, self.changed)

    def _count_steps(self, block: Block, varying: set[Local | None] | None) -> None:
        for step in block:
            self.count(step, varying)
            is_loop = isinstance(step, ir.For | ir.While)
            for inner in step.blocks():
                self._count_steps(
                    inner, {*map(traversal.defined, traversal.statements((step,)))} if is_loop else varying
                )

    def _steps(self, block: Block) -> Block:
        found: list[Stmt] = []
        for step in block:
            step = with_blocks(with_expressions(step, self.changed), self._steps)
            if isinstance(step, ir.For):
                step = replace(step, body=self.emptied(step.variable, step.span) + step.body)
            found += (step, *(self.emptied(step.variable, step.span) if isinstance(step, ir.Let) else ()))
        return tuple(found)

    def _key(
        self, node: Expr, bound: tuple[Local, ...], varying: set[Local | None] | None, *, is_fused: bool = False
    ) -> tuple[Hashable, frozenset[Local]]:
        """What equal values share, and the locals in the value. `bound` are the items of the lists around it.

        A list that `is_fused` with what takes it is never made, so it can't be kept.
        """
        if isinstance(node, Const):
            return node, frozenset()
        if isinstance(node, Local):
            return bound[::-1].index(node) if node in bound else node, frozenset((node,))
        if _is_kept(node):
            return node, frozenset(traversal.free_locals((node,)))
        fuses = isinstance(node, Mapped) or (isinstance(node, Op) and node.op in (*SEARCHES, ops.LENGTH))
        operands = node.operands()
        parts = [self._key(each, bound, varying, is_fused=fuses and isinstance(each, Mapped)) for each in operands[:1]]
        inside = (*bound, node.variable) if isinstance(node, Mapped) else bound
        parts += [self._key(each, inside, varying) for each in operands[1:]]
        key = (_sort_of(node), *[part for part, _ in parts])
        used = frozenset().union(*[each for _, each in parts]).difference(inside[len(bound) :])
        is_costly = _is_costly(node) or (fuses and isinstance(operands[0], Mapped))
        if is_costly and not is_fused and used.isdisjoint(bound):
            self._keys[id(node)], self._locals[key] = key, used
            self._uses[key] += 2 if bound or (varying is not None and used.isdisjoint(varying)) else 1
        return key, used


def _sort_of(node: Expr) -> Hashable:
    match node:
        case Op():
            return node.op
        case ir.Lookup():
            return id(node.table)
        case ir.Apply():
            return node.callee if isinstance(node.callee, ir.Routine) else tuple(node.callee.routines.items())
    return Mapped


def _is_costly(node: Expr) -> bool:
    return node.op.cost >= _COSTLY if isinstance(node, Op) else not isinstance(node, ir.Lookup)


def _is_kept(node: Expr) -> bool:
    return isinstance(node, Op) and node.op is ops.CHOICE and getattr(node.arguments[1], "op", None) is ops.KEPT
