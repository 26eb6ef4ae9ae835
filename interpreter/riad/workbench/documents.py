"""A plain document, and how it is written as Markdown and as HTML. A ruleset's text stays text in both."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from importlib.resources import files

_MARKDOWN_SYMBOLS = re.compile(r"[\\`*\[\]<>|&~#]|(?<!\w)_|_(?!\w)|^[-+=]|(?<=[0-9])[.)](?= )")


@dataclass(frozen=True)
class Heading:
    text: str
    level: int


@dataclass(frozen=True)
class Paragraph:
    text: str
    aside: bool = False


@dataclass(frozen=True)
class Rule:
    """Rules text as written, and the present values of the names in it."""

    text: str
    values: str = ""


Cell = str | Rule


@dataclass(frozen=True)
class Table:
    """Columns that are empty all the way down are left out."""

    headings: list[str]
    rows: list[list[Cell]]

    def filled(self) -> list[list[Cell]]:
        kept = [at for at in range(len(self.headings)) if any(row[at] for row in self.rows)]
        rows: list[list[Cell]] = [[*self.headings], *self.rows]
        return [[row[at] for at in kept] for row in rows]


@dataclass(frozen=True)
class Tile:
    name: str
    title: str
    fields: list[tuple[str, Cell]]
    about: str
    assumed: bool


Block = Heading | Paragraph | Rule | Table


def as_markdown(blocks: Iterable[Block]) -> str:
    return "\n\n".join(filter(None, map(_markdown, blocks))) + "\n"


def as_html(title: str, blocks: Iterable[Block]) -> str:
    numbered = list(enumerate(blocks))
    links = [
        f'<a class="level{block.level}" href="#part{number}">{escape(re.split("[(:]", block.text)[0])}</a>'
        for number, block in numbered
        if isinstance(block, Heading) and block.level > 1
    ]
    body = "\n".join(_html(block, number) for number, block in numbered)
    return _page(title, f'<nav aria-label="Contents">{"".join(links)}</nav>\n<main>\n{body}\n</main>')


def tiles_as_html(title: str, tiles: Iterable[Tile], width: int, height: int) -> str:
    """Sizes are in millimetres. A tile grows if its text needs the room, since a cut would change the rule."""
    body = "\n".join(map(_tile, tiles))
    return _page(title, f'<div class="tiles" style="--width: {width}mm; --height: {height}mm">\n{body}\n</div>')


def tiles_as_blocks(title: str, tiles: Iterable[Tile]) -> list[Block]:
    blocks: list[Block] = [Heading(title, 1)]
    for tile in tiles:
        blocks += [Heading(f"{tile.name}: {tile.title}" if tile.title else tile.name, 2), Paragraph(tile.about)]
        blocks.append(Table(["Field", "Value"], [[name, value] for name, value in tile.fields]))
        blocks += [Paragraph("Has assumed values.", aside=True)] if tile.assumed else []
    return blocks


def _markdown(block: Block) -> str:
    match block:
        case Heading():
            return f"{'#' * block.level} {_escaped(block.text)}"
        case Paragraph():
            return ("> " if block.aside else "") + _escaped(block.text)
        case Rule():
            fence = _fence(block.text, 3)
            return f"{fence}\n{block.text}\n{fence}" + (f"\n\n{_escaped(block.values)}" if block.values else "")
    if not block.rows:
        return ""
    headings, *rows = ([_markdown_cell(cell) for cell in row] for row in block.filled())
    return "\n".join(f"| {' | '.join(row)} |" for row in (headings, ["---"] * len(headings), *rows))


def _markdown_cell(cell: Cell) -> str:
    if isinstance(cell, str):
        return _escaped(cell)
    lines = []
    for line in filter(str.strip, cell.text.splitlines()):
        fence, text = _fence(line, 1), line.strip().replace("|", "\\|")
        lines.append(
            "&nbsp;" * (len(line) - len(line.lstrip())) + fence + (f" {text} " if "`" in text else text) + fence
        )
    return "<br>".join([*lines, *([_escaped(cell.values)] if cell.values else [])])


def _fence(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def _escaped(text: str) -> str:
    return _MARKDOWN_SYMBOLS.sub(lambda found: f"\\{found[0]}", " ".join(text.split()))


def _html(block: Block, number: int) -> str:
    match block:
        case Heading():
            return f'<h{block.level} id="part{number}">{escape(block.text)}</h{block.level}>'
        case Paragraph():
            return f"<aside>{escape(block.text)}</aside>" if block.aside else f"<p>{escape(block.text)}</p>"
        case Rule():
            return f'<div class="rule">{_html_cell(block)}</div>'
    headings, *rows = block.filled()
    head = "".join(f"<th>{_html_cell(cell)}</th>" for cell in headings)
    body = "\n".join("<tr>" + "".join(f"<td>{_html_cell(cell)}</td>" for cell in row) + "</tr>" for row in rows)
    return f'<div class="table"><table><thead><tr>{head}</tr></thead><tbody>\n{body}\n</tbody></table></div>'


def _html_cell(cell: Cell) -> str:
    if isinstance(cell, str):
        return escape(cell)
    return f"<code>{escape(cell.text)}</code>" + (f"<small>{escape(cell.values)}</small>" if cell.values else "")


def _tile(tile: Tile) -> str:
    fields = "".join(f"<dt>{escape(name)}</dt><dd>{_html_cell(value)}</dd>" for name, value in tile.fields)
    title = f"<h2>{escape(tile.title)}</h2>" if tile.title else ""
    about = f"<p>{escape(tile.about)}</p>" if tile.about else ""
    remark = " · has assumed values" if tile.assumed else ""
    return f"<article>{title}<dl>{fields}</dl>{about}<footer>{escape(tile.name)}{remark}</footer></article>"


def _page(title: str, body: str) -> str:
    style = (files(__package__) / "rulebook.css").read_text(encoding="utf-8")
    return (
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>\n{style}</style>\n</head>\n<body>\n{body}\n</body>\n</html>\n"
    )
