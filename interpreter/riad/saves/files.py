"""Saved games on disk."""

from __future__ import annotations

import json
import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from riad.composition.finding import is_file, real_path
from riad.diagnostics import UsageError
from riad.saves.format import SavedGame

MAX_SAVE_SIZE = 64_000_000


def read_save(path: str | Path) -> SavedGame:
    """Raises UsageError if there is no such file, and RulesError if it is no saved game that Riad can read."""
    if not is_file(Path(path)):
        raise UsageError(f"there is no saved game `{path}`")
    with Path(path).open("rb") as stream:
        data = stream.read(MAX_SAVE_SIZE + 1)
    if len(data) > MAX_SAVE_SIZE:
        raise UsageError(f"`{path}` is larger than {MAX_SAVE_SIZE:,} bytes, which no saved game is")
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("Windows-1252", "replace")
    return SavedGame.from_text(text, str(path))


def write_save(path: str | Path, saved: SavedGame) -> None:
    write_atomically(path, saved.to_text())


def write_atomically(path: str | Path, content: str | bytes) -> None:
    """Leaves the file either as it was or with all the content, whatever happens. Raises UsageError if it can't."""
    if not str(path) or "\0" in str(path):
        raise UsageError(f"`{path}` is not the name of a file")
    target = real_path(path)
    draft = target.parent / f".riad-{secrets.token_hex(6)}.tmp"
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise UsageError(f"`{path}` can't be written: it is {'read-only' if target.is_file() else 'not a file'}")
        with draft.open("xb") as stream:
            stream.write(content.encode() if isinstance(content, str) else content)
            stream.flush()
            os.fsync(stream.fileno())
        with suppress(OSError):
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise UsageError(f"`{path}` can't be written: {error.strerror}") from None
    finally:
        with suppress(OSError):
            draft.unlink()
