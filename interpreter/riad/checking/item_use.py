"""Filters and sort keys are about each item of a list. Says so where one is written about something else."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from riad.checking.codes import IGNORES_ITEM, UNKNOWN_NAME, WRONG_ARGUMENTS, WRONG_TYPE
from riad.checking.context import Scope
from riad.diagnostics import Diagnostic, RulesError
from riad.ir.types import PLAYER, Member, Type
from riad.model import Site, Store
from riad.syntax import tree

_NAME_FAULTS = {code.name for code in (UNKNOWN_NAME, WRONG_TYPE, WRONG_ARGUMENTS)}
_QUERIES = (tree.Where, tree.Sorted, tree.Best)


@contextmanager
def about_item(node: tree.Expression, item: Type, scope: Scope, *names: str) -> Iterator[None]:
    """Stands around the checking of an expression that may call the item by any of `names`; hints use the first."""
    try:
        yield
    except RulesError as error:
        error.diagnostics = [_with_hint(fault, node, item, scope, names[0]) for fault in error.diagnostics]
        raise
    if scope.context.finished or any(_mentions(node, name) for name in names):
        return
    parts = [each for each in tree.walk(node) if isinstance(each, tree.My | tree.Name) and _is_part(each, item, scope)]
    mine = [each for each in parts if isinstance(each, tree.My)]
    if names[0] != "it" and not mine:  # `2 for item in items` is a fair way to count
        return
    hint = "to have all the items or none, write `if … then … else empty`"
    if part := next(iter(mine or parts), None):
        hint = _own_part(part, item, names[0])
    message = f"this doesn't use `{names[0]}`, so it is the same for every item of the list"
    scope.context.report.add(IGNORES_ITEM.at(node.span, message, hint))


def _with_hint(fault: Diagnostic, node: tree.Expression, item: Type, scope: Scope, name: str) -> Diagnostic:
    """A hint that an inner filter has given stays."""
    if fault.code in _NAME_FAULTS and not fault.hint.startswith("for each "):
        for each in tree.walk(node):
            if isinstance(each, tree.Name) and each.word.span == fault.span and _is_part(each, item, scope):
                return replace(fault, hint=_own_part(each, item, name))
    return fault


def _own_part(part: tree.My | tree.Name, item: Type, name: str) -> str:
    return f"for each {item}'s own, write `{name}.{part.word.text}`"


def _mentions(node: object, name: str) -> bool:
    if isinstance(node, tree.Word):
        return node.text == name
    if name == "it" and isinstance(node, _QUERIES):  # its filter or key has an `it` of its own
        return _mentions(node.source, name)
    inside = vars(node).values() if isinstance(node, tree.Node) else node if isinstance(node, tuple) else ()
    return any(_mentions(each, name) for each in inside)


def _is_part(node: tree.My | tree.Name, item: Type, scope: Scope) -> bool:
    """Whether `it.NAME` would mean something."""
    name, symbols, origin = node.word.text, scope.context.symbols, scope.origin
    if not isinstance(item, Member) or name in scope.names or (isinstance(node, tree.My) and item != PLAYER):
        return False
    kind = scope.model.kinds[item.kind]
    if name in kind.fields or symbols.every(name, origin, Store, lambda store: kind in store.per):
        return True
    if item == PLAYER:
        with suppress(RulesError):
            return bool(symbols.counted(name, node.span, origin) or symbols.every(name, origin, Site, _is_plain_value))
    return False


def _is_plain_value(site: Site) -> bool:
    return site.sort == "value" and not site.parameters
