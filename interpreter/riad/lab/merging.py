"""Puts the outcomes of several runs of games together."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import fields

import numpy as np
from numpy.typing import NDArray

from riad.engines.outcomes import Outcomes
from riad.ir.values import Value
from riad.lab.python_games import Diagnosed, Failed

Part = tuple[NDArray[np.intp], Diagnosed]  # with the rows that its games get in the whole
_BY_GAME = [field.name for field in fields(Outcomes) if field.name not in ("points", "reasons", "standings")]


def diagnosed(outcomes: Outcomes, seeds: Sequence[int], play_again: Callable[[list[int]], Diagnosed]) -> Diagnosed:
    """Plays the seeds of unfinished games again, unless their faults are known. The second result stands."""
    if isinstance(outcomes, Diagnosed):
        return outcomes
    first, unfinished = Diagnosed(**vars(outcomes), faults={}), np.flatnonzero(~outcomes.finished)
    if not len(unfinished):
        return first
    again = play_again([seeds[row] for row in unfinished.tolist()])
    return merged(len(seeds), [(np.arange(len(seeds)), first), (unfinished, again)])


def merged(games: int, parts: Sequence[Part]) -> Diagnosed:
    """The parts must cover all the games. Where they overlap, the last one stands."""
    if len(parts) == 1:
        return parts[0][1]
    columns = {}
    for name in _BY_GAME:
        like = getattr(parts[0][1], name)
        columns[name] = np.empty((games, *like.shape[1:]), like.dtype)
        for rows, part in parts:
            columns[name][rows] = getattr(part, name)
    source = np.empty(games, np.intp)
    for at, (rows, _) in enumerate(parts):
        source[rows] = at
    reasons: dict[tuple[Value, ...], int] = {}
    faults: dict[int, Failed] = {}
    ledgers, standings = [], []
    for at, (rows, part) in enumerate(parts):
        stands = source[rows] == at
        ledger = part.points.compress(stands[part.points[:, 0]], axis=0)
        renumbered = np.array([reasons.setdefault(reason, len(reasons)) for reason in part.reasons], np.int64)
        ledger[:, 0], ledger[:, 2] = rows[ledger[:, 0]], renumbered[ledger[:, 2]]
        ledgers.append(ledger)
        standings.append(part.standings.compress(stands[part.standings[:, 0]], axis=0))
        standings[-1][:, 0] = rows[standings[-1][:, 0]]
        faults |= {int(rows[row]): fault for row, fault in part.faults.items() if stands[row]}
    columns |= {"points": _in_order(ledgers), "standings": _in_order(standings)}
    return Diagnosed(**columns, reasons=list(reasons), faults=faults)


def _in_order(parts: Sequence[NDArray[np.int64]]) -> NDArray[np.int64]:
    """Of their games, which are in the first column."""
    rows = np.concatenate(parts)
    return rows.take(rows[:, 0].argsort(kind="stable"), axis=0)
