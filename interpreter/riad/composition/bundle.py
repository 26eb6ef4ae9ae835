"""All the text of a game's rules, so that they can be composed again with no files at hand."""

from __future__ import annotations

from dataclasses import dataclass

from riad.diagnostics import SourceFile, UsageError
from riad.reading import source_from_text


@dataclass(frozen=True)
class RulesFile:
    """A file's text, under the name that messages show."""

    name: str
    text: str

    def source(self) -> SourceFile:
        return source_from_text(self.name, self.text)


@dataclass(frozen=True)
class Bundle:
    """Equal bundles compose alike. `available` names the modules that could have been loaded, for spelling hints."""

    game: RulesFile
    parts: tuple[RulesFile, ...] = ()
    modules: tuple[RulesFile, ...] = ()
    library: RulesFile | None = None
    settings: tuple[tuple[str, str], ...] = ()
    available: tuple[str, ...] = ()
    sheets: tuple[RulesFile, ...] = ()  # CSV files

    @property
    def files(self) -> tuple[RulesFile, ...]:
        return (*([self.library] if self.library else []), self.game, *self.parts, *self.modules, *self.sheets)

    def to_data(self) -> dict[str, object]:
        """JSON-ready data."""
        return {
            "game": _file_data(self.game),
            "parts": [_file_data(file) for file in self.parts],
            "modules": [_file_data(file) for file in self.modules],
            "library": self.library and _file_data(self.library),
            "settings": [list(setting) for setting in self.settings],
            "available": list(self.available),
            "sheets": [_file_data(file) for file in self.sheets],
        }

    @classmethod
    def from_data(cls, data: object) -> Bundle:
        """The reverse of `to_data`. Raises UsageError for anything else."""
        match data:
            case {"game": game, "parts": [*parts], "modules": [*modules], "settings": [*settings], **rest}:
                library, names, sheets = rest.get("library"), rest.get("available", []), rest.get("sheets", [])
                if isinstance(sheets, list) and isinstance(names, list) and all(isinstance(n, str) for n in names):
                    files = tuple(map(_file, parts)), tuple(map(_file, modules)), _file(library) if library else None
                    return cls(
                        _file(game), *files, tuple(map(_setting, settings)), tuple(names), tuple(map(_file, sheets))
                    )
        raise UsageError(_DAMAGED)


_DAMAGED = "the saved rules are damaged"


def _file_data(file: RulesFile) -> dict[str, str]:
    return {"name": file.name, "text": file.text}


def _file(data: object) -> RulesFile:
    match data:
        case {"name": str(name), "text": str(text)}:
            return RulesFile(name, text)
    raise UsageError(_DAMAGED)


def _setting(data: object) -> tuple[str, str]:
    match data:
        case [str(path), str(value)]:
            return path, value
    raise UsageError(_DAMAGED)
