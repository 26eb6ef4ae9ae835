"""A page as one HTML file, which needs no other and runs no script."""

from __future__ import annotations

import html
import re
from collections.abc import Iterable, Iterator
from importlib.resources import files
from itertools import count

from riad.diagnostics.render import plain
from riad.documents.pages import Cell, Chart, Page, Section, Table, Whiskers

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def as_html(page: Page) -> str:
    """A page whose sections have parts gets a table of contents."""
    numbers, links = count(), [""]
    sections = [line for section in page.sections for line in _section(section, 2, numbers, links)]
    contents = f'<nav aria-label="Contents">{"".join(links)}</nav>' * any(each.parts for each in page.sections)
    body = [
        f"{contents}<main>\n<h1>{escaped(page.title)}</h1>",
        f'<div class="conclusion">{_paragraph(page.conclusion)}</div>' * bool(page.conclusion),
        *map(_paragraph, page.remarks),
        *sections,
        f"<footer>{_paragraph(page.footer)}</footer>" * bool(page.footer),
        "</main>",
    ]
    return html_file(page.title, body)


def html_file(title: str, body: Iterable[str]) -> str:
    style = (files(__package__) / "page.css").read_text(encoding="utf-8")
    head = [
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{escaped(title)}</title>\n<style>\n{style}</style>\n</head>\n<body>",
    ]
    return "\n".join([*head, *body, "</body>\n</html>\n"])


def escaped(text: str) -> str:
    return html.escape(plain(text))


def _paragraph(text: str) -> str:
    return "<p>" + re.sub(r"`([^`]*)`", r"<code>\1</code>", escaped(text)) + "</p>"


def _section(section: Section, level: int, numbers: Iterator[int], links: list[str]) -> Iterator[str]:
    anchor, title = f"part{len(links)}", escaped(section.title)
    links.append(f'<a class="level{level}" href="#{anchor}">{title}</a>')
    yield "<section>" * (level == 2) + f'<h{level} id="{anchor}">{title}</h{level}>'
    yield from map(_paragraph, section.remarks)
    yield from map(_cell, section.rules)
    yield from (f"<pre>{escaped(block.strip())}</pre>" for block in section.verbatim)
    if charts := [chart for chart in section.charts if not isinstance(chart, Whiskers) or chart.rows]:
        yield from ('<div class="charts">', *(_figure(chart, next(numbers)) for chart in charts), "</div>")
    for table in section.tables:
        yield from _tables(table)
    yield from (f"<aside>{escaped(aside)}</aside>" for aside in section.asides)
    for part in section.parts:
        yield from _section(part, level + 1, numbers, links)
    yield "</section>" * (level == 2)


def _figure(chart: Chart, number: int) -> str:
    from riad.documents.charts import is_wide, svg  # slow to import

    wide = ' class="wide"' * is_wide(chart)
    return f'<figure{wide} role="img" aria-label="{escaped(chart.title)}">{svg(chart, number)}</figure>'


def _cell(cell: Cell) -> str:
    if isinstance(cell, str):
        return escaped(cell)
    code = f"<details><summary>Code</summary><pre>{escaped(cell.code)}</pre></details>" * bool(cell.code)
    return f'<div class="rule">{escaped(cell.words)}{code}</div>'


def _tables(table: Table) -> Iterator[str]:
    """What the terminal leaves out is folded away."""
    shown = range(len(table.rows)) if table.brief is None else table.brief
    if shown:
        yield _table(table, [_row(table, "td", at) for at in shown], table.caption)
    if rest := [_row(table, "td", at) for at in range(len(table.rows)) if at not in shown]:
        summary = f"{len(rest):,} more" if shown else f"{table.caption} ({len(rest):,})"
        yield f"<details><summary>{escaped(summary)}</summary>{_table(table, rest, '')}</details>"


def _table(table: Table, rows: list[str], caption: str) -> str:
    top = f"<caption>{escaped(caption)}</caption>" * bool(caption) + f"<thead>{_row(table, 'th', None)}</thead>"
    return f'<div class="table"><table>{top}<tbody>\n' + "\n".join(rows) + "\n</tbody></table></div>"


def _row(table: Table, tag: str, at: int | None) -> str:
    cells = zip(table.head if at is None else table.rows[at], table.align, strict=True)
    start = '<tr class="marked">' if at in table.marked else "<tr>"
    return start + "".join(f'<{tag} class="{side}">{_cell(cell)}</{tag}>' for cell, side in cells) + "</tr>"
