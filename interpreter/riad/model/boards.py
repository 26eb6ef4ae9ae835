"""A board: places, and which of them touch."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from riad.model.grids import Grid, Spot, moved
from riad.model.things import Kind, Thing

Role = Literal["cell", "edge", "corner", "direction"]


@dataclass(eq=False, repr=False)
class Board:
    """A map has no `grid`. Its edges join cells, where those of a grid join corners.

    `spots` has the coordinates of a grid's cells, and the step of each direction. `ends` has the two ends of each edge,
    which on a grid are points; `corners` has the corner at each point, if the game has a kind for them.
    """

    kinds: dict[Role, Kind]
    grid: Grid | None = None
    has_holes: bool = False
    spots: dict[Thing, Spot] = field(default_factory=dict)
    ends: dict[Thing, tuple[Thing | Spot, ...]] = field(default_factory=dict)
    corners: dict[Spot, Thing] = field(default_factory=dict)
    sides: dict[Thing, list[Thing]] = field(default_factory=dict)  # the edges of each cell, clockwise on a grid
    links: list[tuple[Thing, Thing]] = field(default_factory=list)  # between a map's cells

    def role_of(self, kind: Kind) -> Role:
        return next(role for role, each in self.kinds.items() if each is kind)

    @cached_property
    def cells(self) -> dict[Spot, Thing]:
        return {self.spots[cell]: cell for cell in self.kinds["cell"].members if cell in self.spots}

    @property
    def columns(self) -> int:
        """0 unless the cells fill a rectangle."""
        columns, rows = ({spot[axis] for spot in self.cells} for axis in (0, 1))
        return len(columns) if len(columns) * len(rows) == len(self.cells) else 0

    def beyond(self, cell: Thing, step: Spot, times: int = 1) -> Thing | None:
        return self.cells.get(moved(self.spots[cell], step, times))

    def joined_by(self, edge: Thing) -> list[Thing]:
        """Cells or corners. There are none on a grid without corners."""
        ends = (self.corners.get(end) if isinstance(end, tuple) else end for end in self.ends[edge])
        return sorted(filter(None, ends), key=lambda each: each.id)

    def neighbours(self, role: Role, *, at_corners: bool = False) -> dict[Thing, list[Thing]]:
        """Cells share an edge, edges an end, and corners are the ends of one edge."""
        pairs = self.links
        if role == "cell" and self.grid:
            steps = self.grid.directions(with_diagonals=at_corners).values()
            pairs = [(cell, it) for cell in self.cells.values() for step in steps if (it := self.beyond(cell, step))]
        elif role == "corner":
            pairs = [(self.corners[one], self.corners[other]) for one, other in self._sides]
        elif role == "edge":
            meeting: dict[Thing | Spot, list[Thing]] = {}
            for edge, ends in self.ends.items():
                for end in ends:
                    meeting.setdefault(end, []).append(edge)
            pairs = [(one, other) for edges in meeting.values() for one in edges for other in edges if one is not other]
        found: dict[Thing, dict[Thing, None]] = {each: {} for each in self.kinds[role].members}
        for one, other in pairs:
            found[one][other] = found[other][one] = None
        return {each: sorted(others, key=lambda it: it.id) for each, others in found.items()}

    def touching(self, role: Role, wanted: Role) -> dict[Thing, list[Thing]]:
        """The places of another role that each one touches. About a grid's cell they go clockwise."""
        match role, wanted:
            case "cell", "edge":
                return {cell: self.sides.get(cell, []) for cell in self.kinds["cell"].members}
            case "cell", "corner":
                assert self.grid
                return {it: [*map(self.corners.__getitem__, self.grid.corners_of(at))] for at, it in self.cells.items()}
            case "edge", "corner":
                return {edge: self.joined_by(edge) for edge in self.ends}
        found: dict[Thing, list[Thing]] = {each: [] for each in self.kinds[role].members}
        for other, places in self.touching(wanted, role).items():
            for each in places:
                found[each].append(other)
        return found

    @property
    def _sides(self) -> list[tuple[Spot, ...]]:
        assert self.grid
        return [tuple(edge) for spot in self.cells for edge in self.grid.edges_of(spot)]
