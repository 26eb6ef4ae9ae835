"""Hidden means hidden: in views, logs, moves and samples."""

from collections import Counter

import pytest

from tiny import Table, blamed, fault, fault_in_play, rules_of, start

SHUFFLED = "move every card to deck, shuffle deck\n"
DEALT = SHUFFLED + "for each player do deal 1 from deck to my hand\n"
PAUSE = "\nchoose colour"
CARDS = {"jack", "queen", "king", "ace"}


def named_in(text):
    return {card for card in CARDS if card in str(text)}


def samples(game, seat, count=60):
    return [game.sample(seat, seed).view(None) for seed in range(count)]


def test_a_player_sees_their_own_hand_and_the_sizes_of_the_rest():
    table = start(DEALT + PAUSE)
    (own,) = table.game.view(None)["seats"][1]["hand"]
    view = table.game.view(1)
    assert (view["shared"]["deck"], [seat["hand"] for seat in view["seats"]]) == ([None, None], [[None], [own]])
    assert (view["prompt"], view["legal_moves"]) == (None, [])
    assert named_in(table.log(1).partition("Shuffled")[2]) == {own}


@pytest.mark.parametrize(
    "steps",
    [
        "look at top(deck)",
        "choose card from my hand, move card to top of deck",
        'say "{my hand} and {top(deck)}"',
        "set marked to top(deck)",
        "set wear[first(my hand)] to 1",
        'gain 1 point for "holding {first(my hand)}"',
        "remove top(deck)",
        "remove my hand",
        "draw 1 from deck to my hand, choose pair from subsets(my hand, 2)",
        "roll card from deck",
    ],
)
def test_what_others_are_told_does_not_depend_on_the_hidden_cards(steps):
    rules = rules_of(DEALT + steps + PAUSE, "state: {marked: card, wear: {type: number, per: card}}")
    told = {}
    for seed in range(12):
        table = Table(rules, seed)
        while table.moves[0] != "colour red":
            table.play(table.moves[0])
        own = table.value("my hand", 1)
        assert told.setdefault(own, (table.log(1), table.game.view(1))) == (table.log(1), table.game.view(1))
        assert table.game.sample(1, seed).view(1) == table.game.view(1)


def test_points_do_not_name_a_hidden_component_as_their_reason():
    sections = """
        components: {charm: {ring: {rules: after play do gain 1 point}, dud: {}}}
        zones: {sleeve: {of: charm, per: player, visible: owner, active: true}}
    """
    table = start("move every charm to my sleeve, shuffle my sleeve", sections)
    assert table.log(0).endswith("gains 1 point (ring)") and table.log(1).endswith("gains 1 point (hidden charm)")


def test_what_was_looked_at_is_followed_until_it_is_shuffled():
    table = start(SHUFFLED + "look at top(deck)" + PAUSE + "\ndraw 1 from deck to player2.hand" + PAUSE)
    card = table.value("top(deck)")
    assert table.game.view(0)["shared"]["deck"] == [card, None, None, None]
    assert named_in(table.game.view(1)) == set()
    assert table.play("colour red").game.view(0)["seats"][1]["hand"] == [card]
    assert named_in(start(SHUFFLED + "reveal deck, shuffle deck" + PAUSE).game.view(0)) == set()


def test_others_lose_track_when_the_owner_moves_one_of_several_unseen():
    game = start("move [jack, queen] to my hand" + PAUSE + ", move jack to deck" + PAUSE).game
    assert game.view(1)["seats"][0]["hand"] == ["jack", "queen"]
    game.apply("colour red")
    assert (game.view(1)["shared"]["deck"], game.view(0)["shared"]["deck"]) == ([None], ["jack"])
    assert {view["shared"]["deck"][0] for view in samples(game, 1)} == {"jack", "queen"}


def test_a_player_cannot_be_asked_to_choose_among_unseen_components():
    assert "haven't seen" in fault_in_play(SHUFFLED + "choose card from deck").message
    assert "haven't seen" in fault_in_play(SHUFFLED + "choose pair from subsets(top(deck, 3), 2)").message
    helper = "procedures:\n  pick(cards as list of card): choose card from cards"
    assert "haven't seen" in fault_in_play(SHUFFLED + "pick(deck)", helper).message
    assert len(start(SHUFFLED + "look at top(deck, 3), choose card from top(deck, 3)").moves) == 3


def test_a_sample_redeals_the_unseen_evenly_and_keeps_what_was_shown():
    table = start(DEALT + "look at top(deck)" + PAUSE)
    views = samples(table.game, 0, 200)
    assert {(*view["seats"][0]["hand"], view["shared"]["deck"][0]) for view in views} == {
        (table.value("first(my hand)"), table.value("top(deck)"))
    }
    dealt = Counter(view["seats"][1]["hand"][0] for view in views)
    assert len(dealt) == 2 and min(dealt.values()) > 70


def test_games_that_a_seat_cannot_tell_apart_give_it_the_same_samples():
    rules, seen = rules_of(DEALT + PAUSE), {}
    for seed in range(20):
        game = rules.new_game(seed=seed)
        assert seen.setdefault(repr(game.view(0)), samples(game, 0, 3)) == samples(game, 0, 3)
    assert len(seen) == 4


def test_a_sample_has_no_past_and_its_own_future():
    game = start(SHUFFLED + PAUSE + ", roll x from 1..1000, set n to x").game
    assert game.sample(0, 1).history == []
    futures = [game.sample(0, seed) for seed in (1, 1, 2, 3)]
    for future in futures:
        future.apply("colour red")
    rolled = [future.view(0)["shared"]["n"] for future in futures]
    assert rolled[0] == rolled[1] and len(set(rolled)) == 3


def test_a_hidden_card_named_in_a_running_step_is_redealt_with_its_place():
    game = start(
        SHUFFLED + "let card = top(deck)" + PAUSE + "\nset n to number(card is top(deck)), move card to row"
    ).game
    ends = [game.sample(0, seed) for seed in range(30)]
    for end in ends:
        end.apply("colour red")
    assert {(end.view(0)["shared"]["n"], *end.view(0)["shared"]["row"]) for end in ends} == {(1, c) for c in CARDS}


def test_a_value_worked_out_from_a_hidden_card_does_not_survive_in_a_sample():
    rules = rules_of(SHUFFLED + "let worth = top(deck).rank" + PAUSE + "\nset n to worth")
    assert [blamed(each) for each in rules.warnings] == [("leaky-secret", "let worth = top(deck).rank")]


def test_the_rules_of_a_hidden_component_move_with_it_in_a_sample():
    sections = """
        components: {charm: {ring: {rules: after go do gain 1 point}, dud: {}}}
        zones: {bag: {of: charm, visible: nobody}, sleeve: {of: charm, per: player, visible: owner, active: true}}
        procedures: {go: nothing}
    """
    game = start("move every charm to bag, shuffle bag, draw 1 from bag to my sleeve" + PAUSE + ", go", sections).game
    ends = [game.sample(1, seed) for seed in range(20)]
    for end in ends:
        end.apply("colour red")
    assert {(*end.view(None)["seats"][0]["sleeve"], end.scores[0]) for end in ends} == {("ring", 1), ("dud", 0)}


BIDS = "state: {bid: {type: number, per: player}}"
BIDDING = "for each player at once\n  choose x from 1..3, set my bid to x, gain x points\n  choose colour" + PAUSE


def test_secret_choices_are_asked_in_turn_and_revealed_together():
    tables = [start(BIDDING, BIDS, players=3).play(f"x {x}", "colour red", "x 2") for x in (1, 3)]
    low, high = (table.game for table in tables)
    assert low.current_player == 1
    assert (low.view(1), low.log(1), low.view(2)) == (high.view(1), high.log(1), high.view(2))
    assert [seat["bid"] for seat in high.view(0)["seats"]] == [3, 0, 0]
    assert samples(low, 1, 5) == samples(high, 1, 5)
    assert {tuple(seat["bid"] for seat in view["seats"]) for view in samples(low, 1)} == {(x, 2, 0) for x in (1, 2, 3)}
    tables[1].play("colour red", "x 1", "colour red")
    assert [seat["bid"] for seat in high.view(2)["seats"]] == [3, 2, 1]
    assert "Player 1 chooses x: 3" in tables[1].log(2)


@pytest.mark.parametrize(
    "step",
    [
        "set n to 1",
        "set player2.bid to 1",
        "roll x from 1..2",
        "move jack to row",
        "draw 1 from row to my hand",
        "choose card from row, move card to my hand",
        "as player2 do choose colour",
        "set my bid to player1.bid + 1",
        "end game",
    ],
)
def test_secret_choices_touch_only_the_players_own(step):
    assert fault(f"for each player at once\n  {step}", BIDS).code == "not-simultaneous"


def test_secret_choices_may_be_set_off_by_a_trigger():
    table = start("nothing", BIDS + "\nrules:\n  r: before play do for each player at once do choose x from 1..3")
    assert table.play("x 1").game.current_player == 1


SCREENS = """
    kinds: {coin: {counted: true, visible: owner}}
    components: {coin: [gold]}
    state: {plan: {type: number, per: player, visible: owner}, pick: {type: card, per: player, visible: owner}}
    procedures:
      note(x as number): set my plan to x
      mark(card): set my plan to 1
"""


def test_a_screened_counter_is_left_out_of_views_and_is_not_redealt():
    game = start("gain 3 gold, set my plan to 2" + PAUSE, SCREENS).game
    assert [(view["gold"], view["plan"]) for view in (game.view(seat)["seats"][0] for seat in (0, 1))] == [
        (3, 2),
        (None, None),
    ]
    assert game.sample(1, 1).view(0) == game.view(0)


@pytest.mark.parametrize(
    ("steps", "place"),
    [
        ("set my plan to first(my hand).rank", "set my plan to first(my hand).rank"),
        ("choose card from my hand, gain card.rank gold", "gain card.rank gold"),
        ("if king in my hand then add 1 to my plan", "add 1 to my plan"),
        ("for each card in my hand do note(card.rank)", "set my plan to x"),
    ],
)
def test_a_screened_counter_that_is_written_from_a_secret_gets_a_warning(steps, place):
    assert [blamed(each) for each in rules_of(steps, SCREENS).warnings] == [("leaky-secret", place)]


@pytest.mark.parametrize(
    "steps",
    [
        "gain count(my hand) gold",
        "choose card from my hand, set my pick to card, mark(card)",
        "choose card from my hand, move card to row, gain card.rank gold",
        "choose card from my hand, reveal card, note(card.rank)",
        "choose card from my hand, gain card.rank gold, reveal card",
        "for each card in my hand do gain 1 gold",
    ],
)
def test_one_that_is_written_from_what_is_public_gets_none(steps):
    assert rules_of(steps, SCREENS).warnings == []


def test_the_game_tells_who_was_shown_something_new():
    steps = SHUFFLED + "\n".join(
        f"choose colour, {step}" for step in ("nothing", "draw 1 from deck to my hand", "roll x from 1..2")
    )
    table = start(steps + PAUSE)
    assert [table.play("colour red").game.informed for _ in range(3)] == [[], [0], [0, 1]]
