"""What stops a ruleset from running away, and the exceptions by which play reports a fault."""

from collections.abc import Sized
from typing import Any, TypeVar

from riad.ir.slots import BUDGET, State
from riad.syntax.codes import MAX_NUMBER

STEPS_PER_MOVE = 500_000
MAX_LIST = 10_000
LONG_LIST = 64  # going through one this long is charged to the budget
MAX_FRAMES = 400

S = TypeVar("S", bound=Sized)


class Fault(Exception):
    """The rules asked for the impossible. The machine adds the place."""


class OutOfSteps(Exception):
    pass


def spend(state: State, steps: int) -> None:
    budget = state[BUDGET]
    budget[0] -= steps
    if budget[0] < 0:
        raise OutOfSteps


def metered(state: State, items: S) -> S:
    budget = state[BUDGET]
    budget[0] -= len(items)
    if budget[0] < 0:
        raise OutOfSteps
    return items


def bounded(number: int) -> int:
    if -MAX_NUMBER <= number <= MAX_NUMBER:
        return number
    raise Fault(f"a number has grown past {MAX_NUMBER:,}")


def short(items: tuple[Any, ...]) -> tuple[Any, ...]:
    if len(items) > MAX_LIST:
        raise Fault(f"a list has grown past {MAX_LIST:,} items")
    return items


def small(lists: tuple[Any, ...]) -> tuple[Any, ...]:
    """A list of lists, with the items of the inner ones counted too."""
    size, pending = 0, [lists]
    while pending:
        items = pending.pop()
        size += len(items)
        if size > MAX_LIST:
            raise Fault(f"a list has grown past {MAX_LIST:,} items, with those of the lists in it")
        if items and type(items[0]) is tuple:
            pending += [inner for inner in items if type(inner) is tuple]  # a term of a cost also holds a number
    return lists
