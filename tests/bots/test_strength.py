"""Small games whose best play is known."""

from functools import cache

import pytest

from riad.bots import bot_move, lineup, moves_by, play_out
from shipped import load
from tiny import rules_of

ORCHARD = """
    phases:
      play: |
        for each player do move first(every charm where in_box(it)) to my pocket
        repeat 6 times
          add 1 to n
          for each player do income, turn
    procedures: {income: nothing}
    choices:
      turn:
        options:
          cash: gain 2 points
          plant: choose charm from my pocket, move charm to my worn
    components: {charm: {plum_tree: {copies: 2, rules: after income do gain 3 points}}}
"""
SHOPS = """
    for each player
      choose colour
      either "small" nothing or "large" add 1 to n
      either "buy" (if colour is blue and n > 0 then gain 5 points) or "leave" gain 1 point
      set n to 0
"""


def test_greedy_learns_to_take_what_pays_only_later():
    """Cash in every round makes 12. Planting instead makes 25 in the first round, and 22 in the second."""
    rules = rules_of(None, ORCHARD)
    game = rules.new_game(seed=1)
    play_out(game, lineup(rules).bots(rules))
    assert min(game.scores) >= 22


@pytest.mark.parametrize("name", ["greedy", "mcts:20"])
def test_a_reward_three_decisions_away_is_found(name):
    rules = rules_of(SHOPS)
    bots = lineup(rules, name).bots(rules)
    for seed in range(5):
        game = rules.new_game(seed=seed)
        play_out(game, bots)
        assert game.scores == [5, 5]


@pytest.mark.parametrize("name", ["greedy", "mcts:20"])
def test_where_the_fewest_points_win_they_are_avoided(name):
    steps = 'repeat 3 times for each player do either "more" gain 2 points or "less" gain 1 point'
    rules = rules_of(steps, "values: {ranking: {type: list of number, is: [0 - my points]}}")
    assert {move for _, move in moves_by(rules.new_game(seed=1), lineup(rules, name).bots(rules))} == {"less"}


def test_greedy_plays_alone():
    rules = rules_of('repeat 4 times either "more" gain 2 points or "less" gain 1 point', players=1)
    game = rules.new_game(seed=1)
    play_out(game, lineup(rules).bots(rules))
    assert game.scores == [8]


@pytest.mark.parametrize("name", ["greedy", "mcts:8"])
@pytest.mark.parametrize(
    "guessing",
    [
        "move every card to deck, shuffle deck\nchoose guess from 1..4\nif first(deck).rank is guess then gain 1 point",
        "choose guess from 1..4\nroll thrown from 1..4\nif thrown is guess then gain 1 point",
    ],
    ids=["secret", "chance"],
)
def test_no_bot_guesses_better_than_chance(name, guessing):
    rules = rules_of(guessing)
    bots, hits = lineup(rules, name).bots(rules), 0
    for seed in range(200):
        game = rules.new_game(seed=seed)
        play_out(game, bots)
        hits += game.scores[0]
    assert 28 <= hits <= 72  # 50, give or take 3.5 deviations


def test_mcts_never_loses_tic_tac_toe_to_perfect_play():
    rules = load("tic-tac-toe")
    bot, _ = lineup(rules, "mcts").bots(rules)
    lines = [{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}]
    squares = [f"square {column}{row}" for row in "123" for column in "abc"]

    @cache
    def outcome(mine, theirs):
        if any(line <= theirs for line in lines):
            return -1
        return max((-outcome(theirs, mine | {free}) for free in set(range(9)) - mine - theirs), default=0)

    for opening in range(9):
        game, ours, theirs = rules.new_game(seed=opening), frozenset(), frozenset({opening})
        game.apply(squares[opening])
        while not game.is_over:
            move = bot_move(bot, game)
            game.apply(move)
            ours |= {squares.index(move)}
            assert outcome(theirs, ours) <= 0
            if not game.is_over:
                reply = min(set(range(9)) - ours - theirs, key=lambda free: outcome(ours, theirs | {free}))
                game.apply(squares[reply])
                theirs |= {reply}
