"""The one table of operations. Each engine implements every one of them.

An operation that neither reads nor changes the state comes with its meaning, as a Python function.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Any

from riad.ir import costs, lists, numbers, values


class Shape(Enum):
    """What an operation takes or gives."""

    WORD = "word"  # a number, a flag, a thing or a slot
    LIST = "list"
    COST = "cost"
    ITEM = "item"  # any of those
    NOTHING = "nothing"


class Effect(Enum):
    NONE = "none"
    BUILDS = "builds"  # works on a list that is being made, or on the steps left, and so is never folded
    READS = "reads"
    WRITES = "writes"
    ROLLS = "rolls"


@dataclass(frozen=True, eq=False, repr=False)
class Operation:
    """`cost` is the work of one use, in nodes. One that is `variadic` repeats its last parameter.

    It is also charged for the size of each argument that it `scans`, and of its result if it `makes` a long one.
    """

    name: str
    parameters: tuple[Shape, ...]
    result: Shape
    variadic: bool
    scans: tuple[int, ...]
    makes: bool
    effect: Effect
    cost: int
    faults: str
    meaning: Callable[..., Any] | None

    def __repr__(self) -> str:
        return self.name


OPERATIONS: dict[str, Operation] = {}


def _op(signature: str, does: Callable[..., Any] | Effect, cost: int = 1, faults: str = "") -> Operation:
    """In a signature, `*` marks a list whose size is charged, and `...` a parameter that repeats."""
    name, _, rest = signature.partition("(")
    listed, _, result = rest.partition(") -> ")
    parameters = listed.split(", ") if listed else []
    OPERATIONS[name] = Operation(
        name,
        tuple(Shape(each.strip("*.")) for each in parameters),
        Shape(result.strip("*")),
        listed.endswith("..."),
        tuple(at for at, each in enumerate(parameters) if "*" in each),
        "*" in result,
        does if isinstance(does, Effect) else Effect.NONE,
        cost,
        faults,
        None if isinstance(does, Effect) else does,
    )
    return OPERATIONS[name]


_LARGE = "a number passes 10^15"
_BY_ZERO = "the divisor is 0"
_LONG = "a list passes 10,000 items"
_COMPLEX = "an amount passes 10^15, or the cost has too many `any` parts"

# ---- Numbers and flags. Of `and`, `or` and `choice`, only the arguments that are needed are worked out.

ADD = _op("add(word, word) -> word", numbers.add, 3, _LARGE)
SUBTRACT = _op("subtract(word, word) -> word", numbers.subtract, 3, _LARGE)
MULTIPLY = _op("multiply(word, word) -> word", numbers.multiply, 3, _LARGE)
OFFSET = _op("offset(word, word) -> word", operator.add)  # for slots and counters, which can't grow large
MODULO = _op("modulo(word, word) -> word", numbers.modulo, 6, _BY_ZERO)
DIVIDE_DOWN = _op("divide_down(word, word) -> word", numbers.divide_down, 6, _BY_ZERO)
DIVIDE_UP = _op("divide_up(word, word) -> word", numbers.divide_up, 6, _BY_ZERO)
NEGATE = _op("negate(word) -> word", operator.neg)
MAGNITUDE = _op("magnitude(word) -> word", abs)
LEAST_OF = _op("least_of(word, word) -> word", min, 3)
GREATEST_OF = _op("greatest_of(word, word) -> word", max, 3)
AS_NUMBER = _op("as_number(word) -> word", int)
EQUAL = _op("equal(word, word) -> word", operator.eq)
LESS = _op("less(word, word) -> word", operator.lt)
AT_MOST = _op("at_most(word, word) -> word", operator.le)
GREATER = _op("greater(word, word) -> word", operator.gt)
AT_LEAST = _op("at_least(word, word) -> word", operator.ge)
NOT = _op("not(word) -> word", operator.not_)
AND = _op("and(word...) -> word", lambda *flags: all(flags))
OR = _op("or(word...) -> word", lambda *flags: any(flags))
CHOICE = _op("choice(word, item, item) -> item", lambda test, then, otherwise: then if test else otherwise)
PRESENT = _op("present(word, list) -> word", numbers.present, 3, "the player is none, or isn't in the game")
SOME_ZONE = _op("some_zone(word) -> word", numbers.some_zone, 3, "a variable names no zone")

# ---- Lists

LIST = _op("list(item...) -> list", lambda *items: items, 2)
PART = _op("part(list, word) -> item", operator.getitem)  # from 0, where the compiler knows that it is there
JOIN = _op("join(list*, list*) -> list", operator.add, 2)  # of the compiler's own lists, which have no limit
# For lists of the compiler's own, whose items were charged for when they were made.
PUSHED = _op("pushed(list, list) -> list", operator.add, 10)
BUT_LAST = _op("but_last(list) -> list", lambda items: items[:-1], 10)
SMALL = _op("small(list) -> list*", values.small, 6, _LONG)
NUMBER_RANGE = _op("number_range(word, word) -> list*", lists.number_range, 10, _LONG)
ITEM_AT = _op("item_at(list, word) -> item", lists.item_at, 5, "there is no such item")
LENGTH = _op("length(list) -> word", len)
NOT_EMPTY = _op("not_empty(list) -> word", bool)
SAME = _op("same(list*, list) -> word", operator.eq)
ORDER_OF = _op("order_of(list*, list) -> word", lists.order_of, 5)
IN = _op("in(item, list*) -> word", lambda item, items: item in items)
OCCURRENCES = _op("occurrences(list*, item) -> word", tuple.count, 2)
POSITION = _op("position(item, list*) -> word", lists.position, 5)
NUMBER_SUM = _op("number_sum(list*) -> word", numbers.number_sum, 8, _LARGE)
ANY_TRUE = _op("any_true(list*) -> word", any, 2)
ALL_TRUE = _op("all_true(list*) -> word", all, 2)
LEAST = _op("least(list*, item) -> item", lists.least, 8)
GREATEST = _op("greatest(list*, item) -> item", lists.greatest, 8)
FIRST_ITEM = _op("first_item(list, item) -> item", lists.first_item, 3)
LAST_ITEM = _op("last_item(list, item) -> item", lists.last_item, 3)
FIRST_ITEMS = _op("first_items(list, word) -> list*", lists.first_items, 8)
LAST_ITEMS = _op("last_items(list, word) -> list*", lists.last_items, 6)
LIST_PLUS = _op("list_plus(list*, list*) -> list", lists.list_plus, 6, _LONG)
LIST_MINUS = _op("list_minus(list*, list*) -> list", lists.list_minus, 15)
BACKWARDS = _op("backwards(list*) -> list", lambda items: items[::-1], 4)
DISTINCT = _op("distinct(list*) -> list", lists.distinct, 15)
FLATTEN = _op("flatten(list*) -> list", lists.flatten, 15, _LONG)
STEP_ROUND = _op("step_round(item, list*, word) -> item", lists.step_round, 8, "the item isn't in the list")
ROTATE = _op("rotate(list*, item) -> list", lists.rotate, 10)
SUBSETS = _op("subsets(list*, word) -> list*", lists.subsets, 30, _LONG)
ASCENDING = _op("ascending(list*) -> list", lists.ascending, 30)
DESCENDING = _op("descending(list*) -> list", lists.descending, 30)
HIGHEST = _op("highest(list*) -> list", lists.highest, 25)
LOWEST = _op("lowest(list*) -> list", lists.lowest, 25)

# A loop makes its list with these three. It has room for as many items as there are in the list that it is given.
ROOM_FOR = _op("room_for(list) -> item", Effect.BUILDS, 2)
GROWN = _op("grown(item, item) -> item", Effect.BUILDS, 2)
FINISHED = _op("finished(item) -> list", Effect.BUILDS, 3)
# A cell is a list of one item, which is DECLINED until a value is kept in it. `kept` also gives that value.
EMPTY_CELL = _op("empty_cell() -> list", Effect.BUILDS, 2)
KEPT = _op("kept(list, item) -> item", Effect.BUILDS)
METERED = _op("metered(list) -> list", Effect.BUILDS, 5, "the move runs out of steps")  # charges the list's size
FREE_ITEMS = 24  # the next charges the same for a list of single words, but only if it is at least so long
METERED_FLAT = _op("metered_flat(list) -> list", Effect.BUILDS, 3, "the move runs out of steps")
PER_ITEM = _op("per_item(list, word) -> list", Effect.BUILDS, 5, "the move runs out of steps")  # so many for each item

# ---- Searches on a board, as in ir/graphs.py. They charge their own steps.

_SLOW = "the move runs out of steps"
REACH = _op("reach(list, word, list, list, word) -> list", Effect.BUILDS, 30, _SLOW)
REGIONS = _op("regions(list, word, list) -> list", Effect.BUILDS, 30, _SLOW)
SHORTEST_PATH = _op("shortest_path(list, word, list, list, list) -> list", Effect.BUILDS, 50, _SLOW)
LONGEST_TRAIL = _op(
    "longest_trail(list, word, list, list, list) -> list", Effect.BUILDS, 50, "there are too many edges"
)

# ---- Costs

COST_OF = _op("cost_of(word, word) -> cost", costs.cost_of, 6, "the thing is none")
COST_OF_ANY = _op("cost_of_any(list*, word) -> cost", costs.cost_of_any, 30)
COST_PLUS = _op("cost_plus(cost*, cost*) -> cost", costs.cost_plus, 60, _COMPLEX)
COST_MINUS = _op("cost_minus(cost*, cost*) -> cost", costs.cost_minus, 150, _COMPLEX)
COST_TIMES = _op("cost_times(cost*, word) -> cost", costs.cost_times, 25, _LARGE)
COST_SUM = _op("cost_sum(list*) -> cost", costs.cost_sum, 60, _COMPLEX)
AMOUNT_IN = _op("amount_in(cost*, word) -> word", costs.amount_in, 12)
COST_TOTAL = _op("cost_total(cost*) -> word", costs.cost_total, 20, _LARGE)
HAS_DISCOUNT = _op("has_discount(cost) -> word", costs.has_discount, 6)
DISCOUNTED = _op("discounted(cost*) -> list*", costs.discounted, 300, "there are too many ways")
WIDENED = _op("widened(cost*, list) -> cost", costs.widened, 20, _COMPLEX)
IS_OPEN = _op("is_open(cost*) -> word", costs.is_open, 10)
NARROWED = _op("narrowed(cost*, word) -> cost", costs.narrowed, 80, _LARGE)

# ---- Reading the state

LOAD = _op("load(word) -> item", Effect.READS)
LIVE = _op("live(word, word, word) -> word", Effect.READS, 2)  # a player, a mask, and the slot of that for anyone
HOLDER = _op("holder(word) -> word", Effect.READS, 10)
IN_BOX = _op("in_box(word) -> word", Effect.READS, 10)
FACE_UP = _op("face_up(word) -> word", Effect.READS, 10)
UNALIKE = _op("unalike(list*) -> list", Effect.READS, 60)
# These three take a player and a cost. The first also takes the substitutes.
PAYABLE = _op("payable(word, cost*, list) -> word", Effect.READS, 20, _COMPLEX)
MEANS = _op("means(word, cost*) -> list", Effect.READS, 120, _LARGE)
SPLITS = _op("splits(word, cost*) -> list", Effect.READS, 60, _LARGE)

# ---- Changing the state. Those on pieces take the acting player first.

MOVE = _op("move(word, list*, word, word) -> nothing", Effect.WRITES, 50)  # pieces, zone, whether on top
DRAW = _op("draw(word, word, word, word, word) -> nothing", Effect.WRITES, 60, "a deal runs short")
SHUFFLE = _op("shuffle(word, word) -> nothing", Effect.ROLLS, 100)
SHOW = _op("show(word, list*, word) -> nothing", Effect.WRITES, 40)  # pieces, whether to all
SCORE = _op("score(word, word, list) -> nothing", Effect.WRITES, 10)  # player, amount, reason
END_SECRETS = _op("end_secrets() -> nothing", Effect.WRITES, 5)
# These two take the number of one of the model's sources of chance first.
ROLL = _op("roll(word, list) -> item", Effect.ROLLS, 300, "the list is empty")
BY_CHANCE = _op("by_chance(word, word, word) -> word", Effect.ROLLS, 300, "the odds are out of less than 1")
