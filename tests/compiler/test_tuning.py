"""Tuned code must play the very game that plain code plays."""

import random

import pytest

import riad
from random_rules import random_sections
from riad.ir.slots import HEAD
from riad.runtime.game import Game
from riad.runtime.machine import Machine
from shipped import load
from tiny import rules_of


def game_on(machine, players, seed):
    state = machine.blank(players, seed, log=False, watch=False)
    return Game(machine, machine.begin(state, machine.frames("start", "setup", "play")))


@pytest.mark.parametrize(
    ("game", "modules", "games"),
    [("asara", ("professional",), 3), ("marrakesh", ("all",), 2), ("goofspiel", (), 2), ("tic-tac-toe", (), 5)],
)
def test_code_tuned_from_its_first_call_offers_the_same_moves(game, modules, games):
    assert_builds_agree(load(game, modules), games)


@pytest.mark.parametrize("seed", range(60))
def test_tuning_changes_nothing_in_random_rules(seed):
    assert_builds_agree(rules_of(None, random_sections(seed)), games=3)


def assert_builds_agree(rules, games):
    plain, tuned = Machine(rules.machine.program, None), Machine(rules.machine.program, 0)
    tuned._untuned = None  # a move that went wrong must not be quietly made again
    tuned.steps = plain.steps
    for seed in range(games):
        one, other = (game_on(machine, rules.players[-1], seed) for machine in (plain, tuned))
        choose = random.Random(seed).choice
        while not one.is_over:
            assert other.legal_moves() == one.legal_moves()
            assert other.fleeting[1] == one.position.stack
            assert other.fleeting[0][HEAD:] == one.position.state[HEAD:]
            move = choose(one.legal_moves())
            one.apply(move)
            other.apply(move)
        assert other.history == one.history
        assert repr(other.view(None)) == repr(one.view(None))  # 1 equals True


COUNTING = """\
format: 1
game: counting
players: 1
state: {steps: number}
phases:
  play: for each player do while true do turn
choices:
  turn:
    options:
      step: add 1 to steps, gain 1 point
      trip: add 1 to steps, gain 1 / 0 rounded down points
      dawdle: repeat 300 times repeat 100 times add 1 to steps
"""


@pytest.fixture
def counting(tmp_path):
    (tmp_path / "game.yaml").write_text(COUNTING)
    return riad.load(tmp_path).new_game(seed=1)


@pytest.mark.parametrize("moves", [0, 1, 7, 1120])
def test_a_fault_in_a_move_made_in_place_changes_nothing(counting, moves):
    for _ in range(moves):
        counting.apply("step")
    with pytest.raises(riad.RulesError, match=r"game\.yaml:11:.*divides by 0"):
        counting.apply("trip")
    counting.apply("step")
    assert counting.view(0)["shared"]["steps"] == counting.scores[0] == len(counting.history) == moves + 1


def test_a_clone_is_untouched_by_later_moves_made_in_place(counting):
    for _ in range(5):
        counting.apply("step")
    clone = counting.clone()
    for _ in range(5):
        counting.apply("step")
    assert (clone.scores, counting.scores) == ([5], [10])


def test_a_move_too_long_for_tuned_code_is_made_all_the_same(counting):
    for _ in range(3):
        counting.apply("dawdle")
    assert counting.view(0)["shared"]["steps"] == 3 * 300 * 100


def test_clones_keep_histories_of_their_own(counting):
    counting.apply("step")
    counting.apply("step")
    clone = counting.clone()
    for _ in range(2):
        counting.apply("step")
        clone.apply("dawdle")
    assert [record.name for record in counting.history] == ["step"] * 4
    assert [record.name for record in clone.history] == ["step", "step", "dawdle", "dawdle"]


def test_a_fault_is_undone_across_secret_choices_and_chance():
    steps = """
        repeat 2 times
          for each player at once do choose x from [1, 2], gain x apples
          roll x from 1..6, choose y from [x]
        either "trip" (roll x from 1..6, set n to x mod n) or "stay" nothing
    """
    rules = rules_of(steps)
    game, twin = rules.new_game(seed=3), rules.new_game(seed=3)
    for move in ("x 1", "x 2", "x 2", "x 1"):
        game.apply(move)
        twin.apply(move)
    with pytest.raises(riad.RulesError, match="divides by 0"):
        game.apply("trip")
    assert (game.history, game.view(None)) == (twin.history, twin.view(None))
