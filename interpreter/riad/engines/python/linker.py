"""Compiles routines to Python code objects as they are first called, and remembers where each line came from.

A routine that has been called often is compiled again, tuned.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from threading import RLock
from types import CodeType, FunctionType, TracebackType
from typing import Any, cast

from riad.compiler.points import DecisionPoint, Frame
from riad.compiler.program import Program
from riad.diagnostics import Span
from riad.engines.python.emitter import FunctionWriter
from riad.ir.nodes import Routine, Select
from riad.ir.slots import State

Function = Callable[..., Any]
Key = tuple[str, Routine]  # the form is run or can

CALLS_BEFORE_TUNING = 400  # tuning costs about as much as that many calls save
_CALLS_PER_COUNT = 20
_BUILTINS = {each.__name__: each for each in (len, sum, min, max, abs, tuple, dict, range)}
_NAMES_AT_ONCE = 1024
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

    def __init__(
        self, program: Program, primitives: dict[str, Any], plain: Linker | None = None, tune_after: int | None = None
    ) -> None:
        self.program = program
        self.traced = plain is not None
        self.plain = plain or self
        self._tune_after = tune_after
        self._globals = {"__builtins__": {}, **_BUILTINS, **primitives}
        self._names: dict[object, str] = {}
        self._sources: dict[str, tuple[Routine, list[Span]]] = plain._sources if plain else {}
        self._functions = Lazy(self._compile)
        self._selections = Lazy(self._selection_table)
        self._calls: Counter[Key] = Counter()
        self.resumers = self._by_point(self._resumer)  # by point: (state, frame, answer) -> signal
        self.options = self._by_point(lambda number: ("run", _decision(program, number).options))  # (state, frame)

    def function(self, routine: Routine) -> Function:
        compiled: Function = self._functions["run", routine]
        return compiled

    def places(self, traceback: TracebackType | None) -> Iterator[tuple[Routine, Span]]:
        """The rules that were running, outermost first."""
        while traceback:
            source = self._sources.get(traceback.tb_frame.f_code.co_filename)
            if source and source[0].sort not in ("entry", "loop"):
                yield source[0], source[1][traceback.tb_lineno - 1]
            traceback = traceback.tb_next

    def primitive(self, name: str) -> Function:
        return cast(Function, self._globals[name])

    def constant(self, value: object) -> str:
        name = self._name_for(id(value))
        self._globals[name] = value
        return name

    def name(self, form: str, routine: Routine) -> str:
        key = (form, routine)
        if key not in self._names:
            name = self._name_for(key)
            self._globals[name] = self._stub(key, self._globals, name)
        return self._names[key]

    def _name_for(self, key: object) -> str:
        """Names are made in batches, since each new one makes Python forget where it last found all the others."""
        if key not in self._names:
            count = len(self._names)
            if not count % _NAMES_AT_ONCE:
                self._globals.update((f"k{number}", None) for number in range(count, count + _NAMES_AT_ONCE))
            self._names[key] = f"k{count}"
        return self._names[key]

    def table(self, form: str, select: Select) -> str:
        return cast(str, self._selections[form, tuple(select.routines.items())])

    def _selection_table(self, key: tuple[str, tuple[tuple[Any, Routine], ...]]) -> str:
        form, routines = key
        table: dict[Any, Function] = {}
        table.update((value, self._stub((form, routine), table, value)) for value, routine in routines)
        return self.constant(table)

    def _by_point(self, key_of: Callable[[int], Key]) -> dict[int, Function]:
        """A table of functions that take a state and a frame. It is quicker to look up than a Lazy one."""

        def first(state: State, frame: Frame, *answer: Any) -> Any:
            function = table[frame[0]] = self._stub(key_of(frame[0]), table, frame[0])
            return function(state, frame, *answer)

        table: dict[int, Function] = defaultdict(lambda: first)
        return table

    def _stub(self, key: Key, home: dict[Any, Any], index: Any) -> Function:
        """Stands at `home[index]` and counts calls, until it can put the final code there."""
        function: Function
        calls_left = 0

        def stub(*arguments: Any) -> Any:
            nonlocal function, calls_left
            if not calls_left:
                function, final = self._best(key)
                calls_left = _CALLS_PER_COUNT
                if final:
                    home[index] = function
            calls_left -= 1
            return function(*arguments)

        return self.plain._stub(key, home, index) if self.traced and key[0] == "can" else stub

    def _best(self, key: Key) -> tuple[Function, bool]:
        """The code to run for the next few calls, and whether it will do for good."""
        return self._functions[key], True

    def _resumer(self, number: int) -> Key:
        with _COMPILING:
            return "run", self.program.resumed(self.program.points[number])

    def _compile(self, key: Key) -> Function:
        form, routine = key
        with _COMPILING:
            if form == "can":
                return self._can(routine, routine, lambda test: self._written(test, tuned=False))
            return self._written(routine, tuned=routine.sort == "loop")

    def _written(self, routine: Routine, *, tuned: bool) -> Function:
        lines = FunctionWriter(self, routine, tuned=tuned).lines
        file = f"<rules {len(self._sources)}>"
        self._sources[file] = routine, [span for _, span in lines]
        module = compile("\n".join(text for text, _ in lines), file, "exec")
        (code,) = (each for each in module.co_consts if isinstance(each, CodeType))
        return FunctionType(code, self._globals)

    def _can(self, action: Routine, tested: Routine, build: Callable[[Routine], Function]) -> Function:
        """Without an exact test, a test that must pass and one that would suffice spare most trials."""
        tests = self.program.tests
        if not tests.can_fail(action):
            return lambda *_: True

        def built(test: Any) -> Function:
            return build(Routine(action.name, "test", action.span, action.parameters, test.body))

        if exact := tests.of_routine(tested):
            return built(exact)
        necessary, sufficient = (built(test) if test else None for test in tests.bounds(tested))
        try_out, name, functions = self._globals["try_out"], self.name("run", action), self._globals

        def can(state: State, *arguments: Any) -> Any:
            if necessary and not necessary(state, *arguments):
                return False
            return bool(sufficient and sufficient(state, *arguments)) or try_out(state, functions[name], arguments)

        return can


def _decision(program: Program, number: int) -> DecisionPoint:
    point = program.points[number]
    assert isinstance(point, DecisionPoint)
    return point
