"""Who plays each seat, and whose view is on the screen."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import Future, wait
from pathlib import Path
from threading import Thread

from riad.bots import DEFAULT_BOT, Bot, Lineup
from riad.bots.at_table import nearest_lineup, ready_bots
from riad.bots.lineup import check_bot
from riad.diagnostics import UsageError
from riad.rules import Rules
from riad.runtime.game import Game
from riad.saves import HUMAN

_BUILT_IN = (DEFAULT_BOT, "easy", "medium", "mcts", "random")
_PATIENCE = 0.3  # seconds


def bot_names(given: Sequence[str]) -> list[str]:
    """The only bots that a request or a file may name. Any other name could be of code to run."""
    for name in set(given) - {HUMAN}:
        check_bot(name)
    return [name for name in dict.fromkeys((*_BUILT_IN, *given)) if name != HUMAN]


class Seating:
    """Between two people's turns the curtain is down, and the screen holds only what all the people know."""

    def __init__(self, names: Sequence[str], weights: Path | None) -> None:
        self.names, self._weights = tuple(names), weights
        self.people = [seat for seat, name in enumerate(names) if name == HUMAN]
        self.viewer = next(iter(self.people), 0)
        self.curtain = len(self.people) > 1
        self.progress = 0  # of the bots' training, in per cent
        self._lineup: Future[Lineup] | None = None
        self._bots: tuple[Rules, list[Bot]] | None = None

    def is_person(self, seat: int | None) -> bool:
        return seat in self.people

    def sit(self, seat: int) -> None:
        if seat not in (self.people or range(len(self.names))):
            raise UsageError(f"no person plays Player {seat + 1}; analysis mode shows the bots' secrets")
        self.viewer, self.curtain = seat, False

    def follow(self, game: Game) -> None:
        """Turns the screen to the person who must decide: at once, if none of them knows more than another."""
        seat = game.current_player
        if seat is None:
            self.curtain = False
        elif self.is_person(seat) and (self.curtain or seat != self.viewer):
            self.curtain = True
            if all(_knowledge(game, other) == _knowledge(game, seat) for other in self.people if other != seat):
                self.sit(seat)

    def prepare_bots(self, rules: Rules) -> Future[Lineup]:
        """A first training takes a while, so it runs beside the game. Its weights serve however the rules change."""
        if self._lineup is None:
            self._lineup = Future()
            Thread(target=self._fit, args=(self._lineup, rules), daemon=True).start()
        return self._lineup

    @property
    def fitting(self) -> bool:
        return self._lineup is not None and not self._lineup.done()

    def bot(self, rules: Rules, seat: int) -> Bot | None:
        """None while the bots aren't ready."""
        ready = self.prepare_bots(rules)
        if not wait([ready], _PATIENCE).done:
            return None
        if ready.exception():
            self._lineup = None  # the rules may be mended before the next try
        if self._bots is None or self._bots[0] is not rules:
            self._bots = rules, ready_bots(ready.result(), rules)
        return self._bots[1][seat]

    def _fit(self, ready: Future[Lineup], rules: Rules) -> None:
        def report(done: int, total: int) -> None:
            self.progress = 100 * done // max(total, 1)

        names = ["random" if name == HUMAN else name for name in self.names]
        try:
            # Rules compile under a lock. Training has its own copy, so that a move never waits for that lock.
            own = rules if set(names) == {"random"} else Rules(rules.bundle)
            ready.set_result(nearest_lineup(own, names, self._weights, report))
        except Exception as error:
            ready.set_exception(error)


def _knowledge(game: Game, seat: int) -> object:
    view = game.view(seat)
    return view["shared"], view["seats"], view["scores"], [line.text for line in game.log(seat)]
