"""Diagnostics, and the report that gathers them so that one run shows every independent fault."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal

from riad.diagnostics.places import Span
from riad.diagnostics.spelling import ARTICLES, is_near, one_slip_apart

Severity = Literal["error", "warning"]
Related = tuple[Span, str]


@dataclass(frozen=True)
class Code:
    """A kind of fault. Each stage declares its own in a `codes` module, which is also their reference."""

    name: str
    explanation: str
    severity: Severity = "error"

    def at(self, span: Span, message: str, hint: str = "", related: Iterable[Related] = ()) -> Diagnostic:
        where = span.source.whereabouts(span.start)
        message = where + message.removeprefix(where)
        return Diagnostic(self.name, self.severity, span, message, hint, tuple(related))


@dataclass(frozen=True)
class Diagnostic:
    """One fault in a user's file: where, what, and if possible how to mend it."""

    code: str
    severity: Severity
    span: Span
    message: str
    hint: str = ""
    related: tuple[Related, ...] = ()

    @property
    def file(self) -> str:
        return self.span.file

    @property
    def line(self) -> int:
        return self.span.line

    @property
    def column(self) -> int:
        return self.span.column

    def __str__(self) -> str:
        hint = f" ({self.hint})" if self.hint else ""
        return f"{self.span}: {self.severity} [{self.code}] {self.message}{hint}"


class Report:
    """The diagnostics of one run, each once."""

    def __init__(self) -> None:
        self._found: dict[tuple[str, str, int, str], Diagnostic] = {}

    def add(self, *diagnostics: Diagnostic) -> None:
        for found in diagnostics:
            self._found.setdefault((found.code, found.file, found.span.start, found.message), found)

    def amend(self, change: Callable[[Diagnostic], Diagnostic]) -> None:
        self._found = {key: change(found) for key, found in self._found.items()}

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return sorted(self._found.values(), key=lambda d: (d.severity != "error", d.file, d.span.start))

    @property
    def has_errors(self) -> bool:
        return any(found.severity == "error" for found in self._found.values())

    def raise_errors(self) -> None:
        if self.has_errors:
            raise RulesError(*self.diagnostics)


class RiadError(Exception):
    """The root of all that Riad raises."""


class RulesError(RiadError):
    """The rules have faults, found on loading or in play. `diagnostics` lists them."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = list(diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class UsageError(RiadError, ValueError):
    """A request that makes no sense whatever the rules say: no such game, a wrong number of players."""


class IllegalMove(RiadError, ValueError):
    """The move is not among those offered. The game is unchanged."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A hint that offers the nearest of the known spellings, or nothing if none is near."""
    names, written = sorted(set(known)), word.lower()
    if written in ARTICLES:
        return ""
    slipped = [name for name in names if one_slip_apart(written, name)]
    swapped = [name for name in slipped if sorted(name) == sorted(written)]
    nearest = (
        swapped
        or get_close_matches(written, slipped if len(written) > 2 else (), n=1, cutoff=0)
        or [name for name in get_close_matches(written, names, n=10, cutoff=0.6) if is_near(written, name.lower())]
    )
    return f"did you mean `{nearest[0]}`?" if nearest else ""
