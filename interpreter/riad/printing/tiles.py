"""Cards as a web page or as Markdown, for `riad rulebook --tiles`."""

from __future__ import annotations

from collections.abc import Sequence

from riad.documents.html import escaped, html_file
from riad.documents.pages import Page, Section
from riad.printing.cards import Card, Side


def tiles_page(title: str, cards: Sequence[Card]) -> Page:
    return Page(title, [], [Section(it["heading"], _paragraphs(it), asides=[it["footer"]]) for it in _faces(cards)])


def tiles_html(title: str, cards: Sequence[Card], size: tuple[float, float]) -> str:
    """A tile grows if its text needs the room, since a cut would change the rule."""
    tiles = (
        f"<article><h2>{escaped(side['heading'])}</h2>{''.join(f'<p>{escaped(it)}</p>' for it in _paragraphs(side))}"
        f"<footer>{escaped(side['footer'])}</footer></article>"
        for side in _faces(cards)
    )
    return html_file(
        title, [f'<div class="tiles" style="--width: {size[0]:g}mm; --height: {size[1]:g}mm">', *tiles, "</div>"]
    )


def _faces(cards: Sequence[Card]) -> list[Side]:
    return [side for card in cards for side in (card.front, card.back) if "heading" in side]


def _paragraphs(side: Side) -> list[str]:
    lines = (": ".join(filter(None, line)) for line in (*side["costs"], *side["lines"]))
    return list(filter(None, [" · ".join(side["traits"]), *lines, side["about"]]))
