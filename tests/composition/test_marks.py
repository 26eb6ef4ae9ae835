import pytest

from riad.composition.paths import walk

FIX = "corrections: true\n"


def test_a_mark_has_its_note_path_and_place(desk):
    composed = desk.compose(m="components: {tree: {elm: {price: 3 pears, assumed: {price: A guess.}}}}")
    (mark,) = composed.marks
    assert (mark.sort, mark.note, mark.path, mark.origin) == ("assumed", "A guess.", "components.tree.m/elm.price", "m")
    assert (mark.span.text, mark.span.line, mark.node.text) == ("3 pears", 4, "3 pears")
    assert not any("assumed" in path for path, _ in walk(composed.tree))


@pytest.mark.parametrize(
    ("text", "paths"),
    [
        ("values: {x(y): {is: 1, assumed: n}}", ["values.m/x"]),
        ("assumed: n\nvalues: {x: 1}\npatch: {values.basket: 3}", ["values.basket", "values.m/x"]),
        ("components: {tree: {assumed: n, elm: }}", ["components.tree.m/elm"]),
        (
            "components: {tree: {elm: {price: 1}}}\nassumed: {components.tree.*.price: n}",
            ["components.tree.m/elm.price"],
        ),
        ("enums: {fruit: {members: [fig], assumed: n}}", ["components.fruit.m/fig"]),
        ("enums: {fruit: [source]}\nassumed: {enums.fruit.source: n}", ["components.fruit.m/source"]),
        ("tables: {grid: {rows: {4: [1, 2]}, assumed: n}}", ["tables.grid.rows.4"]),
        ("patch: {values.basket: 3}\nassumed: {values.basket: n}", ["values.basket"]),
        ("patch: {values.basket: 3, assumed: n}", ["values.basket"]),
        ("patch: {values.basket: {is: 3, assumed: n}}", ["values.basket"]),
        ("extend: {components.tree.20.rules: [{rule: x, assumed: n}]}", ["components.tree.20.rules.2"]),
        ("assumed: {values.basket: n}", ["values.basket"]),
        ("remove: [components.tree.20]\nassumed: {remove: n}", ["remove.components.tree.20"]),
        ("remove: [values.basket, zones.garden]\nassumed: {remove.zones: n}", ["remove.zones.garden"]),
        ("values: {x: {is: 1, only_with: absent}}\nassumed: {values.x: n}", []),
        ("with: {absent: {values: {x: 1}}}\nassumed: {values.x: n}", []),
    ],
)
def test_what_a_modules_mark_covers(desk, text, paths):
    assert desk.marks(m=text) == paths


def test_a_games_wildcard_leaves_out_modules(desk):
    desk.add_to_game("reading: {components.tree.*.price: n}")
    paths = desk.marks("reading", m="components: {tree: {elm: {price: 1}}}")
    assert paths == ["components.tree.20.price", "components.tree.oak.price"]


def test_a_mark_follows_its_rule(desk):
    plain, marked = "kinds: {tree: {rules: x}}", "kinds: {tree: {rules: {rule: y, assumed: n}}}"
    assert desk.marks(a=plain, b=marked) == ["kinds.tree.rules.2"]
    assert desk.marks(a=plain, b=marked, c="requires: [a, b]\nremove: [kinds.tree.rules.1]") == ["kinds.tree.rules.1"]


def test_a_mark_on_nothing(desk):
    fault = desk.fault(m="components: {tree: {elm: {price: 1, assumed: {prise: n}}}}")
    assert (fault.code, fault.span.text, fault.hint) == ("bad-path", "prise", "did you mean `price`?")


@pytest.mark.parametrize(
    ("marked", "patched", "left"),
    [
        ("values.climb", "values.climb: 1", []),
        ("components.tree.*.price", "components.tree.oak.price: x", ["components.tree.20.price"]),
        ("components.tree.oak.price", "components.tree.oak: {price: x}", []),
        ("components.tree.oak", "components.tree.oak.price: x", ["components.tree.oak.harvest"]),
        ("tables.grid", "tables.grid.rows.2.pear: 5", ["tables.grid.rows.2.apple", "tables.grid.rows.3"]),
    ],
)
def test_corrections_clear_and_narrow(desk, marked, patched, left):
    desk.add_to_game(f"assumed: {{{marked}: n}}")
    assert desk.marks(fix=f"{FIX}patch: {{{patched}}}") == left


def test_other_marks_and_other_patches_clear_nothing(desk):
    desk.add_to_game("assumed: {values.basket: n}\nreading: {values.basket: n}")
    assert desk.marks(m="patch: {values.basket: 3}") == ["values.basket"]
    assert desk.marks("reading", fix=FIX + "patch: {values.basket: 3}") == ["values.basket"]
    assert desk.marks(m="remove: [values.basket]") == []


def test_corrections_lie_beneath_other_modules(desk):
    fix = FIX + "patch: {values.basket: 9, tables.worth.rows: [7, 8]}"
    module = "patch: {values.basket: 3}\nenums: {fruit: [fig]}\ntables: {worth: {rows: {fig: 1}}}"
    assert desk.at("values.basket.is", z=fix, a=module) == "3"
    assert desk.at("tables.worth.rows", z=fix, a=module) == {"apple": "7", "pear": "8", "a/fig": "1"}
    assert {fault.code for fault in desk.faults(y=fix, z=fix)} == {"conflict"}


def test_correcting_a_module(desk):
    module = "values: {x: 1}\npatch: {values.basket: 3}\nassumed: {values.x: n, values.basket: n}"
    fix = FIX + "with: {m: {patch: {values.x: 2, values.basket: 4}}}"
    assert desk.marks(m=module, fix=fix) == []
    assert desk.at("values.basket.is", m=module, fix=fix) == "4"
    assert desk.marks(fix=fix) == []


def test_a_misspelt_field_is_left_for_the_checker_and_not_blamed_on_its_mark(desk):
    assert desk.marks(m="components: {tree: {elm: {prise: 1}}}\nassumed: {components.tree.elm.price: n}") == []
