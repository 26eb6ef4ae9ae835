"""Numbers that are needed before any expression can be worked out."""

from __future__ import annotations

from riad.checking.codes import WRONG_TYPE
from riad.diagnostics import RulesError
from riad.reading.nodes import Mapping, Scalar


def plain_number(tree: Mapping, written: Scalar, key: str) -> int:
    text = written.text.lower()
    for section, main in (("values", "is"), ("options", "default")):
        for name in (f"{written.origin}/{text}", text):
            text = tree.mapping(section).mapping(name).text(main, text)
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise RulesError(
            WRONG_TYPE.at(written.span, f"`{key}` is a number, or a value or option that is a plain number")
        )
    return int(text)
