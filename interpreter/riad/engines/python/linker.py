"""Compiles routines to Python functions as they are first called, and remembers where each line came from."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from types import CodeType, FunctionType
from typing import Any, Generic, TypeVar

from riad.compiler.points import DecisionPoint, Point
from riad.compiler.program import Program
from riad.diagnostics import Span
from riad.engines.moves import Moves
from riad.engines.python.emitter import FunctionWriter
from riad.ir.nodes import Routine, Select
from riad.ir.values import Table

K = TypeVar("K")
V = TypeVar("V")
Function = Callable[..., Any]

RULES_FILE = "<rules"  # how the names of compiled code's files begin
_NAMES_AT_ONCE = 1024


class Lazy(dict[K, V], Generic[K, V]):
    """A table that fills itself."""

    def __init__(self, make: Callable[[K], V]) -> None:
        super().__init__()
        self._make = make

    def __missing__(self, key: K) -> V:
        return self.setdefault(key, self._make(key))


class Linker:
    """One build of a program. A traced build notes events, and borrows its look-ahead from the `plain` one."""

    def __init__(self, program: Program, primitives: dict[str, Any], plain: Linker | None = None) -> None:
        self.program = program
        self.traced = plain is not None
        self._plain = plain or self
        self._globals = {"__builtins__": {}, "len": len, **primitives}
        self._names: dict[object, str] = {}
        self._sources: dict[str, tuple[Routine, list[Span]]] = plain._sources if plain else {}
        self._functions = Lazy(self._compiled)
        self._tables: dict[tuple[tuple[int, Routine], ...], dict[int, Function]] = {}
        self._rows: dict[int, tuple[dict[Any, Any], Table]] = {}
        self.moves: dict[int, Moves] = plain.moves if plain else Lazy(self._moves_at)  # by point
        self.resumers = Lazy(self._resumer)  # by point: (state, depth, frame, answer) -> signal

    def function(self, routine: Routine) -> Function:
        return (self._plain if routine.sort in ("test", "options") else self)._functions[routine]

    def places(self, lines: Iterable[tuple[CodeType, int]]) -> Iterator[tuple[Routine, Span]]:
        """The rules behind those of the lines that were compiled from any."""
        for code, line in lines:
            source = self._sources.get(code.co_filename)
            if source and source[0].sort != "loop":
                yield source[0], source[1][line - 1]

    def constant(self, value: object) -> str:
        name = self._name_for(id(value))
        self._globals[name] = value
        return name

    def rows(self, table: Table) -> str:
        """A plain dict is much quicker to look up. `faults.as_fault` knows what it means if that fails."""
        if id(table) not in self._rows:
            self._rows[id(table)] = dict(table), table
        return self.constant(self._rows[id(table)][0])

    def name(self, routine: Routine) -> str:
        if routine not in self._names:
            name = self._name_for(routine)
            self._globals[name] = self._stub(routine, self._globals, name)
        return self._names[routine]

    def table(self, select: Select) -> str:
        key = tuple(select.routines.items())
        if key not in self._tables:
            table = self._tables[key] = {}
            table.update((value, self._stub(routine, table, value)) for value, routine in key)
        return self.constant(self._tables[key])

    def _name_for(self, key: object) -> str:
        """Names are made in batches, since each new one makes Python forget where it last found all the others."""
        if key not in self._names:
            count = len(self._names)
            if not count % _NAMES_AT_ONCE:
                self._globals.update((f"k{number}", None) for number in range(count, count + _NAMES_AT_ONCE))
            self._names[key] = f"k{count}"
        return self._names[key]

    def _stub(self, routine: Routine, home: dict[Any, Any], index: Any) -> Function:
        """Stands at `home[index]` until its first call, and then puts the routine's code there."""

        def stub(*arguments: Any) -> Any:
            function = home[index] = self.function(routine)
            return function(*arguments)

        return stub

    def _moves_at(self, number: int) -> Moves:
        point = self.program.points[number]
        assert isinstance(point, DecisionPoint)
        return Moves(self.program.model, point)

    def _resumer(self, number: int) -> Function:
        point = self.program.points[number]
        if not point.entry:
            return self._compiled(point.routine, point)
        function = self.function(point.routine)
        return lambda state, depth, frame, _: function(state, depth, *frame[1:])

    def _compiled(self, routine: Routine, point: Point | None = None) -> Function:
        with self.program.lock:
            lines = FunctionWriter(self, routine, point).lines
            file = f"{RULES_FILE} {len(self._sources)}>"
            self._sources[file] = routine, [span for _, span in lines]
            module = compile("\n".join(text for text, _ in lines), file, "exec")
            (code,) = (each for each in module.co_consts if isinstance(each, CodeType))
            return FunctionType(code, self._globals)
