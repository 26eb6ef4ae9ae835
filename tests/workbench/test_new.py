import re
from pathlib import Path

import pytest

import riad
from riad.composition import catalogue
from shipped import random_positions


@pytest.mark.parametrize("game", [info.name for info in catalogue()])
def test_a_new_module_passes_its_scenarios_and_its_ideas_work(bench, game):
    assert bench(f"new module house-rules --game {game}").code == 0
    assert bench("test house-rules.yaml").out.endswith("2 scenarios: 2 passed, 0 failed\n")
    module = Path("house-rules.yaml")
    module.write_text(re.sub("(?m)^# ", "", module.read_text()))
    assert riad.load(game, [module]).warnings == []


def test_a_new_game_is_complete_and_takes_modules(bench):
    assert bench("new game games/bazaar").code == bench("new module extra --game games/bazaar").code == 0
    assert bench("validate games --strict").code == 0
    assert bench("test games/bazaar").out.endswith("5 scenarios: 5 passed, 0 failed\n")
    assert max(random_positions(riad.load("games/bazaar").new_game(seed=1, invariants=True), 1)[-1].scores) > 0


def test_nothing_is_overwritten(bench):
    bench.write("mine-scenarios.yaml", "precious")
    assert bench("new module mine --game kuhn-poker").code == bench("new game orchard").code == 2
    assert Path("mine-scenarios.yaml").read_text() == "precious"
    assert sorted(path.name for path in Path().rglob("*.yaml")) == ["game.yaml", "mine-scenarios.yaml"]


@pytest.mark.parametrize("line", ["module mine", "module all --game asara", "module gems --game marrakesh", "game a:b"])
def test_a_request_that_cant_work_is_refused(bench, line):
    assert bench(f"new {line}").code == 2
