"""`riad compare`."""

from __future__ import annotations

from typing import Annotated

from typer import Option

from riad.cli import experiments
from riad.cli.bot_options import WeightsFile, weights_file
from riad.cli.experiments import CsvFile, Fits, Full, LabGames, Replay, ReportFile, Request, Scheduler
from riad.cli.loading import load_rules, parse_settings, with_project_modules
from riad.cli.options import Bots, Format, GameName, Jobs, Modules, OutputFormat, Players, Seed, Settings
from riad.composition import Bundle, gather
from riad.diagnostics import UsageError

_USUAL_GAMES = 200
_GAMES_IN_ALL, _FEWEST_GAMES = 20, 40  # by default: so many times the usual number over all arms, but no fewer in each
_MOST_VALUES = 50

Variants = Annotated[
    list[str] | None, Option("--variant", metavar="MODULE", help="A module that only the variant has. Repeatable.")
]
VariantSettings = Annotated[
    list[str] | None,
    Option("--variant-set", metavar="PATH=VALUE", help="A value that only the variant has. Repeatable."),
]
Each = Annotated[bool, Option("--each", help="Try each --variant and --variant-set alone, not all together.")]
Sweep = Annotated[str | None, Option("--sweep", metavar="PATH=A,B,C", help="Try each of these values.")]
Give = Annotated[
    list[str] | None,
    Option("--give", metavar="COMPONENT", help="Hand one seat KIND.ID; each of a KIND; or each of a list. Repeatable."),
]
At = Annotated[
    str | None,
    Option("--at", metavar="PHASE[:N]", help="Give it when this phase begins for the Nth time; by default at `play`."),
]
Via = Annotated[
    str | None,
    Option("--via", metavar="NAME", help="The procedure, action or zone to give it by; by default the rules' own way."),
]


def run(
    game: GameName,
    variants: Variants = None,
    variant_settings: VariantSettings = None,
    each: Each = False,
    sweep: Sweep = None,
    give: Give = None,
    at: At = None,
    via: Via = None,
    modules: Modules = None,
    settings: Settings = None,
    players: Players = None,
    games: LabGames = None,
    seed: Seed = 0,
    bots: Bots = None,
    fits: Fits = 3,
    weights: WeightsFile = None,
    csv: CsvFile = None,
    report: ReportFile = None,
    full: Full = False,
    replay: Replay = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    output: OutputFormat = Format.TEXT,
) -> int:
    """Measure what a variant does to the game, or what a component is worth.

    The base is GAME with -m and --set. It and the variant are played by the same bots on the same seeds:
    200 games each by default, or 1,000 between random bots.
    """
    from riad.lab.differences import Differences
    from riad.lab.differences_page import differences_page
    from riad.lab.experiment import Arm, Experiment
    from riad.lab.give_module import giving
    from riad.rules import Rules

    changed = bool(variants or variant_settings or sweep is not None)
    if changed == bool(give):
        raise UsageError(
            "--give measures a component under one set of rules; name them with -m and --set"
            if changed
            else "say what to compare: --variant MODULE, --variant-set PATH=VALUE, --sweep PATH=A,B,C or --give"
        )
    if not give and (at is not None or via is not None):
        raise UsageError("--at and --via go with --give")
    request = Request(jobs, scheduler, output, full, csv, report, replay)
    rules = load_rules(game, modules, settings)
    facts = {}
    if give:
        count = rules.player_count(players)
        plan = giving(rules, count, give, via, at)
        arms = [Arm(name, plan.rules, gift) for name, gift in {"base": plan.nothing, **plan.gifts}.items()]
        others, facts["moment"] = [], plan.moment
    else:
        bundles = _variants(game, modules or [], settings, variants or [], variant_settings, sweep, each)
        arms = [Arm("base", rules), *(Arm(name, Rules(bundle)) for name, bundle in bundles.items())]
        others = [arm.rules for arm in arms[1:]]
        count = _player_count(players, {arm.name: arm.rules.players for arm in arms})
    lineups = experiments.fitted(rules, others, bots, count, fits, jobs, weights_file(game, rules.name, weights))
    experiment = Experiment(tuple(arms), lineups, seed or 0)
    if replay:
        return experiments.show_replays([experiments.replay_game(experiment, replay, arm)[1] for arm in arms], output)
    usual = experiments.default_games(experiment.lineups[0], _USUAL_GAMES)
    games = games or max(_FEWEST_GAMES, min(usual, usual * _GAMES_IN_ALL // len(arms)))
    return experiments.carry_out(rules, experiment, games, Differences(experiment), differences_page, request, **facts)


def _variants(
    game: str,
    modules: list[str],
    settings: list[str] | None,
    added: list[str],
    variant_settings: list[str] | None,
    sweep: str | None,
    each: bool,
) -> dict[str, Bundle]:
    """By their names."""
    values = parse_settings(variant_settings, "--variant-set")
    changes: list[tuple[list[str], dict[str, str]]] = [(added, values)]
    if each and (added or values):
        changes = [*(([name], {}) for name in added), *(([], {path: value}) for path, value in values.items())]
    if sweep is not None:
        ((path, listed),) = parse_settings([sweep], "--sweep").items()
        if path in values:
            raise UsageError(f"both --sweep and --variant-set change `{path}`")
        changes = [(names, {**fixed, path: value}) for names, fixed in changes for value in _values(listed)]
    loaded, common = with_project_modules(game, modules), parse_settings(settings)
    return {
        " + ".join([*names, *map("=".join, fixed.items())]): gather(game, [*loaded, *names], common | fixed)
        for names, fixed in changes
    }


def _values(listed: str) -> list[str]:
    """Splits at the commas that stand outside brackets and quotes."""
    values, depth, quoted = [""], 0, False
    for character in listed:
        quoted ^= character == '"'
        depth += 0 if quoted else (character in "([{") - (character in ")]}")
        if character == "," and not depth and not quoted:
            values.append("")
        else:
            values[-1] += character
    values = [value.strip() for value in values]
    if not all(values):
        raise UsageError(f"--sweep has an empty value in `{listed}`")
    if len(values) > _MOST_VALUES:
        raise UsageError(f"--sweep takes up to {_MOST_VALUES} values")
    return values


def _player_count(players: int | None, ranges: dict[str, range]) -> int:
    """By default, the most that every side allows."""
    shared = set.intersection(*map(set, ranges.values()))
    if not shared or (players is not None and players not in shared):
        allowed = "; ".join(f"{name} is for {each[0]} to {each[-1]}" for name, each in ranges.items())
        raise UsageError(f"every side needs {'the same number of' if players is None else players} players: {allowed}")
    return max(shared) if players is None else players
