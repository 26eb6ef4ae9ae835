"""Small games whose best play is known."""

from functools import cache

import pytest

from riad.bots import bot_move, lineup, moves_by, play_out
from riad.lab.native_games import play_games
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


def test_greedy_learns_a_pair_that_pays_only_together():
    """Each half costs the 3 points of cash, and is worth nothing alone."""
    steps = """
        repeat 4 times for each player
          either "cash" gain 3 points or "apple" gain 1 apple or "pear" gain 1 pear or "plum" gain 1 plum
        for each player do if my apples > 0 and my pears > 0 then gain 10 points
    """
    rules = rules_of(steps)
    play_out(game := rules.new_game(seed=1), lineup(rules).bots(rules))
    assert game.scores == [16, 16]


@pytest.mark.parametrize("name", ["greedy", "mcts:20"])
def test_a_team_gives_up_its_own_points_to_win(name):
    """Partners sit opposite, and win by their sum. The other team takes the points, and makes 12 to this one's 18."""
    steps = 'repeat 3 times for each player do either "keep" gain 2 points or "pass" as partner do gain 3 points'
    values = """
        values:
          partner: next(next(me, players), players)
          ranking: {type: list of number, is: [my points + partner.points]}
    """
    rules = rules_of(steps, values, players=4)
    bots = lineup(rules, [name, Keeper(), name, Keeper()]).bots(rules)
    play_out(game := rules.new_game(seed=1), bots)
    assert game.winners == [0, 2]


class Keeper:
    def choose(self, decision):
        return "keep"


def test_a_roll_is_judged_by_its_mean():
    """The gamble makes 2 on average, and 12 at best."""
    steps = """
        for each sure in [1, 3]
          either "gamble" (roll die from 1..6, if die is 6 then gain 12 points) or "sure" gain sure points
    """
    rules = rules_of(steps, players=1)
    bots = lineup(rules).bots(rules)
    for seed in range(10):
        assert [move for _, move in moves_by(rules.new_game(seed=seed), bots)] == ["gamble", "sure"]


def test_bots_leave_a_menu_that_they_could_go_round_for_ever():
    rules = rules_of('repeat 3 times for each player do may repeat "turn the dial" set n to (n + 1) mod 3')
    for member in range(3):
        assert play_out(rules.new_game(seed=1), lineup(rules, fit=member).bots(rules)) < 90


def test_the_levels_are_in_order():
    rules, scores = load("asara", ("professional",)), {}
    for name in ("random", "easy", "medium", "greedy"):
        bots = lineup(rules, [name, "greedy"], 2).bots(rules)
        scores[name] = play_games(rules, 2, range(30), bots, {}, ()).scores[:, 0].mean()
    assert sorted(scores, key=scores.get) == list(scores)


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
