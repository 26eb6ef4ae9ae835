"""A reference to the composed game. Its words are made from the rules, so they can't drift from play."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from riad.composition.paths import Path, children
from riad.documents.pages import Cell, Page, Rule, Section, word_table
from riad.model import Hook, Kind, Site, Thing
from riad.model.things import in_words, module_of
from riad.phrasebook import capital, mended, sentence
from riad.reading import Mapping, Node, Scalar, Sequence
from riad.rules import Rules
from riad.words.faces import face_of, site_words
from riad.words.hooks import hook_words
from riad.words.values import written_words
from riad.words.voice import Voice, deed
from riad.workbench.listing import marks_by_path, on_one_line

_STEPS = {"phases": "The course of the game", "choices": "Choices", "actions": "Actions", "procedures": "Procedures"}
_MARK_WORDS = {"assumed": "Assumed", "reading": "Reading", "source": "Source"}
_SEEN_BY = {"all": "everybody", "owner": "its owner", "nobody": "nobody"}


class Rulebook:
    def __init__(self, rules: Rules) -> None:
        self._rules, self._model, self._tree = rules, rules.model, rules.composition.tree
        self._marks = marks_by_path(rules.composition)

    def page(self) -> Page:
        players, composition = self._rules.players, self._rules.composition
        count = f"{players[0]} to {players[-1]}" if len(players) > 1 else players[0]
        about = f"{self._tree.text('about').strip()} For {count} player{'s' * (players[-1] > 1)}.".strip()
        modules = [[f"{each.title} {each.version}".strip(), each.about] for each in composition.modules]
        changes = word_table(["Module", "About"], modules) + word_table(
            ["Setting", "Value"], composition.bundle.settings
        )
        components = (
            self._components(kind) for kind in self._model.kinds.values() if kind.name not in ("player", "score")
        )
        sections = [
            Section("Modules and settings", tables=changes),
            *(Section(title, parts=[*self._steps(section)]) for section, title in _STEPS.items()),
            Section("Standing rules", parts=[*self._standing_rules()]),
            Section("Components", parts=[part for part in components if part]),
            Section("Values", tables=word_table(["Name", "Is", "Changed by", "Notes"], [*self._values()])),
            Section("Tables", parts=[*self._tables()]),
            Section("Places and counters", tables=word_table(_STORE_HEADS, [*self._stores()])),
        ]
        return Page(self._rules.title, [about], [each for each in sections if each.tables or each.parts])

    def notes(self, path: Path) -> list[str]:
        notes = []
        for keys, marks in self._marks.items():
            if keys[: len(path)] == path:
                part = f" ({in_words(keys[3])})" if path[0] == "components" and len(keys) > 3 else ""
                notes += [f"{_MARK_WORDS[mark.sort]}{part}: {' '.join(mark.note.split())}" for mark in marks]
        return list(dict.fromkeys(notes))

    def _steps(self, section: str) -> Iterator[Section]:
        entries = self._tree.mapping(section).mappings()
        for name, _, entry in sorted(entries, key=lambda each: (each[0] != "setup", each[0] != "play")):
            site = self._model.sites[name]
            rows = [
                [capital(option.title), self._written(option.node, "when", option), self._body(option)]
                for option in site.branches.values()
            ]
            hooks = [hook for each in (site, *site.branches.values()) for hook in (*each.hooks, *each.cost_hooks)]
            yield Section(
                capital(
                    mended(deed(site, {}, Voice(self._model))) if site.sort != "phase" and not rows else site.title
                ),
                _about(entry),
                word_table(["Option", "Only if", "Steps"], rows),
                rules=[] if rows else [self._body(site)],
                asides=[*[f"See also: {_owners(hooks)}."] * bool(hooks), *self.notes((section, name))],
            )

    def _body(self, site: Site) -> Rule:
        takes = f"({site.node.text('takes')})" * bool(site.node.text("takes"))
        code = site.offered_by.rule.span.text if site.offered_by else _code(site.node.entries.get("do"))
        return Rule(site_words(self._model, site), f"{site.name}{takes}:\n{code}")

    def _standing_rules(self) -> Iterator[Section]:
        for name, _, entry in self._tree.mapping("rules").mappings():
            hooks = (hook for hook in self._model.hooks if hook.traced.owner == name and not hook.carrier)
            rule = Rule(" ".join(hook_words(self._model, hook) for hook in hooks), _code(entry))
            title = capital(entry.text("title") or in_words(name))
            yield Section(title, _about(entry), rules=[rule], asides=self.notes(("rules", name)))

    def _components(self, kind: Kind) -> Section | None:
        things, remarks = [thing for thing in kind.members if thing is thing.copies[0]], _about(kind.node)
        if not things:
            return None
        if (board := kind.board) and board.grid and (role := board.role_of(kind)) != "direction":
            cells = "hexagons" if board.grid.is_hex else "squares"
            remarks.append(
                f"The {len(things)} {role}s of a grid of {cells}, from {things[0].title} to {things[-1].title}."
            )
            things = [thing for thing in things if thing.node.entries]
        notes = [self.notes(entry_path(thing)) for thing in things]
        shared = [note for note in (notes[0] if notes else ()) if all(note in each for each in notes)]
        numbers = {note: n for n, note in enumerate(dict.fromkeys(x for e in notes for x in e if x not in shared), 1)}
        rows = [
            [*self._component(thing), ", ".join(str(numbers[note]) for note in own if note in numbers)]
            for thing, own in zip(things, notes, strict=True)
        ]
        if things and not any(str(cell) for row in rows for cell in row[1:]):
            rows, remarks = [], [*remarks, sentence(", ".join(thing.title for thing in things))]
        asides = [*self.notes(("kinds", kind.name)), *shared, *(f"{n}. {note}" for note, n in numbers.items())]
        tables = word_table(["Name", "Title", "Copies", "Is", "Costs", "Rules", "Notes"], rows)
        return Section(capital(kind.title), remarks, tables, asides=asides)

    def _component(self, thing: Thing) -> list[Cell]:
        face, keys = face_of(self._model, thing), (*thing.kind.fields, "rules")
        written = [f"{key}: {_code(node)}" for key in keys if (node := thing.node.entries.get(key))]
        written += [f"rules: {_code(node)}" for node in thing.kind.node.listed("rules")]
        back = f" On its back: {face_of(self._model, thing, back=True).text}" if thing.back else ""
        return [
            face.name,
            " ".join([face.heading * (face.heading.lower() != face.name.lower()), face.about]).strip(),
            str(len(thing.copies)) if len(thing.copies) > 1 else "",
            "; ".join(map(str, face.traits)),
            "; ".join(map(str, face.costs)),
            Rule(face.text + back, "\n".join(written)),
        ]

    def _values(self) -> Iterator[list[Cell]]:
        for section, key in (("options", "default"), ("values", "is")):
            for name, _, entry in self._tree.mapping(section).mappings():
                site, remarks = self._model.sites[name], " ".join([*_about(entry), *self.notes((section, name))])
                if site.parameters and self._is_unused_from_library(site):
                    continue
                yield [capital(site.title), self._written(entry, key, site), _owners(site.hooks), remarks]

    def _is_unused_from_library(self, site: Site) -> bool:
        bundle = self._rules.bundle
        own = (bundle.game, *bundle.parts, *bundle.modules)
        return not any(site.name.rpartition("/")[2] in file.text.lower() for file in own)

    def _tables(self) -> Iterator[Section]:
        for name, _, table in self._tree.mapping("tables").mappings():
            site, by = self._model.sites[name], [capital(in_words(key.text)) for key in table.scalars("by")]
            rows = [[*keys, self._value(node, site)] for keys, node in _rows(table.entries["rows"], len(by))]
            if "default" in table.entries:
                rows.append([*["any other"] * len(by), self._written(table, "default", site)])
            yield Section(
                capital(site.title),
                _about(table),
                word_table([*by, "Value"], rows),
                asides=self.notes(("tables", name)),
            )

    def _stores(self) -> Iterator[list[Cell]]:
        for store in (store for store in self._model.stores if store.sort in ("zone", "variable")):
            per, start = ", ".join(kind.title for kind in store.per), self._written(store.node, "start")
            holds = " ".join(map(in_words, str(store.type).split()))
            yield [capital(store.title), holds, per, _SEEN_BY[store.visible], start, " ".join(_about(store.node))]

    def _written(self, entry: Mapping, key: str, site: Site | None = None) -> Cell:
        return self._value(entry.entries[key], site) if key in entry.entries else ""

    def _value(self, node: Node, site: Site | None) -> Cell:
        voice = Voice(self._model).inside(site) if site else Voice(self._model)
        words, code = mended(written_words(node, voice)), on_one_line(node)
        return words if words == code else Rule(words, code)


_STORE_HEADS = ("Name", "Holds", "One per", "Seen by", "Starts as", "About")


def entry_path(thing: Thing) -> Path:
    module = module_of(thing.entry)
    pattern = f"{module}{'/' * bool(module)}{thing.span.text.lower()}"
    return "components", thing.kind.name, pattern if thing.filled else thing.entry


def texts_in(node: Node | None) -> Iterator[Scalar]:
    if isinstance(node, Scalar):
        yield node
    for item in node.items if isinstance(node, Sequence) else node.listed("rule") if isinstance(node, Mapping) else ():
        yield from texts_in(item)


def _code(node: Node | None) -> str:
    return "\n".join(text.text.strip() for text in texts_in(node))


def _about(entry: Mapping) -> list[str]:
    return [about] if (about := " ".join(entry.text("about").split())) else []


def _owners(hooks: Iterable[Hook]) -> str:
    return ", ".join(dict.fromkeys(it.carrier.short_title if it.carrier else in_words(it.traced.owner) for it in hooks))


def _rows(node: Node, levels: int) -> Iterator[tuple[tuple[str, ...], Node]]:
    if not levels:
        yield (), node
    for key, child in children(node).items() if levels else ():
        yield from (((in_words(key), *keys), value) for keys, value in _rows(child, levels - 1))
