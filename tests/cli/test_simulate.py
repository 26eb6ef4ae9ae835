import csv
import json
import os
import signal
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path
from statistics import fmean

import pytest

from studied import DUEL, FAIR, SHORT, write_game, write_module

HOSTILE = "=<script>alert(1)</script> $\\frac$ [bold]\u65e5\x1b[31m"


@pytest.fixture(autouse=True)
def games(tmp_path):
    write_game(tmp_path / "duel", DUEL)
    write_game(tmp_path / "fair", FAIR)


def data_of(ran, code=0):
    assert ran.code == code, ran.err
    return json.loads(ran.out)


def rows_of(name):
    with Path(name).open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream))


def test_text_names_the_bots_and_counts_the_stand_ins(riad):
    ran = riad("simulate asara --bot random --games 3 --players 2")
    assumed = [
        each for each in data_of(riad("assumptions asara --format json"))["assumptions"] if each["sort"] == "assumed"
    ]
    assert ran.code == 0 and f"{len(assumed)} stand-in values in play" in ran.out
    assert "random in every seat" in ran.out and "correlation" in ran.out
    assert "Playing" in ran.err and "Playing" not in ran.out
    assert "stand-in" not in riad("simulate duel --bot random --games 1").out


def test_the_default_bot_is_greedy(riad):
    data = data_of(riad("simulate fair --games 4 --jobs 1 --format json"))
    assert (data["bots"], data["win_rate"], data["mean_score"]) == (["greedy"] * 2, [1, 0], [13, 4])


def test_output_is_the_same_for_any_jobs_and_differs_by_seed(riad):
    line = "simulate fair --bot random --games 300 --format json"
    one, three = (riad(f"{line} --jobs {jobs} --csv {jobs}.csv").out for jobs in (1, 3))
    assert one == three and Path("1.csv").read_bytes() == Path("3.csv").read_bytes()
    assert json.loads(one)["win_rate"] != data_of(riad(f"{line} --seed 1"))["win_rate"]


@pytest.mark.parametrize(
    "command", ["simulate duel -m short.yaml", "compare duel --variant short.yaml --sweep sides=3,7"]
)
def test_output_is_the_same_for_any_jobs_though_games_fail(riad, tmp_path, command):
    write_module(tmp_path, "short", "duel", SHORT)
    line = f"{command} --bot random --games 200 --format json"
    one, two = (riad(f"{line} --jobs {jobs} --csv {jobs}.csv") for jobs in (1, 2))
    assert one.out == two.out and Path("1.csv").read_bytes() == Path("2.csv").read_bytes()
    assert data_of(one, code=1)["failed"] > 30


def test_csv_has_a_row_for_each_game_and_player(riad):
    data = data_of(riad("simulate duel --bot random --games 40 --seed 3 --csv out.csv --format json"))
    rows = rows_of("out.csv")
    assert [(row["game"], row["seat"]) for row in rows] == [(str(n), seat) for n in range(1, 41) for seat in "01"]
    for seat in (0, 1):
        assert fmean(int(row["score"]) for row in rows[seat::2]) == pytest.approx(data["mean_score"][seat])
        assert fmean(float(row["win"]) for row in rows[seat::2]) == pytest.approx(data["win_rate"][seat])


def test_unlike_bots_move_through_the_seats(riad):
    """The first seat chooses, and the gold always wins."""
    Path("gold.py").write_text("class Gold:\n    def choose(self, decision):\n        return 'charm gold'\n")
    line = "simulate fair --bot gold.py:Gold --bot random --games 200 --jobs 1 --rotate"
    data, rows = data_of(riad(f"{line} --csv out.csv --format json")), rows_of("out.csv")
    assert sum(row["bot"] == "random" for row in rows[::2]) == 100
    for each in data["by_bot"]:
        wins = fmean(float(row["win"]) for row in rows if row["bot"] == each["bot"])
        assert each["win_rate"]["estimate"] == pytest.approx(wins)
    assert data["by_bot"][0]["win_rate"]["low"] < 0.75 < data["by_bot"][0]["win_rate"]["high"]
    assert data["uneven_seats"] == [0, 1]
    (again,) = data_of(riad(f"{line} --replay 2 --format json"))["replays"]
    assert again["bots"] == [row["bot"] for row in rows[2:4]]


@pytest.mark.parametrize("written", ["2", "2%", "0.02", "±2,0"])
def test_a_run_stops_at_the_precision_however_that_is_written(riad, written):
    """A fair coin needs about 2,400 throws for that."""
    data = data_of(riad(f"simulate fair --bot random --precision {written} --jobs 1 --format json"))
    assert 2400 < data["games"] < 3300 and all(high - low < 0.04 for low, high in data["win_rate_interval"])
    capped = data_of(riad(f"simulate fair --bot random --precision {written} --games 500 --format json"))
    assert capped["games"] == 500 and "short of the ±2.0 percentage points aimed at" in capped["conclusion"]


def test_by_default_the_whole_population_plays_and_weaker_bots_win_less(riad):
    data = data_of(riad("simulate tic-tac-toe --jobs 1 --ladder 320 --csv out.csv --format json"))
    assert data["fits"] == len(data["by_fit"]) == 8 and data["precision"]["reached"] <= 0.03
    rows = [row for row in rows_of("out.csv") if (row["fit"], row["seat"]) == ("3", "0")]
    assert fmean(float(row["win"]) for row in rows) == pytest.approx(data["by_fit"][3]["win_rate"][0])
    medium, easy, random = (each["win_rate"]["estimate"] for each in data["ladder"])
    assert 0.5 > medium > easy > random
    alone = riad("simulate tic-tac-toe --fits 1 --games 20 --report out.html").out
    assert "one bot's result alone" in " ".join(alone.split()) and "one bot" not in data["conclusion"]


def test_a_game_is_replayed_from_its_number(riad):
    line = "simulate asara --bot random --players 2 --seed 5"
    riad(f"{line} --games 3 --csv out.csv")
    scores = [int(row["score"]) for row in rows_of("out.csv")[4:]]
    (again,) = data_of(riad(f"{line} --replay 3 --save third.json --format json"))["replays"]
    assert again["scores"] == scores and "Year 4" in again["log"]
    assert riad("replay third.json").code == 0


def test_failed_games_are_reported_with_their_seeds(riad, tmp_path):
    write_module(tmp_path, "short", "duel", SHORT)
    line = "simulate duel -m short.yaml --bot random --games 100 --seed 2"
    data = data_of(riad(f"{line} --csv out.csv --format json"), code=1)
    assert 15 < data["failed"] == len(data["failures"]) == 100 - data["games"] < 45
    assert {int(row["seed"]) for row in rows_of("out.csv") if row["fault"]} == {
        each["seed"] for each in data["failures"]
    }
    first, text = data["failures"][0], riad(line).out
    assert f"{first['game']} (seed {first['seed']})" in text and "short.yaml:4" in text
    again = riad(f"{line} --replay {first['game']}")
    assert again.code == 1 and "nothing to roll from" in again.out


def test_a_run_in_which_every_game_fails(riad):
    ran = riad("simulate duel --set sides=0 --bot random --games 5 --report out.html")
    assert ran.code == 1 and "5 games FAILED" in ran.out
    assert "nothing to roll from" in Path("out.html").read_text(encoding="utf-8")


class Page(HTMLParser):
    def __init__(self, name):
        super().__init__()
        self.tags, self.links, self.texts = [], [], []
        self.feed(Path(name).read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name.endswith(("href", "src"))]

    def handle_data(self, text):
        self.texts.append((self.tags[-1] if self.tags else "", text))


def test_a_rulesets_text_stays_text(riad, tmp_path):
    write_module(tmp_path, "odd", "fair", f"patch: {{components.charm.gold.title: {json.dumps(HOSTILE)}}}")
    ran = riad("simulate fair -m odd.yaml --bot random --games 20 --report out.html --full")
    shown = HOSTILE.replace("\x1b", "\\x1b")
    assert shown in ran.out and "\x1b" not in ran.out
    page = Page("out.html")
    assert "script" not in page.tags and page.tags.count("svg") >= 6
    assert {("td", shown), ("text", shown)} <= set(page.texts)
    assert all(link.startswith("#") for link in page.links)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--csv missing/out.csv", "no such folder"),
        ("--report duel", "not a file"),
        ("--csv same --report ./same", "the same file"),
        ("--save game.json", "needs --replay"),
        ("--replay 1 --csv out.csv", "one game"),
        ("--games 0", "--games"),
        ("--ladder 10 --bot random", "leave out --bot"),
        ("--players 3", "for 2 players"),
        ("--bot gredy --csv kept.csv", "did you mean `greedy`"),
        ("--bot random --scheduler pigeon://127.0.0.1 --csv kept.csv", "no Dask scheduler"),
    ],
)
def test_wrong_usage_is_refused_and_spoils_no_file(riad, monkeypatch, tmp_path, arguments, message):
    monkeypatch.delenv("RIAD_DEBUG")
    Path("kept.csv").write_text("old")
    ran = riad(f"simulate duel {arguments}")
    assert (ran.code, ran.out) == (2, "") and message in ran.err
    assert sorted(path.name for path in tmp_path.iterdir()) == ["duel", "fair", "kept.csv"]
    assert Path("kept.csv").read_text() == "old"


@pytest.mark.skipif(sys.platform == "win32", reason="it signals a process group")
def test_a_long_run_foretells_its_time_and_ctrl_c_reports_what_is_finished(tmp_path):
    line = "simulate duel --bot random --games 900000000 --jobs 2 --csv out.csv --format json"
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8", "start_new_session": True}
    with subprocess.Popen([sys.executable, "-m", "riad", *line.split()], cwd=tmp_path, **options) as process:
        try:
            assert any("will take about" in said and "win rates to about" in said for said in process.stderr)
            os.killpg(process.pid, signal.SIGINT)
            out, err = process.communicate(timeout=60)
        finally:
            process.kill()
    data = json.loads(out)
    assert process.returncode == 130 and "Traceback" not in err
    assert data["stopped"] and 0 < 2 * data["games"] == len(rows_of(tmp_path / "out.csv"))
