"""The server's folder of saved games."""

from __future__ import annotations

import re
from datetime import datetime
from pathlib import Path

from riad.diagnostics import UsageError
from riad.saves import SavedGame, read_save, write_save

_SUFFIX = ".json"
_NAME = re.compile(r"\w[\w ,()+-]{0,79}")
_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)  # no file can have these names on Windows


class Shelf:
    """A save goes by a plain name, never by a path. `current` names the one that follows the game on the table."""

    def __init__(self, folder: Path, current: str) -> None:
        self.folder, self.current = folder, current

    def listing(self) -> list[tuple[str, datetime]]:
        """The other saves, newest first."""
        files = (file for file in self.folder.glob(f"*{_SUFFIX}") if _NAME.fullmatch(file.stem) and self.has(file.stem))
        found = [(file.stem, datetime.fromtimestamp(file.stat().st_mtime)) for file in files]
        return sorted((each for each in found if each[0] != self.current), key=lambda each: each[1], reverse=True)

    def has(self, name: str) -> bool:
        path = self.path(name)
        return path.is_file() and not path.is_symlink()

    def read(self, name: str) -> SavedGame:
        if not self.has(name):
            raise UsageError(f"there is no saved game `{name}`")
        return read_save(self.path(name))

    def write(self, name: str, saved: SavedGame) -> None:
        path = self.path(name)
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise UsageError(f"the folder `{self.folder}` can't be made: {error.strerror}") from None
        write_save(path, saved)

    def unused_name(self, remark: str) -> str:
        stem = f"{datetime.now():%Y-%m-%d %H-%M} {remark}"
        name, number = stem, 1
        while self.path(name).exists():
            number += 1
            name = f"{stem} {number}"
        return name

    def path(self, name: str) -> Path:
        if not _NAME.fullmatch(name) or _DEVICE.fullmatch(name.strip()):
            raise UsageError("a save's name is up to 80 letters, digits, spaces, hyphens, commas and brackets")
        return self.folder / f"{name}{_SUFFIX}"
