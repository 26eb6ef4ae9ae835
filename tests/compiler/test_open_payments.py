import pytest

import riad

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
