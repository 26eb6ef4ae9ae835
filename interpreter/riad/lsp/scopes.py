"""The names that a rule's own text has brought in by the cursor, with the types that the checker gives them."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import replace

from riad.checking import expressions
from riad.checking.context import Scope, Value
from riad.checking.typing_rules import read_parameters
from riad.composition.paths import meanings
from riad.diagnostics import Report, RulesError, SourceFile, Span
from riad.ir.nodes import Local
from riad.ir.types import ANYTHING, NUMBER, PLAYER, ListOf, Member, Type, ZoneOf
from riad.lsp.analysis import Knowledge
from riad.lsp.cursor import Cursor
from riad.lsp.terms import Term
from riad.model import Kind, Site
from riad.reading import Scalar
from riad.syntax.parser import parse_expression

_BINDING = re.compile(
    r"\b(?:choose +(?:up +to +)?(?:\w+|\(.*?\)) +(?:different +)?|pay +\S+ +)(?P<several>\w+) +from\b"
    r"|\blet +(?P<let>\w+) *=|\b(?:choose|roll|for +each) +(?P<item>\w+)(?P<source> +(?:from|in)\b)?"
    r"|\bfor +(?P<mapped>\w+) +in\b"
)
_QUERY = re.compile(r"\b(?:where|sorted +by|with +(?:highest|lowest))\b")
_HOOK = re.compile(
    r"^ *(?:before|after|instead +of|modify|offer .*? in|allow .*? for)(?P<anyone> +anyone)?(?: +cost +of| +choosing)?"
    r"(?: +(?P<flow>gain|lose|pay))? +(?P<name>\w+)(?:\.(?P<part>\w+))?",
    re.MULTILINE,
)
_PIECE = re.compile(r'"[^"]*"|\w+|\S')
_MOST_PIECES = 40


class Surroundings:
    """`terms` holds the local names at the cursor."""

    def __init__(self, knowledge: Knowledge, cursor: Cursor, source: SourceFile, origin: str) -> None:
        # A report of its own, since a scenario may be running on these rules in another thread.
        context = replace(knowledge.context, report=Report(), in_progress=[])
        self.scope = Scope(context, Local("me", PLAYER), "", "function", origin)
        self.terms: dict[str, Term] = {}
        self._cursor, self._source = cursor, source
        self._bind_by_keys()
        self._bind_by_hook()
        self._bind_by_steps()

    def kind(self, name: str) -> Kind | None:
        return next(iter(self.scope.context.symbols.every(name, self.scope.origin, Kind)), None)

    def site(self, name: str) -> Site | None:
        return next(iter(self.scope.context.symbols.every(name, self.scope.origin, Site)), None)

    def type_of(self, text: str) -> Type | None:
        scalar = replace(Scalar.standalone(text, ""), origin=self.scope.origin)
        with suppress(RulesError, RecursionError):
            return expressions.infer(parse_expression(scalar), self.scope).type
        return None

    def type_at_start(self, text: str) -> Type | None:
        """That of the longest expression with which the text starts."""
        ends = [piece.end() for piece in _PIECE.finditer(text)][:_MOST_PIECES]
        return next(filter(None, (self.type_of(text[:end]) for end in reversed(ends))), None)

    def type_at_end(self, text: str) -> Type | None:
        """That of the path, or what is in brackets, with which the text ends."""
        depth, start = 0, len(text)
        while start and (depth or text[start - 1].isalnum() or text[start - 1] in '_.#")]'):
            start -= 1
            depth += (text[start] in ")]") - (text[start] in "([")
        return self.type_of(("my " if re.search(r"\bmy +$", text[:start]) else "") + text[start:])

    def _bind(self, name: str, type_: Type | None, about: str = "", span: Span | None = None) -> None:
        self.terms[name] = Term(name, "local", str(type_ or ""), about, span, type=type_)
        known = type_ or ANYTHING
        self.scope = self.scope.binding(name, Value(Local(name, known), known) if type_ else None)

    def _bind_by_keys(self) -> None:
        path = self._cursor.path
        if path[:1] in (("components",), ("kinds",)) and path[1:] and (kind := self.kind(path[1])):
            self._bind("this", Member(kind.name), "The component that has this field or rule.")
            field = kind.fields.get(path[3].partition("(")[0]) if path[3:] else None
            self._bind_parameters(field, skip=1)
        elif path[1:]:
            section = self.scope.model.sites
            found = meanings({name: site.node for name, site in section.items()}, path[1], self.scope.origin)
            self._bind_parameters(section[found[0]] if found and path[0] != "rules" else None)
        for key in self._cursor.keys:
            if signature := re.fullmatch(r"\w+ *\((.*)\)", key):
                at = self._cursor.text.lower().rfind(key, 0, self._cursor.begin) + signature.start(1)
                written = Scalar(signature[1], Span(self._source, at, at + len(signature[1])), self.scope.origin)
                with suppress(RulesError):
                    for parameter in read_parameters(self.scope.context, written):
                        place = re.search(rf"\b{re.escape(parameter.name)}\b", written.text)
                        self._bind(parameter.name, parameter.type, span=place and written.span_of(*place.span()))

    def _bind_parameters(self, site: Site | None, skip: int = 0) -> None:
        if site:
            for parameter in site.parameters[skip:]:
                self._bind(parameter.name, parameter.type, span=site.span)

    def _bind_by_hook(self) -> None:
        for hook in list(_HOOK.finditer(self._cursor.before))[-1:]:
            kind = self.kind(hook["name"])
            site = kind.fields.get(hook["part"]) if kind else None
            site = site or self.site(hook["name"])
            if hook["flow"]:
                self._bind("what", Member(kind.name) if kind else self.type_of(hook["name"]), "What is counted.")
                self._bind("amount", NUMBER, "How many.")
            else:
                self._bind_parameters(site)
            if hook["anyone"]:
                self._bind("actor", PLAYER, "The player who set this off. `me` is the holder.")
            if hook[0].lstrip().startswith("modify"):
                self._bind("value", NUMBER if hook["flow"] else site.result if site else None, "The value so far.")
            if hook[0].lstrip().startswith("instead"):
                self.terms["original"] = Term("original", "step", "step", "Runs what this rule replaces.")

    def _bind_by_steps(self) -> None:
        cursor = self._cursor
        text, here = (cursor.before + cursor.word + cursor.rest_of_line.lower()), len(cursor.before)
        line_start = text.rfind("\n", 0, here) + 1
        for found in _BINDING.finditer(text):
            group = next(name for name in ("several", "let", "item", "mapped") if found[name])
            # A list's `for x in` comes after the uses of x, and holds for its own line only.
            if found.start() < line_start if group == "mapped" else not _reaches(text, found.start(group), here):
                continue
            name, rest = found[group], text[found.end() :].partition("\n")[0]
            type_ = self.type_at_start(rest if group != "item" or found["source"] else f"every {name}")
            if group == "let" and (called := re.match(r" *(\w+)", rest)) and (site := self.site(called[1])):
                type_ = site.gives or type_
            span = Span(self._source, cursor.begin + found.start(group), cursor.begin + found.end(group))
            self._bind(name, type_ if group in ("several", "let") else _item(type_), span=span)
        for query in _QUERY.finditer(text, line_start, here):
            # After an earlier `where`, the list is still of the same items.
            listed = _item(self.type_at_end(text[line_start : query.start()].rstrip()))
            named = re.search(r"(\w+) *$", text[: query.start()])
            earlier = self.terms.get("it") or (named and self.terms.get(named[1]))
            self._bind("it", listed or (earlier.type if earlier else None), "Each item of the list.")


def _item(type_: Type | None) -> Type | None:
    if isinstance(type_, ZoneOf):
        return Member(type_.kind)
    return type_.item if isinstance(type_, ListOf) else None


def _reaches(text: str, start: int, here: int) -> bool:
    """Whether a name that is given at `start` still holds: it lasts to the end of its block."""
    lines = text[text.rfind("\n", 0, start) + 1 : here].split("\n")
    indents = [len(line) - len(line.lstrip()) for line in lines[:-1] if line.strip()]
    indents.append(len(lines[-1]) - len(lines[-1].lstrip()))
    is_loop = bool(re.search(r"\beach +$", text[:start]))
    return start <= here and all(indent >= indents[0] + is_loop for indent in indents[1:])


def kind_of(surroundings: Surroundings | None, type_: Type | None) -> Kind | None:
    while isinstance(type_, ListOf):
        type_ = type_.item
    return surroundings.scope.model.kinds[type_.kind] if surroundings and isinstance(type_, Member | ZoneOf) else None
