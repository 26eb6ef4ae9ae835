"""A page as Markdown, in which a ruleset's text stays text."""

from __future__ import annotations

import re
from collections.abc import Iterator

from riad.documents.pages import Cell, Page, Section, Table

_SYMBOLS = re.compile(r"[\\`*\[\]<>|&~#]|(?<!\w)_|_(?!\w)|^[-+=]|(?<=[0-9])[.)](?= )")


def as_markdown(page: Page, *, code: bool = False) -> str:
    """With `code`, each rule is also given as it is written."""
    blocks = [f"# {_escaped(page.title)}", *map(_escaped, page.remarks)]
    blocks += [block for section in page.sections for block in _section(section, 2, code)]
    return "\n\n".join(filter(None, [*blocks, _escaped(page.footer)])) + "\n"


def _section(section: Section, level: int, code: bool) -> Iterator[str]:
    yield f"{'#' * level} {_escaped(section.title)}"
    yield from map(_escaped, section.remarks)
    for rule in section.rules:
        fence = _fence(rule.code, 3)
        yield from (_escaped(rule.words), f"{fence}\n{rule.code}\n{fence}" * bool(code and rule.code))
    yield from (_table(table, code) for table in section.tables)
    yield from (f"> {_escaped(aside)}" for aside in section.asides)
    for part in section.parts:
        yield from _section(part, level + 1, code)


def _table(table: Table, code: bool) -> str:
    head, *rows = ([_cell(cell, code) for cell in row] for row in (table.head, *table.rows))
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))


def _cell(cell: Cell, code: bool) -> str:
    lines = [_escaped(str(cell))]
    for line in filter(str.strip, cell.code.splitlines() if code and not isinstance(cell, str) else ()):
        fence, text = _fence(line, 1), line.strip().replace("|", "\\|")
        indent = "&nbsp;" * (len(line) - len(line.lstrip()))
        lines.append(indent + fence + (f" {text} " if "`" in text else text) + fence)
    return "<br>".join(lines)


def _fence(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def _escaped(text: str) -> str:
    return _SYMBOLS.sub(lambda found: f"\\{found[0]}", " ".join(text.split()))
