"""Planted faults are found, with their places and a scenario that shows them. Sound rules pass."""

import json
from pathlib import Path
from textwrap import dedent

import pytest

import riad
from riad.cli import main
from riad.lab.check.exploring import Explorer
from riad.lab.check.gifts import Gifts
from riad.lab.check.searching import search
from riad.lab.check.steering import Plan
from shipped import load
from tiny import rules_of

PLANTED = Path(__file__).parents[3] / "tools" / "planted" / "faults"
GAME = """
    format: 1
    game: orchard
    players: {min: 2, max: 3}
    kinds: {fruit: {counted: true}, tree: {}}
    components:
      fruit: [apple, pear]
      tree: {oak: {rules: after harvest do gain 1 pear}, elm: {rules: after harvest do gain 1 point}}
    zones: {nursery: {of: tree}, garden: {of: tree, per: player, active: true}}
    phases: {setup: move every tree to nursery, play: repeat 4 times for each player do turn}
    procedures: {harvest: gain 2 apples}
    actions: {sell: "pay 2 apples, gain 1 point"}
    invariants: {few_pears: my pears <= 4}
    choices:
      turn:
        options:
          pick: harvest
          plant: choose tree from nursery, pay 2 apples, move tree to my garden
          market: may repeat sell
"""
FAULTS = {
    "stuck": "procedures.harvest: 'gain 2 apples, if my apples > 5 then choose tree from my garden, say \"{tree}\"'",
    "runaway": "components.tree.oak.rules: after gain apple do gain 1 pear\n"
    "  components.tree.elm.rules: after gain pear do gain 1 apple",
    "broken-invariant": "components.tree.oak.rules: after harvest do gain 3 pears",
    "play-fault": "components.tree.elm.rules: after harvest do gain (6 / my pears rounded down) points",
    "endless-turn": "components.tree.oak.rules: after sell do gain 1 apple\n"
    "  components.tree.elm.rules: after sell do gain 1 apple",
}


@pytest.fixture
def orchard(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("orchard").mkdir()
    Path("orchard/game.yaml").write_text(dedent(GAME))


def plant(patch):
    Path("mine.yaml").write_text(f"format: 1\nmodule: mine\ngame: orchard\npatch:\n  {patch}\n")


def checked(capsys, *more):
    code = main(["check", "orchard", "--jobs", "1", "--format", "json", *more])
    return code, json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("code", FAULTS)
def test_a_planted_fault_is_found_and_reproduced(orchard, capsys, code):
    plant(FAULTS[code])
    exit_code, data = checked(capsys, "-m", "mine.yaml")
    assert exit_code == 1 and {each["code"] for each in data["diagnostics"]} == {code}
    found = data["diagnostics"][0]
    assert code == "broken-invariant" or "mine.yaml" in json.dumps(found)
    assert main(["test", found["scenario"]]) == 1
    assert f"[{'unexpected' if code == 'endless-turn' else code}]" in capsys.readouterr().out


def test_a_scenario_passes_once_the_rules_are_mended(orchard, capsys):
    plant(FAULTS["play-fault"])
    scenario = checked(capsys, "-m", "mine.yaml")[1]["diagnostics"][0]["scenario"]
    plant(FAULTS["play-fault"].replace("my pears", "max(1, my pears)"))
    assert main(["test", scenario]) == 0


def test_a_fault_that_needs_gifts_and_comes_after_the_last_turn_is_reproduced(orchard, capsys):
    Path("mine.yaml").write_text(
        "format: 1\nmodule: mine\ngame: orchard\n"
        "procedures: {reckon: 'if my apples > 20 then gain (1 / (my pears - my pears) rounded down) points'}\n"
        "extend: {phases.play: [for each player do reckon]}\n"
    )
    found = checked(capsys, "-m", "mine.yaml", "--games", "30")[1]["diagnostics"][0]
    assert found["gifts"] and "run: reckon" in Path(found["scenario"]).read_text()
    assert main(["test", found["scenario"]]) == 1 and "divides by 0" in capsys.readouterr().out


def test_a_fault_in_the_setup_is_reproduced(orchard, capsys):
    plant("phases.setup: move every tree to nursery, for each player do deal 1 from nursery to my garden")
    (found,) = checked(capsys, "-m", "mine.yaml")[1]["diagnostics"]
    assert (found["code"], found["players"]) == ("play-fault", 3)
    assert main(["test", found["scenario"]]) == 1 and "runs short" in capsys.readouterr().out


def test_sound_rules_pass_and_an_idle_rule_is_a_warning(orchard, capsys):
    assert checked(capsys, "--games", "40")[1]["diagnostics"] == []
    plant("components.tree.elm.rules: after harvest when my pears > 99 do gain 1 point")
    exit_code, data = checked(capsys, "-m", "mine.yaml", "--games", "40")
    assert exit_code == 0 and not list(Path().rglob("fault-*"))
    assert [(each["code"], each["file"], each["line"]) for each in data["diagnostics"]] == [
        ("no-effect", "mine.yaml", 5)
    ]


def test_a_file_that_is_there_is_kept(orchard, capsys):
    plant(FAULTS["play-fault"])
    first = Path(checked(capsys, "-m", "mine.yaml")[1]["diagnostics"][0]["scenario"])
    first.write_text("my notes")
    assert main(["check", "orchard", "-m", "mine.yaml", "--jobs", "1"]) == 1
    assert first.read_text() == "my notes" and "fault-2-play-fault.yaml" in capsys.readouterr().out


def test_a_module_that_the_scenario_cannot_reach_is_named_in_the_command(orchard, capsys):
    plant(FAULTS["play-fault"])
    main(["check", "orchard", "-m", "mine.yaml", "--jobs", "1", "--scenarios", "orchard/found"])
    command = capsys.readouterr().out.partition("To see it: riad ")[2].splitlines()[0]
    assert main(command.split()) == 1 and "[play-fault]" in capsys.readouterr().out


def test_the_number_of_jobs_changes_nothing(orchard, capsys):
    plant(FAULTS["endless-turn"])
    options = ("-m", "mine.yaml", "--games", "30")
    assert checked(capsys, *options) == checked(capsys, *options, "--jobs", "2")


def test_gifts_reach_what_play_cannot(orchard, capsys):
    plant(FAULTS["play-fault"] + "\n  choices.turn.options.plant: require false")
    assert checked(capsys, "-m", "mine.yaml", "--games", "30", "--no-gifts")[0] == 0
    assert checked(capsys, "-m", "mine.yaml", "--games", "30")[1]["diagnostics"][0]["gifts"] > 0


@pytest.mark.parametrize(
    ("steps", "codes"),
    [
        ("may repeat gain 1 apple", ["endless-turn"]),
        ("gain 1 apple\nmay repeat either (pay 1 apple, gain 1 pear) or (pay 1 pear, gain 1 apple)", ["endless-turn"]),
        ("may repeat (roll x from 1..6, set n to x)", ["endless-turn"]),
        ("may repeat up to 300 times gain 1 apple", []),
        ("may repeat (require n < 300, add 1 to n)", []),
        ("gain 40 apples\nmay repeat either (pay 2 apples, gain 1 pear) or (pay 1 pear, gain 1 apple)", []),
        ("may repeat (require n is 0, with chance 1 in 6 do set n to 1)", []),
    ],
)
def test_only_loops_without_an_end_are_faults(steps, codes):
    found = search(rules_of(steps), games=14, gifts=False)
    assert sorted({fault.diagnostic.code for fault in found.seen.faults}) == codes


def test_whoever_plays_alone_may_put_the_end_off():
    sections = """
        phases: {play: for each player do while n < 3 do turn}
        choices: {turn: {options: {wait: nothing, work: add 1 to n}}}
    """
    assert not search(rules_of(None, sections, players=1), games=14).seen.faults


def test_scroll_46_lifting_the_once_of_the_alms():
    rules = riad.load("marrakesh", [PLANTED / "endless-turn_pair_alms.yaml"])
    pair = tuple(thing.id for thing in rules.model.pieces if thing.label in ("scroll.18", "scroll.46"))
    stocks = rules.model.kinds["resource"].ids
    plans = (Plan(0, seed, 2, Gifts((pair, ()), stocks, 5), 0, 0.1, {}, frozenset()) for seed in range(12))
    fault = next(fault for plan in plans for fault in Explorer(rules)(plan).faults).diagnostic
    assert fault.code == "endless-turn" and "scroll.18" in str([words for _, words in fault.related])


@pytest.mark.parametrize(
    ("game", "modules", "games"),
    [("marrakesh", ["all"], 2), ("asara", ["professional"], 2), ("kuhn-poker", [], 30), ("goofspiel", [], 6)],
)
def test_the_shipped_rules_have_no_faults(game, modules, games):
    assert not search(load(game, tuple(modules)), games=games).seen.faults


def test_warnings_about_shipped_rules_do_not_bury_those_about_a_users_module(tmp_path, capsys):
    module = tmp_path / "idle.yaml"
    module.write_text("format: 1\nmodule: idle\ngame: marrakesh\nrules: {never: after setup when 1 > 2 do nothing}\n")
    assert main(["check", "marrakesh", "-m", str(module), "--games", "1", "--players", "2", "--jobs", "1"]) == 0
    *shipped, more, own, _ = capsys.readouterr().out.splitlines()
    assert (len(shipped), "more in the shipped rules" in more, "`idle/never` never took effect" in own) == (
        10,
        True,
        True,
    )
