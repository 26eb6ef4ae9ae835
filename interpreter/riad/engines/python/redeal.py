"""Exchanges, at random, the pieces that one player can't tell apart.

A piece's origin is the lot in which the player last lost track of it. It can now lie wherever there is a piece of that
lot, or of a later one that some of that lot went into. Places and pieces are each taken in an order that the player
could work out, so the truth leaves no trace.
"""

from __future__ import annotations

from collections import defaultdict
from typing import Any

from riad.engines.python.pieces import Pieces
from riad.engines.stream import Stream
from riad.ir.slots import KNOWN, LOT_SHIFT, LOTS, PLACE, PLACE_SHIFT, State

Swaps = dict[int, int]  # which piece takes the place of each
_EXCHANGES = 12  # for each piece, where pieces of several origins compete for places


def redealt(pieces: Pieces, original: State, player: int, stream: Stream) -> tuple[State, Swaps]:
    base = pieces.base
    words = {each.id: original[base + each.id] for each in pieces.model.pieces}
    words = {piece: word for piece, word in words.items() if word >> LOT_SHIFT and not word >> player & 1}
    places = _places(original, words)
    origins = _origins(original, player)
    dealt = _shared_out({piece: origins[piece] for piece in words}, original[LOTS], places, stream)
    swaps: Swaps = {}
    for lot, holders in places.items():
        stream.shuffle(dealt[lot])
        swaps.update(zip(holders, dealt[lot], strict=True))
    state = original.copy()
    for old, new in swaps.items():
        state[base + new] = words[old]
        for token, change in ((old, -1), (new, 1)) if old in pieces.counted else ():
            pieces.count(state, token, words[old] >> PLACE_SHIFT & PLACE, change)
    for slot in {word >> PLACE_SHIFT & PLACE for word in words.values()} - {0}:
        state[slot] = (*map(swaps.get, state[slot], state[slot]),)
    for slot in pieces.referring_slots:
        state[slot] = swapped(state[slot], swaps)
    _move_belongings(pieces, state, swaps)
    for piece in filter(pieces.live.__contains__, swaps):
        pieces.relight(state, piece)
    state[LOTS] = _as_seen_by(original[LOTS], player, pieces.everybody)
    return state, swaps


def swapped(value: Any, swaps: Swaps) -> Any:
    """Of a piece, or of lists of them."""
    return tuple([swapped(item, swaps) for item in value]) if type(value) is tuple else swaps.get(value, value)


def _places(state: State, words: dict[int, int]) -> dict[int, list[int]]:
    """By lot, the pieces that now lie in its places: by zone, and there from the top."""
    places: dict[int, list[int]] = {lot: [] for lot in sorted({word >> LOT_SHIFT for word in words.values()})}
    for slot in sorted({word >> PLACE_SHIFT & PLACE for word in words.values()}):
        held = state[slot] if slot else [piece for piece, word in words.items() if not word >> PLACE_SHIFT & PLACE]
        for piece in filter(words.__contains__, held):
            places[words[piece] >> LOT_SHIFT].append(piece)
    return places


def _origins(state: State, player: int) -> dict[int, int]:
    lots = enumerate(state[LOTS], 1)
    return {each >> PLACE_SHIFT: lot for lot, (_, entrants) in lots for each in entrants if each >> player & 1}


def _shared_out(
    origins: dict[int, int], lots: Any, places: dict[int, list[int]], stream: Stream
) -> dict[int, list[int]]:
    """By lot, the pieces for its places, in the order of their ids."""
    reach = {origin: _reached(origin, lots, places) for origin in set(origins.values())}
    room = {lot: len(holders) for lot, holders in places.items()}
    homes: dict[int, int] = {}

    def make_room(piece: int, tried: set[int]) -> bool:
        """Houses the piece, moving others on if need be. The true deal shows that there is a way."""
        for lot in reach[origins[piece]]:
            if lot not in tried:
                tried.add(lot)
                if room[lot]:
                    room[lot] -= 1
                elif not any(make_room(other, tried) for other in origins if homes.get(other) == lot):
                    continue
                homes[piece] = lot
                return True
        return False

    roaming = [piece for piece, origin in origins.items() if len(reach[origin]) > 1]
    for piece, origin in origins.items():
        if len(reach[origin]) == 1:
            homes[piece] = reach[origin][0]
            room[homes[piece]] -= 1
    for piece in roaming:
        if free := sum([room[lot] for lot in reach[origins[piece]]]):
            pick = stream.below(free)
            for lot in reach[origins[piece]]:
                if (pick := pick - room[lot]) < 0:
                    homes[piece], room[lot] = lot, room[lot] - 1
                    break
        else:
            make_room(piece, set())
    for _ in range(_EXCHANGES * len(roaming) if len({origins[piece] for piece in roaming}) > 1 else 0):
        one, other = roaming[stream.below(len(roaming))], roaming[stream.below(len(roaming))]
        if homes[other] in reach[origins[one]] and homes[one] in reach[origins[other]]:
            homes[one], homes[other] = homes[other], homes[one]
    dealt: dict[int, list[int]] = defaultdict(list)
    for piece in origins:
        dealt[homes[piece]].append(piece)
    return dealt


def _reached(origin: int, lots: Any, places: dict[int, list[int]]) -> list[int]:
    found = {origin}
    for lot, (parents, _) in enumerate(lots[origin:], origin + 1):
        if not found.isdisjoint(parents):
            found.add(lot)
    return [lot for lot in places if lot in found]


def _move_belongings(pieces: Pieces, state: State, swaps: Swaps) -> None:
    """What lies on a piece, or is noted of it, stays in its place."""
    before, own_slots = state.copy(), pieces.own_slots
    for old in sorted(filter(own_slots.__contains__, swaps)):
        for source, target in zip(own_slots[old], own_slots[swaps[old]], strict=True):
            if before[source] != before[target]:
                state[target] = before[source]
                if target in pieces.zones:
                    pieces.relabel(state, target)


def _as_seen_by(lots: Any, player: int, everybody: int) -> Any:
    """What others saw go into a lot would give the true deal away, so they are taken to know what the player does."""

    def seen(entrants: tuple[int, ...]) -> tuple[int, ...]:
        kept = (each for each in entrants if each >> player & 1)
        return tuple(sorted([each & ~KNOWN | everybody for each in kept]))

    return tuple([(tuple(sorted(parents)), seen(entrants)) for parents, entrants in lots])
