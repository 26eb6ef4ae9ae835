"""Fits the judge's weights by a short, seeded self-play, and keeps them in the cache."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from riad.bots.decision import stream_key
from riad.bots.judge import Weights
from riad.bots.practice import Practice, Practiser
from riad.caching import recall, store
from riad.parallel import Runner
from riad.rules import Rules

_GENERATIONS = 4  # after one of random play; each plays by the weights so far
_DECISIONS = 10_000  # in one generation, about
_GAMES = range(8, 121)  # in one generation, however long or short they are
_KEPT = 300  # fits in the cache, since every edit of a module makes another
_PILOTS = 3  # games that tell how long a game is

Progress = Callable[[int, int], None]


class Lesson(NamedTuple):
    """One practice game."""

    generation: int
    weights: Weights | None
    usual_length: int
    seed: int


class Classroom:
    """Plays lessons, on the rulesets in turn."""

    def __init__(self, rulesets: Sequence[Rules], players: int) -> None:
        self.rulesets, self._players = rulesets, players
        self._ready: tuple[int, list[Practiser]] | None = None

    def __call__(self, lesson: Lesson) -> Practice:
        if not self._ready or self._ready[0] != lesson.generation:
            self._ready = lesson.generation, [Practiser(each, self._players, lesson.weights) for each in self.rulesets]
        return self._ready[1][lesson.seed % len(self.rulesets)].play(lesson.seed, lesson.usual_length)

    def __reduce__(self) -> tuple[Any, ...]:
        return Classroom, (self.rulesets, self._players)


def weights_for(
    rulesets: Sequence[Rules], players: int, seed: int, jobs: int | None, progress: Progress | None
) -> Weights:
    """The same for any number of jobs, and with or without the cache."""
    rulesets = list({rules.bundle: rules for rules in rulesets if players in rules.players}.values())
    key = json.dumps([[rules.key for rules in rulesets], players, seed])
    if stored := recall("fits", key):
        return {name: tuple(values) for name, values in json.loads(stored).items()}
    weights = _fit(Classroom(rulesets, players), seed, jobs, progress or (lambda done, total: None))
    store("fits", key, json.dumps(weights).encode(), keep=_KEPT)
    return weights


def _fit(classroom: Classroom, seed: int, jobs: int | None, progress: Progress) -> Weights:
    from riad.bots.regression import fitted  # numpy and scipy are slow to import

    pilots = [classroom(Lesson(0, None, 0, stream_key("pilot", seed, at))) for at in range(_PILOTS)]
    length = max(1, sum(game.decisions for game in pilots) // _PILOTS)
    count = min(max(_DECISIONS // length, _GAMES[0]), _GAMES[-1])
    count = round(count * len(classroom.rulesets) ** 0.5)  # variants share most of what there is to learn
    sizes = [4 * count, *[count] * _GENERATIONS]
    weights: Weights | None = None
    generations: list[list[Practice]] = []
    done = 0
    with Runner(classroom, jobs if count * length > _DECISIONS / 2 else 1) as runner:
        for generation, size in enumerate(sizes):
            seeds = (stream_key("fit", seed, generation, at) for at in range(size))
            generations.append([])
            for game in runner.map([Lesson(generation, weights, length, each) for each in seeds]):
                generations[-1] += [game] if game.snapshots else []
                progress(done := done + 1, sum(sizes))
            # Random play misjudges whatever takes skill to use, so it counts for less and less.
            kept = len(generations[0]) >> generation
            recent = generations[0][:kept] + [game for games in generations[1:] for game in games]
            weights = fitted(recent, generations[0][kept:]) if recent else {}
    return weights or {}
