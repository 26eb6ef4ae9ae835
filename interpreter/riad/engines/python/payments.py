"""Whether a player's stocks can meet a cost, and with what."""

from __future__ import annotations

from itertools import combinations

from riad.engines.python.budget import metered, spend
from riad.ir import costs
from riad.ir.costs import Cost, Substitutes
from riad.ir.slots import State
from riad.ir.values import MAX_LIST, Fault, size
from riad.model import Model


class Payments:
    def __init__(self, model: Model) -> None:
        self._slots = {thing.id: thing.stock_slot for thing in model.things.values() if thing.stock}

    def payable(self, state: State, player: int, cost: Cost, substitutes: Substitutes = ()) -> bool:
        if not substitutes:
            for units, count in cost:
                if len(units) != 1:
                    break
                if count > 0 and state[self._slots[units[0]] + player] < count:
                    return False
            else:
                return True
        ways = metered(state, costs.discounted(cost)) if costs.has_discount(cost) else (cost,)
        return any(self._matchable(state, player, costs.widened(way, substitutes)) for way in ways)

    def means(self, state: State, player: int, cost: Cost) -> tuple[int, ...]:
        """What the next open unit can be paid with, so that the rest can still be paid."""
        (units, due), *others = [term for term in cost if len(term[0]) > 1 and term[1] > 0]
        fixed = dict(cost)
        spare = {unit: state[self._slots[unit] + player] - max(0, fixed.get((unit,), 0)) for unit in units}
        held = [unit for unit in units if spare[unit] > 0]
        if others:
            return tuple([unit for unit in held if self._matchable(state, player, costs.narrowed(cost, unit))])
        # If it takes all that there is, the order is nothing to ask about.
        return tuple(held[:1] if sum([spare[unit] for unit in held]) == due else held)

    def splits(self, state: State, player: int, cost: Cost) -> tuple[Cost, ...]:
        """The payable costs that come of settling how much of the first open term its first thing pays, most first."""
        term = costs.first_open(cost)
        assert term
        units, due = term
        most = min(due, max(0, state[self._slots[units[0]] + player]))
        if most >= MAX_LIST:
            raise Fault(f"there are more than {MAX_LIST:,} ways to pay this")
        rest = [each for each in cost if each is not term]
        ways = (costs.merged((*rest, (units[:1], paid), (units[1:], due - paid))) for paid in range(most, -1, -1))
        return tuple([way for way in ways if self._matchable(state, player, way)])

    def _matchable(self, state: State, player: int, cost: Cost) -> bool:
        """Hall's condition: each set of open terms asks for no more than is left of all that they accept."""
        open_terms = [term for term in cost if len(term[0]) != 1 and term[1] > 0]
        spend(state, 10 + (size(cost) << len(open_terms)) // 4)
        left = {unit: max(0, state[self._slots[unit] + player]) for units, _ in cost for unit in units}
        for units, count in cost:
            if count > 0 and len(units) == 1:
                left[units[0]] -= count
                if left[units[0]] < 0:
                    return False
        for how_many in range(1, len(open_terms) + 1):
            for terms in combinations(open_terms, how_many):
                accepted = {unit for units, _ in terms for unit in units}
                if sum([count for _, count in terms]) > sum([left[unit] for unit in accepted]):
                    return False
        return True
