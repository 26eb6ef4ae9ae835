"""Exchanges, at random, the pieces that one player can't tell apart."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from itertools import compress
from random import Random
from typing import Any, NamedTuple

from riad.engines.python.pieces import GROUP_SHIFT, PLACE, PLACE_SHIFT, Pieces
from riad.ir.slots import State, reader
from riad.ir.types import ListOf, Member, Type

Swaps = dict[int, int]


class Deal(NamedTuple):
    """Which piece takes the place of which, the slots that this changes, and the pieces whose rules it may move."""

    swaps: Swaps
    writes: dict[int, Any]
    to_relight: Sequence[int]


class Unknown:
    """The pieces of one kind that a player can't place, by the groups in which they were shuffled.

    Places and pieces are each put in an order that the player could work out, so the truth leaves no trace.
    """

    def __init__(self, pieces: Pieces, state: State, ids: range, player: int) -> None:
        base, bit = pieces.base, 1 << player
        lots: dict[int, list[int]] = defaultdict(list)
        for piece in ids:
            if not (word := state[base + piece]) & bit:
                lots[word >> PLACE_SHIFT].append(piece)
        holders: dict[int, list[int]] = defaultdict(list)
        self._zones: dict[int, tuple[int, ...]] = {}
        for lot in sorted(lots):
            if group := lot >> GROUP_SHIFT - PLACE_SHIFT:
                if place := lot & PLACE:
                    held = self._zones[place] = state[place]
                    holders[group] += held if len(held) == len(lots[lot]) else sorted(lots[lot], key=held.index)
                else:
                    holders[group] += lots[lot]
        groups = sorted(holders.values(), key=min)
        self._groups = [sorted(group) for group in groups]
        self._holders = [piece for group in groups for piece in group]
        self._words = {piece: state[base + piece] for piece in self._holders}
        self._base = base
        self._active = any(pieces.zones[place].active for place in self._zones)
        self.count = len(self._holders)
        self.read_zones = reader([*self._zones])
        self.held = self.read_zones(state)

    def dealt(self, draws: Sequence[float]) -> Deal:
        """`draws` has a random number for each piece."""
        dealt: list[int] = []
        for group in self._groups:
            ranks = dict(zip(group, draws[len(dealt) :], strict=False))
            dealt += sorted(group, key=ranks.__getitem__)
        swaps, words, base = dict(zip(self._holders, dealt, strict=True)), self._words, self._base
        writes: dict[int, Any] = {base + new: words[old] for old, new in swaps.items() if words[old] != words[new]}
        for place, held in self._zones.items():
            writes[place] = (*map(swaps.get, held, held),)
        return Deal(swaps, writes, dealt if self._active else ())


def kinds_of(pieces: Pieces) -> list[range]:
    """The ids of each kind of piece."""
    kinds = dict.fromkeys(thing.kind for thing in pieces.model.pieces)
    return [range(kind.members[0].id, kind.members[-1].id + 1) for kind in kinds]


def redealt(pieces: Pieces, original: State, player: int, random: Random) -> tuple[State, Swaps]:
    kinds = (Unknown(pieces, original, ids, player) for ids in kinds_of(pieces))
    deal = joined([kind.dealt([random.random() for _ in range(kind.count)]) for kind in kinds])
    return carried_out(deal, pieces, original), deal.swaps


def joined(deals: list[Deal]) -> Deal:
    whole = Deal({}, {}, [piece for deal in deals for piece in deal.to_relight])
    for deal in deals:
        whole.swaps.update(deal.swaps)
        whole.writes.update(deal.writes)
    return whole


def carried_out(deal: Deal, pieces: Pieces, original: State) -> State:
    state, swaps = original.copy(), deal.swaps
    if not swaps:
        return state
    for slot, content in deal.writes.items():
        state[slot] = content
    for slot, type_ in pieces.referring_slots:
        if state[slot]:
            state[slot] = swapped(state[slot], type_, swaps)
    _move_belongings(pieces, state, swaps)
    for piece in deal.to_relight:
        pieces.relight(state, piece)
    return state


def _move_belongings(pieces: Pieces, state: State, swaps: Swaps) -> None:
    """What lies on a piece, or is noted of it, stays in its place."""
    if all(swaps.keys().isdisjoint(compress(owners, state[slots])) for slots, owners in pieces.belongings):
        return
    before, own_slots = state.copy(), pieces.own_slots
    for old in filter(own_slots.__contains__, swaps):
        for source, target in zip(own_slots[old], own_slots[swaps[old]], strict=True):
            if before[source] != before[target]:
                state[target] = before[source]
                if target in pieces.zones:
                    pieces.relabel(state, target)


def swapped(value: Any, type_: Type, swaps: Swaps) -> Any:
    if isinstance(type_, Member):
        return swaps.get(value, value)
    if isinstance(type_, ListOf) and isinstance(value, tuple):
        return tuple([swapped(item, type_.item, swaps) for item in value])
    return value
