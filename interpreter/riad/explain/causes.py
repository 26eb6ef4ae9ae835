"""Reads from a game's log what did each thing, what set that off, and which modifiers shaped it."""

from __future__ import annotations

from itertools import groupby

from riad.diagnostics import Span
from riad.engines.python.events import TRANSFERS, Event, fill
from riad.engines.python.machine import Machine
from riad.explain.log_actions import actions_in
from riad.explain.log_lines import LogLine, events_for, log_line
from riad.explain.remarks import Remark, deeper, quoted
from riad.ir.types import INTERNAL
from riad.model import Site, Traced
from riad.model.things import bare
from riad.runtime.game import Game
from riad.runtime.rule_reach import is_within, steps_of

_LONGEST_CHAIN = 6


def explained_log(game: Game, seat: int | None = None) -> list[tuple[LogLine, list[Remark]]]:
    """The lines of `game.log(seat)`, each with its causes and with the modifiers that acted just before it."""
    return [(line, remarks) for _, line, remarks in explained_events(game, seat)]


def explained_action(game: Game, seat: int | None, number: int) -> list[tuple[LogLine, list[Remark]]]:
    """The same for the lines of one action, which has its forced moves too."""
    events = events_for(game.known_to(seat))
    causes = {id(event): remarks for event, _, remarks in explained_events(game, seat, events)}
    found = actions_in(game.machine.model, events)[number : number + 1]
    return [(line, causes.get(id(event), [])) for action in found for event, line in action.lines]


def explained_events(
    game: Game, seat: int | None, events: list[Event] | None = None
) -> list[tuple[Event, LogLine, list[Remark]]]:
    tracker = _Tracker(game.machine)
    lines, modifying = [], []
    for event in events or events_for(game.known_to(seat)):
        if event.sort == "modify":
            modifying.append(event)
        elif event.sort in ("begin", "end"):
            modifying = []
        causes = tracker.causes(event)
        if line := log_line(game.machine.model, event):
            lines.append((event, line, causes + modifications(game.machine, modifying)))
            modifying = modifying if event.sort in ("rule", "decision") else []
    return lines


def modifications(machine: Machine, events: list[Event]) -> list[Remark]:
    """For each value that was modified, what it was at first and each change to it."""
    model, remarks = machine.model, []
    shown = (event for event in events if event.sort == "modify")
    for (name, *_), run in groupby(shown, key=lambda event: (event.parts[0], event.actor, event.values[2:])):
        changes = list({(event.span, event.values): event for event in run}.values())
        site = _site(machine, str(name))
        start = model.describe(changes[0].values[0], changes[0].parts[1])  # type: ignore[arg-type]
        what = f"{site.sort} of {site.subject.title}" if site and site.subject else bare(str(name))
        remarks.append(Remark(f"{what} starts at {start}", site.span if site and not site.subject else None))
        remarks += deeper(change_remark(machine, event) for event in changes)
    return remarks


def change_remark(machine: Machine, event: Event) -> Remark:
    assert event.span is not None
    new = fill(machine.model, event.parts[2:3], event.values[1:2])
    return Remark(f"{_owner(event.subject)}: {quoted(event.span)} makes it {new}", event.span)


def _site(machine: Machine, name: str) -> Site | None:
    return machine.model.sites.get(name) or machine.model.sites.get(f"field {name}")


def _owner(traced: Traced) -> str:
    return traced.thing.title if traced.thing else f"the rule {traced.owner}"


class _Tracker:
    """Follows the log, and remembers each rule's last use and each step's last transfer."""

    def __init__(self, machine: Machine) -> None:
        self.machine, self.model = machine, machine.model
        self.rules: dict[Traced, tuple[Event, list[Remark]]] = {}
        self.transfers: dict[tuple[object, ...], list[Remark]] = {}
        self.homes: dict[Span, Site | None] = {}

    def causes(self, event: Event) -> list[Remark]:
        if event.sort == "rule":
            found = self._of_rule(event)
            self.rules.pop(event.subject, None)
            self.rules[event.subject] = event, found
            return found
        found = self._of_step(event.step) if event.step else []
        if event.sort in TRANSFERS:
            found = [remark for remark in found if remark.depth < _LONGEST_CHAIN]
            found = found if event.step else [Remark("by a rule that is hidden, or turns on something hidden")]
            self.transfers[event.actor, event.values[0], event.subject] = found
        return found

    def _of_step(self, step: Span) -> list[Remark]:
        for event, causes in reversed(self.rules.values()):
            if is_within(step, event.subject.span):
                return causes
        if step not in self.homes:
            sites = self.model.sites.values()
            homes = (site for site in sites if any(is_within(step, text) for text in steps_of(site)))
            self.homes[step] = next(homes, None)
        home = self.homes[step]
        return [Remark(f"{quoted(step)} in {bare(home.name)}", step)] if home else []

    def _of_rule(self, event: Event) -> list[Remark]:
        traced: Traced = event.subject
        remarks = [Remark(f"{_owner(traced)}: {quoted(traced.span)}", traced.span)]
        if not (event.parts and (site := _site(self.machine, str(event.parts[0])))):
            return remarks
        doer, *values = event.values
        who = f" by {self.model.things[doer].title}" if doer else ""
        if site.subject:
            verb = {"gain": "gain", "lose": "loss", "pay": "payment"}[site.sort]
            cause = Remark(f"set off by a {verb} of {values[0]} {site.subject.title}{who}")
            return remarks + deeper([cause, *deeper(self.transfers.get((doer, values[0], values[1][0]), []))])
        pairs = zip(event.parts[2:], values, strict=True)
        given = [fill(self.model, (t,), (value,)) for t, value in pairs if t != INTERNAL]
        call = bare(site.name) + (f"({', '.join(given)})" if given else "")
        return [*remarks, Remark(f"set off by {call}{who}", site.span, 1)]
