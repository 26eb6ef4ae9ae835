"""`riad train`."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from riad.cli.bot_options import SUFFIX, WeightsFile, weights_file
from riad.cli.loading import load_rules
from riad.cli.options import Format, GameName, Jobs, Modules, OutputFormat, Settings
from riad.cli.output import say, say_json
from riad.cli.progress import ProgressBar
from riad.composition.finding import game_info
from riad.diagnostics import RulesError, UsageError

if TYPE_CHECKING:
    from riad.rules import Rules

_MOST_MINUTES = 1_000_000

Minutes = Annotated[
    float | None,
    Option("--minutes", metavar="N", help="About so much processor time in all; by default as the game needs."),
]
Members = Annotated[
    int | None, Option("--members", metavar="N", min=1, max=100, help="How many bots; by default 8, or all there are.")
]
EveryModule = Annotated[
    bool, Option("--every-module", help="Also practise each module in the game's folder, alone and with the others.")
]
Anew = Annotated[bool, Option("--anew", help="Start from nothing, not from the weights that there are.")]
Output = Annotated[
    Path | None, Option("-o", "--output", metavar="FILE", help="Where to write them; by default GAME.bots, here.")
]


def run(
    game: GameName,
    modules: Modules = None,
    settings: Settings = None,
    minutes: Minutes = None,
    members: Members = None,
    every_module: EveryModule = False,
    weights: WeightsFile = None,
    anew: Anew = False,
    file: Output = None,
    jobs: Jobs = None,
    output: OutputFormat = Format.TEXT,
) -> None:
    """Train the bots by self-play, or go on training them, and show how they fare against their earlier selves.

    The other commands train briefly by themselves where they must, and use the file that this one writes.
    If it is interrupted, the same command goes on from the last finished lesson.
    """
    from riad.bots.course import take_course
    from riad.bots.population import stored_population
    from riad.bots.training import SECOND, Curriculum
    from riad.bots.weights import name_of, packed, read_population
    from riad.engines.native.build import BuildError
    from riad.files import writable, write_atomically

    if minutes is not None and not 0 < minutes <= _MOST_MINUTES:
        raise UsageError(f"--minutes takes a number above 0, up to {_MOST_MINUTES:,}")
    if anew and weights:
        raise UsageError("--anew starts from nothing, so leave out --weights")
    rules = load_rules(game, modules, settings)
    source = None if anew else weights_file(game, rules.name, weights)
    file = file or (source if source and not weights else Path(f"{rules.name}{SUFFIX}"))
    if writable(str(file)).exists():
        read_population(file)  # nothing but bots is ever written over
    stored = [] if anew else stored_population(rules, source)
    with ProgressBar("Training", counts_games=False) as bar:
        with bar.status("Compiling the rules…"):
            rulesets, shares = _with_modules(rules, game, modules or [], settings) if every_module else ([rules], [1.0])
            try:
                curriculum = Curriculum(rulesets, shares)
            except BuildError as error:
                raise BuildError(f"training needs the native engine, and {error}") from None
        work = None if minutes is None else int(60 * SECOND * minutes)
        course = take_course(curriculum, stored, members, work, jobs, bar.update)
    write_atomically(file, packed(course.members))
    data = {
        "game": rules.name,
        "modules": rules.modules,
        "file": str(file),
        "weights": name_of(course.members),
        "members": len(course.members),
        "games": sum(each.facts.games for each in course.members) // len(course.members),
        "players": rules.players[-1],
        "curve": [each._asdict() for each in course.rungs],
        "levelled_off": course.has_levelled_off,
        "discarded": course.discarded,
    }
    if output is Format.JSON:
        say_json(data)
    else:
        say(_in_words(rules.title, data))


def _with_modules(
    rules: Rules, game: str, modules: list[str], settings: list[str] | None
) -> tuple[list[Rules], list[float]]:
    """A third of the games go to these rules, a third to single modules, and a third to the largest sets of them."""
    names = [module.name for module in game_info(game).modules]
    singles = [load_rules(game, [*modules, name], settings) for name in names if name not in rules.modules]
    largest = [load_rules(game, [*modules, "all"], settings)] if len(singles) > 1 else []
    for left_out in (each for each in singles if largest and not set(each.modules) <= set(largest[0].modules)):
        found = left_out
        for name in (name for name in names if name not in left_out.modules):
            with suppress(RulesError):  # the two don't go together
                found = load_rules(game, [*modules, *sorted({*found.modules, name} - set(rules.modules))], settings)
        largest.append(found)
    groups = [[rules], singles, largest]
    return [each for group in groups for each in group], [1 / len(group) for group in groups for _ in group]


def _in_words(title: str, data: dict[str, Any]) -> str:
    from riad.documents.figures import interval, percent, plural
    from riad.documents.pages import Page, Section, Table
    from riad.documents.text import as_text

    players = data["players"]
    rows = [
        [
            f"{each['practised']:,}",
            f"{each['games']:,}",
            percent(each["win_rate"]),
            interval(each["low"], each["high"], rate=True),
            f"{each['margin']:+.1f}",
        ]
        for each in data["curve"]
    ]
    head = ["Earlier self's practice games", "Games against it", "Trained bot wins", "95% interval", "Lead in points"]
    verdict = {
        False: "They are still learning: the same command goes on, and --minutes says for how long.",
        True: "They have levelled off: the latest training brought less than 5 points of win rate.",
        None: "These games can't tell whether they have levelled off. A longer run, with --minutes, plays more.",
    }[data["levelled_off"]]
    if data["discarded"]:
        verdict += f" {data['discarded']} of them came out weaker, so the file has them as they were."
    method = f"One trained bot plays its earlier self, which has all other seats; {percent(1 / players)} is par."
    remarks = [
        f"{plural(data['members'], 'bot')}, each with about {data['games']:,} games of practice. {verdict}",
        f"Their weights, {data['weights']}, are in {data['file']}. Commands use a file called "
        f"{data['game']}{SUFFIX} in the current folder or the game's, or the one that --weights names.",
    ]
    curve = Section("Learning curve", [method] if players > 1 else [], [Table(head, "rrrrr", rows)])
    return as_text(Page(f"Bots for {title}", remarks, [curve]), full=True)
