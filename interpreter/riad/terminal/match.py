"""A game with people and bots in its seats, and the positions that it has passed through."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from riad.bots import MAX_DECISIONS, Bot, bot_move
from riad.bots.codes import ENDLESS_GAME
from riad.diagnostics import RulesError
from riad.model import Model
from riad.rules import Rules
from riad.runtime.accessors import in_secret_round, open_decision
from riad.runtime.game import Game
from riad.saves import HUMAN, SavedGame


@dataclass
class Match:
    """`games` holds the game after each move, from the start. In `analysis`, undo may cross a reveal."""

    rules: Rules
    seats: tuple[str, ...]
    bots: Mapping[int, Bot]
    games: list[Game]
    analysis: bool = False

    @property
    def game(self) -> Game:
        return self.games[-1]

    @cached_property
    def people(self) -> list[int]:
        return [
            seat for seat, name in enumerate(self.seats) if name == HUMAN and seat + 1 not in self.rules.model.automata
        ]

    @cached_property
    def names(self) -> list[str]:
        return seat_names(self.rules.model, self.seats, "you" if len(self.people) == 1 else "")

    @property
    def has_secrets(self) -> bool:
        hides = any(store.visible != "all" for store in self.rules.model.stores)
        return hides or any(map(in_secret_round, self.games[-2:]))

    def saved(self) -> SavedGame:
        return SavedGame.of(self.rules, self.game, self.seats)

    def play(self, move: str) -> None:
        game = self.game.clone()
        game.apply(move)
        self.games.append(game)

    def play_bots(self) -> None:
        """Until a person must decide, or the game is over."""
        for _ in range(MAX_DECISIONS):
            seat = self.game.current_player
            if seat is None or seat not in self.bots:
                return
            self.play(bot_move(self.bots[seat], self.game))
        if not self.game.is_over:
            place = open_decision(self.game).span
            raise RulesError(ENDLESS_GAME.at(place, f"the bots are still playing after {MAX_DECISIONS:,} decisions"))

    def undo(self) -> str:
        """Goes back to the last real choice of a person. If it can't, it says why and changes nothing."""
        for at in reversed(range(len(self.games) - 1)):
            before = self.games[at]
            shown = [seat for seat in self.games[at + 1].informed if seat in self.people]
            if shown and not self.analysis:
                who = "you have" if len(self.people) == 1 else f"Player {shown[0] + 1} has"
                return f"Undo stops here: since that move {who} seen something new. With --analysis it would go on."
            if before.current_player in self.people and len(before.legal_moves()) > 1:
                del self.games[at + 1 :]
                return ""
        return "There is no move to take back."


def seat_names(model: Model, seats: tuple[str, ...], person: str = "") -> list[str]:
    sitting = (person if name == HUMAN else name for name in seats)
    named = ((model.things[at].title, "" if at in model.automata else name) for at, name in enumerate(sitting, 1))
    return [f"{title} ({name})" if name else title for title, name in named]
