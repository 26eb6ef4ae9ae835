"""Counts the players who were offered, took and held each component, for any ruleset."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from riad.lab.played import Played
from riad.lab.sums import Integers
from riad.model import Kind, Model, Store

Seats = NDArray[np.uint16]  # a bit for each


class Counts(NamedTuple):
    """Of one component. A player counts at most once a game, and wins are in parts of a `whole_win`."""

    offered: int
    taken: int
    takers_wins: int
    held: int
    holders_wins: int


def own_zones(kind: Kind) -> list[Store]:
    """Where a player keeps things of this kind. Places on a player's board count only if there are no others."""
    owned = [zone for zone in kind.zones if zone.per_player]
    return [zone for zone in owned if len(zone.per) == 1 or zone.node.flag("active")] or owned


def stacked_zones(kind: Kind) -> list[Store]:
    """The zones that lie on another component, and so belong to whoever holds that."""
    return [zone for zone in kind.zones if len(zone.per) == 1 and zone.per[0].zones]


class ComponentCounter:
    """Copies, and others that no rule tells apart, count as one component. `ids` has the first thing of each."""

    def __init__(self, model: Model, players: int) -> None:
        groups: dict[int, list[int]] = {}
        for thing in model.things.values():
            if thing.kind.name != "player":
                groups.setdefault(thing.alike or thing.id, []).append(thing.id)
        self.ids = sorted(groups)
        self._further = [(at, each) for at, first in enumerate(self.ids) for each in groups[first] if each != first]
        self._players, self._pieces = players, len(model.pieces)
        own = {zone for kind in model.kinds.values() for zone in own_zones(kind)}
        stacked = {zone for kind in model.kinds.values() for zone in stacked_zones(kind)}
        # By a zone's slot: the seat that holds what lies there, or else the thing that the zone lies on.
        self._holder, self._beneath = np.zeros(model.slot_count, np.uint16), np.zeros(model.slot_count, np.int32)
        for slot, zone in model.zones.items():
            if zone.store in stacked:
                self._beneath[slot] = zone.index[0].id
            elif zone.store in own and zone.owner <= players:
                self._holder[slot] = 1 << zone.owner - 1

    def count(self, played: Played, groups: NDArray[np.bool_]) -> Integers:
        """By group of games, component of `ids`, and field of `Counts`."""
        outcomes, counts = played.outcomes, np.zeros((len(Counts._fields), len(self.ids), len(groups)), np.int64)
        weights = groups.astype(np.int64)
        counts[0] = self._summed(self._by_component(outcomes.offered), weights)
        for at, by_thing in ((1, outcomes.taken), (3, self._holders(outcomes.places) if self._pieces else None)):
            if by_thing is not None:
                seats = self._by_component(by_thing)
                counts[at] = self._summed(seats, weights)
                counts[at + 1] = self._summed(seats & outcomes.winners, weights * played.share)
        return counts.T

    def _summed(self, seats: Seats, weights: Integers) -> Integers:
        return np.asarray(np.einsum("cg,fg->cf", self._how_many(seats), weights))

    def _by_component(self, by_thing: Seats) -> Seats:
        """From a row for each game to a row for each component."""
        rows = by_thing.T
        seats = rows.take(self.ids, axis=0)
        for at, thing in self._further:
            seats[at] |= rows[thing]
        return seats

    def _how_many(self, seats: Seats) -> NDArray[np.integer[Any]]:
        count = seats & 1
        for seat in range(1, self._players):
            count += seats >> seat & 1
        return count

    def _holders(self, places: NDArray[np.int32]) -> Seats:
        holders = self._holder.take(places)
        games, things = np.nonzero(self._beneath.take(places))
        lowest = places[games, things]
        for _ in range(self._pieces):  # enough for any pile; things that lie on each other in a ring have no holder
            if not len(games):
                break
            lowest = places[games, self._beneath[lowest]]
            holders[games, things] = self._holder[lowest]
            stacked = self._beneath[lowest] > 0
            games, things, lowest = games[stacked], things[stacked], lowest[stacked]
        return holders
