"""Measures Riad's speed, as ratios of things timed in alternation in one run.

    tools/run python tools/benchmark.py            every measure but `memory`
    tools/run python tools/benchmark.py moves load only those named

`memory` needs the `benchmark` extra: `tools/run pip install -e ".[benchmark]"`.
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
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from functools import cache
from itertools import count, product
from pathlib import Path

import first_release

import riad
from riad.bots import lineup, play_out
from riad.engines.native.libraries import library_for
from riad.lab.arms import variant_arms
from riad.lab.experiment import Experiment
from riad.lab.runner import conduct
from riad.lab.summary import Summary
from riad.locations import rulesets_dir

Work = Callable[[], int]  # does a little, and says how many units that was
ROUNDS = 21
SLICE = 0.3  # seconds of one contender in a round
SIMULATE = [sys.executable, "-m", "riad", "simulate", "marrakesh", "-m", "all"]
SMALL_GAMES = {"tic-tac-toe": 100_000, "connect-four": 20_000}  # and how many make a run
WARM_UP = 100_000  # moves, after which the Python engine has compiled nearly every routine


def rate(work: Work, seconds: float) -> float:
    """Units a second of this process's own time, which other processes disturb least."""
    units, start = 0, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        units += work()
    return units / spent


def warm_up(work: Work, units: int) -> None:
    while units > 0:
        units -= work()


def as_installed(folder: str) -> dict[str, str]:
    """An environment in which Riad's processes have their bytecode, once one of them has run."""
    return os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(Path(folder, "bytecode"))}


def race(label: str, ours: Work, theirs: Work, unit: str) -> None:
    rounds = [(rate(ours, SLICE), rate(theirs, SLICE)) for _ in range(ROUNDS)]
    ratios = sorted(one / other for one, other in rounds)
    first, second = (statistics.median(column) for column in zip(*rounds, strict=True))
    spread = f"{ratios[0]:.2f} to {ratios[-1]:.2f}"
    print(f"{label}: {statistics.median(ratios):.2f} ({spread}); {first:,.1f} and {second:,.1f} {unit} a second")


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
    warm_up(work, WARM_UP)
    gc.collect()
    gc.freeze()  # or either contender's collections would go through all the rules that are loaded
    return work


def catan_game(seed: int):
    from catanatron import Color, Game, RandomPlayer

    return Game([RandomPlayer(colour) for colour in Color], seed=seed)


def catan_play() -> Work:
    seeds = count(1)

    def game() -> int:
        playing = catan_game(next(seeds))
        playing.play()
        return len(playing.state.actions)

    return game


class Unwatched:
    def update(self, done: int, total: int) -> None:
        pass

    def status(self, text: str) -> nullcontext[None]:
        return nullcontext()

    def remark(self, text: str) -> None:
        sys.exit(text)


def simulation(rules: riad.Rules, games: int, bot: str = "random") -> Work:
    """What `riad simulate --bot BOT --jobs 1` does once the rules are loaded and compiled, statistics included."""
    seeds, bots, arms = count(), lineup(rules, bot), variant_arms(rules, {}, rules.players[-1], None)

    def run() -> int:
        experiment = Experiment(arms, (bots,), next(seeds))
        course = conduct(experiment, games, summary := Summary(experiment), Unwatched())
        assert (course.done, course.failed) == (games, 0)
        return round(summary.data()["length"]["mean"] * games)

    run()
    gc.collect()
    gc.freeze()
    return run


@cache
def simulated(game: str, *modules: str) -> Work:
    return simulation(riad.load(game, modules), SMALL_GAMES.get(game, 400))


def moves() -> None:
    race("Marrakesh -m all / catanatron", simulated("marrakesh", "all"), catan_play(), "moves")
    race("Asara -m professional / catanatron", simulated("asara", "professional"), catan_play(), "moves")


def python_engine() -> None:
    race("Game.apply, Marrakesh -m all / catanatron", warmed("marrakesh", "all"), catan_play(), "moves")


def compiling() -> None:
    """Processor time, the compiler's included, from loaded rules to a loaded library."""
    text = (rulesets_dir() / "marrakesh" / "modules" / "gems.yaml").read_text(encoding="utf-8")
    others = [name for name in riad.load("marrakesh", ["all"]).modules if name != "gems"]
    times: dict[str, list[float]] = {"after an edit": [], "unchanged": []}
    simulated("tic-tac-toe")  # so that the runtime is built
    with tempfile.TemporaryDirectory() as folder:
        module = Path(folder, "gems.yaml")
        for _ in range(5):
            rule = f"  edited: after season do for each player do gain {random.randrange(10**9)} points\n"
            module.write_text(text.replace("\nrules:\n", f"\nrules:\n{rule}", 1), encoding="utf-8")
            for each in times.values():
                rules = riad.load("marrakesh", [*others, module])
                start = sum(os.times()[:4])
                library_for(rules.machine, rules.key)
                each.append(sum(os.times()[:4]) - start)
    medians = (f"{statistics.median(each):.2f} s {name} (at most {max(each):.2f})" for name, each in times.items())
    print(f"Compiling Marrakesh -m all: {', '.join(medians)}")


def clones() -> None:
    ours, theirs = riad.load("marrakesh", ["all"]).new_game(seed=1), catan_game(1)
    choice = random.Random(1).choice
    for _ in range(350):
        ours.apply(choice(ours.legal_moves()))
        theirs.play_tick()

    def copies(copy: Callable[[], object]) -> Work:
        return lambda: len([copy() for _ in range(100)])

    race("clone() / catanatron's copy()", copies(ours.clone), copies(theirs.copy), "copies")


def open_spiel_play(name: str) -> Work:
    import pyspiel

    rules, choice = pyspiel.load_game(name), random.Random(1).choice

    def game() -> int:
        state, decisions = rules.new_initial_state(), 0
        while not state.is_terminal():
            actions = state.legal_actions()
            decisions += len(actions) > 1
            state.apply_action(choice(actions))
        return decisions

    return game


def classics() -> None:
    for game in SMALL_GAMES:
        race(f"{game} / OpenSpiel's C++ one", simulated(game), open_spiel_play(game.replace("-", "_")), "moves")


def catan() -> None:
    """In turns, since the two cut a turn into moves differently."""
    rules, seeds = riad.load("catan"), count(1)
    bots, arms = lineup(rules, "random"), variant_arms(rules, {}, 4, None)

    def ours() -> int:
        experiment = Experiment(arms, (bots,), next(seeds))
        conduct(experiment, 200, summary := Summary(experiment), Unwatched())
        return 4 * sum(summary.data()["rounds"]["games"]) - 2 * 200  # half of each last round

    def theirs() -> int:
        (playing := catan_game(next(seeds))).play()
        return playing.state.num_turns

    ours()
    race("Catan / catanatron", ours, theirs, "turns")


def modules() -> None:
    race("Marrakesh / Marrakesh -m all", simulated("marrakesh"), simulated("marrakesh", "all"), "moves")


def greedy() -> None:
    rules, seeds = riad.load("marrakesh", ["all"]), count()
    bots, ours = lineup(rules, "greedy").bots(rules), simulation(rules, 10, "greedy")
    race("greedy's decisions, Marrakesh -m all / catanatron's random moves", ours, catan_play(), "moves")

    def game() -> int:
        return play_out(rules.new_game(seed=next(seeds)), bots)

    warm_up(game, WARM_UP // 10)
    race("The same, asked move by move from Python", game, catan_play(), "moves")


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
        race("Marrakesh / with 500 idle scrolls", simulated("marrakesh"), simulated("marrakesh", str(module)), "moves")


IDLE = """\
format: 1
module: idle
game: marrakesh
components:
  scroll:
"""


def validation() -> None:
    """Cold is with an empty cache, warm with the same files again, and edited with the module changed.

    The first release does the same in alternation, with its own rules.
    """
    times: dict[tuple[str, str], list[float]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        module, old = Path(folder, "gems.yaml"), Path(folder, "release")
        first_release.unpack(old)
        for attempt, (side, root) in product(range(8), (("now", first_release.ROOT), ("release", old))):
            text = (root / "rulesets" / "marrakesh" / "modules" / "gems.yaml").read_text(encoding="utf-8")
            paths = {"RIAD_CACHE_DIR": Path(folder, f"{side}{attempt}"), "PYTHONPATH": root / "interpreter"}
            environment = as_installed(folder) | {name: str(path) for name, path in paths.items()}
            for name in ("cold", "warm", "edited"):
                module.write_text(text + "# edited\n" * (name == "edited"), encoding="utf-8")
                start = time.perf_counter()
                command = [sys.executable, "-m", "riad", "validate", str(module)]
                subprocess.run(command, env=environment, check=True, capture_output=True)
                times[side, name].append(time.perf_counter() - start)
    for name in ("cold", "warm", "edited"):
        now, before = (statistics.median(times[side, name][1:]) for side in ("now", "release"))
        print(f"riad validate gems.yaml, {name}: {now:.2f} s, {now / before:.2f} times the first release's")


def jobs() -> None:
    """Two separate runs of half the games, side by side, show the most that this machine's two cores give."""
    with tempfile.TemporaryDirectory() as folder:

        def seconds(games: int, jobs: int, runs: int = 1) -> float:
            command = [*SIMULATE, "--bot", "random", "--games", str(games), "--jobs", str(jobs)]
            start = time.perf_counter()
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            started = [subprocess.Popen(command, env=as_installed(folder), **quiet) for _ in range(runs)]
            assert not any([each.wait() for each in started])  # noqa: C419
            return time.perf_counter() - start

        seconds(100, 2)
        two, one, apart = seconds(100_000, 2), seconds(100_000, 1), seconds(50_000, 1, runs=2)
    print(f"--jobs 1 / --jobs 2: {one / two:.2f}; {one:.0f} s against {two:.0f} s. Two runs: {one / apart:.2f}")


def memory() -> None:
    """The resident size of each process, once a minute. It takes about ten minutes."""
    import psutil

    command = [*SIMULATE, "--bot", "random", "--games", "1000000", "--jobs", "2"]
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as run:
        while True:
            try:
                assert run.wait(timeout=60) == 0
                return
            except psutil.TimeoutExpired:
                print(*(f"{each.memory_info().rss / 1e6:.0f} MB" for each in (run, *run.children())), flush=True)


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


USUAL = (moves, classics, catan, compiling, python_engine, clones, modules, idle_tiles, greedy, validation, load, jobs)
MEASURES = {each.__name__: each for each in (*USUAL, memory)}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(MEASURES):
        sys.exit(f"the measures are: {', '.join(MEASURES)}")
    for name in sys.argv[1:] or [each.__name__ for each in USUAL]:
        MEASURES[name]()
