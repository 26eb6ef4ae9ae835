"""Measures the bots and `riad check`, for docs/bots.md and docs/check.md.

    python tools/measure_bots.py [MEASURE...]

Times are of the processor, for one process, so they hold on a busy machine too.
"""

import sys
from collections import Counter
from pathlib import Path
from statistics import fmean
from time import process_time

from scipy.stats import binomtest

import riad
from riad.bots import lineup, moves_by, play_out
from riad.bots.judge import win_shares
from riad.lab.check.searching import search

PLANTED = Path(__file__).parent / "planted"


def match(rules, bot, rival, players, games):
    """One bot, in each seat in turn, against copies of the other."""
    one, other, *_ = lineup(rules, [bot] + [rival] * (players - 1), players).bots(rules)
    shares, scores, theirs = [], [], []
    for seed in range(games):
        game, seat = rules.new_game(players, seed), seed % players
        play_out(game, [one if at == seat else other for at in range(players)])
        shares.append(win_shares(game)[seat])
        scores.append(game.scores[seat])
        theirs.append((sum(game.scores) - scores[-1]) / (players - 1))
    won, lost = shares.count(1), shares.count(0)
    low, high = binomtest(won, games).proportion_ci(method="wilson")
    print(
        f"{rules.name}: {bot} against {players - 1} {rival}: won {won} of {games} (95% interval {low:.0%}-{high:.0%}), "
        f"lost {lost}; mean score {fmean(scores):.1f} to {fmean(theirs):.1f}",
        flush=True,
    )


def greedy_marrakesh():
    match(riad.load("marrakesh", ["all"]), "greedy", "random", 4, 60)


def greedy_asara():
    match(riad.load("asara"), "greedy", "random", 4, 200)


def mcts_asara():
    match(riad.load("asara"), "mcts", "greedy", 2, 12)


def small_mcts_asara():
    match(riad.load("asara"), "mcts:10", "greedy", 2, 40)


def mcts_tic_tac_toe():
    for rival in ("random", "greedy"):
        match(riad.load("tic-tac-toe"), "mcts", rival, 2, 200)


def planted_tile():
    """How often the planted scroll is taken when it is among the moves, against a bot fitted without it."""
    planted, plain = riad.load("marrakesh", [PLANTED / "annuity.yaml"]), riad.load("marrakesh")
    for name, fitted_on in (("with", planted), ("without", plain)):
        bots, counts = lineup(fitted_on).bots(planted), Counter()
        for seed in range(30):
            game = planted.new_game(seed=seed)
            for _, move in moves_by(game, bots):
                if "scroll 18" in game.legal_moves():
                    counts[move == "scroll 18"] += 1
        print(f"fitted {name} the planted scroll: took it {counts[True]} times of {counts.total()}", flush=True)


def planted_faults():
    for code in ("stuck", "runaway", "broken-invariant", "play-fault", "endless-turn"):
        checked(code, "marrakesh", [PLANTED / f"{code}.yaml"])


def shipped():
    closed = ["alms", "closed-madrasa", "desert-towns", "experts", "gems", "gifts", "statuettes"]
    games = [("marrakesh", ["all"]), ("marrakesh", []), ("marrakesh", closed)]
    games += [("asara", []), ("asara", ["professional"]), ("tic-tac-toe", []), ("kuhn-poker", []), ("goofspiel", [])]
    for game, modules in games:
        checked(" -m ".join([game, *modules]), game, modules)


def checked(name, game, modules):
    began = process_time()
    found = search(riad.load(game, modules))
    tally = f"{found.seen.games} games, {len(found.seen.pairs)} of {found.possible_pairs} pairs"
    print(f"{name}: {tally}, {len(found.warnings)} warnings, {process_time() - began:.0f} s", flush=True)
    for fault in found.seen.faults:
        print(f"  game {fault.number + 1}: {fault.diagnostic}", flush=True)


MEASURES = {
    measure.__name__: measure
    for measure in (
        *(greedy_marrakesh, greedy_asara, planted_tile, mcts_asara, small_mcts_asara),
        *(mcts_tic_tac_toe, planted_faults, shipped),
    )
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(MEASURES):
        sys.exit(f"no such measure: {', '.join(unknown)}; there are {', '.join(MEASURES)}")
    for name in sys.argv[1:] or MEASURES:
        MEASURES[name]()
