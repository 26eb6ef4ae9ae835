"""A real scheduler and worker processes, on this machine's loopback interface."""

from io import StringIO

import dask
import pytest
from distributed import LocalCluster

import riad
from riad.lab.summary import Summary
from studied import DUEL, SHORT, Unseen, at_random, run, write_game, write_module


def test_a_cluster_gives_the_same_results_though_a_worker_is_killed(tmp_path, monkeypatch):
    folder, short = write_game(tmp_path / "duel", DUEL), write_module(tmp_path, "short", "duel", SHORT)
    experiment = at_random(riad.load(folder, [short]))
    (folder / "game.yaml").unlink()  # so the rules can only come with the work
    rows_here, rows_there = StringIO(), StringIO()
    here = run(Summary, experiment, 2000, csv=rows_here)
    options = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": "127.0.0.1:0"}
    with (
        # If the killed worker held a result, Dask tries to reach it for this long, and then does the work again.
        dask.config.set({"distributed.comm.timeouts.connect": "4s"}),
        LocalCluster(n_workers=2, threads_per_worker=1, scheduler_port=0, local_directory=tmp_path, **options) as local,
    ):
        nanny = local.workers[0]
        nanny.auto_restart = False
        process = nanny.process.process
        doomed = [process]

        def sabotage(done):
            if done >= 200 and doomed:
                local.sync(doomed.pop().kill)

        there = run(Summary, experiment, 2000, Unseen(sabotage), csv=rows_there, scheduler=local.scheduler_address)
        assert process.exitcode not in (None, 0)
        monkeypatch.setattr("riad.parallel.cluster.code_digest", lambda: b"an edited Riad")
        with pytest.raises(riad.RiadError, match="other code"):
            run(Summary, experiment, 20, scheduler=local.scheduler_address)
    _, course = there
    assert (course.done, course.stopped) == (2000, "") and course.failed > 500
    assert there == here and rows_there.getvalue() == rows_here.getvalue()


def test_an_address_of_no_known_form_is_refused(duel):
    with pytest.raises(riad.UsageError, match="no Dask scheduler answers"):
        run(Summary, at_random(duel), 5, scheduler="pigeon://127.0.0.1")
