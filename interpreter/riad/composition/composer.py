"""Lays modules and settings over a game, and gives one tree for the checker."""

from __future__ import annotations

import re
from collections import abc
from dataclasses import dataclass, replace
from pathlib import Path

from riad.composition.bundle import Bundle
from riad.composition.changing import Changer
from riad.composition.codes import TOO_MANY
from riad.composition.declaring import Declarer
from riad.composition.derived import declare_derived
from riad.composition.documents import read_documents
from riad.composition.errata import Erratum, errata_in
from riad.composition.finishing import final_faults
from riad.composition.gathering import gather
from riad.composition.headers import ModuleInfo, check_spelling, mentions, module_info, ordered_modules, reached
from riad.composition.layers import SETTINGS, Layer, Writes, winners_last
from riad.composition.likeness import share_declarations
from riad.composition.marks import Mark, Marks
from riad.composition.normalising import Normaliser
from riad.composition.paths import Finder, TooMuchWork, made_key, put
from riad.composition.removing import remove_all
from riad.composition.shapes import SECTIONS
from riad.composition.sheets import sources_of
from riad.composition.stale_words import stale_words
from riad.diagnostics import Diagnostic, Report, RulesError, SourceFile, Span
from riad.reading import Mapping, Scalar, parse_yaml
from riad.reading.positions import part_of

MAX_LAYERS = 400


@dataclass(frozen=True)
class Composition:
    """A game with its modules applied. `tree` has the shape that `shapes` describes, and every section."""

    name: str
    tree: Mapping
    modules: tuple[ModuleInfo, ...]
    marks: tuple[Mark, ...]
    removed: dict[str, Span]
    warnings: tuple[Diagnostic, ...]
    bundle: Bundle
    errata: tuple[Erratum, ...]
    stale: frozenset[Mapping] = frozenset()  # the entries whose titles and texts may no longer hold


def compose(
    game: str | Path, modules: abc.Sequence[str | Path] = (), settings: abc.Mapping[str, str] | None = None
) -> Composition:
    """Raises UsageError if there is no such game or module, and RulesError with the faults of the files."""
    return compose_bundle(gather(game, modules, settings))


def compose_bundle(bundle: Bundle) -> Composition:
    """Composes without touching a file of the rules. Raises RulesError."""
    report = Report()
    documents = read_documents(bundle, report)
    settings = _settings(bundle, report)
    report.raise_errors()
    head = documents.game[0]
    name = head.text("game").lower()
    modules = ordered_modules(documents.modules, name, report)
    report.raise_errors()

    def author(origin: str) -> Normaliser:
        return Normaliser(origin, frozenset(modules), frozenset((*modules, *bundle.available)), report)

    game = author("")
    base = [Layer(game, document, game.lift(document, ())) for document in documents.library + documents.game]
    layers = [layer for module in modules for layer in _module_layers(author(module), modules)]
    layers.sort(key=lambda layer: bool(layer.partners))
    if len(layers) > MAX_LAYERS:
        message = f"there are more than {MAX_LAYERS} modules and `with` parts"
        raise RulesError(TOO_MANY.at(layers[MAX_LAYERS].body.span, message))
    tree = _empty_tree(head)
    library = documents.library[0].span.source if documents.library else None
    writes = Writes()
    try:
        marks, errata, removed = _build(
            tree, base, [*layers, Layer(author(SETTINGS), settings)], library, writes, report
        )
    except TooMuchWork as error:
        raise RulesError(error.diagnostic, *report.diagnostics) from None
    report.add(*final_faults(tree, removed), *share_declarations(tree.mapping("kinds")))
    report.raise_errors()
    report.add(*declare_derived(tree))
    report.raise_errors()
    infos, stale = tuple(map(module_info, modules.values())), [*stale_words(tree, writes)]
    report.add(*(warning for _, warning in stale if warning))
    return Composition(
        name, tree, infos, marks, removed, tuple(report.diagnostics), bundle, errata, frozenset(dict(stale))
    )


def _build(
    tree: Mapping, base: list[Layer], over: list[Layer], library: SourceFile | None, writes: Writes, report: Report
) -> tuple[tuple[Mark, ...], tuple[Erratum, ...], dict[str, Span]]:
    finder = Finder(tree)
    marks, (*layers, settings) = Marks(finder), over
    declarer = Declarer(tree, writes, report, library)
    game = base[0].author
    own = [layer for layer in base if layer.body.span.source is not library]
    declarer.declare([layer for layer in base if layer not in own])
    declarer.declare(own)
    marks.attach_to_declarations(game.notes, frozenset().union(*(sources_of(layer.body) for layer in own)))
    report.add(*marks.attach_the_rest(game.notes, game.dropped))

    declarer.declare(layers)
    modules = [layer for layer in layers if not layer.partners]
    for module in modules:
        marks.attach_to_declarations(module.author.notes, sources_of(module.body))
    errata = tuple(erratum for layer in own + modules for erratum in errata_in(layer, finder, report))
    changer = Changer(finder, writes, marks, report)
    for layer in [*winners_last(layers), settings]:
        changer.apply(layer)
    for layer in layers:
        marks.attach_to_removals(layer.author.notes, layer.body.scalars("remove"))
    for module in modules:
        report.add(*marks.attach_the_rest(module.author.notes, module.author.dropped))

    removed = remove_all(finder, layers, writes, marks, report)
    report.add(*writes.conflicts())
    marks.drop_stale()
    return marks.all(), errata, removed


def _empty_tree(head: Mapping) -> Mapping:
    tree = Mapping(head.span)
    name = head.entries["game"]
    put(tree, ("title",), name, head.keys["game"])
    put(tree, ("about",), Scalar("", name.span), head.keys["game"])
    for section in ("players", *SECTIONS):
        put(tree, (section,), Mapping(head.span), head.keys.get(section, head.keys["game"]))
    return tree


def _module_layers(author: Normaliser, modules: dict[str, Mapping]) -> list[Layer]:
    """The module itself, and those of its `with` parts that apply."""
    document = modules[author.origin]
    for name in (*mentions(document, "overrides"), *mentions(document, "conflicts")):
        check_spelling(name, author.known, author.report)
    own = Layer(
        author,
        document,
        author.lift(document, ()),
        sees=reached([author.origin], modules, "requires"),
        above=reached([author.origin], modules, "requires", "overrides") - {author.origin},
        corrections=document.flag("corrections"),
    )
    layers = [own]
    for written, key, part in document.mapping("with").mappings():
        names = [part_of(key, *found.span()) for found in re.finditer(r"[^\s+]+", written)]
        for name in names:
            check_spelling(name, author.known, author.report)
        if all(name.text.lower() in modules for name in names):
            partners = reached((name.text.lower() for name in names), modules, "requires")
            notes = own.notes + author.lift(part, ())
            layers.append(replace(own, body=part, notes=notes, partners=partners, sees=own.sees | partners))
        else:
            author.leave_out(part)
    return layers


def _settings(bundle: Bundle, report: Report) -> Mapping:
    """The settings as the body of a module that only patches."""
    nowhere = Span(SourceFile("--set", ""), 0, 0)
    patch = Mapping(nowhere)
    for path, text in bundle.settings:
        if value := parse_yaml(SourceFile(f"--set {path}", text), report, SETTINGS):
            key = Scalar(path, Span(SourceFile("--set", f"{path}={text}"), 0, len(path)), SETTINGS)
            patch.keys[path], patch.entries[path] = key, value
    return Mapping(nowhere, {"patch": patch}, {"patch": made_key("patch", nowhere)})
