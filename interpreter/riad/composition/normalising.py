"""Rewrites what one author wrote into the one shape: short forms spelt out, marks lifted, `only_with` decided."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace

from riad.composition.codes import BAD_CHANGE
from riad.composition.headers import check_spelling, mentions
from riad.composition.marks import Note
from riad.composition.paths import Path, Pattern, bare, children, from_sections, made_key, parse_path
from riad.composition.shapes import DESCRIPTIVE, HOOKS, MARK_SORTS, PLAYERS, ROOT, SECTIONS, Shape
from riad.diagnostics import Report, RulesError
from riad.reading import Mapping, Node, Scalar, Sequence
from riad.reading.codes import DUPLICATE, WRONG_VALUE
from riad.reading.positions import part_of

_SIGNATURE = re.compile(r"([^\s(]+)\s*\(\s*+(.*\S)?\s*\)", re.DOTALL)
Inherited = tuple[tuple[str, Scalar], ...]  # the notes on a whole file or group, which go to each entry in it


@dataclass
class Normaliser:
    """Works for one author, the game or a module, and collects their notes and the entries that were left out."""

    origin: str
    loaded: frozenset[str]
    known: frozenset[str]
    report: Report
    notes: list[Note] = field(default_factory=list)
    dropped: list[Pattern] = field(default_factory=list)

    def fragments(self, document: Mapping, inherited: Inherited) -> list[Mapping]:
        """The sections of a file or of a `with` part. Its enums come first, as a fragment of kinds and components."""
        sections = _picked(document, *SECTIONS, "players", *(() if self.origin else DESCRIPTIVE))
        written = (_enums_folded(document.mapping("enums")), sections)
        return [self._mapping(fragment, ROOT, (), inherited) for fragment in written]

    def lift(self, node: Mapping, path: Pattern) -> Inherited:
        """Keeps a mapping's marks on paths inside it, and returns those on the whole of it."""
        whole = []
        for sort in MARK_SORTS:
            match node.entries.get(sort):
                case Scalar() as note:
                    whole.append((sort, note))
                case Mapping() as notes:
                    for name, value in notes.entries.items():
                        for subpath, text in _paths_and_notes(notes.keys[name], value):
                            self._lift_one(sort, node, path, subpath, text)
        return tuple(whole)

    def mark(self, path: Pattern, notes: Inherited) -> None:
        for sort, note in notes:
            self.notes.append(Note(sort, note.text.strip(), path, self.origin))

    def normalised(self, node: Node, shape: Shape, path: Pattern, inherited: Inherited = ()) -> Node | None:
        """A fresh tree, which shares no mapping with another; None if `only_with` leaves it out."""
        if shape.form == "free":
            return _copied(node)
        if isinstance(node, Mapping) and shape is not HOOKS and not self._is_wanted(node):
            self.dropped.append(path)
            return None
        if shape is HOOKS and not isinstance(node, Sequence):
            node = Sequence((node,), node.span)
        elif shape.form in ("entry", "group") and not isinstance(node, Mapping):
            node = self._long_form(node, shape)
        if isinstance(node, Mapping):
            return self._mapping(node, shape, path, inherited)
        if isinstance(node, Scalar):
            return node
        items: list[Node] = []
        for item in node.items:
            number = made_key(str(len(items) + 1), item.span)
            if kept := self.normalised(item, shape.child(""), (*path, number)):
                items.append(kept)
        return Sequence(tuple(items), node.span)

    def _mapping(self, node: Mapping, shape: Shape, path: Pattern, inherited: Inherited) -> Mapping:
        inherited += self.lift(node, path)
        if shape.form != "group":
            self.mark(path, inherited)
            inherited = ()
        result = Mapping(node.span)
        for written, value in node.entries.items():
            if written in (*MARK_SORTS, "only_with"):
                continue
            key, takes = _without_parameters(node.keys[written]) if shape.signed else (node.keys[written], None)
            name = key.text.lower()
            if first := result.keys.get(name):
                self._report_twice(key, first)
            elif child := self.normalised(value, shape.child(name), (*path, key), inherited):
                result.keys[name], result.entries[name] = key, child
                if takes and isinstance(child, Mapping):
                    if "takes" in child.keys:
                        self._report_twice(child.keys["takes"], takes)
                    child.keys["takes"], child.entries["takes"] = made_key("takes", takes.span, key.origin), takes
        return result

    def _long_form(self, node: Scalar | Sequence, shape: Shape) -> Mapping:
        result = Mapping(node.span)
        for name in shape.needs if shape.main or shape is PLAYERS else ():
            result.keys[name], result.entries[name] = made_key(name, node.span, self.origin), node
        for member in node.items if shape.form == "group" and isinstance(node, Sequence) else ():
            if isinstance(member, Scalar):
                if first := result.keys.get(member.text):
                    self._report_twice(member, first)
                _add_member(result, member)
        return result

    def _is_wanted(self, node: Mapping) -> bool:
        if "only_with" in node.keys and not self.origin:
            message = "a game never mentions its modules"
            self.report.add(BAD_CHANGE.at(node.keys["only_with"].span, message, "move this entry into the module"))
        names = mentions(node, "only_with")
        for name in names:
            check_spelling(name, self.known, self.report)
        return all(name.text.lower() in self.loaded for name in names)

    def _lift_one(self, sort: str, holder: Mapping, path: Pattern, subpath: Node, note: Node) -> None:
        try:
            if not isinstance(subpath, Scalar):
                self.report.add(WRONG_VALUE.at(subpath.span, f"under a note of `{sort}` stand paths"))
            elif isinstance(note, Scalar):
                pattern = from_sections((*path, *parse_path(subpath)))
                self.notes.append(Note(sort, note.text.strip(), pattern, self.origin, holder))
            else:
                self.report.add(WRONG_VALUE.at(note.span, f"a note of `{sort}` is text"))
        except RulesError as error:
            self.report.add(*error.diagnostics)

    def _report_twice(self, key: Scalar, first: Scalar) -> None:
        hint = "keep one of them" if key.text == first.text else "case doesn't tell names apart"
        self.report.add(
            DUPLICATE.at(key.span, f"`{key.text}` is given twice", hint, [(first.span, "first given here")])
        )

    def renumber(self, listed: Path, ahead: int) -> None:
        """Keeps notes with the items of a list, once those have been appended to `ahead` others."""
        names = [bare(key) for key in listed]
        for index, note in enumerate(self.notes):
            head, rest = note.pattern[: len(names)], note.pattern[len(names) :]
            if rest and rest[0].text.isdecimal() and [bare(key.text.lower()) for key in head] == names:
                number = made_key(str(int(rest[0].text[:9]) + ahead), rest[0].span)
                self.notes[index] = replace(note, pattern=(*head, number, *rest[1:]))

    def leave_out(self, part: Mapping) -> None:
        """Notes what a `with` part would have written, so that marks on it are no fault."""
        for section, key, entries in part.mappings():
            for name, entry in entries.entries.items():
                path = from_sections((key, _without_parameters(entries.keys[name])[0]))
                if section in ("patch", "extend"):
                    self.dropped.append(from_sections(tuple(made_key(step, key.span) for step in name.split("."))))
                elif section == "components" and isinstance(entry, Mapping):
                    self.dropped += [(*path, member) for member in entry.keys.values()]
                else:
                    self.dropped.append(path)


def _paths_and_notes(key: Scalar, value: Node) -> list[tuple[Node, Node]]:
    """A path with its note, or a note with a list of paths."""
    return [(path, key) for path in value.items] if isinstance(value, Sequence) else [(key, value)]


def _add_member(members: Mapping, member: Scalar) -> None:
    # An id in a list is never a mark, whatever its spelling; the capitals keep it apart until keys are lower-cased.
    name = member.text.upper() if member.text in (*MARK_SORTS, "only_with") else member.text
    members.keys[name], members.entries[name] = member, Mapping(member.span)


def _without_parameters(key: Scalar) -> tuple[Scalar, Scalar | None]:
    found = _SIGNATURE.fullmatch(key.text)
    if not found:
        return key, None
    return part_of(key, *found.span(1)), part_of(key, *found.span(2)) if found.group(2) else None


def _picked(node: Mapping, *names: str) -> Mapping:
    kept = [name for name in node.entries if name in names]
    return Mapping(node.span, {name: node.entries[name] for name in kept}, {name: node.keys[name] for name in kept})


def _enums_folded(enums: Mapping) -> Mapping:
    kinds, components = Mapping(enums.span), _picked(enums, *MARK_SORTS)
    for name, enum in enums.entries.items():
        if name in MARK_SORTS:
            continue
        kinds.keys[name] = components.keys[name] = enums.keys[name]
        kinds.entries[name], components.entries[name] = Mapping(enum.span), enum
        if isinstance(enum, Mapping):
            kinds.entries[name] = _picked(enum, *DESCRIPTIVE, "only_with")
            components.entries[name] = members = _picked(enum, *MARK_SORTS, "only_with")
            for member in enum.scalars("members"):
                _add_member(members, member)
    entries: dict[str, Node] = {"kinds": kinds, "components": components}
    return Mapping(enums.span, entries, {name: made_key(name, enums.span) for name in entries})


def _copied(node: Node) -> Node:
    if isinstance(node, Sequence):
        return Sequence(tuple(map(_copied, node.items)), node.span)
    if isinstance(node, Mapping):
        return Mapping(node.span, {name: _copied(child) for name, child in children(node).items()}, dict(node.keys))
    return node
