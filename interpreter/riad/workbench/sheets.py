"""Writes components as a CSV table that a module can read back."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable

from riad.composition.paths import Path, bare
from riad.diagnostics import UsageError
from riad.reading import Mapping, Node, Scalar, Sequence
from riad.reading.sheets import FORMULA_STARTS, ID


def sheet_text(tree: Mapping, paths: list[Path]) -> tuple[str, list[str]]:
    """The table of one kind's components, and what of them a table can't hold."""
    kinds = {path[1] for path in paths if path[0] == "components" and len(path) > 1}
    if len(kinds) != 1:
        known = ", ".join(tree.mapping("components").entries)
        raise UsageError(f"a CSV table holds one kind: give the path `components.KIND`, with one of: {known}")
    kind = kinds.pop()
    members = tree.mapping("components").mapping(kind)
    ids = list(dict.fromkeys(path[2] for path in paths if path[0] == "components" and len(path) > 2) or members.entries)
    given = {key for name in ids for key in members.mapping(name).entries}
    fields = tree.mapping("kinds").mapping(kind).mapping("fields").entries
    columns = [key for key in ("title", "copies", "for_each") if key in given] + list(fields)
    columns += [key for key in ("rules", "about") if key in given]
    short = len(set(map(bare, ids))) == len(ids)
    text, lost = io.StringIO(), dict.fromkeys(["look"] if "look" in given else [])
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow([ID, *columns])
    for name in ids:
        member = members.mapping(name)
        cells = [bare(name) if short else name.replace("/", "_")]
        cells += [_cell(member.entries.get(key), key, fields.get(key)) for key in columns]
        writer.writerow(map(_defused, cells))
        if any(isinstance(rule, Mapping) and "order" in rule.entries for rule in member.listed("rules")):
            lost["order"] = None
    return text.getvalue(), list(lost)


def _cell(node: Node | None, key: str, field: Node | None) -> str:
    match node:
        case Scalar():
            return node.text.strip()
        case Mapping():
            return node.text("rule").strip()
        case Sequence():
            items: Iterable[str] = (_cell(item, "", None) for item in node.items)
            holds_steps = isinstance(field, Mapping) and field.text("type").lower() in ("effect", "action")
            return "\n".join(items) if key == "rules" or holds_steps else f"[{', '.join(items)}]"
    return ""


def _defused(cell: str) -> str:
    """A spreadsheet mustn't take a ruleset's text for a formula."""
    return f"'{cell}" if cell.startswith(FORMULA_STARTS) and not re.fullmatch(r"-[0-9]+", cell) else cell
