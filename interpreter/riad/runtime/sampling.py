"""Redraws all that one player can't know: hidden places, others' secret choices, and chance still to come."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from itertools import compress
from random import Random
from typing import Any

from riad.compiler.points import Frames, Point
from riad.diagnostics import RulesError
from riad.ir import slots
from riad.ir.slots import HISTORY, QUEUE, TOGETHER, State
from riad.ir.types import ListOf, Member, Type
from riad.model import Model
from riad.primitives.history import decisions_in
from riad.primitives.pieces import GROUP_SHIFT, PLACE, PLACE_SHIFT, Pieces
from riad.runtime.codes import STUCK
from riad.runtime.machine import Machine, Position

_ATTEMPTS = 500

Swaps = dict[int, int]  # for each piece that is redealt, the one that takes its place
Redeal = Callable[[State], tuple[State, Swaps]]


def sampled(machine: Machine, position: Position, player: int, random: Random, first: Redeal | None = None) -> Position:
    """A redeal in which the player to move couldn't have come this far is thrown back. `first` makes the first try."""
    secrets = position.state[TOGETHER]
    for attempt in range(_ATTEMPTS):
        source = secrets or position
        state, swaps = first(source.state) if first and not attempt else redealt(machine, source.state, player, random)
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


def redealt(machine: Machine, original: State, player: int, random: Random) -> tuple[State, Swaps]:
    """A copy of the state, with the pieces that the player can't tell apart exchanged at random."""
    state, pieces = original.copy(), machine.pieces
    base, bit = pieces.base, 1 << player
    groups: dict[int, list[int]] = defaultdict(list)
    lots: dict[int, list[int]] = defaultdict(list)
    for piece, word in enumerate(piece_words(pieces, state), pieces.first):
        if not word & bit and word >> GROUP_SHIFT:
            groups[word >> GROUP_SHIFT].append(piece)
            lots[word >> PLACE_SHIFT].append(piece)

    # Places and pieces are each put in an order that the player could work out, so the truth leaves no trace.
    swaps: Swaps = {}
    draw = random.random
    for group in groups.values():
        group.sort(key=lambda _: draw())
    for lot in sorted(lots):
        place, holders, group = lot & PLACE, lots[lot], groups[lot >> GROUP_SHIFT - PLACE_SHIFT]
        if place:
            held = original[place]
            holders = list(held) if len(held) == len(holders) else sorted(holders, key=held.index)
        swaps.update(zip(holders, group, strict=False))
        del group[: len(holders)]
    for old, new in swaps.items():
        state[base + new] = original[base + old]
    places = {lot & PLACE for lot in lots} - {0}
    for place in places:
        state[place] = tuple(map(swaps.get, original[place], original[place]))
    for slot, type_ in pieces.referring_slots if swaps else ():
        if state[slot]:
            state[slot] = _swapped(state[slot], type_, swaps)
    _move_belongings(pieces, state, swaps)
    if any(pieces.zones[place].active for place in places):
        for piece in swaps:
            pieces.relight(state, piece)
    return state, swaps


def piece_words(pieces: Pieces, state: State) -> list[int]:
    first = pieces.base + pieces.first
    return state[first : first + len(pieces.model.pieces)]


def _move_belongings(pieces: Pieces, state: State, swaps: Swaps) -> None:
    """What lies on a piece, or is noted of it, stays in its place."""
    if swaps.keys().isdisjoint(compress(pieces.owners, pieces.belongings(state))):
        return
    before, own_slots = state.copy(), pieces.own_slots
    for old in filter(own_slots.__contains__, swaps):
        for source, target in zip(own_slots[old], own_slots[swaps[old]], strict=True):
            if before[source] != before[target]:
                state[target] = before[source]
                if target in pieces.zones:
                    pieces.relabel(state, target)


def _swapped(value: Any, type_: Type, swaps: Swaps) -> Any:
    if isinstance(type_, Member):
        return swaps.get(value, value)
    if isinstance(type_, ListOf) and isinstance(value, tuple):
        return tuple([_swapped(item, type_.item, swaps) for item in value])
    return value


def _swapped_frames(machine: Machine, frames: Frames, swaps: Swaps) -> Frames:
    swapped = list(frames)
    for depth, frame in enumerate(frames):
        for at, type_ in _piece_locals(machine.points[frame[0]], machine.model):
            frame = swapped[depth] = (*frame[:at], _swapped(frame[at], type_, swaps), *frame[at + 1 :])
    return tuple(swapped)


@lru_cache(maxsize=4096)
def _piece_locals(point: Point, model: Model) -> list[tuple[int, Type]]:
    """The places in a frame that can hold a piece."""

    def holds_pieces(type_: Type) -> bool:
        if isinstance(type_, ListOf):
            return holds_pieces(type_.item)
        return isinstance(type_, Member) and bool(model.kinds[type_.kind].zones)

    return [(at, local.type) for at, local in enumerate(point.locals, 1) if holds_pieces(local.type)]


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
