"""Loading: the whole pipeline, from files to rules that can be played."""

from __future__ import annotations

import gc
import json
import secrets
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from riad.checking.ruleset import check_ruleset, empty_context
from riad.checking.slips import traced
from riad.compiler.program import MAX_DEPTH, Program
from riad.compiler.verify import verify
from riad.composition import Bundle, compose_bundle, gather
from riad.diagnostics import Diagnostic, Report, RulesError, UsageError
from riad.engines.python.machine import Machine
from riad.runtime.game import Game
from riad.runtime.staging import Phrases, with_first_options
from riad.syntax.codes import TOO_COMPLEX
from riad.syntax.outlines import save_outlines

Name = str | PathLike[str]
_PYTHON_DEPTH = 3 * MAX_DEPTH  # room for the deepest rules, and to compile a routine down there


def load(game: Name, modules: Iterable[Name] = (), settings: Mapping[str, object] | None = None) -> Rules:
    """Reads and checks a shipped game or a game's folder, with shipped modules or module files.

    `settings` maps paths, as in `patch`, to values. Raises RulesError for faults in the rules, and UsageError if
    there is no such game or module.
    """
    names = [modules] if isinstance(modules, str | PathLike) else list(modules)
    values = {path: str(value) for path, value in (settings or {}).items()}
    return Rules(gather(_name(game), [_name(name) for name in names], values))


def _name(name: Name) -> str | Path:
    return name if isinstance(name, str) else Path(name)


@contextmanager
def _without_collection() -> Iterator[None]:
    """Loading makes many objects and frees few, so collecting garbage would only make it grow faster than its input."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            _age_objects()
            gc.enable()


@cache
def _age_objects() -> None:
    """Spares the first rules the collector's passes over young objects. Later ones need those, to be freed in time."""
    if not gc.get_freeze_count():
        gc.freeze()
        gc.unfreeze()


class Rules:
    """A game with its modules, checked. It can be pickled.

    `bundle`, `composition`, `model`, `machine`, `phrases` and `key` are for Riad's own tools, and may change.
    """

    _uncorrected = False

    def __init__(self, bundle: Bundle) -> None:
        self.bundle = bundle
        sys.setrecursionlimit(max(sys.getrecursionlimit(), _PYTHON_DEPTH))
        with _without_collection():
            faults = self._faults()
            save_outlines()
            if faults:
                names_are_sound = hasattr(self, "model")
                raise RulesError(*(faults if names_are_sound else traced(bundle, faults, Rules._faults_of)))

    @classmethod
    def _faults_of(cls, bundle: Bundle) -> list[Diagnostic]:
        rules = cls.__new__(cls)
        rules.bundle = bundle
        return rules._faults()

    def _faults(self) -> list[Diagnostic]:
        try:
            self._load()
        except RulesError as error:
            return error.diagnostics
        return []

    def _load(self) -> None:
        self.composition = compose_bundle(self.bundle)
        report = Report()
        report.add(*self.composition.warnings)
        try:
            context = replace(empty_context(self.composition, report), uncorrected=self._uncorrected)
            self._context = check_ruleset(self.composition, report, context)
            self.model = self._context.model
            program = Program(self.model)
            report.add(*verify(self.model.routines, self.model.roots.values(), program.analysis))
            if not report.has_errors:  # an unfair head would be reported again, as a secret offer
                report.add(*program.secrecy.leaks)
        except RecursionError:
            report.add(TOO_COMPLEX.at(self.composition.tree.span, "the rules call one another too deeply"))
        except RulesError as error:
            report.add(*error.diagnostics)
        report.raise_errors()
        self.warnings: list[Diagnostic] = report.diagnostics
        self.machine = Machine(program, self)

    @property
    def name(self) -> str:
        return self.model.name

    @property
    def title(self) -> str:
        return self.model.title

    @property
    def modules(self) -> list[str]:
        return [module.name for module in self.composition.modules]

    @property
    def players(self) -> range:
        """The numbers of players that the game is for."""
        return self.model.players

    @cached_property
    def phrases(self) -> Phrases:
        return Phrases(self._context, self.machine)

    @property
    def key(self) -> str:
        """Stands for all that the rules were made from, in the cache."""
        return json.dumps([[file.text for file in self.bundle.files], self.bundle.settings])

    def new_game(
        self, players: int | None = None, seed: int | None = None, *, log: bool = False, invariants: bool = False
    ) -> Game:
        """A game at its first decision: for the most players and with a fresh seed, unless they are given.

        With `log`, it keeps a log in words. With `invariants`, it checks them after every turn. Both cost speed.
        """
        if seed is None:
            seed = secrets.randbits(48)
        try:
            seed = int(seed)
        except (TypeError, ValueError, OverflowError):
            raise UsageError(f"the seed must be a whole number, and {seed!r} isn't one") from None
        state = self.machine.blank(self.player_count(players), seed, log=log, watch=invariants)
        return Game(self.machine, self.machine.begin(state, self.machine.frames("start", "setup", "play")))

    def player_count(self, players: int | None) -> int:
        """The given number of players, checked; the most for None."""
        allowed = self.players
        if players is not None and not isinstance(players, Real):
            raise UsageError(f"the number of players must be a whole number, and {players!r} isn't one")
        if players is not None and players not in allowed:
            span = f"{allowed[0]} to {allowed[-1]}" if len(allowed) > 1 else allowed[0]
            raise UsageError(f"{self.title} is for {span} players, not {players}")
        return allowed[-1] if players is None else int(players)

    def try_setups(self) -> list[Diagnostic]:
        """Sets the game up for every number of players, and plays on to its first decision. Gives the faults."""
        found: dict[tuple[str, str], Diagnostic] = {}
        for players in self.players:
            machine = self.machine
            try:
                start = machine.begin(
                    machine.blank(players, 0, log=False, watch=True), machine.frames("start", "setup")
                )
                machine.begin(with_first_options(machine, start).state.copy(), machine.frames("play"))
            except RulesError as error:
                for fault in error.diagnostics:
                    message = f"with {players} player{'s' * (players > 1)}: {fault.message}"
                    again = Diagnostic(fault.code, fault.severity, fault.span, message, fault.hint, fault.related)
                    found.setdefault((fault.code, str(fault.span)), again)
        return list(found.values())

    def __reduce__(self) -> tuple[Any, ...]:
        return shared_rules, (self.bundle,)


_in_use: WeakValueDictionary[Bundle, Rules] = WeakValueDictionary()


@lru_cache(maxsize=4)
def shared_rules(bundle: Bundle) -> Rules:
    """The rules of the bundle. If equal rules are in use or were loaded lately, they aren't loaded again."""
    return _in_use.get(bundle) or _in_use.setdefault(bundle, Rules(bundle))


class UncorrectedRules(Rules):
    """The rules with the first release's faults in gains and payments. They only serve to check an old save."""

    _uncorrected = True
