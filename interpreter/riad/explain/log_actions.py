"""The log as a player would tell it: one sentence for each action."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from riad.engines.python.events import TRANSFERS, Event, fill, things_in
from riad.explain.log_lines import LogLine, log_line
from riad.ir.nodes import Menu
from riad.ir.types import Member
from riad.model import Model, Thing
from riad.model.things import in_words
from riad.phrasebook import listed, lower, say

_DECISIONS = ("decision", "forced")
_MOST_CHOICES = 6


class Token(NamedTuple):
    """Some words of a sentence, and the thing whose picture may go with them."""

    words: str
    thing: Thing | None = None
    amount: int | None = None


@dataclass(frozen=True)
class Action:
    """Its events are as the readers saw them. `seat` is None for what nobody does."""

    model: Model
    seat: int | None
    events: list[Event]

    @property
    def is_chapter(self) -> bool:
        return self.events[0].sort == "say" and self.seat is None and ":" not in self.lines[0][1].text

    @property
    def lines(self) -> list[tuple[Event, LogLine]]:
        """Forced moves are among them, in the words of any other."""
        worded = ((event, log_line(self.model, event, forced_too=True)) for event in self.events)
        return [(event, line) for event, line in worded if line]

    @property
    def is_chosen(self) -> bool:
        return any(event.sort == "decision" and event.actor - 1 == self.seat for event in self.events)

    def __str__(self) -> str:
        who = "" if self.seat is None else f"{self.model.things[self.seat + 1].title}: "
        return who + "".join(token.words for token in self.tokens())

    def tokens(self) -> list[Token]:
        told = [event for event in self.events if event.audience]
        clauses = [*filter(None, [self._choices(told), *self._transfers(told)])]
        if not clauses:
            lines = [(event, line) for event, line in self.lines if _is_news(event)]
            said = [line for _, line in lines if line.sort == "say"]
            return [Token((said or [line for _, line in lines])[0].text + " …" * (not said and len(lines) > 1))]
        return _joined(clauses, "; ")

    def _choices(self, events: list[Event]) -> list[Token]:
        """An option that only leads to further options is left to the details."""
        made = [it for it in events if it.sort == "roll" or (it.sort in _DECISIONS and not it.subject[0].declines)]
        made = [it for it in made if it.actor in (0, (self.seat or 0) + 1) or it.sort == "roll"]
        tokens = [
            self._choice(event)
            for event, following in pairwise([*made, None])
            if event and not (_is_menu(event) and following and _is_menu(following) and event.span != following.span)
        ]
        if len(made) > 2 and _is_menu(made[0]) and not _is_menu(made[1]) and _is_menu(made[2]):
            del tokens[0]
        moved = {self.model.things[event.values[1]] for event in events if event.sort in TRANSFERS}
        counts = Counter(token for token in tokens if token.thing not in moved)
        kept = [[it._replace(words=f"{it.words} \u00d7{n}") if n > 1 else it] for it, n in counts.items()]
        return _joined(kept[:_MOST_CHOICES] + [[Token("…")]] * (len(kept) > _MOST_CHOICES), ", ")

    def _choice(self, event: Event) -> Token:
        types = [part for part in event.parts if not isinstance(part, str)]
        ids = [*things_in(types[0], event.values[0])] if types and isinstance(types[0], Member) else []
        thing = self.model.things[ids[0]] if ids else None
        words = (thing.short_title if thing else fill(self.model, event.parts, event.values)).partition(" (")[0]
        if words.isdecimal() and event.sort != "roll":
            words = f"{in_words(event.subject[1].question.name)} {words}"
        words = words if thing and thing.kind.name == "player" else lower(words)
        return Token(say("log.rolled", what=words) if event.sort == "roll" else words, thing)

    def _transfers(self, events: list[Event]) -> Iterator[list[Token]]:
        totals: dict[tuple[int, str], Counter[int]] = defaultdict(Counter)
        for event in (event for event in events if event.sort in TRANSFERS):
            totals[event.actor, event.sort][event.values[1]] += event.values[0]
        for (actor, verb), amounts in sorted(totals.items(), key=lambda each: each[0][0] - 1 != self.seat):
            who = "" if actor - 1 == self.seat else self.model.things[actor].title
            start = say(f"log.{verb}", who=who, amount="").lstrip()
            units = [
                [Token(f"{n} {self.model.unit_words(it, n)}", self.model.things[it], n)] for it, n in amounts.items()
            ]
            last = listed(["", ""])
            yield [Token(start), *_joined(units[:-1], ", "), *[Token(last)] * (len(units) > 1), *units[-1]]


def actions_in(model: Model, events: list[Event]) -> list[Action]:
    found = (Action(model, _seat(part), part) for run in _runs(events) for part in _split(run))
    return [action for action in found if any(map(_is_news, action.events))]


def _runs(events: list[Event]) -> Iterator[list[Event]]:
    """A new one begins with each turn, with each announcement, and where another player comes to decide."""
    run: list[Event] = []
    decider = 0
    for event in events:
        is_announced = event.sort == "say" and not event.actor
        is_handed_on = event.sort in _DECISIONS and event.audience and decider not in (0, event.actor)
        if run and (event.sort in ("begin", "end") or is_announced or is_handed_on):
            yield run
            run, decider = [], 0
        if is_announced:
            yield [event]
        elif event.sort != "end":
            run.append(event)
            decider = event.actor if event.sort in _DECISIONS and event.audience else decider
    yield from [run] * bool(run)


def _split(run: list[Event]) -> Iterator[list[Event]]:
    """A turn's actions are the answers to the first menu that it puts more than once."""
    menus = Counter(event.subject[1].span for event in run if event.audience and _is_menu(event))
    again = next((span for span, count in menus.items() if count > 1), None)
    answers = ((at, event.subject) for at, event in enumerate(run) if at and event.audience and _is_menu(event))
    starts = [at for at, (move, menu) in answers if menu.span == again and not move.declines]
    yield from (run[start:end] for start, end in pairwise([0, *starts, len(run)]))


def _seat(events: list[Event]) -> int | None:
    told = [event for event in events if event.audience and event.actor]
    first = next((event for event in told if event.sort in _DECISIONS), next(iter(told), None))
    return first.actor - 1 if first else None


def _is_menu(event: Event) -> bool:
    return event.sort in _DECISIONS and isinstance(event.subject[1], Menu)


def _is_news(event: Event) -> bool:
    if event.sort in _DECISIONS:
        return bool(event.audience) and not event.subject[0].declines
    return bool(event.audience) and event.sort in (*TRANSFERS, "say", "move", "look", "reveal", "roll")


def _joined(parts: list[list[Token]], separator: str) -> list[Token]:
    return [token for at, part in enumerate(parts) for token in [*[Token(separator)] * bool(at), *part]]
