"""A position in lines of text, for any game. It is drawn from a view, so it holds only what the viewer knows."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from riad.ir.types import FLAG, ListOf, Member, Type
from riad.model import Model, Store, Thing
from riad.runtime.game import Game
from riad.terminal.screen import Line

SEPARATOR = " · "
_SHORT = 50  # facts up to this long share a line
_Cell = tuple[tuple[Thing, ...], Any]


class Board:
    """`names` says who sits in each seat. With `full`, components have their remarks everywhere."""

    def __init__(self, game: Game, seat: int | None, names: list[str], *, full: bool = False) -> None:
        self._model: Model = game.machine.model
        self._view, self._seat, self._names, self._full = game.view(seat), seat, names, full
        self._things = {(thing.kind.name, thing.name): thing for thing in self._model.things.values()}
        self._stores = [store for store in self._model.stores if store.sort in ("variable", "zone")]

    def lines(self) -> list[Line]:
        """The viewer's own things come last, nearest to the question."""
        seats = sorted(range(len(self._names)), key=lambda seat: seat == self._seat)
        shared = self.shared_lines()
        head = [Line("Table", style="heading")] if shared else []
        return [*head, *shared, *(line for seat in seats for line in self.seat_lines(seat))]

    def shared_lines(self) -> list[Line]:
        return self._holdings(self._view["shared"], per_player=False, full=True)

    def own_lines(self) -> list[Line]:
        return [] if self._seat is None else self.seat_lines(self._seat)

    def rivals_in_brief(self) -> list[Line]:
        scores = (f"{name}: {points(score)}" for name, score in zip(self._names, self._view["scores"], strict=True))
        return [Line(SEPARATOR.join(text for seat, text in enumerate(scores) if seat != self._seat))]

    def headlines(self) -> list[str]:
        shown = (store for store in self._stores if store.node.mapping("look").text("show").lower() == "headline")
        values = ((store, self._view["shared"].get(store.name)) for store in shown if not store.per)
        return [f"{store.title.lower()} {self._words(value, store.type, False)}" for store, value in values]

    def seat_lines(self, seat: int) -> list[Line]:
        table, full = self._view["seats"][seat], self._full or seat == self._seat
        head = Line(f"{self._names[seat]}: {points(self._view['scores'][seat])}", style="heading")
        return [head, *(Line(text, 1) for text in self._stocks(table)), *self._holdings(table, True, full)]

    def purse(self, seat: int) -> str:
        return SEPARATOR.join([points(self._view["scores"][seat]), *self._stocks(self._view["seats"][seat])])

    def store_lines(self, store: Store) -> list[Line]:
        """One zone or variable, everybody's, with a line for each component."""
        owners = zip(self._names, self._view["seats"], strict=True)
        lines = []
        for owner, table in owners if store.per_player else [("", self._view["shared"])]:
            for keys, value in self._cells(store, table):
                about = ", ".join(filter(None, [owner, *(key.title for key in keys)]))
                lines.append(Line(store.title + (f" ({about})" if about else ""), style="heading"))
                items = self._items(store, value, True) if isinstance(value, list) else None
                words = [self._words(value, store.type, True)] if items is None else items or ["nothing"]
                lines += [Line(text, 1) for text in words]
        return lines

    def _stocks(self, table: dict[str, Any]) -> Iterator[str]:
        for kind in self._model.kinds.values():
            stocked = [thing for thing in kind.members if thing.stock and not self._model.is_score(thing)]
            held = [(thing, table.get(thing.label, table.get(thing.stock.name))) for thing in stocked if thing.stock]
            shown = [(thing, count) for thing, count in held if count != 0 or len(held) <= 4]
            if shown:
                words = self._model.unit_words
                yield ", ".join(f"{'?' if count is None else count} {words(thing.id, count)}" for thing, count in shown)

    def _holdings(self, table: dict[str, Any], per_player: bool, full: bool) -> list[Line]:
        short, long, unseen = [], [], []
        for store in self._stores:
            if store.per_player != per_player or _is_on_a_piece(store) or store.node.mapping("look").flag("hidden"):
                continue
            cells = [(keys, value) for keys, value in self._cells(store, table) if value or _counts_at_0(store, keys)]
            if grid := self._grid(store, table):
                long += [Line(store.title, 1), *grid]
            elif not cells:
                continue
            elif store.sort == "zone" and not any(item for _, value in cells for item in value):
                unseen.append(f"{store.title} {sum(len(value) for _, value in cells)}")
            else:
                rows = self._rows(store, cells, full)
                if len(rows) > 1 and sum(map(len, rows)) > 2 * _SHORT and store.sort == "zone":
                    long += [Line(f"{store.title}:", 1), *(Line(row, 2) for row in rows)]
                elif len(text := _labelled(store, rows)) <= _SHORT:
                    short.append(text)
                else:
                    long.append(Line(text, 1))
        short += [f"unseen: {', '.join(unseen)}"] if unseen else []
        return ([Line(SEPARATOR.join(short), 1)] if short else []) + long

    def _cells(self, store: Store, table: dict[str, Any]) -> list[_Cell]:
        cells: list[_Cell] = [((), table.get(store.name))]
        for kind in store.per[:-1] if store.per_player else store.per:
            cells = [
                ((*keys, self._things[kind.name, name]), inner)
                for keys, value in cells
                for name, inner in (value or {}).items()
            ]
        return cells

    def _rows(self, store: Store, cells: list[_Cell], full: bool) -> list[str]:
        """Cells that differ only in their last key, and hold one component each, make one row."""
        if store.type == FLAG:
            return [", ".join(_keys(keys) for keys, _ in cells)]
        single = store.sort == "zone" and all(len(value) == 1 for _, value in cells)
        rows: dict[str, list[str]] = {}
        for keys, value in cells:
            items = (
                self._items(store, value, full) if isinstance(value, list) else [self._words(value, store.type, full)]
            )
            label = _keys(keys[:-1] if single and len(keys) > 1 else keys, full and store.sort == "zone")
            rows.setdefault(label, []).extend(items)
        colon = ": " if isinstance(store.type, ListOf | Member) else " "
        return [(f"{label}{colon}" if label else "") + ", ".join(items) for label, items in rows.items()]

    def _items(self, store: Store, values: list[Any], full: bool) -> list[str]:
        assert isinstance(store.type, ListOf)
        names = [self._words(value, store.type.item, full) for value in values]
        if not isinstance(store.type.item, Member) or (store.node.flag("ordered") and None not in values):
            return names
        if store.sort == "zone" and not store.node.flag("ordered"):
            kind = store.type.item.kind
            order = [self._things[kind, value].id if value else len(self._things) + 1 for value in values]
            names = [name for _, name in sorted(zip(order, names, strict=True))]
        return [name if count == 1 else f"{count} × {name}" for name, count in Counter(names).items()]

    def _words(self, value: Any, type_: Type, full: bool, depth: int = 0) -> str:
        if isinstance(value, list) and isinstance(type_, ListOf):
            return f"[{', '.join(self._words(item, type_.item, full, depth) for item in value)}]"
        if value is None:
            return "unseen"
        if isinstance(type_, Member):
            thing = self._things[type_.kind, value]
            return (thing.title if full else thing.short_title) + ("" if depth else self._carried(thing))
        return ("yes" if value else "no") if type_ == FLAG else str(value)

    def _carried(self, thing: Thing) -> str:
        """What lies on a component, and its own variables."""
        parts = []
        for store in filter(_is_on_a_piece, thing.kind.indexed):
            if value := self._view["shared"].get(store.name, {}).get(thing.name):
                words = "" if store.type == FLAG else self._words(value, store.type, False, 1)
                parts.append(words[1:-1] if store.sort == "zone" else f"{store.title} {words}".strip())
        return f" [{'; '.join(parts)}]" if parts else ""

    def _grid(self, store: Store, table: dict[str, Any]) -> list[Line]:
        """A store whose keys are a letter and a number, such as b2, is drawn as a grid."""
        cells = {keys[0].name: value for keys, value in self._cells(store, table) if len(keys) == 1}
        if len(cells) < 4 or not all(re.fullmatch(r"[a-z][1-9][0-9]?", name) for name in cells):
            return []
        columns, rows = sorted({name[0] for name in cells}), sorted({int(name[1:]) for name in cells})
        words = {name: self._words(value, store.type, False) if value else "." for name, value in cells.items()}
        words = {
            name: text.replace("Player ", "P").removeprefix(f"{store.type} ").strip("[]")
            for name, text in words.items()
        }
        grid = [["", *columns], *([str(row), *(words.get(f"{each}{row}", "") for each in columns)] for row in rows)]
        width = max(map(len, words.values()))
        board = store.per[0].board
        slant = " " * (width // 2 + 1) if board and board.grid and board.grid.is_hex else ""
        texts = ("  ".join(cell.center(width) for cell in row[1:]) for row in grid)
        return [
            Line(f"{row[0]:>2}  {slant * max(0, at - 1)}{text}", 1, "fixed")
            for at, (row, text) in enumerate(zip(grid, texts, strict=True))
        ]


def points(score: int) -> str:
    return f"{score} point{'s' * (abs(score) != 1)}"


def _is_on_a_piece(store: Store) -> bool:
    return len(store.per) == 1 and bool(store.per[0].zones) and store.sort in ("variable", "zone")


def _counts_at_0(store: Store, keys: tuple[Thing, ...]) -> bool:
    """A number that starts higher is worth showing when it has run out."""
    return not keys and str(store.type) == "number" and store.visible == "all" and "start" in store.node.entries


def _keys(keys: tuple[Thing, ...], full: bool = False) -> str:
    return ", ".join(key.title if full else key.short_title for key in keys)


def _labelled(store: Store, rows: list[str]) -> str:
    text = ("; " if isinstance(store.type, ListOf | Member) else ", ").join(rows)
    return f"{store.title}: {text}" if text else store.title
