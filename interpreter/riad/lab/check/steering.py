"""Plans each game from what the earlier ones met, so that play goes where it hasn't been."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import combinations
from random import Random

from riad.bots.decision import stream_key
from riad.bots.gifts import rule_carriers
from riad.diagnostics import Diagnostic
from riad.engines.codes import RUNAWAY
from riad.model import Model
from riad.runtime.game import Record

_LARGEST_BUNDLE = 14
_CANDIDATES = 24  # weighed for each place in a bundle

Place = tuple[str, int]  # a file and an offset, which are the same in every process


@dataclass(frozen=True)
class Plan:
    """At decision `moment`, each seat is handed its bundle of components, and `windfall` of each plain stock."""

    number: int
    seed: int
    players: int
    bundles: tuple[tuple[int, ...], ...]
    windfall: int
    moment: int
    reluctance: float  # how likely declining is, against another move
    taken: Mapping[str, int]
    loops: frozenset[Place]
    playouts: int = 0  # how often the game is also played on from that moment at random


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
    """What one game met, or many. `applied` counts into `model.traced`; `used` and `pairs` hold things' ids."""

    games: int = 0
    decisions: int = 0
    playouts: int = 0
    playout_decisions: int = 0
    taken: Counter[str] = field(default_factory=Counter)
    loops: set[Place] = field(default_factory=set)
    applied: set[int] = field(default_factory=set)
    used: set[int] = field(default_factory=set)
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
        self.pairs |= other.pairs
        plainest: dict[tuple[str, ...], Fault] = {}
        for fault in sorted([*self.faults, *other.faults], key=lambda each: (each.gifts, len(each.history or ()))):
            plainest.setdefault(_identity(fault.diagnostic), fault)
        self.faults = sorted(plainest.values(), key=lambda each: each.number)


def _identity(fault: Diagnostic) -> tuple[str, ...]:
    """Rules that set each other off are one fault, whichever of them came first."""
    others = [span for span, _ in fault.related] if fault.code == RUNAWAY.name else []
    return fault.code, *sorted({str(span) for span in (fault.span, *others)})


class Planner:
    def __init__(self, model: Model, counts: range, seed: int, gifts: bool) -> None:
        self._model, self._counts, self._seed, self._gifts = model, counts, seed, gifts
        self.carriers = [thing.id for thing in rule_carriers(model)]
        self._planned: Counter[tuple[int, int]] = Counter()

    def plans(self, so_far: Sightings, how_many: int, playouts: int) -> list[Plan]:
        taken, loops = dict(so_far.taken), frozenset(so_far.loops)
        traced = enumerate(self._model.traced)
        idle = {rule.thing.id for index, rule in traced if rule.thing and index not in so_far.applied}
        length = so_far.decisions // so_far.games if so_far.games else 0
        plans = []
        for number in range(so_far.games, so_far.games + how_many):
            random = Random(stream_key("check", self._seed, number))
            players = self._counts[-1] if number % 2 else self._counts[number // 2 % len(self._counts)]
            steered = self._gifts and number % 3 > 0  # every third game keeps to the rules
            bundles = self._bundles(players, idle, random) if steered else ()
            windfall = random.choice((0, 5, 30)) if steered else 0
            moment = random.choice((0, random.randrange(length * 2 // 3 + 1)))
            reluctance = random.choice((0.1, 0.3, 1.0))
            seed = random.getrandbits(32)
            plans.append(Plan(number, seed, players, bundles, windfall, moment, reluctance, taken, loops, playouts))
        return plans

    def _bundles(self, players: int, idle: set[int], random: Random) -> tuple[tuple[int, ...], ...]:
        """Those whose rules never took effect come first, then those that have least often been together."""
        free = self.carriers.copy()
        size = random.choice((3, _LARGEST_BUNDLE, _LARGEST_BUNDLE))
        size = min(size, max(2, len(free) // players))
        bundles: list[list[int]] = [[] for _ in range(players)]
        for bundle in random.sample(bundles, players):
            while free and len(bundle) < size:
                candidates = random.sample(free, min(len(free), _CANDIDATES))
                met = [sum(self._planned[min(it, each), max(it, each)] for each in bundle) for it in candidates]
                staleness = [times - (it in idle) for it, times in zip(candidates, met, strict=True)]
                bundle.append(candidates[staleness.index(min(staleness))])
                free.remove(bundle[-1])
            self._planned.update(combinations(sorted(bundle), 2))
        return tuple(map(tuple, bundles))
