"""Arithmetic on costs, and whether stocks can meet one.

A cost is a sorted tuple of terms. A term is the things that will do, and how many of them are due.
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import combinations

from riad.ir.limits import Fault, bounded, metered, short
from riad.ir.slots import State
from riad.model import Model

Term = tuple[tuple[int, ...], int]
Cost = tuple[Term, ...]
MAX_OPEN_TERMS = 10


def merged(terms: Iterable[Term]) -> Cost:
    counts: dict[tuple[int, ...], int] = {}
    for units, count in terms:
        counts[units] = counts.get(units, 0) + count
    bounded(max(map(abs, counts.values()), default=0))
    return tuple(sorted([term for term in counts.items() if term[1]]))


def cost_of(unit: int, count: int) -> Cost:
    if not unit:
        raise Fault("this is an amount of `none`")
    return (((unit,), bounded(count)),) if count else ()


def cost_of_any(units: tuple[int, ...], count: int) -> Cost:
    return ((tuple(sorted(set(units) - {0})), bounded(count)),) if count else ()


def cost_plus(left: Cost, right: Cost) -> Cost:
    return merged(left + right) if left and right else left or right


def cost_minus(left: Cost, right: Cost) -> Cost:
    """A discount comes off the term that names it, then off open terms that accept it, and stops at nothing."""
    counts = dict(left)
    for units, discount in right:
        for due in sorted(counts, key=len):
            if set(units) <= set(due) or set(due) <= set(units):
                off = min(discount, max(0, counts[due]))
                counts[due] -= off
                discount -= off
    return merged(counts.items())


def cost_times(cost: Cost, factor: int) -> Cost:
    return tuple([(units, bounded(count * factor)) for units, count in cost]) if factor else ()


def widened(cost: Cost, substitutes: tuple[tuple[int, tuple[int, ...], object], ...]) -> Cost:
    """Each substitute is judged against the cost as written, so that they don't chain."""
    if not substitutes:
        return cost
    terms = []
    for units, count in cost:
        stand_ins = [unit for replaced, others, _ in substitutes if replaced in units for unit in others]
        terms.append((tuple(sorted({*units, *stand_ins})) if stand_ins else units, count))
    return merged(terms)


def is_open(cost: Cost) -> bool:
    for units, count in cost:  # noqa: SIM110 (every payment comes here, and a generator is slower)
        if len(units) > 1 and count > 0:
            return True
    return False


def narrowed(cost: Cost, unit: int) -> Cost:
    """The cost once one unit of its first open term is settled."""
    units = next(units for units, count in cost if len(units) > 1 and count > 0)
    return merged((*cost, (units, -1), ((unit,), 1)))


class Purses:
    """The players' stocks, as means to pay with."""

    def __init__(self, model: Model) -> None:
        self._slots = {thing.id: thing.stock.first_slot - 1 for thing in model.things.values() if thing.stock}

    def payable(self, state: State, player: int, cost: Cost) -> bool:
        slots = self._slots
        for units, count in cost:
            if len(units) != 1:
                return self._matchable(state, player, cost)
            if count > 0 and state[slots[units[0]] + player] < count:
                return False
        return True

    def means(self, state: State, player: int, cost: Cost) -> tuple[int, ...]:
        """What the next open unit can be paid with, so that the rest can still be paid."""
        (units, due), *others = [term for term in cost if len(term[0]) > 1 and term[1] > 0]
        fixed = dict(cost)
        spare = {unit: state[self._slots[unit] + player] - max(0, fixed.get((unit,), 0)) for unit in units}
        held = [unit for unit in units if spare[unit] > 0]
        if others:
            return tuple([unit for unit in held if self.payable(state, player, narrowed(cost, unit))])
        # If it takes all that there is, the order is nothing to ask about.
        return tuple(held[:1] if sum([spare[unit] for unit in held]) == due else held)

    def settlements(self, state: State, player: int, cost: Cost) -> tuple[Cost, ...]:
        """Every way to pay a payable cost, with nothing left open."""
        ways: tuple[Cost, ...] = (cost,)
        while ways and is_open(ways[0]):
            further = {narrowed(way, unit): None for way in ways for unit in self.means(state, player, way)}
            ways = metered(state, short(tuple(further)))
        return ways

    def _matchable(self, state: State, player: int, cost: Cost) -> bool:
        """Hall's condition: each set of open terms asks for no more than is left of all that they accept."""
        left = {unit: max(0, state[self._slots[unit] + player]) for units, _ in cost for unit in units}
        open_terms = []
        for units, count in cost:
            if count > 0 and len(units) == 1:
                left[units[0]] -= count
                if left[units[0]] < 0:
                    return False
            elif count > 0:
                open_terms.append((units, count))
        if len(open_terms) > MAX_OPEN_TERMS:
            raise Fault(f"a cost has more than {MAX_OPEN_TERMS} different `any` parts")
        for size in range(1, len(open_terms) + 1):
            for terms in combinations(open_terms, size):
                accepted = {unit for units, _ in terms for unit in units}
                if sum([count for _, count in terms]) > sum([left[unit] for unit in accepted]):
                    return False
        return True
