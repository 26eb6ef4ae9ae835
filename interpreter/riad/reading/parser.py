"""YAML text to a tree of nodes. It works on the parser's events, so no tag is ever run and no type is guessed."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import yaml

from riad.diagnostics import Report, RulesError, SourceFile, Span, did_you_mean
from riad.reading import complaints
from riad.reading.codes import DUPLICATE, LIMIT, YAML_SYMBOL, YAML_SYNTAX
from riad.reading.nodes import Mapping, Node, Scalar, Sequence
from riad.reading.positions import placed_scalar
from riad.reading.sources import MAX_FILE_SIZE, TOO_LARGE

MAX_DEPTH = 40
MAX_NODES = 50_000
MAX_CHARACTERS = 2 * MAX_FILE_SIZE
_TOO_DEEP = f"the file is nested more than {MAX_DEPTH} levels deep"
_NULLS = ("~", "null", "Null", "NULL")
_TABS_AFTER_TEXT = re.compile(r"(?<=[^\s\\])[ \t]+")
_QUESTION_MARKS_IN_TEXT = re.compile(r"(?<=[^\s\\\[{,:-]) *\?+")


class PurePythonLoader(yaml.BaseLoader):
    """For a PyYAML built without libyaml, whose scanner refuses `{ask: Which one?}` and a tab after a value.

    The scanner decides by `peek` and copies by `prefix`, so it can be shown harmless characters in their places.
    """

    def __init__(self, text: str) -> None:
        super().__init__(text)
        text = _TABS_AFTER_TEXT.sub(lambda found: " " * len(found[0]), text)
        self._shown = _QUESTION_MARKS_IN_TEXT.sub(lambda found: found[0].replace("?", "x"), text) + "\0"

    def peek(self, index: int = 0) -> str:
        return self._shown[self.pointer + index]


LOADER = getattr(yaml, "CBaseLoader", PurePythonLoader)


def parse_yaml(source: SourceFile, report: Report, origin: str = "") -> Node | None:
    """The file's tree, or None if it has none. Faults go to the report; some of them still leave a tree."""
    if len(source.text) > MAX_FILE_SIZE:
        report.add(LIMIT.at(Span(source, 0, 0), TOO_LARGE))
        return None
    if forbidden := list(complaints.forbidden_characters(source)):
        report.add(*forbidden)
        return None
    builder = _Builder(source, report, origin)
    try:
        tree = builder.document()
    except RulesError as error:
        report.add(*error.diagnostics)
        return None
    except yaml.MarkedYAMLError as error:
        at, began = (builder.offset(mark or error.problem_mark) for mark in (error.problem_mark, error.context_mark))
        places = Span(source, at, at + 1), Span(source, began, began + 1)
        if "nesting depth" in (error.problem or ""):  # the scanner reads ahead, so it may meet its own limit first
            report.add(LIMIT.at(places[1], _TOO_DEEP))
        else:
            report.add(*complaints.malformed(error.problem or "", error.context or "", *places))
        return None
    except (ValueError, OverflowError):  # the pure-Python scanner, on an escape beyond Unicode
        report.add(YAML_SYNTAX.at(Span(source, 0, 0), "an escape in double quotes names no character"))
        return None
    if odd := list(complaints.odd_spaces(source, builder.blocks)):
        report.add(*odd)
        return None
    return tree


@dataclass(frozen=True)
class _Anchored:
    node: Node
    nodes: int
    characters: int
    height: int


class _Builder:
    def __init__(self, source: SourceFile, report: Report, origin: str) -> None:
        self.source, self.report, self.origin = source, report, origin
        self.events: Iterator[Any] = yaml.parse(source.text, LOADER)
        self.anchors: dict[str, _Anchored] = {}
        self.blocks: list[Span] = []
        self.nodes = self.characters = self.deepest = 0

    def document(self) -> Node:
        tree: Node | None = None
        for event in self.events:
            if isinstance(event, yaml.DocumentStartEvent):
                node = self.node(next(self.events), 0)
                if tree is None:
                    tree = node
                elif not isinstance(node, Scalar) or node.text:
                    message = "a second YAML document starts here, and a file holds one"
                    raise RulesError(YAML_SYNTAX.at(self.span(event), message, "delete the `---`"))
        return tree or Scalar("", Span(self.source, 0, 0), self.origin)

    def offset(self, mark: Any) -> int:
        starts, size = self.source.line_starts, len(self.source.text)
        return min(int(starts[mark.line] + mark.column), size) if mark.line < len(starts) else size

    def span(self, event: Any) -> Span:
        return Span(self.source, self.offset(event.start_mark), self.offset(event.end_mark))

    def node(self, event: Any, depth: int) -> Node:
        span = self.span(event)
        if isinstance(event, yaml.AliasEvent):
            return self.alias(event.anchor or "", span, depth)
        if event.tag is not None:
            self.report.add(complaints.leading_symbol(Span(self.source, span.start + span.text.find("!"), span.end)))
        nodes, characters, deepest = self.nodes, self.characters, self.deepest
        self.deepest = depth
        node: Node
        if isinstance(event, yaml.ScalarEvent):
            self.count(span, 1, len(event.value), depth)
            # After a tag, the value is kept as written, so that it isn't also reported as missing.
            text = span.text if event.tag and not event.value else event.value
            node = placed_scalar(text, event.style or "", span, self.origin)
            if event.style:
                self.blocks.append(span)
        else:
            self.count(span, 1, 0, depth)
            node = self.collection(event, span, depth)
        if event.anchor:
            size = self.nodes - nodes, self.characters - characters, self.deepest - depth
            self.anchors[event.anchor] = _Anchored(node, *size)
        self.deepest = max(self.deepest, deepest)
        return node

    def alias(self, name: str, span: Span, depth: int) -> Node:
        if anchored := self.anchors.get(name):
            self.count(span, anchored.nodes, anchored.characters, depth + anchored.height)
            return anchored.node
        message = f"YAML takes `*{name}` for an alias, and no finished `&{name}` comes before it"
        raise RulesError(YAML_SYMBOL.at(span, message, did_you_mean(name, self.anchors) or complaints.QUOTE_IT))

    def count(self, span: Span, nodes: int, characters: int, depth: int) -> None:
        self.nodes += nodes
        self.characters += characters
        self.deepest = max(self.deepest, depth)
        if depth > MAX_DEPTH:
            raise RulesError(LIMIT.at(span, _TOO_DEEP))
        if self.nodes > MAX_NODES or self.characters > MAX_CHARACTERS:
            limit = f"{MAX_NODES:,} keys and values" if self.nodes > MAX_NODES else f"{MAX_CHARACTERS:,} characters"
            raise RulesError(LIMIT.at(span, f"with its aliases written out, the file holds more than {limit}"))

    def collection(self, opening: Any, start: Span, depth: int) -> Node:
        is_mapping = isinstance(opening, yaml.MappingStartEvent)
        children: list[Node] = []
        unquoted: list[Scalar] = []
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            child = self.node(event, depth + 1)
            if isinstance(child, Scalar) and isinstance(event, yaml.ScalarEvent) and not event.style:
                unquoted.append(child)
                self.report.add(*complaints.cut_by_comment(child))
                if is_mapping and len(children) % 2 and child.text in _NULLS:
                    child = Scalar("", child.span, self.origin)
            children.append(child)
        end = self.span(event).end if opening.flow_style or not children else children[-1].span.end
        span = Span(self.source, start.start, max(end, start.end))
        splits = list(complaints.split_brackets(unquoted)) if opening.flow_style else []
        self.report.add(*splits)
        if not is_mapping:
            return Sequence(tuple(children), span)
        pairs = list(zip(children[::2], children[1::2], strict=True))
        return self.mapping(self.without_strays(pairs, bool(splits)) if opening.flow_style else pairs, span)

    def without_strays(self, pairs: list[tuple[Node, Node]], reported: bool) -> list[tuple[Node, Node]]:
        """In `{do: a, b}`, YAML makes `b` a key without a value."""
        kept: list[tuple[Node, Node]] = []
        for key, value in pairs:
            before = kept[-1][1] if kept else None
            has_colon = ":" in self.source.text[key.span.end : value.span.start]
            is_bare = isinstance(value, Scalar) and not value.text and not has_colon
            if not (is_bare and isinstance(before, Scalar) and before.text):
                kept.append((key, value))
            elif not reported:
                self.report.add(complaints.split_at_comma(before))
        return kept

    def mapping(self, pairs: list[tuple[Node, Node]], span: Span) -> Mapping:
        mapping = Mapping(span)
        merged: list[Node] = []
        for key, value in pairs:
            if not isinstance(key, Scalar):
                message = "YAML takes these brackets for a list or mapping, and a key must be text"
                raise RulesError(YAML_SYMBOL.at(key.span, message, complaints.QUOTE_KEY))
            if key.text == "<<":
                merged.extend(value.items if isinstance(value, Sequence) else [value])
            elif first := mapping.keys.get(key.text):
                related = [(first.span, "first given here")]
                self.report.add(DUPLICATE.at(key.span, f"`{key.text}` is given twice", "keep one of them", related))
            else:
                mapping.keys[key.text], mapping.entries[key.text] = key, value
        for other in merged:
            if not isinstance(other, Mapping):
                raise RulesError(YAML_SYNTAX.at(other.span, "`<<` merges mappings, and this is not one"))
            for name, value in other.entries.items():
                mapping.entries.setdefault(name, value)
                mapping.keys.setdefault(name, other.keys[name])
        return mapping
