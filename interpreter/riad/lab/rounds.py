"""Finds out what a ruleset's rounds are, and sums up how points and stocks stand after each."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple, Self

import numpy as np

from riad.compiler.effects import DECIDES
from riad.diagnostics import Span, UsageError
from riad.engines.outcomes import Rounds
from riad.ir import nodes as ir
from riad.ir.types import PLAYER
from riad.lab.played import Played, whole_win
from riad.lab.sums import summable
from riad.model import Site, Thing
from riad.model.things import bare
from riad.rules import Rules

_MOST_STOCKS, _MOST_SHOWN = 30, 60


class Clock(NamedTuple):
    """What the engines are to note, and the words for it. `stocks` has each one's name, kind and title."""

    rounds: Rounds
    title: str
    stocks: tuple[tuple[str, str, str], ...]


class _Repeated(NamedTuple):
    site: Site
    loops: int
    per_player: bool
    loop: Span  # the outermost one around it


def clock_for(rules: Rules, players: int, name: str | None = None) -> Clock | None:
    """A round is the phase of that name; or else `round`; or the innermost repeated phase in which players decide; or
    a turn for each player. None if nothing is repeated.
    """
    model, analysis = rules.model, rules.machine.program.analysis
    found = list(_begun_in(model.roots["play"].body, 0, False, set(), model.roots["play"].span))
    named = [each for each in found if (name or "round").strip().lower() in (each.site.name, bare(each.site.name))]
    if name is not None and not named:
        phases = ", ".join(dict.fromkeys(each.site.name for each in found if each.site.sort == "phase"))
        raise UsageError(f"--round takes a phase of play, and there is no `{name}`; the phases are {phases}")
    repeated = [each for each in found if each.loops and analysis.of(each.site.routine).flags & DECIDES]
    # The phases inside a round lie in as many loops as it does, and come after it.
    # Among loops of turns the last is the game proper, and any before it deal or draft.
    repeated = [each for each in repeated if not each.per_player] + _main_turn_first(repeated)
    repeated.sort(key=lambda each: (each.per_player or each.site.sort != "phase", -each.loops * (not each.per_player)))
    if not (best := next(iter(named or repeated or [each for each in found if each.loops]), None)):
        return None
    stocks = [thing for thing in model.things.values() if thing.stock and not model.is_score(thing)][:_MOST_STOCKS]
    slots = tuple(thing.stock_slot for thing in stocks)
    rounds = Rounds(best.site.routine.number, players if best.per_player else 1, model.points_slot, slots)
    return Clock(rounds, "round" if best.per_player else best.site.title.lower(), tuple(map(_names, stocks)))


def _main_turn_first(repeated: list[_Repeated]) -> list[_Repeated]:
    turns = [each for each in repeated if each.per_player]
    return sorted(turns, key=lambda each: -each.loop.start)


def _names(stock: Thing) -> tuple[str, str, str]:
    return stock.label, stock.kind.title, stock.title


def _begun_in(block: ir.Block, loops: int, per_player: bool, seen: set[object], loop: Span) -> Iterator[_Repeated]:
    """The phases and turns, in the order of the rules."""
    for step in block:
        match step:
            case ir.Note(sort="begin", subject=Site() as site):
                yield _Repeated(site, loops, per_player, loop)
            case ir.Call(callee=ir.Routine(sort="phase") as phase) if (phase, bool(loops)) not in seen:
                seen.add((phase, bool(loops)))
                yield from _begun_in(phase.body, loops, per_player, seen, loop)
        for_players = isinstance(step, ir.For) and step.variable.type == PLAYER
        repeats = isinstance(step, ir.For | ir.While) and not for_players and not per_player
        for inner in step.blocks():
            yield from _begun_in(inner, loops + repeats, per_player or for_players, seen, loop if loops else step.span)


class RoundTotals:
    """A row for the start, one for the end of each round but a game's last, and `end` for the end of the game.

    The columns count games, wins, the winners' points, all the players' points, and each stock.
    """

    def __init__(self) -> None:
        self.rows: list[list[int]] = []
        self.end: list[int] = []

    @classmethod
    def of(cls, played: Played, kept: np.ndarray) -> Self:
        totals, players, standings = cls(), played.players, played.standings
        games = standings[0]
        points, wins = summable(standings[1 : 1 + players], factor=whole_win(players)), played.wins.take(games, axis=1)
        figures = [np.ones_like(games), wins.sum(axis=0), (points * wins).sum(axis=0), points.sum(axis=0)]
        columns = np.vstack([*figures, summable(standings[1 + players :])])
        firsts, counts = played.first_standings[:-1][kept], np.diff(played.first_standings)[kept]
        if len(firsts) and counts.all():
            totals.end = columns.take(firsts + counts - 1, axis=1).sum(axis=1).tolist()
            for number in range(min(int(counts.max()) - 1, _MOST_SHOWN)):
                totals.rows.append(columns.take(firsts[counts > number + 1] + number, axis=1).sum(axis=1).tolist())
        return totals

    def add(self, later: RoundTotals) -> None:
        common = [_sum(*pair) for pair in zip(self.rows, later.rows, strict=False)]
        self.rows = common + (self.rows[len(common) :] or later.rows[len(common) :])
        self.end = _sum(self.end, later.end) if self.end and later.end else self.end or later.end

    def data(self, clock: Clock | None, players: int) -> dict[str, Any] | None:
        """Each list has the means for one player, in the games that went so far."""
        if not clock or not self.rows:
            return None
        games, wins, winners, points, *stocks = zip(*self.rows, self.end, strict=True)

        def means(sums: tuple[int, ...]) -> list[float]:
            return [total / (count * players) for total, count in zip(sums, games, strict=True)]

        return {
            "round": clock.title,
            "games": list(games),
            "points": means(points),
            "winner": [total / weight if weight else None for total, weight in zip(winners, wins, strict=True)],
            "stocks": [
                {"stock": name, "kind": kind, "title": title, "mean": means(sums)}
                for (name, kind, title), sums in zip(clock.stocks, stocks, strict=True)
                if any(sums)
            ],
        }


def _sum(one: list[int], other: list[int]) -> list[int]:
    return [*map(int.__add__, one, other)]
