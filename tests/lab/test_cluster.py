"""A real scheduler and worker processes, on this machine's loopback interface."""

import pytest
from distributed import LocalCluster

import riad
from riad.lab.runner import conduct
from riad.lab.summary import Summary
from studied import DUEL, at_random, write_game


def test_a_cluster_gives_the_same_results_though_a_worker_is_killed(tmp_path):
    folder = write_game(tmp_path / "duel", DUEL)
    experiment = at_random(riad.load(folder), follows_components=True)
    (folder / "game.yaml").unlink()  # so the rules can only come with the work
    here, there = Summary(experiment), Summary(experiment)
    conduct(experiment, 2000, [here])
    options = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": "127.0.0.1:0"}
    with LocalCluster(
        n_workers=2, threads_per_worker=1, scheduler_port=0, local_directory=tmp_path, **options
    ) as local:
        nanny = local.workers[0]
        nanny.auto_restart = False
        process = nanny.process.process

        class Saboteur:
            def add(self, number, results):
                if number == 200:
                    local.sync(process.kill)

        course = conduct(experiment, 2000, [Saboteur(), there], scheduler=local.scheduler_address)
        assert process.exitcode not in (None, 0)
    assert (course.done, course.stopped, course.failed) == (2000, "", 0)
    assert there.data() == here.data()


def test_an_address_of_no_known_form_is_refused(duel):
    with pytest.raises(riad.UsageError, match="no Dask scheduler answers"):
        conduct(at_random(duel), 5, [], scheduler="pigeon://127.0.0.1")
