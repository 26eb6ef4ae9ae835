"""Findings laid out for people, in a form that both the terminal and the HTML report are made from."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from textwrap import fill
from typing import NamedTuple

from riad.diagnostics.render import plain

_LINE, _LONGEST_CELL = 110, 56


class Whisker(NamedTuple):
    label: str
    estimate: float
    low: float
    high: float
    marked: bool = False


@dataclass(frozen=True)
class Whiskers:
    """Estimates with their intervals, against a line at `reference`."""

    title: str
    rows: Sequence[Whisker]
    reference: float | None = None


@dataclass(frozen=True)
class Bars:
    """A value for each label, in each of the named series."""

    title: str
    labels: Sequence[str]
    series: dict[str, Sequence[float]]


@dataclass(frozen=True)
class Counts:
    title: str
    histogram: Sequence[Sequence[int]]


Chart = Whiskers | Bars | Counts


@dataclass(frozen=True)
class Table:
    """`align` has `l` or `r` for each column. The terminal shows the rows in `brief`, unless it is asked for all."""

    head: Sequence[str]
    align: str
    rows: Sequence[Sequence[str]]
    brief: Sequence[int] | None = None
    caption: str = ""
    marked: Sequence[int] = ()


@dataclass(frozen=True)
class Section:
    title: str
    remarks: Sequence[str] = ()
    tables: Sequence[Table] = ()
    charts: Sequence[Chart] = ()
    verbatim: Sequence[str] = ()


@dataclass(frozen=True)
class Page:
    title: str
    remarks: Sequence[str]
    sections: Sequence[Section]


def as_text(page: Page, *, full: bool = False) -> str:
    lines = [page.title, *map(_wrapped, page.remarks)]
    for section in page.sections:
        tables = [table for table in section.tables if full or table.brief is None or table.brief]
        lines += ["", section.title, *map(_wrapped, section.remarks), *section.verbatim]
        for table in tables:
            lines += ["", *_table_lines(table, full)]
        if folded := sum(len(table.rows) for table in section.tables if table not in tables):
            lines.append(f"  (all {folded:,} with --full)")
    return plain("\n".join(lines))


def one_line(text: str, longest: int) -> str:
    text = " ".join(plain(text).split())
    return text if len(text) <= longest else text[: longest - 1] + "…"


def number(value: float | None, digits: int = 1, *, signed: bool = False) -> str:
    return "-" if value is None else f"{value:{'+' * signed}z,.{digits}f}"


def percent(value: float | None, digits: int = 1, *, signed: bool = False) -> str:
    return "-" if value is None else number(100 * value, digits, signed=signed) + "%"


def interval(low: float | None, high: float | None, *, rate: bool = False, signed: bool = False) -> str:
    show = percent if rate else number
    return "-" if low is None else f"{show(low, signed=signed)} to {show(high, signed=signed)}"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _wrapped(remark: str) -> str:
    return fill(remark, _LINE, break_long_words=False, break_on_hyphens=False)


def _table_lines(table: Table, full: bool) -> Iterator[str]:
    shown = table.rows if full or table.brief is None else [table.rows[at] for at in table.brief]
    rows = [[one_line(cell, 1000 if full else _LONGEST_CELL) for cell in row] for row in (table.head, *shown)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    if table.caption:
        yield f"  {table.caption}"
    for row in rows:
        cells = zip(row, widths, table.align, strict=True)
        yield "  " + "  ".join(cell.ljust(n) if side == "l" else cell.rjust(n) for cell, n, side in cells).rstrip()
    if hidden := len(table.rows) - len(shown):
        yield f"  ({hidden:,} more with --full)"
