"""Fills the `{kind}` parts of a `for_each` entry's fields and rules."""

from __future__ import annotations

import re
from dataclasses import replace

from riad.model import Thing
from riad.model.things import bare
from riad.reading.nodes import Node, Scalar, Sequence

# In a quoted text, braces hold an expression.
_QUOTED_OR_PART = re.compile(r""""[^"\n]*"|'[^'\n]*'|\{(\w+)\}""")


def filled_node(node: Node, thing: Thing | None) -> Node:
    if isinstance(node, Sequence) and thing and thing.filled:
        return replace(node, items=tuple(filled_node(item, thing) for item in node.items))
    return filled_text(node, thing) if isinstance(node, Scalar) else node


def filled_text(scalar: Scalar, thing: Thing | None) -> Scalar:
    """What is filled in has the place of its braces."""
    if not (thing and thing.filled and "{" in scalar.text):
        return scalar
    text = scalar.text
    offsets = [scalar.span_of(at, at + 1).start for at in range(len(text))]
    for part in reversed(list(_QUOTED_OR_PART.finditer(text))):
        if filler := thing.filled.get((part[1] or "").lower()):
            word, (start, end) = bare(filler.entry), part.span()
            text = text[:start] + word + text[end:]
            offsets[start:end] = [offsets[start]] * (len(word) - 1) + [offsets[end - 1]]
    return replace(scalar, text=text, offsets=tuple(offsets))
