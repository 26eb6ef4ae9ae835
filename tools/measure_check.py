"""Measures `riad check` with its default options, for docs/check.md.

    python tools/measure_check.py planted_faults [PART-OF-A-NAME...]
    python tools/measure_check.py shipped [PART-OF-A-NAME...]

A planted fault is a module in planted/faults, named CODE_CIRCUMSTANCE_WORDS. It counts as found only if a fault with
that code is reported. Times are of the processor, for one process and the compiler, so they hold on a busy machine too.
"""

import os
import sys
from collections import Counter
from pathlib import Path

import yaml

import riad
from riad.lab.check.reproducing import reproduction
from riad.lab.check.searching import search
from riad.scenarios import read_scenarios, run_scenario

FAULTS = Path(__file__).parent / "planted" / "faults"
CLOSED = ["alms", "closed-madrasa", "desert-towns", "experts", "gems", "gifts", "statuettes"]
SHIPPED = [
    *(("marrakesh", modules) for modules in ([], ["all"], ["closed-madrasa"], CLOSED)),
    *(("asara", modules) for modules in ([], ["professional"])),
    *((game, []) for game in ("tic-tac-toe", "kuhn-poker", "goofspiel")),
]


def planted_faults(parts):
    planted, found, reproduced, missed = Counter(), Counter(), 0, []
    for file in sorted(FAULTS.glob("*.yaml")):
        if not wanted(file.stem, parts):
            continue
        code, circumstance, _ = file.stem.split("_")
        rules, findings = checked(file.stem, yaml.safe_load(file.read_text(encoding="utf-8"))["game"], [file])
        groups = "all", code, circumstance, rules.name, *(name for name in rules.modules if name != file.stem)
        planted.update(groups)
        if fault := next((each for each in findings.seen.faults if each.diagnostic.code == code), None):
            found.update(groups)
            reproduced += is_reproduced(rules, fault)
        else:
            missed.append(file.stem)
    for group, count in sorted(planted.items()):
        print(f"{group}: {found[group]} of {count}")
    print(f"reproduced by their scenarios: {reproduced}\nmissed: {', '.join(missed) or 'none'}")


def is_reproduced(rules, fault):
    (scenario,) = read_scenarios(FAULTS / "scenario.yaml", reproduction(rules, fault, FAULTS))
    codes = {failure.code for failure in run_scenario(scenario, rules).failures}
    # A scenario can't wait for ever, so it expects that a cycle is closed or that the game is over.
    expected = "unexpected" if fault.diagnostic.code.startswith("endless") else fault.diagnostic.code
    if expected not in codes:
        print(f"  its scenario gives {', '.join(sorted(codes)) or 'no failure'}")
    return expected in codes


def shipped(parts):
    for game, modules in SHIPPED:
        if wanted(name := " -m ".join([game, *modules]), parts):
            for warning in checked(name, game, modules)[1].warnings:
                print(f"  {warning.message}")


def wanted(name, parts):
    return not parts or any(part in name for part in parts)


def checked(name, game, modules):
    began = os.times()
    rules = riad.load(game, modules)
    found = search(rules)
    seen, (user, system, *children, _) = found.seen, (now - then for now, then in zip(os.times(), began, strict=True))
    print(
        f"{name}: {seen.games} games, {seen.playouts} playouts, {len(seen.pairs)} of {found.possible_pairs} pairs,",
        f"{len(found.warnings)} warnings, {user + system:.0f} s, and {sum(children):.0f} s to compile",
        flush=True,
    )
    for fault in seen.faults:
        print(f"  game {fault.number + 1}, {fault.gifts} gifts: [{fault.diagnostic.code}] {fault.diagnostic.message}")
    return rules, found


MEASURES = {measure.__name__: measure for measure in (planted_faults, shipped)}

if __name__ == "__main__":
    if sys.argv[1:] and sys.argv[1] not in MEASURES:
        sys.exit(f"no such measure: {sys.argv[1]}; there are {', '.join(MEASURES)}")
    for name in sys.argv[1:2] or MEASURES:
        MEASURES[name](sys.argv[2:])
