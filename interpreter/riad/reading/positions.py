"""Where each character of a YAML scalar stands in the file, once quotes, escapes and indentation are gone."""

from __future__ import annotations

import re
from collections.abc import Sequence

from riad.diagnostics import SourceFile, Span
from riad.reading.nodes import Scalar

_WORD = re.compile(r"[^ \t\n]+")
_ANCHOR_OR_TAG = re.compile(r"(?:[&!]\S*(?:\s+#.*)*\s*)*")
_ESCAPE = {"'": re.compile("''"), '"': re.compile(r"\\(?:x..|u.{4}|U.{8}|\n[ \t]*|.)")}
_ESCAPED = dict(zip('0abt\tnvfre "/\\N_LP', '\0\a\b\t\t\n\v\f\r\x1b "/\\\x85\xa0\u2028\u2029', strict=True))


def placed_scalar(text: str, style: str, written: Span, origin: str) -> Scalar:
    """`written` covers all that YAML read for the scalar; `style` is its quote or block sign, if any."""
    source, start, end = written.source, written.start, written.end
    if not style and source.text[start:end] == text:
        return Scalar(text, written, origin)
    if not text:
        return Scalar("", Span(source, start, start), origin)
    if prefix := _ANCHOR_OR_TAG.match(source.text, start, end):
        start = prefix.end()
    if style in _ESCAPE:
        raw, places = _unescaped(source, start + 1, end - 1, style)
    else:
        if style:
            start = source.text.find("\n", start) + 1
        raw, places = source.text[start:end], range(start, end)
    offsets = tuple(places[min(index, len(places) - 1)] for index in _aligned(text, raw)) if places else ()
    if not offsets:
        return Scalar(text, written, origin, ())
    last = offsets[max(len(text.rstrip()) - 1, 0)]
    return Scalar(text, Span(source, offsets[0], last + 1), origin, offsets)


def part_of(scalar: Scalar, start: int, end: int) -> Scalar:
    """A stretch of a scalar as a scalar of its own, in its right place."""
    offsets = None if scalar.offsets is None else scalar.offsets[start:end]
    return Scalar(scalar.text[start:end], scalar.span_of(start, end), scalar.origin, offsets)


def _aligned(text: str, raw: str) -> list[int]:
    """For each character of `text`, its index in `raw`, which has the same words with other space between them."""
    indexes: list[int] = []
    position = 0
    for word in _WORD.finditer(text):
        found = max(raw.find(word.group(), position), position)
        gap = word.start() - len(indexes)
        if gap and indexes:  # a line break stays at the end of its line; indentation stays before its word
            indexes.append(position)
            gap -= 1
        indexes.extend(max(index, position) for index in range(found - gap, found))
        position = found + len(word.group())
        indexes.extend(range(found, position))
    return indexes + [position] * (len(text) - len(indexes))


def _unescaped(source: SourceFile, start: int, end: int, quote: str) -> tuple[str, Sequence[int]]:
    pieces: list[str] = []
    places: list[int] = []
    for escape in _ESCAPE[quote].finditer(source.text, start, end):
        meaning = _meaning(escape.group())
        pieces += [source.text[start : escape.start()], meaning]
        places.extend(range(start, escape.start() + len(meaning)))
        start = escape.end()
    return "".join(pieces) + source.text[start:end], [*places, *range(start, end)]


def _meaning(escape: str) -> str:
    if escape == "''":
        return "'"
    return chr(int(escape[2:], 16)) if escape[1] in "xuU" else _ESCAPED.get(escape[1], "")
