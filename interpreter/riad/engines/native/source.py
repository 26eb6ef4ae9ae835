"""Writes a whole program as C: the routines that a game can reach, and the four functions that the runtime calls."""

from __future__ import annotations

from riad.compiler.effects import NEEDS_ME
from riad.compiler.points import ROUTINE_BITS, DecisionPoint, Point
from riad.compiler.program import Program
from riad.engines.native.emitter import FunctionWriter, points_in
from riad.engines.native.expressions import table_lookup
from riad.engines.native.words import Words
from riad.ir.nodes import Routine, Select
from riad.ir.values import Table


class SourceWriter:
    """`text` is the source. Its lists and tables go into `constants`, so that none of them becomes code."""

    def __init__(self, program: Program, constants: Words) -> None:
        self.program, self.constants = program, constants
        self.names: dict[Routine, str] = {}
        self.points: dict[Routine, list[Point]] = {}
        self.entries: dict[Routine, Point] = {}
        self._pending: list[Routine] = []
        self._functions: list[tuple[str, list[str]]] = []
        self._selections: dict[tuple[tuple[int, Routine], ...], str] = {}
        self._lookups: dict[int, tuple[str, Table]] = {}
        roots = program.model.roots
        for name in ("start", "setup", "play"):
            self.entry(roots[name])
        self._define("Word winners_of(Game *g)", [f"return {self.call(roots['winners'], '0', ['0'])};"])
        self._define(
            "bool invariants_hold(Game *g)", [*map(self._checking, program.model.invariants.values()), "return 1;"]
        )
        while self._pending:
            function = FunctionWriter(self, self._pending.pop())
            self._define(function.heading, function.body)
        self._dispatch("Word resume(Game *g, int d, const Word *frame)", self._resumptions())
        self._dispatch("Word options_at(Game *g, const Word *frame)", self._options())

    @property
    def text(self) -> str:
        declarations = (f"{heading};" for heading, _ in self._functions)
        definitions = (line for heading, body in self._functions for line in (f"{heading} {{", *body, "}"))
        return "\n".join(['#include "operations.h"', *declarations, *definitions, ""])

    def call(self, routine: Routine, depth: str, arguments: list[str], frame: str = "0") -> str:
        if routine not in self.names:
            self.names[routine] = f"r{len(self.names)}"
            self.points[routine] = points_in(self.program.code(routine))
            self._pending.append(routine)
        return f"{self.names[routine]}({', '.join(['g', depth, *[frame] * bool(self.points[routine]), *arguments])})"

    def entry(self, routine: Routine) -> Point:
        self.call(routine, "", [])
        return self.entries.setdefault(routine, self.program.entry(routine))

    def selection(self, select: Select, count: int) -> str:
        key = tuple(select.routines.items())
        if key not in self._selections:
            name = self._selections[key] = f"s{len(self._selections)}"
            arguments = [f"v{at}" for at in range(count)]
            cases = [f"case {value}: return {self.call(routine, 'd', arguments)};" for value, routine in key]
            parameters = "".join(f", Word {each}" for each in arguments)
            self._define(
                f"static Word {name}(Game *g, int d, Word key{parameters})",
                ["switch (key) {", *cases, "}", "fault(g);"],
            )
        return self._selections[key]

    def lookup(self, table: Table) -> str:
        if id(table) not in self._lookups:
            self._lookups[id(table)] = table_lookup(table, self), table
        return self._lookups[id(table)][0]

    def _define(self, heading: str, body: list[str]) -> None:
        self._functions.append((heading, body))

    def _checking(self, invariant: Routine) -> str:
        if not self.program.analysis.of(invariant).flags & NEEDS_ME:
            return f"if (!{self.call(invariant, '0', ['0'])}) return 0;"
        holds = self.call(invariant, "0", ["me"])
        return f"for (Word me = 1; me <= length(g->words[PLAYERS]); me++) if (!{holds}) return 0;"

    def _dispatch(self, heading: str, by_routine: dict[Routine, list[str]]) -> None:
        cases = (f"case {routine.number}: {' '.join(steps)} break;" for routine, steps in by_routine.items() if steps)
        self._define(heading, [f"switch (frame[0] & {(1 << ROUTINE_BITS) - 1}) {{", *cases, "}", "fault(g);"])

    def _resumptions(self) -> dict[Routine, list[str]]:
        found: dict[Routine, list[str]] = {routine: [] for routine in self.names}
        for routine, entry in self.entries.items():
            arguments = [f"frame[{at + 1}]" for at in range(len(routine.parameters))]
            found[routine].append(f"if (frame[0] == {entry.number}) return {self.call(routine, 'd', arguments)};")
        for routine in filter(self.points.get, self.points):
            found[routine].append(f"return {self.call(routine, 'd', ['0'] * len(routine.parameters), 'frame')};")
        return found

    def _options(self) -> dict[Routine, list[str]]:
        def giving(point: DecisionPoint) -> str:
            arguments = [f"frame[{1 + point.locals.index(each)}]" for each in point.options.parameters]
            return f"if (frame[0] == {point.number}) return {self.call(point.options, '1', arguments)};"

        return {
            routine: [giving(point) for point in points if isinstance(point, DecisionPoint)]
            for routine, points in self.points.items()
        }
