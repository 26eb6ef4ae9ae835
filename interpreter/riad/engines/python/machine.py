"""Drives compiled routines from one decision to the next, and looks ahead where no plain test does."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cached_property, partial
from typing import Any, NamedTuple, cast

from riad.compiler.points import FAILED, GAME_OVER, HEAD_DONE, DecisionPoint, Frame, Frames
from riad.compiler.program import Program
from riad.engines.moves import Move, known_move, moves_for
from riad.engines.python import faults
from riad.engines.python.history import snapshot
from riad.engines.python.linker import CALLS_BEFORE_TUNING, Function, Linker
from riad.engines.python.pieces import Pieces
from riad.engines.python.primitives import primitives
from riad.engines.python.tracer import Tracer
from riad.ir import slots
from riad.ir.limits import MAX_FRAMES, STEPS_PER_MOVE, OutOfSteps, spend
from riad.ir.nodes import Routine
from riad.ir.slots import (
    ANSWERS,
    BUDGET,
    DEPENDENT,
    HEAD,
    HISTORY,
    LEARNED,
    LOG,
    QUEUE,
    SCRIPT,
    SECRET,
    TOGETHER,
    WATCH,
    State,
)
from riad.ir.types import default_of

_STEPS_PER_STOP = 20  # what the machine's own work counts as
_TUNED_STEPS = 5000  # tuned code counts its work loosely, so a longer move is made again untuned
_WAITING = ((0,),)  # in QUEUE, so that the end of a head is signalled


class Position(NamedTuple):
    """A game at rest. Nothing in it is ever changed, so games may share one."""

    state: State
    stack: Frames  # the decision's frame first; empty once the game is over
    player: int
    answers: tuple[Any, ...]
    moves: tuple[Move, ...]


Rest = tuple[State, Frames, int, tuple[Any, ...], tuple[Move, ...]]  # a position's fields, which are quicker to make
Resumers = Mapping[int, Function]
as_position: Callable[..., Position] = tuple.__new__  # a NamedTuple's own constructor is three times slower


def is_bare(state: State) -> bool:
    """Whether the game keeps no log, checks no invariants, and leaves chance to its generator."""
    return state[LOG] is None is state[WATCH] is state[SCRIPT]


def _trial(state: State) -> State:
    trial = state.copy()
    trial[QUEUE], trial[HISTORY] = _WAITING, []
    return trial


class SecretRound(NamedTuple):
    """The game as it stood when secret choices began."""

    state: State
    stack: Frames


class Machine:
    """`tune_after` is how often a routine is called before it is tuned; None for never."""

    asks_all = False  # true of a copy that stops a logged game at forced decisions too

    def __init__(self, program: Program, tune_after: int | None = CALLS_BEFORE_TUNING) -> None:
        self.program = program
        self.model = program.model
        self.points = cast(list[DecisionPoint], program.points)  # the machine looks up decisions only
        self.pieces = Pieces(self.model)
        own = {"try_out": self._try_out, "move_of": partial(known_move, self.model)}
        self.plain = Linker(program, primitives(self.model, self.pieces) | own, tune_after=tune_after)
        self._tuning = False
        self.steps = _TUNED_STEPS if self._tuning else STEPS_PER_MOVE
        self.resumers, self._options = self.plain.resumers, self.plain.options

    @cached_property
    def _untuned(self) -> Machine:
        """A move that goes wrong is made again here, so that its diagnosis doesn't depend on what has been tuned."""
        machine = Machine(self.program, None)
        machine.tracer.applied, machine.tracer.consulted = self.tracer.applied, self.tracer.consulted
        return machine

    @cached_property
    def tracer(self) -> Tracer:
        return Tracer(self.program, self.plain)

    @cached_property
    def _blank(self) -> State:
        model = self.model
        state: State = [None] * slots.HEAD + [0] * (model.slot_count - slots.HEAD)
        for store in model.stores:
            state[store.first_slot : store.first_slot + store.size] = [default_of(store.type)] * store.size
        for piece in model.pieces:
            state[model.pieces_slot + piece.id] = model.everybody
        state[slots.STREAM_USES], state[QUEUE], state[LEARNED], state[slots.GROUPS] = {}, (), 0, 0
        return state

    def blank(self, players: int, seed: int, *, log: bool, watch: bool) -> State:
        state = self._blank.copy()
        state[slots.SEED], state[slots.PLAYERS] = seed, tuple(range(1, players + 1))
        state[LOG], state[WATCH] = () if log else None, False if watch else None
        return state

    def frames(self, *roots: str) -> Frames:
        return tuple((self.program.entry(self.model.roots[root]).number, 0) for root in roots)

    def begin(self, state: State, stack: Frames) -> Position:
        """Runs the frames as far as the first decision."""
        running = state.copy()
        running[BUDGET], running[HISTORY] = [self.steps if is_bare(state) else STEPS_PER_MOVE], [state[HISTORY]]
        try:
            return as_position(Position, self.advance(running, stack, 0, self._resumers_for(state)))
        except faults.IN_PLAY as error:
            if self._tuning and not state[SCRIPT]:
                return self._untuned.begin(state, stack)
            raise faults.explained(error, self.plain) from None

    def answer(self, position: Position, index: int) -> Position:
        before, stack, player, answers, moves = position
        state = before.copy()
        bare = is_bare(state)
        state[BUDGET] = [self.steps if bare else STEPS_PER_MOVE]
        state[LEARNED] = 0
        state[HISTORY] = [state[HISTORY], moves[index], player, False]
        resumers = self.resumers if bare else self._resumers_for(state)
        try:
            if resumers is not self.resumers:
                self.tracer.decided(state, self.points[stack[0][0]], stack[0], answers[index], moves[index], False)
            return as_position(Position, self.advance(state, stack, answers[index], resumers))
        except faults.IN_PLAY as error:
            if self._tuning and not state[SCRIPT]:
                return self._untuned.answer(position, index)
            raise faults.explained(error, self.plain) from None

    def _resumers_for(self, state: State) -> Resumers:
        return self.resumers if state[LOG] is None is state[WATCH] else self.tracer.linker.resumers

    def evaluate(self, routine: Routine, state: State, *arguments: Any) -> Any:
        state = state.copy()
        state[BUDGET] = [STEPS_PER_MOVE]
        try:
            return self.plain.function(routine)(state, *arguments)
        except faults.IN_PLAY as error:
            raise faults.explained(error, self.plain) from None

    def reopened(self, state: State, stack: Frames) -> Position:
        """The same decision on a changed state, where it can't be taken on trust that its head can be finished."""
        state[BUDGET] = [STEPS_PER_MOVE]
        frame = stack[0]
        point = self.points[frame[0]]
        try:
            answers = self._options[frame[0]](state, frame)
            answers = tuple(each for each in answers if not state[HEAD] or self._leads_on(state, stack, each, set(), 0))
        except faults.IN_PLAY as error:
            raise faults.explained(error, self.plain) from None
        return Position(state, stack, frame[point.chooser_at], answers, moves_for(self.model, point, answers))

    def advance(self, state: State, stack: Frames, answer: Any, resumers: Resumers) -> Rest:
        """Answers the first frame and plays on to a decision, changing the state. A fault comes out undiagnosed."""
        rest = iter(stack)
        try:
            while True:
                for frame in rest:
                    if signal := resumers[frame[0]](state, frame, answer):
                        break
                else:
                    return self._ended(state)
                frame = signal[0]
                code = frame[0]
                if code > 0:
                    stack = (*signal, *rest)
                    point = self.points[code]
                    answers = state[ANSWERS]
                    player = frame[point.chooser_at]
                    if point.needs_checks or state[HEAD] >= DEPENDENT:
                        answers = self._checked(state, stack, point, answers)
                    moves = point.offers.get(answers) or moves_for(self.model, point, answers)
                    if len(moves) > 1 or (moves and (point.secret or state[HEAD] >= SECRET or state[TOGETHER])):
                        return state, stack, player, answers, moves
                    if not moves:
                        raise faults.no_move(point, self.obstacles(state, stack, None))
                    if self.asks_all and resumers is not self.resumers:
                        return state, stack, player, answers, moves
                    answer = answers[0]
                    state[HISTORY] += moves[0], player, True
                    if resumers is not self.resumers:
                        self.tracer.decided(state, point, frame, answer, moves[0], True)
                elif code == HEAD_DONE:
                    stack, state[QUEUE] = (*state[QUEUE], *signal[1:], *rest), ()
                elif code == GAME_OVER:
                    return self._ended(state)
                elif code == FAILED:
                    raise faults.failed(self._obstacle(state, frame, 0))
                else:
                    stack = (*signal[1:], *rest)
                    state[TOGETHER] = SecretRound(snapshot(state), stack)
                rest = iter(stack)
                spend(state, _STEPS_PER_STOP if len(stack) < MAX_FRAMES else STEPS_PER_MOVE)
        except OutOfSteps as error:
            running = [self.program.points[each[0]] for each in rest]
            raise OutOfSteps(running).with_traceback(error.__traceback__) from None

    def _ended(self, state: State) -> Rest:
        state[TOGETHER] = None
        return state, (), 0, (), ()

    def _checked(self, state: State, stack: Frames, point: DecisionPoint, answers: tuple[Any, ...]) -> tuple[Any, ...]:
        """Tries out the answers that no plain test has settled."""
        untested = state[HEAD] >= DEPENDENT or point.untested
        if untested:
            sure = () if untested is True else set(answers) - untested
            answers = tuple([each for each in answers if each in sure or self._leads_on(state, stack, each, set(), 0)])
        if point.unseen:
            faults.check_known(self.pieces, state, point, stack[0][point.chooser_at], answers)
        return answers

    def _try_out(self, state: State, function: Function, arguments: tuple[Any, ...]) -> bool:
        trial = _trial(state)
        trial[HEAD] = 1
        return self._finishes(trial, function(trial, *arguments), (), set(), 0)

    def _leads_on(self, state: State, stack: Frames, answer: Any, seen: set[Any], depth: int) -> bool:
        spend(state, _STEPS_PER_STOP)
        trial = _trial(state)
        frame = stack[0]
        return self._finishes(trial, self.resumers[frame[0]](trial, frame, answer), stack[1:], seen, depth)

    def _to_next_stop(self, state: State, signal: Frames | None, stack: Frames) -> Frames:
        while not signal:
            if not stack:
                return ((HEAD_DONE,),)
            signal, stack = self.resumers[stack[0][0]](state, stack[0], 0), stack[1:]
        return signal + stack

    def _finishes(self, state: State, signal: Frames | None, stack: Frames, seen: set[Any], depth: int) -> bool:
        stack = self._to_next_stop(state, signal, stack)
        frame = stack[0]
        if frame[0] < 0:
            return bool(frame[0] == HEAD_DONE)
        point = self.points[frame[0]]
        answers = state[ANSWERS]
        tested = answers and state[HEAD] == point.holds and point.untested is not True
        if tested and not (point.untested and point.untested.issuperset(answers)):  # type: ignore[union-attr]
            return True
        if depth > 1:  # most searches end before remembering could pay
            key = (stack, state[HEAD], *state[QUEUE + 1 :])
            if key in seen:
                return False
            seen.add(key)
        # Declining comes last, and is the likeliest way out.
        return any(self._leads_on(state, stack, each, seen, depth + 1) for each in reversed(answers))

    def obstacles(self, state: State, stack: Frames, wanted: Callable[[Any], bool] | None) -> list[faults.Obstacle]:
        """What stops the wanted answers to a decision, found by trying them with no test to cut the search short."""
        found: dict[faults.Obstacle, None] = {}
        start = state.copy()
        start[BUDGET] = [STEPS_PER_MOVE]
        player = stack[0][self.points[stack[0][0]].chooser_at]
        pending = [(start, stack, wanted)]
        for _ in range(200):
            if not pending or len(found) >= 4:
                break
            before, stack, wanted = pending.pop(0)
            frame = stack[0]
            point = self.points[frame[0]]
            answers = self.plain.function(point.candidates)(before, frame)
            if not answers:
                found[faults.Obstacle(f"there is no {point.decision.question.name} to choose", point.span)] = None
            for answer in filter(wanted, answers) if wanted else answers:
                trial = _trial(before)
                after = self._to_next_stop(trial, self.resumers[frame[0]](trial, frame, answer), stack[1:])
                if after[0][0] == FAILED:
                    found[self._obstacle(trial, after[0], player)] = None
                elif after[0][0] > 0:
                    pending.append((trial, after, None))
        return list(found)

    def _obstacle(self, state: State, failure: Frame, player: int) -> faults.Obstacle:
        requirement = self.program.requirements[failure[1]]
        if requirement.reason is None:
            condition = " ".join(requirement.span.text.partition("\n")[0].removeprefix("require ").split())
            return faults.Obstacle(f"it needs `{condition}`", requirement.span)
        return faults.Obstacle(
            self.tracer.words(state, requirement.reason.parts, failure[2:], player), requirement.span
        )
