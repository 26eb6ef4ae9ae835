"""What is kept of a file's parsed texts must never show in a result."""

import pytest

import riad
from riad.syntax import outlines, parser

GAME = (
    "format: 1\ngame: long\nplayers: 1\nstate: {n: number}\n"
    + "# A file must be of some length to be kept.\n" * 30
    + "procedures:\n  first: gain 2 points\n  second: gain 6 / n rounded down points\n"
    + "phases:\n  play: as player1 do first\n"
)


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.setenv("RIAD_CACHE_DIR", str(tmp_path / "cache"))

    def load(text):
        outlines._outlines.cache_clear()  # as in a new process
        (tmp_path / "game.yaml").write_text(text, encoding="utf-8")
        return riad.load(tmp_path)

    return load


def test_an_unchanged_file_is_not_parsed_again(load, monkeypatch):
    load(GAME)
    parse = parser._read
    parsed = []
    monkeypatch.setattr(parser, "_read", lambda text, *rest: parsed.append(text) or parse(text, *rest))
    assert load(GAME).new_game().scores == [2]
    assert "gain 2 points" not in parsed
    assert load(GAME.replace("gain 2", "gain 3")).new_game().scores == [3]
    assert "gain 3 points" in parsed


def test_a_fault_has_its_place_when_the_text_comes_from_the_cache(load):
    for _ in range(2):
        with pytest.raises(riad.RulesError, match=r"game\.yaml:37:11.*divides by 0"):
            load(GAME.replace("do first", "do second")).new_game()


def test_a_damaged_entry_is_parsed_again(load, tmp_path):
    load(GAME)
    entries = list((tmp_path / "cache" / "outlines").iterdir())
    for entry in entries:
        entry.write_bytes(entry.read_bytes()[:-9])
    assert entries and load(GAME).new_game().scores == [2]
