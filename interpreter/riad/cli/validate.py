"""`riad validate`."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Annotated, NoReturn

from typer import Argument, Option

from riad.caching import recall, store
from riad.cli.loading import PROJECT_FILE, gather_rules, project_modules, read_project
from riad.cli.options import Modules, Settings
from riad.cli.output import annotate, counted, note, say, say_json, show_diagnostics
from riad.cli.watching import stamps, wait_for_change
from riad.composition import Bundle, file_sort, game_folder, home_game
from riad.composition.finding import GAME_FILE, SUFFIXES, is_file, module_files, peek, real_path, shown_name
from riad.diagnostics import Code, Diagnostic, Report, RulesError, Span, UsageError, did_you_mean
from riad.diagnostics.render import as_json
from riad.reading import read_document, read_source

NO_GAME = Code("no-game", "A file is for a game that can't be found, or is no part of the game that it lies in.")
_WATCHED_SUFFIXES = (*SUFFIXES, ".csv", ".tsv")
Targets = Annotated[
    list[str], Argument(metavar="TARGET...", help="Games, module files, scenario files, or folders of them.")
]


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    GITHUB = "github"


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
    _check_and_say(validation, targets, output)
    return int(validation.report.has_errors or (strict and bool(validation.report.diagnostics)))


def _check_and_say(validation: Validation, targets: list[str], output: Format) -> None:
    for target in targets:
        validation.check_target(target)
    found = validation.report.diagnostics
    if output is Format.JSON:
        say_json({"checked": validation.checked, "diagnostics": [as_json(each) for each in found]})
        return
    if output is Format.GITHUB:
        for each in found:
            annotate(each)
    else:
        show_diagnostics(found)
    say(("Checked " if output is Format.GITHUB else "") + _summary(validation.checked, found).replace("\n", " "))


def _watch(first: Validation, targets: list[str], output: Format) -> NoReturn:
    named = {Path(name) for name in (*targets, *first.modules, PROJECT_FILE)}

    def watched() -> set[Path]:
        """What was named or read, and what lies beside it: a file that was missing may come."""
        folders = {path.parent for path in named if is_file(path)}
        beside = (file for folder in folders for file in folder.glob("*") if file.suffix.lower() in _WATCHED_SUFFIXES)
        return {*filter(is_file, named), *beside, *(file for target in targets for file in _yaml_files(Path(target)))}

    validation = first
    while True:
        before = stamps(watched())
        try:
            _check_and_say(validation, targets, output)
        except (UsageError, RulesError) as error:
            if validation is first:
                raise
            note(f"error: {error}")
        sys.stdout.flush()
        named |= validation.read | {Path(each.file) for each in validation.report.diagnostics}
        note("Watching for changes. Ctrl-C stops.")
        wait_for_change(watched, stamps(watched()) | before)
        note(f"\n--- {time.strftime('%H:%M:%S')} ---")
        validation = Validation(first.modules, first.settings)


def _summary(checked: list[str], found: list[Diagnostic]) -> str:
    errors = sum(each.severity == "error" for each in found)
    counts = [counted(count, noun) for count, noun in ((errors, "error"), (len(found) - errors, "warning")) if count]
    what = ", ".join(checked) if len(checked) <= 3 else f"{len(checked)} games, modules and scenario files"
    return f"{what}: {' and '.join(counts) or 'no faults'}"


@dataclass
class Validation:
    """One run. `checked` names what it has looked at, and `read` holds the files of those rules."""

    modules: list[str]
    settings: list[str]
    report: Report = field(default_factory=Report)
    checked: list[str] = field(default_factory=list)
    read: set[Path] = field(default_factory=set)
    _tried: set[Bundle] = field(default_factory=set)

    def check_target(self, target: str) -> None:
        path = Path(target)
        if is_file(path):
            self._check_file(path)
        elif target and (files := list(_yaml_files(path))):
            # With -m, a game's folder stands for the game, since its modules needn't all go with those.
            for file in [path / GAME_FILE] if self.modules and is_file(path / GAME_FILE) else files:
                self._check_file(file)
        elif path.suffix in SUFFIXES:
            hint = did_you_mean(path.name, [file.name for file in module_files(path.parent).values()])
            raise UsageError(f"there is no file `{target}`" + (f"; {hint}" if hint else ""))
        else:
            game_folder(target)
            self.checked.append(" -m ".join([target, *self.modules]))
            self._check_rules(target, self.modules)

    def _check_file(self, path: Path) -> None:
        sort = "project" if path.name == PROJECT_FILE else file_sort(path)
        if (sort != "part" or not self.checked) and str(path) not in self.checked:
            self.checked.append(str(path))
        try:
            if sort == "project":
                for game in read_project(path).mapping("modules").keys.values():
                    beside = path.parent / game.text
                    project_modules(beside if is_file(beside / GAME_FILE) else game.text, path)
            elif sort == "scenario":
                self._check_scenarios(path)
            elif sort == "game":
                self._check_rules(path, self.modules)
            elif sort == "module":
                self._check_rules(home_game(path), [*self.modules, str(path)])
            else:
                self._check_part(path)
        except RulesError as error:
            self.report.add(*error.diagnostics)
        except UsageError as error:
            self._blame(path, sort, error)

    def _check_rules(self, game: str | Path, modules: list[str]) -> None:
        try:
            bundle = gather_rules(game, modules, self.settings)
            if bundle not in self._tried:
                self._tried.add(bundle)
                self.read.update(Path(file.name) for file in bundle.files)
                self.report.add(*_faults(bundle))
        except RulesError as error:
            self.report.add(*error.diagnostics)

    def _check_part(self, path: Path) -> None:
        game = home_game(path)
        included = [
            real_path(game / name.text.replace("\\", "/")) for name in peek(game / GAME_FILE).scalars("include")
        ]
        self._check_rules(game, self.modules)
        if real_path(path) not in included and not self.report.has_errors:
            source = read_source(path, shown_name(path))
            message = "this file is no module or scenario file, and its game doesn't include it"
            self.report.add(NO_GAME.at(Span(source, 0, 0), message, f"list it under `include` in {GAME_FILE}"))

    def _check_scenarios(self, path: Path) -> None:
        from riad.scenarios import validate_scenarios

        self.report.add(*validate_scenarios(path))

    def _blame(self, path: Path, sort: str, error: UsageError) -> None:
        """Where a file's game can't be found, the fault is in the file. Any other is in the command line."""
        try:
            home_game(path)
        except UsageError:
            source, own = read_source(path, shown_name(path)), Report()
            read_document(source, "module" if sort == "part" else sort, own)
            named = peek(path).scalar("game")
            self.report.add(*own.diagnostics or [NO_GAME.at(named.span if named else Span(source, 0, 0), str(error))])
        else:
            raise error


def _faults(bundle: Bundle) -> list[Diagnostic]:
    """Rules in which nothing at all was found aren't checked again until they, or Riad, change."""
    key = repr(bundle.to_data())
    if recall("sound-rules", key) is not None:
        return []
    from riad.rules import Rules
    from riad.web.looks import Looks
    from riad.workbench.lints import lint

    rules = Rules(bundle)
    found = [*rules.warnings, *lint(rules), *Looks(rules).faults, *rules.try_setups()]
    if not found:
        store("sound-rules", key)
    return found


def _yaml_files(folder: Path) -> Iterator[Path]:
    """Games first. Hidden folders, links to folders and Python environments are passed over."""
    if is_file(folder / "pyvenv.cfg"):
        return
    try:
        entries = sorted(folder.iterdir(), key=lambda path: (path.name != GAME_FILE, path.is_dir(), path.name))
    except (OSError, ValueError):
        return
    for path in entries:
        if path.name.startswith("."):
            continue
        if path.is_dir() and not path.is_symlink():
            yield from _yaml_files(path)
        elif path.suffix in SUFFIXES and is_file(path):
            yield path
