"""`riad simulate`."""

from __future__ import annotations

from typing import Annotated

from typer import Option

from riad.cli import experiments
from riad.cli.bot_options import WeightsFile, weights_file
from riad.cli.lab_options import (
    CsvFile,
    Fits,
    Full,
    LabGames,
    LadderGames,
    PrecisionText,
    Replay,
    ReportFile,
    Request,
    Rotate,
    Round,
    Scheduler,
)
from riad.cli.loading import load_rules
from riad.cli.options import Bots, Format, GameName, Jobs, Modules, OutputFormat, Players, Seed, Settings
from riad.cli.output import note
from riad.diagnostics import UsageError

Save = Annotated[str | None, Option("--save", metavar="FILE", help="With --replay: save that game for `riad replay`.")]


def run(
    game: GameName,
    modules: Modules = None,
    settings: Settings = None,
    players: Players = None,
    games: LabGames = None,
    precision: PrecisionText = None,
    seed: Seed = 0,
    bots: Bots = None,
    rotate: Rotate = False,
    fits: Fits = None,
    weights: WeightsFile = None,
    phase: Round = None,
    ladder: LadderGames = None,
    csv: CsvFile = None,
    report: ReportFile = None,
    full: Full = False,
    replay: Replay = None,
    save: Save = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    output: OutputFormat = Format.TEXT,
) -> int:
    """Play many games between bots, and give their statistics.

    Win rates and scores by seat, the course of a game, where the points come from, and which components winners hold.
    By default it aims to know each seat's win rate to 3 percentage points; --precision is in those too.
    """
    from riad.lab.experiment import Arm, Experiment
    from riad.lab.rounds import clock_for
    from riad.lab.summary import Summary
    from riad.lab.summary_page import summary_page
    from riad.saves import SavedGame, write_save

    if save is not None and not replay:
        raise UsageError("--save needs --replay N, to say which game")
    request = Request(games, precision, jobs, scheduler, output, full, csv, report, replay)
    rules = load_rules(game, modules, settings)
    experiments.check_ladder(ladder, bots)
    count = rules.player_count(players)
    arm = Arm("base", rules, clock=clock_for(rules, count, phase))
    lineups = experiments.fitted(rules, [], bots, count, fits, weights_file(game, rules.name, weights), request)
    experiment = Experiment((arm,), lineups, seed or 0, rotates=rotate)
    if replay:
        played, told = experiments.replay_game(experiment, replay, arm)
        if played and save is not None:
            write_save(save, SavedGame.of(rules, played, seats=experiment.names(replay)))
            note(f"The game is saved in {save}.")
        return experiments.show_replays([told], output)
    return experiments.carry_out(rules, experiment, Summary(experiment), summary_page, request, ladder)
