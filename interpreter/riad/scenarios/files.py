"""Finds and reads scenario files, and loads the rules that each scenario is for."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Self

from riad.composition import Bundle, file_sort, game_folder, gather, home_game
from riad.composition.finding import (
    GAME_FILE,
    SUFFIXES,
    is_file,
    is_within,
    module_files,
    peek,
    shipped_games,
    shown_name,
)
from riad.diagnostics import Report, RulesError, UsageError, did_you_mean
from riad.reading import Mapping, Node, Scalar, plain_data, read_document, read_source, source_from_text
from riad.rules import Rules, shared_rules
from riad.scenarios.codes import BAD_SCENARIO


@dataclass(frozen=True, eq=False)
class Scenario:
    """One scenario, as `own`, and the file's keys, as `shared`. The extras come from outside the file."""

    path: Path
    name: Scalar
    own: Mapping
    shared: Mapping
    extra_modules: tuple[str, ...] = ()
    extra_settings: tuple[tuple[str, str], ...] = ()

    def holder(self, key: str) -> Mapping:
        """The scenario, if it gives this key, and otherwise the file."""
        return self.own if key in self.own.entries else self.shared

    def varied(self, modules: tuple[str, ...] = (), settings: dict[str, str] | None = None) -> Self:
        return replace(self, extra_modules=modules, extra_settings=tuple((settings or {}).items()))

    def bundle(self) -> Bundle:
        """The text of its rules, as the files stand now."""
        game = self._game()
        modules = [_module(name, self.path, game) for name in self.holder("modules").scalars("modules")]
        written = self.shared.mapping("set").entries | self.own.mapping("set").entries
        settings = {path: _setting(node) for path, node in written.items()} | dict(self.extra_settings)
        return gather(game, [*modules, *self.extra_modules], settings)

    def _game(self) -> Path:
        try:
            return home_game(self.path)
        except UsageError as error:
            if shipped := shipped_games().get(self.shared.text("game").lower()):  # the text isn't saved yet
                return shipped
            raise RulesError(BAD_SCENARIO.at(self.shared.entries["game"].span, str(error))) from None

    @property
    def _rules_key(self) -> tuple[object, ...]:
        """Equal for scenarios of one file that have the same rules."""
        modules = self.holder("modules").entries.get("modules")
        return self.shared, modules, self.own.entries.get("set"), self.extra_modules, self.extra_settings

    def rules(self) -> Rules:
        if (key := self._rules_key) not in _bundles:
            if len(_bundles) > _KEPT:
                _bundles.clear()
            _bundles[key] = self.bundle()
        found = _load(_bundles[key])
        if isinstance(found, RulesError):
            raise RulesError(*found.diagnostics)
        return found


_KEPT = 32
_bundles: dict[tuple[object, ...], Bundle] = {}  # keyed by nodes, so a file that is read again finds its rules again


@lru_cache(maxsize=_KEPT)
def _load(bundle: Bundle) -> Rules | RulesError:
    try:
        return shared_rules(bundle)
    except RulesError as error:
        return error


def read_scenarios(path: Path, text: str | None = None) -> list[Scenario]:
    """Raises RulesError if the file is malformed. `text` stands in for what the file holds."""
    name, report = shown_name(path), Report()
    source = read_source(path, name) if text is None else source_from_text(name, text)
    document = read_document(source, "scenario", report)
    report.raise_errors()
    assert isinstance(document, Mapping)
    return [Scenario(path, key, node, document) for _, key, node in document.mapping("scenarios").mappings()]


def scenario_files(target: str | Path) -> list[Path]:
    """The scenario files of a game, under a folder, or for a module's file; or the scenario file itself."""
    path = Path(target)
    if path.name == GAME_FILE or not (is_file(path) or path.is_dir()):
        if path.suffix in SUFFIXES and not is_file(path):
            nearby = [file.name for file in module_files(path.parent).values()]
            hint = did_you_mean(path.name, nearby)
            raise UsageError(f"there is no file `{target}`" + (f"; {hint}" if hint else ""))
        path = game_folder(target)
    if path.is_dir():
        return [file for file in _yaml_under(path) if file_sort(file) == "scenario"]
    if file_sort(path) != "module":
        return [path]
    name = peek(path).text("module").lower()
    folders = path.parent / "scenarios", path.parent / ".." / "scenarios"
    near = [*module_files(path.parent).values(), *(file for folder in folders for file in _yaml_under(folder))]
    return [file for file in near if file_sort(file) == "scenario" and {name, path.stem} & _modules_named(file)]


def _yaml_under(folder: Path) -> Iterator[Path]:
    yield from sorted(module_files(folder).values())
    for inner in sorted(folder.iterdir()) if folder.is_dir() else ():
        if inner.is_dir() and not inner.is_symlink() and not inner.name.startswith("."):
            yield from _yaml_under(inner)


def _modules_named(file: Path) -> set[str]:
    head = peek(file)
    holders = head, *(node for _, _, node in head.mapping("scenarios").mappings())
    return {Path(name.text).stem.lower() for holder in holders for name in holder.scalars("modules")}


def _module(name: Scalar, file: Path, game: Path) -> str | Path:
    wanted, above = name.text.replace("\\", "/"), file.parent / ".."
    if wanted.lower() == "all":
        return "all"
    folders = file.parent, above / "modules", above, game / "modules"
    if "/" in wanted or Path(wanted).suffix in SUFFIXES:
        candidates = [folder / wanted for folder in folders[:2]]
    else:
        candidates = [found for folder in folders if (found := module_files(folder).get(wanted.lower()))]
    for path in candidates:
        if not is_within(path, above, game):
            message = f"`{name.text}` leads outside the folder, and is not read"
            raise RulesError(BAD_SCENARIO.at(name.span, message, "put it beside this file, or in ../modules"))
        # A scenario file, or a part of the game, may have the name of the module.
        if is_file(path) and file_sort(path) == "module":
            own = module_files(game / "modules").get(path.stem.lower())
            return path.stem.lower() if own and own.samefile(path) else path
    known = [stem for folder in folders for stem, path in module_files(folder).items() if file_sort(path) == "module"]
    hint = did_you_mean(Path(wanted).stem, known) or "put its file beside this one, or in ../modules"
    raise RulesError(BAD_SCENARIO.at(name.span, f"the module `{name.text}` can't be found", hint))


def _setting(node: Node) -> str:
    """The value as YAML of its own, as `--set` takes it."""
    return json.dumps(plain_data(node), ensure_ascii=False)
