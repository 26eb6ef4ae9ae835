"""Moving components between zones, and who knows where each one is.

A piece's slot packs three things: the players who know its place, the slot of its zone (0 for the box), and its
group. Pieces of one group were shuffled together, so whoever doesn't know their places can't tell them apart.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import filterfalse
from operator import itemgetter
from typing import Any

from riad.engines.python import chance
from riad.ir.limits import LONG_LIST, Fault, spend
from riad.ir.slots import GROUPS, LEARNED, LIVE, MAX_PLAYERS, PLAYERS, State
from riad.ir.types import ListOf, Member, Type
from riad.model import Model

PLACE_SHIFT = MAX_PLAYERS + 1
GROUP_SHIFT = PLACE_SHIFT + 20
KNOWN = (1 << PLACE_SHIFT) - 1
PLACE = (1 << 20) - 1
# Masks are positive, since Python is slow with negative ones.
_UNGROUPED = (1 << GROUP_SHIFT) - 1
_GROUP = _UNGROUPED << GROUP_SHIFT
_NOT_PLACE = _GROUP | KNOWN


class Pieces:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.base = model.pieces_slot
        self.everybody = model.everybody
        self.zones = model.zones
        self._viewers = {0: 0} | {slot: zone.viewers for slot, zone in model.zones.items()}
        self._arrivals = {slot: slot << PLACE_SHIFT | viewers for slot, viewers in self._viewers.items()}
        # The zones from which an onlooker can't tell which piece is taken.
        self._jumbled = {
            slot for slot, zone in model.zones.items() if not zone.ordered and zone.viewers != self.everybody
        }
        self._live_bits = {thing.id: thing.live_bit for thing in model.pieces if thing.live_bit}
        self._names = {thing.id: thing.name.encode() for thing in model.pieces}
        self._sources: dict[int, str] = {}  # of chance, by the zone that is shuffled
        self._alike = {0: 0} | {thing.id: thing.alike for thing in model.things.values()}
        self.first = model.players[-1] + 1  # the pieces' ids run on from here
        self.own_slots: dict[int, list[int]] = {}  # the variables and zones that are `per` each thing
        self.referring_slots: list[tuple[int, Type]] = []  # the variables that can hold a piece
        with_alike = {thing.kind.name for thing in model.things.values() if thing.alike != thing.id}
        pointers: dict[str, list[int]] = {}
        for store in model.stores:
            inner = store.type
            while isinstance(inner, ListOf):
                inner = inner.item
            for slot, index in store.slots():
                if store.sort == "variable" and isinstance(inner, Member) and model.kinds[inner.kind].zones:
                    self.referring_slots.append((slot, store.type))
                if store.sort == "variable" and isinstance(inner, Member) and inner.kind in with_alike:
                    pointers.setdefault(inner.kind, []).append(slot)
                for thing in index:
                    if thing.kind.name != "player":
                        self.own_slots.setdefault(thing.id, []).append(slot)
        self._own_values = {thing: itemgetter(*slots) for thing, slots in self.own_slots.items()}
        # The stores of what lies on pieces or is noted of them, each with the piece that each slot is for.
        self.belongings = [
            (slice(store.first_slot, store.first_slot + store.size), [index[at].id for _, index in store.slots()])
            for store in model.stores
            for at, kind in enumerate(store.per)
            if kind.zones
        ]
        # Things that are otherwise alike differ by the variables that name them, and by their places in a visible row.
        self._pointers = {thing: slots for kind, slots in pointers.items() for thing in model.kinds[kind].ids}
        self._rows = {slot for slot, zone in model.zones.items() if zone.ordered and zone.viewers}

    def place(self, state: State, piece: int) -> int:
        return int(state[self.base + piece] >> PLACE_SHIFT & PLACE) if piece else 0

    def known_to(self, state: State, piece: int) -> int:
        """The players who know where it is. What has no zones is no secret."""
        return int(state[self.base + piece] & KNOWN) if piece in self._names else self.everybody

    def holder(self, state: State, piece: int) -> int:
        place = self.place(state, piece)
        return self.zones[place].owner if place else 0

    def in_box(self, state: State, piece: int) -> bool:
        return bool(piece) and not self.place(state, piece)

    def face_up(self, state: State, piece: int) -> bool:
        return bool(piece) and not _seated(state) & ~state[self.base + piece]

    def move(self, state: State, actor: int, pieces: tuple[int, ...], to: int, on_top: bool) -> None:
        if len(pieces) < 2 and not on_top:
            if pieces:
                Pieces.put(self, state, actor, pieces[0], to)
            return
        moved = {*pieces}
        if len(moved) < len(pieces) or 0 in moved:
            pieces = tuple(dict.fromkeys(filter(None, pieces)))
        sources = self._mark(state, pieces, to)
        for source in sources:
            held = state[source]
            from_top = held[: len(pieces)] == pieces
            state[source] = held[len(pieces) :] if from_top else (*filterfalse(moved.__contains__, held),)
        if to:
            state[to] = pieces + state[to] if on_top else state[to] + pieces
        for source in sources:
            if source in self._jumbled and state[source]:
                watchers = self._viewers[source] | self._viewers[to] | 1 << actor
                self._lose_track(state, state[source] + pieces, self.everybody & ~watchers)

    def _mark(self, state: State, pieces: tuple[int, ...], to: int) -> list[int]:
        """Makes the pieces say that they lie in the zone, and gives the zones where they were."""
        if len(pieces) > LONG_LIST:
            spend(state, len(pieces))
        base, arrival, viewers = self.base, self._arrivals[to], self._viewers[to]
        last = marked = -1
        sources = []
        for piece in pieces:
            word = state[base + piece]
            if word != last:  # those that lay together mostly share their word
                last, marked = word, word & _NOT_PLACE | arrival
                if word & viewers != viewers:
                    state[LEARNED] |= viewers & ~word
                if (source := word >> PLACE_SHIFT & PLACE) and source not in sources:
                    sources.append(source)
            state[base + piece] = marked
        for piece in filter(self._live_bits.__contains__, pieces) if self._live_bits else ():
            self.relight(state, piece)
        return sources

    def put(self, state: State, actor: int, piece: int, to: int) -> None:
        """`move`, for one piece."""
        if not piece:
            return
        at = self.base + piece
        word = state[at]
        viewers = self._viewers[to]
        if word & viewers != viewers:
            state[LEARNED] |= viewers & ~word
        state[at] = word & _NOT_PLACE | self._arrivals[to]
        if source := word >> PLACE_SHIFT & PLACE:
            held = state[source]
            if held[0] == piece:
                state[source] = held[1:]
            else:
                rest = [*held]
                rest.remove(piece)
                state[source] = (*rest,)
        if to:
            state[to] += (piece,)
        if piece in self._live_bits:
            self.relight(state, piece)
        if source in self._jumbled and state[source]:
            watchers = self._viewers[source] | viewers | 1 << actor
            if watchers & self.everybody != self.everybody:
                self._lose_track(state, (*state[source], piece), self.everybody & ~watchers)

    def shift(self, state: State, actor: int, piece: int, to: int) -> None:
        """`put`, on a copy of the state where nothing will ask who knows what."""
        if piece:
            at = self.base + piece
            word = state[at]
            if source := word >> PLACE_SHIFT & PLACE:
                rest = [*state[source]]
                rest.remove(piece)
                state[source] = (*rest,)
            state[at] = word & _NOT_PLACE | to << PLACE_SHIFT
            if to:
                state[to] += (piece,)
            if piece in self._live_bits:
                self.relight(state, piece)

    def draw(self, state: State, actor: int, count: int, source: int, to: int, exactly: bool) -> None:
        if exactly and len(state[source]) < count:
            raise Fault(f"`{self.zones[source].name}` runs short: {count} are dealt, and it holds {len(state[source])}")
        if count == 1 and state[source]:
            self.put(state, actor, state[source][0], to)
        elif count > 0 and state[source]:
            self.move(state, actor, state[source][:count], to, False)

    def shuffle(self, state: State, actor: int, slot: int) -> None:
        zone = self.zones[slot]
        spend(state, len(state[slot]))
        if len(state[slot]) > 1:
            if slot not in self._sources:
                self._sources[slot] = f"shuffle {zone.name}"
            state[slot] = chance.shuffled(state, self._sources[slot], zone.store.type, state[slot], self._names)
            state[LEARNED] |= zone.viewers
            self._lose_track(state, state[slot], self.everybody & ~zone.viewers)

    def show(self, state: State, actor: int, pieces: tuple[int, ...], to_all: bool) -> None:
        viewers = self.everybody if to_all else 1 << actor
        for piece in filter(None, pieces):
            state[LEARNED] |= viewers & ~state[self.base + piece]
            state[self.base + piece] |= viewers

    def relight(self, state: State, piece: int) -> None:
        """Makes the live masks say where the piece now lies."""
        bit = self._live_bits.get(piece, 0)
        if state[LIVE] & bit:
            for player in (0, *state[PLAYERS]):
                state[LIVE + player] &= ~bit
        place = self.place(state, piece)
        if place and (zone := self.zones[place]).active:
            for player in (0, zone.owner) if zone.owner else (0, *state[PLAYERS]):
                state[LIVE + player] |= bit

    def relabel(self, state: State, slot: int) -> None:
        """Makes the pieces in a zone say that they lie there."""
        for piece in state[slot]:
            state[self.base + piece] = state[self.base + piece] & ~(PLACE << PLACE_SHIFT) | slot << PLACE_SHIFT

    def unalike(self, state: State, things: tuple[int, ...]) -> tuple[int, ...]:
        """One of each lot that nothing tells apart. Of a lot, the best known goes first, which gives least away."""
        if len(things) < 2:
            return things
        firsts: dict[int, int] = {}
        base, names, alike, own = self.base, self._names, self._alike, self._own_values
        for thing in things:
            lot = alike[thing]
            if lot not in firsts:
                firsts[lot] = thing
                continue
            first = firsts[lot]
            if thing in self._pointers:
                return self._sorted_into_lots(state, things)
            if thing in names:
                word, other = state[base + thing], state[base + first]
                if (word != other and (word ^ other) & _UNGROUPED) or (
                    self._rows and word >> PLACE_SHIFT & PLACE in self._rows
                ):
                    return self._sorted_into_lots(state, things)
            if thing in own and own[thing](state) != own[first](state):
                return self._sorted_into_lots(state, things)
        return things if len(firsts) == len(things) else (*firsts.values(),)

    def _sorted_into_lots(self, state: State, things: tuple[int, ...]) -> tuple[int, ...]:
        lots: dict[object, int] = {}
        base, names, alike, own_slots = self.base, self._names, self._alike, self.own_slots
        for thing in things:
            word = state[base + thing] if thing in names else 0
            key: object = (alike[thing], word >> PLACE_SHIFT & PLACE)
            if thing in own_slots:
                key = (key, *[state[slot] for slot in own_slots[thing]])
            if word >> PLACE_SHIFT & PLACE in self._rows or _holds(thing, state, self._pointers.get(thing, ())):
                key = thing
            rival = lots.setdefault(key, thing)
            if rival != thing and word and (word & KNOWN).bit_count() > (state[base + rival] & KNOWN).bit_count():
                lots[key] = thing
        return tuple(lots.values())

    def _lose_track(self, state: State, pieces: tuple[int, ...], players: int) -> None:
        """These players can no longer tell the pieces apart, nor from whatever they already took one of them for."""
        if not players:
            return
        base = self.base
        first = state[base + pieces[0]]
        words = {first}
        for piece in pieces:
            if state[base + piece] != first:
                words.add(state[base + piece])
        mask, lost = _GROUP | players, first & _GROUP
        for word in words:
            if word & mask != lost:
                break
        else:
            if lost:  # they had lost track already
                return
        seated = _seated(state)
        groups = {word >> GROUP_SHIFT for word in words if word & seated != seated} - {0}
        if groups:
            group = groups.pop()
        else:
            group = state[GROUPS] = state[GROUPS] + 1
        for piece in self.model.things[pieces[0]].kind.ids if groups else ():
            if state[base + piece] >> GROUP_SHIFT in groups:
                state[base + piece] = state[base + piece] & _UNGROUPED | group << GROUP_SHIFT
        kept, joined = _UNGROUPED ^ players, group << GROUP_SHIFT
        usual = first & kept | joined
        for piece in pieces:
            word = state[base + piece]
            state[base + piece] = usual if word == first else word & kept | joined


def _holds(thing: int, values: Sequence[Any], places: Iterable[int]) -> bool:
    """Whether the thing is at one of these places, or in a list there."""
    for place in places:
        each = values[place]
        if each == thing or (type(each) is tuple and each and _holds(thing, each, range(len(each)))):
            return True
    return False


def _seated(state: State) -> int:
    return (2 << len(state[PLAYERS])) - 2
