"""The one shape that rules have once composed, as a table. The schemas say what may be written."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

MARK_SORTS = ("assumed", "reading", "source")
DESCRIPTIVE = ("title", "about", "look")
COMPONENT_KEYS = (*DESCRIPTIVE, "copies", "for_each", "rules")
YIELDING_KEYS = ("text", "formerly")  # a field of such a name takes the key's place


@dataclass(frozen=True, eq=False)
class Shape:
    """A `group` holds entries under names of the author's choosing, and an `entry` holds keys of the format."""

    form: Literal["group", "entry", "hooks", "data", "free"]
    main: str = ""  # the key that an entry's short form stands for
    needs: tuple[str, ...] = ()
    keys: dict[str, Shape] = field(default_factory=dict)
    each: Shape | None = None
    signed: bool = False  # its names may have parameters

    def child(self, key: str) -> Shape:
        if self.form == "free" or (self.form == "entry" and key == "look"):
            return FREE
        return self.keys.get(key) or self.each or DATA


def _short(main: str) -> Shape:
    return Shape("entry", main, needs=(main,))


def _group(each: Shape, *, signed: bool = False) -> Shape:
    return Shape("group", each=each, signed=signed)


DATA = Shape("data")
FREE = Shape("free")
HOOKS = Shape("hooks", each=_short("rule"))
COMPONENT = Shape("entry", keys={"rules": HOOKS, "back": Shape("data", keys={"rules": HOOKS})})
MEMBERS = _group(COMPONENT)
PLAYERS = Shape("entry", needs=("min", "max"))
_ROUTINES = _group(_short("do"), signed=True)
SECTIONS = {
    "kinds": _group(Shape("entry", keys={"fields": _group(_short("type"), signed=True), "rules": HOOKS})),
    "components": _group(MEMBERS),
    "zones": _group(Shape("entry", needs=("of",))),
    "state": _group(_short("type")),
    "options": _group(_short("default")),
    "values": _group(_short("is"), signed=True),
    "tables": _group(Shape("entry", needs=("by", "type"))),
    "phases": _ROUTINES,
    "actions": _ROUTINES,
    "procedures": _ROUTINES,
    "choices": _group(Shape("entry", keys={"options": _group(_short("do"))}), signed=True),
    "rules": _group(_short("rule")),
    "automata": _group(Shape("entry")),
    "invariants": _group(_short("is")),
}
ROOT = Shape("group", keys={**SECTIONS, "players": PLAYERS, "look": FREE})

# The sections whose names rules use side by side.
NAMED_IN_RULES = ("zones", "state", "options", "values", "tables", "phases", "actions", "procedures", "choices")
# The sections whose entries a module may add to, each with the key that takes the additions.
EXTENSIBLE = {"kinds": "fields", "choices": "options", "tables": "rows"}


def shape_at(path: tuple[str, ...]) -> Shape:
    shape = ROOT
    for key in path:
        shape = shape.child(key)
    return shape
