"""Where a game in the terminal is saved."""

from __future__ import annotations

import re
import tempfile
from contextlib import suppress
from itertools import count
from os.path import lexists
from pathlib import Path

from riad.diagnostics import UsageError
from riad.saves import write_save
from riad.terminal.match import Match


class Keeper:
    """Keeps the game saved at every question, since a window that is closed gives no time to save."""

    def __init__(self, match: Match, path: Path | None = None) -> None:
        self.match, self.path, self._start = match, path, match.game
        self._own_choice: Path | None = None  # a file that nobody asked for, which goes once one is named

    @property
    def has_something_to_keep(self) -> bool:
        return bool(self.path or (self.match.people and self.match.game is not self._start))

    def save(self, path: Path | None = None) -> Path:
        path = path or self.path or self._unused(Path())
        write_save(path, self.match.saved())
        self.path = path
        if self._own_choice:
            with suppress(OSError):
                if not path.samefile(self._own_choice):
                    self._own_choice.unlink()
            self._own_choice = None
        return path

    def keep(self) -> None:
        if self.path:
            write_save(self.path, self.match.saved())
        elif self.has_something_to_keep:
            self._own_choice = self.save_somewhere()

    def save_somewhere(self) -> Path:
        """For when there is nobody to ask for a better place."""
        try:
            return self.save()
        except UsageError:
            return self.save(self._unused(Path(tempfile.gettempdir())))

    def _unused(self, folder: Path) -> Path:
        stem = re.sub(r"[^\w-]", "-", self.match.rules.name)[:60]
        return next(path for number in count(1) if not lexists(path := folder / f"{stem}-{number}.json"))
