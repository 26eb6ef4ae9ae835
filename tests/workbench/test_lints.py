import json

import pytest

from riad.cli import validate
from riad.composition import catalogue
from riad.workbench.lints import lint
from shipped import load


def codes(bench, module):
    bench.module(module)
    return [each["code"] for each in json.loads(bench("validate mine.yaml --format json").out)["diagnostics"]]


@pytest.mark.parametrize(
    ("condition", "can_hold"),
    [
        ("my apples > 2 and my apples < 3", False),
        ("my apples > 2 and my apples < 4", True),
        ("my apples > 5 and my pears < 3", True),
        ("my apples < 0", False),
        ("my points < 0", True),
        ("0 > count(nursery)", False),
        ("player_count is 5", False),
        ("player_count is 5 or my apples is 1", True),
        ("player_count is not 2", True),
        ("basket is not basket", False),
        ("basket is 7", True),
        ("first(nursery) is oak and first(nursery) is elm", False),
        ("first(nursery) is oak and first(nursery) is first(my garden)", True),
        ("can turn.plant and not can turn.plant", False),
        ("not (my apples < 0)", True),
    ],
)
def test_a_condition_is_warned_of_only_if_it_cant_hold(bench, condition, can_hold):
    found = codes(bench, f"rules:\n  extra: after turn when {condition} do gain 1 pear")
    assert found == ([] if can_hold else ["never-true"])


@pytest.mark.parametrize(
    ("module", "expected"),
    [
        ("procedures: {rest: gain 1 pear}", ["never-used"]),
        ("procedures: {rest: gain 1 pear}\nrules: {more: after rest do gain 1 pear}", ["never-used"]),
        ("values: {lots: 4}\npatch: {components.tree.oak.copies: lots}", []),
        ("values: {lots: 4}\nwith: {bees: {rules: {more: modify basket add lots}}}", []),
        ("kinds: {bee: {}}\ncomponents: {bee: [queen]}\nzones: {hive: {of: bee}}", ["never-used", "never-used"]),
        ("rules:\n  more: after turn do let n = 2, gain 1 pear", ["never-used"]),
        ('rules:\n  more: after turn do let n = 2, say "{n}"', []),
        ("state: {n: number}\nrules:\n  more: after turn do gain n pears", ["never-set"]),
        ("state: {n: number}\nrules:\n  more: after turn do gain n pears, add 1 to n", []),
        ("patch:\n  phases.play: end game, for each player do turn", ["never-runs"]),
        ("rules: {more: modify basket multiply by 1}", ["no-change"]),
        ("patch: {components.tree.oak.price: 1 apple}", ["no-change"]),
        ("patch: {components.tree.*.price: 1 apple}", []),
        ("corrections: true\npatch: {components.tree.oak.price: 1 apple}", []),
    ],
)
def test_what_is_idle_is_warned_of(bench, module, expected):
    assert codes(bench, module) == expected


@pytest.mark.parametrize(("game", "modules"), [(info.name, m) for info in catalogue() for m in ((), ("all",))])
def test_the_shipped_rules_give_no_warning(game, modules):
    rules = load(game, modules)
    assert [str(each) for each in (*rules.warnings, *lint(rules))] == []


def test_only_strict_fails_on_a_warning(bench):
    bench.module("values: {lots: 4}")
    assert [bench(f"validate {line}").code for line in ("mine.yaml", "mine.yaml --strict", "orchard --strict")] == [
        0,
        1,
        0,
    ]


def test_github_gets_one_escaped_line_for_each_fault(bench):
    bench.write("a,b.yaml", "format: 1\nmodule: mine\ngame: orchard\npatch:\n  values.basket: bounyt\n")
    assert bench("validate a,b.yaml --format github").out.splitlines()[0] == (
        "::error file=a%2Cb.yaml,line=5,col=18,endColumn=24,title=unknown-name::"
        "there is no value or step called `bounyt`%0Adid you mean `bounty`?"
    )


def test_watching_checks_again_after_each_change(bench, monkeypatch):
    bench.module("components: {tree: trees.csv}")
    edits = [("trees.csv", "id,price\nash,1 paer"), ("trees.csv", "id,price\nash,1 apple"), ("orchard/game.yaml", "x")]
    pauses = iter([edit for each in edits for edit in (None, each, None)])

    def pause(_):
        if (edit := next(pauses, "stop")) == "stop":
            raise KeyboardInterrupt
        if edit:
            bench.write(*edit)

    monkeypatch.setattr(validate.time, "sleep", pause)
    monkeypatch.delenv("RIAD_DEBUG")
    ran = bench("validate mine.yaml --watch")
    summaries = [line.partition(": ")[2] for line in ran.out.splitlines() if line.startswith("mine.yaml: ")]
    assert (ran.code, summaries) == (130, ["1 error", "1 error", "no faults", "1 error"])


@pytest.mark.parametrize(
    ("rules", "found"),
    [
        (["instead of turn when my apples > 3 do nothing"], ["answer-ignored"]),
        (["instead of choosing turn when my apples > 3 do nothing"], []),
        (["instead of turn.pick do nothing"], []),
        (["instead of turn do original, original"], []),
        (["instead of gain pear do gain amount apples and amount pears"], ["gain-replaced"]),
        (["instead of gain apple do gain amount pears", "after gain apple do gain 1 point"], ["gain-replaced"]),
        (["instead of gain apple do gain amount pears"], []),
    ],
)
def test_an_instead_that_does_less_than_it_seems_to(bench, rules, found):
    assert codes(bench, "rules:\n" + "".join(f"  r{at}: {rule}\n" for at, rule in enumerate(rules))) == found
