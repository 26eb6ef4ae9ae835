"""Where values come from: marks as they are written, and what becomes of them as modules are applied."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from riad.composition.codes import BAD_PATH
from riad.composition.paths import (
    Finder,
    Path,
    Pattern,
    bare,
    children,
    dotted,
    from_sections,
    is_like,
    made_key,
    node_at,
    walk,
)
from riad.composition.shapes import COMPONENT_KEYS, DESCRIPTIVE, shape_at
from riad.diagnostics import Diagnostic, RulesError, SourceFile, Span, did_you_mean
from riad.reading import Mapping, Node, Scalar, Sequence

_REMOVE = "remove"
_MARKED_WHERE_WRITTEN = ("patch", "extend", _REMOVE)
# Keys that say how a thing is declared, and so are no part of what is assumed about it.
_NOT_VALUES = (*DESCRIPTIVE, "takes", "for_each")
_NOT_VALUES_OUTSIDE_COMPONENTS = ("type", "by")


@dataclass(frozen=True)
class Mark:
    """`sort` is `assumed`, `reading` or `source`; `origin` is the module that made the mark, or "" for the game."""

    sort: str
    note: str
    keys: Path
    node: Node
    origin: str = ""

    @property
    def path(self) -> str:
        return dotted(self.keys)

    @property
    def span(self) -> Span:
        return self.node.span


@dataclass(frozen=True, eq=False)
class Note:
    """A mark as written, before it is known what its path matches. `holder` is the mapping that gives its path."""

    sort: str
    text: str
    pattern: Pattern
    origin: str
    holder: Mapping | None = None


class Marks:
    """A note marks what its own module wrote. Only if it matches nothing of that does it mark what others wrote."""

    def __init__(self, finder: Finder) -> None:
        self._finder, self._tree = finder, finder.tree
        self._marks: dict[Path, dict[tuple[str, str], Mark]] = {}
        self._matched: set[Note] = set()

    def all(self) -> tuple[Mark, ...]:
        return tuple(mark for marks in self._marks.values() for mark in marks.values())

    def attach_to_declarations(self, notes: list[Note], sources: frozenset[SourceFile]) -> None:
        for note in notes:
            for path, node in self._matches(note):
                if node.span.source not in sources:
                    self._finder.spend(len(children(node)), note.pattern[-1])
                for own_path, own_node in _written_in(sources, path, node):
                    self._attach(note, own_path, own_node)

    def attach_to_changes(self, notes: list[Note], changed: set[Path]) -> None:
        for note in notes if changed else ():
            for path, node in self._matches(note):
                if any(path[:length] in changed for length in range(len(path) + 1)):
                    self._attach(note, path, node)

    def on_change(self, notes: list[Note], verb: str, written: Pattern) -> list[Note]:
        """The notes on `patch`, `extend` or a path under them that cover this change, with the verb taken off."""
        found = []
        for note in notes:
            rest = from_sections(note.pattern[1:])
            if note.pattern[0].text.lower() == verb and _overlap(rest, written):
                self._matched.add(note)
                found.append(replace(note, pattern=rest, holder=None))
        return found

    def attach_to_removals(self, notes: list[Note], removals: list[Scalar]) -> None:
        """To remove something can itself be a reading. Such a mark's path is `remove` and then what is removed."""
        for note in notes:
            if note.pattern and note.pattern[0].text == _REMOVE:
                for removal in removals:
                    keys = tuple(removal.text.lower().split("."))
                    if _overlap(note.pattern[1:], tuple(made_key(key, removal.span) for key in keys)):
                        self._attach(note, (_REMOVE, *keys), removal)

    def attach_the_rest(self, notes: list[Note], dropped: list[Pattern]) -> Iterator[Diagnostic]:
        """Gives the faults of notes that match nothing, unless they are about entries left out for lack of a module."""
        for note in notes:
            if note in self._matched or any(_overlap(note.pattern, entry) for entry in dropped):
                continue
            if fault := _beside_the_sections(note):
                yield fault
                continue
            try:
                self._finder.resolve(note.pattern, note.origin)
            except RulesError as error:
                if self._is_misspelt_in_a_component(note):
                    continue
                yield from (replace(d, message=f"`{note.sort}` marks nothing: {d.message}") for d in error.diagnostics)
            for path, node in self._matches(note):
                self._attach(note, path, node)

    def correct(self, corrected: Path) -> None:
        """Clears `assumed` at and under a path. A mark further up stays on what else it covered."""
        old = node_at(self._tree, corrected)
        around = [corrected[:length] for length in range(len(corrected))]
        for marked in around + [path for path, _ in (walk(old, corrected) if old else ())]:
            marks = self._marks.get(marked, {})
            for key in [key for key, mark in marks.items() if mark.sort == "assumed"]:
                mark = marks.pop(key)
                for path, node in self._beside(marked, corrected):
                    self._add(replace(mark, keys=path, node=node))

    def follow_removal(self, removed: set[Path]) -> None:
        """Drops the marks of what is about to be removed, and renumbers those on later items of a shortened list."""
        marks, self._marks = self.all(), {}
        for mark in marks:
            if not any(mark.keys[:length] in removed for length in range(len(mark.keys) + 1)):
                self._add(replace(mark, keys=self._renumbered(mark.keys, removed)))

    def drop_stale(self) -> None:
        self._marks = {
            path: marks for path, marks in self._marks.items() if path[0] == _REMOVE or node_at(self._tree, path)
        }

    def _is_misspelt_in_a_component(self, note: Note) -> bool:
        """Whether the mark is right and a component has misspelt the field, which the checker will say in its place."""
        if len(note.pattern) < 4 or note.pattern[0].text.lower() != "components":
            return False
        name = note.pattern[3].text.lower()
        for path, component in self._matches(replace(note, pattern=note.pattern[:3])):
            fields = self._tree.mapping("kinds").mapping(path[1]).mapping("fields").entries
            if name in fields and did_you_mean(name, children(component).keys() - {*fields, *COMPONENT_KEYS}):
                return True
        return False

    def _renumbered(self, path: Path, removed: set[Path]) -> Path:
        keys = list(path)
        for depth, key in enumerate(path):
            if isinstance(node_at(self._tree, path[:depth]), Sequence):
                keys[depth] = str(sum((*path[:depth], str(n)) not in removed for n in range(1, int(key) + 1)))
        return tuple(keys)

    def _beside(self, marked: Path, corrected: Path) -> Iterator[tuple[Path, Node]]:
        """All that lies under `marked`, in the largest pieces that leave `corrected` out."""
        for depth in range(len(marked), len(corrected)):
            above = corrected[:depth]
            parent = node_at(self._tree, above)
            ignored: tuple[str, ...] = ()
            if shape_at(above).form == "entry":
                ignored = _NOT_VALUES + (() if above[0] == "components" else _NOT_VALUES_OUTSIDE_COMPONENTS)
            for key, node in children(parent).items() if parent else ():
                if key != corrected[depth] and key not in ignored:
                    yield (*above, key), node

    def _matches(self, note: Note) -> list[tuple[Path, Node]]:
        try:
            paths = self._finder.resolve(note.pattern, note.origin)
        except RulesError:
            return []
        return [(path, node) for path in paths if (node := node_at(self._tree, path))]

    def _attach(self, note: Note, path: Path, node: Node) -> None:
        self._matched.add(note)
        self._add(Mark(note.sort, note.text, path, node, note.origin))

    def _add(self, mark: Mark) -> None:
        self._marks.setdefault(mark.keys, {})[mark.sort, mark.note] = mark


def narrowed(notes: list[Note], changed: Pattern) -> Iterator[Note]:
    """The notes from `on_change`, each for what it covers of one place that was changed."""
    for note in notes:
        if _overlap(note.pattern, changed):
            yield replace(note, pattern=changed + note.pattern[len(changed) :])


def _beside_the_sections(note: Note) -> Diagnostic | None:
    """The fault of a note whose path starts at a key that a module has and the composed rules lack."""
    key = note.pattern[0].text.lower() if note.pattern and note.origin else ""
    start = f"`{note.sort}` marks nothing: "
    if key == "with":
        return BAD_PATH.at(note.pattern[0].span, f"{start}a path can't lead into `with`", "put the mark in that part")
    if key not in _MARKED_WHERE_WRITTEN:
        return None
    if note.holder and key in note.holder.entries and note.pattern[1:]:
        path = ".".join(part.text for part in note.pattern[1:])
        return BAD_PATH.at(note.pattern[1].span, f"{start}`{key}` doesn't name `{path}`")
    return BAD_PATH.at(note.pattern[0].span, f"{start}there is nothing under `{key}` beside this mark")


def _written_in(sources: frozenset[SourceFile], path: Path, node: Node) -> Iterator[tuple[Path, Node]]:
    if node.span.source in sources:
        yield path, node
    else:
        for key, child in children(node).items():
            yield from _written_in(sources, (*path, key), child)


def _overlap(one: Pattern, other: Pattern) -> bool:
    names = ((bare(a.text.lower()), bare(b.text.lower())) for a, b in zip(one, other, strict=False))
    return all(is_like(a, b) or is_like(b, a) for a, b in names)
