"""`riad games`."""

from __future__ import annotations

import shutil
import textwrap
from typing import Annotated

from typer import Argument

from riad.cli.options import Format, OutputFormat
from riad.cli.output import say, say_json
from riad.composition import GameInfo, ModuleInfo, catalogue, game_info


def run(
    game: Annotated[str | None, Argument(metavar="[GAME]", help="Only this game: a name or a folder.")] = None,
    output: OutputFormat = Format.TEXT,
) -> None:
    """List the games, with their modules and options."""
    games = [game_info(game)] if game else catalogue()
    if output is Format.JSON:
        say_json({"games": [_game_data(info) for info in games]})
    else:
        say("\n\n".join("\n".join(_game_lines(info)) for info in games))


def _game_lines(game: GameInfo) -> list[str]:
    fewest, most = game.players.start, game.players.stop - 1
    players = f"{fewest} to {most} players" if fewest < most else f"{most} player{'s' * (most != 1)}"
    lines = [f"{game.name}: {game.title}, for {players}", *_wrapped("  ", game.about)]
    lines += _wrapped("  ", _options(game.options))
    width = max((len(module.name) for module in game.modules), default=0)
    for module in game.modules:
        lines += _wrapped(f"  -m {module.name:<{width}}  ", module.about or module.title)
        for remark in (_company(module), _options(module.options)):
            lines += _wrapped(" " * (width + 7), remark)
    return lines


def _company(module: ModuleInfo) -> str:
    needs = [f"{name} {module.ranges.get(name, '')}".strip() for name in module.requires]
    remarks = [
        f"Version {module.version}." if module.version else "",
        f"By {module.author}." if module.author else "",
        f"Licence: {module.license}." if module.license else "",
        module.homepage,
        f"Needs {', '.join(needs)}." if needs else "",
        f"Not with {', '.join(module.conflicts)}." if module.conflicts else "",
        "" if module.in_all else "Not in `-m all`.",
    ]
    return " ".join(filter(None, remarks))


def _options(options: dict[str, str]) -> str:
    settings = ", ".join(f"options.{name}={default}" for name, default in options.items())
    return f"Options for --set: {settings}" if options else ""


def _wrapped(head: str, text: str) -> list[str]:
    width = max(len(head) + 30, min(shutil.get_terminal_size((120, 24)).columns, 120))
    return textwrap.wrap(text, width, initial_indent=head, subsequent_indent=" " * len(head), break_on_hyphens=False)


def _game_data(game: GameInfo) -> dict[str, object]:
    keys = ("name", "title", "about", "version", "requires", "conflicts", "in_all", "options")
    credits = ("author", "license", "homepage", "ranges")
    return {
        "name": game.name,
        "title": game.title,
        "about": game.about,
        "players": list(game.players),
        "options": game.options,
        "modules": [{key: getattr(module, key) for key in (*keys, *credits)} for module in game.modules],
    }
