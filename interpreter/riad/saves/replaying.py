"""Plays a saved history again."""

from __future__ import annotations

from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field, replace

from riad.diagnostics import IllegalMove, RulesError
from riad.rules import Rules, UncorrectedRules, shared_rules
from riad.runtime.game import Game, Record, records_since
from riad.runtime.handouts import given
from riad.saves.corrections import REVISION, corrections_since
from riad.saves.errata import Errata
from riad.saves.format import SavedGame


@dataclass
class Replay:
    """`games[n]` is the game after n moves, and `moves[n]` leads on from it. Forced moves don't count.

    `mismatch` says why the replay stopped short, and is empty if it didn't. `fault` is set if a rule failed in play.
    `correction` names what has been corrected since the game was saved, if that may have changed it.
    """

    rules: Rules
    games: list[Game]
    moves: list[str] = field(default_factory=list)
    mismatch: str = ""
    fault: RulesError | None = None
    correction: str = ""

    @property
    def is_exact(self) -> bool:
        """Whether this is surely all of the saved game, so that saving it over its file would lose nothing."""
        return not (self.mismatch or self.correction)

    @property
    def remarks(self) -> str:
        return f"{self.mismatch}\n{self.correction}".strip()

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
    done = _begin(rules or _saved_rules(saved), saved, log)
    _follow_history(done, saved)
    if correction := corrections_since(saved.revision, done.rules, done.fault):
        _stop_where_corrected(done, saved)
        done.correction = correction if done.mismatch else ""
    return done


def _stop_where_corrected(done: Replay, saved: SavedGame) -> None:
    """A save holds no stocks or scores, so the game is also played as it was then, to see where those differ."""
    then = Replay(rules := UncorrectedRules(saved.bundle), [rules.new_game(saved.players, saved.seed)])
    _follow_history(then, saved)
    for made, games in enumerate(zip(then.games, done.games, strict=False)):
        old, new = ([game.view(None)[part] for part in ("shared", "seats")] for game in games)
        if old == new:
            continue
        where = f"at move {made}: `{done.moves[made - 1]}`" if made else "in the set-up: it"
        done.mismatch, done.fault = f"the replay stops {where} now leaves other stocks or scores", None
        del done.games[max(1, made) :], done.moves[max(0, made - 1) :]
        return


def replay_under(rules: Rules, saved: SavedGame, *, log: bool = True) -> Replay:
    """The saved decisions under other rules, as far as they stay legal. Chance starts from the same seed, unchecked.

    Where one of their errata has only made a step optional or compulsory, a player who took that step takes it again.
    """
    done, errata = _begin(rules, saved, log), Errata(rules, saved.bundle)
    if errata.new:
        with suppress(RulesError):  # if its own rules no longer play, only the new ones can tell what it meets
            past = replay(saved, log=False)
            errata.study(past.rules, past.games)
    erratum = _follow_decisions(done, saved, errata)
    done.correction = erratum or corrections_since(saved.revision, rules, done.fault)
    return done


def _begin(rules: Rules, saved: SavedGame, log: bool) -> Replay:
    try:
        return Replay(rules, [rules.new_game(saved.players, saved.seed, log=log)])
    except RulesError as error:
        if correction := corrections_since(saved.revision, rules, error):
            raise RulesError(*(replace(each, hint=correction) for each in error.diagnostics)) from None
        raise


def _follow_history(done: Replay, saved: SavedGame) -> None:
    waiting, is_old = deque(saved.history), saved.revision < REVISION
    if difference := _difference(done.game.history, waiting, is_old):
        done.mismatch = f"the replay stops in the set-up: {difference}"
    while waiting and not done.mismatch and (after := _after(done, record := waiting[0])):
        if difference := _difference(records_since(after, done.games[-1]), waiting, is_old):
            done.stop(f"after `{record.name}`, {difference}")
        else:
            done.games.append(after)
            done.moves.append(record.name)


def _follow_decisions(done: Replay, saved: SavedGame, errata: Errata) -> str:
    """Gives the words for the erratum at which the replay stops, if it does."""
    decisions = errata.decisions(saved.history)
    waiting = deque(decisions)
    _pass_forced(done.game.history, waiting)
    while waiting:
        game = done.games[-1]
        number, added = len(decisions) - len(waiting), errata.acceptance(game, waiting[0])
        record, is_gone = added or waiting.popleft(), not added and errata.is_gone(game, number)
        if record.sort == "forced" and (is_gone or not _is_offered(game, record)):
            continue
        if is_gone:
            done.stop(f"the save has {_words(record)}, which the rules no longer ask for")
        if is_gone or (after := _after(done, record)) is None:
            return errata.met(game, number)
        _pass_forced(records_since(after, game)[1:], waiting)
        done.games.append(after)
        done.moves.append(record.name)
    return ""


def _is_offered(game: Game, record: Record) -> bool:
    return record.seat == game.current_player and record.name in game.legal_moves()


def _saved_rules(saved: SavedGame) -> Rules:
    try:
        return shared_rules(saved.bundle)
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


def _difference(happened: list[Record], waiting: deque[Record], is_old: bool) -> str:
    """Whether a decision was forced isn't compared, and an old save may lack a forced one that a correction added."""
    for record in happened:
        if not waiting:
            break
        if waiting[0][1:] == record[1:]:
            waiting.popleft()
        elif not (is_old and record.sort == "forced"):
            return f"the save has {_words(waiting[0])}, and the rules give {_words(record)}"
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
