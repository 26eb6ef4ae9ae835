"""`once revealed`: what a secret choice does to others."""

from tiny import fault, start

GIFTS = """
actions:
  give: |
    choose size from 1..3
    once revealed do as next(me, players) do gain size apples, say "{me} gets {size}"
"""


def test_the_steps_wait_for_the_last_player_and_keep_their_names():
    table = start('for each player at once do give, give\nsay "done"', GIFTS).play("size 3", "size 1", "size 2")
    assert (table.said, table.fruit(1)) == ([], (0, 0, 0))
    table.play("size 2")
    assert table.said == ["Player 2 gets 3", "Player 2 gets 1", "Player 1 gets 2", "Player 1 gets 2", "done"]


def test_outside_secret_choices_they_dont_wait():
    assert start('give, say "done"', GIFTS).play("size 2").said == ["Player 2 gets 2", "done"]


def test_a_view_doesnt_show_what_waits():
    views = [start("for each player at once do give", GIFTS).play(move).game.view(1) for move in ("size 1", "size 3")]
    assert views[0] == views[1]


def test_a_sample_forgets_what_the_others_have_waiting():
    game = start("for each player at once do give", GIFTS).play("size 3").game
    samples = [game.sample(1, seed) for seed in range(20)]
    for sample in samples:
        sample.apply("size 1")
    assert {sample.view(None)["seats"][1]["apple"] for sample in samples} == {1, 2, 3}


def test_steps_that_cant_be_done_by_then_lapse():
    steps = "gain 1 apple\nfor each player at once do once revealed do (as player1 do pay 1 apple), gain 1 point"
    assert start(steps).game.scores == [1, 0]


def test_they_can_end_the_round():
    sections = """
phases:
  play: (round, say "on")
  round: (for each player at once do once revealed do end round, say "late"), say "later"
"""
    assert start(None, sections).said == ["on"]


def test_an_effect_on_others_that_doesnt_wait_is_pointed_to_it():
    assert "once revealed" in fault("for each player at once do as player1 do gain 1 apple").hint
