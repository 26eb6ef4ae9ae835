"""What `simulate`, `compare` and `price` share: a run, from training the bots to writing the findings."""

from __future__ import annotations

import shlex
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from riad.cli import FAULTS, FINE, INTERRUPTED
from riad.cli.lab_options import MOST_GAMES, Request
from riad.cli.options import Format
from riad.cli.output import note, say, say_json
from riad.cli.progress import ProgressBar, duration
from riad.diagnostics import RiadError, UsageError

if TYPE_CHECKING:
    from riad.bots import Lineup
    from riad.documents.pages import Page
    from riad.lab.blocks import Tally
    from riad.lab.experiment import Arm, Experiment
    from riad.lab.precision import Aim
    from riad.lab.runner import Course, Forecast
    from riad.rules import Rules
    from riad.runtime.game import Game

_LONG_RUN_SECONDS = 10
_QUICK_BOTS = {"random", "easy", "medium", "greedy"}
# By default, on each side. With over 20 sides there are fewer.
_GAMES_AT_RANDOM, _GAMES_ALONE, _GAMES_COMPARED, _FEWEST_GAMES, _FULL_SIDES = 1000, 100, 200, 40, 20
# The most that a run takes by default: with one side, with two, and with any number.
_DECISIONS_ALONE, _DECISIONS_FOR_TWO, _MOST_DECISIONS = 1_200_000, 4_000_000, 20_000_000


def fitted(
    rules: Rules,
    variants: list[Rules],
    bots: list[str] | None,
    players: int,
    fits: int | None,
    weights: Path | None,
    request: Request,
) -> tuple[Lineup, ...]:
    """A lineup for each member of the population that the games will reach; just one, if they need no weights."""
    from riad.bots.lineup import lineups
    from riad.bots.population import MEMBERS

    members = range(fits or min(MEMBERS, -(-(request.replay or request.games or MOST_GAMES) // players)))
    with ProgressBar("Training the bots", counts_games=False) as bar:
        compiling = partial(bar.status, "Compiling the rules…")
        found = lineups(rules, bots or (), players, members, variants, request.jobs, bar.update, weights, compiling)
        if found[0].remark:
            bar.remark(found[0].remark)
    return tuple(found)


def size_of(experiment: Experiment, request: Request) -> int | Aim:
    """Runs of the quick trained bots aim at a precision by default. Others play a round number of games."""
    from riad.lab.precision import Aim, Precision

    names, sides = set(experiment.lineups[0].names), len(experiment.arms)
    if width := request.wanted_width():
        return Aim(request.games or MOST_GAMES, Precision(*width))
    if request.games:
        return request.games
    if experiment.lineups[0].searches and names <= _QUICK_BOTS:
        most = _DECISIONS_ALONE if sides == 1 else int(_DECISIONS_FOR_TWO * (sides / 2) ** 0.5)
        return Aim(MOST_GAMES, decisions=min(most, _MOST_DECISIONS))
    usual = _GAMES_AT_RANDOM if names == {"random"} else _GAMES_ALONE if sides == 1 else _GAMES_COMPARED
    return max(_FEWEST_GAMES, min(usual, usual * _FULL_SIDES // sides))


def check_ladder(games: int | None, bots: list[str] | None) -> None:
    if games and any(bot != "greedy" for bot in bots or ()):
        raise UsageError("--ladder measures weaker bots against `greedy`, so leave out --bot")


def carry_out(
    rules: Rules,
    experiment: Experiment,
    tally: Tally[Any],
    lay_out: Callable[[dict[str, Any], Course], Page],
    request: Request,
    ladder: int | None = 0,
    **facts: object,
) -> int:
    """Plays the games and reports on them. Gives the exit code. A `ladder` of None has the usual number of games."""
    from riad.documents.text import as_text
    from riad.files import text_file
    from riad.lab.precision import Aim, precision_data
    from riad.lab.run_notes import frame
    from riad.lab.runner import conduct

    if request.scheduler:
        note(f"Playing on the cluster at {request.scheduler}, as soon as it has workers.")
    size = size_of(experiment, request)
    aim = size if isinstance(size, Aim) else None
    with ExitStack() as stack:
        csv = stack.enter_context(text_file(request.csv)) if request.csv else None
        bar = stack.enter_context(ProgressBar("Playing"))
        foresee = partial(_announce, experiment, aim, bar)
        course = conduct(
            experiment, size, tally, bar, csv=csv, jobs=request.jobs, scheduler=request.scheduler, foresee=foresee
        )
        if course.interrupted and not course.done:
            raise KeyboardInterrupt
    data = frame(rules, experiment, course) | facts | tally.data()
    gauges = tally.gauges(of_rates=bool(aim and aim.in_percent))
    data["precision"] = precision_data(gauges, aim, course.done, len(experiment.lineups))
    if not experiment.singles_out:
        data["ladder"] = _ladder(experiment, ladder, course, request)
    page = lay_out(data, course)
    try:
        if request.output is Format.JSON:
            say_json(_rounded({"conclusion": page.conclusion} | data))
        else:
            say(as_text(page, full=request.full))
    finally:  # a closed pipe shouldn't cost the report
        if request.report:
            _write_report(request.report, page)
    if request.output is Format.JSON and (course.failed or course.stopped):
        note(f"Failed games: {course.failed:,}." if course.failed else f"Stopped early, because {course.stopped}.")
    return INTERRUPTED if course.interrupted else FAULTS if course.failed or course.stopped else FINE


def _ladder(experiment: Experiment, games: int | None, course: Course, request: Request) -> object:
    from riad.lab.runner import conduct
    from riad.lab.skill import Ladder, ladder_of, usual_ladder

    games = usual_ladder(experiment, course.done) if games is None else games
    if not games or course.stopped or not experiment.lineups[0].searches:
        return []
    rungs = ladder_of(experiment)
    with ProgressBar("Playing weaker bots") as bar:
        climbed = conduct(rungs, games, tally := Ladder(rungs), bar, jobs=request.jobs, scheduler=request.scheduler)
    course.interrupted = climbed.interrupted
    if climbed.failed:
        first = climbed.failures[0]["message"]
        note(f"{climbed.failed:,} games with a weaker bot failed, and are left out. `riad check` finds why: {first}")
    return tally.data()["ladder"]


def replay_game(experiment: Experiment, number: int, arm: Arm) -> tuple[Game | None, dict[str, Any]]:
    """The game as far as it goes, and what there is to tell of it."""
    from riad.bots import play_out
    from riad.bots.searching import under_ban
    from riad.lab.python_games import failure

    game, fault = None, None
    try:
        game = experiment.start(number, arm, log=True)
        play_out(game, under_ban(experiment.bots(number, arm), experiment.ban(number, arm)))
    except RiadError as error:
        fault = failure(error).details
    return game, {
        "game": number,
        "seed": experiment.seed_of(number),
        "variant": arm.name,
        "bots": experiment.names(number),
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


def _announce(experiment: Experiment, aim: Aim | None, bar: ProgressBar, forecast: Forecast) -> None:
    from riad.lab.sureness import forecast_words

    if forecast.seconds >= _LONG_RUN_SECONDS:
        games, time = forecast.games * len(experiment.arms), duration(forecast.seconds)
        width = aim.width(forecast.gauges) if aim else None
        promise = forecast_words(
            forecast.gauges, forecast.times, width, len(experiment.lineups), compares=len(experiment.arms) > 1
        )
        bar.remark(f"{games:,} games will take about {time} more{promise}\nCtrl-C reports what is finished.")


def _write_report(path: str, page: Page) -> None:
    from riad.documents.html import as_html
    from riad.files import write_atomically

    key = "A bar is an interval, a red diamond a difference found, and a small tick one bot's own result."
    command = shlex.join(["riad", *sys.argv[1:]])
    write_atomically(path, as_html(replace(page, footer=f"{key} Made by `{command}`")))
    note(f"The report is in {path}.")
