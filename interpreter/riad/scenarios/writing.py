"""Writes a moment of a game as a scenario."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from riad.diagnostics import RulesError, UsageError
from riad.ir.types import ListOf, Member, Type
from riad.model import Model, Store
from riad.model.things import bare
from riad.reading import FORMAT
from riad.rules import Rules
from riad.runtime.accessors import (
    Decided,
    Gift,
    Outcome,
    State,
    Turn,
    content,
    differences,
    history_of,
    keeps_log,
    open_turn,
    seed_of,
    state_of,
    stopped_in,
)
from riad.runtime.game import Game
from riad.runtime.handouts import given
from riad.runtime.staging import Stage
from riad.scenarios.files import read_scenarios
from riad.scenarios.moves import after, is_forced, mover
from riad.scenarios.running import run_scenario

Data = dict[str, Any]


def scenario_from(rules: Rules, game: Game, then: str | None = None) -> str:
    """The text of a scenario that takes up the game's turn in progress, and expects what holds now. It passes.

    `then` is a further move. If it meets a fault in the rules, the scenario fails with that fault until it is mended.
    """
    game = _replayed(rules, game, watch=then is not None)
    fault = _fault(game, then)
    made = sum(record.sort == "move" for record in game.history)
    turn = open_turn(game)
    # Each draft is run, since a position can hold what a scenario can't say, such as who has seen a card.
    for start in (turn, None) if turn and turn.site.name not in ("setup", "play") else (None,):
        for exact in (False, True):
            own = _Draft(rules, game, exact).scenario(start, then)
            text = _dumped(_head(rules, game) | {"scenarios": {f"after move {made}": own}})
            failures = run_scenario(read_scenarios(Path("scenario.yaml"), text)[0], rules).failures
            if {failure.code for failure in failures} == fault:
                return text
    raise UsageError("this moment can't be written as a scenario; try the start of the next turn")


def failed_turn(rules: Rules, game: Game, move: str) -> Data | None:
    """The keys of a scenario that runs the turn in which the move meets its fault; None if that is outside any.

    That may be a later turn than the move's own, such as one of a season's scoring.
    """
    stopped = stopped_in(_replayed(rules, game, watch=True), move)
    turn = open_turn(stopped)
    if not turn or turn.site.name in ("setup", "play"):
        return None
    own = _Draft(rules, stopped, exact=True).scenario(turn, None) | {"invariants": True}
    return dict(yaml.safe_load(_dumped(own)))  # as plain lists and mappings


def _replayed(rules: Rules, game: Game, *, watch: bool) -> Game:
    """The same game, with a log."""
    if keeps_log(game) and not watch:
        return game
    again = rules.new_game(game.players, seed_of(game), log=True, invariants=watch)
    for record in game.history:
        if record.sort == "move":
            again.apply(record.name)
        elif record.sort == "gift":
            again = given(again, record.seat or 0, record.name)
    return again


def _fault(game: Game, move: str | None) -> set[str]:
    try:
        if move is not None:
            after(game, move)
    except RulesError as error:
        return {diagnostic.code for diagnostic in error.diagnostics}
    return set()


def _head(rules: Rules, game: Game) -> Data:
    files = [(module.name, Path(module.file)) for module in rules.composition.modules]
    head = {
        "format": FORMAT,
        "game": rules.name,
        "modules": _Row(name if file.stem.lower() == name else file.name for name, file in files),
        "set": {path: yaml.load(value, yaml.BaseLoader) for path, value in rules.bundle.settings},
        "players": game.players,
    }
    return _without_empty(head) | {"seed": seed_of(game)}


class _Draft:
    """An exact draft names every forced move and every copy. The other reads better, and nearly always does."""

    def __init__(self, rules: Rules, game: Game, exact: bool) -> None:
        self.model, self.game, self.exact = rules.model, game, exact
        self.now = state_of(game)
        self.set_up = Stage(rules.phrases, game.players, seed_of(game)).state

    def scenario(self, turn: Turn | None, then: str | None) -> Data:
        start = turn.start if turn else self.set_up
        past = history_of(self.now, start if turn else None)
        moves: list[Any] = [
            {"give": each.name, "to": self.model.things[each.player].name} if isinstance(each, Gift) else str(each.move)
            for each in past
            if isinstance(each, Gift) or (isinstance(each, Decided) and (self.exact or not each.forced))
        ]
        own: Data = {"run": "setup, play"}
        if turn:
            own = {"given": self._position(start), **self._call(turn), "chance": self._draws(past)}
        checks, pending = self._checks(start), self.game.position.moves
        following = [then] if then is not None else pending if is_forced(self.game) else []
        if following or (pending and pending[-1].declines):  # at the end, the checks would wait for this decision
            moves, checks = [*moves, checks, *map(str, following)], {}
        return _without_empty(own | {"invariants": then is not None, "moves": moves}) | checks

    def _call(self, turn: Turn) -> Data:
        arguments = ", ".join(self.model.spell(*pair) for pair in turn.arguments)
        actor = self.model.things[turn.player].name if turn.player else None
        return {"as": actor, "run": bare(turn.site.name) + (f"({arguments})" if arguments else "")}

    def _position(self, start: State) -> Data:
        stated = dict(self._differences(self.set_up, start))
        elsewhere = {piece for slot in self.model.zones if slot not in stated for piece in content(start, slot)}
        # A plain name could take a copy from a zone that isn't stated.
        numbered = {copy.id for piece in elsewhere for copy in self.model.things[piece].copies}
        return {name: self._value(content(start, slot), store.type, numbered) for slot, (name, store) in stated.items()}

    def _draws(self, past: list[Any]) -> Data:
        draws: Data = {}
        for outcome in (entry for entry in past if isinstance(entry, Outcome)):
            draws.setdefault(outcome.source, _Row()).append(self._value(outcome.value, outcome.type, set()))
        return draws

    def _checks(self, start: State) -> Data:
        changed = self._differences(start, self.now)
        expect = {name: self._value(content(self.now, slot), store.type, set()) for slot, (name, store) in changed}
        checks: Data = {"expect": expect} if expect else {}
        if not is_forced(self.game):
            checks["to_move"] = mover(self.game)
        return checks | ({} if self.game.is_over else {"offered": _Row(map(str, self.game.position.moves))})

    def _differences(self, before: State, now: State) -> Iterator[tuple[int, tuple[str, Store]]]:
        for store, slot, index in differences(self.model, before, now):
            yield slot, (_slot_name(self.model, store, store.slot_name(index)), store)

    def _value(self, value: Any, type_: Type, numbered: set[int]) -> Any:
        if isinstance(type_, ListOf):
            return _Row(self._value(item, type_.item, numbered) for item in value)
        text = self.model.spell(value, type_)
        if isinstance(type_, Member) and value:
            thing = self.model.things[value]
            text = thing.name if self.exact or thing.kind.indexed or value in numbered else thing.entry
        return int(text) if re.fullmatch("0|-?[1-9][0-9]*", text) else {"true": True, "false": False}.get(text, text)


def _slot_name(model: Model, store: Store, name: str) -> str:
    """Two kinds may each have a member of one name, so such a stock goes by its kind too."""
    if store.sort == "stock":
        twins = [thing for thing in model.things.values() if thing.stock and bare(thing.entry) == bare(store.name)]
        if len(twins) > 1:
            thing = next(each for each in twins if each.stock is store)
            return f"{name.partition('.')[0]}[{bare(thing.kind.name)}.{bare(thing.entry)}]"
    return name


def _without_empty(data: Data) -> Data:
    return {key: value for key, value in data.items() if value}


class _Row(list[Any]):
    """A list that is written on one line."""


class _Dumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def ignore_aliases(self, data: Any) -> bool:
        return True


_Dumper.add_representer(_Row, lambda dumper, row: dumper.represent_sequence("tag:yaml.org,2002:seq", row, True))


def _dumped(data: Data) -> str:
    return yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=110)
