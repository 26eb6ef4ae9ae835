"""`riad serve`: a playtest table in the browser."""

from __future__ import annotations

import hashlib
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Option

from riad.cli.bot_options import WeightsFile, weights_file
from riad.cli.loading import gather_rules, parse_settings
from riad.cli.options import GameName, Modules, Players, Seed, Settings
from riad.cli.output import note, say
from riad.composition.finding import game_folder, game_info

Port = Annotated[int, Option("--port", metavar="N", min=0, max=65535, help="The port on 127.0.0.1; 0 for any.")]
Seats = Annotated[
    list[str] | None,
    Option("--bot", metavar="NAME", help="One bot for all seats but the first; or for each seat a bot or `human`."),
]
Saves = Annotated[
    Path | None,
    Option("--saves", metavar="FOLDER", file_okay=False, help="Where games are kept; by default in your data folder."),
]
Browser = Annotated[bool, Option("--browser/--no-browser", help="Open the table, if this is run from a terminal.")]


def run(
    game: GameName,
    modules: Modules = None,
    settings: Settings = None,
    players: Players = None,
    seed: Seed = None,
    seats: Seats = None,
    weights: WeightsFile = None,
    port: Port = 7423,
    saves: Saves = None,
    browser: Browser = True,
) -> None:
    """Play at a table in the browser, which follows your edits to the rules. The same command resumes its game."""
    import threading
    import webbrowser

    from platformdirs import user_data_path

    from riad.web.rules_files import RulesFiles
    from riad.web.server import LOOPBACK, listen, server_for
    from riad.web.shelf import Shelf
    from riad.web.table import Setup, Table

    folder, setup = game_folder(game).resolve(), Setup(players, seed, tuple(seats or ()))
    own = [Path(module).resolve() for module in modules or () if Path(module).suffix]
    named = [module for module in modules or () if not Path(module).suffix]
    command = (str(folder), sorted(map(str, [*own, *named])), sorted(parse_settings(settings).items()), setup)
    current = f"table {hashlib.sha256(ascii(command).encode()).hexdigest()[:8]}"
    shelf = Shelf(saves or user_data_path("riad", appauthor=False) / "saves" / folder.name, current)
    folders = [folder, folder / "modules", Path(), *(file.parent for file in own)]
    with listen(port) as listener:
        files = RulesFiles(lambda: gather_rules(game, modules, settings), folders)
        table = Table(files, shelf, setup, weights_file(game, game_info(game).name, weights))
        address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
        say(f"{table.rules.title} is on the table at {address}")
        sys.stdout.flush()
        note(f"Every move is saved in {shelf.folder}. Ctrl-C stops the server.")
        if browser and sys.stdout.isatty():
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        with suppress(KeyboardInterrupt):
            server_for(table).run([listener])
