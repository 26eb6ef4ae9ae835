"""Reading types, and which types go together."""

from __future__ import annotations

from riad.checking.codes import NAME_CLASH, UNKNOWN_NAME, WRONG_TYPE
from riad.checking.context import Context
from riad.diagnostics import RulesError, Span
from riad.ir.types import (
    ACTION,
    ANYTHING,
    COST,
    COUNTED,
    EFFECT,
    FLAG,
    NONE,
    NUMBER,
    ListOf,
    Member,
    Type,
    ZoneOf,
)
from riad.model import Kind, Model, Parameter
from riad.reading.nodes import Scalar
from riad.syntax import tree
from riad.syntax.parser import parse_parameters, parse_type

_BASIC = {type_.name: type_ for type_ in (NUMBER, FLAG, COST, COUNTED, EFFECT, ACTION)}
FIXED_WORDS = frozenset({"me", "this", "true", "false", "none", "empty", "nothing", "original", "player_count"})


def check_free(word: tree.Word) -> None:
    """Refuses to let a step or parameter give one of the language's own names another meaning."""
    if word.text in FIXED_WORDS:
        raise RulesError(NAME_CLASH.at(word.span, f"`{word.text}` is a word of the language", "choose another name"))


def read_type(context: Context, scalar: Scalar, *, steps_allowed: bool = False) -> Type:
    return _type(context, parse_type(scalar), scalar.origin, steps_allowed)


def read_parameters(context: Context, scalar: Scalar | None) -> tuple[Parameter, ...]:
    parameters: list[Parameter] = []
    for written in parse_parameters(scalar) if scalar else ():
        assert scalar
        name = written.word.text
        check_free(written.word)
        if any(earlier.name == name for earlier in parameters):
            raise RulesError(NAME_CLASH.at(written.word.span, f"there are two parameters called `{name}`"))
        if written.type:
            parameters.append(Parameter(name, _type(context, written.type, scalar.origin, False)))
        elif kind := context.symbols.find(name, written.span, scalar.origin, Kind):
            parameters.append(Parameter(name, Member(kind.name)))
        else:
            message = f"`{name}` isn't a kind, so it needs a type"
            raise RulesError(UNKNOWN_NAME.at(written.span, message, f"write `{name} as number`, say"))
    return tuple(parameters)


def _type(context: Context, written: tree.Type, origin: str, steps_allowed: bool) -> Type:
    name, span = written.word.text, written.word.span
    if name == "list" and written.item:
        return ListOf(_type(context, written.item, origin, False))
    if name == "zone" and written.item:
        return ZoneOf(context.symbols.kind(written.item.word.text, written.item.span, origin).name)
    if not written.item and (kind := context.symbols.find(name, span, origin, Kind)):
        return Member(kind.name)
    if written.item or name not in _BASIC:
        raise context.symbols.unknown(name, span, "type", [*_BASIC, "list", "zone", *context.symbols.names(Kind)])
    if _BASIC[name] in (EFFECT, ACTION) and not steps_allowed:
        raise RulesError(WRONG_TYPE.at(span, f"only a field or a table can hold an {name}"))
    return _BASIC[name]


def is_counted(model: Model, type_: Type) -> bool:
    return type_ == COUNTED or (isinstance(type_, Member) and model.kinds[type_.kind].counted)


def fits(model: Model, actual: Type, wanted: Type) -> bool:
    if actual in (wanted, ANYTHING):
        return True
    if isinstance(actual, ListOf) and isinstance(wanted, ListOf):
        return fits(model, actual.item, wanted.item)
    if actual == NONE:
        return isinstance(wanted, Member) or wanted == COUNTED
    return wanted == COUNTED and is_counted(model, actual)


def common(model: Model, one: Type, other: Type) -> Type | None:
    """The narrowest type that both fit."""
    if fits(model, one, other):
        return other
    if fits(model, other, one):
        return one
    if isinstance(one, ListOf) and isinstance(other, ListOf):
        item = common(model, one.item, other.item)
        return ListOf(item) if item else None
    return COUNTED if is_counted(model, one) and is_counted(model, other) else None


def is_ordered(type_: Type) -> bool:
    return is_ordered(type_.item) if isinstance(type_, ListOf) else type_ in (NUMBER, FLAG, ANYTHING)


def a(type_: Type | str) -> str:
    words = "condition" if type_ == FLAG else "counted thing" if type_ == COUNTED else str(type_)
    return "`none`" if type_ == NONE else f"{'an' if words[0] in 'aeiou' else 'a'} {words}"


def mismatch(model: Model, span: Span, actual: Type, wanted: Type | str) -> RulesError:
    text = span.text if len(span.text) < 40 and "\n" not in span.text else "…"
    hint = ""
    if wanted == NUMBER and is_counted(model, actual):
        hint = f"for the player's stock, write `my {text}`" if text.isidentifier() else f"the stock is `me[{text}]`"
    elif wanted == NUMBER and isinstance(actual, ListOf):
        hint = f"write `count({text})`"
    elif wanted == COST and actual == NUMBER:
        hint = f"say of what: `{text} points`" if text != "0" else "write `nothing`"
    elif wanted == COST and is_counted(model, actual):
        hint = f"say how many: `1 {text}`"
    elif wanted == COUNTED and actual == NUMBER and text.isidentifier():
        hint = f"change a variable with `add 1 to my {text}`; to gain and pay it, declare a kind with `counted: true`"
    elif (
        isinstance(wanted, Member)
        and wanted.kind in model.kinds
        and text in (it.entry for it in model.kinds[wanted.kind].members)
    ):
        hint = f"another `{text}` hides that one here; write `{wanted.kind}.{text}`"
    elif wanted == FLAG and actual != NONE:
        test = "> 0" if actual == NUMBER else "is not empty" if isinstance(actual, ListOf) else "is not none"
        hint = f"write `{text} {test}`"
    return RulesError(WRONG_TYPE.at(span, f"expected {a(wanted)}, but `{text}` is {a(actual)}", hint))
