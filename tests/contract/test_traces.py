"""The same rules, seed and moves give the game that they gave in a release."""

import json
from functools import cache
from itertools import zip_longest
from pathlib import Path

import pytest
from probes import differences, frozen, label
from probes.playing import trace


@cache
def texts_of(game):
    files = (Path(__file__).parent / "games" / game).rglob("*.yaml")
    return " ".join(file.read_text(encoding="utf-8") for file in files)


@pytest.mark.parametrize("options", [{}, {"log": True, "invariants": True}], ids=["plain", "logged"])
@pytest.mark.parametrize("file", frozen("traces/*.jsonl"), ids=label)
def test_a_seeded_game_goes_as_it_did(file, options):
    case, *entries = map(json.loads, file.read_text(encoding="utf-8").splitlines())
    written = texts_of(case["game"])
    for line, (old, new) in enumerate(zip_longest(entries, trace(**case, **options)), 2):
        for asked in (old, old.get("view", {})) if old else ():
            if asked.get("prompt") and asked["prompt"] not in written:  # Riad's own words may change
                del asked["prompt"]
        assert list(differences(old, new)) == [], f"{file}:{line}"
