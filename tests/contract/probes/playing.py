"""Seeded games of the rulesets in games/, and what their scenarios and saved games give."""

import gzip
import json
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import riad
from probes import GAMES
from probes.commands import run_json

VIEW_EVERY = 25  # decisions


@cache
def _rules(game, modules, settings):
    return riad.load(GAMES / game, modules, dict(settings))


def trace(game, modules, settings, players, seed, **options):
    """An entry for each decision, and then those for the end. `options` are for `new_game`."""
    playing = _rules(game, tuple(modules), tuple(settings.items())).new_game(players, seed, **options)
    random, made = Random(seed), 0
    while not playing.is_over:
        moves, seat = playing.legal_moves(), playing.current_player
        move = moves[int(random.random() * len(moves))]  # Python keeps only `random()` the same for ever
        entry = {"seat": seat, "prompt": playing.prompt, "moves": [*map(str, moves)], "made": str(move)}
        if declining := [str(each) for each in moves if each.declines]:
            entry["declining"] = declining
        yield entry
        made += 1
        if made % VIEW_EVERY == 0:
            yield {"view": _as_json(playing.view(seat))}
        playing.apply(move)
    yield {"scores": playing.scores, "winners": playing.winners}
    yield {"points": [sorted([p.reason, p.module, p.points] for p in playing.points(seat)) for seat in range(players)]}
    yield {"history": [[each.sort, each.seat, each.name, each.source] for each in playing.history]}
    yield {"view": _as_json(playing.view(None))}


def _as_json(data):
    return json.loads(json.dumps(data))


def scenario_facts():
    results = run_json("test", GAMES)["scenarios"]
    yield from (f"passes: {each['name']}" for each in results if each["passed"])
    run_json("validate", GAMES)


def unpacked(save, folder):
    path = Path(folder, save.stem)
    path.write_bytes(gzip.decompress(save.read_bytes()))
    return path


def replayed(save):
    with TemporaryDirectory() as folder:
        return run_json("replay", unpacked(save, folder))
