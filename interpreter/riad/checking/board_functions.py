"""Checks a call of one of the functions on boards against its signatures."""

from __future__ import annotations

from riad.checking import board_values, expressions
from riad.checking.builtins import BOARD_FUNCTIONS, BUILTINS, Builtin
from riad.checking.codes import WRONG_ARGUMENTS
from riad.checking.context import Scope, Value
from riad.checking.symbols import AmbiguousName
from riad.checking.typing_rules import a
from riad.diagnostics import RulesError, Span
from riad.ir.types import ANYTHING, NONE, NUMBER, ListOf, Member, Type
from riad.model import Kind
from riad.model.boards import Board, Role
from riad.syntax import tree

_PARTS = {"edge": "edges", "corner": "corners", "direction": "directions"}


class _Lacking(Exception):
    """The board has no kind for this role."""


def is_attribute(kind: Kind, name: str) -> bool:
    """`cell.row` stands for `row(cell)`."""
    return kind.board is not None and name in BOARD_FUNCTIONS


def call(name: str, owner: Value | None, given: tuple[tree.Expression, ...], scope: Scope, span: Span) -> Value:
    """`owner` is the first argument, if that stands before a dot."""
    forms = [form for form in BUILTINS[name] if len(form.parameters) == len(given) + bool(owner)]
    first = owner or (expressions.infer(given[0], scope) if given else None)
    kind, rest, lacking = _kind_in(first.type, scope) if first else None, given[0 if owner else 1 :], ""
    found = [first] if first else []
    if first and kind and kind.board:
        for form in forms:
            try:
                values = [first, *_arguments(rest, form, kind, scope)]
                found = values if len(values) >= len(found) else found
                if len(values) == len(form.parameters) and _all_fit(values, form, kind):
                    result = _type(form.result, kind)
                    assert result
                    return Value(board_values.code_of(name, kind, values, scope, span), result)
            except _Lacking as role:
                lacking = str(role)
    if kind and kind.board and lacking:
        cells = kind.board.kinds["cell"].name
        hint = f"declare a kind with `board: {{{_PARTS[lacking]}: {cells}}}`" * bool(
            kind.board.grid or lacking == "edge"
        )
        raise RulesError(WRONG_ARGUMENTS.at(span, f"the board of {kind.title} has no {_PARTS[lacking]}", hint))
    shapes = " or ".join(f"`{name}({', '.join(form.parameters)})`" for form in forms or BUILTINS[name])
    told = " and ".join(a(value.type) for value in found) if forms else f"{len(given)} arguments"
    raise RulesError(WRONG_ARGUMENTS.at(span, f"`{name}` can't take {told}", f"on a board, write {shapes}"))


def _kind_in(type_: Type, scope: Scope) -> Kind | None:
    item = type_.item if isinstance(type_, ListOf) else type_
    return scope.model.kinds[item.kind] if isinstance(item, Member) else None


def _arguments(given: tuple[tree.Expression, ...], form: Builtin, kind: Kind, scope: Scope) -> list[Value]:
    """A name that several kinds have is settled by the form, or rules that form out."""
    try:
        pairs = zip(given, form.parameters[1:], strict=True)
        return [expressions.infer(node, scope, _type(wanted, kind)) for node, wanted in pairs]
    except AmbiguousName:
        if form is BUILTINS[form.name][-1]:
            raise
        return []


def _all_fit(values: list[Value], form: Builtin, kind: Kind) -> bool:
    pairs = zip(values, form.parameters, strict=True)
    return all(_fits(value.type, _type(wanted, kind)) for value, wanted in pairs)


def _fits(actual: Type, wanted: Type | None) -> bool:
    if isinstance(wanted, ListOf):
        return actual in (wanted, ListOf(ANYTHING))
    return actual == wanted or (actual == NONE and isinstance(wanted, Member))


def _type(written: str, first: Kind) -> Type | None:
    """None if the board can't have such a thing."""
    board = first.board
    assert board
    if written.startswith("list of "):
        item = _type(written.removeprefix("list of "), first)
        return item and ListOf(item)
    if written == "number":
        return NUMBER
    if written == "place":
        return None if board.role_of(first) == "direction" else Member(first.name)
    if written == "grid cell" and not board.grid:
        return None
    return Member(_kind_for(written, board).name)


def _kind_for(written: str, board: Board) -> Kind:
    roles: dict[str, Role] = {"end": "corner" if board.grid else "cell", "edge": "edge", "corner": "corner"}
    role = roles.get(written, "direction" if written == "direction" else "cell")
    if role not in board.kinds:
        raise _Lacking(role)
    return board.kinds[role]
