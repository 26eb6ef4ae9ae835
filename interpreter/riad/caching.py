"""Results kept on disk between runs, in the user's own cache folder. Any of it may be deleted at any time."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from pathlib import Path

from riad.files import replacing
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
    """A cache that can't be written is done without."""
    with suppress(OSError):
        _write(_path(shelf, key), _digest(content) + content, keep)


def as_file(shelf: str, content: bytes, suffix: str, keep: int) -> Path:
    """A file with just this content, for the system to load. Raises OSError if it can't be written."""
    path = cache_dir() / shelf / f"{_digest(content).hex()}{suffix}"
    if not (path.is_file() and path.read_bytes() == content):
        _write(path, content, keep)
    return path


def _write(path: Path, content: bytes, keep: int) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as stream:
        stream.write(content)
    if path.name.startswith("0"):  # now and then, drop all but the newest
        with suppress(OSError):
            for old in sorted(path.parent.iterdir(), key=os.path.getmtime)[:-keep]:
                old.unlink()


def _path(shelf: str, key: str) -> Path:
    return cache_dir() / shelf / _digest(code_digest() + (sys.version + key).encode(errors="backslashreplace")).hex()


def _digest(content: bytes) -> bytes:
    return blake2b(content, digest_size=_DIGEST).digest()


@cache
def code_digest() -> bytes:
    """Changes with any edit to Riad's code or its grammar, but not with the system, or with how Riad was installed."""
    code = (path for path in Path(__file__).parent.rglob("*") if path.suffix in (".py", ".c", ".h"))
    files = {*code, *(path for path in grammar_dir().iterdir() if path.is_file())}
    return _digest(b"\0".join(sorted(path.read_bytes().replace(b"\r\n", b"\n") for path in files)))
