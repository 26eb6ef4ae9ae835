"""`riad check`."""

from __future__ import annotations

from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from riad.cli import FAULTS, FINE, INTERRUPTED
from riad.cli.loading import load_rules
from riad.cli.options import Format, GameName, Jobs, Modules, OutputFormat, Seed, Settings
from riad.cli.output import counted, note, say, say_json, show_diagnostics
from riad.cli.progress import ProgressBar
from riad.composition.finding import is_within
from riad.diagnostics import UsageError
from riad.diagnostics.render import as_json
from riad.locations import rulesets_dir

if TYPE_CHECKING:
    from riad.lab.check.searching import Findings
    from riad.lab.check.sightings import Fault
    from riad.rules import Rules

_SHIPPED_WARNINGS = 10  # more would bury those about the user's own files


def run(
    game: GameName,
    modules: Modules = None,
    settings: Settings = None,
    players: Annotated[int | None, Option("--players", metavar="N", help="By default, every number is tried.")] = None,
    games: Annotated[
        int | None, Option("--games", metavar="N", min=1, help="How many games to play; by default, by their length.")
    ] = None,
    seed: Seed = 0,
    gifts: Annotated[
        bool, Option("--gifts/--no-gifts", help="Hand out components and stocks, to reach rare combinations.")
    ] = True,
    folder: Annotated[
        Path | None, Option("--scenarios", metavar="FOLDER", help="Where to write the scenarios that reproduce faults.")
    ] = None,
    jobs: Jobs = None,
    output: OutputFormat = Format.TEXT,
) -> int:
    """Play in order to find faults: stuck games, endless loops and turns, broken invariants and errors."""
    from riad.lab.check.reproducing import out_of_reach, usual_folder
    from riad.lab.check.searching import search

    rules = load_rules(game, modules, settings)
    with ProgressBar("Checking") as bar:
        found = search(rules, players, games, seed or 0, gifts=gifts, jobs=jobs, progress=bar.update, notices=bar)
    folder = folder or usual_folder(rules)
    files = [_written(rules, fault, folder) for fault in found.seen.faults]
    if output is Format.JSON:
        say_json(_data(found, files))
    else:
        _show(found, files, "".join(f" -m {file}" for file in out_of_reach(rules, folder)))
    return FAULTS if found.seen.faults else INTERRUPTED if found.interrupted else FINE


def _written(rules: Rules, fault: Fault, folder: Path) -> Path | None:
    """No file with other text is written over. The fault is worth reporting even if its file can't be written."""
    from riad.files import write_atomically
    from riad.lab.check.reproducing import reproduction

    text = reproduction(rules, fault, folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        paths = (folder / f"fault-{number}-{fault.diagnostic.code}.yaml" for number in count(1))
        path = next(each for each in paths if not each.exists() or each.read_bytes().splitlines() == _lines(text))
        write_atomically(path, text)
    except (OSError, UsageError) as error:
        note(f"A scenario can't be written in {folder}: {getattr(error, 'strerror', None) or error}")
        return None
    return path


def _lines(text: str) -> list[bytes]:
    return text.encode().splitlines()


def _show(found: Findings, files: list[Path | None], more_modules: str) -> None:
    seen = found.seen
    shipped = [each for each in found.warnings if is_within(Path(each.file), rulesets_dir())]
    for warning in shipped[:_SHIPPED_WARNINGS]:
        say(str(warning))
    if len(shipped) > _SHIPPED_WARNINGS:
        say(f"...and {len(shipped) - _SHIPPED_WARNINGS} more in the shipped rules, which `--format json` lists.")
    for warning in (each for each in found.warnings if each not in shipped):
        say(str(warning))
    if shipped and len(shipped) == len(found.warnings):
        say("Those are all shipped rules. Any rules of your own did take effect.")
    for fault, file in zip(seen.faults, files, strict=True):
        show_diagnostics([fault.diagnostic])
        handed = f", after {counted(fault.gifts, 'gift')} outside the rules" if fault.gifts else ""
        say(
            f"  Met with {counted(fault.players, 'player')}{handed}."
            + (f" To see it: riad test {file}{more_modules}" if file else "")
        )
        say()
    played = f"{counted(seen.games, 'game')}, {counted(seen.decisions, 'decision')}"
    if seen.playouts:
        played += f", {counted(seen.playouts, 'playout')} with {counted(seen.playout_decisions, 'more decision')}"
    pairs = (
        f", {len(seen.pairs):,} of {found.possible_pairs:,} pairs of tiles met in one hand"
        if found.possible_pairs
        else ""
    )
    verdict = counted(len(seen.faults), "fault") if seen.faults else "no faults found"
    warned = f", {counted(len(found.warnings), 'warning')}" if found.warnings else ""
    say(f"{'Interrupted after ' if found.interrupted else ''}{played}{pairs}: {verdict}{warned}")


def _data(found: Findings, files: list[Path | None]) -> dict[str, object]:
    seen = found.seen
    faults = [
        as_json(fault.diagnostic)
        | {"players": fault.players, "seed": fault.seed, "gifts": fault.gifts, "scenario": file and str(file)}
        for fault, file in zip(seen.faults, files, strict=True)
    ]
    return {
        "games": seen.games,
        "decisions": seen.decisions,
        "playouts": seen.playouts,
        "playout_decisions": seen.playout_decisions,
        "pairs_held": len(seen.pairs),
        "pairs_possible": found.possible_pairs,
        "interrupted": found.interrupted,
        "diagnostics": faults + [as_json(each) for each in found.warnings],
    }
