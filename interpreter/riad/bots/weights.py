"""What a bot has learned, and the file that holds a population of such."""

from __future__ import annotations

import io
import json
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from hashlib import blake2b
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import NDArray

from riad.bots.bindings import HIDDEN
from riad.diagnostics import UsageError

FORMAT = 1
_LARGEST_PART = 1 << 26  # bytes, unpacked
_LARGEST_STEP = 127


@dataclass(frozen=True)
class Facts:
    """`spread` is the usual size of a final lead, in points. Training is counted in `work`, as in docs/bots.md."""

    spread: float = 1.0
    by_points: bool = True  # whether the winners have always had the most points
    usual_decisions: int = 1000  # in the longest sort of game that it has practised
    work: int = 0
    games: int = 0


@dataclass(frozen=True, eq=False)
class Weights:
    """A row of the net belongs to a counter, a view and a rung, which `keys` gives; the counter by its place in
    `names`. The row is its `steps` times its `scales`. `known` has the fingerprints of the rules that it has practised.
    """

    facts: Facts = field(default_factory=Facts)
    names: tuple[str, ...] = ()
    keys: NDArray[np.int32] = field(default_factory=lambda: np.zeros((0, 3), np.int32))
    steps: NDArray[np.int8] = field(default_factory=lambda: np.zeros((0, HIDDEN), np.int8))
    scales: NDArray[np.int16] = field(default_factory=lambda: np.zeros(0, np.int16))
    outputs: NDArray[np.float32] = field(default_factory=lambda: np.zeros((3, HIDDEN), np.float32))
    known: NDArray[np.uint32] = field(default_factory=lambda: np.zeros(0, np.uint32))

    @property
    def rows(self) -> NDArray[np.int16]:
        return self.steps * self.scales[:, None]

    @cached_property
    def name(self) -> str:
        """Stands for all that it holds."""
        return blake2b(b"".join(self._parts().values()), digest_size=8).hexdigest()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Weights) and self.name == other.name

    def __hash__(self) -> int:
        return hash(self.name)

    def _parts(self) -> dict[str, bytes]:
        head = json.dumps({"format": FORMAT, "facts": asdict(self.facts), "names": self.names})
        arrays = {name: getattr(self, name).astype(type_).tobytes() for name, (type_, _) in _ARRAYS.items()}
        return {"head.json": head.encode(), **arrays}


_ARRAYS: dict[str, tuple[str, tuple[int, ...]]] = {
    "keys": ("<i4", (-1, 3)),
    "steps": ("i1", (-1, HIDDEN)),
    "scales": ("<i2", (-1,)),
    "outputs": ("<f4", (3, HIDDEN)),
    "known": ("<u4", (-1,)),
}


def in_steps(rows: NDArray[np.int16]) -> tuple[NDArray[np.int8], NDArray[np.int16]]:
    """A byte for each weight, and a scale for each row."""
    wide = rows.astype(np.int32)
    scales = np.maximum(1, -(-np.abs(wide).max(axis=1, initial=0) // _LARGEST_STEP))[:, None]
    return ((2 * wide + scales) // (2 * scales)).astype(np.int8), scales[:, 0].astype(np.int16)


def name_of(members: Sequence[Weights]) -> str:
    return blake2b(" ".join(each.name for each in members).encode(), digest_size=4).hexdigest()


def packed(members: Sequence[Weights]) -> bytes:
    """A zip archive with a folder for each member."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for number, member in enumerate(members):
            for name, content in member._parts().items():
                archive.writestr(zipfile.ZipInfo(f"{number}/{name}"), content, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def read_population(path: str | PathLike[str]) -> list[Weights]:
    """Raises UsageError for a file that `riad train` didn't write."""
    try:
        return unpacked(path)
    except OSError as error:
        raise UsageError(f"`{path}` can't be read: {error.strerror or error}") from None
    except (ValueError, TypeError, KeyError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error):
        raise UsageError(f"`{path}` is damaged, or isn't a file of bots that `riad train` wrote") from None


def unpacked(file: str | PathLike[str] | io.BytesIO) -> list[Weights]:
    with zipfile.ZipFile(file) as archive:
        count = sum(name.endswith("/head.json") for name in archive.namelist())
        if not count or sum(part.file_size for part in archive.infolist()) > count * _LARGEST_PART:
            raise ValueError("no population")
        return [_member(archive, number) for number in range(count)]


def _member(archive: zipfile.ZipFile, number: int) -> Weights:
    head = json.loads(archive.read(f"{number}/head.json"))
    if head["format"] > FORMAT:
        raise UsageError(f"`{archive.filename}` was written by a later release of Riad")
    arrays: dict[str, Any] = {
        name: np.frombuffer(archive.read(f"{number}/{name}"), type_).reshape(shape)
        for name, (type_, shape) in _ARRAYS.items()
    }
    facts = Facts(**{name: type(getattr(Facts, name))(value) for name, value in dict(head["facts"]).items()})
    found = Weights(facts, tuple(map(str, head["names"])), **arrays)
    if not (
        len(found.keys) == len(found.steps) == len(found.scales)
        and found.keys.min(initial=0) >= 0
        and found.keys[:, 0].max(initial=-1) < len(found.names)
        and (np.abs(found.outputs) < 1e3).all()
        and 1e-3 < facts.spread < 1e18
        and 0 < facts.usual_decisions < 1 << 32
        and all(0 <= count < 1 << 62 for count in (facts.work, facts.games))
    ):
        raise ValueError("its parts disagree")
    return found
