"""Marrakesh's modules together. tools/module_sets.py plays every set; this plays a sample that holds every pair."""

import importlib.util
import re
import shutil
import sys
from functools import cache
from itertools import combinations
from pathlib import Path

import pytest
import yaml

import riad
from riad.composition import catalogue, game_info
from riad.composition.shapes import MARK_SORTS
from shipped import load

ROOT = Path(__file__).parents[1]
spec = importlib.util.spec_from_file_location("module_sets", ROOT / "tools" / "module_sets.py")
module_sets = sys.modules["module_sets"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(module_sets)

MARRAKESH = game_info("marrakesh")
NAMES = sorted(module.name for module in MARRAKESH.modules)
LEGAL_SETS = module_sets.legal_sets(MARRAKESH)
FULLEST = [tuple(name for name in NAMES if name != left_out) for left_out in ("closed-madrasa", "second-hand")]


def test_192_sets_are_legal():
    assert len(NAMES) == 8
    assert len(set(LEGAL_SETS)) == 192
    assert not any({"closed-madrasa", "second-hand"} <= set(modules) for modules in LEGAL_SETS)


def test_the_sample_holds_every_legal_pair():
    def pairs(sets):
        return {pair for modules in sets for pair in combinations(modules, 2)}

    assert set(FULLEST) <= set(LEGAL_SETS)
    assert pairs(FULLEST) == pairs(LEGAL_SETS)
    assert len(pairs(FULLEST)) == 8 * 7 // 2 - 1


def sampled_trials():
    trials = [module_sets.Trial("marrakesh", modules) for modules in FULLEST]
    side_b = module_sets.sides("marrakesh", FULLEST[1])[1]
    return list(module_sets.batches([*trials, side_b], games=1, seed=0))


@pytest.mark.parametrize("trial", sampled_trials(), ids=str)
def test_a_set_validates_and_plays_to_the_end_for_each_player_count(trial):
    assert module_sets.carry_out(trial) == module_sets.Outcome(finished=3, faults=[])


def test_the_closed_madrasa_is_refused_with_the_shop():
    with pytest.raises(riad.RulesError, match="The shop trades in scroll tiles, and the closed madrasa has none"):
        riad.load("marrakesh", ["second-hand", "closed-madrasa"])


def test_files_copied_elsewhere_and_named_in_reverse_give_the_same_games(tmp_path):
    """With the closed madrasa. test_properties.py shuffles the set that has the shop."""
    modules, copies = FULLEST[1], []
    for number, name in enumerate(reversed(modules)):
        (tmp_path / str(number)).mkdir()
        copies.append(shutil.copy(MARRAKESH.folder / "modules" / f"{name}.yaml", tmp_path / str(number) / "mine.yaml"))
    by_path, by_name = riad.load("marrakesh", copies), load("marrakesh", modules)
    ours, theirs = (module_sets.play_at_random(rules.new_game(4, 5), 5) for rules in (by_name, by_path))
    assert ours.is_over
    assert (ours.history, ours.view(None)) == (theirs.history, theirs.view(None))


@pytest.fixture
def small_game(tmp_path):
    (tmp_path / "modules").mkdir()
    (tmp_path / "game.yaml").write_text(
        "format: 1\ngame: small\nplayers: {min: 1, max: 2}\nvalues: {prize: 1}\n"
        "phases: {play: for each player do turn}\nprocedures: {turn: gain prize points}\n"
        "invariants: {modest: my points < 5}\n"
    )

    def with_modules(**bodies):
        for name, body in bodies.items():
            (tmp_path / "modules" / f"{name}.yaml").write_text(f"format: 1\nmodule: {name}\ngame: small\n{body}\n")
        return str(tmp_path)

    return with_modules


def test_the_tool_keeps_to_requirements_and_conflicts(small_game, capsys):
    game = small_game(one="conflicts: [two]", two="", three="requires: [two]")
    assert module_sets.legal_sets(game_info(game)) == [(), ("one",), ("two",), ("three", "two")]
    assert module_sets.main([game, "--games", "30", "--jobs", "1"]) == 0
    assert "games played to the end: 240, faults: 0" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("patch: {values.prize: 9}", "modest"),
        ("patch: {values.prize: nonsense}", "nonsense"),
        ("patch: {procedures.turn: while true do either gain 0 points or nothing}", "doesn't end"),
    ],
)
def test_the_tool_names_a_set_that_fails(small_game, capsys, body, words):
    assert module_sets.main([small_game(faulty=body), "--jobs", "1"]) == 1
    output = capsys.readouterr().out
    assert "-m faulty" in output and words in output


def test_an_interrupted_run_says_how_far_it_came(small_game, capsys, monkeypatch):
    def interrupt(trial):
        raise KeyboardInterrupt

    monkeypatch.setattr(module_sets, "carry_out", interrupt)
    assert module_sets.main([small_game(), "--jobs", "1"]) == 130
    assert capsys.readouterr().out == "stopped early; games played to the end: 0, faults: 0\n"


def mentions(path, names):
    """The names that stand in the file, also in the plural or as a part of `NorthGate` or `north_gate`."""
    text = re.sub("(?<=[a-z])(?=[A-Z])", "_", path.read_text("utf-8", errors="replace")).lower()
    return {name for name in names if name in text and re.search(f"(?<![a-z]){name}s?(?![a-z])", text)}


@pytest.mark.parametrize("info", catalogue(), ids=lambda info: info.name)
def test_a_games_own_files_name_no_module(info):
    names = {module.name for module in info.modules} - {*EVERYDAY.split()}
    assert {path.name: found for path in info.folder.glob("*.yaml") if (found := mentions(path, names))} == {}


# What a shipped game happens to call something, and any program might.
EVERYDAY = """
    action area audience base batch card colour date display figure gate gift guard half hand left level line link
    middle pile purse random resource right row screen scroll section segment setting shape shelf side site slot space
    square store window cell covering dearest direction familiar hex single trunk
    corner deck field path played throw trade
    beige black blue brown green grey orange pink purple red turquoise white yellow
"""


@cache
def game_words():
    """The names of the shipped games and modules, and of their kinds, enums, components and zones."""
    names = set()
    for info in catalogue():
        names |= {info.name, *(module.name for module in info.modules)}
        for path in (*info.folder.glob("*.yaml"), *info.folder.glob("modules/*.yaml")):
            sections = yaml.load(path.read_text("utf-8"), yaml.BaseLoader)
            names.update(*(sections.get(section, ()) for section in ("enums", "kinds", "zones")))
            names.update(*sections.get("components", {}).values())
            for enum in sections.get("enums", {}).values():
                names.update(enum["members"] if isinstance(enum, dict) else enum)
    everyday = [*EVERYDAY.split(), *MARK_SORTS]
    return {name for name in names if re.fullmatch("[a-z_-]{3,}", name) and name.removesuffix("s") not in everyday}


def test_the_search_for_game_words_finds_them(tmp_path):
    path = tmp_path / "leaky.py"
    path.write_text("class KeshiBag:  # Dinars, in tic-tac-toe\n    oil_lamp = undaggered = ASARA\n")
    assert mentions(path, game_words()) == {"keshi", "dinar", "tic-tac-toe", "oil_lamp", "asara"}


def test_the_interpreter_and_the_grammar_hold_no_word_of_a_game():
    files = [path for folder in ("interpreter/riad", "grammar") for path in (ROOT / folder).rglob("*.*")]
    sources = [path for path in files if path.is_file() and path.suffix != ".pyc"]
    assert len(sources) > 100
    without_plural = {"grain", "lumber", "money", "ore", "water", "wool"}  # a fact of English
    found = {path.name: words for path in sources if (words := mentions(path, game_words()))}
    assert found == {"english.yaml": without_plural}
