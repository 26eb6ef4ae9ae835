"""Drops and merges the steps of a tuned routine that folding has left with nothing to do."""

from __future__ import annotations

from dataclasses import replace

from riad.compiler.points import Hold, Release, Stop, Survive
from riad.ir import nodes as ir
from riad.ir import slots
from riad.ir.nodes import Block, Const, Expr, Local, Op, Stmt

_HARMLESS = ("load", "add", "subtract", "list", "part", "length")


def tidied(body: Block) -> Block:
    used = {node for node in ir.walk(body, words=True) if isinstance(node, Local)}

    def tidy(block: Block) -> Block:
        code: list[Stmt] = []
        for step in block:
            if isinstance(step, ir.Action):
                code += tidy(step.body)
            elif not (isinstance(step, ir.Let) and step.variable not in used and _is_harmless(step.value)):
                code.append(inside(step))
                _merge_last(code)
        return tuple(code)

    def inside(step: Stmt) -> Stmt:
        if isinstance(step, ir.If):
            return ir.If(step.span, step.condition, tidy(step.then), tidy(step.otherwise))
        if isinstance(step, ir.For | ir.While):
            return replace(step, body=tidy(step.body))
        return replace(step, then=tidy(step.then)) if isinstance(step, Survive) else step

    return tidy(body)


def _is_harmless(value: Expr) -> bool:
    if isinstance(value, Op) and value.name == "load":  # the slot is one that the next step is about to use
        return not any(isinstance(node, ir.Apply | ir.Can) for node in ir.walk((value,)))
    if isinstance(value, Op):
        return value.name in _HARMLESS and all(map(_is_harmless, value.arguments))
    return isinstance(value, Const | Local)


def _merge_last(code: list[Stmt]) -> None:
    match code[-2:]:
        case ir.Assign(slot=Const(), value=Const()) as one, ir.Assign(slot=Const(), value=Const()) as other:
            code[-2:] = _joined(one, other)
        case Hold(amount=1), Stop(step=Release()):
            del code[-2:]
    match code[-5:]:
        case (
            Hold(amount=1) as hold,
            ir.Let() as answers,
            ir.If(then=(ir.Assign(slot=Const(value=slots.ANSWERS)), _)) as asking,
            ir.Do(name="record") as forced,
            Stop(step=Release()),
        ):  # a head that is declined unasked need never have begun
            code[-5:] = answers, replace(asking, then=(hold, *asking.then)), forced


def _joined(one: ir.Assign, other: ir.Assign) -> Block:
    assert isinstance(one.slot, Const) and isinstance(other.slot, Const)
    if repr(one.value) == repr(other.value):  # 0 equals False
        if one.slot.value + one.length == other.slot.value:
            return (replace(one, length=one.length + other.length),)
        if other.slot.value + other.length == one.slot.value:
            return (replace(other, length=one.length + other.length),)
    return one, other
