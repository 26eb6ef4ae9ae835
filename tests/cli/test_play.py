import json
import re
from pathlib import Path

import pytest

from old_saves import old_text
from riad.saves import read_save, replay

NOUGHTS = "play tic-tac-toe --humans 2"
TOP_ROW = ["a1", "a2", "b1", "b2", "c1"]


def moves_in(name):
    return replay(read_save(name)).moves


def test_two_people_play_to_the_end(riad):
    ran = riad(NOUGHTS, TOP_ROW)
    assert ran.code == 0 and "1  P1  P1  P1" in ran.out and "The game is over. Player 1 wins." in ran.out
    assert "press Enter" not in ran.out


def test_a_person_finishes_a_large_game_against_a_bot(riad):
    ran = riad("play asara -m all --players 2 --seed 1 --bot random", ["1"] * 2000)
    assert ran.code == 0 and "The game is over." in ran.out and "No move has" not in ran.out


@pytest.mark.parametrize("game", ["marrakesh -m all", "asara -m all", "catan"])
def test_a_turn_fits_a_window_of_120_by_40(riad, monkeypatch, game):
    monkeypatch.setenv("COLUMNS", "120")
    monkeypatch.setenv("LINES", "40")
    screens = re.split(r"(?m)^Player 1> .*\n", riad(f"play {game} --seed 1 --bot random", ["1"] * 60).out)[1:-1]
    assert len(screens) > 50 and sum("──" in screen for screen in screens) > 5
    assert max(screen.count("\n") for screen in screens) < 40
    assert max(len(line) for screen in screens for line in screen.splitlines()) <= 120


def test_a_killed_game_is_saved_and_leaves_one_file(riad, monkeypatch):
    riad(NOUGHTS, ["b2", "save mine.json", "a1"])
    assert [file.name for file in Path().iterdir()] == ["mine.json"]
    monkeypatch.setattr("riad.cli.play._leave", lambda match, keeper: None)  # as when the window is closed
    riad(NOUGHTS, ["b2"])
    assert moves_in("tic-tac-toe-1.json") == ["square b2"]


def test_a_word_never_stands_for_a_longer_one(riad):
    ran = riad("play hex --humans 2", ["a1", "a10", "a1"])
    assert len(moves_in("hex-1.json")) == 2 and "`a1` is no command" in ran.out


def test_bots_alone_leave_no_file(riad):
    assert "The game is over." in riad("play kuhn-poker --humans 0 --bot random").out
    assert not list(Path().iterdir())


def test_what_is_no_move_changes_nothing(riad):
    typed = ["0", "10", "9" * 5000, "²", "", "hlep", "a", "look", "look x", "why", "why zz", "explain (", "log x", "b2"]
    ran = riad(NOUGHTS, typed)
    assert "did you mean `help`" in ran.out and "Which?" in ran.out
    assert moves_in("tic-tac-toe-1.json") == ["square b2"]


def test_a_number_means_itself_where_the_answers_are_numbers(riad):
    riad("play goofspiel --bot random --save g.json", ["1", "3"])
    assert moves_in("g.json")[::2] == ["bid 1", "bid 3"]


def test_the_end_of_input_saves_and_never_over_another_game(riad):
    riad(NOUGHTS, ["a1"])
    assert "riad play tic-tac-toe-2.json" in riad(NOUGHTS, ["b2", "quit", "c3"]).err
    assert [moves_in(f"tic-tac-toe-{n}.json") for n in (1, 2)] == [["square a1"], ["square b2"]]
    assert riad(f"{NOUGHTS} --save tic-tac-toe-1.json").code == 2
    riad(NOUGHTS, ["c3", "save tic-tac-toe-1.json", "n"])
    assert moves_in("tic-tac-toe-1.json") == ["square a1"]


def test_an_interrupt_saves(riad, monkeypatch):
    answers = ["a1"]

    def ask(_):
        if not answers:
            raise KeyboardInterrupt
        return answers.pop()

    monkeypatch.delenv("RIAD_DEBUG")
    monkeypatch.setattr("builtins.input", ask)
    assert riad(NOUGHTS).code == 130 and moves_in("tic-tac-toe-1.json") == ["square a1"]


def test_a_failed_save_leaves_the_game_going(riad):
    ran = riad(NOUGHTS, ["a1", "save missing/g.json", "b2"])
    assert "Not saved" in ran.out and moves_in("tic-tac-toe-1.json") == ["square a1", "square b2"]


def test_a_resumed_game_goes_as_an_unbroken_one_does(riad):
    start, bids = "play goofspiel --set cards=6 --seed 5 --bot random --save", ["4", "2", "6", "1", "3"]
    riad(f"{start} whole.json", bids)
    riad(f"{start} broken.json", bids[:2])
    assert "The game is over." in riad("play broken.json", bids[2:]).out
    assert Path("broken.json").read_text() == Path("whole.json").read_text()


def test_a_save_cannot_name_code_to_run(riad):
    riad("play tic-tac-toe --bot random --save g.json")
    Path("mine.py").write_text("open('ran', 'w').close()\n")
    Path("g.json").write_text(Path("g.json").read_text().replace('"random"', '"mine.py:Bot"'))
    ran = riad("play g.json")
    assert ran.code == 2 and "--bot" in ran.err and not Path("ran").exists()
    assert riad("play g.json --bot random").code == 0


def test_undo_takes_back_the_bots_answer_too(riad):
    riad("play tic-tac-toe --bot random --save g.json", ["undo", "a1", "undo", "b2"])
    assert moves_in("g.json")[0] == "square b2" and len(moves_in("g.json")) == 2


@pytest.mark.parametrize(("flag", "first"), [("", "bid 1"), ("--analysis", "bid 2")])
def test_undo_stops_at_a_reveal_unless_in_analysis(riad, flag, first):
    ran = riad(f"play goofspiel --bot random --save g.json {flag}", ["1", "undo", "2"])
    assert ("seen something new" in ran.out) == (not flag) and moves_in("g.json")[0] == first


def test_secrets_are_handed_over(riad):
    out = riad("play goofspiel --humans 2", ["", "7", "", "", "log all", "board", "explain"]).out
    first, second = out.split("Player 2, press Enter when only you")
    assert "chooses bid: 7" in first and "bid: 7" not in second and "Last bid" not in second


def test_a_rivals_hand_is_never_named(riad):
    typed = ["board", "look hand", "look player2", "look", "log all", "explain", "why", "score", "explain player2.hand"]
    out = riad("play kuhn-poker --seed 1 --bot random", typed).out
    assert sum(card in out.lower() for card in ("jack", "queen", "king")) == 1


def test_moves_show_their_price_and_why_names_the_obstacle(riad):
    typed = ["house of spies", "two_cards", "1", "1"]
    out = riad("play asara --players 2 --seed 1 --bot random", [*typed, "look white base", "look occupy"]).out
    assert "Cheap spy  — pay 3 asari" in out and "price: 8 asari" in out and "pay space.fee" in out
    out = riad("play asara --players 2 --seed 1 --bot random", ["why building"]).out
    assert "Not offered: Building circle" in out


def test_a_replay_gives_each_move_and_a_position(riad):
    riad(f"{NOUGHTS} --save g.json", TOP_ROW)
    whole, part = riad("replay g.json"), riad("replay g.json --at 2")
    assert "5. Player 1: square c1" in whole.out and "Player 1 wins" in whole.out
    assert "3. " not in part.out and "Player 1 is to decide" in part.out
    assert "game.yaml:" in riad("replay g.json --explain").out
    assert json.loads(riad("replay g.json --format json").out)["position"]["winners"] == [0]
    assert riad("replay g.json --at 6").code == 2


def test_a_mismatch_is_reported_and_the_file_kept(riad):
    riad(f"{NOUGHTS} --save g.json", TOP_ROW)
    Path("g.json").write_text(text := Path("g.json").read_text().replace('"square b1"', '"square a2"'))
    ran = riad("replay g.json")
    assert ran.code == 1 and "stops at move 3" in ran.err and "2. Player 2: square a2" in ran.out
    assert riad("replay g.json --at 2").code == 0
    riad("play g.json", ["c3"])
    assert Path("g.json").read_text() == text and moves_in("tic-tac-toe-1.json")[2] == "square c3"


def test_a_moment_becomes_a_scenario_that_passes(riad):
    riad("play asara --players 2 --humans 0 --seed 1 --bot random --save g.json")
    Path("moment.yaml").write_text(riad("replay g.json --at 42 --scenario").out, encoding="utf-8")
    assert riad("test moment.yaml").code == 0


@pytest.mark.parametrize("flags", [[], ["--save", "sub/../old.json"]])
def test_an_old_save_that_a_correction_concerns_is_named_and_left_untouched(riad, flags):
    Path("sub").mkdir()
    Path("old.json").write_bytes(text := old_text("underpaid").encode())
    assert "paid in full" in riad("replay old.json").err
    assert "paid in full" in json.loads(riad("replay old.json --format json").out)["correction"]
    ran = riad(["play", "old.json", *flags], ["work", "work"])
    assert "paid in full" in ran.err and Path("old.json").read_bytes() == text
    assert replay(read_save("shop-1.json")).is_exact


def test_any_other_old_save_goes_on_in_its_own_file(riad):
    Path("old.json").write_text(old_text("unconcerned"))
    assert "correction" not in riad("play old.json", ["work"]).err
    assert moves_in("old.json") == ["work", "buy", "rest", "work"]
