"""A costly value is worked out once."""

import pytest

from riad.ir.slots import BUDGET
from tiny import start

DEAR = "values:\n  dear(a as number): count(1..3000 where it > a + n)\n"


def steps_for(expression):
    table = start(f"set n to 0, set n to {expression}, choose colour", DEAR)
    return table.game.position.state[BUDGET].spent, int(table.value("n"))


@pytest.mark.parametrize(
    ("expression", "value", "times"),
    [
        ("dear(0) + dear(0)", 6000, 1),
        ("count(1..20 where it < dear(2990))", 9, 1),
        ("count(1..5 where any(x < dear(2997) + it for x in 6..9))", 2, 1),
        ("count(1..4 where dear(it) > 2997 and dear(it) < 2999)", 1, 4),
        ("dear(0) + dear(1)", 5999, 2),
    ],
)
def test_it_costs_as_much_as_its_different_uses(expression, value, times):
    (once, _), (spent, found) = steps_for("dear(0)"), steps_for(expression)
    assert found == value and round(spent / once) == times


def test_a_fault_that_is_never_reached_stays_unmet():
    table = start('say "{count(1..3 where it > 5 and risky > 0)}"', "values: {risky: 'count(1..(1 / n rounded up))'}")
    assert table.said == ["0"]


def test_a_value_is_worked_out_anew_once_the_state_has_changed():
    assert start('for each x in 1..2 do add dear(2990) to n\nsay "{n}"', DEAR).said == ["10"]
