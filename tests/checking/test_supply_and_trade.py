"""A shared supply, trades between players, and substitutes for several things."""

import pytest

from tiny import blamed, fault, start

ORES = """
kinds: {ore: {counted: true, supply: this.mined, fields: {mined: number, limit: number}}}
components: {ore: {iron: {mined: 5}, gold: {mined: 3, limit: 2}}}
"""


@pytest.mark.parametrize(
    ("steps", "held"),
    [
        ("for each player do gain 3 iron", "[3, 2, 0]"),
        ("gain 9 iron, (try pay 2 iron), as player2 do gain 1 iron", "[3, 1, 1]"),
        ("gain 9 iron, try pay 2 iron to player2", "[3, 2, 0]"),
    ],
)
def test_no_more_is_gained_than_the_supply_has(steps, held):
    assert start(steps, ORES).value("[player1.iron, player2.iron, in_supply(iron)]") == held


def test_a_limit_and_the_supply_both_hold():
    assert start("for each player do gain 9 gold", ORES).value("p.gold for p in players") == "[2, 1]"


def test_what_has_run_out_isnt_offered_and_sets_off_no_trigger():
    sections = ORES + "rules: {glad: after gain iron do gain amount points}"
    table = start("(as player2 do gain 7 iron), gain 1 iron, gain any 1 of ore", sections)
    assert (table.value("in_supply(o) for o in every ore"), table.game.scores) == ("[0, 2]", [0, 5])


def test_only_a_counted_kind_has_a_supply_and_only_that_can_be_asked_about():
    assert blamed(fault("nothing", "kinds: {tile: {supply: 3}}")) == ("bad-declaration", "supply")
    assert blamed(fault("set n to in_supply(apple)")) == ("wrong-type", "apple")


STOCKED = "gain 2 apples\nas player2 do gain 1 pear and 1 plum\n"


@pytest.mark.parametrize(
    ("trade", "mine", "theirs"),
    [
        ("2 apples to player2 for 1 pear", (0, 1, 0), (2, 0, 1)),
        ("3 apples to player2 for 1 pear", (2, 0, 0), (0, 1, 1)),
        ("1 apple to player2 for 1 pear and 2 plums", (2, 0, 0), (0, 1, 1)),
        ("1 apple to player2 for 1 apple", (2, 0, 0), (0, 1, 1)),
        ("nothing to player2 for any 2 of [pear, pear]", (2, 0, 0), (0, 1, 1)),
    ],
)
def test_a_trade_is_all_or_nothing(trade, mine, theirs):
    table = start(STOCKED + f"try pay {trade}")
    assert (table.fruit(0), table.fruit(1)) == (mine, theirs)


def test_the_acting_player_picks_what_is_open_on_both_sides():
    table = start(STOCKED + "try pay 1 apple to player2 for any 1 of fruit")
    assert (table.game.current_player, table.moves) == (0, ["gain pear", "gain plum"])
    assert table.play("gain plum").fruit(0) == (1, 0, 1)


def test_an_offer_can_be_kept_in_a_variable_and_no_discount_bears_on_it():
    sections = "state: {asked: {type: cost, start: 1 pear}}\nrules: {cheap: modify cost subtract 1 apple}"
    table = start(STOCKED + 'may "swap" pay 2 apples to player2 for asked', sections).play("swap")
    assert (table.fruit(0), table.fruit(1)) == ((0, 1, 0), (2, 0, 1))


@pytest.mark.parametrize(
    ("replaced", "paid"), [("fruit", "yes"), ("[apple, pear]", "yes"), ("[apple, plum]", "no"), ("ripe", "yes")]
)
def test_a_substitute_may_stand_for_a_kind_or_a_list(replaced, paid):
    sections = (
        ORES
        + f"values: {{ripe: every fruit where n is 0 or it is plum}}\nrules:\n  joker: substitute iron for {replaced}"
    )
    assert start('gain 2 iron, say "{can pay 1 apple + 1 pear}"', sections).said == [paid]
