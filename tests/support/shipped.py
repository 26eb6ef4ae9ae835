"""The shipped rulesets, each loaded once, and seeded random games of them."""

from functools import cache
from random import Random

import pytest

from riad.composition import catalogue, gather
from riad.rules import shared_rules

MAX_DECISIONS = 20_000


kept = cache(shared_rules)  # rules that are held here stay loaded for the commands, the scenarios and the table


def load(game, modules=(), settings=()):
    return _load(game, tuple(modules), tuple(settings))


@cache
def _load(game, modules, settings):
    return kept(gather(game, modules, {path: str(value) for path, value in settings}))


def load_short(game, modules=()):
    """Random play takes thousands of moves to reach Catan's usual goal."""
    return load(game, modules, (("goal", 4),)) if game == "catan" else load(game, modules)


def tables():
    """Each game alone, for the fewest and the most players.

    For the most players, also with `all`, and with each module that `all` leaves out.
    """
    for info in catalogue():
        apart = [(module.name,) for module in info.modules if not module.in_all]
        for modules in [(), *([("all",)] if info.modules else []), *apart]:
            for players in info.players[-1:] if modules else sorted({info.players[0], info.players[-1]}):
                yield pytest.param((info.name, modules, players), id="-".join([info.name, *modules, str(players)]))


def random_positions(game, seed):
    """Plays the game out, and gives a clone at every decision and at the end."""
    random, positions = Random(seed), [game.clone()]
    while not game.is_over:
        assert len(positions) < MAX_DECISIONS, "the game doesn't end"
        game.apply(random.choice(game.legal_moves()))
        positions.append(game.clone())
    return positions


def spread(positions, count, seed=0):
    """So many of the positions at which somebody must decide."""
    return Random(seed).sample(positions[:-1], min(count, len(positions) - 1))
