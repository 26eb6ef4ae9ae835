"""Judges positions by fitted weights: how far ahead of the others a seat can expect to finish."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from operator import itemgetter, mul
from typing import Any

from riad.bots.features import Features, Holding
from riad.bots.running_sums import running_sum
from riad.compiler.points import DecisionPoint, Frames
from riad.engines.python.machine import Machine, Position
from riad.ir.slots import PLAYERS, State
from riad.ir.types import FLAG, NUMBER, ListOf
from riad.model import Store
from riad.runtime.game import Game

# By feature, a weight for each of `time_curves`. No feature can have one of the names below.
Weights = Mapping[str, tuple[float, ...]]
CLOCK = "@clock "  # and a store's name, or nothing for the constant: how much of the game is played
PENDING = "@pending "  # and a situation's name: the mean and deviation of what is still to come
BY_POINTS = "@by points"  # 1 if the most points win, and the unit is a point; 0 if the unit is a win
SPREAD = "@spread"  # the usual size of a final lead

MANY = 2_000
_NOTHING = 0.0  # most slots are worth that, and one object for all is quicker to add
_POINT = itemgetter(0)
_STAGES = 16
_REMEMBERED = 300  # entries of one table, so that memory stays flat


def time_curves(left: float) -> tuple[float, float, float]:
    """Ways in which worth can depend on the share of the game that is left: not at all, evenly, or at the end."""
    return 1.0, left, min(1.0, 5 * left)


def totaller(store: Store) -> Callable[[State], float]:
    """Gives how much a store holds; for each player, if it is theirs."""
    slots, shared = slice(store.first_slot, store.first_slot + store.size), not store.per_player
    size: Any = len if isinstance(store.type, ListOf) else None if store.type in (NUMBER, FLAG) else bool

    def total(state: State) -> float:
        amount = sum(map(size, state[slots]) if size else state[slots])
        return float(amount if shared else amount / len(state[PLAYERS]))

    return total


def situation(stack: Frames, opened_by: int) -> tuple[int, ...]:
    """A pending decision and its nearest callers, after the decision that led to it; 0 for a player's whole run."""
    return opened_by, *map(_POINT, stack[:3])


def situation_name(machine: Machine, numbers: tuple[int, ...]) -> str:
    def name(number: int) -> str:
        point = machine.points[number]
        question = f"{point.decision.question.name} in " if isinstance(point, DecisionPoint) else ""
        return question + point.routine.name

    return " in ".join(map(name, numbers[1:])) + (f", after {name(numbers[0])}" if numbers[0] else "")


class Memo(dict[Any, Any]):
    __slots__ = ("_size", "_work_out")

    def __init__(self, work_out: Callable[[Any], Any], size: int = _REMEMBERED) -> None:
        self._work_out, self._size = work_out, size

    def __missing__(self, key: Any) -> Any:
        if len(self) >= self._size:
            self.clear()
        value = self[key] = self._work_out(key)
        return value


class Judge:
    def __init__(self, machine: Machine, weights: Weights, features: Features | None = None) -> None:
        self.machine = machine
        self._weights = weights
        self._features = features or Features(machine.model)
        self.by_points = weights.get(BY_POINTS, (1.0,))[0]
        self.spread = weights.get(SPREAD, (1.0,))[0]
        self._start = weights.get(CLOCK, (0.0,))[0]
        stores = machine.model.stores
        self._clock = [
            (totaller(store), weights[CLOCK + store.name][0]) for store in stores if CLOCK + store.name in weights
        ]
        self._curves = Memo(lambda holding: Memo(lambda content: self._weighed(holding, content), MANY), MANY)
        self._tables: dict[tuple[int, Holding], Memo] = {}
        self._appraisers: dict[tuple[int, int], Callable[[State], float]] = {}
        unknown = (0.0, self.spread / 5)  # a decision that the fit never met is worth a look
        self._pending = Memo(lambda numbers: weights.get(PENDING + situation_name(machine, numbers), unknown), MANY)

    def stage(self, state: State) -> int:
        played = self._start + sum([weight * total(state) for total, weight in self._clock])
        return max(0, min(_STAGES - 1, int(played * _STAGES)))

    def appraiser(self, stage: int, player: int) -> Callable[[State], float]:
        """What a player's holdings are worth at this stage of the game, on top of their points."""
        if (stage, player) not in self._appraisers:
            self._appraisers[stage, player] = self._appraiser(stage, player)
        return self._appraisers[stage, player]

    def prospect(self, stack: Frames, opened_by: int = 0) -> tuple[float, float]:
        """What tends to come before the decision `opened_by` is settled, and how much that varies."""
        return self._pending[situation(stack, opened_by)]  # type: ignore[no-any-return]

    def leads(self, state: State) -> list[float]:
        """By seat, the expected final lead over the mean of the others."""
        stage, first = self.stage(state), self.machine.model.points_slot
        return _ahead(
            [self.by_points * state[first + player] + self.appraiser(stage, player)(state) for player in state[PLAYERS]]
        )

    def results(self, position: Position) -> list[float]:
        """The same for a game that is over."""
        game = Game(self.machine, position)
        return _ahead(list(map(float, game.scores)) if self.by_points else win_shares(game))

    def _weighed(self, holding: Holding, content: Any) -> tuple[float, float, float]:
        steady = even = late = 0.0
        for name, amount in self._features.amounts(holding, content).items():
            if weight := self._weights.get(name):
                steady, even, late = steady + weight[0] * amount, even + weight[1] * amount, late + weight[2] * amount
        return steady, even, late

    def _table(self, stage: int, holding: Holding) -> Memo:
        if (stage, holding) not in self._tables:
            curves, weighed = time_curves(1 - (stage + 0.5) / _STAGES), self._curves[holding]
            self._tables[stage, holding] = Memo(lambda content: sum(map(mul, curves, weighed[content])) or _NOTHING)
        return self._tables[stage, holding]

    def _appraiser(self, stage: int, player: int) -> Callable[[State], float]:
        """A table for each slot gives the worth of what is in it."""
        slots = self._features.slots[player]
        tables = [self._table(stage, holding) for _, holding in slots]
        held = running_sum([slot for slot, _ in slots], tables)
        loads = [(load.zone, load.offset, self._table(stage, load.holding)) for load in self._features.loads[player]]

        def worth(state: State) -> float:
            found = held(state)
            for zone, offset, table in loads:
                for piece in state[zone]:
                    found += table[state[piece + offset]]
            return found

        return worth if loads else held


def win_shares(game: Game) -> list[float]:
    winners = game.winners
    return [1 / len(winners) if seat in winners else 0.0 for seat in range(game.players)]


def _ahead(values: list[float]) -> list[float]:
    whole, others = sum(values), len(values) - 1
    return [value - (whole - value) / others for value in values] if others else values
