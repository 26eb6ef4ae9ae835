"""A second opinion on the rules: a plain interpreter of the checked IR, which shares no code with compiler or engines.

A head is open while a step that can fail is still to be done. A move is legal if some way of playing on from it gets
to the end of the head, and every way is tried.
"""

from collections import Counter
from copy import copy
from functools import cache
from typing import NamedTuple

from referee_operations import OPERATIONS, SEARCHES, Fault, State
from riad.ir import nodes as ir
from riad.ir.slots import DECLINED
from riad.ir.types import COUNTED, ListOf, Member

MAX_STEPS = 2_000_000  # between two decisions, searches included


class Stuck(Fault):
    """A requirement doesn't hold."""


class FaultAhead(Fault):
    """A fault on a way that was only tried. An engine may have no need to go that way, and so miss it."""


class Rounds(NamedTuple):
    """What is left of a loop. A `while` has no items."""

    loop: ir.Stmt
    items: tuple = ()


class Enter(NamedTuple):
    routine: ir.Routine
    arguments: tuple


class Leave(NamedTuple):
    """The end of a call, with the caller's locals."""

    names: tuple


class Referee:
    """What all games of one ruleset share."""

    def __init__(self, model):
        self.model = model
        self.steps = 0
        self._failing = set()
        actions = [routine for routine in model.routines if routine.sort == "action"]
        while found := {each for each in actions if each not in self._failing and any(map(self._fails, each.body))}:
            self._failing |= found
        self.can_fail = cache(self._fails)

    def _fails(self, step):
        match step:
            case ir.Require() | ir.Choose(may_be_empty=True):
                return True
            case ir.Call():
                return not step.deferred and not self._failing.isdisjoint(ir.callees(step.callee))
            case ir.Action():
                return False
        return any(self._fails(inner) for block in step.blocks() for inner in block)

    def new_game(self, players, seed):
        game = Play(self, State(self.model, players, seed))
        game.schedule([Enter(self.model.roots[name], (0,)) for name in ("start", "setup", "play")])
        self.steps = 0
        game.run()
        return game


class Play:
    """A game, which stops at every decision, forced ones too."""

    def __init__(self, referee, state):
        self.referee, self.state = referee, state
        self.names = {}
        self.todo = []  # the next task is the last; each comes with whether it or a later one can fail
        self.waiting = ()  # triggers, until the head ends
        self.decision = None

    # ---- Decisions

    @property
    def seat(self):
        return self.names[self.decision.chooser] - 1 if self.decision else None

    def legal(self):
        """The answers, by the names of their moves."""
        if not self.decision:
            return {}
        answers = [answer for answer in self._candidates() if self._after(answer)._can_finish()]
        plain = Counter(self._move_name(answer, False) for answer in answers)
        return {self._move_name(answer, plain[self._move_name(answer, False)] > 1): answer for answer in answers}

    def answer(self, answer):
        self.referee.steps = 0
        self._take(answer)
        self.run()

    def winners(self):
        return sorted({player - 1 for player in self._function(self.referee.model.roots["winners"], (0,)) if player})

    def _candidates(self):
        decision = self.decision
        if isinstance(decision, ir.Menu):
            answers = range(len(decision.branches))
        else:
            answers = dict.fromkeys(self.value(decision.candidates, self.names))
            answers = self.state.unalike(answers) if isinstance(decision.variable.type, Member) else answers
        return [*answers, *[DECLINED] * decision.optional]

    def _take(self, answer):
        decision, self.decision = self.decision, None
        self.names[decision.variable] = answer
        if isinstance(decision, ir.Menu) and answer != DECLINED:
            self.schedule(decision.branches[answer])

    def _move_name(self, answer, exact):
        question, model = self.decision.question, self.referee.model

        def spelt(value, type_):
            if isinstance(type_, ListOf):
                return "+".join(spelt(item, type_.item) for item in value) or "empty"
            if value and (type_ == COUNTED or isinstance(type_, Member)):
                thing = model.things[value]
                return thing.entry if not exact else thing.label if type_ == COUNTED else thing.name
            return model.spell(value, type_)

        if answer == DECLINED:
            return f"skip {question.name}"
        if isinstance(self.decision, ir.Menu):
            return question.labels[answer][0]
        return f"{question.name} {spelt(answer, self.decision.variable.type)}"

    # ---- The search

    @property
    def _in_head(self):
        return bool(self.todo) and self.todo[-1][1]

    def _after(self, answer):
        trial = copy(self)
        trial.names, trial.todo = dict(self.names), list(self.todo)
        trial._take(answer)
        return trial

    def _can_finish(self):
        """Depth first, and declining first, since that is the way out of a `may repeat`."""
        pending, seen = [self], set()
        while pending:
            trial = pending.pop()
            trial.state = trial.state.copy() if trial._in_head else trial.state
            try:
                while trial._in_head and not trial.decision:
                    trial._step()
                if not trial.decision:
                    return True
                whole = (trial.decision, *trial.todo, frozenset(trial.names.items()), trial.state.contents())
                if whole not in seen:
                    seen.add(whole)
                    pending += map(trial._after, trial._candidates())
            except Stuck:
                continue
            except Fault as fault:
                raise FaultAhead(*fault.args) from fault
        return False

    # ---- Steps

    def schedule(self, tasks):
        in_head, can_fail = self._in_head, self.referee.can_fail
        for task in reversed(tasks):
            step = task.loop if isinstance(task, Rounds) else task
            in_head = in_head or (isinstance(step, ir.Stmt) and can_fail(step))
            self.todo.append((task, in_head))

    def run(self):
        while (self.todo or self.waiting) and not self.decision:
            if self.waiting and not self._in_head:
                self.schedule(self.waiting)
                self.waiting = ()
            self._step()

    def _step(self):
        self.referee.steps += 1
        if self.referee.steps > MAX_STEPS:
            raise Fault("this doesn't end")
        task, names = self.todo.pop()[0], self.names
        match task:
            case ir.Note():
                pass
            case ir.If():
                self.schedule(task.then if self.value(task.condition, names) else task.otherwise)
            case ir.Let():
                names[task.variable] = self.value(task.value, names)
            case ir.Call():
                call = Enter(*self._call(task, names))
                if task.deferred and self._in_head:
                    self.waiting += (call,)
                else:
                    self._enter(call)
            case Enter():
                self._enter(task)
            case Leave():
                self.names = dict(task.names)
            case ir.Require():
                if not self.value(task.condition, names):
                    raise Stuck(task.span)
            case ir.Assign():
                self.state.store(self.value(task.slot, names), self.value(task.value, names), task.length)
            case ir.Do():
                result = self._operation(task, names)
                if task.result:
                    names[task.result] = result
            case ir.Decide():
                self.decision = task
            case ir.Action():
                self.schedule(task.body)
            case ir.Together():
                self.schedule([task.loop])
            case ir.For():
                self.schedule([Rounds(task, self.value(task.items, names))])
            case ir.While():
                self.schedule([Rounds(task)])
            case Rounds(loop=ir.While() as loop):
                if self.value(loop.condition, names):
                    self.schedule([*loop.body, task])
            case Rounds(loop=loop, items=items):
                if items:
                    names[loop.variable] = items[0]
                    self.schedule([*loop.body, Rounds(loop, items[1:])])
            case ir.Break():
                while not isinstance(self.todo.pop()[0], Rounds):
                    pass
            case ir.End():
                self.todo, self.waiting = [], ()
            case _:
                raise NotImplementedError(task)

    def _enter(self, call):
        self.schedule([*call.routine.body, Leave(tuple(self.names.items()))])
        self.names = dict(zip(call.routine.parameters, call.arguments, strict=True))

    # ---- Expressions

    def value(self, node, names):
        match node:
            case ir.Const():
                return node.value
            case ir.Local():
                return names[node]
            case ir.Op():
                return self._operation(node, names)
            case ir.Lookup():
                return _row(node.table, self.value(node.key, names), node.table.default)
            case ir.Mapped():
                return tuple(self._items(node, names))
            case ir.Apply():
                return self._function(*self._call(node, names))
            case ir.Can():
                trial = Play(self.referee, self.state)
                trial._enter(Enter(*self._call(node, names)))
                return trial._can_finish()
        raise NotImplementedError(node)

    def _items(self, node, names):
        """A list that is written with `for` or `where` is worked out item by item, as far as it is needed."""
        if not isinstance(node, ir.Mapped):
            yield from self.value(node, names)
            return
        for each in self._items(node.source, names):
            inner = names | {node.variable: each}
            if not node.condition or self.value(node.condition, inner):
                yield self.value(node.item, inner)

    def _operation(self, node, names):
        name, arguments = node.op.name, node.arguments
        if name == "choice":
            return self.value(arguments[1 if self.value(arguments[0], names) else 2], names)
        if name in ("and", "or"):
            for argument in arguments:
                if bool(value := self.value(argument, names)) == (name == "or"):
                    break
            return value
        if name in SEARCHES:
            return SEARCHES[name](
                self._items(arguments[0], names), *[self.value(each, names) for each in arguments[1:]]
            )
        return OPERATIONS[name](self.state, *[self.value(argument, names) for argument in arguments])

    def _call(self, node, names):
        callee = node.callee
        if isinstance(callee, ir.Select):
            callee = _row(callee.routines, self.value(callee.key, names))
        return callee, tuple([self.value(argument, names) for argument in node.arguments])

    def _function(self, routine, arguments):
        names, todo = dict(zip(routine.parameters, arguments, strict=True)), [*reversed(routine.body)]
        while True:
            match step := todo.pop():
                case ir.Return():
                    return self.value(step.value, names)
                case ir.If():
                    todo += reversed(step.then if self.value(step.condition, names) else step.otherwise)
                case ir.Let():
                    names[step.variable] = self.value(step.value, names)
                case _ if not isinstance(step, ir.Note):
                    raise NotImplementedError(step)


def _row(table, key, default=None):
    if key not in table and default is None:
        raise Fault(f"there is no row for {key}")
    return table.get(key, default)


def assert_same_moves(rules, seed, positions):
    """Follows a game that was begun with this seed, and gives the referee's own game as it then stands.

    It compares the moves at every decision, forced ones too, and at the last position the scores and winners.
    """
    last, asked = positions[-1], iter(positions)
    play = Referee(rules.model).new_game(last.players, seed)
    for number, record in enumerate(last.history):
        if record.sort != "chance":
            offered = [record.name] if record.sort == "forced" else next(asked).legal_moves()
            legal = play.legal()
            place = f"at entry {number}, {play.decision and play.decision.span}"
            assert (record.seat, offered) == (play.seat, list(legal)), f"{place}: {offered}, not {list(legal)}"
            play.answer(legal[record.name])
    found = last.current_player, last.legal_moves(), last.scores, last.winners
    expected = play.seat, list(play.legal()), play.state.scores(), [] if play.decision else play.winners()
    assert found == expected, f"at the end: {found}, not {expected}"
    return play
