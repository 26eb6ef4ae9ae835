"""From a command line's GAME, `-m` and `--set`, and the working folder's riad.yaml, to rules."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from riad.cli.output import note
from riad.composition import Bundle, file_sort, game_folder, gather, home_game
from riad.composition.finding import GAME_FILE, is_file, is_within, module_files, peek, shipped_games
from riad.diagnostics import Code, Report, UsageError, did_you_mean
from riad.reading import Mapping, read_document, read_source

if TYPE_CHECKING:
    from riad.rules import Rules

PROJECT_FILE = "riad.yaml"
BAD_PROJECT = Code("project-module", "riad.yaml names a module that isn't there, or one outside its folder.")
_announced: set[str] = set()


def load_rules(game: str | Path, modules: Iterable[str] | None = None, settings: Iterable[str] | None = None) -> Rules:
    """The rules that a command line asks for. `settings` are as typed: PATH=VALUE."""
    from riad.rules import Rules

    return Rules(gather_rules(game, modules, settings))


def game_and_modules(target: str) -> tuple[str | Path, list[str]]:
    """A module's file stands for its game, with that module."""
    return (home_game(target), [target]) if is_file(Path(target)) and file_sort(target) == "module" else (target, [])


def gather_rules(
    game: str | Path, modules: Iterable[str] | None = None, settings: Iterable[str] | None = None
) -> Bundle:
    """Their text alone, for a command that needs no more than the composed tree."""
    return gather(game, with_project_modules(game, modules or ()), parse_settings(settings))


def parse_settings(settings: Iterable[str] | None, flag: str = "--set") -> dict[str, str]:
    values: dict[str, str] = {}
    for setting in settings or ():
        path, equals, value = (part.strip() for part in setting.partition("="))
        if not (path and equals and value):
            raise UsageError(f"{flag} takes PATH=VALUE, and `{setting}` isn't that")
        if values.setdefault(path, value) != value:
            raise UsageError(f"{flag} gives `{path}` two values: {values[path]} and {value}")
    return values


def with_project_modules(game: str | Path, modules: Iterable[str]) -> list[str]:
    """The modules, after those that riad.yaml always loads with this game. Says so, once, if there are any."""
    always = project_modules(game)
    message = f"{PROJECT_FILE} loads {', '.join(always)}"
    if always and message not in _announced:
        _announced.add(message)
        note(message)
    return [*always, *modules]


def project_modules(game: str | Path, project: Path = Path(PROJECT_FILE)) -> list[str]:
    folder = game_folder(game)
    if not is_file(project):
        return []
    name = peek(folder / GAME_FILE).text("game", folder.name).lower()
    own, report, found = module_files(folder / "modules"), Report(), []
    listed = read_project(project).mapping("modules")
    for key, written in listed.keys.items():
        if key.lower() != name:
            is_a_game = key.lower() in shipped_games() or is_file(project.parent / key / GAME_FILE)
            if not is_a_game and (hint := did_you_mean(key, [name])):
                note(f"{written.span}: the modules for `{key}` aren't loaded; {hint}")
            continue
        for module in listed.scalars(key):
            path = project.parent / module.text.replace("\\", "/")
            if module.text == "all" or module.text.lower() in own:
                found.append(module.text)
            elif not is_within(path, project.parent):
                message = f"`{module.text}` leads outside the folder, and is not read"
                report.add(BAD_PROJECT.at(module.span, message, "copy the file into the folder"))
            elif is_file(path):
                found.append(str(path))
            else:
                hint = did_you_mean(path.name, [*own, *(file.name for file in module_files(path.parent).values())])
                report.add(BAD_PROJECT.at(module.span, f"there is no module `{module.text}` for {name}", hint))
    report.raise_errors()
    return found


def read_project(path: Path) -> Mapping:
    report = Report()
    document = read_document(read_source(path), "project", report)
    report.raise_errors()
    assert isinstance(document, Mapping)
    return document
