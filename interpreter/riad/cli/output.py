"""Writing to the terminal. Whatever a ruleset says, it arrives as text: never as markup or escapes."""

from __future__ import annotations

import codecs
import io
import json
import os
import sys
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from typing import TextIO

from riad.diagnostics import Diagnostic
from riad.diagnostics.render import plain, render

_LOOKALIKES = dict(zip("–—−‘’“”×·•│─█", "---''\"\"x-*|-#", strict=True)) | {"…": "...", "±": "+/-", "→": "->"}


def say(text: str = "") -> None:
    """A result, on standard output."""
    print(plain(text))


def note(text: str) -> None:
    """Progress or a remark, on standard error."""
    with suppress(OSError):
        print(plain(text), file=sys.stderr, flush=True)


def say_json(data: object) -> None:
    print(json.dumps(data, indent=2))


def show_diagnostics(diagnostics: Iterable[Diagnostic], stream: TextIO | None = None) -> None:
    for diagnostic in diagnostics:
        print(render(diagnostic), end="\n\n", file=stream)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def prepare_streams() -> None:
    """Makes the standard streams take any text, whatever their encoding, and stands in for closed ones."""
    codecs.register_error("riad-lookalike", _lookalike)
    for name, errors in (("stdin", "replace"), ("stdout", "riad-lookalike"), ("stderr", "riad-lookalike")):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "r+", encoding="utf-8"))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper):
            with suppress(io.UnsupportedOperation):
                stream.reconfigure(errors=errors)


def _lookalike(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    character = error.object[error.start]
    unaccented = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    return _LOOKALIKES.get(character) or unaccented or "?", error.start + 1
