import csv
import json
from pathlib import Path

import pytest

from studied import DUEL, FAIR, write_game, write_module


@pytest.fixture(autouse=True)
def games(tmp_path):
    write_game(tmp_path / "duel", DUEL)
    write_game(tmp_path / "fair", FAIR)
    write_module(tmp_path, "tip", "duel", "rules: {tip: after throw do gain 2 points}")


def changes(riad, arguments, metric="mean_score.player1"):
    ran = riad(f"compare {arguments} --bot random --games 20 --format json")
    assert ran.code == 0, ran.err
    return {row["variant"]: row["estimate"] for row in json.loads(ran.out)["differences"] if row["metric"] == metric}


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("--variant tip.yaml", {"tip.yaml": 2}),
        ("--set bonus=1 --variant-set bonus=5", {"bonus=5": 4}),
        ("--variant tip.yaml --variant-set bonus=5", {"tip.yaml + bonus=5": 7}),
        ("--variant tip.yaml --variant-set bonus=5 --each", {"tip.yaml": 2, "bonus=5": 5}),
        ("-m tip.yaml --sweep bonus=-1,0,3", {"bonus=-1": -1, "bonus=0": 0, "bonus=3": 3}),
    ],
)
def test_variants(riad, arguments, expected):
    assert changes(riad, f"duel {arguments}") == pytest.approx(expected)


def test_a_swept_value_may_hold_commas(riad):
    found = changes(riad, "fair --sweep values.income=max(2,3),5")
    assert found == pytest.approx({"values.income=max(2,3)": 6, "values.income=5": 12})


def test_verdicts_in_words(riad):
    ran = riad("compare duel --sweep bonus=0,3 --bot random --games 100 --report out.html")
    assert "every game ended as it did in the base" in ran.out and "random in every seat" in ran.out
    assert "HIGHER" in ran.out and "LOWER" in ran.out and "no difference found; could miss" in ran.out
    assert "<svg" in Path("out.html").read_text(encoding="utf-8")


def test_fitted_bots_find_nothing_in_a_variant_that_changes_nothing(riad, tmp_path):
    write_module(tmp_path, "idle", "fair", "state: {unused: number}")
    data = json.loads(riad("compare fair --variant idle.yaml --games 12 --fits 2 --jobs 1 --format json").out)
    assert (data["bots"], data["fits"]) == (["greedy"] * 2, 2)
    assert {(row["estimate"], row["significant"]) for row in data["differences"]} == {(0, False)}


def test_gifts_in_words_and_rows(riad):
    ran = riad("compare fair --give curse --give lamp --at round:2 --bot random --games 30 --csv out.csv")
    lamp, curse = (line.split() for line in ran.out.splitlines() if "HELPS" in line or "HURTS" in line)
    assert (lamp[:4], curse[:4]) == (["1", "lamp", "30", "+4.0"], ["2", "curse", "30", "-3.0"])
    assert "the start of round 2, through `wear`" in ran.out
    with Path("out.csv").open(newline="") as stream:
        given = [(row["game"], row["seat"]) for row in csv.DictReader(stream) if row["given"] == "1"]
    assert given[:4] == [("1", "0"), ("1", "0"), ("2", "1"), ("2", "1")]


def test_an_amount_is_given_under_each_value_of_a_sweep(riad):
    line = "--sweep values.income=1,5 --bot random --games 10 --format json"
    data = json.loads(riad(["compare", "fair", "--give", "2 florins", "--give", "lamp", *line.split()]).out)
    assert {row["variant"]: row["estimate"] for row in data["differences"] if row["metric"] == "margin"} == {
        f"{gift} with values.income={income}": worth
        for income in (1, 5)
        for gift, worth in (("2 florin", 14), ("charm.lamp", 6))
    }


def test_simulate_and_the_base_side_agree(riad):
    options = "--games 64 --jobs 1 --format json"
    alone = json.loads(riad(f"simulate asara {options}").out)
    found = json.loads(riad(f"compare asara --variant professional {options}").out)
    rows = {row["metric"]: row for row in found["differences"]}
    for seat in range(4):
        row = rows[f"win_rate.player{seat + 1}"]
        assert (row["base"], row["base_interval"]) == (alone["win_rate"][seat], alone["win_rate_interval"][seat])
    assert rows["length"]["verdict"] == "higher" and "lengthens the game" in found["conclusion"]


def test_a_game_is_replayed_on_each_side(riad):
    base, variant = json.loads(riad("compare fair --give purse --bot random --replay 2 --format json").out)["replays"]
    assert [b - a for a, b in zip(base["scores"], variant["scores"], strict=True)] == [0, 4]


def test_a_variant_that_fails_is_named_and_spoils_no_other(riad):
    ran = riad("compare duel --sweep sides=0,7 --bot random --games 10 --format json")
    data = json.loads(ran.out)
    assert ran.code == 1 and [each["pairs"] for each in data["variants"]] == [0, 10]
    assert [(each["variant"], each["seed"]) for each in data["failures"]] == [("sides=0", n) for n in range(1, 11)]
    assert "too few games" in riad("compare duel --sweep sides=0,7 --bot random --games 10 --report out.html").out


def test_a_cell_is_never_a_formula(riad, tmp_path):
    (tmp_path / "tip.yaml").rename(tmp_path / "=tip.yaml")
    riad(["compare", "duel", "--variant", "=tip.yaml", "--bot", "random", "--games", "1", "--csv", "out.csv"])
    assert ",'=tip.yaml," in Path("out.csv").read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "say what to compare"),
        ("--ban throw --give die", "one at a time"),
        ("--give die --ladder 9", "go with variants"),
        ("--variant tip.yaml --precision 0", "above 0"),
        ("--variant tip.yaml --precision fine", "above 0"),
        ("--variant tip.yaml --round dusk", "the phases are play"),
        ("--variant tip.yaml --at play", "go with --give"),
        ("--variant-set bonus", "PATH=VALUE"),
        ("--sweep bonus=1,,2", "empty value"),
        ("--sweep bonus=1,2 --variant-set bonus=3", "both"),
        ("--variant-set players.max=3 --players 3", "base is for 2 to 2"),
    ],
)
def test_wrong_usage(riad, monkeypatch, arguments, message):
    monkeypatch.delenv("RIAD_DEBUG")
    ran = riad(f"compare duel {arguments}")
    assert (ran.code, ran.out) == (2, "") and message in ran.err
