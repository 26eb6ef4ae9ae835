"""Compares what a game holds with what a scenario writes, in which the plain name of copies means any of them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Self

from riad.ir.types import ListOf, Member, Type
from riad.model import Model
from riad.reading import Node, Scalar, Sequence
from riad.runtime.accessors import State
from riad.runtime.staging import Phrases


@dataclass(frozen=True)
class Wanted:
    model: Model
    node: Node
    value: Any
    type: Type

    @classmethod
    def read(cls, node: Node, phrases: Phrases, state: State, seat: int, type_: Type) -> Self:
        if isinstance(type_, ListOf) and isinstance(node, Scalar):
            value, found = phrases.value(node, state, seat, type_.item, strict=False)
            if found == type_.item:  # one item may stand without its list
                return cls(phrases.machine.model, Sequence((node,), node.span), (value,), type_)
        return cls(phrases.machine.model, node, phrases.value(node, state, seat, type_)[0], type_)

    def matches(self, actual: Any, *, ordered: bool = True) -> bool:
        if isinstance(self.type, ListOf):
            items = self._items(self.type)
            if len(items) != len(actual):
                return False
            if ordered:
                return all(item.matches(each) for item, each in zip(items, actual, strict=True))
            rest = list(actual)
            for item in sorted(items, key=lambda item: not item.names_a_copy):
                found = [each for each in rest if item.matches(each)]
                if not found:
                    return False
                rest.remove(found[0])
            return True
        if isinstance(self.type, Member) and self.value and not self.names_a_copy:
            return any(copy.id == actual for copy in self.model.things[self.value].copies) or actual == self.value
        return bool(actual == self.value)

    @property
    def names_a_copy(self) -> bool:
        return _names_a_copy(self.node)

    def spell(self, value: Any) -> str:
        """A value of this type, with the numbers of copies only if the scenario gives any."""
        return spelt(self.model, value, self.type, copies=self.names_a_copy)

    def _items(self, type_: ListOf) -> list[Wanted]:
        nodes = self.node.items if isinstance(self.node, Sequence) else [self.node] * len(self.value)
        return [Wanted(self.model, node, value, type_.item) for node, value in zip(nodes, self.value, strict=True)]


def spelt(model: Model, value: Any, type_: Type, *, copies: bool) -> str:
    if isinstance(type_, ListOf):
        return f"[{', '.join(spelt(model, item, type_.item, copies=copies) for item in value)}]"
    if isinstance(type_, Member) and value:
        thing = model.things[value]
        return thing.name if copies else thing.entry
    return model.spell(value, type_)


def _names_a_copy(node: Node) -> bool:
    if isinstance(node, Sequence):
        return any(map(_names_a_copy, node.items))
    return isinstance(node, Scalar) and "#" in node.text
