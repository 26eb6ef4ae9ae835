"""Redraws all that one player can't know: hidden places, others' secret choices, and chance still to come."""

from __future__ import annotations

from riad.compiler.points import Frames
from riad.diagnostics import RulesError
from riad.engines.codes import STUCK
from riad.engines.python.history import decisions_in
from riad.engines.python.machine import Machine, Position, SecretRound
from riad.engines.python.redeal import Swaps, redealt, swapped
from riad.engines.stream import Stream
from riad.ir import slots
from riad.ir.slots import HISTORY, QUEUE, TOGETHER, State

ATTEMPTS = 500


def sampled(machine: Machine, position: Position, player: int, seed: int) -> Position:
    """A redeal in which the player to move couldn't have come this far is thrown back."""
    secrets, stream = position.state[TOGETHER], Stream(seed)
    for _ in range(ATTEMPTS):
        source = secrets or position
        state, swaps = redealt(machine.pieces, source.state, player, stream)
        state[slots.SEED] = stream.next() >> 2
        state[HISTORY] = state[slots.LOG] = state[slots.SCRIPT] = state[slots.WATCH] = state[slots.ASKS_ALL] = None
        state[QUEUE] = _swapped_frames(machine, state[QUEUE], swaps)
        stack = _swapped_frames(machine, source.stack, swaps)
        if secrets:
            found = _chosen_again(machine, position, state, stack, player, stream)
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
    holds_pieces, points = machine.model.holds_pieces, machine.program.points
    return tuple(
        (
            number,
            *(
                swapped(value, swaps) if holds_pieces(local.type) else value
                for local, value in zip(points[number].locals, values, strict=True)
            ),
        )
        for number, *values in frames
    )


def _chosen_again(
    machine: Machine, real: Position, state: State, stack: Frames, player: int, stream: Stream
) -> Position | None:
    """Plays the round of secret choices anew: the player's own as they were, the others' at random."""
    own = [each.answer for each in decisions_in(real.state, real.state[TOGETHER].state) if each.player == player]
    state[TOGETHER] = secrets = SecretRound(state.copy(), stack)
    position = machine.begin(state, stack)
    while position.state[TOGETHER] is secrets:
        if position.player == real.player and not own:
            return position
        if position.player != player:
            position = machine.answer(position, stream.below(len(position.moves)))
        elif own and own[0] in position.answers:
            position = machine.answer(position, position.answers.index(own.pop(0)))
        else:
            break
    return None
