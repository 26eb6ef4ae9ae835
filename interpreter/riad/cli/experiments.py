"""What `simulate` and `compare` share: their options, and a run from training the bots to writing the findings."""

from __future__ import annotations

import shlex
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from riad.cli import FAULTS, FINE, INTERRUPTED
from riad.cli.options import Format
from riad.cli.output import note, say, say_json
from riad.cli.progress import ProgressBar, duration
from riad.diagnostics import RiadError, UsageError

if TYPE_CHECKING:
    from riad.bots import Lineup
    from riad.lab.blocks import Tally
    from riad.lab.experiment import Arm, Experiment
    from riad.lab.pages import Page
    from riad.lab.runner import Course, Forecast
    from riad.rules import Rules
    from riad.runtime.game import Game

MOST_GAMES = 999_999_999
_GAMES_AT_RANDOM = 1000
_LONG_RUN_SECONDS = 10

LabGames = Annotated[
    int | None,
    Option("--games", metavar="N", min=1, max=MOST_GAMES, help="How many games to play under each set of rules."),
]
CsvFile = Annotated[str | None, Option("--csv", metavar="FILE", help="Write a row for each game and player.")]
ReportFile = Annotated[str | None, Option("--report", metavar="FILE", help="Write an HTML page with charts.")]
Fits = Annotated[int, Option("--fits", metavar="N", min=1, max=100, help="How many separately trained bots to use.")]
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

    jobs: int | None
    scheduler: str | None
    output: Format
    full: bool
    csv: str | None
    report: str | None
    replay: int | None

    def __post_init__(self) -> None:
        from riad.lab.output_files import writable

        files = [writable(path) for path in (self.csv, self.report) if path is not None]
        if len(set(files)) < len(files):
            raise UsageError("--csv and --report name the same file")
        if self.replay and files:
            raise UsageError("--replay plays one game, so there is nothing for --csv or --report to hold")


def default_games(lineup: Lineup, usual: int) -> int:
    """Random play is so much faster that it can afford more."""
    return _GAMES_AT_RANDOM if set(lineup.names) == {"random"} else usual


def fitted(
    rules: Rules,
    variants: list[Rules],
    bots: list[str] | None,
    players: int,
    fits: int,
    jobs: int | None,
    weights: Path | None,
) -> tuple[Lineup, ...]:
    """A lineup for each of so many members of the population; just one, if these bots need no weights."""
    from riad.bots.lineup import lineups

    with ProgressBar("Training the bots", counts_games=False) as bar:
        compiling = partial(bar.status, "Compiling the rules…")
        found = lineups(rules, bots or (), players, range(fits), variants, jobs, bar.update, weights, compiling)
        if found[0].remark:
            bar.remark(found[0].remark)
    return tuple(found)


def carry_out(
    rules: Rules,
    experiment: Experiment,
    games: int,
    tally: Tally[Any],
    lay_out: Callable[[dict[str, Any], Course], Page],
    request: Request,
    **facts: object,
) -> int:
    """Plays the games and reports on them. Gives the exit code."""
    from riad.lab.output_files import replacing
    from riad.lab.pages import as_text
    from riad.lab.run_notes import frame
    from riad.lab.runner import conduct

    if request.scheduler:
        note(f"Playing on the cluster at {request.scheduler}, as soon as it has workers.")
    with ExitStack() as stack:
        csv = stack.enter_context(replacing(request.csv)) if request.csv else None
        bar = stack.enter_context(ProgressBar("Playing"))
        course = conduct(
            experiment,
            games,
            tally,
            bar,
            csv=csv,
            jobs=request.jobs,
            scheduler=request.scheduler,
            foresee=lambda forecast: _announce(forecast, experiment, games, bar),
        )
        if course.interrupted and not course.done:
            raise KeyboardInterrupt
    data = frame(rules, experiment, games, course) | facts | tally.data()
    page = lay_out(data, course)
    try:
        if request.output is Format.JSON:
            say_json(_rounded(data))
        else:
            say(as_text(page, full=request.full))
    finally:  # a closed pipe shouldn't cost the report
        if request.report:
            _write_report(request.report, page)
    if request.output is Format.JSON and (course.failed or course.stopped):
        note(f"Failed games: {course.failed:,}." if course.failed else f"Stopped early, because {course.stopped}.")
    return INTERRUPTED if course.interrupted else FAULTS if course.failed or course.stopped else FINE


def replay_game(experiment: Experiment, number: int, arm: Arm) -> tuple[Game | None, dict[str, Any]]:
    """The game as far as it goes, and what there is to tell of it."""
    from riad.bots import play_out
    from riad.lab.python_games import failure

    game, fault = None, None
    try:
        game = experiment.start(number, arm, log=True)
        play_out(game, experiment.bots(number, arm))
    except RiadError as error:
        fault = failure(error).details
    return game, {
        "game": number,
        "seed": experiment.seed_of(number),
        "variant": arm.name,
        "bots": experiment.lineups[0].names,
        "log": [line.text for line in game.log()] if game else [],
        "scores": game.scores if game else [],
        "winners": game.winners if game else [],
        "fault": fault,
    }


def show_replays(replays: Sequence[dict[str, Any]], output: Format) -> int:
    if output is Format.JSON:
        say_json({"replays": replays})
    for each in replays if output is Format.TEXT else ():
        which = f", {each['variant']}" * (len(replays) > 1)
        say(f"Game {each['game']} (seed {each['seed']}{which}). Bots: {', '.join(each['bots'])}.")
        say("\n".join(each["log"]))
        winners = " and ".join(f"Player {seat + 1}" for seat in each["winners"]) or "nobody"
        say(each["fault"] or f"Scores: {', '.join(map(str, each['scores']))}. Won by {winners}.\n")
    return FAULTS if any(each["fault"] for each in replays) else FINE


def _rounded(data: Any) -> Any:
    """Without the last digits, which are only rounding error."""
    match data:
        case float():
            return round(data, 12) + 0.0
        case dict():
            return {key: _rounded(value) for key, value in data.items()}
        case list():
            return [_rounded(item) for item in data]
    return data


def _announce(forecast: Forecast, experiment: Experiment, games: int, bar: ProgressBar) -> None:
    if forecast.seconds >= _LONG_RUN_SECONDS:
        what = "differences in " * (len(experiment.arms) > 1)
        bar.remark(
            f"{games * len(experiment.arms):,} games will take about {duration(forecast.seconds)} more, and give "
            f"{what}win rates to about ±{100 * forecast.win_rate:.2g} percentage points and scores to "
            f"±{max(0.1, forecast.points):,.1f}.\nFour times the --games halves that. Ctrl-C reports what is finished."
        )


def _write_report(path: str, page: Page) -> None:
    from riad.lab.report import as_html
    from riad.saves import write_atomically

    write_atomically(path, as_html(page, shlex.join(["riad", *sys.argv[1:]])))
    note(f"The report is in {path}.")
