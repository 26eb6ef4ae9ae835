"""Moves that one player is never to make, unless there is no other. runtime/bans.c is the native side."""

from __future__ import annotations

from typing import NamedTuple

from riad.compiler.points import DecisionPoint
from riad.engines.outcomes import chooses_thing
from riad.ir.values import Value


class Ban(NamedTuple):
    """`things` may not be chosen in any decision. Each of `answers` comes with the number of its decision's point."""

    things: frozenset[int]
    answers: frozenset[tuple[int, int]]
    player: int = 0

    def forbids(self, point: DecisionPoint, player: int, answer: Value) -> bool:
        is_thing = chooses_thing(point.decision) and answer in self.things
        return player == self.player and (is_thing or (point.number, answer) in self.answers)

    @property
    def as_value(self) -> Value:
        return self.player, tuple(self.things), tuple(part for each in self.answers for part in each)
