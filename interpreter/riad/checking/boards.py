"""Declares the places of boards: the members of each kind that has a `board`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import TypeVar

from riad.checking.board_shapes import SIZE_KEYS, grid_cells
from riad.checking.codes import BAD_DECLARATION, UNKNOWN_NAME
from riad.checking.context import Context
from riad.diagnostics import RulesError, Span, did_you_mean
from riad.model import Kind, Thing
from riad.model.boards import Board, Role
from riad.model.grids import HEX, SQUARE, Shape, Spot, fixed_name, relative_name
from riad.model.things import bare
from riad.reading.nodes import Mapping, Scalar
from riad.reading.positions import part_of

Part = TypeVar("Part", Spot, Shape)
_ROLES: dict[str, Role] = {"edges": "edge", "corners": "corner", "directions": "direction"}
_ALLOWED = {"grid": (*SIZE_KEYS, "key"), "links": (), "edges": (), "corners": (), "directions": ("diagonals",)}


class Boards:
    """`add` gives a kind a member. A kind whose members are made here is `generated`, and an entry for one of them
    under `components` only gives its fields.
    """

    def __init__(self, context: Context, tree: Mapping, add: Callable[[Thing], Thing]) -> None:
        self._context, self._tree, self._add = context, tree, add
        self._maps: list[Board] = []
        self._given: dict[Kind, list[tuple[str, Scalar, Mapping]]] = {}
        self.generated: set[Kind] = set()

    def generate(self, groups: list[tuple[Kind, Mapping]]) -> None:
        """All that doesn't wait for the components of a map."""
        for kind, entries in groups:
            self._given.setdefault(kind, []).extend(entries.mappings())
        kinds = [kind for kind in self._context.model.kinds.values() if "board" in kind.node.entries]
        for kind in sorted(kinds, key=lambda kind: any(key in kind.node.mapping("board").entries for key in _ROLES)):
            with self._context.recovering():
                self._declare(kind, kind.node.mapping("board"))

    def join_maps(self) -> None:
        for board in self._maps:
            with self._context.recovering():
                self._join(board)

    def _declare(self, kind: Kind, node: Mapping) -> None:
        form = self._form(kind, node)
        if form in _ROLES:
            self._declare_part(kind, node, _ROLES[form], node.scalars(form)[0])
        elif form == "grid":
            self._declare_grid(kind, node)
        else:
            kind.board = Board({"cell": kind})
            self._maps.append(kind.board)
            written = [*node.mapping("links").keys.values(), *(other for _, other in _links(node))]
            names = {name.text.lower(): name.span for name in written}
            for name, span in () if self._given.get(kind) else names.items():
                self._add(Thing(kind, name, span, Mapping(span)))

    def _form(self, kind: Kind, node: Mapping) -> str:
        place = kind.node.keys["board"].span
        for key in ("counted", "interchangeable"):
            if kind.node.flag(key):
                raise RulesError(BAD_DECLARATION.at(kind.node.keys[key].span, f"the places of a board can't be {key}"))
        if kind.node.text("board").lower() == "map":
            return "links"
        form = next((key for key in _ALLOWED if key in node.entries), None)
        if form is None:
            raise RulesError(BAD_DECLARATION.at(place, f"a board is `map`, or has one of: {', '.join(_ALLOWED)}"))
        for key in node.entries.keys() - {form, *_ALLOWED[form]}:
            raise RulesError(BAD_DECLARATION.at(node.keys[key].span, f"`{key}` doesn't go with `{form}`"))
        return form

    def _declare_grid(self, kind: Kind, node: Mapping) -> None:
        grid = HEX if node.text("grid").lower() == "hex" else SQUARE
        cells, key = grid_cells(grid, node, self._tree), node.mapping("key")
        for sign in key.entries.keys() - set(cells.values()):
            raise RulesError(BAD_DECLARATION.at(key.keys[sign].span, f"the `shape` has no `{sign}`"))
        kind.board = board = Board({"cell": kind}, grid, has_holes="shape" in node.entries)
        name_of = relative_name if "grows" in node.entries else fixed_name
        names = {spot: [name_of(spot)] for spot in cells}
        made = self._members(kind, list(names.values()), [key.mapping(sign) for sign in cells.values()])
        board.spots |= dict(zip(made, cells, strict=True))

    def _declare_part(self, kind: Kind, node: Mapping, role: Role, of: Scalar) -> None:
        cells = self._context.symbols.kind(of.text.lower(), of.span, of.origin)
        if "board" in cells.node.entries and not cells.board and cells is not kind:
            raise RulesError  # its fault has been reported
        board = cells.board
        if not board or board.kinds["cell"] is not cells or not (board.grid or role == "edge"):
            needed = "a grid or a map" if role == "edge" else "a grid"
            raise RulesError(BAD_DECLARATION.at(of.span, f"{cells.title} isn't the cells of {needed}"))
        if other := board.kinds.get(role):
            message = f"the {role}s of {cells.title} are declared twice"
            raise RulesError(BAD_DECLARATION.at(kind.span, message, related=[(other.span, "the other")]))
        kind.board, board.kinds[role], grid = board, kind, board.grid
        if not grid:
            self.generated.update([kind] if "links" in cells.node.mapping("board").entries else [])
        elif role == "direction":
            steps = grid.directions(with_diagonals=node.flag("diagonals"))
            board.spots |= dict(zip(self._members(kind, [[name] for name in steps]), steps.values(), strict=True))
        elif role == "corner":
            points = _shared(board, grid.corners, grid.corners_of)
            board.corners = dict(zip(points, self._members(kind, list(points.values())), strict=True))
        else:
            pairs = _shared(board, grid.sides, grid.edges_of)
            edges = dict(zip(pairs, self._members(kind, list(pairs.values())), strict=True))
            board.ends = {edge: tuple(sorted(pair)) for pair, edge in edges.items()}
            board.sides = {cell: [edges[it] for it in grid.edges_of(spot)] for spot, cell in board.cells.items()}

    def _join(self, board: Board) -> None:
        cells, edges = board.kinds["cell"], board.kinds.get("edge")
        for written in _links(cells.node.mapping("board")):
            if (pair := self._pair(cells, written, written[1].span))[::-1] not in board.links:
                board.links += [pair] * (pair not in board.links)
        if edges in self.generated:
            names = [[f"{bare(a.entry)}_{bare(b.entry)}" for a, b in (pair, pair[::-1])] for pair in board.links]
            board.ends = dict(zip(self._members(edges, names), board.links, strict=True))
        for edge in edges.members if edges and edges not in self.generated else ():
            with self._context.recovering():
                board.links.append(self._pair(cells, _written_ends(edge), edge.span))
                board.ends[edge] = board.links[-1]
        for edge in board.ends:
            for end in board.joined_by(edge):
                board.sides.setdefault(end, []).append(edge)

    def _pair(self, cells: Kind, names: tuple[Scalar, ...], span: Span) -> tuple[Thing, Thing]:
        one, other = (self._context.symbols.member(cells, it.text.lower(), it.span, it.origin) for it in names)
        if one is other:
            raise RulesError(BAD_DECLARATION.at(span, f"this joins `{one.entry}` to itself"))
        return one, other

    def _members(self, kind: Kind, names: list[list[str]], presets: list[Mapping] | None = None) -> list[Thing]:
        """Each goes by its first name, and answers to the others too."""
        self.generated.add(kind)
        span, places = kind.node.keys["board"].span, {name: at for at, each in enumerate(names) for name in each}
        nodes = [Mapping(span, {**it.entries}, {**it.keys}) for it in presets or [Mapping(span)] * len(names)]
        spans = [span] * len(names)
        for entry, key, node in self._given.get(kind, ()):
            if (at := places.get(bare(entry))) is None:
                hint = did_you_mean(bare(entry), places) or f"they go from `{names[0][0]}` to `{names[-1][0]}`"
                self._context.report.add(UNKNOWN_NAME.at(key.span, f"the board has no {kind.title} `{key.text}`", hint))
                continue
            for name in node.keys.keys() & {"copies", "for_each"}:
                self._context.report.add(BAD_DECLARATION.at(node.keys[name].span, f"a board's place has no `{name}`"))
            nodes[at].entries.update(node.entries)
            nodes[at].keys.update(node.keys)
            spans[at] = key.span
        made = [self._add(Thing(kind, each[0], spans[at], nodes[at])) for at, each in enumerate(names)]
        for thing, (_, *others) in zip(made, names, strict=True):
            self._context.symbols.add_aliases(thing, others := list(others))
            thing.aliases = tuple(others)
        return made


def _shared(board: Board, labels: dict[str, Spot], of: Callable[[Spot], list[Part]]) -> dict[Part, list[str]]:
    """Edges or corners, each with its names: those of the cells that have it, and where on them it lies."""
    found: dict[Part, list[str]] = {}
    for spot, cell in board.cells.items():
        for label, part in zip(labels, of(spot), strict=True):
            found.setdefault(part, []).append(f"{cell.entry}_{label}")
    return found


def _links(node: Mapping) -> Iterator[tuple[Scalar, Scalar]]:
    links = node.mapping("links")
    return ((key, other) for name, key in links.keys.items() for each in links.scalars(name) for other in _names(each))


def _written_ends(edge: Thing) -> tuple[Scalar, ...]:
    names = tuple(name for each in edge.node.scalars("ends") for name in _names(each))
    if len(names) != 2:
        hint = "give its kind the field `ends`, or the map `links`"
        place = edge.node.entries.get("ends") or edge
        raise RulesError(
            BAD_DECLARATION.at(place.span, f"`{edge.entry}` needs two `ends`, as in `[paris, lyon]`", hint)
        )
    return names


def _names(text: Scalar) -> list[Scalar]:
    """A spreadsheet's cell holds a list as text."""
    return [part_of(text, *found.span()) for found in re.finditer(r"[^\s,\[\]]+", text.text)]
