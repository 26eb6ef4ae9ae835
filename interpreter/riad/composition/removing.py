"""`remove`. It comes after all other changes, so that it doesn't matter which module was applied first."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from riad.composition.codes import BAD_CHANGE
from riad.composition.layers import SETTINGS, Layer, Write, Writes
from riad.composition.marks import Marks
from riad.composition.paths import (
    Finder,
    Path,
    children,
    dotted,
    from_sections,
    has_wildcard,
    made_key,
    node_at,
    parse_path,
    put,
)
from riad.composition.rows import rows_of
from riad.composition.shapes import EXTENSIBLE, shape_at
from riad.diagnostics import Report, RulesError, Span
from riad.reading import Mapping, Scalar


def remove_all(finder: Finder, layers: list[Layer], writes: Writes, marks: Marks, report: Report) -> dict[str, Span]:
    """Returns each path that is gone, with the entry that removed it."""
    tree = finder.tree
    removals: list[Write] = []
    for layer in layers:
        for written in layer.body.scalars("remove"):
            try:
                removals += _removals(finder, layer, written) if written.text else ()
            except RulesError as error:
                report.add(*error.diagnostics)
    gone: dict[Path, Span] = {}
    emptied: dict[Path, Span] = {}
    for removal in removals:
        if _is_emptied(removal.path):
            emptied.setdefault(removal.path, removal.span)
        elif _stands(removal, writes, report):
            gone.setdefault(removal.path, removal.span)
    for removal in removals:
        if not _is_emptied(removal.path):
            writes.add(removal)
    for path, span in list(_dependants(tree, gone)):
        gone.setdefault(path, span)
    marks.follow_removal(set(gone))
    # From the deepest place and the last item, so that no removal moves the target of another.
    for path in sorted(gone, key=lambda path: (len(path), len(path[-1]), path), reverse=True):
        put(tree, path, None, made_key(path[-1], gone[path]))
    return {dotted(path): span for path, span in (emptied | gone).items()}


def _is_emptied(path: Path) -> bool:
    """Whether the path is a holder that stays, without its contents."""
    return shape_at(path).form == "group" or path[2:] == (EXTENSIBLE.get(path[0]),)


def _removals(finder: Finder, layer: Layer, written: Scalar) -> list[Write]:
    tree = finder.tree
    pattern = from_sections(parse_path(written))
    if len(pattern) < 2 and pattern[0].text.lower() in tree.entries:
        message = f"`{written.text}` can't be removed as a whole"
        raise RulesError(BAD_CHANGE.at(written.span, message, f"name an entry, as in `{written.text}.NAME`"))
    found = []
    # A module that removes a name and declares it anew means the old one.
    for path in finder.resolve(pattern, layer.origin if layer.partners else ""):
        removal = Write("removes", path, layer, written.span, has_wildcard(pattern))
        found.append(removal)
        if _is_emptied(path) and (holder := node_at(tree, path)):
            found += [replace(removal, path=(*path, key), sweeping=True) for key in children(holder)]
    finder.spend(len(found), written)
    return found


def _stands(removal: Write, writes: Writes, report: Report) -> bool:
    """A removal gives way to a module that wins over it, and sweeps away nothing that its own module adds."""
    for write in writes.at_or_inside(removal.path):
        wins = write.layer.wins_over(removal.layer)
        if write.verb == "adds":
            if removal.sweeping and write.path == removal.path and (wins or write.layer is removal.layer):
                return False
        elif write.layer.origin == SETTINGS and not write.sweeping:
            message = f"`{dotted(removal.path)}` is removed by `{removal.layer.origin}`"
            report.add(BAD_CHANGE.at(write.span, message, related=[(removal.span, "removed here")]))
        elif wins and not write.sweeping and write.layer.origin != removal.layer.origin:
            return False
    return True


def _dependants(tree: Mapping, gone: dict[Path, Span]) -> Iterator[tuple[Path, Span]]:
    """What goes with the removed: a kind's members, a field's values, and a member's rows in tables."""
    members: dict[tuple[str, Span], set[str]] = defaultdict(set)
    for path, span in gone.items():
        match path:
            case ("kinds", kind):
                yield ("components", kind), span
                for member in tree.mapping("components").mapping(kind).entries:
                    yield ("components", kind, member), span
            case ("kinds", kind, "fields", name):
                for member, _, fields in tree.mapping("components").mapping(kind).mappings():
                    if name in fields.entries:
                        yield ("components", kind, member, name), span
            case ("components", kind, member):
                members[kind, span].add(member)
    for (kind, span), names in members.items():
        yield from ((row, span) for row in rows_of(kind, names, tree))
