"""Measures Riad's speed, as ratios of things timed in alternation in one run.

    tools/run python tools/benchmark.py            every measure
    tools/run python tools/benchmark.py moves load only those named

The peer, catanatron, comes with the `benchmark` extra: `tools/run pip install -e ".[benchmark]"`.
"""

from __future__ import annotations

import gc
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import cache
from itertools import count
from pathlib import Path

import riad
from riad.locations import rulesets_dir

Work = Callable[[], int]  # does a little, and says how many units that was
ROUNDS = 9
SLICE = 0.4  # seconds of one contender in a round
WARM_UP = 25.0  # seconds; tuning is for runs of thousands of games


def rate(work: Work, seconds: float) -> float:
    """Units a second of this process's own time, which other processes disturb least."""
    units, start = 0, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        units += work()
    return units / spent


def race(label: str, ours: Work, theirs: Work, unit: str) -> None:
    rounds = [(rate(ours, SLICE), rate(theirs, SLICE)) for _ in range(ROUNDS)]
    ratios = sorted(one / other for one, other in rounds)
    first, second = (statistics.median(column) for column in zip(*rounds, strict=True))
    spread = f"{ratios[0]:.2f} to {ratios[-1]:.2f}"
    print(f"{label}: {statistics.median(ratios):.2f} ({spread}); {first:,.0f} and {second:,.0f} {unit} a second")


def random_play(rules: riad.Rules) -> Work:
    seeds, choice = count(), random.Random(1).choice

    def game() -> int:
        playing, decisions = rules.new_game(seed=next(seeds)), 0
        while not playing.is_over:
            moves = playing.legal_moves()
            decisions += len(moves) > 1
            playing.apply(choice(moves))
        return decisions

    return game


@cache
def warmed(game: str, *modules: str) -> Work:
    work = random_play(riad.load(game, modules))
    first = rate(work, 1.0)
    rate(work, WARM_UP)
    gc.collect()
    gc.freeze()  # or either contender's collections would go through all the rules that are loaded
    print(f"  ({' '.join([game, *(Path(name).stem for name in modules)])}: {first:,.0f} moves in its first second)")
    return work


def catan_game(seed: int):
    from catanatron import Color, Game, RandomPlayer

    return Game([RandomPlayer(colour) for colour in Color], seed=seed)


def moves() -> None:
    seeds = count(1)

    def catan() -> int:
        game = catan_game(next(seeds))
        game.play()
        return len(game.state.actions)

    race("Marrakesh -m all / catanatron", warmed("marrakesh", "all"), catan, "moves")
    race("Asara -m professional / catanatron", warmed("asara", "professional"), catan, "moves")


def clones() -> None:
    ours, theirs = riad.load("marrakesh", ["all"]).new_game(seed=1), catan_game(1)
    choice = random.Random(1).choice
    for _ in range(350):
        ours.apply(choice(ours.legal_moves()))
        theirs.play_tick()

    def copies(copy: Callable[[], object]) -> Work:
        return lambda: len([copy() for _ in range(100)])

    race("clone() / catanatron's copy()", copies(ours.clone), copies(theirs.copy), "copies")


def tic_tac_toe() -> None:
    import open_spiel.python.games  # noqa: F401 (registers the game)
    import pyspiel

    rules, choice = pyspiel.load_game("python_tic_tac_toe"), random.Random(1).choice

    def theirs() -> int:
        state, decisions = rules.new_initial_state(), 0
        while not state.is_terminal():
            actions = state.legal_actions()
            decisions += len(actions) > 1
            state.apply_action(choice(actions))
        return decisions

    race("Tic-tac-toe / OpenSpiel's Python one", warmed("tic-tac-toe"), theirs, "moves")


def modules() -> None:
    race("Marrakesh / Marrakesh -m all", warmed("marrakesh"), warmed("marrakesh", "all"), "moves")


def scrolls(number: int) -> Iterator[str]:
    """Scrolls that hook the busiest places in the game, in no tier, so that none is ever dealt."""
    rules = (
        "after gain dinar do gain 1 point",
        "after gain keshi when amount > 1 do gain 1 water",
        "modify gain water add 1",
        "modify cost subtract 1 dinar",
        "after gain point when amount > 2 do gain 1 date",
    )
    for at in range(number):
        yield f"    idle_{at}: {{tier: none, rules: {rules[at % len(rules)]}}}\n"


def idle_tiles() -> None:
    with tempfile.TemporaryDirectory() as folder:
        module = Path(folder, "idle.yaml")
        module.write_text(IDLE + "".join(scrolls(500)), encoding="utf-8")
        race("Marrakesh / with 500 idle scrolls", warmed("marrakesh"), warmed("marrakesh", str(module)), "moves")


IDLE = """\
format: 1
module: idle
game: marrakesh
components:
  scroll:
"""


def validation() -> None:
    """Cold is with an empty cache, warm with the same files again, and edited with the module changed."""
    text = (rulesets_dir() / "marrakesh" / "modules" / "gems.yaml").read_text(encoding="utf-8")
    times: dict[str, list[float]] = {"cold": [], "warm": [], "edited": []}
    with tempfile.TemporaryDirectory() as folder:
        module = Path(folder, "gems.yaml")
        # As installed, Riad has its bytecode.
        environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(Path(folder, "bytecode"))}
        for attempt in range(6):
            environment["RIAD_CACHE_DIR"] = str(Path(folder, f"cache{attempt}"))
            for name, each in times.items():
                module.write_text(text + "version: 2\n" * (name == "edited"), encoding="utf-8")
                start = time.perf_counter()
                command = [sys.executable, "-m", "riad", "validate", str(module)]
                subprocess.run(command, env=environment, check=True, capture_output=True)
                each.append(time.perf_counter() - start)
    medians = (f"{statistics.median(each[1:]):.2f} s {name}" for name, each in times.items())
    print(f"riad validate gems.yaml: {', '.join(medians)}")


def jobs() -> None:
    command = [sys.executable, "-m", "riad", "simulate", "marrakesh", "-m", "all", "--bot", "random", "--games", "3000"]
    times = []
    for number in ("1", "2"):
        start = time.perf_counter()
        subprocess.run([*command, "--jobs", number], check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    print(f"--jobs 1 / --jobs 2: {times[0] / times[1]:.2f}; {times[0]:.0f} s and {times[1]:.0f} s")


def synthetic_game(size: int) -> str:
    parts = [
        "format: 1\ngame: large\nplayers: 2\nkinds: {coin: {counted: true}, tile: {fields: {price: cost, use: effect}}}"
    ]
    parts.append("zones: {shop: {of: tile}, mine: {of: tile, per: player, active: true}}")
    parts.append("phases: {setup: move every tile to shop, play: for each player do may buy_0}")
    parts.append("components:\n  coin: [gold]\n  tile:")
    for at in range(size):
        parts.append(
            f"    t{at}: {{price: {at % 7} gold, use: gain worth_{at} points, rules: after buy_{at} do gain 1 gold}}"
        )
    parts += ["values:", *(f"  worth_{at}: count(my mine) + {at}" for at in range(size)), "actions:"]
    for at in range(size):
        parts.append(
            f"  buy_{at}: |\n    choose tile from shop\n    pay tile.price\n    move tile to my mine\n    tile.use"
        )
    return "\n".join(parts)


def load() -> None:
    with tempfile.TemporaryDirectory() as folder:

        def seconds(size: int) -> float:
            Path(folder, "game.yaml").write_text(synthetic_game(size), encoding="utf-8")
            gc.collect()
            start = time.process_time()
            riad.load(folder)
            return time.process_time() - start

        seconds(10)
        small, large = map(statistics.median, zip(*((seconds(150), seconds(1500)) for _ in range(3)), strict=True))
    print(f"Loading 1,500 tiles and actions / 150: {large / small:.1f}; {large:.2f} s and {small:.2f} s")


MEASURES = {each.__name__: each for each in (moves, clones, tic_tac_toe, modules, idle_tiles, validation, load, jobs)}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(MEASURES):
        sys.exit(f"the measures are: {', '.join(MEASURES)}")
    for name in sys.argv[1:] or MEASURES:
        MEASURES[name]()
