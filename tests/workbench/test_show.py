import json

import pytest
import yaml


def test_each_value_has_the_file_and_line_that_set_it(bench):
    bench.module("patch:\n  components.tree.oak.copies: 5\n")
    lines = [" ".join(line.split()) for line in bench("show orchard components.tree.oak -m mine.yaml").out.splitlines()]
    assert "copies: 5 # mine.yaml:5" in lines
    at = lines.index(f"price: 1 apple # orchard/game.yaml:{bench.line('oak:')}")
    assert lines[at - 1] == "# assumed: Not legible."


def test_the_whole_listing_is_yaml(bench):
    shown = yaml.safe_load(bench("show orchard --all").out)
    assert shown["values"]["basket"] == 2
    assert shown["actions"]["plant_tree(tree)"].splitlines()[1] == "move tree to my garden"
    assert shown["components"]["tree"]["elm"]["rules"] == ["modify basket add 1"]


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("bounty", {"values.bounty.is": "3"}),
        ("tree.*.price", {"components.tree.oak.price": "1 apple", "components.tree.elm.price": "any 2 of fruit"}),
        ("oak.copies", {"components.tree.oak.copies": "2"}),
    ],
)
def test_a_path_may_leave_out_its_section(bench, path, expected):
    found = json.loads(bench(f"show orchard {path} --format json").out)["values"]
    assert {each["path"]: each["value"] for each in found} == expected


@pytest.mark.parametrize("path", ["values.baskte", "baskte"])
def test_a_misspelt_path_gets_a_suggestion(bench, path):
    ran = bench(f"show orchard {path}")
    assert (ran.code, "did you mean `basket`?" in ran.err) == (2, True)


def test_hook_points_have_parameters_hooks_and_users(bench):
    points = {
        each["target"]: each for each in json.loads(bench("show orchard --hooks --format json").out)["hook_points"]
    }
    assert [hook["owner"] for hook in points["basket"]["hooks"]] == ["tree.elm"]
    assert [user["path"] for user in points["basket"]["users"]] == ["choices.turn.options.pick"]
    assert points["plant_tree"]["parameters"] == ["tree: tree"]
    assert "modify cost of plant_tree" in points["plant_tree"]["forms"]
    assert points["gain pear"]["parameters"] == ["what: fruit", "amount: number"]


def test_every_form_that_is_listed_can_be_written(bench):
    points = json.loads(bench("show orchard --hooks --format json").out)["hook_points"]
    rules = []
    for form in (form for point in points for form in point["forms"]):
        form = form.replace("NAME", "rest").replace("COST", "1 pear")
        rules.append(f"{form} to value" if form.startswith("modify") else f"{form.split('/')[-1]} do nothing")
    bench.module("rules:\n" + "".join(f"  r{at}: {rule}\n" for at, rule in enumerate(rules)))
    assert len(rules) > 25
    assert bench("show orchard basket -m mine.yaml")[::2] == (0, "")


def test_a_zone_comes_with_its_users(bench):
    assert "# nursery is used by: phases.setup, choices.turn.options.plant" in bench("show orchard nursery").out
