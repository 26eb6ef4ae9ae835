"""The first error is at the slip, wherever the parser or the checker first stumbled."""

import pytest

from riad import RulesError
from tiny import rules_of


def errors(steps, sections=""):
    with pytest.raises(RulesError) as raised:
        rules_of(steps, sections)
    return raised.value.diagnostics


def told(fault):
    return fault.code, fault.span.text, fault.hint


def test_a_misspelt_declaration_is_blamed_in_place_of_its_uses():
    [fault] = errors("gain basket apples\ngain basket pears", "values: {baskte: 2}")
    assert told(fault) == ("misspelt-name", "baskte", "did you mean `basket`?")
    assert [span.text for span, _ in fault.related] == ["basket", "basket"]


def test_a_misspelt_use_is_blamed_though_the_declaration_has_no_other():
    [fault] = errors("gain baskte apples", "values: {basket: 2}")
    assert told(fault) == ("unknown-name", "baskte", "did you mean `basket`?")


@pytest.mark.parametrize(("declared", "used"), [("card_rnak", "card_rank"), ("card_rank", "card_rnak")])
def test_of_two_lone_spellings_the_one_with_an_unheard_of_part_is_the_slip(declared, used):
    [fault] = errors(f"gain {used} apples", f"values: {{{declared}: 2}}")
    assert told(fault)[1:] == ("card_rnak", "did you mean `card_rank`?")


def test_faults_that_the_slip_does_not_explain_stay():
    found = errors("gain basket apples\ngain basket pears\nshuffle nowhere", "values: {baskte: 2}")
    assert [each.span.text for each in found] == ["baskte", "nowhere"]


def test_a_like_word_in_prose_is_not_blamed():
    found = errors("gain basket apples\ngain basket pears", "about: A casket of fruit.")
    assert [each.span.text for each in found] == ["basket", "basket"]


def test_a_constant_that_suits_none_of_its_uses_is_blamed():
    [fault] = errors("gain basket apples\ngain basket pears", "values:\n  basket: true")
    assert told(fault)[:2] == ("wrong-type", "true")
    [fault] = errors("if rich then gain rich apples\nif rich then nothing", "values:\n  rich: true\n  x: not rich")
    assert told(fault)[:2] == ("wrong-type", "rich")


def test_a_declaration_that_slid_into_the_block_above_is_blamed():
    found = errors("gain basket apples", "values:\n  other: |\n    1\n    basket: 2\n")
    assert [told(each) for each in found] == [("indent", "basket", "indent it by 2 spaces")]


@pytest.mark.parametrize(
    ("steps", "slip", "word"),
    [
        ("gain 1 apple aand 2 pears", "aand", "and"),
        ('gain 1 apple ffor "luck"', "ffor", "for"),
        ("repeat 2 times wth chance 1 in 2 do nothing", "wth", "with"),
        ("if noot in_box(jack) then nothing", "noot", "not"),
        ("let extra = 1\ngain extra apples\nlet mroe = 2\ngain more pears, gain more plums", "mroe", "more"),
    ],
)
def test_a_misspelt_keyword_or_local_name(steps, slip, word):
    assert told(errors(steps)[0])[1:] == (slip, f"did you mean `{word}`?")


@pytest.mark.parametrize(
    ("steps", "word"),
    [
        ("gain 1 apple\n  lose 1 pear\nshuffle deck", "lose"),
        ("if true\n  gain 1 apple\nlose 1 pear\n  shuffle deck\n  shuffle row", "lose"),
        ("if true\nlose 1 pear", "lose"),
        ("if true\n   lose 1 pear\n  shuffle deck", "lose"),
    ],
)
def test_a_wrong_indent_is_blamed_on_its_own_line(steps, word):
    assert told(errors(steps)[0])[:2] == ("indentation", word)


def test_a_bracket_that_closes_nothing():
    assert errors("gain basket apples", "values: {basket: 1 + 2)}")[0].message == "this `)` closes nothing"


def test_a_name_of_other_kinds_is_answered_with_those_that_would_do():
    (found,) = errors("nothing", "enums: {dye: [red]}\nstate: {favourite: {type: fruit, start: red}}")
    assert (found.message, found.hint) == ("there is no fruit `red`", "there are: apple, pear, plum")


@pytest.mark.parametrize(
    ("steps", "hint"),
    [("gain 2 n", "add 1 to my n"), ("choose red from row, choose colour where it is red", "`colour.red`")],
)
def test_a_wrong_type_comes_with_what_to_write(steps, hint):
    assert hint in errors(steps)[0].hint
