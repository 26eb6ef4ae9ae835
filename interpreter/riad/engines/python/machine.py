"""Drives compiled routines from one decision to the next, and looks ahead where no test does."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, NamedTuple, cast

from riad.compiler.points import FAILED, GAME_OVER, HEAD_DONE, DecisionPoint, Frame, Frames
from riad.compiler.program import MAX_DEPTH, STEPS_PER_STOP, Program
from riad.engines.moves import Move
from riad.engines.python import faults
from riad.engines.python.budget import Budget, Runaway, spend
from riad.engines.python.chance import Chance
from riad.engines.python.linker import Linker
from riad.engines.python.pieces import Pieces
from riad.engines.python.primitives import primitives
from riad.engines.python.tracer import Tracer
from riad.ir import nodes as ir
from riad.ir import ops, slots
from riad.ir.slots import ANSWERS, BUDGET, DEPENDENT, HEAD, HISTORY, LEARNED, LOG, QUEUE, SECRET, TOGETHER, WATCH, State
from riad.ir.types import default_of

_WAITING = ((0,),)  # in QUEUE, so that the end of a head is signalled
_TRIAL_DEPTH = 3  # what one decision of a trial counts as


class Position(NamedTuple):
    """A game at rest. Nothing in it is ever changed, so games may share one."""

    state: State
    stack: Frames  # the decision's frame first; empty once the game is over
    player: int
    answers: tuple[Any, ...]
    moves: tuple[Move, ...]


_position: Callable[..., Position] = tuple.__new__  # a NamedTuple's own constructor is three times slower


class SecretRound(NamedTuple):
    """The game as it stood when secret choices began."""

    state: State
    stack: Frames


def _trial(state: State) -> State:
    trial = state.copy()
    trial[QUEUE] = _WAITING
    return trial


def _sure(point: DecisionPoint, answers: tuple[Any, ...]) -> tuple[Any, ...]:
    """The answers that a test has passed."""
    untested = point.untested
    return () if untested is True else tuple(set(answers) - untested) if untested else answers


class Machine:
    """`owner` is what has it as its `machine`, and is pickled in its place."""

    def __init__(self, program: Program, owner: object) -> None:
        self.program, self._owner = program, owner
        self.model = program.model
        self.points = cast(Mapping[int, DecisionPoint], program.points)  # the machine looks up decisions only
        self.pieces = Pieces(self.model)
        self._look_ahead = {"begin_trial": self._begin_trial, "try_out": self._try_out}
        self.plain = Linker(program, primitives(self.pieces, Chance(self.model)) | self._look_ahead)
        self._resumers, self._moves = self.plain.resumers, self.plain.moves
        self._prompts: dict[DecisionPoint, ir.Routine] = {}
        self._steps_per_trial = STEPS_PER_STOP + program.steps_per_copy

    def __reduce__(self) -> tuple[Any, ...]:
        return getattr, (self._owner, "machine")

    @cached_property
    def tracer(self) -> Tracer:
        return Tracer(self.program, self.plain)

    @cached_property
    def _blank(self) -> State:
        model = self.model
        state: State = [None] * HEAD + [0] * (model.slot_count - HEAD)
        for store in model.stores:
            state[store.first_slot : store.first_slot + store.size] = [default_of(store.type)] * store.size
        for piece in model.pieces:
            state[model.pieces_slot + piece.id] = model.everybody
        state[slots.STREAM_USES], state[QUEUE], state[LEARNED], state[slots.LOTS] = {}, (), 0, ()
        return state

    def blank(self, players: int, seed: int, *, log: bool, watch: bool) -> State:
        state = self._blank.copy()
        state[slots.SEED], state[slots.PLAYERS] = seed, tuple(range(1, players + 1))
        state[LOG], state[WATCH] = () if log else None, False if watch else None
        return state

    def frames(self, *roots: str) -> Frames:
        return tuple((self.program.entry(self.model.roots[root]).number, 0) for root in roots)

    def opening(self, players: int, seed: int, *, log: bool = False) -> Position:
        """A game that has yet to be run to its first decision."""
        return Position(
            self.blank(players, seed, log=log, watch=False), self.frames("start", "setup", "play"), 0, (), ()
        )

    def begin(self, state: State, stack: Frames) -> Position:
        """Runs the frames as far as the first decision."""
        state = state.copy()
        state[BUDGET] = Budget()
        return self._advance(state, stack, 0)

    def answer(self, position: Position, index: int, copy: State | None = None) -> Position:
        """A caller that brings the `copy` of the state to work on can see how far a faulty move got."""
        before, stack, player, answers, moves = position
        state, answer = copy or before.copy(), answers[index]
        state[BUDGET], state[LEARNED] = Budget(), 0
        state[HISTORY] = (self._moves[stack[0][0]], answer, player, moves[index]), state[HISTORY]
        if state[LOG] is not None or state[WATCH] is not None:
            self.tracer.decided(state, stack[0], answer, moves[index], False)
        return self._advance(state, stack, answer)

    def evaluate(self, routine: ir.Routine, state: State, *arguments: Any, traced: bool = False) -> Any:
        """Runs a function. If it is `traced`, what it logs goes into the state."""
        running = state.copy()
        running[BUDGET] = Budget()
        try:
            value = (self.tracer.linker if traced else self.plain).function(routine)(running, 0, *arguments)
        except faults.IN_PLAY as error:
            raise faults.explained(error, self.plain) from None
        if traced:
            state[LOG] = running[LOG]
        return value

    def candidates(self, state: State, frame: Frame) -> tuple[Any, ...]:
        """The answers of a decision, with those that lead nowhere."""
        point = self.points[frame[0]]
        return cast(tuple[Any, ...], self.evaluate(point.candidates, state, *point.given(point.candidates, frame)))

    def prompt_values(self, state: State, frame: Frame, *, traced: bool = False) -> tuple[Any, ...]:
        point = self.points[frame[0]]
        if point not in self._prompts:
            values = ir.Op(ops.LIST, point.decision.question.prompt.values)
            self._prompts[point] = self.program.words(point.routine.name, point.span, values)
        prompt = self._prompts[point]
        return cast(tuple[Any, ...], self.evaluate(prompt, state, *point.given(prompt, frame), traced=traced))

    def reopened(self, state: State, stack: Frames) -> Position:
        """The same decision on a changed state, where it can't be taken on trust that its head can be finished."""
        state[BUDGET] = Budget()
        frame = stack[0]
        point = self.points[frame[0]]
        try:
            answers = self.plain.function(point.options)(state, 1, *point.given(point.options, frame))
            answers = tuple(each for each in answers if not state[HEAD] or self._leads_on(state, stack, each, set()))
        except faults.IN_PLAY as error:
            raise faults.explained(error, self.plain) from None
        return Position(state, stack, frame[point.chooser_at], answers, self._moves[frame[0]].offered(answers))

    def _advance(self, state: State, stack: Frames, answer: Any) -> Position:
        """Answers the first frame and plays on to a decision, changing the state."""
        traced = state[LOG] is not None or state[WATCH] is not None
        resumers = self.tracer.linker.resumers if traced else self._resumers
        rest = iter(stack)
        try:
            while True:
                for frame in rest:
                    if signal := resumers[frame[0]](state, 0, frame, answer):
                        break
                else:
                    signal = ((GAME_OVER,),)
                frame = signal[0]
                code = frame[0]
                if code > 0:
                    stack, names, answers = (*signal, *rest), self._moves[code], state[ANSWERS]
                    point = names.point
                    player = frame[point.chooser_at]
                    if point.untested or point.unseen or state[HEAD] >= DEPENDENT:
                        answers = self._checked(state, stack, point, answers)
                    if not answers:
                        raise faults.no_move(point, self.obstacles(state, stack, None))
                    moves = names.offered(answers)
                    if player not in self.model.automata and (
                        len(moves) > 1
                        or point.secret
                        or state[HEAD] >= SECRET
                        or state[TOGETHER]
                        or state[slots.ASKS_ALL]
                    ):
                        return _position(Position, (state, stack, player, answers, moves))
                    answer = answers[0]
                    state[HISTORY] = (names, answer, player, None), state[HISTORY]
                    if traced:
                        self.tracer.decided(state, frame, answer, moves[0], True)
                elif code == HEAD_DONE:
                    stack, state[QUEUE] = (*state[QUEUE], *signal[1:], *rest), ()
                elif code == GAME_OVER:
                    state[TOGETHER] = None
                    return Position(state, (), 0, (), ())
                elif code == FAILED:
                    raise faults.failed(self._obstacle(state, frame, 0))
                else:
                    stack = (*signal[1:], *rest)
                    state[TOGETHER] = SecretRound(state.copy(), stack)
                    spend(state, self._steps_per_trial)
                rest = iter(stack)
                if len(stack) > MAX_DEPTH:
                    raise Runaway([])
                spend(state, STEPS_PER_STOP)
        except faults.IN_PLAY as error:
            if isinstance(error, Runaway):
                error.waiting = [each[0] for each in rest]
            raise faults.explained(error, self.plain) from None

    def _checked(self, state: State, stack: Frames, point: DecisionPoint, answers: tuple[Any, ...]) -> tuple[Any, ...]:
        """Tries out the answers that no test has settled."""
        if state[HEAD] >= DEPENDENT or point.untested:
            sure = () if state[HEAD] >= DEPENDENT else _sure(point, answers)
            answers = tuple([each for each in answers if each in sure or self._leads_on(state, stack, each, set())])
        if point.unseen:
            faults.check_known(self.pieces, state, point, stack[0][point.chooser_at], answers)
        return answers

    def _begin_trial(self, state: State) -> State:
        spend(state, self._steps_per_trial)
        trial = _trial(state)
        trial[HEAD] = 1
        return trial

    def _try_out(self, trial: State, depth: int, signal: Frames | None) -> bool:
        return self._finishes(trial, signal, (), set(), depth + _TRIAL_DEPTH, 0)

    def _leads_on(
        self, state: State, stack: Frames, answer: Any, seen: set[Any], depth: int = 0, made: int = 0
    ) -> bool:
        """`made` counts the decisions that the trial has taken before this one."""
        if depth > MAX_DEPTH:
            raise Runaway([])
        spend(state, self._steps_per_trial)
        trial, frame = _trial(state), stack[0]
        signal = self._resumers[frame[0]](trial, depth, frame, answer)
        return self._finishes(trial, signal, stack[1:], seen, depth + _TRIAL_DEPTH, made)

    def _to_next_stop(self, state: State, signal: Frames | None, stack: Frames, depth: int) -> Frames:
        while not signal:
            if not stack:
                return ((HEAD_DONE,),)
            signal, stack = self._resumers[stack[0][0]](state, depth, stack[0], 0), stack[1:]
        return signal + stack

    def _finishes(
        self, state: State, signal: Frames | None, stack: Frames, seen: set[Any], depth: int, made: int
    ) -> bool:
        stack = self._to_next_stop(state, signal, stack, depth)
        frame = stack[0]
        if frame[0] < 0:
            return bool(frame[0] == HEAD_DONE)
        point, answers = self.points[frame[0]], state[ANSWERS]
        if state[HEAD] == point.holds and _sure(point, answers):
            return True
        if made > 1:  # most searches end before remembering could pay
            spend(state, 4 * self.program.steps_per_copy)
            key = (stack, state[HEAD], *state[slots.PLAYERS :])
            if key in seen:
                return False
            seen.add(key)
        for each in reversed(answers):  # noqa: SIM110 (a generator would recurse on C's stack)
            if self._leads_on(state, stack, each, seen, depth, made + 1):  # declining comes last, and is the likeliest
                return True
        return False

    def obstacles(self, state: State, stack: Frames, wanted: Callable[[Any], bool] | None) -> list[faults.Obstacle]:
        """What stops the wanted answers to a decision, found by trying them with no test to cut the search short."""
        found: dict[faults.Obstacle, None] = {}
        start = state.copy()
        start[BUDGET] = Budget()
        player = stack[0][self.points[stack[0][0]].chooser_at]
        pending = [(start, stack, wanted)]
        for _ in range(200):
            if not pending or len(found) >= 4:
                break
            before, stack, wanted = pending.pop(0)
            frame = stack[0]
            point, answers = self.points[frame[0]], self.candidates(before, frame)
            if not answers:
                found[faults.Obstacle(f"there is no {point.decision.question.name} to choose", point.span)] = None
            for answer in filter(wanted, answers) if wanted else answers:
                trial = _trial(before)
                try:
                    after = self._to_next_stop(trial, self._resumers[frame[0]](trial, 0, frame, answer), stack[1:], 0)
                except faults.IN_PLAY:  # look-ahead never came this way
                    continue
                if after[0][0] == FAILED:
                    found[self._obstacle(trial, after[0], player)] = None
                elif after[0][0] > 0:
                    pending.append((trial, after, None))
        return list(found)

    def _obstacle(self, state: State, failure: Frame, player: int) -> faults.Obstacle:
        requirement, words = failure[1]
        if requirement.reason is None:
            condition = " ".join(requirement.span.text.partition("\n")[0].removeprefix("require ").split())
            return faults.Obstacle(f"it needs `{condition}`", requirement.span)
        values = self.evaluate(words, state, *failure[2:])
        return faults.Obstacle(self.tracer.why(state, requirement, values, player), requirement.span)
