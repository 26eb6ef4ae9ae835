"""Hooks on a whole choice, on what an action chose, and on what is gained."""

import pytest

from tiny import blamed, fault, start

TURN = """
choices:
  turn:
    options:
      pick: gain 1 apple
      rest: say "rest"
      dye: (choose colour, choose depth from 1..2, say "dyed")
"""


def with_rules(*hooks):
    return TURN + "rules:\n" + "".join(f"  r{at}: |\n    {hook}\n" for at, hook in enumerate(hooks))


def test_a_whole_choice_can_be_skipped():
    table = start("for each player do turn", with_rules("instead of choosing turn when me is player1 do nothing"))
    assert (table.game.current_player, table.moves) == (1, ["pick", "rest", "dye"])
    assert table.play("pick").game.is_over


def test_a_choice_can_be_answered_by_rule():
    hook = "instead of choosing turn do try (pay 1 apple, turn.rest) else turn.pick"
    table = start("repeat 3 times turn", with_rules(hook))
    assert (table.game.is_over, table.said, table.fruit()) == (True, ["rest"], (1, 0, 0))


def test_triggers_stand_around_the_question():
    table = start("turn", with_rules('before choosing turn do say "well?"', 'after choosing turn do say "so"'))
    assert table.said == ["well?"]
    assert table.play("rest").said == ["well?", "rest", "so"]


@pytest.mark.parametrize(
    ("change", "moves"),
    [
        ("keep it is not rest", ["pick", "dye"]),
        ("keep it in [rest, dye]", ["rest", "dye"]),
        ("subtract pick", ["rest", "dye"]),
        ("when me is player2 keep it is pick", ["pick", "rest", "dye"]),
        ("to if can turn.dye then [dye] else [pick]", ["colour red", "colour green", "colour blue"]),
    ],
)
def test_a_modifier_narrows_a_choices_options(change, moves):
    assert start("turn", with_rules(f"modify turn {change}")).moves == moves


def test_a_choice_with_no_option_left_cant_be_done():
    assert start('try turn else say "none"', with_rules("modify turn to empty")).said == ["none"]


def test_an_after_trigger_sees_what_was_chosen_once_the_steps_are_done():
    table = start("turn", with_rules('after turn.depth when colour is not red do say "{colour} {depth}"'))
    assert table.play("dye", "colour blue", "depth 2").said == ["dyed", "blue 2"]


def test_it_runs_for_each_choice_made_and_not_for_one_declined():
    sections = """
procedures: {paint(coats as number): may repeat choose colour}
rules: {echo: 'after paint.colour do say "{coats} {colour}"'}
"""
    assert start("paint(2)", sections).play("colour red", "colour blue", "skip colour").said == ["2 red", "2 blue"]


def test_a_plain_after_that_uses_a_chosen_name_is_told_the_way():
    found = fault("turn", with_rules("after turn.dye do gain depth points"))
    assert (blamed(found), found.hint) == (("unknown-name", "depth"), "to see what it chose, write `after turn.depth`")


FANS = ("after gain apple do gain amount points", "after gain pear do gain 10 * amount points")


@pytest.mark.parametrize(
    ("hooks", "fruit", "points"),
    [
        (["modify gain apple to amount pears"], (0, 2, 0), 20),
        (["modify gain fruit to amount apples and amount pears"], (2, 2, 0), 22),
        (["modify gain apple to amount pears", "modify gain pear to amount apples"], (0, 2, 0), 20),
        (["modify gain apple to amount pears", "modify gain pear add 1", "modify gain apple add 5"], (0, 3, 0), 30),
        (["modify gain apple to amount pears", "modify gain apple to 1 plum"], (0, 0, 1), 0),
        (["modify gain apple to amount pears when amount > 2"], (2, 0, 0), 2),
        (["modify gain apple to nothing"], (0, 0, 0), 0),
        (["modify gain apple to 1"], (1, 0, 0), 1),
    ],
)
def test_a_gain_is_turned_into_another_once_and_triggers_see_that(hooks, fruit, points):
    table = start("gain 2 apples", with_rules(*hooks, *FANS))
    assert (table.fruit(), table.game.scores[0]) == (fruit, points)


def test_a_gain_may_turn_into_a_choice_for_the_holder_of_a_tile():
    sections = "components: {charm: {prism: {rules: modify gain apple to any amount of fruit}}}"
    table = start("move prism to my worn\nfor each player do gain 1 apple", sections).play("gain apple")
    assert (table.game.is_over, table.fruit(0), table.fruit(1)) == (True, (1, 0, 0), (1, 0, 0))


@pytest.mark.parametrize(
    ("hook", "found"),
    [
        ("instead of choosing play do nothing", ("bad-hook", "choosing play")),
        ("modify choosing turn keep it is pick", ("bad-hook", "choosing turn")),
        ("modify turn keep it is pik", ("unknown-name", "pik")),
        ("before turn.depth do nothing", ("bad-hook", "turn.depth")),
        ("after turn.dept do nothing", ("unknown-name", "dept")),
        ("modify gain apple to 1 pear add 1", ("bad-hook", "to 1 pear")),
    ],
)
def test_faults(hook, found):
    assert blamed(fault("turn", with_rules(hook))) == found
