"""Writes files so that none is ever left half written, and notices when files change."""

from __future__ import annotations

import io
import os
import shutil
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TextIO

from riad.diagnostics import UsageError

_SECONDS_BETWEEN_LOOKS = 0.3


class InUseError(UsageError):
    """Windows lets no file be replaced while a program such as Excel has it open."""


@contextmanager
def replacing(target: Path, *, rescue: bool = False) -> Iterator[BinaryIO]:
    """A stream that takes the file's place if the block ends well. To `rescue` it is to keep it if that fails."""
    mark = os.urandom(4).hex()
    draft = target.parent / f".riad-{mark}.tmp"
    try:
        with draft.open("xb") as stream:
            yield stream
        with suppress(OSError):
            shutil.copymode(target, draft)
        try:
            draft.replace(target)
        except PermissionError:
            if not rescue:
                raise
            kept = draft.rename(target.with_stem(f"{target.stem}-{mark}"))
            raise InUseError(f"`{target}` is open in another program, so this was written to `{kept}`") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def writable(path: str | Path) -> Path:
    """Where the path leads. Raises UsageError, so a long run can ask first and not play in vain."""
    if not str(path) or "\0" in str(path):
        raise UsageError(f"`{path}` is not the name of a file")
    target = Path(os.path.realpath(path))
    if not os.path.isdir(target.parent):  # noqa: PTH112 - this one never raises
        raise UsageError(f"`{path}` can't be written: there is no such folder")
    exists = os.path.exists(target)  # noqa: PTH110
    if exists and not target.is_file():
        raise UsageError(f"`{path}` can't be written: it is not a file")
    if not os.access(target.parent, os.W_OK) or (exists and not os.access(target, os.W_OK)):
        raise UsageError(f"`{path}` can't be written: it is read-only")
    return target


def write_atomically(path: str | Path, content: str | bytes) -> None:
    """Leaves the file either as it was or with all the content, whatever happens. Raises UsageError if it can't."""
    try:
        with replacing(writable(path), rescue=True) as stream:
            stream.write(content.encode() if isinstance(content, str) else content)
            stream.flush()
            os.fsync(stream.fileno())
    except OSError as error:
        raise UsageError(f"`{path}` can't be written: {error.strerror}") from None


@contextmanager
def text_file(path: str) -> Iterator[TextIO]:
    """As `write_atomically`, a piece at a time."""
    with replacing(writable(path), rescue=True) as stream, io.TextIOWrapper(stream, "utf-8", newline="") as text:
        yield text


class Watch:
    """It polls, since the files are few, and that works on every system and file share."""

    def __init__(self, paths: Callable[[], Iterable[Path]]) -> None:
        self._paths = paths
        self._seen: dict[Path, tuple[int, int]] = {}

    @contextmanager
    def reading(self) -> Iterator[None]:
        """What changes during the block counts as a change. Files that it adds to the paths are watched from then."""
        self._seen = self._stamps()
        try:
            yield
        finally:
            self._seen = self._stamps() | self._seen

    @property
    def touched(self) -> bool:
        return self._stamps() != self._seen

    def wait(self) -> None:
        """Returns once the files have changed and come to rest, since an editor saves in several steps."""
        last = self._seen
        while True:
            time.sleep(_SECONDS_BETWEEN_LOOKS)
            last, before = self._stamps(), last
            if last == before != self._seen:
                return

    def _stamps(self) -> dict[Path, tuple[int, int]]:
        stamps = {}
        for path in self._paths():
            with suppress(OSError, ValueError):
                status = path.stat()
                stamps[path] = status.st_mtime_ns, status.st_size
        return stamps
