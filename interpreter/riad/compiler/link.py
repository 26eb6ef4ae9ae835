"""Compiles routines to Python code objects as they are first called, and remembers where each line came from.

A routine that has been called often is compiled again, tuned for the constant arguments that it keeps getting.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from threading import RLock
from types import TracebackType
from typing import Any

from riad.compiler.emit import FunctionWriter
from riad.compiler.points import DecisionPoint, Frame
from riad.compiler.program import Program
from riad.compiler.tuning import Constants, Tuner, constants_of
from riad.diagnostics import Span
from riad.ir.nodes import Const, Expr, Routine, Select
from riad.ir.slots import State
from riad.ir.types import PLAYER, Member

Function = Callable[..., Any]
Key = tuple[str, Routine, Constants]  # the form is run, resume or can

CALLS_BEFORE_TUNING = 1000  # tuning costs about as much as that many calls save
_CALLS_PER_COUNT = 20
_BUILTINS = {each.__name__: each for each in (len, sum, min, max, abs, tuple, dict, range)}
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
        self._tuner = Tuner(program)
        self._globals = {"__builtins__": _BUILTINS, **primitives}
        self._names: dict[object, str] = {}
        self._sources: dict[str, tuple[Routine, list[Span]]] = plain._sources if plain else {}
        self._functions = Lazy(self._compile)
        self._tuned = Lazy(self._compile_tuned)
        self._variants = Lazy(self._variant_table)
        self._calls: Counter[Key] = Counter()
        self.resumers = self._table(self._resumer)  # by point: (state, frame, answer) -> signal
        self.options = self._table(lambda number: ("run", _decision(program, number).options, ()))  # (state, frame)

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

    def name(self, form: str, routine: Routine, constants: Constants = ()) -> str:
        key = (form, routine, constants)
        if key not in self._names:
            name = self._names[key] = f"{form}{len(self._names)}"
            self._globals[name] = self._stub(key, self._globals, name)
        return self._names[key]

    def table(self, form: str, select: Select, constants: Constants = ()) -> str:
        return self.constant(self._table(lambda key: (form, select.routines[key], constants)))

    def variants(self, form: str, routine: Routine, arguments: tuple[Expr, ...]) -> tuple[str, int] | None:
        """A table of the routine's tuned copies by a thing that it is given, and which argument that is."""
        for at, (parameter, argument) in enumerate(zip(routine.parameters, arguments, strict=True)):
            if not isinstance(argument, Const) and isinstance(parameter.type, Member) and parameter.type != PLAYER:
                return self._variants[form, routine, constants_of(arguments), at], at
        return None

    def _variant_table(self, key: tuple[str, Routine, Constants, int]) -> str:
        form, routine, others, at = key
        return self.constant(self._table(lambda thing: (form, routine, tuple(sorted((*others, (at, thing)))))))

    def _table(self, key_of: Callable[[Any], Key | Function]) -> Lazy:
        def entry(index: Any) -> Function:
            key = key_of(index)
            return self._stub(key, table, index) if isinstance(key, tuple) else key

        table = Lazy(entry)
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
        form, routine, _ = key
        if self._tune_after is None or routine.sort == "loop":
            return self._functions[form, routine], True
        for each in dict.fromkeys((key, (form, routine, ()))):
            if self._calls[each] >= self._tune_after:
                return self._tuned[each], each is key
            self._calls[each] += _CALLS_PER_COUNT
        return self._functions[form, routine], False

    def _resumer(self, number: int) -> Key | Function:
        point = self.program.points[number]
        if not point.entry:
            return "resume", point.routine, ()
        name, functions = self.name("run", point.routine), self._globals

        def begin(state: State, frame: Frame, answer: Any) -> Any:
            return functions[name](state, *frame[1:])

        return begin

    def _compile(self, key: tuple[str, Routine]) -> Function:
        form, routine = key
        with _COMPILING:
            if form == "can":
                return self._can(routine, routine, lambda test: self._written(test, "run", tuned=False))
            return self._written(routine, form, tuned=routine.sort == "loop")

    def _compile_tuned(self, key: Key) -> Function:
        form, routine, constants = key

        def tuned(each: Routine, fixed: Constants = ()) -> Function:
            return self._written(self._tuner.tuned(each, fixed), form, tuned=True)

        with _COMPILING:
            try:
                if form == "can":
                    return self._can(routine, self._tuner.sharpened(routine, constants), tuned)
                return tuned(routine, constants)
            except (RecursionError, SyntaxError, MemoryError):  # inlined, it is nested more deeply than Python allows
                self._tuner = Tuner(self.program)
                return self._compile((form, routine))

    def _written(self, routine: Routine, form: str, *, tuned: bool) -> Function:
        lines = FunctionWriter(self, routine, resuming=form == "resume", tuned=tuned).lines
        file = f"<rules {len(self._sources)}>"
        self._sources[file] = routine, [span for _, span in lines]
        defined: dict[str, Function] = {}
        exec(compile("\n".join(text for text, _ in lines), file, "exec"), self._globals, defined)
        return defined["f"]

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
