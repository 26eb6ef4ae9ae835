"""The fit and its cache, and the guess that saves redealing."""

import pytest

from riad.bots import fitting, lineup
from riad.locations import cache_dir
from tiny import rules_of

STEPS = """
    repeat 2 times for each player do either gain 1 apple or gain 1 point
    for each player do gain my apples * 2 points
"""


@pytest.fixture(autouse=True)
def _short_fits(monkeypatch, tmp_path):
    monkeypatch.setattr(fitting, "_GAMES", range(8, 31))
    monkeypatch.setenv("RIAD_CACHE_DIR", str(tmp_path))


def fit(rules, **options):
    """The weights, and how many games were played for them."""
    calls = []
    return lineup(rules, progress=lambda *call: calls.append(call), **options).weights, len(calls)


def test_a_fit_is_kept_and_depends_on_the_seed_and_the_rules():
    weights, games = fit(rules_of(STEPS))
    assert games and fit(rules_of(STEPS)) == (weights, 0)
    assert fit(rules_of(STEPS), fit=1)[0] != weights
    assert fit(rules_of(STEPS.replace("* 2", "* 3")))[0] != weights


@pytest.mark.parametrize("damage", [lambda text: text[:40], lambda text: text.replace(b"0.", b"9."), lambda _: b"[]"])
def test_a_damaged_cache_is_fitted_again(damage):
    weights, games = fit(rules_of(STEPS))
    (file,) = (cache_dir() / "fits").iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert fit(rules_of(STEPS)) == (weights, games)


def test_a_cache_that_cannot_be_written_does_no_harm(tmp_path):
    (tmp_path / "fits").write_text("in the way")
    assert fit(rules_of(STEPS))[0]


def test_the_number_of_jobs_changes_nothing(monkeypatch, tmp_path):
    monkeypatch.setattr(fitting, "_DECISIONS", 100)
    alone = fit(rules_of(STEPS), jobs=1)
    monkeypatch.setenv("RIAD_CACHE_DIR", str(tmp_path / "other"))
    assert fit(rules_of(STEPS), jobs=2) == alone


def test_a_fit_learns_what_only_a_variant_has():
    variant = rules_of(STEPS.replace("apple", "plum"))
    assert "stock of plum" not in fit(rules_of(STEPS))[0]
    assert {"stock of apple", "stock of plum"} <= fit(rules_of(STEPS), variants=[variant])[0].keys()


def test_random_needs_no_fit():
    assert lineup(rules_of(STEPS), "random").weights is None


def test_rules_that_always_fail_still_give_a_bot():
    rules = rules_of("either nothing or gain 1 pear\ngain (1 / n rounded down) points")
    assert len(lineup(rules).bots(rules)) == 2
