"""The example modules play to the end, alone and together. Their scenarios are collected beside them."""

from pathlib import Path

import pytest

from riad.web.looks import Looks
from riad.workbench.lints import lint
from shipped import load, random_positions

EXAMPLES = {path.stem: path for path in sorted((Path(__file__).parents[1] / "examples").glob("*.yaml"))}
SOLO = EXAMPLES.pop("asara-solo")


def play(rules, players, seed):
    return random_positions(rules.new_game(players, seed, invariants=True), seed)[-1]


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_is_sound_by_itself(name):
    rules = load("marrakesh", (EXAMPLES[name],))
    assert [*rules.warnings, *lint(rules), *Looks(rules).faults, *rules.try_setups()] == []
    assert play(rules, max(rules.players), seed=1).winners


def test_five_play_with_every_module_and_score_for_salt_and_leather():
    rules = load("marrakesh", ("all", *EXAMPLES.values()))
    assert [*rules.warnings, *lint(rules), *rules.try_setups()] == []
    games = [play(rules, 5, seed) for seed in range(2)]
    reasons = {each.reason for game in games for seat in range(5) for each in game.points(seat) if each.points}
    assert {"salt", "leatherwork"} <= reasons


def test_the_solo_module_asks_only_the_one_player_and_the_automaton_builds():
    rules = load("asara", (SOLO,))
    assert [*rules.warnings, *lint(rules), *Looks(rules).faults, *rules.try_setups()] == []
    games = random_positions(rules.new_game(seed=1, invariants=True), 1)
    assert {game.current_player for game in games} == {0, None}
    assert "building" in {each.reason for each in games[-1].points(1)}
