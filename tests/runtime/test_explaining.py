import pytest

import riad
from riad.explain.why_not import as_lines, blocked_moves, explained_log, how_much, why_not
from shipped import load, random_positions

GAME = """\
format: 1
game: market
players: 2
kinds:
  good: {counted: true}
  card: {fields: {rank: number}}
components:
  good: [coin, fig]
  card:
    low: {rank: 1, rules: after sell do gain 1 point}
    high: {rank: 9, rules: modify bonus add 5}
    spare: {rank: 4}
zones:
  hand: {of: card, per: player, visible: owner, active: true}
  deck: {of: card, visible: nobody, ordered: true}
state:
  savings: {type: number, per: player, visible: owner, start: 7}
values:
  base_price: 3
  price: base_price + 1
  bonus: 2
  top_rank: first(deck).rank
rules:
  haggling: modify price subtract 1
  doubling: modify price multiply by 2
  tithe: after gain fig do gain 1 coin
phases:
  setup: |
    move every card to deck, shuffle deck
    for each player do draw 1 from deck to my hand
  play: repeat 2 times for each player do turn
actions:
  sell: gain bonus figs
choices:
  turn:
    options:
      buy: pay price coins
      trade: sell
      rest: nothing
"""


def line_of(text):
    return next(number for number, line in enumerate(GAME.splitlines(), 1) if text in line)


def told(remarks):
    return [(depth, text, span and span.line) for text, span, depth in remarks]


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    folder = tmp_path_factory.mktemp("market")
    (folder / "game.yaml").write_text(GAME)
    return riad.load(folder)


@pytest.fixture
def game(rules):
    games = (rules.new_game(seed=seed, log=True) for seed in range(100))
    return next(game for game in games if [seat["hand"] for seat in game.view(None)["seats"]] == [["low"], ["high"]])


def test_a_move_that_costs_too_much_names_the_modified_cost(game):
    expected = [(0, "it costs 6 coin", line_of("buy:"))]
    assert told(why_not(game, "Buy", 0)) == expected
    assert {move: told(remarks) for move, remarks in blocked_moves(game, 0).items()} == {"buy": expected}


@pytest.mark.parametrize(
    ("move", "answer"), [("rest", "is offered"), ("byu", "did you mean `buy`?"), ("skip turn", "can't be declined")]
)
def test_every_other_question_has_an_answer_too(game, move, answer):
    assert answer in why_not(game, move)[0].text


def test_another_seat_learns_nothing_about_the_decision(game):
    assert told(why_not(game, "buy", 1)) == [(0, "the decision is Player 1's", None)]
    assert blocked_moves(game, 1) == {}


def test_a_number_shows_its_base_and_each_modifier_in_stage_order(rules, game):
    assert told(how_much(rules.phrases, game, "price", 0)) == [
        (0, "price = 6", None),
        (1, "starts at 4, from `base_price + 1`", line_of("  price:")),
        (2, "base_price = 3", line_of("base_price:")),
        (1, "the rule haggling: `subtract 1` makes it 3", line_of("haggling")),
        (1, "the rule doubling: `multiply by 2` makes it 6", line_of("doubling")),
    ]


@pytest.mark.parametrize("secret", ["top_rank", "deck", "player2.hand", "player2.savings", "player2.bonus"])
def test_a_secret_is_worked_out_only_for_one_who_knows_all(rules, game, secret):
    assert as_lines(how_much(rules.phrases, game, secret, 0)) == [f"{secret} depends on something hidden"]
    assert how_much(rules.phrases, game, secret, 0, all_knowing=True)[0].text.startswith(f"{secret} = ")


def test_what_is_public_about_secrets_is_told(rules, game):
    assert how_much(rules.phrases, game, "count(deck)", 0)[0].text == "count(deck) = 1"
    assert how_much(rules.phrases, game, "my savings", 0)[0].text == "my savings = 7"


def test_an_effect_is_traced_through_the_triggers_that_led_to_it(game):
    game.apply("trade")
    log = {line.text: told(remarks) for line, remarks in explained_log(game)}
    assert log["Player 1 gains 1 coin"] == [
        (0, "the rule tithe: `after gain fig do gain 1 coin`", line_of("tithe")),
        (1, "set off by a gain of 2 fig by Player 1", None),
        (2, "`gain bonus figs` in sell", line_of("sell:")),
    ]
    assert log["Player 1 gains 1 point (low)"][:2] == [
        (0, "low: `after sell do gain 1 point`", line_of("low:")),
        (1, "set off by sell by Player 1", line_of("sell:")),
    ]


def test_a_hidden_components_rule_is_shown_only_to_its_holder(game):
    game.apply("trade")
    game.apply("trade")

    def places(seat):
        log = explained_log(game, seat)
        return {span.line for line, remarks in log for span in (line.span, *(each.span for each in remarks)) if span}

    assert line_of("low:") in places(0) - places(1)
    assert line_of("high:") in places(1) - places(0)


def test_the_explained_log_of_a_whole_game_is_its_log_and_every_transfer_has_a_cause():
    game = random_positions(load("marrakesh", ("all",)).new_game(2, 4, log=True), 4)[-1]
    explained = explained_log(game, 1)
    assert [line for line, _ in explained] == game.log(1)
    assert [line.text for line, remarks in explained if line.sort in ("gain", "pay", "lose") and not remarks] == []
