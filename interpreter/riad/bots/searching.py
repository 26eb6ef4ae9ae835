"""The built-in bots that search with a net, which is done in the native engine."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Sequence
from functools import cached_property
from threading import Thread
from typing import Any

import numpy as np

from riad.bots.bindings import RequestRecord
from riad.bots.decision import Bot, Decision, without_banned
from riad.bots.hasty import HastyBot
from riad.bots.inputs import inputs_for
from riad.bots.minds import AT_RANDOM, Minds, Style, Tables
from riad.bots.nets import Net, Vocabulary
from riad.bots.weights import Weights
from riad.engines.bans import Ban
from riad.engines.native.bindings import MOST_ROOM, Buffer, Status, slots_of
from riad.engines.native.build import BuildError
from riad.engines.native.libraries import library_of
from riad.engines.python.history import Gift
from riad.engines.python.machine import Position
from riad.engines.stream import random_pick
from riad.ir.slots import ASKS_ALL, HISTORY, PLAYERS, SCRIPT
from riad.rules import Rules

_FURTHEST = 1000  # entries of the history that are followed; after more, the position is converted anew


class Brain:
    """One member's net for one ruleset, and a native copy of the game that its bots were last asked about."""

    def __init__(self, rules: Rules, weights: Weights) -> None:
        self.rules, self.weights = rules, weights
        self.compiler: Thread | None = None  # while it runs, the native engine isn't waited for
        self._copy: tuple[Buffer, Minds] | None = None
        self._followed: Any = None  # the newest entry of the history of that copy
        self._ban: tuple[Ban | None, int] = None, 0  # and its place in that copy

    @cached_property
    def tables(self) -> Tables:
        inputs = inputs_for(self.rules.machine.program, self.rules.key)
        return Tables(inputs, Vocabulary([inputs]))

    @cached_property
    def net(self) -> Net:
        return Net(self.tables.vocabulary, self.weights)

    def asked(
        self, position: Position, style: Style, stream: int, made: int, ban: Ban | None = None
    ) -> RequestRecord | None:
        """The native engine's answer; None if it isn't ready, met a fault or ran out of room. Raises BuildError."""
        if self.compiler and self.compiler.is_alive():
            return None
        library = library_of(self.rules.machine, self.rules.key)
        request, answers = RequestRecord(stream=stream, made=made), self._answers_since(position)
        if answers is None or self._copy is None or ban != self._ban[0]:
            words, seats = library.more_words(), [(style, self.net)] * len(position.state[PLAYERS])
            answers, self._ban = None, (ban, words.of(ban.as_value) if ban else 0)
            request.start = words.of(slots_of(library.model, position))
            self._copy = Buffer(library, words, MOST_ROOM), Minds(self.tables, seats)
        (buffer, minds), given = self._copy, np.array(answers or (), np.int64)
        minds.set_style(position.player, style)
        request.minds, request.answers, request.answer_count = minds.address, given.ctypes.data, len(given)
        self._followed, request.ban = None, self._ban[1]
        if library.functions.riad_choose(buffer.address, ctypes.byref(request)) != Status.DONE:
            return None
        self._followed = position.state[HISTORY]
        return request

    def _answers_since(self, position: Position) -> list[int] | None:
        """Those that lead from the copy to this position, if nothing else lies between."""
        state = position.state
        answers: list[int] = []
        link = None if state[SCRIPT] or state[ASKS_ALL] else state[HISTORY]
        for _ in range(_FURTHEST):
            if link is None or isinstance(link[0], Gift):
                break
            if link is self._followed:
                return answers[::-1]
            entry, link = link
            if type(entry) is tuple and entry[3] is not None:
                answers.append(entry[1])
        return None


class SearchingBot:
    """Where the native engine can't go, the hasty bot stands in."""

    def __init__(self, name: str, style: Style, brain: Brain, ban: Ban | None = None) -> None:
        self.name, self.style, self.brain, self.ban = name, style, brain, ban

    def choose(self, decision: Decision, /) -> str:
        if len(decision.moves) == 1:
            return decision.moves[0]
        position, seed, made = decision._game.position, decision._seed, decision._made
        try:
            found = self.brain.asked(position, self.style, random_pick(seed, position.player, made), made + 1, self.ban)
        except BuildError:
            found = None
        return decision.moves[found.move] if found else self._hasty.choose(without_banned(decision, self.ban))

    @cached_property
    def _hasty(self) -> HastyBot:
        return HastyBot(self.brain.rules, self.brain.weights)


class _Abstainer:
    """Any other bot is simply not offered the banned moves."""

    def __init__(self, bot: Bot, ban: Ban) -> None:
        self._bot, self._ban, self.name = bot, ban, getattr(bot, "name", type(bot).__name__)

    def choose(self, decision: Decision, /) -> str:
        return self._bot.choose(without_banned(decision, self._ban))


def under_ban(bots: Sequence[Bot], ban: Ban | None) -> Sequence[Bot]:
    if ban is None:
        return bots
    return [
        SearchingBot(bot.name, bot.style, bot.brain, ban) if isinstance(bot, SearchingBot) else _Abstainer(bot, ban)
        for bot in bots
    ]


def minds_of(bots: Sequence[Bot]) -> Callable[[], Minds] | None:
    """For whole games in the native engine, in which any bot that doesn't search plays at random. None if all do."""
    brain = next((bot.brain for bot in bots if isinstance(bot, SearchingBot)), None)
    if brain is None:
        return None
    seats = [(bot.style, bot.brain.net) if isinstance(bot, SearchingBot) else (AT_RANDOM, brain.net) for bot in bots]
    return lambda: Minds(brain.tables, seats)
