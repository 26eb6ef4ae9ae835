"""JSON Schemas for editors: those that `validate` uses, as one file, and told a game's kinds and paths."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

from riad.composition.paths import dotted
from riad.composition.shapes import COMPONENT_KEYS, MARK_SORTS, YIELDING_KEYS
from riad.locations import grammar_dir
from riad.reading import Mapping
from riad.workbench.listing import on_one_line

Schema = dict[str, Any]
SORTS = ("module", "game", "part", "scenario")
# The key by which a file of each sort is told. What has none of them is a part of a game.
_TELLING_KEYS = (("scenarios", "scenario"), ("module", "module"), ("players", "game"))
_PATCHED_WHOLE = ("options", "values", "phases", "actions", "procedures", "rules", "invariants")
_MOST_EXAMPLES = 100


def schema_for(sort: str | None = None, tree: Mapping | None = None) -> Schema:
    """A schema that needs no other file. Without a sort, it takes every sort of file; `tree` is a composed game."""
    definitions: dict[str, Schema] = {}
    for name in (sort,) if sort else SORTS:
        _take_in(name, definitions)
    if tree and "sections.components" in definitions:
        _teach(definitions, tree)
    chosen: Schema = _ref(sort or "part")
    for key, name in reversed(_TELLING_KEYS) if not sort else ():
        chosen = {"if": {"required": [key]}, "then": _ref(name), "else": chosen}
    title = f"Riad {sort or 'file'}" + (f" for {tree.text('title')}" if tree else "")
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": title, **chosen, "$defs": definitions}


def _ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def _take_in(name: str, definitions: dict[str, Schema]) -> None:
    """Adds a file of the grammar folder, and those that it refers to. Its definitions go by `FILE.NAME`."""
    if name in definitions:
        return
    definitions[name] = {}

    def relinked(node: dict[str, Any]) -> dict[str, Any]:
        if isinstance(node.get("$ref"), str):
            file, _, pointer = node["$ref"].partition("#")
            home = file.removesuffix(".schema.json") or name
            _take_in(home, definitions)
            node["$ref"] = f"#/$defs/{home}{pointer.replace('/$defs/', '.', 1)}"
        return node

    schema = json.loads((grammar_dir() / f"{name}.schema.json").read_text(encoding="utf-8"), object_hook=relinked)
    definitions |= {f"{name}.{key}": value for key, value in schema.pop("$defs", {}).items()}
    definitions[name] = {key: value for key, value in schema.items() if key != "$schema"}


def _teach(definitions: dict[str, Schema], tree: Mapping) -> None:
    closed: dict[str, Schema] = {}
    for name, _, kind in tree.mapping("kinds").mappings():
        short = name.rpartition("/")[2]
        fields = {key: _field(tree, key, field) for key, _, field in kind.mapping("fields").mappings()}
        component = definitions["sections.component"]
        members = {
            **definitions["sections.members"],
            "description": kind.text("about").strip() or f"The components of the kind {short}, by id.",
            "additionalProperties": {**component, "properties": {**fields, **component["properties"]}},
        }
        definitions["sections.components"]["properties"][short] = members
        known = {"propertyNames": {"enum": [*fields, *COMPONENT_KEYS, *YIELDING_KEYS, "back", *MARK_SORTS]}}
        each = {"properties": dict.fromkeys(MARK_SORTS, True), "additionalProperties": _unless("only_with", known)}
        closed[short] = {"properties": {"components": {"properties": {short: each}}}}
    for sort in definitions.keys() & {"game", "part"}:
        definitions[sort]["allOf"] = list(closed.values())
    if "module" in definitions:
        # A module may give a kind new fields, or have them from a module that it requires.
        declares = {k: {"required": ["kinds"], "properties": {"kinds": {"required": [k]}}} for k in closed}
        checks = [{"if": declares[kind], "else": check} for kind, check in closed.items()]
        definitions["module"]["allOf"] = [_unless("requires", {"allOf": checks})]
        definitions["module.patch"]["properties"] |= {path: {"description": now} for path, now in _paths(tree)}


def _unless(key: str, schema: Schema) -> Schema:
    return {"if": {"required": [key]}, "else": schema}


def _field(tree: Mapping, name: str, field: Mapping) -> Schema:
    type_, default = field.text("type"), field.entries.get("default")
    takes = f", given {field.text('takes')}" if field.text("takes") else ""
    words = [
        field.text("about").strip(),
        f"Type: {type_}{takes}.",
        f"Default: {on_one_line(default)}" if default else "",
    ]
    members = [key for key in tree.mapping("components").mapping(type_.lower()).entries if "{" not in key]
    examples = ["true", "false"] if type_ == "flag" else [key.rpartition("/")[2] for key in members[:_MOST_EXAMPLES]]
    described = {"title": field.text("title") or name, "description": " ".join(filter(None, words))}
    return {**described, **({"examples": examples} if examples else {}), **_ref("sections.expression")}


def _paths(tree: Mapping) -> Iterator[tuple[str, str]]:
    """What is most often patched, each with what stands there now."""
    groups: list[tuple[tuple[str, ...], Mapping]] = [((s,), tree.mapping(s)) for s in ("players", *_PATCHED_WHOLE)]
    groups += [(("tables", n, "rows"), table.mapping("rows")) for n, _, table in tree.mapping("tables").mappings()]
    groups += [(("choices", n, "options"), c.mapping("options")) for n, _, c in tree.mapping("choices").mappings()]
    for kind, _, members in tree.mapping("components").mappings():
        groups += [(("components", kind, name), member) for name, _, member in members.mappings()]
    for above, group in groups:
        for key, node in group.entries.items():
            if above[0] != "components" or key not in ("title", "about", "look"):
                yield dotted((*above, key)), f"Now: {on_one_line(node)[:200]}"
