"""What a seat may be told. Views, logs, scores, explanations and undo all ask here."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from riad.checking.context import LIVE_BIT
from riad.compiler.effects import PEEKS, SECRET
from riad.compiler.points import DecisionPoint
from riad.compiler.secret_flow import Level
from riad.diagnostics import Span, UsageError
from riad.engines.python.events import (
    EVERYBODY,
    TRANSFERS,
    Event,
    Withheld,
    as_seen,
    fill,
    hidden_piece,
    newest_first,
    oldest_first,
)
from riad.engines.python.faults import Obstacle
from riad.engines.python.history import Gift, history_of
from riad.engines.python.machine import Machine, Position
from riad.engines.python.witnesses import knowers_at
from riad.ir.nodes import Routine
from riad.ir.slots import LEARNED, LEDGER, LOG, TOGETHER, State
from riad.ir.types import COUNTED
from riad.model import Store, Thing
from riad.runtime.rule_reach import carriers_of, is_within, reaches

Scored = tuple[int, int, tuple[Any, ...] | Withheld]  # the player, the points and the reason
Told = dict[tuple[int, int, int], tuple[Event, Event | None]]  # holds each event, so that its id stays its own


class Knowledge:
    """What all of some seats know of a position. With no seat, everything is known."""

    def __init__(self, machine: Machine, position: Position, seats: Iterable[int]) -> None:
        self.machine, self.model, self.position = machine, machine.model, position
        self.readers = sum({2 << seat for seat in seats})
        self._flow = machine.program.secrecy.flow

    # ---- The position

    def state_of(self, owner: int) -> State:
        """The state in which to look up a player's things, or for 0 the shared ones.

        While choices are secret, that is the state from before they began, for all but one's own.
        """
        secrets = self.position.state[TOGETHER]
        return secrets.state if secrets and not self._covers(1 << owner) else self.position.state

    def score(self, seat: int) -> int:
        return int(self.state_of(seat + 1)[self.model.points_slot + seat + 1])

    def knows(self, thing: int, owner: int = 0) -> bool:
        """Whether the readers know where it is, when they look among the owner's things."""
        return self._covers(self.machine.pieces.known_to(self.state_of(owner), thing))

    def sees(self, store: Store, owner: int) -> bool:
        return self._covers({"all": EVERYBODY, "owner": 1 << owner, "nobody": 0}[store.visible])

    def may_work_out(self, routine: Routine, me: int, *, on_a_sample: bool = False) -> bool:
        """Whether a function reads only what the readers see. A sample has redrawn the components that they can't."""
        effects, hiding = self.machine.program.analysis.of(routine), self._flow.hiding
        # The counter of a `once` tells whether a hidden component's rule has been used.
        stores = (each for each in self.model.stores if each.sort != "zone")
        screened = sum(each.bit for each in stores if each.visible != "all" or (each.sort == "limit" and hiding.active))
        screened |= LIVE_BIT if hiding.active else 0
        is_own = self._covers(1 << me)
        if (effects.foreign if is_own else effects.reads) & screened or effects.flags & PEEKS:
            return not self.readers
        return on_a_sample or self._covers(knowers_at(self._flow.results.get(routine, Level.PUBLIC), me))

    # ---- The open decision

    @property
    def point(self) -> DecisionPoint:
        return self.machine.points[self.position.stack[0][0]]

    def prompt(self) -> str:
        state, stack, player = self.position[:3]
        point, tracer, scratch = self.point, self.machine.tracer, state.copy()
        parts, scratch[LOG] = point.decision.question.prompt.parts, ()
        may_hide = any((point.span, at) in self._flow.words for at in range(len(point.decision.spoken())))
        values = self.machine.prompt_values(scratch, stack[0], traced=may_hide)
        sight = tracer.witnesses.of_text(scratch, point.span, player, parts, values, "now")
        words = fill(self.model, parts, as_seen(self.model, parts, values, sight, self.readers))
        for thing in self._hidden_carriers(point.span):  # a question that isn't written is headed with its component
            words = words.replace(
                _capital(f"{thing.short_title}: "), _capital(f"{hidden_piece(self.model, thing.id).words}: ")
            )
        return words

    def place(self, step: Span) -> Span | None:
        """The place of a step, unless that would tell which a hidden component is."""
        return None if self._hidden_carriers(step) else step

    def obstacles(self, found: Iterable[Obstacle]) -> list[Obstacle]:
        """Those in the rules of hidden components become one that tells nothing."""
        instead = Obstacle("something hidden stands in the way", self.place(self.point.span) or self._nowhere)
        return [*dict.fromkeys(instead if self._is_hidden_rule(each.span) else each for each in found)]

    @property
    def _nowhere(self) -> Span:
        return self.model.roots["play"].span

    def _hidden_carriers(self, step: Span) -> list[Thing]:
        carriers = carriers_of(self.model, step) if self.readers and self._flow.hiding.zones else []
        return [] if any(self.knows(thing.id, self.position.player) for thing in carriers) else carriers

    def _is_hidden_rule(self, step: Span) -> bool:
        if self._hidden_carriers(step):
            return True
        if not (self.readers and Level.HIDDEN in self._flow.offers.values()):
            return False
        # It may stand in an action that a hidden rule calls.
        rules = (rule for rule in self.model.traced if rule.thing and rule.span in self._flow.barriers)
        unknown = (rule for rule in rules if rule.thing and not self.knows(rule.thing.id, self.position.player))
        return any(reaches(self.model, rule.span, step) for rule in unknown)

    # ---- The past

    def events(self, since: Position | None = None, memory: Told | None = None) -> list[Event]:
        """The log as the readers saw it: a value that they couldn't tell is withheld, and so is a hidden rule.

        `memory` keeps this call's work for the next, which then has only the new events to do.
        """
        events = self._witnessed(since)
        if not self.readers:
            return events
        earlier, told = memory or {}, {}
        for event, cover in self._with_covers(events):
            key = id(event), cover, self.readers
            told[key] = earlier.get(key) or (event, self._told(event, cover))
        if memory is not None:
            memory.clear()
            memory.update(told)
        return [event for _, event in told.values() if event]

    def points(self) -> list[Scored]:
        """The points scored. A reason is withheld until its components have been shown, or the game is over."""
        return self._points

    @cached_property
    def _points(self) -> list[Scored]:
        if not (self.readers and self.position.stack):
            return oldest_first(self.position.state[LEDGER])
        scored: list[Scored] = []
        shown: set[int] = set()  # from some time on, and without a shuffle before that
        for event, cover in reversed([*self._with_covers(self._witnessed(None))]):
            if event.sort == "shuffle":
                shown.difference_update(event.sight.pieces)
            elif event.sort in ("move", "look", "reveal") or event.subject is Gift:
                shown.update(piece for piece, knowers in event.sight.pieces.items() if self._covers(knowers))
            elif event.sort in TRANSFERS and self.model.is_score(self.model.things[event.values[1]]):
                pieces = {piece: knowers for piece, knowers in event.sight.pieces.items() if piece not in shown}
                later = event._replace(sight=event.sight._replace(pieces=pieces))
                reason = self._reason(later, 0 if cover in shown else cover)
                scored.append((event.actor, event.values[0] * (1 if event.sort == "gain" else -1), reason))
        return scored[::-1]

    def sampled_ledger(self, ledger: Any) -> Any:
        """A sample keeps no log to say who saw a reason, so it loses those that could tell of a secret."""
        scored = oldest_first(ledger) if self._flow.hiding.zones else []
        suspects = {(player, reason) for player, _, reason in scored if not isinstance(reason, Withheld)}
        if not (secret := {each for each in suspects if self._may_tell_a_secret(*each)}):
            return ledger
        kept: Any = None
        for player, amount, reason in scored:
            kept = ((player, amount, Withheld("hidden") if (player, reason) in secret else reason), kept)
        return kept

    def has_learned(self) -> bool:
        """Whether the last move showed a reader something new, or turned on something hidden from one."""
        state, stack, player = self.position[:3]
        if stack and self.readers >> player & 1 and self._is_offered_by_a_secret():
            return True
        secrets = state[TOGETHER]
        # A secret choice shows nothing yet, but the move that led up to the first of them may have.
        in_secret = secrets and history_of(state, secrets.state)
        if not in_secret and (secrets.state if secrets else state)[LEARNED] & self.readers:
            return True
        reads = EVERYBODY
        for event in newest_first(state[LOG]):
            if event.sort == "decision" or event.subject is Gift:
                return not self._covers(reads) and bool(not in_secret or self.readers >> event.actor & 1)
            if event.sort == "read":
                reads &= event.sight.way
            elif event.sort == "rule":  # it may have been set off in an earlier move, and have waited
                reads &= event.sight.pieces.get(event.carrier, EVERYBODY)
        return False

    def _is_offered_by_a_secret(self) -> bool:
        running = (self.machine.program.points[frame[0]].span for frame in self.position.stack)
        return any(self._flow.offers.get(span) is Level.HIDDEN for span in running)

    def _covers(self, knowers: int) -> bool:
        return not self.readers & ~knowers

    def _witnessed(self, since: Position | None) -> list[Event]:
        """The events, less the others' in a round of secret choices that is still going on."""
        state = self.position.state
        if state[LOG] is None:
            raise UsageError("this game keeps no log; start it with new_game(log=True)")
        events = (each for each in oldest_first(state[LOG], since and since.state[LOG]) if each.sort != "read")
        secrets = state[TOGETHER]
        return [
            each for each in events if not (secrets and each.secret_round is secrets) or self._covers(1 << each.actor)
        ]

    def _hidden_carrier(self, event: Event) -> int:
        return 0 if self._covers(event.sight.pieces.get(event.carrier, EVERYBODY)) else event.carrier

    def _with_covers(self, events: list[Event]) -> Iterator[tuple[Event, int]]:
        """Each event with the hidden piece whose rule did it, or 0."""
        running: list[Event] = []  # the rules that may not have ended, from the first hidden one on
        latest: dict[Span, int] = {}  # the hidden piece, if any, that last used the rule at each place
        for event in events:
            cover, step = 0, event.step
            if event.sort == "rule" and (self._hidden_carrier(event) or latest):
                latest[event.subject.span] = self._hidden_carrier(event)
                running.append(event)
            elif event.sort in ("begin", "end"):
                running = []
            elif step and latest and not _is_of_units(event):
                while running and not reaches(self.model, running[-1].subject.span, step):
                    running.pop()
                written_on = (piece for rule, piece in latest.items() if is_within(step, rule))
                cover = self._hidden_carrier(running[-1]) if running else next(written_on, 0)
            yield event, cover

    def _told(self, event: Event, cover: int) -> Event | None:
        carrier, knows_way = self._hidden_carrier(event), self._covers(event.sight.way)
        if event.sort in TRANSFERS:
            values = (*event.values[:2], self._reason(event, cover))
            return event._replace(values=values, step=event.step if knows_way and not cover else None)
        values = as_seen(self.model, event.parts, event.values, event.sight, self.readers)
        match event.sort:
            case "rule" if carrier:
                return None  # that it took effect at all would tell of the component
            case "rule" if not knows_way:
                return event._replace(parts=(), values=())
            case "modify" if carrier or values != event.values or not (knows_way and self._sees_change(event)):
                return None
            case "decision" | "forced" if cover or (values and isinstance(values[0], Withheld)):
                event = event._replace(audience=0)
            case "decision" | "forced" if carrier:
                event = event._replace(parts=(f"an option of a {hidden_piece(self.model, carrier).words}",))
        if cover or not knows_way:
            event = event._replace(span=None, step=None)
        return event if values is event.values else event._replace(values=values)

    def _reason(self, transfer: Event, cover: int) -> tuple[Any, ...] | Withheld:
        if cover:
            return hidden_piece(self.model, cover)
        number, *values = transfer.values[2]
        parts = self.model.reasons[number].text.parts
        return number, *as_seen(self.model, parts, tuple(values), transfer.sight, self.readers)

    def _sees_change(self, modification: Event) -> bool:
        """A list of candidates, a cost or a screened stock may be made from what only the acting player sees."""
        name = str(modification.parts[0])
        site = self.model.sites.get(name) or self.model.sites.get(f"field {name}")
        flags = self.machine.program.analysis.of(site.routine).flags if site and site.result else 0
        screened = site and site.subject and site.subject.stock and site.subject.stock.visible != "all"
        is_private = flags & SECRET or screened or site is None
        return not flags & PEEKS and (not is_private or self._covers(1 << modification.actor))

    def _may_tell_a_secret(self, scorer: int, reason: tuple[Any, ...]) -> bool:
        written, hiding, values = self.model.reasons[reason[0]], self._flow.hiding, reason[1:]
        if hiding.carriers and (hiding.face_down or not self._covers(1 << scorer)):
            rules = (rule for rule in self.model.traced if rule.thing and rule.thing.live_bit & hiding.carriers)
            if any(reaches(self.model, rule.span, written.span) for rule in rules):
                return True
        if not values:
            return False
        parts, witnesses = written.text.parts, self.machine.tracer.witnesses
        sight = witnesses.of_text(self.position.state, written.span, scorer, parts, values, "unlogged")
        return as_seen(self.model, parts, values, sight, self.readers) != values


def _is_of_units(event: Event) -> bool:
    """All choices of what to gain or pay share their steps, so the place says nothing of whose they are."""
    return event.sort == "decision" and event.subject[1].variable.type == COUNTED


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
