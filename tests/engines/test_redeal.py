"""A sample keeps each piece to the places that it can occupy, as far as the seat knows."""

from collections import Counter

import pytest

from tiny import rules_of

ZONES = """
zones:
  heap: {of: card, ordered: true, visible: nobody}
  stack: {of: card, ordered: true, visible: nobody}
  discards: {of: card, visible: nobody}
"""
SAMPLES = 600


def game_after(steps, seed=1):
    return rules_of(f"{steps}\nchoose colour", ZONES).new_game(seed=seed)


def shares(game, seat, place_of):
    found = Counter(place_of(game.sample(seat, seed).view(None)) for seed in range(SAMPLES))
    return {place: pytest.approx(count / SAMPLES, abs=0.06) for place, count in found.items()}


STACKED = """
move [jack, queen, king] to heap, shuffle heap
deal 1 from heap to stack, move ace to stack, shuffle stack
move heap to deck, move stack to deck
"""


def test_a_card_that_went_into_the_bottom_of_a_deck_stays_there():
    game = game_after(STACKED)
    assert shares(game, 1, lambda view: view["shared"]["deck"].index("ace")) == {2: 1 / 2, 3: 1 / 2}
    assert shares(game, 1, lambda view: view["shared"]["deck"].index("jack")) == {
        0: 1 / 3,
        1: 1 / 3,
        2: 1 / 6,
        3: 1 / 6,
    }


def test_so_it_does_in_a_sample_of_a_sample():
    game = game_after(STACKED).sample(0, 1)
    assert shares(game, 1, lambda view: view["shared"]["deck"].index("ace")) == {2: 1 / 2, 3: 1 / 2}


def test_a_card_that_was_seen_to_go_into_a_hand_is_never_in_the_deck():
    game = game_after(
        "move [jack, queen, king] to deck, shuffle deck, draw 1 from deck to my hand, move ace to my hand\n"
        "move first(my hand) to discards"
    )

    def zone_of_the_ace(view):
        return next(
            name for table in (view["shared"], view["seats"][0]) for name, held in table.items() if held == ["ace"]
        )

    assert shares(game, 1, zone_of_the_ace) == {"hand": 1 / 2, "discards": 1 / 2}


def test_only_the_seat_that_saw_a_card_go_in_knows_where_it_is():
    game = game_after(
        "move every card to heap, shuffle heap, deal 2 from heap to stack, look at top(stack)\n"
        "deal 1 from heap to stack, shuffle stack"
    )
    (seen,) = set.intersection(*({*game.sample(0, seed).view(None)["shared"]["stack"]} for seed in range(60)))
    assert shares(game, 1, lambda view: seen in view["shared"]["stack"]) == {True: 3 / 4, False: 1 / 4}


def test_the_true_deal_leaves_no_trace_in_a_sample():
    games = [game_after(STACKED, seed) for seed in range(8)]
    assert len({str(game.view(None)) for game in games}) > 3
    assert len({str(game.sample(0, 7).sample(1, 8).view(None)) for game in games}) == 1
