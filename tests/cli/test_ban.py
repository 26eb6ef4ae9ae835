import csv
import json
from pathlib import Path

import pytest

from studied import FAIR, WORKSHOP, write_game

# The one thing that `visit` can lead to is a forced choice of the gem.
CAVE = """\
format: 1
game: cave
players: 2
kinds: {find: {}}
components: {find: [gem]}
phases: {play: for each player do outing}
choices:
  outing:
    options:
      visit: {do: "choose find from [gem], gain 5 points"}
      stay: {do: "choose hours from 1..3, gain hours points"}
"""


@pytest.fixture(autouse=True)
def written(tmp_path):
    for name, text in {"works": WORKSHOP, "fair": FAIR, "cave": CAVE}.items():
        write_game(tmp_path / name, text)


def banned(riad, game, names, options="--games 40 --fits 1"):
    bans = [part for name in names for part in ("--ban", name)]
    ran = riad(["compare", game, *bans, *options.split(), "--jobs", "1", "--format", "json"])
    assert ran.code == 0, ran.err
    data = json.loads(ran.out)
    margins = {row["variant"]: row["estimate"] for row in data["differences"] if row["metric"] == "margin"}
    return data, {each["variant"]: each | {"margin": margins[each["variant"]]} for each in data["variants"]}


def test_a_planted_compulsory_move_and_a_useless_one_are_found(riad):
    data, found = banned(riad, "works", ["idle", "Dig", "mine"], "--games 80 --fits 1")
    assert {name: each["finding"] for name, each in found.items()} == {
        "dig": "compulsory",
        "mine": "compulsory",  # the action that the option offers
        "idle": "never taken",
    }
    assert found["dig"]["margin"] == pytest.approx(-4 * (6 - 1), abs=1) and not found["dig"]["forced"]
    assert data["conclusion"].startswith("Compulsory") and "one bot's result alone" in data["conclusion"]


def test_a_bot_shuns_a_move_that_would_force_the_banned_one(riad):
    _, found = banned(riad, "cave", ["gem", "hours 3"])
    assert (found["find.gem"]["margin"], found["find.gem"]["forced"]) == (3 - 5, 0)
    assert found["hours 3"]["finding"] == "never taken"


def test_a_replay_is_the_game_that_was_counted(riad):
    line = "compare cave --ban gem --fits 1"
    riad(f"{line} --games 2 --csv out.csv")
    with Path("out.csv").open(newline="") as stream:
        rows = [(int(row["score"]), row["banned"]) for row in csv.DictReader(stream) if row["game"] == "2"]
    assert rows == [(5, "0"), (5, "0"), (5, "0"), (3, "1")]
    replays = json.loads(riad(f"{line} --replay 2 --format json").out)["replays"]
    assert [each["scores"] for each in replays] == [[5, 5], [5, 3]]


@pytest.mark.parametrize("games", [40, 400])  # in Python, and natively
def test_a_forced_move_is_made_and_counted(riad, games):
    """Player 2 must take the charm that is left, which is the gold in half of the games."""
    _, found = banned(riad, "fair", ["gold"], f"--bot random --games {games}")
    assert games / 8 < found["charm.gold"]["forced"] < games * 3 / 8


def test_a_bot_of_the_users_is_not_offered_the_move(riad):
    Path("first.py").write_text("class First:\n    def choose(self, decision):\n        return decision.moves[0]\n")
    assert banned(riad, "cave", ["visit"], "--bot first.py:First --games 4")[1]["visit"]["margin"] == 1 - 5


def test_bans_in_words_under_each_value_of_a_sweep(riad):
    sweep = "--sweep components.tool.loom.yield=1,2"
    ran = riad(f"compare works --ban idle {sweep} --bot random --games 200 --report out.html")
    assert ran.out.count("A TRAP") == 2 and "idle with components.tool.loom.yield=2" in ran.out


@pytest.mark.parametrize(
    ("game", "name", "message"),
    [
        ("works", "wave", "did you mean `weave`"),
        ("works", "loom", "never choose a tool"),
        ("fair", "wear", "never one of several options"),
        ("cave", "hours many", "there is no move"),
    ],
)
def test_wrong_usage(riad, monkeypatch, game, name, message):
    monkeypatch.delenv("RIAD_DEBUG")
    ran = riad(["compare", game, "--ban", name])
    assert (ran.code, ran.out) == (2, "") and message in ran.err
