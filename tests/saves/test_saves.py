import json
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

import pytest

import riad
from riad.saves import SavedGame, read_save, replay, replay_under, write_atomically, write_save

load = cache(riad.load)
TOP_ROW_ONLY = {"values.free_squares": "square where mark[it] is none and it in [a1, b1, c1]"}


def played(name, moves, seed=3):
    rules, random = load(name), Random(seed)
    game = rules.new_game(2, seed, log=True)
    for _ in range(moves):
        if not game.is_over:
            game.apply(random.choice(game.legal_moves()))
    return rules, game


def noughts(*squares):
    game = load("tic-tac-toe").new_game(seed=1)
    for square in squares:
        game.apply(f"square {square}")
    return SavedGame.of(load("tic-tac-toe"), game)


@pytest.mark.parametrize(("name", "moves"), [("asara", 90), ("goofspiel", 7), ("kuhn-poker", 9), ("asara", 0)])
def test_a_saved_game_resumes_identically(name, moves, tmp_path):
    rules, game = played(name, moves)
    write_save(tmp_path / "g.json", SavedGame.of(rules, game, ["human", "random"]))
    saved = read_save(tmp_path / "g.json")
    done = replay(saved)
    again = done.game
    assert (done.mismatch, saved.seats) == ("", ("human", "random"))
    assert [line.text for line in again.log(0)] == [line.text for line in game.log(0)]
    for _ in range(40):
        assert (again.view(None), again.history) == (game.view(None), game.history)
        for each in () if game.is_over else (again, game):
            each.apply(each.legal_moves()[0])


def test_a_replay_stops_at_an_illegal_move():
    saved = noughts("a1", "b2", "c3")
    history = (*saved.history[:2], saved.history[2]._replace(name="square a1"))
    done = replay(replace(saved, history=history))
    assert done.moves == ["square a1", "square b2"]
    assert "move 3" in done.mismatch and "`square a1` isn't offered" in done.mismatch


def test_a_replay_stops_at_the_wrong_player():
    saved = noughts("a1")
    done = replay(replace(saved, history=(saved.history[0]._replace(seat=1),)))
    assert "by Player 2, and the rules ask Player 1" in done.mismatch


def test_a_replay_stops_where_chance_differs():
    rules, game = played("asara", 5)
    done = replay(replace(SavedGame.of(rules, game), seed=4), rules)
    assert done.moves == [] and "set-up" in done.mismatch and "shuffle" in done.mismatch


def test_a_replay_stops_where_the_game_is_over():
    saved = noughts("a1", "a2", "b1", "b2", "c1")
    done = replay(replace(saved, history=(*saved.history, saved.history[1])))
    assert len(done.moves) == 5 and "the game is over" in done.mismatch


def test_whether_a_move_was_forced_is_not_compared():
    saved = noughts("a1", "b1", "c1", "b2", "a2", "c2", "b3", "a3")
    assert saved.history[-1].sort == "forced"
    swapped = tuple(r._replace(sort="move" if r.sort == "forced" else "forced") for r in saved.history)
    done = replay(replace(saved, history=swapped))
    assert done.mismatch == "" and done.game.is_over


def test_other_rules_take_the_moves_as_far_as_they_are_legal():
    no_centre = riad.load("tic-tac-toe", settings=TOP_ROW_ONLY)
    done = replay_under(no_centre, noughts("a1", "b2", "c3"))
    assert done.moves == ["square a1"] and "`square b2` isn't offered" in done.mismatch


def test_other_rules_may_force_what_was_chosen():
    one_row = riad.load("tic-tac-toe", settings=TOP_ROW_ONLY)
    done = replay_under(one_row, noughts("a1", "b1", "c1"))
    assert (done.moves, done.mismatch, done.game.is_over) == (["square a1", "square b1"], "", True)


def test_the_same_rules_take_all_the_moves():
    rules, game = played("asara", 150)
    assert replay_under(rules, SavedGame.of(rules, game)).game.history == game.history


def refusal(text):
    with pytest.raises(riad.RulesError) as caught:
        SavedGame.from_text(text, "g.json")
    return caught.value.diagnostics[0]


def test_a_newer_format_is_refused():
    fault = refusal('{"format": 2, "other": "keys"}')
    assert (fault.code, fault.hint) == ("newer-format", "upgrade Riad")


@pytest.mark.parametrize("text", ["", "[]", "format: 1", "[" * 100_000, '{"seed": ' + "9" * 5000 + "}"], ids=len)
def test_what_is_no_save_is_refused(text):
    assert refusal(text).code == "damaged-save"


@pytest.mark.parametrize("key", ["format", "seed", "seats", "history", "rules"])
@pytest.mark.parametrize("value", [None, "x", [[]], {}])
def test_each_key_is_checked(key, value):
    assert key in refusal(json.dumps(json.loads(noughts("a1").to_text()) | {key: value})).message


def test_damage_has_its_place():
    text = noughts("a1", "b2").to_text()
    assert refusal(text.replace('"move": "square b2"', '"mvoe": "square b2"')).line == 4
    assert "ends too soon" in refusal(text[:500]).message


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_survives_an_editor(encoding, tmp_path):
    (tmp_path / "g.json").write_text(noughts("a1").to_text(), encoding=encoding, newline="\r\n")
    assert read_save(tmp_path / "g.json") == noughts("a1")


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "g.json").write_text("old")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(riad.UsageError, match="No space left"):
        write_atomically(tmp_path / "g.json", "new")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("g.json", "old")]


@pytest.mark.parametrize("name", [".", "missing/g.json", "x" * 300])
def test_what_cannot_be_written_is_named(name, tmp_path):
    with pytest.raises(riad.UsageError, match="can't be written"):
        write_atomically(tmp_path / name, "text")


def test_a_fault_in_the_saved_rules_is_not_blamed_on_the_files():
    saved = SavedGame.from_text(noughts("a1").to_text().replace("players: 2", "players: two"))
    with pytest.raises(riad.RulesError, match="in the saved copy of this file"):
        replay(saved)


def test_a_game_saved_in_format_1_still_opens():
    """Never write this file anew: it stands for the saves that users have."""
    saved = read_save(Path(__file__).parent / "format-1.json")
    done = replay(saved, log=False)
    assert done.mismatch == "" and done.game.is_over
    assert [record[1:] for record in done.game.history] == [record[1:] for record in saved.history]
