"""What can stand at the cursor inside rules text, the likeliest first."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable

from riad.checking.sites import is_step
from riad.ir.types import Member
from riad.lsp.cursor import Cursor
from riad.lsp.keywords import FIXED_NAMES, all_keywords, builtins, keyword
from riad.lsp.scopes import Surroundings
from riad.lsp.terms import Term, term_for
from riad.model import Kind, Site, Store, Thing
from riad.model.things import bare, module_of
from riad.syntax.parser import Start, next_words

_TARGET = re.compile(
    r"^ *(?:(?:before|after)(?: +anyone)?|instead +of|modify(?: +cost +of)?|offer .* in|allow .* for) +$"
)
_COUNTED = re.compile(r"(?:\b[0-9]+|^ *(?:before|after|instead +of|modify)(?: +anyone)? +(?:gain|lose|pay)) +$")
_HOOK_START = re.compile(r" *(?:before|after|instead|modify|offer|allow|substitute)\b")


def rule_terms(cursor: Cursor, start: Start, around: Surroundings | None, wanted: Kind | None = None) -> list[Term]:
    """`wanted` is the kind that the whole value should be of. Without surroundings, only the language's own words."""
    line = cursor.before.rpartition("\n")[2]
    if in_text(line):
        return []
    expected = _expected(cursor.before, start)
    words = [keyword(word) for word in sorted(expected) if word.islower() and word.isalpha()] if expected else []
    words = words if expected else all_keywords()
    if expected and "NAME" not in expected:
        return words
    if around is None:
        return words + builtins()
    names, local = Names(around), list(around.terms.values())
    if re.search(r'(?<!\.)\.(?:"[\w/-]*)?$', line):
        return _after_dot(line[: line.rindex(".")], names)
    if re.search(r"\bmy +$", line):
        return names.parts_of(around.scope.model.kinds["player"])
    if re.search(r"\b(?:every|choose|each) +$", line):
        return [*names.kinds(), *(term for term in local if term.name == cursor.word)]
    if re.search(r"\bper +$", line):
        return [*names.steps(), keyword("game")]
    if _TARGET.search(line):
        is_modify = line.split() == ["modify"]
        return [*(names.values() if is_modify else names.steps()), *names.kinds(), *words]
    if expected and "shuffle" in expected:
        return [*words, *names.steps(), *local, *names.kinds()]
    values = [*local, *names.stores(), *names.values()]
    if cursor.rest_of_line.startswith("("):
        values = [*names.values(lambda site: bool(site.parameters)), *builtins(), *values]
    if _COUNTED.search(line):
        return [*local, *names.counted(), *words, *values, *names.kinds()]
    if expected and "NUMBER" not in expected and "*" in expected:  # after a value, an operator is likelier than a unit
        return [*words, *local, *names.counted(), *values]
    steps = names.steps() if re.search(r"\bcan +$", line) or not expected else []
    first = names.members(wanted) if wanted else []
    return [*first, *steps, *values, *FIXED_NAMES, *builtins(), *words, *names.kinds(), *names.things()]


def in_text(line: str) -> bool:
    """Whether the line so far ends inside a quoted text, and outside its `{expressions}`."""
    before, _, inside = line.rpartition('"')
    return line.count('"') % 2 == 1 and not before.endswith(".") and inside.rfind("{") <= inside.rfind("}")


def _expected(before: str, start: Start) -> frozenset[str] | None:
    """What the grammar allows next. Steps are judged a line at a time, so that a fault above doesn't matter."""
    lines = [line for line in before.split("\n")[:-1] if line.strip()[:1] not in ("", "#")]
    line = before.rpartition("\n")[2]
    if line.count('"') % 2 and "{" in line.rpartition('"')[2]:
        return next_words(line.rpartition("{")[2], "expression")
    if start == "expression":
        return next_words(before, start)
    is_inner = bool(lines) and len(line) - len(line.lstrip()) > len(lines[0]) - len(lines[0].lstrip())
    if start == "rules" and (_HOOK_START.match(line) or not is_inner):
        return next_words(line, "rules")
    found = next_words(re.sub(r"^ *(?:else|or)\b", "", line), "steps")
    return found and found | ({"else", "or"} if lines and not line.strip() else set())


def _after_dot(line: str, names: Names) -> list[Term]:
    around = names.around
    name = re.split(r"\W", line)[-1]
    stands_alone = not re.search(r"(?:\.|\bmy +)\w+$", line)
    type_ = around.type_at_end(line)
    if isinstance(type_, Member) and (name in around.terms or not (stands_alone and around.kind(name))):
        named = around.kind(name) if stands_alone else None
        return names.parts_of(around.scope.model.kinds[type_.kind]) + (names.members(named) if named else [])
    found: list[Term] = []
    if stands_alone and (kind := around.kind(name)):
        found += names.members(kind) + names.parts_of(kind)
    if stands_alone and (site := around.site(name)):
        found += map(term_for, site.branches.values())
        found += [Term(choice, "local", f"a `choose` in {name}", span=site.span) for choice in sorted(site.chooses)]
    return found or [term_for(field) for kind in around.scope.model.kinds.values() for field in kind.fields.values()]


class Names:
    """What is declared, as the file's module sees it: its own first, then the game's, then other modules'."""

    def __init__(self, around: Surroundings) -> None:
        self.around, self._model = around, around.scope.model

    def kinds(self) -> list[Term]:
        return self._terms(self._model.kinds.values())

    def stores(self) -> list[Term]:
        return self._terms(store for store in self._model.stores if store.sort not in ("stock", "flow"))

    def values(self, keep: Callable[[Site], bool] = bool) -> list[Term]:
        sites = self._model.sites.values()
        return self._terms(site for site in sites if site.sort in ("value", "option", "table") and keep(site))

    def steps(self) -> list[Term]:
        sites = (site for site in self._model.sites.values() if site.sort not in ("field", "branch"))
        return self._terms(site for site in sites if is_step(site) and not site.subject)

    def branches(self) -> list[Term]:
        return self._terms(site for site in self._model.sites.values() if site.sort == "branch")

    def members(self, kind: Kind) -> list[Term]:
        return self._terms(thing for thing in kind.members if thing is thing.copies[0])

    def things(self) -> list[Term]:
        """A number is a member only after its kind."""
        return [term for kind in self._model.kinds.values() for term in self.members(kind) if not term.name.isdigit()]

    def counted(self) -> list[Term]:
        return self._terms(thing for thing in self._model.things.values() if thing.stock)

    def parts_of(self, kind: Kind) -> list[Term]:
        own = self._terms([*kind.fields.values(), *kind.indexed])
        if kind.name == "player":
            return [*own, *self.counted(), *self.values(), Term("number", "field", "number", "The seat, from 1.")]
        return own + self.values(lambda site: [each.type for each in site.parameters[:1]] == [Member(kind.name)])

    def everything(self) -> list[Term]:
        declared = [*self.stores(), *self.values(), *self.steps(), *self.kinds(), *self.things(), *self.branches()]
        return [*self.around.terms.values(), *declared]

    def _terms(self, symbols: Iterable[Kind | Thing | Store | Site]) -> list[Term]:
        origin = self.around.scope.origin
        nearest_first = sorted(symbols, key=lambda each: (module_of(each.name) != origin, bare(each.name) != each.name))
        return [term_for(symbol) for symbol in nearest_first]
