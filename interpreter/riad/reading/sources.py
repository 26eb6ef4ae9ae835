"""From bytes on disk to text, however the editor saved them."""

from __future__ import annotations

import json
from pathlib import Path

from riad.diagnostics import Code, RulesError, SourceFile, Span
from riad.reading.codes import ENCODING, LIMIT, UNREADABLE

MAX_FILE_SIZE = 1_000_000
TOO_LARGE = f"the file is larger than {MAX_FILE_SIZE:,} bytes"


def read_source(path: str | Path, name: str | None = None) -> SourceFile:
    """The file's text, under `name` or else its path. Raises RulesError if it can't be read as text."""
    name = name or str(path)
    file = Path(path)
    try:
        if not file.is_file():  # opening a pipe would wait for ever
            raise _refusal(UNREADABLE, name, "this is not a file" if file.exists() else "there is no such file")
        with file.open("rb") as stream:
            data = stream.read(MAX_FILE_SIZE + 1)
    except OSError as error:
        raise _refusal(UNREADABLE, name, f"the file can't be read: {error.strerror}") from None
    if len(data) > MAX_FILE_SIZE:
        raise _refusal(LIMIT, name, TOO_LARGE, "split it into several files")
    return source_from_text(name, decoded(data, name))


def source_from_text(name: str, text: str) -> SourceFile:
    """Text from an editor or a saved game, with line ends and a byte order mark treated as in a file."""
    return SourceFile(name, text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))


def decoded(data: bytes, name: str) -> str:
    """As Windows' editors save text: UTF-8, UTF-16 or UTF-32, or else Windows-1252."""
    encoding: str = json.detect_encoding(data)
    # A file with some well-formed UTF-8 in it is damaged UTF-8, and reading it otherwise would garble that part.
    if encoding == "utf-8" and data.decode(encoding, "ignore").isascii():
        encoding = "Windows-1252"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        readable = source_from_text(name, data.decode(encoding, "replace"))
        before = data[: len(data) - len(error.object) + error.start]  # the codec may have cut a byte order mark off
        start = len(source_from_text(name, before.decode(encoding, "replace")).text)
        called = "UTF-8" if encoding in ("Windows-1252", "utf-8-sig") else encoding.upper()
        message = f"the byte 0x{error.object[error.start]:02X} is not {called} text"
        raise RulesError(ENCODING.at(Span(readable, start, start + 1), message, "save the file as UTF-8")) from None


def _refusal(code: Code, name: str, message: str, hint: str = "") -> RulesError:
    return RulesError(code.at(Span(SourceFile(name, ""), 0, 0), message, hint))
