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
    dots: Sequence[float] = ()  # each bot's own result
    listed: float | None = None  # a value to hold the estimate against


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


class Line(NamedTuple):
    """Lines of one `colour`, by its number, belong together."""

    label: str
    values: Sequence[float | None]
    colour: int
    dashed: bool = False


@dataclass(frozen=True)
class Lines:
    """Each line's last value stands at the last of the `steps`, however few come before it."""

    title: str
    axis: str
    steps: Sequence[str]
    lines: Sequence[Line]


Chart = Whiskers | Bars | Counts | Lines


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
    conclusion: str = ""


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


def listed(items: Sequence[str], most: int = 4) -> str:
    """As in a sentence."""
    shown = [*items[:most], f"{len(items) - most:,} more"] if len(items) > most + 1 else items
    return " and ".join(filter(None, (", ".join(shown[:-1]), *shown[-1:])))


def figure(value: float, *, signed: bool = False) -> str:
    """With as many decimals as its size calls for."""
    return number(value, 2 if 0 < abs(value) < 1 else 1, signed=signed)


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
