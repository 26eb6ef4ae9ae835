"""The events of a game's log. Each records who saw what; runtime/knowledge.py decides from that what is told."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from riad.diagnostics import Span
from riad.ir.slots import LOG, TOGETHER, State
from riad.ir.types import ListOf, Member, Type
from riad.model import Model

EVERYBODY = -1
TRANSFERS = ("gain", "lose", "pay")


class Sight(NamedTuple):
    """Who could tell what, as bits: which each of the `pieces` was, and the `values` by their numbers in a text.

    `way` are those who know why the rules came to this step and not to another. What isn't listed is public.
    """

    pieces: Mapping[int, int] = {}
    values: Mapping[int, int] = {}
    way: int = EVERYBODY


class Event(NamedTuple):
    """One line of the log. `step` is the place of the step that did it; `carrier` the piece whose rule or option it is.

    The values of a transfer are the amount, the unit and the reason, and its sight is that of the reason's text.
    """

    sort: str
    actor: int
    parts: tuple[str | Type, ...]
    values: tuple[Any, ...]
    sight: Sight = Sight()
    span: Span | None = None
    subject: Any = None
    step: Span | None = None
    carrier: int = 0
    audience: int = EVERYBODY
    secret_round: Any = None  # shown only to the actor until this round of secret choices is over


@dataclass(frozen=True)
class Withheld:
    """Stands in the place of a value that isn't told, or couldn't be worked out."""

    words: str = "?"


def record(state: State, event: Event) -> None:
    if state[TOGETHER]:
        event = event._replace(secret_round=state[TOGETHER])
    state[LOG] = (event, state[LOG])


def newest_first(linked: Any, stop: Any = None) -> Iterator[Any]:
    while linked and linked is not stop:
        entry, linked = linked
        yield entry


def oldest_first(linked: Any, stop: Any = None) -> list[Any]:
    return [*newest_first(linked, stop)][::-1]


def hidden_piece(model: Model, piece: int) -> Withheld:
    return Withheld(f"hidden {model.things[piece].kind.title}")


def as_seen(
    model: Model, parts: tuple[str | Type, ...], values: tuple[Any, ...], sight: Sight, readers: int
) -> tuple[Any, ...]:
    """The values of a text, less what any of the readers couldn't tell."""
    if not any(readers & ~knowers for knowers in (*sight.pieces.values(), *sight.values.values())):
        return values
    typed = enumerate(zip(values, (part for part in parts if not isinstance(part, str)), strict=True))
    return tuple(
        Withheld() if readers & ~sight.values.get(at, EVERYBODY) else _seen(model, value, type_, sight, readers)
        for at, (value, type_) in typed
    )


def _seen(model: Model, value: Any, type_: Type, sight: Sight, readers: int) -> Any:
    if isinstance(value, Withheld):
        return value
    if isinstance(type_, ListOf):
        items = [_seen(model, item, type_.item, sight, readers) for item in value]
        # The place of a known piece among hidden ones may be a secret too.
        return tuple(sorted(items, key=lambda item: isinstance(item, Withheld)))
    is_hidden = isinstance(type_, Member) and readers & ~sight.pieces.get(value, EVERYBODY)
    return hidden_piece(model, value) if is_hidden else value


def things_in(type_: Type, value: Any) -> Iterator[int]:
    if isinstance(value, Withheld):
        return
    if isinstance(type_, ListOf):
        for item in value:
            yield from things_in(type_.item, item)
    elif isinstance(type_, Member) and value:
        yield value


def fill(model: Model, parts: tuple[str | Type, ...], values: tuple[Any, ...]) -> str:
    remaining = iter(values)
    return "".join(part if isinstance(part, str) else _words(model, next(remaining), part) for part in parts)


def reason_words(model: Model, reason: tuple[Any, ...] | Withheld) -> str:
    return (
        reason.words if isinstance(reason, Withheld) else fill(model, model.reasons[reason[0]].text.parts, reason[1:])
    )


def _words(model: Model, value: Any, type_: Type) -> str:
    if isinstance(value, Withheld):
        return value.words
    if isinstance(type_, ListOf):
        names = [_words(model, item, type_.item) for item in value]
        if isinstance(type_.item, Member):
            names = [name if count == 1 else f"{count} \u00d7 {name}" for name, count in Counter(names).items()]
        return ", ".join(names) or "nothing"
    return model.describe(value, type_)
