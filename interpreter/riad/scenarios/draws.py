"""A scenario's `chance`: the outcomes that it fixes, in place of the generator's."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from riad.diagnostics import Diagnostic, RulesError, did_you_mean
from riad.ir.types import ListOf, Type
from riad.reading import Mapping, Node, Scalar, Sequence
from riad.runtime.accessors import State, chance_uses
from riad.runtime.staging import Phrases
from riad.scenarios.codes import UNEXPECTED
from riad.scenarios.values import Wanted

_SHUFFLE = "shuffle "


class Draws:
    """A chance script. It counts uses by the state alone, so a look ahead on a copy of the game uses nothing up."""

    def __init__(self, fixed: Mapping, phrases: Phrases, start: State, seat: int) -> None:
        self._fixed, self._phrases, self._seat = fixed, phrases, seat
        self._before = chance_uses(start)

    def __call__(self, state: State, source: str, items: tuple[Any, ...], type_: Type) -> Any:
        key = self._key_for(source)
        if key is None:
            return None
        node, shuffles = self._fixed.entries[key], source.startswith(_SHUFFLE)
        if outcomes := _in_turn(node, shuffles):
            use = self._uses(key, state)
            if use > len(outcomes):
                return None
            node = outcomes[use - 1]
        if not shuffles:
            return self._among(node, list(items), type_, state, source)
        assert isinstance(type_, ListOf)
        rest = list(items)
        top = node.items if isinstance(node, Sequence) else (node,)
        return (*[self._among(each, rest, type_.item, state, source) for each in top], *rest)

    def unused(self, state: State) -> Iterator[Diagnostic]:
        """An outcome that never came about is a slip, or a sign that the game went another way."""
        sources = list(self._sources(state))
        for key, node in self._fixed.entries.items():
            outcomes, uses = _in_turn(node, key.lower().startswith(_SHUFFLE)), self._uses(key, state)
            if not uses:
                hint = did_you_mean(key, sources) or f"the sources that were: {', '.join(sources) or 'none'}"
                yield UNEXPECTED.at(self._fixed.keys[key].span, f"`{key}` was never left to chance", hint)
            elif uses < len(outcomes):
                message = f"{len(outcomes)} outcomes of `{key}` are fixed, and only {uses} came about"
                yield UNEXPECTED.at(outcomes[uses].span, message)

    def _sources(self, state: State) -> dict[str, int]:
        counts = {source: uses - self._before.get(source, 0) for source, uses in chance_uses(state).items()}
        return {source: uses for source, uses in counts.items() if uses}

    def _uses(self, key: str, state: State) -> int:
        return sum(uses for source, uses in self._sources(state).items() if self._key_for(source) == key)

    def _key_for(self, source: str) -> str | None:
        """A roll goes by `owner.name` or by either half, and needs no module's name."""
        keys = {_squeezed(key): key for key in self._fixed.entries}
        for name in (source, re.sub(r"[\w-]+/", "", source)):
            owner, _, rolled = name.rpartition(".")
            for spelling in (name,) if name.startswith(_SHUFFLE) else (name, rolled, owner):
                if _squeezed(spelling) in keys:
                    return keys[_squeezed(spelling)]
        return None

    def _among(self, node: Node, items: list[Any], type_: Type, state: State, source: str) -> Any:
        wanted = Wanted.read(node, self._phrases, state, self._seat, type_)
        for item in items:
            if wanted.matches(item):
                items.remove(item)
                return item
        possible = ", ".join(dict.fromkeys(wanted.spell(item) for item in items)) or "nothing"
        message = f"`{source}` can't come out as {wanted.spell(wanted.value)}"
        raise RulesError(UNEXPECTED.at(node.span, message, f"it draws from: {possible}"))


def _in_turn(node: Node, shuffles: bool) -> tuple[Node, ...]:
    """The outcomes of one use after another; none where one outcome stands for every use."""
    if not isinstance(node, Sequence) or (shuffles and any(isinstance(item, Scalar) for item in node.items)):
        return ()
    return node.items


def _squeezed(name: str) -> str:
    return "".join(name.lower().split())
