"""Copies of steps that can be played in place of the originals: they keep their prompts, reasons and log."""

from __future__ import annotations

from dataclasses import replace

from riad.compiler.folding import Folder, Known
from riad.ir import nodes as ir
from riad.ir.nodes import Block, Expr, Stmt


class Copier(Folder):
    def step(self, step: Stmt, known: Known) -> Block:
        match step:
            case ir.Note():
                return (replace(step, actor=self.expression(step.actor, known), text=self._text(step.text, known)),)
            case ir.Require():
                reason = step.reason and self._text(step.reason, known)
                return (ir.Require(step.span, self.expression(step.condition, known), reason),)
            case ir.Decide():
                step = replace(step, question=replace(step.question, prompt=self._text(step.question.prompt, known)))
        return super().step(step, known)

    def expression(self, node: Expr, known: Known) -> Expr:
        match node:
            case ir.Lookup():  # reading a field counts for coverage
                return replace(node, key=self.expression(node.key, known))
            case ir.Op(access=ir.Access(owner=Expr() as owner) as access):
                node = replace(node, access=replace(access, owner=self.expression(owner, known)))
        return super().expression(node, known)

    def _text(self, text: ir.Text, known: Known) -> ir.Text:
        return ir.Text(text.parts, self.expressions(text.values, known))
