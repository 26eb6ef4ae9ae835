"""Riad plays board games whose rules are data. Start with `riad.load`."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

from riad.diagnostics import Diagnostic, IllegalMove, RiadError, RulesError, UsageError

if TYPE_CHECKING:
    from riad.engines.moves import Move
    from riad.rules import Rules, load
    from riad.runtime.game import Game

__all__ = ["Diagnostic", "Game", "IllegalMove", "Move", "RiadError", "Rules", "RulesError", "UsageError", "load"]

# Imported on first use, so that a command which plays nothing starts quickly.
_HOMES = {"load": "rules", "Rules": "rules", "Game": "runtime.game", "Move": "engines.moves"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'riad' has no attribute '{name}'")
    return getattr(import_module(f"riad.{_HOMES[name]}"), name)
