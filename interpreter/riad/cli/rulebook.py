"""`riad rulebook`."""

from __future__ import annotations

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option

from riad.cli.loading import load_rules
from riad.cli.options import GameName, Modules, Settings, millimetres
from riad.cli.output import note, say
from riad.diagnostics import UsageError
from riad.diagnostics.render import plain
from riad.documents.html import as_html
from riad.documents.markdown import as_markdown
from riad.files import write_atomically
from riad.printing.cards import cards_of
from riad.printing.tiles import tiles_html, tiles_page
from riad.workbench.rulebook import Rulebook


class Format(StrEnum):
    MARKDOWN = "markdown"
    HTML = "html"


_BY_SUFFIX = {".html": Format.HTML, ".htm": Format.HTML, ".md": Format.MARKDOWN}


def run(
    game: GameName,
    modules: Modules = None,
    settings: Settings = None,
    tiles: Annotated[bool, Option("--tiles", help="The modules' tiles, as a web page. See also `riad print`.")] = False,
    code: Annotated[bool, Option("--code", help="In Markdown, also give each rule as it is written.")] = False,
    size: Annotated[str, Option("--tile-size", metavar="WxH", help="In millimetres.")] = "63x63",
    output: Annotated[
        Format | None,
        Option("--format", case_sensitive=False, help="By default as FILE's name says; else Markdown, or HTML tiles."),
    ] = None,
    file: Annotated[str | None, Option("-o", "--output", metavar="FILE", help="Write it to this file.")] = None,
) -> None:
    """Write the rules out for people to read, in words that are made from the rules themselves."""
    tile_size, rules = millimetres(size, "--tile-size"), load_rules(game, modules, settings)
    output = output or _BY_SUFFIX.get(Path(file or "").suffix.lower(), Format.HTML if tiles else Format.MARKDOWN)
    if not tiles:
        page = Rulebook(rules).page()
        text = as_html(page) if output is Format.HTML else as_markdown(page, code=code)
    elif not (cards := [*cards_of(rules)]):
        whose = "the modules add or change none" if rules.modules else f"{rules.title} has none"
        raise UsageError(f"there are no cards or tiles to print: {whose}")
    elif output is Format.HTML:
        text = tiles_html(rules.title, cards, tile_size)
    else:
        text = as_markdown(tiles_page(rules.title, cards))
    if output is Format.HTML:  # so that the page reads alike whatever encoding a shell gives its file
        text = plain(text).encode("ascii", "xmlcharrefreplace").decode()
    if file:
        write_atomically(file, plain(text))
        note(f"Wrote {file}")
    else:
        say(text.removesuffix("\n"))
