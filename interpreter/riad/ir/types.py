"""The types of values. At run time a value is an integer or a tuple of values."""

from __future__ import annotations

from dataclasses import dataclass

from riad.ir.values import Value


@dataclass(frozen=True)
class Basic:
    name: str

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class OptionOf(Basic):
    """An option of a choice, as its number from 1."""

    names: tuple[str, ...]


@dataclass(frozen=True)
class Member:
    """A thing of one kind, as its id; 0 is none."""

    kind: str

    def __str__(self) -> str:
        return self.kind


@dataclass(frozen=True)
class ListOf:
    item: Type

    def __str__(self) -> str:
        return "list" if self.item == ANYTHING else f"list of {self.item}"


@dataclass(frozen=True)
class ZoneOf:
    """A zone itself, as the number of its slot."""

    kind: str

    def __str__(self) -> str:
        return f"zone of {self.kind}"


Type = Basic | Member | ListOf | ZoneOf

NUMBER = Basic("number")
FLAG = Basic("flag")
COST = Basic("cost")  # sorted terms, each (the things that will do, how many)
DUE = Basic("due")  # a cost in a question, which tells only how much of it is still to be chosen
COUNTED = Basic("counted")  # a member of any counted kind
NONE = Basic("none")
ANYTHING = Basic("anything")  # the items of the empty list
EFFECT = Basic("effect")
ACTION = Basic("action")
INTERNAL = Basic("internal")  # made by the compiler, of any shape; holds no component
PLAYER = Member("player")


def is_listed(type_: Type) -> bool:
    """Whether its values are tuples."""
    return isinstance(type_, ListOf) or type_ == COST


def default_of(type_: Type) -> Value:
    if is_listed(type_):
        return ()
    return False if type_ == FLAG else 0
