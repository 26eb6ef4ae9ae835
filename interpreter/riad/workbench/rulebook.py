"""A reference to the composed game, for people. Every rule is shown as written, so it can't drift from play."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from riad.composition.paths import Path, children
from riad.diagnostics import SourceFile, Span
from riad.ir import nodes as ir
from riad.ir.types import ListOf
from riad.model import Kind, Site, Thing
from riad.model.things import bare, in_words, module_of
from riad.reading import Mapping, Node, Scalar, Sequence
from riad.rules import Rules
from riad.workbench.documents import Block, Cell, Heading, Paragraph, Rule, Table, Tile
from riad.workbench.listing import marks_by_path, on_one_line

_STEPS = {
    "phases": "The course of the game",
    "choices": "Choices",
    "actions": "Actions",
    "procedures": "Procedures",
    "rules": "Standing rules",
}
_LONGEST_LIST = 160  # characters
_MARK_WORDS = {"assumed": "Assumed", "reading": "Reading", "source": "Source"}
_SEEN_BY = {"all": "everybody", "owner": "its owner", "nobody": "nobody"}


class Rulebook:
    def __init__(self, rules: Rules) -> None:
        self._rules, self._model, self._tree = rules, rules.model, rules.composition.tree
        self._marks = marks_by_path(rules.composition)
        self._constants: dict[SourceFile, list[tuple[Span, str]]] = defaultdict(list)
        for symbol, spans in self._model.uses.items():
            if isinstance(symbol, Site) and (value := self._constant(symbol)):
                for span in spans:
                    self._constants[span.source].append((span, f"{bare(symbol.name)} is {value}"))

    def blocks(self) -> Iterator[Block]:
        yield from self._introduction()
        for section, title in _STEPS.items():
            yield from _chapter(title, list(self._steps(section)))
        yield from _chapter("Components", [b for kind in self._model.kinds.values() for b in self._components(kind)])
        yield from _chapter("Values", list(self._values()))
        yield from _chapter("Tables", list(self._tables()))
        yield from _chapter("Places and counters", list(self._stores()))

    def tiles(self) -> Iterator[Tile]:
        """One for each copy of what the modules add or change; without modules, of all that can lie in a zone."""
        changed = bool(self._rules.modules or self._rules.bundle.settings)
        for thing in self._model.things.values():
            given = [key for key in (*thing.kind.fields, "rules") if key in thing.node.entries or key in thing.filled]
            by_module = module_of(thing.entry) or any(_from_module(node) for node in thing.node.entries.values())
            if (by_module and (given or thing.kind.zones)) if changed else thing.kind.zones:
                fields = [(in_words(key), self._field(thing, key)) for key in given]
                assumed = any(note.startswith("Assumed") for note in self._notes(_path(thing)))
                yield Tile(
                    f"{thing.kind.title} {thing.entry}", _title(thing), fields, thing.node.text("about"), assumed
                )

    def _introduction(self) -> Iterator[Block]:
        players, composition = self._rules.players, self._rules.composition
        yield Heading(self._rules.title, 1)
        count = f"{players[0]} to {players[-1]}" if len(players) > 1 else players[0]
        yield Paragraph(f"{self._tree.text('about').strip()} For {count} player{'s' * (players[-1] > 1)}.".strip())
        if composition.modules:
            yield Table(["Module", "About"], [[each.title, each.about] for each in composition.modules])
        if composition.bundle.settings:
            yield Table(["Setting", "Value"], [list(setting) for setting in composition.bundle.settings])

    def _steps(self, section: str) -> Iterator[Block]:
        entries = self._tree.mapping(section).mappings()
        for name, _, entry in sorted(entries, key=lambda each: (each[0] != "setup", each[0] != "play")):
            yield Heading(_heading(name, entry), 3)
            yield from (Paragraph(entry.text(key).strip()) for key in ("about", "ask") if entry.text(key).strip())
            if body := entry.entries.get("do") or entry.entries.get("rule"):
                yield self._rule(body, steps=True)
            if options := entry.mapping("options").mappings():
                rows: list[list[Cell]] = [
                    [_heading(key, option), self._cell(option, "when"), self._cell(option, "do", steps=True)]
                    for key, _, option in options
                ]
                yield Table(["Option", "Only if", "Steps"], rows)
            site = self._model.sites.get(name) if section != "rules" else None
            yield from self._hooks(site) if site else ()
            yield from (Paragraph(note, aside=True) for note in self._notes((section, name)))

    def _hooks(self, site: Site) -> Iterator[Block]:
        sites = [site, *site.branches.values()]
        hooks = [hook for each in sites for hook in (*each.hooks, *each.cost_hooks, each.offered_by) if hook]
        if owners := dict.fromkeys(hook.traced.owner for hook in hooks):
            yield Paragraph(
                f"See also: {', '.join(owner.replace('.', ' ').replace('_', ' ') for owner in owners)}.", True
            )

    def _components(self, kind: Kind) -> Iterator[Block]:
        things = [thing for thing in kind.members if thing is thing.copies[0]]
        if kind.name == "player" or not things:
            return
        yield Heading(_heading(kind.name, kind.node), 3)
        if about := kind.node.text("about").strip():
            yield Paragraph(about)
        if (board := kind.board) and board.grid and (role := board.role_of(kind)) != "direction":
            cells = "hexagons" if board.grid.is_hex else "squares"
            yield Paragraph(
                f"The {len(things)} {role}s of a grid of {cells}, from {things[0].title} to {things[-1].title}."
            )
            if not (things := [thing for thing in things if thing.node.entries]):
                return
        keys = [*kind.fields, "rules"]
        notes = [self._notes(_path(thing)) for thing in things]
        shared = [note for note in notes[0] if all(note in each for each in notes)]
        numbers = {note: n for n, note in enumerate(dict.fromkeys(x for e in notes for x in e if x not in shared), 1)}
        rows: list[list[Cell]] = [
            [
                thing.entry,
                " ".join(filter(None, (_title(thing), thing.node.text("about").strip()))),
                str(len(thing.copies)) if len(thing.copies) > 1 else "",
                *(self._field(thing, key) for key in keys),
                ", ".join(str(numbers[note]) for note in own if note in numbers),
            ]
            for thing, own in zip(things, notes, strict=True)
        ]
        if any(any(row[1:]) for row in rows):
            yield Table(["Id", "Title", "Copies", *(in_words(key).capitalize() for key in keys), "Notes"], rows)
        else:
            yield Paragraph(", ".join(thing.title for thing in things) + ".")
        for name, site in kind.fields.items():
            if default := site.node.entries.get("default"):
                yield Paragraph(f"Unless given, {in_words(name)} is {on_one_line(default)}.", aside=True)
        if "rules" in kind.node.entries:
            yield from (Paragraph("Each of them has these rules:"), self._rule(kind.node.entries["rules"], steps=True))
        numbered = [f"{number}. {note}" for note, number in numbers.items()]
        yield from (Paragraph(note, aside=True) for note in (*self._notes(("kinds", kind.name)), *shared, *numbered))

    def _values(self) -> Iterator[Block]:
        rows: list[list[Cell]] = []
        for section, key in (("options", "default"), ("values", "is")):
            for name, _, entry in self._tree.mapping(section).mappings():
                owners = dict.fromkeys(hook.traced.owner for hook in self._model.sites[name].hooks)
                remarks = " ".join([entry.text("about").strip(), *self._notes((section, name))]).strip()
                rows.append([_signature(name, entry), self._cell(entry, key), ", ".join(owners), remarks])
        yield Table(["Name", "Is", "Modified by", "Notes"], rows)

    def _tables(self) -> Iterator[Block]:
        for name, _, table in self._tree.mapping("tables").mappings():
            yield Heading(_heading(name, table), 3)
            if about := table.text("about").strip():
                yield Paragraph(about)
            by = [in_words(key.text).capitalize() for key in table.scalars("by")]
            rows: list[list[Cell]] = [[*keys, self._rule(node)] for keys, node in _rows(table.entries["rows"], len(by))]
            if "default" in table.entries:
                rows.append([*["any other"] * len(by), self._cell(table, "default")])
            yield Table([*by, "Value"], rows)
            yield from (Paragraph(note, aside=True) for note in self._notes(("tables", name)))

    def _stores(self) -> Iterator[Block]:
        rows: list[list[Cell]] = [
            [
                store.name,
                str(store.type),
                ", ".join(kind.title for kind in store.per),
                _SEEN_BY[store.visible],
                self._cell(store.node, "start"),
                store.node.text("about").strip(),
            ]
            for store in self._model.stores
            if store.sort in ("zone", "variable")
        ]
        yield Table(["Name", "Holds", "One per", "Seen by", "Starts as", "About"], rows)

    def _field(self, thing: Thing, key: str) -> Cell:
        if key in thing.filled and key not in thing.node.entries:
            return thing.filled[key].title
        site = thing.kind.fields.get(key)
        return self._cell(thing.node, key, steps=site is None or site.routine.sort != "function")

    def _cell(self, entry: Mapping, key: str, *, steps: bool = False) -> Cell:
        return self._rule(entry.entries[key], steps=steps) if key in entry.entries else ""

    def _rule(self, node: Node, *, steps: bool = False) -> Rule:
        texts = list(_texts(node))
        named = [
            words
            for text in texts
            for span, words in sorted(self._constants[text.span.source], key=lambda use: use[0].start)
            if text.span.start <= span.start < text.span.end
        ]
        whole = steps or isinstance(node, Scalar)
        text = "\n".join(each.text.strip() for each in texts) if whole else on_one_line(node)
        return Rule(text, f"where {', '.join(dict.fromkeys(named))}" if named else "")

    def _constant(self, site: Site) -> str:
        """A value that depends on nothing in play, before any modifier."""
        match site.routine.body:
            case (ir.Return(value=ir.Const(value=value)) | ir.Let(value=ir.Const(value=value)), *_) if site.result:
                if site.sort in ("value", "option"):
                    words = self._model.describe(value, site.result)
                    if isinstance(site.result, ListOf) and isinstance(value, tuple) and len(words) > _LONGEST_LIST:
                        words = f"a list of {len(value)}"
                    return words + (" unless modified" if site.hooks else "")
        return ""

    def _notes(self, path: Path) -> list[str]:
        notes = []
        for keys, marks in self._marks.items():
            if keys[: len(path)] == path:
                part = f" ({in_words(keys[3])})" if path[0] == "components" and len(keys) > 3 else ""
                notes += [f"{_MARK_WORDS[mark.sort]}{part}: {' '.join(mark.note.split())}" for mark in marks]
        return list(dict.fromkeys(notes))


def _chapter(title: str, blocks: list[Block]) -> list[Block]:
    return [Heading(title, 2), *blocks] if blocks else []


def _signature(name: str, entry: Mapping) -> str:
    return name + (f"({entry.text('takes')})" if entry.text("takes") else "")


def _heading(name: str, entry: Mapping) -> str:
    """The name by which rules speak of it comes first."""
    return ": ".join(filter(None, (_signature(name, entry), entry.text("title"))))


def _title(thing: Thing) -> str:
    title = thing.node.text("title")
    for name, filler in thing.filled.items():
        title = title.replace(f"{{{name}}}", filler.title)
    return title


def _path(thing: Thing) -> Path:
    module = module_of(thing.entry)
    pattern = f"{module}{'/' * bool(module)}{thing.span.text.lower()}"
    return "components", thing.kind.name, pattern if thing.filled else thing.entry


def _texts(node: Node) -> Iterator[Scalar]:
    if isinstance(node, Scalar):
        yield node
    for item in node.items if isinstance(node, Sequence) else node.listed("rule") if isinstance(node, Mapping) else ():
        yield from _texts(item)


def _from_module(node: Node) -> bool:
    return any(text.origin for text in _texts(node))


def _rows(node: Node, levels: int) -> Iterator[tuple[tuple[str, ...], Node]]:
    if not levels:
        yield (), node
    for key, child in children(node).items() if levels else ():
        yield from (((in_words(key), *keys), value) for keys, value in _rows(child, levels - 1))
