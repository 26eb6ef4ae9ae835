"""Moving components between zones, and who knows where each one is.

A piece's slot packs the players who know its place, its zone and its lot (see `ir/slots.py`). The pieces of one lot
were last mixed together, so whoever doesn't know their places can't tell them apart.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import filterfalse

from riad.engines.python import chance
from riad.engines.python.budget import spend
from riad.ir.slots import KNOWN, LEARNED, LOT_SHIFT, LOTS, PLACE, PLACE_SHIFT, PLAYERS, State
from riad.ir.types import ListOf, Member
from riad.ir.values import Fault, Items
from riad.model import Model, Store

_BELOW_LOT = (1 << LOT_SHIFT) - 1
_NOT_PLACE = _BELOW_LOT << LOT_SHIFT | KNOWN  # positive, since Python is slow with negative masks


class Pieces:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.base = model.pieces_slot
        self.everybody = model.everybody
        self.zones = model.zones
        self._viewers = {0: 0} | {slot: zone.viewers for slot, zone in model.zones.items()}
        # The zones from which an onlooker can't tell which piece is taken.
        self.jumbled = {
            slot for slot, zone in self.zones.items() if not zone.ordered and zone.viewers != self.everybody
        }
        self.rows = {slot for slot, zone in self.zones.items() if zone.ordered and zone.viewers}
        self.live = {thing.id: model.live_masks(thing.live_bit)[0] for thing in model.pieces if thing.live_bit}
        self.counted = {piece: store for store in model.stores if store.tokens for piece in store.tokens.ids}
        self._names = {thing.id: thing.chance_name.encode() for thing in model.pieces}
        self._alike = {0: 0} | {thing.id: thing.alike for thing in model.things.values()}
        self.own_slots: dict[int, list[int]] = {}  # the variables and zones that are `per` each thing
        self.referring_slots: list[int] = []  # the variables that can hold a piece
        self.pointers: dict[str, list[int]] = {}  # by kind that has alike things, the variables that can name one
        with_alike = {thing.kind.name for thing in model.things.values() if thing.alike != thing.id}
        for store in model.stores:
            inner = store.type
            while isinstance(inner, ListOf):
                inner = inner.item
            named = inner.kind if store.sort == "variable" and isinstance(inner, Member) else None
            for slot, index in store.slots():
                if named and model.kinds[named].zones:
                    self.referring_slots.append(slot)
                if named and named in with_alike:
                    self.pointers.setdefault(named, []).append(slot)
                for thing in index:
                    if thing.kind.name != "player":
                        self.own_slots.setdefault(thing.id, []).append(slot)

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

    def move(self, state: State, actor: int, pieces: Items, to: int, on_top: bool) -> None:
        if len(pieces) > 1 or 0 in pieces:
            pieces = tuple(dict.fromkeys(filter(None, pieces)))
        if not pieces:
            return
        base, viewers = self.base, self._viewers[to]
        sources = {}
        for piece in pieces:
            word = state[base + piece]
            if word & viewers != viewers:
                state[LEARNED] |= viewers & ~word
            if source := word >> PLACE_SHIFT & PLACE:
                sources[source] = True
            state[base + piece] = word & _NOT_PLACE | to << PLACE_SHIFT | viewers
            if piece in self.live:
                self.relight(state, piece)
            if piece in self.counted:
                self.count(state, piece, source, -1)
                self.count(state, piece, to, 1)
        for source in sources:
            held = state[source]
            at = held.index(pieces[0]) if len(sources) == 1 and pieces[0] in held else 0
            is_run = held[at : at + len(pieces)] == pieces
            state[source] = (
                held[:at] + held[at + len(pieces) :] if is_run else (*filterfalse({*pieces}.__contains__, held),)
            )
        if to:
            state[to] = pieces + state[to] if on_top else state[to] + pieces
        for source in sources:
            if source in self.jumbled and state[source]:
                watchers = self._viewers[source] | viewers | 1 << actor
                self._mix(state, state[source] + pieces * (source != to), self.everybody & ~watchers)

    def draw(self, state: State, actor: int, count: int, source: int, to: int, exactly: bool) -> None:
        if exactly and len(state[source]) < count:
            raise Fault(f"`{self.zones[source].name}` runs short: {count} are dealt, and it holds {len(state[source])}")
        if count > 0 and state[source]:
            drawn = state[source][:count]
            spend(state, len(drawn))
            self.move(state, actor, drawn, to, False)

    def shuffle(self, state: State, actor: int, slot: int) -> None:
        zone = self.zones[slot]
        spend(state, 4 * len(state[slot]))
        if len(state[slot]) > 1:
            state[slot] = chance.shuffled(state, zone.stream, zone.store.type, state[slot], self._names)
            state[LEARNED] |= zone.viewers
            self._mix(state, state[slot], self.everybody & ~zone.viewers)

    def show(self, state: State, actor: int, pieces: Items, to_all: bool) -> None:
        viewers = self.everybody if to_all else 1 << actor
        for piece in filter(None, pieces):
            state[LEARNED] |= viewers & ~state[self.base + piece]
            state[self.base + piece] |= viewers

    def relight(self, state: State, piece: int) -> None:
        """Makes the live masks say where the piece now lies."""
        masks, bit = self.live[piece]
        if state[masks] & bit:
            for player in (0, *state[PLAYERS]):
                state[masks + player] &= ~bit
        place = self.place(state, piece)
        if place and (zone := self.zones[place]).active:
            for player in (0, zone.owner) if zone.owner else (0, *state[PLAYERS]):
                state[masks + player] |= bit

    def count(self, state: State, token: int, place: int, change: int) -> None:
        """Keeps a stock in step with its tokens."""
        stock = self.counted[token]
        if place and stock.tokens and self.zones[place].store is stock.tokens.hand:
            state[stock.first_slot - 1 + self.zones[place].owner] += change

    def set_stock(self, state: State, stock: Store, player: int, amount: int) -> bool:
        """Outside the rules. Gives whether there are enough tokens, if it is held as such."""
        slot, tokens = stock.first_slot - 1 + player, stock.tokens
        if tokens is None:
            state[slot] = amount
            return True
        hand, more = tokens.hand.first_slot - 1 + player, amount - state[slot]
        if amount < 0 or more > len(state[tokens.supply_slot]):
            return False
        held = tuple(token for token in state[hand] if token in tokens.ids)
        self.move(state, 0, state[tokens.supply_slot][: max(0, more)], hand, False)
        self.move(state, 0, held[amount:], tokens.supply_slot, False)
        return True

    def relabel(self, state: State, slot: int) -> None:
        """Makes the pieces in a zone say that they lie there."""
        for piece in state[slot]:
            state[self.base + piece] = state[self.base + piece] & _NOT_PLACE | slot << PLACE_SHIFT

    def unalike(self, state: State, things: Items) -> Items:
        """One of each set of things that nothing tells apart: the best known, which gives least away.

        Things that are otherwise alike differ by their zones, what lies on them or is noted of them, the variables
        that name them, and their places in a visible row.
        """
        if len({self._alike[thing] for thing in things}) == len(things):
            return things
        kind = self.model.things[max(things)].kind.name if any(things) else ""
        named = {*_all_in(tuple([state[slot] for slot in self.pointers.get(kind, ())]))}
        best: dict[object, tuple[int, int]] = {}
        for thing in things:
            word = state[self.base + thing] if thing in self._names else 0
            place = word >> PLACE_SHIFT & PLACE
            if place in self.rows or thing in named or not thing:
                key: object = thing
            else:
                key = (self._alike[thing], place, *[state[slot] for slot in self.own_slots.get(thing, ())])
            knowers = (word & KNOWN).bit_count()
            if key not in best or knowers > best[key][1]:
                best[key] = thing, knowers
        return tuple([thing for thing, _ in best.values()])

    def _mix(self, state: State, pieces: Items, players: int) -> None:
        """These players can no longer tell the pieces apart. The new lot notes what went into it, for a redeal."""
        if not players:
            return
        spend(state, len(pieces))
        base, seated = self.base, _seated(state)
        words = [state[base + piece] for piece in pieces]
        lot = words[0] >> LOT_SHIFT
        if lot and all(word >> LOT_SHIFT == lot and not word & players for word in words):
            return
        parents: dict[int, None] = {}
        entrants = []
        for piece, word in zip(pieces, words, strict=True):
            public = word & seated == seated or not word >> LOT_SHIFT
            if not public:
                parents[word >> LOT_SHIFT] = None
            if knowers := self.everybody if public else word & players:
                entrants.append(piece << PLACE_SHIFT | knowers)
        spend(state, len(state[LOTS]) // 8)
        state[LOTS] += ((tuple(parents), tuple(entrants)),)
        kept, joined = _BELOW_LOT ^ players, len(state[LOTS]) << LOT_SHIFT
        for piece, word in zip(pieces, words, strict=True):
            state[base + piece] = word & kept | joined


def _all_in(values: Items) -> Iterator[int]:
    for value in values:
        if type(value) is tuple:
            yield from _all_in(value)
        else:
            yield value


def _seated(state: State) -> int:
    return (2 << len(state[PLAYERS])) - 2
