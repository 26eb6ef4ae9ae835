"""The geometry of square and hexagonal grids.

A cell is a column and a row. Rows run down, and each row of hexagons lies half a cell further right than the one above.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from string import ascii_lowercase

Spot = tuple[int, int]
Shape = frozenset[Spot]

_WORDS = {"n": "north", "e": "east", "s": "south", "w": "west"}


@dataclass(frozen=True)
class Grid:
    """`sides` and `diagonals` are steps to other cells, and `corners` are points about a cell's centre.

    Sides and corners go clockwise, and each side ends at the corner of its own number.
    """

    name: str
    sides: dict[str, Spot]
    diagonals: dict[str, Spot]
    corners: dict[str, Spot]

    @property
    def is_hex(self) -> bool:
        return not self.diagonals

    def directions(self, *, with_diagonals: bool) -> dict[str, Spot]:
        """Clockwise, by their names in full."""
        steps = [*self.sides.items()]
        if with_diagonals and self.diagonals:
            steps = [each for pair in zip(steps, self.diagonals.items(), strict=True) for each in pair]
        return {"_".join(_WORDS[letter] for letter in name): step for name, step in steps}

    def corners_of(self, cell: Spot) -> list[Spot]:
        """Cells that share a corner give it the same point."""
        x, y = (4 * cell[0] + 2 * cell[1], 6 * cell[1]) if self.is_hex else (2 * cell[0], 2 * cell[1])
        return [(x + across, y + down) for across, down in self.corners.values()]

    def edges_of(self, cell: Spot) -> list[Shape]:
        """Each as its two corners."""
        corners = self.corners_of(cell)
        return [frozenset((corners[at - 1], corners[at])) for at in range(len(corners))]

    def distance(self, cell: Spot) -> int:
        """From the cell at 0, 0."""
        column, row = cell
        return (abs(column) + abs(row) + abs(column + row)) // 2 if self.is_hex else abs(column) + abs(row)

    def poses(self, shape: Iterable[Spot], *, turned: bool, flipped: bool) -> list[Shape]:
        """The different ways in which the cells can lie, each moved so that its first cell is at 0, 0."""
        found, spots = [], list(shape)
        for side in [spots, *[[(row, column) for column, row in spots]] * flipped]:
            for _ in self.sides if turned else "1":
                column, row = min(side, key=reading_order)
                found.append(frozenset(moved(each, (-column, -row)) for each in side))
                side = [(-y, x + y * self.is_hex) for x, y in side]
        return list(dict.fromkeys(found))


SQUARE = Grid(
    "square",
    {"n": (0, -1), "e": (1, 0), "s": (0, 1), "w": (-1, 0)},
    {"ne": (1, -1), "se": (1, 1), "sw": (-1, 1), "nw": (-1, -1)},
    {"ne": (1, -1), "se": (1, 1), "sw": (-1, 1), "nw": (-1, -1)},
)
HEX = Grid(
    "hex",
    {"ne": (1, -1), "e": (1, 0), "se": (0, 1), "sw": (-1, 1), "w": (-1, 0), "nw": (0, -1)},
    {},
    {"ne": (2, -2), "se": (2, 2), "s": (0, 4), "sw": (-2, 2), "nw": (-2, -2), "n": (0, -4)},
)


def moved(spot: Spot, step: Spot, times: int = 1) -> Spot:
    return spot[0] + times * step[0], spot[1] + times * step[1]


def reading_order(spot: Spot) -> Spot:
    return spot[1], spot[0]


def square_of(low: int, high: int) -> Iterator[Spot]:
    return ((column, row) for row in range(low, high + 1) for column in range(low, high + 1))


def fixed_name(cell: Spot) -> str:
    """As on a chessboard or in a spreadsheet, but with `a1` at the top left."""
    column, letters = cell[0], ""
    while column:
        column, letter = divmod(column - 1, len(ascii_lowercase))
        letters = ascii_lowercase[letter] + letters
    return f"{letters}{cell[1]}"


def relative_name(cell: Spot) -> str:
    """By the way there from the centre: `n2e1`."""
    column, row = cell
    down, across = f"{'s' if row > 0 else 'n'}{abs(row)}", f"{'e' if column > 0 else 'w'}{abs(column)}"
    return down * bool(row) + across * bool(column) or "centre"
