"""Finds and reads the files of a game and its modules. It is the only step of composing that touches the disk."""

from __future__ import annotations

from collections import abc
from pathlib import Path

from riad.composition.bundle import Bundle, RulesFile
from riad.composition.codes import MISSING_FILE, MISSING_MODULE, OUTSIDE_FOLDER, TOO_MANY
from riad.composition.documents import head_of, read_documents
from riad.composition.finding import (
    GAME_FILE,
    game_folder,
    is_file,
    is_within,
    module_files,
    real_path,
    shown_name,
)
from riad.composition.headers import mentions, module_info
from riad.composition.sheets import may_name_a_sheet, sheet_mentions, sheet_name
from riad.diagnostics import Report, RulesError, SourceFile, Span, UsageError, did_you_mean
from riad.locations import grammar_dir
from riad.reading import Mapping, Scalar, read_source, source_from_text
from riad.reading.codes import DUPLICATE

MAX_FILES = 200
MAX_TOTAL_SIZE = 4_000_000
Overlay = abc.Mapping[str, str] | abc.Mapping[Path, str]


def gather(
    game: str | Path,
    modules: abc.Sequence[str | Path] = (),
    settings: abc.Mapping[str, str] | None = None,
    *,
    overlay: Overlay | None = None,
) -> Bundle:
    """The rules' whole text. `overlay` gives text to take in place of a file's, such as an editor's unsaved changes.

    Raises UsageError if there is no such game or module, and RulesError if a file can't be had.
    """
    gatherer = _Gatherer(game_folder(game), overlay or {})
    library = grammar_dir() / "library.yaml"
    head, parts = gatherer.game_files()
    bundle = Bundle(
        game=head,
        parts=parts,
        modules=gatherer.module_files([modules] if isinstance(modules, str | Path) else modules),
        library=gatherer.read(library) if library.is_file() else None,
        settings=tuple((path, str(value)) for path, value in (settings or {}).items()),
        available=tuple(gatherer.own_modules),
        sheets=gatherer.sheets(),
    )
    if gatherer.report.has_errors:
        others = Report()
        read_documents(bundle, others)
        gatherer.report.add(*(each for each in others.diagnostics if each.code != MISSING_FILE.name))
        gatherer.report.raise_errors()
    return bundle


def _not_too_many(files: list[Scalar]) -> list[Scalar]:
    if len(files) > MAX_FILES:
        raise RulesError(TOO_MANY.at(files[MAX_FILES].span, f"this names more than {MAX_FILES} files"))
    return files


class _Gatherer:
    def __init__(self, folder: Path, overlay: Overlay) -> None:
        self.folder = folder
        self.overlay = {real_path(path): text for path, text in overlay.items()}
        self.own_modules = module_files(folder / "modules")
        self.report = Report()
        self.files = self.size = 0
        self.modules: dict[Path, tuple[Path, RulesFile, Mapping]] = {}
        self.names: set[str] = set()
        self.game_paths: dict[Path, RulesFile] = {}

    def exists(self, path: Path) -> bool:
        return is_file(path) or ("\0" not in str(path) and real_path(path) in self.overlay)

    def read(self, path: Path) -> RulesFile | None:
        name, unsaved = shown_name(path), self.overlay.get(real_path(path))
        try:
            source = read_source(path, name) if unsaved is None else source_from_text(name, unsaved)
        except RulesError as error:
            self.report.add(*error.diagnostics)
            return None
        self.files += 1
        self.size += len(source.text)
        if self.files > MAX_FILES or self.size > MAX_TOTAL_SIZE:
            limit = f"{MAX_FILES} files" if self.files > MAX_FILES else f"{MAX_TOTAL_SIZE:,} characters"
            raise RulesError(TOO_MANY.at(Span(source, 0, 0), f"with this file, the rules come to more than {limit}"))
        return RulesFile(name, source.text)

    def stays_inside(self, path: Path, mention: Scalar | None, *folders: Path) -> bool:
        if is_within(path, self.folder, *folders):
            return True
        span = mention.span if mention else Span(SourceFile(shown_name(path), ""), 0, 0)
        message = f"`{mention.text if mention else path.name}` leads outside the folder, and is not read"
        self.report.add(OUTSIDE_FOLDER.at(span, message, "copy the file into the folder"))
        return False

    def game_files(self) -> tuple[RulesFile, tuple[RulesFile, ...]]:
        path = self.folder / GAME_FILE
        head = self.read(path) if self.stays_inside(path, None) else None
        if head is None:
            raise RulesError(*self.report.diagnostics)
        self.game_paths[path] = head
        seen: dict[Path, Span] = {real_path(path): Span(head.source(), 0, 0)}
        parts = []
        for mention in _not_too_many(head_of(head).scalars("include")):
            path = self.folder / mention.text.replace("\\", "/")
            if not mention.text or not self.stays_inside(path, mention):
                continue
            if not self.exists(path):
                nearby = module_files(path.parent).values()
                hint = did_you_mean(path.name, [file.name for file in nearby])
                self.report.add(MISSING_FILE.at(mention.span, f"there is no file `{mention.text}`", hint))
            elif first := seen.get(real_path(path)):
                message = f"`{mention.text}` is part of the game already"
                self.report.add(DUPLICATE.at(mention.span, message, related=[(first, "from here")]))
            elif part := self.read(path):
                seen[real_path(path)] = mention.span
                self.game_paths[path] = part
                parts.append(part)
        return head, tuple(parts)

    def module_files(self, wanted: abc.Sequence[str | Path]) -> tuple[RulesFile, ...]:
        """A file that is asked for by path stands in for a module of its name in `all` and in `requires`."""
        for path in sorted({self.find(module) for module in wanted if module != "all"}):
            if path not in self.own_modules.values() or self.stays_inside(path, None):
                self.load(path)
        if "all" in wanted:
            for name, path in self.own_modules.items():
                if name not in self.names and self.stays_inside(path, None):
                    self.load(path, for_all=True)
        done: set[Path] = set()
        while waiting := sorted(self.modules.keys() - done):
            done.update(waiting)
            for key in waiting:
                path, _, head = self.modules[key]
                for needed in _not_too_many(mentions(head, "requires")):
                    self.require(needed, path.parent)
        by_name = sorted(self.modules.values(), key=lambda found: (found[2].text("module").lower(), found[1].name))
        return tuple(file for _, file, _ in by_name)

    def sheets(self) -> tuple[RulesFile, ...]:
        """The CSV files that the files read so far name."""
        found: dict[str, RulesFile] = {}
        for owner, file in [*self.game_paths.items(), *(module[:2] for module in self.modules.values())]:
            for mention in _not_too_many(list(sheet_mentions(head_of(file))) if may_name_a_sheet(file) else []):
                path, name = owner.parent / mention.text.replace("\\", "/"), sheet_name(mention)
                if name in found or not self.stays_inside(path, mention, owner.parent):
                    continue
                if not self.exists(path):
                    hint = did_you_mean(path.name, [each.name for each in path.parent.glob("*.[ct]sv")])
                    self.report.add(MISSING_FILE.at(mention.span, f"there is no file `{mention.text}`", hint))
                elif sheet := self.read(path):
                    found[name] = RulesFile(name, sheet.text)
        return tuple(found[name] for name in sorted(found))

    def find(self, module: str | Path) -> Path:
        if isinstance(module, str) and module.lower() in self.own_modules:
            return self.own_modules[module.lower()]
        path = Path(module)
        if self.exists(path):
            return path
        if path.suffix or len(path.parts) > 1:
            hint = did_you_mean(path.name, [file.name for file in module_files(path.parent).values()])
            raise UsageError(f"there is no module file `{module}`" + (f"; {hint}" if hint else ""))
        nearby = module_files(Path()).get(str(module).lower())
        known = f"it has: {', '.join(self.own_modules)}" if self.own_modules else "give the path of a module's file"
        hint = f"did you mean the file `{nearby}`?" if nearby else did_you_mean(str(module), self.own_modules) or known
        raise UsageError(f"{real_path(self.folder).name} has no module `{module}`; {hint}")

    def load(self, path: Path, *, for_all: bool = False) -> None:
        if real_path(path) in self.modules or (file := self.read(path)) is None:
            return
        head = head_of(file)
        info = module_info(head)
        if not for_all or (info.in_all and info.name not in self.names and "scenarios" not in head.entries):
            self.modules[real_path(path)] = path, file, head
            self.names.add(info.name or path.stem.lower())

    def require(self, needed: Scalar, beside: Path) -> None:
        name = needed.text.lower()
        if name in self.names:
            return
        unsaved = {path.stem.lower(): path for path in self.overlay if path.parent == real_path(beside)}
        nearby = unsaved | module_files(beside)
        if name in nearby and name in self.own_modules and not self.is_module(nearby[name], beside):
            del nearby[name]
        if path := nearby.get(name) or self.own_modules.get(name):
            if self.stays_inside(path, needed, beside):
                self.load(path)
        else:
            hint = did_you_mean(name, [*nearby, *self.own_modules]) or f"put `{name}.yaml` beside this file"
            self.report.add(MISSING_MODULE.at(needed.span, f"the module `{needed.text}` can't be found", hint))

    def is_module(self, path: Path, beside: Path) -> bool:
        """A scenario file may share the name of the module that it tests."""
        file = self.read(path) if is_within(path, self.folder, beside) else None
        return file is None or "scenarios" not in head_of(file).entries
