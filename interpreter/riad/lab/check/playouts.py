"""Plays out the branches of one game at random, on the native engine. This is the bulk of the search."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import numpy as np

from riad.diagnostics import RulesError
from riad.engines.native.build import BuildError
from riad.engines.outcomes import Outcomes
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
    """A game that is worth playing again in Python: these moves and gifts, and then the playout with this seed."""

    start: tuple[Record, ...]
    seed: int | None


def leads_from(rules: Rules, plan: Plan, pairs: PairCounter, seen: Sightings) -> list[Lead]:
    """The first playout that fails; or else some in which a component was chosen that has yet to take effect."""
    try:
        native = whole_games(rules)
    except BuildError:
        return []
    # The trunk only has to reach the branches, so it goes without the invariants, which take most of a game's time.
    trunk, random = rules.new_game(plan.players, plan.seed), Random(plan.seed + 1)
    waiting, mover, made = [*reversed(plan.branches)], 0, 0
    choosing: dict[int, tuple[Game, int]] = {}
    while waiting and not trunk.is_over:
        if waiting[-1].moment <= made and (trunk.position.player != mover or plan.players == 1):
            while waiting and waiting[-1].moment <= made and is_open_to_gifts(trunk):
                _, gifts, seeds = waiting.pop()
                game = with_gifts(trunk.clone(), gifts, seen.refused)
                state = game.position.state.copy()
                state[WATCH] = True
                # Chance stays the game's own, so that a fault can be written as a scenario.
                found = native.play(game.position._replace(state=state), seeds, reseeded=False)
                seen.playouts += len(seeds)
                seen.playout_decisions += int(found.decisions.sum())
                pairs.count(seen, found.places, found.taken, plan.players)
                if not found.finished.all():
                    return [Lead(made_in(game), seeds[int(found.finished.argmin())])]
                choosing |= {thing: (game, seeds[row]) for thing, row in _first_choices(found, plan.idle)}
        mover, move, made = trunk.position.player, plan.move_among(trunk.position.moves, random), made + 1
        try:
            trunk.apply(move)
        except RulesError:
            return [Lead((*made_in(trunk), Record("move", mover - 1, move)), None)]
        if made == native.most_decisions:
            return [Lead(made_in(trunk), None)]
    chosen = random.sample(sorted(choosing), min(_LEADS, len(choosing)))
    return [Lead(made_in(game), seed) for game, seed in dict.fromkeys(choosing[thing] for thing in chosen)]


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
