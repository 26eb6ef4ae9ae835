"""Notices when the files of the rules have changed."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from riad.composition import Bundle


class RulesFiles:
    """Whole folders are watched, since the file that mends a fault may not exist yet."""

    def __init__(self, gather: Callable[[], Bundle], folders: Iterable[Path]) -> None:
        self._gather, self._folders = gather, set(folders)
        self._files: set[Path] = set()
        self._seen: dict[Path, tuple[int, int]] = {}

    def read(self) -> Bundle:
        """The rules as they stand. Raises RulesError or UsageError if they can't be had."""
        self._seen = self._stamps()
        bundle = self._gather()
        self._files |= {Path(file.name) for file in bundle.files}
        self._seen = self._stamps() | self._seen
        return bundle

    @property
    def touched(self) -> bool:
        return self._stamps() != self._seen

    def _stamps(self) -> dict[Path, tuple[int, int]]:
        stamps = {}
        for file in self._files.union(*(folder.glob("*.y*ml") for folder in self._folders)):
            with suppress(OSError):
                status = file.stat()
                stamps[file] = status.st_mtime_ns, status.st_size
        return stamps
