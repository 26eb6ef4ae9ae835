"""Where a saved game meets the errata of newer rules."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise

from riad.composition import Bundle, Composition
from riad.composition.documents import head_of
from riad.composition.errata import Erratum
from riad.composition.paths import node_at, walk
from riad.diagnostics import RulesError
from riad.rules import Rules
from riad.runtime.game import Game, Record, records_since


class Errata:
    """Those of `rules` that a save's own rules lack. A game meets one at a decision that is asked in its steps."""

    def __init__(self, rules: Rules, saved: Bundle) -> None:
        written = (head_of(file).mapping("errata") for file in (saved.game, *saved.parts, *saved.modules))
        known = {" ".join(errata.text(path).split()) for errata in written for path in errata.entries}
        self.new = [erratum for erratum in rules.composition.errata if erratum.words not in known]
        self._composition = rules.composition
        # By their numbers among the saved decisions: those that met an erratum, and those of them that said yes.
        self._met: dict[int, Erratum] = {}
        self._accepted: set[int] = set()

    def study(self, rules: Rules, games: list[Game]) -> None:
        """Takes in the game as it went under its own rules."""
        number = len(_decisions(games[0].history))
        for before, after in pairwise(games):
            decisions = _decisions(records_since(after, before))
            if decisions[0].sort != "gift" and (erratum := self._asking(rules.composition, before)):
                self._met[number] = erratum
                if decisions[0].name == _yes(before):
                    self._accepted.add(number)
            number += len(decisions)

    def decisions(self, history: Iterable[Record]) -> list[Record]:
        """A yes in corrected steps counts as forced, since the new rules may not ask for it."""
        numbered = enumerate(_decisions(history))
        return [record._replace(sort="forced") if number in self._accepted else record for number, record in numbered]

    def acceptance(self, game: Game, following: Record) -> Record | None:
        """A yes that only the new rules ask for, if it leads straight to the save's next decision."""
        yes = self._asking(self._composition, game) and _yes(game)
        if not yes or following.name in game.legal_moves():
            return None
        after = game.clone()
        with suppress(RulesError):
            after.apply(yes)
            forced = [(record.seat, record.name) for record in _decisions(records_since(after, game))[1:]]
            if (following.seat, following.name) in (forced or [(after.current_player, m) for m in after.legal_moves()]):
                return Record("move", game.current_player, str(yes))
        return None

    def is_gone(self, game: Game, number: int) -> bool:
        """Whether a saved decision was asked in corrected steps, and the game's isn't, whatever its moves' names."""
        return number in self._met and self._asking(self._composition, game) != self._met[number]

    def met(self, game: Game, number: int) -> str:
        """A sentence on the erratum that keeps a saved decision from being made in this game; empty if none does."""
        erratum = self._met.get(number) or self._asking(self._composition, game)
        return f"The game was saved before a correction to its rules: {erratum.words}" if erratum else ""

    def _asking(self, composition: Composition, game: Game) -> Erratum | None:
        if game.is_over or not self.new:
            return None
        at = game.machine.points[game.position.stack[0][0]].span
        for erratum in self.new:
            steps = node_at(composition.tree, erratum.keys)
            spans = [node.span for _, node in walk(steps)] if steps else []
            if any(span.file == at.file and span.start <= at.start < span.end for span in spans):
                return erratum
        return None


def _decisions(history: Iterable[Record]) -> list[Record]:
    return [record for record in history if record.sort != "chance"]


def _yes(game: Game) -> str:
    """The move that accepts, if the decision is a plain yes or no."""
    moves = game.legal_moves()
    return moves[0] if len(moves) == 2 and moves[1].declines else ""
