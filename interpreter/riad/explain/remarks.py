"""The lines of an explanation."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from riad.diagnostics import Span
from riad.diagnostics.render import plain

_QUOTED_WIDTH = 110


class Remark(NamedTuple):
    """It bears on the nearest remark before it that is less deep."""

    text: str
    span: Span | None = None
    depth: int = 0


def as_lines(remarks: Iterable[Remark]) -> list[str]:
    """For a terminal: indented, each with its file and line."""
    return [
        plain("  " * depth + text + (f"  ({span.file}:{span.line})" if span else "")) for text, span, depth in remarks
    ]


def deeper(remarks: Iterable[Remark]) -> list[Remark]:
    return [remark._replace(depth=remark.depth + 1) for remark in remarks]


def quoted(span: Span) -> str:
    """Rules text on one line, cut short if it is long."""
    text = " ".join(span.text.split()).removeprefix("| ").removeprefix("> ").removeprefix(">- ")
    return f"`{text if len(text) <= _QUOTED_WIDTH else text[:_QUOTED_WIDTH] + '…'}`"
