"""`riad simulate`."""

from __future__ import annotations

from typing import Annotated

from typer import Option

from riad.cli import experiments
from riad.cli.bot_options import WeightsFile, weights_file
from riad.cli.experiments import CsvFile, Fits, Full, LabGames, Replay, ReportFile, Request, Scheduler
from riad.cli.loading import load_rules
from riad.cli.options import Bots, Format, GameName, Jobs, Modules, OutputFormat, Players, Seed, Settings
from riad.cli.output import note
from riad.diagnostics import UsageError

_USUAL_GAMES = 100

Save = Annotated[str | None, Option("--save", metavar="FILE", help="With --replay: save that game for `riad replay`.")]


def run(
    game: GameName,
    modules: Modules = None,
    settings: Settings = None,
    players: Players = None,
    games: LabGames = None,
    seed: Seed = 0,
    bots: Bots = None,
    fits: Fits = 1,
    weights: WeightsFile = None,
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

    Win rates and scores by seat, margins and length, where the points come from, and which components winners hold.
    It plays 100 games by default, or 1,000 between random bots.
    """
    from riad.lab.experiment import Arm, Experiment
    from riad.lab.summary import Summary
    from riad.lab.summary_page import summary_page
    from riad.saves import SavedGame, write_save

    if save is not None and not replay:
        raise UsageError("--save needs --replay N, to say which game")
    request = Request(jobs, scheduler, output, full, csv, report, replay)
    rules = load_rules(game, modules, settings)
    weights = weights_file(game, rules.name, weights)
    lineups = experiments.fitted(rules, [], bots, rules.player_count(players), fits, jobs, weights)
    experiment = Experiment((Arm("base", rules),), lineups, seed or 0)
    if replay:
        played, told = experiments.replay_game(experiment, replay, experiment.arms[0])
        if played and save is not None:
            write_save(save, SavedGame.of(rules, played, seats=lineups[0].names))
            note(f"The game is saved in {save}.")
        return experiments.show_replays([told], output)
    games = games or experiments.default_games(lineups[0], _USUAL_GAMES)
    return experiments.carry_out(rules, experiment, games, Summary(experiment), summary_page, request)
