"""A second opinion on what is legal: every candidate is run, by every way, until its head ends or fails.

It has its own build of the rules, with no plain tests, and its own driver. It takes none of the machine's short cuts.
"""

from functools import cache

from riad.compiler.points import FAILED, GAME_OVER, HEAD_DONE, SECRETS_BEGIN
from riad.compiler.program import Program
from riad.engines.moves import moves_for
from riad.engines.python.linker import Linker
from riad.engines.python.pieces import Pieces
from riad.engines.python.primitives import primitives
from riad.ir.slots import BUDGET, HEAD, HISTORY, QUEUE, TOGETHER

SOMETHING_WAITS = ((0,),)  # compiled code reports the end of a head only when a trigger waits for it


class Referee:
    def __init__(self, rules):
        self.rules = rules
        self.program = Program(rules.model, plain_tests=False)
        own = {"try_out": self.can, "end_secrets": lambda state: None}
        self.linker = Linker(self.program, primitives(rules.model, Pieces(rules.model)) | own)

    def begin(self, players, seed):
        state = self.rules.machine.blank(players, seed, log=False, watch=False)
        state[BUDGET], state[HISTORY] = [10**12], []
        state[TOGETHER] = True  # among secret choices, compiled code takes no decision by itself
        roots = [self.rules.model.roots[name] for name in ("start", "setup", "play")]
        return state, self.to_decision(state, None, tuple((self.program.entry(root).number, 0) for root in roots))

    def legal(self, state, stack):
        """The answers by name, in order."""
        answers = self.candidates(state, stack)
        answers = tuple(each for each in answers if not state[HEAD] or self.works(state, stack, each, set()))
        return dict(zip(moves_for(self.rules.model, self.program.points[stack[0][0]], answers), answers, strict=True))

    def answer(self, state, stack, answer):
        return self.to_decision(state, self.linker.resumers[stack[0][0]](state, stack[0], answer), stack[1:])

    def candidates(self, state, stack):
        return self.linker.function(self.program.points[stack[0][0]].candidates)(state, stack[0])

    def to_stop(self, state, signal, stack):
        while not signal and stack:
            signal, stack = self.linker.resumers[stack[0][0]](state, stack[0], 0), stack[1:]
        return (signal or ()) + stack

    def to_decision(self, state, signal, stack):
        while (stack := self.to_stop(state, signal, stack)) and stack[0][0] in (HEAD_DONE, SECRETS_BEGIN):
            signal, stack, state[QUEUE] = None, state[QUEUE] + stack[1:], ()
        assert not stack or stack[0][0] != FAILED
        return () if not stack or stack[0][0] == GAME_OVER else stack

    def can(self, state, function, arguments):
        trial = state.copy()
        trial[HEAD], trial[QUEUE] = 1, SOMETHING_WAITS
        return self.ends(trial, self.to_stop(trial, function(trial, *arguments), ()), set())

    def works(self, state, stack, answer, seen):
        trial = state.copy()
        trial[QUEUE] = SOMETHING_WAITS
        signal = self.linker.resumers[stack[0][0]](trial, stack[0], answer)
        return self.ends(trial, self.to_stop(trial, signal, stack[1:]), seen)

    def ends(self, state, stack, seen):
        if not stack or stack[0][0] < 0:
            return not stack or stack[0][0] == HEAD_DONE
        whole = (stack, *state[HEAD:])
        if whole in seen:
            return False
        seen.add(whole)
        return any(self.works(state, stack, each, seen) for each in self.candidates(state, stack)[::-1])


referee_for = cache(Referee)


def assert_same_moves(rules, seed, positions):
    """Follows a game that was begun with this seed, and compares the moves at every decision, forced ones too."""
    referee, asked = referee_for(rules), iter(positions)
    state, stack = referee.begin(positions[0].players, seed)
    for number, record in enumerate(positions[-1].history):
        if record.sort != "chance":
            offered = [record.name] if record.sort == "forced" else next(asked).legal_moves()
            legal = referee.legal(state, stack)
            assert offered == list(legal), f"at entry {number}, {referee.program.points[stack[0][0]].span}"
            stack = referee.answer(state, stack, legal[record.name])
    assert list(referee.legal(state, stack) if stack else ()) == positions[-1].legal_moves()
