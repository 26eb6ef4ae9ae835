"""What a head may have another player do, and what secret choices may read of the others."""

import pytest

from tiny import fault, rules_of, start

SWAP = """
    kinds: {deal: {fields: {price: cost}}}
    components: {deal: {small: {price: 1 apple}, big: {price: 2 apples and 1 plum}}}
    state: {debt: cost}
    values: {fee: (n + 1) apples}
    actions:
      give(price as cost): pay price to player2
      swap: as player2 do may "accept" pay 1 pear to player1, as player1 do %s
"""


@pytest.mark.parametrize(
    "payment",
    [
        "pay 1 apple to player2",
        "pay fee to player2",
        "pay (n + 1) apples and n plums to player2",
        "pay first(every deal).price to player2",
        "give(1 apple)",
    ],
)
@pytest.mark.parametrize(("apples", "pears"), [(1, 1), (0, 1), (1, 0)])
def test_a_swap_is_all_or_nothing(payment, apples, pears):
    table = start(f"gain {apples} apples, (as player2 do gain {pears} pears), swap", SWAP % payment)
    if apples and pears:
        assert (table.game.current_player, table.moves) == (1, ["accept", "skip accept"])
        assert (table.play("accept").fruit(0), table.fruit(1)) == ((0, 1, 0), (1, 0, 0))
    else:
        assert table.game.is_over and (table.fruit(0), table.fruit(1)) == ((apples, 0, 0), (0, pears, 0))


def test_another_player_may_gain_a_fixed_cost_or_pay_a_modified_one_in_a_head():
    sections = SWAP % "gain first(every deal).price, pay 2 apples" + "    rules: {r: modify cost subtract 1 apple}"
    assert start("(as player2 do gain 1 pear), swap", sections).play("accept").fruit(0) == (0, 1, 0)


@pytest.mark.parametrize(
    ("payment", "rule", "blamed"),
    [
        ("pay any 1 of fruit", "after setup do nothing", "pay any 1 of fruit"),
        ("pay debt", "after setup do nothing", "pay debt"),
        ("give(any 1 of fruit)", "after setup do nothing", "pay price to player2"),
        ("pay 1 apple to player2", "substitute plum for apple", "pay 1 apple to player2"),
        ("pay 1 apple to player2", "modify cost add any 1 of fruit", "pay 1 apple to player2"),
        ("pay 1 apple to player2", "before pay apple do choose colour", "choose colour"),
    ],
)
def test_another_player_may_not_choose_how_to_pay(payment, rule, blamed):
    found = fault("swap", SWAP % payment + f"    rules: {{r: {rule}}}")
    places = [found.span.text, *(span.text for span, _ in found.related)]
    assert found.code == "unfair-head" and places[-1] == blamed and len(set(places)) == len(places)


BUYING = "actions: {buy: pay 1 apple}\nrules:\n  r: %s"
DRAWING = 'may "draw" pay 1 pear, draw 1 from deck to my hand'


@pytest.mark.parametrize("when", ["", "when n is 0"])
def test_chance_in_a_before_trigger_is_blamed_on_the_trigger(when):
    found = fault("buy", BUYING % f"before buy {when} do {DRAWING}")
    assert "`before` trigger is part of the head of `buy`" in found.message
    assert "`instead of buy do (STEPS), try original`" in found.hint


def test_the_hinted_form_draws_first():
    sections = BUYING % f"instead of buy do ({DRAWING}), try original"
    table = start("move king to deck, gain 1 apple and 1 pear, buy", sections).play("draw")
    assert (table.value("my hand"), table.fruit()) == ("[king]", (0, 0, 0))


CITIES = """
    zones:
      built: {of: card, per: player, visible: owner}
      city: {of: card, per: player}
    state: {kept: {type: card, per: player}}
    values: {best: my hand with highest it.rank}
    procedures:
      build(card): move card to my built
    actions:
      look_around: gain count(next(me, players).city) points
      use: %s, look_around
"""
ROUND = "move jack to player1.hand, move queen to player2.hand, move king to player1.city\n"
ROUND += "for each player at once do try use"


@pytest.mark.parametrize(
    "steps",
    [
        "choose card from my hand, move card to my built",
        "choose card from my hand where it.rank > 0, build(card)",
        "let card = first(best), try (require card is not none, build(card))",
        "for each card in top(my hand, 2) do move [card] to top of my built",
    ],
)
def test_secret_choices_may_read_a_zone_that_they_cannot_change(steps):
    table = start(ROUND, CITIES % f"({steps})")
    while table.moves:
        table.play(table.moves[0])
    assert (table.game.scores, table.value("[player1.built, player2.built]")) == ([0, 1], "[[jack], [queen]]")


@pytest.mark.parametrize(
    "steps",
    [
        "choose card from my hand, move card to my city",
        "choose card from my city, build(card)",
        "choose card from my hand + my city, build(card)",
        "draw 1 from my city to my built",
        "move my kept to my built",
        "build(king)",
    ],
)
def test_a_refusal_names_the_read(steps):
    found = fault(ROUND, CITIES % steps)
    assert found.code == "not-simultaneous" and "reads `city`," in found.message
    assert [span.text for span, _ in found.related] == ["gain count(next(me, players).city) points"]


def test_a_component_named_before_the_round_may_lie_anywhere():
    steps = "let card = first(my city)\nfor each player at once do try (require true, build(card), use)"
    rules_of(steps.replace("build(card), ", ""), CITIES % "move my hand to my built")
    assert fault(steps, CITIES % "move my hand to my built").code == "not-simultaneous"


def test_what_a_trigger_moves_counts_too():
    sections = CITIES % "move my hand to my built" + "    rules: {r: after use do move my built to my city}"
    assert fault(ROUND, sections).code == "not-simultaneous"
