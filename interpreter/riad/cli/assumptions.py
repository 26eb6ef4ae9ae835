"""`riad assumptions`."""

from __future__ import annotations

import textwrap
from typing import Annotated

from typer import Option

from riad.cli.corrections import template, written_value
from riad.cli.loading import gather_rules
from riad.cli.options import Format, GameName, Modules, OutputFormat, Settings
from riad.cli.output import counted, note, say, say_json
from riad.composition import Mark, compose_bundle
from riad.diagnostics import UsageError

Template = Annotated[
    bool, Option("--template", help="Print a corrections module, with every assumed value commented out.")
]
_LONGEST_VALUE = 60


def run(
    game: GameName,
    modules: Modules = None,
    settings: Settings = None,
    as_template: Template = False,
    output: OutputFormat = Format.TEXT,
) -> None:
    """List the values that are stand-ins for printed ones, and the readings of the rulebook, with their places."""
    if as_template and output is Format.JSON:
        raise UsageError("--template prints YAML, so it doesn't go with --format json")
    composition = compose_bundle(gather_rules(game, modules, settings))
    marks = sorted(composition.marks, key=lambda mark: (mark.origin, mark.span.file, mark.span.start))
    assumed, readings = ([mark for mark in marks if mark.sort == sort] for sort in ("assumed", "reading"))
    if as_template:
        say(template(composition, assumed))
        note("Save this as a file, and load it with -m or from riad.yaml.")
    elif output is Format.JSON:
        say_json({"assumptions": [_data(mark) for mark in assumed + readings]})
    else:
        _list("Assumed values: stand-ins for what is printed in the box", assumed)
        _list("Readings: where the rulebook allows several", readings)
        say(f"{counted(len(assumed), 'assumed value')} and {counted(len(readings), 'reading')}.")
        if assumed:
            say("If you have the box, --template gives a file in which to confirm or correct the values.")


def _list(heading: str, marks: list[Mark]) -> None:
    if not marks:
        return
    say(f"{heading}\n")
    by_note: dict[tuple[str, str], list[Mark]] = {}
    for mark in marks:
        by_note.setdefault((mark.span.file, mark.note), []).append(mark)
    for (_, words), alike in by_note.items():
        say(textwrap.fill(words, 118, initial_indent="  ", subsequent_indent="  "))
        for mark in alike:
            value = written_value(mark.node)
            shown = f" = {value}" if value and len(value) <= _LONGEST_VALUE and mark.sort == "assumed" else ""
            say(f"    {mark.path}{shown}  ({mark.span.file}:{mark.span.line})")
        say()


def _data(mark: Mark) -> dict[str, object]:
    return {
        "sort": mark.sort,
        "path": mark.path,
        "value": written_value(mark.node),
        "note": mark.note,
        "module": mark.origin or None,
        "file": mark.span.file,
        "line": mark.span.line,
        "column": mark.span.column,
    }
