"""Reads what a component costs now off its fields."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from riad.diagnostics import RulesError
from riad.ir.slots import State
from riad.ir.types import COST, NUMBER, Member, Type
from riad.model import Thing
from riad.model.things import bare
from riad.rules import Rules
from riad.runtime.staging import Stage

_PRICE_WORDS = ("price", "cost")


class Listed(NamedTuple):
    """`amount` is None unless it is all in the stock that was asked about, or is a plain number."""

    words: str
    amount: int | None


def listed_prices(rules: Rules, players: int, things: list[Thing], stock: Thing) -> dict[str, Listed]:
    """By the components' labels. The field is one called `price` or `cost`, or else any of the type `cost`; the
    component's own, or else that of something that it names, such as its class.
    """
    state, found = Stage(rules.phrases, players, 0).state, {}
    for thing in things:
        fields = list(_fields(rules, state, thing, 2))
        named = [each for each in fields if each[2] in (COST, NUMBER) and _is_called_price(each[0])]
        for _, value, type_ in (named or [each for each in fields if each[2] == COST])[:1]:
            in_stock = type_ == COST and all(units == (stock.id,) for units, _ in value)
            amount = sum(count for _, count in value) if in_stock else value if type_ == NUMBER else None
            found[thing.label] = Listed(rules.model.describe(value, type_), amount)
    return found


def _is_called_price(path: str) -> bool:
    return any(word in _PRICE_WORDS for word in path.rpartition(".")[2].split("_"))


def _fields(rules: Rules, state: State, thing: Thing, depth: int) -> Iterator[tuple[str, Any, Type]]:
    own = []
    for name, site in thing.kind.fields.items():
        if site.result in (COST, NUMBER) or isinstance(site.result, Member):
            with suppress(RulesError):  # it may make sense only in play
                own.append((bare(name), rules.machine.evaluate(site.routine, state, 1, thing.id), site.result))
    yield from own
    for name, value, type_ in own:
        if isinstance(type_, Member) and value and depth > 1:
            inner = _fields(rules, state, rules.model.things[value], depth - 1)
            yield from ((f"{name}.{each[0]}", *each[1:]) for each in inner)
