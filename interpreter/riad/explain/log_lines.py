"""Puts the events that a reader may be told into words."""

from __future__ import annotations

from itertools import islice
from typing import NamedTuple

from riad.diagnostics import Span
from riad.engines.python.events import Event, fill, reason_words
from riad.engines.python.machine import Position
from riad.explain.log_runs import folded
from riad.ir.nodes import Choose, Menu
from riad.model import Model
from riad.model.things import in_words
from riad.phrasebook import capital, inflected, mended, say
from riad.runtime.knowledge import Knowledge, Told
from riad.words.voice import Voice, deed

_LONGEST_LIST = 12


class LogLine(NamedTuple):
    """`sort` is say, decision, rule, gain, lose, pay, move, shuffle, look, reveal or roll."""

    sort: str
    seat: int | None
    text: str
    span: Span | None

    def __str__(self) -> str:
        return self.text


def log_lines(known: Knowledge, since: Position | None = None) -> list[LogLine]:
    return lines_of(known.model, events_for(known, since))


def events_for(known: Knowledge, since: Position | None = None, memory: Told | None = None) -> list[Event]:
    return folded(known.events(since, memory))


def lines_of(model: Model, events: list[Event]) -> list[LogLine]:
    return [line for event in events if (line := log_line(model, event))]


def log_line(model: Model, event: Event, *, forced_too: bool = False) -> LogLine | None:
    event = event._replace(sort="decision") if forced_too and event.sort == "forced" else event
    if not (event.audience and (text := _sentence(model, event))):
        return None
    return LogLine(
        "decision" if event.sort == "forced" else event.sort, event.actor - 1 if event.actor else None, text, event.span
    )


def last_lines(model: Model, events: list[Event], count: int) -> list[LogLine]:
    """Only these are put into words."""
    worded = filter(None, (log_line(model, event) for event in reversed(events)))
    return [*islice(worded, count)][::-1]


def announcements(known: Knowledge, since: Position | None) -> list[str]:
    """What the rules `say` for no player."""
    said = (event for event in known.events(since) if event.sort == "say" and not event.actor)
    return [_sentence(known.model, event) for event in said]


def _sentence(model: Model, event: Event) -> str:
    who = model.things[event.actor].title if event.actor else ""

    def words(count: int | None = None) -> str:
        return fill(model, event.parts[:count], event.values)

    match event.sort:
        case "say":
            return words()
        case "decision" | "forced" if event.sort == "decision" or event.actor in model.automata:
            move, decision = event.subject
            what = in_words(decision.question.name)
            if move.declines and (site := model.sites.get(decision.question.name)) and site.node.text("phrase"):
                return say("log.declines", who=who, deed=inflected("of_another", mended(deed(site, {}, Voice(model)))))
            if move.declines:
                return say("log.skips", who=who, what=_declined(decision) or what)
            return say(
                "log.chooses_a" if isinstance(decision, Choose) else "log.chooses", who=who, what=what, answer=words()
            )
        case "rule" if event.subject.thing:
            return say("log.rule_for" if who else "log.rule", tile=capital(event.subject.thing.title), who=who)
        case "gain" | "lose" | "pay":
            amount, unit, reason = event.values
            line = say(f"log.{event.sort}", who=who, amount=f"{amount} {model.unit_words(unit, amount)}")
            is_scored = model.is_score(model.things[unit])
            return say("log.reason", line=line, reason=reason_words(model, reason)) if is_scored else line
        case "move":
            source, to = (model.zones[slot].title if slot else say("log.box") for slot in event.values[1:])
            lot = event.values[0]
            many = f"{len(lot)} \u00d7 {event.subject.title}" if len(lot) > _LONGEST_LIST else ""
            return say("log.move", what=many or words(1), source=source, zone=to)
        case "shuffle":
            return say("log.shuffle", zone=words())
        case "look" | "reveal":
            return say(f"log.{event.sort}", who=who, what=words())
        case "roll":
            return say("log.roll", name=in_words(event.subject.rpartition(".")[2]), what=words())
    return ""


def _declined(decision: Choose | Menu) -> str:
    """The words of a lone offer, whose name is its code."""
    labels = decision.question.labels
    return f"“{labels[0][1]}”" if len(labels) == 1 and labels[0][0] == decision.question.name else ""
