"""Puts events into words, leaving out what the reader couldn't know. The reader 0 knows everything."""

from __future__ import annotations

from collections import Counter
from typing import Any, NamedTuple

from riad.diagnostics import Span
from riad.engines.python.events import Event, oldest_first
from riad.explain.log_runs import folded
from riad.ir.nodes import Choose
from riad.ir.slots import LOG, TOGETHER, State
from riad.ir.types import ListOf, Member, Type
from riad.model import Model
from riad.model.things import Thing, in_words

_LONGEST_LIST = 12


class LogLine(NamedTuple):
    """`sort` is say, decision, rule, gain, lose, pay, move, shuffle, look, reveal or roll."""

    sort: str
    seat: int | None
    text: str
    span: Span | None

    def __str__(self) -> str:
        return self.text


def fill(
    model: Model, parts: tuple[str | Type, ...], values: tuple[Any, ...], seen: dict[int, int], reader: int
) -> str:
    remaining = iter(values)
    return "".join(
        part if isinstance(part, str) else _value(model, next(remaining), part, seen, reader) for part in parts
    )


def reason_words(model: Model, reason: tuple[Any, ...]) -> str:
    return fill(model, model.reasons[reason[0]].text.parts, reason[1:], {}, 0)


def log_lines(model: Model, state: State, reader: int, stop: Any = None) -> list[LogLine]:
    return [line for event in events_for(state, reader, stop) if (line := log_line(model, event, reader))]


def events_for(state: State, reader: int, stop: Any = None) -> list[Event]:
    """The events so far, less the others' in a round of secret choices that is still going on."""
    secrets = state[TOGETHER] if reader else None
    events = oldest_first(state[LOG], stop)
    return folded([each for each in events if not (secrets and each.secret_round is secrets and each.actor != reader)])


def log_line(model: Model, event: Event, reader: int) -> LogLine | None:
    if not (event.audience and (text := _sentence(model, event, reader))):
        return None
    # The place of a hidden component's rule would tell which it is.
    span = None if event.sort == "rule" and is_hidden(event.subject.thing, event, reader) else event.span
    return LogLine(event.sort, event.actor - 1 if event.actor else None, text, span)


def is_hidden(thing: Thing | None, event: Event, reader: int) -> bool:
    return bool(thing and reader and not event.seen.get(thing.id, -1) >> reader & 1)


def _value(model: Model, value: Any, type_: Type, seen: dict[int, int], reader: int) -> str:
    if isinstance(type_, Member) and value and reader and not seen.get(value, -1) >> reader & 1:
        return f"hidden {model.things[value].kind.title}"
    if isinstance(type_, ListOf):
        names = [_value(model, item, type_.item, seen, reader) for item in value]
        if isinstance(type_.item, Member):
            names = [name if count == 1 else f"{count} \u00d7 {name}" for name, count in Counter(names).items()]
        return ", ".join(names) or "nothing"
    return model.describe(value, type_)


def _sentence(model: Model, event: Event, reader: int) -> str:
    who = model.things[event.actor].title if event.actor else ""

    def words(count: int | None = None) -> str:
        return fill(model, event.parts[:count], event.values, event.seen, reader)

    match event.sort:
        case "say":
            return words()
        case "decision":
            move, decision = event.subject
            if move.declines:
                return f"{who} skips {in_words(decision.question.name)}"
            if len(event.seen) == 1 and is_hidden(model.things[next(iter(event.seen))], event, reader):
                return ""
            about = f" {in_words(decision.question.name)}" if isinstance(decision, Choose) else ""
            return f"{who} chooses{about}: {words()}"
        case "rule" if event.subject.thing:
            thing = event.subject.thing
            tile = _value(model, thing.id, Member(thing.kind.name), event.seen, reader)
            return f"{tile[:1].upper()}{tile[1:]} takes effect{f' for {who}' if who else ''}"
        case "gain" | "lose" | "pay":
            amount, unit, reason = event.values
            stock = model.things[unit].stock
            scored = stock is not None and stock.first_slot - 1 == model.points_slot
            parts = model.reasons[reason[0]].text.parts
            why = f" ({fill(model, parts, reason[1:], event.seen, reader)})" if scored else ""
            return f"{who} {event.sort}s {amount} {model.unit_words(unit, amount)}{why}"
        case "move":
            source, to = (model.zones[slot].title if slot else "the box" for slot in event.values[1:])
            lot = event.values[0]
            many = f"{len(lot)} \u00d7 {model.things[lot[0]].kind.title}" if len(lot) > _LONGEST_LIST else ""
            return f"{many or words(1)}: {source} → {to}"
        case "shuffle":
            return f"Shuffled: {words()}"
        case "look":
            return f"{who} looks at {words()}"
        case "reveal":
            return f"Shown to all: {words()}"
        case "roll":
            return f"By chance, {in_words(event.subject.rpartition('.')[2])}: {words()}"
    return ""
