"""A value in brackets stands wherever a name can, and costs add up as numbers do."""

import pytest

from tiny import blamed, fault, start

SECTIONS = """
    values:
      price: 2 apples
    state:
      marks: {type: number, per: [player, colour], start: 7}
      debt: cost
"""


@pytest.fixture(scope="module")
def table():
    return start("move [king, jack] to row, move queen to player2.hand, either nothing or gain 1 pear", SECTIONS)


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("(every colour)[2]", "green"),
        ("(row sorted by it.rank)[1].rank", "1"),
        ("[4, 5, 6][3]", "6"),
        ("[[1, 2], [3, 4]][2][1]", "3"),
        ("[jack, ace][2].rank", "4"),
        ("(if false then me else player2).hand", "[queen]"),
        ("(if false then me else player2).hand[1]", "queen"),
        ("(if false then me else player2).marks[red]", "7"),
        ("(if false then me else player2).marks(red)", "7"),
    ],
)
def test_a_value_in_brackets_has_items_and_parts(table, expression, value):
    assert table.value(expression) == value


@pytest.mark.parametrize(
    ("steps", "expression", "value"),
    [
        ("move ace to OTHER.hand", "player2.hand", "[ace]"),
        ("move ace to (if false then deck else row)", "row", "[ace]"),
        ("move ace to deck, draw 1 from (if true then deck else row) to OTHER.hand", "player2.hand", "[ace]"),
        ("move ace to player2.hand, shuffle OTHER.hand", "player2.hand", "[ace]"),
        ("set OTHER.marks[red] to 2", "player2.marks[red]", "2"),
        ("add 2 to OTHER.marks[red], subtract 1 from OTHER.marks[red]", "player2.marks[red]", "8"),
        ("gain 3 apples, try pay 2 apples to OTHER", "player2.apples", "2"),
        ("gain 2 (if false then apple else pear)", "my pears", "2"),
    ],
)
def test_a_step_takes_a_place_in_brackets(steps, expression, value):
    steps = steps.replace("OTHER", "(if false then me else player2)")
    assert start(steps, SECTIONS).value(expression) == value


@pytest.mark.parametrize(
    ("cost", "same"),
    [
        ("1 apple + 1 pear", "1 apple and 1 pear"),
        ("3 apples - 1 apple - 1 apple", "1 apple"),
        ("3 apples - 1 apple + 1 apple", "3 apples"),
        ("1 pear + price", "1 pear and 2 apples"),
        ("1 pear + 2 * price + 1 plum", "1 pear and 4 apples and 1 plum"),
        ("1 pear + 2 * 3 plums", "1 pear and 6 plums"),
        ("price - 1 apple + 1 pear", "1 apple and 1 pear"),
        ("1 + 2 apples + 1 pear", "3 apples and 1 pear"),
        ("any 1 of fruit + 1 pear", "any 1 of fruit and 1 pear"),
        ("price + any 1 of fruit", "2 apples and any 1 of fruit"),
        ("1 pear + any 1 of fruit and 1 plum", "1 pear and 1 plum and any 1 of fruit"),
    ],
)
def test_costs_add_up(table, cost, same):
    assert table.value(cost) == table.value(same)


def test_a_sum_of_costs_is_gained_and_paid():
    steps = "gain 2 apples + 2 pears, if can pay 1 apple + 1 pear then try pay 1 apple + 2 pears"
    assert start(steps).fruit() == (1, 0, 0)


def test_a_number_is_not_added_to_a_cost():
    assert blamed(fault("gain 1 apple + 2"))[0] == "wrong-type"
