"""Dotted paths: reading them, finding what they mean in a tree, and changing the tree there."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase

from riad.composition.codes import BAD_PATH, TOO_MANY
from riad.composition.shapes import EXTENSIBLE, shape_at
from riad.diagnostics import Diagnostic, RulesError, Span, did_you_mean
from riad.reading import Mapping, Node, Scalar, Sequence
from riad.reading.positions import part_of

Path = tuple[str, ...]  # keys of the composed tree; an item of a list goes by its number, from 1
Pattern = tuple[Scalar, ...]  # as written: with `*`, and with ids that may lack their module

MAX_VISITS = 200_000
_SEGMENT = re.compile(r'"([^"]+)"|([^."]+)')


def parse_path(written: Scalar) -> Pattern:
    """Raises RulesError if the text is no path."""
    segments = []
    position = 0
    while found := _SEGMENT.match(written.text, position):
        segments.append(part_of(written, *found.span(found.lastindex or 0)))
        if found.end() == len(written.text):
            return tuple(segments)
        if written.text[found.end()] != ".":
            break
        position = found.end() + 1
    raise RulesError(BAD_PATH.at(written.span, f"`{written.text}` is not a path", "a path is keys with dots between"))


def from_sections(pattern: Pattern) -> Pattern:
    """A whole path as the composed tree has it, where an enum's members are components."""
    if pattern and pattern[0].text.lower() == "enums":
        return (made_key("components", pattern[0].span), *pattern[1:])
    return pattern


def dotted(path: Path) -> str:
    return ".".join(f'"{key}"' if "." in key else key for key in path)


def has_wildcard(pattern: Pattern) -> bool:
    return any("*" in segment.text for segment in pattern)


def is_like(key: str, written: str) -> bool:
    """In what is written, `*` stands for any run of signs."""
    return fnmatchcase(key, re.sub(r"[\[?]", r"[\g<0>]", written.lower()))


def bare(key: str) -> str:
    """A name without its module."""
    return key.rpartition("/")[2]


def made_key(text: str, span: Span, origin: str = "") -> Scalar:
    """A key that isn't spelt out in the file, placed at what it stands for."""
    return Scalar(text, span, origin, ())


def children(node: Node) -> dict[str, Node]:
    if isinstance(node, Sequence):
        return {str(number): item for number, item in enumerate(node.items, 1)}
    return node.entries if isinstance(node, Mapping) else {}


def node_at(tree: Node, path: Path) -> Node | None:
    node: Node | None = tree
    for key in path:
        node = children(node).get(key) if node else None
    return node


def meanings(keys: dict[str, Node], name: str, origin: str) -> list[str]:
    """The keys that a module may mean by a name: its own, or else the game's, or else other modules'."""
    lower = name.lower()
    nearest = next((key for key in (f"{origin}/{lower}", lower, name) if key in keys), None)
    return [nearest] if nearest else [key for key in keys if key.partition("/")[2] == lower]


class TooMuchWork(Exception):
    """Ends composing altogether, where a RulesError would only end one change."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        self.diagnostic = diagnostic


@dataclass
class Finder:
    """Resolves patterns in a tree. It counts the work, since a few lines with `*` can reach very many places."""

    tree: Mapping
    visits: int = 0

    def resolve(self, pattern: Pattern, origin: str, *, may_be_new: bool = False) -> list[Path]:
        """Every path that the pattern matches. Raises RulesError if there is none.

        With `may_be_new`, the last key need not be there yet, where an entry or a table could take it.
        """
        frontier: list[tuple[Path, Node]] = [((), self.tree)]
        for depth, segment in enumerate(pattern):
            reached: list[tuple[Path, Node]] = []
            for path, node in frontier:
                inside = children(node)
                keys = [key for key in inside if is_like(bare(key), segment.text)] if "*" in segment.text else []
                keys = keys or _matching(node, inside, segment, origin)
                reached += [((*path, key), inside[key]) for key in keys]
                if not keys and may_be_new and "*" not in segment.text and _takes_new_key(path, node, pattern[depth:]):
                    key = segment.text if shape_at(path).form == "free" else segment.text.lower()
                    reached.append(((*path, key), Mapping(segment.span)))
            self.spend(len(reached) or sum(len(children(node)) for _, node in frontier), segment)
            if not reached:
                raise RulesError(_nothing_there(frontier, pattern, depth))
            frontier = reached
        return [path for path, _ in frontier]

    def spend(self, visits: int, segment: Scalar) -> None:
        self.visits += visits
        if self.visits > MAX_VISITS:
            message = f"with this one, the paths of the rules come to more than {MAX_VISITS:,} visits"
            raise TooMuchWork(TOO_MANY.at(segment.span, message, "use `*` less widely"))


def put(node: Node, path: Path, value: Node | None, key: Scalar) -> Node:
    """Sets what is at the path, or deletes it for None. Mappings change in place; `key` places any key that is new."""
    step, rest = path[0], path[1:]
    if rest:
        value = put(children(node).get(step) or Mapping(key.span), rest, value, key)
    if isinstance(node, Sequence):
        index = int(step) - 1
        return replace(node, items=(*node.items[:index], *([value] if value else []), *node.items[index + 1 :]))
    if isinstance(node, Mapping) and value:
        node.entries[step] = value
        node.keys.setdefault(step, key if key.text.lower() == step else made_key(step, key.span, key.origin))
    elif isinstance(node, Mapping):
        node.entries.pop(step, None)
        node.keys.pop(step, None)
    return node


def walk(node: Node, path: Path = ()) -> Iterator[tuple[Path, Node]]:
    yield path, node
    for key, child in children(node).items():
        yield from walk(child, (*path, key))


def _matching(node: Node, inside: dict[str, Node], segment: Scalar, origin: str) -> list[str]:
    if isinstance(node, Sequence) and not segment.text.isdecimal():
        name = segment.text.lower()
        return [key for key, item in inside.items() if isinstance(item, Scalar) and item.text.lower() == name]
    keys = meanings(inside, segment.text, origin)
    if len(keys) > 1:
        hint = "write " + " or ".join(f"`{key}`" for key in sorted(keys))
        raise RulesError(BAD_PATH.at(segment.span, f"several modules have a `{segment.text}`", hint))
    return keys


def _takes_new_key(path: Path, node: Node, rest: Pattern) -> bool:
    if not isinstance(node, Mapping) or has_wildcard(rest):
        return False
    form, name = shape_at(path).form, rest[0].text.lower()
    if form == "group":
        return not path and name in ("title", "about", "look") and (len(rest) == 1 or name == "look")
    return form != "entry" or len(rest) == 1 or name == "look"


def _nothing_there(frontier: list[tuple[Path, Node]], pattern: Pattern, depth: int) -> Diagnostic:
    segment, (path, node) = pattern[depth], frontier[0]
    above = ".".join(part.text for part in pattern[:depth])
    name = segment.text.lower()
    if isinstance(node, Scalar):
        return BAD_PATH.at(segment.span, f"`{above}` is one value, with no `{segment.text}` inside it")
    if isinstance(node, Sequence):
        message = f"the list `{above}` has no item `{segment.text}`"
        return BAD_PATH.at(segment.span, message, f"its items count from 1, and it has {len(node.items)}")
    known = {key for _, parent in frontier for key in children(parent)}
    message = f"`{above}` has no `{segment.text}`" if above else f"there is no section `{segment.text}`"
    hint = _left_out(node, path, name) or did_you_mean(name, known | {bare(key) for key in known})
    if any("{" in key for key in known) and not hint:
        hint = 'components from `for_each` are changed together, through their pattern: `"{…}"`'
    if known and not hint:
        hint = "it has " + ", ".join(sorted(known)[:12]) + (", …" if len(known) > 12 else "")
    return BAD_PATH.at(segment.span, f"`{above}` is empty" if name == "*" else message, hint)


def _left_out(node: Mapping, path: Path, name: str) -> str:
    """A hint for a path that skips a level."""
    for key, inner in node.entries.items():
        skippable = key in EXTENSIBLE.values() if path else True
        if (skippable or path == ("components",)) and meanings(children(inner), name, ""):
            return f"did you mean `{dotted((*path, key, name))}`?"
    return ""
