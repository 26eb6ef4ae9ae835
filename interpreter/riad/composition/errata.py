"""The mistakes that a game or module says it has mended. They change no rule, and only old saved games need them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from riad.composition.layers import Layer
from riad.composition.paths import Finder, Path, Pattern, is_like, parse_path
from riad.diagnostics import Report, RulesError


@dataclass(frozen=True)
class Erratum:
    """`keys` lead to the steps that changed."""

    keys: Path
    words: str


def errata_in(layer: Layer, finder: Finder, report: Report) -> Iterator[Erratum]:
    """Call it before any module has changed the tree, since a patch or a removal may take a path away."""
    written = layer.body.mapping("errata")
    for name, key in written.keys.items():
        try:
            pattern = parse_path(key)
            if not any(_lies_in(pattern, entry) for entry in layer.author.dropped):
                words = " ".join(written.text(name).split())
                yield from (Erratum(keys, words) for keys in finder.resolve(pattern, layer.author.origin))
        except RulesError as error:
            report.add(*(replace(each, message=f"in `errata`: {each.message}") for each in error.diagnostics))


def _lies_in(pattern: Pattern, entry: Pattern) -> bool:
    return all(is_like(other.text.lower(), own.text) for own, other in zip(pattern, entry, strict=False))
