"""Which rules and components the scenarios made take effect."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from riad.diagnostics import Span
from riad.model import Model, Thing, Traced
from riad.rules import Rules
from riad.scenarios.running import Result


class Item(NamedTuple):
    """`sort` is component or rule. `module` is "" for the base game. It is the same item whatever else is loaded."""

    game: str
    module: str
    sort: str
    name: str
    file: str
    line: int
    column: int


@dataclass
class Coverage:
    items: dict[Item, bool] = field(default_factory=dict)
    _known: dict[Rules, tuple[dict[Traced, Item], dict[int, Item]]] = field(default_factory=dict)

    def include(self, rules: Rules) -> None:
        """Counts the items of these rules, as not covered yet."""
        if rules not in self._known:
            model = rules.model
            traced = {each: _item(rules, "rule", each.owner, each.span) for each in model.traced}
            things = {thing.id: _item(rules, "component", thing.label, thing.span) for thing in _components(model)}
            self._known[rules] = traced, things
            for item in (*traced.values(), *things.values()):
                self.items.setdefault(item, False)

    def add(self, result: Result) -> set[Item]:
        """Counts what a scenario covered, if it passed, and gives that."""
        if result.rules is None:
            return set()
        self.include(result.rules)
        traced, things = self._known[result.rules]
        used = result.consulted | {each.thing.id for each in result.applied if each.thing}
        covered = {traced[each] for each in result.applied if each in traced}
        covered |= {things[thing] for thing in used if thing in things}
        if not result.passed:
            return set()
        self.items.update(dict.fromkeys(covered, True))
        return covered

    def by_module(self) -> dict[tuple[str, str], dict[Item, bool]]:
        groups: dict[tuple[str, str], dict[Item, bool]] = {}
        for item in sorted(self.items, key=lambda item: (item.game, item.module, item.file, item.line, item.column)):
            if item.file:
                groups.setdefault((item.game, item.module), {})[item] = self.items[item]
        return groups


def _components(model: Model) -> Iterable[Thing]:
    """Those that can take effect: an enum's members and the players have neither fields nor rules."""
    carriers = {each.thing for each in model.traced}
    things = (thing for thing in model.things.values() if model.token_zones.isdisjoint(thing.kind.zones))
    return (thing for thing in things if thing.kind.fields or thing in carriers)


def _item(rules: Rules, sort: str, name: str, span: Span) -> Item:
    """Its file is "" if it stands in none of the game's or its modules', as with `set`."""
    modules = {module.file: module.name for module in rules.composition.modules}
    own = span.file in modules or any(file.name == span.file for file in (rules.bundle.game, *rules.bundle.parts))
    return Item(rules.name, modules.get(span.file, ""), sort, name, span.file if own else "", span.line, span.column)
