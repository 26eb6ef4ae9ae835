import pytest

import riad
from riad.lab.summary import Summary
from shipped import load
from studied import at_random, run, write_game, write_module


def simulated(rules, games):
    return run(Summary, at_random(rules), games)


def test_random_tic_tac_toe_has_its_known_odds():
    """The first player wins 737 games in 1,260, and 160 are drawn."""
    data, _ = simulated(load("tic-tac-toe"), 1500)
    low, high = data["win_rate_interval"][0]
    assert low < (737 + 160 / 2) / 1260 < high and high - low < 0.05
    assert sum(data["win_rate"]) == pytest.approx(1)
    assert data["uneven_seats"] == [0, 1]
    assert (data["length"]["min"], data["length"]["max"]) == (5, 8)  # a ninth move is forced


def test_offers_takings_and_holdings(fair):
    """Both charms are offered to player 1. Player 2 is forced to take the other, and gold always wins."""
    data, _ = simulated(fair, 100)
    found = {each["component"]: each for each in data["components"]}
    assert set(found) == {"charm.gold", "charm.tin", "stone.pebble"}
    gold, tin, pebble = found["charm.gold"], found["charm.tin"], found["stone.pebble"]
    first_took_gold = round(100 * data["win_rate"][0])
    assert 30 < first_took_gold < 70
    assert (gold["offered"], tin["offered"]) == (200 - first_took_gold, 100 + first_took_gold)
    assert [(each["taken"], each["taken_by_winner"]) for each in (gold, tin)] == [(100, 100), (100, 0)]
    assert [(each["held"], each["held_by_winner"]) for each in (gold, tin, pebble)] == [
        (100, 100),
        (100, 0),
        (100, 100),
    ]
    assert pebble["offered"] == 0  # it comes set in the gold


def test_scores_and_margins(fair):
    data, _ = simulated(fair, 50)
    assert data["score"]["histogram"] == [[4, 50], [13, 50]]
    assert data["score"]["deviation"] == pytest.approx(4.5 * (100 / 99) ** 0.5)
    assert data["winning_margin"]["mean"] == data["score_spread"]["mean"] == 9


def test_points_by_reason_and_module(duel_folder, tmp_path):
    tip = write_module(tmp_path, "tip", "duel", 'rules: {tip: after throw do gain 2 points for "tip"}')
    data, _ = simulated(riad.load(duel_folder, [tip], {"sides": 1, "bonus": 4}), 10)
    assert data["points_by_reason"] == [
        {"reason": "bonus", "module": "", "mean": 2, "winner": 4},
        {"reason": "tip", "module": "tip", "mean": 2, "winner": 2},
        {"reason": "die", "module": "", "mean": 1, "winner": 1},
    ]
    assert data["points_by_module"] == [
        {"module": "", "mean": 3, "winner": 5},
        {"module": "tip", "mean": 2, "winner": 2},
    ]


def test_the_largest_scores_are_summed_exactly(duel_folder):
    """The points of 10,000 such games are too many for 64 bits."""
    most = 10**15
    experiment = at_random(riad.load(duel_folder, settings={"sides": 1, "bonus": most - 1}))
    summary = Summary(experiment)
    summary.add(summary.count([experiment.play(range(1, 10_001), experiment.arms[0])]))
    data = summary.data()
    assert data["mean_score_interval"] == [[most, most], [1, 1]]
    assert data["points_by_reason"][0] == {"reason": "bonus", "module": "", "mean": (most - 1) / 2, "winner": most - 1}


@pytest.mark.parametrize(("bottom", "held"), [("my hand", {"box.a", "box.b", "box.c"}), ("lid[c]", set())])
def test_a_pile_belongs_to_whoever_holds_its_bottom_and_a_ring_to_nobody(tmp_path, bottom, held):
    text = (
        "format: 1\ngame: pile\nplayers: 2\nkinds: {box: {}}\ncomponents: {box: [a, b, c]}\n"
        "zones: {hand: {of: box, per: player}, lid: {of: box, per: box}}\n"
        f"phases:\n  play: |\n    move b to lid[a]\n    move c to lid[b]\n    as player2 do move a to {bottom}\n"
    )
    data, course = simulated(riad.load(write_game(tmp_path, text)), 3)
    assert not course.failed
    assert {each["component"]: each["held"] for each in data["components"]} == dict.fromkeys(held, 3)
