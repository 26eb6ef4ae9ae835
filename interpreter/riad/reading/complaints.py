"""What YAML objects to, or would silently get wrong, in a modder's words."""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from riad.diagnostics import Diagnostic, SourceFile, Span
from riad.reading.codes import CHARACTER, TAB, YAML_COLON, YAML_COMMA, YAML_COMMENT, YAML_SYMBOL, YAML_SYNTAX
from riad.reading.nodes import Scalar

QUOTE_IT = "put the whole value in quotes, or in a block after `|`"
QUOTE_KEY = "put the key in quotes"
NO_COLONS = "rules have no colons: write `if … then …` or `… do …`; other text with a colon goes in quotes"
_MOST_OF_A_KIND = 20
_FORBIDDEN = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
_ODD_SPACE = "\xa0\u2000-\u200b\u202f\u3000\ufeff"
_ODD_SPACE_IN_LAYOUT = re.compile(f"^ *(?:-|[\\w./*-]+:)?([{_ODD_SPACE}])", re.MULTILINE)
_TAB_IN_INDENT = re.compile(r"^ *(\t)[ \t]*[^\s#]", re.MULTILINE)
_COMMENT_WITH_QUOTE = re.compile(r' +(#)[^"\n]*"')
_KEY_LINE = re.compile(r"( *(?:- +)*)[^\s#:][^:#]*:(?: |$)")


def forbidden_characters(source: SourceFile) -> Iterator[Diagnostic]:
    """Characters that YAML refuses, or takes for line breaks where an editor shows none."""
    for found, _ in zip(_FORBIDDEN.finditer(source.text), range(_MOST_OF_A_KIND), strict=False):
        yield CHARACTER.at(Span(source, *found.span()), f"{_named(found.group())} can't stand in a file", "delete it")


def odd_spaces(source: SourceFile, blocks: Sequence[Span] = ()) -> Iterator[Diagnostic]:
    """Look-alike spaces where YAML needs real ones. Inside `blocks` of text they are the text's own business."""
    edges = [edge for block in blocks for edge in (block.start, block.end)]
    everywhere = _ODD_SPACE_IN_LAYOUT.finditer(source.text)
    outside = (found for found in everywhere if bisect_right(edges, found.start(1)) % 2 == 0)
    for found, _ in zip(outside, range(_MOST_OF_A_KIND), strict=False):
        message = f"{_named(found.group(1))} looks like a space, but YAML doesn't take it for one"
        yield CHARACTER.at(Span(source, *found.span(1)), message, "type an ordinary space")


def leading_symbol(span: Span) -> Diagnostic:
    symbol = span.source.text[span.start : span.start + 1]
    place = Span(span.source, span.start, span.start + 1)
    if span.source.text.startswith("```", span.start):
        return YAML_SYMBOL.at(place, "this is a Markdown fence, copied along with the YAML", "delete the fence lines")
    if symbol == "!":
        message = "YAML takes a leading `!` for a tag, and drops it from the value"
        return YAML_SYMBOL.at(place, message, "write `not` to negate; put other text in quotes")
    meaning = {"*": "an alias", "&": "an anchor", "|": "the start of a block", ">": "the start of a block"}.get(symbol)
    message = f"YAML takes a leading `{symbol}` for {meaning}" if meaning else f"a value can't start with `{symbol}`"
    return YAML_SYMBOL.at(place, message, QUOTE_IT)


def split_at_comma(before: Scalar) -> Diagnostic:
    comma = before.span.source.text.find(",", before.span.end)
    message = f"YAML ends the value at this comma, so it reads `{before.text}` and takes the rest for another entry"
    hint = "put the whole value in quotes, or write the entries one to a line without the brackets"
    return YAML_COMMA.at(Span(before.span.source, comma, comma + 1), message, hint)


def cut_by_comment(scalar: Scalar) -> Iterator[Diagnostic]:
    """An unquoted value such as `say "no #1"`, which YAML ends before the `#`."""
    source = scalar.span.source
    if scalar.text.count('"') % 2 and (found := _COMMENT_WITH_QUOTE.match(source.text, scalar.span.end)):
        message = "YAML takes this `#` for the start of a comment, and drops the rest of the line"
        yield YAML_COMMENT.at(Span(source, *found.span(1)), message, "put the whole value in single quotes")


def split_brackets(scalars: Sequence[Scalar]) -> Iterator[Diagnostic]:
    """In the unquoted texts of one `[...]` or `{...}`: a bracket or quote that opens in one and closes in another."""
    opener: Scalar | None = None
    depth = quotes = 0
    for scalar in scalars:
        depth = max(0, depth + scalar.text.count("(") - scalar.text.count(")"))
        quotes = (quotes + scalar.text.count('"')) % 2
        if depth or quotes:
            opener = opener or scalar
        elif opener:
            if opener.span.source.text[opener.span.end : scalar.span.start].lstrip().startswith(","):
                yield split_at_comma(opener)
            opener = None


def malformed(problem: str, context: str, at: Span, began: Span) -> list[Diagnostic]:
    """Explains a parser's error from its wording, which differs a little between PyYAML's two parsers."""
    source = at.source
    tabs = [Span(source, *found.span(1)) for found in _TAB_IN_INDENT.finditer(source.text)][:_MOST_OF_A_KIND]
    if at.text == "\t" or "tab character" in problem or any(tab.line == at.line for tab in tabs):
        return [TAB.at(tab, "tab found, use spaces", "indent with two spaces a level") for tab in tabs or [at]]
    return list(odd_spaces(source)) or [_explained(problem, context, at, began)]


def _explained(problem: str, context: str, at: Span, began: Span) -> Diagnostic:
    source = at.source
    line = source.line_text(at.line)
    before = line[: at.column - 1]
    if "mapping values are not allowed" in problem:
        return _stray_colon(at, before)
    if "simple key" in context:
        message = "this line is neither `key: value` nor part of the value above"
        return YAML_SYNTAX.at(began, message, "put a colon and a space after the key, or indent the line further")
    if "escape" in problem or "hexdecimal" in problem:
        return YAML_SYNTAX.at(at, "in double quotes, YAML takes a backslash for an escape", "use single quotes")
    if "quoted scalar" in context:
        return YAML_SYNTAX.at(began, "this quote is never closed")
    if "cannot start any token" in problem:
        return leading_symbol(at)
    if "scanning" in context and began.text in ("!", "*", "&", "|", ">", "%"):
        return leading_symbol(began)
    if re.match(r" *[\[{][^:]*[]}][^:]*:", line) and before.rstrip()[-1:] in ("]", "}"):
        return YAML_SYMBOL.at(at, "YAML takes the brackets that start this key for a list or mapping", QUOTE_KEY)
    if "flow" in context or began.text in ("[", "{"):
        return _inside_brackets(at, began, before)
    if not before.strip():
        related = [(began, "the entries around it start here")] if began.line != at.line else []
        return YAML_SYNTAX.at(at, "this line doesn't line up with the entries around it", _INDENT_HINT, related)
    if at.text in ("]", "}"):
        return YAML_SYNTAX.at(at, f"this `{at.text}` closes nothing")
    if before.count('"') == 1 and (opened := source.text.rfind('"', 0, at.start - len(before))) >= 0:
        return YAML_SYNTAX.at(Span(source, opened, opened + 1), "this quote is never closed")
    if (closer := before.rstrip()[-1]) in "]}\"'":
        is_mapping = closer == "}" and ": " in before.rpartition("{")[2]
        hint = "put what follows inside the braces, or on a line of its own" if is_mapping else QUOTE_IT
        return YAML_SYNTAX.at(at, f"YAML ends the value at the `{closer}`, but more follows", hint)
    if at.text in ("-", "?", ",", ":"):
        return leading_symbol(at)
    return YAML_SYNTAX.at(at, "YAML can't read on from here", QUOTE_IT)


_INDENT_HINT = "entries of one mapping or list start in the same column, and a list's with `- `"


def _stray_colon(at: Span, before: str) -> Diagnostic:
    if _KEY_LINE.match(before):
        return YAML_COLON.at(at, "YAML takes this colon for the end of a second key on the line", NO_COLONS)
    source = at.source
    indent = _indent(before)
    above = next((n for n in range(at.line - 1, 0, -1) if source.line_text(n).strip()[:1] not in ("", "#")), None)
    if above and not _KEY_LINE.match(text := source.line_text(above)):
        start = source.line_starts[above - 1]
        place = Span(source, start + _indent(text), start + len(text))
        return YAML_SYNTAX.at(place, "this line has no key, but the next one has", "put `: ` after the key")
    message = "this key is indented under a line that already has its value"
    return YAML_SYNTAX.at(Span(source, at.start - len(before) + indent, at.start), message, _INDENT_HINT)


def _inside_brackets(at: Span, began: Span, before: str) -> Diagnostic:
    has_left = at.line > began.line and _indent(before) <= _indent(at.source.line_text(began.line))
    if at.text in ("[", "{", "?") and before.strip() and not has_left:
        return YAML_SYNTAX.at(at, f"inside `[...]` or `{{...}}`, YAML ends a value at `{at.text}`", QUOTE_IT)
    closer = {"[": "]", "{": "}"}.get(began.text)
    if closer and (at.line != began.line or at.text in ("]", "}", "")):
        message = f"this `{began.text}` is not closed, or a comma is missing inside it"
        return YAML_SYNTAX.at(began, message, f"close it with `{closer}`", [(at, "YAML read as far as here")])
    if at.text == ":":
        return YAML_COLON.at(at, "YAML finds a second colon in one entry", f"is a comma missing? If not, {QUOTE_IT}")
    return YAML_SYNTAX.at(at, "expected a value, a comma or a closing bracket here", QUOTE_IT)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _named(character: str) -> str:
    return f"the {unicodedata.name(character, 'control character').lower()} U+{ord(character):04X}"
