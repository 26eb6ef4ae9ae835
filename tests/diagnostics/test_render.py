import json

from riad.diagnostics import Code, SourceFile, Span
from riad.diagnostics.render import as_json, plain, render

FAULT = Code("sample", "A fault for these tests.")


def at(text, word, name="a.yaml"):
    start = text.index(word)
    return Span(SourceFile(name, text), start, start + len(word))


def test_shows_place_line_caret_hint_and_related():
    fault = FAULT.at(at("a: 1\ncots: 2\n", "cots"), "unknown", "try `cost`", [(at("b: 3", "3", "b.yaml"), "also")])
    assert render(fault).split("\n") == [
        "a.yaml:2:1: error [sample] unknown",
        "    2 | cots: 2",
        "      | ^^^^",
        "  hint: try `cost`",
        "  b.yaml:1:4: also",
        "    1 | b: 3",
        "      |    ^",
    ]


def test_caret_allows_for_wide_characters_tabs_and_escapes():
    line, caret = render(FAULT.at(at("塔\t\x1be\u0301 word", "word"), "x")).split("\n")[1:]
    assert line == "    1 | 塔    \\x1be\u0301 word"
    assert caret == "      | " + " " * (2 + 4 + 4 + 1 + 1) + "^^^^"


def test_caret_stops_at_the_end_of_the_line():
    assert render(FAULT.at(at("ab\ncd", "b\ncd"), "x")).endswith("|  ^")


def test_a_long_line_is_cut_around_the_fault():
    line, caret = render(FAULT.at(at("x" * 5000 + "word" + "y" * 5000, "word"), "x")).split("\n")[1:]
    assert len(line) < 200
    assert line.index("word") == caret.index("^")


def test_nothing_from_a_file_can_steer_the_terminal():
    shown = render(FAULT.at(at("\x1b[2J a", "a", "\x07.yaml"), "bad \x9b\nforged", "\u202e\r"))
    assert all(character.isprintable() for character in shown.replace("\n", ""))
    assert "\nforged" not in shown
    assert plain("Tür\n\x00") == "Tür\n\\x00"


def test_json():
    fault = FAULT.at(at("a: 1\ncots: 2\n", "cots"), "unknown", "hint", [(at("b", "b", "b.yaml"), "also")])
    assert json.loads(json.dumps(as_json(fault))) == {
        "file": "a.yaml",
        "line": 2,
        "column": 1,
        "end_line": 2,
        "end_column": 5,
        "severity": "error",
        "code": "sample",
        "message": "unknown",
        "hint": "hint",
        "related": [{"file": "b.yaml", "line": 1, "column": 1, "end_line": 1, "end_column": 2, "message": "also"}],
    }
