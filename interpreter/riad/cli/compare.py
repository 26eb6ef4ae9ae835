"""`riad compare`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from typer import Option

from riad.cli import experiments
from riad.cli.bot_options import WeightsFile, weights_file
from riad.cli.lab_options import (
    At,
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
    Via,
)
from riad.cli.loading import load_rules, parse_settings, with_project_modules
from riad.cli.options import Bots, Format, GameName, Jobs, Modules, OutputFormat, Players, Seed, Settings
from riad.composition import Bundle, gather
from riad.diagnostics import UsageError

if TYPE_CHECKING:
    from riad.rules import Rules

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
    Option(
        "--give", metavar="COMPONENT", help="Hand one seat KIND.ID, each of a KIND or list, or `10 coins`. Repeatable."
    ),
]
Bans = Annotated[
    list[str] | None,
    Option("--ban", metavar="MOVE", help="Have one seat never take this move, action or component. Repeatable."),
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
    bans: Bans = None,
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
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    output: OutputFormat = Format.TEXT,
) -> int:
    """Measure what a variant does to the game, what a component is worth, or what doing without a move costs.

    The base is GAME with -m and --set. It and the variant are played by the same bots on the same seeds.
    --precision is in points of the mean score, or of the margin with --give and --ban; with % it is of the win rates.
    """
    from riad.lab.arms import ban_arms, gift_arms, variant_arms
    from riad.lab.differences import Differences
    from riad.lab.differences_page import differences_page
    from riad.lab.experiment import Experiment
    from riad.lab.one_seat_page import bans_page, gifts_page
    from riad.rules import Rules

    changed = bool(variants or variant_settings or sweep is not None)
    if not (changed or give or bans):
        raise UsageError(
            "say what to compare: --variant MODULE, --variant-set PATH=VALUE, --sweep PATH=A,B,C, --give or --ban"
        )
    if give and bans:
        raise UsageError("--give and --ban are separate experiments; run one at a time")
    if not give and (at is not None or via is not None):
        raise UsageError("--at and --via go with --give")
    if (give or bans) and (ladder or phase is not None):
        raise UsageError("--ladder and --round go with variants of the rules, not with --give or --ban")
    experiments.check_ladder(ladder, bots)
    request = Request(games, precision, jobs, scheduler, output, full, csv, report, replay)
    rules = load_rules(game, modules, settings)
    bundles = _variants(game, modules or [], settings, variants or [], variant_settings, sweep, each) if changed else {}
    others = {name: Rules(bundle) for name, bundle in bundles.items()}
    count = _player_count(players, {"base": rules, **others}) if others else rules.player_count(players)
    # A sweep of a gift or ban tries just the values that it lists.
    sides, facts = others if sweep is not None else {"": rules, **others}, {}
    if give:
        arms, facts["moment"] = gift_arms(sides, count, give, via, at)
    else:
        arms = ban_arms(sides, count, bans) if bans else variant_arms(rules, others, count, phase)
    file = weights_file(game, rules.name, weights)
    lineups = experiments.fitted(rules, list(others.values()), bots, count, fits, file, request)
    experiment = Experiment(arms, lineups, seed or 0, rotates=rotate)
    if replay:
        return experiments.show_replays([experiments.replay_game(experiment, replay, arm)[1] for arm in arms], output)
    page = gifts_page if give else bans_page if bans else differences_page
    return experiments.carry_out(rules, experiment, Differences(experiment), page, request, ladder, **facts)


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


def _player_count(players: int | None, sides: dict[str, Rules]) -> int:
    """By default, the most that every side allows."""
    ranges = {name: rules.players for name, rules in sides.items()}
    shared = set.intersection(*map(set, ranges.values()))
    if not shared or (players is not None and players not in shared):
        allowed = "; ".join(f"{name} is for {each[0]} to {each[-1]}" for name, each in ranges.items())
        raise UsageError(f"every side needs {'the same number of' if players is None else players} players: {allowed}")
    return max(shared) if players is None else players
