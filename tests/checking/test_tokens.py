"""Secret amounts, held as tokens."""

from collections import Counter

import pytest

from riad import IllegalMove
from riad.runtime.handouts import given
from tiny import blamed, fault, rules_of, start

GEMS = """
kinds:
  gem: {counted: true, supply: 3, held_in: purse}
components:
  gem: [ruby, opal]
"""
THEFT = """
    as player2 do gain 1 ruby and 1 opal
    shuffle player2.purse, draw 1 from player2.purse to my purse
    choose colour
"""


def gems(game, seat, reader=None):
    held = game.view(reader)["seats"][seat]
    return held["ruby"], held["opal"]


def test_the_stock_is_the_tokens_in_hand_and_the_supply_bounds_it():
    table = start("gain 5 rubys and 2 opals, try pay 1 opal, lose 1 ruby", GEMS)
    assert gems(table.game, 0) == (2, 1)
    assert [table.value(each) for each in ("count(my purse)", "in_supply(ruby)", "in_supply(opal)")] == ["3", "1", "2"]


def test_only_the_two_players_see_what_is_stolen():
    table = start(THEFT, GEMS, players=3)
    stolen = "ruby" if gems(table.game, 0) == (1, 0) else "opal"
    assert gems(table.game, 1) == gems(table.game, 0)[::-1]
    moved = [table.log(seat).splitlines()[-1].partition(":")[0] for seat in range(3)]
    assert moved == [stolen, stolen, "hidden gem token"]
    assert gems(table.game, 0, reader=2) == (None, None)


def test_a_sample_redeals_the_amounts_for_an_onlooker_and_keeps_them_for_the_victim():
    game = start(THEFT, GEMS, players=3).game
    seen = Counter((gems(each, 0), gems(each, 1)) for each in (game.sample(2, seed) for seed in range(60)))
    assert set(seen) == {((1, 0), (0, 1)), ((0, 1), (1, 0))} and min(seen.values()) > 15
    assert {gems(game.sample(1, seed), 0) for seed in range(10)} == {gems(game, 0)}


def test_a_head_may_not_count_a_rivals_tokens_but_may_trade_open_goods():
    assert fault("try pay 1 apple to player2 for 1 ruby", GEMS).code == "unfair-head"
    table = start("gain 1 ruby, as player2 do gain 1 pear\ntry pay 1 ruby to player2 for 1 pear", GEMS)
    assert (gems(table.game, 1), table.fruit()) == ((1, 0), (0, 1, 0))


def test_a_player_who_cannot_pay_is_asked_all_the_same():
    assert start("may pay 1 ruby", GEMS).moves == ["skip pay 1 ruby"]


def test_a_handout_moves_tokens_while_they_last():
    game = given(rules_of("choose colour", GEMS).new_game(), 0, "2 gem.ruby")
    assert len(game.view(0)["seats"][0]["purse"]) == 2 and gems(game, 0) == (2, 0)
    with pytest.raises(IllegalMove, match="the supply hasn't 2 ruby"):
        given(game, 1, "2 gem.ruby")


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("{counted: true, held_in: purse}", ("missing-key", "purse")),
        ("{counted: true, supply: 2, held_in: hand}", ("duplicate", "hand")),
        ("{counted: true, supply: 2, held_in: purse, fields: {limit: number}}", ("wrong-value", "limit")),
        ("{counted: true, supply: 1 + n, held_in: purse}", ("wrong-type", "1 + n")),
    ],
)
def test_a_faulty_declaration_is_blamed(kind, expected):
    assert blamed(fault("nothing", f"kinds: {{gem: {kind}}}\ncomponents: {{gem: [ruby]}}")) == expected
