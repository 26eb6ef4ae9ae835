"""Small games with known answers, counted in full and compared with OpenSpiel."""

from collections import Counter
from fractions import Fraction
from itertools import permutations
from random import Random

import pyspiel
import pytest

import riad
from riad.ir.slots import SCRIPT
from shipped import load

SQUARES = [f"square {column}{row}" for row in "123" for column in "abc"]
CARDS = ("jack", "queen", "king")


def with_chance(rules, script):
    machine = rules.machine
    state = machine.blank(2, 0, log=False, watch=False)
    state[SCRIPT] = script
    return riad.Game(machine, machine.begin(state, machine.frames("start", "setup", "play")))


def kuhn(deck):
    rules = load("kuhn-poker")
    ids = {thing.name: thing.id for thing in rules.model.pieces}
    return with_chance(rules, lambda *_: tuple(ids[card] for card in deck))


def goofspiel(rules, prizes):
    return with_chance(rules, lambda _state, _source, left, _type: prizes[-len(left)])


def children(game):
    for move in game.legal_moves():
        child = game.clone()
        child.apply(move)
        yield child


def tree(game, chance=Fraction(1)):
    """Every position, with its chance under uniform play."""
    yield game, chance
    for child in children(game):
        yield from tree(child, chance / len(game.legal_moves()))


def test_tic_tac_toe_has_255168_games():
    known = {}

    def results(game, marks):
        """The games from here by their winners, and the chances of those. Move orders that transpose are run once."""
        if marks not in known:
            counts, chances = Counter(), Counter()
            if game.is_over:
                counts[tuple(game.winners)] = chances[tuple(game.winners)] = 1
            moves = game.legal_moves()
            for move, child in zip(moves, children(game), strict=True):
                more, odds = results(child, marks | {(move, game.current_player)})
                counts.update(more)
                chances.update({winners: Fraction(chance, len(moves)) for winners, chance in odds.items()})
            known[marks] = counts, chances
        return known[marks]

    counts, chances = results(load("tic-tac-toe").new_game(seed=0), frozenset())
    assert counts == {(0,): 131_184, (1,): 77_904, (0, 1): 46_080}
    assert counts.total() == 255_168
    assert chances == {(0,): Fraction(737, 1260), (1,): Fraction(121, 420), (0, 1): Fraction(8, 63)}


def test_kuhn_poker_has_30_histories_and_12_situations():
    nodes = [node for deck in permutations(CARDS) for node in tree(kuhn(deck))]
    ends = [(game, chance) for game, chance in nodes if game.is_over]
    assert len(ends) == 30
    assert sum(game.scores[0] * chance for game, chance in ends) / 6 == Fraction(1, 8)
    situations = {(game.current_player, repr(game.view(game.current_player))) for game, _ in nodes if not game.is_over}
    assert Counter(seat for seat, _ in situations) == {0: 6, 1: 6}


@pytest.mark.parametrize(("cards", "wins", "draws"), [(3, 78, 60), (4, 5_568, 2_688)])
def test_goofspiel_counts(cards, wins, draws):
    rules = riad.load("goofspiel", settings={"options.cards": cards})

    def winners(game):
        return [tuple(game.winners)] if game.is_over else [end for child in children(game) for end in winners(child)]

    results = Counter(end for prizes in permutations(range(1, cards + 1)) for end in winners(goofspiel(rules, prizes)))
    assert results == {(0,): wins, (1,): wins, (0, 1): draws}


def winners_by(returns):
    return [seat for seat, value in enumerate(returns) if value == max(returns)]


def test_tic_tac_toe_agrees_with_open_spiel_in_every_position():
    seen = set()

    def compare(game, state):
        if len(state.legal_actions()) == 1:
            state = state.child(state.legal_actions()[0])
        assert game.is_over == state.is_terminal()
        if game.is_over:
            assert game.winners == winners_by(state.returns())
        elif str(state) not in seen:
            seen.add(str(state))
            assert game.current_player == state.current_player()
            assert game.legal_moves() == [SQUARES[action] for action in state.legal_actions()]
            for child, action in zip(children(game), state.legal_actions(), strict=True):
                compare(child, state.child(action))

    compare(load("tic-tac-toe").new_game(seed=0), pyspiel.load_game("tic_tac_toe").new_initial_state())
    assert len(seen) > 4000


@pytest.mark.parametrize("deck", list(permutations(CARDS)))
def test_kuhn_poker_agrees_with_open_spiel_in_every_position(deck):
    def compare(game, state):
        assert game.is_over == state.is_terminal()
        if game.is_over:
            assert (game.scores, game.winners) == (state.returns(), winners_by(state.returns()))
            return
        assert game.current_player == state.current_player()
        assert game.legal_moves() == [state.action_to_string(action).lower() for action in state.legal_actions()]
        for child, action in zip(children(game), state.legal_actions(), strict=True):
            compare(child, state.child(action))

    start = pyspiel.load_game("kuhn_poker").new_initial_state()
    compare(kuhn(deck), start.child(CARDS.index(deck[0])).child(CARDS.index(deck[1])))


@pytest.mark.parametrize("cards", [2, 5, 13])
def test_goofspiel_agrees_with_open_spiel(cards):
    rules, random = riad.load("goofspiel", settings={"options.cards": cards}), Random(cards)
    theirs = pyspiel.load_game("goofspiel", {"num_cards": cards, "returns_type": "total_points"})
    for seed in range(40):
        game, state = rules.new_game(seed=seed), theirs.new_initial_state()
        while not state.is_terminal():
            state.apply_action(game.view(0)["shared"]["prize_on_offer"] - 1)
            bids = [random.choice(state.legal_actions(seat)) for seat in (0, 1)]
            for seat, bid in enumerate(bids):
                assert game.current_player == seat
                assert game.legal_moves() == [f"bid {action + 1}" for action in state.legal_actions(seat)]
                game.apply(f"bid {bid + 1}")
            state.apply_actions(bids)
        while not game.is_over:  # OpenSpiel plays the last cards by itself
            (only,) = game.legal_moves()
            game.apply(only)
        assert (game.scores, game.winners) == (state.returns(), winners_by(state.returns()))


def assert_same_games(rules, theirs, name_of):
    """200 random games. A move that is forced isn't asked for here."""
    random = Random(0)
    for seed in range(200):
        game, state = rules.new_game(seed=seed), theirs.new_initial_state()
        while not state.is_terminal():
            action = random.choice(actions := state.legal_actions())
            if len(actions) > 1:
                assert (game.current_player, game.legal_moves()) == (state.current_player(), [*map(name_of, actions)])
                game.apply(name_of(action))
            state.apply_action(action)
        assert game.is_over and game.winners == winners_by(state.returns())


def test_connect_four_agrees_with_open_spiel():
    assert_same_games(load("connect-four"), pyspiel.load_game("connect_four"), lambda column: f"column {column + 1}")


@pytest.mark.parametrize("size", [4, 11])
def test_hex_agrees_with_open_spiel(size):
    rules, theirs = riad.load("hex", settings={"size": size}), pyspiel.load_game("hex", {"board_size": size})
    assert_same_games(rules, theirs, lambda cell: f"cell {'abcdefghijk'[cell % size]}{cell // size + 1}")


def test_pig_agrees_with_open_spiel():
    """OpenSpiel offers a hold before the first roll, which throws a turn away, and has none but a hold once that wins.

    Here the first roll is made unasked, and a player may always roll on.
    """
    random, theirs = Random(0), pyspiel.load_game("pig", {"horizon": 100_000})
    roll, hold = range(2)
    for seed in range(200):
        game, state, seen = load("pig").new_game(seed=seed), theirs.new_initial_state(), 0
        while not game.is_over:
            rolls = [int(each.name) for each in game.history if each.sort == "chance"]
            for pips in rolls[seen:]:
                state.apply_action(roll)
                state.apply_action(pips - 1)
            seen = len(rolls)
            assert (game.current_player, game.legal_moves()) == (state.current_player(), ["roll", "hold"])
            assert (
                f"Scores: {game.scores[0]} {game.scores[1]}, Turn total: {game.view(0)['shared']['at_stake']}"
                in str(state)
            )
            if roll in state.legal_actions() and random.random() < 0.75:
                game.apply("roll")
            else:
                game.apply("hold")
                state.apply_action(hold)
        assert state.is_terminal() and game.winners == winners_by(state.returns())
