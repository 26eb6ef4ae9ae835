"""What one zone or variable holds, as items to draw. It reads a view alone, so it can't tell what the seat can't.

An item is a thing, a number, words, or a count of what is face down. Each thing is noted with where it is drawn.
"""

from __future__ import annotations

from collections import defaultdict
from itertools import product
from typing import Any, Literal, NamedTuple

from riad.ir.types import COUNTED, FLAG, NUMBER, ListOf, Member, Type
from riad.model import Kind, Model, Store, Thing, fields
from riad.web.faces import Data, Faces
from riad.web.looks import Looks

Keys = tuple[Thing, ...]
_DEEPEST = 4  # of pieces on pieces, which rules could lay in a circle


class Sighting(NamedTuple):
    """The page's element with this `at` and `ref`. A `piece` is the thing itself, `held` a count or mention."""

    at: str
    ref: str
    role: Literal["piece", "held", "place"]
    store: Store | None
    seat: int | None
    slot: int = 0


class Parts:
    def __init__(self, model: Model, looks: Looks, faces: Faces, view: Data, *, everything: bool) -> None:
        self._model, self._looks, self.faces, self._view, self._everything = model, looks, faces, view, everything
        self._by_name = {(thing.kind.name, thing.name): thing for thing in model.things.values()}
        shown = [store for store, layout in looks.layouts.items() if everything or not layout.hidden]
        self.stores = sorted(shown, key=lambda store: looks.layouts[store].order)
        units = {thing.stock: thing for thing in model.things.values() if thing.stock and not model.is_score(thing)}
        self.counted = [units[store] for store in self.stores if store in units]
        self.seats = len(view["seats"])
        self.sightings: dict[Thing | int, list[Sighting]] = defaultdict(list)  # of things, and of numbers in lists

    def value(self, store: Store, seat: int | None, keys: Keys) -> Any:
        value = (self._view["shared"] if seat is None else self._view["seats"][seat]).get(store.name)
        for key in keys:
            value = value.get(key.name) if value else None
        return value

    def place(self, thing: Thing, at: str, store: Store | None = None, seat: int | None = None) -> Data:
        return self._seen(thing, Sighting(at, self.faces.ref(thing), "place", store, seat))

    def stock(self, thing: Thing, seat: int) -> Data:
        assert thing.stock
        table = self._view["seats"][seat]
        amount = table.get(thing.label, table.get(thing.stock.name))
        words = self._model.unit_words(thing.id, amount) if len(thing.title.split()) == 1 else thing.title
        seen = Sighting(
            f"stocks {seat}", self.faces.ref(thing), "held", thing.stock, seat, _slot(thing.stock, seat, ())
        )
        return self._seen(thing, seen) | {"amount": amount, "words": words, "seat": seat}

    def tally(self, store: Store, seat: int | None, keys: Keys) -> Data:
        seen = Sighting(f"{store.name} {seat}", self.faces.ref(keys[0]), "held", store, seat, _slot(store, seat, keys))
        amount = self.value(store, seat, keys)
        return (self._seen(keys[0], seen) if amount else {}) | {"amount": amount}

    def mark_of(self, store: Store) -> Data:
        layout = self._looks.layouts[store]
        return {"mark": store.title, "shape": next(iter(layout.shapes), ""), "colour": layout.colour}

    def marks(self, store: Store, seat: int | None, place: Thing, keys: Keys = ()) -> Data:
        """How often a variable names the place."""
        value = self.value(store, seat, keys)
        count = (value if isinstance(value, list) else [value]).count(place.name)
        mark = self.mark_of(store) | {"count": count, "seat": seat, "key": keys[0].short_title if keys else ""}
        return {"title": store.title, "zone": True, "items": [mark] if count else []}

    def nature(self, place: Thing) -> str:
        """What the place's own fields say that it is, such as a wood."""
        named = (fields.member(self._model, place, name) for name in place.kind.fields if name in place.node.entries)
        return next((each.short_title for each in named if each and not each.kind.board), "")

    def part(self, store: Store, seat: int | None, keys: Keys, depth: int = 0) -> Data:
        value, layout, is_zone = self.value(store, seat, keys), self._looks.layouts[store], store.sort == "zone"
        items = self._items(value, store.type, depth)
        if value is None and store.visible != "all" and not self._everything and not lies_on_a_piece(store):
            items = [{"text": "hidden"}]
        if is_zone and store in self._model.token_zones and store.per_player and all("ref" in it for it in items):
            items = []  # the stocks say it
        if is_zone and not store.node.flag("ordered"):
            items.sort(key=lambda item: self._rank(item.get("thing"), layout.sort))
        slot = _slot(store, seat, keys)
        seen = Sighting(f"slot {slot}", "", "piece" if is_zone else "held", store, seat, slot)
        items = self._merged(items, seen, apart=layout.show == "stack" or depth > 0)
        folded = is_zone and store.visible == "nobody" and any("ref" in item for item in items)
        return {"title": store.title, "zone": is_zone, "items": items, "folded": folded, "shapes": layout.shapes}

    def printed(self, value: Any, type_: Type, at: str) -> list[Data]:
        """A value of the rules. With an `at`, its things can be chosen there."""
        if isinstance(type_, ListOf):
            return [item for each in value or () for item in self.printed(each, type_.item, at)]
        if isinstance(type_, Member) and value:
            thing = self._model.things[value]
            return [self.place(thing, at) if at else {"ref": self.faces.ref(thing)}]
        return [] if value is None else [{"text": self._model.describe(value, type_)}]

    def _seen(self, thing: Thing | int, sighting: Sighting) -> Data:
        self.sightings[thing].append(sighting)
        return {"ref": sighting.ref, "at": sighting.at}

    def _rank(self, thing: Thing | None, field: str | None) -> tuple[bool, int, int]:
        if thing is None:
            return True, 0, 0
        named = fields.member(self._model, thing, field)
        return False, named.id if named else (field and fields.number(self._model, thing, field)) or 0, thing.id

    def _items(self, value: Any, type_: Type, depth: int) -> list[Data]:
        if value is None or (type_ == FLAG and not value):
            return []
        if isinstance(type_, ListOf):
            if isinstance(type_.item, Member):
                kind = self._model.kinds[type_.item.kind]
                return [self._thing(kind, name, depth) if name else {"back": kind.title} for name in value]
            if type_.item == NUMBER:
                return [{"text": str(each), "ref": f"number {each}", "thing": each} for each in value]
            return [item for each in value for item in self._items(each, type_.item, depth)]
        if isinstance(type_, Member):
            return [self._thing(self._model.kinds[type_.kind], value, depth)]
        if type_ == COUNTED:
            kinds = (kind for kind in self._model.kinds.values() if kind.counted)
            return [self._thing(next(kind for kind in kinds if (kind.name, value) in self._by_name), value, depth)]
        return [{"text": "yes" if type_ == FLAG else str(value)}]

    def _thing(self, kind: Kind, name: str, depth: int) -> Data:
        thing, on, is_flipped = self._by_name[kind.name, name], [], False
        for store in kind.indexed if kind.zones and depth < _DEEPEST else ():
            seats = range(self.seats) if store.per_player else [None]
            every = product(*([thing] if each is kind else each.members for each in key_kinds(store)))
            for keys, seat in product(every, seats):
                if thing.back and store.name.endswith("flipped"):
                    is_flipped = is_flipped or bool(self.value(store, seat, keys))
                elif store in self.stores:
                    on.append(self.part(store, seat, keys, depth + 1))
        side = {"side": self.faces.back(thing)} if is_flipped else {}
        return {"ref": self.faces.ref(thing), "thing": thing, "on": [part for part in on if part["items"]], **side}

    def _merged(self, items: list[Data], seen: Sighting, *, apart: bool) -> list[Data]:
        """Neighbours that look the same become one item with a count."""
        merged: list[Data] = []
        previous: object = None
        for item in items:
            thing = item.pop("thing", None)
            is_plain = isinstance(thing, Thing) and not (item["on"] or apart)
            likeness = item.get("back") or (is_plain and (thing.label, item.get("side")))
            if likeness and likeness == previous:
                merged[-1]["count"] += 1
            else:
                merged.append(item | {"count": 1})
            if thing is not None:
                merged[-1] |= self._seen(thing, seen._replace(ref=merged[-1]["ref"]))
            previous = likeness
        return merged


def key_kinds(store: Store) -> tuple[Kind, ...]:
    return store.per[:-1] if store.per_player else store.per


def lies_on_a_piece(store: Store) -> bool:
    return any(kind.zones for kind in store.per)


def _slot(store: Store, seat: int | None, keys: Keys) -> int:
    places = [key.id - key.kind.members[0].id for key in keys] + [seat or 0] * store.per_player
    return store.first_slot + sum(place * store.stride(axis) for axis, place in enumerate(places))
