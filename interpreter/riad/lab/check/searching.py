"""The whole search: rounds of games, each planned from those before it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from riad.diagnostics import Diagnostic
from riad.lab.check.exploring import Explorer
from riad.lab.check.no_effect import without_effect
from riad.lab.check.pairs import possible_pairs
from riad.lab.check.sightings import Sightings
from riad.lab.check.steering import Planner
from riad.lab.native_games import WORTH_COMPILING, Notices, can_play
from riad.parallel import Runner
from riad.rules import Rules

_FIRST_ROUND = 12  # games
_ROUND = 12_000  # decisions, about
_LARGEST_ROUND = 250  # games
_DECISIONS = 40_000  # of the steered games in all, unless their number is given
_DECISIONS_WITHOUT_PLAYOUTS = 120_000
_MOST_GAMES = 3_000


@dataclass(frozen=True)
class Findings:
    """`warnings` are left out if faults or Ctrl-C cut the search short."""

    seen: Sightings
    warnings: list[Diagnostic]
    possible_pairs: int
    interrupted: bool


def search(
    rules: Rules,
    players: int | None = None,
    games: int | None = None,
    seed: int = 0,
    *,
    gifts: bool = True,
    jobs: int | None = 1,
    progress: Callable[[int, int], None] | None = None,
    notices: Notices | None = None,
) -> Findings:
    """Without `players`, every number is tried. Without `games`, it stops after the first round with a fault.

    If the first round finds none, the rules are compiled for playouts, and `notices` is told of that.
    """
    counts = rules.players if players is None else range(rules.player_count(players), players + 1)
    planner, seen = Planner(rules.model, counts, seed, gifts), Sightings()
    goal, size, native, interrupted = games or _MOST_GAMES, _FIRST_ROUND, False, False
    budget = _DECISIONS
    try:
        with Runner(Explorer(rules), jobs) as runner:
            while seen.games < goal:
                before = seen.decisions
                for sightings in runner.map(planner.plans(seen, min(size, goal - seen.games), native)):
                    seen.add(sightings)
                    if progress:
                        progress(seen.games, games or _usual_games(seen, budget))
                    if games is None and seen.faults and seen.decisions - before > _ROUND:
                        break  # games that never end make a round far longer than was planned
                if seen.games <= _FIRST_ROUND and goal >= WORTH_COMPILING and not seen.faults:
                    native = can_play([rules], notices)
                    budget = _DECISIONS if native else _DECISIONS_WITHOUT_PLAYOUTS
                length = seen.decisions // seen.games + 1
                size = max(2, min(_ROUND // length, _LARGEST_ROUND, 2 * seen.games))
                if games is None:
                    goal = seen.games if seen.faults else _usual_games(seen, budget)
    except KeyboardInterrupt:
        interrupted = True
    warnings = [] if seen.faults or interrupted else without_effect(rules, seen)
    return Findings(seen, warnings, possible_pairs(rules.model, seen), interrupted)


def _usual_games(seen: Sightings, decisions: int) -> int:
    """However long the games are, there is a second round, which is the first with playouts."""
    return max(seen.games, 2 * _FIRST_ROUND, min(decisions * seen.games // (seen.decisions + 1), _MOST_GAMES))
