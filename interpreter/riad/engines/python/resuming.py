"""What is left to do of a routine that has stopped at a point."""

from __future__ import annotations

from riad.compiler.points import Ask, Point, Stop
from riad.ir import nodes as ir
from riad.ir.nodes import Block


def rest_of(body: Block, point: Point) -> Block:
    rest = _after(body, point)
    assert rest is not None
    return rest


def _after(block: Block, point: Point) -> Block | None:
    for at, step in enumerate(block):
        if isinstance(step, Ask | Stop) and step.point is point:
            return block[at + 1 :]
        for inner in step.blocks():
            if (rest := _after(inner, point)) is not None:
                return *(_finishing(step, rest) if isinstance(step, ir.While) else rest), *block[at + 1 :]
    return None


def _finishing(loop: ir.While, rest: Block) -> Block:
    """The rest of one round, and then the others. A break in that round must skip them."""
    if breaks(rest):
        return (ir.While(loop.span, ir.TRUE, (*rest, loop, ir.Break(loop.span)), prepaid=True),)
    return *rest, loop


def breaks(block: Block) -> bool:
    """Whether it may leave the loop around it."""
    inner = (each for step in block if not isinstance(step, ir.For | ir.While) for each in step.blocks())
    return any(isinstance(step, ir.Break) for step in block) or any(map(breaks, inner))
