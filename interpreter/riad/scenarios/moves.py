"""Finds the moves that a scenario names, past the decisions that it leaves unsaid.

The game here stops at every decision, forced ones too.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from riad.diagnostics import Diagnostic, RulesError, did_you_mean
from riad.engines.codes import RUNAWAY
from riad.engines.moves import Move, move_for
from riad.ir import nodes as ir
from riad.ir import traversal
from riad.ir.types import COUNTED, NUMBER, ListOf, Member, Type
from riad.model import Model
from riad.reading import Scalar
from riad.runtime.accessors import open_decision
from riad.runtime.game import Game
from riad.scenarios.codes import BAD_SCENARIO, NOT_OFFERED

_MOST_UNSAID = 2000
_MOST_SHOWN = 30


def is_forced(game: Game) -> bool:
    return len(game.position.moves) == 1


def unsaid(game: Game) -> Iterator[Game]:
    """The game, and where it goes while forced moves are made and options declined. The last is over or waits."""
    for _ in range(_MOST_UNSAID):
        yield game
        moves = game.position.moves
        if not (is_forced(game) or (moves and moves[-1].declines)):
            return
        game = after(game, moves[-1])
    span = open_decision(game).span
    raise RulesError(RUNAWAY.at(span, "this is asked again and again"))


def after(game: Game, move: str) -> Game:
    following = game.clone()
    following.apply(move)
    return following


def offered_as(game: Game, name: Scalar) -> Move | None:
    """The move that goes by this name at this decision."""
    wanted, position = _tidy(name.text), game.position
    if not game.is_over and "#" in wanted:  # the game gives a copy's number only where it must
        point = open_decision(game)
        for move, answer in zip(position.moves, position.answers, strict=True):
            if wanted in _names(move_for(game.machine.model, point, answer, exact=True)):
                return move
    for loosen in (str, _without_modules, _without_copies):
        for move in position.moves:
            if wanted in map(loosen, _names(move)):
                return move
    return None


def each_offered_as(game: Game, names: list[Scalar]) -> dict[Scalar, Move | None]:
    """The same for many names, without going through thousands of moves for each."""
    spelt = {each: move for move in reversed(game.position.moves) for each in _names(move) if "#" not in each}
    return {name: spelt.get(_tidy(name.text)) or offered_as(game, name) for name in names}


def find(game: Game, name: Scalar, following: Scalar | None = None) -> tuple[Game, Move] | None:
    """The first decision ahead that offers the move, and the move.

    A forced move that has the name of one in the next real decision gives way to it, unless that one is optional or
    offers the following move too.
    """
    forced = None
    for ahead in unsaid(game):
        move = offered_as(ahead, name)
        if move and not is_forced(ahead):
            optional = ahead.position.moves[-1].declines
            claimed = forced and not move.declines and (optional or (following and _follows(forced, following)))
            return forced if claimed else (ahead, move)
        if forced and not is_forced(ahead):
            break
        if move and not forced:
            forced = ahead, move
    return forced


def _follows(forced: tuple[Game, Move], following: Scalar) -> bool:
    return any(offered_as(ahead, following) for ahead in unsaid(after(*forced)))


def not_offered(game: Game, name: Scalar) -> Diagnostic:
    passed = list(unsaid(game))
    reasons = [
        (obstacle.span, f"because {obstacle.text}")
        for ahead in passed
        for obstacle in ahead.why_not(_as_named(ahead, name), all_knowing=True)
    ]
    real = [ahead for ahead in passed if not ahead.is_over and not is_forced(ahead)]
    offers = [f"{mover(ahead)} is offered: {listing(ahead)}" for ahead in real[:3]]
    if passed[-1].is_over:
        offers.append("no decision is left")
    known = [spelling for ahead in passed for move in ahead.position.moves for spelling in _names(move)]
    hint = "" if reasons or is_known(game.machine.model, name) else did_you_mean(name.text, known)
    message = f"`{name.text}` isn't offered; {'; after that, '.join(offers)}"
    return NOT_OFFERED.at(name.span, message, hint, dict.fromkeys(reasons))


def _as_named(game: Game, name: Scalar) -> str:
    """The name as the game spells it, with its module's."""
    wanted = _tidy(name.text)
    if game.is_over:
        return wanted
    spellings = _decision_names(game.machine.model, open_decision(game).decision)
    return next((each for each in spellings if wanted in (_tidy(each), _without_modules(_tidy(each)))), wanted)


def mover(game: Game) -> str:
    return "none" if game.current_player is None else f"player{game.current_player + 1}"


def listing(game: Game) -> str:
    moves = game.position.moves
    return ", ".join([*moves[:_MOST_SHOWN], *(["..."] if len(moves) > _MOST_SHOWN else [])])


def is_known(model: Model, name: Scalar) -> bool:
    """Whether any decision of the rules could have a move of this name."""
    wanted = _without_copies(_tidy(name.text))
    names = _all_names(model)
    return wanted in names or re.sub(r"-?[0-9]+$", "0", wanted) in names or ("+" in wanted and "+" in names)


def unknown(model: Model, name: Scalar) -> Diagnostic:
    message = f"no decision of this game has a move `{name.text}`, so it could never be legal"
    return BAD_SCENARIO.at(name.span, message, did_you_mean(name.text, _all_names(model)))


@lru_cache(maxsize=8)
def _all_names(model: Model) -> frozenset[str]:
    nodes = (node for routine in model.routines for node in traversal.walk(routine.body))
    names = (name for node in nodes if isinstance(node, ir.Decide) for name in _decision_names(model, node))
    return frozenset(_without_modules(_tidy(name)) for name in names)


def _decision_names(model: Model, decision: ir.Decide) -> Iterator[str]:
    question = decision.question
    yield from ("skip", f"skip {question.name}")
    yield from (name for name, _ in question.labels)
    for option in _options(model, decision.variable.type) if isinstance(decision, ir.Choose) else ():
        yield from (option, f"{question.name} {option}")


def _options(model: Model, type_: Type) -> list[str]:
    """0 stands for any number, and + for any list."""
    if isinstance(type_, ListOf):
        return ["+", "empty", *_options(model, type_.item)]
    if isinstance(type_, Member):
        return ["none", *(name for thing in model.kinds[type_.kind].members for name in (thing.entry, *thing.aliases))]
    if type_ == COUNTED:
        return [name for thing in model.things.values() if thing.stock for name in (thing.entry, thing.label)]
    return ["0"] if type_ == NUMBER else ["true", "false"]


def _names(move: Move) -> tuple[str, ...]:
    return _tidy(move), _tidy(move.option), *move.aliases


def _tidy(name: str) -> str:
    return " ".join(name.lower().split())


def _without_modules(name: str) -> str:
    return re.sub(r"[\w-]+/", "", name)


def _without_copies(name: str) -> str:
    return re.sub(r"#[0-9]+", "", _without_modules(name))
