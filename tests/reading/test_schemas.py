import json
import subprocess
import sys

import pytest
import yaml
from jsonschema import Draft202012Validator
from referencing import Registry, Resource

from riad.composition import file_sort
from riad.diagnostics import Report, SourceFile
from riad.locations import grammar_dir, rulesets_dir
from riad.reading import check_schema, parse_yaml

MODULE = "format: 1\nmodule: m\ngame: g\n"
SCHEMAS = {path.name: json.loads(path.read_text("utf-8")) for path in grammar_dir().glob("*.schema.json")}


def faults(text, schema="module"):
    report = Report()
    fits = check_schema(parse_yaml(SourceFile("a.yaml", text), report), schema, report)
    assert fits == (not report.has_errors)
    return report.diagnostics


@pytest.mark.parametrize(
    ("text", "code", "marked", "words"),
    [
        ("choices: {a: {options: {b: {do: c, wehn: d}}}}", "unknown-key", "wehn", "did you mean `when`?"),
        ("zones: {a: {fo: b}}", "unknown-key", "fo", "did you mean `of`?"),
        ("compnents: {}", "unknown-key", "compnents", "did you mean `components`?"),
        ("Title: x", "unknown-key", "Title", "did you mean `title`?"),
        ("zones: {a: {of: b, xyzzy: c}}", "unknown-key", "xyzzy", "`ordered`"),
        ("zones: {a: {per: player}}", "missing-key", "a", "needs `of`"),
        ("zones: {a: {of: b, visible: ownr}}", "wrong-value", "ownr", "did you mean `owner`?"),
        ("zones: {a: {of: b, active: maybe}}", "wrong-value", "maybe", "`true` or `false`"),
        ("rules: {a: {rule: b, order: 0x10}}", "wrong-value", "0x10", "a whole number"),
        ("values:\n  a:\n", "wrong-value", "a", "has no value"),
        ("values:\n  a:1\n", "wrong-value", "a:1", "space after the colon"),
        ("values: [a]", "wrong-value", "[a]", "not a list"),
        ("values: {my value: 1}", "bad-name", "my value", "letters, digits"),
        ("components: {a: {x/1: {}}}", "bad-name", "x/1", "an id"),
        ("requires: a, b", "wrong-value", "a, b", "list"),
        ("phases:\n  a:\n    - if rich: gain 1 coin", "yaml-colon", "if rich", "if … then"),
        ("phases:\n  a:\n    if rich: gain 1 coin", "yaml-colon", "if rich", "if … then"),
        ("components:\n  a:\n    b:\n      c:\n        if rich: gain 1 coin", "yaml-colon", "if rich", "colon"),
    ],
)
def test_one_slip_gives_one_plain_fault(text, code, marked, words):
    (fault,) = faults(MODULE + text)
    assert (fault.code, fault.span.text) == (code, marked)
    assert words in str(fault)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "version: 1.10\nin_all: No\npatch:\nvalues:\nremove:\nrequires: []",
        "components: {a: {08: , 010: {}, 2:1: {}, tür: {}}}",
        "conflicts: {other: They share a board.}",
        "rules: {a: {rule: b, order: -08}}",
    ],
)
def test_accepted(text):
    assert faults(MODULE + text) == []


def test_numbers_have_bounds():
    (fault,) = faults("format: 1\ngame: g\nplayers: {min: 0, max: 2}", "game")
    assert "at least 1" in fault.message


def test_a_newer_format_is_the_only_fault():
    (fault,) = faults("format: 2\nnovelty: x")
    assert (fault.code, fault.hint) == ("newer-format", "upgrade Riad")


def test_an_empty_file_and_a_bare_one():
    assert [fault.message for fault in faults("")] == ["the file is empty"]
    assert len(faults("title: x")) == len(["format", "module", "game"])


def editor(sort):
    registry = Registry().with_resources((name, Resource.from_contents(schema)) for name, schema in SCHEMAS.items())
    return Draft202012Validator(SCHEMAS[f"{sort}.schema.json"], registry=registry)


def as_an_editor_reads(path):
    """With numbers and booleans typed, and keys as text."""
    return json.loads(json.dumps(yaml.load(path.read_text("utf-8"), getattr(yaml, "CSafeLoader", yaml.SafeLoader))))


@pytest.mark.parametrize("name", ["game", "part", "module", "sections"])
def test_the_schemas_are_schemas(name):
    Draft202012Validator.check_schema(SCHEMAS[f"{name}.schema.json"])


def test_a_stock_validator_agrees_on_the_shipped_rules():
    paths = [*rulesets_dir().glob("*/*.yaml"), *rulesets_dir().glob("*/modules/*.yaml")]
    assert paths
    for path in paths:
        validator, data = editor(file_sort(path)), as_an_editor_reads(path)
        assert [error.message for error in validator.iter_errors(data)] == [], path
    assert not editor("module").is_valid(yaml.safe_load(MODULE + "zones: {a: {of: b, actve: true}}"))
    assert not editor("module").is_valid(yaml.safe_load(MODULE + "zones: {a: {of: b, active: 3}}"))


def test_jsonschema_is_imported_only_when_needed():
    code = "import sys, riad.composition; riad.composition.catalogue(); sys.exit('jsonschema' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
