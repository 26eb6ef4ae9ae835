"""The plain name of a component with copies, where it matches only the first; and going by name."""

import pytest

from tiny import blamed, fault, rules_of, start

SECTIONS = """
    kinds:
      coin: {fields: {beats: {type: list of coin, default: empty}}}
    components:
      coin: {silver: {copies: 3}, gold: {copies: 2, beats: [silver]}, medal: {}}
    zones:
      purse: {of: coin}
    state:
      seen: list of coin
    values:
      treasures: [silver, gold]
      favourite: coin.gold
      sorts: names(purse)
"""
SETUP = "move reverse(every coin) to purse"  # medal, gold#2, gold#1, silver#3, silver#2, silver#1


def warnings(steps, more=""):
    return rules_of(steps, SECTIONS + more).warnings


@pytest.fixture(scope="module")
def table():
    return start(SETUP, SECTIONS)


@pytest.mark.parametrize(
    ("expression", "value", "shown", "mended", "right"),
    [
        ("count(purse, silver)", "1", "count(purse where it is silver)", "{}", "3"),
        ("count(purse where it in [silver, gold])", "2", "name_of(it)", "count(purse where {} in [silver, gold])", "5"),
        ("count(purse where it not in treasures)", "4", "name_of(it)", "count(purse where {} not in treasures)", "1"),
        ("count(purse where it in gold.beats)", "1", "name_of(it)", "count(purse where {} in gold.beats)", "3"),
        ("count(purse where it is favourite)", "1", "name_of(it)", "count(purse where {} is favourite)", "2"),
        ("count(purse - [silver])", "5", "every coin.silver", "count(purse - {})", "3"),
        ("count(purse - coin.silver)", "5", "every coin.silver", "count(purse - {})", "3"),
        ("count(purse - treasures)", "4", "(every coin.silver + every coin.gold)", "count(purse - {})", "1"),
        ("position(silver, purse)", "6", "names(purse)", "position(silver, {})", "4"),
        ("position(purse[2], [silver, gold])", "0", "name_of(purse[2])", "position({}, [silver, gold])", "2"),
        ("previous(gold, purse) is medal", "false", "first(purse where it is gold)", "previous({}, purse)", "medal"),
        ("first(purse, 2) is [medal, gold]", "false", "names(first(purse, 2))", "{} is [medal, gold]", "true"),
    ],
)
def test_the_result_stays_and_the_warning_shows_a_form_for_all_copies(table, expression, value, shown, mended, right):
    (found,) = warnings(f"let x = {expression}")
    assert (found.code, found.severity) == ("first-copy-only", "warning") and f"`{shown}`" in found.hint
    assert (table.value(expression), table.value(mended.format(shown))) == (value, right)
    assert warnings(f"let x = {mended.format(shown)}") == []


@pytest.mark.parametrize(
    ("steps", "more", "marked"),
    [
        ("subtract silver from seen", "", "silver"),
        ("let good = [silver, medal], let x = purse where it in good", "", "good"),
        ("let x = rotate(purse, gold)", "", "gold"),
        ("nothing", "      wares: purse\n    rules: {r: modify wares subtract gold}", "gold"),
    ],
)
def test_other_ways_to_match_one_copy(steps, more, marked):
    assert [blamed(each) for each in warnings(steps, more)] == [("first-copy-only", marked)]


@pytest.mark.parametrize(
    "expression",
    [
        "purse where it is silver",
        "silver in purse",
        "count(purse, silver#1)",
        "count(purse, medal)",
        "purse where it in [silver#1, medal]",
        "purse + [silver]",
        "treasures - [silver]",
        "count(sorts, silver)",
    ],
)
def test_no_warning_where_the_name_means_what_it_says(expression):
    assert warnings(f"let x = {expression}") == []


def test_different_names_are_counted(table):
    assert [table.value(f"count(distinct({each}))") for each in ("purse", "names(purse)")] == ["6", "3"]
    assert table.value("[name_of(first(seen)) is none, name_of(purse[2]) is name_of(purse[3])]") == "[true, true]"


def test_only_components_have_names():
    assert blamed(fault("let x = names([[ace]])")) == ("wrong-type", "[[ace]]")


def test_names_tell_interchangeable_members_apart():
    sections = "kinds: {chip: {interchangeable: true}}\ncomponents: {chip: [one, two]}"
    steps = "choose chip, gain count(distinct(names([chip, first(every chip)]))) points"
    assert start(steps, sections).moves == ["chip one", "chip two"]


@pytest.mark.parametrize(
    ("steps", "sections"),
    [
        ('say "{names[2]}"', "values: {names: [4, 5]}"),
        ('say "{names(2)}"', "values: {names(x as number): x + 3}"),
        ('set names to [4, 5], say "{names[2]}"', "state: {names: list of number}"),
        ('let names = [4, 5], say "{names[2]}"', ""),
        ('say "{position(names[2], every names) + 3}"', "enums: {names: [one, two]}"),
    ],
)
def test_a_rulesets_own_declaration_wins(steps, sections):
    assert start(steps, sections).said == ["5"]
