"""Plays out the branches of one game at random, on the native engine. This is the bulk of the search."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import numpy as np

from riad.bots.playing import MAX_DECISIONS
from riad.diagnostics import RulesError
from riad.engines.native.build import BuildError
from riad.engines.outcomes import Outcomes
from riad.engines.python.machine import Position
from riad.engines.stream import random_pick
from riad.ir.slots import WATCH
from riad.lab.check.gifts import is_open_to_gifts, with_gifts
from riad.lab.check.pairs import PairCounter
from riad.lab.check.sightings import Sightings
from riad.lab.check.steering import Plan
from riad.lab.native_games import whole_games
from riad.rules import Rules
from riad.runtime.game import Game, Record

_LEADS = 2  # from one game's branches, besides a failure


class Lead(NamedTuple):
    """A game that is worth playing again in Python: these moves and gifts, and then the playout with `seed`, if any."""

    start: tuple[Record, ...]
    seed: int | None


class _TrunkError(Exception):
    def __init__(self, made: tuple[Record, ...]) -> None:
        self.made = made


def leads_from(rules: Rules, plan: Plan, pairs: PairCounter, seen: Sightings) -> list[Lead]:
    """The first playout that fails; or else some in which a component was chosen that has yet to take effect."""
    choosing: dict[int, tuple[Game, int]] = {}
    try:
        native = whole_games(rules)
        for game, seeds in _branch_points(rules, plan, seen):
            # Chance stays the game's own, so that a fault can be written as a scenario.
            found = native.play(_with_invariants(game), seeds, reseeded=False)
            seen.playouts += len(seeds)
            seen.playout_decisions += int(found.decisions.sum())
            pairs.count(seen, found.places, found.taken, plan.players)
            if not found.finished.all():
                return [Lead(made_in(game), seeds[int(found.finished.argmin())])]
            choosing |= {thing: (game, seeds[row]) for thing, row in _first_choices(found, plan.idle)}
    except BuildError:
        return []
    except _TrunkError as failure:
        return [Lead(failure.made, None)]
    chosen = Random(plan.seed).sample(sorted(choosing), min(_LEADS, len(choosing)))
    return [Lead(made_in(game), seed) for game, seed in dict.fromkeys(choosing[thing] for thing in chosen)]


def _branch_points(rules: Rules, plan: Plan, seen: Sightings) -> Iterator[tuple[Game, range]]:
    """The game that leads to them, the trunk, goes without the invariants, which would take most of its time."""
    start, random = rules.new_game(plan.players, plan.seed), Random(plan.seed + 1)
    trunk, waiting, mover = start.clone(), [*reversed(plan.branches)], 0
    for made in range(MAX_DECISIONS):
        if trunk.position.player != mover or plan.players == 1:
            while waiting and waiting[-1].moment <= made and not trunk.is_over and is_open_to_gifts(trunk):
                _, gifts, seeds = waiting.pop()
                yield with_gifts(trunk.clone(), gifts, seen.refused), seeds
        if trunk.is_over or not waiting:
            break
        mover, move = trunk.position.player, plan.move_among(trunk.position.moves, random)
        try:
            trunk.apply(move)
        except RulesError:
            raise _TrunkError((*made_in(trunk), Record("move", mover - 1, move))) from None
    if len(waiting) == len(plan.branches):  # as in a game whose choices are all secret
        yield from ((start, branch.seeds) for branch in waiting)


def _with_invariants(game: Game) -> Position:
    """They are checked from the end of the set-up, until which `play` waits at the bottom of the stack."""
    state = game.position.state.copy()
    state[WATCH] = game.position.stack[-1:] != game.machine.frames("play")
    return game.position._replace(state=state)


def _first_choices(found: Outcomes, things: tuple[int, ...]) -> Iterator[tuple[int, int]]:
    """Those of the things that were chosen, each with the first game in which it was."""
    taken = found.taken[:, list(things)] > 0
    for column in np.flatnonzero(taken.any(axis=0)):
        yield things[column], int(taken[:, column].argmax())


def made_in(game: Game) -> tuple[Record, ...]:
    """What it takes to play the game again."""
    return tuple(each for each in game.history if each.sort in ("move", "gift"))


def moves_of(game: Game, seed: int) -> Iterator[str]:
    """The moves of one playout, each to be made before the next is asked for."""
    made: Counter[int] = Counter()
    while not game.is_over:
        player, moves = game.position.player, game.position.moves
        yield str(moves[random_pick(seed, player, made[player]) % len(moves)])
        made[player] += 1
