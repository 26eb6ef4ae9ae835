"""Moves, and their stable names."""

from __future__ import annotations

from typing import Any

from riad.compiler.points import DecisionPoint
from riad.ir import nodes as ir
from riad.ir.slots import DECLINED
from riad.ir.types import COUNTED, ListOf, Member, Type
from riad.model import Model

_REMEMBERED = 2000  # for each decision, so that memory stays flat
_OFFERS = 300  # where there are more, few come twice


class Move(str):
    """One answer to a decision. It is its own stable name, so it serves in a clone or sample of the game too.

    `words` says it for people, and `declines` is true of the move that turns an optional decision down.
    """

    __slots__ = ("declines", "option", "words")
    words: str
    option: str  # the name without that of the decision
    declines: bool

    def __reduce__(self) -> tuple[Any, ...]:
        return _move, (str(self), self.option, self.words, self.declines)


def _move(name: str, option: str, words: str, declines: bool = False) -> Move:
    move = Move(name)
    move.option, move.words, move.declines = option, words, declines
    return move


def move_for(model: Model, point: DecisionPoint, answer: Any, *, exact: bool = False) -> Move:
    """With `exact`, a copy is named with its number."""
    decision = point.decision
    question, type_ = decision.question, decision.variable.type
    if answer == DECLINED:
        return _move(f"skip {question.name}", "skip", "no, skip this", declines=True)
    if isinstance(decision, ir.Menu):
        name, words = question.labels[answer]
        return _move(name, name, words)
    option = _option(model, answer, type_, exact)
    copy = f" #{option.rpartition('#')[2]}" if exact and "#" in option else ""
    return _move(f"{question.name} {option}", option, model.describe(answer, type_) + copy)


def known_move(model: Model, point: DecisionPoint, answer: Any) -> Move:
    """Copies share one move, so that fewer objects are in play."""
    known = point.moves
    if len(known) > _REMEMBERED:
        known.clear()
    move: Move | None = known.get(answer)
    if move is None:
        made = move_for(model, point, answer)
        move = known[answer] = known.setdefault((made, made.words), made)
    return move


def moves_for(model: Model, point: DecisionPoint, answers: tuple[Any, ...]) -> tuple[Move, ...]:
    known = point.moves
    try:
        moves = (*map(known.__getitem__, answers),)
    except KeyError:
        moves = tuple([known_move(model, point, answer) for answer in answers])
    if point.ambiguous and len({*moves}) < len(moves):
        pairs = zip(moves, answers, strict=True)
        moves = tuple([move if moves.count(move) == 1 else _exact_move(model, point, each) for move, each in pairs])
    if len(point.offers) < _OFFERS:
        point.offers[answers] = moves
    return moves


def _exact_move(model: Model, point: DecisionPoint, answer: Any) -> Move:
    key = ("exact", answer)
    move: Move = point.moves.get(key) or point.moves.setdefault(key, move_for(model, point, answer, exact=True))
    return move


def _option(model: Model, value: Any, type_: Type, exact: bool) -> str:
    if (isinstance(type_, Member) or type_ == COUNTED) and value:
        thing = model.things[value]
        return thing.name if exact and type_ != COUNTED else thing.label if exact else thing.entry
    if isinstance(type_, ListOf):
        return "+".join(_option(model, item, type_.item, exact) for item in value) or "empty"
    return model.spell(value, type_)
