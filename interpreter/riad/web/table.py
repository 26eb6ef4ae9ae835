"""The game on the table: its timeline, and all that changes it. Each change is written to the shelf at once."""

from __future__ import annotations

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from riad.bots import DEFAULT_BOT, MAX_DECISIONS, bot_move
from riad.composition import Bundle
from riad.diagnostics import Diagnostic, RulesError, UsageError
from riad.rules import Rules, shared_rules
from riad.runtime.accessors import in_secret_round
from riad.runtime.game import Game, Record, records_since
from riad.runtime.handouts import given
from riad.saves import HUMAN, SavedGame, replay, replay_under
from riad.web import renaming
from riad.web.decision import is_one_choice
from riad.web.rules_files import RulesFiles
from riad.web.seating import Seating, bot_names
from riad.web.shelf import Shelf

_LONGEST_BOT_TURN = 40  # decisions, so that the page hears from a bot that never hands on


@dataclass(frozen=True)
class Setup:
    """The first game. `seats` is empty or one bot, for a person against bots, or else says who plays each seat."""

    players: int | None = None
    seed: int | None = None
    seats: tuple[str, ...] = ()

    def names(self, rules: Rules) -> tuple[str, ...]:
        if len(self.seats) <= 1:
            count = rules.player_count(self.players)
            own = rules.model.free_seats(count)[:1]
            return tuple(HUMAN if seat in own else (*self.seats, DEFAULT_BOT)[0] for seat in range(count))
        if self.players not in (None, len(self.seats)):
            raise UsageError(f"name one bot, or who plays each of the {self.players} seats, not {len(self.seats)}")
        return self.seats


class Table:
    """`games[n]` is the game after n steps, each a move or a gift. `version` grows with every change."""

    rules: Rules
    games: list[Game]
    seating: Seating

    def __init__(self, files: RulesFiles, shelf: Shelf, setup: Setup, weights: Path | None = None) -> None:
        self.shelf, self._files = shelf, files
        self.bots, self._weights = bot_names(setup.seats), weights
        self.version = time.time_ns() // 1_000_000  # so that a page left open notices a restart
        self.analysis = False
        self.notice = self.trouble = ""
        self.faults: list[Diagnostic] = []
        self.on_disk: Bundle | None = None
        self.gone: dict[str, list[str]] = {}  # the components that the last edit took away, each with the new ones
        self._before_edit: tuple[Rules, SavedGame] | None = None
        self._former_names: dict[str, str] = {}
        self._adviser: Seating | None = None
        # The whole game, while new rules allow only part of it. It comes back if they are mended before a move.
        self.cut_from: SavedGame | None = None
        self._mismatch = self._correction = ""
        # The resumed game until it changes; and, if it wasn't replayed exactly, until a copy of it is on the shelf.
        self._resumed: SavedGame | None = None
        self._unkept: SavedGame | None = None
        if not self._resume():
            self.rules = shared_rules(files.read())
            self.on_disk = self.rules.bundle
            names = setup.names(self.rules)
            self._lay(self.rules, [self.rules.new_game(len(names), setup.seed, log=True)], names)

    @property
    def game(self) -> Game:
        return self.games[-1]

    def saved(self) -> SavedGame:
        return SavedGame.of(self.rules, self.game, self.seating.names)

    def step(self, number: int) -> Record:
        """The move or gift that leads on from `games[number]`."""
        return records_since(self.games[number + 1], self.games[number])[0]

    def move(self, name: str, then: str | None = None) -> None:
        """`then` answers the next decision, if that is the same player's and offers it."""
        self._need_the_seat()
        games = [*self.games, self.game.clone()]
        games[-1].apply(name)
        was_forced = any(record.name == then for record in records_since(games[-1], self.game)[1:2])
        if then in games[-1].legal_moves() and games[-1].current_player == self.game.current_player and not was_forced:
            games.append(games[-1].clone())
            games[-1].apply(then or "")
        self._go_on(games)

    def hint(self) -> str | None:
        """What the default bot would do. None while it is getting ready."""
        self._need_the_seat()
        if self.game.current_player is None:
            raise UsageError("the game is over")
        if self._adviser is None or len(self._adviser.names) != self.game.players:
            self._adviser = Seating([DEFAULT_BOT] * self.game.players, self._weights)
        bot = self._adviser.bot(self.rules, self.game.current_player)
        return str(bot_move(bot, self.game)) if bot else None

    @property
    def may_answer_unasked(self) -> bool:
        """Whether a decision with one answer can be passed over, with no other person seeing that it had no more."""
        seat = self.game.current_player
        is_under_way = len(self.games) > 1 and self.games[-2].current_player == seat and not in_secret_round(self.game)
        return self.seating.is_person(seat) and not self.cut_from and (len(self.seating.people) == 1 or is_under_way)

    def _need_the_seat(self) -> None:
        seat = self.game.current_player
        seated = seat == self.seating.viewer and self.seating.is_person(seat) and not self.seating.curtain
        if not (self.analysis or seated or self.game.is_over):
            raise UsageError("this decision is another player's")

    def let_bot_play(self) -> None:
        """One bot's decisions, until the game turns to another seat."""
        seat, games = self.game.current_player, self.games.copy()
        if seat is None or self.seating.is_person(seat):
            raise UsageError("this decision isn't a bot's")
        if len(games) > MAX_DECISIONS:
            raise UsageError(f"the game is still going after {MAX_DECISIONS:,} decisions, so the bots stop")
        bot = self.seating.bot(self.rules, seat)
        try:
            while bot and games[-1].current_player == seat and len(games) < len(self.games) + _LONGEST_BOT_TURN:
                after = games[-1].clone()
                after.apply(bot_move(bot, after))
                games.append(after)
        finally:
            if len(games) > len(self.games):
                self._go_on(games)

    def give(self, seat: int, gift: str) -> None:
        if not self.analysis:
            raise UsageError("things are handed out only in analysis mode")
        self._go_on([*self.games, given(self.game, seat, gift)])

    def undo_point(self) -> tuple[int | None, str]:
        """Where undo leads: to before the last thing that a person did. Or None, and why it can't."""
        for number in reversed(range(len(self.games) - 1)):
            seat = self.games[number].current_player
            has_chosen = self.seating.is_person(seat) and not is_one_choice(self.games[number])
            if has_chosen or not self.seating.people or self.step(number).sort == "gift":
                obstacle = self.obstacle_to(number)
                return (None, obstacle) if obstacle else (number, "")
        return None, "There is no move to take back."

    def obstacle_to(self, number: int) -> str:
        """Nobody may decide again with what they have seen since."""
        seat = self.games[number].current_player
        deciders = [seat] if self.seating.is_person(seat) else self.seating.people
        for later in self.games[number + 1 :] if not self.analysis else ():
            if informed := [each for each in later.informed if each in deciders]:
                since = f"{self._name(informed[0])} has since seen something that was hidden or left to chance"
                return f"Undo stops here: {since}. Analysis mode can go further back."
        return ""

    def go_back(self, number: int) -> None:
        if not 0 <= number < len(self.games) - 1:
            raise UsageError(f"there is no step {number} to go back to")
        if obstacle := self.obstacle_to(number):
            raise UsageError(obstacle)
        undoing = number == self.undo_point()[0] or number == len(self.games) - 2
        self._go_on(self.games[: number + 1], "" if undoing else self._keep("before going back"))

    def sit(self, seat: int) -> None:
        self.seating.sit(seat)
        self.version += 1

    def analyse(self, on: bool) -> None:
        self.analysis = on
        self.seating.follow(self.game)
        self.version += 1

    def start(self, names: Sequence[str], seed: int | None) -> None:
        if strangers := [name for name in names if name not in (HUMAN, *self.bots)]:
            raise UsageError(f"there is no bot `{strangers[0]}` here; name your own with --bot")
        rules = self.rules if self.on_disk in (None, self.rules.bundle) or self.faults else shared_rules(self._read())
        game = rules.new_game(len(names), seed, log=True)
        self._lay(rules, [game], names, self._keep("before a new game"))

    def open(self, saved: SavedGame) -> None:
        """Under the rules that it holds, whatever the files now say."""
        done = replay(saved, self.rules if saved.bundle == self.rules.bundle else None)
        if done.rules.name != self.rules.name:
            raise UsageError(f"this is a game of {done.rules.title}, and the table is for {self.rules.title}")
        kept = self._keep("before opening another")
        mismatch = done.mismatch if self.analysis else done.mismatch.partition(":")[0]
        self._lay(done.rules, done.games, saved.seats, _joined(_sentence(mismatch), done.correction, kept))

    def refresh(self) -> None:
        if self._files.touched:
            self.reload()

    def rename(self, old: str, new: str) -> None:
        """Goes back to the game before the edit, and replays it with the new component in the old one's part."""
        if new not in self.gone.get(old, ()) or self._before_edit is None:
            raise UsageError(f"`{new}` can't stand for `{old}`")
        rules, line = self._before_edit
        thing = next(piece for piece in rules.model.pieces if piece.label == old)
        self._former_names |= renaming.former_name(thing, new)
        others = {label: [each for each in fresh if each != new] for label, fresh in self.gone.items() if label != old}
        self.cut_from = renaming.renamed(line, thing, new)
        self.reload(always=True)
        self.gone, self._before_edit = others, (rules, renaming.renamed(line, thing, new))

    def reload(self, *, always: bool = False) -> None:
        """Replays the game under the rules in the files. If they are faulty, the game stays as it is."""
        line = self.cut_from or self._resumed or self.saved()
        try:
            bundle = self._read()
            if bundle == self.rules.bundle or (bundle == self.on_disk and not always):
                self.version += bool(self.faults or self.trouble)
                self.on_disk, self.faults, self.trouble = bundle, [], ""
                return
            done = replay_under(shared_rules(bundle), line)
        except (RulesError, UsageError) as error:
            self.faults = error.diagnostics if isinstance(error, RulesError) else []
            self.trouble = "" if self.faults else _sentence(str(error))
            self.version += 1
            return
        self.on_disk, self.faults, self.trouble = bundle, [], ""
        self._before_edit = self._before_edit if self.gone else (self.rules, line)
        self.gone = renaming.lost_and_found(self._before_edit[0].model, done.rules.model) if self._before_edit else {}
        self.rules, self.games, self.cut_from = done.rules, done.games, line if done.mismatch else None
        self._mismatch = f"{done.mismatch}: {done.fault}" if done.fault else done.mismatch
        self._correction = done.correction
        replayed = f"The rules changed, and all {len(done.moves):,} moves were replayed."
        self.notice = "" if done.mismatch else _joined(replayed, done.correction)
        self._changed()

    def why_cut(self) -> str:
        """The full reason names a move that may be a secret, so a seat is told it only of a move of its own."""
        if self.cut_from is None:
            return ""
        seat = self.game.current_player
        is_own = seat == self.seating.viewer and not self.seating.curtain and "isn't offered" in self._mismatch
        if self.analysis or is_own:
            return _joined(_sentence(f"under the new rules, {self._mismatch}"), self._correction)
        whose = "" if seat is None else f", a decision of {self._name(seat)}"
        why = self._correction or "Analysis mode tells why."
        return f"Under the new rules, {self._mismatch.partition(':')[0]}{whose}. {why}"

    def _name(self, seat: int) -> str:
        return self.rules.model.things[seat + 1].title

    def _read(self) -> Bundle:
        """A former name lapses with the component that had it."""
        bundle = self._files.read()
        if self._former_names:
            labels = {piece.label for piece in shared_rules(bundle).model.pieces}
            self._former_names = renaming.still_there(self._former_names, labels)
        return renaming.with_former_names(bundle, self._former_names)

    def _resume(self) -> bool:
        if not self.shelf.has(self.shelf.current):
            return False
        try:
            saved = self.shelf.read(self.shelf.current)
            done = replay(saved)
        except (RulesError, UsageError) as error:
            name = self.shelf.unused_name("unreadable")
            self.shelf.path(self.shelf.current).rename(self.shelf.path(name))
            reason = error.diagnostics[0].message if isinstance(error, RulesError) else error
            self.notice = f"The last game can't be opened, and is kept as “{name}”: {reason}"
            return False
        self.rules, self.games = done.rules, done.games
        self.seating = self._seated(saved.seats)
        self._former_names = renaming.former_names(saved.bundle)
        self._resumed, self._unkept = saved, None if done.is_exact else saved
        if done.mismatch:
            self.cut_from, self._mismatch, self._correction = saved, done.mismatch, done.correction
        else:
            self.notice = done.correction
        self.seating.follow(self.game)
        if self.shelf.keeps_own_rules:
            with suppress(RulesError, UsageError):
                self.on_disk = self._read()
        self.reload()
        return True

    def _seated(self, names: Sequence[str]) -> Seating:
        sitting = [name if name in (HUMAN, *self.bots) else DEFAULT_BOT for name in names]
        automata = self.rules.model.automata
        return Seating(["random" if at + 1 in automata else name for at, name in enumerate(sitting)], self._weights)

    def _lay(self, rules: Rules, games: list[Game], names: Sequence[str], notice: str | None = None) -> None:
        self.rules, self.games, self.cut_from, self.gone = rules, games, None, {}
        self.seating = self._seated(names)
        self.notice = self.notice if notice is None else notice
        self._changed()

    def _go_on(self, games: list[Game], notice: str = "") -> None:
        if self.cut_from:
            notice = notice or self._keep("before the rules changed")
        self.games, self.cut_from, self.notice, self.gone = games, None, notice, {}
        self._changed()

    def _keep(self, remark: str) -> str:
        """Shelves the game that is about to leave the table, if anything was played."""
        if len(self.games) == 1 and not self.cut_from:
            return ""
        return self._shelve(self.cut_from or self.saved(), remark)

    def _shelve(self, saved: SavedGame, remark: str) -> str:
        name = self.shelf.unused_name(remark)
        self.shelf.write(name, saved)
        if saved is self._unkept:
            self._unkept = None
        return f"The game as it was is saved as “{name}”."

    def _changed(self) -> None:
        self.version += 1
        self.seating.follow(self.game)
        self.seating.prepare_bots(self.rules)
        if self.cut_from and self.cut_from is self._resumed:
            return
        self._resumed = None
        try:
            if self._unkept:
                self.notice = _joined(self.notice, self._shelve(self._unkept, "before a correction"))
            has_own_rules = self.on_disk not in (None, self.rules.bundle)
            self.notice = _joined(self.notice, self.shelf.follow(self.cut_from or self.saved(), has_own_rules))
        except UsageError as error:
            self.notice = f"The game isn't being saved: {error}"


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def _sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:].rstrip('.')}." if text else ""
