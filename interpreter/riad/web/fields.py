"""A component's fields as they are written. Nothing is worked out from a game, so nothing here can be a secret."""

from __future__ import annotations

from riad.ir.types import ListOf, Member
from riad.model import Kind, Model, Thing
from riad.model.things import bare
from riad.reading.nodes import Scalar


def field_named(kind: Kind, name: str) -> str | None:
    """The field's full name, which has its module in front if a module added it."""
    return next((field for field in kind.fields if bare(field) == bare(name.lower())), None)


def kind_named(model: Model, name: str, module: str = "") -> Kind | None:
    """Looks among the module's own kinds, then the game's, then other modules'."""
    name = name.lower()
    others = (kind for kind in model.kinds.values() if bare(kind.name) == name)
    return model.kinds.get(f"{module}/{name}") or model.kinds.get(name) or next(others, None)


def texts(thing: Thing, field: str) -> list[Scalar]:
    """The field's text, or the items of its list; the kind's default where the component gives none."""
    own = thing.node.scalars(field) or thing.node.scalars(bare(field))
    return own or thing.kind.fields[field].node.scalars("default")


def members(model: Model, thing: Thing, field: str) -> list[Thing]:
    """The things that a field names outright."""
    if isinstance(filler := thing.filled.get(bare(field)), Thing):
        return [filler]
    type_ = thing.kind.fields[field].result
    type_ = type_.item if isinstance(type_, ListOf) else type_
    if not isinstance(type_, Member):
        return []
    by_id = {member.entry: member for member in reversed(model.kinds[type_.kind].members)}
    found = (
        by_id.get(f"{text.origin}/{text.text.lower()}") or by_id.get(text.text.lower()) for text in texts(thing, field)
    )
    return [member for member in found if member]


def member(model: Model, thing: Thing, field: str | None) -> Thing | None:
    """The one thing that a field names, if it is no list."""
    if field is None or not isinstance(thing.kind.fields[field].result, Member):
        return None
    return next(iter(members(model, thing, field)), None)


def number(thing: Thing, field: str) -> int | None:
    match texts(thing, field):
        case [Scalar(text=text)] if text.removeprefix("-").isdecimal():
            return int(text)
    return None
