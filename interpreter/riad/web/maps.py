"""A board's cells, edges and corners, with their coordinates and what lies on them."""

from __future__ import annotations

from functools import lru_cache
from itertools import product
from math import sqrt

from riad.ir.types import ListOf, Member
from riad.model import Model, Store, Thing
from riad.model.boards import Board
from riad.model.grids import Spot
from riad.web.faces import Data
from riad.web.looks import Looks
from riad.web.parts import Parts, key_kinds

Point = tuple[float, float]  # a cell is about 2 across
_ROOM_TO_GROW = 2  # cells
_LINK = 3.0


def board_of(model: Model, store: Store) -> Board | None:
    """The board on which a store is drawn: it is `per` a place, or it names places."""
    item = store.type.item if isinstance(store.type, ListOf) else store.type
    kinds = key_kinds(store) if is_per_place(store) else (model.kinds[item.kind],) if isinstance(item, Member) else ()
    board = kinds[0].board if len(kinds) == 1 and len(key_kinds(store)) < 2 else None
    return board if board and board.role_of(kinds[0]) != "direction" else None


def is_per_place(store: Store) -> bool:
    return any(kind.board for kind in key_kinds(store))


def map_block(board: Board, stores: list[Store], seat: int | None, parts: Parts, looks: Looks) -> Data:
    held: dict[Thing, list[Data]] = {}
    for place in _outlines(board, looks):
        found: list[Data] = []
        for store in stores:
            item = store.type.item if isinstance(store.type, ListOf) else store.type
            if key_kinds(store) == (place.kind,):
                found.append(parts.part(store, seat, (place,)) | {"slot": store.name})
            elif not is_per_place(store) and item == Member(place.kind.name):
                owners = range(parts.seats) if store.per_player else [None]
                every = product(owners, product(*(kind.members for kind in key_kinds(store))))
                found += [parts.marks(store, owner, place, keys) for owner, keys in every]
        held[place] = [part for part in found if any(each.get("text") != "0" for each in part["items"])]
    outlines, figure = _in_use(board, _outlines(board, looks), held), f"{board.kinds['cell'].name} {seat}"
    places = [
        parts.place(place, figure, seat=seat)
        | {"role": board.role_of(place.kind), "points": points, "parts": held[place], "nature": parts.nature(place)}
        for place, points in outlines.items()
    ]
    centres = {} if board.grid or "edge" in board.kinds else outlines
    links = [[*centres[one], *centres[other]] for one, other in board.links if centres]
    return {"show": "map", "grid": board.grid.name if board.grid else "", "places": places, "links": links}


def _in_use(
    board: Board, outlines: dict[Thing, list[Point]], held: dict[Thing, list[Data]]
) -> dict[Thing, list[Point]]:
    """Of a board that grows, what is laid and the room around it."""
    if not board.kinds["cell"].node.mapping("board").scalar("grows"):
        return outlines
    used = [point for place, points in outlines.items() if held[place] for point in points] or [(0.0, 0.0)]
    low, high = ([end(point[axis] for point in used) for axis in (0, 1)] for end in (min, max))
    margin = 2 * _ROOM_TO_GROW + 0.1
    return {
        place: points
        for place, points in outlines.items()
        if all(low[axis] - margin <= point[axis] <= high[axis] + margin for point in points for axis in (0, 1))
    }


@lru_cache(maxsize=8)
def _outlines(board: Board, looks: Looks) -> dict[Thing, list[Point]]:
    """A grid's cell has its corners, an edge its ends, and a corner or a map's cell one point."""
    grid, cells = board.grid, board.kinds["cell"].members
    if grid is None:
        centres = _spread_out(board, looks)
        joined = {edge: [centres[it] for it in ends if isinstance(it, Thing)] for edge, ends in board.ends.items()}
        return {cell: [centres[cell]] for cell in cells} | joined

    def point(spot: Spot) -> Point:
        return (round(spot[0] * sqrt(3) / 4, 3), spot[1] / 4) if grid.is_hex else spot

    return {
        **{cell: [point(spot) for spot in grid.corners_of(board.spots[cell])] for cell in cells},
        **{edge: [point(it) for it in ends if isinstance(it, tuple)] for edge, ends in board.ends.items()},
        **{corner: [point(spot)] for spot, corner in board.corners.items()},
    }


def _spread_out(board: Board, looks: Looks) -> dict[Thing, Point]:
    """Where the hints put them; or else so that each two are as far apart as the way between them is long."""
    import numpy as np
    from scipy.sparse.csgraph import shortest_path

    cells = board.kinds["cell"].members
    if all(cell in looks.positions for cell in cells):
        return {cell: (_LINK * looks.positions[cell][0], _LINK * looks.positions[cell][1]) for cell in cells}
    count, number = len(cells), {cell: at for at, cell in enumerate(cells)}
    joined = np.zeros((count, count))
    for one, other in board.links:
        joined[number[one], number[other]] = 1
    ways = shortest_path(joined, directed=False)
    ways[np.isinf(ways)] = ways[np.isfinite(ways)].max() + 1
    centring = np.eye(count) - 1 / count
    sizes, axes = np.linalg.eigh(-centring @ ways**2 @ centring / 2)
    spots = np.random.default_rng(0).normal(0, 0.05, (count, 2))  # so that twins part
    spots[:, :count] += (axes * np.sqrt(np.abs(sizes)))[:, :-3:-1]
    weights = 1 / np.maximum(ways, 1) ** 2 - np.eye(count)
    for _ in range(60 if count > 1 else 0):
        apart = spots[:, None] - spots[None]
        wanted = spots[None] + apart * (ways / np.maximum(np.linalg.norm(apart, axis=2), 1e-9))[..., None]
        spots = (spots + (weights[..., None] * wanted).sum(1) / weights.sum(1)[:, None]) / 2
    return {
        cell: (round(_LINK * float(x), 2), round(_LINK * float(y), 2))
        for cell, (x, y) in zip(cells, spots, strict=True)
    }
