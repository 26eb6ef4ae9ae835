"""What a player can ask about a position without changing it. Each answer holds only what their seat knows."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from riad.diagnostics import RulesError
from riad.engines.moves import Move
from riad.explain import why_not
from riad.explain.descriptions import Describer, things_called
from riad.model import Thing
from riad.model.things import bare, in_words
from riad.runtime.accessors import open_decision
from riad.terminal import text_lines
from riad.terminal.board import Board
from riad.terminal.match import Match
from riad.terminal.screen import Line

_MOST_LOOKED_AT = 8
_RECENT = 30


@dataclass(frozen=True)
class Enquiry:
    match: Match
    seat: int

    def board(self, _: str) -> Iterable[Line]:
        return Board(self.match.game, self.seat, self.match.names, full=True).lines()

    def moves(self, _: str) -> Iterable[Line]:
        return text_lines.question(self.match.game, self.seat)

    def score(self, _: str) -> Iterable[Line]:
        return text_lines.scores(self.match.game, self.match.names, self.seat)

    def log(self, text: str) -> Iterable[Line]:
        log = self.match.game.log(self.seat)
        return text_lines.log_text(log if text == "all" else log[-(number_in(text) or _RECENT) :]) or [
            Line("Nothing yet.")
        ]

    def look(self, text: str) -> Iterable[Line]:
        game, describer = self.match.game, Describer(self.match.game, self.seat)
        if moves := [move for number, move in text_lines.numbered(game).items() if text in ("", str(number))]:
            return [line for move in moves for line in self._move(describer, move)]
        board, wanted = Board(game, self.seat, self.match.names, full=True), in_words(text.lower())
        for store in game.machine.model.stores:
            if store.sort in ("zone", "variable") and wanted in (store.title.lower(), in_words(store.name)):
                return board.store_lines(store) or [Line("Nothing is there.")]
        things = things_called(game, text)
        if len(things) == 1 and things[0].kind.name == "player" and things[0].id <= game.players:
            return board.seat_lines(things[0].id - 1)
        if len(things) > _MOST_LOOKED_AT:
            return [Line(f"Which? {', '.join(thing.short_title for thing in things)}")]
        lines = [line for thing in things for line in _facts(describer, thing)]
        return lines or self._definition(text) or [Line(f"Nothing is called `{text}`.")]

    def why(self, text: str) -> Iterable[Line]:
        game = self.match.game
        blocked = why_not.blocked_moves(game, self.seat)
        if text:
            meant = moves_meant([*game.legal_moves(), *blocked], text)
            meant = [move for move in meant if move in blocked] or meant
            if not meant or meant[0] not in blocked:
                return text_lines.remark_lines(why_not.why_not(game, meant[0] if len(meant) == 1 else text, self.seat))
            blocked = {move: blocked[move] for move in meant}
        lines = []
        for move, remarks in blocked.items():
            lines += [Line(f"Not offered: {move.words}"), *text_lines.remark_lines(remarks, 1)]
        return lines or [Line("No rule is holding a move back. `why MOVE` asks about any other.")]

    def explain(self, text: str) -> Iterable[Line]:
        game = self.match.game
        if not text or number_in(text):
            recent = why_not.explained_log(game, self.seat)[-(number_in(text) or 8) :]
            return [each for line, causes in recent for each in (Line(line.text), *text_lines.remark_lines(causes, 1))]
        try:
            return text_lines.remark_lines(why_not.how_much(self.match.rules.phrases, game, text, self.seat))
        except RulesError as error:
            return [Line(f"{fault.message}{f'; {fault.hint}' if fault.hint else ''}") for fault in error.diagnostics]

    def _move(self, describer: Describer, move: Move) -> list[Line]:
        thing, outcome = describer.thing(move), describer.outcome(move)
        lines = _facts(describer, thing) if thing else [Line(move.words, style="heading")]
        decision = open_decision(self.match.game).decision
        lines += [] if thing else self._definition(f"{decision.question.name}.{move}")[1:]
        return [*lines, *([Line(f"at once: {outcome}", 1)] if outcome else []), Line(f"move: {move}", 1)]

    def _definition(self, name: str) -> list[Line]:
        """The steps or formula behind a name that a rule mentions."""
        sites = self.match.rules.model.sites.values()
        for site in (each for own in sites for each in (own, *own.branches.values())):
            body = site.node.scalar("do") or site.node.scalar("is")
            if body and bare(site.name) == bare(name).replace(" ", "_"):
                about = [Line(text, 1) for text in [site.node.text("about")] if text]
                steps = [Line(step, 1, "fixed") for step in body.text.splitlines()]
                return [Line(site.title, style="heading"), *about, *steps]
        return []


ENQUIRIES: dict[str, Callable[[Enquiry, str], Iterable[Line]]] = {
    each.__name__: each
    for each in (Enquiry.board, Enquiry.moves, Enquiry.score, Enquiry.log, Enquiry.look, Enquiry.why, Enquiry.explain)
}


def number_in(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 20 else None


def moves_meant(moves: list[Move], text: str) -> list[Move]:
    """Those with this very name or these words, or else those that have them as whole words. `a` fits `a1`."""
    text = " ".join(text.lower().split())
    exact = [move for move in moves if text in (move.lower(), move.option.lower(), move.words.lower(), *move.aliases)]
    whole = re.compile(rf"(?<!\w){re.escape(text)}" + (r"(?!\w)" if text[-1:].isdigit() else r"s?(?![^\W\d])"))
    return exact or [move for move in moves if whole.search(f"{move.words.lower()} {in_words(move)}")]


def _facts(describer: Describer, thing: Thing) -> list[Line]:
    facts = [Line(f"{label}: {text}", 1) for label, text in describer.facts(thing)]
    kind = "" if thing.kind.title.lower() in thing.title.lower() else f" ({thing.kind.title})"
    return [Line(thing.title + kind, style="heading"), *facts]
