"""What `riad train` does: trains a whole population on, and measures what that brought."""

from __future__ import annotations

from dataclasses import replace
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from riad.bots.ladder import Rung, duel, has_levelled_off, has_lost, rung
from riad.bots.learning import POLISHING
from riad.bots.population import MEMBERS, Progress, default_training, on_threads, starting_point, worth_keeping
from riad.bots.training import SECOND, Curriculum, trained
from riad.bots.training import Progress as WorkDone
from riad.bots.weights import Weights

_LADDER_SHARE = 0.06  # of the games of practice
_TRIAL_SHARE, _FEWEST_IN_TRIAL, _MOST_IN_TRIAL = 0.12, 64, 1000  # games of one member against its old self
_SEASONED, _POLISHING_PACE = 100 * SECOND, 0.15
_UNSETTLING = 3  # a seasoned member is trained in full only if the run is over this many times its training so far
_FEWEST_GAMES, _MOST_GAMES = 64, 2000  # against each earlier self, by all the members together


class Course(NamedTuple):
    members: list[Weights]
    rungs: list[Rung]
    has_levelled_off: bool | None
    discarded: int  # so many members keep their stored weights, since training made them weaker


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
    on_trial = 0 if each else min(count, len(stored))  # an old self that doesn't know the rules is never kept
    if work is not None or not each:
        each = max(1, work // count) if work else curriculum.pilot.default_work
        # The more they know, the less a short run may unsettle it.
        pace = sqrt(each / (each + stored[0].facts.work)) if stored else 1.0
        if stored and stored[0].facts.work >= max(each / _UNSETTLING, _SEASONED):
            curriculum, pace = Curriculum(curriculum.rulesets, curriculum.shares, POLISHING), _POLISHING_PACE

    def train(member: int, done: WorkDone) -> tuple[list[Weights], list[NDArray[np.float64]]]:
        start = starting_point(curriculum, stored, member)
        *earlier, last = start, *trained(curriculum, start, member, each, done, pace)
        practised = last.facts.games - start.facts.games
        wanted = int(_LADDER_SHARE * count * practised / len(earlier))
        games = -(-min(max(wanted, _FEWEST_GAMES), _MOST_GAMES) // count)
        trial = min(max(int(_TRIAL_SHARE * practised), _FEWEST_IN_TRIAL), _MOST_IN_TRIAL) if member < on_trial else 0
        lengths = [max(games, trial), *[games] * len(earlier[1:])]
        return [*earlier, last], [duel(curriculum, last, *pair, member) for pair in zip(earlier, lengths, strict=True)]

    selves, duels = zip(*on_threads(train, range(count), each * count, jobs, progress), strict=True)
    rungs = [rung([each[at] for each in selves], [each[at] for each in duels]) for at in range(len(duels[0]))]
    found = [each[-1] for each in selves]
    whole = sum(each.facts.work for each in found) // count
    players = 1 if curriculum.rulesets[0].model.automata else curriculum.settings[0].players  # there is no par
    weaker = [member for member in range(on_trial) if has_lost(duels[member][0], found[member].facts, players)]
    for member in weaker:  # the work is counted all the same, so that the next run plays other games
        found[member] = replace(stored[member], facts=replace(stored[member].facts, work=found[member].facts.work))
    return Course([*found, *stored[count:]], rungs, has_levelled_off(rungs, whole, players), len(weaker))
