import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from riad.cli import COMMANDS

MODULE = "format: 1\nmodule: short\ngame: goofspiel\npatch:\n  options.cards: 2\n"


def process(*arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.run([sys.executable, "-m", "riad", *arguments], check=False, **options)


def test_the_overview_lists_every_command(riad):
    ran = riad("")
    assert ran.code == 0 and all(f"  {name} " in ran.out for name in COMMANDS)


@pytest.mark.parametrize("name", ["games", "validate", "assumptions", "play", "replay"])
def test_a_command_has_help(riad, name):
    ran = riad(f"{name} --help")
    assert ran.code == 0 and f"Usage: riad {name}" in ran.out


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("gmaes", "did you mean `games`"),
        ("validate", "Missing argument"),
        ("games --fromat json", "--format"),
        ("validate asaar", "did you mean `asara`"),
        ("validate asara -m profesional", "did you mean `professional`"),
        ("validate goofspiel --set cards", "PATH=VALUE"),
        ("validate goofspiel --set cards=2 --set cards=3", "two values"),
        ("play goofspiel --players 3", "is for 2 players"),
        ("play goofspiel --players two", "--players"),
        ("replay nowhere.json", "no saved game"),
    ],
)
def test_wrong_usage_is_exit_2(riad, line, words):
    ran = riad(line)
    assert (ran.code, ran.out) == (2, "") and words in ran.err


@pytest.mark.parametrize(
    ("error", "code", "words"),
    [
        (KeyError("x"), 1, "RIAD_DEBUG=1"),
        (KeyboardInterrupt(), 130, "Interrupted"),
        (PermissionError(13, "Permission denied", "out.csv"), 2, "`out.csv`: Permission denied"),
    ],
)
def test_no_error_is_a_traceback(riad, monkeypatch, error, code, words):
    def fail():
        raise error

    monkeypatch.setattr("riad.cli.games.catalogue", fail)
    monkeypatch.delenv("RIAD_DEBUG")
    ran = riad("games")
    assert ran.code == code and words in ran.err and "Traceback" not in ran.err


def test_a_closed_pipe_is_quiet():
    reading, writing = os.pipe()
    os.close(reading)
    ran = process("games", stdout=writing)
    os.close(writing)
    assert ran.stderr == b""


def test_text_stays_text_in_any_terminal(tmp_path):
    title = '"[bold]Caf\\u00e9 \\u2192 \\e[2J \\u57ce"'
    (tmp_path / "game.yaml").write_text(f"format: 1\ngame: odd\nplayers: 2\ntitle: {title}\n")
    ran = process("games", str(tmp_path), env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert ran.returncode == 0 and rb"[bold]Cafe -> \x1b[2J ?" in ran.stdout


def test_redirected_output_is_utf_8_whatever_the_system_prefers(tmp_path):
    (tmp_path / "game.yaml").write_text("format: 1\ngame: odd\nplayers: 2\ntitle: jabłoń\n", encoding="utf-8")
    narrow = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": ""}
    assert "jabłoń".encode() in process("games", str(tmp_path), env=os.environ | narrow).stdout


def test_validate_imports_nothing_heavy():
    script = "import sys; from riad.cli import main; main(['validate', 'tic-tac-toe']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "riad.rules" in loaded and not {"rich", "numpy", "scipy", "matplotlib"} & set(loaded)


def test_games_lists_modules_and_options(riad):
    out = riad("games").out
    assert "-m professional" in out and "options.cards=13" in out and "Not with second-hand" in out
    (asara,) = json.loads(riad("games asara --format json").out)["games"]
    assert asara["players"] == [2, 3, 4] and asara["modules"][0]["name"] == "professional"


@pytest.mark.parametrize("listed", ["[short.yaml]", "short.yaml"])
def test_the_project_file_loads_modules_and_says_so(riad, listed):
    Path("short.yaml").write_text(MODULE)
    Path("riad.yaml").write_text(f"format: 1\nmodules:\n  goofspiel: {listed}\n")
    ran = riad("play goofspiel --bot random")
    assert "Cards in hand: 1, 2\n" in ran.out and ran.err == "riad.yaml loads short.yaml\n"
    assert riad("validate tic-tac-toe").err == ""


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("format: 1\nmoduls: {}\n", "riad.yaml:2:1"),
        ("format: 2\n", "newer-format"),
        ("format: 1\nmodules: [short.yaml]\n", "riad.yaml:2"),
        ("format: 1\nmodules:\n  goofspiel: [shrot.yaml]\n", "did you mean `short.yaml`"),
        ("format: 1\nmodules:\n  goofspiel: [../short.yaml]\n", "outside the folder"),
    ],
)
def test_faults_of_the_project_file(riad, text, words):
    Path("short.yaml").write_text(MODULE)
    Path("riad.yaml").write_text(text)
    ran = riad("assumptions goofspiel")
    assert ran.code == 1 and words in ran.err


def test_a_misspelt_game_in_the_project_file_is_pointed_out(riad):
    Path("riad.yaml").write_text("format: 1\nmodules:\n  goofspeil: [short.yaml]\n")
    assert "did you mean `goofspiel`" in riad("assumptions goofspiel").err
