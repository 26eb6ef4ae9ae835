"""The interpreter's own corrections that can change a saved game, and the rules that each concerns.

To add one, give it the next revision. A save holds the revision that it was played with.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from riad.compiler.origins import Origins
from riad.diagnostics import RulesError, Span
from riad.ir import nodes as ir
from riad.ir import ops, traversal
from riad.ir.types import COST
from riad.model import Hook, Model
from riad.rules import Rules
from riad.syntax import tree
from riad.syntax.codes import MAX_NUMBER

_MOST_PLACES = 3


@dataclass(frozen=True)
class Correction:
    """`places` finds the rules that may act otherwise now, given the fault at which a replay stopped, if any."""

    revision: int
    words: str
    places: Callable[[Model, RulesError | None], Iterator[Span]]


def _hooks_ahead_of(model: Model, *verbs: str) -> Iterator[Span]:
    """Those that run after an amount is settled, and before the stock changes."""
    for hook in (hook for site in model.sites.values() if site.sort in verbs for hook in site.hooks):
        match hook.rule:
            case tree.Instead() | tree.Trigger(moment=tree.Word(text="before")):
                yield hook.rule.span


def _cost_changes(model: Model) -> Iterator[list[tree.Change]]:
    """For each cost, the changes that modifiers make to it."""
    rules = (rule for parsed in model.trees.values() if isinstance(parsed, tuple) for rule in parsed)
    on_every_cost = [
        change
        for rule in rules
        if isinstance(rule, tree.Modify) and isinstance(rule.target, tree.CostTarget) and rule.target.of is None
        for change in rule.changes
    ]
    for site in model.sites.values():
        if site.result == COST:
            yield _changes(site.hooks)
        elif site.pays:
            yield _changes(site.cost_hooks) + on_every_cost


def _changes(hooks: list[Hook]) -> list[tree.Change]:
    return [change for hook in hooks if isinstance(hook.rule, tree.Modify) for change in hook.rule.changes]


def _discounts_beside_surcharges(model: Model, _: RulesError | None) -> Iterator[Span]:
    for changes in _cost_changes(model):
        if sum(change.operation.text in ("add", "subtract") for change in changes) > 1:
            yield from (change.span for change in changes if change.operation.text == "subtract")


def _open_discounts(model: Model, _: RulesError | None) -> Iterator[Span]:
    """The subtractions of a cost that may have an `any` part."""
    for routine in model.routines:
        for step in traversal.statements(routine.body):
            subtractions = (
                node
                for node in traversal.walk(step.operands())
                if isinstance(node, ir.Op) and node.op is ops.COST_MINUS
            )
            if any(not Origins(routine.body).is_fixed(node.arguments[1]) for node in subtractions):
                yield step.span


def _overflows(_: Model, fault: RulesError | None) -> Iterator[Span]:
    return (each.span for each in (fault.diagnostics if fault else ()) if f"past {MAX_NUMBER:,}" in each.message)


CORRECTIONS = (
    Correction(
        1,
        "no hook takes a stock below 0 or over its limit",
        lambda model, _: _hooks_ahead_of(model, "gain", "lose", "pay"),
    ),
    Correction(
        1,
        "a price is paid in full or the purchase isn't made, even if a hook takes from the stock meanwhile",
        lambda model, _: _hooks_ahead_of(model, "pay"),
    ),
    Correction(
        1,
        "additions to a cost and subtractions from it are summed before the floor at nothing",
        _discounts_beside_surcharges,
    ),
    Correction(1, "with `subtract any`, the payer picks what is dropped from a cost", _open_discounts),
    Correction(1, "`add` and `gain` refuse to pass 10^15", _overflows),
)
REVISION = max(correction.revision for correction in CORRECTIONS)


def corrections_since(revision: int, rules: Rules, fault: RulesError | None) -> str:
    """A sentence on the later corrections that concern these rules; empty if none does."""
    found = []
    for correction in (each for each in CORRECTIONS if each.revision > revision):
        if places := [*dict.fromkeys(f"{at.file}:{at.line}" for at in correction.places(rules.model, fault))]:
            more = f" and {len(places) - _MOST_PLACES} more" if len(places) > _MOST_PLACES else ""
            found.append(f"{correction.words} ({', '.join(places[:_MOST_PLACES])}{more})")
    if not found:
        return ""
    return f"The game was saved before a correction to Riad that may change it: {'; '.join(found)}."
