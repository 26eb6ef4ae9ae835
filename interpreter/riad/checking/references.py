"""Names, fields, indexes and calls: what a path such as `my hand` or `tile.price` refers to."""

from __future__ import annotations

from dataclasses import dataclass

from riad.checking import board_functions, build, builtin_names, definitions, expressions, functions, indexes
from riad.checking.builtins import BUILTINS
from riad.checking.codes import UNKNOWN_NAME, WRONG_ARGUMENTS, WRONG_TYPE
from riad.checking.context import Scope, Value, constant
from riad.checking.sites import is_step
from riad.checking.typing_rules import a, is_counted, mismatch
from riad.diagnostics import RulesError, Span
from riad.ir import ops
from riad.ir.nodes import Access, Const, Expr, constant_word
from riad.ir.types import ANYTHING, COST, COUNTED, FLAG, NONE, NUMBER, PLAYER, ListOf, Member, Type, ZoneOf
from riad.model import Kind, Site, Store, Thing
from riad.model.things import bare
from riad.syntax import tree

LITERALS = {
    "true": Value(Const(True), FLAG),
    "false": Value(Const(False), FLAG),
    "none": Value(Const(0), NONE),
    "empty": Value(Const(()), ListOf(ANYTHING)),
    "nothing": Value(Const(()), COST),
}


@dataclass(frozen=True)
class Slot:
    """A variable, zone or stock."""

    sort: str
    slot: Expr
    access: Access
    type: Type


@dataclass(frozen=True)
class Invocation:
    """A site with its arguments, the acting player first."""

    site: Site
    arguments: tuple[Expr, ...]


Reference = Value | Slot | Invocation
Arguments = tuple[tree.Expression, ...] | None


def resolve(path: tree.Expression, scope: Scope, wanted: Type | None = None) -> Reference:
    given: Arguments = None
    head = path
    if isinstance(path, tree.Call):
        head, given = path.callee, path.arguments or ()
    match head:
        case tree.Name():
            found = _name(head.word, given, scope, wanted, path.span)
        case tree.My():
            found = _attribute(Value(scope.me, PLAYER), head.word, given, scope, path.span)
        case tree.Dot():
            found = _dotted(head, given, scope, path.span)
        case _:
            with indexes.joined_on_failure(path, scope):
                found = _indexed(expressions.infer(head, scope), given, scope, path.span)
    return found


def value_of(reference: Reference, scope: Scope, span: Span) -> Value:
    match reference:
        case Slot(sort="zone", type=ListOf(item=Member(kind=kind))):
            return Value(reference.slot, ZoneOf(kind), reference.access)
        case Slot():
            return Value(build.load(reference.slot, reference.access), reference.type)
        case Invocation(site=site) if is_step(site):
            message = f"`{bare(site.name)}` is a step, and has no value"
            hint = f"to ask whether it can be done, write `can {span.text}`"
            hint = f"name its result first: `let result = {span.text}`" if site.gives else hint
            raise RulesError(WRONG_TYPE.at(span, message, hint))
        case Invocation():
            return definitions.read(reference.site, reference.arguments, scope, span)
    return reference


def thing_value(thing: Thing, spelling: str, scope: Scope) -> Value:
    if not scope.context.finished:
        scope.context.mentioned.add(thing.id)
    plain = len(thing.copies) > 1 and "#" not in spelling
    return Value(Const(thing.id), Member(thing.kind.name), copies=tuple(t.id for t in thing.copies) if plain else ())


def members(kind: Kind, span: Span, scope: Scope) -> Value:
    scope.context.note_use(kind, span)
    scope.note_meaning(kind, span)
    return Value(build.SEATED if kind.name == "player" else Const(kind.ids), ListOf(Member(kind.name)))


def stock(player: Expr, unit: Value, scope: Scope) -> Slot:
    things = things_meant(unit, scope)
    slot = build.lookup({thing.id: thing.stock_slot for thing in things if thing.stock}, unit.code)
    return Slot(
        "stock",
        build.op(ops.OFFSET, slot, build.seat_offset(player, scope)),
        build.stock_access(things, player),
        NUMBER,
    )


def things_meant(unit: Value, scope: Scope) -> list[Thing]:
    """The counted things that the value may stand for."""
    known = constant_word(unit.code)
    return [scope.model.things[known]] if known else possible_units(unit.type, scope)


def possible_units(type_: Type, scope: Scope) -> list[Thing]:
    return scope.model.kinds[type_.kind].members if isinstance(type_, Member) else build.counted_things(scope.model)


def _local(word: tree.Word, scope: Scope) -> Value:
    value = scope.names[word.text]
    if value is None:
        raise RulesError
    return value


def _name(word: tree.Word, given: Arguments, scope: Scope, wanted: Type | None, span: Span) -> Reference:
    name, symbols, origin = word.text, scope.context.symbols, scope.origin
    symbol = symbols.find(name, word.span, origin, Store) or symbols.find(name, word.span, origin, Site)
    built_in = builtin_names.in_reach(name, scope)
    if name in scope.names:
        local = _local(word, scope)
        if given is None or (isinstance(local.type, ListOf) and not symbol and not built_in):
            return _indexed(local, given, scope, span)
        if local.type == PLAYER or not (symbol or built_in):
            return _indexed(local, given, scope, span)
    if name == "me":
        return _indexed(Value(scope.me, PLAYER), given, scope, span)
    if name == "player_count":
        return _indexed(Value(build.op(ops.LENGTH, build.SEATED), NUMBER), given, scope, span)
    if name in LITERALS:
        return _indexed(LITERALS[name], given, scope, span)
    if given is None and (thing := _thing_wanted(word, scope, wanted)):
        return thing_value(thing, name, scope)
    takes_arguments = isinstance(symbol, Store) or (symbol and (symbol.parameters or not built_in))
    thing_is_meant = wanted and isinstance(symbol, Site) and is_step(symbol) and symbols.every(name, origin, Thing)
    if symbol and not thing_is_meant and (given is None or (takes_arguments and not (built_in and _is_plain(symbol)))):
        return declared(symbol, None, given, scope, span)
    if given is not None and built_in:
        return functions.call(word, given, scope, span)
    kind = symbols.find(name, word.span, origin, Kind)
    if kind and (isinstance(wanted, ListOf) or not symbols.every(name, origin, Thing)):
        return _indexed(members(kind, span, scope), given, scope, span)
    counted = symbols.counted(name, word.span, origin) if wanted == ListOf(COUNTED) else None
    if thing := counted or symbols.find(name, word.span, origin, Thing) or symbols.counted(name, word.span, origin):
        return _indexed(thing_value(thing, name, scope), given, scope, span)
    if name == "it":
        raise RulesError(UNKNOWN_NAME.at(word.span, "`it` stands only after `where`, `sorted by` and `with highest`"))
    known = [*scope.names, *symbols.names((Store, Site, Kind, Thing)), *LITERALS, "me", "player_count"]
    if wanted == COUNTED:
        raise symbols.unknown(
            name, word.span, "counted thing", [*scope.names, *symbols.names(Thing, lambda t: t.stock)]
        )
    raise symbols.unknown(name, word.span, "value or step", [*known, *(BUILTINS if given is not None else ())])


def _is_plain(symbol: Store | Site) -> bool:
    """A plain variable called `count` or `first` leaves the function of that name in reach."""
    return isinstance(symbol, Store) and len(symbol.per) <= symbol.per_player


def _thing_wanted(word: tree.Word, scope: Scope, wanted: Type | None) -> Thing | None:
    symbols = scope.context.symbols
    if isinstance(wanted, Member):
        return symbols.find(word.text, word.span, scope.origin, Thing, lambda thing: thing.kind.name == wanted.kind)
    if wanted == COUNTED:
        return symbols.counted(word.text, word.span, scope.origin)
    return None


def _dotted(path: tree.Dot, given: Arguments, scope: Scope, span: Span) -> Reference:
    symbols, word, origin = scope.context.symbols, path.word, scope.origin
    if isinstance(path.owner, tree.Name):
        owner = path.owner.word
        kind = symbols.find(owner.text, owner.span, origin, Kind)
        parts = [*kind.fields, *(bare(s.name) for s in kind.indexed)] if kind and owner.text in scope.names else []
        if kind and word.text not in parts and symbols.every(word.text, origin, Thing, lambda t: t.kind is kind):
            member = symbols.member(kind, word.text, word.span, origin)
            return _indexed(thing_value(member, word.text, scope), given, scope, span)
        others = [symbols.every(owner.text, origin, sort) for sort in (Store, Site, Thing)]
        if kind and owner.text not in scope.names and not any(others):
            symbols.member(kind, word.text, word.span, origin)
        choice = symbols.find(owner.text, owner.span, origin, Site, lambda site: site.sort == "choice")
        if choice and owner.text not in scope.names and (branch := branch_of(choice, word.text, origin)):
            return declared(branch, None, given, scope, span)
        having = symbols.every(owner.text, origin, Thing, lambda thing: word.text in thing.kind.fields)
        if len(having) == 1 and owner.text not in scope.names and not others[0] and not others[1]:
            return _attribute(thing_value(having[0], owner.text, scope), word, given, scope, span)
    return _attribute(expressions.infer(path.owner, scope), word, given, scope, span)


def branch_of(choice: Site, name: str, origin: str) -> Site | None:
    found = choice.branches.get(f"{origin}/{name}") or choice.branches.get(name)
    return found or next((site for key, site in choice.branches.items() if origin and bare(key) == name), None)


def _attribute(owner: Value, word: tree.Word, given: Arguments, scope: Scope, span: Span) -> Reference:
    if not isinstance(owner.type, Member):
        hint = f"write `x.{word.text} for x in …` for that of each" if isinstance(owner.type, ListOf) else ""
        raise RulesError(WRONG_TYPE.at(word.span, f"{a(owner.type)} has no `{word.text}`", hint))
    symbols, name, origin = scope.context.symbols, word.text, scope.origin
    kind = scope.model.kinds[owner.type.kind]
    is_player = kind.name == "player"

    def belongs(site: Site) -> bool:
        return not is_step(site) and (is_player or [p.type for p in site.parameters[:1]] == [owner.type])

    if name in kind.fields:
        return declared(kind.fields[name], owner, given, scope, span)
    if is_player and name in scope.names and is_counted(scope.model, _local(word, scope).type):
        return stock(owner.code, _local(word, scope), scope)
    store = symbols.find(name, word.span, origin, Store, lambda store: kind in store.per)
    if symbol := store or symbols.find(name, word.span, origin, Site, belongs):
        return declared(symbol, owner, given, scope, span)
    if board_functions.is_attribute(kind, name):
        is_index = all(len(form.parameters) == 1 for form in BUILTINS[name])
        found = board_functions.call(name, owner, () if is_index else given or (), scope, span)
        return _indexed(found, given if is_index else None, scope, span)
    if is_player and name == "number":
        return Value(owner.code, NUMBER)
    if is_player and (thing := symbols.counted(name, word.span, origin)):
        scope.note_meaning(thing, span)
        return stock(owner.code, constant(thing), scope)
    known = [*kind.fields, *(bare(store.name) for store in kind.indexed), *symbols.names(Site, belongs)]
    if is_player:
        known += ["number", *symbols.names(Thing, lambda thing: thing.stock)]
    raise symbols.unknown(name, word.span, f"part of {a(owner.type)}", known)


def declared(symbol: Store | Site, owner: Value | None, given: Arguments, scope: Scope, span: Span) -> Reference:
    """Matches the owner and the arguments with what a store is `per`, or with a site's parameters."""
    scope.context.note_use(symbol, span)
    scope.note_meaning(symbol, span)
    if isinstance(symbol, Store):
        wanted: list[Type] = [Member(kind.name) for kind in symbol.per]
    else:
        wanted = [PLAYER, *(parameter.type for parameter in symbol.parameters)]
    codes: list[Expr | None] = [None] * len(wanted)
    arguments = list(given or ())
    acting = 0 if isinstance(symbol, Site) else len(wanted) - 1 if symbol.per_player else None
    if owner:
        takes_it = isinstance(symbol, Site) and wanted[1:2] == [owner.type] and len(arguments) == len(wanted) - 2
        at = 1 if takes_it else acting if owner.type == PLAYER and acting is not None else wanted.index(owner.type)
        codes[at] = owner.code if at != 0 or isinstance(symbol, Store) else build.seat_offset(owner.code, scope)
    whole = isinstance(symbol, Store) and len(arguments) == codes.count(None) and symbol.type != ListOf(NUMBER)
    if acting is not None and codes[acting] is None and not (whole and _is_player(arguments[-1:], scope)):
        codes[acting] = scope.me
    missing = [at for at, code in enumerate(codes) if code is None]
    extra = arguments[len(missing) :]
    is_list = isinstance(symbol.type, ListOf) if isinstance(symbol, Store) else not is_step(symbol) and not missing
    if len(arguments) < len(missing) or (extra and not (is_list and len(extra) == 1)):
        needs = " and ".join(a(wanted[at]) for at in missing) or "no arguments"
        message = f"`{bare(symbol.name)}` takes {needs}, and is given {len(arguments) or 'none'}"
        raise RulesError(WRONG_ARGUMENTS.at(span, message, related=[(symbol.span, "declared here")]))
    for at, argument in zip(missing, arguments, strict=False):
        codes[at] = expressions.check(argument, scope, wanted[at])
    index = tuple(code for code in codes if code is not None)
    found: Reference
    if isinstance(symbol, Store):
        found = Slot(symbol.sort, *build.slot_in(symbol, index, scope), symbol.type)
    else:
        found = Invocation(symbol, index)
    return _indexed(value_of(found, scope, span), tuple(extra), scope, span) if extra else found


def _is_player(arguments: list[tree.Expression], scope: Scope) -> bool:
    return bool(arguments) and expressions.infer(arguments[0], scope, PLAYER).type == PLAYER


def _indexed(value: Value, given: Arguments, scope: Scope, span: Span) -> Reference:
    if given is None:
        return value
    value = expressions.as_list(value, scope)
    if len(given) == 1 and value.type == PLAYER:
        return stock(value.code, expressions.unit(given[0], scope), scope)
    if len(given) == 1 and isinstance(value.type, ListOf):
        return Value(build.op(ops.ITEM_AT, value.code, expressions.check(given[0], scope, NUMBER)), value.type.item)
    raise mismatch(scope.model, span, value.type, "list, with one index")
