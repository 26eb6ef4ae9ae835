"""Runs the commands of docs/study.md, and prints that page's tables.

Usage: tools/run python tools/study.py FOLDER [TIMES]

FOLDER gets each command's JSON and HTML report. TIMES multiplies the games: 4 halves every interval.
"""

from __future__ import annotations

import json
import shlex
import subprocess
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

MODULES = ("closed-madrasa", "gems", "experts", "alms", "second-hand", "gifts", "statuettes")
STEPS = {
    "base": ("simulate marrakesh", 100),
    "modules": ("compare marrakesh --fits 1 --each " + " ".join(f"--variant {name}" for name in MODULES), 72),
    "scrolls": ('compare marrakesh --give "every scroll where it.tier is orange" --at round:7', 60),
}
Data = dict[str, Any]


def run(name: str, folder: Path, times: int) -> Data:
    line, games = STEPS[name]
    arguments = [*shlex.split(line), "--games", str(games * times), "--report", f"{name}.html", "--format", "json"]
    print(shlex.join(["riad", *arguments]), file=sys.stderr)
    done = subprocess.run([sys.executable, "-m", "riad", *arguments], cwd=folder, stdout=subprocess.PIPE, check=False)
    (folder / f"{name}.json").write_bytes(done.stdout)
    if done.returncode:
        sys.exit(done.returncode)
    data: Data = json.loads(done.stdout)
    return data


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print("\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows)), end="\n\n")


def change(data: Data, variant: str, metric: str) -> str:
    row = next(each for each in data["differences"] if (each["variant"], each["metric"]) == (variant, metric))
    scale, digits = (100, 0) if metric.startswith("win_rate") else (1, 1)
    text = f"{scale * row['estimate']:+z.{digits}f} ± {scale * (row['high'] - row['estimate']):.{digits}f}"
    return f"**{text}**" if row["significant"] else text


def show_base(data: Data) -> None:
    figures = zip(
        data["win_rate"], data["win_rate_interval"], data["mean_score"], data["mean_score_interval"], strict=True
    )
    rows = [
        [str(seat), f"{rate:.0%} ({low:.0%} to {high:.0%})", f"{score:.1f} ± {most - score:.1f}"]
        for seat, (rate, (low, high), score, (_, most)) in enumerate(figures, 1)
    ]
    table(["Seat", "Win rate", "Mean score"], rows)


def show_modules(data: Data) -> None:
    whole = {"Mean score": "mean_score", "Winning margin": "winning_margin", "Decisions": "length"}
    by_seat = {f"Seat {seat}": f"lead.player{seat}" for seat in range(1, data["players"] + 1)}
    for metrics in (whole, by_seat):
        rows = [[f"`{name}`", *(change(data, name, metric) for metric in metrics.values())] for name in MODULES]
        table(["Module", *metrics], rows)


def show_scrolls(data: Data) -> None:
    rows = [
        [each["title"], str(each["pairs"]), *(change(data, each["variant"], name) for name in ("margin", "win_rate"))]
        for each in data["variants"]
    ]
    table(["Scroll", "Games", "Margin", "Win rate, percentage points"], rows)


def main(arguments: list[str]) -> None:
    if len(arguments) not in (1, 2) or arguments[0].startswith("-") or not all(map(str.isdecimal, arguments[1:])):
        sys.exit(__doc__)
    folder, times = Path(arguments[0]), int(arguments[1]) if arguments[1:] else 1
    folder.mkdir(parents=True, exist_ok=True)
    for name, show in {"base": show_base, "modules": show_modules, "scrolls": show_scrolls}.items():
        show(run(name, folder, times))


if __name__ == "__main__":
    main(sys.argv[1:])
