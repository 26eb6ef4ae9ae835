import json
import shutil
from pathlib import Path

from riad.locations import rulesets_dir

HEAD = "format: 1\nmodule: {}\ngame: goofspiel\n"


def faults(riad, line):
    ran = riad(f"validate {line} --format json")
    found = json.loads(ran.out)["diagnostics"]
    assert ran.code == int(any(each["severity"] == "error" for each in found))
    return [(Path(each["file"]).name, each["line"], each["code"]) for each in found if each["severity"] == "error"]


def test_three_keys_are_a_valid_module(riad):
    Path("bare.yaml").write_text(HEAD.format("bare"))
    assert faults(riad, "bare.yaml goofspiel") == []


def test_a_fault_is_shown_with_its_line(riad):
    Path("bad.yaml").write_text(HEAD.format("bad") + "values:\n  more: crads + 1\n")
    ran = riad("validate bad.yaml")
    assert ran.code == 1 and "bad.yaml:5:9" in ran.out and "^^^^^" in ran.out and "did you mean `cards`" in ran.out


def test_a_folder_is_checked_file_by_file(riad):
    Path("mods/deep").mkdir(parents=True)
    Path("mods/one.yaml").write_text(HEAD.format("one") + "pacth: {}\n")
    Path("mods/deep/two.yml").write_text("format: 1\nmodule: two\ngame: goofspeil\n")
    Path("mods/three.yaml").write_text("format: 1\ngame: goofspiel\nscenarios: 3\n")
    assert [fault[:2] for fault in faults(riad, "mods")] == [("two.yml", 3), ("one.yaml", 4), ("three.yaml", 3)]


def test_a_combination_is_checked(riad):
    for name, cards in (("one", 3), ("two", 4)):
        Path(f"{name}.yaml").write_text(HEAD.format(name) + f"patch:\n  options.cards: {cards}\n")
    assert faults(riad, "one.yaml two.yaml") == []
    assert len(faults(riad, "one.yaml -m two.yaml")) == 1


def test_the_set_up_is_tried_for_every_number_of_players(riad):
    Path("crowd.yaml").write_text("format: 1\nmodule: crowd\ngame: kuhn-poker\npatch:\n  players.max: 4\n")
    ran = riad("validate crowd.yaml")
    assert ran.code == 1 and "with 4 players" in ran.out and "with 3 players" not in ran.out


def test_a_file_that_its_game_leaves_out_is_pointed_out(riad):
    Path("mine").mkdir()
    shutil.copy(rulesets_dir() / "tic-tac-toe" / "game.yaml", "mine")
    Path("mine/extra.yaml").write_text("format: 1\nvalues: {three: 3}\n")
    assert faults(riad, "mine/extra.yaml") == [("extra.yaml", 1, "no-game")]


def test_other_programs_files_in_a_folder_are_passed_over(riad):
    Path("mkdocs.yml").write_text("site_name: Mine\nmarkdown_extensions: [!!python/name:toc]\n")
    Path("typo.yaml").write_text("format: 1\nmodule: typo\ngmae: goofspiel\n")
    assert {fault[0] for fault in faults(riad, ".")} == {"typo.yaml"}
    assert "mkdocs.yml: passed over" in riad("validate .").err
    assert faults(riad, "mkdocs.yml")


def test_a_star_stands_for_files_where_the_shell_leaves_it(riad):
    for name in ("one", "two"):
        Path(f"{name}.yaml").write_text(HEAD.format(name))
    assert riad("validate *.yaml").out == "one.yaml, two.yaml: no faults\n"


def test_annotations_give_paths_from_the_root_of_the_repository(riad, monkeypatch):
    for folder in (".git", "mods"):
        Path(folder).mkdir()
    monkeypatch.chdir("mods")
    Path("bad.yaml").write_text(HEAD.format("bad") + "values:\n  more: crads + 1\n")
    assert riad("validate bad.yaml --format github").out.startswith("::error file=mods/bad.yaml,line=5,")
