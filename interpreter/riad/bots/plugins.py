"""Users' own bots: finding them by name, and wording their failures."""

from __future__ import annotations

import importlib
import importlib.util
import sys
import traceback
from pathlib import Path
from types import ModuleType

from riad.bots.decision import Bot, BotError, Decision, stream_key
from riad.diagnostics import RiadError


class UsersBot:
    """Whatever goes wrong in the bot becomes a BotError that gives the line."""

    def __init__(self, name: str, bot: Bot) -> None:
        self.name, self._bot = name, bot

    def choose(self, decision: Decision, /) -> str:
        try:
            return self._bot.choose(decision)
        except Exception as error:
            if isinstance(error, RiadError) and not isinstance(error, ValueError):
                raise  # a fault in the rules, met in a sample
            raise BotError(f"the bot {self.name} failed: {_described(error)}") from error


def load_bot(name: str) -> Bot:
    """Makes the bot that `file.py:Class` or `package.module:Class` names. This runs the user's code."""
    home, _, attribute = name.rpartition(":")
    try:
        module = _run_file(Path(home)) if home.endswith(".py") else importlib.import_module(home)
        if not hasattr(module, attribute):
            bots = ", ".join(key for key, value in vars(module).items() if hasattr(value, "choose"))
            raise BotError(f"{home} has no `{attribute}`" + (f"; its bots are {bots}" if bots else ""))
        found = getattr(module, attribute)
        bot = found() if isinstance(found, type) else found
    except BotError:
        raise
    except Exception as error:
        raise BotError(f"the bot {name} can't be loaded: {_described(error)}") from error
    if not isinstance(bot, Bot):
        raise BotError(f"{name} is no bot: it needs a method `choose(self, decision)`")
    return bot


def _run_file(path: Path) -> ModuleType:
    if not path.is_file():
        raise BotError(f"there is no file {path}")
    name = f"riad_bot_{stream_key(path.resolve(), path.read_bytes()):x}"
    if name not in sys.modules:
        spec = importlib.util.spec_from_file_location(name, path)
        assert spec and spec.loader
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(module)
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


def _described(error: Exception) -> str:
    """With the innermost line that is the user's own."""
    ours = (str(Path(__file__).parents[1]), str(Path(importlib.__file__).parents[0]), "<")
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if not frame.filename.startswith(ours)]
    place = f" ({frames[-1].filename}, line {frames[-1].lineno})" if frames else ""
    return f"{type(error).__name__}: {error}{place}"
