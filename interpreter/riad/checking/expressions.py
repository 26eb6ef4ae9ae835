"""Checks expressions and lowers them. A wanted type is first a hint, which settles what a name means."""

from __future__ import annotations

from dataclasses import replace

from riad.checking import build, functions, operators, references, steps
from riad.checking.codes import WRONG_TYPE
from riad.checking.context import Scope, Value
from riad.checking.item_use import about_item
from riad.checking.symbols import AmbiguousName
from riad.checking.typing_rules import a, common, fits, is_counted, is_ordered, mismatch
from riad.diagnostics import RulesError, Span
from riad.diagnostics.spelling import ARTICLES
from riad.ir import nodes as ir
from riad.ir import ops
from riad.ir.nodes import Access, Const, Expr, Local
from riad.ir.types import ANYTHING, COST, COUNTED, FLAG, NUMBER, ListOf, Member, Type, ZoneOf
from riad.model import Thing
from riad.model.things import bare
from riad.reading.nodes import Node, Scalar, Sequence
from riad.syntax import tree
from riad.syntax.codes import SYNTAX
from riad.syntax.parser import parse_expression

_MOST_LISTED = 12

A_LIST = ListOf(ANYTHING)


def from_yaml(node: Node, scope: Scope, wanted: Type | None, *, strict: bool = True) -> Value:
    """A YAML value: an expression, or a list of them. Unless `strict`, the wanted type is only a hint."""
    if isinstance(node, Scalar):
        value = _from_scalar(node, replace(scope, origin=node.origin), wanted, strict)
    elif isinstance(node, Sequence):
        item = wanted.item if isinstance(wanted, ListOf) else None
        items = [(from_yaml(each, scope, item, strict=strict), each.span) for each in node.items]
        value = _listed(items, scope)
    else:
        raise RulesError(WRONG_TYPE.at(node.span, "expected a value, but YAML reads this as a mapping"))
    if wanted is None or not strict:
        return value
    if not fits(scope.model, value.type, wanted):
        raise mismatch(scope.model, node.span, value.type, wanted)
    return replace(value, type=wanted)


def _from_scalar(node: Scalar, scope: Scope, wanted: Type | None, strict: bool) -> Value:
    text = node.text.lower()
    scope.context.spend(1, node.span)
    if isinstance(wanted, Member) and text not in scope.names:
        found = scope.context.symbols.every(text, node.origin, Thing, lambda thing: thing.kind.name == wanted.kind)
        if len(found) == 1:
            return references.thing_value(found[0], text, scope)
    if wanted == FLAG and text in ("yes", "no"):
        return Value(Const(text == "yes"), FLAG)
    parsed = scope.context.parsed(parse_expression, node)
    return _as_wanted(parsed, scope, wanted) if strict else infer(parsed, scope, wanted)


def _as_wanted(node: tree.Expression, scope: Scope, wanted: Type | None) -> Value:
    try:
        return infer(node, scope, wanted)
    except AmbiguousName:
        kind = scope.model.kinds.get(wanted.kind) if isinstance(wanted, Member) else None
        if not (kind and isinstance(node, tree.Name)) or node.word.text in (bare(it.entry) for it in kind.members):
            raise
        # None of the things that the name could mean would do, so choosing among them is no help.
        ids = [*dict.fromkeys(bare(each.entry) for each in kind.members)]
        hint = f"there are: {', '.join(ids[:_MOST_LISTED])}" + ", …" * (len(ids) > _MOST_LISTED)
        raise RulesError(WRONG_TYPE.at(node.span, f"there is no {kind.title} `{node.word.text}`", hint)) from None


def check(node: tree.Expression, scope: Scope, wanted: Type) -> Expr:
    value = _as_wanted(node, scope, wanted)
    if not fits(scope.model, value.type, wanted):
        raise mismatch(scope.model, node.span, value.type, wanted)
    return value.code


def infer(node: tree.Expression, scope: Scope, wanted: Type | None = None) -> Value:
    value = _noted(node, scope, wanted)
    return value if isinstance(wanted, ZoneOf) else as_list(value, scope)


def as_list(value: Value, scope: Scope) -> Value:
    """A zone, read as what lies in it."""
    if not isinstance(value.type, ZoneOf):
        return value
    return Value(build.load(zone_slot(value), zone_access(value, scope)), ListOf(Member(value.type.kind)))


def zone_slot(zone: Value) -> Expr:
    """One that comes from a variable or a parameter may be none."""
    return zone.code if zone.access else build.op(ops.SOME_ZONE, zone.code)


def zone_access(zone: Value, scope: Scope) -> Access:
    assert isinstance(zone.type, ZoneOf)
    stores = scope.model.kinds[zone.type.kind].zones
    secret = any(store.visible != "all" for store in stores)
    return zone.access or Access(sum(store.bit for store in stores), None, "owner" if secret else "all")


def zone(node: tree.Expression, scope: Scope) -> tuple[Value, Member]:
    value = _noted(node, scope, ZoneOf(""))
    if not isinstance(value.type, ZoneOf):
        raise mismatch(scope.model, node.span, value.type, "zone")
    return value, Member(value.type.kind)


def items(node: tree.Expression, scope: Scope, name: str = "", item: Type = ANYTHING) -> tuple[Expr, Type]:
    """A list and the type of its items. Its `where` and the like may call the item by `name`, as well as `it`."""
    match node:
        case tree.Where():
            source, type_ = items(node.source, scope, name, item)
            each = Local("it", type_)
            with about_item(node.condition, type_, scope, "it", name):
                condition = check(node.condition, scope.with_local(each, name), FLAG)
            return ir.Mapped(each, source, condition, each), type_
        case tree.Sorted() | tree.Best():
            source, type_ = items(node.source, scope, name, item)
            each = Local("it", type_)
            with about_item(node.key, type_, scope, "it", name):
                key = infer(node.key, scope.with_local(each, name))
                if not is_ordered(key.type):
                    raise mismatch(scope.model, node.key.span, key.type, NUMBER)
            how = node.extreme.text if isinstance(node, tree.Best) else "descending" if node.descending else "ascending"
            return build.op(
                ops.OPERATIONS[how], ir.Mapped(each, source, None, build.op(ops.LIST, key.code, each))
            ), type_
    value = infer(node, scope, ListOf(item))
    if not isinstance(value.type, ListOf):
        raise mismatch(scope.model, node.span, value.type, "list")
    return value.code, value.type.item


def unit(node: tree.Expression, scope: Scope) -> Value:
    value = infer(node, scope, COUNTED)
    if not is_counted(scope.model, value.type):
        raise mismatch(scope.model, node.span, value.type, COUNTED)
    return value


def units(node: tree.Expression, scope: Scope) -> Value:
    """One or more counted things, as a list."""
    value = infer(node, scope, ListOf(COUNTED))
    if is_counted(scope.model, value.type):
        return Value(build.op(ops.LIST, value.code), ListOf(value.type))
    if not fits(scope.model, value.type, ListOf(COUNTED)):
        raise mismatch(scope.model, node.span, value.type, ListOf(COUNTED))
    return value


def pair(left: tree.Expression, right: tree.Expression, scope: Scope, wanted: Type | None) -> tuple[Value, Value]:
    """Two operands of one type, each helping to say what the other's names mean."""
    try:
        one = infer(left, scope, wanted)
    except AmbiguousName:
        other = infer(right, scope, wanted)
        return infer(left, scope, other.type), other
    return one, infer(right, scope, one.type if one.type != A_LIST else wanted)


def text(node: tree.Text, scope: Scope) -> ir.Text:
    values = {part: infer(part, scope) for part in node.parts if not isinstance(part, str)}
    parts = tuple(part if isinstance(part, str) else values[part].type for part in node.parts)
    return ir.Text(parts, tuple(value.code for value in values.values()))


def _noted(node: tree.Expression, scope: Scope, wanted: Type | None) -> Value:
    value = _lower(node, scope, wanted)
    if not scope.context.finished:
        scope.model.checked.note(node, scope.carrier, (value.code, value.type))
    return value


def _lower(node: tree.Expression, scope: Scope, wanted: Type | None) -> Value:
    symbols = scope.context.symbols
    scope.context.spend(1, node.span)
    match node:
        case tree.Number() if isinstance(wanted, Member) and wanted.kind != "player" and _numbered(wanted, scope):
            thing = symbols.member(scope.model.kinds[wanted.kind], node.span.text, node.span, scope.origin)
            return references.thing_value(thing, node.span.text, scope)
        case tree.Number():
            return Value(Const(node.value), NUMBER)
        case tree.Name() | tree.My() | tree.Dot() | tree.Call():
            return references.value_of(references.resolve(node, scope, wanted), scope, node.span)
        case tree.Every():
            kind = symbols.kind(node.word.text, node.word.span, scope.origin)
            if node.member is None:
                return references.members(kind, node.span, scope)
            copies = symbols.member(kind, node.member.text, node.member.span, scope.origin).copies
            return Value(Const(tuple(copy.id for copy in copies)), ListOf(Member(kind.name)))
        case tree.List():
            return _list(node, scope, wanted.item if isinstance(wanted, ListOf) and wanted != A_LIST else None)
        case tree.AnyTrue():
            return functions.call(tree.Word(node.span, "any"), (node.items,), scope, node.span)
        case tree.Negative():
            return Value(build.op(ops.NEGATE, check(node.operand, scope, NUMBER)), NUMBER)
        case tree.Not():
            return Value(build.op(ops.NOT, check(node.operand, scope, FLAG)), FLAG)
        case tree.Binary():
            return operators.binary(node, scope, wanted)
        case tree.Division():
            if node.rounding is None:
                hint = "add `rounded down` or `rounded up`"
                raise RulesError(SYNTAX.at(node.right.span, "a division must say how it rounds", hint))
            operands = check(node.left, scope, NUMBER), check(node.right, scope, NUMBER)
            return Value(build.op(ops.DIVIDE_UP if node.rounding.text == "up" else ops.DIVIDE_DOWN, *operands), NUMBER)
        case tree.Range():
            ends = check(node.low, scope, NUMBER), check(node.high, scope, NUMBER)
            return Value(build.op(ops.NUMBER_RANGE, *ends), ListOf(NUMBER))
        case tree.AmountOf():
            return _amount(node, scope, wanted)
        case tree.AnyOf():
            count = check(node.count, scope, NUMBER)
            return Value(build.op(ops.COST_OF_ANY, units(node.units, scope).code, count), COST)
        case tree.Conditional():
            condition = check(node.condition, scope, FLAG)
            then, otherwise = pair(node.then, node.otherwise, scope, wanted)
            type_ = common(scope.model, then.type, otherwise.type)
            if type_ is None:
                raise mismatch(scope.model, node.otherwise.span, otherwise.type, then.type)
            return Value(build.op(ops.CHOICE, condition, then.code, otherwise.code), type_)
        case tree.Each() | tree.NestedEach():
            fors = [node]
            while isinstance(fors[0], tree.NestedEach):
                fors.insert(0, fors[0].outer)
            assert isinstance(fors[0], tree.Each)
            return _each(fors[0].item, fors, scope, wanted.item if isinstance(wanted, ListOf) else None)
        case tree.Can():
            call = build.lifted(node.span, steps.block((node.step,), replace(scope, sort="action")), scope)
            return Value(ir.Can(call.callee, call.arguments), FLAG)
    code, type_ = items(node, scope, item=wanted.item if isinstance(wanted, ListOf) else ANYTHING)
    return Value(code, ListOf(type_))


def _each(item: tree.Expression, fors: list[tree.Each | tree.NestedEach], scope: Scope, wanted: Type | None) -> Value:
    name = fors[0].word.text
    source, type_ = items(fors[0].source, scope, name)
    each = Local(name, type_)
    if fors[1:]:
        inner = _each(item, fors[1:], scope.with_local(each), wanted)
        assert isinstance(inner.type, ListOf)
        return build.list_value(build.op(ops.FLATTEN, ir.Mapped(each, source, None, inner.code)), inner.type)
    with about_item(item, type_, scope, name):
        value = infer(item, scope.with_local(each), wanted)
    return build.list_value(ir.Mapped(each, source, None, value.code), ListOf(value.type))


def _numbered(kind: Member, scope: Scope) -> bool:
    return any(thing.entry[-1].isdigit() for thing in scope.model.kinds[kind.kind].members)


def _amount(node: tree.AmountOf, scope: Scope, wanted: Type | None) -> Value:
    if node.count.span.text.lower() in ARTICLES:
        infer(node.count, scope)  # `move the tree` reads as a cost, but the article is to blame
    if wanted is not None and wanted not in (COST, ANYTHING):
        message = f"expected an operator such as >=, but found `{node.unit.span.text}`"
        raise RulesError(SYNTAX.at(node.unit.span, message, f"{a(wanted)} is needed here, and this reads as a cost"))
    count = node.count
    if isinstance(count, tree.Binary) and count.operator.text in "+-" and infer(count.left, scope).type == COST:
        # `price + 1 coin` parses as `(price + 1) coin`.
        regrouped = tree.Binary(node.span, count.left, count.operator, tree.AmountOf(node.span, count.right, node.unit))
        return infer(regrouped, scope, COST)
    number, thing = check(count, scope, NUMBER), unit(node.unit, scope).code
    if isinstance(number, Const) and isinstance(thing, Const):
        return Value(build.op(ops.COST_OF_ANY, Const((thing.value,)), number), COST)
    return Value(build.op(ops.COST_OF, thing, number), COST)


def _list(node: tree.List, scope: Scope, item: Type | None) -> Value:
    values: dict[tree.Expression, Value] = {}
    for each in node.items or ():
        try:
            values[each] = infer(each, scope, item)
        except AmbiguousName:
            continue
    hint = item or next((value.type for value in values.values()), None)
    return _listed([(values.get(each) or infer(each, scope, hint), each.span) for each in node.items or ()], scope)


def _listed(values: list[tuple[Value, Span]], scope: Scope) -> Value:
    type_: Type = ANYTHING
    for value, span in values:
        joined = common(scope.model, type_, value.type)
        if joined is None:
            raise mismatch(scope.model, span, value.type, type_)
        type_ = joined
    listed = build.list_value(build.op(ops.LIST, *(value.code for value, _ in values)), ListOf(type_))
    return replace(listed, first_copies=tuple(value.copies[0] for value, _ in values if value.copies))
