"""A page for the terminal."""

from __future__ import annotations

from collections.abc import Iterator
from textwrap import fill

from riad.diagnostics.render import plain
from riad.documents.figures import one_line
from riad.documents.pages import Page, Table

_LINE, _LONGEST_CELL = 110, 56


def as_text(page: Page, *, full: bool = False) -> str:
    opening = ["", _wrapped(page.conclusion), ""] if page.conclusion else []
    lines = [page.title, *opening, *map(_wrapped, page.remarks)]
    for section in page.sections:
        tables = [table for table in section.tables if full or table.brief is None or table.brief]
        lines += ["", section.title, *map(_wrapped, section.remarks), *section.verbatim]
        for table in tables:
            lines += ["", *_table_lines(table, full)]
        folded = [table for table in section.tables if table not in tables]
        if len(folded) == 1:
            lines.append(f"  (--full adds a table: {folded[0].caption})")
        elif folded:
            lines.append(f"  (all {sum(len(table.rows) for table in folded):,} with --full)")
    return plain("\n".join(lines))


def _wrapped(remark: str) -> str:
    return fill(remark, _LINE, break_long_words=False, break_on_hyphens=False)


def _table_lines(table: Table, full: bool) -> Iterator[str]:
    shown = table.rows if full or table.brief is None else [table.rows[at] for at in table.brief]
    rows = [[one_line(str(cell), 1000 if full else _LONGEST_CELL) for cell in row] for row in (table.head, *shown)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    if table.caption:
        yield f"  {table.caption}"
    for row in rows:
        cells = zip(row, widths, table.align, strict=True)
        yield "  " + "  ".join(cell.ljust(n) if side == "l" else cell.rjust(n) for cell, n, side in cells).rstrip()
    if hidden := len(table.rows) - len(shown):
        yield f"  ({hidden:,} more with --full)"
