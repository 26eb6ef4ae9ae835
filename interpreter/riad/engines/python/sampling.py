"""Redraws all that one player can't know: hidden places, others' secret choices, and chance still to come."""

from __future__ import annotations

from collections.abc import Callable
from random import Random

from riad.compiler.points import Frames
from riad.diagnostics import RulesError
from riad.engines.codes import STUCK
from riad.engines.python.history import decisions_in
from riad.engines.python.machine import Machine, Position
from riad.engines.python.redeal import Swaps, redealt, swapped
from riad.ir import slots
from riad.ir.slots import HISTORY, QUEUE, TOGETHER, State

_ATTEMPTS = 500

Redeal = Callable[[State], tuple[State, Swaps]]


def sampled(machine: Machine, position: Position, player: int, random: Random, first: Redeal | None = None) -> Position:
    """A redeal in which the player to move couldn't have come this far is thrown back. `first` makes the first try."""
    secrets = position.state[TOGETHER]
    for attempt in range(_ATTEMPTS):
        source = secrets or position
        if first and not attempt:
            state, swaps = first(source.state)
        else:
            state, swaps = redealt(machine.pieces, source.state, player, random)
        state[slots.SEED] = random.getrandbits(62)
        state[HISTORY] = state[slots.LOG] = state[slots.SCRIPT] = state[slots.WATCH] = None
        state[QUEUE] = _swapped_frames(machine, state[QUEUE], swaps)
        stack = _swapped_frames(machine, source.stack, swaps)
        if secrets:
            found = _chosen_again(machine, position, state, stack, player, random)
        elif position.player in (0, player):
            found = Position(state, stack, *position[2:])
        else:
            found = machine.reopened(state, stack)
            found = found if found.answers else None
        if found:
            return found
    place = machine.points[position.stack[0][0]].span
    raise RulesError(STUCK.at(place, "no redeal of the hidden components lets the player to move finish this action"))


def _swapped_frames(machine: Machine, frames: Frames, swaps: Swaps) -> Frames:
    found, points = list(frames), machine.program.points
    for depth, frame in enumerate(frames):
        point = points[frame[0]]
        if point.with_pieces is None:
            point.with_pieces = tuple(
                at for at, local in enumerate(point.locals) if machine.model.holds_pieces(local.type)
            )
        for at in point.with_pieces:
            value = swapped(frame[at + 1], point.locals[at].type, swaps)
            frame = found[depth] = (*frame[: at + 1], value, *frame[at + 2 :])
    return tuple(found)


def _chosen_again(
    machine: Machine, real: Position, state: State, stack: Frames, player: int, random: Random
) -> Position | None:
    """Plays the round of secret choices anew: the player's own as they were, the others' at random."""
    own = [move for move, who, _ in decisions_in(real.state, real.state[TOGETHER].state) if who == player]
    state[TOGETHER] = secrets = type(real.state[TOGETHER])(state.copy(), stack)
    position = machine.begin(state, stack)
    while position.state[TOGETHER] is secrets:
        if position.player == real.player and not own:
            return position
        if position.player != player:
            position = machine.answer(position, random.randrange(len(position.moves)))
        elif own and own[0] in position.moves:
            position = machine.answer(position, position.moves.index(own.pop(0)))
        else:
            break
    return None
