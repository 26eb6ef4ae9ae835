"""Writing to the terminal. Whatever a ruleset says, it arrives as text: never as markup, escapes or commands."""

from __future__ import annotations

import io
import json
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import TextIO

from riad.diagnostics import Diagnostic
from riad.diagnostics.render import as_annotation, plain, render
from riad.diagnostics.streams import LOOKALIKE, write


def say(text: str = "") -> None:
    """A result, on standard output."""
    write(plain(text))


def note(text: str) -> None:
    """Progress or a remark, on standard error."""
    with suppress(OSError):
        write(plain(text), sys.stderr)
        sys.stderr.flush()


def say_json(data: object) -> None:
    write(json.dumps(data, indent=2))


def show_diagnostics(diagnostics: Iterable[Diagnostic], stream: TextIO | None = None) -> None:
    for diagnostic in diagnostics:
        write(f"{render(diagnostic)}\n", stream)


def annotate(diagnostic: Diagnostic, file: str) -> None:
    """The only workflow command that Riad gives."""
    command, space, rest = as_annotation(diagnostic, file).partition(" ")
    write(space + rest, command=command)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def prepare_streams() -> None:
    """Makes the standard streams take any text, whatever their encoding, and stands in for closed ones."""
    for name, errors in (("stdin", "replace"), ("stdout", LOOKALIKE), ("stderr", LOOKALIKE)):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "r+", encoding="utf-8"))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper):
            # Windows would write to a file or pipe in its ANSI code page, which loses letters.
            keeps_encoding = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            with suppress(io.UnsupportedOperation):
                stream.reconfigure(encoding=None if keeps_encoding else "utf-8", errors=errors)
