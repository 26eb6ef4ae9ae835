import json
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft202012Validator

from riad.locations import rulesets_dir

HEAD = "format: 1\nmodule: mine\ngame: orchard\n"


def check_jsonschema(schema, files):
    command = [sys.executable, "-m", "check_jsonschema", "--schemafile", schema, "-o", "json", *map(str, files)]
    result = json.loads(subprocess.run(command, capture_output=True, text=True, check=False).stdout)
    return {Path(each["filename"]).name for each in (*result["errors"], *result.get("parse_errors", ()))}


@pytest.mark.parametrize("game", ["", "marrakesh"])
def test_check_jsonschema_accepts_the_shipped_files_and_refuses_a_misspelt_key(bench, game):
    bench.write("schema.json", bench(f"schema {game}").out)
    bench.write("slip.yaml", HEAD + "zones: {shed: {of: tree, activ: true}}")
    files = sorted((rulesets_dir() / game).rglob("*.yaml"))
    # A game adds nothing to what a scenario may hold, so those are checked once.
    files = [file for file in files if not (game and "scenarios" in file.parts)]
    assert len(files) > 20
    assert check_jsonschema("schema.json", [*files, "slip.yaml"]) == {"slip.yaml"}


@pytest.mark.parametrize(
    ("text", "fits"),
    [
        (HEAD + "components: {tree: {ash: {price: 1 pear}}}", True),
        (HEAD + "components: {tree: {ash: {prise: 1 pear}}}", False),
        (HEAD + "components: {tree: {ash: {height: 3}}}\nkinds: {tree: {fields: {height: number}}}", True),
        (HEAD + "components: {tree: {ash: {height: 3}}}\nrequires: [heights]", True),
        (HEAD + "components: {tree: trees.csv, fruit: [plum], bee: {queen: {stripes: 3}}}", True),
        ("format: 1\ncomponents: {tree: {ash: {prise: 1 pear}}}", False),
        ("format: 1\ngame: orchard\nscenarios: {one: {expcet: {basket: 2}}}", False),
    ],
)
def test_a_games_schema_knows_its_fields(bench, text, fits):
    assert Draft202012Validator(json.loads(bench("schema orchard").out)).is_valid(yaml.safe_load(text)) == fits


def test_a_games_schema_describes_fields_and_paths(bench):
    schema = json.loads(bench("schema orchard --for module").out)
    Draft202012Validator.check_schema(schema)
    tree = schema["$defs"]["sections.components"]["properties"]["tree"]["additionalProperties"]
    assert tree["properties"]["price"]["description"] == "What planting it takes. Type: cost."
    assert schema["$defs"]["module.patch"]["properties"]["components.tree.oak.price"] == {"description": "Now: 1 apple"}
