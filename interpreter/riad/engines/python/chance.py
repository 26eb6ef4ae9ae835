"""The generator. It is part of format 1: the same seed must give the same game for ever.

Each use of a source of chance has the key `BLAKE2b-128("seed/source/uses so far")`. A roll takes the key, as a
big-endian number, modulo the number of items. A shuffle sorts by `BLAKE2b-64(key + the component's name)`, so that
adding a component leaves the others in their order.
"""

from __future__ import annotations

from collections.abc import Callable
from hashlib import blake2b
from typing import Any

from riad.engines.python.events import EVERYBODY
from riad.ir.limits import Fault
from riad.ir.slots import HISTORY, LEARNED, SCRIPT, SEED, STREAM_USES, State
from riad.ir.types import Type

# In SCRIPT: takes the state, the source, the items and their type, and may answer for the generator.
# It gives the item of a roll, or all the items in their order for a shuffle; or None.
Script = Callable[[State, str, tuple[Any, ...], Type], Any]

_new_key = blake2b(digest_size=16).copy  # copying a hash is twice as fast as making one
_number = int.from_bytes


def _key(state: State, source: str) -> bytes:
    uses = state[STREAM_USES]
    count = uses.get(source, 0)
    uses = state[STREAM_USES] = uses.copy()
    uses[source] = count + 1
    key = _new_key()
    key.update(f"{state[SEED]}/{source}/{count}".encode())
    return key.digest()


def roll(state: State, source: str, type_: Type, items: tuple[Any, ...]) -> Any:
    if not items:
        raise Fault("there is nothing to roll from")
    item = items[_number(_key(state, source)) % len(items)]
    if state[SCRIPT] and (fixed := state[SCRIPT](state, source, items, type_)) is not None:
        item = fixed
    state[HISTORY] += source, item, type_
    state[LEARNED] = EVERYBODY
    return item


def by_chance(state: State, source: str, type_: Type, hits: int, out_of: int) -> bool:
    if out_of < 1:
        raise Fault(f"a chance of {hits} in {out_of} means nothing")
    happens = _number(_key(state, source)) % out_of < hits
    if state[SCRIPT] and (fixed := state[SCRIPT](state, source, (True, False), type_)) is not None:
        happens = fixed
    state[HISTORY] += source, happens, type_
    state[LEARNED] = EVERYBODY
    return happens


def shuffled(state: State, source: str, type_: Type, pieces: tuple[int, ...], names: dict[int, bytes]) -> Any:
    keyed, ranks = blake2b(_key(state, source), digest_size=8).copy, {}
    for piece in pieces:
        rank = keyed()
        rank.update(names[piece])
        ranks[piece] = rank.digest()
    order = tuple(sorted(pieces, key=ranks.__getitem__))
    if state[SCRIPT] and (fixed := state[SCRIPT](state, source, order, type_)) is not None:
        order = fixed
    state[HISTORY] += source, order, type_
    return order
