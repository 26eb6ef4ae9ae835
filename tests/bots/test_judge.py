"""The net in C, which counts only what has changed, against the one in Python; and what neither may know."""

import random

import numpy as np
import pytest

from riad.bots import bot_move, lineup, moves_by
from riad.bots.hasty import Judge
from riad.bots.minds import Style
from riad.bots.searching import Brain
from riad.lab import native_games, python_games
from shipped import load
from tiny import rules_of

GAMES = [("marrakesh", "all"), ("asara", "professional"), ("goofspiel",), ("kuhn-poker",), ("tic-tac-toe",)]
MIXED = """
    move every card to deck, shuffle deck
    for each player do draw 1 from deck to my hand
    repeat 2 times for each player
        choose rival from players where it is not me
        set my target to rival
        let peeked = first(deck).rank
        choose amount from [0 - 70, 3, 5000]
        add [amount] to my numbers, add amount to n
        may look at first(deck)
        may (choose card from my hand, add 1 to wear[card], set favourite to card)
        if peeked > 2 then gain 1 point
"""
SECTIONS = """
    state:
      target: {type: player, per: player}
      numbers: {type: list of number, per: player, visible: owner}
      wear: {type: number, per: card}
      favourite: card
    values: {ranking: {type: list of number, is: [sum(my numbers)]}}
"""


def rules_for(game):
    return load(game[0], game[1:]) if game else rules_of(MIXED, SECTIONS, players=3)


def positions(rules, seeds, share):
    """Some of those in games at random."""
    chance = random.Random(0)
    for seed in seeds:
        game = rules.new_game(chance.choice(rules.players), seed)
        while not game.is_over:
            if chance.random() < share:
                yield game
            game.apply(chance.choice(game.legal_moves()))


@pytest.mark.parametrize("game", [*GAMES, ()], ids=str)
def test_both_judges_agree(game):
    rules = rules_for(game)
    brain, worths = Brain(rules, weights := lineup(rules).weights), []
    judge = Judge(rules, brain.tables.inputs, weights)
    for playing in positions(rules, *(((1,), 0.15) if game[1:] else (range(6), 0.7))):
        worths.append(judge.worth(playing, playing.current_player))
        assert brain.asked(playing.position, Style(2, 8), 0, 1).worth == pytest.approx(worths[-1], abs=2e-4)
    assert len(set(worths)) > 3


@pytest.mark.parametrize("name", ["greedy", "mcts:30", "hasty"])
@pytest.mark.parametrize("game", [*GAMES[:4], ()], ids=str)
def test_a_move_is_the_same_in_all_games_that_the_seat_cannot_tell_apart(game, name):
    rules, unlike = rules_for(game), 0
    bot = lineup(rules, name).bots(rules)[0]
    for playing in positions(rules, *(((2,), 0.01 if name == "hasty" else 0.06) if game[1:] else (range(2), 0.5))):
        twins = [playing.sample(playing.current_player, seed) for seed in range(3)]
        assert len({bot_move(bot, twin, seed=5) for twin in twins}) == 1
        unlike += len({str(twin.view(None)) for twin in twins}) > 1
    assert unlike


@pytest.mark.parametrize(
    ("game", "seats"),
    [
        (("marrakesh", "all"), ["greedy", "easy", "random"]),
        (("asara", "professional"), ["mcts:20", "greedy", "medium", "greedy"]),
        ((), ["mcts:20", "greedy", "greedy"]),
    ],
)
def test_a_game_is_the_same_played_whole_as_asked_move_by_move(game, seats):
    rules = rules_for(game)
    bots = lineup(rules, seats, len(seats)).bots(rules)
    whole, asked = (each.play_games(rules, len(seats), range(2), bots, {}, ()) for each in (native_games, python_games))
    assert whole.finished.all() and not hasattr(whole, "faults")
    for column in ("scores", "decisions", "taken", "places"):
        assert np.array_equal(getattr(whole, column), getattr(asked, column))


def test_a_bot_that_is_asked_about_other_games_between_keeps_to_each():
    rules = load("asara", ("professional",))
    team, other = lineup(rules, players=2), rules.new_game(2, seed=8)
    bots, expected = team.bots(rules), list(moves_by(rules.new_game(2, seed=7), team.bots(rules)))
    for made, (seat, move) in enumerate(moves_by(rules.new_game(2, seed=7), bots)):
        assert (seat, move) == expected[made]
        if made % 25 == 0:
            other.apply(bot_move(bots[0], other))
