"""Declares everything that can be called or hooked, with its parameters."""

from __future__ import annotations

from riad.checking.codes import BAD_DECLARATION, NAME_CLASH, UNKNOWN_FIELD
from riad.checking.context import Context
from riad.checking.typing_rules import FIXED_WORDS, read_parameters, read_type
from riad.composition.shapes import COMPONENT_KEYS, MARK_SORTS, YIELDING_KEYS
from riad.diagnostics import RulesError, Span, did_you_mean
from riad.ir.nodes import Local, Sort
from riad.ir.types import ACTION, EFFECT, INTERNAL, NUMBER, Member, Type
from riad.model import Kind, Parameter, Site, Store
from riad.model.things import bare
from riad.reading.nodes import Mapping
from riad.syntax.parser import Start, leading_keywords

_SECTIONS = {
    "options": "option",
    "values": "value",
    "tables": "table",
    "phases": "phase",
    "actions": "action",
    "procedures": "procedure",
    "choices": "choice",
}
_ROUTINE_SORTS: dict[str, Sort] = {"phase": "phase", "action": "action", "branch": "action", "choice": "action"}


def is_step(site: Site) -> bool:
    return site.routine.sort != "function"


def add_site(
    context: Context,
    name: str,
    sort: str,
    span: Span,
    node: Mapping,
    parameters: tuple[Parameter, ...],
    result: Type | None = None,
) -> Site:
    if sort in ("option", "value", "table", "field"):
        routine_sort: Sort = "action" if result == ACTION else "procedure" if result == EFFECT else "function"
    else:
        routine_sort = _ROUTINE_SORTS.get(sort, "procedure")
    routine = context.routine(name, routine_sort, span, *(Local(each.name, each.type) for each in parameters))
    site = Site(name, sort, span, node, parameters, routine, result)
    context.model.sites[name if sort != "field" else f"field {name}"] = site
    return site


def declare_sites(context: Context, tree: Mapping) -> None:
    for store in context.model.stores:
        if store.sort != "stock":
            with context.recovering():
                _claim(context, store)
    for section, sort in _SECTIONS.items():
        for name, key, node in tree.mapping(section).mappings():
            with context.recovering():
                parameters = _keys(context, node) if sort == "table" else read_parameters(context, node.scalar("takes"))
                written = node.scalar("type")
                result = read_type(context, written, steps_allowed=sort == "table") if written else None
                site = add_site(context, name, sort, key.span, node, parameters, result)
                if gives := node.scalar("gives"):
                    site.gives = read_type(context, gives)
                context.symbols.add(site)
                for option, option_key, entry in node.mapping("options").mappings():
                    branch = add_site(context, f"{name}.{option}", "branch", option_key.span, entry, parameters)
                    site.branches[option] = branch
                _claim(context, site)
    for kind in context.model.kinds.values():
        _declare_fields(context, kind)
    amount = (Parameter("amount", NUMBER), Parameter("", INTERNAL))  # the second is the reason for points
    for thing in context.model.things.values():
        for verb in ("gain", "lose", "pay") if thing.stock else ():
            add_site(context, f"{verb} {thing.label}", verb, thing.span, Mapping(thing.span), amount).subject = thing


def _claim(context: Context, symbol: Site | Store) -> None:
    """Steps and values are looked up apart, so one of each may share a name only across modules."""
    name = bare(symbol.name)
    start: Start = "steps" if isinstance(symbol, Site) and is_step(symbol) else "expression"
    if name == "it" or name in FIXED_WORDS or name in leading_keywords(start):
        raise RulesError(NAME_CLASH.at(symbol.span, f"`{name}` is a word of the language", "choose another name"))
    every = context.symbols.every
    twins: list[Site | Store] = [*every(symbol.name, "*", Site), *every(symbol.name, "*", Store)]
    for twin in twins:
        if twin is not symbol and twin.name == symbol.name:
            message = f"`{name}` is declared both as {twin.sort} and as {symbol.sort}"
            raise RulesError(NAME_CLASH.at(symbol.span, message, related=[(twin.span, "the other")]))


def _keys(context: Context, node: Mapping) -> tuple[Parameter, ...]:
    keys = []
    for written in node.scalars("by"):
        name = written.text.lower()
        numeric = name in ("number", "player_count")
        keys.append(
            Parameter(
                name, NUMBER if numeric else Member(context.symbols.kind(name, written.span, written.origin).name)
            )
        )
    if len(keys) == 2 and keys[0].name == keys[1].name:
        return Parameter("row", keys[0].type), Parameter("column", keys[1].type)
    return tuple(keys)


def _declare_fields(context: Context, kind: Kind) -> None:
    declared = kind.node.mapping("fields")
    for name, key, node in declared.mappings():
        with context.recovering():
            own = Parameter(bare(kind.name), Member(kind.name))
            parameters = (own, *read_parameters(context, node.scalar("takes")))
            type_ = read_type(context, node.scalars("type")[0], steps_allowed=True)
            if kind.counted and name == "limit" and (type_ != NUMBER or len(parameters) > 1):
                raise RulesError(BAD_DECLARATION.at(key.span, "the `limit` of a counted kind is a plain number field"))
            kind.fields[name] = add_site(context, f"{kind.name}.{name}", "field", key.span, node, parameters, type_)
    backs = {thing.back: ("rules", "title", "text", "about", "look") for thing in kind.members if thing.back}
    fronts = {thing.node: (*COMPONENT_KEYS, *YIELDING_KEYS, *["back"] * bool(thing.back)) for thing in kind.members}
    for node, own_keys in (fronts | backs).items():
        for name, key in node.keys.items():
            if name not in declared.entries and name not in own_keys:
                hint = did_you_mean(
                    name, [*declared.entries, *COMPONENT_KEYS, *YIELDING_KEYS, *MARK_SORTS, "only_with"]
                )
                hint = hint or f"its fields are: {', '.join(declared.entries) or 'none'}"
                context.report.add(UNKNOWN_FIELD.at(key.span, f"{kind.title} has no field `{name}`", hint))
