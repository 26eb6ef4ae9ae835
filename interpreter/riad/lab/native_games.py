"""Plays a run of games on the native engine, where that can be done."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import Protocol
from weakref import WeakKeyDictionary

from riad.bots import MAX_DECISIONS, Bot
from riad.bots.decision import RandomBot
from riad.bots.searching import SearchingBot, minds_of
from riad.diagnostics import RulesError
from riad.engines.bans import Ban
from riad.engines.native.build import BuildError
from riad.engines.native.libraries import library_of
from riad.engines.native.whole_games import WholeGames
from riad.engines.outcomes import Outcomes, Rounds
from riad.lab import python_games
from riad.lab.python_games import Writes
from riad.rules import Rules

WORTH_COMPILING = 100  # games; fewer are played sooner in Python
_players: WeakKeyDictionary[Rules, WholeGames] = WeakKeyDictionary()


class Notices(Protocol):
    """How the user is told of preparations."""

    def status(self, text: str) -> AbstractContextManager[None]:
        """A line of progress, for as long as the `with` block lasts."""

    def remark(self, text: str) -> None:
        """A note that stays."""


def can_play(rulesets: Sequence[Rules], notices: Notices | None) -> bool:
    """Compiles the rulesets, so that workers find them in the cache; or says why that can't be done."""
    try:
        for rules in rulesets:
            compiling = partial(notices.status, "Compiling the rules…") if notices else nullcontext
            library_of(rules.machine, rules.key, compiling)
    except BuildError as error:
        if notices:
            notices.remark(f"Riad goes on with its far slower Python engine, since {error}")
        return False
    return True


def whole_games(rules: Rules) -> WholeGames:
    """Raises BuildError."""
    if rules not in _players:
        _players[rules] = WholeGames(library_of(rules.machine, rules.key), MAX_DECISIONS)
    return _players[rules]


def play_games(
    rules: Rules,
    players: int,
    seeds: range,
    bots: Sequence[Bot],
    writes: Writes,
    watch: Sequence[int],
    rounds: Rounds | None = None,
    ban: Ban | None = None,
) -> Outcomes:
    """Gives what `python_games.play_games` does, but for the diagnoses.

    A worker that can't build falls back on that for random play, which gives the same games. Else it raises BuildError.
    """
    if all(isinstance(bot, RandomBot | SearchingBot) for bot in bots):
        try:
            with python_games.ONE_AT_A_TIME:
                games, start, minds = (
                    whole_games(rules),
                    python_games.opening(rules, players, 0, writes),
                    minds_of(bots),
                )
            return games.play(start, seeds, watch, new_minds=minds, rounds=rounds, ban=ban)
        except BuildError:
            if any(isinstance(bot, SearchingBot) for bot in bots):
                raise
        except RulesError:
            pass
    return python_games.play_games(rules, players, seeds, bots, writes, watch, rounds, ban)
