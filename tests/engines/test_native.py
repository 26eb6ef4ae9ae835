"""The native engine against the Python one. tools/compare_engines.py does the same on far more rules."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pytest

from both_engines import assert_engines_agree, assert_same_outcomes, library_of
from both_judges import assert_judges_agree
from every_operation import every_operation
from hostile_rules import STOPPED
from links import link
from random_rules import WITH_EXTRAS, loadable
from referee import assert_same_moves
from riad.engines.native import build, libraries
from riad.engines.native.bindings import Library, Status
from riad.engines.native.image import translated
from riad.engines.native.single_game import NativeGame
from riad.engines.native.whole_games import WholeGames
from riad.locations import cache_dir
from shipped import load, random_positions
from tiny import rules_of

SHIPPED = [
    ("marrakesh", ("all",)),
    ("asara", ("professional",)),
    ("goofspiel", ()),
    ("kuhn-poker", ()),
    ("tic-tac-toe", ()),
]


@pytest.mark.parametrize(("game", "modules"), SHIPPED)
def test_a_shipped_game_is_the_same_on_both(game, modules):
    rules = load(game, modules)
    for seed, players in enumerate(rules.players):
        made, failed = assert_engines_agree(rules, players, seed, invariants=True, samples=0.04 if modules else 1)
        assert made and not failed
    assert assert_same_outcomes(rules, range(3, 9, 2)).finished.all()


@pytest.mark.parametrize("first", [0, WITH_EXTRAS + 7])
def test_random_rules_are_the_same_on_both(first):
    rulesets = loadable(range(first, first + 3))
    assert len(rulesets) > 1
    for rules in rulesets.values():
        for seed in range(3):
            assert_engines_agree(rules, rules.players[-1], seed, invariants=seed == 0, samples=0.2)
        assert_same_outcomes(rules, range(6))
    assert sum(map(assert_judges_agree, rulesets.values())) > 20


def test_every_operation_is_the_same_on_both_and_to_the_referee():
    rules = every_operation()
    for seed in range(12):
        made, failed = assert_engines_agree(rules, 2, seed)
        assert made >= 25 and not failed
    for seed in range(2):
        positions = random_positions(rules.new_game(seed=seed), seed)
        refereed = assert_same_moves(rules, seed, positions).state.slots
        assert refereed == {slot: positions[-1].position.state[slot] for slot in refereed}


def test_the_comparison_finds_a_difference(tmp_path):
    rules = load("tic-tac-toe")
    source, image = translated(rules.machine)
    (file := tmp_path / "wrong.library").write_bytes(build.compiled(source.replace("op_add(", "op_subtract(")))
    with pytest.raises(AssertionError, match="natively"):
        for seed in range(5):
            assert_engines_agree(rules, 2, seed, library=Library(rules.model, file, image))


def test_hostile_rules_are_stopped_natively_too():
    """They stand in one ruleset where they can, which saves compiling each."""
    cases = {name: case for name, case in STOPPED.items() if name != "long chain of calls"}
    for sections in {each for _, each, _ in cases.values()}:
        steps = [text.replace("\n", "\n  ") for text, own, _ in cases.values() if own == sections]
        branches = "".join(f"if pick is {at}\n  {text}\n" for at, text in enumerate(steps))
        rules = rules_of(f"choose pick from 0..{len(steps)}\n{branches}", sections)
        for at, text in enumerate(steps):
            assert NativeGame(library_of(rules), rules.new_game(seed=1).position).answer(at) != Status.DONE, text


@pytest.mark.parametrize("seeds", [range(-2, 2), range(2**64 - 2, 2**64 + 2), range(10**150, 10**150 + 3)])
def test_any_seed_gives_the_same_chance(seeds):
    assert_same_outcomes(load("goofspiel"), seeds)


def test_a_run_that_outgrows_its_buffers_is_played_again_with_more_room():
    steps = """
        repeat 400 times
          roll luck from 1..1000
          gain 1 point for "{luck} of {top(1..luck, 3) where it > 1} at {any 1 of empty}"
        roll luck from 0..2
        gain 1 / luck rounded down points
    """
    rules = rules_of(steps)
    games = WholeGames(library_of(rules), 100, room=64, reason_room=2, points_per_game=1)
    finished = assert_same_outcomes(rules, range(8), games).finished
    assert finished.any() and not finished.all() and games.room > 64 and games.reason_room > 2


def test_a_game_that_never_ends_is_given_up_and_one_that_breaks_an_invariant_fails():
    rules = rules_of(
        None,
        "invariants: {few: n < 50}\nphases: {play: while true do as player1 do go}\n"
        "actions: {go: 'choose colour, add 1 to n'}",
    )
    for watch, most in ((False, 10_000), (True, 10**15)):
        start = rules.new_game(seed=1, invariants=watch).position
        assert not WholeGames(library_of(rules), most).play(start, range(2)).finished.any()


def test_no_text_of_the_rules_is_in_the_source():
    rules = rules_of(
        'roll zq_die from 1..6, gain 1 point for "zq */ #include"', "components: {charm: {zq: {title: zq}}}"
    )
    code = translated(rules.machine).source.partition("\n")[2]
    assert not re.search(r"""zq|["'#]""", code)


def test_a_library_is_cached_and_a_damaged_one_is_built_again(monkeypatch):
    rules, builds = load("kuhn-poker"), []
    libraries.library_for(rules.machine, rules.key)
    compiled = libraries.compiled
    monkeypatch.setattr(libraries, "compiled", lambda source: builds.append(source) or compiled(source))
    libraries.library_for(rules.machine, rules.key)
    assert not builds
    with TemporaryDirectory() as folder:
        link(Path(folder) / "zig", cache_dir() / "zig")
        monkeypatch.setenv("RIAD_CACHE_DIR", folder)
        libraries.library_for(rules.machine, rules.key)
        for file in Path(folder, "libraries").iterdir():
            file.write_bytes(file.read_bytes()[:1000])
        games = WholeGames(libraries.library_for(rules.machine, rules.key), 100)
        assert len(builds) == 2 and np.all(assert_same_outcomes(rules, range(4), games).finished)
