"""Catan against catanatron. tools/measure_catan.py plays 200 such games."""

import pytest

from both_engines import assert_engines_agree
from catan_mirror import agreed_game
from shipped import load


@pytest.mark.parametrize("seed", [0, 1])
def test_a_random_game_agrees_with_catanatron(seed):
    assert agreed_game(load("catan"), seed) > 200


def test_the_comparison_notices_another_rule():
    with pytest.raises(AssertionError):
        agreed_game(load("catan", settings=(("values.bank_rate", 3),)), 0)


def test_the_engines_agree_on_a_game_with_trade_and_on_its_samples():
    rules = load("catan", ("trade",), settings=(("most_rounds", 15),))
    made, failed = assert_engines_agree(rules, 4, 1, invariants=True, samples=0.1)
    assert made > 200 and not failed
