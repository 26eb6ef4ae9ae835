"""Hints for a mapping that stands where text is needed. Quotes help only if its braces or colon were meant as text."""

from __future__ import annotations

from collections.abc import Sequence

from riad.reading.complaints import QUOTE_IT
from riad.reading.nodes import Mapping, Scalar

_PROSE_KEYS = {"title", "about", "ask", "caption", "assumed", "reading", "source"}
_STEP_KEYS = {"do", "run", "rule", "rules"}
_STEP_SECTIONS = {"phases", "actions", "procedures", "choices", "rules"}
_EXPRESSION_KEYS = {"is", "default", "start"}


def mapping_hint(node: Mapping, path: Sequence[str], *, takes_list: bool) -> str:
    """`path` is the keys that lead to the mapping, without the numbers of list items."""
    entries = {name: value.text for name, value in node.entries.items() if isinstance(value, Scalar)}
    in_braces = node.span.text.startswith("{")
    section, key = (path[0], path[-1]) if path else ("", "")
    if in_braces and entries and ":" not in node.span.text:
        if len(entries) == 1 and key not in ("per", "by", "for_each"):
            return f"YAML takes a leading `{{` for the start of a mapping; {QUOTE_IT}"
        return f"a list goes in square brackets: `[{', '.join(entries)}]`" if takes_list else ""
    if key in _PROSE_KEYS and not in_braces:
        return "YAML takes the word before `: ` for a key; check the indentation, or put the text in quotes"
    if key in _PROSE_KEYS or not entries or len(entries) < len(node.entries):
        return "" if in_braces else "check the indentation"
    is_field = section == "components" and len(path) == 4 and key not in ("copies", "for_each", "rules")
    if all(value.isdecimal() for value in entries.values()) and (is_field or key in _EXPRESSION_KEYS):
        table = "numbers that depend on a key go under `tables`"
        if key == "start" or not all(name.isidentifier() for name in entries):
            return table
        return f"as a cost, this is `{' and '.join(f'{count} {name}' for name, count in entries.items())}`; {table}"
    if is_field or key in _STEP_KEYS or (section in _STEP_SECTIONS and key != "takes"):
        return "a rule is one text, with no braces or colons, as in `gain 1 point`"
    return "" if in_braces else "check the indentation"
