"""A page of findings as one HTML file, which needs no other and runs no script."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from itertools import count

from riad.diagnostics.render import plain
from riad.lab.charts import is_wide, svg
from riad.lab.pages import Page, Section, Table, Whiskers

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_STYLE = """
body { margin: 0; background: #f6f3ee; color: #2b2a28; font: 15px/1.5 system-ui, sans-serif; }
main { max-width: 66rem; margin: 0 auto; padding: 1.5rem 1rem 3rem; overflow-wrap: anywhere; }
h1 { font-size: 1.6rem; line-height: 1.25; margin: .5rem 0; }
h2 { font-size: 1.15rem; margin: 0 0 .4rem; }
p { margin: .25rem 0; color: #55514a; }
.conclusion { background: #fff; border-left: 4px solid #4f7396; padding: .7rem 1.1rem; margin: .9rem 0; }
.conclusion p { color: inherit; font-size: 1.08rem; }
section { background: #fff; border: 1px solid #e6e1d8; border-radius: 8px; padding: 1.1rem 1.3rem; margin: 1.2rem 0; }
.charts { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(24rem, 100%), 1fr)); gap: 1rem 2rem; }
figure { margin: .8rem 0 0; max-width: 36rem; overflow-x: auto; }
figure.wide { grid-column: 1 / -1; max-width: 56rem; }
figure.wide svg { min-width: 38rem; }
svg { display: block; width: 100%; height: auto; }
.table { overflow-x: auto; margin-top: .9rem; }
table { border-collapse: collapse; width: 100%; font-size: .9rem; font-variant-numeric: tabular-nums; }
caption { text-align: left; font-weight: 600; padding-bottom: .2rem; }
th, td { padding: .28rem .55rem; border-bottom: 1px solid #eeeae2; text-align: left; overflow-wrap: normal; }
th { color: #6b665d; font-weight: 600; border-bottom-color: #cfc8ba; }
.r { text-align: right; white-space: nowrap; }
.marked { color: #a13d18; font-weight: 600; }
tbody tr:hover { background: #faf7f1; }
summary { cursor: pointer; margin-top: .5rem; color: #3b6187; }
code, pre { font: .88em ui-monospace, monospace; }
pre { overflow-x: auto; background: #faf7f1; padding: .6rem; }
footer { color: #6b665d; font-size: .85rem; }
@media print { body { background: #fff; } figure, tr { break-inside: avoid; } }
"""


def as_html(page: Page, command: str) -> str:
    numbers = count()
    lines = [
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{_text(page.title)}</title>\n<style>{_STYLE}</style>\n</head>\n<body>\n<main>",
        f"<h1>{_text(page.title)}</h1>",
        f'<div class="conclusion">{_paragraph(page.conclusion)}</div>' * bool(page.conclusion),
        *map(_paragraph, page.remarks),
        *(line for section in page.sections for line in _section(section, numbers)),
        "<footer>A bar is an interval, a red diamond a difference found, and a small tick one bot's own result.<br>",
        f"Made by <code>{_text(command)}</code></footer>\n</main>\n</body>\n</html>\n",
    ]
    return "\n".join(lines)


def _text(text: str) -> str:
    return html.escape(plain(text))


def _paragraph(text: str) -> str:
    return "<p>" + re.sub(r"`([^`]*)`", r"<code>\1</code>", _text(text)) + "</p>"


def _section(section: Section, numbers: Iterator[int]) -> Iterator[str]:
    yield f"<section>\n<h2>{_text(section.title)}</h2>"
    yield from map(_paragraph, section.remarks)
    yield from (f"<pre>{_text(block.strip())}</pre>" for block in section.verbatim)
    yield '<div class="charts">'
    for chart in section.charts:
        if not isinstance(chart, Whiskers) or chart.rows:
            wide = ' class="wide"' * is_wide(chart)
            yield f'<figure{wide} role="img" aria-label="{_text(chart.title)}">{svg(chart, next(numbers))}</figure>'
    yield "</div>"
    for table in section.tables:
        yield from _tables(table)
    yield "</section>"


def _tables(table: Table) -> Iterator[str]:
    """What the terminal leaves out is folded away."""
    shown = range(len(table.rows)) if table.brief is None else table.brief
    if shown:
        yield _table(table, [_row(table, "td", at) for at in shown], table.caption)
    if rest := [_row(table, "td", at) for at in range(len(table.rows)) if at not in shown]:
        summary = f"{len(rest):,} more" if shown else f"{table.caption} ({len(rest):,})"
        yield f"<details><summary>{_text(summary)}</summary>{_table(table, rest, '')}</details>"


def _table(table: Table, rows: list[str], caption: str) -> str:
    top = f"<caption>{_text(caption)}</caption>" * bool(caption) + f"<thead>{_row(table, 'th', None)}</thead>"
    return f'<div class="table"><table>{top}<tbody>\n' + "\n".join(rows) + "\n</tbody></table></div>"


def _row(table: Table, tag: str, at: int | None) -> str:
    cells = zip(table.head if at is None else table.rows[at], table.align, strict=True)
    start = '<tr class="marked">' if at in table.marked else "<tr>"
    return start + "".join(f'<{tag} class="{side}">{_text(cell)}</{tag}>' for cell, side in cells) + "</tr>"
