"""How decisions are put, and what their moves are called."""

import copy
import pickle

import pytest

from riad import IllegalMove, UsageError
from tiny import rules_of, start

SECTIONS = """
    actions:
      refresh: {title: Refresh the row, do: nothing}
    choices:
      turn:
        ask: What now, with {n}?
        options:
          rest: {title: Have a rest, do: nothing}
          work: gain 1 apple
          feast: {when: n > 0, do: nothing}
"""


@pytest.mark.parametrize(
    ("steps", "moves"),
    [
        ("choose colour", ["colour red", "colour green", "colour blue"]),
        ("may choose card where card.rank > 3", ["card ace", "skip card"]),
        ("choose x from [2, 1, 2]", ["x 2", "x 1"]),
        ("choose rival from players", ["rival player1", "rival player2"]),
        ("choose x from [true, false]", ["x true", "x false"]),
        ("choose x from [1 apple, 2 pears]", ["x 1 apple", "x 2 pear"]),
        ("choose x from subsets([jack, queen, king], 2)", ["x jack+queen", "x jack+king", "x queen+king"]),
        ("turn", ["rest", "work"]),
        ("may turn", ["rest", "work", "skip turn"]),
        ("may refresh", ["refresh", "skip refresh"]),
        ('may "Top up" gain 2 apples', ["top up", "skip top up"]),
        ("may gain 2 apples, refresh", ["gain 2 apples", "skip gain 2 apples"]),
        ("either gain 2 apples or refresh", ["gain 2 apples", "refresh"]),
        ("either refresh, gain 1 pear or refresh, gain 1 plum", ["refresh, gain 1 pear", "refresh, gain 1 plum"]),
        ("may either gain 1 pear or gain 1 plum", ["gain 1 pear", "gain 1 plum", "skip play"]),
    ],
)
def test_the_names_of_moves(steps, moves):
    table = start(steps, SECTIONS)
    assert table.moves == moves
    assert [move.declines for move in table.moves] == [move.startswith("skip") for move in moves]


def test_branches_written_alike_still_have_names_of_their_own():
    assert len(set(start("either nothing or nothing or nothing").moves)) == 3


def test_questions_and_titles():
    table = start('turn, choose colour asking "Paint it, {me}?"', SECTIONS)
    assert (table.game.prompt, table.moves[0].words) == ("What now, with 0?", "Have a rest")
    assert table.play("rest").game.prompt == "Paint it, Player 1?"


def test_a_decision_with_one_option_is_taken_and_recorded():
    game = start("choose x from [7], set n to x, may pay 1 apple").game
    assert game.is_over
    assert [record[:3] for record in game.history] == [("forced", 0, "x 7"), ("forced", 0, "skip pay 1 apple")]


@pytest.mark.parametrize(
    ("steps", "move"),
    [
        ("choose card from my hand", "card jack"),
        ("may require king in my hand", "skip require king in my hand"),
        ("let held = my hand, choose card from held", "card jack"),
        ("offer_one(my hand)", "card jack"),
        ('if king in my hand then set n to 0\nmay "show" prove(king in my hand)', "skip show"),
        ("for each player at once do choose x from [1]", "x 1"),
    ],
)
def test_unless_skipping_it_would_give_a_secret_away(steps, move):
    sections = """
        actions:
          offer_one(cards as list of card): choose card from cards
          prove(claim as flag): require claim
    """
    assert start(f"move jack to my hand\n{steps}", sections).moves == [move]


TILES = """
    kinds:
      tile: {interchangeable: true, fields: {size: number}}
    components:
      tile: {a: {size: 1}, b: {size: 1}, c: {size: 2}, twin: {size: 3, copies: 2}}
    zones: {heap: {of: tile}, line: {of: tile, ordered: true}}
    state: {wear: {type: number, per: tile}}
"""


@pytest.mark.parametrize(
    ("steps", "moves"),
    [
        ("move every tile to heap", "a c twin"),
        ("move b to heap", "a b c twin"),
        ("move last(every tile) to heap", "a c twin#1 twin#2"),
        ("set wear[last(every tile)] to 1", "a c twin#1 twin#2"),
        ("move every tile to line", "a b c twin#1 twin#2"),
    ],
)
def test_things_alike_in_every_way_are_one_option(steps, moves):
    assert [move.option for move in start(f"{steps}, choose tile", TILES).moves] == moves.split()


def test_copies_that_a_variable_tells_apart_are_two_options():
    sections = TILES.replace("{wear:", "{cursed: tile, wear:")
    table = start("set cursed to last(every tile), choose tile where tile.size is 3", sections)
    assert table.moves == ["tile twin#1", "tile twin#2"]


def test_an_illegal_move_changes_nothing():
    game = start("turn", SECTIONS).game
    before = game.view(None)
    for move, words in [("wrok", "did you mean `work`"), ("feast", "n > 0"), (3, "rest, work"), (None, "rest, work")]:
        with pytest.raises(IllegalMove, match=words):
            game.apply(move)
    assert game.view(None) == before
    game.apply("rest")
    with pytest.raises(IllegalMove, match="over"):
        game.apply("rest")


def test_copies_of_games_and_moves_stand_alone():
    game = start("turn, turn", SECTIONS).game
    game.legal_moves().clear()
    move = pickle.loads(pickle.dumps(game.legal_moves()[0]))
    assert (move, move.words) == ("rest", "Have a rest")
    copy.deepcopy(game).apply("work")
    assert game.history == []


def test_wrong_usage_is_named():
    game = rules_of("turn", SECTIONS).new_game(seed=1)
    for wrong in (lambda: game.view(2), lambda: game.sample(-1), game.log):
        with pytest.raises(UsageError):
            wrong()
