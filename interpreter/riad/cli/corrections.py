"""Writes the corrections module that `riad assumptions --template` prints."""

from __future__ import annotations

import json
import re
import textwrap
from collections.abc import Iterator
from itertools import count, groupby

from riad.composition import Composition, Mark
from riad.composition.paths import Path, dotted
from riad.composition.shapes import DESCRIPTIVE, shape_at
from riad.reading import Mapping, Node, Scalar, Sequence

_HEAD = """\
# The real values from your own copy of the game. Each line below holds a stand-in.
# To confirm one, delete the `# ` in front of it. To correct it, change its value too.
# Load this file with `-m {name}.yaml`, or always, with a riad.yaml beside it that says:
#   format: 1
#   modules:
#     {game}: [{name}.yaml]
format: 1
module: {name}
game: {game}
corrections: true
"""
_PLAIN = re.compile(r"(-?\w)((?!: | #)[ -~])*(?<![: ])")
_PLAIN_IN_BRACKETS = re.compile(r"-?\w[\w ./+*-]*(?<! )")


def template(composition: Composition, assumed: list[Mark]) -> str:
    """`assumed` is sorted by origin, so that the game's own come first."""
    taken = {module.name for module in composition.modules}
    name = next(name for n in count(1) if (name := "my-box" if n == 1 else f"my-box-{n}") not in taken)
    lines = [_HEAD.format(name=name, game=composition.name)]
    for origin, marks in groupby(assumed, key=lambda mark: mark.origin):
        if not origin:
            lines += ["patch:", *_entries(list(marks), "  ")]
            continue
        lines += [] if "with:" in lines else ["with:"]
        lines += [f"  {origin}:", "    patch:", *_entries(list(marks), "      ")]
    return "\n".join(lines).rstrip()


def written_value(node: Node) -> str:
    """On one line, for people. An entry gives its values without the words about it."""
    match node:
        case Scalar():
            return "; ".join(line.strip() for line in node.text.strip().splitlines())
        case Sequence():
            return f"[{', '.join(map(written_value, node.items))}]"
        case Mapping():
            values = {key: written_value(value) for key, value in node.entries.items() if key not in DESCRIPTIVE}
            return values.get("is") or "{" + ", ".join(f"{key}: {value}" for key, value in values.items()) + "}"


def _entries(marks: list[Mark], margin: str) -> Iterator[str]:
    """A note starts with two signs, so that it stays a comment when an editor uncomments a whole stretch."""
    written: set[Path] = set()
    for words, alike in groupby(marks, key=lambda mark: mark.note):
        yield from (f"{margin}## {line}" for line in textwrap.wrap(words, 110))
        for mark in alike:
            if mark.keys[0] == "remove":
                yield f"{margin}## {mark.path} is a removal, which no patch can confirm."
                continue
            for keys, node in _values(mark.keys, mark.node):
                if keys not in written:
                    written.add(keys)
                    yield from (f"{margin}# {line}" for line in _entry(dotted(keys), node))
        yield ""


def _values(keys: Path, node: Node) -> Iterator[tuple[Path, Node]]:
    if not (isinstance(node, Mapping) and node.entries):
        yield keys, node
        return
    shape = shape_at(keys)
    declaring = (*DESCRIPTIVE, "takes", "for_each", *(() if keys[0] == "components" else ("type", "by")))
    inner = {key: value for key, value in node.entries.items() if shape.form != "entry" or key not in declaring}
    if list(inner) == [shape.main] and not isinstance(inner[shape.main], Mapping):
        yield keys, inner[shape.main]
    elif not inner:
        yield keys, node
    else:
        for key, value in inner.items():
            yield from _values((*keys, key), value)


def _entry(path: str, node: Node) -> list[str]:
    key = _quoted(path, _PLAIN)
    if isinstance(node, Scalar) and "\n" in node.text.strip():
        return [f"{key}: |", *(f"  {line}" for line in node.text.strip().split("\n"))]
    return [f"{key}: {_quoted(node.text.strip(), _PLAIN) if isinstance(node, Scalar) else _in_brackets(node)}"]


def _in_brackets(node: Node) -> str:
    match node:
        case Scalar():
            return _quoted(node.text.strip(), _PLAIN_IN_BRACKETS)
        case Sequence():
            return f"[{', '.join(map(_in_brackets, node.items))}]"
        case Mapping():
            pairs = (f"{_quoted(key, _PLAIN_IN_BRACKETS)}: {_in_brackets(each)}" for key, each in node.entries.items())
            return "{" + ", ".join(pairs) + "}"


def _quoted(text: str, plain: re.Pattern[str]) -> str:
    return text if plain.fullmatch(text) else json.dumps(text, ensure_ascii=False)
