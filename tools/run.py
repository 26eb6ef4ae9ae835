"""Runs a command in the project's virtual environment, making or updating that first if need be:

    python tools/run.py riad simulate asara
    python tools/run.py pytest

The command runs in the current folder. This script needs only the standard library.
"""

from __future__ import annotations

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")
STAMP = VENV / "riad-installed"  # the checkout's path and its pyproject.toml, as they were when last installed
OLDEST_PYTHON = (3, 11)


def set_up() -> None:
    place = os.fsencode(ROOT) + b"\n"
    wanted = place + (ROOT / "pyproject.toml").read_bytes()
    if installed() == wanted and PYTHON.exists():
        return
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("tools/run: Riad needs Python 3.11 or newer")
    # SQLite's lock works on every system and ends with the process, so an interrupted set-up never blocks the next.
    with closing(sqlite3.connect(ROOT / ".venv.lock", timeout=3600)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        # Scripts in an environment name it by its full path, so one that was moved has to be made again.
        if not (PYTHON.exists() and (installed() or place).startswith(place)):
            step("making .venv", sys.executable, "-m", "venv", "--clear", VENV)
        elif subprocess.run([PYTHON, "-c", "import pip"], capture_output=True).returncode:
            step("adding pip to .venv", PYTHON, "-m", "ensurepip")
        elif installed() == wanted:
            return  # Another run did the work while this one waited.
        step("installing Riad and its tools in .venv", PYTHON, "-m", "pip", "install", "--quiet", "-e", ".[dev]")
        STAMP.write_bytes(wanted)


def installed() -> bytes:
    return STAMP.read_bytes() if STAMP.exists() else b""


def step(doing: str, *command: str | Path) -> None:
    """Keeps standard input and output for the user's command, and shows a step's chatter only if it fails."""
    print(f"tools/run: {doing}", file=sys.stderr)
    done = subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode:
        sys.exit(f"{done.stdout.decode(errors='replace')}tools/run: {doing} failed")


def hand_over(name: str, *arguments: str) -> NoReturn:
    os.environ.update(VIRTUAL_ENV=str(VENV), PATH=os.pathsep.join([str(SCRIPTS), *os.get_exec_path()]))
    if name == "pytest":  # the tests write their files in the default encoding, which on Windows is a narrow one
        os.environ.setdefault("PYTHONUTF8", "1")
    program = shutil.which(name)
    if program is None:
        print(f"tools/run: there is no command `{name}`; Riad's own start with `riad`", file=sys.stderr)
        sys.exit(127)
    if os.name != "nt":
        os.execv(program, [program, *arguments])
    # On Windows a process can't become another, so this one waits, and leaves Ctrl-C to the command.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call([program, *arguments]))


if __name__ == "__main__":
    if len(sys.argv) < 2:
        print("usage: python tools/run.py COMMAND [ARGUMENT...]    for example: riad games", file=sys.stderr)
        sys.exit(2)
    try:
        set_up()
        hand_over(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
    except (OSError, sqlite3.Error) as error:
        sys.exit(f"tools/run: {error}")
