"""Plays a run of games on the native engine, where that can be done."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import Protocol
from weakref import WeakKeyDictionary

from riad.bots import MAX_DECISIONS, Bot
from riad.bots.decision import RandomBot
from riad.diagnostics import RulesError
from riad.engines.native.build import BuildError
from riad.engines.native.libraries import library_for
from riad.engines.native.random_games import RandomGames
from riad.engines.outcomes import Outcomes
from riad.lab import python_games
from riad.lab.python_games import Writes
from riad.rules import Rules

WORTH_COMPILING = 100  # games; fewer are played sooner in Python
_built: WeakKeyDictionary[Rules, RandomGames | BuildError] = WeakKeyDictionary()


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
            random_games(rules, partial(notices.status, "Compiling the rules…") if notices else nullcontext)
    except BuildError as error:
        if notices:
            notices.remark(f"Riad goes on with its far slower Python engine, since {error}")
        return False
    return True


def random_games(rules: Rules, compiling: Callable[[], AbstractContextManager[None]] = nullcontext) -> RandomGames:
    """Raises BuildError, and does so again without another try."""
    if rules not in _built:
        try:
            _built[rules] = RandomGames(library_for(rules.machine, rules.key, compiling), MAX_DECISIONS)
        except BuildError as error:
            _built[rules] = BuildError(str(error))
    if isinstance(built := _built[rules], BuildError):
        raise BuildError(str(built))
    return built


def play_games(
    rules: Rules, players: int, seeds: range, bots: Sequence[Bot], writes: Writes, watch: Sequence[int]
) -> Outcomes:
    """Gives what `python_games.play_games` does, but for the diagnoses. A worker that can't build falls back on it."""
    if all(isinstance(bot, RandomBot) for bot in bots):
        try:
            return random_games(rules).play(python_games.opening(rules, players, 0, writes), seeds, watch)
        except (BuildError, RulesError):
            pass
    return python_games.play_games(rules, players, seeds, bots, writes, watch)
