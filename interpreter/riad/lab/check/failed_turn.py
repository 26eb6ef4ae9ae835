"""Takes up a fault that comes after the last move's turn has ended, as one in a season's scoring does."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

import yaml

from riad.diagnostics import RulesError
from riad.lab.check.sightings import Fault
from riad.rules import Rules
from riad.runtime.accessors import State, at_rest, open_turn, state_of
from riad.runtime.game import Game
from riad.runtime.handouts import replayed
from riad.scenarios.writing import _Draft, _dumped


class _Lent(list[Any]):
    """A move works on a copy of the state, which is lost if it fails. This state lends it one that is kept."""

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.kept = state.copy()

    def copy(self) -> State:
        return self.kept


def failed_turn(rules: Rules, fault: Fault) -> dict[str, Any] | None:
    """The keys of a scenario that runs the turn in which the move failed. None if it failed outside any."""
    if fault.last is None:
        return None
    game = replayed(rules.new_game(fault.players, fault.seed, log=True, invariants=True), fault.history or ())
    lent = _Lent(state_of(game))
    with suppress(RulesError):
        Game(game.machine, game.position._replace(state=lent)).apply(fault.last)
    stopped = at_rest(game.machine, lent.kept)
    turn = open_turn(stopped)
    if not turn or turn.site.name in ("setup", "play"):
        return None
    own = _Draft(rules, stopped, exact=True).scenario(turn, None) | {"invariants": True}
    return dict(yaml.safe_load(_dumped(own)))  # as plain lists and mappings
