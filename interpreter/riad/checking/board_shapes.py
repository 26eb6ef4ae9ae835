"""Reads which cells a grid has."""

from __future__ import annotations

from riad.checking.codes import BAD_DECLARATION, TOO_MANY
from riad.checking.plain_numbers import plain_number
from riad.diagnostics import RulesError, Span
from riad.model.grids import Grid, Spot, moved, reading_order, square_of
from riad.reading.nodes import Mapping, Scalar

SIZE_KEYS = ("columns", "rows", "radius", "shape", "grows")
_MOST_CELLS = 10_000
_FORMS = "`columns` and `rows`, `radius`, `shape` or `grows`"


def grid_cells(grid: Grid, node: Mapping, tree: Mapping) -> dict[Spot, str]:
    """In reading order, each with its sign in the picture, if there is one."""

    def size(key: str) -> int:
        written = node.scalars(key)[0]
        if not (number := plain_number(tree, written, key)):
            raise RulesError(BAD_DECLARATION.at(written.span, f"`{key}` is at least 1"))
        return number

    match [key for key in SIZE_KEYS if key in node.entries]:
        case ["columns", "rows"]:
            columns, rows = size("columns"), size("rows")
            _check_count(columns * rows, node.span)
            return {(column, row): "" for row in range(1, rows + 1) for column in range(1, columns + 1)}
        case ["radius" | "grows" as key]:
            radius = size(key)
            _check_count(3 * radius**2, node.span)
            offset = (radius + 1) * (key == "radius")
            spots = (each for each in square_of(-radius, radius) if not grid.is_hex or grid.distance(each) <= radius)
            return {moved(each, (offset, offset)): "" for each in spots}
        case ["shape"]:
            return _pictured(grid, node.scalars("shape")[0])
    raise RulesError(BAD_DECLARATION.at(node.keys["grid"].span, f"a grid needs just one of {_FORMS}"))


def _check_count(cells: int, span: Span) -> None:
    if cells > _MOST_CELLS:
        raise RulesError(
            TOO_MANY.at(span, f"a game can have {_MOST_CELLS:,} components, the places of boards included")
        )


def _pictured(grid: Grid, picture: Scalar) -> dict[Spot, str]:
    """A dot keeps a place in the picture, and is no cell."""
    signs, start = dict[Spot, int](), 0
    for row, line in enumerate(picture.text.split("\n")):
        signs |= {(column, row): start + column for column, sign in enumerate(line) if not sign.isspace()}
        start += len(line) + 1
    _check_count(len(signs), picture.span)
    left, top = min(signs, key=reading_order, default=(0, 0))
    is_spaced = all((column - left) % 2 == 0 for column, _ in signs)
    found = {}
    for (column, row), at in signs.items():
        across = column - left - (row - top) * grid.is_hex
        if grid.is_hex and across % 2:
            hint = "put a space between the cells of a row, and begin each row one place aside from the one above"
            raise RulesError(BAD_DECLARATION.at(picture.span_of(at, at + 1), "this hexagon is out of line", hint))
        found[across // 2 if grid.is_hex or is_spaced else across, row] = picture.text[at].lower()
    cells = {spot: sign for spot, sign in found.items() if sign != "."}
    if not cells:
        raise RulesError(BAD_DECLARATION.at(picture.span, "this picture has no cell", "draw each as `x`"))
    corner = 1 - min(column for column, _ in cells), 1 - min(row for _, row in cells)
    return {moved(spot, corner): sign for spot, sign in cells.items()}
