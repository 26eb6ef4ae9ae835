"""`riad test`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from riad.cli import FAULTS, FINE
from riad.cli.loading import parse_settings
from riad.cli.options import Format, Modules, OutputFormat, Settings
from riad.cli.output import counted, say, say_json, show_diagnostics
from riad.composition.finding import real_path
from riad.diagnostics import Diagnostic, Report, RulesError, UsageError
from riad.diagnostics.render import as_json

if TYPE_CHECKING:
    from riad.scenarios import Result, Scenario
    from riad.scenarios.coverage import Coverage, Item


def run(
    targets: Annotated[
        list[str], Argument(metavar="TARGET...", help="Games, scenario files, module files or folders of them.")
    ],
    modules: Modules = None,
    settings: Settings = None,
    only: Annotated[str, Option("-k", "--only", metavar="TEXT", help="Only scenarios with this in their name.")] = "",
    log: Annotated[bool, Option("--log", help="Show each scenario's whole log, even if it passes.")] = False,
    coverage: Annotated[bool, Option("--coverage", help="List what no scenario made take effect.")] = False,
    output: OutputFormat = Format.TEXT,
) -> int:
    """Run scenarios. `-m` and `--set` are added to each scenario's own."""
    from riad.scenarios import run_scenario
    from riad.scenarios.coverage import Coverage
    from riad.scenarios.reports import result_data

    report, values = Report(), parse_settings(settings)
    scenarios = [each for each in _read(targets, report) if only.lower() in each.name.text.lower()]
    if not scenarios and not report.has_errors:
        named = f" with `{only}` in its name" if only else ""
        raise UsageError(f"there is no scenario{named} for {', '.join(targets)}")
    if output is Format.TEXT:
        show_diagnostics(report.diagnostics)

    results, shown, covered = [], set[str](), Coverage()
    for scenario in scenarios:
        result = run_scenario(scenario.varied(tuple(modules or ()), values))
        if coverage:
            covered.add(result)
        if output is Format.TEXT and (log or not result.passed):
            _show(result, shown, log)
        results.append(result_data(result, with_log=log))
    if coverage:
        _include_untested(targets, covered, report)

    failed = sum(not result["passed"] for result in results)
    if output is Format.JSON:
        data = {"passed": len(results) - failed, "failed": failed, "scenarios": results}
        data["diagnostics"] = [as_json(each) for each in report.diagnostics]
        say_json(data | ({"coverage": _coverage_data(covered)} if coverage else {}))
    else:
        _show_coverage(covered)
        unread = len({each.file for each in report.diagnostics})
        faulty = f"; faults in {counted(unread, 'file')}" if unread else ""
        say(f"{counted(len(results), 'scenario')}: {len(results) - failed} passed, {failed} failed{faulty}")
    return FAULTS if failed or report.has_errors else FINE


def _read(targets: list[str], report: Report) -> list[Scenario]:
    from riad.scenarios import read_scenarios, scenario_files

    scenarios = []
    for path in {real_path(path): path for target in targets for path in scenario_files(target)}.values():
        try:
            scenarios += read_scenarios(path)
        except RulesError as error:
            report.add(*error.diagnostics)
    return scenarios


def _show(result: Result, shown: set[str], whole_log: bool) -> None:
    """A fault in the rules, or in a shared `given`, fails many scenarios and is shown for the first."""
    from riad.scenarios.reports import failure_text

    fresh: list[Diagnostic] = [each for each in result.failures if str(each) not in shown]
    shown.update(map(str, fresh))
    text = failure_text(result, fresh, whole_log=whole_log)
    say(f"{text}\n" if fresh or result.passed else f"{text.splitlines()[0]}, as above")


def _include_untested(targets: list[str], covered: Coverage, report: Report) -> None:
    """A whole game's coverage takes in the modules that no scenario loads."""
    from riad.composition import game_info
    from riad.rules import load

    for target in targets:
        try:
            game = game_info(Path(target))
        except UsageError:
            continue
        loaded = {(item.game, item.module) for item in covered.items}
        for module in game.modules:
            if (game.name, module.name) not in loaded:
                try:
                    covered.include(load(game.folder, [module.name]))
                except RulesError as error:
                    report.add(*error.diagnostics)
                    show_diagnostics(error.diagnostics, sys.stderr)


def _tally(items: dict[Item, bool], sort: str) -> tuple[int, int]:
    hits = [hit for item, hit in items.items() if item.sort == sort]
    return sum(hits), len(hits)


def _show_coverage(covered: Coverage) -> None:
    for (game, module), items in covered.by_module().items():
        (things, of_things), (rules, of_rules) = _tally(items, "component"), _tally(items, "rule")
        tally = f"{things} of {counted(of_things, 'component')} and {rules} of {counted(of_rules, 'rule')}"
        say(f"{game}{f' -m {module}' if module else ''}: {tally} took effect")
        for item in (item for item, hit in items.items() if not hit):
            say(f"  {item.file}:{item.line}: {item.sort} {item.name}")


def _coverage_data(covered: Coverage) -> list[dict[str, object]]:
    keys = ("sort", "name", "file", "line", "column")
    return [
        {
            "game": game,
            "module": module or None,
            "covered": sum(items.values()),
            "total": len(items),
            "uncovered": [{key: getattr(item, key) for key in keys} for item, hit in items.items() if not hit],
        }
        for (game, module), items in covered.by_module().items()
    ]
