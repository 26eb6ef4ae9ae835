import random

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from riad.diagnostics import Report, SourceFile
from riad.diagnostics.render import render
from riad.reading import check_schema, parse_yaml, parser, plain_data


@pytest.fixture(params=["fastest", "pure Python"])
def loader(request, monkeypatch):
    if request.param == "pure Python":
        monkeypatch.setattr(parser, "LOADER", parser.PurePythonLoader)


def parsed(text, origin=""):
    report = Report()
    tree = parse_yaml(SourceFile("a.yaml", text), report, origin)
    assert report.diagnostics == []
    return tree


def faults(text):
    report = Report()
    parse_yaml(SourceFile("a.yaml", text), report)
    return report.diagnostics


def test_question_marks_and_tabs_in_text_are_text(loader):
    tree = parsed("a: {ask: Which one?, or: [this ?, that??]}\t\nb:\tone\ttwo \t# so\nc: 'x\t?'\n")
    assert plain_data(tree) == {"a": {"ask": "Which one?", "or": ["this ?", "that??"]}, "b": "one\ttwo", "c": "x\t?"}


def test_words_and_numbers_keep_their_spelling(loader):
    tree = parsed("on: gain\nanswer: no\n08: 010\n8: 1.10\nrate: 2:1\nday: 2001-01-01\n")
    assert plain_data(tree) == {
        "on": "gain",
        "answer": "no",
        "08": "010",
        "8": "1.10",
        "rate": "2:1",
        "day": "2001-01-01",
    }


def test_nulls_are_empty_text(loader):
    assert plain_data(parsed("a:\nb: ~\nc: null\nd: 'null'\n")) == {"a": "", "b": "", "c": "", "d": "null"}
    assert parsed("# nothing\n").text == ""


def test_every_scalar_has_the_origin():
    tree = parsed("a: [b]", "mine")
    assert (tree.keys["a"].origin, tree.entries["a"].items[0].origin) == ("mine", "mine")


def test_aliases_and_merges(loader):
    tree = parsed("a: &base {x: 1, y: 2}\nb: {<<: *base, y: 3}\nc: *base\n---\n")
    assert plain_data(tree) == {"a": {"x": "1", "y": "2"}, "b": {"x": "1", "y": "3"}, "c": {"x": "1", "y": "2"}}


@pytest.mark.parametrize(
    "text",
    [
        "a: one typo two",
        "ü😀: ö\na: 😀 typo",
        "a: one\n  two\n\n  and typo\n",
        "a: |\n  one\n    two\n  and typo\n",
        "a: |+ # a comment\n\n  one\n  typo\n\n",
        "a: >-\n  one\n  two\n\n  and typo",
        "a: 'it''s ''a'' typo'",
        'a: "say \\"x\\" \\u00fc\\n\\x41 typo"',
        'a: "one\\\n   two\n   typo"',
        "a: &name one typo",
        "a: &name |\n  name typo",
        "{a: one\n typo}",
    ],
)
def test_a_word_is_found_in_the_file(loader, text):
    scalar = parsed(text).entries["a"]
    start = scalar.text.index("typo")
    span = scalar.span_of(start, start + 4)
    assert (span.start, span.text) == (text.index("typo"), "typo")
    assert scalar.text == yaml.safe_load(text)["a"]


def test_a_span_starts_at_the_text():
    assert [node.span.text for node in parsed("- 'ab'\n- |\n  cd\n  ef\n").items] == ["ab", "cd\n  ef"]


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.text("abc  \n'\"\\#:ü", max_size=60), st.sampled_from([None, "'", '"', "|", ">"]))
def test_each_letter_is_placed_whatever_the_style(text, style):
    written = yaml.dump({"k": text}, default_style=style, width=12, allow_unicode=True)
    scalar = parsed(written).entries["k"]
    places = [scalar.span_of(index, index + 1).start for index, letter in enumerate(text) if letter in "abcü"]
    assert scalar.text == text
    assert places == [index for index, letter in enumerate(written) if letter in "abcü"]


@pytest.mark.parametrize(
    ("text", "code", "place", "words"),
    [
        ("a:\n\tb: 1\n", "tab", (2, 1), "tab found, use spaces"),
        ("a:\n  b: 1\n\tc: 2\n", "tab", (3, 1), "tab found, use spaces"),
        ("a: |\n  x\n\ty\n", "tab", (3, 1), "tab found, use spaces"),
        ("cost: 2\ncost: 5\n", "duplicate", (2, 1), "a.yaml:1:1"),
        ("do: if rich: gain 1 coin\n", "yaml-colon", (1, 12), "if … then"),
        ("when: ! passed\n", "yaml-symbol", (1, 7), "`not`"),
        ("when: !passed\n", "yaml-symbol", (1, 7), "`not`"),
        ("a: !!python/object/apply:os.getcwd []\n", "yaml-symbol", (1, 4), "tag"),
        ("a: * 2\n", "yaml-symbol", (1, 4), "alias"),
        ("a: &x [*x]\n", "yaml-symbol", (1, 8), "alias"),
        ("a: > 2\n", "yaml-symbol", (1, 4), "block"),
        ("```yaml\na: b\n```\n", "yaml-symbol", (1, 1), "Markdown"),
        ("a: @b\n", "yaml-symbol", (1, 4), "quotes"),
        ("a:\n  {colour}_x: 1\n", "yaml-symbol", (2, 11), "key in quotes"),
        ("{colour}: 1\n", "yaml-symbol", (1, 1), "key in quotes"),
        ("do: [gain(coin, 2)]\n", "yaml-comma", (1, 15), "`gain(coin`"),
        ('do: [say "a, b"]\n', "yaml-comma", (1, 12), "quotes"),
        ("a: {do: gain(coin, 2), b: c}\n", "yaml-comma", (1, 18), "`gain(coin`"),
        ("a: {do: gain 1 coin, pass}\n", "yaml-comma", (1, 20), "`gain 1 coin`"),
        ('do: say "we are #1"\n', "yaml-comment", (1, 17), "comment"),
        ("a: {do: move x to pile[y]}\n", "yaml-syntax", (1, 23), "quotes"),
        ("a: [1] + [2]\n", "yaml-syntax", (1, 8), "more follows"),
        ("a: [1, 2\nb: 3\n", "yaml-syntax", (1, 4), "not closed"),
        ('a: "x\nb: 3\n', "yaml-syntax", (1, 4), "never closed"),
        ('a: "x\nb: "y"\n', "yaml-syntax", (1, 4), "never closed"),
        ('a: {b: c\n"{d}": e\n', "yaml-syntax", (1, 4), "not closed"),
        ('a: "c:\\docs"\n', "yaml-syntax", None, "single quotes"),
        ("a:\n  b: 1\n   c: 2\n", "yaml-syntax", (3, 4), "indented"),
        ("a:\n   b: 1\n  c: 2\n", "yaml-syntax", (3, 3), "line up"),
        ("a:\n  b 1\n  c: 2\n", "yaml-syntax", (2, 3), "no key"),
        ("a: 1\nb 2\nc: 3\n", "yaml-syntax", (2, 1), "colon"),
        ("a: 1\n---\nb: 2\n", "yaml-syntax", (2, 1), "second"),
        ("a:\n\xa0\xa0b: 1\n", "bad-character", (2, 1), "no-break space"),
        ("a:\xa01\nb: 2\n", "bad-character", (1, 3), "no-break space"),
        ("a: b\x1b[2J\n", "bad-character", (1, 5), "U+001B"),
        ("a: b\u2028c\n", "bad-character", (1, 5), "line separator"),
    ],
)
def test_one_slip_gives_one_plain_fault(loader, text, code, place, words):
    (fault,) = faults(text)
    assert fault.code == code
    assert place in (None, (fault.line, fault.column))
    assert words in render(fault)


@pytest.mark.parametrize(
    "text", ["a: [f(x), g(y)]", 'a: {b: 5" disc, c: d}', "a: {b, c}", "a: {b: 1, c: }", "a: |\n  \xa0x\n", 'a: b # 5"']
)
def test_innocent_look_alikes_pass(text):
    assert faults(text) == []


def test_independent_faults_are_all_reported():
    assert [fault.line for fault in faults("a: ! x\nb: [f(1, 2)]\na: 3\n")] == [1, 2, 3]


def laughs(first, width):
    lines = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * width)}]" for n in range(1, 60)]
    return "\n".join([f"a0: &a0 {first}", *lines])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[" * 100_000, "nested"),
        (laughs("x", 1), "nested"),
        (laughs("x", 9), "keys and values"),
        (laughs("x" * 100_000, 9), "characters"),
        ("#" * 1_000_001, "larger"),
    ],
    ids=["brackets", "alias chain", "many aliases", "long aliases", "size"],
)
def test_limits(text, words):
    (fault,) = faults(text)
    assert (fault.code, words in fault.message) == ("file-limit", True)


def test_no_scramble_gives_a_traceback_or_a_place_outside_the_file(loader):
    sound = "format: 1\nvalues:\n  a(b): [1, 'x']\n  c: {is: \"y\\n\", about: &n z}\nphases:\n  d: |\n    e\n    f\n"
    chance = random.Random(1)
    refused = 0
    for _ in range(400):
        text = list(sound)
        for _ in range(chance.randint(1, 3)):
            text[chance.randrange(len(text))] = chance.choice(["", *"\t\n :,-?![]{}&*|>'\"%#\\\xa0\ufeff"])
        source, report = SourceFile("a.yaml", "".join(text)), Report()
        tree = parse_yaml(source, report)
        assert tree or report.has_errors
        if tree:
            check_schema(tree, "part", report)
        refused += report.has_errors
        for fault in report.diagnostics:
            assert 0 <= fault.span.start <= len(source.text)
            assert "^" in render(fault)
    assert refused > 200
