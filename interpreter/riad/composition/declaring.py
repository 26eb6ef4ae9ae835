"""Gathers the sections of the library, the game and the modules into one tree."""

from __future__ import annotations

from dataclasses import dataclass, field

from riad.composition.codes import BAD_CHANGE, BAD_PATH
from riad.composition.layers import Layer, Write, Writes
from riad.composition.paths import Path, dotted, meanings, node_at, put
from riad.composition.rows import keyed_rows
from riad.composition.shapes import COMPONENT_KEYS, EXTENSIBLE, NAMED_IN_RULES, SECTIONS
from riad.diagnostics import Report, SourceFile
from riad.reading import Mapping, Node, Scalar, Sequence, plain_data
from riad.reading.codes import BAD_NAME, DUPLICATE


@dataclass
class Declarer:
    tree: Mapping
    writes: Writes
    report: Report
    library: SourceFile | None
    _added: dict[Path, Layer] = field(default_factory=dict)

    def declare(self, layers: list[Layer]) -> None:
        """Section by section, since components need every module's kinds, and tables every module's components."""
        fragments = [(layer, part) for layer in layers for part in layer.author.fragments(layer.body, layer.notes)]
        for _, fragment in fragments:
            for name in fragment.entries.keys() - SECTIONS.keys():
                put(self.tree, (name,), fragment.entries[name], fragment.keys[name])
        for section in SECTIONS:
            for layer, fragment in fragments:
                for name, key, entry in fragment.mapping(section).mappings():
                    if section == "components":
                        self._members(layer, key, entry)
                    else:
                        self._entry(layer, section, name, key, entry)

    def _entry(self, layer: Layer, section: str, name: str, key: Scalar, entry: Mapping) -> None:
        if section in EXTENSIBLE and (extended := self._extended(layer, section, key)):
            self._extend(layer, (section, extended), entry)
            return
        if "/" in name:
            message = f"`{key.text}` is no kind of a module that this one requires"
            self.report.add(BAD_NAME.at(key.span, message, "a new kind's name has no `/`"))
            return
        path = section, _qualified(layer, name)
        if not layer.origin and key.span.source is not self.library:
            self._displace_library(section, name)
        if not self._add(layer, path, key, entry) or section not in EXTENSIBLE:
            return
        holder = EXTENSIBLE[section]
        contents = entry.entries.get(holder) or Mapping(entry.span)
        put(entry, (holder,), Mapping(contents.span), key)
        self._fill(layer, path, contents, is_new=True)
        if section == "kinds" and not node_at(self.tree, ("components", path[1])):
            put(self.tree, ("components", path[1]), Mapping(entry.span), key)

    def _members(self, layer: Layer, kind: Scalar, members: Mapping) -> None:
        kinds = meanings(self.tree.mapping("kinds").entries, kind.text, layer.origin)
        kinds = [name for name in kinds if name.partition("/")[0] in layer.sees] or kinds
        if len(kinds) > 1:
            hint = "write " + " or ".join(f"`{name}`" for name in kinds)
            self.report.add(BAD_PATH.at(kind.span, f"several modules have a kind `{kind.text}`", hint))
            return
        path = "components", kinds[0] if kinds else kind.text.lower()
        holder = node_at(self.tree, path)
        if not holder or (not layer.origin and isinstance(holder, Mapping) and not holder.entries):
            put(self.tree, path, Mapping(members.span), kind)
        for name, key, member in members.mappings():
            if not layer.origin and (old := node_at(self.tree, (*path, name))) and old.span.source is self.library:
                put(self.tree, (*path, name), None, key)
            self._add(layer, (*path, _qualified(layer, name)), key, member)

    def _extended(self, layer: Layer, section: str, key: Scalar) -> str | None:
        """The existing entry that a module's entry of this name adds to."""
        if not layer.origin:
            return None
        name, entries = key.text.lower(), self.tree.mapping(section).entries
        if (own := f"{layer.origin}/{name}") in entries:
            return None if self._added[section, own] is layer else own
        if name in entries and ("/" not in name or name.partition("/")[0] in layer.sees):
            return name
        found = [full for module in sorted(layer.sees) if (full := f"{module}/{name}") in entries]
        if len(found) > 1:
            message = f"`{key.text}` could add to " + " or ".join(f"`{full}`" for full in found)
            self.report.add(BAD_PATH.at(key.span, message, "put the addition in a `with` part for one of them"))
        return found[0] if found else None

    def _extend(self, layer: Layer, path: Path, addition: Mapping) -> None:
        existing = self.tree.mapping(path[0]).mapping(path[1])
        for name, value in addition.entries.items():
            key, old = addition.keys[name], existing.entries.get(name)
            if name == EXTENSIBLE[path[0]]:
                self._fill(layer, path, value, is_new=False)
            elif name == "rules" and isinstance(value, Sequence):
                kept = old.items if isinstance(old, Sequence) else ()
                put(existing, (name,), Sequence(kept + value.items, (old or value).span), key)
                layer.author.renumber((*path, name), len(kept))
                self.writes.add(Write("extends", (*path, name), layer, key.span))
            elif not old or plain_data(old) != plain_data(value):
                message = f"`{path[1]}` exists already, and this entry can only add to it"
                hint = f"to change its `{name}`, patch `{dotted((*path, name))}`"
                related = [(self.tree.mapping(path[0]).keys[path[1]].span, "declared here")]
                self.report.add(BAD_CHANGE.at(key.span, message, hint, related))

    def _fill(self, layer: Layer, owner: Path, contents: Node, *, is_new: bool) -> None:
        """Puts fields into a kind, options into a choice or rows into a table."""
        path = (*owner, EXTENSIBLE[owner[0]])
        if owner[0] == "tables":
            table = self.tree.mapping("tables").mapping(owner[1])
            rows = keyed_rows(contents, table.scalars("by"), self.tree, layer.origin, self.report)
            if is_new:
                table.entries["rows"] = rows
            else:
                self._add_rows(layer, path, rows, len(table.listed("by")))
            return
        for name, key, entry in contents.mappings() if isinstance(contents, Mapping) else ():
            if owner[0] == "kinds" and name in COMPONENT_KEYS:
                message = f"`{key.text}` has a meaning of its own in a component, so no field can have that name"
                self.report.add(BAD_NAME.at(key.span, message))
            self._add(layer, (*path, _qualified(layer, name) if owner[0] == "choices" else name), key, entry)

    def _add_rows(self, layer: Layer, path: Path, rows: Node, levels: int) -> None:
        existing = node_at(self.tree, path)
        if not isinstance(rows, Mapping) or not isinstance(existing, Mapping):
            message = f"rows can be added to `{dotted(path)}` only by key, and both sides must give their keys"
            self.report.add(BAD_CHANGE.at(rows.span, message, "use `patch` or `extend` on the list"))
            return
        for name, row in rows.entries.items():
            if levels > 1 and not isinstance(row, Scalar):
                if name not in existing.entries and isinstance(row, Mapping):
                    put(existing, (name,), Mapping(row.span), rows.keys[name])
                if name in existing.entries:
                    self._add_rows(layer, (*path, name), row, levels - 1)
                    continue
            self._add(layer, (*path, name), rows.keys[name], row)

    def _add(self, layer: Layer, path: Path, key: Scalar, node: Node) -> bool:
        holder, rival = node_at(self.tree, path[:-1]), self._added.get(path)
        if not isinstance(holder, Mapping):
            return False
        first = holder.keys.get(path[-1])
        if first and not (rival and rival.origin != layer.origin):
            is_own = first.origin == layer.origin
            hint = "keep one of them" if is_own else f"to change it, patch `{dotted(path)}`"
            related = [(first.span, "first given here")]
            self.report.add(DUPLICATE.at(key.span, f"`{dotted(path)}` is given twice", hint, related))
            return False
        if layer.origin:
            self.writes.add(Write("adds", path, layer, key.span))
            if rival and not layer.wins_over(rival):  # it loses, or the two are in conflict
                return False
            self._added[path] = layer
        holder.keys[path[-1]], holder.entries[path[-1]] = key, node
        return True

    def _displace_library(self, section: str, name: str) -> None:
        for other in NAMED_IN_RULES if section in NAMED_IN_RULES else (section,):
            key = self.tree.mapping(other).keys.get(name)
            if key and key.span.source is self.library:
                put(self.tree, (other, name), None, key)


def _qualified(layer: Layer, name: str) -> str:
    return f"{layer.origin}/{name}" if layer.origin else name
