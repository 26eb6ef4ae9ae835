"""Follows hidden components, and what is worked out from them, through all the rules.

Each routine is read once for each way in which its arguments can be secret, until nothing new is found.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from enum import IntEnum
from typing import NamedTuple

from riad.compiler import secret_ops
from riad.compiler.effects import DECIDES, SECRET, Analysis
from riad.diagnostics import Span
from riad.ir import nodes as ir
from riad.ir import traversal
from riad.ir.nodes import Access, Block, Expr, Local, Routine, Stmt
from riad.ir.types import PLAYER
from riad.model import Model

_MOST_READINGS = 24  # of one routine; past that, all its arguments count as hidden


class Level(IntEnum):
    """How secret something is, from the acting player's side."""

    PUBLIC = 0
    SHOWN = 1  # some of it has been revealed: that will do for a warning, but a logged game checks
    OWN = 2
    HIDDEN = 3


# Whose secrets: a player's, or for None those that perhaps nobody knows.
Owners = frozenset[Local | None]
_NO: Owners = frozenset()
_NOBODY: Owners = frozenset((None,))
_SHOWN: Owners = frozenset((Local("everybody", PLAYER),))


class Taint(NamedTuple):
    """A value may hold hidden `pieces`, and may be worked out from `facts` about which components those are."""

    pieces: Owners = _NO
    facts: Owners = _NO

    def joined(self, other: Taint) -> Taint:
        if self is _CLEAN or other is _CLEAN:
            return other if self is _CLEAN else self
        return Taint(self.pieces | other.pieces, self.facts | other.facts)

    def inspected(self) -> Taint:
        return Taint(_NO, self.pieces | self.facts) if self.pieces else self

    def levels(self, player: Expr | None) -> Levels:
        return _PLAIN if self is _CLEAN else (_level(self.pieces, player), _level(self.facts, player))


Levels = tuple[Level, Level]  # a taint, from one player's side
_CLEAN = Taint()
_PLAIN: Levels = (Level.PUBLIC, Level.PUBLIC)


class Wording(NamedTuple):
    """How secret a value in a text is: in `all`, and by what was worked out `earlier` and given a name."""

    all: Level
    earlier: Level


class _Call(NamedTuple):
    routine: Routine
    arguments: tuple[Levels, ...]
    guard: Level  # of the conditions under which it is made
    looked_at: tuple[tuple[int, Level], ...] = ()  # the stores that the caller has shown, and how secret they now are


class _Summary(NamedTuple):
    pieces: Level = Level.PUBLIC  # of the result
    facts: Level = Level.PUBLIC
    finishing: Level = Level.PUBLIC
    writing: Level = Level.PUBLIC


class _Sway(NamedTuple):
    """Whose secrets decide whether steps can be finished, and what they write."""

    finishing: Owners = _NO
    writing: Owners = _NO


class SecretFlow:
    """Steps are known by their places, which the copies of a step share."""

    def __init__(self, model: Model, analysis: Analysis) -> None:
        self.model, self.analysis, self.hiding = model, analysis, secret_ops.Hiding(model)
        self.offers: dict[Span, Level] = {}  # the steps that ask, where what is offered isn't public
        self.barriers: dict[Span, None] = {}  # the steps that fail or not by what is hidden from the acting player
        self.words: dict[tuple[Span, int], Wording] = {}  # by step and number of the value
        self.guarded: set[Span] = set()  # the steps under a condition that isn't public
        self.holders: set[Local] = set()  # the names that may stand for hidden components
        self.facts: dict[Local, Level] = {}  # the names whose values may be worked out from hidden components
        self.peeks: set[Span] = set()  # the steps that go by a secret which the acting player hasn't been shown
        self.stores: dict[int, Levels] = {}  # the variables, by their bits, from their owners' side
        self.copied: dict[Span, None] = {}  # the steps that keep something hidden in a screened counter
        self.finishing: dict[Routine, Level] = {}
        self.sources: set[Routine] = set()  # the functions that may give hidden components
        self.results: dict[Routine, Level] = {}  # how secret a function's result is, where its arguments are public
        self.reasons = {reason.span for reason in model.reasons if reason.text.values}
        self.transfers = {site.routine for site in model.sites.values() if site.subject}
        self.variables = {store.bit: store for store in model.stores if store.sort == "variable"}
        self._summaries: dict[_Call, _Summary] = {}
        self._readers: dict[_Call | int, dict[_Call, None]] = defaultdict(dict)
        self._pending: dict[_Call, None] = {}
        self._readings: Counter[Routine] = Counter()
        self.shown_variables: dict[int, Level] = {}
        if self.hiding.zones:
            self._find_shown_variables()
            self._solve()

    def must_ask(self, decision: Span) -> bool:
        """Whether to ask even with one option, on account of secrets that the effects of steps don't show."""
        kept = any(max(levels) >= Level.OWN for levels in self.stores.values())
        return decision in self.offers and bool(self.hiding.carriers or kept)

    def summary(self, call: _Call, reader: _Call | None) -> _Summary:
        if call not in self._summaries and self._readings[call.routine] >= _MOST_READINGS:
            call = _Call(call.routine, ((Level.HIDDEN, Level.HIDDEN),) * len(call.arguments), Level.HIDDEN)
        if call not in self._summaries:
            self._summaries[call], self._pending[call] = _Summary(), None
            self._readings[call.routine] += 1
        if reader:
            self._readers[call][reader] = None
        return self._summaries[call]

    def stored(self, bit: int, reader: _Call) -> Levels:
        self._readers[bit][reader] = None
        return self.stores.get(bit, _PLAIN)

    def store(self, bit: int, levels: Levels) -> None:
        before = self.stores.get(bit, _PLAIN)
        pieces = min(levels[0], self.shown_variables.get(bit, Level.HIDDEN))
        if (after := (max(before[0], pieces), max(before[1], levels[1]))) != before:
            self.stores[bit] = after
            self._pending |= self._readers[bit]

    def _solve(self) -> None:
        values = (site.routine for site in self.model.sites.values() if site.sort == "value")
        for routine in (*values, *self.model.roots.values()):
            self.summary(_Call(routine, (_PLAIN,) * (len(routine.parameters) - 1), Level.PUBLIC), None)
        while self._pending:
            call, _ = self._pending.popitem()
            before = self._summaries[call]
            after = _Summary(*map(max, before, _Reading(self, call).summary()))
            if after != before:
                self._summaries[call] = after
                self._pending |= self._readers[call]
                self.sources |= {call.routine} if after.pieces else set()
                if not any(map(any, call.arguments)) and not call.looked_at:
                    self.results[call.routine] = max(after.pieces, after.facts)
                self.finishing[call.routine] = max(after.finishing, self.finishing.get(call.routine, Level.PUBLIC))

    def _find_shown_variables(self) -> None:
        """A variable that some rule shows is taken to be shown in time, wherever it is read."""
        blocks = [routine.body for routine in self.model.routines]
        while blocks:
            for step in blocks.pop():
                blocks += step.blocks()
                if showing := secret_ops.shown(step):
                    level = Level.SHOWN if showing[1].visible == "all" else Level.OWN
                    for bit in self.variables.keys() & _stores_in(showing[0]):
                        self.shown_variables[bit] = min(level, self.shown_variables.get(bit, level))


class _Reading:
    """One routine, read for one call."""

    def __init__(self, flow: SecretFlow, call: _Call) -> None:
        self._flow, self._call, self._hiding, self._me = flow, call, flow.hiding, call.routine.me
        self._names: dict[Local, Taint] = {}
        self._looked_at = {bit: _owners(level, self._me) for bit, level in call.looked_at}
        self._result = _CLEAN
        for parameter, levels in zip(call.routine.parameters[1:], call.arguments, strict=True):
            self._name(parameter, _taint(levels, self._me))

    def summary(self) -> _Summary:
        sway = self._block(self._call.routine.body, self._me, _NO)
        return _Summary(*self._result.levels(self._me), *(_level(owners, self._me) for owners in sway))

    def _name(self, local: Local, taint: Taint) -> None:
        self._names[local] = taint
        if taint.pieces:
            self._flow.holders.add(local)
        if taint.facts:
            self._flow.facts[local] = max(_level(taint.facts, self._me), self._flow.facts.get(local, Level.PUBLIC))

    def _block(self, block: Block, actor: Local, guard: Owners) -> _Sway:
        """`guard` are the secrets in the conditions around it, in this routine."""
        sways = [self._step(step, block[at + 1 :], actor, guard) for at, step in enumerate(block)]
        if not any(map(any, sways)):
            return _Sway()
        analysis, finishing, later_reads = self._flow.analysis, _NO, None
        for step, sway in zip(reversed(block), reversed(sways), strict=True):
            effects, fails = analysis.of_step(step, actor), analysis.fails(step)
            if finishing and effects.flags & DECIDES:
                self._offer(step, finishing, step.chooser if isinstance(step, ir.Decide) else actor)
            if later_reads and later_reads & effects.writes:
                finishing |= sway.writing
                self._bar(step, sway.writing, actor)
            if fails or later_reads is not None:
                finishing |= sway.finishing if fails else _NO
                later_reads = (later_reads or 0) | effects.reads
        return _Sway(finishing, _NO.union(*(sway.writing for sway in sways)))

    def _step(self, step: Stmt, rest: Block, actor: Local, guard: Owners) -> _Sway:
        if guard:
            self._flow.guarded.add(step.span)
        match step:
            case ir.Note():
                self._words(step.span, step.text, step.actor)
                return _Sway()
            case ir.Let():
                return self._let(step, guard)
            case ir.Call():
                return self._called(step, guard)
            case ir.Decide():
                return self._decision(step, guard)
            case ir.Action():
                return self._block(step.body, step.actor, guard)
        taint = self._values(step.operands())
        if taint.facts and not isinstance(step, ir.Return):
            self._note_peek(step, taint, actor)
        match step:
            case ir.Return():
                self._result = self._result.joined(taint)
            case ir.Require():
                self._words(step.span, step.reason, actor)
                self._bar(step, taint.facts, actor)
                return _Sway(taint.facts)
            case ir.Assign():
                self._assign(step, taint, rest, guard)
            case ir.Do():
                self._do(step, taint)
            case ir.For():
                self._name(step.variable, taint)
        return self._nested(step, taint.facts, actor, guard) if step.blocks() else _Sway(_NO, taint.facts)

    def _nested(self, step: Stmt, facts: Owners, actor: Local, guard: Owners) -> _Sway:
        # Whether a nested action can be done is seen by all, when it is done.
        inner = guard if isinstance(step, ir.If) and isinstance(step.condition, ir.Can) else guard | facts
        was_guarded = step.span in self._flow.guarded
        sways = [self._block(block, actor, inner) for block in step.blocks()]
        if not was_guarded:  # one written step may branch inside, which makes no other step of it
            self._flow.guarded.discard(step.span)
        finishing, writing = (_NO.union(*owners) for owners in zip(*sways, strict=True))
        if facts and self._flow.analysis.fails(step):
            finishing |= facts
            self._bar(step, facts, actor)
        if facts and self._flow.analysis.of_step(step, actor).writes:
            writing |= facts
        return _Sway(finishing, writing)

    def _note_peek(self, step: Stmt, taint: Taint, actor: Local) -> None:
        if _level(taint.facts, actor) == Level.HIDDEN:
            self._flow.peeks.add(step.span)

    def _let(self, step: ir.Let, guard: Owners) -> _Sway:
        taint = self._value(step.value)
        if self._call.routine in self._flow.transfers:  # what changes hands is public
            self._note_peek(step, taint, self._me)
            return _Sway(_NO, taint.facts)
        if guard and step.variable in self._names:
            taint = taint.joined(self._names[step.variable]).joined(Taint(_NO, guard))
        self._name(step.variable, taint)
        return _Sway()

    def _assign(self, step: ir.Assign, taint: Taint, rest: Block, guard: Owners) -> None:
        flow, owner = self._flow, step.access.owner
        store = flow.variables.get(step.access.stores)
        if store is None or (taint is _CLEAN and not guard and not self._call.guard):
            return
        if flow.model.holds_pieces(store.type):
            is_shown = taint.pieces and secret_ops.made_public_within(rest) & {*traversal.free_locals((step.value,))}
            flow.store(store.bit, Taint(_SHOWN if is_shown else taint.pieces).levels(owner))
        elif store.visible != "all" and ((taint.facts | guard) - _SHOWN or self._call.guard >= Level.OWN):
            flow.copied[step.span] = None
            flow.store(store.bit, (Level.PUBLIC, Level.OWN if store.visible == "owner" else Level.HIDDEN))

    def _do(self, step: ir.Do, taint: Taint) -> None:
        if self._looked_at and step.access and secret_ops.mixes(step):
            self._looked_at = {bit: each for bit, each in self._looked_at.items() if not bit & step.access.stores}
        if step.result:  # chance is public, but a component that it picks stays hidden
            self._name(step.result, Taint(taint.pieces) if taint.pieces else _CLEAN)
        if taint is not _CLEAN and (showing := secret_ops.shown(step)):
            pieces, access = showing
            owners = _SHOWN if access.visible == "all" else self._owners_of(access)
            for local in traversal.free_locals((pieces,)):
                if self._names.get(local, _CLEAN).pieces:
                    self._names[local] = Taint(owners)
            if secret_ops.stays_in_place(step):
                self._looked_at |= dict.fromkeys(_stores_in(pieces), owners)

    def _decision(self, step: ir.Decide, guard: Owners) -> _Sway:
        self._words(step.span, step.question.prompt, step.chooser)
        if not isinstance(step, ir.Choose):
            sway = self._nested(step, _NO, step.chooser, guard) if step.blocks() else _Sway()
            self._offer(step, sway.finishing, step.chooser)
            return sway
        taint = self._value(step.candidates)
        if taint is _CLEAN:
            return _Sway()
        if taint.pieces:
            self._name(step.variable, Taint(_owners(Level.OWN, step.chooser)))
        # Where components come straight from a hidden zone, play checks that the chooser has seen them.
        is_checked = self._flow.analysis.of_nodes((step.candidates,), step.chooser).flags & SECRET
        owners = taint.facts if is_checked else taint.facts | taint.pieces
        self._offer(step, owners, step.chooser)
        self._bar(step, owners, step.chooser)
        return _Sway(taint.facts)

    def _called(self, step: ir.Call, guard: Owners) -> _Sway:
        player = step.arguments[0]
        if len(step.arguments) > 2 and step.span in self._flow.reasons:
            self._words(step.span, ir.Text((), step.arguments[2].operands()[1:]), player)
        summary, key = self._summary(step, guard | _owners(self._call.guard, self._me))
        if any(isinstance(each, Local) and self._names.get(each, _CLEAN).pieces for each in step.arguments):
            self._names |= dict.fromkeys(secret_ops.made_public_within((step,)), Taint(_SHOWN))
        if step.deferred or not (key or any(summary)):
            return _Sway()
        if key and self._flow.analysis.fails(step):
            self._bar(step, key, player)
        return _Sway(key | _owners(summary.finishing, player), key | _owners(summary.writing, player))

    def _summary(self, node: ir.Call | ir.Apply | ir.Can, guard: Owners) -> tuple[_Summary, Owners]:
        """Of all that may be called; and the secrets that pick the callee, or the amount of a transfer."""
        player, *given = node.arguments
        key = self._value(player).facts
        if isinstance(node.callee, ir.Select):
            key |= self._value(node.callee.key).inspected().facts
        taints = [self._value(each) for each in given]
        arguments, level = tuple([taint.levels(player) for taint in taints]), _level(guard | key, player)
        whole = _Summary()
        for callee in ir.callees(node.callee):
            if callee in self._flow.transfers or (callee.name == "gain" and getattr(node, "deferred", False)):
                key |= taints[0].facts
                call = _Call(callee, (_PLAIN,) * len(given), Level.PUBLIC)
            else:
                reads = self._flow.analysis.of(callee).reads if self._looked_at else 0
                looked_at = tuple((bit, _level(each, player)) for bit, each in self._looked_at.items() if bit & reads)
                call = _Call(callee, arguments, level if isinstance(node, ir.Call) else Level.PUBLIC, looked_at)
            if any(summary := self._flow.summary(call, self._call)):
                whole = _Summary(*map(max, whole, summary))
        return whole, key

    def _offer(self, step: Stmt, owners: Owners, chooser: Expr) -> None:
        if owners - _SHOWN:
            offers = self._flow.offers
            offers[step.span] = max(_level(owners, chooser), offers.get(step.span, Level.PUBLIC))

    def _bar(self, step: Stmt, owners: Owners, actor: Expr) -> None:
        if _level(owners, actor) is Level.HIDDEN:
            self._flow.barriers[step.span] = None

    def _words(self, span: Span, text: ir.Text | None, actor: Expr) -> None:
        for at, value in enumerate(text.values if text else ()):
            if facts := self._value(value).facts:
                earlier = _NO.union(*(self._names.get(each, _CLEAN).facts for each in traversal.free_locals((value,))))
                found = Wording(_level(facts, actor), _level(earlier, actor))
                self._flow.words[span, at] = Wording(*map(max, found, self._flow.words.get((span, at), found)))

    def _values(self, nodes: tuple[Expr, ...]) -> Taint:
        taint = _CLEAN
        for node in nodes:
            if type(node) is not ir.Const:
                taint = taint.joined(self._value(node))
        return taint

    def _value(self, node: Expr) -> Taint:
        if isinstance(node, Local):
            return self._names.get(node, _CLEAN)
        if isinstance(node, ir.Op):
            return self._operation(node)
        if isinstance(node, ir.Lookup):
            return self._value(node.key).inspected()
        if isinstance(node, ir.Mapped):
            source = self._value(node.source)
            self._name(node.variable, Taint(source.pieces) if source.pieces else _CLEAN)
            facts = source.facts | (self._value(node.condition).facts if node.condition else _NO)
            return self._value(node.item).joined(Taint(_NO, facts) if facts else _CLEAN)
        if isinstance(node, ir.Apply | ir.Can):
            (summary, key), player = self._summary(node, _NO), node.arguments[0]
            levels = (Level.PUBLIC, summary.finishing) if isinstance(node, ir.Can) else (summary.pieces, summary.facts)
            return _taint(levels, player).joined(Taint(_NO, key) if key else _CLEAN)
        return _CLEAN

    def _operation(self, node: ir.Op) -> Taint:
        taint = self._values(node.arguments)
        if node.access:
            if access := self._hiding.counts_tokens(node):
                return Taint(_NO, taint.facts | self._owners_of(access))
            if access := secret_ops.loaded(node):
                return taint.joined(self._load(access))
            if test := self._hiding.live_test(node):
                return Taint(_NO, _NOBODY if test[1] & self._hiding.face_down else _owners(Level.OWN, test[0]))
            if not taint.pieces and self._hiding.asks_place(node):
                return Taint(_NO, taint.facts | _NOBODY)
        if taint is _CLEAN:
            return taint
        if player := secret_ops.held_by(node):
            return Taint(_NO, self._values(node.arguments[0].operands()).facts | _owners(Level.OWN, player))
        facts = taint.facts | taint.pieces if secret_ops.compared(node) else taint.facts
        pieces = taint.pieces if secret_ops.passes_on(node) else _NO
        return Taint(pieces, facts) if pieces or facts else _CLEAN

    def _load(self, access: Access) -> Taint:
        if access.stores in self._flow.variables:
            taint = _taint(self._flow.stored(access.stores, self._call), access.owner)
        elif access.visible != "all" and access.stores & self._hiding.zones:
            taint = Taint(self._owners_of(access))
        else:
            return _CLEAN
        if taint.pieces and access.stores in self._looked_at:
            return Taint(self._looked_at[access.stores])
        return taint

    def _owners_of(self, access: Access) -> Owners:
        """A zone that was given as a value is taken to be the acting player's."""
        return _NOBODY if access.visible == "nobody" else _owners(Level.OWN, access.owner or self._me)


def _owners(level: Level, player: Expr | None) -> Owners:
    if level is Level.OWN and isinstance(player, Local):
        return frozenset((player.stands_for or player,))
    return (_SHOWN if level is Level.SHOWN else _NOBODY) if level else _NO


def _level(owners: Owners, player: Expr | None) -> Level:
    if not owners:
        return Level.PUBLIC
    if not (owners := owners - _SHOWN):
        return Level.SHOWN
    return Level.OWN if None not in owners and owners == _owners(Level.OWN, player) else Level.HIDDEN


def _taint(levels: Levels, player: Expr | None) -> Taint:
    return Taint(_owners(levels[0], player), _owners(levels[1], player)) if any(levels) else _CLEAN


def _stores_in(value: Expr) -> set[int]:
    return {
        access.stores
        for node in traversal.walk((value,))
        if isinstance(node, Expr) and (access := secret_ops.loaded(node))
    }
