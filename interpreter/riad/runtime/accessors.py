"""What Riad's own tools may read of a game or a state. They never index a state themselves.

These know everything. What a seat may be told is in knowledge.py.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from riad.compiler.points import DecisionPoint
from riad.diagnostics import RulesError
from riad.engines.python.events import newest_first, oldest_first
from riad.engines.python.history import Decided, Gift, Outcome, history_of
from riad.engines.python.machine import Machine, Position
from riad.ir import slots
from riad.ir.types import Type
from riad.model import Model, Site, Store, Thing
from riad.runtime.game import Game

__all__ = ["Decided", "Gift", "Outcome", "State", "history_of"]

State = slots.State


class Turn(NamedTuple):
    """A call that a phase made: by whom, with what, and the state just before it."""

    site: Site
    player: int
    arguments: tuple[tuple[Any, Type], ...]
    start: State


def state_of(game: Game) -> State:
    return game.position.state


def stopped_in(game: Game, move: str) -> Game:
    """The game as it stood when the move met its fault."""
    state = game.position.state.copy()
    with suppress(RulesError):
        game.machine.answer(game.position, game.position.moves.index(move), state)
    return at_rest(game.machine, state)


def at_rest(machine: Machine, state: State) -> Game:
    """A game to ask about a state, with no decision open."""
    return Game(machine, Position(state, (), 0, (), ()))


def seed_of(game: Game) -> int:
    return int(state_of(game)[slots.SEED])


def keeps_log(game: Game) -> bool:
    return state_of(game)[slots.LOG] is not None


def in_secret_round(game: Game) -> bool:
    return bool(state_of(game)[slots.TOGETHER])


def open_decision(game: Game) -> DecisionPoint:
    return game.machine.points[game.position.stack[0][0]]


def answers(game: Game) -> list[Any]:
    """The value that each legal move stands for; None for the move that declines."""
    return [None if answer == slots.DECLINED else answer for answer in game.position.answers]


def alike(game: Game, thing: Thing) -> list[Thing]:
    """The things that nothing tells apart from this one, which so make one move with it."""
    pieces, state = game.machine.pieces, state_of(game)

    def traits(each: Thing) -> tuple[Any, ...]:
        place = pieces.place(state, each.id) if each.kind.zones else 0
        return place, [state[slot] for slot in pieces.own_slots.get(each.id, ())]

    return [each for each in thing.kind.members if each.alike == thing.alike and traits(each) == traits(thing)]


def turn_began(game: Game, since: Game) -> bool:
    events = newest_first(state_of(game)[slots.LOG], state_of(since)[slots.LOG])
    return any(event.sort == "begin" for event in events)


def open_turn(game: Game) -> Turn | None:
    """The innermost that has begun and not ended. It needs a log."""
    begun = []
    for event in oldest_first(state_of(game)[slots.LOG]):
        if event.sort == "begin":
            begun.append(event)
        elif event.sort == "end" and begun:
            begun.pop()
    if not begun:
        return None
    site, start = begun[-1].subject
    return Turn(site, begun[-1].actor, tuple(zip(begun[-1].values, begun[-1].parts, strict=True)), start)


def player_count(state: State) -> int:
    return len(state[slots.PLAYERS])


def chance_uses(state: State) -> dict[str, int]:
    """How often each source of chance has been used."""
    return dict(state[slots.STREAM_USES])


def content(state: State, slot: int) -> Any:
    """What a variable, stock or zone holds, by the slot that the model gives it."""
    return state[slot]


def differences(model: Model, before: State, now: State) -> Iterator[tuple[Store, int, tuple[Thing, ...]]]:
    """The slots of stores that have changed, each with the things that it is for. Empty seats are left out."""
    for store in (store for store in model.stores if store not in model.token_zones):
        for slot, index in store.slots():
            if before[slot] != now[slot] and not (store.per_player and index[-1].id > player_count(now)):
                yield store, slot, index
