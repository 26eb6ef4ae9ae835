"""Gives every row of a table its key, so that rows stay with their members when modules add and remove some."""

from __future__ import annotations

from riad.composition.paths import Path, made_key, meanings
from riad.diagnostics import Report
from riad.reading import Mapping, Node, Scalar, Sequence
from riad.reading.codes import WRONG_VALUE


def keyed_rows(rows: Node, by: list[Scalar], tree: Mapping, origin: str, report: Report) -> Node:
    """The rows with each list level as a mapping where its order is known, and members under their full ids."""
    if not by or isinstance(rows, Scalar):
        return rows
    members = tree.mapping("components").mapping(kind_named(by[0], tree))
    if isinstance(rows, Mapping):
        pairs = [(_full_id(name, members, origin), rows.keys[name], row) for name, row in rows.entries.items()]
    elif (names := _order(by[0], tree, members, len(rows.items))) is None:
        return Sequence(tuple(keyed_rows(row, by[1:], tree, origin, report) for row in rows.items), rows.span)
    else:
        if len(rows.items) > len(names):
            message = f"there are {len(rows.items)} rows, and `{by[0].text}` has {len(names)} members"
            report.add(WRONG_VALUE.at(rows.items[len(names)].span, message))
        pairs = [(name, made_key(name, row.span, origin), row) for name, row in zip(names, rows.items, strict=False)]
    entries = {name: keyed_rows(row, by[1:], tree, origin, report) for name, _, row in pairs}
    return Mapping(rows.span, entries, {name: key for name, key, _ in pairs})


def row_path(path: Path, tree: Mapping, origin: str) -> Path:
    """A path into `tables.T.rows` with members under their full ids, also where the row is new."""
    by = tree.mapping("tables").mapping(path[1]).scalars("by")
    levels = (tree.mapping("components").mapping(kind_named(kind, tree)) for kind in by)
    keys = tuple(_full_id(key, members, origin) for key, members in zip(path[3:], levels, strict=False))
    return (*path[:3], *keys, *path[3 + len(keys) :])


def rows_of(kind: str, members: set[str], tree: Mapping) -> list[Path]:
    """The rows of all tables that are for these members."""
    found: list[Path] = []
    for name, _, table in tree.mapping("tables").mappings():
        level: list[tuple[Path, Mapping]] = [(("tables", name, "rows"), table.mapping("rows"))]
        for by in table.scalars("by"):
            if kind_named(by, tree) == kind:
                found += [(*path, key) for path, rows in level for key in rows.entries if key in members]
            level = [((*path, key), inner) for path, rows in level for key, _, inner in rows.mappings()]
    return found


def kind_named(name: Scalar, tree: Mapping) -> str:
    found = meanings(tree.mapping("kinds").entries, name.text, name.origin)
    return found[0] if len(found) == 1 else ""


def _full_id(name: str, members: Mapping, origin: str) -> str:
    found = meanings(members.entries, name, origin)
    return found[0] if len(found) == 1 else name


def _order(by: Scalar, tree: Mapping, members: Mapping, count: int) -> list[str] | None:
    if by.text.lower() == "number":
        return [str(number) for number in range(1, count + 1)]
    expands = any(member.entries.keys() & {"for_each", "copies"} for _, _, member in members.mappings())
    expands |= "board" in tree.mapping("kinds").mapping(kind_named(by, tree)).entries
    return None if expands or not members.entries else list(members.entries)
