"""Folds expressions, and writes short constant lists out."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from riad.compiler.folding import (
    UNROLLED,
    Folder,
    Known,
    junction,
    size_of,
)
from riad.compiler.placement import has_no_repeats
from riad.compiler.program import Program
from riad.compiler.tuning.guards import is_rare
from riad.compiler.tuning.indexing import indexed
from riad.compiler.tuning.rows import picked, rows_of
from riad.compiler.tuning.simplifying import Simplifier
from riad.ir import nodes as ir
from riad.ir import slots
from riad.ir.nodes import Const, Expr, Op

_WRITTEN_OUT = 1500  # nodes
_SIFTED = 128  # items


class ListTuner(Folder):
    """`fuel` is how many rewrites are left for the routine in hand, after which nothing more grows."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.simplified = Simplifier(program.model)
        self.fuel = 0
        self.rare = False  # the steps in hand seldom run

    @contextmanager
    def behind(self, condition: Expr) -> Iterator[None]:
        rare, self.rare = self.rare, self.rare or is_rare(condition)
        yield
        self.rare = rare

    @property
    def may_grow(self) -> bool:
        return self.fuel > 0 and not self.rare

    def expression(self, node: Expr, known: Known) -> Expr:
        if isinstance(node, Op) and node.name == "and" and is_rare(node):
            first = self.expression(node.arguments[0], known)
            with self.behind(first):
                return junction("and", (first, *self.expressions(node.arguments[1:], known)))
        found = super().expression(node, known)
        return self.simplified.tables.joined(found) if isinstance(found, ir.Lookup) else found

    def choice(self, node: Op, condition: Expr, known: Known) -> Expr:
        if not is_rare(condition):
            return super().choice(node, condition, known)
        with self.behind(condition):
            then = self.expression(node.arguments[1], known)
        return Op("choice", (condition, then, self.expression(node.arguments[2], known)))

    def operation(self, node: Op) -> Expr:
        self.fuel -= 1
        return node if self.rare and node.name == "payable" else self.simplified(node)

    def mapped(self, node: ir.Mapped, source: Expr, known: Known) -> Expr:
        self.fuel -= 1
        match source:
            case ir.Mapped() if source.item is source.variable:
                outer = super().mapped(node, source, known)
                assert isinstance(outer, ir.Mapped)
                first = source.condition and ir.substituted(source.condition, {source.variable: outer.variable})
                both = junction("and", filter(None, (first, outer.condition)))
                joined = replace(outer, source=source.source, condition=both)
                return self.mapped(joined, joined.source, Known()) if isinstance(joined.source, Const) else joined
            case Op(name="without", arguments=(items, ir.Local() as item)) if has_no_repeats(items, self.program.model):
                other = ir.Local(node.variable.name, node.variable.type)
                return self.mapped(
                    node, ir.Mapped(other, items, Op("not", (Op("equal", (other, item)),)), other), known
                )
            case Op(name="add", arguments=(items, Const(value=(slots.DECLINED,)) as declining)):
                parts = self.mapped(node, items, known), self.mapped(node, declining, known)
                return self.simplified(Op("add", parts))
            case Const(value=items) if UNROLLED < len(items) <= _SIFTED and self.may_grow:
                source = Const(self._sifted(node, items, known))
        rows = rows_of(source)
        if rows is not None and (self.may_grow or not rows) and all(isinstance(item, Const) for _, item in rows):
            written = picked(self._row(node, test, item, known) for test, item in rows)
            if size_of((written,)) <= _WRITTEN_OUT:
                return written
        whole = super().mapped(node, source, known)
        return indexed(whole) if isinstance(whole, ir.Mapped) else whole

    def _row(self, node: ir.Mapped, test: Expr, item: Expr, known: Known) -> tuple[Expr, Expr]:
        inner = known.inner({node.variable: item})
        test = junction("and", (test, self.expression(node.condition or ir.TRUE, inner)))
        return test, item if isinstance(test, Const) and not test.value else self.expression(node.item, inner)

    def _sifted(self, node: ir.Mapped, items: tuple[Any, ...], known: Known) -> tuple[Any, ...]:
        """Leaves out the items of a constant list whose condition is sure to fail."""
        fuel, kept = self.fuel, []
        for item in items:
            self.fuel = 3  # inline only the nearest calls
            test = self.expression(node.condition or ir.TRUE, known.inner({node.variable: Const(item)}))
            kept += [] if isinstance(test, Const) and not test.value else [item]
        self.fuel = fuel - len(items)
        return tuple(kept)
