import io
from typing import NamedTuple

import pytest

from riad.cli import loading, main


class Ran(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def riad(capsys, monkeypatch, tmp_path):
    """Runs a command line in an empty working folder. `typed` is what the user enters, a line at a time."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RIAD_DEBUG", "1")
    monkeypatch.setenv("COLUMNS", "160")

    def run(line, typed=()):
        monkeypatch.setattr(loading, "_announced", set())
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{each}\n" for each in typed)))
        code = main(line.split() if isinstance(line, str) else line)
        return Ran(code, *capsys.readouterr())

    return run
