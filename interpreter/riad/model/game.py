"""A checked ruleset, ready to compile."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from riad.diagnostics import Span
from riad.ir.costs import Cost, Units
from riad.ir.nodes import Const, Expr, Routine, Text
from riad.ir.slots import LIVE_BITS
from riad.ir.types import COST, COUNTED, DUE, FLAG, ListOf, Member, OptionOf, Type, ZoneOf
from riad.model.meanings import Findings
from riad.model.sites import Hook, Site, Traced
from riad.model.things import Kind, Store, Thing, bare, written
from riad.phrasebook import listed, say
from riad.reading.nodes import Node, Scalar
from riad.syntax.tree import Expression

Cell = tuple[Node | None, Const | Routine]  # a component's field as written, unless `for_each` fills it, and as checked


@dataclass(frozen=True, eq=False)
class Reason:
    """Why points were scored, and the module that says so."""

    text: Text
    module: str
    span: Span


@dataclass(frozen=True)
class Source:
    """A step that rolls, or takes a chance. Steps of one name share a stream."""

    name: str
    type: Type


@dataclass(frozen=True, eq=False)
class ZonePlace:
    """One zone of a store. Players are bits, by id."""

    store: Store
    index: tuple[Thing, ...]
    owner: int
    viewers: int
    ordered: bool
    active: bool

    @property
    def name(self) -> str:
        return self.store.slot_name(self.index)

    @property
    def stream(self) -> str:
        """The source of chance for shuffling it."""
        return f"shuffle {self.name}"

    @property
    def title(self) -> str:
        # A written title may be any phrase, which a possessive wouldn't fit.
        possessive = self.owner and not self.store.node.text("title")
        keys = self.index[:-1] if possessive else self.index
        whose = f"{self.index[-1].title}'s " if possessive else ""
        return whose + self.store.title + (f" ({', '.join(key.short_title for key in keys)})" if keys else "")


@dataclass(eq=False, repr=False)
class Model:
    name: str
    title: str
    players: range
    slot_count: int
    kinds: dict[str, Kind] = field(default_factory=dict)
    things: dict[int, Thing] = field(default_factory=dict)
    stores: list[Store] = field(default_factory=list)
    sites: dict[str, Site] = field(default_factory=dict)
    reasons: list[Reason] = field(default_factory=list)
    sources: list[Source] = field(default_factory=list)
    traced: list[Traced] = field(default_factory=list)
    invariants: dict[str, Routine] = field(default_factory=dict)
    roots: dict[str, Routine] = field(default_factory=dict)  # start, setup, play and winners
    routines: list[Routine] = field(default_factory=list)
    uses: dict[Site | Store | Kind, dict[Span, None]] = field(default_factory=dict)  # a kind's: all of it at once
    trees: dict[Scalar, Any] = field(default_factory=dict)  # each text of the rules, parsed
    meanings: Findings[Span, Site | Store | Kind | Thing] = field(default_factory=Findings)  # of names
    checked: Findings[Expression, tuple[Expr, Type]] = field(default_factory=Findings)
    cells: dict[tuple[Site, Thing], Cell] = field(default_factory=dict)
    backs: dict[tuple[Site, Thing], Cell] = field(default_factory=dict)
    hooks: list[Hook] = field(default_factory=list)
    automata: dict[int, str] = field(default_factory=dict)  # their names, by the ids of their players
    preferences: dict[object, dict[int, Routine]] = field(default_factory=dict)  # by a decision's identity, and player
    pieces_slot: int = 0  # plus a thing's id: the slot of its place, for kinds that have zones
    points_slot: int = 0  # plus a player's id
    routines_made: int = 0  # those of scenarios and questions too, which aren't kept
    live_slot: int = 0  # where the masks of live rules begin

    def add_routine(self, routine: Routine) -> Routine:
        routine.number, self.routines_made = self.routines_made, self.routines_made + 1
        self.routines.append(routine)
        return routine

    def kind_type(self, name: str) -> Type | None:
        return next((Member(kind) for kind in self.kinds if bare(kind) == name), None)

    def is_score(self, counted: Thing | Store) -> bool:
        """Whether it is the points, or their stock."""
        stock = counted.stock if isinstance(counted, Thing) else counted
        return stock is not None and stock.sort == "stock" and stock.first_slot - 1 == self.points_slot

    def live_masks(self, bits: int) -> list[tuple[int, int]]:
        """Splits components' bits among the masks: for each, its slot for anyone, which the players' follow."""
        whole, stride = (1 << LIVE_BITS) - 1, self.players[-1] + 1
        parts = (bits >> shift & whole for shift in range(0, bits.bit_length(), LIVE_BITS))
        return [(self.live_slot + at * stride, mask) for at, mask in enumerate(parts) if mask]

    def live_bits(self, slot: int, mask: int) -> int:
        """The components' bits that are in one of those masks."""
        return mask << (slot - self.live_slot) // (self.players[-1] + 1) * LIVE_BITS

    @property
    def everybody(self) -> int:
        return (2 << self.players[-1]) - 2

    @cached_property
    def pieces(self) -> list[Thing]:
        return [thing for thing in self.things.values() if thing.kind.zones]

    @cached_property
    def zones(self) -> dict[int, ZonePlace]:
        places = {}
        for store in self.stores:
            if store.sort == "zone":
                ordered, active = store.node.flag("ordered"), store.node.flag("active")
                for slot, index in store.slots():
                    owner = index[-1].id if store.per_player else 0
                    viewers = {"all": self.everybody, "owner": 1 << owner, "nobody": 0}[store.visible]
                    places[slot] = ZonePlace(store, index, owner, viewers, ordered, active)
        return places

    @cached_property
    def token_zones(self) -> set[Store]:
        """The hands and supplies, which say again what the stocks do."""
        return {zone for store in self.stores if store.tokens for zone in (store.tokens.hand, store.tokens.supply)}

    def free_seats(self, players: int) -> list[int]:
        """Those that no automaton has, from 0."""
        return [seat for seat in range(players) if seat + 1 not in self.automata]

    def holds_pieces(self, type_: Type) -> bool:
        """Whether its values are components that lie in zones, or lists of them."""
        if isinstance(type_, ListOf):
            return self.holds_pieces(type_.item)
        return isinstance(type_, Member) and bool(self.kinds[type_.kind].zones)

    @cached_property
    def _words(self) -> frozenset[str]:
        sources = {site.span.source for site in self.sites.values()}
        sources |= {thing.span.source for thing in self.things.values()}
        return frozenset(word for source in sources for word in re.findall(r"[^\W\d_]+s\b", source.text.lower()))

    def unit_words(self, unit: int, count: int | None) -> str:
        """What is counted, after a number. Not all names have a plural, so one is used only if the rules use it."""
        thing = self.things[unit]
        if self.is_score(thing):
            return thing.title.removesuffix("s") if count in (1, -1) else thing.title
        has_plural = f"{thing.title.rpartition(' ')[2].lower()}s" in self._words
        return f"{thing.title}s" if has_plural and count not in (1, -1) else thing.title

    def describe(self, value: Any, type_: Type) -> str:
        """A value in words for players."""
        if isinstance(type_, Member) or type_ == COUNTED:
            return self.things[value].title if value else "none"
        if isinstance(type_, ListOf):
            return ", ".join(self.describe(item, type_.item) for item in value) or "nothing"
        if isinstance(type_, ZoneOf):
            return self.zones[value].title
        if isinstance(type_, OptionOf):
            return type_.names[value - 1] if value else "none"
        if type_ == DUE:
            count, left = sum(n for _, n in value), sum(n for units, n in value if len(units) > 1)
            return say(
                "questions.due_more" if count > left else "questions.due", chosen=count - left, count=count, left=left
            )
        if type_ == COST:
            return _cost_words(value, self._describe_term, listed, ", less ")
        return ("yes" if value else "no") if type_ == FLAG else str(value)

    def spell(self, value: Any, type_: Type) -> str:
        """A value as an expression that gives it back."""
        if isinstance(type_, Member) or type_ == COUNTED:
            return written(self.things[value]) if value else "none"
        if isinstance(type_, ListOf):
            return f"[{', '.join(self.spell(item, type_.item) for item in value)}]"
        if isinstance(type_, ZoneOf):
            return self.zones[value].name
        if type_ == COST:
            return _cost_words(value, self._spell_term, " and ".join, ") - (", "({})")
        return ("true" if value else "false") if type_ == FLAG else str(value)

    def _describe_term(self, units: tuple[int, ...], count: int) -> str:
        names = [self.unit_words(unit, count) for unit in units]
        return say(
            "amounts.any_among" if len(names) > 2 else "amounts.so_many",
            count=count,
            unit=" or ".join(names),
            units=listed(names, "or"),
        )

    def _spell_term(self, units: tuple[int, ...], count: int) -> str:
        names = [bare(self.things[unit].name) for unit in units]
        return f"{count} {names[0]}" if len(names) == 1 else f"any {count} of [{', '.join(names)}]"


def _cost_words(
    cost: Cost, term: Callable[[Units, int], str], join: Callable[[list[str]], str], less: str, around: str = "{}"
) -> str:
    """What is due, and then any discounts that the payer has yet to place."""
    due = join([term(units, count) for units, count in cost if 0 not in units]) or "nothing"
    discounts = [term(units[1:], -count) for units, count in cost if 0 in units]
    return around.format(less.join([due, *discounts])) if discounts else due
