"""Filters and sort keys that aren't about the item, and indexes in separate brackets."""

import pytest

from tiny import blamed, fault, rules_of, start

SECTIONS = """
    values:
      wealth: my apples + 1
    state:
      cubes: {type: number, per: [card, colour], start: 5}
      marks: {type: number, per: [colour, player]}
    tables:
      toll: {by: [colour, card, number], type: number, default: 1, rows: {}}
"""


def warnings(steps, more=""):
    return rules_of(steps, SECTIONS + more).warnings


@pytest.mark.parametrize(
    ("expression", "mend"),
    [
        ("players with lowest points", "it.points"),
        ("players where apples > 2", "it.apples"),
        ("row sorted by rank", "it.rank"),
        ("players where any(it.hand where rank > 1)", "it.rank"),
        ("players with lowest points + 1", "it.points"),
        ("players with lowest 2 * points", "it.points"),
        ("sum(rank for c in row)", "c.rank"),
    ],
)
def test_the_hint_gives_the_items_own_part(expression, mend):
    found = fault(f"let x = {expression}")
    assert found.hint.endswith(f"write `{mend}`")
    mended = expression.replace(found.span.text, mend)
    assert warnings(f"let x = {mended}") == []


def test_the_acting_players_stock_is_still_offered_for_other_lists():
    assert "`my apples`" in fault("let x = row where it.rank < apples + 1").hint


@pytest.mark.parametrize(
    ("steps", "marked", "hint"),
    [
        ("let x = players with lowest my points", "my points", "`it.points`"),
        ("let x = players sorted by wealth descending", "wealth", "`it.wealth`"),
        ("for each player where my apples > 1 do nothing", "my apples > 1", "`it.apples`"),
        ("let x = players where any(hand where it.rank > 1)", "any(hand where it.rank > 1)", "`it.hand`"),
        ("let x = row where my apples > 1", "my apples > 1", "else empty"),
        ("let x = sum(my points for rival in players)", "my points", "`rival.points`"),
    ],
)
def test_ignoring_the_item_is_warned_of(steps, marked, hint):
    (found,) = warnings(steps)
    assert (found.severity, *blamed(found)) == ("warning", "ignores-item", marked) and hint in found.hint


def test_keep_is_a_filter_too():
    (found,) = rules_of("nothing", "values: {offer: row}\nrules: {few: modify offer keep n > 1}").warnings
    assert blamed(found) == ("ignores-item", "n > 1")


@pytest.mark.parametrize(
    "steps",
    [
        "may choose card from row where card.rank > 1",
        "may choose fruit where my fruit > 0",
        "for each player where player.apples > my apples do nothing",
        "let x = players where any(it.hand where it.rank > 1)",
        "let x = row where can (move it to deck)",
        "let x = sum(2 for c in row)",
        "let x = c.rank for c in row where c.rank > 1",
    ],
)
def test_any_use_of_the_item_will_do(steps):
    assert warnings(steps) == []


def test_the_result_stays():
    assert start("gain 1 point").value("players with lowest my points") == "[player1, player2]"


@pytest.mark.parametrize(
    ("steps", "mend"),
    [
        ("let x = cubes[ace][red]", "cubes[ace, red]"),
        ("add 1 to cubes[ace][red]", "cubes[ace, red]"),
        ("let x = marks[red][player2]", "marks[red, player2]"),
        ("let x = toll[red][ace][n + 1]", "toll[red, ace, n + 1]"),
    ],
)
def test_indexes_go_in_one_pair_of_brackets(steps, mend):
    found = fault(steps, SECTIONS)
    assert (found.code, found.hint) == ("wrong-arguments", f"write `{mend}`")


def test_one_pair_is_not_offered_where_it_would_fail_too():
    assert fault("let x = row[1][2]").hint == ""
