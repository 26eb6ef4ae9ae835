"""Finds the routines that call one another in a circle."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from riad.ir.nodes import Routine


class Cycles:
    """Tarjan's search for strongly connected parts, from whichever routine is asked about, and without recursion."""

    def __init__(self, callees: Callable[[Routine], Iterable[Routine]]) -> None:
        self._callees = callees
        self._cycles: dict[Routine, tuple[Routine, ...]] = {}

    def through(self, routine: Routine) -> tuple[Routine, ...]:
        """All the routines on a circle with this one, in the order of their numbers; none if it is on no circle."""
        if routine not in self._cycles:
            self._search(routine)
        return self._cycles[routine]

    def _search(self, root: Routine) -> None:
        visited, lowest = {root: 0}, {root: 0}
        unplaced = [root]
        path: list[tuple[Routine, Iterator[Routine]]] = [(root, iter(self._callees(root)))]
        while path:
            routine, callees = path[-1]
            callee = next((each for each in callees if each not in self._cycles), None)
            if callee in visited:
                lowest[routine] = min(lowest[routine], visited[callee])
            elif callee:
                visited[callee] = lowest[callee] = len(visited)
                unplaced.append(callee)
                path.append((callee, iter(self._callees(callee))))
            elif path.pop() and lowest[routine] < visited[routine]:
                lowest[path[-1][0]] = min(lowest[path[-1][0]], lowest[routine])
            else:
                part = [unplaced.pop()]
                while part[-1] is not routine:
                    part.append(unplaced.pop())
                circular = len(part) > 1 or routine in self._callees(routine)
                cycle = tuple(sorted(part, key=lambda each: each.number)) if circular else ()
                self._cycles.update(dict.fromkeys(part, cycle))
