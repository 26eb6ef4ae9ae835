"""What a bot is, and all that it is given."""

from __future__ import annotations

from hashlib import blake2b
from random import Random
from typing import Any, Protocol, runtime_checkable

from riad.diagnostics import UsageError
from riad.engines.bans import Ban
from riad.engines.moves import Move
from riad.engines.stream import random_pick
from riad.runtime.game import Game


class BotError(UsageError):
    """A user's bot failed, or answered with a move that isn't offered."""


class Decision:
    """One decision, as the seat that must make it knows it. `seat` counts from 0, and `moves` are the legal ones."""

    __slots__ = ("_game", "_made", "_random", "_seed", "moves", "seat")

    def __init__(self, game: Game, seed: int, made: int) -> None:
        self._game, self._seed, self._made = game, seed, made
        self._random: Random | None = None
        self.seat: int = game.position.player - 1
        self.moves: list[Move] = game.legal_moves()

    @property
    def players(self) -> int:
        return self._game.players

    @property
    def prompt(self) -> str:
        return self._game.prompt

    @property
    def random(self) -> Random:
        """The bot's own stream, fixed by the game's seed, the seat and how many decisions the seat has made."""
        if self._random is None:
            self._random = Random(stream_key("bot", self._seed, self.seat + 1, self._made))
        return self._random

    def any_move(self) -> Move:
        """A legal move at random, the same at each call. It saves setting the stream up."""
        return self.moves[random_pick(self._seed, self.seat + 1, self._made) % len(self.moves)]

    def view(self) -> dict[str, Any]:
        """What the seat knows, as JSON-ready data."""
        return self._game.view(self.seat)

    def sample(self) -> Game:
        """A game that the seat can't tell from the real one, to play on freely. Each call redraws the secrets."""
        return self._game.sample(self.seat, self.random.getrandbits(62))


@runtime_checkable
class Bot(Protocol):
    """Any object with this method is a bot."""

    def choose(self, decision: Decision, /) -> str:
        """One of `decision.moves`, or its name."""
        ...


class RandomBot:
    name = "random"

    def choose(self, decision: Decision, /) -> str:
        return decision.any_move()


def stream_key(*parts: object) -> int:
    """A seed for one purpose, from which the seeds that it was made of can't be worked out."""
    return int.from_bytes(blake2b("/".join(map(str, parts)).encode(), digest_size=8).digest())


def without_banned(decision: Decision, ban: Ban | None) -> Decision:
    """Without the banned moves, unless there are no others."""
    game = decision._game
    _, stack, player, answers, moves = game.position
    point, narrowed = game.machine.points[stack[0][0]], Decision(game, decision._seed, decision._made)
    if ban:
        pairs = zip(moves, answers, strict=True)
        narrowed.moves = [move for move, answer in pairs if not ban.forbids(point, player, answer)] or decision.moves
    return narrowed
