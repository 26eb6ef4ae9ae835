"""Which components a player was offered, took and held, for any ruleset."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from riad.engines.python.history import decisions_in
from riad.ir import nodes as ir
from riad.ir.slots import DECLINED
from riad.ir.types import Member
from riad.model import Kind, Store
from riad.rules import Rules
from riad.runtime.game import Game


class Dealings(NamedTuple):
    """One player's components in one game, by id. Copies, and others that no rule tells apart, count as one."""

    offered: tuple[int, ...]
    taken: tuple[int, ...]
    held: tuple[int, ...]


def own_zones(kind: Kind) -> list[Store]:
    """Where a player keeps things of this kind. Places on a player's board count only if there are no others."""
    owned = [zone for zone in kind.zones if zone.per_player]
    return [zone for zone in owned if len(zone.per) == 1 or zone.node.flag("active")] or owned


def stacked_zones(kind: Kind) -> list[Store]:
    """The zones that lie on another component, and so belong to whoever holds that."""
    return [zone for zone in kind.zones if len(zone.per) == 1 and zone.per[0].zones]


class Watcher:
    """Follows one game at a time: `begin`, then `see` before each move, then `dealings`."""

    def __init__(self, rules: Rules) -> None:
        self._model = model = rules.model
        self._lot = {
            thing.id: thing.alike or thing.id for thing in model.things.values() if thing.kind.name != "player"
        }
        self._own = {zone for kind in model.kinds.values() for zone in own_zones(kind)}
        self._stacked = {zone for kind in model.kinds.values() for zone in stacked_zones(kind)}
        self._chooses_thing: dict[int, bool] = {}
        self.decisions = 0
        self._offered: list[set[int]] = []
        self._taken: list[set[int]] = []
        # A forced choice leaves only its name behind.
        self._named: dict[str, int] = {}
        nodes = (node for routine in model.routines for node in ir.walk(routine.body))
        for name, kind in {(node.question.name, _kind_chosen(node)) for node in nodes if isinstance(node, ir.Choose)}:
            for thing in model.kinds[kind].members if kind else ():
                lot, move = self._lot.get(thing.id, 0), f"{name} {thing.entry}"
                self._named[move] = lot if self._named.get(move, lot) == lot else 0

    def begin(self, players: int) -> None:
        self.decisions = 0
        self._offered, self._taken = [set() for _ in range(players)], [set() for _ in range(players)]

    def see(self, game: Game, seat: int, move: str) -> None:
        self.decisions += 1
        _, stack, _, answers, moves = game.position
        point = stack[0][0]
        if point not in self._chooses_thing:
            self._chooses_thing[point] = bool(_kind_chosen(game.machine.points[point].decision))
        if self._chooses_thing[point]:
            self._offered[seat].update(answers)
            self._taken[seat].add(answers[moves.index(move)])

    def dealings(self, game: Game) -> tuple[Dealings, ...]:
        for move, player, unasked, *_ in decisions_in(game.position.state):
            if unasked and (thing := self._named.get(move)):
                self._offered[player - 1].add(thing)
                self._taken[player - 1].add(thing)
        held: list[list[int]] = [[] for _ in range(game.players + 1)]
        for piece in self._model.pieces:
            if (holder := self._holder(game, piece.id)) <= game.players:
                held[holder].append(piece.id)
        by_seat = zip(self._offered, self._taken, held[1:], strict=True)
        return tuple(Dealings(*map(self._lots, each)) for each in by_seat)

    def _lots(self, things: Iterable[int]) -> tuple[int, ...]:
        return tuple({self._lot[thing] for thing in things if thing != DECLINED and thing in self._lot})

    def _holder(self, game: Game, piece: int) -> int:
        beneath = set()
        while piece not in beneath and (place := game.machine.pieces.place(game.position.state, piece)):
            zone = self._model.zones[place]
            if zone.store not in self._stacked:
                return zone.owner if zone.store in self._own else 0
            beneath.add(piece)
            piece = zone.index[0].id
        return 0


def _kind_chosen(decision: ir.Decide) -> str:
    type_ = decision.variable.type
    return type_.kind if isinstance(decision, ir.Choose) and isinstance(type_, Member) else ""
