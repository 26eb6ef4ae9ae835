import pytest


@pytest.mark.parametrize(
    ("change", "path", "expected"),
    [
        ("patch: {values.basket: 3}", "values.basket", {"is": "3"}),
        ("patch: {Values.Basket.is: 3}", "values.basket", {"is": "3"}),
        ("patch: {values.climb: {is: 0}}", "values.climb", {"is": "0", "takes": "steps as number"}),
        ("patch: {options.years: 7}", "options.years", {"default": "7", "max": "9"}),
        ("patch: {phases.play: [a, b]}", "phases.play", {"do": ["a", "b"]}),
        ("patch: {players.max: 5}", "players", {"min": "2", "max": "5"}),
        ("patch: {players: 1}", "players", {"min": "1", "max": "1"}),
        ("patch: {components.tree.20.harvest: x}", "components.tree.20.harvest", "x"),
        ("patch: {components.tree.20.rules: x}", "components.tree.20.rules", [{"rule": "x"}]),
        ("patch: {components.tree.20.rules.1: x}", "components.tree.20.rules", [{"rule": "x"}]),
        ("patch: {components.tree.20: {price: x}}", "components.tree.20", {"price": "x"}),
        ("patch: {components.tree.*.copies: 2}", "components.tree.oak.copies", "2"),
        ("patch: {enums.fruit.pear.look.Colour: green}", "components.fruit.pear", {"look": {"Colour": "green"}}),
        ("patch: {tables.worth.rows.pear: 9}", "tables.worth.rows", {"apple": "1", "pear": "9"}),
        ("patch: {tables.grid.rows.4: [5, 6]}", "tables.grid.rows.4", {"apple": "5", "pear": "6"}),
        ("enums: {fruit: [fig]}\npatch: {tables.worth.rows.fig: 9}", "tables.worth.rows.m/fig", "9"),
        ("patch: {choices.turn.options: {pick: a, b: c}}", "choices.turn.options.m/b", {"do": "c"}),
        ("extend: {values.seasons: [autumn]}", "values.seasons.is", ["spring", "summer", "autumn"]),
        ("extend: {phases.play: rest}", "phases.play.do", ["turn", "rest"]),
        ("extend: {components.tree.oak.harvest: [x]}", "components.tree.oak.harvest", ["gain 1 pear", "x"]),
        ("extend: {components.tree.oak.rules: [x]}", "components.tree.oak.rules", [{"rule": "x"}]),
        ("remove: [values.basket]", "values.basket", None),
        ("remove: [values.seasons.is.spring]", "values.seasons.is", ["summer"]),
        ("remove: [values.seasons.is.1, values.seasons.is.2]", "values.seasons.is", []),
        ("remove: [enums.fruit.apple]", "tables.grid.rows.3", {"pear": "4"}),
        ("remove: [kinds.tree.fields.harvest]", "components.tree.oak", {"price": "1 apple"}),
        ("remove: [kinds.tree]", "components.tree", None),
    ],
)
def test_changes(desk, change, path, expected):
    assert desk.at(path, m=change) == expected


@pytest.mark.parametrize(
    ("change", "code", "marked", "words"),
    [
        ("patch: {values.baskt: 3}", "bad-path", "baskt", "did you mean `basket`?"),
        ("patch: {basket: 3}", "bad-path", "basket", "did you mean `values.basket`?"),
        ("patch: {choices.turn.pick.do: x}", "bad-path", "pick", "`choices.turn.options.pick`"),
        ("patch: {values.basket.is.x: 3}", "bad-path", "x", "one value"),
        ("patch: {values.seasons.is.3: x}", "bad-path", "3", "it has 2"),
        ("patch: {values..x: 3}", "bad-path", "values..x", "not a path"),
        ("patch: {zones.garden.visble: owner}", "unknown-key", "visble", "did you mean `visible`?"),
        ("patch: {zones.garden.visible: ownr}", "wrong-value", "ownr", "did you mean `owner`?"),
        ("patch: {players.max: many}", "wrong-value", "many", "whole number"),
        ("patch: {players.max: 1}", "wrong-value", "1", "at least 2"),
        ("patch: {values.basket: }", "wrong-value", "basket", "no value"),
        ("patch: {zones.garden: {per: player}}", "missing-key", "{per: player}", "needs `of`"),
        ("patch: {values: {basket: 3}}", "bad-change", "values", "whole path"),
        ("patch: {values.basket.assumed: x}", "bad-change", "assumed", "not a value"),
        ("extend: {values.basket: [1]}", "bad-change", "values.basket", "not a list"),
        ("extend: {enums.fruit: [fig]}", "bad-change", "enums.fruit", "under `enums`"),
        ("remove: [components.tree.oka]", "bad-path", "oka", "did you mean `oak`?"),
        ("remove: [values]", "bad-change", "values", "as a whole"),
        ("remove: [zones.garden.of]", "missing-key", "zones.garden.of", "needs `of`"),
    ],
)
def test_faulty_changes(desk, change, code, marked, words):
    fault = desk.fault(m=change)
    assert (fault.code, fault.span.text) == (code, marked)
    assert words in str(fault)


def test_every_faulty_change_is_reported(desk):
    assert len(desk.faults(a="patch: {values.x: 1, zones.y: 2}", b="remove: [phases.z]\nsource: {state.w: x}")) == 4


def test_an_id_is_ones_own_then_the_games_then_unique(desk):
    tile = "components: {tree: {39: {price: old}}}\n"
    patch = "patch: {components.tree.39.price: new}"
    assert desk.at("components.tree.a/39.price", a=tile, m=patch) == "new"
    assert desk.at("components.tree.a/39.price", a=tile, m=tile + patch) == "old"
    assert desk.fault(a=tile, b=tile, m=patch).hint == "write `a/39` or `b/39`"
    assert desk.at("components.tree.b/39.price", a=tile, b=tile, m=patch.replace("39", '"b/39"')) == "new"


def test_extensions_merge(desk):
    seasons = desk.at("values.seasons.is", b="extend: {values.seasons: [y]}", a="extend: {values.seasons: [x]}")
    assert seasons == ["spring", "summer", "x", "y"]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("patch: {values.basket: 3}", "patch: {values.basket.is: 4}"),
        ("patch: {components.tree.oak: {price: x}}", "patch: {components.tree.oak.price: y}"),
        ("patch: {components.tree.*.price: x}", "patch: {components.tree.oak.price: y}"),
        ("patch: {values.seasons: [x]}", "extend: {values.seasons: [y]}"),
        ("remove: [components.tree.oak]", "patch: {components.tree.oak.price: y}"),
    ],
)
def test_unrelated_modules_conflict(desk, one, other):
    for a, b in ((one, other), (other, one)):
        fault = desk.fault(a=a, b=b)
        assert (fault.code, fault.file[-6:], fault.related[0][0].file[-6:]) == ("conflict", "b.yaml", "a.yaml")


def basket(value):
    return f"patch: {{values.basket: {value}}}\n"


@pytest.mark.parametrize("winner", [basket(7) + "requires: [z]", basket(7) + "overrides: [z]"])
def test_who_wins(desk, winner):
    assert desk.at("values.basket.is", a=winner, z=basket(3)) == "7"


def test_more_ways_to_settle_a_conflict(desk):
    assert desk.at("values.basket.is", a="with: {z: {patch: {values.basket: 7}}}", z=basket(3)) == "7"
    assert desk.at("values.basket.is", a=basket(7) + "requires: b", b="requires: c", c=basket(3)) == "7"
    assert desk.at("values.basket.is", a=basket(7) + "overrides: [b, c]", b=basket(4), c=basket(3)) == "7"
    assert desk.at("values.basket.is", {"values.basket": "7"}, b=basket(4), c=basket(3)) == "7"
    assert desk.at("values.basket.is", a=basket(7) + "overrides: [absent]") == "7"


def test_two_with_parts_for_each_other_conflict(desk):
    part = "with: {%s: {patch: {values.basket: 7}}}"
    assert desk.fault(a=part % "b", b=part % "a").code == "conflict"


def test_a_patch_keeps_an_unrelated_modules_additions(desk):
    adds, replaces = "choices: {turn: {options: {prune: x}}}", "patch: {choices.turn.options: {pick: y}}\n"
    assert list(desk.at("choices.turn.options", a=adds, b=replaces)) == ["pick", "a/prune"]
    assert list(desk.at("choices.turn.options", a=adds, b=replaces + "requires: a")) == ["pick"]


def test_removing_a_kind_takes_additions_and_patches_with_it(desk):
    adds = "components: {tree: {elm: {}}}\npatch: {components.tree.oak.price: x}\n"
    composed = desk.compose(z=adds, m="remove: [components.tree]")
    assert composed.tree.mapping("components").entries["tree"].entries == {}
    assert "tree" in composed.tree.mapping("kinds").entries
    assert set(composed.removed) == {"components.tree" + end for end in ("", ".oak", ".20", ".z/elm")}
    assert composed.removed["components.tree.20"].text == "components.tree"


def test_removal_spares_ones_own_and_a_winners(desk):
    fresh = "remove: [components.tree]\ncomponents: {tree: {oak: {}}}"
    assert list(desk.at("components.tree", m=fresh, z="requires: m\ncomponents: {tree: [elm]}")) == ["m/oak", "z/elm"]
    keeps = "overrides: m\npatch: {values.basket: 9}"
    assert desk.at("values.basket.is", m="remove: [values.basket]", a=keeps) == "9"


def test_remove_and_declare_anew(desk):
    composed = desk.compose(m="remove: [values.basket]\nvalues: {basket: 3}", n="remove: [values.basket]")
    assert ("m/basket" in composed.tree.mapping("values").entries, composed.warnings) == (True, ())


def test_settings(desk):
    assert desk.at("options.years.default", {"years": "08"}, m="patch: {options.years: 1}") == "08"
    assert desk.at("options.m/size.default", {"size": "3"}, m="options: {size: 1}") == "3"
    assert desk.at("values.seasons.is", {"values.seasons": "[a, b]"}) == ["a", "b"]
    assert desk.fault({"yaers": "3"}).hint == "did you mean `years`?"
    assert desk.fault({"basket": "3"}).hint == "did you mean `values.basket`?"
    assert desk.fault({"source": "3"}).code == "bad-path"
    assert desk.fault({"years": "[1"}).file == "--set years"
    assert "removed by `m`" in desk.fault({"values.basket": "3"}, m="remove: [values.basket]").message


def test_wildcards_have_a_limit(desk):
    ids = ", ".join(f"t{number}" for number in range(300))
    wide = "[" + "1, " * 100 + "]"
    assert desk.fault(m=f"components: {{tree: [{ids}]}}\npatch: {{components.tree.*.price: {wide}}}").code == "too-many"
