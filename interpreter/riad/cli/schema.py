"""`riad schema`."""

from __future__ import annotations

from enum import StrEnum
from typing import Annotated

from typer import Argument, Option

from riad.cli.loading import gather_rules
from riad.cli.options import Modules
from riad.cli.output import say_json
from riad.composition import compose_bundle
from riad.diagnostics import UsageError
from riad.workbench.schemas import schema_for


class Sort(StrEnum):
    MODULE = "module"
    GAME = "game"
    PART = "part"
    SCENARIO = "scenario"


def run(
    game: Annotated[
        str | None, Argument(metavar="[GAME]", help="Know this game's kinds, their fields, and its paths.")
    ] = None,
    modules: Modules = None,
    sort: Annotated[
        Sort | None, Option("--for", case_sensitive=False, help="Only this sort of file; by default, any.")
    ] = None,
) -> None:
    """Print a JSON Schema, with which a YAML editor completes and checks modules, games and scenarios."""
    if modules and not game:
        raise UsageError("-m needs a GAME")
    say_json(schema_for(sort and sort.value, compose_bundle(gather_rules(game, modules)).tree if game else None))
