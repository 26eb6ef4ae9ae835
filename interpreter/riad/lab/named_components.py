"""Works out which components an option of the lab names."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import Any

from riad.diagnostics import RulesError, UsageError, did_you_mean
from riad.ir.types import COUNTED, ListOf, Member, Type
from riad.lab.component_counts import own_zones
from riad.model import Thing
from riad.model.things import bare
from riad.reading import Scalar
from riad.rules import Rules
from riad.runtime.staging import Stage

MOST_AMOUNT = 1_000_000


class NoSuchComponent(UsageError):
    def __init__(self, text: str, hint: str | None) -> None:
        super().__init__(f"there is no component or kind `{text}`; {hint or 'write KIND.ID, or KIND'}")
        self.hint = hint


def components_named(rules: Rules, players: int, text: str, option: str) -> Sequence[Thing]:
    """By name, by path, by kind, or by an expression of the language."""
    model, name = rules.model, " ".join(text.lower().split()).removeprefix("components.")
    things = [thing.copies[0] for thing in model.things.values() if thing.kind.name != "player" and thing.copies]
    spellings: tuple[Callable[[Thing], tuple[str, ...]], ...] = (
        lambda thing: (thing.label, thing.kind.name),
        lambda thing: (f"{bare(thing.kind.name)}.{thing.entry}", bare(thing.kind.name)),
        lambda thing: (f"{bare(thing.kind.name)}.{bare(thing.entry)}", thing.entry, bare(thing.entry)),
        lambda thing: (
            thing.short_title.lower(),
            f"{thing.kind.title.lower()} {thing.entry}",
            *[f"{bare(thing.entry)}s"] * bool(thing.stock),
        ),
    )
    for spell in spellings:
        found = [thing for thing in dict.fromkeys(things) if name in spell(thing)]
        whole_kind = found and name in (found[0].kind.name, bare(found[0].kind.name))
        found = found if whole_kind else [thing for thing in found if thing.stock or own_zones(thing.kind)] or found
        if len(found) > 1 and not whole_kind:
            raise UsageError(f"{option} {text} could be {' or '.join(thing.label for thing in found)}")
        if found:
            return found
    hint = did_you_mean(name, [*model.kinds, *(thing.label for thing in things)])
    try:
        value, type_ = _evaluated(rules, players, text, option)
    except UsageError:
        if re.search(r"[\[(]|\b(every|where)\b", name):  # it was meant as an expression
            raise
        raise NoSuchComponent(text, hint) from None
    item, ids = (type_.item, value) if isinstance(type_, ListOf) else (type_, (value,))
    if not ((isinstance(item, Member) and item.kind != "player") or item == COUNTED) or not any(ids):
        raise UsageError(f"{option} {text} names no component")
    return [model.things[each] for each in ids if each]


def stock_named(rules: Rules, players: int, text: str, option: str) -> Thing:
    """One counted thing."""
    stocks = [thing for thing in rules.model.things.values() if thing.stock]
    if text.strip().lower() in ("point", "points"):
        return next(filter(rules.model.is_score, stocks))
    try:
        found = [thing for thing in components_named(rules, players, text, option) if thing.stock]
    except NoSuchComponent:
        found = []
    if len(found) != 1:
        names = ", ".join(bare(thing.entry) for thing in found or stocks)
        raise UsageError(f"{option} takes one counted thing, and `{text}` is {'several' if found else 'none'}: {names}")
    return found[0]


def amount_named(rules: Rules, players: int, text: str, option: str) -> tuple[int, Thing] | None:
    """Reads `10 coins`. None if the text is nothing of the sort."""
    if not (match := re.fullmatch(r"\s*([-+]?[0-9][0-9.,]*)\s+([^\W\d][\w./ ]*)", text)):
        return None
    if not (match[1].isdecimal() and len(match[1]) < 9 and 0 < int(match[1]) <= MOST_AMOUNT):
        raise UsageError(f"{option} {text}: an amount is a whole number from 1 to {MOST_AMOUNT}")
    return int(match[1]), stock_named(rules, players, match[2], f"an amount in {option}")


def _evaluated(rules: Rules, players: int, text: str, option: str) -> tuple[Any, Type]:
    try:
        return rules.phrases.value(Scalar.standalone(text, option), Stage(rules.phrases, players, 0).state, 0)
    except RulesError as error:
        fault = error.diagnostics[0]
        raise UsageError(f"{option} {text}: {fault.message}" + f"; {fault.hint}" * bool(fault.hint)) from None
