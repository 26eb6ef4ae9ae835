"""Checks one open file together with its game, taking the editor's text in place of what is on disk."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from riad.checking.context import Context
from riad.checking.ruleset import check_ruleset, empty_context
from riad.composition import Bundle, Composition, RulesFile, compose_bundle, file_sort, gather, home_game
from riad.composition.finding import (
    GAME_FILE,
    PROJECT_FILE,
    included,
    is_file,
    module_files,
    peek,
    real_path,
    shown_name,
)
from riad.composition.project import project_modules
from riad.diagnostics import Diagnostic, Report, RulesError, SourceFile, Span, UsageError
from riad.reading import read_document, source_from_text
from riad.rules import Rules
from riad.scenarios import Scenario, read_scenarios, run_scenario
from riad.scenarios.codes import NOT_OFFERED, UNEXPECTED
from riad.workbench.lints import lint

Texts = Mapping[Path, str]  # of the open files, by real path
MoreFaults = Callable[[Rules], Iterable[Diagnostic]]
_RULES_KEPT = 12


@dataclass(frozen=True, eq=False)
class Knowledge:
    """What is declared in a game with some modules. The rules themselves may have faults."""

    composition: Composition
    context: Context


def sort_of(path: Path, text: str) -> str:
    """The name of the file's schema."""
    return "project" if path.name == PROJECT_FILE else file_sort(path, text)


def heading(text: str, key: str) -> str:
    """A one-word value at the margin, even of a file that doesn't parse."""
    found = re.search(rf"""^{key}: *["']?([^\s"'#]+)""", text, re.MULTILINE)
    return found[1].lower() if found else ""


class Analyst:
    """Remembers the last few rulesets, which the files of one game share."""

    def __init__(self, more_faults: MoreFaults) -> None:
        self._more_faults = more_faults
        self._loaded = lru_cache(_RULES_KEPT)(_load)
        self._faults = lru_cache(_RULES_KEPT)(self._find_faults)
        self._known = lru_cache(_RULES_KEPT)(self._find_knowledge)

    def diagnostics(self, path: Path, texts: Texts) -> list[Diagnostic]:
        """What `riad validate` would say if all were saved. Some may be in other files."""
        source, sort, report = source_from_text(shown_name(path), texts[path]), sort_of(path, texts[path]), Report()
        try:
            if sort == "project":
                read_document(source, sort, report)
            elif sort == "scenario":
                for scenario in read_scenarios(path, source.text):
                    report.add(*self._in_scenario(scenario, texts))
            else:
                report.add(*self._in_rules(path, sort, texts, source))
        except RulesError as error:
            report.add(*error.diagnostics)
        except UsageError as error:
            read_document(source, sort, report)
            named = re.search(r"^game: *(\S+)", source.text, re.MULTILINE)
            report.add(
                *report.diagnostics or [_homeless(Span(source, *named.span(1) if named else (0, 0)), str(error))]
            )
        return report.diagnostics

    def knowledge(self, path: Path, texts: Texts, *, or_less: bool) -> Knowledge | None:
        """None if the files don't compose. With `or_less`, the saved files or the game alone will do instead."""
        sort = sort_of(path, texts[path])
        attempts: list[Callable[[], Bundle]] = [lambda: _scenario_bundle(path, texts)]
        if sort != "scenario":
            attempts = [lambda: _bundle(path, sort, texts, partners=True), lambda: _bundle(path, sort, texts)]
        if or_less:
            attempts += [lambda: _bundle(path, sort, {}), lambda: gather(_home(path, texts))]
        for attempt in attempts:
            with suppress(RulesError, UsageError):
                return self._known(attempt())
        return None

    def _in_rules(self, path: Path, sort: str, texts: Texts, source: SourceFile) -> list[Diagnostic]:
        bundle = _bundle(path, sort, texts)
        found = self._faults(bundle)
        if any(fault.severity == "error" for fault in found):
            return found
        home = _home(path, texts)
        if sort == "part" and path not in included(home, texts.get(real_path(home / GAME_FILE))):
            message = "this file is no module or scenario file, and its game doesn't include it"
            return [*found, _homeless(Span(source, 0, 0), message, f"list it under `include` in {GAME_FILE}")]
        if (together := _bundle(path, sort, texts, partners=True)) != bundle:
            return found + [fault for fault in self._faults(together) if real_path(fault.file) == path]
        return found

    def _in_scenario(self, scenario: Scenario, texts: Texts) -> list[Diagnostic]:
        rules = self._loaded(_with_texts(scenario.bundle(), texts))
        if isinstance(rules, RulesError):
            return rules.diagnostics
        # A scenario that fails is a sound file, but its author wants to see it.
        failed = (UNEXPECTED.name, NOT_OFFERED.name)
        failures = run_scenario(scenario, rules).failures
        return [replace(each, severity="warning") if each.code in failed else each for each in failures]

    def _find_faults(self, bundle: Bundle) -> list[Diagnostic]:
        rules = self._loaded(bundle)
        if isinstance(rules, RulesError):
            return rules.diagnostics
        return [*rules.warnings, *lint(rules), *self._more_faults(rules), *rules.try_setups()]

    def _find_knowledge(self, bundle: Bundle) -> Knowledge:
        rules = self._loaded(bundle)
        if isinstance(rules, Rules):
            return Knowledge(rules.composition, rules.phrases.context)
        composition = compose_bundle(bundle)
        context = empty_context(composition, Report())
        with suppress(RulesError, RecursionError):
            check_ruleset(composition, context.report, context)
        context.finished = True
        return Knowledge(composition, context)


def _load(bundle: Bundle) -> Rules | RulesError:
    try:
        return Rules(bundle)
    except RulesError as error:
        return error


def _homeless(span: Span, message: str, hint: str = "") -> Diagnostic:
    return Diagnostic("no-game", "error", span, message, hint)


def _home(path: Path, texts: Texts) -> Path:
    return (
        path.parent
        if path.name == GAME_FILE
        else home_game(path, heading(texts[path], "game") if path in texts else None)
    )


def _always_loaded(path: Path, game: Path) -> list[str]:
    """By the nearest riad.yaml above the file, since an editor has no working folder."""
    project = next((found for folder in path.parents if is_file(found := folder / PROJECT_FILE)), None)
    return project_modules(game, project) if project else []


def _bundle(path: Path, sort: str, texts: Texts, *, partners: bool = False) -> Bundle:
    """With `partners`, a module comes with those that its `with` parts and `only_with` entries name."""
    game, modules = _home(path, texts), [path] if sort == "module" else []
    if partners and modules:
        only_with = re.findall(r"only_with: *(\[[^]]*\]|[\w-]+)", texts[path])
        named = " ".join([*peek(path, texts[path]).mapping("with").entries, *only_with]).lower()
        near = module_files(game / "modules") | module_files(path.parent)
        found = (near[name] for name in sorted(set(re.findall(r"[\w-]+", named))) if name in near)
        modules += [file for file in found if is_file(file) and file_sort(file) == "module"]
    return gather(game, [*_always_loaded(path, game), *modules], overlay=texts)


def _scenario_bundle(path: Path, texts: Texts) -> Bundle:
    """The rules of the scenario that has the most modules, and so the most names."""
    bundles = (scenario.bundle() for scenario in read_scenarios(path, texts[path]))
    return _with_texts(max(bundles, key=lambda bundle: len(bundle.modules)), texts)


def _with_texts(bundle: Bundle, texts: Texts) -> Bundle:
    def now(file: RulesFile) -> RulesFile:
        return RulesFile(file.name, texts.get(real_path(file.name), file.text))

    parts, modules = tuple(map(now, bundle.parts)), tuple(map(now, bundle.modules))
    return replace(bundle, game=now(bundle.game), parts=parts, modules=modules)
