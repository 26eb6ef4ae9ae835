"""The options that `simulate`, `compare` and `price` share."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Annotated

from typer import Option

from riad.cli.options import Format
from riad.diagnostics import UsageError

MOST_GAMES = 999_999_999

LabGames = Annotated[
    int | None,
    Option("--games", metavar="N", min=1, max=MOST_GAMES, help="Games on each side; with --precision, the most."),
]
PrecisionText = Annotated[
    str | None, Option("--precision", metavar="X", help="Play until the main figure is known to plus or minus X.")
]
CsvFile = Annotated[str | None, Option("--csv", metavar="FILE", help="Write a row for each game and player.")]
ReportFile = Annotated[str | None, Option("--report", metavar="FILE", help="Write an HTML page with charts.")]
Fits = Annotated[
    int | None,
    Option("--fits", metavar="N", min=1, max=100, help="How many separately trained bots to use; by default 8."),
]
Rotate = Annotated[bool, Option("--rotate", help="Move unlike bots through the seats.")]
Round = Annotated[
    str | None, Option("--round", metavar="PHASE", help="The phase that counts as a round in the course of a game.")
]
LadderGames = Annotated[
    int | None,
    Option(
        "--ladder", metavar="N", min=0, max=MOST_GAMES, help="Games for each weaker bot, to see what skill decides."
    ),
]
At = Annotated[
    str | None,
    Option("--at", metavar="PHASE[:N]", help="Give it when this phase begins for the Nth time; by default at `play`."),
]
Via = Annotated[
    str | None,
    Option("--via", metavar="NAME", help="The procedure, action or zone to give it by; by default the rules' own way."),
]
Full = Annotated[bool, Option("--full", help="Print long tables whole.")]
Replay = Annotated[
    int | None, Option("--replay", metavar="N", min=1, max=MOST_GAMES, help="Play only game N, and print its log.")
]
Scheduler = Annotated[
    str | None, Option("--scheduler", metavar="ADDRESS", help="Play on the Dask cluster with this scheduler.")
]


@dataclass(frozen=True)
class Request:
    """How a run is to be carried out and reported. Making one checks it."""

    games: int | None
    precision: str | None
    jobs: int | None
    scheduler: str | None
    output: Format
    full: bool
    csv: str | None
    report: str | None
    replay: int | None = None

    def __post_init__(self) -> None:
        from riad.files import writable

        files = [writable(path) for path in (self.csv, self.report) if path is not None]
        if len(set(files)) < len(files):
            raise UsageError("--csv and --report name the same file")
        if self.replay and files:
            raise UsageError("--replay plays one game, so there is nothing for --csv or --report to hold")
        self.wanted_width()

    def wanted_width(self) -> tuple[float, bool] | None:
        """The amount of --precision, and whether it has a percent sign."""
        if self.precision is None:
            return None
        match = re.fullmatch(r"\s*(?:±|\+/?-)?\s*([0-9]{0,12}[.,]?[0-9]{1,9})\s*(%?)\s*", self.precision)
        if not match or not (amount := float(match[1].replace(",", "."))):
            raise UsageError(f"--precision takes a number above 0, such as 0.5 or 2%, not `{self.precision}`")
        return amount, bool(match[2])
