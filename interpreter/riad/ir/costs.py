"""What the operations on costs mean. Both engines and the constant folder follow these.

A cost is a sorted tuple of terms. A term is the things that will do, and how many of them are due. It is open if
several will do. A discount that the payer has yet to place is a term too: its things start with 0, so it sorts before
those that are due, and its number is negative.
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain

from riad.ir.values import MAX_LIST, Fault, bounded

Units = tuple[int, ...]
Term = tuple[Units, int]
Cost = tuple[Term, ...]
Substitutes = tuple[tuple[int, Units, int], ...]  # what is replaced, what may stand in for it, and the rule's number
MAX_OPEN_TERMS = 10
_DISCOUNT = (0,)


def merged(terms: Iterable[Term]) -> Cost:
    counts: dict[Units, int] = {}
    for units, count in terms:
        counts[units] = bounded(counts.get(units, 0) + count)
    cost = tuple(sorted([term for term in counts.items() if term[1]]))
    if len(cost) > MAX_OPEN_TERMS and sum(len(units) > 1 for units, _ in cost) > MAX_OPEN_TERMS:
        raise Fault(f"a cost has more than {MAX_OPEN_TERMS} different `any` parts")
    return cost


def cost_of(unit: int, count: int) -> Cost:
    if not unit:
        raise Fault("this is an amount of `none`")
    return (((unit,), count),) if count else ()


def cost_of_any(units: Units, count: int) -> Cost:
    return ((tuple(sorted(set(units) - {0})), count),) if count else ()


def cost_plus(left: Cost, right: Cost) -> Cost:
    return merged(left + right) if left and right else left or right


def cost_sum(parts: tuple[Cost, ...]) -> Cost:
    return merged(chain.from_iterable(parts))


def cost_times(cost: Cost, factor: int) -> Cost:
    return tuple([(units, bounded(count * factor)) for units, count in cost]) if factor else ()


def amount_in(cost: Cost, unit: int) -> int:
    return dict(cost).get((unit,), 0)


def cost_total(cost: Cost) -> int:
    return bounded(sum([count for _, count in cost]))


def cost_minus(left: Cost, right: Cost) -> Cost:
    """Stops at nothing. A named thing comes off its own term, then off the open terms that accept it, narrowest first.

    An `any` discount that could come off several terms is left for the payer to place.
    """
    if not right:
        return left
    counts = dict(left)
    open_terms = sorted((units for units in counts if len(units) > 1 and units[0]), key=len)
    for units, discount in right:
        if len(units) == 1:
            accepting = [due for due in open_terms if units[0] in due]
            _take_off(counts, [units, *accepting] if units in counts else accepting, discount)
    for units, discount in right:
        if len(units) > 1 and units[0] and discount > 0:
            terms = _discountable(counts, units)
            if len(terms) > 1 and discount < sum([counts[due] for due in terms]):
                counts[_DISCOUNT + units] = counts.get(_DISCOUNT + units, 0) - discount
            else:
                _take_off(counts, terms, discount)
    return merged(counts.items())


def _take_off(counts: dict[Units, int], terms: list[Units], discount: int) -> None:
    for due in terms:
        off = min(discount, max(0, counts[due]))
        counts[due] -= off
        discount -= off


def _discountable(counts: dict[Units, int], units: Units) -> list[Units]:
    """The terms that a discount on any of these things can come off, narrowest first."""
    things = set(units)
    due = (each for each, count in counts.items() if count > 0 and each and each[0])
    return sorted((each for each in due if things.issuperset(each) or things.issubset(each)), key=len)


def has_discount(cost: Cost) -> bool:
    for units, _ in cost:
        if units:
            return not units[0]
    return False


def discounted(cost: Cost) -> tuple[Cost, ...]:
    """What is left to pay, for each way of placing the discounts."""
    ways = [{units: count for units, count in cost if units[:1] != _DISCOUNT}]
    for units, count in cost:
        if units[:1] == _DISCOUNT:
            placed: list[dict[Units, int]] = []
            for way in ways:
                _place(way, _discountable(way, units[1:]), max(0, -count), placed)
            ways = placed
    return tuple(dict.fromkeys(merged(way.items()) for way in ways))


def _place(counts: dict[Units, int], terms: list[Units], discount: int, ways: list[dict[Units, int]]) -> None:
    """Adds each way to share the discount among the terms, the earlier terms taking the most at first."""
    if not (terms and discount):
        if (len(ways) + 1) * (len(counts) + 1) > MAX_LIST:
            raise Fault("there are too many ways to place this discount")
        ways.append(counts)
        return
    first, others = terms[0], terms[1:]
    most = min(discount, counts[first])
    fewest = min(most, max(0, discount - sum([counts[due] for due in others])))
    for off in range(most, fewest - 1, -1):
        _place(counts | {first: counts[first] - off}, others, discount - off, ways)


def widened(cost: Cost, substitutes: Substitutes) -> Cost:
    """Each substitute is judged against the cost as written, so that they don't chain."""
    if not substitutes:
        return cost
    terms = []
    for units, count in cost:
        stand_ins = [unit for replaced, others, _ in substitutes if replaced in units for unit in others if unit]
        terms.append((tuple(sorted({*units, *stand_ins})) if stand_ins else units, count))
    return merged(terms)


def first_open(cost: Cost) -> Term | None:
    for term in cost:
        if len(term[0]) > 1 and term[1] > 0:
            return term
    return None


def is_open(cost: Cost) -> bool:
    return first_open(cost) is not None


def narrowed(cost: Cost, unit: int) -> Cost:
    """The cost once one unit of its first open term is settled."""
    term = first_open(cost)
    return merged((*cost, (term[0], -1), ((unit,), 1))) if term else cost
