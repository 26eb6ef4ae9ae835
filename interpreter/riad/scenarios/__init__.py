"""Tests that are written as data: a position, some moves, and what should then hold."""

from riad.scenarios.files import Scenario, read_scenarios, scenario_files
from riad.scenarios.running import Result, run_scenario, validate_scenarios
from riad.scenarios.writing import scenario_from

__all__ = [
    "Result",
    "Scenario",
    "read_scenarios",
    "run_scenario",
    "scenario_files",
    "scenario_from",
    "validate_scenarios",
]
