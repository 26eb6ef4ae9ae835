"""Where a game in the terminal is saved."""

from __future__ import annotations

import re
import tempfile
from dataclasses import dataclass
from itertools import count
from os.path import lexists
from pathlib import Path

from riad.diagnostics import UsageError
from riad.saves import write_save
from riad.terminal.match import Match


@dataclass
class Keeper:
    """Once the game has a `path`, it is kept up to date there."""

    match: Match
    path: Path | None = None

    def save(self, path: Path | None = None) -> Path:
        path = path or self.path or self._unused(Path())
        write_save(path, self.match.saved())
        self.path = path
        return path

    def save_somewhere(self) -> Path:
        """For leaving, when there is nobody to ask for a better place."""
        try:
            return self.save()
        except UsageError:
            return self.save(self._unused(Path(tempfile.gettempdir())))

    def _unused(self, folder: Path) -> Path:
        stem = re.sub(r"[^\w-]", "-", self.match.rules.name)[:60]
        return next(path for number in count(1) if not lexists(path := folder / f"{stem}-{number}.json"))
