"""The tutorial is followed from top to bottom, and each recipe of the cookbook is proved by its scenario."""

import io
import re
import shlex
from pathlib import Path
from textwrap import indent

import pytest

from riad.cli import main
from riad.scenarios import read_scenarios, run_scenario
from riad.workbench.lints import lint
from riad.workbench.places import find_paths
from shipped import load

DOCS = Path(__file__).parents[1] / "docs"
TUTORIAL, COOKBOOK = ((DOCS / f"{name}.md").read_text(encoding="utf-8") for name in ("tutorial", "cookbook"))


def blocks(text):
    return re.findall(r"^```(\w*)\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


INTRODUCTION, *SECTIONS = COOKBOOK.split("\n## ")
MODULE_HEAD, SCENARIOS_HEAD = (text for _, text in blocks(INTRODUCTION))
RECIPES = {section.partition("\n")[0]: blocks(section) for section in SECTIONS if blocks(section)}


@pytest.fixture(autouse=True)
def _empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RIAD_DEBUG", "1")
    monkeypatch.setenv("COLUMNS", "120")


def edit(snippet):
    """A snippet's first line says whether it starts a file, adds to it, or replaces the line with its key."""
    heading, _, body = snippet.partition("\n")
    how, name = re.fullmatch(r"# (add to |change in |)(\S+)", heading).groups()
    if how == "add to ":
        body = Path(name).read_text(encoding="utf-8") + "\n" + body
    elif how == "change in ":
        key = re.escape(body.partition(":")[0])
        body, count = re.subn(rf"^{key}:.*\n", body, Path(name).read_text(encoding="utf-8"), flags=re.MULTILINE)
        assert count == 1
    else:
        body = snippet
    Path(name).write_text(body, encoding="utf-8")


def matches(shown, printed):
    pattern = ".*".join(re.escape(part) for part in re.split(r"\n?\.\.\.\n?", shown.strip()))
    return re.fullmatch(pattern, printed.strip(), re.DOTALL)


def test_the_tutorial_gives_the_output_that_it_shows(capsys, monkeypatch):
    for language, text in blocks(TUTORIAL):
        if language == "yaml":
            edit(text)
            continue
        assert language == "console" and text.startswith("$ ")
        for step in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
            command, _, shown = step.partition("\n")
            if command.startswith("riad check"):
                command = re.sub(r"--games \d+", "--games 2", command)
            program, *arguments = shlex.split(command + " --jobs 1" * ("--games" in command))  # the output is the same
            monkeypatch.setattr("sys.stdin", io.StringIO("quit\n"))
            code = main(arguments)
            out, err = capsys.readouterr()
            assert (program, code) == ("riad", int("error [" in shown)), command + err
            assert (out or err) and matches(shown, out or err), f"{command}\n{out}"


@pytest.mark.parametrize("title", RECIPES)
def test_a_recipe_does_what_its_scenario_says(title):
    (_, module), (_, scenarios) = RECIPES[title]
    Path("recipe.yaml").write_text(MODULE_HEAD + module, encoding="utf-8")
    Path("recipe-scenarios.yaml").write_text(SCENARIOS_HEAD + indent(scenarios, "  "), encoding="utf-8")
    read = read_scenarios(Path("recipe-scenarios.yaml"))
    results = [run_scenario(each) for each in read]
    assert [str(failure) for result in results for failure in result.failures] == []
    rules = results[0].rules
    assert [*rules.warnings, *lint(rules), *rules.try_setups()] == []
    assert not all(run_scenario(each, load("marrakesh")).passed for each in read), "it passes without the module"


def test_the_places_to_hook_exist():
    rules = load("marrakesh")
    names = re.findall(r"`(?:gain )?(\w+)`", "".join(re.findall(r"^\|.*", SECTIONS[0], re.MULTILINE)))
    assert names
    for name in names:
        assert find_paths(rules.composition.tree, name)
