"""`riad price`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from riad.cli import experiments
from riad.cli.bot_options import WeightsFile, weights_file
from riad.cli.lab_options import At, CsvFile, Fits, Full, LabGames, PrecisionText, ReportFile, Request, Scheduler, Via
from riad.cli.loading import load_rules
from riad.cli.options import Bots, Format, GameName, Jobs, Modules, OutputFormat, Players, Seed, Settings
from riad.cli.progress import ProgressBar
from riad.diagnostics import UsageError

if TYPE_CHECKING:
    from riad.lab.blocks import Tally
    from riad.lab.experiment import Experiment

_TRIAL_GAMES = 128

Components = Annotated[
    list[str], Argument(metavar="COMPONENT...", help="KIND.ID; a KIND, for each of its components; or a list.")
]
Stock = Annotated[str, Option("--in", metavar="COUNTED", help="What it is to be paid in, such as `coins`.")]


def run(
    game: GameName,
    components: Components,
    unit: Stock,
    at: At = None,
    via: Via = None,
    modules: Modules = None,
    settings: Settings = None,
    players: Players = None,
    games: LabGames = None,
    precision: PrecisionText = None,
    seed: Seed = 0,
    bots: Bots = None,
    fits: Fits = None,
    weights: WeightsFile = None,
    csv: CsvFile = None,
    report: ReportFile = None,
    full: Full = False,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    output: OutputFormat = Format.TEXT,
) -> int:
    """Find what a component should cost for its taker to break even.

    One seat is given the component in some games, and amounts of the counted thing in others.
    --precision is in units of that thing.
    """
    from riad.lab.experiment import Experiment
    from riad.lab.give_module import Giving
    from riad.lab.listed_prices import listed_prices
    from riad.lab.named_components import components_named, stock_named
    from riad.lab.prices import Prices, amounts_to_try, price_arms
    from riad.lab.prices_page import prices_page
    from riad.lab.runner import conduct

    request = Request(games, precision, jobs, scheduler, output, full, csv, report)
    if (width := request.wanted_width()) and width[1]:
        raise UsageError("--precision is in units of what --in names, so it takes no percent sign")
    rules = load_rules(game, modules, settings)
    count = rules.player_count(players)
    stock = stock_named(rules, count, unit, "--in")
    named = (thing.copies[0] for text in components for thing in components_named(rules, count, text, "price"))
    if not (things := [thing for thing in dict.fromkeys(named) if thing is not stock]):
        raise UsageError(f"{stock.title} can't be priced in itself")
    plan = Giving(rules, count, [*things, stock], via, at)
    lineups = experiments.fitted(rules, [], bots, count, fits, weights_file(game, rules.name, weights), request)

    def set_up(amounts: list[int], *, with_components: bool = True) -> Experiment:
        return Experiment(price_arms(plan, things * with_components, stock, amounts), lineups, seed or 0)

    def try_out(trial: Experiment, tally: Tally[Any]) -> int:
        with ProgressBar("Finding the range of prices") as bar:
            course = conduct(
                trial, min(games or _TRIAL_GAMES, _TRIAL_GAMES), tally, bar, jobs=jobs, scheduler=scheduler
            )
        if course.interrupted:
            raise KeyboardInterrupt
        return course.decisions // max(1, course.done * len(trial.arms))

    amounts = amounts_to_try(set_up, try_out)
    experiment = set_up(amounts)
    tally = Prices(experiment, amounts, listed_prices(rules, count, things, stock), in_stock=bool(width))
    facts = {"moment": plan.moment, "in": rules.model.unit_words(stock.id, None)}
    return experiments.carry_out(rules, experiment, tally, prices_page, request, 0, **facts)
