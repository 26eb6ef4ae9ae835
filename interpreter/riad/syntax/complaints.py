"""Syntax errors in a modder's words."""

from __future__ import annotations

import re
import unicodedata

from lark import Token

from riad.diagnostics import Diagnostic, did_you_mean
from riad.reading.nodes import Scalar
from riad.syntax.codes import SYNTAX

_INSTEAD = {
    "!": "write `not`",
    "&": "write `and`",
    "|": "write `or`",
    "%": "write `mod`",
    ";": "separate steps with a comma",
    ":": "a condition is followed by `then`, and a hook or loop by `do`",
    '"': "this quote is never closed",
    "'": "this quote is never closed",
}
_LAYOUT = {
    "$END": "the end of the rule",
    "_DEDENT": "the end of the block",
    "_NL": "the end of the line",
    "_INDENT": "an indented block",
}
_TERMINALS = {"NUMBER": "a number", "STRING": "a text in quotes", "_INDENT": "an indented block"}
_ENDS = {"$END", "_NL", "_DEDENT"}
_CHANGES = {"to", "add", "subtract", "multiply", "at", "keep"}
_MOST_CHOICES = 5
# What could only make the value just read longer, under a sign or word that shows this. It is seldom what is missing.
_GOING_ON = {
    ".": (".", "(", "["),
    "+": ("+", "-", "and"),
    "*": ("*", "/", "mod", "rounded"),
    "..": ("..", "NAME", "my", "("),
    "is": ("is", "in", "not", "==", "!=", "<", "<=", ">", ">="),
    "sorted": ("or", "where", "sorted", "with", "for"),
}
_NEXT_LINE = re.compile(r"\n *([^\s#]\w*)")
_EMPTY = {"rules": "a rule", "steps": "a step", "expression": "a value", "parameters": "a name", "type": "a type"}


def stray_character(scalar: Scalar, at: int) -> Diagnostic:
    character = scalar.text[at]
    name = unicodedata.name(character, "control character").lower()
    shown = f"`{character}`" if character.isascii() and character.isprintable() else f"U+{ord(character):04X} ({name})"
    return SYNTAX.at(scalar.span_of(at, at + 1), f"{shown} can't stand here", _INSTEAD.get(character, ""))


def unexpected_token(scalar: Scalar, token: Token, seen: list[Token], expected: set[str], start: str) -> Diagnostic:
    """`expected` holds the spellings of keywords and signs, and the names of the other terminals."""

    def place(of: Token) -> tuple[int, int]:
        return of.start_pos or 0, of.end_pos or 0

    if not seen and token.type == "$END":
        return SYNTAX.at(scalar.span, f"expected {_EMPTY[start]}, but this is empty")
    if (opener := _unclosed(seen)) and expected & {")", "]"} and (not token.value or token.line != opener.line):
        return SYNTAX.at(scalar.span_of(*place(opener)), f"this `{opener.value}` is never closed")
    if token.value in (")", "]") and not opener:
        return SYNTAX.at(scalar.span_of(*place(token)), f"this `{token.value}` closes nothing")
    if token.type == "_INDENT" and (below := _NEXT_LINE.search(scalar.text, place(token)[0])) and "_NL" in expected:
        above = [(scalar.span_of(*place(seen[-1])), "the line above ends here")]
        message = "this line is indented, but the line above opens no block"
        return SYNTAX.at(scalar.span_of(*below.span(1)), message, related=above)
    if seen and seen[-1].type == "NAME" and (hint := _misspelt_keyword(seen, start)):
        return SYNTAX.at(scalar.span_of(*place(seen[-1])), f"`{seen[-1].value}` isn't a keyword", hint)
    if len(seen) > 1 and seen[-1].type == "NAME" and seen[-1].value in _STEP_WORDS and token.value:
        message = f"expected a comma, `then` or `do` before `{seen[-1].value}`"
        return SYNTAX.at(scalar.span_of(*place(seen[-1])), message)
    if token.value in _STEP_WORDS and token.value not in _JOINING_WORDS and "," in expected and start != "expression":
        return SYNTAX.at(scalar.span_of(*place(token)), f"expected a comma or a new line before `{token.value}`")
    found = _LAYOUT.get(token.type) or f"`{scalar.text[slice(*place(token))]}`"
    keywords = [word for word in _needed(expected) if word.isalpha() and word.islower()]
    hint = did_you_mean(token.value, keywords) if token.type == "NAME" else ""
    if token.value == "=" and "is" in expected:
        hint = "compare with `is`"
    elif token.value == "." and seen and seen[-1].value == ")":
        hint = "a step can't start with a value in brackets; name the value first, with `let`"
    return SYNTAX.at(scalar.span_of(*place(token)), f"expected {_described(expected)}, but found {found}", hint)


def _unclosed(seen: list[Token]) -> Token | None:
    openers = []
    for token in seen:
        if token.value in ("(", "["):
            openers.append(token)
        elif token.value in (")", "]") and openers:
            openers.pop()
    return openers[-1] if openers else None


def _misspelt_keyword(seen: list[Token], start: str) -> str:
    """A misspelt keyword reads as a name, so the parser stumbles one token later."""
    before = seen[-2] if len(seen) > 1 else None
    if seen[-1].value in (*_STEP_WORDS, *_JOINING_WORDS):
        return ""
    if start == "expression" and before is None:
        return did_you_mean(seen[-1].value, ("if", "not", "any", "every", "can"))
    if before is None or before.type in ("_NL", "_INDENT") or before.value in (",", "do", "then", "else", "may", "try"):
        return did_you_mean(seen[-1].value, _STEP_WORDS)
    if before.type == "NAME" or before.value in (")", "]"):  # after a number stands what is counted
        return did_you_mean(seen[-1].value, _JOINING_WORDS)
    return ""


_STEP_WORDS = (
    *("gain", "lose", "pay", "require", "once", "limit", "let", "set", "add", "subtract", "move", "remove", "draw"),
    *("deal", "shuffle", "reveal", "look", "roll", "with", "choose", "either", "may", "try", "if", "repeat", "while"),
    *("for", "as", "say", "end"),
)
_JOINING_WORDS = ("then", "else", "do", "times", "where", "from", "to", "and", "or", "is", "for", "asking", "because")


def _needed(expected: set[str]) -> set[str]:
    return expected - {word for sign, words in _GOING_ON.items() if sign in expected for word in words}


def _described(expected: set[str]) -> str:
    if "gain" in expected and "shuffle" in expected:
        return "a step such as `gain 1 point`"
    if "modify" in expected:
        return "a hook: `before`, `after`, `instead of`, `modify`, `offer`, `allow` or `substitute`"
    if "NUMBER" in expected and "every" in expected:
        return "a value"
    rest = _needed(expected) - (_ENDS | {"else"} if expected & _ENDS else set())
    choices = []
    if "*" in expected:
        choices.append("an operator such as >=" if ">=" in expected else "an operator such as +")
    if rest >= _CHANGES:
        choices.append("a change such as `add 1`")
        rest -= _CHANGES
    if "NAME" in rest:
        choices.append("a name")
        rest -= {"NAME", "my", "("}
    choices += sorted(_TERMINALS.get(word, f"`{word}`") for word in rest if word in _TERMINALS or word[0] != "_")
    ending = ["the end of the line"] if expected & _ENDS else []
    choices = choices[: _MOST_CHOICES - len(ending)] + ending or sorted(f"`{word}`" for word in expected)
    return choices[0] if len(choices) == 1 else f"{', '.join(choices[:-1])} or {choices[-1]}"
