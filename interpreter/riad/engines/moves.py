"""Moves, and their stable names."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache, partial
from typing import Any

from riad.compiler.points import DecisionPoint
from riad.ir import nodes as ir
from riad.ir.slots import DECLINED
from riad.ir.types import COUNTED, ListOf, Member, Type
from riad.model import Model
from riad.phrasebook import say

_REMEMBERED = 2000  # for each decision, so that memory stays flat
_OFFERS = 300  # where there are more, few come twice


class Move(str):
    """One answer to a decision. It is its own stable name, so it serves in a clone or sample of the game too.

    `words` says it for people, and `declines` is true of the move that turns an optional decision down.
    """

    __slots__ = ("aliases", "declines", "option", "words")
    words: str
    option: str  # the name without that of the decision
    declines: bool
    aliases: tuple[str, ...]  # other spellings of it, which people may type

    def __reduce__(self) -> tuple[Any, ...]:
        return _move, (str(self), self.option, self.words, self.declines, self.aliases)


def _move(name: str, option: str, words: str, declines: bool = False, aliases: tuple[str, ...] = ()) -> Move:
    move = Move(name)
    move.option, move.words, move.declines, move.aliases = option, words, declines, aliases
    return move


def move_for(model: Model, point: DecisionPoint, answer: Any, *, exact: bool = False) -> Move:
    """With `exact`, a copy is named with its number."""
    decision = point.decision
    question, type_ = decision.question, decision.variable.type
    if answer == DECLINED:
        return _move(f"skip {question.name}", "skip", say("questions.skip"), declines=True)
    if isinstance(decision, ir.Menu):
        name, words = question.labels[answer]
        return _move(name, name, words)
    option = _option(model, answer, type_, exact)
    copy = f" #{option.rpartition('#')[2]}" if exact and "#" in option else ""
    others = model.things[answer].aliases if isinstance(type_, Member) and answer else ()
    aliases = tuple(name for other in others for name in (other, f"{question.name} {other}"))
    return _move(f"{question.name} {option}", option, model.describe(answer, type_) + copy, aliases=aliases)


class Moves:
    """The moves of one decision, by answer."""

    def __init__(self, model: Model, point: DecisionPoint) -> None:
        self.point, self._model = point, model
        self.of = lru_cache(_REMEMBERED)(partial(move_for, model, point))
        self.offered = lru_cache(_OFFERS)(self._offered)

    def _offered(self, answers: tuple[Any, ...]) -> tuple[Move, ...]:
        moves = tuple(map(self.of, answers))
        if not self.point.ambiguous or len({*moves}) == len(moves):
            return moves
        alike = Counter(moves)
        return tuple(
            [move if alike[move] == 1 else self.of(each, exact=True) for move, each in zip(moves, answers, strict=True)]
        )


def _option(model: Model, value: Any, type_: Type, exact: bool) -> str:
    if (isinstance(type_, Member) or type_ == COUNTED) and value:
        thing = model.things[value]
        return thing.name if exact and type_ != COUNTED else thing.label if exact else thing.entry
    if isinstance(type_, ListOf):
        return "+".join(_option(model, item, type_.item, exact) for item in value) or "empty"
    return model.spell(value, type_)
