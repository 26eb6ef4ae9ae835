"""Copies steps for what is known of their locals: constants are folded, dead branches dropped, short loops unrolled."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from riad.compiler.passes.constants import folded, picked
from riad.diagnostics import Span
from riad.ir import nodes as ir
from riad.ir import traversal
from riad.ir.nodes import Block, Const, Expr, Local, Op, Routine, Stmt

_UNROLLED = 48  # steps at most, over all rounds


def inlined(routine: Routine, arguments: tuple[Expr, ...], *, played: bool) -> Block:
    """A copy of a routine's steps, to stand in place of a call. One that isn't `played` serves only for a test."""
    copier = _Copier(played, rebound=_rebound_in(routine.body, routine.parameters))
    code: Block = ()
    for parameter, argument in zip(routine.parameters, arguments, strict=True):
        if isinstance(argument, Const | Local) and parameter not in copier.rebound:
            copier.values[parameter] = argument
        else:
            code += (ir.Let(routine.span, copier.define(parameter), argument),)
    return code + copier.block(routine.body)


def unrolled(loop: ir.For, *, played: bool) -> Block | None:
    """The rounds of a short loop over constants, one after another."""
    rounds = _Copier(played, rebound=_rebound_in((loop,))).step(loop)
    return None if any(isinstance(step, ir.For) and step.span == loop.span for step in rounds) else rounds


def _rebound_in(block: Block, parameters: Iterable[Local] = ()) -> frozenset[Local]:
    """The locals that are bound anew within their scope."""
    found: set[Local] = set()

    def scan(steps: Block, in_scope: set[Local]) -> None:
        for step in steps:
            own = {local} if (local := traversal.defined(step)) else set()
            found.update(own & in_scope)
            for inner in step.blocks():
                scan(inner, in_scope if isinstance(step, ir.Action) else in_scope | own)
            if not isinstance(step, ir.For):
                in_scope |= own

    scan(block, set(parameters))
    return frozenset(found)


@dataclass
class _Copier:
    """`values` is what each local stands for. A copy has locals of its own, so that copies can stand side by side."""

    played: bool
    values: dict[Local, Expr] = field(default_factory=dict)
    rebound: frozenset[Local] = frozenset()

    def inner(self, values: dict[Local, Expr] | None = None) -> _Copier:
        return _Copier(self.played, self.values | (values or {}), self.rebound)

    def define(self, local: Local) -> Local:
        """The local that stands for this one from here on."""
        old = self.values.get(local)
        if local in self.rebound and isinstance(old, Local):
            return old
        new = self.values[local] = Local(local.name, local.type)
        return new

    def block(self, block: Block) -> Block:
        return tuple(each for step in block for each in self.step(step))

    def step(self, original: Stmt) -> Block:
        step = traversal.with_operands(original, self.expression)
        match step:
            case ir.Let():
                return self._let(step.span, step.variable, step.value)
            case ir.Do():
                step = replace(step, result=step.result and self.define(step.result), access=self._access(step.access))
            case ir.Assign():
                step = replace(step, access=self._access(step.access) or step.access)
            case ir.If(condition=Const(value=holds)):
                return self.inner().block(step.then if holds else step.otherwise)
            case ir.If():
                step = replace(step, then=self.inner().block(step.then), otherwise=self.inner().block(step.otherwise))
            case ir.For():
                return self._loop(step)
            case ir.While():
                step = replace(step, body=self.inner().block(step.body))
            case ir.Call():
                step = replace(step, callee=picked(step.callee))
            case ir.Require():
                step = replace(step, reason=self._text(step.reason) if step.reason and self.played else None)
            case ir.Action():
                step = replace(step, body=self.block(step.body))
            case ir.Decide():
                step = self._decision(step)
            case ir.Note() if self.played:
                step = replace(step, actor=self.expression(step.actor), text=self._text(step.text))
            case ir.Note():
                return ()
        return (step,)

    def expression(self, node: Expr) -> Expr:
        match node:
            case Local():
                return self.values.get(node, node)
            case ir.Mapped():
                inner = self.inner()
                source, variable = self.expression(node.source), inner.define(node.variable)
                condition = node.condition and inner.expression(node.condition)
                return ir.Mapped(variable, source, condition, inner.expression(node.item))
            case Op(access=ir.Access()):
                node = replace(node, access=self._access(node.access))
        return folded(traversal.with_operands(node, self.expression), fields=not self.played)

    def _access(self, access: ir.Access | None) -> ir.Access | None:
        return replace(access, owner=self.expression(access.owner)) if access and access.owner else access

    def _text(self, text: ir.Text) -> ir.Text:
        return ir.Text(text.parts, tuple(map(self.expression, text.values)))

    def _let(self, span: Span, local: Local, value: Expr) -> Block:
        changes = isinstance(value, Local) and any(self.values.get(each) is value for each in self.rebound)
        if local in self.rebound or changes or not isinstance(value, Const | Local):
            return (ir.Let(span, self.define(local), value),)
        self.values[local] = value
        return ()

    def _loop(self, loop: ir.For) -> Block:
        inside, items = list(traversal.statements(loop.body)), ir.constant_items(loop.items)
        plain = loop.variable not in self.rebound and not any(isinstance(each, ir.Break) for each in inside)
        if items is not None and len(items) * len(inside) <= _UNROLLED and plain:
            return tuple(each for item in items for each in self.inner({loop.variable: Const(item)}).block(loop.body))
        inner = self.inner()
        return (ir.For(loop.span, inner.define(loop.variable), loop.items, inner.block(loop.body)),)

    def _decision(self, step: ir.Decide) -> Stmt:
        chooser = self.values.get(step.chooser)
        question = replace(step.question, prompt=self._text(step.question.prompt)) if self.played else step.question
        copy = replace(step, chooser=chooser if isinstance(chooser, Local) else step.chooser, question=question)
        if isinstance(copy, ir.Choose):
            copy = replace(copy, candidates=self.expression(copy.candidates))
        copy = replace(copy, variable=self.define(step.variable))
        if isinstance(copy, ir.Menu):
            copy = replace(copy, branches=tuple(self.inner().block(branch) for branch in copy.branches))
        return copy
