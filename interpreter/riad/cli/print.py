"""`riad print`."""

from __future__ import annotations

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from riad.cli.loading import game_and_modules, load_rules
from riad.cli.options import Modules, Settings, millimetres
from riad.cli.output import counted, note, show_diagnostics
from riad.diagnostics import UsageError, did_you_mean
from riad.documents.html import as_html
from riad.documents.markdown import as_markdown
from riad.files import write_atomically
from riad.model.things import bare
from riad.printing.cards import Card, cards_of
from riad.printing.rules_sheet import rules_sheet
from riad.printing.typesetting import PAPERS, card_images, cards_pdf, overfull, page_pdf
from riad.rules import Rules


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


def run(
    target: Annotated[str, Argument(metavar="GAME", help="A game's name or folder, or a module's file.")],
    modules: Modules = None,
    settings: Settings = None,
    sheet: Annotated[bool, Option("--rules", help="The modules' rules sheet, in place of the cards.")] = False,
    images: Annotated[str | None, Option("--images", metavar="FOLDER", help="PNG images, in place of the PDF.")] = None,
    kinds: Annotated[
        list[str] | None, Option("--kind", metavar="KIND", help="Only cards of this kind. Repeatable.")
    ] = None,
    whole_game: Annotated[bool, Option("--all", help="Also the cards that no module touches.")] = False,
    size: Annotated[str, Option("--size", metavar="WxH", help="Of a card, in millimetres.")] = "63x88",
    paper: Annotated[Paper, Option("--paper", case_sensitive=False, help="The size of the pages.")] = Paper.A4,
    backs: Annotated[bool, Option("--backs/--no-backs", help="A page of backs after each page of fronts.")] = True,
    file: Annotated[
        str | None, Option("-o", "--output", metavar="FILE", help="By default NAME-cards.pdf or NAME-rules.pdf.")
    ] = None,
) -> None:
    """Make cards to print and cut out, decks for a virtual tabletop, or a module's rules sheet.

    With modules, the cards are those that they add or change.
    """
    game, added = game_and_modules(target)
    card_size, rules = millimetres(size, "--size"), load_rules(game, [*(modules or ()), *added], settings)
    name = Path(added[0]).stem if added else rules.modules[0] if len(rules.modules) == 1 else rules.name
    if images and (sheet or file):
        raise UsageError("--images names a folder of its own, and doesn't go with --rules or -o")
    if sheet:
        _write_sheet(game, rules, file or f"{name}-rules.pdf", paper)
        return
    cards = _chosen(rules, [*cards_of(rules, whole_game=whole_game)], kinds or [])
    show_diagnostics(overfull(cards, card_size), sys.stderr)
    if images:
        if Path(images).is_file():
            raise UsageError(f"--images takes a folder, and `{images}` is a file")
        made = dict(card_images(cards, card_size))
        Path(images).mkdir(parents=True, exist_ok=True)
        for image, content in made.items():
            write_atomically(Path(images, image), content)
        note(f"Wrote {counted(len(made), 'image')} to {images}. A deck's name gives its columns, rows and cards.")
    else:
        file = _pdf_name(file or f"{name}-cards.pdf")
        write_atomically(file, cards_pdf(cards, card_size, PAPERS[paper], backs=backs))
        note(f"Wrote {counted(len(cards), 'card')} to {file}. Print it at actual size{', on both sides' * backs}.")


def _chosen(rules: Rules, cards: list[Card], kinds: list[str]) -> list[Card]:
    there = dict.fromkeys(bare(card.thing.kind.name) for card in cards)
    if not cards:
        whose = (
            "the modules add or change none, but --all and --rules may serve"
            if rules.modules
            else f"{rules.title} has none"
        )
        raise UsageError(f"there are no cards or tiles to print: {whose}")
    for kind in (kind for kind in kinds if kind.lower() not in there):
        raise UsageError(
            f"no card is of the kind `{kind}`; {did_you_mean(kind, there) or 'there are: ' + ', '.join(there)}"
        )
    return [card for card in cards if not kinds or bare(card.thing.kind.name) in map(str.lower, kinds)]


def _write_sheet(game: str | Path, rules: Rules, file: str, paper: Paper) -> None:
    if not (rules.modules or rules.bundle.settings):
        raise UsageError("--rules tells what modules change, so give one; `riad rulebook` writes out a whole game")
    needed = {name for module in rules.composition.modules for name in module.requires}
    beneath = [module.file for module in rules.composition.modules if module.name in needed]
    page, suffix = rules_sheet(load_rules(game, beneath), rules), Path(file).suffix.lower()
    if suffix in (".md", ".html"):
        write_atomically(file, as_markdown(page) if suffix == ".md" else as_html(page))
    else:
        write_atomically(_pdf_name(file), page_pdf(page, PAPERS[paper]))
    note(f"Wrote {file}")


def _pdf_name(file: str) -> str:
    if Path(file).suffix.lower() != ".pdf":
        raise UsageError(f"this writes a PDF, and `{file}` isn't named as one")
    return file
