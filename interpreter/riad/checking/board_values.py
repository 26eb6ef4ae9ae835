"""Lowers the functions on boards: to constant tables where the board alone decides, and otherwise to searches."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import count, takewhile
from typing import cast

from riad.checking import build, definitions
from riad.checking.codes import TOO_MANY, WRONG_ARGUMENTS
from riad.checking.context import Scope, Value
from riad.diagnostics import RulesError, Span
from riad.ir import nodes as ir
from riad.ir import ops
from riad.ir.nodes import Const, Expr, Local
from riad.ir.types import NUMBER, ListOf, Member
from riad.ir.values import MAX_LIST, Items, Table, size
from riad.ir.values import Value as Constant
from riad.model import Kind, Thing
from riad.model.boards import Board, Role
from riad.model.grids import Spot, moved

_TOUCHING: dict[str, Role] = {"cells": "cell", "edges": "edge", "corners": "corner"}
_ITEMS_PER_WORK = 100


def code_of(name: str, kind: Kind, values: list[Value], scope: Scope, span: Span) -> Expr:
    """The arguments fit one of the function's forms, and the first is of this kind."""
    assert kind.board
    call, codes = _Call(kind, kind.board, scope, span), [value.code for value in values]
    if name.endswith("placements"):
        return call.placements(name, *codes)
    if name in ("reach", "regions", "shortest_path", "longest_trail"):
        return call.search(name, values)
    if name in ("beside", "edge_of", "line"):
        return call.directed(name, *codes)
    if name == "neighbours" and isinstance(values[0].type, ListOf):
        return call.border(codes[0])
    if name == "distance":
        return call.distance(*codes)
    return call.lines(*codes) if name == "lines" else call.of_one(name, codes[0])


def _ids(things: list[Thing] | Iterator[Thing]) -> Items:
    return tuple(thing.id for thing in things)


class _Call:
    def __init__(self, kind: Kind, board: Board, scope: Scope, span: Span) -> None:
        self._kind, self._board, self._scope, self._span = kind, board, scope, span
        self._role, self._first = board.role_of(kind), Const(kind.members[0].id if kind.members else 0)

    def of_one(self, name: str, place: Expr) -> Expr:
        board, role = self._board, self._role

        def rows() -> dict[Thing, Constant]:
            if name in ("column", "row"):
                return {cell: spot[name == "row"] for spot, cell in board.cells.items()}
            if name == "opposite":
                ways = self._kind.members
                return {way: ways[at - len(ways) // 2].id for at, way in enumerate(ways)}
            if name == "ends":
                return {edge: _ids(board.joined_by(edge)) for edge in board.ends}
            near = board.touching(role, _TOUCHING[name]) if name in _TOUCHING else None
            return {key: _ids(it) for key, it in (near or board.neighbours(role, at_corners=name == "around")).items()}

        return self._looked_up(name, lambda: {thing.id: row for thing, row in rows().items()}, place)

    def directed(self, name: str, cell: Expr, direction: Expr) -> Expr:
        """A table for each direction, since a key of two parts is slower to look up."""
        board, ways = self._board, self._board.kinds["direction"].members
        assert board.grid
        sides = list(board.grid.sides.values())

        def entry(place: Thing, step: Spot) -> Constant:
            if name == "edge_of":
                return board.sides[place][sides.index(step)].id if step in sides else 0
            line = _ids(self._line(place, step, 1 if name == "beside" else MAX_LIST))
            return line if name == "line" else line[0] if line else 0

        if way := self._scope.model.things.get(ir.constant_word(direction) or 0):
            step = board.spots[way]
            return self._looked_up((name, step), lambda: {it.id: entry(it, step) for it in self._kind.members}, cell)
        by_way = self._looked_up(
            name, lambda: {it.id: tuple(entry(it, board.spots[way]) for way in ways) for it in self._kind.members}, cell
        )
        return build.op(ops.PART, by_way, build.lookup({way.id: at for at, way in enumerate(ways)}, direction))

    def lines(self, cell: Expr, length: Expr) -> Expr:
        board, wanted = self._board, ir.constant_word(length)
        if wanted is None or wanted < 2:
            raise RulesError(WRONG_ARGUMENTS.at(self._span, "the length of `lines` is a constant, and at least 2"))
        assert board.grid
        steps = [step for step in board.grid.directions(with_diagonals=True).values() if step[::-1] > (0, 0)]

        def rows() -> dict[int, Constant]:
            found: dict[int, Items] = dict.fromkeys(self._kind.ids, ())
            for start in self._kind.members:
                for run in (_ids([start, *self._line(start, step, wanted - 1)]) for step in steps):
                    self._scope.context.spend(len(run) ** 2 // _ITEMS_PER_WORK, self._span)
                    found |= {each: (*found[each], run) for each in run if len(run) == wanted}
            return {**found}

        return self._looked_up(("lines", wanted), rows, cell)

    def border(self, places: Expr) -> Expr:
        def formula(given: Local) -> Expr:
            each = Local("it", Member(self._kind.name))
            near = build.op(ops.FLATTEN, ir.Mapped(each, given, None, self.of_one("neighbours", each)))
            return build.op(ops.LIST_MINUS, build.op(ops.DISTINCT, near), given)

        return self._applied("neighbours", formula, ListOf(Member(self._kind.name)), places)

    def distance(self, one: Expr, other: Expr) -> Expr:
        grid = self._board.grid
        if not grid or self._role != "cell" or self._board.has_holes:
            ends, every = build.op(ops.LIST, one, other), Const(self._kind.ids)
            return build.op(ops.LENGTH, build.op(ops.SHORTEST_PATH, self._links(), self._first, ends, every, ir.EMPTY))

        def formula(start: Local, end: Local) -> Expr:
            gaps = [
                build.op(ops.SUBTRACT, self.of_one(name, start), self.of_one(name, end)) for name in ("column", "row")
            ]
            across, down, both = (build.op(ops.MAGNITUDE, each) for each in (*gaps, build.op(ops.OFFSET, *gaps)))
            if grid.is_hex:
                return build.op(ops.GREATEST_OF, both, build.op(ops.GREATEST_OF, across, down))
            return build.op(ops.OFFSET, across, down)

        return self._applied("distance", formula, Member(self._kind.name), one, other)

    def search(self, name: str, values: list[Value]) -> Expr:
        first, *rest = (value.code for value in values)
        if name == "regions":
            return build.op(ops.REGIONS, self._links(), self._first, first)
        if name == "longest_trail":
            numbers = {end: -at for at, end in enumerate(it for ends in self._board.ends.values() for it in ends)}
            table = [
                _ids(self._board.joined_by(it)) or tuple(numbers[end] for end in self._board.ends[it])
                for it in self._kind.members
            ]
            stops = rest[0] if rest else ir.EMPTY
            return self._weighed(ops.LONGEST_TRAIL, self._kind, first, (Const(tuple(table)), self._first), (stops,))
        edges = self._board.kinds.get("edge")
        allowed = values[1 if name == "reach" else 2]
        by_edges = edges is not None and edges is not self._kind and allowed.type == ListOf(Member(edges.name))
        links = self._links(by_edges=by_edges)
        if name == "reach":
            starts = first if isinstance(values[0].type, ListOf) else build.op(ops.LIST, first)
            steps = rest[1] if rest[1:] else Const(MAX_LIST)
            return build.op(ops.REACH, links, self._first, starts, allowed.code, steps)
        before = links, self._first, build.op(ops.LIST, first, rest[0])
        return self._weighed(ops.SHORTEST_PATH, edges if edges and by_edges else self._kind, allowed.code, before, ())

    def placements(self, name: str, shape: Expr, cell: Expr | None = None) -> Expr:
        if not (isinstance(shape, Const) or (isinstance(shape, ir.Lookup) and shape.table.default is None)):
            message = "a shape is a constant list of cells, or a field that is one for every component"
            raise RulesError(WRONG_ARGUMENTS.at(self._span, message))
        shapes, key = ({0: shape.value}, ir.ZERO) if isinstance(shape, Const) else (shape.table, shape.key)
        found = {each: self._fitting(name, cast(Items, cells)) for each, cells in shapes.items()}
        if cell is None:
            return self._looked_up((name, *shapes.items()), lambda: {**found}, key)

        def rows() -> dict[int, Constant]:
            covering: dict[int, dict[int, Items]] = {each: dict.fromkeys(self._kind.ids, ()) for each in found}
            for each, ways in found.items():
                for way in ways:
                    covering[each] |= {place: (*covering[each][place], way) for place in way}
            return {each: tuple(by_cell.values()) for each, by_cell in covering.items()}

        by_cell = self._looked_up((name, "covering", *shapes.items()), rows, key, nested=True)
        return build.op(ops.PART, by_cell, build.lookup({id_: at for at, id_ in enumerate(self._kind.ids)}, cell))

    def _fitting(self, name: str, shape: Items) -> Items:
        board, things = self._board, self._scope.model.things
        assert board.grid
        spots = [board.spots[things[each]] for each in shape if each]
        poses = board.grid.poses(spots, turned=name != "placements", flipped=name[0] == "f") if spots else []
        self._scope.context.spend(len(poses) * len(spots) * len(board.cells) // _ITEMS_PER_WORK, self._span)
        ways = ([board.cells.get(moved(anchor, each)) for each in pose] for anchor in board.cells for pose in poses)
        return tuple(tuple(sorted(cell.id for cell in way if cell)) for way in ways if all(way))

    def _line(self, cell: Thing, step: Spot, most: int) -> list[Thing]:
        beyond = (self._board.beyond(cell, step, times) for times in takewhile(most.__ge__, count(1)))
        return list(filter(None, takewhile(bool, beyond)))

    def _links(self, *, by_edges: bool = False) -> Expr:
        board = self._board

        def rows() -> dict[int, Constant]:
            if not by_edges:
                return {
                    key.id: tuple(it.id for it in near for _ in "12")
                    for key, near in board.neighbours(self._role).items()
                }
            steps = {
                place.id: [(end, edge) for edge in edges for end in board.joined_by(edge) if end is not place]
                for place, edges in board.touching(self._role, "edge").items()
            }
            return {key: tuple(it.id for pair in pairs for it in pair) for key, pairs in steps.items()}

        return Const(tuple(self._table(("links", by_edges), rows).values()))

    def _weighed(
        self, search: ops.Operation, kind: Kind, things: Expr, before: tuple[Expr, ...], after: tuple[Expr, ...]
    ) -> Expr:
        """The search, with the things and their lengths among its arguments."""
        field = kind.fields.get("length")
        if not field or field.result != NUMBER or len(field.parameters) > 1:
            return build.op(search, *before, things, ir.EMPTY, *after)
        listed, each = Local("things", ListOf(Member(kind.name))), Local("it", Member(kind.name))
        self._scope.context.note_use(field, self._span)
        length = definitions.read(field, (self._scope.me, each), self._scope, self._span).code
        found = build.op(search, *before, listed, ir.Mapped(each, listed, None, length), *after)
        return build.op(ops.FIRST_ITEM, ir.Mapped(listed, build.op(ops.LIST, things), None, found), ir.EMPTY)

    def _applied(self, name: str, formula: Callable[..., Expr], type_: ListOf | Member, *arguments: Expr) -> Expr:
        """A formula that uses its arguments more than once."""
        context, key = self._scope.context, (name, self._kind)
        if key not in context.shared:
            parameters = [Local("given", type_) for _ in arguments]
            context.shared[key] = context.routine(name, "function", self._span, *parameters)
            context.shared[key].body = (ir.Return(self._span, formula(*parameters)),)
        return ir.Apply(context.shared[key], (self._scope.me, *arguments))

    def _looked_up(
        self, name: object, rows: Callable[[], dict[int, Constant]], key: Expr, *, nested: bool = False
    ) -> Expr:
        table = self._table(name, rows)
        lists = (inner for row in table.values() if isinstance(row, tuple) for inner in (row if nested else (row,)))
        if any(size(each) > MAX_LIST for each in lists):
            hint = "give `placements` a cell, to get only those that cover it"
            raise RulesError(TOO_MANY.at(self._span, f"this list would have more than {MAX_LIST:,} items", hint))
        return Const(table[known]) if (known := ir.constant_word(key)) in table else ir.Lookup(table, key)

    def _table(self, name: object, rows: Callable[[], dict[int, Constant]]) -> Table:
        context, key = self._scope.context, (name, self._kind)
        if key not in context.board_tables:
            table = context.board_tables[key] = Table(rows())
            context.spend(
                sum(size(row) for row in table.values() if isinstance(row, tuple)) // _ITEMS_PER_WORK, self._span
            )
        return context.board_tables[key]
