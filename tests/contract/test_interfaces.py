"""Every name that a release offered is still there."""

import pytest
from probes import frozen, label, names
from probes.surfaces import SURFACES


def check_still_true(file, facts):
    gone = sorted(set(file.read_text(encoding="utf-8").splitlines()) - set(facts))
    if gone:
        pytest.fail("\n  ".join([f"Of {label(file)}, these have gone or changed:", *gone]), pytrace=False)


@pytest.mark.parametrize("file", frozen("*.txt"), ids=label)
def test_what_a_release_offered_is_still_offered(file):
    check_still_true(file, SURFACES[file.stem]())


@pytest.mark.parametrize("file", frozen("names/*.txt"), ids=label)
def test_a_shipped_ruleset_keeps_its_hooks_and_paths(file):
    game, *modules = file.stem.split("+")
    check_still_true(file, names.facts(game, modules))
