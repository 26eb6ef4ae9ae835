import json
from pathlib import Path

import pytest

from studied import WORKSHOP, write_game


@pytest.fixture(autouse=True)
def written(tmp_path):
    write_game(tmp_path / "works", WORKSHOP)


def priced(riad, arguments):
    ran = riad(f"price works {arguments} --bot random --jobs 1 --format json")
    assert ran.code == 0, ran.err
    data = json.loads(ran.out)
    return data, {each["component"]: each for each in data["prices"]}


def test_planted_fair_prices_are_recovered_and_held_against_the_listed_ones(riad):
    data, prices = priced(riad, "tool --in coins")
    fair = {"tool.kiln": 6, "tool.loom": 4, "tool.plough": 2, "tool.vase": 0, "tool.idol": -2}
    assert list(prices) == list(fair) and data["in"] == "coins"
    for name, row in prices.items():
        assert row["low"] - 0.03 <= fair[name] <= row["high"] + 0.03 and row["high"] - row["low"] < 0.2, name
        assert row["worth"]["estimate"] == pytest.approx(2 * fair[name], abs=0.2)
        assert row["shrunk"]["price"] == pytest.approx(fair[name], abs=0.1)
    found = [(each["now"], each["verdict"]) for each in prices.values()]
    assert found[:3] == [("6 coins", "fair"), ("1 coin", "bargain"), ("9 coins", "too dear")]
    assert found[4] == ("1 button", None)


def test_a_later_moment_lowers_the_price_and_a_precision_is_reached(riad):
    data, prices = priced(riad, "Loom --in Coin --at day:3 --precision 0,01")
    loom = prices["tool.loom"]
    assert loom["estimate"] == pytest.approx(2, abs=0.03) and loom["high"] - loom["low"] <= 0.0201
    assert data["games"] > 10_000 and data["precision"]["reached"] <= 0.01


def test_a_price_in_points_is_the_worth(riad):
    assert priced(riad, "kiln coin --in points")[1]["money.coin"]["estimate"] == pytest.approx(2)


def test_a_worthless_stock_gives_no_price(riad):
    data, prices = priced(riad, "loom --in buttons")
    assert prices["tool.loom"]["estimate"] is prices["tool.loom"]["high"] is None
    assert data["conclusion"].startswith("No price in button")


def test_in_words_and_charts(riad):
    ran = riad("price works loom --in coins --bot random --report out.html")
    told = " ".join(ran.out.split())
    assert "breaks even at 4.0 coins" in told and "It costs 1 coin now: a bargain" in told
    assert Path("out.html").read_text(encoding="utf-8").count("<svg") == 2


@pytest.mark.parametrize("games", [1, 3])
def test_a_few_games_are_no_fault(riad, games):
    assert riad(f"price works tool --in coins --bot random --games {games} --report out.html").code == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("loom", "--in"),
        ("loom --in gold", "`gold` is none: "),
        ("loom --in money", "`money` is several: coin, button"),
        ("lom --in coins", "there is no component or kind `lom`"),
        ("coin --in coins", "in itself"),
        ("loom --in coins --precision 2%", "no percent sign"),
    ],
)
def test_wrong_usage(riad, monkeypatch, arguments, message):
    monkeypatch.delenv("RIAD_DEBUG")
    ran = riad(f"price works {arguments}")
    assert (ran.code, ran.out) == (2, "") and message in ran.err
