"""The interface between games and bots, users' own included."""

import pickle

import pytest

from riad import RulesError, UsageError
from riad.bots import BotError, bot_move, lineup, moves_by, play_out
from shipped import load
from tiny import rules_of

COINS = "repeat 40 times for each player do either gain 1 apple or gain 1 pear"


class Last:
    def choose(self, decision):
        return str(decision.moves[-1])


def moves_of(rules, names, seed):
    return list(moves_by(rules.new_game(seed=seed), lineup(rules, names).bots(rules)))


@pytest.mark.parametrize("name", ["random", "greedy", "mcts:10"])
def test_a_move_is_the_same_asked_alone_as_in_a_whole_game(name):
    rules = load("kuhn-poker")
    team = lineup(rules, name)
    for seed in range(20):
        game = rules.new_game(seed=seed)
        for seat, move in moves_by(game, team.bots(rules)):
            assert bot_move(team.bots(rules)[seat], game) == move


def test_random_streams_differ_by_seed_and_seat_and_are_even():
    rules = rules_of(COINS)
    one, other = moves_of(rules, "random", 1), moves_of(rules, "random", 2)
    assert one == moves_of(rules, "random", 1) != other
    assert [move for _, move in one[::2]] != [move for _, move in one[1::2]]
    assert 55 < sum(move == "gain 1 apple" for _, move in one + other) < 105  # 80, give or take 4 deviations


def test_a_bot_is_given_its_seat_and_nothing_that_knows_more():
    rules, seen = load("kuhn-poker"), []

    class Nosy:
        def choose(self, decision):
            public = {name for name in dir(decision) if not name.startswith("_")}
            assert public == {"seat", "players", "moves", "prompt", "random", "any_move", "view", "sample"}
            seen.append((decision.view(), {str(decision.sample().view(None)) for _ in range(30)}))
            return decision.moves[0]

    game = rules.new_game(seed=3)
    bot_move(Nosy(), game)
    view, worlds = seen[0]
    assert view == game.view(0) and len(worlds) == 2  # the rival holds either of the other two cards


def test_a_lineup_survives_pickling():
    rules = load("tic-tac-toe")
    team = lineup(rules, ["greedy", "mcts:5"])
    assert pickle.loads(pickle.dumps(team)) == team and team.names == ["greedy", "mcts:5"]


def test_a_users_bot_plays_as_an_object_and_from_a_file(tmp_path):
    file = tmp_path / "mine.py"
    file.write_text("class First:\n    def choose(self, decision):\n        return decision.moves[0]\n")
    moves = moves_of(rules_of(COINS), [f"{file}:First", Last()], 0)
    assert set(moves) == {(0, "gain 1 apple"), (1, "gain 1 pear")}


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("class Bot:\n    def choose(self, decision):\n        return 1 / 0", r"ZeroDivisionError.*mine.py, line 3"),
        ("class Bot:\n    def choose(self, decision):\n        return 'fly'", "answered 'fly', and the moves are gain"),
        ("class Bot: pass", "needs a method"),
        ("class Other: choose = print", "no `Bot`; its bots are Other"),
        ("class Bot", "SyntaxError"),
    ],
)
def test_a_faulty_bot_gets_a_plain_error(tmp_path, source, words):
    (tmp_path / "mine.py").write_text(source)
    with pytest.raises(BotError, match=words):
        moves_of(rules_of(COINS), f"{tmp_path / 'mine.py'}:Bot", 0)


@pytest.mark.parametrize(
    ("bots", "words"),
    [
        ("gredy", "did you mean `greedy`"),
        ("mcts:0", "number of simulations"),
        ("mcts:many", "number of simulations"),
        ("random:3", "takes no setting"),
        ("missing.py:Bot", "no file"),
        ("no_such_package:Bot", "No module named"),
        (["random"] * 3, "one for each of the 2"),
        (Last, "is no bot"),
    ],
)
def test_a_wrong_name_is_refused(bots, words):
    with pytest.raises(UsageError, match=words):
        lineup(rules_of(COINS), bots)


def test_a_game_without_an_end_stops_at_the_limit():
    rules = rules_of("while true do either nothing or gain 1 pear")
    with pytest.raises(RulesError, match=r"endless-game.*after 50 decisions"):
        play_out(rules.new_game(), lineup(rules, "random").bots(rules), limit=50)
