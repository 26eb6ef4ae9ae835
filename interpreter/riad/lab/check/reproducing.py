"""Writes a fault as a scenario that fails until the rules are mended."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from riad.diagnostics import UsageError
from riad.lab.check.sightings import Fault
from riad.locations import rulesets_dir
from riad.rules import Rules
from riad.runtime.handouts import replayed
from riad.scenarios import read_scenarios, run_scenario, scenario_from
from riad.scenarios.writing import failed_turn

Data = dict[str, Any]
_WHOLE_GAME = "setup, play"


def usual_folder(rules: Rules) -> Path:
    """Where a scenario finds its game and modules by itself: beside the user's module, or in the user's game."""
    game = _game_folder(rules)
    shipped = game.resolve().is_relative_to(rulesets_dir())
    for file in _loose_modules(rules).values():
        home = file.parent.resolve()
        if shipped or home.is_relative_to(game.resolve()) or home / rules.name == game.resolve():
            return file.parent
    return Path() if shipped else game / "scenarios"


def out_of_reach(rules: Rules, folder: Path) -> list[Path]:
    """The modules that a scenario in this folder may not read, and that must be given with `-m`."""
    return [file for file in _loose_modules(rules).values() if not file.resolve().is_relative_to(folder.resolve())]


def reproduction(rules: Rules, fault: Fault, folder: Path) -> str:
    """The text of a scenario file that is to lie in this folder."""
    about = f"Found by `riad check`: {fault.diagnostic.message}"
    if fault.history is not None:
        with suppress(UsageError):
            if (short := _from_its_turn(rules, fault))["run"] != _WHOLE_GAME:
                return _text(rules, fault, folder, about, short)
    game = replayed(rules.new_game(fault.players, fault.seed), fault.history or ()) if fault.last else None
    if game and fault.last and (own := failed_turn(rules, game, fault.last)):
        text = _text(rules, fault, folder, about, _without_checks(own, fault))
        failures = run_scenario(read_scenarios(folder / "scenario.yaml", text)[0], rules).failures
        if any(failure.code == fault.diagnostic.code for failure in failures):
            return text
    return _text(rules, fault, folder, about, _from_the_start(fault))


def _text(rules: Rules, fault: Fault, folder: Path, about: str, own: Data) -> str:
    head = {
        "format": 1,
        "game": rules.name,
        "modules": _module_names(rules, folder),
        "set": {path: yaml.load(value, yaml.BaseLoader) for path, value in rules.bundle.settings},
        "players": fault.players,
        "seed": fault.seed,
        "about": about,
        "scenarios": {fault.diagnostic.code: own},
    }
    data = {key: value for key, value in head.items() if value or key == "seed"}
    return yaml.safe_dump(data, sort_keys=False, allow_unicode=True, default_flow_style=None, width=110)


def _from_its_turn(rules: Rules, fault: Fault) -> Data:
    game = replayed(rules.new_game(fault.players, fault.seed), fault.history or ())
    for move in fault.cycle:
        game.apply(move)
    (own,) = yaml.safe_load(scenario_from(rules, game, fault.last))["scenarios"].values()
    return _without_checks(own, fault)


def _without_checks(own: Data, fault: Fault) -> Data:
    """What holds in the faulty game is no part of what should hold."""
    moves = [move for move in own.get("moves", []) if not isinstance(move, dict) or "give" in move]
    kept = {key: value for key, value in own.items() if key not in ("moves", "expect", "offered", "to_move")}
    return kept | _ending(moves, fault)


def _from_the_start(fault: Fault) -> Data:
    moves: list[Any] = [
        {"give": record.name, "to": f"player{(record.seat or 0) + 1}"} if record.sort == "gift" else record.name
        for record in fault.history or ()
        if record.sort in ("move", "gift")
    ]
    moves += [*fault.cycle, *([fault.last] if fault.last else [])]
    return {"run": _WHOLE_GAME, "invariants": True} | _ending(moves, fault)


def _ending(moves: list[Any], fault: Fault) -> Data:
    if fault.cycle:
        return {"moves": [*moves, {"illegal": [fault.cycle[0]]}]}
    check = {"expect": {"player_count": fault.players}} if fault.last or not fault.history else {"to_move": "none"}
    return ({"moves": moves} if moves else {}) | check


def _game_folder(rules: Rules) -> Path:
    return Path(rules.bundle.game.name).parent


def _loose_modules(rules: Rules) -> dict[str, Path]:
    """Those that aren't among the game's own, by name."""
    own = (_game_folder(rules) / "modules").resolve()
    files = {module.name: Path(module.file) for module in rules.composition.modules}
    return {name: file for name, file in files.items() if file.resolve().parent != own}


def _module_names(rules: Rules, folder: Path) -> list[str]:
    loose, far = _loose_modules(rules), out_of_reach(rules, folder)
    near = [file.resolve().relative_to(folder.resolve()).as_posix() for file in loose.values() if file not in far]
    return [*(name for name in rules.modules if name not in loose), *near]
