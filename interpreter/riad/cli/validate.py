"""`riad validate`."""

from __future__ import annotations

import sys
import time
from pathlib import Path
from typing import Annotated, NoReturn

from typer import Argument, Option

from riad.cli.options import Modules, Settings
from riad.cli.output import note
from riad.cli.validation import Format, Validation, check_and_say, yaml_files
from riad.composition.finding import PROJECT_FILE, SUFFIXES, is_file
from riad.diagnostics import RulesError, UsageError
from riad.files import Watch

_WATCHED_SUFFIXES = (*SUFFIXES, ".csv", ".tsv")
Targets = Annotated[
    list[str], Argument(metavar="TARGET...", help="Games, module files, scenario files, or folders of them.")
]


def run(
    targets: Targets,
    modules: Modules = None,
    settings: Settings = None,
    strict: Annotated[bool, Option("--strict", help="Fail on warnings too.")] = False,
    watch: Annotated[bool, Option("--watch", help="Check again whenever a file is saved, until Ctrl-C.")] = False,
    output: Annotated[
        Format, Option("--format", case_sensitive=False, help="`github` annotates the lines in a GitHub workflow.")
    ] = Format.TEXT,
) -> int:
    """Find faults in games, modules and scenarios without playing.

    A game's name checks that game, with any -m. A folder checks all that is in it: games, each module by itself, and
    scenarios. The set-up is tried for every number of players.
    """
    validation = Validation(modules or [], settings or [])
    if watch:
        _watch(validation, targets, output)
    check_and_say(validation, targets, output)
    return int(validation.report.has_errors or (strict and bool(validation.report.diagnostics)))


def _watch(first: Validation, targets: list[str], output: Format) -> NoReturn:
    named = {Path(name) for name in (*targets, *first.modules, PROJECT_FILE)}

    def watched() -> set[Path]:
        """What was named or read, and what lies beside it: a file that was missing may come."""
        folders = {path.parent for path in named if is_file(path)}
        beside = (file for folder in folders for file in folder.glob("*") if file.suffix.lower() in _WATCHED_SUFFIXES)
        return {*filter(is_file, named), *beside, *(file for target in targets for file in yaml_files(Path(target)))}

    validation, watch = first, Watch(watched)
    while True:
        with watch.reading():
            try:
                check_and_say(validation, targets, output)
            except (UsageError, RulesError) as error:
                if validation is first:
                    raise
                note(f"error: {error}")
            named |= validation.read | {Path(each.file) for each in validation.report.diagnostics}
        sys.stdout.flush()
        note("Watching for changes. Ctrl-C stops.")
        watch.wait()
        note(f"\n--- {time.strftime('%H:%M:%S')} ---")
        validation = Validation(first.modules, first.settings)
