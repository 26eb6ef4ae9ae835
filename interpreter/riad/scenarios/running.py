"""Runs a scenario: stages its position, makes its moves and checks what it expects."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from pathlib import Path

from riad.diagnostics import Diagnostic, IllegalMove, Report, RulesError, UsageError
from riad.explain.why_not import as_lines, explained_log
from riad.model import Traced
from riad.reading import Mapping, Node, Scalar
from riad.rules import Rules
from riad.runtime.accessors import state_of
from riad.runtime.game import Game
from riad.runtime.handouts import given
from riad.runtime.staging import Stage, sets_up
from riad.scenarios import moves
from riad.scenarios.checks import ABOUT_MOVES, ABOUT_VALUES, Checker, seat_of
from riad.scenarios.codes import BAD_SCENARIO, NOT_OFFERED, NOTHING_EXPECTED, UNEXPECTED
from riad.scenarios.draws import Draws
from riad.scenarios.files import Scenario, read_scenarios

_TOP_OF = re.compile(r"top\s+of\s+", re.IGNORECASE)


@dataclass(eq=False)
class Result:
    """`applied` and `consulted` are the rules that took effect and the things that were read, after the `given`."""

    scenario: Scenario
    rules: Rules | None = None
    failures: list[Diagnostic] = field(default_factory=list)
    log: list[str] = field(default_factory=list)
    causes: dict[int, list[str]] = field(default_factory=dict)  # for the lines of the log that a hook had a part in
    applied: frozenset[Traced] = frozenset()
    consulted: frozenset[int] = frozenset()

    @property
    def passed(self) -> bool:
        return not self.failures


def run_scenario(scenario: Scenario, rules: Rules | None = None) -> Result:
    """Faults in the scenario or its rules are failures too. `rules` stands in for those that the scenario names."""
    result = Result(scenario, rules)
    if not any(map(_expects, (scenario.own, *scenario.own.listed("moves")))):
        hint = "add `expect`, `change`, `legal` or another check"
        result.failures.append(NOTHING_EXPECTED.at(scenario.name.span, "this scenario expects nothing", hint))
    try:
        result.rules = rules or scenario.rules()
        _play(scenario, result.rules, result)
    except RulesError as error:
        result.failures += error.diagnostics
    return result


def validate_scenarios(path: Path, text: str | None = None) -> list[Diagnostic]:
    """The faults of a scenario file, other than that the game doesn't do what it expects."""
    report = Report()
    met: set[Diagnostic] = set()
    try:
        for scenario in read_scenarios(path, text):
            result = run_scenario(scenario)
            for fault in result.failures:
                if fault.code not in (UNEXPECTED.name, NOT_OFFERED.name) and fault not in met:
                    met.add(fault)
                    report.add(_with_scenario(fault, scenario) if result.rules else fault)
    except RulesError as error:
        report.add(*error.diagnostics)
    return report.diagnostics


def _with_scenario(fault: Diagnostic, scenario: Scenario) -> Diagnostic:
    """A fault that shows in the rules may be that of the position which the scenario gave them."""
    place = scenario.name.span
    if fault.file == place.file:
        return fault
    return replace(fault, related=((place, "met in this scenario"), *fault.related))


def _expects(node: Node) -> bool:
    return isinstance(node, Mapping) and (
        any(node.mapping(key).entries for key in ABOUT_VALUES) or any(key in node.entries for key in ABOUT_MOVES)
    )


def _play(scenario: Scenario, rules: Rules, result: Result) -> None:
    steps = scenario.holder("run").entries.get("run")
    seed = int(scenario.holder("seed").text("seed", "0"))
    stage = Stage(rules.phrases, _players(scenario, rules), seed, set_up=not (steps and sets_up(steps)))
    named = scenario.holder("as").scalar("as")
    seat = seat_of(named, rules.phrases, stage.state, 0) if named else 0
    _give(scenario, stage, seat)

    tracer = rules.machine.tracer
    applied, consulted = set(tracer.applied), set(tracer.consulted)
    tracer.applied.clear()
    tracer.consulted.clear()
    checker = Checker(rules.phrases, stage.state, seat)
    draws = Draws(scenario.own.mapping("chance"), rules.phrases, stage.state, seat)
    invariants = scenario.holder("invariants").flag("invariants")
    game = stage.begin(steps, seat if named else None, draws, invariants=invariants, asks_all=True)
    try:
        _make_moves(scenario.own.listed("moves"), game, checker, result.failures)
        result.failures += checker.moves(scenario.own, game)
        for ahead in moves.unsaid(game.clone()):
            game.position = ahead.position
        result.failures += checker.values(scenario.own, game)
        result.failures += draws.unused(state_of(game))
        if invariants and game.is_over:
            result.failures += tracer.broken_invariants(state_of(game))
    finally:
        result.applied, result.consulted = frozenset(tracer.applied), frozenset(tracer.consulted)
        tracer.applied |= applied  # what other users of these rules had gathered
        tracer.consulted |= consulted
        explained = explained_log(game)
        result.log = [line.text for line, _ in explained]
        result.causes = {at: as_lines(remarks) for at, (_, remarks) in enumerate(explained) if len(remarks) > 1}
        if not game.is_over:
            result.log.append(f"(now {moves.mover(game)} is offered: {moves.listing(game)})")


def _players(scenario: Scenario, rules: Rules) -> int:
    written = scenario.holder("players").scalar("players")
    try:
        return rules.player_count(int(written.text) if written else None)
    except UsageError as error:
        raise RulesError(BAD_SCENARIO.at((written or scenario.name).span, str(error))) from None


def _give(scenario: Scenario, stage: Stage, seat: int) -> None:
    report = Report()
    for stated in (*scenario.shared.listed("given"), *scenario.own.listed("given")):
        assert isinstance(stated, Mapping)
        for name, key in stated.keys.items():
            try:
                if name.lower() == "do":
                    stage.run(stated.entries[name], seat)
                elif top := _TOP_OF.match(name):
                    stage.assign(_from(key, top.end()), stated.entries[name], seat, on_top=True)
                else:
                    stage.assign(key, stated.entries[name], seat)
            except RulesError as error:
                report.add(*error.diagnostics)
    report.raise_errors()


def _from(key: Scalar, start: int) -> Scalar:
    return Scalar(key.text[start:], key.span_of(start, len(key.text)), key.origin, key.offsets and key.offsets[start:])


def _make_moves(entries: tuple[Node, ...], game: Game, checker: Checker, failures: list[Diagnostic]) -> None:
    for index, entry in enumerate(entries):
        later = (each for each in entries[index + 1 :] if isinstance(each, Scalar))
        following = next(later, None)
        if isinstance(entry, Mapping) and (gift := entry.scalar("give")):
            game.position = _given(_at_rest(game, following), gift, entry.scalar("to"), checker).position
            continue
        if isinstance(entry, Mapping):
            failures += checker.moves(entry, game)
            failures += checker.values(entry, _at_rest(game, following))
            continue
        assert isinstance(entry, Scalar)
        if not (found := moves.find(game, entry, following)):
            raise RulesError(moves.not_offered(game, entry))
        game.position = found[0].position
        game.apply(found[1])


def _given(game: Game, gift: Scalar, to: Scalar | None, checker: Checker) -> Game:
    seat = seat_of(to, checker.phrases, state_of(game), 0) if to else game.current_player or 0
    try:
        return given(game, seat, gift.text)
    except IllegalMove as error:
        raise RulesError(BAD_SCENARIO.at(gift.span, str(error))) from None


def _at_rest(game: Game, following: Scalar | None) -> Game:
    """Past the forced moves that the scenario doesn't go on to name."""
    return next(
        ahead
        for ahead in moves.unsaid(game)
        if not moves.is_forced(ahead) or (following and moves.offered_as(ahead, following))
    )
