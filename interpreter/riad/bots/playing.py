"""Asks bots for their moves."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from riad.bots.codes import ENDLESS_GAME
from riad.bots.decision import Bot, BotError, Decision
from riad.diagnostics import RulesError, UsageError
from riad.engines.moves import Move
from riad.engines.python.history import decisions_in
from riad.ir.slots import SEED
from riad.runtime.game import Game

MAX_DECISIONS = 20_000


def bot_move(bot: Bot, game: Game, seed: int | None = None) -> Move:
    """The bot's move for the current player. It isn't made. `seed` stands in for the game's, in the bot's stream."""
    if game.is_over:
        raise UsageError("the game is over, so there is no move to choose")
    made = _decisions_made(game)[game.position.player]
    return game.position.moves[_choice(bot, game, game.position.state[SEED] if seed is None else seed, made)]


def moves_by(
    game: Game, bots: Sequence[Bot], *, seed: int | None = None, limit: int = MAX_DECISIONS
) -> Iterator[tuple[int, Move]]:
    """Plays to the end, giving each seat and move just before it is made. The moves are those of `bot_move`.

    Raises RulesError for a fault in the rules, or after `limit` decisions. The game is left at its last decision.
    """
    if len(bots) != game.players:
        raise UsageError(f"{game.players} seats need {game.players} bots, not {len(bots)}")
    made = _decisions_made(game)
    seed = game.position.state[SEED] if seed is None else seed
    for _ in range(limit):
        _, _, player, _, moves = game.position
        if not player:
            return
        move = moves[_choice(bots[player - 1], game, seed, made[player])]
        made[player] += 1
        yield player - 1, move
        game.apply(move)
    if not game.is_over:
        place = game.machine.points[game.position.stack[0][0]].span
        hint = "`riad check` looks for turns that can go on without end"
        raise RulesError(ENDLESS_GAME.at(place, f"the game is still going after {limit:,} decisions", hint))


def play_out(game: Game, bots: Sequence[Bot], *, seed: int | None = None, limit: int = MAX_DECISIONS) -> int:
    """Plays the game to its end with a bot for each seat, as `moves_by` does. Gives the number of decisions."""
    return sum(1 for _ in moves_by(game, bots, seed=seed, limit=limit))


def _decisions_made(game: Game) -> Counter[int]:
    return Counter(each.player for each in decisions_in(game.position.state) if not each.forced)


def _choice(bot: Bot, game: Game, seed: int, made: int) -> int:
    moves = game.position.moves
    answer = bot.choose(Decision(game, seed, made))
    try:
        return moves.index(answer)
    except ValueError:
        name = getattr(bot, "name", type(bot).__name__)
        listed = ", ".join(moves[:20])
        raise BotError(f"the bot {name} answered {answer!r}, and the moves are {listed}") from None
