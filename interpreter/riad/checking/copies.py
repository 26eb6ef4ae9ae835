"""Components with copies. The plain name means the first copy, and only `is` and `NAME in …` let it match them all."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple
from weakref import WeakKeyDictionary

from riad.checking import build, builtin_names
from riad.checking.codes import FIRST_COPY_ONLY
from riad.checking.context import Context, Scope, Value
from riad.checking.sites import is_step
from riad.checking.typing_rules import is_counted, mismatch
from riad.diagnostics import RulesError, Span
from riad.ir import nodes as ir
from riad.ir.types import ANYTHING, NONE, ListOf, Member, Type
from riad.model import Kind, Site, Thing
from riad.model.things import bare
from riad.reading.nodes import Scalar
from riad.syntax import tree
from riad.syntax.parser import parse_expression

FUNCTIONS = ("names", "name_of")
# The built-ins that look for an item in a list, and which argument the list is. The item is the other of the first two.
_SEARCHES = {"count": 0, "rotate": 0, "position": 1, "step": 1, "next": 1, "previous": 1}


class _Written(NamedTuple):
    """Of a declaration: the ids that its plain names stand for, and whether it calls `names` or `name_of`."""

    first_copies: list[int]
    goes_by_name: bool


_already_read: WeakKeyDictionary[Context, dict[object, _Written]] = WeakKeyDictionary()


def first_copies(value: Value, span: Span, scope: Scope, *, of_list: bool) -> Value:
    """Lowers `names` and `name_of`."""
    item = value.type.item if of_list and isinstance(value.type, ListOf) else value.type
    if item in (ANYTHING, NONE) or is_counted(scope.model, item):
        return value
    if not isinstance(item, Member):
        raise mismatch(scope.model, span, value.type, "list of components" if of_list else "component")
    kind = scope.model.kinds[item.kind]
    if not scope.context.finished:
        scope.context.mentioned.update(kind.ids)  # their names now tell interchangeable members apart
    table = {0: 0} | {thing.id: thing.copies[0].id for thing in kind.members}
    if not of_list:
        return Value(build.lookup(table, value.code), item)
    each = ir.Local("it", item)
    return Value(ir.Mapped(each, value.code, None, build.lookup(table, each)), value.type)


def check_search(name: str, given: tuple[tree.Expression, ...], values: list[Value], scope: Scope) -> None:
    """Warns of `count(hand, silver)` and its like."""
    if name not in _SEARCHES or len(given) < 2:
        return
    at = _SEARCHES[name]
    items, item, type_ = given[at], given[1 - at], values[at].type
    matching, hint = f"{_shown(items)} where it is {_shown(item)}", ""
    if values[1 - at].copies and name != "position":
        hint = f"write `count({matching})`" if name == "count" else f"write `first({matching})` in its place"
    _check(item, items, type_, scope, hint or _by_name("names", items))
    _check(items, item, type_, scope, _by_name("name_of", item))


def check_match(node: tree.Binary, left: Type, right: Type, scope: Scope) -> None:
    """Warns of a comparison or an `in` that goes by single copies."""
    for one, other, type_ in ((node.left, node.right, right), (node.right, node.left, left)):
        _check(one, other, type_, scope, _by_name("names" if isinstance(type_, ListOf) else "name_of", other))


def check_removal(taken: tree.Expression, source: tree.Expression | None, type_: Type, scope: Scope) -> None:
    """Warns of `hand - silver`, and of `subtract`, which has no `source` to look at."""
    if not isinstance(type_, ListOf):
        return
    if things := _plain_names(taken, type_, scope):
        every = " + ".join(map(_every_copy, things))
        _check(taken, source, type_, scope, f"to take away every copy, write `{f'({every})' if things[1:] else every}`")
    elif source and isinstance(taken, tree.List | tree.Name | tree.My | tree.Dot):
        _check(source, taken, type_, scope, "to go by name, put what is taken away in `names(…)` or `name_of(…)`")


def _check(node: tree.Expression, other: tree.Expression | None, type_: Type, scope: Scope, hint: str) -> None:
    """`node` may hold plain names. That is sound where `other` holds only first copies too."""
    things = _plain_names(node, type_, scope)
    if not things or (other and (_goes_by_name(other, scope) or _plain_names(other, type_, scope))):
        return
    if other and _declared(other, things[0].kind, scope).goes_by_name:
        return
    message = f"here `{bare(things[0].entry)}` matches only the first of its {len(things[0].copies)} copies"
    scope.context.report.add(FIRST_COPY_ONLY.at(node.span, message, hint))


def _by_name(function: str, node: tree.Expression) -> str:
    return f"to match every copy, write `{function}({_shown(node)})` in place of `{_shown(node)}`"


def _shown(node: tree.Expression) -> str:
    return " ".join(node.span.text.split())


def _every_copy(thing: Thing) -> str:
    name = bare(thing.entry)
    return f"every {bare(thing.kind.name)}.{name if name.isidentifier() or name.isdigit() else repr(name)}"


def _goes_by_name(node: tree.Expression, scope: Scope) -> bool:
    """Whether it calls `names` or `name_of`."""
    called = (each.callee for each in tree.walk(node) if isinstance(each, tree.Call))
    words = (each.word.text for each in called if isinstance(each, tree.Name))
    return any(word in FUNCTIONS and builtin_names.in_reach(word, scope) for word in words)


def _plain_names(node: tree.Expression, type_: Type, scope: Scope) -> list[Thing]:
    """The components with copies that the expression gives by their plain names."""
    item = type_.item if isinstance(type_, ListOf) else type_
    if scope.context.finished or not isinstance(item, Member) or item.kind == "player":
        return []
    kind, found = scope.model.kinds[item.kind], []
    for leaf in _leaves(node):
        if isinstance(leaf, tree.Name) and leaf.word.text in scope.names:
            local = scope.names[leaf.word.text]
            found += [scope.model.things[id_] for id_ in (local.copies[:1] + local.first_copies if local else ())]
        elif named := _named(leaf, kind, scope.origin, scope):
            found += named
        else:
            found += [scope.model.things[id_] for id_ in _declared(leaf, kind, scope).first_copies]
    return [thing for thing in dict.fromkeys(found) if len(thing.copies) > 1]


def _leaves(node: tree.Expression) -> Iterator[tree.Expression]:
    match node:
        case tree.List():
            for item in node.items or ():
                yield from _leaves(item)
        case (
            tree.Conditional(then=one, otherwise=other)
            | tree.Binary(left=one, operator=tree.Word(text="+"), right=other)
        ):
            yield from _leaves(one)
            yield from _leaves(other)
        case _:
            yield node


def _named(node: tree.Expression, kind: Kind, origin: str, scope: Scope) -> list[Thing]:
    match node:
        case tree.Number():
            name = node.span.text
        case tree.Name():
            name = node.word.text
        case tree.Dot(owner=tree.Name(word=owner)) if owner.text == bare(kind.name):
            name = node.word.text
        case _:
            return []
    return [] if "#" in name else scope.context.symbols.every(name, origin, Thing, lambda thing: thing.kind is kind)


def _declared(node: tree.Expression, kind: Kind, scope: Scope) -> _Written:
    """What is written for the value or field that the expression reads."""
    head = node.callee if isinstance(node, tree.Call) else node
    if not isinstance(head, tree.Name | tree.My | tree.Dot) or _is_local(head, scope):
        return _Written([], False)
    name, is_field = head.word.text, isinstance(head, tree.Dot)
    known, key = _already_read.setdefault(scope.context, {}), (name, is_field, kind.name, scope.origin)
    if key not in known:
        sites = scope.context.symbols.every(name, scope.origin, Site, lambda site: site.sort in ("value", "option"))
        texts = [text for site in sites for text in site.node.scalars("is" if site.sort == "value" else "default")]
        for owner in scope.model.kinds.values() if is_field else ():
            if name in owner.fields and not is_step(owner.fields[name]):
                texts += [text for thing in owner.members for text in thing.node.scalars(name)]
        trees = [(parsed, text.origin) for text in dict.fromkeys(texts) if (parsed := _parsed(text))]
        named = (_named(leaf, kind, origin, scope) for parsed, origin in trees for leaf in _leaves(parsed))
        ids = list(dict.fromkeys(thing.id for things in named for thing in things if len(thing.copies) > 1))
        known[key] = _Written(ids, any(_goes_by_name(parsed, scope) for parsed, _ in trees))
    return known[key]


def _is_local(node: tree.Expression, scope: Scope) -> bool:
    return isinstance(node, tree.Name) and node.word.text in scope.names


def _parsed(text: Scalar) -> tree.Expression | None:
    """A text with `{parts}` has yet to be filled in, and a faulty one is reported where it is declared."""
    if "{" not in text.text:
        with suppress(RulesError):
            return parse_expression(text)
    return None
