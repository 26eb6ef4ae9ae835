"""Lines in and out. Every line is made safe here, so a ruleset's text can't steer the terminal."""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

from riad.diagnostics.render import plain
from riad.diagnostics.streams import inert, write

_BOLD, _PLAIN, _CLEAR = "\x1b[1m", "\x1b[0m", "\x1b[H\x1b[2J\x1b[3J"
_WIDEST = 160
_USUAL = 120, 40


class Line(NamedTuple):
    """A `fixed` line isn't wrapped."""

    text: str
    depth: int = 0
    style: Literal["", "heading", "fixed"] = ""


class Screen:
    def __init__(self) -> None:
        # The old Windows console shows escapes as they are.
        takes_escapes = os.name != "nt" or "WT_SESSION" in os.environ or "TERM" in os.environ
        self._escapes = sys.stdout.isatty() and takes_escapes and os.environ.get("TERM") != "dumb"
        self._bold = self._escapes and not os.environ.get("NO_COLOR")
        if sys.stdin.isatty() and sys.stdout.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401 (gives `input` its editing keys)

    def show(self, lines: Iterable[Line | str]) -> None:
        for each in lines:
            line = Line(each) if isinstance(each, str) else each
            text = "\n".join(self.rows(line))
            write(f"{_BOLD}{text}{_PLAIN}" if line.style == "heading" and self._bold else text)

    def rows(self, line: Line) -> list[str]:
        text, margin = plain(line.text).replace("\n", " "), "  " * line.depth
        return (
            [margin + text.rstrip()]
            if line.style == "fixed"
            else [*_wrapped(margin + text, margin + "     ", self.width)]
        )

    @property
    def width(self) -> int:
        return max(40, min(shutil.get_terminal_size(_USUAL).columns, _WIDEST)) - 1

    @property
    def height(self) -> int:
        return shutil.get_terminal_size(_USUAL).lines

    def tell(self, *lines: Line | str) -> None:
        self.show(lines)

    def ask(self, prompt: str) -> str:
        """Raises EOFError when there is no more input."""
        answer = input(inert(plain(prompt), sys.stdout))
        if not sys.stdin.isatty():
            write(plain(answer))
        return answer.strip()

    def clear(self) -> None:
        """Also what has scrolled away, where the terminal allows it."""
        if self._escapes:
            print(_CLEAR, end="")
        else:
            print("\n" * (shutil.get_terminal_size().lines if sys.stdout.isatty() else 1))


def _wrapped(text: str, margin: str, width: int) -> Iterator[str]:
    """Breaks between the items of a list where it can, and otherwise between words."""
    while len(text) > width > 2 * len(margin):
        breaks = (text.rfind(gap, width // 2, width + 1) + len(gap) for gap in (" · ", "; ", "), ", ", ", " "))
        end = next((at for at in breaks if at > width // 2), width)
        yield text[:end].rstrip()
        text = margin + text[end:]
    yield text
