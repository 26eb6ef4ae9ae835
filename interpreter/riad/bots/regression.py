"""From practice games to weights: ridge regression on temporal-difference targets."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.linalg import LinearOperator, cg

from riad.bots.features import POINTS
from riad.bots.judge import BY_POINTS, CLOCK, PENDING, SPREAD, time_curves
from riad.bots.practice import Practice, Snapshot

Array = NDArray[np.float64]

_RIDGE = np.array([40.0, 8.0, 40.0])  # for each of the time curves
_TRACE = 0.7  # how far a target trusts the game's later course, against the next snapshot's estimate
_SWEEPS = 4
_STEPS = 20  # of conjugate gradients, in each sweep
_CLOCK_STORES = 4
_DIGITS = 4  # kept of each weight, so that rounding errors don't decide between moves


def fitted(recent: Sequence[Practice], earlier: Sequence[Practice]) -> dict[str, tuple[float, ...]]:
    """Worth is learned from the recent games. The clock must hold for weak play too, so it learns from all."""
    by_points = all(_won_on_points(game) for game in (*earlier, *recent))
    finals = np.array([game.scores if by_points else game.wins for game in recent], dtype=float)
    leads = finals - (finals.mean(axis=1, keepdims=True) if finals.shape[1] > 1 else finals.mean())
    weights = _clock([snapshot for game in (*earlier, *recent) for snapshot in game.snapshots])
    weights |= _worth(recent, finals, by_points, weights)
    weights |= _prospects(recent)
    weights |= {BY_POINTS: (float(by_points),), SPREAD: (2 * float(leads.std()) or 1.0,)}
    return {name: tuple(round(each, _DIGITS) for each in values) for name, values in sorted(weights.items())}


def _won_on_points(game: Practice) -> bool:
    if not any(game.scores):
        return len(set(game.wins)) == 1
    return all(score == max(game.scores) for score, win in zip(game.scores, game.wins, strict=True) if win)


def _clock(snapshots: list[Snapshot]) -> dict[str, tuple[float, ...]]:
    """The few stores whose totals best tell how much of the game is played, chosen one by one."""
    names = sorted({name for snapshot in snapshots for name in snapshot.totals})
    totals = np.array([[snapshot.totals.get(name, 0.0) for name in names] for snapshot in snapshots])
    played = np.array([snapshot.played for snapshot in snapshots])
    columns, rest = totals - totals.mean(axis=0), played - played.mean()
    chosen: list[int] = []
    for _ in range(_CLOCK_STORES):
        gains = (rest @ columns) ** 2 / ((columns**2).sum(axis=0) + 1e-6)
        best = int(np.round(gains, 6).argmax())
        if gains[best] <= 0.002 * len(played) * played.var():
            break
        chosen.append(best)
        unit = columns[:, best] / np.linalg.norm(columns[:, best])
        columns, rest = columns - np.outer(unit, unit @ columns), rest - unit * (unit @ rest)
    slopes = np.linalg.lstsq(np.column_stack([totals[:, chosen], np.ones(len(played))]), played, rcond=None)[0]
    return {CLOCK + name: (float(it),) for name, it in zip([*(names[at] for at in chosen), ""], slopes, strict=True)}


def _worth(
    games: Sequence[Practice], finals: Array, by_points: bool, clock: dict[str, tuple[float, ...]]
) -> dict[str, tuple[float, ...]]:
    snapshots = [snapshot for game in games for snapshot in game.snapshots]
    names, amounts = _amounts(snapshots)
    if by_points and POINTS in names:  # then a point is worth just that
        amounts = amounts[:, [at for at, name in enumerate(names) if name != POINTS]]
        names.remove(POINTS)
    if not names:
        return {}
    seats = finals.shape[1]
    left = np.array([_left(snapshot, clock) for snapshot in snapshots])
    curves = np.repeat(np.array([time_curves(each) for each in left]), seats, axis=0)
    points = np.array([snapshot.points for snapshot in snapshots], dtype=float) * by_points
    # Seats are compared within one moment of one game, which cancels the luck that they share. Alone, by stage.
    groups = np.repeat(np.arange(len(snapshots)), seats) if seats > 1 else (left * 12).astype(int)
    sizes, transposed = np.bincount(groups)[groups], amounts.T.tocsr()

    def centred(values: Array) -> Array:
        return np.asarray(values - np.bincount(groups, values)[groups] / sizes)

    def estimate(weights: Array) -> Array:
        return np.asarray(((amounts @ weights.reshape(-1, 3)) * curves).sum(axis=1))

    def gathered(values: Array) -> Array:
        return np.asarray(transposed @ (centred(values)[:, None] * curves)).ravel()

    ridge = np.tile(_RIDGE, len(names))
    diagonal = _spreads(amounts, groups, curves).ravel() + ridge
    shape = (len(ridge), len(ridge))
    normal = LinearOperator(shape, lambda weights: gathered(estimate(weights)) + ridge * weights, dtype=float)
    scaling = LinearOperator(shape, lambda weights: weights / diagonal, dtype=float)
    weights = np.zeros(len(ridge))
    for sweep in range(_SWEEPS):
        values = points + estimate(weights).reshape(-1, seats)
        targets = _targets(games, finals, values, _TRACE if sweep and seats > 1 else 1.0) - points
        weights = cg(normal, gathered(targets.ravel()), weights, maxiter=_STEPS, M=scaling)[0]
    return {name: tuple(map(float, row)) for name, row in zip(names, weights.reshape(-1, 3), strict=True)}


def _amounts(snapshots: list[Snapshot]) -> tuple[list[str], csr_array]:
    """A row for each snapshot and seat, and a column for each feature."""
    columns: defaultdict[str, int] = defaultdict(lambda: len(columns))
    cells, values, ends = array("i"), array("f"), [0]
    for snapshot in snapshots:
        for names, amounts in snapshot.amounts:
            cells.extend(map(columns.__getitem__, names))
            values += amounts
            ends.append(len(cells))
    matrix = (np.array(values, dtype=float), np.array(cells, dtype=np.int32), np.array(ends, dtype=np.int32))
    return list(columns), csr_array(matrix, shape=(len(ends) - 1, len(columns)))


def _spreads(amounts: csr_array, groups: NDArray[np.int_], curves: Array) -> Array:
    """The sum of each column's squares about its groups' means, times each curve's."""
    rows = np.arange(len(groups))
    means = csr_array((1 / np.bincount(groups)[groups], (groups, rows))) @ amounts
    by_group = csr_array((np.ones(len(groups)), (groups, rows))) @ curves**2
    return np.asarray(np.maximum(amounts.power(2).T @ curves**2 - means.power(2).T @ by_group, 0))


def _left(snapshot: Snapshot, clock: dict[str, tuple[float, ...]]) -> float:
    played = sum(
        slope * snapshot.totals.get(name.removeprefix(CLOCK), name == CLOCK) for name, (slope,) in clock.items()
    )
    return min(1.0, max(0.0, 1 - played))


def _targets(games: Sequence[Practice], finals: Array, values: Array, trace: float) -> Array:
    """For each snapshot and seat, a blend of the later snapshots' values and the result."""
    targets, at = np.empty_like(values), len(values)
    for game, final in zip(reversed(games), finals[::-1], strict=True):
        ahead = final
        for _ in game.snapshots:
            at -= 1
            targets[at] = ahead
            ahead = trace * ahead + (1 - trace) * values[at]
    return targets


def _prospects(games: Sequence[Practice]) -> dict[str, tuple[float, ...]]:
    gains: dict[str, list[float]] = defaultdict(list)
    for game in games:
        for name, values in game.gains.items():
            gains[name] += values
    return {PENDING + name: (fmean(values), float(np.std(values))) for name, values in gains.items() if len(values) > 2}
