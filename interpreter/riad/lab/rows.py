"""The CSV file: a row for each game and player, written as the games come in."""

from __future__ import annotations

import csv
import os
import secrets
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from riad.composition.finding import real_path
from riad.diagnostics import UsageError
from riad.diagnostics.render import plain
from riad.lab.experiment import Experiment, Failed, Result


class Rows:
    def __init__(self, stream: TextIO, experiment: Experiment) -> None:
        self._writer, self._experiment = csv.writer(stream), experiment
        self._gifts = experiment.arms[0].gift is not None
        modules = {reason.module for arm in experiment.arms for reason in arm.rules.model.reasons}
        self._modules = sorted(modules | {""})
        head = ["game", "seed", "variant", "seat", "bot", "score", "win", "decisions", *["given"] * self._gifts]
        self._writer.writerow([*head, *(f"points.{name}" if name else "points" for name in self._modules), "fault"])

    def add(self, number: int, results: Sequence[Result]) -> None:
        experiment = self._experiment
        for at, (arm, game) in enumerate(zip(experiment.arms, results, strict=True)):
            for seat, bot in enumerate(experiment.lineups[0].names):
                row: list[object] = [number, experiment.seed_of(number), as_text(arm.name), seat, as_text(bot)]
                if isinstance(game, Failed):
                    row += [*[""] * (3 + self._gifts + len(self._modules)), as_text(game.message)]
                else:
                    points: Counter[str] = Counter()
                    for _, module, amount in game.points[seat]:
                        points[module] += amount
                    given = [int(at > 0 and game.given and seat == experiment.receiver(number))] * self._gifts
                    row += [game.scores[seat], f"{game.wins[seat]:.15g}", game.decisions, *given]
                    row += [*(points[module] for module in self._modules), ""]
                self._writer.writerow(row)


def as_text(text: str) -> str:
    """A cell that no spreadsheet will take for a formula."""
    text = " ".join(plain(text).split())
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text


def writable(path: str) -> Path:
    """Where the path leads. Asked before a run, so that its games aren't played in vain."""
    if not path or "\0" in path:
        raise UsageError(f"`{path}` is not the name of a file")
    target = real_path(path)
    if not target.parent.is_dir():
        raise UsageError(f"`{path}` can't be written: there is no such folder")
    if target.exists() and not target.is_file():
        raise UsageError(f"`{path}` can't be written: it is not a file")
    if not os.access(target.parent, os.W_OK) or (target.exists() and not os.access(target, os.W_OK)):
        raise UsageError(f"`{path}` can't be written: it is read-only")
    return target


@contextmanager
def replacing(path: str) -> Iterator[TextIO]:
    """A stream that takes the file's place if the block ends well, and otherwise leaves it as it was."""
    target = writable(path)
    draft = target.parent / f".riad-{secrets.token_hex(6)}.tmp"
    try:
        with draft.open("x", encoding="utf-8", newline="") as stream:
            yield stream
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
