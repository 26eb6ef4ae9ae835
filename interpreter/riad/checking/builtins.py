"""The built-in functions. The checker takes their types from here, and the reference its text."""

from __future__ import annotations

from dataclasses import dataclass

from riad.ir import ops


@dataclass(frozen=True)
class Builtin:
    """In the types, `T` is any one type and `piece` a kind that has zones. `...` repeats the last parameter."""

    name: str
    parameters: tuple[str, ...]
    result: str
    about: str
    operation: ops.Operation | None  # None for one that is lowered in a way of its own


BUILTINS: dict[str, list[Builtin]] = {}


def _declare(operation: ops.Operation | None, about: str, *signatures: str) -> None:
    for signature in signatures:
        name, _, rest = signature.partition("(")
        parameters, _, result = rest.partition(") -> ")
        BUILTINS.setdefault(name, []).append(Builtin(name, tuple(parameters.split(", ")), result, about, operation))


_declare(ops.LENGTH, "How many items there are.", "count(list of T) -> number")
_declare(ops.OCCURRENCES, "How often the item is in the list.", "count(list of T, T) -> number")
_declare(ops.NUMBER_SUM, "The numbers added up.", "sum(list of number) -> number")
_declare(ops.COST_SUM, "The costs joined into one.", "sum(list of cost) -> cost")
_declare(ops.ANY_TRUE, "Whether one of the conditions holds.", "any(list of flag) -> flag")
_declare(ops.NOT_EMPTY, "Whether the list has an item.", "any(list of T) -> flag")
_declare(ops.ALL_TRUE, "Whether every condition holds; true of an empty list.", "all(list of flag) -> flag")
_declare(
    ops.LEAST,
    "The lowest item; 0 or `empty` for an empty list.",
    "min(list of number) -> number",
    "min(list of list of number) -> list of number",
)
_declare(ops.LEAST_OF, "The lowest of the numbers.", "min(number, number, ...) -> number")
_declare(
    ops.GREATEST,
    "The highest item; 0 or `empty` for an empty list.",
    "max(list of number) -> number",
    "max(list of list of number) -> list of number",
)
_declare(ops.GREATEST_OF, "The highest of the numbers.", "max(number, number, ...) -> number")
_declare(ops.MAGNITUDE, "The number without its sign.", "abs(number) -> number")
_declare(ops.AS_NUMBER, "1 for true and 0 for false.", "number(flag) -> number")
_declare(
    ops.FIRST_ITEM,
    "The first item, which is the top of a pile; `none` or 0 if there is none.",
    "first(list of T) -> T",
    "top(list of T) -> T",
)
_declare(
    ops.LAST_ITEM,
    "The last item, which is the bottom of a pile; `none` or 0 if there is none.",
    "last(list of T) -> T",
    "bottom(list of T) -> T",
)
_declare(
    ops.FIRST_ITEMS,
    "The first so many items, or all if there are fewer.",
    "first(list of T, number) -> list of T",
    "top(list of T, number) -> list of T",
)
_declare(
    ops.LAST_ITEMS,
    "The last so many items, or all if there are fewer.",
    "last(list of T, number) -> list of T",
    "bottom(list of T, number) -> list of T",
)
_declare(ops.BACKWARDS, "The list from last to first.", "reverse(list of T) -> list of T")
_declare(ops.DISTINCT, "The list with only the first of equal items.", "distinct(list of T) -> list of T")
_declare(ops.FLATTEN, "The lists joined into one.", "flatten(list of list of T) -> list of T")
_declare(ops.POSITION, "Where the item first stands, from 1; 0 if it isn't there.", "position(T, list of T) -> number")
_declare(
    ops.STEP_ROUND,
    "The item so many places on, around a ring; back, for a negative number.",
    "step(T, list of T, number) -> T",
)
_declare(ops.STEP_ROUND, "The item after this one; the first comes after the last.", "next(T, list of T) -> T")
_declare(ops.STEP_ROUND, "The item before this one; the last comes before the first.", "previous(T, list of T) -> T")
_declare(
    ops.ROTATE,
    "The list in the same circular order, beginning with the item if it is there.",
    "rotate(list of T, T) -> list of T",
)
_declare(
    ops.SUBSETS,
    "Every way to take so many of the items, or all of them if there are fewer.",
    "subsets(list of T, number) -> list of list of T",
)
_declare(
    ops.AMOUNT_IN,
    "How much of one thing the cost names, leaving out its `any` parts.",
    "amount(cost, counted) -> number",
)
_declare(ops.COST_TOTAL, "How many units the cost has in all.", "total(cost) -> number")
_declare(
    ops.HOLDER, "The owner of the zone where the component lies; `none` if it has none.", "holder(piece) -> player"
)
_declare(ops.IN_BOX, "Whether the component lies in no zone.", "in_box(piece) -> flag")
_declare(ops.FACE_UP, "Whether every player knows where the component is.", "face_up(piece) -> flag")
_declare(None, "How many are left of a kind with a `supply`.", "in_supply(counted) -> number")
_declare(None, "The component's first copy, which its plain name stands for.", "name_of(T) -> T")
_declare(None, "The `name_of` each component, so that copies count as equal.", "names(list of T) -> list of T")

# ---- Boards. A `place` is a cell, an edge or a corner, and an `end` is what edges join: a corner, or a map's cell.

BOARD_FUNCTIONS: set[str] = set()


def _on_boards(about: str, *signatures: str) -> None:
    _declare(None, about, *signatures)
    BOARD_FUNCTIONS.update(signature.partition("(")[0] for signature in signatures)


_on_boards("Those of its own kind that are next to it.", "neighbours(place) -> list of place")
_on_boards("Those that are next to one of the list, and not in it.", "neighbours(list of place) -> list of place")
_on_boards("The cells that share an edge or a corner with it.", "around(grid cell) -> list of cell")
_on_boards("The cells that it touches.", "cells(edge) -> list of cell", "cells(corner) -> list of cell")
_on_boards(
    "The edges that it touches; clockwise, about a cell.",
    "edges(cell) -> list of edge",
    "edges(corner) -> list of edge",
)
_on_boards("Its corners, clockwise.", "corners(grid cell) -> list of corner")
_on_boards("The two corners, or the two cells of a map, that it joins.", "ends(edge) -> list of end")
_on_boards("Its column, from 1; from 0 at the centre of a grid that grows.", "column(grid cell) -> number")
_on_boards("Its row, counted likewise from the top.", "row(grid cell) -> number")
_on_boards("The next cell that way, or `none`.", "beside(grid cell, direction) -> cell")
_on_boards("Its edge on that side; `none` for a diagonal.", "edge_of(grid cell, direction) -> edge")
_on_boards("The other way.", "opposite(direction) -> direction")
_on_boards("The cells beyond it that way, as far as the board goes.", "line(grid cell, direction) -> list of cell")
_on_boards(
    "Each straight run of so many cells that has it, diagonal ones too. The number is a constant.",
    "lines(grid cell, number) -> list of list of cell",
)
_on_boards("The fewest steps from one to the other; 0 if there is no way.", "distance(place, place) -> number")
_on_boards(
    "The start, and all that can be reached from it by the places or edges in the list; the nearest first.",
    "reach(place, list of place) -> list of place",
    "reach(list of place, list of place) -> list of place",
    "reach(end, list of edge) -> list of end",
    "reach(list of end, list of edge) -> list of end",
)
_on_boards(
    "The same, within so many steps.",
    "reach(place, list of place, number) -> list of place",
    "reach(end, list of edge, number) -> list of end",
)
_on_boards("The list, split into groups that hang together.", "regions(list of place) -> list of list of place")
_on_boards(
    "The fewest of the list that lead from the first to the second, in order; empty if none do. A number field called "
    "`length` says what each counts as.",
    "shortest_path(place, place, list of place) -> list of place",
    "shortest_path(end, end, list of edge) -> list of edge",
)
_on_boards(
    "The most of the edges that can be followed in a row, each once; by their `length`, if they have one.",
    "longest_trail(list of edge) -> list of edge",
)
_on_boards(
    "The same, but a trail can't go on through these.", "longest_trail(list of edge, list of end) -> list of edge"
)
for _name, _how in {
    "placements": "moved",
    "turned_placements": "turned",
    "flipped_placements": "turned or flipped",
}.items():
    _on_boards(
        f"Each way in which the shape, a constant or a field of constants, fits on the board when {_how}.",
        f"{_name}(list of grid cell) -> list of list of cell",
    )
    _on_boards("Those that cover the cell.", f"{_name}(list of grid cell, grid cell) -> list of list of cell")
