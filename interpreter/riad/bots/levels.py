"""The names of the built-in bots, and how each of them searches."""

from __future__ import annotations

import re
from math import isqrt

from riad.bots.minds import Style
from riad.rules import Rules

BUILT_IN = ("random", "easy", "medium", "greedy", "mcts", "hasty")
SEARCHING = ("easy", "medium", "greedy", "mcts")
DEFAULT_SIMULATIONS = 400
_TRIES = 16
_SLIPS = {"easy": 30, "medium": 12}
_PER_SAMPLE = 100  # four times so many simulations get two samples, nine times three, and so on


def is_built_in(name: str) -> bool:
    return name in BUILT_IN or bool(re.fullmatch(r"mcts:0*[1-9][0-9]{0,8}", name))


def searches(name: str) -> bool:
    return is_built_in(name) and name.partition(":")[0] in SEARCHING


def style_of(name: str, rules: Rules) -> Style:
    sort, _, simulations = name.partition(":")
    if sort != "mcts":
        return Style(tries=_TRIES, slips=_SLIPS.get(sort, 0))
    count, hides = int(simulations or DEFAULT_SIMULATIONS), rules.machine.program.secrecy.flow.hiding.zones
    return Style(max(1, isqrt(count // _PER_SAMPLE)) if hides else 1, simulations=count)
