"""Where Riad's own data and its cache are."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def grammar_dir() -> Path:
    """The folder with the grammar, the schemas and the library."""
    return _data_root() / "grammar"


def rulesets_dir() -> Path:
    """The folder with the shipped games."""
    return _data_root() / "rulesets"


def cache_dir() -> Path:
    """The folder for what can be worked out again: RIAD_CACHE_DIR, or the user's cache. It may not exist yet."""
    if chosen := os.environ.get("RIAD_CACHE_DIR"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_cache_path("riad", appauthor=False)


def _data_root() -> Path:
    """The checkout that this code runs from, so that edits act at once; otherwise the installed package."""
    checkout = _PACKAGE.parent.parent
    if _PACKAGE.parent.name == "interpreter" and (checkout / "pyproject.toml").is_file():
        return checkout
    return _PACKAGE
