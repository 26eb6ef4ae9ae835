"""Lowers values, options, fields and tables. Each is lowered when first read, so that its type is known."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from riad.checking import build, expressions, modifiers, sides, steps, wrapping
from riad.checking.codes import CIRCULAR_VALUE, MISSING_FIELD, MISSING_ROW, WRONG_TYPE
from riad.checking.context import Context, Scope, Value, constant, locals_for, scope_of
from riad.checking.patterns import filled_node
from riad.checking.sites import is_step
from riad.checking.typing_rules import a
from riad.composition.shapes import COMPONENT_KEYS, YIELDING_KEYS
from riad.diagnostics import RulesError, Span
from riad.ir import nodes as ir
from riad.ir import ops
from riad.ir.nodes import Const, Expr, Local, Routine
from riad.ir.types import ACTION, NUMBER, Member
from riad.ir.values import Table
from riad.model import Site, Thing, Traced
from riad.model.game import Cell
from riad.model.things import Figure, bare
from riad.reading.nodes import Mapping, Node, Scalar, Sequence
from riad.syntax.codes import MAX_NUMBER, TOO_COMPLEX

_OTHERWISE = "otherwise"  # the key of a table's default


@dataclass(frozen=True)
class _Cell:
    key: Any
    node: Node | Thing | Figure
    thing: Thing | None = None


def read(site: Site, arguments: tuple[Expr, ...], scope: Scope, span: Span) -> Value:
    """Reads a value, option, field or table. What is constant and has no modifiers costs no call."""
    context = scope.context
    if site in context.in_progress and site.result is None:
        path = " → ".join(each.name for each in [*context.in_progress[context.in_progress.index(site) :], site])
        raise RulesError(CIRCULAR_VALUE.at(span, f"`{site.name}` depends on itself: {path}"))
    body = None if site in context.in_progress else lowered(context, site)
    if site.result is None:
        raise RulesError
    if not site.hooks and isinstance(body, Const):
        return Value(body, site.result)
    if not site.hooks and isinstance(body, dict) and (code := _picked(site, body, arguments, direct=True)):
        return Value(code, site.result)
    return Value(ir.Apply(site.routine, arguments), site.result)


def lowered(context: Context, site: Site) -> Expr | dict[Any, Const | Routine] | None:
    if site not in context.bodies:
        if len(context.in_progress) > 40:
            raise RulesError(TOO_COMPLEX.at(site.span, "values are defined through more than 40 others"))
        body: Any = None
        context.in_progress.append(site)
        with context.recovering():
            body = _formula(context, site) if site.sort in ("value", "option") else _cells(context, site)
        context.in_progress.pop()
        context.bodies[site] = body
    return context.bodies[site]


def define(context: Context, site: Site) -> None:
    body, span, routine = lowered(context, site), site.span, site.routine
    if body is None or site.result is None:
        return
    if is_step(site):
        assert isinstance(body, dict)
        core = context.routine(site.name, routine.sort, span, *locals_for(site))
        inline, core_body = ((_running(site, body, each.parameters),) for each in (routine, core))
        routine.body = wrapping.wrapped(context, site, inline, core, core_body)
        return
    code = body if isinstance(body, Expr) else _picked(site, body, routine.parameters, direct=False)
    assert code is not None
    if not site.hooks:
        routine.body = (ir.Return(span, code),)
        return
    value = Local("value", site.result)
    changes = modifiers.changes(value, site.hooks, site.name, scope_of(context, site, routine))
    routine.body = (ir.Let(span, value, code), *changes, ir.Return(span, value))


def _formula(context: Context, site: Site) -> Expr:
    node = site.node.entries["is" if site.sort == "value" else "default"]
    value = expressions.from_yaml(node, scope_of(context, site, site.routine), site.result)
    site.result, number = value.type, ir.constant_word(value.code)
    site.plain = value.code if isinstance(value.code, Const) else None
    for key, sign in (("min", 1), ("max", -1)):
        if (bound := site.node.entries.get(key)) is not None:
            limit = ir.constant_word(expressions.from_yaml(bound, scope_of(context, site, site.routine), NUMBER).code)
            if value.type != NUMBER:
                raise RulesError(WRONG_TYPE.at(node.span, f"`{bare(site.name)}` is a number"))
            if limit is not None and number is not None and sign * (number - limit) < 0:
                message = f"`{bare(site.name)}` is at {'least' if sign > 0 else 'most'} {limit}"
                raise RulesError(WRONG_TYPE.at(node.span, message, related=[(bound.span, "the bound")]))
    return value.code


def _key(site: Site, arguments: tuple[Expr, ...]) -> Expr:
    return arguments[1] if site.sort == "field" or len(arguments) == 2 else build.op(ops.LIST, *arguments[1:])


def _picked(site: Site, cells: dict[Any, Const | Routine], arguments: tuple[Expr, ...], *, direct: bool) -> Expr | None:
    """The cell for these arguments. Unless it is `direct`, code may use an argument twice."""
    key = _key(site, arguments)
    if isinstance(key, Const) and key.value in cells and _OTHERWISE not in cells:
        cell = cells[key.value]
        return cell if isinstance(cell, Const) else ir.Apply(cell, arguments)
    if site.constants is None:
        constants = {key: cell.value for key, cell in cells.items() if isinstance(cell, Const)}
        default = constants.pop(_OTHERWISE, None)
        site.constants = Table(constants, default)
    field = site.name if site.sort == "field" else ""
    if len(site.constants) + (site.constants.default is not None) == len(cells):
        return ir.Lookup(site.constants, key, field)
    if direct:
        return None
    routines = {each: cell if isinstance(cell, Routine) else _giving(site, each, cell) for each, cell in cells.items()}
    return ir.Apply(_selected(site, routines, key), arguments)


def _giving(site: Site, key: Any, cell: Const) -> Routine:
    """A field's constant is still looked up, so that coverage sees whose field was read."""
    value = ir.Lookup(site.constants, Const(key), site.name) if site.constants and site.sort == "field" else cell
    return replace(site.routine, body=(ir.Return(site.span, value),))


def _selected(site: Site, cells: dict[Any, Routine], key: Expr) -> ir.Select:
    """With several keys or a default, the cells go by their numbers."""
    if all(isinstance(each, int) for each in cells):
        return ir.Select(key, cells)
    numbers = {each: at for at, each in enumerate(cells)}
    default = numbers.pop(_OTHERWISE, None)
    return ir.Select(ir.Lookup(Table(numbers, default), key), dict(enumerate(cells.values())))


def _running(site: Site, cells: dict[Any, Any], arguments: tuple[Expr, ...]) -> ir.Stmt:
    return ir.Call(site.span, _selected(site, cells, _key(site, arguments)), arguments)


def _cells(context: Context, site: Site) -> dict[Any, Const | Routine]:
    cells: dict[Any, Const | Routine] = {}
    listed = _field_cells(context, site) if site.sort == "field" else _table_cells(context, site)
    for cell in listed:
        with context.recovering():
            if not isinstance(cell.node, Thing | Figure):
                cells[cell.key] = _cell(context, site, cell, cell.node, context.model.cells)
            elif isinstance((filler := constant(cell.node)).code, Const) and filler.type == site.result:
                assert cell.thing
                cells[cell.key] = filler.code
                context.model.cells[site, cell.thing] = None, filler.code
            else:
                raise RulesError(WRONG_TYPE.at(site.span, f"`for_each` fills this field with {a(filler.type)}"))
            if cell.thing and cell.thing.back and (back := cell.thing.back.entries.get(site.name.rpartition(".")[2])):
                turned = _cell(context, site, cell, back, context.model.backs)
                cells[cell.key] = _by_side(context, site, cell.thing, cells[cell.key], turned)
    return cells


def _by_side(context: Context, site: Site, thing: Thing, *faces: Const | Routine) -> Routine:
    routine = context.routine(thing.label, site.routine.sort, span := thing.node.keys["back"].span, *locals_for(site))
    flipped, given = sides.is_flipped(thing, scope_of(context, site, routine, thing.label)), routine.parameters

    def steps_of(face: Const | Routine) -> ir.Block:
        if isinstance(face, Routine) and is_step(site):
            return (ir.Call(span, face, given),)
        return (ir.Return(span, face if isinstance(face, Const) else ir.Apply(face, given)),)

    routine.body = (ir.If(span, flipped, steps_of(faces[1]), steps_of(faces[0])),)
    return routine


def _cell(
    context: Context, site: Site, cell: _Cell, node: Node, kept: dict[tuple[Site, Thing], Cell]
) -> Const | Routine:
    filled = filled_node(node, cell.thing)
    checked = _checked(context, site, cell.thing, filled, is_default=node is site.node.entries.get("default"))
    if cell.thing:
        kept[site, cell.thing] = filled, checked
    return checked


def _checked(context: Context, site: Site, thing: Thing | None, node: Node, *, is_default: bool) -> Const | Routine:
    span = node.span
    owner = thing.label if thing else site.name
    routine = Routine(owner, site.routine.sort, span, (Local("me", site.routine.me.type), *locals_for(site)))
    scope = scope_of(context, site, routine, owner).carried_by(thing)
    for name, filler in thing.filled.items() if thing else ():
        scope = scope.binding(name, constant(filler))
    traced = Traced(f"{owner}.{site.name.rpartition('.')[2]}" if thing else owner, span, thing)
    note = ir.Note(span, "rule" if is_step(site) else "formula", routine.me, ir.Text(()), traced)
    if is_step(site):
        acting = replace(scope, sort="action")
        body = steps.from_yaml(node, acting)
        own = bool(body) and not is_default
        body = (note, *body) if body else ()
        # Every cell of an action begins a head, so that a caller needn't know which one it runs.
        routine.body = (build.seal(span), *body) if site.result == ACTION else build.attempt(span, body, (), acting)
    else:
        code = expressions.from_yaml(node, scope, site.result).code
        if isinstance(code, Const):
            return code
        own = not is_default
        routine.body = (note, ir.Return(span, code))
    context.model.add_routine(routine)
    if own:
        context.model.traced.append(traced)
    return routine


def _field_cells(context: Context, site: Site) -> Iterator[_Cell]:
    kind_name, _, name = site.name.rpartition(".")
    kind = context.model.kinds[kind_name]
    for thing in kind.members:
        node = thing.node.entries.get(name) or thing.filled.get(name)
        node = node or site.node.entries.get("default")
        absent = node is None or (isinstance(node, Scalar) and node.text.lower() == "none")
        if kind.counted and name == "limit" and absent:
            yield _Cell(thing.id, Scalar(str(MAX_NUMBER), thing.span), thing)
        elif node:
            yield _Cell(thing.id, node, thing)
        elif set(thing.node.entries) <= {*kind.fields, *COMPONENT_KEYS, *YIELDING_KEYS, "back"}:
            message = f"{kind.title} `{thing.entry}` has no `{name}`"  # else a misspelt key has been reported
            context.report.add(MISSING_FIELD.at(thing.span, message, related=[(site.span, "the field has no default")]))


def _table_cells(context: Context, site: Site) -> Iterator[_Cell]:
    default = site.node.entries.get("default")
    if default:
        yield _Cell(_OTHERWISE, default)
    pending: list[tuple[tuple[int, ...], Node]] = [((), site.node.entries["rows"])]
    while pending:
        key, node = pending.pop(0)
        if len(key) == len(site.parameters):
            yield _Cell(key if len(key) > 1 else key[0], node)
            continue
        with context.recovering():
            rows = _rows(context, site, len(key), node, complete=default is None)
            pending += [((*key, row), inner) for row, inner in rows.items()]


def _rows(context: Context, site: Site, level: int, node: Node, *, complete: bool) -> dict[int, Node]:
    type_, model = site.parameters[level].type, context.model
    by_players = site.node.scalars("by")[level].text == "player_count"
    kind = model.kinds[type_.kind] if isinstance(type_, Member) else None
    needed = kind.ids if kind else tuple(model.players) if by_players else ()
    context.spend(len(needed), node.span)
    rows: dict[int, Node] = {}
    if isinstance(node, Sequence):
        if kind and len(node.items) > len(needed):
            raise RulesError(
                WRONG_TYPE.at(node.items[len(needed)].span, f"there are only {len(needed)} of {kind.title}")
            )
        rows = dict(zip(needed if kind else range(1, len(node.items) + 1), node.items, strict=False))
    elif isinstance(node, Mapping):
        for name, key in node.keys.items():
            if kind:
                thing = context.symbols.member(kind, name, key.span, key.origin)
                rows |= {copy.id: node.entries[name] for copy in thing.copies}
            else:
                rows[_number(key)] = node.entries[name]
    else:
        raise RulesError(WRONG_TYPE.at(node.span, f"expected the table's rows by {site.parameters[level].name}"))
    context.mentioned.update(kind.ids if kind else ())
    for row in (row for row in needed if row not in rows and complete):
        wanted = f"{kind.title} `{model.things[row].entry}`" if kind else f"{row} players"
        related = [(model.things[row].span, "declared here")] if kind else []
        context.report.add(MISSING_ROW.at(node.span, f"`{bare(site.name)}` has no row for {wanted}", related=related))
    return rows


def _number(key: Scalar) -> int:
    digits = key.text.removeprefix("-")
    if not (digits.isascii() and digits.isdigit() and len(digits) < 16):
        raise RulesError(WRONG_TYPE.at(key.span, f"expected a number, but found `{key.text}`"))
    return int(key.text)
