import textwrap

import pytest

from riad.scenarios import read_scenarios, run_scenario

STALL = """
format: 1
game: stall
players: {min: 1, max: 2}
kinds:
  good: {counted: true}
  charm:
    fields: {price: cost, blessing: {type: effect, default: nothing}}
components:
  good: [coin, fig]
  charm:
    bead: {copies: 3, price: 1 coin}
    bell: {price: 2 coins, rules: modify wage add 1}
    horn: {price: 9 coins, blessing: gain 3 points}
zones:
  bag: {of: charm, visible: nobody, ordered: true}
  table: {of: charm}
  pocket: {of: charm, per: player, visible: owner, active: true}
state:
  scratches: {type: number, per: charm}
values: {wage: 2}
rules:
  welcome: after setup do for each player do gain 2 coins
phases:
  setup: move every charm to bag, shuffle bag
  play: repeat 2 times for each player do turn
choices:
  turn:
    options:
      work: gain wage coins
      buy: |
        choose charm from table
        pay charm.price
        move charm to my pocket
        charm.blessing
        may "tip" pay 1 coin
      gamble: |
        roll die from 1..6
        gain die points
invariants:
  modest: my points < 50
"""


@pytest.fixture
def stall(tmp_path):
    """A small game's folder."""
    folder = tmp_path / "stall"
    for inner in ("scenarios", "modules"):
        (folder / inner).mkdir(parents=True)
    (folder / "game.yaml").write_text(STALL)
    return folder


@pytest.fixture
def write(stall):
    def written(body, head="", name="one"):
        path = stall / "scenarios" / f"{name}.yaml"
        own = textwrap.indent(textwrap.dedent(body).strip(), "    ")
        path.write_text(f"format: 1\ngame: stall\n{head}\nscenarios:\n  {name}:\n{own}\n")
        return path

    return written


@pytest.fixture
def run(write):
    return lambda body, head="": run_scenario(read_scenarios(write(body, head))[0])
