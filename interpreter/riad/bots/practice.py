"""Games of self-play on one ruleset, for one number of players. runtime/practice.c plays them."""

from __future__ import annotations

import ctypes
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from riad.bots.bindings import PracticeRecord
from riad.bots.gifts import home_of
from riad.bots.learning import Method
from riad.bots.minds import Minds, Style, Tables
from riad.bots.nets import Net
from riad.engines.native.bindings import BOTS_ROOM, Buffer, Library, slots_of
from riad.engines.python.machine import Position
from riad.model import Thing

_NOTES = 1 << 19  # of one seat
_MANY_STOCKS = 8
_LEAST_WHIM_ODDS = 10
_LONGEST = 5_000  # decisions
_MOST_WORK = 2_000_000_000  # in one game


class Setting(NamedTuple):
    """What one sort of practice game is played with. `share` weighs it against the others."""

    library: Library
    tables: Tables
    opening: Position
    players: int
    share: float


class Practice:
    """`gifts` are the components that seats are handed now and then. `record` counts the games."""

    def __init__(self, setting: Setting, net: Net, method: Method, gifts: Sequence[Thing], seed: int) -> None:
        library, model = setting.library, setting.library.model
        style = Style(samples=0, tries=method.tries)
        self._library, self._minds = library, Minds(setting.tables, [(style, net)] * setting.players, _NOTES)
        words = library.more_words()
        homes = ((thing.id, home.first_slot - 1) for thing in gifts if (home := home_of(thing)))
        stocks = [
            it.first_slot - 1 for it in model.stores if it.sort == "stock" and not (it.tokens or model.is_score(it))
        ]
        zones = (slot - 1 for slot, zone in model.zones.items() if zone.owner == 1 and zone.store.visible == "all")
        self.record = PracticeRecord(
            minds=self._minds.address,
            start=words.of(slots_of(model, setting.opening)),
            gifts=words.of(tuple(number for pair in homes for number in pair)),
            stocks=words.of(tuple(stocks)),
            fancies=words.of((*stocks, *(zones if len(stocks) < _MANY_STOCKS else ()))),
            most_decisions=_LONGEST,
            most_work=_MOST_WORK,
            enough_work=method.batch_work,
            stream=seed,
        )
        for name in ("gift_odds", "stock_odds", "opening", "fancy_share", "fondness"):
            setattr(self.record, name, getattr(method, name))
        # A short game needs its share of surprises too.
        self.record.whim_odds = min(method.whim_odds, _LEAST_WHIM_ODDS + net.record.usual_decisions // 10)
        self._buffer = Buffer(library, words, BOTS_ROOM)

    def batch(self) -> tuple[NDArray[np.int32], int]:
        """Plays one game, or several short ones. Gives all the seats' notes, and the work that it took."""
        self._library.functions.riad_practise(self._buffer.address, ctypes.byref(self.record))
        minds = self._minds.record
        notes = [each[: minds.views[player].note_count] for player, each in enumerate(self._minds.notes, 1)]
        return np.concatenate(notes), minds.work
