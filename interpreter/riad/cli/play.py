"""`riad play`."""

from __future__ import annotations

from os.path import lexists
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from riad.bots import DEFAULT_BOT, Bot
from riad.bots.at_table import nearest_lineup, ready_bots
from riad.bots.levels import is_built_in
from riad.cli.bot_options import WeightsFile, weights_file
from riad.cli.loading import load_rules
from riad.cli.options import Modules, Players, Seed, Settings
from riad.cli.output import note
from riad.cli.progress import ProgressBar
from riad.composition.finding import SUFFIXES, is_file, real_path
from riad.diagnostics import RiadError, UsageError
from riad.rules import Rules
from riad.saves import HUMAN, read_save, replay
from riad.terminal.autosave import Keeper
from riad.terminal.match import Match
from riad.terminal.screen import Line, Screen
from riad.terminal.session import Session

GameOrSave = Annotated[str, Argument(metavar="GAME", help="A game's name or folder; or a saved game, to resume it.")]
Humans = Annotated[
    int | None, Option("--humans", metavar="N", min=0, help="People take the first N seats; by default 1.")
]
Seats = Annotated[
    list[str] | None,
    Option("--bot", metavar="NAME", help="One bot for all other seats; or a name for each seat, `human` for a person."),
]
SaveFile = Annotated[Path | None, Option("--save", metavar="FILE", help="Keep the game saved in this new file.")]
Analysis = Annotated[bool, Option("--analysis", help="Let undo go back past what has been revealed.")]


def run(
    game: GameOrSave,
    modules: Modules = None,
    settings: Settings = None,
    players: Players = None,
    humans: Humans = None,
    bots: Seats = None,
    weights: WeightsFile = None,
    seed: Seed = None,
    save: SaveFile = None,
    analysis: Analysis = False,
) -> None:
    """Play in the terminal, with people and bots. The game is saved as you play."""
    resumed = Path(game) if Path(game).suffix == ".json" or (is_file(Path(game)) and not _is_yaml(game)) else None
    elsewhere = None if save and resumed and real_path(save) == real_path(resumed) else save
    if elsewhere and lexists(elsewhere):
        raise UsageError(f"`{save}` exists already; `riad play {save}` resumes a saved game")
    if resumed:
        if modules or settings or players is not None or seed is not None:
            raise UsageError("a saved game has its own rules, players and seed: leave out -m, --set, --players, --seed")
        match, is_exact = _resume(resumed, humans, bots or [], weights)
        keeper = Keeper(match, elsewhere or (resumed if is_exact else None))
    else:
        rules = load_rules(game, modules, settings)
        count = rules.player_count(len(bots) if players is None and bots and len(bots) > 1 else players)
        seats = _seats(rules.model.free_seats(count), count, humans, bots or [])
        team = _bots(rules, seats, weights_file(game, rules.name, weights))
        match = Match(rules, seats, team, [rules.new_game(count, seed, log=True)])
        keeper = Keeper(match, save)
    match.analysis = analysis
    if save:
        keeper.save()
    _play(match, keeper)


def _is_yaml(name: str) -> bool:
    return Path(name).suffix in SUFFIXES


def _seats(free: list[int], count: int, humans: int | None, bots: list[str]) -> tuple[str, ...]:
    """An automaton is never asked, so any bot may hold its seat."""
    if len(bots) == count > len(free):
        bots = [bots[seat] for seat in free]
    sitting = dict(zip(free, _sitting(len(free), humans, bots), strict=True))
    return tuple(sitting.get(seat, "random") for seat in range(count))


def _sitting(count: int, humans: int | None, bots: list[str]) -> tuple[str, ...]:
    if len(bots) == count > 1 and humans is None:
        return tuple(bots)
    people = 1 if humans is None else humans
    if people > count:
        raise UsageError(f"{people} people don't fit into {count} seats")
    if len(bots) not in (0, 1, count - people):
        raise UsageError(f"give one --bot, or one for each of the {count} seats, not {len(bots)}")
    return (HUMAN,) * people + tuple(bots if len(bots) > 1 else (bots or [DEFAULT_BOT]) * (count - people))


def _bots(rules: Rules, seats: tuple[str, ...], weights: Path | None) -> dict[int, Bot]:
    names = ["random" if name == HUMAN else name for name in seats]
    with ProgressBar("The bots learn these rules, once", counts_games=False) as bar:
        team = nearest_lineup(rules, names, weights, bar.update)
    if team.remark:
        note(team.remark)
    bots = ready_bots(team, rules) if HUMAN in seats else team.bots(rules)
    return {seat: bot for seat, bot in enumerate(bots) if seats[seat] != HUMAN}


def _resume(path: Path, humans: int | None, bots: list[str], weights: Path | None) -> tuple[Match, bool]:
    """The match, and whether it is surely all of the saved game."""
    saved = read_save(path)
    done = replay(saved)
    if not done.is_exact:
        note(f"{path}: {done.remarks}\nPlay goes on in another file, and `{path}` is left as it is.")
    if humans is not None or len(bots) > 1:
        seats = _seats(done.rules.model.free_seats(saved.players), saved.players, humans, bots)
    else:
        seats = tuple(bots[0] if bots and name != HUMAN else name for name in saved.seats)
        # A bot of one's own is code, and a file mustn't be able to run any.
        if not bots and (foreign := [name for name in seats if name != HUMAN and not is_built_in(name)]):
            raise UsageError(f"the game was saved with the bot `{foreign[0]}`; name it, or another, with --bot")
    team = _bots(done.rules, seats, weights_file(None, done.rules.name, weights))
    return Match(done.rules, seats, team, done.games), done.is_exact


def _play(match: Match, keeper: Keeper) -> None:
    screen = Screen()
    modules = f" with {', '.join(match.rules.modules)}" if match.rules.modules else ""
    screen.tell(Line(f"{match.rules.title}{modules}: {', '.join(match.names)}", style="heading"))
    if match.people:
        screen.tell("Type a move's number. `help` lists what else you can do.")
    try:
        Session(match, keeper, screen).run()
    except EOFError:
        screen.tell("")
    except KeyboardInterrupt:
        note("")
        raise
    finally:
        if keeper.has_something_to_keep:
            _leave(match, keeper)


def _leave(match: Match, keeper: Keeper) -> None:
    try:
        path = str(keeper.save_somewhere())
    except RiadError as error:
        note(f"The game couldn't be saved: {error}")
        return
    name = f'"{path}"' if " " in path else path
    note(
        f"Saved. `riad replay {name}` goes through it." if match.game.is_over else f"Saved. `riad play {name}` resumes."
    )
