"""Has pytest collect each scenario of the shipped games and the examples as a test."""

import gc
import os
import tempfile
from contextlib import chdir

import pytest

from riad.composition import file_sort
from riad.diagnostics import RulesError
from riad.diagnostics.render import render
from riad.scenarios import read_scenarios, run_scenario
from riad.scenarios.reports import failure_text

YOUNG_OBJECTS = 1_500_000


def pytest_configure(config):
    if "PYTEST_XDIST_WORKER" not in os.environ:  # the tests neither trust the user's cache nor fill it
        cache = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        config.add_cleanup(cache.cleanup)
        os.environ["RIAD_CACHE_DIR"] = cache.name
        os.environ.pop("PYTHONDONTWRITEBYTECODE", "")  # or each process that a test starts would compile Riad
        os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the tests use every core, and numpy's idle threads would spin
    gc.set_threshold(5 * YOUNG_OBJECTS)


def pytest_runtest_logfinish():
    """Collects garbage seldom, and between tests. Loaded rules are so many objects that each collection is slow."""
    if gc.get_count()[0] > YOUNG_OBJECTS:
        gc.collect(0)


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: item.path.name != "test_whole_games.py")  # the longest, so that none is left for last


@pytest.fixture(autouse=True, scope="session")
def _away_from_the_checkout(tmp_path_factory):
    """Shipped files have relative names inside the checkout. Outside it all tests name them alike, and share a load."""
    with chdir(tmp_path_factory.mktemp("work")):
        yield


def pytest_sessionfinish():
    gc.freeze()  # or pytest and Python would look through all those objects several times as they leave


def pytest_collect_file(file_path, parent):
    if file_path.suffix in (".yaml", ".yml") and "scenarios" in file_path.parts and file_sort(file_path) == "scenario":
        return ScenarioFile.from_parent(parent, path=file_path)
    return None


class ScenarioFile(pytest.File):
    def collect(self):
        try:
            scenarios = read_scenarios(self.path)
        except RulesError as error:
            raise self.CollectError("\n".join(map(render, error.diagnostics))) from None
        for scenario in scenarios:
            yield ScenarioTest.from_parent(self, name=scenario.name.text, scenario=scenario)


class ScenarioTest(pytest.Item):
    def __init__(self, *, scenario, **others):
        super().__init__(**others)
        self.scenario = scenario

    def runtest(self):
        if not (result := run_scenario(self.scenario)).passed:
            pytest.fail(failure_text(result), pytrace=False)

    def reportinfo(self):
        return self.path, self.scenario.name.span.line - 1, self.name
