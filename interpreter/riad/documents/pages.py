"""What a page is made of. The lab's findings, the rulebook and a module's rules sheet are all pages."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple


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


class Rule(NamedTuple):
    """A rule in words, and as its author wrote it."""

    words: str
    code: str = ""

    def __str__(self) -> str:
        return self.words


Cell = str | Rule


@dataclass(frozen=True)
class Table:
    """`align` has `l` or `r` for each column. The terminal shows the rows in `brief`, unless it is asked for all."""

    head: Sequence[str]
    align: str
    rows: Sequence[Sequence[Cell]]
    brief: Sequence[int] | None = None
    caption: str = ""
    marked: Sequence[int] = ()


def word_table(head: Sequence[str], rows: Sequence[Sequence[Cell]]) -> list[Table]:
    """Without the columns that are empty all the way down. No rows give no table."""
    kept = [at for at in range(len(head)) if any(str(row[at]) for row in rows)]
    return [Table([head[at] for at in kept], "l" * len(kept), [[row[at] for at in kept] for row in rows])] * bool(kept)


@dataclass(frozen=True)
class Section:
    title: str
    remarks: Sequence[str] = ()
    tables: Sequence[Table] = ()
    charts: Sequence[Chart] = ()
    verbatim: Sequence[str] = ()
    rules: Sequence[Rule] = ()
    asides: Sequence[str] = ()
    parts: Sequence[Section] = ()


@dataclass(frozen=True)
class Page:
    title: str
    remarks: Sequence[str]
    sections: Sequence[Section]
    conclusion: str = ""
    footer: str = ""
