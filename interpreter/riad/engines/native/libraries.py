"""Gets a ruleset's library, from the cache or the compiler."""

from __future__ import annotations

import platform
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from weakref import WeakKeyDictionary

from riad.caching import as_file, recall, store
from riad.engines.native.bindings import Library
from riad.engines.native.build import SUFFIX, BuildError, compiled, processor
from riad.engines.native.image import translated
from riad.engines.python.machine import Machine

_SYSTEM = f"{sys.platform} {platform.machine()} {processor()} "
_KEPT = 60  # libraries, since every edit of a module makes another
_loaded: WeakKeyDictionary[Machine, Library | BuildError] = WeakKeyDictionary()

Compiling = Callable[[], AbstractContextManager[None]]  # shows that the compiler is at work


def library_of(machine: Machine, rules_key: str, compiling: Compiling = nullcontext) -> Library:
    """`rules_key` stands for all that the rules were made from. Raises BuildError, and again without another try."""
    if machine not in _loaded:
        try:
            _loaded[machine] = library_for(machine, rules_key, compiling)
        except BuildError as error:
            _loaded[machine] = BuildError(str(error))
    if isinstance(found := _loaded[machine], BuildError):
        raise BuildError(str(found))
    return found


def is_compiled(rules_key: str) -> bool:
    return recall("libraries", _SYSTEM + rules_key) is not None


def library_for(machine: Machine, rules_key: str, compiling: Compiling = nullcontext) -> Library:
    image, code = recall("images", rules_key), recall("libraries", _SYSTEM + rules_key)
    if image is None or code is None:
        with compiling():
            try:
                source, image = translated(machine)
            except RecursionError:
                raise BuildError("the rules are nested too deeply") from None
            code = compiled(source)
        store("images", rules_key, image, keep=_KEPT)
        store("libraries", _SYSTEM + rules_key, code, keep=_KEPT)
    try:
        return Library(machine.model, as_file("loaded", code, SUFFIX, keep=_KEPT), image)
    except OSError as error:
        raise BuildError(f"the compiled rules can't be saved: {error}") from None
