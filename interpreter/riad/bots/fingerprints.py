"""Tells whether weights have practised some rules, and which components in them are new to those weights."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from weakref import WeakKeyDictionary
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from riad.model import Thing
from riad.reading.nodes import Mapping, Node, Scalar
from riad.rules import Rules

_ONLY_FOR_PEOPLE = frozenset(
    (
        "title",
        "about",
        "ask",
        "caption",
        "look",
        "reason",
        "phrase",
        "text",
        "formerly",
        "assumed",
        "reading",
        "errata",
        "invariants",
    )
)
_REASON = re.compile(r' for "[^"]*"')

_found: WeakKeyDictionary[Rules, set[int]] = WeakKeyDictionary()


def fingerprints(rulesets: Sequence[Rules]) -> NDArray[np.uint32]:
    """One for each module, and for each text of the composed rules with its path."""
    for rules in rulesets:
        if rules not in _found:
            pieces = (each for piece in rules.model.pieces for each in _of_thing(piece))
            _found[rules] = {
                *_of_node(rules.composition.tree, ""),
                *pieces,
                *(crc32(it.encode()) for it in rules.modules),
            }
    return np.array(sorted(set().union(*(_found[rules] for rules in rulesets))), np.uint32)


def has_practised(known: NDArray[np.uint32], rulesets: Sequence[Rules]) -> bool:
    return bool(np.isin(fingerprints(rulesets), known).all())


def new_among(things: Sequence[Thing], known: NDArray[np.uint32]) -> list[Thing]:
    old = set(known.tolist())
    return [thing for thing in things if not old.issuperset(_of_thing(thing))]


def _of_thing(thing: Thing) -> Iterator[int]:
    yield crc32(thing.label.encode())
    yield from _of_node(thing.node, thing.label)


def _of_node(node: Node, path: str) -> Iterator[int]:
    if isinstance(node, Scalar):
        yield crc32(f"{path}: {_REASON.sub('', ' '.join(node.text.split()))}".encode(errors="replace"))
    elif isinstance(node, Mapping):
        for key, inner in node.entries.items():
            if key not in _ONLY_FOR_PEOPLE:
                yield from _of_node(inner, f"{path}.{key}")
    else:
        for item in node.items:
            yield from _of_node(item, path)
