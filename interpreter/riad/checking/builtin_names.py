"""Whether a name that is called means a built-in function, or something that the ruleset declares."""

from __future__ import annotations

from riad.checking.builtins import BUILTINS
from riad.checking.context import Scope
from riad.model import Kind, Site, Store

# Rulesets rely on these staying in reach beside a plain variable or value of the same name. Never add to them.
_OF_THE_FIRST_RELEASE = frozenset(
    {"abs", "all", "amount", "any", "bottom", "count", "distinct", "face_up", "first", "flatten", "holder", "in_box"}
    | {"last", "max", "min", "next", "number", "position", "previous", "reverse", "rotate", "step", "subsets", "sum"}
    | {"top", "total"}
)


def in_reach(name: str, scope: Scope) -> bool:
    """A later built-in gives way to any declaration of its name, so that adding one changes no ruleset."""
    if name in _OF_THE_FIRST_RELEASE:
        return True
    if name not in BUILTINS or name in scope.names:
        return False
    return not any(scope.context.symbols.every(name, scope.origin, sort) for sort in (Store, Site, Kind))
