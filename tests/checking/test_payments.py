"""Gains, losses and costs."""

import pytest

from tiny import start

COINS = """
    kinds: {coin: {counted: true, fields: {limit: number}}}
    components: {coin: {gold: {limit: 1}, silver: {limit: 2}, tin: {}}}
"""


def shop(price, *hooks):
    rules = "".join(f"\n  r{at}: {hook}" for at, hook in enumerate(hooks))
    return f"actions:\n  buy: pay {price}\n" + (f"rules:{rules}" if hooks else "")


def test_names_of_counted_things_take_any_case_and_number():
    assert start("gain 2 apples and 1 Pears, Gain 2 Plum").fruit() == (2, 1, 2)


def test_a_loss_takes_what_there_is_and_only_points_go_below_nothing():
    table = start("gain 2 apples and 2 pears, lose 5 apples and 3 points, gain -1 pear")
    assert (table.fruit(), table.game.scores) == ((0, 1, 0), [-3, 0])


def test_a_debt_of_points_does_not_bar_what_is_free():
    table = start('lose 1 point, (try pay n points, say "free"), try pay 1 point else say "dear"')
    assert table.said == ["free", "dear"]


def test_only_the_members_that_have_a_limit_are_capped():
    table = start("gain 9 gold and 9 silver and 99999 tin", COINS)
    assert table.value("[my gold, my silver, my tin]") == "[1, 2, 99999]"


def test_a_member_can_be_excused_from_its_kinds_limit():
    sections = COINS.replace("limit: number", "limit: {type: number, default: 3}").replace("limit: 1", "limit: none")
    assert start("gain 9 gold and 9 tin", sections).value("[my gold, my tin]") == "[9, 3]"


def test_a_limit_can_be_modified_and_lowering_it_takes_nothing():
    sections = COINS + "    rules: {r: modify coin.limit add n}"
    assert start("set n to 3, gain 9 gold, set n to 0, gain 1 gold", sections).value("my gold") == "4"


def test_any_is_gained_a_unit_at_a_time_among_those_with_room():
    table = start("gain any 5 of [gold, silver]", COINS)
    assert table.moves == ["gain gold", "gain silver"]
    assert table.play("gain gold").game.is_over
    assert table.value("[my gold, my silver]") == "[1, 2]"


def test_any_is_lost_from_what_is_held():
    table = start("gain 1 apple and 1 plum, lose any 1 of fruit")
    assert table.moves == ["lose apple", "lose plum"]


def test_any_is_paid_so_that_the_rest_can_still_be():
    table = start("gain 1 apple and 1 pear and 1 plum, buy", shop("any 1 of [apple, pear] and any 1 of [pear, plum]"))
    assert table.moves == ["pay apple", "pay pear"]
    assert table.play("pay pear").fruit() == (1, 0, 0)
    assert start("gain 1 apple and 1 pear, buy", shop("1 apple and any 1 of fruit")).fruit() == (0, 0, 0)


@pytest.mark.parametrize(
    ("price", "payable"),
    [
        ("2 apples and 1 pear", True),
        ("1 apple and 2 apples", False),
        ("n apples and 3 apples", False),
        ("any 3 of fruit", True),
        ("2 apples and any 2 of fruit", False),
        ("any 1 of [pear, plum] and any 1 of [pear, points]", False),
        ("any 1 of (every fruit where false)", False),
        ("nothing", True),
        ("-1 plum", True),
    ],
)
def test_what_two_apples_and_a_pear_can_pay(price, payable):
    assert start("gain 2 apples and 1 pear", shop(price)).value("can buy") == str(payable).lower()


def test_paying_less_than_nothing_gains_nothing():
    assert start("buy", shop("(n - 2) apples")).fruit() == (0, 0, 0)
    assert start("buy", shop("(n - 2) apples to player2")).fruit(1) == (0, 0, 0)
    assert start("as player2 do gain 3 apples\nbuy", shop("(n - 2) apples to player2")).fruit(1) == (3, 0, 0)


@pytest.mark.parametrize(
    ("hook", "left"),
    [
        ("modify cost of buy subtract 1 apple", (8, 8, 9)),
        ("modify cost of buy subtract 5 apples", (9, 8, 9)),
        ("modify cost add 1 plum multiply by 2", (5, 7, 7)),
        ("modify cost of buy to nothing", (9, 9, 9)),
    ],
)
def test_a_cost_is_modified_and_never_drops_below_nothing(hook, left):
    assert start("gain 9 apples and 9 pears and 9 plums, buy", shop("2 apples and 1 pear", hook)).fruit() == left


def test_a_substitute_is_the_payers_choice_for_each_unit():
    table = start("gain 2 apples and 2 pears, buy", shop("2 apples", "substitute pear for apple"))
    assert table.moves == ["pay apple", "pay pear"]
    assert table.play("pay pear", "pay apple").fruit() == (1, 1, 0)


def test_substitutes_do_not_chain_and_can_be_barred_or_confined():
    hooks = ("substitute pear for apple", "substitute plum for pear")
    assert start("gain 1 plum", shop("1 apple", *hooks)).value("[can buy, can pay 1 pear]") == "[false, true]"
    assert start("gain 1 pear", shop("1 apple without substitutes", *hooks)).value("can buy") == "false"
    confined = start("gain 1 plum", shop("1 apple", "substitute [pear, plum] for apple in buy"))
    assert confined.value("[can buy, can pay 1 apple]") == "[true, false]"


def test_another_cost_is_offered_after_the_modifiers_and_is_not_modified():
    sections = shop("2 apples", "allow paying 1 pear for buy do gain 1 point", "modify cost of buy add 1 plum")
    table = start("gain 2 apples and 1 pear and 1 plum, buy", sections)
    assert table.moves == ["pay as usual", "pay by r0"]
    assert (table.play("pay by r0").fruit(), table.game.scores) == ((2, 0, 1), [1, 0])


def test_a_waiver_with_a_limit_is_used_up():
    table = start(
        'repeat 2 times try buy else say "no"', shop("1 apple", "allow paying nothing for buy do once per game")
    )
    assert table.said == ["no"]


def test_a_payee_gains_what_was_really_paid():
    sections = shop("2 apples to player2", "substitute pear for apple", 'after gain fruit do say "{me} {what}"')
    table = start("gain 1 apple and 1 pear, buy", sections)
    assert (table.fruit(0), table.fruit(1), table.said[2:]) == (
        (0, 0, 0),
        (1, 1, 0),
        ["Player 2 apple", "Player 2 pear"],
    )


def test_a_trigger_cannot_take_away_the_means_in_the_middle_of_a_payment():
    sections = shop("1 apple and 1 pear", "before pay apple do lose 1 pear")
    assert min(start("gain 1 apple and 1 pear, try buy", sections).fruit()) == 0


def test_a_score_splits_by_reason_and_module():
    sections = """
        procedures:
          tidy_up: gain 1 point
        components: {charm: {ring: {title: The ring, rules: after tidy_up do gain 2 points}}}
    """
    steps = 'move ring to my worn, tidy_up, tidy_up, for each x in [1, 1, 2] do lose x points for "year {x}"'
    game = start(steps, sections, modules={"tips": "rules: {tip: after tidy_up do gain 5 points}"}).game
    expected = [("tidy up", "", 2), ("The ring", "", 4), ("tip", "tips", 10), ("year 1", "", -2), ("year 2", "", -2)]
    assert game.points(0) == expected
    assert game.scores == [12, 0]


def test_a_stand_in_is_the_counted_thing_of_that_name():
    rules = "components: {charm: {pear: {}}}\nrules: {barter: substitute pear for apple}"
    assert start("gain 1 pear, try pay 1 apple", rules).fruit() == (0, 0, 0)
