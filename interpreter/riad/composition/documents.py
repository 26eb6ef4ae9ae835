"""Parses each file of a bundle, and holds it to the schema of its sort."""

from __future__ import annotations

from dataclasses import dataclass

from riad.composition.bundle import Bundle, RulesFile
from riad.composition.finding import top_mapping
from riad.diagnostics import Report
from riad.reading import Mapping, check_schema, parse_yaml


@dataclass(frozen=True)
class Documents:
    """Files with faults are left out. The game's own file is the first of `game`."""

    library: list[Mapping]
    game: list[Mapping]
    modules: list[Mapping]


def read_documents(bundle: Bundle, report: Report) -> Documents:
    def read(files: tuple[RulesFile, ...], schema: str) -> list[Mapping]:
        return [document for file in files if (document := _document(file, schema, report))]

    return Documents(
        read((bundle.library,) if bundle.library else (), "part"),
        read((bundle.game,), "game") + read(bundle.parts, "part"),
        read(bundle.modules, "module"),
    )


def _document(file: RulesFile, schema: str, report: Report) -> Mapping | None:
    source = file.source()
    origin = top_mapping(source).text("module").lower() if schema == "module" else ""
    tree = parse_yaml(source, report, origin)
    return tree if tree and check_schema(tree, schema, report) and isinstance(tree, Mapping) else None
