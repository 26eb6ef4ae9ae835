"""Between Riad's spans and the protocol's places, whose columns count the units that the editor asked for."""

from __future__ import annotations

from difflib import SequenceMatcher
from itertools import accumulate
from pathlib import Path

from lsprotocol import types
from pygls.workspace import PositionCodec

from riad.composition.finding import real_path
from riad.diagnostics import SourceFile, Span


def file_of(span: Span) -> Path | None:
    """None for text that is in no file, such as a setting's."""
    return None if not span.file or span.file.startswith("--set") else real_path(span.file)


def offset_of(source: SourceFile, position: types.Position, codec: PositionCodec) -> int:
    if position.line >= len(source.line_starts):
        return len(source.text)
    ends = accumulate(map(codec.client_num_units, source.line_text(position.line + 1)))
    return source.line_starts[position.line] + sum(end <= position.character for end in ends)


def range_of(span: Span, codec: PositionCodec, now: str | None = None) -> types.Range:
    """`now` is the file's text as it stands, which may have been edited since the span was found."""
    ends = [Span(span.source, at, at) for at in (min(at, len(span.source.text)) for at in (span.start, span.end))]
    shift = 0 if now is None or now == span.source.text else _line_now(ends[0], now) - (ends[0].line - 1)
    before = [end.source.line_text(end.line)[: end.column - 1] for end in ends]
    start, end = (
        types.Position(end.line - 1 + shift, codec.client_num_units(text))
        for end, text in zip(ends, before, strict=True)
    )
    return types.Range(start, end)


def _line_now(span: Span, now: str) -> int:
    line = span.line - 1
    for _, first, after, new_first, new_after in SequenceMatcher(
        None, span.source.text.split("\n"), now.split("\n")
    ).get_opcodes():
        if first <= line < after:
            return max(min(new_first + line - first, new_after - 1), 0)
    return line
