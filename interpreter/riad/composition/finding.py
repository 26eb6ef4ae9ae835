"""Which games and modules there are, and what sort a file is. Nothing here composes or checks rules."""

from __future__ import annotations

import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from riad.composition.bundle import RulesFile
from riad.composition.documents import head_of
from riad.composition.headers import ModuleInfo, module_info, option_defaults
from riad.diagnostics import RulesError, SourceFile, UsageError, did_you_mean
from riad.locations import rulesets_dir
from riad.reading import Mapping, read_source

GAME_FILE = "game.yaml"
PROJECT_FILE = "riad.yaml"
SUFFIXES = (".yaml", ".yml")
FileSort = Literal["game", "part", "module", "scenario"]
_TELLING_KEYS: tuple[tuple[str, FileSort], ...] = (("scenarios", "scenario"), ("module", "module"), ("players", "game"))


@dataclass(frozen=True)
class GameInfo:
    """The head of a game, with its options (each with its default, as written) and the modules in its folder."""

    name: str
    title: str
    about: str
    players: range
    folder: Path
    modules: tuple[ModuleInfo, ...]
    options: dict[str, str] = field(default_factory=dict, hash=False)


def catalogue() -> list[GameInfo]:
    """The shipped games, by name."""
    return [game_info(folder) for folder in shipped_games().values()]


def shipped_games() -> dict[str, Path]:
    return {file.parent.name: file.parent for file in sorted(rulesets_dir().glob(f"*/{GAME_FILE}"))}


def game_info(game: str | Path) -> GameInfo:
    folder = game_folder(game)
    head = peek(folder / GAME_FILE)
    name = head.text("game", folder.name).lower()
    counts = [head.mapping("players").text(bound, head.text("players")) for bound in ("min", "max")]
    fewest, most = (int(count) if count.isdecimal() and len(count) < 10 else 0 for count in counts)
    options = option_defaults(head)
    for part in head.scalars("include"):
        if is_within(folder / part.text, folder):
            options |= option_defaults(peek(folder / part.text))
    heads = [peek(path) for path in module_files(folder / "modules").values() if is_within(path, folder)]
    modules = tuple(module_info(module) for module in heads if module.text("module"))
    about = head.text("about").strip()
    return GameInfo(name, head.text("title") or name, about, range(fewest, most + 1), folder, modules, options)


def game_folder(game: str | Path) -> Path:
    """The folder of a game that is given as a folder, as its game.yaml, or by a shipped name."""
    path, shipped = Path(game), shipped_games()
    if is_file(path / GAME_FILE):
        return path
    if path.name == GAME_FILE and is_file(path):
        return path.parent
    if str(game).lower() in shipped:
        return shipped[str(game).lower()]
    if os.path.exists(path):  # noqa: PTH110 (Path.exists raises on a name that is too long)
        raise UsageError(f"`{game}` is not a game: a game is a folder with a {GAME_FILE} in it")
    hint = did_you_mean(str(game), shipped) or f"give a folder, or one of: {', '.join(shipped)}"
    raise UsageError(f"there is no game `{game}`; {hint}")


def home_game(path: str | Path, named: str | None = None) -> Path:
    """The folder of the game that a file belongs to: the one that it lies in, unless it names another.

    `named` stands in for the file's `game`.
    """
    named = peek(Path(path)).text("game").lower() if named is None else named
    for folder in Path(path).absolute().parents:
        if is_file(folder / GAME_FILE) and named in ("", peek(folder / GAME_FILE).text("game", named).lower()):
            return Path(shown_name(folder))
    if not named:
        raise UsageError(f"`{path}` names no `game`, and lies in no game's folder")
    if not named.replace("-", "_").isidentifier():  # a name, never a path
        raise UsageError(f"`{path}` is for `{named}`, which is not the name of a game")
    beside = Path(path).parent / named
    return beside if is_file(beside / GAME_FILE) else game_folder(named)


def file_sort(path: str | Path, text: str | None = None) -> FileSort:
    """What a file is meant to be. It goes by the keys at the margin, so a file with faults still has a sort."""
    path = Path(path)
    if path.name == GAME_FILE:
        return "game"
    keys = _top_keys(path, text)
    if sort := next((sort for key, sort in _TELLING_KEYS if key in keys), None):
        return sort
    if path.parent.name == "scenarios":
        return "scenario"
    return "module" if "game" in keys or path.parent.name == "modules" else "part"


def is_for_riad(path: Path, text: str | None = None) -> bool:
    """A folder, like an editor, also holds YAML files of other programs."""
    if path.suffix not in SUFFIXES:
        return False
    keys = {key.lower() for key in _top_keys(path, text)}
    if path.name in (PROJECT_FILE, GAME_FILE) or len(keys & {"format", "game", "module", "scenarios"}) > 1:
        return True
    path = real_path(path)
    game = next((folder for folder in path.parents if peek(folder / GAME_FILE).text("game")), None)
    if game is None:
        return False
    return "format" in keys or path.relative_to(game).parts[0] in ("modules", "scenarios") or path in included(game)


def included(game: Path, text: str | None = None) -> list[Path]:
    """The real paths of the files that a game's folder includes. `text` stands in for its game.yaml."""
    names = (name.text.replace("\\", "/") for name in peek(game / GAME_FILE, text).scalars("include"))
    return [real_path(game / name) for name in names if "\0" not in name]


def _top_keys(path: Path, text: str | None) -> set[str]:
    if text is None:
        text = ""
        with suppress(RulesError):
            text = read_source(path).text
    return set(peek(path, text).entries) or {line.partition(":")[0] for line in text.splitlines()}


def module_files(folder: Path) -> dict[str, Path]:
    """The YAML files of a folder, by the module name that each would have."""
    try:
        paths = sorted(folder.iterdir(), reverse=True)
    except OSError:
        return {}
    found = {path.stem.lower(): path for path in paths if path.suffix in SUFFIXES and not path.name.startswith(".")}
    return dict(sorted(found.items()))


def peek(path: Path, text: str | None = None) -> Mapping:
    """A file's top mapping; an empty one if it has faults, which composing will report."""
    try:
        source = read_source(path, shown_name(path)) if text is None else SourceFile(shown_name(path), text)
    except RulesError:
        source = SourceFile(str(path), "")
    return head_of(RulesFile(source.name, source.text))


def shown_name(path: Path) -> str:
    """The path as messages show it: from the working folder, if it lies there."""
    with suppress(ValueError, OSError):
        return str(path.relative_to(Path.cwd()))
    return str(path)


def real_path(path: str | Path) -> Path:
    return Path(os.path.realpath(path))  # Path.resolve raises on a loop of links


def is_within(path: Path, *folders: Path) -> bool:
    """Whether the path stays in one of the folders when its links are followed."""
    return "\0" not in str(path) and any(real_path(path).is_relative_to(real_path(folder)) for folder in folders)


def is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 (Path.is_file raises on a name that is too long)
