"""Measures `riad check`, for docs/check.md.

    python tools/measure_check.py [MEASURE...]

Times are of the processor, for one process, so they hold on a busy machine too.
"""

import sys
from pathlib import Path
from time import process_time

import riad
from riad.lab.check.searching import search

PLANTED = Path(__file__).parent / "planted"


def planted_faults():
    for code in ("stuck", "runaway", "broken-invariant", "play-fault", "endless-turn"):
        checked(code, "marrakesh", [PLANTED / f"{code}.yaml"])


def shipped():
    closed = ["alms", "closed-madrasa", "desert-towns", "experts", "gems", "gifts", "statuettes"]
    games = [("marrakesh", ["all"]), ("marrakesh", []), ("marrakesh", closed)]
    games += [("asara", []), ("asara", ["professional"]), ("tic-tac-toe", []), ("kuhn-poker", []), ("goofspiel", [])]
    for game, modules in games:
        checked(" -m ".join([game, *modules]), game, modules)


def checked(name, game, modules):
    began = process_time()
    found = search(riad.load(game, modules))
    tally = f"{found.seen.games} games, {len(found.seen.pairs)} of {found.possible_pairs} pairs"
    print(f"{name}: {tally}, {len(found.warnings)} warnings, {process_time() - began:.0f} s", flush=True)
    for fault in found.seen.faults:
        print(f"  game {fault.number + 1}: {fault.diagnostic}", flush=True)


MEASURES = {measure.__name__: measure for measure in (planted_faults, shipped)}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(MEASURES):
        sys.exit(f"no such measure: {', '.join(unknown)}; there are {', '.join(MEASURES)}")
    for name in sys.argv[1:] or MEASURES:
        MEASURES[name]()
