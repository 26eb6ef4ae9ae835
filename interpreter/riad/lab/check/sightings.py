"""What the games of a check have met."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field

from riad.diagnostics import Diagnostic
from riad.engines.codes import RUNAWAY
from riad.runtime.game import Record

Place = tuple[str, int]  # a file and an offset, which are the same in every process


@dataclass(frozen=True)
class Fault:
    """The game is `history`, and then the move `last` if there is one, or else `cycle` again and again."""

    diagnostic: Diagnostic
    number: int
    seed: int
    players: int
    history: tuple[Record, ...] | None  # None if the game didn't reach its first decision
    last: str | None = None
    cycle: tuple[str, ...] = ()

    @property
    def gifts(self) -> int:
        return sum(record.sort == "gift" for record in self.history or ())


@dataclass
class Sightings:
    """What one game met, or many. `applied` counts into `model.traced`; the other numbers in sets are things' ids."""

    games: int = 0
    decisions: int = 0
    playouts: int = 0
    playout_decisions: int = 0
    taken: Counter[str] = field(default_factory=Counter)
    loops: set[Place] = field(default_factory=set)
    applied: set[int] = field(default_factory=set)
    used: set[int] = field(default_factory=set)
    in_play: set[int] = field(default_factory=set)  # seen outside the box
    refused: set[int] = field(default_factory=set)  # as gifts, by an invariant
    shared: set[int] = field(default_factory=set)  # chosen by a player, and left where they serve everybody
    pairs: set[tuple[int, int]] = field(default_factory=set)
    faults: list[Fault] = field(default_factory=list)

    def add(self, other: Sightings) -> None:
        """Of faults at one place, the one with the plainest story is kept."""
        self.games, self.decisions = self.games + other.games, self.decisions + other.decisions
        self.playouts += other.playouts
        self.playout_decisions += other.playout_decisions
        self.taken += other.taken
        self.loops |= other.loops
        self.applied |= other.applied
        self.used |= other.used
        self.in_play |= other.in_play
        self.refused |= other.refused
        self.shared |= other.shared
        self.pairs |= other.pairs
        plainest: dict[tuple[str, ...], Fault] = {}
        for fault in sorted([*self.faults, *other.faults], key=lambda each: (each.gifts, len(each.history or ()))):
            plainest.setdefault(_identity(fault.diagnostic), fault)
        self.faults = sorted(plainest.values(), key=lambda each: each.number)


def _identity(fault: Diagnostic) -> tuple[str, ...]:
    """Rules that set each other off are one fault, whichever of them came first."""
    others = [span for span, _ in fault.related] if fault.code == RUNAWAY.name else []
    return fault.code, *sorted({str(span) for span in (fault.span, *others)})
