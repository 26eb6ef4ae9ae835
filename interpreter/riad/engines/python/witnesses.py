"""Works out, as something happens in a logged game, who could see it. Nothing here changes the game."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import takewhile
from operator import and_, or_
from typing import Any

from riad.compiler.points import DecisionPoint
from riad.compiler.secret_flow import Level
from riad.compiler.secret_reads import Read
from riad.diagnostics import Span
from riad.engines.python.events import EVERYBODY, Event, Sight, Withheld, newest_first, record, things_in
from riad.engines.python.linker import Linker
from riad.engines.python.pieces import Pieces
from riad.engines.python.spoken import spoken
from riad.ir import nodes as ir
from riad.ir.slots import LOG, PLAYERS, State
from riad.ir.types import Type
from riad.model import Traced


class Witnesses:
    def __init__(self, plain: Linker, pieces: Pieces) -> None:
        self._plain, self._pieces, self._model = plain, pieces, pieces.model
        self._flow = plain.program.secrecy.flow

    def read(self, state: State, read: Read, *arguments: Any) -> None:
        """Logs that the rules read something that not every player knows."""
        if state[LOG] is not None:
            knowers = self._knowers(state, read, arguments)
            if not all(knowers >> player & 1 for player in state[PLAYERS]):
                record(state, Event("read", 0, (), (), Sight(way=knowers)))

    def of_pieces(self, state: State, pieces: Iterable[int]) -> dict[int, int]:
        return {piece: self._pieces.known_to(state, piece) for piece in pieces}

    def of_text(
        self, state: State, step: Span, actor: int, parts: tuple[str | Type, ...], values: tuple[Any, ...], when: str
    ) -> Sight:
        """`when` the values were worked out: just `now`, in this `turn`, or `unlogged`."""
        types = (part for part in parts if not isinstance(part, str))
        things = (thing for type_, value in zip(types, values, strict=True) for thing in things_in(type_, value))
        knowers = {}
        for at in range(len(values)) if self._flow.words else ():
            if wording := self._flow.words.get((step, at)):
                if when == "unlogged":
                    knowers[at] = knowers_at(wording.all, actor)
                else:
                    knowers[at] = knowers_at(wording.earlier, actor) & _of_reads(state, whole_turn=when == "turn")
        return Sight(self.of_pieces(state, things), knowers, self.of_way(state, step))

    def of_way(self, state: State, step: Span) -> int:
        return _of_reads(state, whole_turn=True) if step in self._flow.guarded else EVERYBODY

    def of_choice(self, state: State, piece: int, chooser: int) -> int:
        """Which of a hidden heap somebody picks can't be seen, even by those who know what is in it."""
        place = self._pieces.place(state, piece) if self._model.things[piece].kind.zones else 0
        zone = self._model.zones.get(place)
        in_heap = zone and not zone.ordered
        return (zone.viewers if zone and in_heap else self._pieces.known_to(state, piece)) | 1 << chooser

    def carrier_of(self, point: DecisionPoint, answer: int) -> int:
        """The piece whose rule adds this option to a menu, or 0."""
        menu = point.decision
        assert isinstance(menu, ir.Menu)
        choice = self._model.sites.get(menu.question.name)
        option = choice and choice.branches.get(menu.question.labels[answer][0])
        rules: list[object] = [option.offered_by.traced] if option and option.offered_by else []
        rules += [step.subject for step in menu.branches[answer] if isinstance(step, ir.Note)]
        return next((rule.thing.id for rule in rules if isinstance(rule, Traced) and rule.thing), 0)

    def _knowers(self, state: State, read: Read, arguments: tuple[Any, ...]) -> int:
        about = spoken(state, self._plain.function(read.about), *arguments)
        if isinstance(about, Withheld):
            return 0
        if read.sort == "own":
            return 1 << about if about else 0
        if read.sort == "pieces":
            return reduce(or_, (self._of_all(state, _flat(lot)) for lot in about))
        # It is enough to know where those pieces are, or all that lies where they could be.
        hiding = self._flow.hiding
        zones = ((slot, zone) for slot, zone in self._model.zones.items() if zone.store in hiding.active)
        lying = (piece for slot, zone in zones if not about or zone.owner in (0, about) for piece in state[slot])
        tested = (thing.id for thing in hiding.carrying if thing.live_bit & read.carriers)
        return self._of_all(state, lying) | self._of_all(state, tested)

    def _of_all(self, state: State, pieces: Iterable[int]) -> int:
        return reduce(and_, self.of_pieces(state, pieces).values(), EVERYBODY)


def knowers_at(level: Level, actor: int) -> int:
    return {Level.OWN: 1 << actor, Level.HIDDEN: 0}.get(level, EVERYBODY)


def _of_reads(state: State, *, whole_turn: bool) -> int:
    """Who knows all that the rules have read: since the turn began, or since the last thing that all saw."""

    def is_recent(event: Event) -> bool:
        return event.sort != "begin" if whole_turn else event.sort in ("read", "modify", "rule", "forced")

    recent = takewhile(is_recent, newest_first(state[LOG]))
    return reduce(and_, (event.sight.way for event in recent if event.sort == "read"), EVERYBODY)


def _flat(value: Any) -> Iterator[int]:
    if isinstance(value, tuple):
        for item in value:
            yield from _flat(item)
    else:
        yield value
