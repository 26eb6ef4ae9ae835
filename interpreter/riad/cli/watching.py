"""Waits for rules files to change. It polls: they are few, and that works on every system and file share."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

_SECONDS_BETWEEN_LOOKS = 0.3
Stamps = dict[Path, tuple[int, int]]


def stamps(paths: Iterable[Path]) -> Stamps:
    found = {}
    for path in paths:
        with suppress(OSError, ValueError):
            status = path.stat()
            found[path] = status.st_mtime_ns, status.st_size
    return found


def wait_for_change(paths: Callable[[], Iterable[Path]], before: Stamps) -> None:
    """Returns once the files differ from `before` and have come to rest, since an editor saves in several steps."""
    last = before
    while True:
        time.sleep(_SECONDS_BETWEEN_LOOKS)
        now = stamps(paths())
        if now == last != before:
            return
        last = now
