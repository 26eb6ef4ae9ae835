"""Lays cards out on paper and in decks, and has typst draw them."""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from importlib.resources import files
from math import ceil, sqrt
from typing import Any

import typst

from riad.diagnostics import Code, Diagnostic, UsageError
from riad.documents.pages import Page
from riad.printing.cards import Card, Side

Size = tuple[float, float]  # in millimetres
Sheet = tuple[int, int, Sequence[Side | None]]  # columns, rows, and what lies there
PAPERS: dict[str, Size] = {"a4": (210, 297), "letter": (215.9, 279.4)}
TOO_LONG = Code("too-long", "A card's words fit only in type too small to read.", "warning")
_MARGIN = 6  # millimetres that a printer may leave blank
_PRINT_PPI = 300
# What Tabletop Simulator takes as one deck. It shows the last place of a sheet for a hidden card.
_DECK_COLUMNS, _DECK_ROWS, _DECK_PIXELS = 10, 7, 4096


def cards_pdf(cards: Sequence[Card], size: Size, paper: Size, *, backs: bool) -> bytes:
    """Each page of backs follows its fronts, mirrored for a printer that turns the sheet over its long edge."""
    columns, rows = (int((room - 2 * _MARGIN) // side) for room, side in zip(paper, size, strict=True))
    if not (columns and rows):
        raise UsageError(f"a card of {size[0]:g} by {size[1]:g} mm doesn't fit on this paper")
    sheets: list[Sheet] = []
    for some in _batches(cards, columns * rows):
        sheets.append((columns, rows, [card.front for card in some]))
        turned = ([None] * (columns - len(row)) + [card.back for card in row][::-1] for row in _batches(some, columns))
        sheets += [(columns, rows, [side for row in turned for side in row])] * backs
    return bytes(_compiler(sheets, size, paper)[0].compile(format="pdf"))


def card_images(cards: Sequence[Card], size: Size) -> Iterator[tuple[str, bytes]]:
    """File names and PNG images: each different card by itself, and each kind as a deck with all its copies."""
    singles: dict[str, Side] = {}
    decks: dict[str, list[Card]] = defaultdict(list)
    for card in cards:
        kind, name = _file_name(card.thing.kind.name), _file_name(card.thing.label)
        singles |= {name: card.front, f"{name if card.thing.back else kind}-back": card.back}
        decks[kind].append(card)
    images = _images([(1, 1, [side]) for side in singles.values()], size, _PRINT_PPI)
    yield from zip((f"{name}.png" for name in singles), images, strict=True)
    for kind, deck in decks.items():
        for number, some in enumerate(_batches(deck, _DECK_COLUMNS * _DECK_ROWS - 1), 1):
            places = len(some) + 1
            columns = min(_DECK_COLUMNS, max(2, ceil(sqrt(places)), ceil(places / _DECK_ROWS)))
            rows = max(2, ceil(places / columns))
            ppi = min(_PRINT_PPI, int(25.4 * _DECK_PIXELS / max(columns * size[0], rows * size[1])))
            rest = [*[None] * (columns * rows - places), next((it.back for it in some if not it.thing.back), None)]
            faces = {"": [card.front for card in some]}
            faces |= {"-backs": [card.back for card in some]} if any(card.thing.back for card in some) else {}
            names = (f"{kind}-deck{number}-{columns}x{rows}-{len(some)}cards{side}.png" for side in faces)
            yield from zip(
                names, _images([(columns, rows, [*it, *rest]) for it in faces.values()], size, ppi), strict=True
            )


def overfull(cards: Sequence[Card], size: Size) -> list[Diagnostic]:
    owners = {id(side): card.thing for card in cards for side in (card.front, card.back)}
    different = {id(side): side for card in cards for side in (card.front, card.back)}
    compiler, sides = _compiler([(1, 1, [side]) for side in different.values()], size, None)
    things = dict.fromkeys(
        owners[id(sides[number])] for number in json.loads(compiler.query("<too-small>", field="value"))
    )
    hint = "write a shorter `text` for it, give its steps a `phrase`, or choose a larger --size"
    return [TOO_LONG.at(it.span, f"the words of {it.short_title} fit only in very small type", hint) for it in things]


def page_pdf(page: Page, paper: Size) -> bytes:
    sections = [
        {
            "title": each.title,
            "remarks": [*each.remarks, *map(str, each.rules)],
            "rows": [[*filter(None, map(str, row))] for table in each.tables for row in table.rows],
        }
        for each in page.sections
    ]
    job = {"title": page.title, "remarks": page.remarks, "footer": page.footer, "sections": sections, "paper": paper}
    return bytes(_typst("page.typ", job).compile(format="pdf"))


def _images(sheets: list[Sheet], size: Size, ppi: int) -> list[bytes]:
    images = _compiler(sheets, size, None)[0].compile(format="png", ppi=ppi)
    return images if isinstance(images, list) else [images]


def _compiler(sheets: list[Sheet], size: Size, paper: Size | None) -> tuple[Any, list[Side]]:
    sides = {id(side): side for _, _, some in sheets for side in some if side}
    numbers = {key: number for number, key in enumerate(sides)}
    laid = [
        {"columns": across, "rows": down, "cards": [numbers.get(id(it)) for it in some]}
        for across, down, some in sheets
    ]
    return _typst("cards.typ", {"size": size, "paper": paper, "sides": [*sides.values()], "sheets": laid}), [
        *sides.values()
    ]


def _typst(template: str, job: object) -> Any:
    return typst.Compiler((files(__package__) / template).read_bytes(), sys_inputs={"job": json.dumps(job)})


def _batches(cards: Sequence[Card], count: int) -> list[Sequence[Card]]:
    return [cards[start : start + count] for start in range(0, len(cards), count)]


def _file_name(name: str) -> str:
    return re.sub(r"[^\w]+", "-", name)
