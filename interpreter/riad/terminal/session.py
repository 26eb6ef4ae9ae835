"""The dialogue with the people at the screen."""

from __future__ import annotations

from os.path import expanduser, lexists
from pathlib import Path

from riad.diagnostics import RulesError, UsageError, did_you_mean
from riad.diagnostics.render import render
from riad.explain.log_actions import actions_in
from riad.explain.log_lines import LogLine, events_for, lines_of
from riad.runtime.accessors import turn_began
from riad.runtime.game import Game
from riad.runtime.knowledge import Told
from riad.terminal import text_lines
from riad.terminal.autosave import Keeper
from riad.terminal.board import Board
from riad.terminal.enquiries import ENQUIRIES, Enquiry, moves_meant, number_in
from riad.terminal.match import Match
from riad.terminal.screen import Line, Screen
from riad.terminal.turn import turn_screen

HELP = {
    "NUMBER": "Make that move. Its name, or a word that only it has, will do too",
    "look [WHAT]": "Read a move by its number, a component, a zone, a player or a rule; alone, every move",
    "why [MOVE]": "Why a move isn't offered; alone, all that are held back",
    "explain [VALUE]": "Work out a value of the rules, such as `my points`; alone, the causes of the last events",
    "board, moves": "Show the position in full; the moves",
    "score": "Show what the points came from",
    "log [N | all]": "Show what has happened",
    "undo": "Take back the last move, unless something new has been seen since",
    "save [FILE]": "Save now, and from then on after every move",
    "quit": "Save and leave, as do Ctrl-C and the end of input",
}
_COMMANDS = (*ENQUIRIES, "undo", "save", "quit", "help")
_SHORT_FORMS = {"?": "help", "h": "help", "u": "undo", "q": "quit", "exit": "quit", "b": "board", "l": "look"}
_ON_RESUMING = 15


class Session:
    def __init__(self, match: Match, keeper: Keeper, screen: Screen) -> None:
        self._match, self._keeper, self._screen = match, keeper, screen
        self._told: dict[int | None, list[LogLine]] = {}
        self._memories: dict[int | None, Told] = {}
        self._watching: int | None = None  # the seat whose secrets may be on the screen
        self._drawn: Game | None = None  # the game as it stood at the last question
        self._leaving = False
        if len(match.games) > 1:
            self._told = {seat: match.game.log(seat)[:-_ON_RESUMING] for seat in match.people}

    def run(self) -> None:
        """To the end of the game, or until somebody quits. EOFError and KeyboardInterrupt pass through."""
        match = self._match
        while not self._leaving:
            match.play_bots()
            seat = match.game.current_player
            if seat is None:
                self._finish()
                return
            self._take_seat(seat)
            if len(moves := match.game.legal_moves()) == 1:
                match.play(moves[0])
                continue
            self._keep()
            self._present(seat)
            while not self._obey(self._screen.ask(f"Player {seat + 1}> "), seat):
                pass

    def _take_seat(self, seat: int) -> None:
        if seat != self._watching and len(self._match.people) > 1 and self._match.has_secrets:
            if self._watching is not None:
                self._screen.show(self._news(self._watching))
                self._screen.ask(f"Player {seat + 1} is next. Press Enter to clear the screen. ")
                self._screen.clear()
            self._screen.ask(f"Player {seat + 1}, press Enter when only you can see the screen. ")
            self._drawn = None
        self._watching = seat

    def _present(self, seat: int) -> None:
        """The position is drawn once a turn. In between, the news and the player's own stocks are enough."""
        match = self._match
        board = Board(match.game, seat, match.names)
        screen, is_new = self._screen, self._is_new_turn()
        news = self._news(seat, "Since your last move" * is_new)
        question = [*text_lines.question(match.game, seat, screen.width, screen.height // 2)]
        screen.tell("")
        if is_new:
            title = ", ".join([match.rules.title, *board.headlines(), f"move {len(match.games)}"])
            head = Line(f"── {title} ".ljust(60, "─"), style="heading")
            screen.show(
                turn_screen(head, board, news, question, lambda line: len(screen.rows(line)), screen.height - 2)
            )
        else:
            screen.tell(*news, f"You have {board.purse(seat)}", *question)
        self._drawn = match.game

    def _is_new_turn(self) -> bool:
        if self._drawn is None or self._drawn.current_player != self._match.game.current_player:
            return True
        return turn_began(self._match.game, self._drawn)

    def _news(self, seat: int | None, heading: str = "") -> list[Line]:
        """Under a heading, an action is one sentence. In the midst of a turn, each line is told."""
        known, told = self._match.game.known_to(seat), self._told.get(seat, [])
        events = events_for(known, memory=self._memories.setdefault(seat, {}))
        log = self._told[seat] = lines_of(known.model, events)
        fresh = text_lines.news(log, told)
        if not (fresh and heading):
            return text_lines.log_text(fresh)
        sentences = text_lines.in_sentences(actions_in(known.model, events), fresh)
        return [Line(heading if told else "So far", style="heading"), *sentences]

    def _obey(self, text: str, seat: int) -> bool:
        """Whether the question is done with. A move's very name goes before a command's."""
        numbered = text_lines.numbered(self._match.game)
        moves = list(numbered.values())
        word, _, rest = text.partition(" ")
        command, rest = _SHORT_FORMS.get(word.lower(), word.lower()), rest.strip()
        if (number := number_in(text)) is not None:
            if number in numbered:
                return self._play(numbered[number])
            self._screen.tell(f"No move has the number {number}. Enter lists them again.")
        elif text in moves:
            return self._play(text)
        elif command in ENQUIRIES or not text:
            self._screen.show(ENQUIRIES[command or "moves"](Enquiry(self._match, seat), rest))
        elif command == "help":
            self._screen.show(Line(f"{usage:<16} {meaning}", 1) for usage, meaning in HELP.items())
        elif command == "undo":
            return self._undo()
        elif command == "save":
            self._save(rest)
        elif command == "quit":
            self._leaving = True
        elif len(meant := moves_meant(moves, text)) == 1:
            return self._play(meant[0])
        elif meant:
            self._screen.tell("Which?", *(f"{at:>3}  {move.words}" for at, move in numbered.items() if move in meant))
        else:
            hint = did_you_mean(text, [*_COMMANDS, *moves]) or "type a move's number, or `help`."
            self._screen.tell(f"`{text}` is no command, nor a move on offer (`why {text}` may tell more); {hint}")
        return self._leaving

    def _play(self, move: str) -> bool:
        try:
            self._match.play(move)
        except RulesError as error:
            self._screen.show(Line(row, 0, "fixed") for fault in error.diagnostics for row in render(fault).split("\n"))
            self._screen.tell("That move meets a fault in the rules, and hasn't been made.")
            return False
        return True

    def _undo(self) -> bool:
        if refusal := self._match.undo():
            self._screen.tell(refusal)
            return False
        self._screen.tell("Taken back.")
        self._told = {seat: told[: len(self._match.game.log(seat))] for seat, told in self._told.items()}
        self._drawn = None
        return True

    def _save(self, name: str) -> None:
        path = Path(expanduser(name.strip("\"'"))) if name else None  # noqa: PTH111 (Path's raises on an unknown user)
        is_taken = path and path != self._keeper.path and lexists(path)
        if is_taken and self._screen.ask(f"`{path}` exists. Replace it? (y/n) ").lower() not in ("y", "yes"):
            return
        try:
            self._screen.tell(f"Saved as {self._keeper.save(path)}")
        except UsageError as error:
            self._screen.tell(f"Not saved: {error}")

    def _keep(self) -> None:
        try:
            self._keeper.keep()
        except UsageError as error:
            self._screen.tell(f"Not saved: {error}. `save FILE` names another place.")

    def _finish(self) -> None:
        match = self._match
        self._screen.tell("")
        if match.people:
            self._screen.show(Board(match.game, self._watching, match.names).lines())
        self._screen.show(self._news(self._watching, "Since your last move" if match.people else ""))
        self._screen.show(text_lines.result(match.game, match.names))
