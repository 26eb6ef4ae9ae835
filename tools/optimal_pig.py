"""Pig to 100 for two players, solved by value iteration. Tables go by own points, the rival's, and those at stake."""

import numpy as np

GOAL = 100


def solved():
    """The mover's chance of winning under the best play. At the start it is known to be 53.06%."""
    wins = np.ones((GOAL, GOAL, GOAL + 7))
    for own, rival in _scores_from_the_end():
        while _sweep(wins, own, rival) > 1e-6:
            pass
    return wins


def chances(wins, own, rival, stake):
    """Of winning, after a roll and after holding."""
    rolling = (1 - wins[rival, own, 0] + wins[own, rival, stake + 2 : stake + 7].sum(axis=-1)) / 6
    return rolling, np.where(own + stake >= GOAL, 1, 1 - wins[rival, np.minimum(own + stake, GOAL - 1), 0])


def _scores_from_the_end():
    """Scores never fall, so all those with one sum can be settled together."""
    for total in reversed(range(2 * GOAL - 1)):
        own = np.arange(max(0, total - GOAL + 1), min(total, GOAL - 1) + 1)
        yield own, total - own


def _sweep(wins, own, rival):
    """Works the chances out anew, and gives how far they moved. A turn begins with a roll."""
    before = wins[own, rival, 0]
    for stake in reversed(range(GOAL)):
        rolling, holding = chances(wins, own, rival, stake)
        wins[own, rival, stake] = np.maximum(rolling, holding) if stake else rolling
    return abs(wins[own, rival, 0] - before).max()
