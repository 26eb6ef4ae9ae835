import importlib.util
import re
import sys
from pathlib import Path

import pytest

from riad.cli import main

spec = importlib.util.spec_from_file_location("references", Path(__file__).parents[2] / "tools" / "references.py")
references = sys.modules["references"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(references)
GAME, EXAMPLES = references.game_and_examples()


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    def run(files, command):
        for name, text in {"orchard/game.yaml": GAME, **files}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            data = re.sub(rb"\\x([0-9a-f]{2})", lambda byte: bytes([int(byte[1], 16)]), text.encode())
            (tmp_path / name).write_bytes(data)
        main(command.split()[1:])
        return "".join(capsys.readouterr())

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RIAD_DEBUG", "1")
    return run


def test_the_pages_are_up_to_date():
    stale = [page.name for page, text in references.pages().items() if page.read_text(encoding="utf-8") != text]
    assert not stale, "run `python tools/references.py`"


def test_every_code_has_an_example():
    assert set(references.declared_codes()) == set(EXAMPLES), "see tools/diagnostic_examples.yaml"


def test_the_examples_game_is_faultless(run):
    assert run({}, "riad validate orchard").endswith(": no faults\n")


@pytest.mark.parametrize("code", EXAMPLES)
def test_an_example_gives_its_code_first(run, code):
    said = run(EXAMPLES[code].files, EXAMPLES[code].command)
    assert re.findall(r": (?:error|warning) \[([a-z-]+)\]", said)[:1] == [code], said
