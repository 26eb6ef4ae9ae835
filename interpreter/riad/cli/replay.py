"""`riad replay`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from riad.cli.options import Format, OutputFormat
from riad.cli.output import note, say, say_json
from riad.diagnostics import UsageError
from riad.explain.log_lines import log_lines
from riad.explain.why_not import explained_log
from riad.runtime.game import Game
from riad.saves import Replay, SavedGame, read_save, replay
from riad.terminal import text_lines
from riad.terminal.board import Board
from riad.terminal.match import seat_names
from riad.terminal.screen import Line, Screen

SaveFile = Annotated[Path, Argument(metavar="FILE", help="A saved game.")]
At = Annotated[int | None, Option("--at", metavar="N", min=0, help="Stop after move N; 0 is the start.")]
AsScenario = Annotated[bool, Option("--scenario", help="Print a scenario that takes the game up at that moment.")]
Explain = Annotated[bool, Option("--explain", help="Give the rule behind each event.")]


def run(
    file: SaveFile,
    at: At = None,
    scenario: AsScenario = False,
    explain: Explain = False,
    output: OutputFormat = Format.TEXT,
) -> int:
    """Go through a saved game, with all its secrets: each move, and then the position."""
    if scenario + explain + (output is Format.JSON) > 1:
        raise UsageError("give only one of --scenario, --explain and --format json")
    saved = read_save(file)
    done = replay(saved)
    made = len(done.moves)
    if at is not None and at > made and not done.mismatch:
        raise UsageError(f"`{file}` has {made} moves, so --at takes 0 to {made}")
    stop = made if at is None else min(at, made)
    mismatch = done.mismatch if at is None or at > made or not made else ""
    if scenario:
        say(_scenario(done, stop))
    elif output is Format.JSON:
        position = done.games[stop].view(None)
        remarks = {"mismatch": mismatch or None, "correction": done.correction or None}
        say_json({"seed": saved.seed, "moves": done.moves[:stop], **remarks, "position": position})
    else:
        _print(saved, done, stop, explain)
    if mismatch or done.correction:
        note(f"{file}: {done.remarks if mismatch else done.correction}")
    if mismatch and done.fault:
        raise done.fault
    return int(bool(mismatch))


def _scenario(done: Replay, stop: int) -> str:
    from riad.scenarios import scenario_from

    return scenario_from(done.rules, done.games[stop]).rstrip()


def _print(saved: SavedGame, done: Replay, stop: int, explain: bool) -> None:
    screen, names, game = Screen(), seat_names(done.rules.model, saved.seats), done.games[stop]
    modules = f" with {', '.join(done.rules.modules)}" if done.rules.modules else ""
    screen.tell(Line(f"{done.rules.title}{modules}: {', '.join(names)}; seed {saved.seed}", style="heading"))
    explained = iter(explained_log(game) if explain else ())
    before: Game | None = None
    for number, after in enumerate(done.games[: stop + 1]):
        if before:
            screen.tell(f"{number}. Player {before.position.player}: {done.moves[number - 1]}")
        log = log_lines(after.known_to(None), before.position if before else None)
        if explain:
            for _, (line, causes) in zip(log, explained, strict=False):
                screen.show([Line(line.text, 2), *text_lines.remark_lines(causes, 3)])
        else:
            screen.show(text_lines.log_text((line for line in log if line.sort != "decision"), 2))
        before = after
    screen.tell("", Line(f"After move {stop} of {len(done.moves)}", style="heading"))
    screen.show(Board(game, None, names).lines())
    if game.is_over:
        screen.show(text_lines.result(game, names))
    else:
        screen.tell(f"Player {game.position.player} is to decide: {game.prompt}")
        screen.tell(Line(", ".join(game.legal_moves()), 1))
