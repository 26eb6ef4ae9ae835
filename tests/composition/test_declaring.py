import pytest

from riad.composition.paths import walk
from riad.reading import Scalar, plain_data


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("title", "orchard"),
        ("kinds.fruit", {"fields": {}}),
        ("components.fruit", {"apple": {}, "pear": {}}),
        ("kinds.tree.fields.price", {"type": "cost"}),
        ("components.tree.20.rules", [{"rule": "modify basket add 1"}]),
        ("values.basket", {"is": "2"}),
        ("values.seasons", {"is": ["spring", "summer"]}),
        ("values.climb", {"is": "steps + 1", "takes": "steps as number"}),
        ("tables.worth.rows", {"apple": "1", "pear": "2"}),
        ("tables.grid.rows.3", {"apple": "3", "pear": "4"}),
        ("choices.turn.options", {"pick": {"do": "gain 1 apple"}}),
        ("state.mood", {"type": "number"}),
        ("actions.rest", {"do": ["a", "b"], "look": {"Icon": {"source": "x"}}}),
        ("rules.tax", {"rule": "after play do rest"}),
        ("invariants.sane", {"is": "true"}),
    ],
)
def test_short_forms_are_spelt_out(desk, path, expected):
    desk.add_to_game("""
        state: {Mood: number}
        actions: {rest(): {do: [a, b], look: {Icon: {source: x}}}}
        rules: {tax: after play do rest}
        invariants: {sane: true}
    """)
    assert desk.at(path) == expected


def test_parameters_keep_their_place(desk):
    values = desk.compose().tree.mapping("values")
    assert values.keys["climb"].span.text == "climb"
    assert values.mapping("climb").scalar("takes").span_of(9, 15).text == "number"


def test_the_game_replaces_the_library_in_silence(desk):
    assert desk.at("values.ranking.is") == ["my points"]
    desk.add_to_game("state: {ranking: number}\nprocedures: {setup: x}")
    composed = desk.compose()
    assert "ranking" not in composed.tree.mapping("values").entries
    assert "setup" not in composed.tree.mapping("phases").entries
    assert composed.warnings == ()


def test_one_id_in_two_files(desk):
    desk.add_to_game("include: [more.yaml]")
    desk.write("orchard/more.yaml", "format: 1\ncomponents: {tree: {OAK: {}}}")
    fault = desk.fault()
    assert (fault.code, fault.span.text, fault.related[0][0].text) == ("duplicate", "OAK", "oak")


@pytest.mark.parametrize(
    "text", ["values: {a: 1, A: 2}", "values: {a: 1, a(b): 2}", "enums: {e: [x, x]}", "enums: {e: [x]}\nkinds: {e: }"]
)
def test_one_name_twice(desk, text):
    fault = desk.fault(m=text)
    assert (fault.code, len(fault.related)) == ("duplicate", 1)


def test_two_modules_add_the_same_id(desk):
    tile = "components: {tree: {39: {price: nothing}}}"
    assert list(desk.at("components.tree", b=tile, a=tile)) == ["oak", "20", "a/39", "b/39"]


def test_scalars_know_their_module(desk):
    tree = desk.compose({"years": "3"}, m="values: {own: 1}\npatch: {values.basket: 3}").tree
    origins = {".".join(path): node.origin for path, node in walk(tree) if isinstance(node, Scalar) and node.origin}
    assert origins == {"values.m/own.is": "m", "values.basket.is": "m", "options.years.default": "*"}
    assert tree.mapping("values").keys["m/own"].origin == "m"


def test_additions_merge(desk):
    def module(fruit):
        return f"""
            enums: {{fruit: [{fruit}]}}
            kinds: {{tree: {{fields: {{{fruit}_yield: number}}, rules: after {fruit} do x}}}}
            choices: {{turn: {{options: {{prune: x}}}}}}
            tables: {{worth: {{rows: {{{fruit}: 7}}}}, grid: {{rows: {{2: {{{fruit}: 8}}}}}}}}
        """

    tree = plain_data(desk.compose(a=module("fig"), b=module("sloe")).tree)
    assert list(tree["components"]["fruit"]) == ["apple", "pear", "a/fig", "b/sloe"]
    assert list(tree["kinds"]["tree"]["fields"]) == ["price", "harvest", "fig_yield", "sloe_yield"]
    assert tree["kinds"]["tree"]["rules"] == [{"rule": "after fig do x"}, {"rule": "after sloe do x"}]
    assert list(tree["choices"]["turn"]["options"]) == ["pick", "a/prune", "b/prune"]
    assert tree["tables"]["worth"]["rows"] == {"apple": "1", "pear": "2", "a/fig": "7", "b/sloe": "7"}
    assert tree["tables"]["grid"]["rows"]["2"] == {"apple": "1", "pear": "2", "a/fig": "8", "b/sloe": "8"}


@pytest.mark.parametrize("text", ["kinds: {tree: {fields: {age: number}}}", "tables: {grid: {rows: {4: [1, 1]}}}"])
def test_two_modules_add_one_field_or_row(desk, text):
    assert {fault.code for fault in desk.faults(a=text, b=text)} == {"conflict"}
    assert desk.compose(a=text + "\noverrides: [b]", b=text).warnings == ()


@pytest.mark.parametrize(
    ("text", "code", "hint"),
    [
        ("kinds: {tree: {fields: {price: number}}}", "duplicate", "patch `kinds.tree.fields.price`"),
        ("tables: {worth: {rows: {pear: 3}}}", "duplicate", "patch `tables.worth.rows.pear`"),
        ("kinds: {tree: {counted: true}}", "bad-change", "patch `kinds.tree.counted`"),
        ("kinds: {bee: {fields: {copies: number}}}", "bad-name", ""),
        ("tables: {new: {type: number, rows: {1: 1}}}", "missing-key", "require"),
        ("tables: {new: {by: fruit, type: number, rows: [1, 2, 3]}}", "wrong-value", ""),
    ],
)
def test_faulty_additions(desk, text, code, hint):
    fault = desk.fault(m=text)
    assert (fault.code, hint in fault.hint, fault.file.endswith("m.yaml")) == (code, True, True)


def test_another_modules_kind_is_extended_only_by_those_that_know_it(desk):
    bees = "enums: {bee: [queen]}"
    assert list(desk.at("components.z/bee", z=bees, a="requires: z\nenums: {bee: [drone]}")) == ["z/queen", "a/drone"]
    assert list(desk.at("components.z/bee", z=bees, a="with: {z: {enums: {bee: [drone]}}}")) == ["z/queen", "a/drone"]
    assert list(desk.at("components.z/bee", z=bees, a="components: {bee: [drone]}")) == ["a/drone", "z/queen"]
    assert list(desk.at("components.z/bee", z=bees, a="enums: {bee: [drone]}")) == ["z/queen"]
    assert desk.fault(y=bees, z=bees, a="components: {bee: [drone]}").hint == "write `y/bee` or `z/bee`"


@pytest.mark.parametrize("text", ["values: {basket: 3}", "procedures: {basket: x}"])
def test_a_second_thing_of_one_name_points_to_patch(desk, text):
    (warning,) = desk.compose(m=text).warnings
    assert (warning.code, warning.hint) == ("same-name", "to change the game's, patch `values.basket`")


def test_only_with_and_with(desk):
    text = """
        values: {x: {is: 1, only_with: bees}}
        with:
          bees: {values: {y: 1}}
          bees + wasps: {values: {z: 1}}
    """

    def own(**others):
        return [name for name in desk.at("values", m=text, **others) if "/" in name]

    assert (own(), own(bees=""), own(bees="", wasps="")) == ([], ["m/x", "m/y"], ["m/x", "m/y", "m/z"])


def test_a_misspelt_partner_gets_a_warning(desk):
    (warning,) = desk.compose(bees="", m="with: {beez: {}, unrelated: {}}").warnings
    assert (warning.span.text, warning.hint) == ("beez", "did you mean `bees`?")


def test_a_game_may_not_mention_a_module(desk):
    desk.add_to_game("state: {x: {type: number, only_with: bees}}")
    assert desk.fault().span.text == "only_with"


def test_aliased_entries_are_patched_apart(desk):
    text = "components: {tree: {a: &t {price: 1}, b: *t}}\npatch: {components.tree.a.price: 2}"
    trees = desk.at("components.tree", m=text)
    assert (trees["m/a"], trees["m/b"]) == ({"price": "2"}, {"price": "1"})
