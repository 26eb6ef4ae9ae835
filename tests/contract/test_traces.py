"""The same rules, seed and moves give the game that they gave in a release."""

import json
from itertools import zip_longest

import pytest
from probes import differences, frozen, label
from probes.playing import trace


@pytest.mark.parametrize("options", [{}, {"log": True, "invariants": True}], ids=["plain", "logged"])
@pytest.mark.parametrize("file", frozen("traces/*.jsonl"), ids=label)
def test_a_seeded_game_goes_as_it_did(file, options):
    case, *entries = map(json.loads, file.read_text(encoding="utf-8").splitlines())
    for line, (old, new) in enumerate(zip_longest(entries, trace(**case, **options)), 2):
        assert list(differences(old, new)) == [], f"{file}:{line}"
