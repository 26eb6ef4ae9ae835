"""Whatever hooks do, a stock stays within its bounds and a price is paid in full."""

from itertools import permutations

import pytest

from tiny import rules_of, start

GEMS = """
kinds: {jewel: {counted: true, fields: {limit: number}}}
components: {jewel: {gem: {limit: 3}}}
"""


def hooked(*hooks):
    return GEMS + "rules:\n" + "".join(f"  hook_{at}: {hook}\n" for at, hook in enumerate(hooks))


@pytest.mark.parametrize(
    ("hook", "steps", "gems"),
    [
        ("instead of gain gem do original(amount * 2)", "gain 2 gems", 3),
        ("instead of gain gem do original, original", "gain 2 gems", 3),
        ("instead of gain gem when amount is 1 do original(-5)", "gain 2 gems, gain 1 gem", 0),
        ("before gain gem when amount is 3 do gain 2 gems", "gain 3 gems", 3),
        ("instead of lose gem do original(amount + 5)", "gain 2 gems, lose 1 gem", 0),
        ("instead of lose gem do original(-5)", "gain 2 gems, lose 1 gem", 3),
        ("before lose gem when amount is 2 do lose 1 gem", "gain 2 gems, lose 2 gems", 0),
        ("instead of pay gem do original(-5)", "gain 2 gems, try pay 1 gem", 3),
    ],
)
def test_no_hook_takes_a_stock_out_of_its_bounds(hook, steps, gems):
    assert start(steps, hooked(hook)).value("my gems") == str(gems)


@pytest.mark.parametrize(
    "price", ["1 apple and 1 pear", "n + 1 apples and any 1 of [pear]", "1 apple and 1 pear to player2"]
)
@pytest.mark.parametrize("hook", ["before pay apple do pay 1 pear", "instead of pay pear do original(amount + 1)"])
@pytest.mark.parametrize(("pears", "left", "points"), [(1, (1, 1, 0), 0), (2, (0, 0, 0), 5)])
def test_a_price_is_paid_in_full_or_the_purchase_is_not_made(price, hook, pears, left, points):
    table = start(f"gain 1 apple and {pears} pears, try (pay {price}, gain 5 points)", hooked(hook))
    assert (table.fruit(), table.game.scores[0]) == (left, points)


def test_a_move_whose_price_a_toll_would_eat_into_is_not_offered_and_says_why():
    steps = 'gain 1 apple and 1 pear, either "buy" pay 1 apple and 1 pear or "wait" nothing or "nap" nothing'
    table = start(steps, hooked("before pay apple do pay 1 pear"))
    assert table.moves == ["wait", "nap"] and [each.text for each in table.game.why_not("buy")] == ["it costs 1 pear"]


def test_a_toll_that_cannot_be_paid_still_lapses():
    table = start("gain 1 apple, try (pay 1 apple, gain 5 points)", hooked("before pay apple do pay 1 pear"))
    assert table.game.scores[0] == 5


@pytest.mark.parametrize("changes", [*permutations(["subtract 3 apples", "add 1 apple", "add 2 apples"])])
def test_a_cost_is_summed_before_it_stops_at_nothing(changes):
    table = start("gain 9 apples, try pay 1 apple", hooked(*(f"modify cost {change}" for change in changes)))
    assert table.fruit() == (8, 0, 0)


DISCOUNT = hooked("modify cost subtract any 1 of fruit")


@pytest.mark.parametrize(("held", "left"), [("1 apple", (0, 0, 0)), ("1 pear", (0, 0, 0)), ("1 plum", (0, 0, 1))])
def test_an_any_discount_comes_off_whatever_the_payer_lacks(held, left):
    assert start(f"gain {held}, try pay 1 apple and 1 pear", DISCOUNT).fruit() == left


def test_the_payer_picks_what_an_any_discount_comes_off():
    table = start("gain 2 apples and 2 pears, try pay 2 apples and 1 pear", DISCOUNT)
    assert table.moves == ["pay 1 apple and 1 pear", "pay 2 apple"]
    assert table.game.prompt == "What will you pay? It is 2 apples and 1 pear, less any 1 of apple, pear or plum"
    assert table.play("pay 2 apple").fruit() == (0, 2, 0)


def test_a_substitute_serves_for_what_is_left_after_the_discount():
    rules = hooked("modify cost subtract any 1 of fruit", "substitute gem for pear")
    assert start("gain 1 gem, try (pay 1 apple and 1 pear, gain 5 points)", rules).game.scores[0] == 5


def test_a_discount_written_in_a_gain_is_placed_by_the_player_too():
    assert start("gain (1 apple and 1 pear) - any 1 of fruit").play("gain 1 pear").fruit() == (0, 1, 0)


@pytest.mark.parametrize(("then", "offered"), [("1 c1", True), ("4 c1", True), ("4 c12", True), ("5 c1", False)])
def test_a_wide_any_price_is_searched_and_not_listed(then, offered):
    cubes = f"kinds: {{cube: {{counted: true}}}}\ncomponents: {{cube: {[f'c{at}' for at in range(1, 13)]}}}"
    steps = f'for each cube do gain 4 cube\neither "buy" pay any 6 of cube, pay {then}\nor "a" nothing\nor "b" nothing'
    game = rules_of(steps, cubes).new_game(seed=1)
    assert ("buy" in game.legal_moves()) == offered
    while offered and not game.is_over:
        game.apply(game.legal_moves()[0])
