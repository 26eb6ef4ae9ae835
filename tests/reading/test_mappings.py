"""A mapping where text is needed is told to take quotes only if they would help."""

import pytest

from tiny import fault


@pytest.mark.parametrize(
    ("sections", "words"),
    [
        ("components: {card: {ten: {rank: {apple: 1, pear: 2}}}}", "`1 apple and 2 pear`"),
        ("components:\n  card:\n    ten:\n      rank:\n        apple: 1", "`1 apple`"),
        ("values: {size: {is: {2: 5, 3: 4}}}", "`tables`"),
        ("state: {x: {type: number, per: {player, colour}}}", "`[player, colour]`"),
        ("procedures: {go: {do: {gain: 1 apple}}}", "no braces or colons"),
        ("zones: {box: {of: {kind: card}}}", ""),
        ("title: {en: Ash, de: Esche}", ""),
        ("values:\n  x: {is: 1} + 2", "inside the braces"),
    ],
)
def test_a_real_mapping_is_not_told_to_take_quotes(sections, words):
    hint = fault("nothing", sections).hint
    assert words in hint and "quotes" not in hint


@pytest.mark.parametrize("sections", ["title: {me}", "title: {me} wins", "about:\n  Note: all is well"])
def test_text_that_looks_like_one_is(sections):
    assert "in quotes" in fault("nothing", sections).hint
