"""The arguments and options that commands share. A command gives each its default."""

from __future__ import annotations

import re
from enum import StrEnum
from typing import Annotated

from typer import Argument, Option

from riad.diagnostics import UsageError


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


GameName = Annotated[str, Argument(metavar="GAME", help="A shipped game's name, or a game's folder.")]
Modules = Annotated[
    list[str] | None,
    Option("-m", "--module", metavar="MODULE", help="A shipped module's name, a module's file, or `all`. Repeatable."),
]
Settings = Annotated[
    list[str] | None,
    Option("--set", metavar="PATH=VALUE", help="Change one value of the rules; PATH is as in `patch`. Repeatable."),
]
Players = Annotated[int | None, Option("--players", metavar="N", help="The number of players; by default the most.")]
Games = Annotated[int, Option("--games", metavar="N", min=1, help="How many games to play.")]
Seed = Annotated[int | None, Option("--seed", metavar="N", help="The same seed gives the same result.")]
Bots = Annotated[
    list[str] | None,
    Option("--bot", metavar="NAME", help="Who plays: one bot for all seats, or one for each seat in turn."),
]
Jobs = Annotated[int | None, Option("--jobs", metavar="N", min=1, help="Processes to use; by default one per core.")]
OutputFormat = Annotated[Format, Option("--format", case_sensitive=False, help="For people, or for programs.")]


def millimetres(size: str, flag: str) -> tuple[float, float]:
    sides = re.fullmatch(
        r"([1-9][0-9]{1,2}(?:\.[0-9]+)?) *[x\u00d7] *([1-9][0-9]{1,2}(?:\.[0-9]+)?) *(?:mm)?", size.lower().strip()
    )
    if not sides:
        raise UsageError(f"{flag} takes a width and a height in millimetres, such as 63x88, not `{size}`")
    return float(sides[1]), float(sides[2])
