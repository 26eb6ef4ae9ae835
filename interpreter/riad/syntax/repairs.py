"""Finds the word or line to blame for a syntax error.

A misspelt keyword reads as a name, and a wrong indent as a block, so the parser stumbles only later. Likely slips are
mended one at a time, and one whose mend lets the parser read on is reported in place of what it caused.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import chain, islice

from riad.diagnostics import Diagnostic
from riad.diagnostics.spelling import ARTICLES, one_slip_apart
from riad.reading.nodes import Scalar
from riad.syntax.codes import INDENTATION, SYNTAX

_MOST_CHARACTERS_TRIED = 5_000
_WORDS_BACK = 8
_WORD = re.compile(r'"[^"\n]*"|(?<![.\w])([a-z]\w+)')
_LINE = re.compile(r"^( *)([^\s#]\S*)", re.MULTILINE)
_ARTICLE = re.compile(rf'"[^"\n]*"|(?<![.\w])({"|".join(ARTICLES)}) +(?=(\w+))')
Mend = tuple[str, Diagnostic]


def slip_in(
    scalar: Scalar, text: str, at: int, keywords: frozenset[str], reads: Callable[[str], bool], *, in_layout: bool
) -> Diagnostic | None:
    """The parser stopped `at` this place of the normalised text; `in_layout`, at the start or end of a line."""
    shifts = _shifts(scalar, text, at) if in_layout else ()
    mends = chain(_respellings(scalar, text, at, keywords), _without_articles(scalar, text, at, keywords), shifts)
    tries = _MOST_CHARACTERS_TRIED // max(len(text), 200)
    return next((slip for mended, slip in islice(mends, tries) if reads(mended)), None)


def _respellings(scalar: Scalar, text: str, at: int, keywords: frozenset[str]) -> Iterator[Mend]:
    """A word that the text has several times is likely a name, and is tried last; so is a keyword rare in the file."""
    words = [found for found in _WORD.finditer(text) if found[1] and found.start() <= at][-_WORDS_BACK:]
    names = [found for found in words if found[1] not in keywords]
    for found in sorted(names, key=lambda found: (len(re.findall(rf"\b{found[1]}\b", text)) > 1, -found.start())):
        near = sorted(keyword for keyword in keywords if one_slip_apart(found[1], keyword))
        for keyword in sorted(near, key=lambda keyword: -scalar.span.source.text.count(f" {keyword} ")):
            slip = SYNTAX.at(
                scalar.span_of(*found.span()), f"`{found[1]}` isn't a keyword", f"did you mean `{keyword}`?"
            )
            yield text[: found.start()] + keyword + text[found.end() :], slip


def _without_articles(scalar: Scalar, text: str, at: int, keywords: frozenset[str]) -> Iterator[Mend]:
    """`choose a tree from the nursery`. All go at once, and the last before the parser stopped is blamed."""
    joining = keywords - {"highest", "lowest", "top", "any"}  # before one of these, `a` is a name
    articles = [found for found in _ARTICLE.finditer(text) if found[1] and found[2] not in joining]
    if near := [found for found in articles if found.start() <= at <= found.end()]:
        for found in articles:
            text = text[: found.start()] + " " * len(found[0]) + text[found.end() :]
        yield text, SYNTAX.at(scalar.span_of(*near[-1].span(1)), f"`{near[-1][1]}` isn't a keyword", "leave it out")


def _shifts(scalar: Scalar, text: str, at: int) -> Iterator[Mend]:
    """The line that the parser didn't get into, then those above it. One in an odd column comes first."""
    lines = list(_LINE.finditer(text))
    last = next((index for index, line in enumerate(lines) if line.start(2) >= at), len(lines) - 1)
    suspects = lines[max(last - 2, 0) : last + 1][::-1]
    indents = {len(line[1]) for line in lines[max(last - 3, 0) : last + 2]}
    columns = {line: scalar.span_of(*line.span(2)).column - 1 for line in suspects}
    for line in sorted(suspects, key=lambda line: columns[line] % 2 == 0):
        own = len(line[1])
        for indent in sorted((indents | {own + 2, own - 2}) - {own}, key=lambda indent: abs(indent - own)):
            if indent >= 0 and abs(indent - own) <= 4:
                hint = f"indent it by {columns[line] + indent - own} spaces"
                slip = INDENTATION.at(scalar.span_of(*line.span(2)), "this line doesn't line up with its block", hint)
                yield text[: line.start()] + " " * indent + text[line.start(2) :], slip
