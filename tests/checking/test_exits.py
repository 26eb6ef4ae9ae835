"""Leaving a loop, a turn or a round early, and steps that give a result."""

import pytest

from tiny import blamed, fault, start

ROUNDS = """
phases:
  play: repeat 2 times round
  round: |
    for each player do turn
    say "R"
procedures:
  turn: say "a", inner, say "b"
  inner: |
    if me is player1 then end {what}
    say "i"
rules:
  tidy: after turn do say "t", say "u"
"""


@pytest.mark.parametrize(
    ("what", "said"), [("inner", "abtuaibtuR" * 2), ("turn", "atuaibtuR" * 2), ("round", "atu" * 2), ("play", "atu")]
)
def test_what_is_left_is_skipped_and_after_triggers_still_run(what, said):
    assert "".join(start(None, ROUNDS.format(what=what)).said) == said


@pytest.mark.parametrize(
    ("steps", "said"),
    [
        ('for each x in 1..5 do (if x is 3 then end loop), say "{x}"\nsay "."', "12."),
        ('while true do add 1 to n, say "{n}", if n is 2 then end loop', "12"),
        ('repeat 2 times\n  repeat 3 times say "i", end loop\n  say "o"', "ioio"),
        ('repeat 3 times\n  repeat 3 times end loop\n  say "o"\n  end loop', "o"),
        ('gain 2 apples\nrepeat 9 times\n  try (pay 1 apple, say "p") else end loop\n  say "."', "p.p."),
        ('gain 2 apples\nrepeat 9 times\n  try (pay 1 apple, end loop)\n  say "."\nsay "{my apples}"', "1"),
    ],
)
def test_end_loop_leaves_the_innermost_loop(steps, said):
    assert "".join(start(steps).said) == said


def test_ending_what_isnt_running_does_nothing():
    sections = 'procedures: {turn: [gain 1 apple, say "late"]}\nrules: {stop: after gain apple do end turn}'
    assert start('gain 1 apple, say "on", turn, gain 1 apple, say "on"', sections).said == ["on", "on"]


def test_a_trigger_that_waited_for_a_head_ends_the_turn_there():
    sections = """
choices: {turn: {options: {buy: [pay 1 apple, pay 1 pear, say "bought"], rest: say "rested"}}}
rules: {stop: after pay apple do end turn}
"""
    table = start('gain 1 apple and 1 pear, turn, say "next"', sections).play("buy")
    assert (table.said, table.fruit()) == (["next"], (0, 0, 0))


def test_a_move_is_offered_if_it_ends_before_what_would_fail():
    sections = "actions: {buy: [choose x from 1..3, if x is not 2 then end buy, pay 1 apple]}"
    assert start("buy", sections).moves == ["x 1", "x 3"]


def test_a_payee_is_paid_though_the_turn_ends():
    sections = "actions: {tip: [pay 2 apples to player2, say 'late']}\nrules: {stop: after pay apple do end tip}"
    table = start("gain 2 apples, tip", sections)
    assert (table.fruit(1), table.said) == ((2, 0, 0), [])


def test_a_before_trigger_cancels_its_target():
    sections = """
procedures: {raid: gain 3 points}
rules: {guard: before raid do as player2 do may "block" end raid}
"""
    assert [start("raid", sections).play(move).game.scores[0] for move in ("block", "skip block")] == [0, 3]


def test_ending_an_original_goes_back_to_the_hook():
    sections = 'procedures: {go: [say "a", end go, say "b"]}\nrules: {twice: "instead of go do original, original"}'
    assert start("go", sections).said == ["a", "a"]


BLOCKED = """
procedures:
  blocker:
    gives: player
    do: for each player in players - [me] do may "block" end with me
"""


@pytest.mark.parametrize(
    ("moves", "said"), [(["block"], "Player 2"), (["skip block", "block"], "Player 3"), (["skip block"] * 3, "none")]
)
def test_players_are_asked_until_one_reacts(moves, said):
    table = start('let who = blocker, say "{who}"', BLOCKED, players=4).play(*moves)
    assert (table.said, table.game.is_over) == ([said], True)


def test_a_result_can_come_from_recursion_and_be_changed_by_a_hook():
    sections = """
procedures:
  factorial(k as number):
    gives: number
    do: |
      if k <= 1 then end with 1
      let less = factorial(k - 1)
      end with k * less
rules:
  noise: after factorial when k is 5 do factorial(2)
  cheat: instead of factorial when k is 6 do let true_one = original, end with true_one + 1
"""
    assert start('let a = factorial(5), let b = factorial(6), say "{a} {b}"', sections).said == ["120 721"]


def test_a_later_requirement_sees_an_actions_result():
    sections = """
actions:
  pick: {gives: number, do: [choose x from 1..4, end with 2 * x]}
  buy: (let price = pick, pay price apples)
"""
    assert start("gain 5 apples, buy", sections).moves == ["x 1", "x 2"]


def test_a_loop_can_be_left_within_secret_choices():
    steps = "for each player at once do repeat 3 times may 'more' (gain 1 apple) else end loop"
    table = start(steps).play("more", "skip more", "skip more")
    assert (table.game.is_over, table.fruit(0), table.fruit(1)) == (True, (1, 0, 0), (0, 0, 0))


@pytest.mark.parametrize(
    ("steps", "found"),
    [
        ("end loop", ("misplaced-step", "end loop")),
        ("end with 3", ("misplaced-step", "end with 3")),
        ("end turn", ("unknown-name", "turn")),
        ("set n to 1 + number(blocker is me)", ("wrong-type", "blocker")),
        ("for each player at once do end loop", ("misplaced-step", "for each player at once do end loop")),
        ("for each player at once do end play", ("misplaced-step", "for each player at once do end play")),
    ],
)
def test_faults(steps, found):
    assert blamed(fault(steps, BLOCKED)) == found


def test_too_many_steps_that_may_end_are_refused():
    steps = "".join(f"let x{at} = n\nif x{at} > 0 then end play\n" for at in range(70))
    assert fault(steps).code == "too-complex"
