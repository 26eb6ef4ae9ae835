from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

import pytest

from riad.cli import main

GAME = """\
format: 1
game: orchard
title: Orchard
players: {min: 2, max: 4}
kinds:
  fruit: {counted: true}
  tree:
    fields:
      price: {type: cost, about: What planting it takes.}
      harvest: {type: effect, default: nothing}
components:
  fruit: [apple, pear]
  tree:
    oak: {copies: 2, price: 1 apple, harvest: gain bounty pears, assumed: {price: Not legible.}}
    elm: {price: any 2 of fruit, rules: modify basket add 1}
zones:
  nursery: {of: tree}
  garden: {of: tree, per: player, active: true}
values:
  basket: 2
  bounty: 3
  saplings: every tree
phases:
  setup: move saplings to nursery
  play: repeat 3 times for each player do turn
actions:
  plant_tree(tree): |
    pay tree.price
    move tree to my garden
    tree.harvest
choices:
  turn:
    options:
      pick: gain basket apples
      plant: choose tree from nursery, plant_tree(tree)
"""


class Ran(NamedTuple):
    code: int
    out: str
    err: str


class Bench:
    """A working folder with a small game in it."""

    def __init__(self, capsys):
        self._capsys = capsys
        self.write("orchard/game.yaml", GAME)

    def write(self, name, text):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(text if isinstance(text, bytes) else dedent(text).encode())

    def module(self, text):
        self.write("mine.yaml", f"format: 1\nmodule: mine\ngame: orchard\n{dedent(text)}")

    def line(self, text):
        return next(number for number, line in enumerate(GAME.splitlines(), 1) if text in line)

    def __call__(self, line):
        code = main(line.split())
        out, err = self._capsys.readouterr()
        return Ran(code, out.replace("orchard\\", "orchard/"), err)


@pytest.fixture
def bench(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RIAD_DEBUG", "1")
    return Bench(capsys)
