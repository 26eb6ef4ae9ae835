"""Lays a view of the game out as panels and blocks.

A block is one zone or variable, or several that are `per` the same kinds. It has a cell for each key, and a cell has a
part for each store.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from itertools import product
from pathlib import PureWindowsPath
from typing import Any

from riad.ir.types import NUMBER, PLAYER, ListOf, Member
from riad.model import Kind, Site, Store, Thing, fields
from riad.model.things import bare, module_of
from riad.phrasebook import inflected
from riad.rules import Rules
from riad.web.faces import Data, place_of
from riad.web.looks import Layout, Looks
from riad.web.maps import board_of, is_per_place, map_block
from riad.web.parts import Keys, Parts, key_kinds, lies_on_a_piece
from riad.web.public import Public

_FEW_PLACES = 16  # up to so many of a kind are all drawn on a player's own board


class Board:
    def __init__(self, rules: Rules, looks: Looks, parts: Parts, public: Public, own: int | None) -> None:
        """`own` is the seat whose board is drawn in full."""
        self._rules, self._model, self._looks, self._own = rules, rules.model, looks, own
        self._parts, self._faces, self._public = parts, parts.faces, public
        self._places: dict[str, list[Thing]] = defaultdict(list)
        for kind in self._model.kinds.values():
            for thing in () if kind.zones or kind.counted else kind.members:
                self._places[bare(thing.entry)].append(thing)

    def drawn(self) -> Data:
        free = [store for store in self._parts.stores if store.sort != "stock" and not lies_on_a_piece(store)]
        on_maps = [store for store in free if board_of(self._model, store) and not self._show(store)]
        headlines = [store for store in free if self._show(store) == "headline"]
        free = [store for store in free if store not in (*on_maps, *headlines)]
        shared = [store for store in free if not store.per_player or self._show(store) in ("track", "stairs")]
        own = [store for store in free if store not in shared]
        return {
            "headlines": [self._parts.part(store, None, ()) for store in headlines],
            "maps": self._maps(on_maps, None),
            "panels": self._panels(shared, None),
            "seats": [
                {
                    "player": self._parts.place(self._model.things[seat + 1], "scores"),
                    "stocks": self._stocks(seat),
                    "maps": self._maps(on_maps, seat),
                    "panels": self._panels(own, seat),
                }
                for seat in range(self._parts.seats)
            ],
        }

    def _show(self, store: Store) -> str:
        return self._looks.layouts[store].show

    def _maps(self, stores: list[Store], seat: int | None) -> list[Data]:
        """A player has a board of their own for what is `per` both player and place."""
        here = [store for store in stores if (store.per_player and is_per_place(store)) == (seat is not None)]
        boards = dict.fromkeys(kind.board for kind in self._model.kinds.values() if kind.board)
        laid = {board: [store for store in here if board_of(self._model, store) is board] for board in boards}
        personal = {board_of(self._model, store) for store in stores if store.per_player and is_per_place(store)}
        return [
            map_block(board, some, seat, self._parts, self._looks)
            for board, some in laid.items()
            if some or (seat is None and board not in personal)
        ]

    def _stocks(self, seat: int) -> list[Data]:
        rows = defaultdict(list)
        for thing in self._parts.counted:
            item = None if self._looks.home_of(thing) else self._parts.stock(thing, seat)
            if item and not (item["amount"] is None and thing.stock and thing.stock.tokens):  # their backs are shown
                rows[thing.kind.title].append(item)
        return [{"title": title, "items": items} for title, items in rows.items()]

    def _panels(self, stores: list[Store], seat: int | None) -> list[Data]:
        groups: dict[str, dict[object, list[tuple[Store, Keys]]]] = defaultdict(lambda: defaultdict(list))
        for store in stores:
            kinds = self._key_kinds(store)
            for keys in product(*(kind.members for kind in kinds)):
                group, spent = self._group(store, keys)
                together = keys and not spent and not self._show(store) and not _is_tally(store)
                if together and seat is not None and len(kinds) == 1:
                    group = kinds[0].name  # all that a player has on one kind of place is one figure
                groups[group][kinds if together else (store, keys if spent else ())].append((store, keys))
        blocks = {group: [self._block(slots, seat) for slots in held.values()] for group, held in groups.items()}
        for site, layout in self._looks.tables.items() if seat is None else ():
            blocks.setdefault(layout.group or bare(site.name), []).append(self._table(site, layout))
        if seat is not None:
            bare_homes = {home.kind for thing in self._parts.counted if (home := self._looks.home_of(thing))}
            blocks |= {
                kind.name: [self._places_block(kind, [], seat)] for kind in bare_homes if kind.name not in blocks
            }
        ranks = {name: rank for rank, name in enumerate(self._looks.groups)}
        ordered = sorted(blocks, key=lambda name: ranks.get(name, len(ranks)) if seat is None else 0)
        drawn = ((group, [*filter(None, blocks[group])]) for group in ordered)
        return [{**self._heading(group, seat), "blocks": some} for group, some in drawn if some]

    def _key_kinds(self, store: Store) -> tuple[Kind, ...]:
        """A player's list of places is drawn as marks on those places."""
        item = store.type.item if isinstance(store.type, ListOf) else None
        if isinstance(item, Member) and store.sort == "variable" and len(store.per) == store.per_player == 1:
            kind = self._model.kinds[item.kind]
            is_place = not (kind.zones or kind.counted or item == PLAYER) and len(kind.members) <= _FEW_PLACES
            if is_place and not self._show(store):
                return (kind,)
        return key_kinds(store)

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

    def _heading(self, group: str, seat: int | None) -> Data:
        """A panel that is named after a thing stands for it, and can be clicked to choose it."""
        things = self._places.get(group, []) if seat is None else []
        modules = {module.name: module.title for module in self._rules.composition.modules}
        title = things[0].title if things else modules.get(group) or group.replace("_", " ")
        places = [self._parts.place(thing, "headings") for thing in things[:1]]
        return {"id": group, "title": title, "refs": [self._faces.ref(thing) for thing in things], "places": places}

    def _block(self, slots: list[tuple[Store, Keys]], seat: int | None) -> Data | None:
        stores = list(dict.fromkeys(store for store, _ in slots))
        (store, first_keys), layout, kinds = slots[0], self._looks.layouts[stores[0]], self._key_kinds(stores[0])
        block: Data = {
            "title": " · ".join(each.title for each in stores if each.visible != "nobody") or store.title,
            "about": store.node.text("about").strip(),
            "place": place_of(store.span),
            "show": layout.show,
        }
        if layout.show in ("track", "stairs"):
            return block | {"lanes": [self._lane(store, layout, keys) for _, keys in slots]}
        if layout.show in ("slots", "ring", "graph"):
            return block | self._nodes(store, layout, seat)
        if _is_tally(store):
            items = [item for _, keys in slots if (item := self._parts.tally(store, seat, keys))["amount"]]
            return block | {"show": "row", "items": items} if items or seat is None else None
        if store in self._model.token_zones and first_keys:
            items = [item for _, keys in slots for item in self._parts.part(store, seat, keys)["items"]]
            return block | {"show": "row", "items": items}
        if not first_keys or self._group(store, first_keys)[1]:
            part = self._parts.part(store, seat, first_keys)
            key = self._parts.place(first_keys[0], store.name, store, seat) if first_keys else None
            return block | part | {"show": block["show"] or "row", "key": key} if part["items"] else None
        if seat is not None and len(kinds) == 1 and not layout.show:
            return self._places_block(kinds[0], stores, seat, block)
        cells = self._cells(slots, seat)
        columns = layout.columns or (len(kinds[-1].members) if len(kinds) > 1 and seat is None else 0)
        occupied = [each.type for each in stores] == [PLAYER] and not columns
        show = block["show"] or ("spaces" if occupied else "cells")
        return block | {"show": show, "cells": cells, "columns": columns} if cells else None

    def _places_block(self, kind: Kind, stores: list[Store], seat: int, block: Data | None = None) -> Data | None:
        cells, is_whole = [], seat == self._own and len(kind.members) <= _FEW_PLACES
        for place in kind.members:
            parts = [
                self._parts.part(store, seat, (place,)) if key_kinds(store) else self._parts.marks(store, seat, place)
                for store in stores
            ]
            stocks = [self._parts.stock(it, seat) for it in self._parts.counted if self._looks.home_of(it) is place]
            stocks = [each for each in stocks if is_whole or each["amount"] != 0]
            parts = [part for part in [{"title": "", "zone": True, "items": stocks}, *parts] if part["items"]]
            if parts or is_whole:
                cells.append(self._cell((place,), parts, next(iter(stores), None), seat))
        block = block or {"about": "", "place": place_of(kind.span)}
        title = block["title"] if len(stores) == 1 and key_kinds(stores[0]) else inflected("plural", kind.title)
        return block | {"title": title, "show": "places", "cells": cells, "columns": 0} if cells else None

    def _cells(self, slots: list[tuple[Store, Keys]], seat: int | None) -> list[Data]:
        parts: dict[Keys, list[Data]] = defaultdict(list)
        for store, keys in slots:
            part = self._parts.part(store, seat, keys)
            parts[keys] += [part] if part["items"] else []
        is_whole = seat is None or self._show(slots[0][0]) == "grid"
        return [self._cell(keys, held, slots[0][0], seat) for keys, held in parts.items() if held or is_whole]

    def _cell(self, keys: Keys, parts: list[Data], store: Store | None, seat: int | None) -> Data:
        figure = f"{store.name if store else keys[-1].kind.name} {seat}"
        places = [self._parts.place(key, figure, store, seat) for key in keys]
        return {"keys": [each["ref"] for each in places], "at": figure, "bare": _says_nothing(keys[-1]), "parts": parts}

    def _lane(self, store: Store, layout: Layout, keys: Keys) -> Data:
        pawns = [self._parts.value(store, seat, keys) for seat in range(self._parts.seats)]
        marks = [self._parts.place(thing, store.name) | {"space": space} for space, thing in layout.marks]
        names = [self._parts.place(key, store.name, store)["ref"] for key in keys]
        return {"keys": names, "at": store.name, "to": layout.to, "pawns": pawns, "marks": marks}

    def _nodes(self, store: Store, layout: Layout, seat: int | None) -> Data:
        assert isinstance(store.type, ListOf) and isinstance(store.type.item, Member)
        held, rows, model = Counter(self._parts.value(store, seat, ()) or ()), defaultdict(list), self._model
        for thing in model.kinds[store.type.item.kind].members:
            row = layout.rows and (fields.member(model, thing, layout.rows) or fields.number(model, thing, layout.rows))
            note = self._public.words(layout.note, seat, thing) if layout.note else ""
            node = self._parts.place(thing, f"{store.name} {seat}", store, seat)
            rows[row].append(node | {"count": held[thing.name], "note": note})
        links = [
            {"ref": self._faces.ref(link), "ends": [self._faces.ref(end) for end in ends]}
            for link, ends in layout.links
        ]
        noted = layout.note.title if layout.note else ""
        return {"rows": list(rows.values()), "links": links, "noted": noted, "mark": self._parts.mark_of(store)}

    def _table(self, site: Site, layout: Layout) -> Data:
        """A table that is printed on the board, with each player's pawn on the cell that is theirs now."""
        assert site.constants is not None and site.result
        kinds = [self._model.kinds[each.type.kind] for each in site.parameters if isinstance(each.type, Member)]
        pawns = [tuple(self._public.value(key, seat) for key in layout.at) for seat in range(self._parts.seats)]

        def cell(*keys: Thing) -> Data:
            ids = tuple(key.id for key in keys)
            value: Any = (
                site.constants.get(ids if len(ids) > 1 else ids[0], site.constants.default) if site.constants else None
            )
            assert site.result
            is_own = self._own is not None and pawns[self._own] == ids
            items = self._parts.printed(value, site.result, site.name if is_own or not layout.at else "")
            return {"items": items, "pawns": [seat for seat, where in enumerate(pawns) if where == ids]}

        def heads(axis: int) -> list[str]:
            field = layout.heads[axis] if axis < len(layout.heads) else None
            return [self._public.words(field, None, it) if field else it.short_title for it in kinds[axis].members]

        rows = [
            [cell(row, column) for column in kinds[1].members] if kinds[1:] else [cell(row)] for row in kinds[0].members
        ]
        about, columns = site.node.text("about").strip(), heads(1) if kinds[1:] else []
        head = {"title": site.title, "about": about, "place": place_of(site.span), "show": "table"}
        axes = [each.title for each in layout.heads]
        return head | {"rows": rows, "row_heads": heads(0), "column_heads": columns, "axes": axes}


def _is_tally(store: Store) -> bool:
    """A number of each counted thing reads best as a heap of them."""
    return store.type == NUMBER and [kind.counted for kind in key_kinds(store)] == [True]


def _says_nothing(key: Thing) -> bool:
    return bare(key.entry).isdigit() and not key.kind.fields and not key.node.text("title")
