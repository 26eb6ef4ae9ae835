"""Saved games on disk."""

from __future__ import annotations

from pathlib import Path

from riad.composition.finding import is_file
from riad.diagnostics import UsageError
from riad.files import write_atomically
from riad.reading.sources import decoded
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
    return SavedGame.from_text(decoded(data, str(path)), str(path))


def write_save(path: str | Path, saved: SavedGame) -> None:
    write_atomically(path, saved.to_text())
