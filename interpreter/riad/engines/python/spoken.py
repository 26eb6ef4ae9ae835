"""Works out what only the log needs."""

from __future__ import annotations

from typing import Any

from riad.engines.python.budget import Budget, metered
from riad.engines.python.events import Withheld
from riad.engines.python.faults import IN_PLAY, as_fault
from riad.engines.python.linker import Function
from riad.ir.slots import BUDGET, State

_TOO_MUCH = Withheld("(too much to write)")


def spoken(state: State, function: Function, *arguments: Any) -> Any:
    """The function's value, or why there is none. It has steps of its own, so it can't change the game."""
    budget = state[BUDGET]
    words = state[BUDGET] = budget.words = budget.words or Budget()
    words.words = words
    try:
        if words.left < 0:
            return _TOO_MUCH
        value = function(state, 0, *arguments)
        return metered(state, value) if type(value) is tuple else value
    except IN_PLAY as error:
        if fault := as_fault(error):
            return Withheld(f"({fault})")
        words.left = -1
        return _TOO_MUCH
    finally:
        state[BUDGET] = budget
