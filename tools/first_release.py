"""The first release's `greedy`, as an opponent. It runs in a process of its own, from that release's commit."""

import json
import os
import subprocess
import sys
import tarfile
from io import BytesIO
from pathlib import Path

COMMIT = "41f5415"
ROOT = Path(__file__).resolve().parents[1]


class GamesDiffer(Exception):
    """The release has faults that have been corrected since, so a game may go another way there."""


def unpack(folder):
    if not Path(folder, "interpreter").is_dir():
        archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, capture_output=True, check=True).stdout
        with tarfile.open(fileobj=BytesIO(archive)) as files:
            files.extractall(folder, filter="data")


class OldGreedy:
    """It follows each game in its own engine, by the names of the moves."""

    def __init__(self, folder, game, players, fit=0):
        """The release is unpacked into the folder, and keeps its cache there."""
        unpack(folder)
        paths = {"PYTHONPATH": str(Path(folder, "interpreter")), "RIAD_CACHE_DIR": str(Path(folder, "cache"))}
        command = [sys.executable, __file__, str(game), str(players), str(fit)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._process = subprocess.Popen(command, env=os.environ | paths, text=True, bufsize=1, **pipes)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.communicate()

    def move(self, seed, made, game):
        """`made` are all the moves of the game so far."""
        print(json.dumps([seed, made]), file=self._process.stdin)
        move, scores = json.loads(self._process.stdout.readline())
        if move not in game.legal_moves() or scores != game.scores:
            raise GamesDiffer
        return move


def serve(name, players, fit):
    import riad
    from riad.bots import bot_move, lineup

    rules = riad.load(name)
    bot, game, followed = lineup(rules, "greedy", players, fit=fit).bots(rules)[0], None, (None, [])
    for line in sys.stdin:
        seed, made = json.loads(line)
        if seed != followed[0] or made[: len(followed[1])] != followed[1]:
            game, followed = rules.new_game(players, seed), (seed, [])
        try:
            for move in made[len(followed[1]) :]:
                game.apply(move)
            answer, followed = [bot_move(bot, game), game.scores], (seed, made)
        except riad.RiadError:
            answer, followed = [None, None], (None, [])
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    serve(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
