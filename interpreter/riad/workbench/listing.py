"""The composed rules as YAML, each value with the file and line that set it."""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from riad.composition import Composition, Mark
from riad.composition.paths import Path, dotted, node_at, walk
from riad.composition.shapes import COMPONENT, shape_at
from riad.reading import Mapping, Node, Scalar, Sequence
from riad.workbench.places import place

_COMMENT_COLUMN = 72
_NEEDS_QUOTES = re.compile(r"""^$|^[\s!&*\[\]{}|>%@`"'#,?]|^-(\s|$)|\s$|:(\s|$)|\s#|[\x00-\x1f]""")
_Line = tuple[str, str]  # YAML, and its comment


def listing(composition: Composition, paths: Iterable[Path]) -> Iterator[str]:
    marks = marks_by_path(composition)
    for path in paths:
        node = node_at(composition.tree, path)
        assert node is not None
        inherited = [mark for length in range(len(path)) for mark in marks.get(path[:length], ())]
        yield from (f"# {_mark_words(mark)}" for mark in inherited)
        for text, comment in _lines(dotted(path), node, path, marks):
            yield f"{text:<{_COMMENT_COLUMN}}  # {comment}" if comment else text


def values_data(composition: Composition, paths: Iterable[Path]) -> list[dict[str, Any]]:
    """Each single value under the paths, as JSON-ready data."""
    marks, values = marks_by_path(composition), []
    for top in paths:
        for path, node in walk(node_at(composition.tree, top) or composition.tree, top):
            if isinstance(node, Scalar) or (isinstance(node, Mapping) and path[0] == "components" and not node.entries):
                around = [mark for length in range(len(path) + 1) for mark in marks.get(path[:length], ())]
                values.append(
                    {
                        "path": dotted(path),
                        "value": node.text if isinstance(node, Scalar) else None,
                        "file": node.span.file,
                        "line": node.span.line,
                        "marks": [{"sort": mark.sort, "note": mark.note} for mark in around],
                    }
                )
    return values


def marks_by_path(composition: Composition) -> dict[Path, list[Mark]]:
    marks: dict[Path, list[Mark]] = defaultdict(list)
    for mark in composition.marks:
        marks[mark.keys].append(mark)
    return marks


def on_one_line(node: Node) -> str:
    """A value for people, with the lines of steps joined by semicolons."""
    match node:
        case Scalar():
            return "; ".join(line.strip() for line in node.text.strip().splitlines())
        case Sequence():
            return f"[{', '.join(map(on_one_line, node.items))}]"
    if list(node.entries) == ["rule"]:
        return on_one_line(node.entries["rule"])
    return "{" + ", ".join(f"{key}: {on_one_line(value)}" for key, value in node.entries.items()) + "}"


def short_form(node: Node, path: Path) -> tuple[str, Node]:
    """An entry as an author would write it: its parameters, to follow its name, and the rest."""
    if not isinstance(node, Mapping) or shape_at(path).form != "entry" or shape_at(path) is COMPONENT:
        return "", node
    takes = f"({node.text('takes')})" if node.text("takes") else ""
    entries = {key: value for key, value in node.entries.items() if key != "takes"}
    main = shape_at(path).main
    return takes, entries[main] if list(entries) == [main] else Mapping(node.span, entries, node.keys)


def _lines(name: str, node: Node, path: Path, marks: dict[Path, list[Mark]]) -> Iterator[_Line]:
    """`name` is a key, or `-` for an item of a list."""
    notes = marks.get(path, [])
    takes, short = short_form(node, path)
    if short is not node and not isinstance(short, Mapping):
        path = (*path, shape_at(path).main)
        notes = notes + marks.get(path, [])
    name, node = name + takes, short
    yield from ((f"# {_mark_words(mark)}", "") for mark in notes)
    head = "-" if name == "-" else f"{_quoted(name)}:"
    inside: list[tuple[str, str, Node]] = []
    match node:
        case Scalar() if "\n" in node.text.strip():
            yield f"{head} |", place(node.span)
            yield from ((f"  {line}", "") for line in node.text.strip().splitlines())
        case Scalar():
            yield f"{head} {_quoted(node.text.strip())}", place(node.span)
        case Sequence() if _fits_a_line(node) and not any((*path, str(n + 1)) in marks for n in range(len(node.items))):
            yield f"{head} {on_one_line(node)}", place(node.span)
        case Sequence():
            inside = [("-", str(number), item) for number, item in enumerate(node.items, 1)]
        case Mapping() if not node.entries:
            yield f"{head} {{}}", place(node.span) if len(path) > 1 else ""
        case Mapping():
            inside = [(key, key, value) for key, value in node.entries.items()]
    if inside:
        yield head, ""
    for label, key, child in inside:
        yield from ((f"  {text}", comment) for text, comment in _lines(label, child, (*path, key), marks))


def _fits_a_line(node: Sequence) -> bool:
    return all(
        isinstance(item, Scalar) and re.fullmatch(r"[\w -]+", item.text) and place(item.span) == place(node.span)
        for item in node.items
    )


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False) if _NEEDS_QUOTES.search(text) else text


def _mark_words(mark: Mark) -> str:
    return f"{mark.sort}: {' '.join(mark.note.split())}"
