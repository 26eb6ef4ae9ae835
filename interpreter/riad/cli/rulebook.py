"""`riad rulebook`."""

from __future__ import annotations

import re
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option

from riad.cli.loading import load_rules
from riad.cli.options import GameName, Modules, Settings
from riad.cli.output import note, say
from riad.diagnostics import UsageError
from riad.diagnostics.render import plain
from riad.saves import write_atomically
from riad.workbench.documents import as_html, as_markdown, tiles_as_blocks, tiles_as_html
from riad.workbench.rulebook import Rulebook


class Format(StrEnum):
    MARKDOWN = "markdown"
    HTML = "html"


_BY_SUFFIX = {".html": Format.HTML, ".htm": Format.HTML, ".md": Format.MARKDOWN}


def run(
    game: GameName,
    modules: Modules = None,
    settings: Settings = None,
    tiles: Annotated[bool, Option("--tiles", help="A sheet of the modules' components, to print and cut out.")] = False,
    size: Annotated[str, Option("--tile-size", metavar="WxH", help="In millimetres.")] = "63x63",
    output: Annotated[
        Format | None,
        Option("--format", case_sensitive=False, help="By default as FILE's name says; else Markdown, or HTML tiles."),
    ] = None,
    file: Annotated[str | None, Option("-o", "--output", metavar="FILE", help="Write it to this file.")] = None,
) -> None:
    """Write the rules out for people to read: each rule as written, with its present values."""
    sides = re.fullmatch(r"([1-9][0-9]{1,2})x([1-9][0-9]{1,2})", size.lower())
    if not sides:
        raise UsageError(f"--tile-size takes a width and a height in millimetres, such as 63x88, not `{size}`")
    rules = load_rules(game, modules, settings)
    book = Rulebook(rules)
    output = output or _BY_SUFFIX.get(Path(file or "").suffix.lower(), Format.HTML if tiles else Format.MARKDOWN)
    if not tiles:
        text = as_html(rules.title, book.blocks()) if output is Format.HTML else as_markdown(book.blocks())
    elif not (pieces := list(book.tiles())):
        whose = "the modules add or change none" if rules.modules else f"{rules.title} has none that lie in a zone"
        raise UsageError(f"there are no components to print: {whose}")
    elif output is Format.HTML:
        text = tiles_as_html(rules.title, pieces, int(sides[1]), int(sides[2]))
    else:
        text = as_markdown(tiles_as_blocks(rules.title, pieces))
    if output is Format.HTML:  # so that the page reads alike whatever encoding a shell gives its file
        text = plain(text).encode("ascii", "xmlcharrefreplace").decode()
    if file:
        write_atomically(file, plain(text))
        note(f"Wrote {file}")
    else:
        say(text.removesuffix("\n"))
