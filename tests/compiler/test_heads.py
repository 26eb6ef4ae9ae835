"""Legality is derived: a move is offered exactly when its head can be finished."""

import pytest

from riad import IllegalMove, RulesError
from tiny import blamed, fault, fault_in_play, rules_of, start


def turn(steps, more=""):
    """A choice between resting, waiting and these steps."""
    lines = "".join(f"\n        {line}" for line in steps.splitlines())
    return f"choices:\n  turn:\n    options:\n      rest: nothing\n      wait: nothing\n      go: |{lines}\n{more}"


HELPERS = """
actions:
  spend: pay 1 apple
  gamble: pay 1 apple, roll x from 1..6
  pick: choose card, set n to card.rank
procedures:
  mull: choose card, set n to card.rank
  toss: with chance 1 in 2 do nothing
kinds: {tile: {fields: {reward: effect, use: action}}}
components: {tile: {dear: {reward: pay 9 apples, use: pay 9 apples}}}
"""


@pytest.mark.parametrize(
    ("steps", "offered"),
    [
        ("pay 2 apples", True),
        ("pay 3 apples", False),
        ("gain 1 apple, pay 3 apples", True),
        ("spend, spend, spend", False),
        ("repeat 2 times spend", True),
        ("repeat 3 times spend", False),
        ("while true do spend", False),
        ("choose card from row", False),
        ("move jack to row, choose card from row", True),
        ("pay 2 apples, choose card, pay card.rank apples", False),
        ("pick, require n is 4", True),
        ("mull, require n is 5", False),
        ("either pay 3 apples or pay 1 pear", False),
        ("either pay 3 apples or spend", True),
        ("(either gain 1 pear or gain 1 plum), pay 1 plum", True),
        ("gain any 2 of fruit, pay 1 plum and 1 pear", True),
        ("gain any 2 of fruit, pay 1 plum and 2 pears", False),
        ("may pay 3 apples", True),
        ("may pay 3 apples else pay 1 pear", False),
        ("(may spend), pay 2 apples", True),
        ("(try spend), pay 2 apples", False),
        ("(try pay 9 apples), pay 2 apples", True),
        ("(may repeat spend, gain 1 pear), pay 2 pears", True),
        ("(may repeat spend, gain 1 pear), pay 3 pears", False),
        ("(may repeat up to 1 times spend, gain 1 pear), pay 2 pears", False),
        ("(may repeat nothing), pay 1 pear", False),
        ("if can spend then pay 1 pear", False),
        ("require can (spend, spend), pay 2 apples", True),
        ("as player2 do spend", False),
        ("dear.reward", True),
        ("dear.use", False),
        ("spend, gamble", True),
        ("spend, spend, gamble", False),
        ("spend, toss, try pay 9 apples", True),
        ("spend, end game", True),
    ],
)
def test_with_two_apples(steps, offered):
    table = start("gain 2 apples, turn", turn(steps, HELPERS))
    assert ("go" in table.moves) == offered
    while offered and not table.game.is_over:
        table.play("go" if "go" in table.moves else table.moves[-1])


def test_each_decision_inside_a_head_offers_only_what_can_be_finished():
    steps = "choose a from 1..4\nchoose b from 1..4\nrequire a < b\npay a + b apples"
    table = start("gain 5 apples, turn", turn(steps)).play("go")
    assert table.moves == ["a 1", "a 2"]
    assert table.play("a 1").moves == ["b 2", "b 3", "b 4"]


def test_a_callees_decision_is_bound_by_what_its_caller_needs_later():
    for callee in ("pick", "mull"):
        table = start("gain 2 apples, turn", turn(f"{callee}, pay n apples", HELPERS))
        assert table.play("go").moves == ["card jack", "card queen"]


def test_declining_is_not_offered_where_it_would_be_a_dead_end():
    steps = '(may repeat "swap" spend, gain 1 pear), pay 1 pear'
    table = start("gain 2 apples, turn", turn(steps, HELPERS)).play("go")
    assert (table.fruit(), table.moves) == ((1, 1, 0), ["swap", "skip swap"])


def test_why_not_names_the_fee():
    sections = turn("pay 2 apples\nchoose card where card.rank > 1\npay card.rank apples")
    game = start("gain 3 apples, turn", sections).game
    obstacles = game.why_not("go")
    assert {each.span.text for each in obstacles} == {"pay card.rank apples"}
    assert obstacles[0].text == "it costs 2 apple"
    with pytest.raises(IllegalMove, match="it costs 2 apple"):
        game.apply("go")


def test_why_not_gives_the_authors_reason():
    game = start("turn", turn('require n > 0 because "n is only {n}"')).game
    assert [each.text for each in game.why_not("go")] == ["n is only 0"]


def test_after_triggers_neither_fund_nor_starve_a_head():
    funding = turn("spend, pay 1 pear", HELPERS + "rules: {r: after spend do gain 1 pear}")
    assert "go" not in start("gain 1 apple, turn", funding).moves
    starving = turn('spend, pay 1 pear, say "tail {my pears}"', HELPERS + "rules: {r: after pay apple do lose 9 pears}")
    assert start("gain 1 apple and 2 pears, turn", starving).play("go").said == ["tail 0"]


def test_waiting_triggers_run_in_the_order_in_which_they_were_set_off():
    hooks = """
rules:
  a: after pay pear do say "pear", gain 1 plum
  b: after pay apple do say "apple"
  c: after gain plum do say "plum"
"""
    sections = turn('pay 1 pear, say "head", pay 1 apple, say "tail"', hooks)
    assert start("gain 1 apple and 1 pear, turn", sections).play("go").said == ["head", "pear", "plum", "apple", "tail"]


def test_a_waiting_trigger_may_use_chance_and_ask_others():
    hook = "rules:\n  r: after spend do toss, as player2 do choose colour"
    table = start("gain 2 apples, turn", turn("spend, spend", HELPERS + hook)).play("go")
    assert (table.fruit(), table.game.current_player) == ((0, 0, 0), 1)


def test_a_before_trigger_is_part_of_the_head():
    sections = turn("spend", HELPERS + "rules: {toll: before spend do pay 1 pear}")
    assert "go" not in start("gain 1 apple, turn", sections).moves
    sections = turn("spend", HELPERS + "rules: {gift: before spend do gain 1 apple}")
    assert "go" in start("turn", sections).moves


def test_a_nested_action_is_judged_when_it_is_reached():
    steps = 'roll x from [3]\ntry pay x apples else say "short"\nmay "again" pay 1 apple else say "declined"'
    assert start("gain 2 apples, turn", turn(steps)).play("go", "skip again").said == ["short", "declined"]
    assert start("gain 3 apples, turn", turn(steps)).play("go").said == ["declined"]


def test_can_changes_nothing():
    table = start('gain 1 apple, if can (gamble, gain 1 pear) then say "yes"', HELPERS)
    assert (table.said, table.fruit(), table.game.history) == (["yes"], (1, 0, 0), [])


@pytest.mark.parametrize(
    "deed",
    [
        "roll x from 1..6",
        "toss",
        "gamble",
        "shuffle row",
        "draw 1 from deck to my hand",
        "look at top(deck)",
        "reveal my hand",
        "require top(deck) is king",
        "require king in player2.hand",
        "as player2 do choose colour",
        "as player2 do mull",
        "play",
    ],
)
def test_a_head_holds_no_chance_secret_or_other_players_decision(deed):
    found = fault("turn", turn(f"{deed}\npay 1 pear", HELPERS))
    assert found.code == "unfair-head" and found.span.text in deed


@pytest.mark.parametrize("hook", ["before spend do toss", "instead of spend do toss, original"])
def test_nor_may_a_hook_put_one_there(hook):
    assert fault("turn", turn("spend", f"{HELPERS}rules:\n  r: {hook}")).code == "unfair-head"


def test_moving_a_hidden_card_into_sight_is_a_reveal():
    assert fault("turn", turn("move top(deck) to row\nrequire top(row) is king")).code == "unfair-head"


def test_a_head_may_count_a_hidden_zone_and_read_its_own_hand():
    rules_of("turn", turn("require count(deck) > 0 and player2.hand is not empty and king in my hand"))


def test_a_procedure_may_not_fail_after_its_choice():
    sections = "actions:\n  buy(card): pay card.rank apples\nprocedures:\n  shop: choose card, buy(card)"
    assert blamed(fault("shop", sections)) == ("may-get-stuck", "buy(card)")


@pytest.mark.parametrize(("steps", "words"), [("spend", "it costs 1 apple"), ("choose card from row", "no move")])
def test_what_must_be_done_and_cannot_is_a_fault(steps, words):
    found = fault_in_play(steps, HELPERS)
    assert found.code == "stuck" and words in found.message


def test_limits_are_per_player_and_start_over_with_their_period():
    sections = """
        actions:
          sip: limit 2 per day, gain 1 apple
          feast: once per game, gain 1 pear
        procedures:
          day: for each player do repeat 3 times (try sip), try feast
    """
    table = start("day, day", sections)
    assert table.fruit(0) == table.fruit(1) == (4, 1, 0)


def test_each_copy_of_a_tile_has_its_own_limit():
    sections = """
        procedures: {day: nothing}
        components: {charm: {ring: {copies: 2, rules: "after day do once per game, gain 1 apple"}}}
    """
    assert start("move every charm to my worn, day, day", sections).fruit() == (2, 0, 0)


def test_look_ahead_remembers_the_states_that_it_has_seen():
    steps = "repeat 40 times either add 1 to n or add 2 to n\nrequire n is 0"
    assert start("turn", turn(steps)).moves == ["rest", "wait"]


def test_look_ahead_that_runs_out_is_an_error_and_never_illegal():
    rules = rules_of("turn", turn("repeat 40 times choose x from 0..1, set n to 2 * n + x\nrequire n < 0"))
    with pytest.raises(RulesError, match="runaway"):
        rules.new_game(seed=1)
