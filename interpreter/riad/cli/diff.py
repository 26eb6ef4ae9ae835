"""`riad diff`."""

from __future__ import annotations

from typing import Annotated

from typer import Argument, Option

from riad.cli.loading import game_and_modules, load_rules, parse_settings
from riad.cli.options import Format, Modules, OutputFormat, Settings
from riad.cli.output import say, say_json
from riad.diagnostics import UsageError
from riad.workbench.differences import difference, difference_data, difference_lines


def run(
    target: Annotated[str, Argument(metavar="GAME", help="A game's name or folder, or a module's file.")],
    modules: Modules = None,
    settings: Settings = None,
    variant: Annotated[
        list[str] | None, Option("--variant", metavar="MODULE", help="As in `compare`: -m and --set go to both sides.")
    ] = None,
    variant_settings: Annotated[
        list[str] | None, Option("--variant-set", metavar="PATH=VALUE", help="As in `compare`.")
    ] = None,
    output: OutputFormat = Format.TEXT,
) -> None:
    """Show what modules and settings change in a game, and which of its rules that reaches.

    `riad diff GAME -m MODULE` and `riad diff FILE` compare with the plain game.
    """
    game, own = game_and_modules(target)
    added, changed = [*(variant or ()), *own], parse_settings(variant_settings, "--variant-set")
    if added or changed:
        base = load_rules(game, modules, settings)
    elif modules or settings:
        base = load_rules(game)
    else:
        raise UsageError("give what to compare the game with: -m MODULE, --set PATH=VALUE, or a module's file")
    both = [f"{path}={value}" for path, value in (parse_settings(settings) | changed).items()]
    rules = load_rules(game, [*(modules or ()), *added], both)
    found, new = difference(base, rules), [it for it in rules.composition.modules if it.name not in base.modules]
    if output is Format.JSON:
        say_json(difference_data(found) | {"versions": {module.name: module.version for module in new}})
    else:
        heads = [f"Module {module.edition}" for module in new if module.version]
        say("\n".join([*heads, *([*difference_lines(found)] or ["No rule differs."])]))
