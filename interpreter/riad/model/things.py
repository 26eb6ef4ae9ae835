"""Kinds, their members, and the stores that hold the state."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from math import prod
from typing import TYPE_CHECKING, Literal

from riad.diagnostics import Span
from riad.ir.nodes import Visibility
from riad.ir.types import Type
from riad.reading.nodes import Mapping

if TYPE_CHECKING:
    from riad.model.boards import Board
    from riad.model.sites import Site


def bare(name: str) -> str:
    """A name without its module."""
    return name.rpartition("/")[2]


def module_of(name: str) -> str:
    return name.rpartition("/")[0]


def in_words(name: str) -> str:
    return bare(name).replace("_", " ")


@dataclass(eq=False, repr=False)
class Kind:
    name: str
    span: Span
    node: Mapping
    members: list[Thing] = field(default_factory=list)
    fields: dict[str, Site] = field(default_factory=dict)
    zones: list[Store] = field(default_factory=list)  # those that can hold its members
    indexed: list[Store] = field(default_factory=list)  # the stores that are `per` it
    board: Board | None = None  # if its members are a board's places or directions

    @property
    def counted(self) -> bool:
        return self.node.flag("counted")

    @property
    def title(self) -> str:
        return self.node.text("title") or in_words(self.name)

    @property
    def ids(self) -> tuple[int, ...]:
        return tuple(thing.id for thing in self.members)


@dataclass(frozen=True)
class Figure:
    """A number that `for_each` gives."""

    value: int

    @property
    def title(self) -> str:
        return str(self.value)

    entry = title


@dataclass(eq=False, repr=False)
class Thing:
    """A component, enum member or player. Copies share their `entry`, and differ in `name`."""

    kind: Kind
    entry: str
    span: Span
    node: Mapping
    filled: dict[str, Thing | Figure] = field(default_factory=dict)  # the fields that `for_each` gives
    copies: list[Thing] = field(default_factory=list)  # all of the entry's, this one too
    name: str = ""
    aliases: tuple[str, ...] = ()  # an edge's or corner's names from its other cells
    id: int = 0
    alike: int = 0  # the first thing that no rule can tell from this one
    live_bit: int = 0
    stock: Store | None = None
    caption: str = ""
    is_stale: bool = False  # whether a module changed its rule, and left its title or text

    @property
    def stock_slot(self) -> int:
        """Plus a player's id, the slot of their stock; 0 for what isn't counted."""
        return self.stock.first_slot - 1 if self.stock else 0

    @property
    def back(self) -> Mapping | None:
        """What differs on its other side."""
        back = self.node.entries.get("back")
        return back if isinstance(back, Mapping) else None

    @property
    def chance_name(self) -> str:
        """What a shuffle sorts it by."""
        former = self.node.scalar("formerly")
        if former is None or "formerly" in self.kind.node.mapping("fields").entries:
            return self.name
        module = f"{former.origin}/" * (former.origin == module_of(self.entry) != "" and "/" not in former.text)
        return self.name.replace(self.entry, module + former.text.lower(), 1)

    @property
    def label(self) -> str:
        return f"{self.kind.name}.{self.entry}"

    @property
    def own_title(self) -> str:
        """The one that its author wrote, unless the rule under it has changed since."""
        return "" if self.is_stale else self.filled_in(self.node.text("title"))

    @property
    def title(self) -> str:
        remark = self.own_title or self.caption
        return f"{self.short_title} ({remark})" if remark and remark != self.short_title else self.short_title

    @property
    def short_title(self) -> str:
        """Without the remark in brackets."""
        return self._number if bare(self.entry).isdigit() else self.own_title or in_words(self.entry)

    def filled_in(self, text: str) -> str:
        for name, thing in self.filled.items():
            text = text.replace(f"{{{name}}}", thing.title)
        return text

    @property
    def _number(self) -> str:
        """Its kind and number, with its module only where another has that number too."""
        number = bare(self.entry)
        shared = number != self.entry and any(
            other.entry != self.entry and bare(other.entry) == number for other in self.kind.members
        )
        return f"{module_of(self.entry)} " * shared + f"{self.kind.title} {number}"


@dataclass(frozen=True, eq=False, repr=False)
class Tokens:
    """The pieces of a counted thing that is `held_in` a zone. A stock is the number of them in a `hand`."""

    ids: tuple[int, ...]
    hand: Store
    supply: Store
    supply_slot: int


@dataclass(eq=False, repr=False)
class Store:
    """A run of slots, one for each combination of the `per` kinds. `player`, if among them, is the last."""

    name: str
    sort: Literal["variable", "zone", "stock", "limit", "flow"]
    type: Type
    span: Span
    node: Mapping
    per: tuple[Kind, ...]
    first_slot: int
    bit: int
    visible: Visibility = "all"
    tokens: Tokens | None = None  # of a stock

    @property
    def title(self) -> str:
        return self.node.text("title") or in_words(self.name)

    @property
    def is_internal(self) -> bool:
        """Whether the checker added it, for a step such as `once per` or `end`. Players never see it."""
        return self.sort in ("limit", "flow")

    @property
    def per_player(self) -> bool:
        return bool(self.per) and self.per[-1].name == "player"

    @cached_property
    def size(self) -> int:
        return prod(len(kind.members) for kind in self.per)

    def stride(self, dimension: int) -> int:
        return prod(len(kind.members) for kind in self.per[dimension + 1 :])

    def slots(self) -> Iterator[tuple[int, tuple[Thing, ...]]]:
        """Each slot, with the things that it is for."""
        return enumerate(product(*(kind.members for kind in self.per)), self.first_slot)

    def slot_name(self, index: tuple[Thing, ...]) -> str:
        """As a rule or scenario would write it: `player2.steps[left]`."""
        owner, keys = (f"{index[-1].name}.", index[:-1]) if self.per_player else ("", index)
        inside = f"[{', '.join(map(written, keys))}]" if keys else ""
        return f"{owner}{bare(self.name)}{inside}"


def written(thing: Thing) -> str:
    """A thing as an expression, where its kind is known."""
    if "/" not in thing.name and thing.name.partition("#")[0].isidentifier():
        return thing.name
    return f"{bare(thing.kind.name)}.{thing.name if thing.name.isdigit() else repr(thing.name)}"
