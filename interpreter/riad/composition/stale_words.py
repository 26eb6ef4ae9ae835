"""Finds the titles and texts that a change may have made untrue."""

from __future__ import annotations

import re
from collections.abc import Iterator

from riad.composition.codes import STALE_WORDS
from riad.composition.layers import SETTINGS, Write, Writes
from riad.composition.paths import Path, dotted, node_at
from riad.diagnostics import Diagnostic
from riad.reading import Mapping

WORDS = ("title", "text")
_TELLING_TYPES = ("effect", "action", "cost", "number")


def stale_words(tree: Mapping, writes: Writes) -> Iterator[tuple[Mapping, Diagnostic | None]]:
    """Each entry whose rule was changed under its words, and the warning for whoever wrote the change."""
    for write in writes.all():
        path = _entry_of(tree, write)
        entry = node_at(tree, path) if path else None
        if not isinstance(entry, Mapping):
            continue
        fields = tree.mapping("kinds").mapping(path[1]).mapping("fields").entries
        rewritten = (each for key in WORDS for each in writes.at_or_inside((*path, key)))
        if any(each.layer.origin == write.layer.origin or each.layer.wins_over(write.layer) for each in rewritten):
            continue
        for key in WORDS:
            words = entry.scalar(key)
            if key not in fields and words and words.origin != write.layer.origin and _may_tell(path, key, words.text):
                message = f"this changes the rule under the {key} “{words.text.strip()}”"
                hint = f"patch `{dotted((*path, key))}` too, with the same words if they still hold"
                warning = STALE_WORDS.at(write.span, message, hint, [(words.span, f"the {key}")])
                yield entry, None if write.layer.origin == SETTINGS or write.sweeping else warning


def _may_tell(path: Path, key: str, words: str) -> bool:
    """A title that spells out the id is only a name."""
    return key == "text" or re.findall(r"[^\W_]+", words.lower()) != re.findall(r"[^\W_]+", path[-1].rpartition("/")[2])


def _entry_of(tree: Mapping, write: Write) -> Path:
    match write.verb, write.path:
        case ("patches" | "extends", ("components", kind, _, key, *_)):
            type_ = tree.mapping("kinds").mapping(kind).mapping("fields").mapping(key).text("type").lower()
            return write.path[:3] if key == "rules" or type_ in _TELLING_TYPES else ()
        case ("patches" | "extends", ("choices", _, "options", _, "do", *_)):
            return write.path[:4]
    return ()
