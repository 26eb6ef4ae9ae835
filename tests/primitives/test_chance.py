"""The generator is part of format 1. Its expected output is worked out here from the reference's definition."""

from collections import Counter
from hashlib import blake2b

from tiny import rules_of, start

CARDS = ["jack", "queen", "king", "ace"]
ROLLS = 'repeat 3 times roll die from 1..1000, say "{die}"'


def key(seed, source, uses):
    return blake2b(f"{seed}/{source}/{uses}".encode(), digest_size=16).digest()


def test_rolls_follow_the_definition():
    expected = [str(int.from_bytes(key(7, "play.die", uses), "big") % 1000 + 1) for uses in range(3)]
    assert start(ROLLS, seed=7).said == expected


def test_a_fixed_vector():
    # printf 7/play.die/0 | b2sum -l 128
    assert start(ROLLS, seed=7).said[0] == str(0x32C22AE50F36DB95F27C007D4720191C % 1000 + 1)


def test_shuffles_follow_the_definition():
    table = start('move every card to deck\nrepeat 2 times shuffle deck, say "{deck}"', seed=7)
    keys = [key(7, "shuffle deck", uses) for uses in range(2)]
    orders = [sorted(CARDS, key=lambda card: blake2b(each + card.encode(), digest_size=8).digest()) for each in keys]
    assert table.said == [", ".join(order) for order in orders]


def test_odds_follow_the_definition():
    table = start('repeat 20 times with chance 2 in 5 do say "hit" else say "miss"', seed=7)
    hits = [int.from_bytes(key(7, "play.chance", uses), "big") % 5 < 2 for uses in range(20)]
    assert table.said == ["hit" if hit else "miss" for hit in hits]


def test_adding_a_tile_leaves_the_others_in_their_order():
    steps = "move every card to deck, shuffle deck"
    base, variant = rules_of(steps), rules_of(steps, modules={"more": "components: {card: {joker: {rank: 0}}}"})
    for seed in range(20):
        deck = variant.new_game(seed=seed).view(None)["shared"]["deck"]
        deck.remove("more/joker")
        assert deck == base.new_game(seed=seed).view(None)["shared"]["deck"]


def test_one_source_of_chance_does_not_disturb_another():
    others = "roll coin from 1..2, move every card to deck, shuffle deck\n"
    assert start(others + ROLLS).said == start(ROLLS).said


def test_every_order_is_about_as_likely():
    rules = rules_of("move [jack, queen, king] to deck, shuffle deck")
    orders = Counter(rules.new_game(seed=seed).history[0].name for seed in range(1200))
    assert len(orders) == 6
    assert sum((count - 200) ** 2 / 200 for count in orders.values()) < 20.5  # chi-squared, 5 degrees, p = 0.001
