"""What a bot is, and all that it is given."""

from __future__ import annotations

from functools import lru_cache
from hashlib import blake2b
from random import Random
from typing import Any, Protocol, runtime_checkable

from riad.bots.guessing import Guess
from riad.diagnostics import UsageError
from riad.engines.moves import Move
from riad.engines.python.machine import Position, as_position
from riad.engines.python.sampling import sampled
from riad.ir.slots import MAX_PLAYERS
from riad.runtime.game import Game

_new_hash = blake2b(digest_size=8).copy


class BotError(UsageError):
    """A user's bot failed, or answered with a move that isn't offered."""


class Decision:
    """One decision, as the seat that must make it knows it. `seat` counts from 0, and `moves` are the legal ones."""

    __slots__ = ("_game", "_key", "_random", "_seed", "moves", "seat")

    def __init__(self, game: Game, seed: int, made: int) -> None:
        self._game, self._seed = game, seed
        player = game.fleeting[2]
        self._key = _hashed(f"bot/{seed}/{player}/{made}")
        self._random: Random | None = None
        self.seat: int = player - 1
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
    machine, position = decision._game.machine, as_position(Position, decision._game.fleeting)  # only copied
    player = position.player
    seed = _guess_seed(decision._seed, player)
    if player not in guesses or guesses[player].seed != seed:
        guesses[player] = Guess(machine.pieces, player, seed)
    return sampled(machine, position, player, decision.random, guesses[player])


@lru_cache(maxsize=MAX_PLAYERS)
def _guess_seed(seed: int, player: int) -> int:
    return stream_key("guess", seed, player)


def stream_key(*parts: object) -> int:
    """A seed for one purpose, from which the seeds that it was made of can't be worked out."""
    return _hashed("/".join(map(str, parts)))


def _hashed(text: str) -> int:
    key = _new_hash()
    key.update(text.encode())
    return int.from_bytes(key.digest())
