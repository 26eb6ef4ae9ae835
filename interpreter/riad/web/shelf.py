"""The server's folder of saved games."""

from __future__ import annotations

import re
from contextlib import suppress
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
        self._last_seen = self._content()

    @property
    def keeps_own_rules(self) -> bool:
        """Whether the current game was opened from a save, and so isn't to follow the files as they are."""
        return self._sign.exists()

    def follow(self, saved: SavedGame, has_own_rules: bool) -> str:
        """Writes the current game. If another server has written that file since, it takes a new one and says so."""
        notice = ""
        if self._content() not in (self._last_seen, None):
            self.current = self.unused_name("second table")
            notice = f"Another server is playing the same game, so this one is now saved as “{self.current}”."
        self.write(self.current, saved)
        self._last_seen = self._content()
        with suppress(OSError):
            self._sign.touch() if has_own_rules else self._sign.unlink()
        return notice

    @property
    def _sign(self) -> Path:
        return self.path(self.current).with_suffix(".own-rules")

    def _content(self) -> bytes | None:
        with suppress(OSError):
            return self.path(self.current).read_bytes()
        return None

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
