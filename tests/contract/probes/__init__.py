"""What a user can observe of Riad. freeze.py runs these on a release, and the tests run them on today's code."""

from pathlib import Path

CONTRACT = Path(__file__).resolve().parents[1]
GAMES = CONTRACT / "games"
RELEASES = CONTRACT / "releases"
STEADY_BOT = f"{CONTRACT / 'probes' / 'steady_bot.py'}:Steady"


def frozen(pattern):
    """The files of every release that match."""
    files = sorted(RELEASES.glob(f"*/{pattern}"))
    assert files, f"no release has {pattern}"
    return files


def label(path):
    return path.relative_to(RELEASES).as_posix().removesuffix(".gz").rpartition(".")[0]


def differences(old, new, path=""):
    """Where JSON data no longer holds what it did. Further keys are no difference."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            yield from differences(value, new[key], f"{path}.{key}") if key in new else [f"{path}.{key} is gone"]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{path}[{index}]")
    elif old != new or type(old) is not type(new):
        yield f"{path} was {old!r}, and is {new!r}"
