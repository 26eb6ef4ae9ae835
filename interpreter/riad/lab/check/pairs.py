"""Counts the pairs of components that have served one player in one game.

A player has a component's rules by holding it. One that lies in a shared active zone serves whoever chooses it.
"""

from __future__ import annotations

from math import comb

import numpy as np
from numpy.typing import NDArray

from riad.bots.gifts import rule_carriers
from riad.engines.outcomes import chooses_thing
from riad.engines.python.history import decisions_in
from riad.ir.slots import DECLINED
from riad.lab.check.sightings import Sightings
from riad.model import Model
from riad.runtime.game import Game


class PairCounter:
    def __init__(self, model: Model) -> None:
        carriers = {thing.id for thing in rule_carriers(model)}
        boards = {slot: zone.store for slot, zone in model.zones.items() if zone.active and not zone.owner}
        with_rules = (rule.thing for rule in model.traced if rule.thing)
        shareable = {thing.id for thing in with_rules if any(zone in thing.kind.zones for zone in boards.values())}
        self._tiles = np.array(sorted(carriers | shareable), np.int64)
        self._is_carrier = np.isin(self._tiles, list(carriers))
        self._things = max(model.things) + 1
        # By a zone's slot: the bit of the seat that owns it, and whether it serves everybody.
        self._holder, self._is_board = np.zeros(model.slot_count, np.uint16), np.zeros(model.slot_count, np.bool_)
        for slot, zone in model.zones.items():
            self._holder[slot], self._is_board[slot] = 1 << zone.owner >> 1, slot in boards

    def count(self, seen: Sightings, places: NDArray[np.int32], taken: NDArray[np.uint16], players: int) -> None:
        """Of ended games, as `Outcomes` gives them."""
        if not len(self._tiles):
            return
        places = places[:, self._tiles]
        choosers = taken[:, self._tiles] * self._is_board[places]
        seats = self._holder[places] * self._is_carrier | choosers
        hands = np.concatenate([seats >> seat & 1 for seat in range(players)]).astype(np.float32)
        first, second = np.nonzero(np.triu(hands.T @ hands, 1))
        seen.pairs.update(zip(self._tiles[first].tolist(), self._tiles[second].tolist(), strict=True))
        seen.shared.update(self._tiles[choosers.any(axis=0)].tolist())
        seen.in_play.update(self._tiles[places.any(axis=0)].tolist())

    def count_game(self, seen: Sightings, game: Game) -> None:
        state = game.position.state
        places, taken = np.zeros((1, self._things), np.int32), np.zeros((1, self._things), np.uint16)
        places[0, self._tiles] = [game.machine.pieces.place(state, tile) for tile in self._tiles.tolist()]
        for each in decisions_in(state):
            if chooses_thing(each.point.decision) and each.answer != DECLINED:
                taken[0, each.answer] |= 1 << each.player - 1
        self.count(seen, places, taken, game.players)


def possible_pairs(model: Model, seen: Sightings) -> int:
    """Components that the rules keep in the box make none."""
    return comb(len({thing.id for thing in rule_carriers(model)} & seen.in_play | seen.shared), 2)
