"""Parses each file of a bundle, and holds it to the schema of its sort."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

from riad.composition.bundle import Bundle, RulesFile
from riad.composition.sheets import with_sheets
from riad.diagnostics import Diagnostic, Report, Span
from riad.reading import Mapping, parse_yaml, read_document

# Scenarios and editors compose the same files over and over, and composing never changes a parsed tree.
_FILES_REMEMBERED = 64


@dataclass(frozen=True)
class Documents:
    """Files with faults are left out. The game's own file is the first of `game`."""

    library: list[Mapping]
    game: list[Mapping]
    modules: list[Mapping]


def read_documents(bundle: Bundle, report: Report) -> Documents:
    def read(files: tuple[RulesFile, ...], schema: str) -> list[Mapping]:
        documents = (_document(file, schema, report) for file in files)
        return [with_sheets(document, bundle.sheets, report) for document in documents if document]

    return Documents(
        read((bundle.library,) if bundle.library else (), "part"),
        read((bundle.game,), "game") + read(bundle.parts, "part"),
        read(bundle.modules, "module"),
    )


@lru_cache(maxsize=_FILES_REMEMBERED)
def head_of(file: RulesFile) -> Mapping:
    """The file's top mapping, unchecked; an empty one if there is none."""
    source = file.source()
    tree = parse_yaml(source, Report())
    return tree if isinstance(tree, Mapping) else Mapping(Span(source, 0, 0))


def _document(file: RulesFile, schema: str, report: Report) -> Mapping | None:
    document, faults = _checked(file, schema)
    report.add(*faults)
    return document


@lru_cache(maxsize=_FILES_REMEMBERED)
def _checked(file: RulesFile, schema: str) -> tuple[Mapping | None, list[Diagnostic]]:
    report = Report()
    origin = head_of(file).text("module").lower() if schema == "module" else ""
    tree = read_document(file.source(), schema, report, origin)
    return tree if isinstance(tree, Mapping) else None, report.diagnostics
