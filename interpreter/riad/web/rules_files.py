"""Notices when the files of the rules have changed."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from pathlib import Path

from riad.composition import Bundle
from riad.files import Watch


class RulesFiles(Watch):
    """Whole folders are watched, since the file that mends a fault may not exist yet."""

    def __init__(self, gather: Callable[[], Bundle], folders: Iterable[Path]) -> None:
        self._gather, self._folders = gather, set(folders)
        self._files: set[Path] = set()
        super().__init__(lambda: self._files.union(*(folder.glob("*.y*ml") for folder in self._folders)))

    def read(self) -> Bundle:
        """The rules as they stand. Raises RulesError or UsageError if they can't be had."""
        with self.reading():
            bundle = self._gather()
            self._files |= {Path(file.name) for file in bundle.files}
        return bundle
