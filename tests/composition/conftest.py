from itertools import permutations
from textwrap import dedent

import pytest

from riad.composition import compose
from riad.composition.paths import node_at
from riad.diagnostics import RulesError
from riad.reading import plain_data

GAME = """\
format: 1
game: orchard
players: {min: 2, max: 4}
enums:
  fruit: [apple, pear]
kinds:
  tree:
    fields:
      price: cost
      harvest: {type: effect, default: nothing}
components:
  tree:
    oak: {price: 1 apple, harvest: gain 1 pear}
    20: {price: 2 apples, rules: modify basket add 1}
zones:
  garden: {of: tree, per: player}
options:
  years: {default: 5, max: 9}
values:
  basket: 2
  seasons: [spring, summer]
  climb(steps as number): steps + 1
tables:
  worth: {by: fruit, type: number, rows: [1, 2]}
  grid: {by: [player_count, fruit], type: number, rows: {2: [1, 2], 3: [3, 4]}}
phases:
  play: turn
choices:
  turn:
    options:
      pick: gain 1 apple
"""


class Desk:
    """A small game in a temporary folder, with modules written beside it."""

    def __init__(self, folder):
        self.folder = folder
        self.game = folder / "orchard"
        self.write("orchard/game.yaml", GAME)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(dedent(text), encoding="utf-8")
        return path

    def add_to_game(self, text):
        self.write("orchard/game.yaml", GAME + dedent(text))

    def module(self, name, text="", folder="mods"):
        return self.write(f"{folder}/{name}.yaml", f"format: 1\nmodule: {name}\ngame: orchard\n{dedent(text)}")

    def compose(self, settings=None, **modules):
        """Composes in every order of the modules, and checks that the order changes nothing."""
        paths = [self.module(name, text) for name, text in modules.items()]
        first, *others = (compose(self.game, order, settings) for order in permutations(paths))
        assert all(repr(plain_data(other.tree)) == repr(plain_data(first.tree)) for other in others)
        return first

    def at(self, path, settings=None, **modules):
        node = node_at(self.compose(settings, **modules).tree, tuple(path.split(".")))
        return node and plain_data(node)

    def faults(self, settings=None, **modules):
        paths = [self.module(name, text) for name, text in modules.items()]
        found = []
        for order in (paths, paths[::-1]):
            with pytest.raises(RulesError) as caught:
                compose(self.game, order, settings)
            found.append(caught.value)
        assert str(found[0]) == str(found[1])
        return found[0].diagnostics

    def fault(self, settings=None, **modules):
        (fault,) = self.faults(settings, **modules)
        return fault

    def marks(self, sort="assumed", **modules):
        return sorted(mark.path for mark in self.compose(**modules).marks if mark.sort == sort)


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)
