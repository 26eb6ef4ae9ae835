"""Moving components between zones, and who knows where each one is.

A piece's slot packs three things: the players who know its place, the slot of its zone (0 for the box), and its
group. Pieces of one group were shuffled together, so whoever doesn't know their places can't tell them apart.
"""

from __future__ import annotations

from operator import itemgetter

from riad.ir.slots import GROUPS, LEARNED, LIVE, MAX_PLAYERS, PLAYERS, State
from riad.ir.types import ListOf, Member, Type
from riad.model import Model
from riad.primitives import chance
from riad.primitives.limits import Fault, spend

PLACE_SHIFT = MAX_PLAYERS + 1
GROUP_SHIFT = PLACE_SHIFT + 20
KNOWN = (1 << PLACE_SHIFT) - 1
PLACE = (1 << 20) - 1
_GROUP = -1 << GROUP_SHIFT
_NOT_PLACE = _GROUP | KNOWN


class Pieces:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.base = model.pieces_slot
        self.everybody = model.everybody
        self.zones = model.zones
        self._viewers = {0: 0} | {slot: zone.viewers for slot, zone in model.zones.items()}
        # The zones from which an onlooker can't tell which piece is taken.
        self._jumbled = {
            slot for slot, zone in model.zones.items() if not zone.ordered and zone.viewers != self.everybody
        }
        self._live_bits = {thing.id: thing.live_bit for thing in model.pieces if thing.live_bit}
        self._names = {thing.id: thing.name.encode() for thing in model.pieces}
        self._alike = {0: 0} | {thing.id: thing.alike for thing in model.things.values()}
        self.first = model.players[-1] + 1  # the pieces' ids run on from here
        self.own_slots: dict[int, list[int]] = {}  # the variables and zones that are `per` each thing
        self.referring_slots: list[tuple[int, Type]] = []  # the variables that can hold a piece
        for store in model.stores:
            inner = store.type
            while isinstance(inner, ListOf):
                inner = inner.item
            for slot, index in store.slots():
                if store.sort == "variable" and isinstance(inner, Member) and model.kinds[inner.kind].zones:
                    self.referring_slots.append((slot, store.type))
                for thing in index:
                    if thing.kind.name != "player":
                        self.own_slots.setdefault(thing.id, []).append(slot)
        self._own_values = {thing: itemgetter(*slots) for thing, slots in self.own_slots.items()}

    def place(self, state: State, piece: int) -> int:
        return int(state[self.base + piece] >> PLACE_SHIFT & PLACE) if piece else 0

    def known_to(self, state: State, piece: int) -> int:
        """The players who know where it is. What has no zones is no secret."""
        return int(state[self.base + piece] & KNOWN) if piece in self._names else self.everybody

    def holder(self, state: State, piece: int) -> int:
        place = self.place(state, piece)
        return self.zones[place].owner if place else 0

    def face_up(self, state: State, piece: int) -> bool:
        return bool(piece) and self._known_to_all(state, state[self.base + piece])

    def move(self, state: State, actor: int, pieces: tuple[int, ...], to: int, on_top: bool) -> None:
        pieces = tuple(dict.fromkeys(pieces)) if len(pieces) > 1 else pieces
        if 0 in pieces:
            pieces = tuple(filter(None, pieces))
        base, zones, live_bits = self.base, self.zones, self._live_bits
        viewers = zones[to].viewers if to else 0
        unseen_sources = []
        for piece in pieces:
            word = state[base + piece]
            source = word >> PLACE_SHIFT & PLACE
            if source:
                held = state[source]
                at = held.index(piece)
                state[source] = held[:at] + held[at + 1 :]
                zone = zones[source]
                if not zone.ordered and zone.viewers | viewers != self.everybody:
                    unseen_sources.append(source)
            if viewers & ~word:
                state[LEARNED] |= viewers & ~word
            state[base + piece] = word & (_GROUP | KNOWN) | viewers | to << PLACE_SHIFT
            if piece in live_bits:
                self.relight(state, piece)
        if to:
            state[to] = pieces + state[to] if on_top else state[to] + pieces
        for source in dict.fromkeys(unseen_sources):
            if state[source]:
                watchers = zones[source].viewers | viewers | 1 << actor
                self._lose_track(state, state[source] + pieces, self.everybody & ~watchers)

    def put(self, state: State, actor: int, piece: int, to: int) -> None:
        """`move`, for one piece."""
        if not piece:
            return
        at = self.base + piece
        word = state[at]
        source = word >> PLACE_SHIFT & PLACE
        viewers = self._viewers[to]
        if viewers & ~word:
            state[LEARNED] |= viewers & ~word
        state[at] = word & _NOT_PLACE | viewers | to << PLACE_SHIFT
        if source:
            held = state[source]
            at = held.index(piece)
            state[source] = held = held[:at] + held[at + 1 :]
        if to:
            state[to] += (piece,)
        if piece in self._live_bits:
            self.relight(state, piece)
        if source in self._jumbled and (unaware := self.everybody & ~(self._viewers[source] | viewers | 1 << actor)):
            self._lose_track(state, (*state[source], piece), unaware if state[source] else 0)

    def shift(self, state: State, actor: int, piece: int, to: int) -> None:
        """`put`, on a copy of the state where nothing will ask who knows what."""
        if piece:
            at = self.base + piece
            word = state[at]
            if source := word >> PLACE_SHIFT & PLACE:
                held = state[source]
                index = held.index(piece)
                state[source] = held[:index] + held[index + 1 :]
            state[at] = word & _NOT_PLACE | to << PLACE_SHIFT
            if to:
                state[to] += (piece,)
            if piece in self._live_bits:
                self.relight(state, piece)

    def draw(self, state: State, actor: int, count: int, source: int, to: int, exactly: bool) -> None:
        if exactly and len(state[source]) < count:
            raise Fault(f"`{self.zones[source].name}` runs short: {count} are dealt, and it holds {len(state[source])}")
        self.move(state, actor, state[source][: max(0, count)], to, False)

    def shuffle(self, state: State, actor: int, slot: int) -> None:
        zone = self.zones[slot]
        spend(state, len(state[slot]))
        if len(state[slot]) > 1:
            type_ = ListOf(Member(self.model.things[state[slot][0]].kind.name))
            state[slot] = chance.shuffled(state, f"shuffle {zone.name}", type_, state[slot], self._names)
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
        firsts: dict[int, int] = {}
        base, names, alike, own_values = self.base, self._names, self._alike, self._own_values
        for thing in things:
            first = firsts.setdefault(alike[thing], thing)
            if first != thing and (
                (thing in names and (state[base + first] ^ state[base + thing]) & ~_GROUP)
                or (thing in own_values and own_values[thing](state) != own_values[first](state))
            ):
                return self._sorted_into_lots(state, things)
        return tuple(firsts.values())

    def _sorted_into_lots(self, state: State, things: tuple[int, ...]) -> tuple[int, ...]:
        lots: dict[object, int] = {}
        base, names, alike, own_slots = self.base, self._names, self._alike, self.own_slots
        for thing in things:
            word = state[base + thing] if thing in names else 0
            key: object = (alike[thing], word >> PLACE_SHIFT & PLACE)
            if thing in own_slots:
                key = (key, *[state[slot] for slot in own_slots[thing]])
            rival = lots.setdefault(key, thing)
            if rival != thing and word and (word & KNOWN).bit_count() > (state[base + rival] & KNOWN).bit_count():
                lots[key] = thing
        return tuple(lots.values())

    def _known_to_all(self, state: State, word: int) -> bool:
        seated = (2 << len(state[PLAYERS])) - 2
        return word & seated == seated

    def _lose_track(self, state: State, pieces: tuple[int, ...], players: int) -> None:
        """These players can no longer tell the pieces apart, nor from whatever they already took one of them for."""
        if not players:
            return
        base = self.base
        mask = _GROUP | players
        lost = state[base + pieces[0]] & _GROUP
        for piece in pieces:
            if state[base + piece] & mask != lost:
                break
        else:
            if lost:  # they had lost track already
                return
        words = [state[base + piece] for piece in pieces]
        groups = {word >> GROUP_SHIFT for word in words if not self._known_to_all(state, word)} - {0}
        if groups:
            group = groups.pop()
        else:
            group = state[GROUPS] = state[GROUPS] + 1
        for piece in self.model.things[pieces[0]].kind.ids if groups else ():
            if state[base + piece] >> GROUP_SHIFT in groups:
                state[base + piece] = state[base + piece] & ~_GROUP | group << GROUP_SHIFT
        for piece, word in zip(pieces, words, strict=True):
            state[base + piece] = word & ~_GROUP & ~players | group << GROUP_SHIFT
