"""Marks whose paths start at `patch` or `extend`."""

import pytest

from tiny import blamed, fault, rules_of

GAME = "values: {low: 1, high: 2, pair: [1, 2]}"
CHANGES = """
patch: {values.low: 3, components.card.*.rank: 9}
extend: {values.pair: [3]}
with:
  other:
    patch: {values.high: 4}
"""
RANKS = {f"components.card.{card}.rank" for card in ("jack", "queen", "king", "ace")}


def marked(module):
    rules = rules_of("nothing", GAME, modules={"mine": module, "other": "title: Other"})
    return {mark.path for mark in rules.composition.marks if (mark.sort, mark.note) == ("assumed", "Pictured.")}


@pytest.mark.parametrize(
    ("path", "paths"),
    [
        ("patch", {"values.low", *RANKS}),
        ("patch.values.low", {"values.low"}),
        ("patch.components", RANKS),
        ("patch.components.card.ace", {"components.card.ace.rank"}),
        ("extend", {"values.pair.is.3"}),
    ],
)
def test_the_changes_are_marked(path, paths):
    assert marked(f"assumed: {{{path}: Pictured.}}{CHANGES}") == paths


def test_a_with_part_marks_its_own_patch():
    assert marked(CHANGES + "    assumed: {patch: Pictured.}") == {"values.high"}


@pytest.mark.parametrize(
    ("module", "word", "words"),
    [
        ("assumed: {patch: Pictured.}", "patch", "nothing under `patch`"),
        ("assumed: {patch.values.high: Pictured.}\npatch: {values.low: 3}", "values", "doesn't name `values.high`"),
        ("assumed: {with.other: Pictured.}" + CHANGES, "with", "can't lead into `with`"),
        ("assumed: {patch: Pictured.}\npatch: {values.lwo: 3}", "lwo", "has no `lwo`"),
    ],
)
def test_a_mark_that_covers_nothing_says_why(module, word, words):
    found = fault("nothing", GAME, modules={"mine": module, "other": "title: Other"})
    assert blamed(found) == ("bad-path", word) and words in found.message
