"""Validates every legal set of a game's modules, and plays it at random for each player count with the invariants on.

tools/run python tools/module_sets.py                        every set of Marrakesh's modules
tools/run python tools/module_sets.py --base --games 1000    the game alone
"""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations
from random import Random

import riad
from riad.composition import GameInfo, game_info
from riad.diagnostics import RiadError
from riad.parallel import Runner
from riad.saves import SavedGame, replay

MOST_DECISIONS = 20_000
GAMES_PER_BATCH = 25

# A set that holds one of these modules is played once more, with these settings.
OTHER_SIDES = {"closed-madrasa": tuple((f"{tier}_side", "b") for tier in ("grey", "yellow", "pink", "orange"))}


@dataclass(frozen=True)
class Trial:
    """One game for each seed and each number of players, under one set of rules."""

    game: str
    modules: tuple[str, ...]
    settings: tuple[tuple[str, str], ...] = ()
    seeds: range = range(1)

    def __str__(self) -> str:
        flags = [f"-m {name}" for name in self.modules] + [f"--set {path}={value}" for path, value in self.settings]
        return " ".join([self.game, *flags])


@dataclass(frozen=True)
class Outcome:
    finished: int
    faults: list[str]


def legal_sets(info: GameInfo) -> list[tuple[str, ...]]:
    """The sets, smallest first, in which no two modules conflict and each has what it requires."""
    found = []
    for size in range(len(info.modules) + 1):
        for modules in combinations(info.modules, size):
            names = {module.name for module in modules}
            if all(names.isdisjoint(module.conflicts) and names.issuperset(module.requires) for module in modules):
                found.append(tuple(sorted(names)))
    return found


def sides(game: str, modules: tuple[str, ...]) -> list[Trial]:
    return [Trial(game, modules), *(Trial(game, modules, OTHER_SIDES[name]) for name in modules if name in OTHER_SIDES)]


def batches(trials: Sequence[Trial], games: int, seed: int) -> Iterator[Trial]:
    """No two trials share a seed, so that the sets don't all meet the same deal."""
    for number, trial in enumerate(trials):
        seeds = range(seed + number * games, seed + (number + 1) * games)
        for start in range(0, games, GAMES_PER_BATCH):
            yield replace(trial, seeds=seeds[start : start + GAMES_PER_BATCH])


def play_at_random(game: riad.Game, seed: int) -> riad.Game:
    """Plays until the game is over, a player has no move, or it has gone on too long."""
    random = Random(seed)
    for _ in range(MOST_DECISIONS):
        if not (moves := game.legal_moves()):
            break
        game.apply(random.choice(moves))
    return game


def ending_fault(game: riad.Game) -> str | None:
    if not game.is_over:
        return "the game doesn't end" if game.legal_moves() else "a player has no move"
    if not game.winners:
        return "nobody wins"
    if [sum(part.points for part in game.points(seat)) for seat in range(game.players)] != game.scores:
        return "the reasons for points don't add up to the scores"
    return None


def copying_fault(rules: riad.Rules, end: riad.Game, seed: int) -> str | None:
    """Saves the game and replays it; then clones and samples it at a random moment."""
    saved = SavedGame.of(rules, end, seats=["random"] * end.players).to_text()
    again = replay(SavedGame.from_text(saved, "saved"), rules, log=False)
    if again.mismatch or (again.game.history, again.game.view(None)) != (end.history, end.view(None)):
        return "the saved game doesn't resume as it was"
    if len(again.games) == 1:  # nobody had anything to decide
        return None
    random = Random(seed)
    game, seat = random.choice(again.games[:-1]), random.randrange(end.players)
    before, sample = game.view(None), game.sample(seat, seed)
    game.clone().apply(random.choice(game.legal_moves()))
    if game.view(None) != before:
        return "a move in a clone changes the original"
    if sample.view(seat) != game.view(seat) or not sample.legal_moves():
        return f"a sample looks different to seat {seat}"
    for each in (game, sample, end):
        state, pieces = each.position.state, rules.machine.pieces
        lying = sorted((piece, zone) for zone in rules.model.zones for piece in state[zone])
        if lying != [(piece.id, place) for piece in rules.model.pieces if (place := pieces.place(state, piece.id))]:
            return "a component is lost, or lies in two places"
    return None


@lru_cache(maxsize=1)
def rules_for(game: str, modules: tuple[str, ...], settings: tuple[tuple[str, str], ...]) -> riad.Rules:
    return riad.load(game, modules, dict(settings))


def carry_out(trial: Trial) -> Outcome:
    try:
        rules = rules_for(trial.game, trial.modules, trial.settings)
    except riad.RulesError as error:
        return Outcome(0, [f"{trial}: {error}"])
    faults = [f"{trial}: {each.span}: {each.message}" for each in (*rules.warnings, *rules.try_setups())]
    finished = 0
    for players in rules.players:
        for seed in trial.seeds:
            try:
                end = play_at_random(rules.new_game(players, seed, invariants=True), seed)
                fault = ending_fault(end) or copying_fault(rules, end, seed)
            except riad.RulesError as error:
                fault = str(error)
            if fault:
                faults.append(f"{trial}, {players} players, seed {seed}: {fault}")
            else:
                finished += 1
    return Outcome(finished, faults)


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("game", nargs="?", default="marrakesh", help="a shipped game or a game's folder")
    parser.add_argument("--games", type=int, default=1, help="games for each set and number of players")
    parser.add_argument("--base", action="store_true", help="only the game without modules")
    parser.add_argument("--seed", type=int, default=0, help="the first game's seed")
    parser.add_argument("--jobs", type=int, help="processes; all cores by default")
    options = parser.parse_args(arguments)
    if options.games < 1 or (options.jobs is not None and options.jobs < 1):
        parser.error("--games and --jobs must be at least 1")
    finished = faults = 0
    try:
        sets = [()] if options.base else legal_sets(game_info(options.game))
        trials = [trial for modules in sets for trial in sides(options.game, modules)]
        work = list(batches(trials, options.games, options.seed))
        with Runner(carry_out, options.jobs) as runner:
            for done, outcome in enumerate(runner.map(work), 1):
                finished, faults = finished + outcome.finished, faults + len(outcome.faults)
                for fault in outcome.faults:
                    print(fault, flush=True)
                if sys.stderr.isatty():
                    print(f"{done} of {len(work)}", end="\r", file=sys.stderr)
    except RiadError as error:
        parser.error(str(error))
    except KeyboardInterrupt:
        print(f"stopped early; games played to the end: {finished}, faults: {faults}")
        return 130
    print(f"sets: {len(sets)} ({len(trials)} counting sides), games played to the end: {finished}, faults: {faults}")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
