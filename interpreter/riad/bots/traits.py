"""What a thing counts for in a list: its name, and those of its fields that need no working out."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, chain
from typing import NamedTuple

from riad.compiler.program import Program
from riad.ir import nodes as ir
from riad.ir import traversal
from riad.ir.types import COST, FLAG, NUMBER, Member
from riad.model import Model
from riad.model.things import Kind, Thing

_FEW_VALUES = 16  # a field with more doesn't sort things into sets
_LARGEST = 1 << 20


class Detail(NamedTuple):
    name: str
    is_wide: bool = False


@dataclass(frozen=True)
class Details:
    """For each member of a kind, its amounts by detail. Those count from 1, and 0 stands for any thing."""

    sorts: list[Detail]
    amounts: list[dict[int, int]]

    def table(self, start: int) -> list[int]:
        """To lie at `start`: where each member's pairs begin and the last ones end, and then the pairs."""
        bounds = accumulate((2 * len(each) for each in self.amounts), initial=start + len(self.amounts) + 1)
        return [*bounds, *chain.from_iterable(pair for each in self.amounts for pair in each.items())]


def details_of(model: Model, kind: Kind, extent: str) -> Details:
    """`extent` is all, fields, none, or sorts: the fields that sort things into sets, and "any thing"."""
    numbers: dict[Detail, int] = {}
    amounts = []
    fields = [] if extent == "none" else [name for name in kind.fields if _tells_apart(kind, name)]
    pairs = _pairs(model, kind) if extent == "all" else []
    for thing in kind.members:
        found = [(Detail(thing.entry), 1)] if extent == "all" else []
        found += ((Detail(" or ".join(pair)), 1) for pair in pairs if thing.entry in pair)
        found += (each for field in fields for each in _of_field(model, thing, field) if each[1])
        found = [(detail, amount) for detail, amount in found if extent != "sorts" or not detail.is_wide]
        own = {numbers.setdefault(detail, len(numbers) + 1): amount for detail, amount in found}
        amounts.append(own | ({0: 1} if extent == "sorts" else {}))
    return Details(list(numbers), amounts)


def _pairs(model: Model, kind: Kind) -> list[tuple[str, ...]]:
    """Components of which one has rules that name the other. Counted together, "2 or more" says that both are there."""
    named = (
        (carrier, model.things[word])
        for carrier, (code, type_) in model.checked.on_components()
        if carrier.kind is kind and carrier.live_bit and type_ == Member(kind.name) and (word := ir.constant_word(code))
    )
    return sorted({tuple(sorted((one.entry, other.entry))) for one, other in named if one.entry != other.entry})


def _tells_apart(kind: Kind, field: str) -> bool:
    site = kind.fields[field]
    if not site.constants or len(site.parameters) != 1:
        return False
    values = {site.constants.get(thing) for thing in kind.ids}
    return len(values) > 1 and (not isinstance(site.result, Member) or len(values) <= _FEW_VALUES)


def _of_field(model: Model, thing: Thing, field: str) -> Iterator[tuple[Detail, int]]:
    site = thing.kind.fields[field]
    value = site.constants.get(thing.id) if site.constants else None
    if not value:
        return
    if site.result == FLAG:
        yield Detail(f"is {field}"), 1
    elif site.result == NUMBER:
        yield Detail(f"sum of {field}", is_wide=True), max(-_LARGEST, min(value, _LARGEST))
        if site.constants and 2 * len(set(site.constants.values())) <= min(len(site.constants), 2 * _FEW_VALUES):
            yield Detail(f"{field} {value}"), 1
    elif isinstance(site.result, Member):
        yield Detail(f"{field} {model.things[value].entry}"), 1
    elif site.result == COST:
        for units, count in value:
            if len(units) == 1 and count > 0:
                yield Detail(f"{model.things[units[0]].entry} in {field}", is_wide=True), min(count, _LARGEST)


def dealt_places(program: Program) -> set[Kind]:
    """The places of the boards that set-up deals components onto. Their names mean something else in every game."""
    model, dealt_to = program.model, 0
    reached = [model.roots["setup"]]
    for routine in reached:
        reached += {edge.callee: None for edge in program.analysis.calls(routine) if edge.callee not in reached}
        for step in traversal.statements(routine.body):
            dealt_to |= step.access.named if isinstance(step, ir.Do) and step.reveals and step.access else 0
    boards = (kind.board for store in model.stores if store.bit & dealt_to for kind in store.per)
    return {kind for board in boards if board for kind in board.kinds.values()}
