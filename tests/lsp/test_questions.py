import pytest

RULE = "rules:\n  mine: |\n    after turn\n      "
TREE = "components:\n  tree:\n    oak:\n      "


@pytest.mark.parametrize(
    ("text", "wanted", "unwanted"),
    [
        ("‸", "patch components requires", "players basket"),
        ("zones:\n  shed:\n    ‸", "of per visible", "patch"),
        ("zones:\n  shed: {of: tree, vis‸", "visible ordered", "tree"),
        ("zones:\n  shed: {of: ‸}", "tree", "basket"),
        ("zones:\n  shed:\n    visible: ‸", "all owner nobody", "tree"),
        ("state:\n  age: ‸", "number flag tree", "basket"),
        ("components:\n  ‸", "tree fruit", "basket"),
        (TREE + "‸", "price crop copies rules", "of"),
        (TREE + "crop: ‸", "gain may harvest", "count"),
        (TREE + "crop: gain 1 this.‸", "bears price", "apple"),
        (TREE + "rules:\n      - ‸", "after modify offer", "gain basket"),
        ("tables:\n  worth:\n    by: ‸", "fruit player_count", "basket"),
        ("patch:\n  ‸", "values components", "basket"),
        ("patch:\n  values.‸", "basket", "nursery"),
        ("patch:\n  components.tree.*.‸", "price copies bears", "sapling"),
        ("patch:\n  choices.turn.options.pick: ‸", "gain", "count"),
        ("patch:\n  zones.garden.visible: ‸", "owner", "basket"),
        ("remove:\n  - components.tree.‸", "sapling", "apple"),
        ("remove: [choices.turn.options.‸]", "pick plant", "sapling"),
        ("rules:\n  mine: after ‸", "turn harvest gain anyone", "basket"),
        ("rules:\n  mine: after turn.‸", "pick plant", "price"),
        ("rules:\n  mine: after turn ‸", "do when", "basket gain"),
        ("rules:\n  mine: modify ‸", "basket cost", "harvest"),
        ("rules:\n  mine: after harvest do pay tree.‸", "price", "basket"),
        (RULE + "‸", "gain choose harvest", "modify basket"),
        (RULE + "if my ‸", "garden apple basket", "nursery harvest"),
        (RULE + "if count(nursery where it.‸", "price bears", "garden"),
        (RULE + "for each player do for each old in my garden\n        gain 1 old.‸", "bears", "garden"),
        (RULE + "let rival = first(players)\n      gain rival.‸", "garden apple", "price"),
        (RULE + "if true\n        let inner = 1\n      let outer = 2\n      gain ‸", "outer count basket", "inner"),
        (RULE + 'say "now {‸', "basket", "gain"),
        ("procedures:\n  prune(old as tree): gain 1 old.‸", "bears", "garden"),
    ],
)
def test_completion(editor, text, wanted, unwanted):
    offered = set(editor.offered(editor.head + text))
    assert set(wanted.split()) <= offered and not set(unwanted.split()) & offered


@pytest.mark.parametrize("text", ["title: ‸", "# my ‸", RULE + 'say "my ‸', RULE + "gain 1 apple  # my ‸"])
def test_nothing_is_offered_in_prose(editor, text):
    assert editor.offered(editor.head + text) == []


def test_what_fits_comes_first(editor):
    assert editor.offered(editor.head + TREE + "bears: ‸")[:2] == ["apple", "pear"]
    assert set(editor.offered(editor.head + RULE + "gain 2 ‸")[:3]) == {"apple", "pear", "points"}


def test_a_key_replaces_what_is_typed_and_brings_its_colon(editor):
    [item] = [item for item in editor.items(editor.head + TREE + "pr‸") if item.label == "price"]
    assert (item.text_edit.new_text, item.text_edit.range.start.character) == ("price: ", 6)
    assert item.documentation == "What planting costs."


def test_names_outlast_text_that_does_not_parse_and_keep_their_places(editor):
    good = editor.head + "values:\n  ladder: 3\n"
    editor.type("mine.yaml", good)
    editor.faults("mine.yaml")
    broken = good.replace("values:", "title: [unclosed\n\nvalues:") + RULE
    editor.type("mine.yaml", broken)
    assert editor.faults("mine.yaml")[0].code == "yaml-syntax"
    assert "ladder" in editor.offered(broken + "gain la‸")
    assert editor.definition(broken + "gain lad‸der apples") == ("mine.yaml", 7, 2)


def test_a_new_name_is_known_though_the_rules_have_a_fault(editor):
    assert "ladder" in editor.offered(editor.head + "values:\n  ladder: 3\n" + RULE + "gain la‸")


def test_scenario_files_complete_keys_rules_text_and_moves(editor):
    head, name = "format: 1\ngame: orchard\nscenarios:\n  one:\n    ", "orchard/scenarios/s.yaml"
    assert {"given", "expect"} <= set(editor.offered(head + "‸", name))
    assert "garden" in editor.offered(head + "given:\n      player2.‸", name)
    assert editor.offered(head + "given:\n      my garden: [‸", name)[0] == "sapling"
    assert {"plant", "sapling"} <= set(editor.offered(head + "moves: [pick, ‸", name))
    assert editor.definition(head + "run: har‸vest(sapling)", name) == ("game.yaml", 18, 2)


@pytest.mark.parametrize(
    ("text", "place"),
    [
        (RULE + "gain bas‸ket pears", ("game.yaml", 11, 2)),
        (RULE + "gain basket pe‸ars", ("trees.yaml", 10, 17)),
        (RULE + 'say "🍐🍐🍐🍐 {basket‸}"', ("game.yaml", 11, 2)),
        (RULE + "choose old from nursery\n      pay old.pri‸ce", ("trees.yaml", 6, 6)),
        (RULE + "choose old from nursery\n      pay o‸ld.price", ("mine.yaml", 7, 13)),
        ("procedures:\n  prune(old as tree): remove ol‸d", ("mine.yaml", 5, 8)),
        ("rules:\n  mine: after turn.pl‸ant do nothing", ("game.yaml", 24, 6)),
        ("patch:\n  components.tree.sap‸ling.price: 2 apples", ("trees.yaml", 12, 4)),
        (TREE + "pri‸ce: 1 apple", ("trees.yaml", 6, 6)),
        ("zones:\n  shed: {of: tr‸ee}", ("trees.yaml", 4, 2)),
        ("title: My bas‸ket", None),
    ],
)
def test_definition(editor, text, place):
    assert editor.definition(editor.head + text) == place


def test_files_and_modules_are_completed_and_followed(editor):
    editor.write("orchard/modules/wild-bees.yaml", "format: 1\nmodule: wild-bees\ngame: orchard\n")
    assert editor.offered(editor.head + "requires: [wild-‸") == ["wild-bees"]
    assert editor.definition(editor.head + "requires: [wild-b‸ees]") == ("wild-bees.yaml", 1, 0)
    assert editor.definition(editor.game.replace("trees.", "tr‸ees."), "orchard/game.yaml") == ("trees.yaml", 1, 0)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("rules:\n  mine: modify bas‸ket add 1", ["value: number", "Apples to a picking.", "Not printed.", "by: mine"]),
        ("patch:\n  values.bas‸ket: 7", ["is: 7", "used by: choices.turn.options.pick"]),
        (RULE + "gain cou‸nt(nursery) apples", ["count(list of T) -> number", "How many items"]),
        (RULE + "for each old in my garden do remove o‸ld", ["old    tree"]),
        (RULE + "shuf‸fle nursery", ["shuffle ZONE"]),
        ("zones:\n  shed: {of: tree, orde‸red: true}", ["ordered"]),
    ],
)
def test_hover(editor, text, words):
    said = editor.hover(editor.head + text)
    assert [word for word in words if word not in said] == []


def test_a_module_of_a_shipped_game_knows_its_names(editor):
    text = "format: 1\nmodule: mine\ngame: asara\nrules:\n  mine: after tu‸rn do gain 1 asari\n"
    assert editor.definition(text)[0].endswith(".yaml")
    assert editor.faults("mine.yaml") == []
