"""Plays a saved history again."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass, field, replace

from riad.diagnostics import IllegalMove, RulesError
from riad.rules import Rules
from riad.runtime.game import Game, Record, records_since
from riad.runtime.handouts import given
from riad.saves.format import SavedGame


@dataclass
class Replay:
    """`games[n]` is the game after n moves, and `moves[n]` leads on from it. Forced moves don't count.

    `mismatch` says why the replay stopped short, and is empty if it didn't. `fault` is set if a rule failed in play.
    """

    rules: Rules
    games: list[Game]
    moves: list[str] = field(default_factory=list)
    mismatch: str = ""
    fault: RulesError | None = None

    @property
    def game(self) -> Game:
        """A copy of the last position reached, to play on from."""
        return self.games[-1].clone()

    def stop(self, reason: str) -> Replay:
        self.mismatch = f"the replay stops at move {len(self.moves) + 1}: {reason}"
        return self


def replay(saved: SavedGame, rules: Rules | None = None, *, log: bool = True) -> Replay:
    """The very game again, up to the first decision or outcome of chance that differs from the saved one.

    The rules are the saved ones; give `rules` if they are loaded already.
    """
    rules = rules or _saved_rules(saved)
    done = Replay(rules, [rules.new_game(saved.players, saved.seed, log=log)])
    waiting = deque(saved.history)
    if difference := _difference(done.game.history, waiting):
        done.mismatch = f"the replay stops in the set-up: {difference}"
        return done
    while waiting:
        record = waiting[0]
        if (after := _after(done, record)) is None:
            return done
        if difference := _difference(records_since(after, done.games[-1]), waiting):
            return done.stop(f"after `{record.name}`, {difference}")
        done.games.append(after)
        done.moves.append(record.name)
    return done


def replay_under(rules: Rules, saved: SavedGame, *, log: bool = True) -> Replay:
    """The saved decisions under other rules, as far as they stay legal. Chance starts from the same seed, unchecked."""
    done = Replay(rules, [rules.new_game(saved.players, saved.seed, log=log)])
    waiting = deque(record for record in saved.history if record.sort != "chance")
    _pass_forced(done.game.history, waiting)
    while waiting:
        record, game = waiting.popleft(), done.games[-1]
        if record.sort == "forced" and not (record.seat == game.current_player and record.name in game.legal_moves()):
            continue
        if (after := _after(done, record)) is None:
            return done
        _pass_forced(records_since(after, game)[1:], waiting)
        done.games.append(after)
        done.moves.append(record.name)
    return done


def _saved_rules(saved: SavedGame) -> Rules:
    try:
        return Rules(saved.bundle)
    except RulesError as error:
        # The places name the files as they were, and a reader would look for the fault on disk.
        faults = (
            replace(each, message=f"in the saved copy of this file: {each.message}") for each in error.diagnostics
        )
        raise RulesError(*faults) from None


def _after(done: Replay, record: Record) -> Game | None:
    """The game after a saved decision; or None, and the replay is stopped with the reason."""
    game = done.game
    if game.is_over:
        done.stop(f"the game is over, and the save goes on with {_words(record)}")
    elif record.sort != "gift" and record.seat != game.current_player:
        done.stop(f"the save has {_words(record)}, and the rules ask {_player(game.current_player)}: {game.prompt}")
    else:
        try:
            if record.sort == "gift":
                return given(game, record.seat or 0, record.name)
            game.apply(record.name)
        except IllegalMove as error:
            done.stop(str(error))
        except RulesError as error:
            done.stop(f"`{record.name}` meets a fault in the rules").fault = error
        else:
            return game
    return None


def _difference(happened: list[Record], waiting: deque[Record]) -> str:
    """Whether a decision was forced isn't compared, since a later release may ask more or fewer of them."""
    for record in happened:
        if not waiting:
            break
        if (saved := waiting.popleft())[1:] != record[1:]:
            return f"the save has {_words(saved)}, and the rules give {_words(record)}"
    return ""


def _pass_forced(happened: list[Record], waiting: deque[Record]) -> None:
    for record in happened:
        for at, saved in enumerate(waiting if record.sort == "forced" else ()):
            if saved[1:] == record[1:]:
                for _ in range(at + 1):
                    waiting.popleft()
                break
            if saved.sort != "forced":
                break


def _words(record: Record) -> str:
    name = record.name if len(record.name) < 200 else f"{record.name[:200]}..."
    return f"`{name}` from `{record.source}`" if record.sort == "chance" else f"`{name}` by {_player(record.seat)}"


def _player(seat: int | None) -> str:
    return f"Player {(seat or 0) + 1}"
