"""The whole search: rounds of games, each planned from those before it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from riad.diagnostics import Diagnostic, Span
from riad.lab.check.codes import NO_EFFECT
from riad.lab.check.exploring import Explorer
from riad.lab.check.steering import Planner, Sightings
from riad.lab.native_games import WORTH_COMPILING, Notices, can_play
from riad.parallel import Runner
from riad.rules import Rules

_FIRST_ROUND = 12  # games
_ROUND = 12_000  # decisions, about
_LARGEST_ROUND = 250  # games
_DECISIONS = 120_000  # in all, unless the number of games is given
_MOST_GAMES = 3_000
_PLAYOUTS = 40  # for each game after the first round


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
    playouts = 0
    goal, size, interrupted = games or _MOST_GAMES, _FIRST_ROUND, False
    try:
        with Runner(Explorer(rules), jobs) as runner:
            while seen.games < goal:
                for sightings in runner.map(planner.plans(seen, min(size, goal - seen.games), playouts)):
                    seen.add(sightings)
                    if progress:
                        progress(seen.games, games or _usual_games(seen))
                is_first = seen.games <= _FIRST_ROUND
                length = seen.decisions // seen.games + 1
                size = max(2, min(_ROUND // length, _LARGEST_ROUND, 2 * seen.games))
                if games is None:
                    goal = seen.games if seen.faults else _usual_games(seen)
                if is_first and goal >= WORTH_COMPILING and not seen.faults and can_play([rules], notices):
                    playouts = _PLAYOUTS
    except KeyboardInterrupt:
        interrupted = True
    warnings = [] if seen.faults or interrupted else _without_effect(rules, seen)
    return Findings(seen, warnings, len(planner.carriers) * (len(planner.carriers) - 1) // 2, interrupted)


def _usual_games(seen: Sightings) -> int:
    return max(seen.games, min(_DECISIONS * seen.games // (seen.decisions + 1), _MOST_GAMES))


def _without_effect(rules: Rules, seen: Sightings) -> list[Diagnostic]:
    """Copies count as one. A component is named only if none of its rules is."""
    model, library = rules.model, rules.bundle.library
    took_effect: dict[tuple[str, Span], bool] = {}
    for index, rule in enumerate(model.traced):
        key = rule.owner, rule.span
        took_effect[key] = took_effect.get(key, False) or index in seen.applied
    with_rules = {rule.thing for rule in model.traced}
    for thing in model.pieces:
        if thing.kind.fields and thing not in with_rules:
            key = thing.label, thing.span
            took_effect[key] = took_effect.get(key, False) or thing.id in seen.used
    games = f"{seen.games:,} game{'s' * (seen.games != 1)}"
    return [
        NO_EFFECT.at(span, f"`{name}` never took effect in {games}")
        for (name, span), used in sorted(took_effect.items(), key=lambda item: (item[0][1].file, item[0][1].start))
        if not used and not (library and span.file == library.name)
    ]
