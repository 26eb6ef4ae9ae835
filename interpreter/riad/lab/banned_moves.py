"""Works out which moves `--ban` means."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from riad.compiler.points import Ask, DecisionPoint
from riad.diagnostics import UsageError, did_you_mean
from riad.engines.bans import Ban
from riad.engines.moves import move_for
from riad.engines.outcomes import chooses_thing
from riad.ir import nodes as ir
from riad.ir import traversal
from riad.ir.slots import DECLINED
from riad.ir.types import COUNTED, NUMBER, Member
from riad.lab.named_components import NoSuchComponent, components_named
from riad.model import Model
from riad.model.things import bare
from riad.rules import Rules

_NEAR = 2  # calls between an option and the action that it offers


class Banned(NamedTuple):
    title: str
    ban: Ban


def bans_for(rules: Rules, players: int, wanted: Iterable[str]) -> dict[str, Banned]:
    """By their names. A text is a move as `play` names it, an action, or else one or more components."""
    points, found = decision_points(rules), {}
    moves = _moves(rules.model, points)
    for text in wanted:
        name = " ".join(text.lower().split())
        if answers := moves.get(name) or _numbers(points, name) or _offers(rules.model, points, name):
            found[name] = Banned(name, Ban(frozenset(), frozenset(answers)))
            continue
        try:
            things = components_named(rules, players, text, "--ban")
        except NoSuchComponent as error:
            actions = (site.name for site in rules.model.sites.values() if site.sort == "action")
            hint = did_you_mean(name, [*moves, *actions]) or error.hint or "`riad play` shows the names of moves"
            raise UsageError(f"there is no move, action or component `{text}`; {hint}") from None
        chosen = {point.decision.variable.type for point in points if chooses_thing(point.decision)}
        for thing in things:
            if Member(thing.kind.name) not in chosen:
                raise UsageError(f"players never choose a {thing.kind.title}, so ban the move that brings `{text}`")
            ids = frozenset(copy.id for copy in thing.copies or [thing])
            found[thing.label] = Banned(thing.title, Ban(ids, frozenset()))
    return found


def decision_points(rules: Rules) -> list[DecisionPoint]:
    program = rules.machine.program
    steps = (step for routine in list(rules.model.routines) for step in traversal.statements(program.code(routine)))
    return [step.point for step in steps if isinstance(step, Ask)]


def _moves(model: Model, points: list[DecisionPoint]) -> dict[str, set[tuple[int, int]]]:
    found = defaultdict(set)
    for point in points:
        for answer in _answers(model, point.decision):
            name = move_for(model, point, answer).lower()
            for spelling in (name, bare(name)):
                found[spelling].add((point.number, answer))
    return found


def _answers(model: Model, decision: ir.Decide) -> Iterator[int]:
    type_ = decision.variable.type
    if decision.optional:
        yield DECLINED
    if isinstance(decision, ir.Menu):
        yield from range(len(decision.branches))
    elif isinstance(type_, Member):
        yield from model.kinds[type_.kind].ids
    elif type_ == COUNTED:
        yield from (thing.id for thing in model.things.values() if thing.stock)


def _numbers(points: list[DecisionPoint], name: str) -> set[tuple[int, int]]:
    question, _, number = name.rpartition(" ")
    if not (number.removeprefix("-").isdecimal() and len(number) < 16):
        return set()
    asking = (each for each in points if isinstance(each.decision, ir.Choose) and each.decision.variable.type == NUMBER)
    return {(point.number, int(number)) for point in asking if point.decision.question.name == question}


def _offers(model: Model, points: list[DecisionPoint], name: str) -> set[tuple[int, int]]:
    """The options that lead straight to the action or procedure of this name."""
    name = name.removeprefix("actions.").removeprefix("procedures.").replace(" ", "_")
    routines = {site.routine for site in model.sites.values() if name in (site.name, bare(site.name))}
    routines = {each for each in routines if each.sort in ("action", "procedure")}
    found = {
        (point.number, at)
        for point in points
        if isinstance(point.decision, ir.Menu)
        for at, branch in enumerate(point.decision.branches)
        if routines.intersection(_called(branch, _NEAR))
    }
    if routines and not found and not any(name in (kind, bare(kind)) for kind in model.kinds):
        raise UsageError(f"`{name}` is never one of several options, so a player can't do without it")
    return found


def _called(block: ir.Block, depth: int) -> Iterator[ir.Routine]:
    """Not through another decision, at which the player could still turn aside."""
    for step in block:
        if isinstance(step, ir.Decide):
            return
        for callee in ir.callees(step.callee) if isinstance(step, ir.Call) else ():
            yield callee
            if depth > 1:
                yield from _called(callee.body, depth - 1)
        for inner in step.blocks():
            yield from _called(inner, depth)
