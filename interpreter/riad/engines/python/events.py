"""The events of a game's log."""

from __future__ import annotations

from typing import Any, NamedTuple

from riad.diagnostics import Span
from riad.ir.slots import LOG, TOGETHER, State
from riad.ir.types import Type

EVERYBODY = -1


class Event(NamedTuple):
    """One line of the log. `seen` says, for each piece among the values, who could tell which it was."""

    sort: str
    actor: int
    parts: tuple[str | Type, ...]
    values: tuple[Any, ...]
    seen: dict[int, int]
    span: Span | None = None
    subject: Any = None
    audience: int = EVERYBODY
    secret_round: Any = None  # shown only to the actor until this round of secret choices is over


def record(state: State, event: Event) -> None:
    if state[TOGETHER]:
        event = event._replace(secret_round=state[TOGETHER])
    state[LOG] = (event, state[LOG])


def oldest_first(linked: Any, stop: Any = None) -> list[Any]:
    entries = []
    while linked and linked is not stop:
        entry, linked = linked
        entries.append(entry)
    return entries[::-1]
