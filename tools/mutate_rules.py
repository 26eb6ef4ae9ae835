"""Deletes each rule, and each component's effect or formula, in turn, and lists those whose loss fails no scenario.

tools/run python tools/mutate_rules.py GAME [-m MODULE] [-k TEXT]
"""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from riad.composition import Bundle, RulesFile
from riad.diagnostics import RiadError, RulesError, Span
from riad.ir.types import FLAG, NUMBER, ListOf, Member
from riad.model import Traced
from riad.rules import Rules
from riad.scenarios import Result, read_scenarios, run_scenario, scenario_files

IDLE_RULE = "before setup do nothing"


@dataclass
class Mutant:
    """The text at `span` is written over, so one of a tile's several rules can go without the others."""

    owner: str
    span: Span
    stand_in: str
    covering: list[Result] = field(default_factory=list)
    others: list[Result] = field(default_factory=list)

    def applied_to(self, bundle: Bundle) -> Bundle:
        def changed(file: RulesFile) -> RulesFile:
            if file.name != self.span.file:
                return file
            text, end = self.span.source.text, self.span.start + len(self.span.text.rstrip())
            return replace(file, text=text[: self.span.start] + self.stand_in + text[end:])

        parts, modules = tuple(map(changed, bundle.parts)), tuple(map(changed, bundle.modules))
        return replace(bundle, game=changed(bundle.game), parts=parts, modules=modules)


def stand_in(traced: Traced) -> str:
    """What does nothing in this place."""
    thing = traced.thing
    if thing is None or traced.owner == thing.label:
        return IDLE_RULE
    name = traced.owner.removeprefix(thing.label)
    match next(site.result for site in thing.kind.fields.values() if site.name.endswith(name)):
        case ListOf():
            return "empty"
        case Member():
            return "none"
        case type_:
            return {NUMBER: "0", FLAG: "false"}.get(type_, "nothing")


def mutants(results: list[Result], module: str | None) -> list[Mutant]:
    found: dict[tuple[str, int], Mutant] = {}
    for result in results:
        for key, (traced, text) in dict(_deletable(result.rules, module)).items():
            mutant = found.setdefault(key, Mutant(traced.owner, traced.span, text))
            covers = any((each.span.file, each.span.start) == key for each in result.applied)
            (mutant.covering if covers else mutant.others).append(result)
    return [found[key] for key in sorted(found)]


def _deletable(rules: Rules, module: str | None) -> Iterator[tuple[tuple[str, int], tuple[Traced, str]]]:
    files = {each.file: each.name for each in rules.composition.modules}
    files |= {file.name: "base" for file in (rules.bundle.game, *rules.bundle.parts)}
    tables = {site.name for site in rules.model.sites.values() if site.sort == "table"}
    for traced in rules.model.traced:
        wanted = traced.span.file in files and module in (None, files[traced.span.file])
        if wanted and traced.owner not in tables:
            yield (traced.span.file, traced.span.start), (traced, stand_in(traced))


def fate(mutant: Mutant) -> str:
    """killed, survived, or needed: the rules don't load without it."""
    loaded: dict[Rules, Rules] = {}
    for result in (*mutant.covering, *mutant.others):
        if result.rules not in loaded:
            try:
                loaded[result.rules] = Rules(mutant.applied_to(result.rules.bundle))
            except RulesError:
                return "needed"
        if not run_scenario(result.scenario, loaded[result.rules]).passed:
            return "killed"
    return "survived"


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("target", help="a game, or a folder or file of scenarios")
    parser.add_argument("-m", "--module", help="only the rules of this module; `base` for the game's own")
    parser.add_argument("-k", "--only", default="", help="only rules whose owner has this in its name, as scroll.3")
    parser.add_argument("--quick", action="store_true", help="try only the scenarios in which the rule took effect")
    options = parser.parse_args(arguments)
    try:
        results = [run_scenario(each) for path in scenario_files(options.target) for each in read_scenarios(path)]
    except RiadError as error:
        parser.error(str(error))
    passing = [result for result in results if result.passed]
    if len(passing) < len(results):
        print(f"{len(results) - len(passing)} scenarios fail as it is, and are left out", file=sys.stderr)
    chosen = [mutant for mutant in mutants(passing, options.module) if options.only in mutant.owner]
    if not chosen:
        parser.error("there is no such rule, or no passing scenario loads it")
    fates = []
    for mutant in chosen:
        fates.append(fate(replace(mutant, others=[]) if options.quick else mutant))
        if fates[-1] != "killed":
            remark = "no scenario fails without it" if fates[-1] == "survived" else "the rules don't load without it"
            print(f"{mutant.span.file}:{mutant.span.line}: {mutant.owner}: {remark}", flush=True)
    missed, needed = fates.count("survived"), fates.count("needed")
    print(f"{len(fates)} deleted: {fates.count('killed')} failed a scenario, {missed} didn't, {needed} didn't load")
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
