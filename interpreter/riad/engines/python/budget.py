"""The steps that a move may still take."""

from __future__ import annotations

import sys
from types import CodeType

from riad.compiler.program import MAX_DEPTH, STEPS_PER_MOVE
from riad.ir.slots import BUDGET, State
from riad.ir.values import Items, size

_INSTALMENTS = 10
_INSTALMENT = STEPS_PER_MOVE // _INSTALMENTS

Lines = list[tuple[CodeType, int]]  # the code that is running, innermost first


class Runaway(Exception):
    """A move has passed a limit. `samples` is what ran at even intervals until then; none if calls went too deep."""

    def __init__(self, samples: list[Lines]) -> None:
        self.samples = samples
        self.waiting: list[int] = []  # the points of the frames that had yet to be resumed


class Budget:
    """The steps come in instalments. What is running as each one runs out shows where they went."""

    __slots__ = ("_samples", "left", "words")

    def __init__(self) -> None:
        self.left = _INSTALMENT
        self.words: Budget | None = None  # what the log and the invariants may spend, apart from the move
        self._samples: list[Lines] = []

    @property
    def spent(self) -> int:
        return (len(self._samples) + 1) * _INSTALMENT - self.left

    def settle(self, depth: int) -> None:
        """Compiled code calls this when `left` is below 0, or its calls are too deep."""
        if depth > MAX_DEPTH:
            raise Runaway([])
        while self.left < 0:
            self._samples.append(_running())
            if len(self._samples) >= _INSTALMENTS:
                raise Runaway(self._samples)
            self.left += _INSTALMENT


def spend(state: State, steps: int) -> None:
    budget = state[BUDGET]
    budget.left -= steps
    if budget.left < 0:
        budget.settle(0)


def metered(state: State, items: Items) -> Items:
    if items:
        budget = state[BUDGET]
        budget.left -= size(items) if type(items[0]) is tuple else len(items)
        if budget.left < 0:
            budget.settle(0)
    return items


def per_item(state: State, items: Items, steps: int) -> Items:
    budget = state[BUDGET]
    budget.left -= len(items) * steps
    if budget.left < 0:
        budget.settle(0)
    return items


def _running() -> Lines:
    lines, frame = [], sys._getframe().f_back
    while frame:
        lines.append((frame.f_code, frame.f_lineno))
        frame = frame.f_back
    return lines
