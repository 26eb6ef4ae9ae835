"""Trains one member of a population, by self-play on some rulesets. The same call gives the same weights anywhere."""

from __future__ import annotations

import io
from bisect import bisect
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from riad.bots.decision import stream_key
from riad.bots.fingerprints import fingerprints, has_practised, new_among
from riad.bots.gifts import rule_carriers
from riad.bots.inputs import inputs_for
from riad.bots.learning import Learner, Method, first_outputs
from riad.bots.minds import Tables
from riad.bots.nets import Net, Vocabulary
from riad.bots.practice import Practice, Setting
from riad.bots.weights import Facts, Weights, packed, unpacked
from riad.caching import recall, store
from riad.engines.native.libraries import library_of
from riad.engines.stream import Stream
from riad.rules import Rules

SECOND = 1_000_000_000  # so much work takes about a second of one core
QUARTERS = 4
_LESSON = 60 * SECOND  # the most that an interruption can lose
_LEAST_WORK, _MOST_WORK = 2.5 * SECOND, 52 * SECOND  # of default training
_GAMES_PER_ROW, _MOST_GAMES = 16, 40_000
_PILOT_GAMES, _PILOT_WORK = 200, SECOND // 3
_KEPT = 200
_USUAL = Method()

Progress = Callable[[int], None]  # is told of each bit of work that is done


class Pilot(NamedTuple):
    """What a few games by points alone tell, which are the same for all members."""

    facts: Facts
    default_work: int  # of a member that starts from nothing


class Curriculum:
    """The rulesets to practise, each with its share of the games, for all their numbers of players.

    Making one compiles them, or raises BuildError. Threads may share it.
    """

    def __init__(self, rulesets: Sequence[Rules], shares: Sequence[float] = (), method: Method = _USUAL) -> None:
        self.rulesets, self.shares, self.method = rulesets, shares, method
        self.known = fingerprints(rulesets)
        libraries = [library_of(rules.machine, rules.key) for rules in rulesets]
        tables = [inputs_for(rules.machine.program, rules.key) for rules in rulesets]
        self.vocabulary = Vocabulary(tables)
        shared = {sort.name for inputs in tables for sort in inputs.counters if sort.is_shared}
        self.is_shared = np.array([name in shared for name in self.vocabulary.names])
        self.settings: list[Setting] = []
        for rules, library, inputs, share in zip(
            rulesets, libraries, tables, shares or [1.0] * len(tables), strict=True
        ):
            own, counts = Tables(inputs, self.vocabulary), rules.players
            for players in reversed(counts):
                # The lab plays with the most players unless it is told otherwise, so half the games have that many.
                part = 1.0 if players == counts[-1] else 1 / (len(counts) - 1)
                opening = rules.machine.opening(players, 0)
                self.settings.append(Setting(library, own, opening, players, share * part / min(2, len(counts))))
        self.key = f"{[rules.key for rules in rulesets]} {shares} {method}"

    @cached_property
    def pilot(self) -> Pilot:
        net = Net(self.vocabulary, Weights(), grows=True)
        method = replace(self.method, batch_work=0, fancy_share=0, whim_odds=4, gift_odds=1 << 60, stock_odds=1 << 60)
        pilot, work = Practice(self.settings[0], net, method, (), 0), 0
        while work < _PILOT_WORK and pilot.record.games < _PILOT_GAMES:
            work += pilot.batch()[1]
        found, per_game = pilot.record, work / pilot.record.games
        wanted = max(_LEAST_WORK, _GAMES_PER_ROW * net.record.row_count * per_game)
        facts = Facts(
            spread=sqrt(found.squared_leads / found.finished) if found.squared_leads else 1.0,
            by_points=found.won_on_points == found.finished and bool(found.squared_leads or not found.finished),
            usual_decisions=1 + found.decisions // found.games,
        )
        return Pilot(facts, int(min(wanted, _MOST_WORK, _MOST_GAMES * per_game)))

    def beginner(self, member: int) -> Weights:
        outputs = first_outputs(self.method, stream_key("outputs", member), self.pilot.facts.by_points)
        return Weights(self.pilot.facts, outputs=outputs)


def trained(
    curriculum: Curriculum, start: Weights, member: int, work: int, progress: Progress, pace: float = 1.0
) -> list[Weights]:
    """The weights after each quarter of the work. The rate of learning starts at `pace` times the usual, and falls."""
    lessons, found = 1 if work <= _LESSON else QUARTERS * -(-work // (QUARTERS * _LESSON)), [start]
    method, stops = curriculum.method, QUARTERS if lessons == 1 else 1
    for number in range(lessons):
        key = f"{curriculum.key} {start.name} {member} {work} {pace} {number}"
        if stored := recall("lessons", key):
            found += unpacked(io.BytesIO(stored))
            progress(work // lessons)
            continue
        lesson = _Lesson(curriculum, found[-1], start.known, stream_key("lesson", member, found[-1].facts.work))
        for stop in range(number * stops, (number + 1) * stops):
            shares = (1 + (method.last_rate - 1) * at / (lessons * stops) for at in (stop, stop + 1))
            found.append(lesson.go_on(work // (lessons * stops), [method.rate * pace * it for it in shares], progress))
        store("lessons", key, packed(found[-stops:]), keep=_KEPT)
    return found[:: len(found) // QUARTERS][1:]


class _Lesson:
    """After each batch of games it studies that one, and a few earlier ones."""

    def __init__(self, curriculum: Curriculum, start: Weights, familiar: NDArray[np.uint32], seed: int) -> None:
        self._curriculum, self._start, self._stream = curriculum, start, Stream(seed)
        self._net = net = Net(curriculum.vocabulary, start, grows=True)
        method, settings = curriculum.method, curriculum.settings
        is_adapting = bool(start.names) and not has_practised(start.known, curriculum.rulesets)
        is_new = is_adapting & ~np.isin(curriculum.vocabulary.names, start.names)
        haste = np.where(is_new, method.new_input_haste, 1.0)
        self._learner = Learner(settings[0].library, net, method, curriculum.is_shared, haste, self._stream.next())
        self._practices = [_practice(setting, net, method, familiar, self._stream.next()) for setting in settings]
        self._batches: deque[NDArray[np.int32]] = deque(maxlen=method.window)
        self._work = 0

    def go_on(self, work: int, rates: Sequence[float], progress: Progress) -> Weights:
        """The rate goes evenly from the first to the second."""
        stream, learner, batches = self._stream, self._learner, self._batches
        *bounds, whole = accumulate(setting.share for setting in self._curriculum.settings)
        done = 0
        while done <= work:
            notes, spent = self._practices[bisect(bounds, whole * stream.below(1 << 20) / (1 << 20))].batch()
            batches.append(notes)
            learner.record.work = 0
            for replay in range(min(self._curriculum.method.replays, len(batches))):
                rate = rates[0] + (rates[1] - rates[0]) * done / max(1, work)
                learner.study(batches[stream.below(len(batches))] if replay else notes, rate)
            progress(min(spent + learner.record.work, work - done))
            done += spent + learner.record.work
        self._work += work
        return self._weights()

    def _weights(self) -> Weights:
        before, records = self._start.facts, [each.record for each in self._practices if each.record.games]
        facts = replace(
            before,
            usual_decisions=max(1 + each.decisions // each.games for each in records),
            work=before.work + self._work,
            games=before.games + sum(each.games for each in records),
        )
        return self._net.weights(facts, np.union1d(self._start.known, self._curriculum.known))


def _practice(setting: Setting, net: Net, method: Method, familiar: NDArray[np.uint32], seed: int) -> Practice:
    """Half of the gifts are of components that are new to the weights, if there are any."""
    carriers = rule_carriers(setting.library.model)
    new = new_among(carriers, familiar)
    return Practice(setting, net, method, [*carriers, *new * (len(carriers) // len(new) if new else 0)], seed)
