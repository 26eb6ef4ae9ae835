"""Handing a player a component, in order to measure its worth.

The handing over is a module, written here in the rules language, so that every hook of the ruleset sees it. One such
module serves all the gifts of a run: a game is told which is meant, and for whom, through the module's variables.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from textwrap import indent

from riad.composition import RulesFile
from riad.diagnostics import RulesError, UsageError, did_you_mean
from riad.ir.types import COUNTED, ListOf, Member
from riad.ir.values import Value
from riad.lab.component_counts import own_zones, stacked_zones
from riad.lab.give_method import Way, way_to_give, way_words
from riad.lab.python_games import Writes
from riad.model import Kind, Site, Store, Thing
from riad.model.things import bare
from riad.reading import Scalar
from riad.rules import Rules
from riad.runtime.staging import Stage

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


@dataclass(frozen=True)
class Giving:
    """The rules with the module that gives, and the gifts by their components' names."""

    rules: Rules
    nothing: Gift
    gifts: dict[str, Gift]
    moment: str


def giving(rules: Rules, players: int, wanted: Iterable[str], via: str | None = None, at: str | None = None) -> Giving:
    """Raises UsageError for whatever makes no sense. `at` is PHASE or PHASE:N, and `via` names steps or a zone."""
    things = list(dict.fromkeys(thing.copies[0] for text in wanted for thing in _components(rules, players, text)))
    examples = {thing.kind: thing for thing in things}
    found = {kind: way_to_give(rules, players, thing, via) for kind, thing in examples.items()}
    site, time = _moment(rules, at or "play")
    _check_unshadowed(rules, [site, *found, *filter(None, found.values())])
    module = RulesFile("--give", _module_text(rules, found, site, time))
    try:
        given = Rules(replace(rules.bundle, modules=(*rules.bundle.modules, module)))
    except RulesError as error:
        raise UsageError(f"nothing can be given in that way at that moment: {error.diagnostics[0].message}") from None
    slots = {bare(store.name): store.first_slot for store in given.model.stores if store.name.startswith(_MODULE)}
    nothing = Gift("", "", (), slots["give_to"], slots["give_done"])
    gifts = {}
    for thing in things:
        places = tuple(thing.kind.members.index(copy) + 1 for copy in thing.copies)
        writes = (slots["give_kind"], list(found).index(thing.kind) + 1), (slots["give_places"], places)
        gifts[thing.label] = replace(nothing, title=thing.title, way=way_words(found[thing.kind]), writes=writes)
    return Giving(given, nothing, gifts, f"the start of {site.title}" + f" {time}" * (site.name != "play"))


def _components(rules: Rules, players: int, text: str) -> Sequence[Thing]:
    """By name, by path, by kind, or by an expression of the language."""
    model, name = rules.model, text.strip().lower().removeprefix("components.")
    things = [thing.copies[0] for thing in model.things.values() if thing.kind.name != "player" and thing.copies]
    for spell in (
        lambda thing: (thing.label, thing.kind.name),
        lambda thing: (f"{bare(thing.kind.name)}.{thing.entry}", bare(thing.kind.name)),
        lambda thing: (f"{bare(thing.kind.name)}.{bare(thing.entry)}", thing.entry, bare(thing.entry)),
    ):
        found = [thing for thing in dict.fromkeys(things) if name in spell(thing)]
        whole_kind = found and name in (found[0].kind.name, bare(found[0].kind.name))
        found = found if whole_kind else [thing for thing in found if thing.stock or own_zones(thing.kind)] or found
        if len(found) > 1 and not whole_kind:
            raise UsageError(f"--give {text} could be {' or '.join(thing.label for thing in found)}")
        if found:
            return found
    if " " not in name and "[" not in name:
        hint = did_you_mean(name, [*model.kinds, *(thing.label for thing in things)]) or "write KIND.ID, or KIND"
        raise UsageError(f"there is no component or kind `{text}`; {hint}")
    try:
        value, type_ = rules.phrases.value(Scalar.standalone(text, "--give"), Stage(rules.phrases, players, 0).state, 0)
    except RulesError as error:
        fault = error.diagnostics[0]
        raise UsageError(f"--give {text}: {fault.message}" + f"; {fault.hint}" * bool(fault.hint)) from None
    item, ids = (type_.item, value) if isinstance(type_, ListOf) else (type_, (value,))
    if not ((isinstance(item, Member) and item.kind != "player") or item == COUNTED) or not any(ids):
        raise UsageError(f"--give {text} names no component")
    return [model.things[each] for each in ids if each]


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
        "  give_to: player\n  give_kind: number\n  give_places: list of number\n"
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
            step = f"{bare(way.name)}(item)"
        case Store():
            step = f"move item to my {bare(way.name)}"
        case None:
            step = "gain 1 item"
    return (
        f"let members = every {bare(kind.name)}\n"
        f"let item = first((members[at] for at in give_places) where not ({taken}))\n"
        f"if item is not none\n  try\n    {step}\n    set give_done to true\n"
    )
