import pytest

import riad
from riad.bots import lineup
from riad.lab.arms import variant_arms
from riad.lab.differences import Differences
from riad.lab.experiment import Experiment
from riad.lab.rounds import clock_for
from riad.lab.summary import Summary
from shipped import load
from studied import run, write_game

# The scores after each lap are 3:0, 3:3, 3:5 and 7:5, and then Player 2 gets the sprint.
RACE = """\
format: 1
game: race
players: 2
options: {sprint: {default: 4}}
kinds: {supply: {counted: true}}
components: {supply: [oat]}
state: {lap_number: number}
phases:
  play: |
    repeat 4 times lap
    as player2 do gain sprint points
  lap: |
    add 1 to lap_number
    as player1 do gain [3, 0, 0, 4][lap_number] points and 2 oats
    as player2 do gain [0, 3, 2, 0][lap_number] points
"""


@pytest.fixture(scope="module")
def race(tmp_path_factory):
    return write_game(tmp_path_factory.mktemp("race"), RACE)


def found(sort, games, base, *variants):
    arms = variant_arms(base, dict(zip(["variant"], variants, strict=False)), 2, None)
    return run(sort, Experiment(arms, (lineup(base, "random"),)), games)[0]


@pytest.mark.parametrize("games", [3, 100])  # in Python, and natively
def test_the_course_of_a_scripted_game(race, games):
    data = found(Summary, games, riad.load(race))
    assert data["rounds"] == {
        "round": "lap",
        "games": [games] * 5,
        "points": [0, 1.5, 3, 4, 8],
        "winner": [0, 0, 3, 5, 9],
        "stocks": [{"stock": "supply.oat", "kind": "supply", "title": "oat", "mean": [0, 1, 2, 3, 4]}],
    }
    assert data["lead_changes"]["estimate"] == 1  # the last lap and the sprint count as one step
    assert data["halfway_leader_wins"] is None  # they were level


def test_a_variant_changes_the_course(race):
    data = found(Differences, 20, riad.load(race), riad.load(race, settings={"sprint": 0}))
    rows = {row["metric"]: (row["base"], row["estimate"]) for row in data["differences"]}
    assert rows["lead_changes"] == (1, 1) and rows["halfway_leader_wins"] == (0.5, 0)
    assert data["variants"][0]["rounds"]["variant"]["winner"] == [0, 3, 3, 3, 7]


def test_the_halfway_leader_of_a_game_of_two_throws(tmp_path):
    """Whoever leads after one throw of a coin each keeps the lead 3 times in 4, and else draws."""
    text = "format: 1\ngame: toss\nplayers: 2\nphases: {play: repeat 2 times for each player do toss}\n"
    rules = riad.load(write_game(tmp_path, text + "procedures: {toss: 'roll side from 0..1, gain side points'}"))
    wins = found(Summary, 4000, rules)["halfway_leader_wins"]
    assert wins["low"] < (0.5 + 7 / 8) / 2 < wins["high"] < wins["low"] + 0.03


@pytest.mark.parametrize(
    ("game", "name", "title", "stride"),
    [
        ("marrakesh", None, "round", 1),
        ("marrakesh", "Season", "season", 1),
        ("asara", None, "year", 1),
        ("goofspiel", None, "auction", 1),
        ("tic-tac-toe", None, "round", 2),
    ],
)
def test_what_counts_as_a_round(game, name, title, stride):
    clock = clock_for(load(game), 2, name)
    assert (clock.title, clock.rounds.stride) == (title, stride)


def test_a_game_that_repeats_nothing_has_no_rounds():
    assert clock_for(load("kuhn-poker"), 2) is None


def test_the_main_loop_of_turns_gives_the_rounds_and_not_a_draft_before_it(tmp_path):
    steps = "{draft: either nothing or nothing, move_on: either gain 1 point or nothing}"
    play = "(repeat 5 times for each player do draft), repeat 3 times for each player do move_on"
    text = f"format: 1\ngame: two\nplayers: 2\nphases: {{play: '{play}'}}\nactions: {steps}"
    rules = riad.load(write_game(tmp_path / "two", text))
    assert clock_for(rules, 2).rounds[0] == rules.model.sites["move_on"].routine.number
