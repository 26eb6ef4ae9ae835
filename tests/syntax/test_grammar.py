"""How text is read: words, precedence, layout, and the errors for what can't be."""

import json
from hashlib import sha256

import pytest

from riad import RulesError
from riad.reading import Scalar
from riad.syntax import tree
from riad.syntax.parser import TABLES, parse_expression, parse_rules, parse_steps
from tiny import blamed, fault, faults, start


def refusal(parse, text):
    with pytest.raises(RulesError) as caught:
        parse(Scalar.standalone(text, "rule"))
    (only,) = caught.value.diagnostics
    return only


@pytest.mark.parametrize(
    ("steps", "said"),
    [
        ('say "a", say "b"', "ab"),
        ('if false then say "a", say "b"', ""),
        ('(if false then say "a"), say "b"', "b"),
        ('if true then if false then say "a" else say "b"', "b"),
        ('if false then if true then say "a"\nelse say "b"', "b"),
        ('if false then say "a"\nelse if false then say "b"\nelse say "c"', "c"),
        ('if true\n  if false\n    say "a"\nelse\n  say "b"\nsay "c"', "c"),
        ('if true\n  if false\n    say "a"\n  else\n    say "b"', "b"),
        ('repeat 2 times\n  say "a"  # one\n\n# a comment at the margin\n  say "b"', "abab"),
        ('let x = max(1,\n2)\nsay "{x}"', "2"),
        ('say "a",\n  say "b"', "ab"),
        ('if true and\n    false\n  say "a"\nsay "b"', "b"),
        ('if true\n    and false\n  say "a"\nsay "b"', "b"),
        ('SAY "Case Is Kept {N + 1}"', "Case Is Kept 1"),
        ("say 'a \"b\" #1'", 'a "b" #1'),
        ("say \u201c{3\u00a0\u2013 1}\u201d", "2"),
        ('let order = 1, let android = 2, let top = 3, let times = 4\nsay "{order + android + top + times}"', "10"),
        ('let gr\u00f6\u00dfe = 2\nsay "{Gr\u00f6\u00dfe}"', "2"),
        ('say "{010}"', "10"),
    ],
)
def test_layout_and_words(steps, said):
    assert "".join(start(steps).said) == said


def test_do_after_times_and_is_before_in_may_be_written():
    steps = "repeat 2 times do gain 1 apple\nif 1 is in [1] and 2 is not in [1] then gain 1 pear"
    assert start(steps).fruit() == (2, 1, 0)


def test_either_takes_its_branches_on_one_line_or_several():
    for steps in ('either "a" say "1" or "b" say "2"', 'either "a"\n  say "1"\nor "b"\n  say "2"'):
        assert start(steps).play("b").said == ["2"]


def test_a_keyword_inside_a_name_does_not_split_it():
    amount = parse_expression(Scalar.standalone("gems orange", "rule"))
    assert isinstance(amount, tree.AmountOf) and amount.unit.span.text == "orange"


@pytest.mark.parametrize(("condition", "word"), [("n orange", "orange"), ("n 3", "3"), ("my apples 3", "3")])
def test_a_missing_operator_is_named(condition, word):
    found = fault("turn", f"choices: {{turn: {{options: {{go: {{when: {condition}, do: nothing}}}}}}}}")
    assert blamed(found) == ("syntax", word)
    assert "expected an operator such as >=" in found.message


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ("if a && b then c", "&", "write `and`"),
        ("if !a then c", "!", "write `not`"),
        ("a; b", ";", "comma"),
        ("if a = 1 then b", "=", "compare with `is`"),
        ('say "a', '"', "never closed"),
        ("gain max(1, 2 apples", "(", "never closed"),
        ("gian 1 apple", "gian", "did you mean `gain`"),
        ("if a thn b", "thn", "did you mean `then`"),
        ("gain 1 apple gain 1 pear", "gain", "comma"),
        ("gain 1 \u20ac", "\u20ac", "euro sign"),
        ("a\nelse b", "e", "no `if`"),
        ("a\nor b", "b", "no `either`"),
        ("if a\n    b\n  c", "c", "line up"),
        ("move a", "", "`to`"),
        ("", "", "empty"),
        ('say "{1 +}"', "", "expected a value"),
    ],
)
def test_a_syntax_error_speaks_plainly(text, place, words):
    found = refusal(parse_steps, text)
    assert found.span.text == place
    assert words in f"{found.message} {found.hint}"
    assert "_" not in found.message and "$" not in found.message


def test_a_step_is_no_hook():
    assert "a hook" in refusal(parse_rules, "gain 1 apple").message


@pytest.mark.parametrize(
    "written",
    [
        "|\n    gain 1 pear\n    gain 1 plum\n    gain 1 aple",
        ">\n    gain 1 pear,\n    gain 1 plum,\n    gain 1 aple",
        '"say \\"\\u00e9\\", gain 1 aple"',
        "'say ''a'', gain 1 aple'",
        "gain 1 pear,\n    gain 1 aple",
        'say "{1 aple}"',
    ],
)
def test_the_caret_is_under_the_word_in_every_style_of_yaml(written):
    found = fault("go", f"procedures:\n  go: {written}\n")
    assert blamed(found) == ("unknown-name", "aple") and "`apple`" in found.hint


def test_one_run_reports_every_independent_fault():
    sections = """
        values: {a: 1 +, b: nonesuch}
        procedures:
          go: |
            let x = missing
            gain x apples
            gain 1 aple
    """
    assert [found.span.text for found in faults("go", sections)] == ["", "nonesuch", "missing", "aple"]


def test_the_shipped_tables_are_those_of_the_grammar():
    grammar = sha256(TABLES.with_name("rules.lark").read_bytes()).hexdigest()
    assert json.loads(TABLES.read_bytes())["grammar"] == grammar, "run `python tools/parser_tables.py`"
