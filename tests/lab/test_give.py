import pytest

import riad
from riad.bots import lineup
from riad.lab.arms import gift_arms
from riad.lab.differences import Differences
from riad.lab.experiment import Arm, Experiment
from riad.lab.give_module import giving
from shipped import load
from studied import run, write_module


def measured(rules, wanted, games=20, **how):
    arms, _ = gift_arms({"": rules}, rules.players[-1], wanted, how.get("via"), how.get("at"))
    experiment = Experiment(arms, (lineup(rules, "random"),))
    data, course = run(Differences, experiment, games)
    assert not course.failures
    return data


def margins(data):
    return {row["variant"]: row["estimate"] for row in data["differences"] if row["metric"] == "margin"}


@pytest.mark.parametrize(
    ("wanted", "how", "worth"),
    [
        ("charm.purse", {}, 4),  # its prize comes with the rules' own way of taking it
        ("components.charm.purse", {"via": "worn"}, 0),
        ("Lamp", {}, 6),
        ("lamp", {"at": "round:3"}, 2),
        ("florin", {}, 7),
        ("3 florins", {}, 21),
        (" 10  Florin", {}, 70),
        ("2 points", {}, 2),
        ("pebble", {"at": "round"}, 5),  # the copy that isn't set in the gold
    ],
)
def test_the_worth_of_a_gift(fair, wanted, how, worth):
    assert list(margins(measured(fair, [wanted], **how)).values()) == [pytest.approx(worth)]


def test_a_kind_is_ranked_and_what_is_held_is_left_alone(fair):
    data = measured(fair, ["charm"], at="round:1")
    expected = {"charm.lamp": 6, "charm.purse": 4, "charm.curse": -3, "charm.gold": None, "charm.tin": None}
    assert list(margins(data).items()) == list(expected.items())
    assert [each["not_given"] for each in data["variants"]] == [0, 0, 0, 20, 20]


def test_an_expression_picks_the_gifts(fair):
    assert list(giving(fair, 2, ["every charm where it not in stall and it is not curse"])[1]) == [
        "charm.lamp",
        "charm.purse",
    ]


def test_the_seats_take_turns_and_the_base_is_the_plain_game(fair):
    arms, _ = gift_arms({"": fair}, 2, ["purse"], None, None)
    bots = (lineup(fair, "random"),)
    experiment, plain = Experiment(arms, bots), Experiment((Arm("base", fair),), bots)
    base, given = (experiment.play(range(2, 8), arm).outcomes.scores for arm in arms)
    assert base.tolist() == plain.play(range(2, 8), plain.arms[0]).outcomes.scores.tolist()
    assert (given - base).tolist() == [[0, 4], [4, 0]] * 3


@pytest.mark.parametrize(
    ("wanted", "how", "message"),
    [
        ("charm.lump", {}, "did you mean `charm.lamp`"),
        ("every charm where it.shine", {}, "shine"),
        ("1 + 2", {}, "names no component"),
        ("rain", {}, "players hold no weather"),
        ("3 lamps", {}, "`lamps` is none: points, florin"),
        ("0 florins", {}, "a whole number from 1"),
        ("-2 florins", {}, "a whole number from 1"),
        ("1,5 florins", {}, "a whole number from 1"),
        ("lamp", {"via": "shop"}, "admire, wear, worn"),
        ("lamp", {"at": "dusk"}, "the phases are play, round"),
        ("lamp", {"at": "round:0"}, "counted from 1"),
        ("lamp", {"at": "setup"}, "too early"),
    ],
)
def test_what_makes_no_sense_is_refused(fair, wanted, how, message):
    with pytest.raises(riad.UsageError, match=message):
        giving(fair, 2, [wanted], **how)


def test_components_go_where_players_keep_them():
    """A section is bought before it is built, and lit windows only pass through the zone that offers them."""
    data = measured(load("asara", ("professional",)), ["white_turret", "lit_window"], games=1)
    assert {each["given"] for each in data["variants"]} == {"into `screen`", "into `professional/lit_screen`"}
    assert {each["pairs"] for each in data["variants"]} == {1}


def test_a_planted_scroll_ranks_first(tmp_path):
    text = """
        components:
          scroll:
            windfall: {tier: orange, effect: gain 15 points, rules: after round do gain 3 points}
    """
    rules = riad.load("marrakesh", [write_module(tmp_path, "planted", "marrakesh", text)])
    data = measured(rules, ["every scroll where it.tier is orange"], games=4)
    assert len(data["variants"]) == 13
    assert data["variants"][0]["variant"] == "scroll.planted/windfall"
    assert data["variants"][0]["given"] == "through `take_scroll`"
