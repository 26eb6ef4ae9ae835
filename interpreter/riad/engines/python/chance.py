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
from riad.engines.python.history import Outcome, remember
from riad.ir.slots import LEARNED, SCRIPT, SEED, STREAM_USES, State
from riad.ir.types import Type
from riad.ir.values import Fault, Items
from riad.model import Model

# In SCRIPT: takes the state, the source, the items and their type, and may answer for the generator.
# It gives the item of a roll, or all the items in their order for a shuffle; or None.
Script = Callable[[State, str, Items, Type], Any]


class Chance:
    def __init__(self, model: Model) -> None:
        self.sources = model.sources

    def roll(self, state: State, number: int, items: Items) -> Any:
        if not items:
            raise Fault("there is nothing to roll from")
        source = self.sources[number]
        state[LEARNED] = EVERYBODY
        item = items[int.from_bytes(_key(state, source.name)) % len(items)]
        return _settled(state, source.name, source.type, items, item)

    def by_chance(self, state: State, number: int, hits: int, out_of: int) -> bool:
        if out_of < 1:
            raise Fault(f"a chance of {hits} in {out_of} means nothing")
        source = self.sources[number]
        state[LEARNED] = EVERYBODY
        happens = int.from_bytes(_key(state, source.name)) % out_of < hits
        return bool(_settled(state, source.name, source.type, (True, False), happens))


def shuffled(state: State, source: str, type_: Type, pieces: Items, names: dict[int, bytes]) -> Any:
    key = _key(state, source)
    order = tuple(sorted(pieces, key=lambda piece: blake2b(key + names[piece], digest_size=8).digest()))
    return _settled(state, source, type_, order, order)


def _key(state: State, source: str) -> bytes:
    count = state[STREAM_USES].get(source, 0)
    state[STREAM_USES] = state[STREAM_USES] | {source: count + 1}
    return blake2b(f"{state[SEED]}/{source}/{count}".encode(), digest_size=16).digest()


def _settled(state: State, source: str, type_: Type, items: Items, outcome: Any) -> Any:
    if state[SCRIPT] and (fixed := state[SCRIPT](state, source, items, type_)) is not None:
        outcome = fixed
    remember(state, Outcome(source, outcome, type_))
    return outcome
