"""`riad new`."""

from __future__ import annotations

import os
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from riad.cli.output import say
from riad.composition import game_folder
from riad.composition.finding import GAME_FILE, is_file, is_within, module_files, shipped_games
from riad.diagnostics import UsageError
from riad.files import write_atomically
from riad.locations import rulesets_dir
from riad.rules import load
from riad.workbench.starters import checked_name, game_texts, module_texts


class Sort(StrEnum):
    MODULE = "module"
    GAME = "game"


def run(
    sort: Annotated[Sort, Argument(metavar="module|game", case_sensitive=False, help="What to start.")],
    name: Annotated[str, Argument(metavar="NAME", help="Its name, after a folder to put it in if you like.")],
    game: Annotated[
        str | None, Option("--game", metavar="GAME", help="The game that a module changes: a name or a folder.")
    ] = None,
) -> None:
    """Start a module or a small complete game, with scenarios that pass. No file is ever overwritten.

    For example: `riad new module house-rules --game GAME`, or `riad new game my-game`.
    """
    path = Path(name)
    if sort is Sort.GAME:
        if game:
            raise UsageError("--game is for a module; a new game needs only its name")
        _new_game(path.parent / checked_name(path.name))
    elif game or is_file(Path(GAME_FILE)):
        _new_module(path.parent, checked_name(path.name.removesuffix(".yaml")), game or ".")
    else:
        raise UsageError(f"say which game the module changes with --game: a folder, or {', '.join(shipped_games())}")


def _new_game(folder: Path) -> None:
    _write([folder / GAME_FILE, folder / "scenarios" / "turns.yaml"], game_texts(folder.name))
    say(f"\nNext:\n  riad test {folder}\n  riad play {folder}\n  riad validate {folder} --watch")


def _new_module(folder: Path, name: str, game: str) -> None:
    home = game_folder(game)
    if name in module_files(home / "modules"):
        raise UsageError(f"the game has a module `{name}` already; choose another name")
    paths = [folder / f"{name}.yaml", folder / f"{name}-scenarios.yaml"]
    if not is_within(home, rulesets_dir()):  # a file finds a game of one's own only by lying in it or beside it
        if folder != Path():
            raise UsageError(f"a module of your own game goes into `{home / 'modules'}`; give just its name")
        paths = [home / "modules" / f"{name}.yaml", home / "scenarios" / f"{name}.yaml"]
    _write(paths, module_texts(name, load(home)))
    module = paths[0]
    say(f"\nNext:\n  riad test {module}\n  riad validate {module} --watch\n  riad compare {game} --variant {module}")


def _write(paths: list[Path], texts: tuple[str, str]) -> None:
    for path in paths:
        if os.path.lexists(path):
            raise UsageError(f"`{path}` exists already, so nothing was written")
    for path, text in zip(paths, texts, strict=True):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, text)
        say(f"Wrote {path}")
