"""Finds one's way in the composed tree: from a path to its entries, and from a stretch of text back to its path."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict

from riad.composition.layers import SETTINGS
from riad.composition.paths import Finder, Path, TooMuchWork, from_sections, made_key, meanings, parse_path, walk
from riad.composition.shapes import shape_at
from riad.diagnostics import RulesError, SourceFile, Span, UsageError, did_you_mean
from riad.model import Kind, Model, Site, Store
from riad.model.things import bare
from riad.reading import Mapping, Scalar

_SECTIONS = {
    "value": "values",
    "option": "options",
    "table": "tables",
    "phase": "phases",
    "action": "actions",
    "procedure": "procedures",
    "choice": "choices",
    "zone": "zones",
    "variable": "state",
}

_MOST_LIKE = 12


class Places:
    """Which entry each text of the rules belongs to."""

    def __init__(self, tree: Mapping) -> None:
        self._texts: dict[SourceFile, list[tuple[int, int, Path]]] = defaultdict(list)
        for path, node in walk(tree):
            if isinstance(node, Scalar):
                self._texts[node.span.source].append((node.span.start, node.span.end, path))
        for texts in self._texts.values():
            texts.sort()

    def entry_of(self, span: Span) -> Path:
        """The path of the value, procedure, rule or component in which the text stands; () if there is none."""
        text = self._text_at(span)
        return entry_path(text[2]) if text else ()

    def line_at(self, span: Span) -> str:
        """The line of rules text in which it stands, without the YAML around it."""
        start, end, _ = self._text_at(span) or (0, len(span.source.text), ())
        before, after = span.source.text[start : span.start], span.source.text[span.start : end]
        return (before.rpartition("\n")[2] + after.partition("\n")[0]).strip()

    def _text_at(self, span: Span) -> tuple[int, int, Path] | None:
        texts = self._texts[span.source]
        found = bisect_right(texts, span.start, key=lambda text: text[0])
        return texts[found - 1] if found and span.start <= texts[found - 1][1] else None


def entry_path(path: Path) -> Path:
    if path[0] == "choices" and path[2:3] == ("options",):
        return path[:4]
    return path[: 3 if path[0] == "components" else 2]


def place(span: Span) -> str:
    return "--set" if span.file.startswith("--set") else f"{span.file}:{span.line}"


def path_of(symbol: Site | Store | Kind) -> Path:
    if isinstance(symbol, Kind):
        return "kinds", symbol.name
    owner, _, part = symbol.name.rpartition(".")
    if symbol.sort == "field":
        return "kinds", owner, "fields", part
    if symbol.sort == "branch":
        return "choices", owner, "options", part
    if isinstance(symbol, Site) and symbol.subject:
        return "components", symbol.subject.kind.name, symbol.subject.entry
    return _SECTIONS.get(symbol.sort, ""), symbol.name


def symbols_by_path(model: Model) -> dict[Path, list[Site | Store | Kind]]:
    found: dict[Path, list[Site | Store | Kind]] = defaultdict(list)
    symbols: list[Site | Store | Kind] = [*model.sites.values(), *model.stores, *model.kinds.values()]
    for symbol in symbols:
        found[path_of(symbol)].append(symbol)
    return found


def find_paths(tree: Mapping, text: str) -> list[Path]:
    """What a path means, as in `patch`. Its section may be left out. Raises UsageError if it leads nowhere."""
    written = Scalar.standalone(text.strip(), "PATH")
    try:
        pattern = from_sections(parse_path(written))
        first = pattern[0].text.lower()
        if first == "*" or first in tree.entries:
            return Finder(tree).resolve(pattern, SETTINGS)
        return _without_section(tree, pattern)
    except RulesError as error:
        fault = error.diagnostics[0]
    except TooMuchWork as error:
        fault = error.diagnostic
    raise UsageError("; ".join(filter(None, (fault.message, fault.hint))))


def _without_section(tree: Mapping, pattern: tuple[Scalar, ...]) -> list[Path]:
    name, span = pattern[0].text, pattern[0].span
    groups: list[tuple[Path, Mapping]] = [((s,), node) for s, _, node in tree.mappings() if shape_at((s,)).each]
    groups += [(("components", kind), node) for kind, _, node in tree.mapping("components").mappings()]
    found, faults = [], []
    for above in (path for path, group in groups if meanings(group.entries, name, SETTINGS)):
        try:
            found += Finder(tree).resolve((*(made_key(key, span) for key in above), *pattern), SETTINGS)
        except RulesError as error:
            faults.append(error)
    if found:  # in `KIND.*.FIELD`, the star stands for the kind's members and not for its declaration's keys
        return [path for path in found if path[0] != "kinds" or len(pattern) == 1] or found
    if faults:
        raise faults[-1]
    known = dict.fromkeys([*tree.entries, *(bare(key) for _, group in groups for key in group.entries)])
    hint = did_you_mean(name, known) or _sharing_words(name, [*known])
    raise UsageError(f"nothing is called `{name}`; {hint or '`riad show GAME` lists all the names'}")


def _sharing_words(name: str, known: list[str]) -> str:
    shared = {each: len({*each.split("_")} & {*name.split("_")}) for each in known}
    best = [f"`{each}`" for each, count in shared.items() if count == max(1, *shared.values())]
    return f"these are like it: {', '.join(best[:_MOST_LIKE])}" if best else ""
