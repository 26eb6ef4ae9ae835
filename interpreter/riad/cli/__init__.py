"""The `riad` command. Each subcommand is the function `run` in the module of its name, imported only when used."""

from __future__ import annotations

import errno
import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from glob import glob
from importlib import import_module

from riad.cli.output import note, prepare_streams, say, show_diagnostics
from riad.diagnostics import RiadError, RulesError, UsageError, did_you_mean

COMMANDS = {
    "games": "List the games, with their modules and options",
    "play": "Play in the terminal, with people and bots",
    "serve": "Play in a browser",
    "replay": "Go through a saved game",
    "new": "Start a module or a game",
    "validate": "Find faults in games, modules and scenarios without playing",
    "test": "Run scenarios",
    "check": "Play in order to find faults",
    "simulate": "Play many games between bots, and give their statistics",
    "compare": "Measure what a variant does to the game",
    "price": "Find what a component should cost",
    "train": "Train the bots for longer",
    "show": "Give an overview of the rules, or print a part of them",
    "diff": "Show what modules change",
    "assumptions": "List the assumed values and the readings",
    "rulebook": "Write the rules out for people to read",
    "print": "Make cards, decks and rules sheets for players",
    "schema": "Print JSON Schemas for an editor",
    "lsp": "Run the language server",
}

FINE, FAULTS, WRONG_USAGE = 0, 1, 2
INTERRUPTED, PIPE_CLOSED = 130, 141  # what a shell gives for these signals


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs a command line, and gives the exit code."""
    prepare_streams()
    if arguments is None:
        gc.set_threshold(50_000)  # loading makes many objects that all stay, and looking through them only slows it
    try:
        code = _dispatch(_with_files(sys.argv[1:] if arguments is None else arguments))
        sys.stdout.flush()
    except (Exception, KeyboardInterrupt) as error:
        if os.environ.get("RIAD_DEBUG", "") not in ("", "0") and not isinstance(error, RiadError):
            raise
        return _explain(error)
    finally:
        if arguments is None:
            gc.freeze()  # or Python would look through them all again as it leaves
    return code


def _with_files(arguments: Sequence[str]) -> list[str]:
    """Expands `*.yaml`, as Windows' shells don't. A `*` in a path of the rules is left alone."""
    found = []
    for each in arguments:
        is_pattern = "*" in each and each.lower().endswith((".yaml", ".yml")) and not os.path.lexists(each)
        found += (is_pattern and sorted(glob(each))) or [each]  # noqa: PTH207 - the pattern may be absolute
    return found


def _dispatch(arguments: list[str]) -> int:
    match arguments:
        case [] | ["-h" | "--help", *_] | ["help"]:
            say(_overview())
        case ["--version" | "-V", *_]:
            from importlib.metadata import version

            say(f"riad {version('riad')}")
        case ["help", name, *_]:
            return _dispatch([name, "--help"])
        case [name, *rest] if name in COMMANDS:
            return _run(name, rest)
        case [name, *_]:
            hint = did_you_mean(name, COMMANDS) or "`riad --help` lists them"
            raise UsageError(f"there is no command `{name}`; {hint}")
    return FINE


def _run(name: str, arguments: list[str]) -> int:
    if name == "validate" and arguments and not any(each.startswith("-") for each in arguments):
        from riad.cli.validation import Validation, check_and_say

        check_and_say(validation := Validation([], []), arguments)
        return FAULTS if validation.report.has_errors else FINE
    import typer

    module = import_module(f"riad.cli.{name}")
    app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
    app.command(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120})(module.run)
    command = typer.main.get_command(app)
    try:
        # Not `command.main`, which would treat interrupts and closed pipes in its own way.
        with command.make_context(f"riad {name}", arguments) as context:
            return int(command.invoke(context) or FINE)
    except typer.Exit as stop:
        return stop.exit_code
    except Exception as error:
        # The class of the parser's errors has moved between releases of typer.
        if not hasattr(error, "format_message"):
            raise
        raise UsageError(f"{error.format_message()}\n`riad {name} --help` shows the usage.") from None


def _overview() -> str:
    width = max(map(len, COMMANDS))
    lines = [f"  {name:<{width}}  {summary}" for name, summary in COMMANDS.items()]
    head = "Usage: riad COMMAND [ARGUMENTS]\n\nRiad plays, checks and measures board games whose rules are data.\n"
    return "\n".join([head, "Commands:", *lines, "", "`riad COMMAND --help` describes one, and `riad --version` Riad."])


def _explain(error: BaseException) -> int:
    match error:
        case RulesError():
            show_diagnostics(error.diagnostics, sys.stderr)
            return FAULTS
        case RiadError():
            note(f"error: {error}")
            return WRONG_USAGE if isinstance(error, UsageError) else FAULTS
        case KeyboardInterrupt():
            note("Interrupted.")
            return INTERRUPTED
        case BrokenPipeError() | OSError(errno=errno.EINVAL, filename=None):  # the second is how Windows says it
            _abandon_output()
            return PIPE_CLOSED
        case OSError():
            note(f"error: {f'`{error.filename}`: ' if error.filename else ''}{error.strerror or error}")
            try:
                sys.stdout.flush()
            except OSError:
                _abandon_output()
            return WRONG_USAGE
    note(
        f"Sorry, Riad has run into a fault of its own ({type(error).__name__}: {error}).\n"
        "Please report it. With RIAD_DEBUG=1 in the environment, the same command shows where it happened."
    )
    return FAULTS


def _abandon_output() -> None:
    """Python flushes standard output on leaving, and would complain if that failed."""
    with suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
