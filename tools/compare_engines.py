"""Checks that the native engine plays as the Python one does, on far more rules than the tests have time for.

    tools/run python tools/compare_engines.py random 0 2000     randomly made rulesets, by their seeds
    tools/run python tools/compare_engines.py shipped 4000      every shipped game, set of modules and example

The bots' two judges are compared too. After that, each shipped ruleset plays the given number of games natively,
with its invariants checked.
With --sanitize, the C is built by the system's gcc with its address and undefined-behaviour sanitizers.
"""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests" / "support"))

from module_sets import OTHER_SIDES, legal_sets  # noqa: E402

import riad  # noqa: E402
from both_engines import MOST_DECISIONS, assert_engines_agree, assert_same_outcomes  # noqa: E402
from both_judges import assert_judges_agree  # noqa: E402
from every_operation import every_operation  # noqa: E402
from random_rules import load_text, random_ruleset  # noqa: E402
from riad.bots import MAX_DECISIONS  # noqa: E402
from riad.composition import catalogue  # noqa: E402
from riad.engines.native import libraries  # noqa: E402
from riad.engines.native.bindings import Library  # noqa: E402
from riad.engines.native.build import RUNTIME, compiled  # noqa: E402
from riad.engines.native.image import translated  # noqa: E402
from riad.engines.native.whole_games import WholeGames  # noqa: E402
from riad.engines.python.machine import Position  # noqa: E402
from riad.parallel import Runner  # noqa: E402

SANITIZING = ("gcc", "-std=c11", "-g", "-fPIC", "-w", "-fsanitize=address,undefined", "-fno-sanitize-recover=all")
Subject = int | tuple[str, tuple[str, ...], dict[str, str]]  # a random ruleset's seed, or what `riad.load` takes


@dataclass(frozen=True)
class Job:
    """`runtime` is the sanitized runtime's object file, if that is wanted."""

    folder: Path
    runtime: Path | None
    games: int
    samples: float
    bulk: int

    def __call__(self, subject: Subject) -> Counter[str]:
        try:
            rules = _random_rules(subject) if isinstance(subject, int) else riad.load(*subject)
        except riad.RulesError:
            if isinstance(subject, int):
                return Counter(["rulesets that don't load"])
            raise
        library, counts = self._library(rules), Counter(["rulesets"])
        try:
            first = subject * self.games if isinstance(subject, int) else crc32(repr(subject).encode())
            for seed in range(first, first + self.games):
                players = rules.players[seed % len(rules.players)]
                made, failed = assert_engines_agree(
                    rules, players, seed, library=library, invariants=seed % 2 == 0, samples=self.samples
                )
                counts.update({"games": 1, "decisions": made, "games with the same fault": failed})
            libraries._loaded[rules.machine] = library
            if counts["decisions"] < MOST_DECISIONS and not counts["games with the same fault"]:
                counts["games counted"] += int(assert_same_outcomes(rules, range(first, first + 2)).finished.sum())
            counts["positions judged"] += assert_judges_agree(rules)
        except AssertionError as error:
            print(f"{subject}: {error}", flush=True)
            counts["DISAGREEMENTS"] += 1
        for players in rules.players if self.bulk else ():
            state = rules.machine.blank(players, 0, log=False, watch=True)
            start = Position(state, rules.machine.frames("start", "setup", "play"), 0, (), ())
            seeds = range(-(-self.bulk // len(rules.players)))
            finished = WholeGames(library, MAX_DECISIONS).play(start, seeds).finished
            counts["native games with invariants"] += len(seeds)
            if not (isinstance(subject, int) or finished.all()):
                print(f"{subject}: with {players} players, seed {finished.argmin()} fails", flush=True)
                counts["FAILURES"] += 1
        return counts

    def _library(self, rules: riad.Rules) -> Library:
        source, image = translated(rules.machine)
        file = Path(tempfile.mkdtemp(dir=self.folder), "rules.library")
        if self.runtime:
            command = [*SANITIZING, "-shared", f"-I{RUNTIME}", self.runtime, "-x", "c", "-", "-o", file]
            subprocess.run(command, input=source, text=True, check=True)
        else:
            file.write_bytes(compiled(source))
        return Library(rules.model, file, image)


def _random_rules(seed: int) -> riad.Rules:
    """Now and then the game that uses every operation, since few random ones have the rare ones."""
    return load_text(random_ruleset(seed)) if seed % 50 else every_operation()


def shipped() -> Iterator[Subject]:
    for info in catalogue():
        for modules in legal_sets(info):
            yield info.name, modules, {}
            yield from ((info.name, modules, dict(OTHER_SIDES[name])) for name in modules if name in OTHER_SIDES)
    yield from (("marrakesh", (str(file),), {}) for file in sorted((ROOT / "examples").glob("*.yaml")))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=("random", "shipped"))
    parser.add_argument("numbers", nargs="*", type=int)
    parser.add_argument("--sanitize", action="store_true")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only every Nth ruleset")
    parser.add_argument("--jobs", type=int)
    given = parser.parse_args()
    if given.sanitize and "LD_PRELOAD" not in os.environ:  # the sanitizer must be loaded before Python is
        asan = subprocess.run(["gcc", "-print-file-name=libasan.so"], capture_output=True, text=True, check=True)
        more = {"LD_PRELOAD": asan.stdout.strip(), "ASAN_OPTIONS": "detect_leaks=0"}
        return subprocess.run([sys.executable, *sys.argv], env=os.environ | more).returncode
    subjects: list[Subject] = [*range(*given.numbers or [1000])] if given.what == "random" else [*shipped()]
    subjects = subjects[:: given.every]
    games, samples, bulk = (3, 0.1, 20) if given.what == "random" else (1, 0.02, (given.numbers or [20])[0])
    with tempfile.TemporaryDirectory() as folder:
        runtime = Path(folder, "runtime.o") if given.sanitize else None
        if runtime:
            subprocess.run([*SANITIZING, "-O1", "-c", RUNTIME / "all.c", "-o", runtime], check=True)
        totals: Counter[str] = Counter()
        with Runner(Job(Path(folder), runtime, games, samples, bulk), given.jobs) as runner:
            for done, counts in enumerate(runner.map(subjects), 1):
                totals += counts
                if done % 20 == 0 or done == len(subjects):
                    print(
                        f"{done} of {len(subjects)}:",
                        ", ".join(f"{n:,} {name}" for name, n in totals.items()),
                        flush=True,
                    )
    return int(bool(totals["DISAGREEMENTS"] or totals["FAILURES"]))


if __name__ == "__main__":
    sys.exit(main())
