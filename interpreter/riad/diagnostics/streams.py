"""The one way from a command to its output, where no text may become an instruction to a CI service."""

from __future__ import annotations

import codecs
import re
import sys
import unicodedata
from typing import TextIO

LOOKALIKE = "riad-lookalike"  # the name of a handler for encoding errors
_LOOKALIKES = dict(zip("–—−‘’“”×·•│─█", "---''\"\"x-*|-#", strict=True)) | {"…": "...", "±": "+/-", "→": "->"}
# GitHub Actions obeys `::name::` after any white space that starts a line. Invisible characters may count as that.
_AT_LINE_START = re.compile(r"^((?:[^\S\n]|[\xad\u200b-\u200d\u2060-\u2064\ufeff])*):(?=:)", re.MULTILINE)
# It obeys `##[name]` anywhere in a line, and Azure Pipelines obeys `##vso[name]`.
_ANYWHERE = re.compile(r"(?<=#)#(?=(?:vso)?\[)", re.IGNORECASE)


def write(text: str, stream: TextIO | None = None, *, command: str = "") -> None:
    """Whole lines, on standard output by default. `command` is a `::name` of Riad's own to start them with."""
    stream = stream or sys.stdout
    stream.write(f"{command}{inert(text, stream)}\n")


def inert(text: str, stream: TextIO) -> str:
    """The text as the stream will encode it, with one character of each CI command written as an escape."""
    if encoding := getattr(stream, "encoding", None):  # lookalikes come first, since they too can spell a command
        text = text.encode(encoding, LOOKALIKE).decode(encoding)
    return _ANYWHERE.sub(r"\\u0023", _AT_LINE_START.sub(r"\1\\u003a", text))  # JSON reads these escapes back


def _lookalike(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    character = error.object[error.start]
    unaccented = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    return _LOOKALIKES.get(character) or unaccented or "?", error.start + 1


codecs.register_error(LOOKALIKE, _lookalike)
