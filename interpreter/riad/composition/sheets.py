"""Puts the components of a CSV file where a document names that file."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from riad.composition.bundle import RulesFile
from riad.composition.codes import MISSING_FILE
from riad.diagnostics import Report, SourceFile
from riad.reading import Mapping, Node, Scalar, check_schema
from riad.reading.sheets import SUFFIXES, read_sheet


def may_name_a_sheet(file: RulesFile) -> bool:
    """Spares most files a parse."""
    text = file.text.lower()
    return any(suffix in text for suffix in SUFFIXES)


def sheet_mentions(document: Mapping) -> Iterator[Scalar]:
    for part in _parts(document):
        for node in part.mapping("components").entries.values():
            if isinstance(node, Scalar) and _is_mention(node):
                yield node


def sheet_name(mention: Scalar) -> str:
    """Its name in the bundle. It is made from text alone, so a game saved on one system opens on another."""
    return re.sub(r"[^/\\]*\Z", "", mention.span.file, count=1) + mention.text


def sources_of(document: Mapping) -> frozenset[SourceFile]:
    """A document's own file, and its tables'."""
    tables = (node for part in _parts(document) for node in part.mapping("components").entries.values())
    return frozenset(node.span.source for node in (document, *tables))


def with_sheets(part: Mapping, sheets: tuple[RulesFile, ...], report: Report) -> Mapping:
    """A copy of the document, as far as it changes."""
    if not any(sheet_mentions(part)):
        return part
    entries = dict(part.entries)
    for key, inner in (("components", part.mapping("components")), ("with", part.mapping("with"))):
        if key in entries:
            filled = {
                name: _filled(inner.keys[name], node, key, sheets, report) for name, node in inner.entries.items()
            }
            entries[key] = replace(inner, entries=filled)
    return replace(part, entries=entries)


def _filled(key: Scalar, node: Node, section: str, sheets: tuple[RulesFile, ...], report: Report) -> Node:
    if section == "with":
        return with_sheets(node, sheets, report) if isinstance(node, Mapping) else node
    if not (isinstance(node, Scalar) and _is_mention(node)):
        return node
    file = next((file for file in sheets if file.name == sheet_name(node)), None)
    if file is None:
        report.add(MISSING_FILE.at(node.span, f"there is no file `{node.text}`"))
        return Mapping(node.span)
    members = read_sheet(file.source(), report, node.origin)
    components = Mapping(node.span, {key.text: members}, {key.text: key})
    check_schema(Mapping(node.span, {"components": components}, {"components": key}), "part", report, partial=True)
    return members


def _parts(document: Mapping) -> list[Mapping]:
    return [document, *(part for *_, part in document.mapping("with").mappings())]


def _is_mention(node: Scalar) -> bool:
    return node.text.lower().endswith(SUFFIXES)
