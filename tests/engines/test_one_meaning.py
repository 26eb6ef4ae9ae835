"""The order of evaluation, and what a log may not change."""

import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

import riad
from riad.ir.slots import BUDGET
from shipped import load, random_positions
from tiny import fault_in_play, start

TEN_BY = "10 / x rounded down"


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        (f"any({TEN_BY} > 0 for x in [1, n])", "true"),
        (f"all({TEN_BY} < 0 for x in [1, n])", "false"),
        (f"first({TEN_BY} for x in [5, n])", "2"),
        ("([1, n] where 10 / it rounded down > 0) is empty", "false"),
        ("n is 0 or 1 / n rounded down > 0", "true"),
    ],
)
def test_a_search_stops_at_the_first_item_that_settles_it(expression, value):
    assert start("nothing").value(expression) == value


@pytest.mark.parametrize(
    "condition",
    [
        f"any({TEN_BY} > 0 for x in [n, 1])",
        f"count({TEN_BY} for x in [1, n]) > 0",
        f"sum({TEN_BY} for x in [1, n]) > 0",
        "1 / n rounded down > 0 and false",
        "(n + 1000000000000000) + 1 > 0",
    ],
)
def test_all_else_is_worked_out_in_full(condition):
    assert fault_in_play(f"if {condition} then gain 1 point").code == "play-fault"


def test_a_fault_in_words_is_told_in_the_log_and_the_game_goes_on():
    table = start('say "On top: {top(row).rank}, of {count(row)}", gain 1 point')
    (said,) = table.said
    assert table.game.scores[0] == 1 and said.startswith("On top: (this uses `none`") and said.endswith("), of 0")


def test_words_take_none_of_the_steps_of_a_move():
    table = start('let big = 1..9999\nrepeat 400 times say "{sum(big)}"\ngain 1 point')
    assert table.game.scores[0] == 1 and (table.said[0], table.said[-1]) == ("49995000", "(too much to write)")


def test_a_move_that_is_too_long_says_where_its_steps_went():
    sections = "procedures:\n  down(k as number): if k > 0 then down(k - 1), down(k - 1)"
    found = fault_in_play("repeat 99 times add 1 to n\ndown(30)", sections)
    assert "passed the limit of 2,000,000 steps" in found.message and "100% in `down`" in found.message
    assert found.span.text == "down(k - 1)"


def test_a_loop_over_players_checks_that_each_is_in_the_game():
    steps = "set pals to [player1, none]\nfor each player in pals do gain 1 apple"
    assert "`none`" in fault_in_play(steps, "state: {pals: list of player}").message


def test_a_variable_that_names_no_zone_is_a_fault():
    assert "no zone" in fault_in_play("set n to count(pile)", "state: {pile: zone of card}").message


@pytest.mark.parametrize("log", [False, True])
@pytest.mark.parametrize("name", ["asara", "goofspiel"])
def test_a_pickled_game_goes_on_as_the_game_does(name, log):
    positions = random_positions(load(name).new_game(seed=3, log=log), 3)
    game = positions[len(positions) // 2 | 1]
    originals = [game, game.sample(0, 1)]
    for original, copy in zip(originals, pickle.loads(pickle.dumps(originals)), strict=True):
        assert copy.sample(1, 5).view(None) == original.sample(1, 5).view(None)
        ends = [random_positions(each.clone(), 4)[-1] for each in (original, copy)]
        assert len({repr((end.view(None), end.history, end.points(0))) for end in ends}) == 1
    if log:
        assert [*map(str, pickle.loads(pickle.dumps(game)).log(1))] == [*map(str, game.log(1))]


def test_pickled_games_load_their_rules_once():
    text = pickle.dumps(load("goofspiel").new_game(seed=3))
    assert pickle.loads(text).machine is pickle.loads(text).machine


def test_threads_may_share_rules_that_nobody_has_played_yet(request):
    def end_of_game(rules, seed):
        end = random_positions(rules.new_game(seed=seed), seed)[-1]
        return end.history, end.scores

    request.addfinalizer(partial(sys.setswitchinterval, sys.getswitchinterval()))
    sys.setswitchinterval(1e-5)
    with ThreadPoolExecutor(3) as threads:
        together = list(threads.map(partial(end_of_game, riad.load("asara")), range(3)))
    assert together == [end_of_game(load("asara"), seed) for seed in range(3)]


def test_routines_come_out_the_same_whichever_is_prepared_first():
    def weights(order):
        rules = riad.load("asara", ["professional"])
        for routine in order(rules.model.routines):
            rules.machine.program.code(routine)
        return [each.position.state[BUDGET].spent for each in random_positions(rules.new_game(seed=1), 1)]

    assert weights(list) == weights(reversed)
