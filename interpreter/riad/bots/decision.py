"""What a bot is, and all that it is given."""

from __future__ import annotations

from hashlib import blake2b
from random import Random
from typing import Any, Protocol, runtime_checkable

from riad.bots.guessing import Guess
from riad.diagnostics import UsageError
from riad.runtime.game import Game
from riad.runtime.machine import Position
from riad.runtime.moves import Move
from riad.runtime.sampling import sampled


class BotError(UsageError):
    """A user's bot failed, or answered with a move that isn't offered."""


class Decision:
    """One decision, as the seat that must make it knows it. `seat` counts from 0, and `moves` are the legal ones."""

    __slots__ = ("_game", "_key", "_random", "_seed", "moves", "seat")

    def __init__(self, game: Game, seed: int, made: int) -> None:
        self._game, self._seed = game, seed
        self._key = stream_key("bot", seed, game.position.player, made)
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
            self._random = Random(self._key)
        return self._random

    def any_move(self) -> Move:
        """A legal move at random, the same at each call. It saves setting the stream up."""
        return self.moves[self._key % len(self.moves)]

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


def steady_sample(decision: Decision, guesses: dict[int, Guess]) -> Position:
    """As `sample`, but cheaper: the hidden components are redealt by one seed all game. The caller keeps `guesses`."""
    machine, position = decision._game.machine, decision._game.position
    player = position.player
    seed = stream_key("guess", decision._seed, player)
    if player not in guesses or guesses[player].seed != seed:
        guesses[player] = Guess(machine, player, seed)
    return sampled(machine, position, player, decision.random, guesses[player])


def stream_key(*parts: object) -> int:
    """A seed for one purpose, from which the seeds that it was made of can't be worked out."""
    return int.from_bytes(blake2b("/".join(map(str, parts)).encode(), digest_size=8).digest(), "big")
