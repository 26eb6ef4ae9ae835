"""Small games whose answers can be worked out by hand."""

import os
from contextlib import nullcontext
from textwrap import dedent

from riad.bots import lineup
from riad.lab.experiment import Arm, Experiment
from riad.lab.python_games import play_games
from riad.lab.runner import conduct

# Each player throws a die, and player 1 adds the bonus.
DUEL = """\
format: 1
game: duel
players: 2
options:
  sides: {default: 6, min: 0}
  bonus: {default: 0}
phases:
  play: |
    for each player do throw
    as player1 do gain bonus points for "bonus"
procedures:
  throw: |
    roll pips from 1..sides
    gain pips points for "die"
"""
OTHER_DICE = """\
patch:
  procedures.throw: |
    roll eyes from 1..sides
    gain eyes points for "die"
"""
# The second roll has nothing to roll from after a 1, which comes in 11 games of 36.
SHORT = "patch: {procedures.throw: 'roll pips from 1..sides, roll x from 1..pips - 1, gain pips points'}"

# Player 1 picks one of two charms, and player 2 must take the other. Then there are three rounds of 1 point each.
FAIR = """\
format: 1
game: fair
players: 2
kinds:
  coin: {counted: true}
  charm: {fields: {prize: {type: effect, default: nothing}}}
  stone: {}
  weather: {}
components:
  coin: [florin]
  charm:
    gold: {prize: gain 10 points}
    tin: {prize: gain 1 point}
    lamp: {rules: modify income add 2}
    purse: {prize: gain 4 points}
    curse: {prize: lose 3 points}
  stone:
    pebble: {copies: 2}
  weather: [rain]
zones:
  stall: {of: charm}
  worn: {of: charm, per: player, active: true}
  bag: {of: stone, per: player}
  inlay: {of: stone, per: charm}
values:
  income: 1
phases:
  setup: move [gold, tin] to stall
  play: |
    for each player do shop
    repeat 3 times round
    for each player do gain 7 * my florins + 5 * count(my bag) points for "savings"
  round: for each player do gain income points for "income"
actions:
  shop: |
    choose charm from stall
    wear(charm)
    if charm is gold then move pebble to inlay[charm]
procedures:
  admire(charm): say "{charm}"
  wear(charm): |
    move charm to my worn
    charm.prize
"""


# Four rounds of one job each. Digging brings 6 points on average, and weaving 1. A coin is 2 points at the end, and a
# loom 2 in each round, so it is worth 4 coins. Nobody can buy anything.
WORKSHOP = """\
format: 1
game: works
players: 2
kinds:
  money: {counted: true}
  tool: {fields: {price: cost, yield: {type: number, default: 0}}}
components:
  money: [coin, button]
  tool:
    loom: {price: 1 coin, yield: 2}
    kiln: {price: 6 coins, yield: 3}
    plough: {price: 9 coins, yield: 1}
    idol: {price: 1 button, yield: -1}
    vase: {price: 0 coins}
zones:
  shed: {of: tool, per: player}
phases:
  play: |
    repeat 4 times day
    for each player do gain 2 * my coins points for "coins"
  day: |
    for each player do job
    for each player do for each tool in my shed
      roll luck from -1..1
      gain tool.yield + luck points for "tools"
choices:
  job:
    options:
      dig: {do: mine}
      weave: {do: gain 1 point and 1 button}
      idle: {do: lose 1 point}
actions:
  mine: |
    roll ore from 4..8
    gain ore points for "ore"
"""


def write_game(folder, text):
    folder.mkdir(exist_ok=True)
    (folder / "game.yaml").write_text(text, encoding="utf-8")
    return folder


def write_module(folder, name, game, text):
    path = folder / f"{name}.yaml"
    path.write_text(f"format: 1\nmodule: {name}\ngame: {game}\n{dedent(text)}", encoding="utf-8")
    return path


def at_random(base, *variants, **rest):
    arms = (Arm("base", base), *(Arm(f"variant {at}", rules) for at, rules in enumerate(variants, 1)))
    return Experiment(arms, (lineup(base, "random"),), **rest)


def dies_in_game_2(rules, players, seeds, *rest):
    """An engine that ends its process."""
    if 2 in seeds:
        os._exit(1)
    return play_games(rules, players, seeds, *rest)


class Unseen:
    """Progress that shows nothing, and only calls `updated` with the number of games played."""

    def __init__(self, updated=lambda done: None):
        self.updated = updated

    def update(self, done, total):
        self.updated(done)

    def status(self, text):
        return nullcontext()

    def remark(self, text):
        pass


def run(sort, experiment, games, progress=None, **how):
    """The findings of a Summary or of Differences, and how the run went."""
    tally = sort(experiment)
    course = conduct(experiment, games, tally, progress or Unseen(), **how)
    return tally.data(), course
