"""Measures the bots, for docs/bots.md.

    python tools/measure_bots.py [MEASURE...]

The members of the population take turns, and so do the seats. A shared win is split, and intervals are at 95%.
"""

import os
import resource
import subprocess
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

import numpy as np
import optimal_pig as optimal
from first_release import COMMIT, GamesDiffer, OldGreedy

import riad
from riad.bots import bot_move, lineup, moves_by
from riad.bots.population import MEMBERS
from riad.lab.native_games import play_games

TOOLS = Path(__file__).parent
UNSEEN = sorted((TOOLS / "unseen").iterdir())
RELEASE = Path(gettempdir(), f"riad-{COMMIT}")


def mean(values, scale=1):
    values = scale * np.asarray(values, float)
    return f"{values.mean():.1f} ± {1.96 * values.std(ddof=1) / len(values) ** 0.5:.1f}"


def played(rules, seats, member, seeds):
    outcomes = play_games(rules, len(seats), seeds, lineup(rules, seats, len(seats), fit=member).bots(rules), {}, ())
    assert outcomes.finished.all()
    return outcomes


def shares_of(outcomes):
    """By game and seat. A game that nobody wins is shared by all."""
    won = outcomes.winners[:, None] >> np.arange(outcomes.scores.shape[1]) & 1
    won[~won.any(axis=1)] = 1
    return won / won.sum(axis=1, keepdims=True)


def report(name, shares, scores, theirs):
    print(f"{name}: won {mean(shares, 100)}% of {len(shares)}; {np.mean(scores):.1f} points to {np.mean(theirs):.1f}")


def match(game, bot, rival, players, games):
    rules, rows, each = riad.load(game), [], games // MEMBERS // players
    for turn in range(MEMBERS * players):
        member, seat = divmod(turn, players)
        seats = [bot if at == seat else rival for at in range(players)]
        found = played(rules, seats, member, range(turn * each, (turn + 1) * each))
        others = np.delete(found.scores, seat, axis=1).mean(axis=1)
        rows += zip(shares_of(found)[:, seat], found.scores[:, seat], others, strict=True)
    report(f"{rules.name}, {bot} against {players - 1} {rival}", *zip(*rows, strict=True))


def against_release(game, players, games, members=MEMBERS):
    rules, rows = riad.load(game), []
    bots = [lineup(rules, "greedy", players, fit=member).bots(rules)[0] for member in range(members)]
    with OldGreedy(RELEASE, game, players) as old:
        for seed in range(games):
            playing, seat, made = rules.new_game(players, seed), seed % players, []
            try:
                while not playing.is_over:
                    is_new = playing.current_player == seat
                    made.append(
                        bot_move(bots[seed // players % members], playing) if is_new else old.move(seed, made, playing)
                    )
                    playing.apply(made[-1])
            except GamesDiffer:
                continue
            winners, scores = playing.winners or range(players), playing.scores
            rows.append(((seat in winners) / len(winners), scores.pop(seat), np.mean(scores)))
    report(
        f"{rules.name}, against {players - 1} of the release's, in {games - len(rows)} fewer games",
        *zip(*rows, strict=True),
    )


def self_play():
    for modules in ([], ["all"]):
        rules = riad.load("marrakesh", modules)
        runs = [
            played(rules, ["greedy"] * 4, member, range(member * 100, member * 100 + 100)) for member in range(MEMBERS)
        ]
        scores = [run.scores.mean(axis=1) for run in runs]
        orange = [thing.id for thing in rules.model.kinds["scroll"].members if thing.node.text("tier") == "orange"]
        held = [slot for slot, zone in rules.model.zones.items() if zone.owner]
        bought = np.isin(np.concatenate([run.places[:, orange] for run in runs]), held).sum(axis=1).mean()
        lowest, highest = min(map(np.mean, scores)), max(map(np.mean, scores))
        print(
            f"marrakesh {modules}: mean score {mean(np.concatenate(scores))}, by member {lowest:.0f} to {highest:.0f}; "
            f"{bought:.1f} orange scrolls in a game"
        )


def release_marrakesh():
    against_release("marrakesh", 4, 96)


def release_asara():
    against_release("asara", 4, 192)


def unseen():
    for game in UNSEEN:
        against_release(game, 2, 200, members=2)


def pig():
    """Against optimal play, the chance of winning is a half less all that the bot's moves throw away."""
    rules, wins, losses, won = riad.load("pig"), optimal.solved(), [], []
    bots = [lineup(rules, fit=member).bots(rules)[0] for member in range(MEMBERS)]
    for seed in range(4000):
        game, lost = rules.new_game(seed=seed), 0
        while not game.is_over:
            seat, stake = game.current_player, min(game.view(None)["shared"]["at_stake"], optimal.GOAL - 1)
            rolling, holding = optimal.chances(wins, game.scores[seat], game.scores[1 - seat], stake)
            best = "roll" if rolling > holding else "hold"
            move = bot_move(bots[seed // 2 % MEMBERS], game) if seat == seed % 2 else best
            lost += abs(rolling - holding) * (move != best)
            game.apply(move)
        losses.append(lost)
        won.append(game.winners == [seed % 2])
    print(f"pig: the first player wins {wins[0, 0, 0]:.2%} under optimal play. Against that, greedy's chance is")
    print(f"  {mean(0.5 - np.array(losses), 100)}% by its mistakes, and it won {mean(won, 100)}% of {len(won)}")


def mcts_marrakesh():
    match("marrakesh", "mcts", "greedy", 2, 128)


def mcts_asara():
    match("asara", "mcts", "greedy", 2, 320)


def levels():
    for game in ("marrakesh", "asara"):
        for bot in ("random", "easy", "medium"):
            match(game, bot, "greedy", 2, 320)


def seats():
    rules = riad.load("asara")
    runs = (played(rules, ["greedy"] * 4, member, range(1200)) for member in range(MEMBERS))
    rates = 100 * np.array([shares_of(run).mean(axis=0) for run in runs])
    for seat, each in enumerate(rates.T, 1):
        furthest = abs(each - each.mean()).max()
        print(
            f"asara, Player {seat}: {each.mean():.1f}%; members {each.min():.1f} to {each.max():.1f}, ± {furthest:.1f}"
        )


def taken(module, offers):
    """How often a scroll is taken, by bots that have practised the module and by those that haven't."""
    planted = riad.load("marrakesh", [TOOLS / "planted" / module])
    for name, practised in (("with", planted), ("without", riad.load("marrakesh"))):
        teams, counts = [lineup(practised, fit=member).bots(planted) for member in range(MEMBERS)], Counter()
        for seed in range(200):
            game = planted.new_game(seed=seed)
            for seat, move in moves_by(game, teams[seed % MEMBERS]):
                counts.update(
                    (case, move == scroll) for case, scroll in offers(game, seat) if scroll in game.legal_moves()
                )
        for case in sorted({case for case, _ in counts}):
            yes, no = counts[case, True], counts[case, False]
            print(f"{case}, {name} practice: taken {yes} of {yes + no} times")


def planted_tile():
    taken("annuity.yaml", lambda game, seat: [("The slow scroll", "scroll 18")])


def planted_pair():
    def offers(game, seat):
        if {"scroll 17", "scroll 18"}.isdisjoint(game.legal_moves()):
            return []
        held = game.view(seat)["seats"][seat]["scrolls"]
        cases = {False: "One of the pair alone", True: "One of the pair, to the holder of the other"}
        return [(cases[other in held], f"scroll {one}") for one, other in (("17", "18"), ("18", "17"))]

    taken("pair.yaml", offers)


def training_time():
    """Of the whole `riad train`, with a cache that only has the engine's runtime."""
    jobs = [["pig", "--anew"], [TOOLS / "unseen" / "sowing"]]
    jobs += [
        ["marrakesh", "-m", TOOLS / "planted" / "annuity.yaml"],
        ["marrakesh", "-m", "all", "--anew", "--members", "1"],
    ]
    with TemporaryDirectory() as folder:
        for arguments in (["kuhn-poker", "--minutes", "0.001"], *jobs):
            before, command = resource.getrusage(resource.RUSAGE_CHILDREN), ["train", *map(str, arguments)]
            with TemporaryDirectory() as here:
                environment = os.environ | {"RIAD_CACHE_DIR": folder}
                subprocess.run(
                    [sys.executable, "-m", "riad", *command], cwd=here, env=environment, check=True, capture_output=True
                )
            after = resource.getrusage(resource.RUSAGE_CHILDREN)
            print(f"riad {' '.join(command)}: {sum(after[:2]) - sum(before[:2]):.0f} s")


MEASURES = {
    measure.__name__: measure
    for measure in (
        *(self_play, release_marrakesh, release_asara, unseen, pig, mcts_marrakesh, mcts_asara, levels, seats),
        *(planted_tile, planted_pair, training_time),
    )
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(MEASURES):
        sys.exit(f"no such measure: {', '.join(unknown)}; there are {', '.join(MEASURES)}")
    sys.stdout.reconfigure(line_buffering=True)
    for name in sys.argv[1:] or MEASURES:
        MEASURES[name]()
