"""`riad train`, and how the other commands come by what it wrote."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from riad.bots import course, training
from riad.bots.weights import packed, read_population

GAME = """
format: 1
game: savings
players: 2
kinds: {money: {counted: true}}
components: {money: [coin]}
phases:
  play: |
    repeat 6 times for each player
      gain my coins points
      either "spend" gain 2 points or "save" gain 1 coin or "gamble" (with chance 1 in 9 do gain 2 points)
"""


@pytest.fixture(autouse=True)
def _game(riad, monkeypatch):
    monkeypatch.setattr(training, "_MOST_GAMES", 2000)
    Path("savings").mkdir()
    Path("savings/game.yaml").write_text(GAME, encoding="utf-8")


def data(riad, line):
    ran = riad(f"{line} --format json")
    assert ran.code == 0, ran.err
    return json.loads(ran.out)


def test_it_trains_shows_the_curve_and_goes_on(riad):
    unnamed = data(riad, "simulate savings --fits 2 --games 10")["weights"]
    first = data(riad, "train savings --members 2")
    assert first["weights"] == unnamed and first["file"] == "savings.bots"
    curve = first["curve"]
    assert [each["practised"] for each in curve] == sorted({each["practised"] for each in curve})
    assert (
        curve[0]["practised"] == 0 and curve[0]["low"] > 0.9
    )  # saving three times makes 18 points, and never saving 12
    second = data(riad, "train savings --minutes 0.05")
    assert second["curve"][0]["practised"] == first["games"] < second["games"] and second["levelled_off"]
    ran = riad("simulate savings --fits 2 --games 10")
    assert f"with the weights {second['weights']}" in " ".join(ran.out.split()) and "savings.bots" in ran.err


def test_each_member_keeps_the_stronger_of_its_two_selves(riad, monkeypatch):
    def swapped(curriculum, start, member, *others):
        ends = [blank, strong]
        return [
            replace(ends[member], facts=each.facts) for each in training.trained(curriculum, start, member, *others)
        ]

    assert data(riad, "train savings --members 1")["discarded"] == 0
    (strong,) = read_population("savings.bots")
    blank = replace(strong, steps=0 * strong.steps)
    Path("savings.bots").write_bytes(packed([strong, blank]))
    monkeypatch.setattr(course, "trained", swapped)
    assert "1 of them came out weaker" in " ".join(riad("train savings --minutes 0.01").out.split())
    for member in read_population("savings.bots"):
        assert (member.steps == strong.steps).all() and member.facts.work > strong.facts.work


def test_a_named_file_is_used_only_where_it_is_named(riad):
    assert "Learning curve" in riad("train savings --members 1 --minutes 0.001 -o mine.bots").out
    named, plain = (data(riad, f"simulate savings --games 4 {more}") for more in ("--weights mine.bots", ""))
    assert named["weights"] != plain["weights"]
    assert riad("play savings --humans 0 --weights mine.bots").code == 0


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("train savings --minutes 0", "above 0"),
        ("train savings --minutes nan", "above 0"),
        ("train savings --weights none.bots", "`none.bots` can't be read"),
        ("train savings -o savings/game.yaml", "isn't a file of bots"),
        ("train savings -o nowhere/mine.bots", "no such folder"),
        ("train savings --anew --weights mine.bots", "leave out --weights"),
        ("simulate savings --weights savings", "`savings` can't be read"),
    ],
)
def test_a_wrong_request_is_refused_and_no_file_is_lost(riad, line, words):
    ran = riad(line)
    assert ran.code == 2 and words in ran.err
    assert Path("savings/game.yaml").read_text(encoding="utf-8") == GAME


def test_a_fault_that_the_bots_avoid_is_reported_once(riad):
    Path("savings/game.yaml").write_text(GAME.replace("gain 1 coin", "gain (1 / my coins rounded up) coins"))
    ran = riad("simulate savings --games 20")
    assert ran.code == 0 and ran.out.count("FAULT") == 1
    assert "In 20 games a bot looked ahead into a FAULT" in " ".join(ran.out.split())
