"""Shrinks many noisy estimates toward their mean, so that the top of a ranking isn't merely the luckiest."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from riad.lab.intervals import ALPHA, Estimate, Pooled, student_quantile

MANY = 5  # fewer can't tell how much they really differ


def shrunk(found: Sequence[Pooled], apart: Sequence[Pooled] | None = None) -> list[Estimate]:
    """By Morris's empirical Bayes method. There must be `MANY`, each with at least two games.

    Estimates from the same games share some noise, which moves them all alike. `apart` then measures each one's
    distance from the mean of all, game by game.
    """
    count, means, own = len(found), np.array([each.mean for each in found]), _variances(apart or found)
    shared = max(0.0, float(np.mean(_variances(found) - own)))
    own = own.clip(1e-18 * (1 + np.ptp(means) ** 2))
    spread = float(means.var(ddof=1))  # of the true values
    for _ in range(100):
        weights = 1 / (own + spread)
        centre = weights @ means / weights.sum()
        spread = max(0.0, weights @ (count / (count - 1) * (means - centre) ** 2 - own) / weights.sum())
    pull = (count - 3) / (count - 1) * own / (own + spread)
    estimates = means - pull * (means - centre)
    doubt = own * (1 - pull) + pull**2 * (1 / weights.sum() + 2 / (count - 3) * (means - centre) ** 2)
    halves = student_quantile(sum(each.freedom for each in found), ALPHA) * np.sqrt(doubt + shared)
    return [Estimate(*each) for each in np.column_stack([estimates, estimates - halves, estimates + halves]).tolist()]


def _variances(found: Sequence[Pooled]) -> np.ndarray:
    """A few bots tell little of how bots differ on one component, so that part is taken to be alike for all."""
    by_luck, whole = np.array([(each.by_luck, each.variance) for each in found]).T
    return np.asarray(by_luck * max(1.0, whole.sum() / by_luck.sum()) if by_luck.all() else whole)
