"""Handing a player a component, in order to measure its worth.

The handing over is a module, written here in the rules language, so that every hook of the ruleset sees it. One such
module serves all the gifts of a run: a game is told which is meant, and for whom, through the module's variables.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from textwrap import indent

from riad.composition import RulesFile
from riad.diagnostics import RulesError, UsageError
from riad.ir.values import Value
from riad.lab.component_counts import own_zones, stacked_zones
from riad.lab.give_method import Way, way_to_give, way_words
from riad.lab.named_components import amount_named, components_named
from riad.lab.python_games import Writes
from riad.model import Kind, Site, Store, Thing
from riad.model.things import bare
from riad.rules import Rules

_MODULE = "riad_give"


@dataclass(frozen=True)
class Gift:
    """`writes` are the slots that say what is to be given; there are none in the games that it is compared with."""

    title: str
    way: str
    writes: tuple[tuple[int, Value], ...]
    receiver_slot: int
    given_slot: int

    @property
    def watch(self) -> tuple[int, ...]:
        """The slots that are all true at the end of a game in which the gift was handed over."""
        return (self.given_slot,) if self.writes else ()

    def writes_for(self, seat: int) -> Writes:
        return {**dict(self.writes), self.receiver_slot: seat + 1}


class Giving:
    """The rules with a module that can give any amount of these things. Raises UsageError for what makes no sense.

    `at` is PHASE or PHASE:N, and `via` names steps or a zone.
    """

    def __init__(self, rules: Rules, players: int, things: Iterable[Thing], via: str | None, at: str | None) -> None:
        examples = {thing.kind: thing for thing in things}
        has_pieces = not all(kind.counted for kind in examples)
        self._ways = {
            kind: way_to_give(rules, players, thing, None if kind.counted and has_pieces else via)
            for kind, thing in examples.items()
        }
        site, time = _moment(rules, at or "play")
        self.moment = f"the start of {site.title}" + f" {time}" * (site.name != "play")
        _check_unshadowed(rules, [site, *self._ways, *filter(None, self._ways.values())])
        module = RulesFile("--give", _module_text(rules, self._ways, site, time))
        try:
            self.rules = Rules(replace(rules.bundle, modules=(*rules.bundle.modules, module)))
        except RulesError as error:
            message = error.diagnostics[0].message
            raise UsageError(f"nothing can be given in that way at that moment: {message}") from None
        self._model, stores = rules.model, self.rules.model.stores
        self._slots = {bare(store.name): store.first_slot for store in stores if store.name.startswith(_MODULE)}
        self.nothing = Gift("", "", (), self._slots["give_to"], self._slots["give_done"])

    def gift(self, thing: Thing, amount: int | None = None) -> Gift:
        way, places = self._ways[thing.kind], tuple(thing.kind.members.index(copy) + 1 for copy in thing.copies)
        values: dict[str, Value] = {
            "give_kind": list(self._ways).index(thing.kind) + 1,
            "give_places": places,
            "give_amount": amount or 1,
        }
        title = f"{amount:,} {self._model.unit_words(thing.id, amount)}" if amount else thing.title
        writes = tuple((self._slots[name], value) for name, value in values.items())
        return replace(self.nothing, title=title, way=way_words(way, amount or 1), writes=writes)


def giving(
    rules: Rules, players: int, wanted: Iterable[str], via: str | None = None, at: str | None = None
) -> tuple[Giving, dict[str, Gift]]:
    """With the gifts that `--give` asks for, by their names."""
    named: dict[str, tuple[Thing, int | None]] = {}
    for text in wanted:
        if counted := amount_named(rules, players, text, "--give"):
            named[f"{counted[0]} {bare(counted[1].entry)}"] = counted[::-1]
        else:
            named |= {it.label: (it.copies[0], None) for it in components_named(rules, players, text, "--give")}
    plan = Giving(rules, players, (thing for thing, _ in named.values()), via, at)
    return plan, {name: plan.gift(*each) for name, each in named.items()}


def _moment(rules: Rules, at: str) -> tuple[Site, int]:
    name, colon, time = at.strip().lower().partition(":")
    sites = [site for site in rules.model.sites.values() if site.sort in ("phase", "procedure")]
    found = [site for site in sites if site.name == name] or [site for site in sites if bare(site.name) == name]
    if name == "setup":
        raise UsageError("--at setup is too early, since nothing is in its place yet; `play` begins right after it")
    if not found:
        phases = ", ".join(site.name for site in sites if site.sort == "phase" and site.name != "setup")
        raise UsageError(f"--at takes a phase or procedure, and there is no `{name}`; the phases are {phases}")
    if colon and not (time.isdecimal() and len(time) < 7 and int(time)):
        raise UsageError(f"--at {at}: after the colon comes the time that it begins, counted from 1")
    return found[0], int(time or 1)


def _check_unshadowed(rules: Rules, named: list[Site | Store | Kind]) -> None:
    """Rules go by plain names, and the game's own would be meant."""
    model = rules.model
    names = {Site: set(model.sites), Kind: set(model.kinds), Store: {store.name for store in model.stores}}
    for each in named:
        if each.name != bare(each.name) and bare(each.name) in names[type(each)]:
            raise UsageError(f"--give can't use `{each.name}`, since the game has a `{bare(each.name)}` too; rename it")


def _module_text(rules: Rules, ways: dict[Kind, Way], moment: Site, time: int) -> str:
    branches = "".join(
        f"if give_kind is {number}\n{indent(_handing_over(kind, way), '  ')}"
        for number, (kind, way) in enumerate(ways.items(), 1)
    )
    return (
        f"format: 1\nmodule: {_MODULE}\ngame: {rules.name}\n"
        "state:\n"
        "  give_to: player\n  give_kind: number\n  give_places: list of number\n  give_amount: number\n"
        "  give_clock: number\n  give_done: flag\n"
        f"rules:\n  give_now: before {bare(moment.name)} do give_count\n"
        "procedures:\n"
        f"  give_count: |\n    add 1 to give_clock\n    if give_clock is {time} then as give_to do give_over\n"
        f"  give_over: |\n{indent(branches, '    ')}"
    )


def _handing_over(kind: Kind, way: Way) -> str:
    """A copy that somebody holds is left alone: taking it would measure their loss too."""
    held = [
        f"it in rival.{bare(zone.name)} for rival in every player" for zone in own_zones(kind) if len(zone.per) == 1
    ]
    held += [
        f"it in {bare(zone.name)}[below] for below in every {bare(zone.per[0].name)}" for zone in stacked_zones(kind)
    ]
    taken = " or ".join(f"any({each})" for each in held) or "false"
    match way:
        case Site():
            step = f"repeat give_amount times {bare(way.name)}(item)"
        case Store():
            step = f"move item to my {bare(way.name)}"
        case None:
            step = "gain give_amount item"
    return (
        f"let members = every {bare(kind.name)}\n"
        f"let item = first((members[at] for at in give_places) where not ({taken}))\n"
        f"if item is not none\n  try\n    {step}\n    set give_done to true\n"
    )
