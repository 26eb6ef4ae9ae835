"""Plans each game from what the earlier ones met, so that play goes where it hasn't been."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from random import Random
from typing import NamedTuple

from riad.bots.decision import stream_key
from riad.bots.gifts import rule_carriers
from riad.engines.moves import Move
from riad.lab.check.gifts import Gifts, plain_stocks
from riad.lab.check.no_effect import idle_entries
from riad.lab.check.sightings import Place, Sightings
from riad.model import Model

_BUNDLE_SIZES = (3, 14, 40)  # in a large one every combination is met soon, but one rule may mask another
_WINDFALLS = (0, 5, 30)
_CANDIDATES = 24  # weighed for each place in a bundle
_DECISIONS_PER_BRANCH = 40
_MOST_BRANCHES = 24  # of one game
_PLAYOUTS_PER_BRANCH = 16
_FEWEST_PLAYOUTS = 40  # of one game's branches together


class Branch(NamedTuple):
    """From the first turn after decision `moment`, the game is played out with these gifts, once for each seed."""

    moment: int
    gifts: Gifts
    seeds: range


@dataclass(frozen=True)
class Plan:
    """A steered game, with `gifts` at decision `moment`, and the branches of a second game from the same set-up."""

    number: int
    seed: int
    players: int
    gifts: Gifts
    moment: int
    reluctance: float  # how likely declining is, against another move
    taken: Mapping[str, int]
    loops: frozenset[Place]
    branches: tuple[Branch, ...] = ()
    idle: tuple[int, ...] = ()  # the components that have yet to take effect

    def move_among(self, moves: Sequence[Move], random: Random) -> str:
        """The more seldom a move has been made, the likelier it is."""
        weights = [(self.reluctance if move.declines else 1) / (1 + self.taken.get(move, 0)) ** 0.5 for move in moves]
        return str(random.choices(moves, weights)[0])


class Planner:
    def __init__(self, model: Model, counts: range, seed: int, gifts: bool) -> None:
        self._model, self._counts, self._seed, self._gifts = model, counts, seed, gifts
        self._carriers = [thing.id for thing in rule_carriers(model)]
        self._stocks = plain_stocks(model)
        self._planned: Counter[tuple[int, int]] = Counter()

    def plans(self, so_far: Sightings, how_many: int, branching: bool) -> list[Plan]:
        taken, loops = dict(so_far.taken), frozenset(so_far.loops)
        idle = {thing.id for things in idle_entries(self._model, so_far).values() for thing in things}
        self._carriers = [each for each in self._carriers if each in so_far.in_play or each not in so_far.refused]
        length = so_far.decisions // so_far.games if so_far.games else 0
        plans = []
        for number in range(so_far.games, so_far.games + how_many):
            random = Random(stream_key("check", self._seed, number))
            players = self._counts[-1] if number % 2 else self._counts[number // 2 % len(self._counts)]
            steered = self._gifts and number % 3 > 0  # every third game keeps to the rules
            gifts = self._with_windfall(self._fresh_bundles(players, idle, random), random) if steered else Gifts()
            moment = random.choice((0, random.randrange(length * 2 // 3 + 1)))
            reluctance = random.choice((0.1, 0.3, 1.0))
            seed = random.getrandbits(32)
            branches = tuple(self._branches(players, length, random)) if branching else ()
            plans.append(
                Plan(number, seed, players, gifts, moment, reluctance, taken, loops, branches, tuple(sorted(idle)))
            )
        return plans

    def _branches(self, players: int, length: int, random: Random) -> Iterator[Branch]:
        """More of them are early, since gifts then have longer to act."""
        count = min(1 + length // _DECISIONS_PER_BRANCH, _MOST_BRANCHES)
        playouts = max(_PLAYOUTS_PER_BRANCH, _FEWEST_PLAYOUTS // count)
        for moment in sorted(int(length * random.random() ** 2) for _ in range(count)):
            steered = self._gifts and random.random() < 5 / 6
            gifts = self._with_windfall(self._random_bundles(players, random), random) if steered else Gifts()
            first = random.getrandbits(48)
            yield Branch(moment, gifts, range(first, first + playouts))

    def _with_windfall(self, bundles: list[list[int]], random: Random) -> Gifts:
        """A stock that is at its limit can't be gained any more, so those with fields are given only half the time."""
        windfall = random.choice(_WINDFALLS)
        stocks = (thing.id for thing in self._stocks if windfall and (not thing.kind.fields or random.random() < 0.5))
        return Gifts(tuple(map(tuple, bundles)), tuple(stocks), windfall)

    def _random_bundles(self, players: int, random: Random) -> list[list[int]]:
        size = random.choice(_BUNDLE_SIZES)
        drawn = random.sample(self._carriers, min(len(self._carriers), size * players))
        return [drawn[turn * size : (turn + 1) * size] for turn in random.sample(range(players), players)]

    def _fresh_bundles(self, players: int, idle: set[int], random: Random) -> list[list[int]]:
        """Those whose rules never took effect come first, then those that have least often been together."""
        free, size = self._carriers.copy(), random.choice(_BUNDLE_SIZES)
        bundles: list[list[int]] = [[] for _ in range(players)]
        for bundle in random.sample(bundles, players):
            while free and len(bundle) < size:
                candidates = random.sample(free, min(len(free), _CANDIDATES))
                met = [sum(self._planned[min(it, each), max(it, each)] for each in bundle) for it in candidates]
                staleness = [times - (it in idle) for it, times in zip(candidates, met, strict=True)]
                bundle.append(candidates[staleness.index(min(staleness))])
                free.remove(bundle[-1])
            self._planned.update(combinations(sorted(bundle), 2))
        return bundles
