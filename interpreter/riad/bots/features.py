"""What a seat has, as named amounts. They are read off the ruleset's own declarations, so no author gives hints.

A name depends on no slot or id, so weights fitted to one ruleset serve its variants.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from riad.ir.types import FLAG, NUMBER, PLAYER, ListOf, Member, Type
from riad.model import Model, Store
from riad.model.things import Kind, Thing

Amounts = dict[str, int]

POINTS = "points"

_PLENTY = (1, 3, 6)  # a counter may be worth less apiece beyond each of these
_FEW = 8  # a field with more values than this doesn't sort things into sets


@dataclass(frozen=True, eq=False)
class Holding:
    """One of a seat's slots. Holdings of one store share what is learned under its `family` name."""

    name: str
    family: str
    type: Type
    blind: bool = False  # even its owner sees only how many there are
    player: int = 0  # for a shared slot that names players: the one whose holding it is


@dataclass(frozen=True)
class Load:
    """The slots that belong to the components in a seat's zone: for each, the component's id plus `offset`."""

    zone: int
    offset: int
    holding: Holding


class Features:
    """`slots` and `loads` list, by player, where their holdings lie."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.slots: dict[int, list[tuple[int, Holding]]] = {player: [] for player in range(1, model.players[-1] + 1)}
        self.loads: dict[int, list[Load]] = {player: [] for player in self.slots}
        self._holdings: dict[str, Holding] = {}
        self._traits: dict[Kind, dict[str, dict[int, Any]]] = {}
        for store in model.stores:
            if store.per_player and store.sort != "limit":
                self._add_owned(store)
            elif store.type in (PLAYER, ListOf(PLAYER)):
                for slot, index in store.slots():
                    for player, slots in self.slots.items():
                        slots.append((slot, Holding(store.slot_name(index), store.name, store.type, player=player)))

    def amounts(self, holding: Holding, content: Any) -> Amounts:
        name, family, type_ = holding.name, holding.family, holding.type
        if holding.player:
            count = content.count(holding.player) if isinstance(content, tuple) else content == holding.player
            return {name: int(count), family: int(count)} if count else {}
        if not content:
            return {}
        if name == POINTS:
            return {name: content}
        if type_ == NUMBER:
            return {family: content} | _counted(name, content)
        if type_ == FLAG:
            return {name: 1, family: 1}
        if not isinstance(type_, Member | ListOf):
            return {}
        items, item_type = (content, type_.item) if isinstance(type_, ListOf) else ((content,), type_)
        found = {family: len(items)} | (_counted(name, len(items)) if isinstance(type_, ListOf) else {name: 1})
        if item_type == NUMBER:
            found[f"{family} sum"] = sum(items)
        elif isinstance(item_type, Member) and item_type != PLAYER and not holding.blind:
            found |= self._of_things(family, [self.model.things[item] for item in items if item])
        return found

    def _add_owned(self, store: Store) -> None:
        for slot, index in store.slots():
            if slot - index[-1].id == self.model.points_slot:
                self.slots[index[-1].id].append((slot, self._holding(POINTS, POINTS, store)))
                continue
            keys = ", ".join(key.entry for key in index[:-1])
            family = store.name if store.sort != "stock" else f"stock of {store.name}"
            holding = self._holding(f"{family}[{keys}]" if keys else family, family, store)
            self.slots[index[-1].id].append((slot, holding))
            if store.sort == "zone" and not holding.blind:
                for borne in self._borne_by(store):
                    name = f"{borne.name} of {family}"
                    offset = borne.first_slot - borne.per[0].members[0].id
                    self.loads[index[-1].id].append(Load(slot, offset, self._holding(name, name, borne)))

    def _holding(self, name: str, family: str, store: Store) -> Holding:
        return self._holdings.setdefault(name, Holding(name, family, store.type, store.visible == "nobody"))

    def _borne_by(self, zone: Store) -> list[Store]:
        """The zones, counters and flags that each component in this zone has."""
        assert isinstance(zone.type, ListOf) and isinstance(zone.type.item, Member)
        kind = self.model.kinds[zone.type.item.kind]
        return [
            store
            for store in self.model.stores
            if store.per == (kind,) and kind.members and (store.sort == "zone" or store.type in (NUMBER, FLAG))
        ]

    def _of_things(self, family: str, things: list[Thing]) -> Amounts:
        found = Counter(f"{family}: {thing.entry}" for thing in things)
        if not things:
            return found
        sorts: dict[str, list[str]] = {}
        for field, values in self._traits_of(things[0].kind).items():
            cells = [values.get(thing.id, 0) for thing in things]
            if isinstance(cells[0], str):
                sorts[field] = cells
                for value, count in Counter(cells).items():
                    found[f"{family}: {field} {value}"] = count
                    found[f"{family}: any {field} {value}"] = 1
                found[f"{family}: different {field}"] = len(set(cells))
            elif total := sum(cells):
                found[f"{family}: {field}"] = total
        for field, match in ((one, other) for one in sorts for other in sorts if one != other):
            counts = Counter(zip(sorts[field], sorts[match], strict=True))
            for (first, shared), (second, also) in combinations(sorted(counts), 2):
                if shared == also:
                    pairs = min(counts[first, shared], counts[second, shared])
                    found[f"{family}: {first} and {second} of one {match}"] += pairs
        return found

    def _traits_of(self, kind: Kind) -> dict[str, dict[int, Any]]:
        """The fields that are plain numbers, flags or names, with each member's value."""
        if kind not in self._traits:
            traits = self._traits[kind] = {}
            for field, site in kind.fields.items():
                constants = site.constants if len(site.parameters) == 1 else None
                if constants and site.result in (NUMBER, FLAG):
                    traits[field] = constants
                elif constants and isinstance(site.result, Member) and len(set(constants.values())) <= _FEW:
                    named = ((thing, constants.get(thing)) for thing in kind.ids)
                    traits[field] = {thing: self.model.things[it].entry if it else "none" for thing, it in named}
        return self._traits[kind]


def _counted(name: str, count: int) -> Amounts:
    return {name: count} | {f"{name} up to {plenty}": min(count, plenty) for plenty in _PLENTY}
