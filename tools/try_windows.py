"""Runs the README's command, and Riad's main commands, with Windows' own Python under Wine.

Usage: tools/run python tools/try_windows.py FOLDER

It needs `wine` and `micromamba` on PATH. FOLDER gets Windows' Python, a copy of the checkout and its environment.
Wine 8 can't run Python 3.12, nor Windows' zig. So each ruleset's DLL is built by this machine's zig, for Wine to load.
"""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# Wheels that are built from Rust take random bytes from bcryptprimitives.dll, which Wine 8 lacks.
RANDOM_BYTES = """\
unsigned char SystemFunction036(void *, unsigned long);
__declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long size) { return SystemFunction036(bytes, size); }
"""
ZIG, FOR_WINDOWS = [sys.executable, "-m", "ziglang"], ["-target", "x86_64-windows-gnu"]
MODULE = "format: 1\nmodule: sad\ngame: pig\ntitle: jabłoń\nvalues:\n  jabłoń: 1 +\n"
# Each command, with what is typed, its exit code, and words that it must print.
TRIALS = [
    ("riad games", "", 0, "marrakesh"),
    ("riad validate examples/*.yaml", "", 0, "no faults"),
    ("riad validate sad.yaml", "", 1, "jabłoń"),
    ("riad test asara", "", 0, "passed"),
    ("riad play asara --bot random --seed 1", "1\n1\nquit\n", 0, "Saved."),
    ("riad replay asara-1.json", "", 0, "Player 1"),
    ("riad simulate asara --games 64 --jobs 2 --csv games.csv --report games.html", "", 0, "Player 4"),
    ("riad compare goofspiel --set cards=5 --sweep cards=4 --bot random --games 400", "", 0, "400"),
    ("riad check tic-tac-toe --games 20 --jobs 2", "", 0, "20"),
    ("riad print marrakesh -m examples/caravanserai.yaml -o cards.pdf", "", 0, "cards.pdf"),
    (
        "pytest -q tests/reading tests/composition tests/cli/test_validate_targets.py tests/test_caching.py",
        "",
        0,
        "passed",
    ),
]
# Its figures rest on the DLL's games and the bots' sums, and must be the same on both systems.
ALIKE = "riad simulate asara --games 64 --format json"
# Takes the place of the package `ziglang`. It leaves its arguments in a file, and waits for the exit code.
STAND_IN = """\
import json, os, pathlib, sys, time
job = pathlib.Path(__file__).with_name(f"{time.time_ns()}-{os.getpid()}.new")
job.write_text(json.dumps(sys.argv[1:]))
job.rename(job.with_suffix(".job"))
while not job.with_suffix(".done").exists():
    time.sleep(0.1)
sys.exit(job.with_suffix(".done").read_text() or 0)
"""


def compile_for_wine(folder: Path) -> None:
    """Does the stand-in's jobs. Wine's drive Z: is this machine's root."""
    while True:
        for job in folder.glob("*.job"):
            words = [each.replace("Z:", "").replace("\\", "/") for each in json.loads(job.read_text())]
            done = subprocess.run([*ZIG, *words, *FOR_WINDOWS], capture_output=True, text=True)
            job.write_text(done.stderr if done.returncode else "")
            job.rename(job.with_suffix(".done"))
        time.sleep(0.1)


def prepare(home: Path) -> dict[str, str]:
    """Gives the environment for Wine."""
    if not (home / "python" / "python.exe").exists():
        create = ["micromamba", "create", "-qy", "--platform", "win-64", "-c", "conda-forge", "python=3.11"]
        subprocess.run([*create, "-p", home / "python"], check=True)
    checkout = home / "riad"
    shutil.copytree(ROOT, checkout, ignore=shutil.ignore_patterns(".*", "__pycache__"), dirs_exist_ok=True)
    (checkout / "asara-1.json").unlink(missing_ok=True)
    (checkout / "sad.yaml").write_text(MODULE, encoding="utf-8")
    for name in ("zig", "temporary"):
        (home / name).mkdir(exist_ok=True)
    (home / "zig" / "ziglang.py").write_text(STAND_IN)
    (home / "random.c").write_text(RANDOM_BYTES)
    library = ["-shared", home / "random.c", "-ladvapi32", "-o", home / "python" / "bcryptprimitives.dll"]
    subprocess.run([*ZIG, "cc", *FOR_WINDOWS, *library], check=True)
    paths = {"PYTHONPATH": "zig", "RIAD_CACHE_DIR": "cache"}
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    environment |= {name: f"Z:{home / path}" for name, path in paths.items()}
    environment |= {"WINEPREFIX": str(home / "wine"), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "ucrtbase=n,b"}
    subprocess.run(["wine", "winecfg", "-v", "win10"], env=environment, check=True, capture_output=True)
    for name in ("TMP", "TEMP"):
        setting = ["HKCU\\Environment", "/f", "/v", name, "/d", f"Z:{home / 'temporary'}"]
        subprocess.run(["wine", "reg", "add", *setting], env=environment, check=True, capture_output=True)
    return environment


def main(home: Path) -> int:
    environment = prepare(home)
    threading.Thread(target=compile_for_wine, args=[home / "zig"], daemon=True).start()

    def under_wine(line: str, typed: str = "") -> subprocess.CompletedProcess[str]:
        command = ["wine", str(home / "python" / "python.exe"), "tools/run.py", *line.split()]
        options = {"cwd": home / "riad", "env": environment, "encoding": "utf-8", "errors": "replace"}
        return subprocess.run(command, input=typed, capture_output=True, **options)

    def verdict(line: str, is_right: bool, done: subprocess.CompletedProcess[str]) -> bool:
        print("ok  " if is_right else "FAIL", line, *[] if is_right else [done.stdout[-2000:], done.stderr], flush=True)
        return is_right

    results = []
    for line, typed, code, words in TRIALS:
        done = under_wine(line, typed)
        said = done.stdout + done.stderr
        results.append(verdict(line, done.returncode == code and words in said and "Python engine" not in said, done))
    here = subprocess.run([sys.executable, "-m", *ALIKE.split()], capture_output=True, text=True, check=True)
    there = under_wine(ALIKE)
    results.append(verdict(f"{ALIKE}, as here", not there.returncode and rounded(there) == rounded(here), there))
    return int(not all(results))


def rounded(done: subprocess.CompletedProcess[str]) -> object:
    """The intervals come from each system's maths library."""
    return json.loads(done.stdout, parse_float=lambda text: round(float(text), 6))


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    (folder := Path(sys.argv[1]).resolve()).mkdir(parents=True, exist_ok=True)
    sys.exit(main(folder))
