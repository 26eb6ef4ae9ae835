"""Runs the lark grammar over one YAML value."""

from __future__ import annotations

import json
import re
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Any, Literal, cast

from lark import Lark, Token
from lark.exceptions import UnexpectedCharacters, UnexpectedToken

from riad.diagnostics import RulesError, Span
from riad.locations import grammar_dir
from riad.reading.nodes import Scalar
from riad.syntax import tree
from riad.syntax.codes import INDENTATION, MAX_NUMBER, SYNTAX, TOO_COMPLEX
from riad.syntax.complaints import stray_character, unexpected_token
from riad.syntax.layout import normalised, with_blocks, without_lines
from riad.syntax.outlines import Outline, known, outline_of, remember
from riad.syntax.repairs import slip_in

Start = Literal["rules", "steps", "expression", "parameters", "type"]
TABLES = grammar_dir() / "rules.tables.json"
MAX_DEPTH = 60
MAX_WORDS = 4_000
_OUTLINE_DEPTH = 3 * MAX_DEPTH + 6  # not every level of lark's tree counts as nesting

_SEQUENCES = {"rules", "changes", "inline", "branches", "arguments", "parameters"}
_PHRASES = {"operation", "showing", "exactly", "on_top", "at_once", "repeats", "comparator"}
_PLAIN_NUMBER = re.compile(r"[0-9]{1,15}")


def parse_expression(scalar: Scalar) -> tree.Expression:
    if _PLAIN_NUMBER.fullmatch(scalar.text):
        return tree.Number(scalar.span, int(scalar.text))
    return cast(tree.Expression, _parse(scalar, "expression"))


def parse_steps(scalar: Scalar) -> tree.Steps:
    return cast(tree.Steps, _parse(scalar, "steps"))


def parse_rules(scalar: Scalar) -> tuple[tree.Rule, ...]:
    return cast(tuple[tree.Rule, ...], _parse(scalar, "rules"))


def parse_parameters(scalar: Scalar) -> tuple[tree.Parameter, ...]:
    return cast(tuple[tree.Parameter, ...], _parse(scalar, "parameters")) if scalar.text.strip() else ()


def parse_type(scalar: Scalar) -> tree.Type:
    return cast(tree.Type, _parse(scalar, "type"))


def parse_text(scalar: Scalar) -> tree.Text:
    """A whole YAML value as a text with `{expressions}`."""
    return _text(scalar, 0, len(scalar.text))


@cache
def leading_keywords(start: Start) -> frozenset[str]:
    """The words that begin a step or an expression, and so can't be the name of one."""
    parser = _lark()
    session: Any = parser.parse_interactive(start=start)  # lark leaves it untyped
    accepted = session.choices()
    return frozenset(t.pattern.value for t in parser.terminals if t.name in accepted and t.pattern.value.isalpha())


def next_words(text: str, start: Start) -> frozenset[str] | None:
    """The keywords, signs and terminals such as NAME that may follow one line's start; None if that has a fault."""
    session: Any = _lark().parse_interactive(normalised(text), start=start)
    try:
        for token in without_lines(session.lexer_thread.lex(session.parser_state)):
            _feed(session.parser_state, token)
    except (UnexpectedCharacters, UnexpectedToken):
        return None
    return frozenset(_expected(session))


def _feed(state: Any, token: Token) -> None:
    accepted = state.parse_conf.states[state.position]
    if token.type not in accepted and "NAME" in accepted and token.value.isalpha():
        token.type = "NAME"
    state.feed_token(token)


def _expected(session: Any) -> set[str]:
    spellings = {t.name: t.pattern.value for t in _lark().terminals if t.pattern.type == "str"}
    return {spellings.get(name, name) for name in session.accepts()}


@cache
def _lark() -> Lark:
    """Building the tables takes longer than reading a whole game, so tools/parser_tables.py has done it."""
    tables: Any = json.loads(TABLES.read_bytes(), object_hook=_with_number_keys)
    return Lark.load(tables)


def _with_number_keys(entries: dict[str, Any]) -> dict[str | int, Any]:
    return {int(key) if key.isdigit() else key: value for key, value in entries.items()}


def _parse(scalar: Scalar, start: Start) -> object:
    if outline := known(scalar.span.source, start, scalar.text):
        return _build(outline, scalar, 0)
    text = normalised(scalar.text)
    seen: list[Token] = []
    try:
        result = _read(text, scalar, start, seen)
    except UnexpectedCharacters as error:
        raise RulesError(stray_character(scalar, error.pos_in_stream or 0)) from None
    except UnexpectedToken as error:
        # A token that doesn't fit may have ended constructs that others could have gone on with, so start again.
        session: Any = _lark().parse_interactive(start=start)
        for token in seen:
            session.parser_state.feed_token(token)
        fault = unexpected_token(scalar, error.token, seen, _expected(session), start)
        at = error.token.start_pos or 0
        in_layout = error.token.type in ("_INDENT", "_DEDENT", "_NL", "_LINE_ELSE", "_LINE_OR")
    except RulesError as error:
        fault = error.diagnostics[0]
        if fault.code != INDENTATION.name:
            raise
        at, in_layout = seen[-1].end_pos or 0, True
    else:
        built = _build(outline := outline_of(result, _OUTLINE_DEPTH), scalar, 0)
        remember(scalar.span.source, start, scalar.text, outline)
        return built

    def reads(mended: str) -> bool:
        with suppress(UnexpectedCharacters, UnexpectedToken, RulesError):
            return bool(_read(mended, scalar, start, []))
        return False

    raise RulesError(slip_in(scalar, text, at, keywords(), reads, in_layout=in_layout) or fault)


def _read(text: str, scalar: Scalar, start: Start, seen: list[Token]) -> Any:
    """lark's tree. `seen` takes the tokens that fit."""
    session: Any = _lark().parse_interactive(text, start=start)
    state = session.parser_state
    words = session.lexer_thread.lex(state)
    for token in with_blocks(words, scalar) if start in ("rules", "steps") else without_lines(words):
        _feed(state, token)
        seen.append(token)
        if len(seen) > MAX_WORDS:
            message = f"one text can have {MAX_WORDS:,} words and signs"
            place = scalar.span_of(token.start_pos or 0, token.end_pos or 0)
            raise RulesError(TOO_COMPLEX.at(place, message, "name parts of it as values or procedures"))
    end = (seen[-1].end_pos or 0) if seen else 0
    return state.feed_token(Token("$END", "", end, 1, 1, 1, 1, end), is_end=True)


@cache
def keywords() -> frozenset[str]:
    return frozenset(t.pattern.value for t in _lark().terminals if t.pattern.value.isalpha())


def _build(node: Outline, scalar: Scalar, depth: int) -> Any:
    if node is None:
        return None
    rule, start, end, inside = node
    span = scalar.span_of(start, end)
    if isinstance(inside, str):
        return _text(scalar, start + 1, end - 1) if rule == "STRING" else tree.Word(span, inside)
    if depth > MAX_DEPTH:
        raise RulesError(TOO_COMPLEX.at(span, "this is nested too deeply", "name a part of it as a value or procedure"))
    children = [_build(child, scalar, depth + (rule not in ("line", "inline"))) for child in inside]
    match rule:
        case name if name in _SEQUENCES:
            return tuple(children)
        case "comparator" if children[-1].text == "in":
            return tree.Word(span, " ".join(word.text for word in children).removeprefix("is "))
        case name if name in _PHRASES:
            return tree.Word(span, " ".join(word.text for word in children))
        case "steps":
            return tuple(step for line in children for step in line)
        case "line":
            steps, *tails = children
            if sum(isinstance(tail, tree.Group) for tail in tails) > MAX_DEPTH:
                raise RulesError(TOO_COMPLEX.at(span, "this has too many `else`s", "use a table"))
            for tail in tails:
                steps = _continued(steps, tail)
            return steps
        case "else_tail":
            return tree.Group(span, children[0])
        case "number":
            if len(children[0].text) > 30 or int(children[0].text) > MAX_NUMBER:
                raise RulesError(TOO_COMPLEX.at(span, f"numbers go up to {MAX_NUMBER:,}"))
            return tree.Number(span, int(children[0].text))
        case "limit" if len(children) == 1:
            return tree.Limit(span, None, children[0])
        case "dot" | "every" if isinstance(quoted := children[1], tree.Text):
            children[1] = tree.Word(quoted.span, quoted.span.text.lower())
    return getattr(tree, rule.title().replace("_", ""))(span, *children)


def _continued(steps: tree.Steps, tail: tree.Group | tree.Branch) -> tree.Steps:
    """Joins an `else` or `or` that begins a line to the outermost step on the line above that can take it."""
    last: Any = steps[-1]
    if isinstance(tail, tree.Branch) and isinstance(last, tree.Either):
        return (*steps[:-1], replace(last, branches=(*last.branches, tail)))
    if isinstance(tail, tree.Group) and hasattr(last, "otherwise"):
        otherwise = _continued(last.otherwise, tail) if last.otherwise else tail.body
        return (*steps[:-1], replace(last, otherwise=otherwise))
    if getattr(last, "body", None) and last.body[-1].span.line == last.span.line:
        return (*steps[:-1], replace(last, body=_continued(last.body, tail)))
    word, opener = ("or", "`either`") if isinstance(tail, tree.Branch) else ("else", "`if`, `may` or `try`")
    place = Span(tail.span.source, tail.span.start, tail.span.start + 1)
    raise RulesError(SYNTAX.at(place, f"this `{word}` has no {opener} above it"))


def _text(scalar: Scalar, start: int, end: int) -> tree.Text:
    span = scalar.span_of(start, end)
    parts: list[str | tree.Expression] = []
    for index, piece in enumerate(re.split(r"\{([^{}]*)\}", scalar.text[start:end])):
        if index % 2:
            offsets = tuple(scalar.span_of(at, at + 1).start for at in range(start + 1, start + 1 + len(piece)))
            place = scalar.span_of(start, start + len(piece) + 2)
            parts.append(parse_expression(Scalar(piece, place, scalar.origin, offsets)))
        elif piece:
            parts.append(piece)
        start += len(piece) + 2 * (index % 2)
    return tree.Text(span, tuple(parts))
