"""Compiles routines to Python code objects as they are first called, and remembers where each line came from."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from threading import RLock
from types import TracebackType
from typing import Any

from riad.compiler.emit import FunctionWriter
from riad.compiler.points import Frame
from riad.compiler.program import Program
from riad.diagnostics import Span
from riad.ir.nodes import Routine, Select
from riad.ir.slots import State

Function = Callable[..., Any]
_BUILTINS = {each.__name__: each for each in (len, sum, min, max, abs, tuple, dict)}
_COMPILING = RLock()  # games on several threads share their rules, and point numbers are handed out in order


class Lazy(dict[Any, Any]):
    """A table that fills itself."""

    def __init__(self, make: Callable[[Any], Any]) -> None:
        super().__init__()
        self._make = make

    def __missing__(self, key: Any) -> Any:
        value = self[key] = self._make(key)
        return value


class Linker:
    """One build of a program. A traced build notes events, and borrows its tests from the `plain` one."""

    def __init__(self, program: Program, primitives: dict[str, Any], plain: Linker | None = None) -> None:
        self.program = program
        self.traced = plain is not None
        self._plain = plain or self
        self._globals = {"__builtins__": _BUILTINS, **primitives}
        self._names: dict[object, str] = {}
        self._sources: dict[str, tuple[Routine, list[Span]]] = plain._sources if plain else {}
        self._functions = Lazy(self._compile)
        self.resumers = Lazy(self._resumer)  # by point: (state, frame, answer) -> signal

    def function(self, routine: Routine) -> Function:
        compiled: Function = self._functions["run", routine]
        return compiled

    def places(self, traceback: TracebackType | None) -> Iterator[tuple[Routine, Span]]:
        """The rules that were running, outermost first."""
        while traceback:
            if source := self._sources.get(traceback.tb_frame.f_code.co_filename):
                yield source[0], source[1][traceback.tb_lineno - 1]
            traceback = traceback.tb_next

    def constant(self, value: object) -> str:
        name = self._names.setdefault(id(value), f"k{len(self._names)}")
        self._globals[name] = value
        return name

    def name(self, form: str, routine: Routine) -> str:
        if (form, routine) not in self._names:
            name = self._names[form, routine] = f"{form}{len(self._names)}"

            def first_call(*arguments: Any) -> Any:
                self._globals[name] = self._functions[form, routine]
                return self._globals[name](*arguments)

            self._globals[name] = first_call
        return self._names[form, routine]

    def table(self, form: str, select: Select) -> str:
        if (form, select) not in self._names:
            name = self._names[form, select] = f"t{len(self._names)}"
            self._globals[name] = Lazy(lambda key: self._functions[form, select.routines[key]])
        return self._names[form, select]

    def _resumer(self, number: int) -> Function:
        point = self.program.points[number]
        if not point.entry:
            resumer: Function = self._functions["resume", point.routine]
            return resumer
        function = self.function(point.routine)

        def begin(state: State, frame: Frame, answer: Any) -> Any:
            return function(state, *frame[1:])

        return begin

    def _compile(self, key: tuple[str, Routine]) -> Function:
        form, routine = key
        with _COMPILING:
            if form == "can":
                return self._can(routine) if self._plain is self else self._plain._functions[key]
            lines = FunctionWriter(self, routine, resuming=form == "resume").lines
            file = f"<rules {len(self._sources)}>"
            self._sources[file] = routine, [span for _, span in lines]
            defined: dict[str, Function] = {}
            exec(compile("\n".join(text for text, _ in lines), file, "exec"), self._globals, defined)
            return defined["f"]

    def _can(self, routine: Routine) -> Function:
        if not self.program.tests.can_fail(routine):
            return lambda *_: True
        if test := self.program.tests.of_routine(routine):
            return self.function(Routine(routine.name, "test", routine.span, routine.parameters, test.body))
        try_out, function = self._globals["try_out"], self.function(routine)
        return lambda state, *arguments: try_out(state, function, arguments)
