"""No text of a ruleset becomes a command of a CI service, in any output."""

import io
import json
import re
from pathlib import Path

import pytest

from riad.diagnostics.streams import write

TEXT = "x\n::warning::one\n \t::error::two ##[error]three ##vso[task.complete]"
QUOTED = json.dumps(TEXT)
GAME = f"""\
format: 1
game: loud
title: {QUOTED}
about: {QUOTED}
players: 2
values:
  prize: {{is: 1, assumed: {QUOTED}}}
  unused: 1  # ##[error]
phases:
  play: for each player do turn
choices:
  turn:
    ask: "::notice::ask ##[error]"
    options:
      shout: {{title: {QUOTED}, do: 'say "::error::said ##[error]", gain prize points'}}
      rest: 'say "::error::said ##[error]"'
"""
SCENARIOS = f"format: 1\ngame: loud\nscenarios:\n  {QUOTED}:\n    moves: [shout]\n    expect: {{player1.points: 9}}\n"


def commands(output):
    return [line for line in output.splitlines() if line.lstrip().startswith("::") or re.search(r"##(vso)?\[", line)]


@pytest.fixture(autouse=True)
def game(riad):
    Path("loud/scenarios").mkdir(parents=True)
    Path("loud/game.yaml").write_text(GAME)
    Path("loud/scenarios/all.yaml").write_text(SCENARIOS)


@pytest.mark.parametrize(
    "line",
    [
        "test loud",
        "test loud --format json",
        "validate loud",
        "games loud",
        "show loud",
        "assumptions loud",
        "assumptions loud --template",
        "rulebook loud",
        "rulebook loud --format html",
        "play loud --humans 0 --bot random",
        "play loud --humans 2",
        "play loud --players 5",
        "simulate loud --bot random --games 2 --jobs 1 --replay 1",
    ],
)
def test_no_output_holds_a_command(riad, line):
    ran = riad(line, typed=["1", "", "1", ""])
    assert re.search(r"#\\u0023\[|\\#\\#\\\[", ran.out + ran.err) and commands(ran.out + ran.err) == []


def test_json_keeps_the_text(riad):
    assert json.loads(riad("games loud --format json").out)["games"][0]["title"] == TEXT


def test_riads_own_annotation_is_the_only_command(riad):
    Path("loud/game.yaml").write_text(f"{GAME}{QUOTED}: 1\n")
    (line,) = commands(riad("validate loud --format github").out)
    assert line.startswith("::error file=loud/game.yaml,") and "##[" not in line


@pytest.mark.parametrize("text", ["\uff1a\uff1aerror::x", "\uff03\uff03\uff3berror]", "\u3000::error::x", "###[error]"])
def test_lookalikes_spell_no_command(text):
    stream = io.TextIOWrapper(io.BytesIO(), encoding="ascii", write_through=True)
    write(text, stream)
    written = stream.buffer.getvalue().decode()
    assert "error" in written and commands(written) == []
