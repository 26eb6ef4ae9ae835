"""The referee's state and operations, written to be plainly right rather than quick."""

import operator
from collections import Counter
from copy import copy
from hashlib import blake2b
from itertools import combinations, pairwise
from math import comb

import networkx as nx

from riad.ir.slots import LIVE_BITS, PLAYERS
from riad.ir.types import ListOf, Member, default_of

MAX_NUMBER = 10**15
MAX_LIST = 10_000


class Fault(Exception):
    """The rules ask for the impossible."""


def check(holds, complaint):
    if not holds:
        raise Fault(complaint)


class State:
    def __init__(self, model, players, seed):
        self.model, self.seed = model, seed
        self.everybody = frozenset(range(1, model.players[-1] + 1))
        self.slots = {slot: default_of(store.type) for store in model.stores for slot, _ in store.slots()}
        self.slots[PLAYERS] = tuple(range(1, players + 1))
        self.places = {}  # the slot of each piece's zone; one in the box has none
        self.known = dict.fromkeys((piece.id for piece in model.pieces), self.everybody)  # who knows where it is
        self.live = {}  # the holder, or 0, of each piece whose rules are live, by its bit
        self.uses = {}  # of each source of chance

    def copy(self):
        twin = copy(self)
        for part in ("slots", "places", "known", "live", "uses"):
            setattr(twin, part, getattr(self, part).copy())
        return twin

    def contents(self):
        return *self.slots.values(), *self.known.values()

    def store(self, slot, value, length):
        self.slots.update(dict.fromkeys(range(slot, slot + length), value))

    def scores(self):
        return [self.slots[self.model.points_slot + player] for player in self.slots[PLAYERS]]

    # ---- Chance, as docs/language.md defines it

    def _key(self, source):
        self.uses[source] = self.uses.get(source, 0) + 1
        return blake2b(f"{self.seed}/{source}/{self.uses[source] - 1}".encode(), digest_size=16).digest()

    def roll(self, number, items):
        source = self.model.sources[number].name
        check(items, "nothing to roll from")
        return items[int.from_bytes(self._key(source), "big") % len(items)]

    def by_chance(self, number, hits, out_of):
        source = self.model.sources[number].name
        check(out_of > 0, "a chance in nothing")
        return int.from_bytes(self._key(source), "big") % out_of < hits

    def shuffle(self, actor, zone):
        if len(pieces := self.slots[zone]) > 1:
            key, things = self._key(f"shuffle {self.model.zones[zone].name}"), self.model.things
            ranks = {piece: blake2b(key + things[piece].name.encode(), digest_size=8).digest() for piece in pieces}
            self.slots[zone] = tuple(sorted(pieces, key=ranks.get))
            self._forget(pieces, self._viewers(zone))

    # ---- Pieces

    def _viewers(self, zone):
        return {player for player in self.everybody if zone and self.model.zones[zone].viewers >> player & 1}

    def _forget(self, pieces, watchers):
        for piece in pieces:
            self.known[piece] &= watchers

    def move(self, actor, pieces, to, on_top):
        pieces = distinct(piece for piece in pieces if piece)
        sources = {self.places.pop(piece) for piece in pieces if piece in self.places}
        for source in sources:
            self.slots[source] = tuple(piece for piece in self.slots[source] if piece not in pieces)
        for piece in pieces:
            self.known[piece] |= self._viewers(to)
            self.live.pop(bit := self.model.things[piece].live_bit, None)
            if to and bit and self.model.zones[to].active:
                self.live[bit] = self.model.zones[to].owner
        if to:
            self.places.update(dict.fromkeys(pieces, to))
            self.slots[to] = pieces + self.slots[to] if on_top else self.slots[to] + pieces
        for store in self.model.stores:
            for seat in range(len(self.everybody)) if store.tokens else ():
                held = self.slots[store.tokens.hand.first_slot + seat]
                self.slots[store.first_slot + seat] = sum(token in store.tokens.ids for token in held)
        for source in sources:
            # Whoever sees neither zone can't tell which of an unordered lot have left it.
            if self.slots[source] and not self.model.zones[source].ordered:
                self._forget(self.slots[source] + pieces, self._viewers(source) | self._viewers(to) | {actor})

    def draw(self, actor, count, source, to, exactly):
        check(not exactly or count <= len(self.slots[source]), "a deal runs short")
        self.move(actor, self.slots[source][: max(0, count)], to, False)

    def show(self, actor, pieces, to_all):
        for piece in filter(None, pieces):
            self.known[piece] |= self.everybody if to_all else {actor}

    def unalike(self, things):
        """The best known of each lot that nothing tells apart."""
        alike = {thing: thing and self.model.things[thing].alike for thing in things}
        sizes, lots = Counter(alike.values()), {}
        for thing in things:
            lots.setdefault((alike[thing], sizes[alike[thing]] > 1 and self._traits(thing)), []).append(thing)
        return [max(lot, key=lambda thing: len(self.known.get(thing, ()))) for lot in lots.values()]

    def _traits(self, id_):
        thing, place = self.model.things[id_], self.places.get(id_)
        if place and self.model.zones[place].ordered and self._viewers(place):
            return id_
        for store in self.model.stores:
            type_ = store.type
            while isinstance(type_, ListOf):
                type_ = type_.item
            could_name_it = store.sort == "variable" and type_ == Member(thing.kind.name)
            if could_name_it and any(_is_within(id_, self.slots[slot]) for slot, _ in store.slots()):
                return id_
        stores = [store for store in self.model.stores if thing.kind in store.per]
        return place, *(self.slots[slot] for store in stores for slot, index in store.slots() if thing in index)

    # ---- Paying

    def _held(self, player, unit):
        return self.slots[self.model.things[unit].stock.first_slot + player - 1]

    def payable(self, player, cost, substitutes=()):
        left = {thing.id: self._held(player, thing.id) for thing in self.model.things.values() if thing.stock}
        ways = (widened(way, substitutes) for way in discounted(cost))
        return any(_can_share_out([term for term in way if term[1] > 0], left) for way in ways)

    def is_live(self, player, mask, slot):
        bits = mask << (slot - self.model.live_slot) // (self.model.players[-1] + 1) * LIVE_BITS
        return any(bit & bits and (not player or holder in (0, player)) for bit, holder in self.live.items())

    def means(self, player, cost):
        """What the next open unit may be paid with. If the last `any` takes all there is, the order isn't asked."""
        (units, due), *later = _open_terms(cost)
        spare = {unit: self._held(player, unit) - max(0, dict(cost).get((unit,), 0)) for unit in units}
        means = tuple(unit for unit in units if spare[unit] > 0 and self.payable(player, narrowed(cost, unit)))
        return means[:1] if not later and sum(spare[unit] for unit in means) == due else means


def _is_within(thing, value):
    return any(_is_within(thing, item) for item in value) if isinstance(value, tuple) else value == thing


def _can_share_out(terms, left):
    """Tries every amount of the first term's first thing."""
    if not terms:
        return True
    (units, due), *rest = terms
    if not units:
        return not due and _can_share_out(rest, left)
    unit, *others = units
    least = max(0, due - sum(max(0, left[other]) for other in others))
    return any(
        _can_share_out([(others, due - paid), *rest], left | {unit: left[unit] - paid})
        for paid in range(least, min(due, max(0, left[unit])) + 1)
    )


# ---- Costs: sorted terms, each of the things that will do and how many are due


def cost(*terms):
    totals = Counter()
    for units, count in terms:
        totals[tuple(sorted(set(units)))] += count
    return tuple(sorted((units, bounded(count)) for units, count in totals.items() if count))


def cost_of(unit, count):
    check(unit, "an amount of none")
    return cost(([unit], count))


def _matching(due, units):
    nested = (term for term in due if set(units) <= set(term) or set(term) <= set(units))
    return sorted((term for term in nested if term and 0 not in term), key=len)


def cost_minus(price, discounts):
    """Named things come off the narrowest terms first. An `any` discount that leaves a choice stays, marked by a 0."""
    due = dict(price)
    for units, discount in sorted(discounts, key=lambda term: len(term[0]) > 1):
        terms = _matching(due, units) if units and 0 not in units else []
        owed = [due[term] for term in terms if due[term] > 0]
        if len(units) > 1 and len(owed) > 1 and 0 < discount < sum(owed):
            due[0, *units] = due.get((0, *units), 0) - discount
        elif len(units) == 1 or discount > 0:
            for term in terms:
                off = min(discount, max(0, due[term]))
                due[term], discount = due[term] - off, discount - off
    return cost(*due.items())


def discounted(price):
    """Places the discounts a unit at a time."""
    ways = [cost(*(term for term in price if 0 not in term[0]))]
    for units, count in price:
        for _ in range(-count if 0 in units else 0):
            ways = distinct(each for way in ways for each in _one_off(way, units[1:]))
    return tuple(ways)


def _one_off(price, units):
    return [cost(*price, (term, -1)) for term in _matching(dict(price), units) if dict(price)[term] > 0] or [price]


def widened(price, substitutes):
    def stand_ins(units):
        return [unit for replaced, others, *_ in substitutes if replaced in units for unit in others if unit]

    return cost(*(([*units, *stand_ins(units)], count) for units, count in price))


def _open_terms(price):
    return [(units, count) for units, count in price if len(units) > 1 and count > 0]


def narrowed(price, unit):
    return cost(*price, (_open_terms(price)[0][0], -1), ([unit], 1))


# ---- Numbers and lists


def bounded(number):
    check(abs(number) <= MAX_NUMBER, "a number is too large")
    return number


def divisor(number):
    check(number, "a division by 0")
    return number


def small(items):
    def size(value):
        return len(value) + sum(map(size, value)) if isinstance(value, tuple) else 0

    check(size(items) <= MAX_LIST, "a list is too long")
    return items


def short(items):
    check(len(items) <= MAX_LIST, "a list is too long")
    return tuple(items)


def distinct(items):
    return tuple(dict.fromkeys(items))


def item_at(items, position):
    check(1 <= position <= len(items), "no such item")
    return items[position - 1]


def list_minus(items, unwanted):
    rest = list(items)
    for item in unwanted:
        if item in rest:
            rest.remove(item)
    return tuple(rest)


def step_round(item, ring, places):
    check(item in ring, "the item isn't in the ring")
    return ring[(ring.index(item) + places) % len(ring)]


def rotate(ring, item):
    return ring[ring.index(item) :] + ring[: ring.index(item)] if item in ring else ring


def subsets(items, size):
    size = min(max(0, size), len(items))
    check(comb(len(items), size) * (size + 1) <= MAX_LIST, "too many subsets")
    return tuple(combinations(items, size))


def present(player, players):
    check(player in players, "no such player")
    return player


def _in_order(keyed, reverse):
    return tuple(item for _, item in sorted(keyed, key=operator.itemgetter(0), reverse=reverse))


def _tied(keyed, extreme):
    best = extreme((key for key, _ in keyed), default=None)
    return tuple(item for key, item in keyed if key == best)


def _graph(links, first, allowed, lengths=()):
    graph, length_of = nx.MultiDiGraph(), dict(zip(allowed, lengths or [1] * len(allowed), strict=True))
    for place, row in enumerate(links, first):
        graph.add_node(place)
        for to, via in zip(row[::2], row[1::2], strict=True):
            if via in length_of:
                graph.add_edge(place, to, via, weight=length_of[via])
    return graph


def reach(links, first, starts, allowed, steps):
    """The searches go by networkx, so what ties may come in another order than the engines'."""
    layers = nx.bfs_layers(_graph(links, first, allowed), [*filter(None, distinct(starts))])
    return tuple(place for layer in [*layers][: max(0, steps) + 1] for place in layer)


def regions(links, first, places):
    found = (reach(links, first, (place,), places, len(places)) for place in places)
    return tuple({frozenset(region): region for region in reversed([*found])}.values())[::-1]


def shortest_path(links, first, ends, allowed, lengths):
    graph = _graph(links, first, allowed, lengths)
    path = nx.dijkstra_path(graph, *ends) if nx.has_path(graph, *ends) else ()
    return tuple(min(graph[a][b], key=lambda via: graph[a][b][via]["weight"]) for a, b in pairwise(path))


def longest_trail(ends, first, edges, lengths, stops):
    length_of = dict(zip(edges, lengths or [1] * len(edges), strict=True))
    trails = [((edge,), end) for edge in edges for end in ends[edge - first]]
    for trail, end in trails:
        onward = (edge for edge in edges if edge not in trail and end in ends[edge - first] and end not in stops)
        trails += [((*trail, edge), sum(ends[edge - first]) - end) for edge in onward]
    return max((trail for trail, _ in trails), key=lambda trail: sum(map(length_of.get, trail)), default=())


_PURE = {
    **{each.__name__: each for each in (reach, regions, shortest_path, longest_trail)},
    "offset": operator.add,
    "join": operator.add,
    "add": lambda left, right: bounded(left + right),
    "subtract": lambda left, right: bounded(left - right),
    "multiply": lambda left, right: bounded(left * right),
    "negate": operator.neg,
    "modulo": lambda left, right: left % divisor(right),
    "divide_down": lambda left, right: left // divisor(right),
    "divide_up": lambda left, right: left // divisor(right) + (left % right != 0),
    "magnitude": abs,
    "least_of": min,
    "greatest_of": max,
    "as_number": lambda flag: int(bool(flag)),
    "not": operator.not_,
    "equal": operator.eq,
    "same": operator.eq,
    "order_of": lambda left, right: -1 if left < right else int(left != right),
    "some_zone": divisor,
    "less": operator.lt,
    "at_most": operator.le,
    "greater": operator.gt,
    "at_least": operator.ge,
    "in": lambda item, items: item in items,
    "list": lambda *items: items,
    "part": operator.getitem,
    "number_range": lambda low, high: short(range(low, high + 1)),
    "list_plus": lambda left, right: short(left + right),
    "pushed": operator.add,
    "length": len,
    "occurrences": lambda items, item: items.count(item),
    "position": lambda item, items: items.index(item) + 1 if item in items else 0,
    "number_sum": lambda numbers: bounded(sum(numbers)),
    "least": lambda items, fallback: min(items, default=fallback),
    "greatest": lambda items, fallback: max(items, default=fallback),
    "last_item": lambda items, fallback: (fallback, *items)[-1],
    "first_items": lambda items, count: items[: max(0, count)],
    "last_items": lambda items, count: items[max(0, len(items) - count) :],
    "backwards": lambda items: items[::-1],
    "flatten": lambda lists: short([item for items in lists for item in items]),
    "ascending": lambda keyed: _in_order(keyed, False),
    "descending": lambda keyed: _in_order(keyed, True),
    "highest": lambda keyed: _tied(keyed, max),
    "lowest": lambda keyed: _tied(keyed, min),
    "cost_of_any": lambda units, count: cost(([unit for unit in units if unit], count)),
    "cost_plus": lambda left, right: cost(*left, *right),
    "cost_sum": lambda prices: cost(*(term for price in prices for term in price)),
    "cost_times": lambda price, factor: cost(*((units, count * factor) for units, count in price)),
    "cost_total": lambda price: sum(count for _, count in price),
    "amount_in": lambda price, unit: dict(price).get((unit,), 0),
    "is_open": lambda price: bool(_open_terms(price)),
    **{each.__name__: each for each in (small, distinct, item_at, list_minus, step_round, rotate, subsets)},
    **{each.__name__: each for each in (present, cost_of, cost_minus, widened, narrowed, discounted)},
    "has_discount": lambda price: any(0 in units for units, _ in price),
}

# These take the items one by one.
SEARCHES = {"any_true": any, "all_true": all, "first_item": next, "not_empty": lambda items: any(True for _ in items)}

# Each takes the state, and then the operation's arguments. `and`, `or` and `choice` are lazy, so the referee has those.
OPERATIONS = {
    "unalike": lambda state, things: tuple(state.unalike(things)),
    **{name: lambda state, *values, pure=pure: pure(*values) for name, pure in _PURE.items()},
    **{name: getattr(State, name) for name in ("roll", "by_chance", "shuffle", "move", "draw", "show")},
    "payable": State.payable,
    "means": State.means,
    "load": lambda state, slot: state.slots[slot],
    "live": State.is_live,
    "holder": lambda state, piece: state.model.zones[state.places[piece]].owner if piece in state.places else 0,
    "in_box": lambda state, piece: bool(piece) and piece not in state.places,
    "face_up": lambda state, piece: bool(piece) and state.known[piece] >= set(state.slots[PLAYERS]),
    "score": lambda state, player, amount, reason: None,  # it only notes the reason
}
