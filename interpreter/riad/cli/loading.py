"""From a command line's GAME, `-m` and `--set`, and the working folder's riad.yaml, to rules."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from riad.cli.output import note
from riad.composition import Bundle, file_sort, gather, home_game
from riad.composition.finding import PROJECT_FILE, is_file
from riad.composition.project import project_modules
from riad.diagnostics import UsageError

if TYPE_CHECKING:
    from riad.rules import Rules

_announced: set[str] = set()


def load_rules(game: str | Path, modules: Iterable[str] | None = None, settings: Iterable[str] | None = None) -> Rules:
    """The rules that a command line asks for. `settings` are as typed: PATH=VALUE."""
    from riad.rules import shared_rules

    return shared_rules(gather_rules(game, modules, settings))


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
    always = project_modules(game, Path(PROJECT_FILE), note)
    message = f"{PROJECT_FILE} loads {', '.join(always)}"
    if always and message not in _announced:
        _announced.add(message)
        note(message)
    return [*always, *modules]
