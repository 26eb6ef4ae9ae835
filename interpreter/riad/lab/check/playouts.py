"""Plays on from one position many times, at random, on the native engine."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from riad.engines.native.build import BuildError
from riad.engines.stream import random_pick
from riad.lab.native_games import whole_games
from riad.rules import Rules
from riad.runtime.game import Game


class Playouts(NamedTuple):
    """`failing` is the seed of one that met a fault or didn't end, if any did."""

    games: int
    decisions: int
    failing: int | None


def playouts(rules: Rules, game: Game, seeds: range) -> Playouts:
    """The seeds pick the moves. Chance stays the game's own, so that a fault can be written as a scenario."""
    try:
        found = whole_games(rules).play(game.position, seeds, reseeded=False)
    except BuildError:
        return Playouts(0, 0, None)
    failing = next((seed for seed, finished in zip(seeds, found.finished, strict=True) if not finished), None)
    return Playouts(len(seeds), int(found.decisions.sum()), failing)


def moves_of(game: Game, seed: int) -> Iterator[str]:
    """The moves of one playout, each to be made before the next is asked for."""
    made: Counter[int] = Counter()
    while not game.is_over:
        player, moves = game.position.player, game.position.moves
        yield str(moves[random_pick(seed, player, made[player]) % len(moves)])
        made[player] += 1
