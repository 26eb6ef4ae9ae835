"""What must hold of every shipped ruleset. New rulesets are taken up by themselves."""

import json
import pickle
from collections import Counter
from functools import cache
from itertools import pairwise
from random import Random

import pytest

import riad
from referee import assert_same_moves
from riad.composition import catalogue
from riad.ir.slots import HEAD, TOGETHER
from riad.saves import SavedGame, replay
from shipped import load, load_short, random_positions, spread, tables

SEEDS = (11, 12)


@pytest.fixture(params=list(tables()))
def table(request):
    return request.param


@cache
def played(table, seed=SEEDS[0]):
    game, modules, players = table
    return random_positions(load_short(game, modules).new_game(players, seed), seed)


def moves_of(game):
    return [record.name for record in game.history if record.sort == "move"]


def secret_moments(table):
    """A spread of positions, with some from inside actions and rounds of secret choices."""
    positions = played(table)
    secret = [game for game in positions if game.position.state[TOGETHER]]
    in_head = [game for game in positions if game.position.state[HEAD]]
    return [*spread(positions, 8), *spread([*secret, None], 4), *spread([*in_head, None], 2)]


def assert_conserved(game):
    """Each piece is in the one zone that it names, or in none; and just the pieces in active zones are live."""
    model, state, pieces = game.machine.model, game.position.state, game.machine.pieces
    lying = Counter((piece, slot) for slot in model.zones for piece in state[slot])
    named = Counter((piece.id, place) for piece in model.pieces if (place := pieces.place(state, piece.id)))
    assert lying == named
    assert all(model.things[piece].kind.name == model.zones[slot].store.type.item.kind for piece, slot in lying)
    for player in range(1, game.players + 1):
        active = [piece for piece, slot in lying if model.zones[slot].active and model.zones[slot].owner in (0, player)]
        live = (
            model.live_bits(slot, state[slot + player])
            for slot, _ in model.live_masks(sum(each.live_bit for each in model.pieces))
        )
        assert sum(live) == sum(model.things[piece].live_bit for piece in active)


def test_games_end_and_nobody_is_left_without_a_move(table):
    for seed in SEEDS:
        *before, end = played(table, seed)
        for game in before:
            moves = game.legal_moves()
            assert moves and len(set(moves)) == len(moves)
            assert game.current_player in range(game.players)
        assert end.is_over and end.current_player is None and end.legal_moves() == []
        assert end.winners and set(end.winners) <= set(range(end.players))


def test_moves_equal_a_search_of_the_head(table):
    assert_same_moves(load_short(*table[:2]), SEEDS[0], played(table))


def test_the_rules_load_without_a_warning(table):
    assert [str(warning) for warning in load_short(*table[:2]).warnings] == []


def test_components_are_conserved(table):
    for game in [*spread(played(table), 25), played(table)[-1]]:
        assert_conserved(game)


def test_no_stock_but_points_goes_below_nothing(table):
    model = load_short(*table[:2]).model
    stocks = [store for store in model.stores if store.sort == "stock" and store.name != "points"]
    slots = [slot for store in stocks for slot, _ in store.slots()]
    assert all(game.position.state[slot] >= 0 for game in played(table) for slot in slots)


def test_every_point_has_a_reason(table):
    end = played(table)[-1]
    assert [sum(part.points for part in end.points(seat)) for seat in range(end.players)] == end.scores


def test_a_logged_and_watched_game_is_the_same_game_and_its_invariants_hold(table):
    positions = played(table, SEEDS[1])
    game = load_short(*table[:2]).new_game(table[2], SEEDS[1], log=True, invariants=True)
    for plain, move in zip(positions, moves_of(positions[-1]), strict=False):
        assert (game.current_player, game.legal_moves()) == (plain.current_player, plain.legal_moves())
        game.apply(move)
    assert game.history == positions[-1].history
    assert game.view(None) == positions[-1].view(None)
    assert 0 < len(game.log(0)) <= len(game.log())


def test_a_clone_is_exact_and_independent(table):
    positions = played(table)
    at = len(positions) // 2
    game = positions[at].clone()
    before, twin = game.view(None), game.clone()
    random_positions(twin, 99)
    assert game.view(None) == before
    for move in moves_of(positions[-1])[at:]:
        game.apply(move)
    assert game.view(None) == positions[-1].view(None)


def test_a_saved_game_resumes_identically(table):
    rules, positions = load_short(*table[:2]), played(table)
    at = len(positions) // 2
    text = SavedGame.of(rules, positions[at], seats=["random"] * table[2]).to_text()
    resumed = replay(SavedGame.from_text(text, "saved"), rules if table[2] > rules.players[0] else None, log=False)
    assert not resumed.mismatch and resumed.game.view(None) == positions[at].view(None)
    game = resumed.game.clone()
    for move in moves_of(positions[-1])[at:]:
        game.apply(move)
    assert (game.history, game.view(None)) == (positions[-1].history, positions[-1].view(None))


def test_a_sample_looks_the_same_to_its_seat(table):
    for number, game in enumerate(secret_moments(table)):
        for seat in {game.current_player, number % game.players}:
            sample = game.sample(seat, seed=number)
            assert sample.view(seat) == game.view(seat)
            assert sample.current_player == game.current_player
            assert sample.legal_moves()
            if seat == game.current_player:
                assert sample.legal_moves() == game.legal_moves()
            assert_conserved(sample)


def test_a_sample_does_not_depend_on_the_hidden_truth(table):
    for number, game in enumerate(secret_moments(table)):
        seat = number % game.players
        other_truth = game.sample(seat, seed=1)
        assert other_truth.sample(seat, seed=2).view(None) == game.sample(seat, seed=2).view(None)


def test_a_sample_changes_what_its_seat_cannot_know(table):
    def unknown_pieces(game):
        pieces, state = game.machine.pieces, game.position.state
        return {piece.entry for piece in pieces.model.pieces if not pieces.known_to(state, piece.id) & 0b10}

    start = played(table)[0]
    if len(unknown_pieces(start)) > 1:
        assert len({json.dumps(start.sample(0, seed).view(None)) for seed in range(8)}) > 1
    elif any(record.sort == "chance" for record in played(table)[-1].history[len(start.history) :]):
        ends = [random_positions(start.sample(0, seed), 0)[-1] for seed in range(4)]
        assert len({tuple(end.history) for end in ends}) > 1
    else:
        assert start.sample(0, 1).view(None) == start.view(None)


def test_a_sample_can_be_played_out(table):
    positions = played(table)
    game = positions[len(positions) * 2 // 3 - 1]
    assert_conserved(random_positions(game.sample(game.players - 1, seed=3), 3)[-1])


def test_a_view_is_json_and_every_decision_has_words(table):
    for game in spread(played(table), 6):
        view = game.view(game.current_player)
        assert json.loads(json.dumps(view)) == view
        assert game.prompt and all(move.words for move in game.legal_moves())


@pytest.mark.parametrize("info", [info for info in catalogue() if len(info.modules) > 1], ids=lambda info: info.name)
def test_the_order_of_modules_changes_nothing(info):
    rules = load(info.name, ("all",))
    shuffled = Random(5).sample(rules.modules, len(rules.modules))
    expected = played((info.name, ("all",), rules.players[-1]))[-1]
    end = random_positions(riad.load(info.name, shuffled).new_game(seed=SEEDS[0]), SEEDS[0])[-1]
    assert shuffled != list(rules.modules)
    assert (end.history, end.view(None)) == (expected.history, expected.view(None))


@pytest.mark.parametrize("info", catalogue(), ids=lambda info: info.name)
def test_pickled_rules_play_the_same_game(info):
    rules = pickle.loads(pickle.dumps(load_short(info.name, ())))
    positions = played((info.name, (), info.players[-1]))
    game = rules.new_game(seed=SEEDS[0])
    for (_, after), move in zip(pairwise(positions), moves_of(positions[-1]), strict=True):
        game.apply(move)
        assert game.legal_moves() == after.legal_moves()
