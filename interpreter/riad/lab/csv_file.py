"""The text of the CSV file: a row for each game and player."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, repeat

import numpy as np

from riad.diagnostics.render import plain
from riad.lab.experiment import Experiment
from riad.lab.played import Played
from riad.lab.sums import summable

Row = Sequence[object]
_LAST = "fault", "fit"


def csv_head(experiment: Experiment) -> str:
    given = ["given" if experiment.arms[0].gift else "banned"] if experiment.singles_out else []
    points = [f"points.{name}" if name else "points" for name in _modules(experiment)]
    return _text([["game", "seed", "variant", "seat", "bot", "score", "win", "decisions", *given, *points, *_LAST]])


def csv_rows(experiment: Experiment, arms: Sequence[Played]) -> str:
    """By game, then arm, then seat."""
    modules = _modules(experiment)
    by_seat = [rows for at, played in enumerate(arms) for rows in _rows_by_seat(experiment, at, played, modules)]
    return _text(chain.from_iterable(zip(*by_seat, strict=True)))


def _rows_by_seat(experiment: Experiment, at: int, played: Played, modules: list[str]) -> Iterator[list[Row]]:
    outcomes, numbers, variant = played.outcomes, played.numbers, _cell(experiment.arms[at].name)
    seeds = range(experiment.seed_of(numbers.start), experiment.seed_of(numbers.stop))
    games, seats, reasons, amounts = outcomes.points.T
    amounts = summable(amounts)
    points = np.zeros((played.players, len(modules), len(numbers)), amounts.dtype)
    module_of = np.array([modules.index(module) for _, module in played.reasons], np.intp)
    np.add.at(points, (seats, module_of[reasons], games), amounts)
    shares = np.array(["0", *(f"{1 / count:.15g}" for count in range(1, played.players + 1))], object)
    is_measured = int(experiment.arms[at].base != at)
    given = [experiment.receivers(numbers) * played.given * is_measured] if experiment.singles_out else []
    every, names = np.arange(numbers.start, numbers.stop), np.array([*map(_cell, experiment.lineups[0].names)], object)
    fits = experiment.fit_of(every).tolist() if experiment.lineups[0].weights else [""] * len(numbers)
    for seat in range(played.players):
        which = numbers, seeds, repeat(variant), repeat(seat), names[experiment.bot_at(seat, every)]
        win = shares[played.winner_count * played.won[seat]]
        figures = played.scores[seat], win, outcomes.decisions, *(each[seat] for each in given), *points[seat]
        rows: list[Row] = list(zip(*which, *(column.tolist() for column in figures), repeat(""), fits, strict=False))
        for row, fault in outcomes.faults.items():
            rows[row] = [*rows[row][: len(which)], *[""] * len(figures), _cell(fault.message), fits[row]]
        yield rows


def _modules(experiment: Experiment) -> list[str]:
    return sorted({reason.module for arm in experiment.arms for reason in arm.rules.model.reasons} | {""})


def _text(rows: Iterable[Row]) -> str:
    stream = io.StringIO(newline="")
    csv.writer(stream).writerows(rows)
    return stream.getvalue()


def _cell(text: str) -> str:
    """One that no spreadsheet will take for a formula."""
    text = " ".join(plain(text).split())
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text
