"""A run's findings depend on its games alone: not on its blocks, its engine or where it is stopped."""

import gc
import signal
import tracemalloc
from dataclasses import replace
from io import StringIO

import numpy as np
import pytest

import riad
from riad.bots import Lineup, lineup
from riad.cli.progress import ProgressBar
from riad.engines.outcomes import Outcomes
from riad.lab import ledger
from riad.lab.arms import ban_arms, gift_arms, variant_arms
from riad.lab.blocks import BlockJob
from riad.lab.differences import Differences
from riad.lab.experiment import Arm, Experiment
from riad.lab.python_games import play_games
from riad.lab.summary import Summary
from studied import Unseen, at_random, dies_in_game_2, run, write_module

# A third of the games fail. The others have three players' shares of a win, and reasons that differ.
ERRATIC = """
    patch: {players: 3, phases.setup: "move [gold, tin, lamp] to stall"}
    rules:
      luck: |
        after shop
          roll pips from 0..7
          gain (12 / pips rounded down) points for "{pips} pips"
"""


@pytest.fixture(scope="module")
def erratic(fair_folder, tmp_path_factory):
    return riad.load(fair_folder, [write_module(tmp_path_factory.mktemp("erratic"), "erratic", "fair", ERRATIC)])


@pytest.fixture(scope="module", params=["simulate", "variant", "give", "ban"])
def study(request, erratic):
    """The sort of tally and an experiment for it, with two fits."""
    if request.param == "give":
        arms, _ = gift_arms({"": erratic}, 3, ["purse", "gold"], None, "round")
    elif request.param == "ban":
        arms = ban_arms({"": erratic}, 3, ["gold", "charm tin"])
    else:
        arms = variant_arms(erratic, {"same": erratic}, 3, None)[: 1 + (request.param == "variant")]
    return Summary if len(arms) == 1 else Differences, Experiment(arms, (lineup(erratic, "random"),) * 2)


def findings(sort, experiment, games):
    rows = StringIO()
    return *run(sort, experiment, games, csv=rows), rows.getvalue()


def test_no_figure_depends_on_the_blocks(study, monkeypatch):
    monkeypatch.setattr(ledger, "_MOST_REASONS", 5)  # so that it matters which reasons come first
    found = []
    for largest in (1, 2, 13, 1000):
        monkeypatch.setattr(BlockJob, "largest", largest)
        found.append(findings(*study, 60))
    data, course, _ = found[0]
    assert course.failed and data["games"] > 20
    assert all(each == found[0] for each in found)


def gives_up(rules, players, seeds, *rest):
    """An engine that doesn't finish a third of the games, numbers the reasons its own way, and diagnoses nothing."""
    columns = vars(play_games(rules, players, seeds, *rest)).copy()
    _, reasons, points, standings = (columns.pop(name) for name in ("faults", "reasons", "points", "standings"))
    lost = np.array([seed % 3 == 0 for seed in seeds])
    for column in columns.values():
        column[lost] = 0
    points[:, 2] = len(reasons) - 1 - points[:, 2]
    return Outcomes(**columns, points=points, standings=standings, reasons=reasons[::-1])


def test_games_that_an_engine_leaves_unfinished_are_played_again_in_python(study):
    sort, experiment = study
    assert findings(sort, replace(experiment, engine=gives_up), 60) == findings(sort, experiment, 60)


def test_a_bot_that_fails_only_once_is_reported(fair):
    class Stumbles:
        calls = 0

        def choose(self, decision):
            self.calls += 1
            assert self.calls != 3
            return "charm gold"

    _, course = run(Summary, Experiment((Arm("base", fair),), (Lineup((Stumbles(),) * 2),)), 5)
    assert [each["game"] for each in course.failures] == [3]


def test_a_bot_that_is_missing_fails_its_games(duel, tmp_path):
    _, course = run(Summary, Experiment((Arm("base", duel),), (Lineup((f"{tmp_path}/gone.py:Bot",) * 2),)), 5)
    assert course.failed == 5 and "there is no file" in course.failures[0]["message"]


def test_an_experiment_is_prepared_once_and_then_played(duel, capsys):
    class Compiled(Experiment):
        def prepared(self, notices, games):
            with notices.status("Compiling"):
                notices.remark("It went badly.")
            return replace(self, seed=7)

    plain = at_random(duel)
    data, _ = run(Summary, Compiled(plain.arms, plain.lineups), 50, ProgressBar("Playing"))
    assert capsys.readouterr().err.splitlines() == ["Compiling", "It went badly.", "Playing: 1 of 50 games"]
    assert data == run(Summary, replace(plain, seed=7), 50)[0] != run(Summary, plain, 50)[0]


def test_a_run_that_is_interrupted_while_it_counts_is_a_shorter_run(duel):
    class Interrupted(Summary):
        def add(self, sums):
            if sums.fits[0].count > 10:
                signal.raise_signal(signal.SIGINT)
            super().add(sums)

    rows = StringIO()
    data, course = run(Interrupted, at_random(duel), 10**9, csv=rows)
    assert course.interrupted and course.done > 10
    assert (data, rows.getvalue()) == findings(Summary, at_random(duel), course.done)[::2]


def test_games_that_kill_every_worker_are_named(duel):
    _, course = run(Summary, replace(at_random(duel), engine=dies_in_game_2), 3, jobs=2)
    assert course.done == 1 and course.stopped.endswith("the same work: game 2 (seed 2)")


def test_memory_does_not_grow_with_the_games(duel, monkeypatch):
    monkeypatch.setattr(BlockJob, "largest", 100)
    sizes = {}

    def weigh(done):
        if done > 2000 * (len(sizes) + 1):
            gc.collect()
            sizes[done] = tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        run(Summary, at_random(duel), 4500, Unseen(weigh))
    finally:
        tracemalloc.stop()
    early, late = sizes.values()
    assert late - early < 8 * 2000  # less than one pointer for each game
