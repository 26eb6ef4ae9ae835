"""What the commands that seat bots share: where their weights come from."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Option

from riad.cli.output import note
from riad.composition.finding import game_folder, is_file, shipped_games

SUFFIX = ".bots"

WeightsFile = Annotated[
    Path | None,
    Option("--weights", metavar="FILE", help="Bots from `riad train`; by default GAME.bots, here or beside the game."),
]


def weights_file(game: str | Path | None, name: str, given: Path | None) -> Path | None:
    """`name` is the game's own. None leaves the choice to Riad, which knows the shipped games' files."""
    folder = game_folder(game) if game else None
    places = [Path(), folder] if folder and folder not in shipped_games().values() else [Path()]
    found = next((file for place in places if is_file(file := place / f"{name}{SUFFIX}")), None)
    if found and not given:
        note(f"The bots' weights are from {found}.")
    return given or found
