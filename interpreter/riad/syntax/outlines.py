"""Parsed texts as plain tuples, kept on disk for each file, so that only what has changed is parsed again."""

from __future__ import annotations

import marshal
from functools import lru_cache
from typing import Any

from lark import Token, Tree

from riad.caching import recall, store
from riad.diagnostics import SourceFile

# A rule's or terminal's name, where it starts and ends in the text, and its children or its word. None if left out.
Outline = tuple[str, int, int, Any] | None

_FILES = 64
_WORTH_KEEPING = 1000  # characters of a file
_unsaved: dict[str, dict[tuple[str, str], Outline]] = {}


def outline_of(node: Tree[Token] | Token | None, depth: int) -> Outline:
    """What lies deeper than this is cut off."""
    if node is None:
        return None
    if isinstance(node, Token):
        return node.type, node.start_pos or 0, node.end_pos or 0, str(node)
    children = tuple([outline_of(child, depth - 1) for child in node.children]) if depth else ()
    return str(node.data), node.meta.start_pos, node.meta.end_pos, children


def known(source: SourceFile, start: str, text: str) -> Outline:
    return _outlines(source.text).get((start, text))


def remember(source: SourceFile, start: str, text: str, outline: Outline) -> None:
    if len(source.text) >= _WORTH_KEEPING:
        outlines = _unsaved[source.text] = _outlines(source.text)
        outlines[start, text] = outline


def save_outlines() -> None:
    for text in list(_unsaved):
        if outlines := _unsaved.pop(text, None):
            store("outlines", text, marshal.dumps(outlines), keep=500)


@lru_cache(maxsize=_FILES)
def _outlines(file_text: str) -> dict[tuple[str, str], Outline]:
    stored = recall("outlines", file_text) if len(file_text) >= _WORTH_KEEPING else None
    return marshal.loads(stored) if stored else {}
