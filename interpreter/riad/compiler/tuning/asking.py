"""A decision in tuned code, as ordinary steps.

Where one answer is sure to be offered, play can go straight on only with that one, so what follows is folded for it.
"""

from __future__ import annotations

from riad.compiler.points import Ask
from riad.compiler.tuning.rows import picked, rows_of
from riad.ir import nodes as ir
from riad.ir import slots
from riad.ir.nodes import Access, Block, Const, Expr, Local, Op
from riad.ir.types import INTERNAL

MACHINE = Access(0)  # the slots that no rule can name


def machine_slot(slot: int) -> Expr:
    return Op("load", (Const(slot),), MACHINE)


_MUST_ASK = (Op("at_least", (machine_slot(slots.HEAD), Const(slots.SECRET))), machine_slot(slots.TOGETHER))


def asked(ask: Ask, answer: Local) -> tuple[Block, Expr]:
    """The steps, and the answer with which they end if they don't stop: a constant, or this local."""
    span, found = ask.span, Local("answers", INTERNAL)

    def stopping(answers: Expr) -> Block:
        return ir.Assign(span, Const(slots.ANSWERS), answers, MACHINE), ir.Return(span, Op("list", ask.frames))

    sure, others = _sure(ask.answers)
    if ask.point.secret or len(sure) > 1:
        return stopping(ask.answers), answer
    taken: Expr = sure[0] if sure else answer
    if others is None:
        several: Expr = Op("not", (Op("equal", (Op("length", (found,)), Const(1))),))
        code: Block = (
            ir.Let(span, found, ask.answers),
            ir.If(span, Op("or", (several, *_MUST_ASK)), stopping(found)),
            *(() if sure else (ir.Let(span, answer, Op("part", (found, ir.ZERO))),)),
        )
    else:
        whole = Op("add", (found, Op("list", (taken,))))
        code = ir.Let(span, found, others), ir.If(span, Op("or", (found, *_MUST_ASK)), stopping(whole))
    move = Op("move", (Const(ask.point), taken), MACHINE)
    return (*code, ir.Do(span, "record", (move, ask.chooser, ir.TRUE))), taken


def _sure(answers: Expr) -> tuple[list[Const], Expr | None]:
    """The answers that are offered whatever the state; and if one of them comes last, those before it."""
    match answers:
        case Op(name="add", arguments=(others, Const(value=(last,)))):
            return [Const(last)], others
    rows = rows_of(answers) or []
    sure = [item for test, item in rows if test == ir.TRUE and isinstance(item, Const)]
    return sure, picked(rows[:-1]) if sure and rows[-1] == (ir.TRUE, sure[0]) else None
