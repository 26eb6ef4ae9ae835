"""Cases in which a rewrite would be wrong. The referee, which rewrites nothing, checks each tiny game too."""

import pytest

from tiny import start

LISTS = "state: {xs: list of number, ys: list of number, possible: flag}\n"


def test_a_loop_in_a_head_keeps_the_list_that_it_began_with():
    steps = """
        either "count" (for each i in [1, 2, 3] where n < 1 do add 1 to n), require n is 3
        or "wait" nothing
    """
    assert start(steps).moves == ["count", "wait"]


def test_a_loop_over_a_long_list_keeps_it_too():
    assert start("for each i in 1..20 where n < 1 do add 1 to n").value("n") == "20"


def test_can_gives_a_flag_where_a_live_rule_decides():
    sections = f"""\
{LISTS}
actions: {{ring: require false}}
components: {{charm: {{anklet: {{rules: after gain pear do nothing}}, bell: {{rules: instead of ring do nothing}}}}}}
"""
    game = start("move bell to my worn, set possible to can ring\nif possible is true then set n to 1", sections)
    assert game.value("n") == "1"


@pytest.mark.parametrize(("order", "expected"), [("", "[jack, king, ace]"), ("descending", "[ace, king, jack]")])
def test_a_constant_list_is_filtered_and_sorted(order, expected):
    steps = f"set n to 2, set cards to every card where it.rank is not n sorted by it.rank {order}"
    assert start(steps, "state: {cards: list of card}").value("cards") == expected


@pytest.mark.parametrize(("left", "right", "expected"), [("1, 2", "2, 1", 0), ("1, 1", "1, 2", 1), ("1", "2, 3", 1)])
def test_whether_one_list_less_another_is_empty(left, right, expected):
    steps = f"set xs to [{left}], set ys to [{right}]\nif xs - ys is not empty then set n to 1"
    assert start(steps, LISTS).value("n") == str(expected)


@pytest.mark.parametrize(("charm", "expected"), [("bell", "3"), ("gong", "11"), ("none", "1")])
def test_each_of_a_values_modifiers_is_seen(charm, expected):
    sections = """\
values: {bonus: 1 + n}
components: {charm: {bell: {rules: modify bonus add 2}, gong: {rules: modify bonus to 11}}}
rules: {floor: modify bonus add 0}
"""
    assert start(f"move {charm} to my worn, set n to bonus", sections).value("n") == expected


WARES = """\
kinds: {ware: {fields: {price: cost, sizes: list of number}}}
components:
  ware:
    rug: {price: 2 apple and 1 pear, sizes: [%s]}
    lamp: {price: 3 pear, sizes: [1, 2]}
    pot: {price: 1 plum, sizes: [4]}
state: {wanted: ware}
"""


@pytest.mark.parametrize(("ware", "expected"), [("rug", "213"), ("lamp", "33"), ("pot", "1")])
def test_each_function_of_a_field_has_its_own_table(ware, expected):
    steps = f"""
        set wanted to {ware}
        set n to 100 * amount(wanted.price, apple) + 10 * amount(wanted.price, pear) + total(wanted.price)
    """
    assert start(steps, WARES % "1").value("n") == expected


@pytest.mark.parametrize(("sizes", "expected"), [("1, 5", "50"), ("1, 5, 1", "60"), ("7", "70")])
def test_taking_an_item_from_a_field_takes_it_once(sizes, expected):
    steps = """
        set wanted to rug, set n to 1
        let taken = n
        set n to sum(10 * size for size in wanted.sizes - [taken])
    """
    assert start(steps, WARES % sizes).value("n") == expected


@pytest.mark.parametrize(("ware", "expected"), [("rug", "9"), ("lamp", "3"), ("pot", "4")])
def test_one_cell_of_a_field_may_depend_on_the_game(ware, expected):
    steps = f"set n to 8, set wanted to {ware}\nlet ware = wanted\nset n to sum(ware.sizes)"
    assert start(steps, WARES % "n + 1").value("n") == expected
