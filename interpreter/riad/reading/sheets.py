"""Reads a table of components from CSV, as spreadsheets save it. The `csv` module would lose the positions."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field

from riad.diagnostics import Report, RulesError, SourceFile, Span
from riad.reading.codes import BAD_SHEET, CHARACTER, DUPLICATE, LIMIT
from riad.reading.nodes import Mapping, Node, Scalar, Sequence
from riad.reading.parser import MAX_NODES
from riad.reading.positions import part_of
from riad.reading.schemas import MOST_FAULTS

ID = "id"
MAX_CELLS = 100_000
SUFFIXES = (".csv", ".tsv")
FORMULA_STARTS = ("=", "+", "-", "@")  # a spreadsheet would work such a cell out, unless an apostrophe stands first
_SEPARATORS = ",;\t|"
_LISTS = ("for_each", "only_with")
_ID = re.compile(r"[\w{}-]+")
_TOTALS = ("total", "totals", "sum", "subtotal")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_WHOLE_NUMBER = re.compile(r"(-?[0-9]+)[.,]00?")
_GROUPED_NUMBER = re.compile(r"-?[1-9][0-9]{0,2}([.,'’ \xa0\u202f][0-9]{3})+")
_Row = list[Scalar]


@dataclass(frozen=True, eq=False)
class Sheet(SourceFile):
    """A CSV file. Reading it fills `cells`, by which every later fault is told its row and column."""

    cells: list[tuple[int, int, int]] = field(default_factory=list)  # offset, row and column
    headings: list[str] = field(default_factory=list)

    def whereabouts(self, offset: int) -> str:
        if not (found := bisect_right(self.cells, offset, key=lambda cell: cell[0])):
            return ""
        _, row, column = self.cells[found - 1]
        heading = self.headings[column] if column < len(self.headings) else ""
        return f"row {row}, column {_letters(column)}{f' ({heading})' if heading else ''}: "


def read_sheet(source: SourceFile, report: Report, origin: str = "") -> Mapping:
    """Components by id, each a mapping of its filled cells. The header is the first row with a cell `id`."""
    sheet = Sheet(source.name, source.text)
    members = Mapping(Span(sheet, 0, len(sheet.text)))
    try:
        rows = list(_rows(sheet, _separator(sheet), origin))
    except RulesError as error:
        report.add(*error.diagnostics)
        return members
    top = next((at for at, row in enumerate(rows) if ID in map(_heading, row)), None)
    if top is None:
        hint = f"name the columns in a row above the components, and call that of the ids `{ID}`"
        report.add(BAD_SHEET.at(Span(source, 0, 0), f"no row has a column `{ID}`", hint))
        return members
    header = rows[top]
    sheet.headings.extend(map(_heading, header))
    faults = Report()
    _check_header(header, sheet.headings, faults)
    repeated = _texts(header)
    for row in rows[top + 1 :]:
        if _texts(row) not in ([], repeated) and not row[0].text.startswith("#"):
            _add_member(members, header, row, faults)
    report.add(*faults.diagnostics[:MOST_FAULTS])
    return members


def _separator(sheet: Sheet) -> str:
    """The one that makes a cell of `id`; of several, the commonest in that line."""
    for line in sheet.text.split("\n"):
        if ID in line.lower():
            fitting = [each for each in _SEPARATORS if ID in (c.strip(' "\xa0\t').lower() for c in line.split(each))]
            if fitting:
                return max(fitting, key=line.count)
    return ","


def _rows(sheet: Sheet, separator: str, origin: str) -> Iterator[_Row]:
    ends = re.escape(separator) + "\n"
    cell = re.compile(f' *"((?:[^"]|"")*+)" *(?=[{ends}]|\\Z)|([^{ends}]*)')
    text, position, number, filled = sheet.text, 0, 1, 0
    row: _Row = []
    while position <= len(text) and (found := cell.match(text, position)):
        sheet.cells.append((position, number, len(row)))
        if found[1] is None and found[2].lstrip(" ").startswith('"') and found[2].count('"') % 2:
            message, hint = "this quote is never closed", "a quote inside a quoted cell is written twice"
            raise RulesError(BAD_SHEET.at(Span(sheet, position, position + 1), message, hint))
        row.append(_cell(sheet, found, origin))
        if (filled := filled + bool(row[-1].text)) > MAX_NODES // 2:
            raise RulesError(LIMIT.at(row[-1].span, f"the table has more than {MAX_NODES // 2:,} filled cells"))
        if len(sheet.cells) > MAX_CELLS:
            hint = "delete the empty rows and columns"
            raise RulesError(LIMIT.at(row[-1].span, f"the table has more than {MAX_CELLS:,} cells", hint))
        position = found.end() + 1
        if text[found.end() : position] != separator:
            yield row
            row, number = [], number + 1


def _cell(sheet: Sheet, found: re.Match[str], origin: str) -> Scalar:
    start, end = found.span(1 if found[1] is not None else 2)
    raw = sheet.text[start:end]
    start, end = start + len(raw) - len(raw.lstrip()), start + len(raw.rstrip())
    if sheet.text.startswith("'", start, end) and sheet.text.startswith(FORMULA_STARTS, start + 1, end):
        start += 1
    span = Span(sheet, start, max(start, end))
    if found[1] is None or '""' not in span.text:
        return Scalar(span.text, span, origin)
    offsets = tuple(start + each.start() for each in re.finditer('""|.', span.text, re.DOTALL))
    return Scalar(span.text.replace('""', '"'), span, origin, offsets)


def _heading(cell: Scalar) -> str:
    return "_".join(cell.text.lower().split())


def _texts(row: _Row) -> list[str]:
    return [cell.text for cell in row if cell.text]


def _check_header(header: _Row, headings: list[str], report: Report) -> None:
    firsts: dict[str, Scalar] = {}
    for cell, name in zip(header, headings, strict=True):
        if name and not name.startswith("#") and firsts.setdefault(name, cell) is not cell:
            related = [(firsts[name].span, "the other")]
            report.add(DUPLICATE.at(cell.span, f"two columns are called `{name}`", "keep one of them", related))


def _add_member(members: Mapping, header: _Row, row: _Row, report: Report) -> None:
    member = Mapping(Span(row[0].span.source, row[0].span.start, row[-1].span.end))
    for column, cell in enumerate(row):
        if not cell.text:
            continue
        if column >= len(header) or not header[column].text:
            hint = (
                "give it a heading, with `#` first if it holds notes; or put a cell that holds the separator in quotes"
            )
            report.add(BAD_SHEET.at(cell.span, "this column has no heading", hint))
        elif not (name := _heading(header[column])).startswith("#"):
            member.keys[name] = Scalar(name, header[column].span, cell.origin, ())
            member.entries[name] = _value(name, cell, report)
    key = member.entries.pop(ID, None)
    member.keys.pop(ID, None)
    if not isinstance(key, Scalar):
        if member.entries:
            report.add(BAD_SHEET.at(next(iter(member.entries.values())).span, f"this row has no `{ID}`"))
    elif not _ID.fullmatch(key.text) or key.text.lower() in _TOTALS:
        hint = "an id is a name or a number; start the first cell with `#` to leave a row out"
        report.add(BAD_SHEET.at(key.span, f"`{key.text}` doesn't look like the id of a component", hint))
    elif first := members.keys.get(key.text):
        related = [(first.span, "first given here")]
        report.add(DUPLICATE.at(key.span, f"`{key.text}` is given twice", "keep one of them", related))
    else:
        members.keys[key.text], members.entries[key.text] = key, member


def _value(name: str, cell: Scalar, report: Report) -> Node:
    if control := _CONTROL.search(cell.text):
        report.add(CHARACTER.at(cell.span_of(*control.span()), f"the control character U+{ord(control[0]):04X}"))
    if name in _LISTS:
        return Sequence(
            tuple(part_of(cell, *each.span()) for each in re.finditer(r"[^\s,;\[\]]+", cell.text)), cell.span
        )
    if name in ("title", "about", "assumed", "reading", "source"):
        return cell
    if _GROUPED_NUMBER.fullmatch(cell.text):
        hint = "write a whole number with digits alone"
        report.add(BAD_SHEET.at(cell.span, f"`{cell.text}` could be a fraction, or have its thousands marked", hint))
    whole = _WHOLE_NUMBER.fullmatch(cell.text)
    return part_of(cell, *whole.span(1)) if whole else cell


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
