"""What one player knows, as JSON-ready data."""

from __future__ import annotations

from typing import Any

from riad.engines.python.pieces import Pieces
from riad.ir.slots import PLAYERS, TOGETHER, State
from riad.ir.types import COST, COUNTED, FLAG, ListOf, Member, Type, default_of
from riad.model import Store


def holdings(pieces: Pieces, state: State, reader: int) -> dict[str, Any]:
    """`shared` and each of `seats` map a store's name to its value, nested by what the store is `per`.

    A component that the reader can't identify is None, and so is a screened value. The reader 0 knows everything.
    """
    public = state[TOGETHER].state if state[TOGETHER] and reader else state
    tables: list[dict[str, Any]] = [{} for _ in range(len(state[PLAYERS]) + 1)]
    for store in pieces.model.stores:
        for slot, index in store.slots():
            owner, keys = (index[-1].id, index[:-1]) if store.per_player else (0, index)
            if owner < len(tables) and store.sort != "limit":
                source = state if owner == reader else public
                table, name = tables[owner], store.name
                if store.sort == "stock" and name in table:
                    name = next(thing.label for thing in pieces.model.things.values() if thing.stock is store)
                if keys:
                    table.setdefault(name, {})
                # Most components have nothing on them, and a hidden one's name must not show as a key.
                if any(key.kind.zones for key in keys) and (
                    source[slot] == default_of(store.type)
                    or not all(_knows(pieces, source, key.id, reader) for key in keys)
                ):
                    continue
                for key in keys:
                    table, name = table.setdefault(name, {}), key.name
                table[name] = _stored(pieces, source, store, slot, owner, reader)
    scores = [(state if player == reader else public)[pieces.model.points_slot + player] for player in state[PLAYERS]]
    return {"scores": scores, "shared": tables[0], "seats": tables[1:]}


def _knows(pieces: Pieces, state: State, thing: int, reader: int) -> bool:
    return not reader or bool(pieces.known_to(state, thing) >> reader & 1)


def _stored(pieces: Pieces, state: State, store: Store, slot: int, owner: int, reader: int) -> Any:
    if store.sort != "zone" and reader and store.visible != "all" and (store.visible == "nobody" or owner != reader):
        return None
    value = _plain(pieces, state, state[slot], store.type, reader)
    if (
        store.sort == "zone"
        and not pieces.zones[slot].ordered
        and not pieces.zones[slot].viewers >> reader & 1
        and reader
    ):
        return sorted(filter(None, value)) + [None] * value.count(None)
    return value


def _plain(pieces: Pieces, state: State, value: Any, type_: Type, reader: int) -> Any:
    model = pieces.model
    if isinstance(type_, ListOf):
        return [_plain(pieces, state, item, type_.item, reader) for item in value]
    if isinstance(type_, Member) or type_ == COUNTED:
        return model.things[value].name if value and _knows(pieces, state, value, reader) else None
    return (
        bool(value)
        if type_ == FLAG
        else model.spell(value, type_)
        if type_ == COST or not isinstance(value, int)
        else value
    )
