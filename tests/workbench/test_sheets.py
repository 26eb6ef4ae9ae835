import json
from pathlib import Path

import pytest

import riad
from riad.composition import Bundle, compose, compose_bundle, gather
from riad.reading import plain_data

MODULE = "components:\n  tree: trees.csv\n"
PLAIN = 'id,title,copies,price,harvest\nash,"Esche, grün",2,1 pear,"gain 1 point for ""ash"""\n07,,,1 apple,\n'
READ = {
    "mine/ash": {"title": "Esche, grün", "copies": "2", "price": "1 pear", "harvest": 'gain 1 point for "ash"'},
    "mine/07": {"price": "1 apple"},
}
SEMICOLONS = 'id;title;copies;price;harvest\nash;Esche, grün;2,00;1 pear;"gain 1 point for ""ash"""\n07;;;1 apple;\n'


def own_trees(composition):
    return {k: v for k, v in plain_data(composition.tree)["components"]["tree"].items() if k.startswith("mine/")}


@pytest.mark.parametrize(
    "data",
    [
        PLAIN.encode(),
        PLAIN.replace("\n", "\r\n").encode("utf-8-sig"),
        SEMICOLONS.encode("cp1252"),
        SEMICOLONS.replace(";", "\t").encode("utf-16"),
        f"sep=;\nMy trees, second draft;;\n;;\n{SEMICOLONS};;;;\n\n# Total;;2\n".encode(),
        PLAIN.replace("id,title", " ID , Title")
        .replace("harvest\n", "harvest,# notes\n")
        .replace(",\n", ",,hm")
        .encode(),
    ],
)
def test_a_table_reads_alike_however_it_was_saved(bench, data):
    bench.module(MODULE)
    bench.write("trees.csv", data)
    assert own_trees(compose("orchard", ["mine.yaml"])) == READ


@pytest.mark.parametrize(
    ("table", "code", "where"),
    [
        ('Title\n\nid;about;price\nash;"two\nlines";1 pear\nyew;;1 paer\n', "unknown-name", "row 5, column C (price)"),
        ("id,prize\nash,1 pear\n", "unknown-field", "row 1, column B (prize)"),
        ("id,price\nash,1 pear\nash,1 pear\n", "duplicate", "row 3, column A (id)"),
        ("id,price,price\n", "duplicate", "row 1, column C (price)"),
        ("id,price\n,1 pear\n", "bad-sheet", "row 2, column B (price)"),
        ("id,price\nash,1 pear,1 apple\n", "bad-sheet", "row 2, column C"),
        ("id;price;copies\nash;1 pear;1.000\n", "bad-sheet", "row 2, column C (copies)"),
        ('id,price\nash,"1 pear\nyew,1 pear\n', "bad-sheet", "row 2, column B"),
        ("id,price,copies\nash,1 pear,2\nTotal,,2\n", "bad-sheet", "row 3, column A (id)"),
        ("id,price,title\nash,1 pear,\x1b[2J\n", "bad-character", "row 2, column C (title)"),
    ],
)
def test_a_fault_names_its_row_and_column(bench, table, code, where):
    bench.module(MODULE)
    bench.write("trees.csv", table)
    (fault,) = json.loads(bench("validate mine.yaml --format json").out)["diagnostics"]
    assert (fault["file"], fault["code"], fault["message"].partition(": ")[0]) == ("trees.csv", code, where)


def test_a_table_has_a_limit_on_its_cells(bench):
    bench.module(MODULE)
    bench.write("trees.csv", "id,price" + "," * 100_000)
    assert "[file-limit]" in bench("validate mine.yaml").out


def test_a_bundle_holds_its_tables(bench):
    bench.write("mods/mine.yaml", "format: 1\nmodule: mine\ngame: orchard\ncomponents: {tree: data/trees.csv}")
    bench.write("mods/data/trees.csv", PLAIN)
    saved = json.dumps(gather("orchard", ["mods/mine.yaml"]).to_data())
    Path("mods/data/trees.csv").unlink()
    assert own_trees(compose_bundle(Bundle.from_data(json.loads(saved)))) == READ
    with pytest.raises(riad.RulesError) as caught:
        riad.load("orchard", ["mods/mine.yaml"])
    assert [each.code for each in caught.value.diagnostics] == ["missing-file"]


def test_a_modules_mark_covers_its_table_and_not_the_games_components(bench):
    bench.module(MODULE + "reading: {components.tree.*.price: Guessed.}")
    bench.write("trees.csv", PLAIN)
    marked = [mark.path for mark in compose("orchard", ["mine.yaml"]).marks if mark.sort == "reading"]
    assert marked == ["components.tree.mine/ash.price", "components.tree.mine/07.price"]


def test_what_show_writes_can_replace_the_games_components(bench):
    bench.write("trees.csv", bench("show orchard tree --format csv --set components.tree.elm.title==1+1").out)
    assert Path("trees.csv").read_text().splitlines()[2] == "elm,'=1+1,,any 2 of fruit,,modify basket add 1"
    bench.module(MODULE + "remove: [components.tree]")
    assert plain_data(riad.load("orchard", ["mine.yaml"]).composition.tree)["components"]["tree"] == {
        "mine/oak": {"copies": "2", "price": "1 apple", "harvest": "gain bounty pears"},
        "mine/elm": {"title": "=1+1", "price": "any 2 of fruit", "rules": [{"rule": "modify basket add 1"}]},
    }


def test_a_table_is_of_one_kind(bench):
    assert "one of: score, fruit, tree" in bench("show orchard --format csv").err
