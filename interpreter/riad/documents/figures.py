"""Numbers and lists, as a page gives them."""

from __future__ import annotations

from collections.abc import Sequence

from riad.diagnostics.render import plain


def one_line(text: str, longest: int) -> str:
    text = " ".join(plain(text).split())
    return text if len(text) <= longest else text[: longest - 1] + "…"


def number(value: float | None, digits: int = 1, *, signed: bool = False) -> str:
    return "-" if value is None else f"{value:{'+' * signed}z,.{digits}f}"


def percent(value: float | None, digits: int = 1, *, signed: bool = False) -> str:
    return "-" if value is None else number(100 * value, digits, signed=signed) + "%"


def interval(low: float | None, high: float | None, *, rate: bool = False, signed: bool = False) -> str:
    show = percent if rate else number
    return "-" if low is None else f"{show(low, signed=signed)} to {show(high, signed=signed)}"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def listed(items: Sequence[str], most: int = 4) -> str:
    """As in a sentence."""
    shown = [*items[:most], f"{len(items) - most:,} more"] if len(items) > most + 1 else items
    return " and ".join(filter(None, (", ".join(shown[:-1]), *shown[-1:])))


def figure(value: float, *, signed: bool = False) -> str:
    """With as many decimals as its size calls for."""
    return number(value, 2 if 0 < abs(value) < 1 else 1, signed=signed)
