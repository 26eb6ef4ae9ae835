"""From bytes on disk to text, however the editor saved them."""

from __future__ import annotations

import codecs
from pathlib import Path

from riad.diagnostics import Code, RulesError, SourceFile, Span
from riad.reading.codes import ENCODING, LIMIT, UNREADABLE

MAX_FILE_SIZE = 1_000_000
TOO_LARGE = f"the file is larger than {MAX_FILE_SIZE:,} bytes"

# UTF-32 comes first, since its little-endian mark starts with UTF-16's.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "UTF-32"),
    (codecs.BOM_UTF32_BE, "UTF-32"),
    (codecs.BOM_UTF16_LE, "UTF-16"),
    (codecs.BOM_UTF16_BE, "UTF-16"),
    (codecs.BOM_UTF8, "UTF-8"),
)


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
    return source_from_text(name, _decoded(data, name))


def source_from_text(name: str, text: str) -> SourceFile:
    """Text from an editor or a saved game, with line ends and a byte order mark treated as in a file."""
    return SourceFile(name, text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))


def _decoded(data: bytes, name: str) -> str:
    encoding = _announced_encoding(data)
    try:
        return data.decode(encoding or "UTF-8")
    except UnicodeDecodeError as error:
        failure = error
    # A file with some well-formed UTF-8 in it is damaged UTF-8, and reading it otherwise would garble that part.
    if encoding is None and data.decode("UTF-8", "ignore").isascii():
        try:
            return data.decode("Windows-1252")
        except UnicodeDecodeError:
            pass
    encoding = encoding or "UTF-8"
    readable = source_from_text(name, data.decode(encoding, "replace"))
    start = len(source_from_text(name, data[: failure.start].decode(encoding, "replace")).text)
    message = f"the byte 0x{data[failure.start]:02X} is not {encoding} text"
    raise RulesError(ENCODING.at(Span(readable, start, start + 1), message, "save the file as UTF-8"))


def _announced_encoding(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero halves of its first letters.
    halves = [byte == 0 for byte in data[:4]]
    if halves == [False, True, False, True]:
        return "UTF-16-LE"
    return "UTF-16-BE" if halves == [True, False, True, False] else None


def _refusal(code: Code, name: str, message: str, hint: str = "") -> RulesError:
    return RulesError(code.at(Span(SourceFile(name, ""), 0, 0), message, hint))
