from pathlib import Path

import pytest
import yaml

import riad
from riad.runtime.handouts import given
from riad.scenarios import read_scenarios, run_scenario, scenario_from
from shipped import load, random_positions, spread, tables


def rerun(text, path=Path("moment.yaml"), rules=None):
    return run_scenario(read_scenarios(path, text)[0], rules)


def body(text):
    (own,) = yaml.safe_load(text)["scenarios"].values()
    return own


@pytest.mark.parametrize("table", [table for table in tables() if table.values[0][2] == 2])
def test_random_moments_pass_as_scenarios_of_one_turn(table):
    name, modules, players = table
    rules = load(name, modules)
    positions = random_positions(rules.new_game(players, seed=players, log=True), seed=5)
    texts = [scenario_from(rules, game) for game in spread(positions, 6)]
    assert [rerun(text, rules=rules).failures for text in texts] == [[]] * len(texts)
    assert sum(body(text)["run"] == "setup, play" for text in texts) <= 1


def test_it_states_only_what_differs_from_set_up():
    rules = load("tic-tac-toe")
    game = rules.new_game(seed=1)
    game.apply("square b2")
    own = body(scenario_from(rules, game))
    assert (own["given"], own["as"], own["run"]) == ({"mark[b2]": "player1"}, "player2", "turn")


def test_the_end_of_a_game_finds_its_own_rules_and_settings():
    rules = riad.load("goofspiel", settings={"cards": 3})
    last = random_positions(rules.new_game(seed=2), seed=2)[-1]
    text = scenario_from(rules, last)
    assert rerun(text).failures == []
    assert not rerun(text.replace("cards: '3'", "cards: 4")).passed


def test_draws_are_fixed_and_modules_named(stall):
    (stall / "modules" / "luck.yaml").write_text(
        "format: 1\nmodule: luck\ngame: stall\nrules: {again: after turn.gamble do may gain 1 fig}"
    )
    rules = riad.load(stall, ["luck"])
    game = rules.new_game(seed=3)
    game.apply("gamble")
    text = scenario_from(rules, game)
    assert list(body(text)["chance"].values()) == [[game.scores[0]]]
    assert rerun(text.replace("seed: 3", "seed: 4"), stall / "scenarios" / "x.yaml").failures == []


def test_gifts_become_part_of_the_position(stall):
    rules = riad.load(stall)
    game = given(given(rules.new_game(seed=1, log=True), 0, "3 good.fig"), 0, "charm.bell to pocket")
    text = scenario_from(rules, game)
    assert body(text)["expect"]["player1.pocket"] == ["bell"]
    assert rerun(text, rules=rules).failures == []


def test_a_move_that_meets_a_fault_fails_until_the_rules_are_mended(stall):
    broken = riad.load(stall, settings={"choices.turn.options.work": "gain 50 points"})
    text = scenario_from(broken, broken.new_game(seed=1), then="work")
    assert [each.code for each in rerun(text, rules=broken).failures] == ["broken-invariant"]
    assert rerun(text, rules=riad.load(stall)).failures == []
