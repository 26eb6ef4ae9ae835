"""Bots for people to play against. They start from the nearest weights, and don't keep anyone waiting after an edit."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from threading import Thread

from riad.bots.decision import Bot
from riad.bots.lineup import Lineup, lineup, seated
from riad.bots.population import File, Progress, nearest_weights
from riad.bots.searching import SearchingBot
from riad.engines.native.build import BuildError
from riad.engines.native.libraries import is_compiled, library_of
from riad.rules import Rules


def nearest_lineup(rules: Rules, names: list[str], file: File | None, progress: Progress) -> Lineup:
    """It trains only for a game that has no weights at all."""
    plain = seated(rules, names, len(names))
    if plain.needs_weights and (weights := nearest_weights(rules, file)):
        return replace(plain, weights=weights)
    return lineup(rules, names, len(names), progress=progress)


def ready_bots(team: Lineup, rules: Rules) -> list[Bot]:
    """While the rules are being compiled, `hasty` stands in for those that search."""
    bots = team.bots(rules)
    brain = next((bot.brain for bot in bots if isinstance(bot, SearchingBot)), None)
    if brain and not is_compiled(rules.key):
        brain.compiler = Thread(target=_compile, args=(rules,), daemon=True)
        brain.compiler.start()
    return bots


def _compile(rules: Rules) -> None:
    with suppress(BuildError):  # the bots meet it again
        library_of(rules.machine, rules.key)
