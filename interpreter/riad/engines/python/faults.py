"""Turns what goes wrong in play into diagnostics, with the places of the rules at fault."""

from __future__ import annotations

from collections import Counter
from typing import Any, NamedTuple

from riad.compiler.points import DecisionPoint
from riad.diagnostics import RulesError, Span
from riad.engines.codes import PLAY_FAULT, RUNAWAY, STUCK
from riad.engines.python.linker import Linker
from riad.engines.python.pieces import Pieces
from riad.ir.limits import STEPS_PER_MOVE, Fault, OutOfSteps
from riad.ir.nodes import Routine
from riad.ir.slots import DECLINED, State
from riad.syntax.codes import TOO_COMPLEX

# A constant table has no key for `none` or for a missing row. Python refuses code that is nested too deeply.
IN_PLAY = (Fault, OutOfSteps, RecursionError, KeyError, ZeroDivisionError, SyntaxError, MemoryError)


class Obstacle(NamedTuple):
    """A reason why a move isn't offered, and the rule that says so."""

    text: str
    span: Span


def explained(error: BaseException, linker: Linker) -> RulesError:
    places = list(linker.places(error.__traceback__))
    if isinstance(error, OutOfSteps) and error.args:
        places = [(point.routine, point.span) for point in reversed(error.args[0])] + places
    if not places:
        start = linker.program.model.roots["play"]
        places = [(start, start.span)]
    if isinstance(error, RecursionError) and max(Counter(places).values()) <= 2:
        return RulesError(TOO_COMPLEX.at(places[-1][1], "the rules call one another too deeply"))
    if isinstance(error, OutOfSteps | RecursionError):
        return _runaway(places)
    # All gains and payments share their routines, whose place is only that of the first one written.
    places = [place for place in places if place[0].name not in ("gain", "lose", "pay")] or places
    span = places[-1][1]
    if isinstance(error, SyntaxError | MemoryError):
        return RulesError(TOO_COMPLEX.at(span, "what this calls is nested too deeply", "split it into procedures"))
    match error:
        case KeyError(args=(key,)) if key == 0 or (isinstance(key, tuple) and 0 in key):
            message = "this uses `none`, or a row 0 that a table lacks, where a value is needed"
        case KeyError(args=(key,)):
            message = f"a table has no row for {key}"
        case ZeroDivisionError():
            message = "this divides by 0"
        case _:
            message = str(error)
    callers = dict.fromkeys(place for _, place in places[-4:-1] if place != span)
    return RulesError(
        PLAY_FAULT.at(span, message, related=[(place, "reached from here") for place in reversed(callers)])
    )


def _runaway(places: list[tuple[Routine, Span]]) -> RulesError:
    counts = Counter(places)
    cycle = [place for place, count in counts.items() if count > 2]
    if not cycle:
        span = next(
            (span for _, span in reversed(places) if span.text.startswith(("while", "may repeat"))), places[-1][1]
        )
        message = f"this doesn't end: one move may take {STEPS_PER_MOVE:,} steps, looking ahead included"
        others = dict.fromkeys((place, f"in `{routine.name}`") for routine, place in places[-4:] if place != span)
        return RulesError(RUNAWAY.at(span, message, related=others))
    firsts = {routine.name: span for routine, span in reversed(cycle)}
    names = list(dict.fromkeys(routine.name for routine, _ in cycle))
    main = next((routine.name for routine, _ in cycle if routine.sort == "trigger"), names[0])
    related = {span: f"`{name}`" for name, span in firsts.items() if span != firsts[main]}
    message = f"these rules set each other off without end: {', '.join(f'`{name}`' for name in names)}"
    return RulesError(RUNAWAY.at(firsts[main], message, "a `when` or `once per` can break the cycle", related.items()))


def no_move(point: DecisionPoint, obstacles: list[Obstacle]) -> RulesError:
    related = [(obstacle.span, obstacle.text) for obstacle in obstacles if obstacle.span != point.span]
    hint = "put `may` or `try` in front, or add an option that is always open"
    return RulesError(STUCK.at(point.span, "the player must decide here, and has no move", hint, related))


def failed(obstacle: Obstacle) -> RulesError:
    message = f"an action that must be taken can't be: {obstacle.text}"
    return RulesError(STUCK.at(obstacle.span, message, "call it with `may` or `try`"))


def check_known(pieces: Pieces, state: State, point: DecisionPoint, player: int, answers: tuple[Any, ...]) -> None:
    """The names of the moves would give hidden components away."""
    for answer in answers:
        if isinstance(answer, tuple):
            check_known(pieces, state, point, player, answer)
        elif answer != DECLINED and not pieces.known_to(state, answer) >> player & 1:
            message = "the player is asked to choose among components that they haven't seen"
            raise RulesError(PLAY_FAULT.at(point.span, message, "let them `look at` these first, or `draw`"))
