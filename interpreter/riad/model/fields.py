"""The fields that are the same in every game. Nothing is worked out in play, so nothing here can be a secret."""

from __future__ import annotations

from riad.ir.nodes import Const
from riad.ir.types import NUMBER, ListOf, Member
from riad.model.game import Model
from riad.model.things import Kind, Thing, bare


def field_named(kind: Kind, name: str) -> str | None:
    """The field's full name, which has its module in front if a module added it."""
    return next((field for field in kind.fields if bare(field) == bare(name.lower())), None)


def kind_named(model: Model, name: str, module: str = "") -> Kind | None:
    """Looks among the module's own kinds, then the game's, then other modules'."""
    name = name.lower()
    others = (kind for kind in model.kinds.values() if bare(kind.name) == name)
    return model.kinds.get(f"{module}/{name}") or model.kinds.get(name) or next(others, None)


def members(model: Model, thing: Thing, field: str) -> list[Thing]:
    """The things that a field names outright."""
    type_, value = thing.kind.fields[field].result, _constant(model, thing, field)
    if not isinstance(type_.item if isinstance(type_, ListOf) else type_, Member):
        return []
    return [
        model.things[each]
        for each in (value if isinstance(value, tuple) else [value])
        if isinstance(each, int) and each
    ]


def member(model: Model, thing: Thing, field: str | None) -> Thing | None:
    """The one thing that a field names, if it is no list."""
    if field is None or not isinstance(thing.kind.fields[field].result, Member):
        return None
    return next(iter(members(model, thing, field)), None)


def number(model: Model, thing: Thing, field: str) -> int | None:
    value = _constant(model, thing, field)
    return value if isinstance(value, int) and thing.kind.fields[field].result == NUMBER else None


def _constant(model: Model, thing: Thing, field: str) -> object:
    _, cell = model.cells.get((thing.kind.fields[field], thing), (None, None))
    return cell.value if isinstance(cell, Const) else None
