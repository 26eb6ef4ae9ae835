"""Every example in the language reference is loaded and played, and does what the page says."""

import re
from pathlib import Path

import pytest

import riad
from riad.checking import context, things
from riad.compiler.program import MAX_DEPTH, STEPS_PER_MOVE
from riad.ir import costs, values
from riad.ir.slots import MAX_PLAYERS
from riad.syntax import parser
from shipped import random_positions
from tiny import Table

PAGE = (Path(__file__).parents[1] / "docs" / "language.md").read_text(encoding="utf-8")
GAME, *BODIES = re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)
MODULES = {re.match(r"# (\w+):", body)[1]: body for body in BODIES}


@pytest.fixture
def orchard(tmp_path):
    def load(*names):
        (tmp_path / "game.yaml").write_text(GAME, encoding="utf-8")
        for name in names:
            text = f"format: 1\nmodule: {name}\ngame: orchard\n{MODULES[name]}"
            (tmp_path / f"{name}.yaml").write_text(text, encoding="utf-8")
        return riad.load(tmp_path, [tmp_path / f"{name}.yaml" for name in names])

    return load


@pytest.mark.parametrize("names", [(), *((name,) for name in MODULES), tuple(MODULES)], ids="+".join)
def test_an_example_plays_and_each_of_its_rules_takes_effect(orchard, names):
    rules = orchard(*names)
    assert rules.warnings == rules.try_setups() == []
    for seed in range(12):
        random_positions(rules.new_game(2 + seed % 3, seed, log=True), seed)
    assert {rule.span for rule in rules.model.traced} == {rule.span for rule in rules.machine.tracer.applied}


def test_planting_is_offered_when_a_tree_can_be_paid_for(orchard):
    table = Table(orchard(), players=2)
    assert (table.moves, table.value("my apples")) == (["pick", "plant"], "2")
    assert table.play("plant").moves == ["tree sapling", "tree espalier"]


def test_grafting_offers_only_what_is_left_after_the_fee(orchard):
    table = Table(orchard("grafting"), players=2).play("grafting/graft")
    assert table.value("[my garden, [sapling]]") == "[[sapling#1], [sapling#1]]"


def test_the_ladder_adds_before_the_cart_multiplies(orchard):
    assert Table(orchard("ladder")).value("basket") == "6"


def test_the_highest_sealed_bid_goes_first(orchard):
    table = Table(orchard("auction"), players=3).play("offer 1", "offer 3", "offer 0")
    assert (table.game.current_player, table.game.scores) == (1, [0, -3, 0])


def test_the_limits_are_those_of_the_code():
    stated = PAGE.partition("## Limits")[2]
    actual = [MAX_PLAYERS, things.MAX_COMPONENTS, context.MAX_STORES, context.MAX_SLOTS, context.MAX_WORK]
    actual += [parser.MAX_WORDS, parser.MAX_DEPTH, values.MAX_LIST, STEPS_PER_MOVE, MAX_DEPTH, costs.MAX_OPEN_TERMS]
    assert {f"{limit:,}" for limit in actual} <= set(re.findall(r"\d+(?:,\d{3})*", stated))
