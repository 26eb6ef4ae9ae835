"""Checks and writes the files that a run is asked for."""

from __future__ import annotations

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from riad.composition.finding import real_path
from riad.diagnostics import UsageError


def writable(path: str) -> Path:
    """Where the path leads. Asked before a run, so that its games aren't played in vain."""
    if not path or "\0" in path:
        raise UsageError(f"`{path}` is not the name of a file")
    target = real_path(path)
    if not target.parent.is_dir():
        raise UsageError(f"`{path}` can't be written: there is no such folder")
    if target.exists() and not target.is_file():
        raise UsageError(f"`{path}` can't be written: it is not a file")
    if not os.access(target.parent, os.W_OK) or (target.exists() and not os.access(target, os.W_OK)):
        raise UsageError(f"`{path}` can't be written: it is read-only")
    return target


@contextmanager
def replacing(path: str) -> Iterator[TextIO]:
    """A stream that takes the file's place if the block ends well, and otherwise leaves it as it was."""
    target = writable(path)
    draft = target.parent / f".riad-{secrets.token_hex(6)}.tmp"
    try:
        with draft.open("x", encoding="utf-8", newline="") as stream:
            yield stream
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
