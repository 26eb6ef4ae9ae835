"""What `riad train` does: trains a whole population on, and measures what that brought."""

from __future__ import annotations

from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from riad.bots.ladder import Rung, duel, has_levelled_off, has_weakened, rung
from riad.bots.learning import POLISHING
from riad.bots.population import MEMBERS, Progress, default_training, on_threads, starting_point, worth_keeping
from riad.bots.training import SECOND, Curriculum, trained
from riad.bots.training import Progress as WorkDone
from riad.bots.weights import Weights

_LADDER_SHARE = 0.06  # of the games of practice
_SEASONED, _POLISHING_PACE = 100 * SECOND, 0.15
_FEWEST_GAMES, _MOST_GAMES = 64, 2000  # against each earlier self, by all the members together


class Course(NamedTuple):
    members: list[Weights]
    rungs: list[Rung]
    has_levelled_off: bool | None
    is_discarded: bool  # the members are the stored ones, since training made them weaker


def take_course(
    curriculum: Curriculum,
    stored: list[Weights],
    members: int | None,
    work: int | None,
    jobs: int | None,
    progress: Progress,
) -> Course:
    """`work` is for all the members. Without it, this is the default training or, for those who have had that, as
    much as it takes from nothing. Stored members beyond the number that is asked for stay as they are.
    """
    count = members or len(stored) or MEMBERS
    stored = worth_keeping(curriculum, stored)
    each, pace = default_training(curriculum, stored)
    is_new = bool(each)
    if work is not None or not each:
        each = max(1, work // count) if work else curriculum.pilot.default_work
        # The more they know, the less a short run may unsettle it.
        pace = sqrt(each / (each + stored[0].facts.work)) if stored else 1.0
        if stored and stored[0].facts.work >= max(each, _SEASONED):
            curriculum, pace = Curriculum(curriculum.rulesets, curriculum.shares, POLISHING), _POLISHING_PACE

    def train(member: int, done: WorkDone) -> tuple[list[Weights], list[NDArray[np.float64]]]:
        start = starting_point(curriculum, stored, member)
        *earlier, last = start, *trained(curriculum, start, member, each, done, pace)
        wanted = int(_LADDER_SHARE * count * (last.facts.games - start.facts.games) / len(earlier))
        games = -(-min(max(wanted, _FEWEST_GAMES), _MOST_GAMES) // count)
        return [*earlier, last], [duel(curriculum, last, other, games, member) for other in earlier]

    selves, duels = zip(*on_threads(train, range(count), each * count, jobs, progress), strict=True)
    rungs = [rung([each[at] for each in selves], [each[at] for each in duels]) for at in range(len(duels[0]))]
    found = [each[-1] for each in selves]
    whole = sum(each.facts.work for each in found) // count
    players = 1 if curriculum.rulesets[0].model.automata else curriculum.settings[0].players  # there is no par
    if len(stored) >= count and not is_new and has_weakened(rungs, players):
        return Course(stored, rungs, None, True)
    return Course([*found, *stored[count:]], rungs, has_levelled_off(rungs, whole, players), False)
