import json

MODULE = """\
components:
  fruit: [plum]
  tree:
    ash: {price: 1 plum}
rules:
  tax: after gain fruit do lose 1 point
patch:
  values.basket: 4
extend:
  phases.setup: [say "Go"]
remove: [components.tree.oak.copies]
"""


def test_changes_are_told_by_path(bench):
    bench.module(MODULE)
    found = json.loads(bench("diff orchard -m mine.yaml --format json").out)
    assert {each["path"]: each["sort"] for each in found["changes"]} == {
        "components.fruit.mine/plum": "added",
        "components.tree.mine/ash": "added",
        "components.tree.oak.copies": "removed",
        "rules.mine/tax": "added",
        "values.basket": "changed",
        "phases.setup.do.2": "added",
    }
    assert [(each["target"], each["owner"]) for each in found["hooks"]] == [("gain fruit", "mine/tax")]
    assert "~ values.basket: 2 → 4  (mine.yaml:11)" in bench("diff mine.yaml").out


def test_the_rules_that_range_over_a_larger_set_are_listed(bench):
    bench.module(MODULE)
    reached = json.loads(bench("diff mine.yaml --format json").out)["reached"]
    assert {(each["set"], each["path"]) for each in reached} == {
        ("fruit", "components.tree.elm"),
        ("tree", "values.saplings"),
        ("tree", "phases.setup"),
    }


def test_with_a_variant_the_modules_go_to_both_sides(bench):
    bench.module(MODULE)
    assert bench("diff orchard -m mine.yaml --variant-set values.basket=5").out == "~ values.basket: 4 → 5  (--set)\n"


def test_there_must_be_something_to_compare(bench):
    bench.module("")
    assert bench("diff orchard").code == 2
    assert bench("diff mine.yaml").out == "No rule differs.\n"


def test_a_reached_rule_is_quoted_without_the_yaml_around_it(bench):
    bench.module(MODULE)
    text = bench("diff mine.yaml").out
    assert "components.tree.elm: `any 2 of fruit`  (" in text
    assert "values.saplings: `every tree`  (" in text
