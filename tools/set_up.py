"""Makes .venv and installs the checkout in it, for tools/run. It needs only the standard library."""

import fcntl
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / "bin" / "python"
STAMP = VENV / "riad-installed"


def main() -> None:
    # The system frees this lock however the process ends, so an interrupted set-up never blocks the next.
    with (ROOT / ".venv.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        place = os.fsencode(ROOT) + b"\n"
        wanted = place + (ROOT / "pyproject.toml").read_bytes()
        installed = STAMP.read_bytes() if STAMP.exists() else None
        # Scripts in an environment name it by its full path, so one that was moved has to be made again.
        moved = installed is not None and not installed.startswith(place)
        if moved or not PYTHON.exists():
            run("making .venv", sys.executable, "-m", "venv", "--clear", VENV)
        elif not has_pip():
            run("adding pip to .venv", PYTHON, "-m", "ensurepip")
        elif installed == wanted:
            return  # Another run did the work while this one waited.
        run("installing Riad and its tools in .venv", PYTHON, "-m", "pip", "install", "--quiet", "-e", ".[dev]")
        STAMP.write_bytes(wanted)


def has_pip() -> bool:
    return subprocess.run([PYTHON, "-c", "import pip"], capture_output=True).returncode == 0


def run(doing: str, *command: str | Path) -> None:
    """Keeps standard input and output for the user's command, and shows a step's chatter only if it fails."""
    print(f"tools/run: {doing}", file=sys.stderr)
    step = subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if step.returncode != 0:
        sys.exit(f"{step.stdout.decode(errors='replace')}tools/run: {doing} failed")


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(f"tools/run: {error}")
