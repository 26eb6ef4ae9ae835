"""What the checker knows: of the whole ruleset, and at one place in a rule."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import chain, count
from typing import Any, TypeVar

from riad.checking.codes import MISPLACED_STEP, TOO_MANY
from riad.checking.symbols import Symbols
from riad.diagnostics import Report, RulesError, Span
from riad.ir.nodes import Access, Block, Const, Expr, Local, Routine, Sort, Stmt
from riad.ir.types import NUMBER, PLAYER, Member, Type
from riad.ir.values import Table
from riad.model import Hook, Kind, Model, Site, Store, Thing
from riad.model.things import Figure
from riad.reading.nodes import Mapping, Scalar

T = TypeVar("T")
MAX_SLOTS = 200_000
MAX_STORES = 2_000
MAX_WORK = 120_000  # steps and expressions, each time that they are checked
_WORK_PER_FAULT = 600  # looking for a spelling to offer is slow
LIVE_BIT = 1  # among the stores' bits, the one for the live masks


class TooMuchWork(RulesError):
    """Ends the checking, where any other fault lets it go on."""


@dataclass(slots=True)
class Value:
    """Checked code. A zone has its `access`; the plain name of copies has the ids of them all.

    A written list has the `first_copies` that its plain names stand for.
    """

    code: Expr
    type: Type
    access: Access | None = None
    copies: tuple[int, ...] = ()
    first_copies: tuple[int, ...] = ()


def constant(thing: Thing | Figure) -> Value:
    if isinstance(thing, Figure):
        return Value(Const(thing.value), NUMBER)
    return Value(Const(thing.id), Member(thing.kind.name))


@dataclass
class Exits:
    """What `exits.py` notes for `skipping.py`. Each store says whether one site, or a loop, is running or ending."""

    steps: dict[Stmt, Store] = field(default_factory=dict)  # the `end`s
    loops: dict[Stmt, Store] = field(default_factory=dict)  # those that have an `end loop`
    sites: dict[Site, Store] = field(default_factory=dict)
    after_triggers: set[Stmt] = field(default_factory=set)
    never_cut_short: set[Routine] = field(default_factory=set)  # they run each trigger of a queue


@dataclass
class Loop:
    """A loop whose steps are being lowered. It gets a store if one of them ends it."""

    store: Store | None = None


@dataclass(frozen=True)
class Waiting:
    """The steps of a `once revealed`, and a list for each of the routine's arguments."""

    routine: Routine
    arguments: tuple[Store, ...]


@dataclass(eq=False)
class Context:
    model: Model
    symbols: Symbols
    report: Report
    hooks_on_every_cost: list[Hook] = field(default_factory=list)
    conversions: set[Hook] = field(default_factory=set)  # the modifiers that turn a gain into another
    mentioned: set[int] = field(default_factory=set)
    bodies: dict[Site, Expr | dict[Any, Const | Routine] | None] = field(default_factory=dict)  # formulas and cells
    in_progress: list[Site] = field(default_factory=list)
    resets: list[tuple[Site, Store]] = field(default_factory=list)
    limits: dict[object, Store] = field(default_factory=dict)
    flow_stores: dict[object, Store] = field(default_factory=dict)
    exits: Exits = field(default_factory=Exits)
    waiting: list[Waiting] = field(default_factory=list)
    shared: dict[object, Routine] = field(default_factory=dict)  # routines that are made once, on demand
    board_tables: dict[object, Table] = field(default_factory=dict)
    has_discounts: bool = False  # whether a cost may hold an `any` discount, which its payer must place
    uncorrected: bool = False  # lower gains and payments as the first release did, to see where an old save differs
    finished: bool = False
    _trees: dict[Scalar, Any] = field(default_factory=dict)
    _work: int = 0
    _work_for: Report | None = None

    def spend(self, work: int, span: Span) -> None:
        """Each report has a budget of its own, so that text which is checked later doesn't use up the ruleset's."""
        if self._work_for is not self.report:
            self._work_for, self._work = self.report, 0
        self._work += work
        if self._work > MAX_WORK:
            message = f"the rules come to more than {MAX_WORK:,} steps and expressions, with those of every copy"
            raise TooMuchWork(*(self.report.diagnostics if self.report.has_errors else [TOO_MANY.at(span, message)]))

    def note(self, error: RulesError) -> None:
        if isinstance(error, TooMuchWork):
            raise error
        self.report.add(*error.diagnostics)
        for fault in error.diagnostics[:1]:
            self.spend(_WORK_PER_FAULT, fault.span)

    @contextmanager
    def recovering(self) -> Iterator[None]:
        """Reports a fault and goes on after the block."""
        try:
            yield
        except RulesError as error:
            self.note(error)

    def parsed(self, parse: Callable[[Scalar], T], scalar: Scalar) -> T:
        if scalar not in self._trees:
            self.spend(len(scalar.text) // 6, scalar.span)
            self._trees[scalar] = parse(scalar)
            if not self.finished:
                self.model.trees[scalar] = self._trees[scalar]
        tree: T = self._trees[scalar]
        return tree

    def note_use(self, symbol: Site | Store | Kind, span: Span) -> None:
        if not self.finished:
            self.model.uses.setdefault(symbol, {})[span] = None

    def routine(self, name: str, sort: Sort, span: Span, *parameters: Local, me: Local | None = None) -> Routine:
        self.spend(5, span)
        return self.model.add_routine(Routine(name, sort, span, (me or Local("me", PLAYER), *parameters)))

    def allot(self, store: Store) -> Store:
        """Gives a store its slots and its bit."""
        store.first_slot = self.model.slot_count
        store.bit = LIVE_BIT << len(self.model.stores) + 1
        if self.model.slot_count + store.size > MAX_SLOTS:
            raise RulesError(TOO_MANY.at(store.span, f"this takes the state past {MAX_SLOTS:,} slots"))
        if len(self.model.stores) >= MAX_STORES:
            message = f"a game can have {MAX_STORES:,} zones, variables, counted things and limits"
            raise TooMuchWork(TOO_MANY.at(store.span, message))
        self.model.slot_count += store.size
        self.model.stores.append(store)
        return store

    def flow_store(self, key: object, stem: str, type_: Type, span: Span, *, per_player: bool = False) -> Store:
        """A variable of the language's own. It has a name, so that a scenario can take up a game in which it is set."""
        if key not in self.flow_stores:
            if self.finished:
                raise RulesError(MISPLACED_STEP.at(span, "this step can stand only in a ruleset"))
            stem = re.sub(r"\W", "_", stem)
            names = chain([stem], (f"{stem}_{number}" for number in count(2)))
            name = next(name for name in names if not self.symbols.is_taken(name))
            per = (self.model.kinds["player"],) if per_player else ()
            self.flow_stores[key] = self.allot(Store(name, "flow", type_, span, Mapping(span), per, 0, 0))
            self.symbols.add(self.flow_stores[key])
        return self.flow_stores[key]


@dataclass(slots=True)
class Scope:
    """`owner` names the tile, rule or procedure; `sort` is that of the routine, or action inside `may` and `try`.

    A name bound to None had a fault, which has been reported.
    """

    context: Context
    me: Local
    owner: str
    sort: str
    origin: str = ""
    names: dict[str, Value | None] = field(default_factory=dict)
    site: Site | None = None
    carrier: Thing | None = None
    original: Routine | None = None
    site_arguments: tuple[Local, ...] = ()
    chosen: frozenset[Local] = frozenset()
    picks: tuple[Local, ...] = ()  # what each `choose` so far has named
    closing: Block = ()  # the triggers that run at the end of this block
    loop: Loop | None = None
    is_converted: bool = False  # what is gained here stands for another gain, and isn't converted again
    depth: int = 0

    @property
    def model(self) -> Model:
        return self.context.model

    def note_meaning(self, symbol: Site | Store | Kind | Thing, span: Span) -> None:
        if not self.context.finished:
            self.model.meanings.note(span, self.carrier, symbol)

    def binding(self, name: str, value: Value | None) -> Scope:
        return replace(self, names={**self.names, name: value})

    def with_local(self, local: Local, *aliases: str) -> Scope:
        value = Value(local, local.type)
        return replace(self, names={**self.names, **dict.fromkeys((local.name, *aliases), value)})

    def carried_by(self, thing: Thing | None) -> Scope:
        return replace(self.binding("this", constant(thing)), carrier=thing) if thing else self


def scope_of(context: Context, site: Site, routine: Routine, owner: str = "") -> Scope:
    """The scope inside a routine whose last parameters are the site's."""
    arguments = routine.parameters[len(routine.parameters) - len(site.parameters) :]
    names: dict[str, Value | None] = {local.name: Value(local, local.type) for local in routine.parameters[1:]}
    if site.subject:
        names["what"] = constant(site.subject)
    return Scope(context, routine.me, owner or site.name, routine.sort, "", names, site, site_arguments=arguments)


def locals_for(site: Site) -> tuple[Local, ...]:
    return tuple(Local(parameter.name, parameter.type) for parameter in site.parameters)
