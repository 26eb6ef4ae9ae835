"""Lays a view of the game out as panels and blocks. It reads the view alone, so it can't tell what the seat can't.

A block is one zone or variable, or several that are `per` the same kinds. It has a cell for each key, a cell has a
part for each store, and a part is a list of items: things, numbers, words or a count of what is face down.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import product
from pathlib import PureWindowsPath
from typing import Any

from riad.ir.types import COUNTED, FLAG, NUMBER, PLAYER, ListOf, Member, Type
from riad.model import Kind, Site, Store, Thing, fields
from riad.model.things import bare, module_of
from riad.rules import Rules
from riad.web.faces import Data, Faces, place_of
from riad.web.looks import Layout, Looks

Keys = tuple[Thing, ...]
Note = Callable[[Site, int | None, Thing], str]  # what a public value is, for a seat and a thing
_DEEPEST = 4  # of pieces on pieces, which rules could lay in a circle


class Board:
    def __init__(self, rules: Rules, looks: Looks, faces: Faces, view: Data, note: Note, *, everything: bool) -> None:
        self._rules, self._model, self._looks, self._faces = rules, rules.model, looks, faces
        self._view, self._note, self._everything = view, note, everything
        self._by_name = {(thing.kind.name, thing.name): thing for thing in self._model.things.values()}
        self._places: dict[str, list[Thing]] = defaultdict(list)
        for kind in self._model.kinds.values():
            for thing in () if kind.zones or kind.counted else kind.members:
                self._places[bare(thing.entry)].append(thing)
        shown = [store for store, layout in looks.layouts.items() if everything or not layout.hidden]
        self._stores = sorted(shown, key=lambda store: looks.layouts[store].order)

    def drawn(self) -> Data:
        free = [store for store in self._stores if store.sort != "stock" and not _lies_on_a_piece(store)]
        headlines = [store for store in free if self._show(store) == "headline"]
        shared = [store for store in free if not store.per_player or self._show(store) == "track"]
        own = [store for store in free if store not in shared]
        return {
            "headlines": [self._part(store, self._value(store, None, ())) for store in headlines],
            "panels": self._panels([store for store in shared if store not in headlines], None),
            "seats": [
                {"stocks": self._stocks(seat), "panels": self._panels(own, seat)}
                for seat in range(len(self._view["seats"]))
            ],
        }

    def _show(self, store: Store) -> str:
        return self._looks.layouts[store].show

    def _stocks(self, seat: int) -> list[Data]:
        table, rows = self._view["seats"][seat], defaultdict(list)
        things = {thing.stock: thing for thing in self._model.things.values() if thing.stock}
        for store in self._stores:
            if store.sort == "stock" and not self._model.is_score(store):
                thing = things[store]
                amount = table.get(thing.label, table.get(store.name))
                words = self._model.unit_words(thing.id, amount) if len(thing.title.split()) == 1 else thing.title
                rows[thing.kind.title].append({"ref": self._faces.ref(thing), "amount": amount, "words": words})
        return [{"title": title, "items": items} for title, items in rows.items()]

    def _panels(self, stores: list[Store], seat: int | None) -> list[Data]:
        groups: dict[str, dict[object, list[tuple[Store, Keys]]]] = defaultdict(lambda: defaultdict(list))
        for store in stores:
            for keys in product(*(kind.members for kind in _key_kinds(store))):
                group, spent = self._group(store, keys)
                together = keys and not spent and not self._show(store) and not _is_tally(store)
                groups[group][_key_kinds(store) if together else (store, keys if spent else ())].append((store, keys))
        ranks = {name: rank for rank, name in enumerate(self._looks.groups)}
        panels = []
        for group in sorted(groups, key=lambda name: ranks.get(name, len(ranks)) if seat is None else 0):
            if blocks := [block for slots in groups[group].values() if (block := self._block(slots, seat))]:
                panels.append({**self._heading(group), "blocks": blocks})
        return panels

    def _group(self, store: Store, keys: Keys) -> tuple[str, bool]:
        """The panel's name, and whether it says all that the keys would. Unhinted, a file or a module is a panel."""
        pattern = self._looks.layouts[store].group
        if not pattern:
            if store.span.file in (self._rules.bundle.game.name, getattr(self._rules.bundle.library, "name", "")):
                return "", False
            return module_of(store.name) or PureWindowsPath(store.span.file).stem.replace("-", "_"), False
        own = {bare(key.kind.name): key for key in keys}
        named = {
            bare(name): found
            for key in keys
            for name in key.kind.fields
            if (found := fields.member(self._model, key, name))
        } | own
        group = re.sub(r"\{(\w+)\}", lambda slot: bare(named[slot[1]].entry) if slot[1] in named else slot[0], pattern)
        return group, bool(keys) and all(f"{{{name}}}" in pattern for name in own)

    def _heading(self, group: str) -> Data:
        """A panel that is named after a thing stands for it, and can be clicked to choose it."""
        things = self._places.get(group, [])
        modules = {module.name: module.title for module in self._rules.composition.modules}
        title = things[0].title if things else modules.get(group) or group.replace("_", " ")
        return {"id": group, "title": title, "refs": [self._faces.ref(thing) for thing in things]}

    def _block(self, slots: list[tuple[Store, Keys]], seat: int | None) -> Data | None:
        stores = list(dict.fromkeys(store for store, _ in slots))
        store, layout = stores[0], self._looks.layouts[stores[0]]
        block: Data = {
            "title": " · ".join(each.title for each in stores if each.visible != "nobody") or store.title,
            "about": store.node.text("about").strip(),
            "place": place_of(store.span),
            "show": layout.show,
        }
        if layout.show == "track":
            return block | {"lanes": [self._lane(store, layout, keys) for _, keys in slots]}
        if layout.show in ("slots", "ring", "graph"):
            return block | self._nodes(store, layout, seat)
        if _is_tally(store):
            amounts = ((keys[0], self._value(store, seat, keys)) for _, keys in slots)
            items = [{"ref": self._faces.ref(thing), "amount": amount} for thing, amount in amounts if amount]
            return block | {"show": "row", "items": items} if items or seat is None else None
        if not slots[0][1] or self._group(*slots[0])[1]:
            part = self._part(store, self._value(store, seat, slots[0][1]))
            return block | part | {"show": block["show"] or "row"} if part["items"] else None
        cells = self._cells(slots, seat)
        kinds = _key_kinds(store)
        columns = layout.columns or (len(kinds[-1].members) if len(kinds) > 1 and seat is None else 0)
        occupied = [each.type for each in stores] == [PLAYER] and not columns
        return (
            block | {"show": block["show"] or ("spaces" if occupied else "cells"), "cells": cells, "columns": columns}
            if cells
            else None
        )

    def _cells(self, slots: list[tuple[Store, Keys]], seat: int | None) -> list[Data]:
        parts: dict[Keys, list[Data]] = defaultdict(list)
        for store, keys in slots:
            part = self._part(store, self._value(store, seat, keys))
            parts[keys] += [part] if part["items"] else []
        return [
            {"keys": [self._faces.ref(key) for key in keys], "bare": _says_nothing(keys[-1]), "parts": held}
            for keys, held in parts.items()
            if held or seat is None or self._show(slots[0][0]) == "grid"
        ]

    def _lane(self, store: Store, layout: Layout, keys: Keys) -> Data:
        pawns = [self._value(store, seat, keys) for seat in range(len(self._view["seats"]))]
        marks = [{"at": at, "ref": self._faces.ref(thing)} for at, thing in layout.marks]
        return {"keys": [self._faces.ref(key) for key in keys], "to": layout.to, "pawns": pawns, "marks": marks}

    def _nodes(self, store: Store, layout: Layout, seat: int | None) -> Data:
        assert isinstance(store.type, ListOf) and isinstance(store.type.item, Member)
        held, rows = Counter(self._value(store, seat, ()) or ()), defaultdict(list)
        for thing in self._model.kinds[store.type.item.kind].members:
            row = layout.rows and (
                fields.member(self._model, thing, layout.rows) or fields.number(self._model, thing, layout.rows)
            )
            note = self._note(layout.note, seat, thing) if layout.note else ""
            rows[row].append({"ref": self._faces.ref(thing), "count": held[thing.name], "note": note})
        links = [
            {"ref": self._faces.ref(link), "ends": [self._faces.ref(end) for end in ends]}
            for link, ends in layout.links
        ]
        return {"rows": list(rows.values()), "links": links}

    def _value(self, store: Store, seat: int | None, keys: Keys) -> Any:
        value = (self._view["shared"] if seat is None else self._view["seats"][seat]).get(store.name)
        for key in keys:
            value = value.get(key.name) if value else None
        return value

    def _part(self, store: Store, value: Any, depth: int = 0) -> Data:
        items = self._items(value, store.type, depth)
        if value is None and store.visible != "all" and not self._everything and not _lies_on_a_piece(store):
            items = [{"text": "hidden"}]
        layout = self._looks.layouts[store]
        if store.sort == "zone" and not store.node.flag("ordered"):
            items.sort(key=lambda item: self._rank(item.get("thing"), layout.sort))
        items = _merged(items, apart=layout.show == "stack" or depth > 0)
        is_zone = store.sort == "zone"
        folded = is_zone and store.visible == "nobody" and any("ref" in item for item in items)
        return {"title": store.title, "zone": is_zone, "items": items, "folded": folded}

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
            return [item for each in value for item in self._items(each, type_.item, depth)]
        if isinstance(type_, Member):
            return [self._thing(self._model.kinds[type_.kind], value, depth)]
        if type_ == COUNTED:
            kinds = (
                kind for kind in self._model.kinds.values() if kind.counted and (kind.name, value) in self._by_name
            )
            return [self._thing(next(kinds), value, depth)]
        return [{"text": "yes" if type_ == FLAG else str(value)}]

    def _thing(self, kind: Kind, name: str, depth: int) -> Data:
        thing = self._by_name[kind.name, name]
        on = []
        for store in kind.indexed if kind.zones and depth < _DEEPEST else ():
            if store in self._stores:
                seats = range(len(self._view["seats"])) if store.per_player else [None]
                every = product(*([thing] if each is kind else each.members for each in _key_kinds(store)))
                on += [
                    self._part(store, self._value(store, seat, keys), depth + 1) for keys, seat in product(every, seats)
                ]
        return {"ref": self._faces.ref(thing), "thing": thing, "on": [part for part in on if part["items"]]}


def _merged(items: list[Data], *, apart: bool) -> list[Data]:
    """Neighbours that look the same become one item with a count."""
    merged: list[Data] = []
    previous: object = None
    for item in items:
        thing = item.pop("thing", None)
        likeness = item.get("back") or (thing and not item["on"] and not apart and thing.label)
        if likeness and likeness == previous:
            merged[-1]["count"] += 1
        else:
            merged.append(item | {"count": 1})
        previous = likeness
    return merged


def _key_kinds(store: Store) -> tuple[Kind, ...]:
    return store.per[:-1] if store.per_player else store.per


def _lies_on_a_piece(store: Store) -> bool:
    return any(kind.zones for kind in store.per)


def _is_tally(store: Store) -> bool:
    """A number of each counted thing reads best as a heap of them."""
    return store.type == NUMBER and [kind.counted for kind in _key_kinds(store)] == [True]


def _says_nothing(key: Thing) -> bool:
    return bare(key.entry).isdigit() and not key.kind.fields and not key.node.text("title")
