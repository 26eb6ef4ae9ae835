"""The table resumes a game that the first release saved."""

import pytest

from old_saves import old_save, old_text


@pytest.fixture
def saves(tmp_path):
    (tmp_path / "saves").mkdir()
    return tmp_path / "saves"


def texts_in(saves):
    return [file.read_text(encoding="utf-8") for file in saves.iterdir()]


def test_at_an_erratum_it_stops_names_it_and_keeps_the_file(serve, saves, tmp_path):
    (saves / "table.json").write_bytes(old_text("no-goods").encode())
    (tmp_path / "early.yaml").write_text(old_save("no-goods").bundle.modules[0].text)
    table = serve("marrakesh", [tmp_path / "early.yaml"])
    cut = table("picture")["news"]["cut"]
    assert "stops at move 9" in cut and "colour of 0 keshis" in cut
    assert texts_in(saves) == [old_text("no-goods")]
    table.play("keshi red")
    assert len(texts_in(saves)) == 2 and old_text("no-goods") in texts_in(saves)


@pytest.mark.parametrize("edit", ["", "# the files have changed too\n"])
def test_a_game_that_a_correction_may_have_changed_is_kept_as_it_was(serve, saves, tmp_path, monkeypatch, edit):
    (saves / "table.json").write_bytes(old_text("over-limit").encode())
    (tmp_path / "shop").mkdir()
    (tmp_path / "shop" / "game.yaml").write_text(old_save("over-limit").bundle.game.text + edit)
    monkeypatch.chdir(tmp_path)
    table = serve(tmp_path / "shop")
    assert "over its limit" in table("picture")["news"]["notice"]
    table.play("work", "work")
    assert texts_in(saves).count(old_text("over-limit")) == 1 and len(texts_in(saves)) == 2
