"""Turns what goes wrong in play into diagnostics, with the places of the rules at fault."""

from __future__ import annotations

from collections import Counter
from traceback import walk_tb
from typing import Any, NamedTuple

from riad.compiler.points import DecisionPoint
from riad.compiler.program import MAX_DEPTH, STEPS_PER_MOVE
from riad.diagnostics import RulesError, Span
from riad.engines.codes import PLAY_FAULT, RUNAWAY, STUCK
from riad.engines.python.budget import Runaway
from riad.engines.python.linker import RULES_FILE, Linker
from riad.engines.python.pieces import Pieces
from riad.ir.nodes import Routine
from riad.ir.slots import DECLINED, State
from riad.ir.values import Fault, missing_row
from riad.syntax.codes import TOO_COMPLEX

# The last three are Python's own limits, which it can meet in compiling a routine that is nested very deeply.
IN_PLAY = (Fault, KeyError, Runaway, RecursionError, SyntaxError, MemoryError)
_LOOPS = ("while", "may repeat")
Places = list[tuple[Routine, Span]]


class Obstacle(NamedTuple):
    """A reason why a move isn't offered, and the rule that says so."""

    text: str
    span: Span


def as_fault(error: BaseException) -> Fault | None:
    """A KeyError is a missing row if compiled code met it. From anywhere else it is a bug, and is raised again."""
    if not isinstance(error, KeyError):
        return error if isinstance(error, Fault) else None
    frame = [*walk_tb(error.__traceback__)][-1][0]
    if not frame.f_code.co_filename.startswith(RULES_FILE):
        raise error
    return missing_row(error.args[0])


def explained(error: BaseException, linker: Linker) -> RulesError:
    places = list(linker.places((frame.f_code, line) for frame, line in walk_tb(error.__traceback__)))
    start = linker.program.model.roots["play"]
    if isinstance(error, Runaway):
        points = linker.program.points
        waiting = [(points[number].routine, points[number].span) for number in reversed(error.waiting)]
        samples = [[*waiting, *linker.places(reversed(lines))] for lines in error.samples]
        places = [*waiting, *places] or [(start, start.span)]
        return _out_of_steps(places, samples) if samples else _too_deep(places)
    # All gains and payments share their routines, whose place is only that of the first one written.
    places = [place for place in places if place[0].name not in ("gain", "lose", "pay")] or places
    span = places[-1][1] if places else start.span
    if not (fault := as_fault(error)):
        return RulesError(TOO_COMPLEX.at(span, "what this calls is nested too deeply", "split it into procedures"))
    callers = dict.fromkeys(place for _, place in places[-4:-1] if place != span)
    return RulesError(
        PLAY_FAULT.at(span, str(fault), related=[(place, "reached from here") for place in reversed(callers)])
    )


def _too_deep(places: Places) -> RulesError:
    cycle = [place for place, count in Counter(places).items() if count > 2]
    if not cycle:
        return RulesError(
            TOO_COMPLEX.at(places[-1][1], f"the rules call one another more than {MAX_DEPTH:,} levels deep")
        )
    firsts = {routine.name: span for routine, span in reversed(cycle)}
    names = list(dict.fromkeys(routine.name for routine, _ in cycle))
    main = next((routine.name for routine, _ in cycle if routine.sort == "trigger"), names[0])
    related = {span: f"`{name}`" for name, span in firsts.items() if span != firsts[main]}
    listed = ", ".join(f"`{name}`" for name in names)
    message = f"these rules set each other off more than {MAX_DEPTH:,} levels deep: {listed}"
    return RulesError(RUNAWAY.at(firsts[main], message, "a `when` or `once per` can break the cycle", related.items()))


def _out_of_steps(places: Places, samples: list[Places]) -> RulesError:
    """The place is the innermost loop or recursive call that was running nearly all the time."""
    shares = Counter(place for sample in samples for place in dict.fromkeys(sample))
    usual = [place for place in places if shares[place] > len(samples) // 2] or places
    repeating = [place for place in usual if places.count(place) > 2 or place[1].text.startswith(_LOOPS)]
    span = (repeating or usual)[-1][1]
    innermost = Counter(sample[-1][0].name for sample in samples if sample)
    spent = ", ".join(f"about {100 * count // len(samples)}% in `{name}`" for name, count in innermost.most_common(3))
    message = f"this move passed the limit of {STEPS_PER_MOVE:,} steps, looking ahead included"
    others = dict.fromkeys((place, f"in `{routine.name}`") for routine, place in usual[-4:] if place != span)
    hint = "either it never ends, or it needs to do less in one move"
    return RulesError(RUNAWAY.at(span, f"{message}: {spent}" if spent else message, hint, others))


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
