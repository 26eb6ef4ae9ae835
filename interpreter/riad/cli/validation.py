"""What `riad validate` does. It needs no typer, which takes a third as long to import as a quick check takes."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from riad.caching import recall, store
from riad.cli.loading import gather_rules
from riad.cli.output import annotate, counted, note, say, say_json, show_diagnostics
from riad.composition import Bundle, file_sort, game_folder, home_game
from riad.composition.finding import (
    GAME_FILE,
    PROJECT_FILE,
    SUFFIXES,
    included,
    is_file,
    is_for_riad,
    module_files,
    peek,
    real_path,
    shown_name,
)
from riad.composition.project import project_modules, read_project
from riad.diagnostics import Code, Diagnostic, Report, RulesError, Span, UsageError, did_you_mean
from riad.diagnostics.render import as_json
from riad.reading import read_document, read_source

NO_GAME = Code("no-game", "A file is for a game that can't be found, or is no part of the game that it lies in.")


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    GITHUB = "github"


def check_and_say(validation: Validation, targets: list[str], output: Format = Format.TEXT) -> None:
    for target in targets:
        validation.check_target(target)
    found = validation.report.diagnostics
    if output is Format.JSON:
        say_json({"checked": validation.checked, "diagnostics": [as_json(each) for each in found]})
        return
    if output is Format.GITHUB:
        for each in found:
            annotate(each, _from_repository_root(each.file))
    else:
        show_diagnostics(found)
    say(("Checked " if output is Format.GITHUB else "") + _summary(validation.checked, found).replace("\n", " "))


def _from_repository_root(file: str) -> str:
    """GitHub looks for an annotation's file from there, whatever the working folder."""
    path = real_path(file)
    root = next((folder for folder in path.parents if os.path.exists(folder / ".git")), None)  # noqa: PTH110
    return path.relative_to(root).as_posix() if root and is_file(path) else file


def _summary(checked: list[str], found: list[Diagnostic]) -> str:
    errors = sum(each.severity == "error" for each in found)
    counts = [counted(count, noun) for count, noun in ((errors, "error"), (len(found) - errors, "warning")) if count]
    what = ", ".join(checked) if len(checked) <= 3 else f"{len(checked)} games, modules and scenario files"
    return f"{what or 'Nothing to check'}: {' and '.join(counts) or 'no faults'}"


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
        elif target and (files := list(yaml_files(path))):
            # With -m, a game's folder stands for the game, since its modules needn't all go with those.
            for file in [path / GAME_FILE] if self.modules and is_file(path / GAME_FILE) else files:
                if is_for_riad(file):
                    self._check_file(file)
                else:
                    note(f"{file}: passed over, since it has no `format` and `game`; name it to have it checked")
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
                    project_modules(beside if is_file(beside / GAME_FILE) else game.text, path, note)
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
        self._check_rules(game, self.modules)
        if real_path(path) not in included(game) and not self.report.has_errors:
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
    from riad.rules import shared_rules
    from riad.web.looks import Looks
    from riad.workbench.lints import lint

    rules = shared_rules(bundle)
    found = [*rules.warnings, *lint(rules), *Looks(rules).faults, *rules.try_setups()]
    if not found:
        store("sound-rules", key)
    return found


def yaml_files(folder: Path) -> Iterator[Path]:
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
            yield from yaml_files(path)
        elif path.suffix in SUFFIXES and is_file(path):
            yield path
