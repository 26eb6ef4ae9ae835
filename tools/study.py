"""Runs the commands of docs/study.md, and writes that page.

Usage: tools/run python tools/study.py FOLDER

FOLDER gets each command's JSON and HTML report. A command whose JSON is there already isn't run again.
"""

from __future__ import annotations

import json
import resource
import shlex
import subprocess
import sys
from pathlib import Path

from study_page import Data, page

PAGE = Path(__file__).parents[1] / "docs" / "study.md"
MODULES = ("alms", "closed-madrasa", "desert-towns", "experts", "gems", "gifts", "second-hand", "statuettes", "all")
STEPS = {
    "scrolls": "price marrakesh scroll --in dates -m gems -m experts --at round:5 --games 1280",
    "modules": "compare marrakesh --games 2880 --ladder 128 --each " + " ".join(f"--variant {it}" for it in MODULES),
    **{
        f"{game}-{players}": f"simulate {game} --players {players} --games {games * players}"
        for game, games in (("marrakesh", 1600), ("asara", 2400))
        for players in (4, 3, 2)
    },
}


def result(name: str, folder: Path) -> Data:
    """With the `command`, and its processor time in `seconds`."""
    file = folder / f"{name}.json"
    if not file.exists():
        print(f"riad {STEPS[name]}", file=sys.stderr)
        arguments = [*shlex.split(STEPS[name]), "--report", f"{name}.html", "--format", "json"]
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        done = subprocess.run([sys.executable, "-m", "riad", *arguments], cwd=folder, stdout=subprocess.PIPE)
        if done.returncode:
            sys.exit(done.returncode)
        seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
        found = json.loads(done.stdout) | {"command": f"riad {STEPS[name]}", "seconds": seconds}
        file.write_text(json.dumps(found), encoding="utf-8")
    data: Data = json.loads(file.read_text(encoding="utf-8"))
    return data


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    (home := Path(sys.argv[1])).mkdir(parents=True, exist_ok=True)
    PAGE.write_text(page({name: result(name, home) for name in STEPS}), encoding="utf-8")
