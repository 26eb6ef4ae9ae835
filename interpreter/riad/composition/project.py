"""A folder's riad.yaml, which names the modules that are always loaded with a game."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from riad.composition.finding import GAME_FILE, game_folder, is_file, is_within, module_files, peek, shipped_games
from riad.diagnostics import Code, Report, did_you_mean
from riad.reading import Mapping, read_document, read_source

BAD_PROJECT = Code("project-module", "riad.yaml names a module that isn't there, or one outside its folder.")


def project_modules(game: str | Path, project: Path, note: Callable[[str], None] = lambda _: None) -> list[str]:
    """`note` is told of a game's name that looks misspelt."""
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
