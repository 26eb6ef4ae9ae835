import multiprocessing
import os
from itertools import pairwise

import pytest

from jobs import DiesAtSeven, refuse_seven, same, slowly, square_and_process
from riad.parallel import Runner, WorkerLostError


def test_results_come_in_order_from_several_processes_that_end_with_the_block():
    others = set(multiprocessing.active_children())
    with Runner(square_and_process, jobs=2) as runner:
        squares, processes = zip(*runner.map(range(5000)), strict=True)
        assert list(squares) == [n * n for n in range(5000)]
        assert len(set(processes)) == 2 and os.getpid() not in processes
        # A second round has the same workers, and takes no more items than it is about to need.
        endless = runner.map(range(10**15))
        assert {next(endless)[1] for _ in range(100)} <= set(processes)
    assert set(multiprocessing.active_children()) == others


@pytest.mark.parametrize("jobs", [1, 2])
def test_blocks_of_quick_items_grow_large_and_keep_to_units(jobs):
    with Runner(same, jobs) as runner:
        blocks = list(runner.map_blocks(700_000, unit=7, largest=10_000))
    assert (blocks[0].start, blocks[-1].stop) == (0, 700_000)
    assert all(one.stop == other.start for one, other in pairwise(blocks))
    assert all(each[0] // 7 == each[-1] // 7 or each.start % 7 == each.stop % 7 == 0 for each in blocks)
    assert max(map(len, blocks)) == 9996 and len(blocks) < 150


def test_slow_items_go_one_at_a_time_to_all_workers():
    with Runner(slowly, jobs=2) as runner:
        blocks, processes = zip(*runner.map_blocks(8, unit=4, largest=10_000), strict=True)
    assert list(map(len, blocks)) == [1] * 8 and len(set(processes)) == 2


@pytest.mark.parametrize("jobs", [1, None])
def test_one_job_or_short_work_starts_no_process(jobs):
    with Runner(square_and_process, jobs) as runner:
        assert {process for _, process in runner.map(range(20))} == {os.getpid()}


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_error_is_raised_in_its_turn(jobs):
    seen = []
    with Runner(refuse_seven, jobs) as runner, pytest.raises(ValueError, match="not seven"):
        seen.extend(runner.map(range(100)))
    assert seen == list(range(7))


def test_the_work_of_a_process_that_dies_is_done_again(tmp_path):
    with Runner(DiesAtSeven(tmp_path / "died"), jobs=2) as runner:
        assert list(runner.map(range(20))) == list(range(20))
    assert (tmp_path / "died").exists()


def test_work_that_kills_every_process_is_named():
    with Runner(DiesAtSeven(), jobs=2) as runner, pytest.raises(WorkerLostError) as caught:
        list(runner.map(range(20)))
    assert 7 in caught.value.items


@pytest.mark.parametrize(("threads", "is_here"), [(2, True), (1, False)])
def test_threads_serve_if_the_job_allows_as_many_as_are_wanted(threads, is_here):
    with Runner(square_and_process, jobs=2, threads=threads) as runner:
        squares, processes = zip(*runner.map(range(500)), strict=True)
    assert list(squares) == [n * n for n in range(500)] and (os.getpid() in processes) is is_here
