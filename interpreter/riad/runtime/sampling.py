"""Redraws all that one player can't know: hidden places, others' secret choices, and chance still to come."""

from __future__ import annotations

from collections import defaultdict
from random import Random
from typing import Any

from riad.compiler.points import Frames
from riad.diagnostics import RulesError
from riad.ir import slots
from riad.ir.slots import HISTORY, QUEUE, TOGETHER, State
from riad.ir.types import ListOf, Member, Type
from riad.primitives.pieces import GROUP_SHIFT, PLACE, PLACE_SHIFT
from riad.primitives.records import Outcome, oldest_first
from riad.runtime.codes import STUCK
from riad.runtime.machine import Machine, Position

_ATTEMPTS = 500


def sampled(machine: Machine, position: Position, player: int, random: Random) -> Position:
    """A redeal in which the player to move couldn't have come this far is thrown back."""
    secrets = position.state[TOGETHER]
    for _ in range(_ATTEMPTS):
        source = secrets or position
        state, stack = _redealt(machine, source.state, source.stack, player, random)
        if secrets:
            found = _chosen_again(machine, position, state, stack, player, random)
        elif position.player in (0, player):
            found = position._replace(state=state, stack=stack)
        else:
            found = machine.reopened(state, stack)
            found = found if found.answers else None
        if found:
            return found
    place = machine.points[position.stack[0][0]].span
    raise RulesError(STUCK.at(place, "no redeal of the hidden components lets the player to move finish this action"))


def _redealt(machine: Machine, original: State, stack: Frames, player: int, random: Random) -> tuple[State, Frames]:
    state = original.copy()
    state[slots.SEED] = random.getrandbits(62)
    state[HISTORY] = state[slots.LOG] = state[slots.SCRIPT] = state[slots.WATCH] = None
    pieces, model = machine.pieces, machine.model
    base, bit = pieces.base, 1 << player
    groups = defaultdict(list)
    for piece, word in enumerate(state[base + pieces.first : base + pieces.first + len(model.pieces)], pieces.first):
        if not word & bit and word >> GROUP_SHIFT:
            groups[word >> GROUP_SHIFT].append(piece)

    def position_of(piece: int) -> tuple[int, int]:
        place = original[base + piece] >> PLACE_SHIFT & PLACE
        return place, original[place].index(piece) if place else 0

    # Places and pieces are each put in an order that the player could work out, so the truth leaves no trace.
    swaps: dict[int, int] = {}
    for group in groups.values():
        holders = sorted(group, key=position_of)
        random.shuffle(group)
        swaps.update(zip(holders, group, strict=True))
    if not swaps:
        return state, stack
    for place in {original[base + piece] >> PLACE_SHIFT & PLACE for piece in swaps} - {0}:
        state[place] = tuple([swaps.get(piece, piece) for piece in original[place]])
    for slot, type_ in pieces.referring_slots:
        state[slot] = _swapped(state[slot], type_, swaps)
    before = state.copy()
    for old, new in swaps.items():
        state[base + new] = original[base + old]
        for source, target in zip(pieces.own_slots.get(old, ()), pieces.own_slots.get(new, ()), strict=True):
            state[target] = before[source]
            if target in pieces.zones:
                pieces.relabel(state, target)
    for piece in swaps:
        if model.things[piece].live_bit:
            pieces.relight(state, piece)
    state[QUEUE] = _swapped_frames(machine, state[QUEUE], swaps)
    return state, _swapped_frames(machine, stack, swaps)


def _swapped(value: Any, type_: Type, swaps: dict[int, int]) -> Any:
    if isinstance(type_, Member):
        return swaps.get(value, value)
    if isinstance(type_, ListOf) and isinstance(value, tuple):
        return tuple([_swapped(item, type_.item, swaps) for item in value])
    return value


def _swapped_frames(machine: Machine, frames: Frames, swaps: dict[int, int]) -> Frames:
    return tuple(
        (
            number,
            *(
                _swapped(value, local.type, swaps)
                for value, local in zip(values, machine.points[number].locals, strict=True)
            ),
        )
        for number, *values in frames
    )


def _chosen_again(
    machine: Machine, real: Position, state: State, stack: Frames, player: int, random: Random
) -> Position | None:
    """Plays the round of secret choices anew: the player's own as they were, the others' at random."""
    since = oldest_first(real.state[HISTORY], real.state[TOGETHER].state[HISTORY])
    own = [entry[0] for entry in since if not isinstance(entry, Outcome) and entry[1] == player]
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
