"""Diagnostics as text for a terminal, and as data."""

from __future__ import annotations

import re
import unicodedata

from riad.diagnostics.places import Span
from riad.diagnostics.report import Diagnostic

# Control characters, and those that break a line or reverse the direction of what follows.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_EXCERPT_WIDTH = 160
_MESSAGE_WIDTH = 1000


def plain(text: str) -> str:
    """The text with all that could steer a terminal written as an escape. Line feeds and tabs stay."""
    return _UNSAFE.sub(lambda found: ascii(found.group())[1:-1], text)


def render(diagnostic: Diagnostic) -> str:
    """The place, code and message; the source line with a caret; the hint; and each related place."""
    lines = [_one_line(f"{diagnostic.span}: {diagnostic.severity} [{diagnostic.code}] {diagnostic.message}")]
    lines += _excerpt(diagnostic.span)
    if diagnostic.hint:
        lines.append(_one_line(f"  hint: {diagnostic.hint}"))
    for span, note in diagnostic.related:
        lines += [_one_line(f"  {span}: {note}"), *_excerpt(span)]
    return "\n".join(lines)


def as_json(diagnostic: Diagnostic) -> dict[str, object]:
    """JSON-ready data. Lines and columns count from 1, and the end is just past the last character."""
    return {
        **_place(diagnostic.span),
        "severity": diagnostic.severity,
        "code": diagnostic.code,
        "message": diagnostic.message,
        "hint": diagnostic.hint,
        "related": [{**_place(span), "message": note} for span, note in diagnostic.related],
    }


def as_annotation(diagnostic: Diagnostic, file: str = "") -> str:
    """A workflow command of GitHub Actions, which marks the line in a pull request."""

    def escaped(text: str, symbols: str = "") -> str:
        return re.sub(f"[%\r\n{symbols}]", lambda found: f"%{ord(found[0]):02X}", text)

    span, end = diagnostic.span, Span(diagnostic.span.source, diagnostic.span.end, diagnostic.span.end)
    extent = f"endColumn={end.column}" if end.line == span.line else f"endLine={end.line}"
    file = escaped((file or span.file).replace("\\", "/"), ":,")
    lines = [diagnostic.message, diagnostic.hint, *(f"{place}: {note}" for place, note in diagnostic.related)]
    message = escaped("\n".join(filter(None, lines)))
    place = f"file={file},line={span.line},col={span.column},{extent}"
    return plain(f"::{diagnostic.severity} {place},title={diagnostic.code}::{message}")


def _place(span: Span) -> dict[str, object]:
    end = Span(span.source, span.end, span.end)
    return {"file": span.file, "line": span.line, "column": span.column, "end_line": end.line, "end_column": end.column}


def _one_line(text: str) -> str:
    shortened = text if len(text) <= _MESSAGE_WIDTH else text[:_MESSAGE_WIDTH] + "..."
    return plain(shortened).replace("\n", " ")


def _excerpt(span: Span) -> list[str]:
    if not span.source.text:
        return []
    line, start = span.source.line_text(span.line), span.column - 1
    first = max(0, start - _EXCERPT_WIDTH // 2) if len(line) > _EXCERPT_WIDTH else 0
    last = first + _EXCERPT_WIDTH
    end = min(start + max(span.end - span.start, 0), last)
    before = ("..." if first else "") + _shown(line[first:start])
    marked = _shown(line[start:end])
    after = _shown(line[end:last]) + ("..." if len(line) > last else "")
    gutter = f"{span.line:>5}"
    return [
        f"{gutter} | {before}{marked}{after}".rstrip(),
        f"{' ' * len(gutter)} | {' ' * _width(before)}{'^' * max(1, _width(marked))}",
    ]


def _shown(text: str) -> str:
    return plain(text).replace("\t", "    ")


def _width(text: str) -> int:
    """The columns that a terminal gives the text."""
    visible = (character for character in text if unicodedata.category(character) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in visible)
