import pytest

import riad
from tiny import rules_of, start

GAME = """\
format: 1
game: stall
players: 1
kinds:
  fruit: {counted: true}
components:
  fruit: [apple, pear]
rules:
  barter: substitute pear for apple
phases:
  play: for each player do gain PEARS pears, turn
choices:
  turn:
    options:
      feast: pay 1 apple, pay 1 pear
      rest: nothing
      leave: nothing
"""


@pytest.mark.parametrize(("pears", "offered"), [(1, False), (2, True)])
def test_a_substitute_is_not_spent_twice(tmp_path, pears, offered):
    (tmp_path / "game.yaml").write_text(GAME.replace("PEARS", str(pears)), encoding="utf-8")
    assert ("feast" in riad.load(tmp_path).new_game(seed=1).legal_moves()) is offered


@pytest.mark.parametrize(("pears", "moves"), [(1, ["rest", "leave"]), (2, ["pay apple", "pay pear"])])
def test_nobody_is_asked_in_which_order_to_pay_all_that_they_have(pears, moves):
    steps = f'gain 1 apple and {pears} pears\ntry pay any 2 of fruit\neither "rest" nothing or "leave" nothing'
    assert start(steps).moves == moves


def test_a_fault_in_a_gain_is_blamed_on_that_gain():
    rules = rules_of("gain any 1 of [apple]\nset n to 20000\ngain any n of [apple, pear]")
    with pytest.raises(riad.RulesError) as raised:
        rules.new_game(seed=1)
    assert raised.value.diagnostics[0].span.text == "gain any n of [apple, pear]"
