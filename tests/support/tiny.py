"""Tiny games, written in a test and held in memory. Each has the pieces of `KIT` besides its own."""

from textwrap import dedent, indent

import pytest

from referee import assert_same_moves
from riad import Rules, RulesError
from riad.composition.bundle import Bundle, RulesFile
from riad.locations import grammar_dir
from riad.reading import Scalar

LIBRARY = RulesFile("library.yaml", (grammar_dir() / "library.yaml").read_text(encoding="utf-8"))
KIT = """\
format: 1
enums:
  colour: [red, green, blue]
kinds:
  fruit: {counted: true}
  card: {fields: {rank: number}}
  charm: {}
components:
  fruit: [apple, pear, plum]
  card: {jack: {rank: 1}, queen: {rank: 2}, king: {rank: 3}, ace: {rank: 4}}
zones:
  deck: {of: card, visible: nobody, ordered: true}
  hand: {of: card, per: player, visible: owner}
  row: {of: card, ordered: true}
  worn: {of: charm, per: player, active: true}
  pocket: {of: charm, per: player}
  altar: {of: charm, active: true}
state:
  n: number
"""


def rules_of(steps=None, sections="", *, players=2, modules=None):
    """Play consists of the steps, with player 1 acting. Without steps, the sections give the phase `play`."""
    head = f"format: 1\ngame: tiny\nplayers: {players}\ninclude: [kit.yaml, steps.yaml]\n"
    play = "" if steps is None else "phases:\n  play: |\n    as player1\n" + indent(dedent(steps).strip(), " " * 6)
    parts = (RulesFile("kit.yaml", KIT), RulesFile("steps.yaml", f"format: 1\n{play}\n"))
    files = tuple(
        RulesFile(f"{name}.yaml", f"format: 1\nmodule: {name}\ngame: tiny\n{dedent(text)}")
        for name, text in (modules or {}).items()
    )
    return Rules(Bundle(RulesFile("game.yaml", head + dedent(sections)), parts, files, LIBRARY))


class Table:
    """A logged game, with short ways to move in it and to ask about it.

    The referee checks every decision, and a game without a log must play the same game.
    """

    def __init__(self, rules, seed=1, players=None):
        self.rules, self.seed = rules, seed
        self.game = rules.new_game(players, seed, log=True, invariants=True)
        self._positions = [self.game.clone()]
        self._twin = rules.new_game(players, seed)
        self.play()

    def play(self, *moves):
        for move in moves:
            self.game.apply(move)
            self._twin.apply(move)
            self._positions.append(self.game.clone())
        assert (self._twin.view(None), self._twin.history) == (self.game.view(None), self.game.history)
        assert_same_moves(self.rules, self.seed, self._positions)
        return self

    @property
    def moves(self):
        return self.game.legal_moves()

    @property
    def said(self):
        return [line.text for line in self.game.log() if line.sort == "say"]

    def log(self, seat=None):
        return "\n".join(line.text for line in self.game.log(seat))

    def value(self, expression, seat=0):
        """The expression's value now, as the language would write it."""
        value, type_ = self.rules.phrases.value(Scalar.standalone(expression, "test"), self.game.position.state, seat)
        return self.rules.model.spell(value, type_)

    def fruit(self, seat=0):
        """Apples, pears and plums."""
        held = self.game.view(None)["seats"][seat]
        return held["apple"], held["pear"], held["plum"]


def start(steps=None, sections="", *, seed=1, **rest):
    return Table(rules_of(steps, sections, **rest), seed)


def faults(steps=None, sections="", **rest):
    """What is wrong with the rules, found on loading."""
    with pytest.raises(RulesError) as caught:
        rules_of(steps, sections, **rest)
    return caught.value.diagnostics


def fault(steps=None, sections="", **rest):
    (only,) = faults(steps, sections, **rest)
    return only


def fault_in_play(steps=None, sections="", **rest):
    """The fault that stops the game before its first decision, with a log or without."""
    rules, found = rules_of(steps, sections, **rest), []
    for log in (False, True):
        with pytest.raises(RulesError) as caught:
            rules.new_game(seed=1, log=log)
        found += caught.value.diagnostics
    assert len(found) == 2 and found[0].code == found[1].code
    return found[1]


def blamed(diagnostic):
    """The code, and the text over the caret."""
    return diagnostic.code, diagnostic.span.text
