"""Results kept on disk between runs, in the user's own cache folder. Any of it may be deleted at any time."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from pathlib import Path

from riad.locations import cache_dir, grammar_dir

_DIGEST = 16


def recall(shelf: str, key: str) -> bytes | None:
    """What was stored under this key by this very version of Riad; None if it is missing or damaged."""
    with suppress(OSError):
        stored = _path(shelf, key).read_bytes()
        if stored[:_DIGEST] == _digest(stored[_DIGEST:]):
            return stored[_DIGEST:]
    return None


def store(shelf: str, key: str, content: bytes = b"", keep: int = 2000) -> None:
    """Writers never meet, since each renames a file of its own. A cache that can't be written is done without."""
    path = _path(shelf, key)
    draft = path.with_suffix(f".{os.urandom(6).hex()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(_digest(content) + content)
        draft.replace(path)
        if path.name.startswith("0"):  # now and then, drop all but the newest
            for old in sorted(path.parent.iterdir(), key=os.path.getmtime)[:-keep]:
                old.unlink()
    except OSError:
        with suppress(OSError):
            draft.unlink()


def _path(shelf: str, key: str) -> Path:
    return cache_dir() / shelf / _digest(_version() + key.encode(errors="backslashreplace")).hex()


def _digest(content: bytes) -> bytes:
    return blake2b(content, digest_size=_DIGEST).digest()


@cache
def _version() -> bytes:
    """Changes with any edit to Riad's code or its grammar, and with Python."""
    files = sorted(
        {*Path(__file__).parent.rglob("*.py"), *(path for path in grammar_dir().iterdir() if path.is_file())}
    )
    return _digest(b"\0".join([sys.version.encode(), *(path.read_bytes() for path in files)]))
