"""Checks a call of a built-in function against its signatures."""

from __future__ import annotations

from riad.checking import board_functions, build, copies, expressions, supplies
from riad.checking.builtins import BOARD_FUNCTIONS, BUILTINS, Builtin
from riad.checking.codes import WRONG_ARGUMENTS
from riad.checking.context import Scope, Value
from riad.checking.symbols import AmbiguousName
from riad.checking.typing_rules import a, common, fits, mismatch
from riad.diagnostics import RulesError, Span
from riad.ir import ops
from riad.ir.nodes import Access, Const, Expr, Op
from riad.ir.types import ANYTHING, COST, COUNTED, FLAG, NUMBER, PLAYER, Basic, ListOf, Member, Type, default_of
from riad.syntax import tree

_NAMED: dict[str, Type] = {"number": NUMBER, "flag": FLAG, "cost": COST, "counted": COUNTED, "player": PLAYER}
_VARIABLE, _PIECE = Basic("T"), Basic("piece")
_PLACES = {"next": 1, "previous": -1}  # any other missing argument is the result for an empty list


def call(word: tree.Word, given: tuple[tree.Expression, ...], scope: Scope, span: Span) -> Value:
    if word.text in BOARD_FUNCTIONS:
        return board_functions.call(word.text, None, given, scope, span)
    forms = BUILTINS[word.text]
    fitting = [(form, wanted) for form in forms if (wanted := _parameters(form, len(given)))]
    if not fitting:
        shapes = " or ".join(f"`{form.name}({', '.join(form.parameters)})`" for form in forms)
        raise RulesError(WRONG_ARGUMENTS.at(span, f"`{word.text}` is given {len(given)} arguments", f"write {shapes}"))
    # Where the forms differ, as those of `sum` do, the arguments decide between them.
    agreed = [types[0] if len(set(types)) == 1 else ANYTHING for types in zip(*(w for _, w in fitting), strict=True)]
    values = _arguments(given, agreed, scope)
    for form, wanted in fitting:
        bound: list[Type] = [ANYTHING]
        if all(_matches(value.type, type_, bound, scope) for value, type_ in zip(values, wanted, strict=True)):
            if word.text == "in_supply":
                return Value(supplies.in_supply(values[0], given[0].span, scope), NUMBER)
            if word.text in copies.FUNCTIONS:
                return copies.first_copies(values[0], given[0].span, scope, of_list=word.text == "names")
            copies.check_search(word.text, given, values, scope)
            return _applied(form, values, _filled(_read(form.result), bound[0]), scope)
    bound = [ANYTHING]
    for node, value, type_ in zip(given, values, fitting[0][1], strict=True):
        if not _matches(value.type, type_, bound, scope):
            needed = "component that lies in zones" if type_ == _PIECE else _filled(type_, bound[0])
            raise mismatch(scope.model, node.span, value.type, needed)
    raise RulesError(WRONG_ARGUMENTS.at(span, f"`{word.text}` can't take {a(values[0].type)}"))


def _parameters(form: Builtin, count: int) -> list[Type]:
    names = list(form.parameters)
    if names[-1] == "...":
        names[-1:] = [names[-2]] * (count - len(names) + 1)
    return [_read(name) for name in names] if len(names) == count else []


def _read(name: str) -> Type:
    return (
        ListOf(_read(name.removeprefix("list of "))) if name.startswith("list of ") else _NAMED.get(name, Basic(name))
    )


def _arguments(given: tuple[tree.Expression, ...], wanted: list[Type], scope: Scope) -> list[Value]:
    """Lists come first, since they tell which kind a lone name is of."""
    values: dict[int, Value] = {}
    item: Type = ANYTHING
    for at in sorted(range(len(given)), key=lambda at: not isinstance(wanted[at], ListOf)):
        hint = _filled(wanted[at], item)
        try:
            values[at] = expressions.infer(given[at], scope, None if hint in (ANYTHING, _PIECE) else hint)
        except AmbiguousName:
            if len(given) != 2 or values:
                raise
            values[at] = expressions.infer(given[at], scope, ListOf(expressions.infer(given[1 - at], scope).type))
        if isinstance(type_ := values[at].type, ListOf):
            item = type_.item
    return [values[at] for at in range(len(given))]


def _matches(actual: Type, wanted: Type, bound: list[Type], scope: Scope) -> bool:
    if wanted == _VARIABLE:
        joined = common(scope.model, actual, bound[0])
        bound[0] = joined or bound[0]
        return joined is not None
    if wanted == _PIECE:
        return isinstance(actual, Member) and bool(scope.model.kinds[actual.kind].zones)
    if isinstance(wanted, ListOf) and isinstance(actual, ListOf):
        return _matches(actual.item, wanted.item, bound, scope)
    return fits(scope.model, actual, wanted)


def _filled(type_: Type, item: Type) -> Type:
    return ListOf(_filled(type_.item, item)) if isinstance(type_, ListOf) else item if type_ == _VARIABLE else type_


def _applied(form: Builtin, values: list[Value], result: Type, scope: Scope) -> Value:
    codes = [value.code for value in values]
    operation = form.operation
    assert operation
    if operation.effect is ops.Effect.READS:
        assert isinstance(values[0].type, Member)
        zones = scope.model.kinds[values[0].type.kind].zones
        return Value(Op(operation, tuple(codes), Access(sum(store.bit for store in zones))), result)
    if form.parameters[-1] == "...":
        return Value(_pairwise(operation, codes), result)
    if operation in (ops.LENGTH, ops.NOT_EMPTY):
        codes = [build.size_only(codes[0])]
    if len(codes) < len(operation.parameters):
        codes.append(Const(_PLACES.get(form.name) or default_of(result)))
    code = build.op(operation, *codes)
    if operation is ops.SUBSETS and isinstance(result, ListOf):
        return build.list_value(code, result)
    return Value(code, result)


def _pairwise(operation: ops.Operation, codes: list[Expr]) -> Expr:
    half = len(codes) // 2
    return (
        build.op(operation, _pairwise(operation, codes[:half]), _pairwise(operation, codes[half:]))
        if half
        else codes[0]
    )
