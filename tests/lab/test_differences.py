from itertools import product
from statistics import fmean

import pytest

import riad
from riad.bots import Lineup
from riad.lab.differences import Differences
from riad.lab.experiment import Arm, Experiment
from shipped import load
from studied import at_random, run, write_module


def compared(experiment, games):
    data, _ = run(Differences, experiment, games)
    return {row["metric"]: row for row in data["differences"]}


def test_a_bonus_has_its_known_effects(duel, duel_folder):
    rows = compared(at_random(duel, riad.load(duel_folder, settings={"bonus": 2})), 1000)
    throws = list(product(range(1, 7), repeat=2))
    wins = fmean((a + 2 > b) + (a + 2 == b) / 2 for a, b in throws) - 0.5
    margin = fmean(abs(a + 2 - b) - abs(a - b) for a, b in throws)
    truth = {"win_rate.player1": wins, "win_rate.player2": -wins, "winning_margin": margin, "score_spread": margin}
    truth |= {"mean_score.player1": 2, "mean_score": 1, "lead.player1": 2, "lead.player2": -2}
    for metric, row in rows.items():
        assert row["low"] <= truth.get(metric, 0) <= row["high"], metric
        assert row["significant"] == (metric in truth), metric
    assert (rows["lead.player1"]["verdict"], rows["lead.player2"]["verdict"]) == ("higher", "lower")
    unchanged = rows["mean_score.player2"]
    assert unchanged["verdict"] == "no difference found" and unchanged["could_have_missed"] == unchanged["high"] > 0


def test_more_comparisons_widen_each_interval(duel, duel_folder):
    variant = riad.load(duel_folder, settings={"sides": 7})
    one, three = (compared(at_random(duel, *[variant] * count), 50)["mean_score"] for count in (1, 3))
    assert one["estimate"] == three["estimate"]
    assert three["low"] < one["low"] < one["uncorrected"][0]


def test_each_game_has_one_fit_on_both_sides(fair):
    class Takes:
        def __init__(self, charm):
            self.charm = charm

        def choose(self, decision):
            return f"charm {self.charm}"

    lineups = tuple(Lineup((Takes(charm),) * 2) for charm in ("gold", "tin"))
    rows = compared(Experiment((Arm("base", fair), Arm("same", fair)), lineups), 40)
    assert rows["win_rate.player1"]["base"] == 0.5  # the fits play quite differently, and equally often
    assert {row["estimate"] for row in rows.values()} == {0}


def test_a_planted_bonus_for_one_seat_of_marrakesh_is_found(tmp_path):
    text = 'rules: {favour: after setup do as player3 do gain 5 points for "favour"}'
    variant = riad.load("marrakesh", [write_module(tmp_path, "favour", "marrakesh", text)])
    rows = compared(at_random(load("marrakesh"), variant), 16)
    assert [rows[f"mean_score.player{seat}"]["significant"] for seat in (1, 2, 3, 4)] == [False, False, True, False]
    assert rows["mean_score.player3"]["estimate"] == pytest.approx(5, abs=1)
