"""Seats that the rules play."""

import pytest

from both_engines import assert_engines_agree, assert_same_outcomes
from tiny import blamed, fault, rules_of

SHOPPING = """
choices:
  errand:
    options:
      rest: nothing
      buy: choose price from 1..5, pay price apples, gain price points
      pick: gain 1 pear
automata:
  rival:
    prefers: %s
"""


def played(steps, prefers):
    game = rules_of(f"as rival\n  gain 3 apples\n  {steps}\nchoose colour", SHOPPING % prefers).new_game(log=True)
    assert game.current_player == 0
    return game


@pytest.mark.parametrize(
    ("prefers", "points", "pears"),
    [
        ("{}", 0, 0),
        ("{errand: [pick]}", 0, 1),
        ("{errand: [buy, pick]}", 1, 0),
        ("{errand: [buy], price: reverse(value)}", 3, 0),
        ("{errand: [buy], price: [5, 2]}", 2, 0),
        ("{errand: [buy], price: [1], errand.price: [2]}", 2, 0),
        ("{errand: 'if my apples > 3 then [buy] else [pick]'}", 0, 1),
    ],
)
def test_it_takes_the_first_legal_answer_that_it_prefers(prefers, points, pears):
    game = played("errand", prefers)
    assert (game.scores[1], game.view(None)["seats"][1]["pear"]) == (points, pears)


def test_none_declines_and_otherwise_it_accepts():
    steps = 'may "snack" pay 1 apple'
    assert [played(steps, each).view(None)["seats"][1]["apple"] for each in ("{}", "{snack: [none]}")] == [2, 3]


def test_the_log_tells_its_choices_under_its_name():
    assert "Rival chooses: pick" in [line.text for line in played("errand", "{errand: [pick]}").log(0)]


def test_both_engines_play_it_alike_also_in_secret_rounds():
    steps = "repeat 4 times for each player at once do gain 2 apples, errand"
    rules = rules_of(steps, SHOPPING % "{errand: [buy], price: reverse(value)}")
    assert assert_engines_agree(rules, 2, 1, samples=0.5)[0] >= 4
    assert (assert_same_outcomes(rules, range(5)).scores[:, 1] == 8).all()


@pytest.mark.parametrize(
    ("sections", "expected"),
    [
        (SHOPPING % "{erand: [buy]}", ("unknown-name", "erand")),
        (SHOPPING % "{price: [red]}", ("wrong-type", "red")),
        ("actions: {errand: nothing}\nautomata: {rival: {seat: 3}}", ("bad-declaration", "3")),
        ("actions: {errand: nothing}\nautomata: {one: {seat: 1}, other: {seat: 2}}", ("bad-declaration", "2")),
    ],
)
def test_a_faulty_automaton_is_blamed(sections, expected):
    assert blamed(fault("errand", sections)) == expected
