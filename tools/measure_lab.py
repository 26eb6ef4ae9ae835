"""Measures the lab, for docs/lab.md.

python tools/measure_lab.py [MEASURE...]
"""

import json
import os
import resource
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

TOOLS = Path(__file__).parent
sys.path.insert(0, str(TOOLS.parent / "tests" / "support"))

import known_truth  # noqa: E402

HABITS = (0, 0.05, 0.1, 0.2, 0.5, 1)
JOBS = (
    ["simulate", "asara"],
    *(["compare", "marrakesh", "--variant", str(TOOLS / "planted" / f"{name}.yaml")] for name in ("toll", "annuity")),
    *(["price", "marrakesh", name, "--in", "dates"] for name in ("scroll.32", "scroll.67")),
)


def by_habit(measure, repeats):
    for habit in HABITS:
        shares = ", ".join(f"{name} {share:.1%}" for name, share in measure(habit, repeats).items())
        print(f"Habits of {habit}, {repeats:,} runs: {shares}")


def coverage():
    by_habit(known_truth.coverage, 2000)


def stopping():
    by_habit(known_truth.aimed_coverage, 3000)


def forecasts():
    by_habit(known_truth.forecasts, 1000)


def defaults():
    """Processor time of the whole command, with an empty cache."""
    for arguments in JOBS:
        with TemporaryDirectory() as folder:
            before, command = resource.getrusage(resource.RUSAGE_CHILDREN), [*arguments, "--format", "json"]
            environment = os.environ | {"RIAD_CACHE_DIR": folder}
            done = subprocess.run(
                [sys.executable, "-m", "riad", *command], cwd=folder, env=environment, check=True, capture_output=True
            )
        seconds, data = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - sum(before[:2]), json.loads(done.stdout)
        print(f"riad {' '.join(arguments)}: {seconds:.0f} s, {data['games']:,} games, {data['precision']}")
        print(f"  {data['conclusion']}")


MEASURES = {measure.__name__: measure for measure in (coverage, stopping, forecasts, defaults)}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(MEASURES):
        sys.exit(f"no such measure: {', '.join(unknown)}; there are {', '.join(MEASURES)}")
    sys.stdout.reconfigure(line_buffering=True)
    for name in sys.argv[1:] or MEASURES:
        MEASURES[name]()
