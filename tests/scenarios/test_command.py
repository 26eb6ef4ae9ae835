import json
import runpy
from pathlib import Path

import pytest

from riad.cli import main
from riad.composition import catalogue, game_info

BELL = "given: {my pocket: [bell]}\nmoves: [work]\n"


@pytest.fixture
def riad(capsys):
    def ran(*arguments):
        return main(["test", *map(str, arguments)]), "".join(capsys.readouterr())

    return ran


def uncovered(riad, target, *, must_pass=False):
    data = json.loads(riad(target, "--coverage", "--format", "json")[1])
    assert not must_pass or (data["passed"] and not data["failed"] and not data["diagnostics"]), riad(target)[1]
    coverage = data["coverage"]
    return {group["module"]: {item["name"] for item in group["uncovered"]} for group in coverage}


def test_a_failure_shows_the_line_the_values_and_the_log(riad, stall, write):
    write("moves: [work]\nexpect: {coins: 5}")
    write("expect: {coins: 2}", name="two")
    code, text = riad(stall)
    assert code == 1
    for part in ("one.yaml:7:", "expected 5, and it is 4", "Player 1 gains 2 coin", "2 scenarios: 1 passed, 1 failed"):
        assert part in text
    assert riad(stall, "-k", "TWO") == (0, "1 scenario: 1 passed, 0 failed\n")
    assert riad(stall, "--set", "values.wage=3")[0] == 0


def test_a_malformed_file_fails_and_the_others_still_run(riad, stall, write):
    write("expcet: {coins: 2}")
    write("expect: {coins: 2}", name="two")
    code, text = riad(stall)
    assert code == 1
    assert "1 passed, 0 failed; faults in 1 file" in text


def test_nothing_to_run_is_wrong_usage(riad, stall):
    assert [riad(target)[0] for target in (stall, stall / "nope.yaml", "no-such-game")] == [2, 2, 2]


def test_a_module_file_runs_the_scenarios_that_load_it(riad, stall, write):
    (module := stall / "modules" / "rich.yaml").write_text("format: 1\nmodule: rich\ngame: stall")
    write("modules: rich\nexpect: {wage: 2}")
    write("expect: {wage: 99}", name="two")
    assert riad(module) == (0, "1 scenario: 1 passed, 0 failed\n")


def test_coverage_counts_only_what_follows_the_given_of_a_passing_scenario(riad, stall, write):
    (stall / "modules" / "tax.yaml").write_text("format: 1\nmodule: tax\ngame: stall\nrules: {due: modify wage to 0}")
    write("given: {do: horn.blessing}\nexpect: {points: 3}")
    write(BELL + "change: {coins: 99}", name="two")
    everything = {"welcome", "charm.bead", "charm.bell", "charm.horn", "charm.horn.blessing"}
    assert uncovered(riad, stall) == {None: everything, "tax": {"tax/due"}}
    write(BELL + "change: {coins: 3}", name="two")
    write("run: setup\nexpect: {coins: 2}", name="three")
    assert uncovered(riad, stall)[None] == everything - {"charm.bell", "welcome"}


@pytest.mark.parametrize("game", [info.name for info in catalogue() if info.name not in ("asara", "marrakesh")])
def test_a_shipped_game_passes_its_scenarios(riad, game):
    code, text = riad(game)
    assert code == 0 and " 0 failed" in text, text


@pytest.mark.parametrize("game", ["asara", "marrakesh"])
def test_a_published_game_is_covered(riad, game):
    parts = [None, *(module.name for module in game_info(game).modules)]
    assert uncovered(riad, game, must_pass=True) == {part: set() for part in parts}


def test_mutation_finds_a_rule_that_takes_effect_and_is_not_tested(stall, write, capsys):
    mutate = runpy.run_path(str(Path(__file__).parents[2] / "tools" / "mutate_rules.py"), run_name="mutate")["main"]
    write(BELL + "to_move: player2")
    write("run: horn.blessing\nexpect: {points: 3, coins: 2}", name="two")
    assert mutate([str(stall)]) == 1
    assert [line.split(": ")[1] for line in capsys.readouterr().out.splitlines()[:-1]] == ["charm.bell"]
    write(BELL + "change: {coins: 3}")
    assert mutate([str(stall)]) == 0


def test_a_plain_field_counts_as_read_where_another_members_is_a_formula(riad, stall, write):
    game = stall / "game.yaml"
    game.write_text(game.read_text().replace("price: 9 coins", "price: wage coins"))
    write("run: nothing\nexpect: {sum(total(charm.price) for charm in every charm): 7}")
    assert uncovered(riad, stall)[None] == {"welcome", "charm.bell", "charm.horn.blessing"}
