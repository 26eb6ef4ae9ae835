"""Words and indentation: what happens to the text before the grammar sees it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from lark import Token

from riad.diagnostics import RulesError
from riad.reading.nodes import Scalar
from riad.syntax.codes import INDENTATION

# What word processors put in place of plain characters. Each is one character, so positions hold.
_PLAIN = str.maketrans(
    {"\u201c": '"', "\u201d": '"', "\u201e": '"', "\u2018": "'", "\u2019": "'", "\u00d7": "*", "\r": " "}
    | dict.fromkeys("\u2010\u2011\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u00a0\u2009\u200b\u202f\ufeff", " ")
)
_LINE_STARTERS = {"else": "_LINE_ELSE", "or": "_LINE_OR"}


def normalised(text: str) -> str:
    """Lower case and plain punctuation, character for character."""
    lowered = text.lower()
    if len(lowered) != len(text):
        lowered = "".join(character.lower()[0] for character in text)
    return lowered.translate(_PLAIN)


def without_lines(tokens: Iterable[Token]) -> Iterator[Token]:
    return (token for token in tokens if token.type != "_NL")


def with_blocks(tokens: Iterable[Token], scalar: Scalar) -> Iterator[Token]:
    """Line breaks as separators, and changes of indentation as the brackets of blocks."""
    indents: list[int] = []
    brackets = 0
    line_break: Token | None = None
    last: Token | None = None
    for token in tokens:
        if token.type == "_NL":
            if not brackets and not (last and last.value in (",", "and", "or") and last.type != "_LINE_OR"):
                line_break = token
            continue
        if not indents:
            indents.append((token.column or 1) - 1)
        elif line_break is not None and last is not None:
            indent = (token.column or 1) - 1
            if indent > indents[-1] and token.value not in ("and", *_LINE_STARTERS):
                indents.append(indent)
                yield _at_end("_INDENT", last)
            elif token.value != "and":
                while len(indents) > 1 and indent < indents[-1]:
                    indents.pop()
                    yield _at_end("_DEDENT", last)
                if indent == indents[-1] and token.value in _LINE_STARTERS:
                    token.type = _LINE_STARTERS[token.value]
                elif indent == indents[-1]:
                    yield _at_end("_NL", last)
                elif token.value not in _LINE_STARTERS:
                    place = scalar.span_of(token.start_pos or 0, token.end_pos or 0)
                    raise RulesError(INDENTATION.at(place, "this line doesn't line up with any line above it"))
        line_break = None
        brackets = max(0, brackets + (token.value in ("(", "[")) - (token.value in (")", "]")))
        last = token
        yield token
    if last is not None:
        for _ in indents[1:]:
            yield _at_end("_DEDENT", last)


def _at_end(sort: str, last: Token) -> Token:
    return Token(sort, "", last.end_pos, last.line, last.column, last.line, last.column, last.end_pos)
