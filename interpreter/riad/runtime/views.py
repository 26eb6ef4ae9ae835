"""What one player knows, as JSON-ready data."""

from __future__ import annotations

from typing import Any

from riad.ir.slots import PLAYERS
from riad.ir.types import COST, COUNTED, FLAG, ListOf, Member, Type, default_of
from riad.model import Store
from riad.runtime.knowledge import Knowledge


def holdings(known: Knowledge) -> dict[str, Any]:
    """`shared` and each of `seats` map a store's name to its value, nested by what the store is `per`.

    A component that the readers can't identify is None, and so is a screened value.
    """
    model, players = known.model, len(known.position.state[PLAYERS])
    tables: list[dict[str, Any]] = [{} for _ in range(players + 1)]
    for store in model.stores:
        for slot, index in store.slots():
            owner, keys = (index[-1].id, index[:-1]) if store.per_player else (0, index)
            if owner < len(tables) and not store.is_internal:
                value, table, name = known.state_of(owner)[slot], tables[owner], store.name
                if store.sort == "stock" and name in table:
                    name = next(thing.label for thing in model.things.values() if thing.stock is store)
                if keys:
                    table.setdefault(name, {})
                # Most components have nothing on them, and a hidden one's name must not show as a key.
                if any(key.kind.zones for key in keys) and (
                    value == default_of(store.type) or not all(known.knows(key.id, owner) for key in keys)
                ):
                    continue
                for key in keys:
                    table, name = table.setdefault(name, {}), key.name
                table[name] = _stored(known, store, value, owner)
    return {"scores": [known.score(seat) for seat in range(players)], "shared": tables[0], "seats": tables[1:]}


def _stored(known: Knowledge, store: Store, content: Any, owner: int) -> Any:
    is_open = known.sees(store, owner)
    if store.sort != "zone" and not is_open:
        return None
    value = _plain(known, content, store.type, owner)
    if not is_open and not store.node.flag("ordered"):
        return sorted(filter(None, value)) + [None] * value.count(None)
    return value


def _plain(known: Knowledge, value: Any, type_: Type, owner: int) -> Any:
    if isinstance(type_, ListOf):
        return [_plain(known, item, type_.item, owner) for item in value]
    if isinstance(type_, Member) or type_ == COUNTED:
        return known.model.things[value].name if value and known.knows(value, owner) else None
    if type_ == FLAG:
        return bool(value)
    return known.model.spell(value, type_) if type_ == COST or not isinstance(value, int) else value
