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
                return (replace(step, actor=self.expression(step.actor, known), text=self.text(step.text, known)),)
            case ir.Decide():
                step = replace(step, question=replace(step.question, prompt=self.text(step.question.prompt, known)))
        return super().step(step, known)

    def expression(self, node: Expr, known: Known) -> Expr:
        match node:
            case ir.Lookup():  # reading a field counts for coverage
                return replace(node, key=self.expression(node.key, known))
            case ir.Op(access=ir.Access(owner=Expr() as owner) as access):
                node = replace(node, access=replace(access, owner=self.expression(owner, known)))
        return super().expression(node, known)

    def reason(self, step: ir.Require, known: Known) -> ir.Text | None:
        return step.reason and self.text(step.reason, known)
