"""A syntax error names the few things that may be missing, and suggests only what is likely."""

import pytest

from riad import RulesError
from riad.diagnostics import did_you_mean
from riad.reading import Scalar
from riad.syntax.parser import parse_rules, parse_steps
from tiny import blamed, fault

HOOKS = [
    "modify price when n > 1 add 1 apple and any 2 of fruit at least ( n + 1 ) . x",
    "substitute [ pear ] for apple in turn when can pay 1 apple to me",
    "allow paying 1 apple + 1 pear for turn do choose card from row sorted by it . rank , move card to row",
    "after turn do with chance 1 in 4 do either draw 1 from deck to row or may repeat up to 2 times go ( 1 )",
]


def refusal(parse, text):
    with pytest.raises(RulesError) as caught:
        parse(Scalar.standalone(text, "rule"))
    return caught.value.diagnostics[0]


@pytest.mark.parametrize("hook", HOOKS)
def test_few_choices_are_listed_wherever_a_rule_goes_wrong(hook):
    words = hook.split()
    for end in range(1, len(words) + 1):
        message = refusal(parse_rules, " ".join(words[:end]) + ' "a" "b"').message
        assert message.partition(", but found")[0].count(", ") <= 3, message


@pytest.mark.parametrize(
    ("parse", "text", "expected"),
    [
        (parse_steps, "if n apples pears then go", "`then` or an indented block"),
        (parse_steps, "shuffle deck 2", "`,` or the end of the line"),
        (parse_steps, "with chance 1 5 do go", "an operator such as + or `in`"),
        (parse_rules, "substitute pear 2", "`for`"),
        (parse_rules, "modify price plus 1", "a change such as `add 1` or `when`"),
    ],
)
def test_the_missing_word_is_among_them(parse, text, expected):
    assert refusal(parse, text).message.startswith(f"expected {expected}, but")


@pytest.mark.parametrize(
    ("steps", "word"),
    [
        ("shuffle the deck", "the"),
        ("move the ace to row", "the"),
        ("choose a card from the row", "a"),
        ("let x = players with the lowest it.points", "the"),
    ],
)
def test_an_article_is_to_be_left_out(steps, word):
    found = fault(steps)
    assert (found.span.text, found.hint) == (word, "leave it out")


def test_the_is_no_misspelt_step():
    assert refusal(parse_steps, "the player gains 1 apple").hint == ""


def test_lowest_is_shown_in_its_place():
    found = fault("let x = lowest(players)", "values: {slot: 1}")
    assert blamed(found) == ("unknown-name", "lowest") and "`players with lowest it.points`" in found.hint


def test_a_step_that_starts_with_a_value_in_brackets_is_sent_to_let():
    assert "`let`" in refusal(parse_steps, "(if a then b else c).reward").hint


@pytest.mark.parametrize(
    ("word", "name"), [("lowest", "slot"), ("lowest", "last"), ("the", "either"), ("more", "order"), ("the", "tie")]
)
def test_another_word_is_not_suggested(word, name):
    assert did_you_mean(word, [name]) == ""


@pytest.mark.parametrize(
    ("word", "name"),
    [("ot", "to"), ("crads", "cards"), ("proffesional", "professional"), ("price", "gate_price"), ("simu", "simulate")],
)
def test_a_likely_word_is(word, name):
    assert did_you_mean(word, [name, "other"]) == f"did you mean `{name}`?"
