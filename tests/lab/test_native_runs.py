"""The commands use the native engine by themselves, with the same results, and do without it if they must."""

import json

from riad.cli import main
from riad.engines.native import build
from riad.lab import experiment, python_games

GAME = """
format: 1
game: dice
players: 2
state: {total: number}
actions:
  throw: |
    choose sides from 4..6
    roll die from 0..sides * %d
    gain 12 / die rounded down points for "a {die}"
    add die to total
invariants: {modest: total < 100}
phases: {play: for each player do throw}
"""


def folder_with(tmp_path, scale):
    (tmp_path / "game.yaml").write_text(GAME % scale, encoding="utf-8")
    return str(tmp_path)


def simulate(capsys, folder, jobs=1):
    main(["simulate", folder, "--bot", "random", "--games", "300", "--jobs", str(jobs), "--format", "json"])
    return capsys.readouterr()


def test_simulate_gives_what_python_does_and_replays_only_the_failed_games(tmp_path, capsys, monkeypatch):
    folder, replayed, new_game = folder_with(tmp_path, 2), [], python_games.new_game
    monkeypatch.setattr(python_games, "new_game", lambda *given: replayed.append(given[2]) or new_game(*given))
    native = simulate(capsys, folder).out
    failures = json.loads(native)["failures"]
    assert 10 < len(failures) < 150 and replayed == [each["seed"] for each in failures]
    assert simulate(capsys, folder, jobs=2).out == native
    monkeypatch.setattr(experiment, "WORTH_COMPILING", 10**9)
    assert simulate(capsys, folder).out == native


def test_if_the_build_fails_it_says_why_and_goes_on(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(build, "_FOR_RULES", ("--no-such-flag",))
    out, err = simulate(capsys, folder_with(tmp_path, 3))
    assert json.loads(out)["games"] > 200 and "Python engine" in err and "no-such-flag" in " ".join(err.split())


def test_the_playouts_of_check_find_a_fault_that_its_own_games_miss(tmp_path, capsys):
    text = GAME.replace(
        "choose sides from 4..6", "choose sides from 1..3000, set total to 12 / (sides - 77) rounded up"
    )
    (tmp_path / "game.yaml").write_text(text.replace("0..sides * %d", "1..6"), encoding="utf-8")
    assert main(["check", str(tmp_path), "--games", "99", "--jobs", "1", "--format", "json"]) == 0
    capsys.readouterr()
    assert main(["check", str(tmp_path), "--games", "100", "--jobs", "1", "--format", "json"]) == 1
    found = json.loads(capsys.readouterr().out)
    (fault,) = found["diagnostics"]
    assert found["playouts"] > 3000 and fault["message"] == "this divides by 0"
    assert main(["test", fault["scenario"]]) == 1 and "divides by 0" in capsys.readouterr().out
