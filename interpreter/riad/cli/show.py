"""`riad show`."""

from __future__ import annotations

from enum import StrEnum
from typing import Annotated

from typer import Argument, Option

from riad.cli.loading import load_rules
from riad.cli.options import GameName, Modules, Settings
from riad.cli.output import note, say, say_json
from riad.composition.paths import Path, dotted
from riad.model import Site
from riad.rules import Rules
from riad.workbench.hookpoints import hook_points, point_data, point_lines, users_of
from riad.workbench.listing import listing, values_data
from riad.workbench.overview import overview
from riad.workbench.places import Places, find_paths, symbols_by_path
from riad.workbench.sheets import sheet_text


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    CSV = "csv"


def run(
    game: GameName,
    path: Annotated[
        str | None, Argument(metavar="[PATH]", help="As in `patch`, with `*` if you like; or just an entry's name.")
    ] = None,
    modules: Modules = None,
    settings: Settings = None,
    hooks: Annotated[bool, Option("--hooks", help="List what can be hooked, in place of the rules.")] = False,
    everything: Annotated[bool, Option("--all", help="Print all the rules, in place of the overview.")] = False,
    output: Annotated[
        Format, Option("--format", case_sensitive=False, help="`csv` is a table of one kind's components.")
    ] = Format.TEXT,
) -> None:
    """Give an overview of the rules, or print a part of them, each value with the file and line that set it.

    One entry also comes with how to hook it, the hooks on it now, and the rules that use it.
    """
    rules = load_rules(game, modules, settings)
    if output is Format.TEXT and not (path or hooks or everything):
        say("\n".join(overview(rules, " ".join(["riad show", game, *(f"-m {each}" for each in modules or ())]))))
        return
    tree = rules.composition.tree
    paths: list[Path] = find_paths(tree, path) if path else [(section,) for section in tree.entries]
    if output is Format.CSV:
        text, lost = sheet_text(tree, paths)
        say(text.removesuffix("\n"))
        if lost:
            note(f"A table has no place for {' or '.join(f'`{key}`' for key in lost)}, which is left out.")
        return
    places = Places(tree)
    entries = paths if hooks else [each for each in paths if len(each) > 1 + (each[0] == "components")]
    points = hook_points(rules.model, places, entries)
    if output is Format.JSON:
        values = {} if hooks else {"values": values_data(rules.composition, paths)}
        say_json({**values, "hook_points": [point_data(point) for point in points]})
    elif hooks:
        say("\n".join(point_lines(points)).lstrip("\n") or f"Nothing in `{path}` can be hooked.")
    else:
        remarks = [*point_lines(points), *_other_users(rules, places, entries)]
        say("\n".join([*listing(rules.composition, paths), *(f"# {line}" if line else "" for line in remarks)]))


def _other_users(rules: Rules, places: Places, paths: list[Path]) -> list[str]:
    """Zones, variables and kinds take no hooks, but they have users."""
    symbols, lines = symbols_by_path(rules.model), []
    for symbol in (each for path in paths for each in symbols.get(path, ()) if not isinstance(each, Site)):
        if users := users_of(rules.model, places, symbol):
            lines += ["", f"{symbol.name} is used by: {', '.join(map(dotted, users))}"]
    return lines
