"""Lets a game be pickled. Its rules go with it, and are loaded again where it is unpickled."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from riad.engines.python.events import oldest_first
from riad.engines.python.machine import Machine, Position, SecretRound
from riad.ir.slots import BUDGET, HISTORY, LEDGER, LOG, SEED, TOGETHER, WATCH, State
from riad.runtime.game import Game, Record
from riad.runtime.handouts import replayed


def reduced(game: Game) -> tuple[Any, ...]:
    """A log refers to the rules throughout, so a game that keeps one is played again."""
    state = game.position.state
    if state[LOG] is None:
        return _from_position, (game.machine, _flat(state), *game.position[1:])
    made = [record for record in game.history if record.sort in ("move", "gift")]
    return _from_moves, (game.machine, game.players, state[SEED], state[WATCH] is not None, made)


def _from_moves(machine: Machine, players: int, seed: int, watch: bool, made: list[Record]) -> Game:
    state = machine.blank(players, seed, log=True, watch=watch)
    return replayed(Game(machine, machine.begin(state, machine.frames("start", "setup", "play"))), made)


def _flat(state: State) -> State:
    """Linked lists are too deep for pickle, and a decision goes by its point's number."""
    flat = state.copy()
    flat[BUDGET], flat[LEDGER] = None, oldest_first(state[LEDGER])
    secrets = state[TOGETHER]
    entries = oldest_first(state[HISTORY], secrets and secrets.state[HISTORY])
    flat[HISTORY] = [(entry[0].point.number, *entry[1:]) if type(entry) is tuple else entry for entry in entries]
    flat[TOGETHER] = secrets and SecretRound(_flat(secrets.state), secrets.stack)
    return flat


def _from_position(machine: Machine, flat: State, *rest: Any) -> Game:
    return Game(machine, Position(_linked_again(machine, flat), *rest))


def _linked_again(machine: Machine, state: State) -> State:
    if secrets := state[TOGETHER]:
        _linked_again(machine, secrets.state)
    moves = machine.plain.moves
    entries = ((moves[entry[0]], *entry[1:]) if type(entry) is tuple else entry for entry in state[HISTORY])
    state[HISTORY], state[LEDGER] = _linked(entries, secrets and secrets.state[HISTORY]), _linked(state[LEDGER], None)
    return state


def _linked(entries: Iterable[Any], older: Any) -> Any:
    for entry in entries:
        older = entry, older
    return older
