"""Reads from a game's log what did each thing, what set that off, and which modifiers shaped it."""

from __future__ import annotations

from itertools import groupby

from riad.compiler.effects import PEEKS, SECRET
from riad.diagnostics import Span, UsageError
from riad.engines.python.events import Event
from riad.engines.python.machine import Machine
from riad.explain.log_lines import LogLine, events_for, fill, is_hidden, log_line
from riad.explain.remarks import Remark, deeper, quoted
from riad.ir.slots import LOG
from riad.ir.types import INTERNAL
from riad.model import Site, Traced
from riad.model.things import bare
from riad.reading.nodes import Mapping, Node, Scalar
from riad.runtime.game import Game

_TRANSFERS = ("gain", "lose", "pay")
_LONGEST_CHAIN = 6


def explained_log(game: Game, seat: int | None = None) -> list[tuple[LogLine, list[Remark]]]:
    """The lines of `game.log(seat)`, each with its causes and with the modifiers that acted just before it."""
    if game.position.state[LOG] is None:
        raise UsageError("this game keeps no log; start it with new_game(log=True)")
    reader = 0 if seat is None else seat + 1
    tracker = _Tracker(game.machine, reader)
    lines, modifying = [], []
    for event in events_for(game.position.state, reader):
        if event.sort == "modify":
            modifying.append(event)
        elif event.sort in ("begin", "end"):
            modifying = []
        causes = tracker.causes(event)
        if line := log_line(game.machine.model, event, reader):
            lines.append((line, causes + modifications(game.machine, modifying, reader)))
            modifying = modifying if event.sort in ("rule", "decision") else []
    return lines


def modifications(machine: Machine, events: list[Event], reader: int) -> list[Remark]:
    """For each value that was modified, what it was at first and each change to it."""
    model, remarks = machine.model, []
    shown = (event for event in events if event.sort == "modify" and _may_see(machine, event, reader))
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
    new = fill(machine.model, event.parts[2:3], event.values[1:2], event.seen, 0)
    return Remark(f"{_owner(event.subject)}: {quoted(event.span)} makes it {new}", event.span)


def _may_see(machine: Machine, event: Event, reader: int) -> bool:
    if not reader:
        return True
    site = _site(machine, str(event.parts[0]))
    flags = machine.program.analysis.of(site.routine).flags if site and site.result else 0
    unseen = any(not knowers >> reader & 1 for knowers in event.seen.values())
    screened = site and site.subject and site.subject.stock and site.subject.stock.visible != "all"
    # A list of candidates, or a cost, may be made from what only the acting player sees.
    private = flags & SECRET or screened or site is None
    return not (unseen or flags & PEEKS or (private and event.actor != reader))


def _site(machine: Machine, name: str) -> Site | None:
    return machine.model.sites.get(name) or machine.model.sites.get(f"field {name}")


def _owner(traced: Traced) -> str:
    return traced.thing.title if traced.thing else f"the rule {traced.owner}"


class _Tracker:
    """Follows the log, and remembers each rule's last use and each step's last transfer."""

    def __init__(self, machine: Machine, reader: int) -> None:
        self.machine, self.model, self.reader = machine, machine.model, reader
        self.rules: dict[Traced, tuple[Event, list[Remark]]] = {}
        self.transfers: dict[tuple[object, ...], list[Remark]] = {}
        self.homes: dict[Span, Site | None] = {}

    def causes(self, event: Event) -> list[Remark]:
        if event.sort == "rule":
            found = [] if is_hidden(event.subject.thing, event, self.reader) else self._of_rule(event)
            self.rules.pop(event.subject, None)
            self.rules[event.subject] = event, found
            return found
        if event.sort in _TRANSFERS:
            found = self._of_step(self.model.reasons[event.values[2][0]].span) if event.values[2] else []
            found = [remark for remark in found if remark.depth < _LONGEST_CHAIN]
            self.transfers[event.actor, event.values[0], event.values[2]] = found
            return found
        return self._of_step(event.span) if event.sort in ("say", "decision") and event.span else []

    def _of_step(self, step: Span) -> list[Remark]:
        for event, causes in reversed(self.rules.values()):
            if _within(step, event.subject.span):
                return causes
        if step not in self.homes:
            sites = self.model.sites.values()
            self.homes[step] = next((site for site in sites if _holds(site.node.entries.get("do"), step)), None)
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
            return remarks + deeper([cause, *deeper(self.transfers.get((doer, *values), []))])
        pairs = zip(event.parts[2:], values, strict=True)
        given = [fill(self.model, (t,), (value,), event.seen, self.reader) for t, value in pairs if t != INTERNAL]
        call = bare(site.name) + (f"({', '.join(given)})" if given else "")
        return [*remarks, Remark(f"set off by {call}{who}", site.span, 1)]


def _within(inner: Span, outer: Span) -> bool:
    return inner.source is outer.source and outer.start <= inner.start < outer.end


def _holds(steps: Node | None, step: Span) -> bool:
    if steps is None or isinstance(steps, Mapping):
        return False
    return _within(step, steps.span) if isinstance(steps, Scalar) else any(_holds(item, step) for item in steps.items)
