"""What each routine and statement may do: fail, ask, reveal, read and write."""

from __future__ import annotations

from collections import defaultdict
from typing import NamedTuple

from riad.ir import nodes as ir
from riad.ir.nodes import Access, Expr, Local, Routine, Stmt
from riad.ir.types import PLAYER
from riad.model import Model

FAILS = 1  # holds a step that can fail, outside any action of its own
DECIDES = 2
UNWINDS = 4  # may hand control to the machine before it ends
REVEALS = 8
PEEKS = 16  # reads what the acting player can't see
OTHERS_DECIDE = 32
FLOW = 64  # runs a phase, ends the game or begins secret choices
NEEDS_ME = 128
SHARED = 256  # does something that concerns other players
SECRET = 512  # reads a zone that isn't public

ANYBODY = Local("me", PLAYER)  # to ask with, where it is of no matter whose the stores are

_ALL = 1023
_THROUGH_DEFERRAL = UNWINDS | NEEDS_ME | SHARED
_THROUGH_TEST = SECRET | NEEDS_ME


class Effects(NamedTuple):
    """Stores are bits. `foreign` are the reads of stores that aren't the acting player's."""

    flags: int = 0
    reads: int = 0
    writes: int = 0
    foreign: int = 0

    def joined(self, other: Effects) -> Effects:
        return Effects(self[0] | other[0], self[1] | other[1], self[2] | other[2], self[3] | other[3])


class Edge(NamedTuple):
    """A call, and how much of the callee's effects becomes the caller's."""

    callee: Routine
    flags: int
    reads: bool
    writes: bool
    same_player: bool

    def seen(self, effects: Effects) -> Effects:
        flags, reads, writes, foreign = effects
        if not self.same_player:
            flags |= (OTHERS_DECIDE if flags & DECIDES else 0) | (SHARED if writes else 0)
            flags |= PEEKS if flags & SECRET else 0
            foreign = reads
        return Effects(flags & self.flags, reads * self.reads, writes * self.writes, foreign * self.reads)


class Analysis:
    def __init__(self, model: Model) -> None:
        self.stores = model.stores
        self.zones = sum(store.bit for store in model.stores if store.sort == "zone")
        # Secret choices may read and write these, since no other player sees them.
        self._flow = sum(store.bit for store in model.stores if store.sort == "flow")
        self._routines: dict[Routine, Effects] = {}
        self._nodes: dict[tuple[Stmt, Local], Effects] = {}
        self._edges: dict[Routine, list[Edge]] = {}

    def of(self, routine: Routine) -> Effects:
        if routine not in self._routines:
            self._solve(routine)
        return self._routines[routine]

    def calls(self, routine: Routine) -> list[Edge]:
        self.of(routine)
        return self._edges[routine]

    def of_step(self, statement: Stmt, me: Local) -> Effects:
        if (statement, me) not in self._nodes:
            self._nodes[statement, me] = self.of_nodes((statement,), me)
        return self._nodes[statement, me]

    def of_nodes(self, nodes: tuple[Stmt | Expr, ...], me: Local) -> Effects:
        effects, edges = self._direct(nodes, me)
        for edge in edges:
            effects = effects.joined(edge.seen(self.of(edge.callee)))
        return effects

    def fails(self, statement: Stmt) -> bool:
        match statement:
            case ir.Require() | ir.Choose(may_be_empty=True):
                return True
            case ir.Call(deferred=False):
                return any(
                    each.sort == "action" and self.of(each).flags & FAILS for each in ir.callees(statement.callee)
                )
            case ir.Action():
                return False
        return any(self.fails(inner) for block in statement.blocks() for inner in block)

    def _solve(self, root: Routine) -> None:
        """The least fixed point, over the routines that this one reaches and that are still unsolved."""
        solved = self._routines
        known: dict[Routine, Effects] = {}  # kept from other threads until it is final
        callers: dict[Routine, list[tuple[Routine, Edge]]] = defaultdict(list)
        pending, changed = [root], {}
        while pending:
            routine = pending.pop()
            if routine in solved:
                known.setdefault(routine, solved[routine])
            elif routine not in known:
                effects, self._edges[routine] = self._direct(routine.body, routine.me)
                known[routine] = effects._replace(flags=effects.flags | (FLOW if routine.sort == "phase" else 0))
                for edge in self._edges[routine]:
                    callers[edge.callee].append((routine, edge))
                    pending.append(edge.callee)
                    changed[edge.callee] = True
        while changed:
            callee, _ = changed.popitem()
            for caller, edge in callers[callee]:
                joined = known[caller].joined(edge.seen(known[callee]))
                if joined != known[caller]:
                    known[caller] = joined
                    changed[caller] = True
        solved.update(known)

    def _direct(self, nodes: tuple[Stmt | Expr, ...], me: Local) -> tuple[Effects, list[Edge]]:
        flags = reads = writes = foreign = 0
        edges = []
        pending = [(node, _ALL) for node in nodes]
        while pending:
            node, allowed = pending.pop()
            own = 0
            match node:
                case ir.Const() | Local():
                    continue
                case ir.Op(access=None) | ir.Lookup() | ir.Mapped():
                    pass
                case ir.Op(access=Access() as access):
                    mine = is_acting(access.owner, me)
                    reads |= access.stores
                    foreign |= 0 if mine else access.stores & ~self._flow
                    own = NEEDS_ME if access.owner is me else 0
                    if access.visible != "all" and access.stores & self.zones:
                        hidden = access.visible == "nobody" or (access.owner is not None and not mine)
                        own = own | SECRET | (PEEKS if hidden else 0)
                case ir.Assign(access=Access(stores=stores, owner=None)) if stores & self._flow:
                    writes |= stores
                case ir.Assign() | ir.Do():
                    if node.access:
                        writes |= node.access.stores
                        own = NEEDS_ME if node.access.owner is me else 0 if is_acting(node.access.owner, me) else SHARED
                    own |= REVEALS | SHARED if isinstance(node, ir.Do) and node.reveals else 0
                case ir.Apply() | ir.Can() | ir.Call():
                    edges += _edges(node, me, allowed)
                case ir.Require():
                    own = FAILS | UNWINDS
                case ir.Decide():
                    own = DECIDES | UNWINDS | (NEEDS_ME if node.chooser is me else 0)
                    own |= 0 if is_acting(node.chooser, me) else OTHERS_DECIDE | SHARED
                    own |= FAILS if isinstance(node, ir.Choose) and node.may_be_empty else 0
                case ir.Action():
                    allowed &= ~FAILS
                case ir.Together() | ir.End():
                    own = FLOW | UNWINDS | SHARED
            flags |= own & allowed
            # What one may choose from is checked in play, where it is known what the player has been shown.
            is_offered = isinstance(node, ir.Choose) or (isinstance(node, ir.Let) and node.is_offered)
            inner = allowed & ~PEEKS if is_offered else allowed
            pending += [(operand, inner) for operand in node.operands()]
            if isinstance(node, Stmt):
                pending += [(statement, allowed) for block in node.blocks() for statement in block]
        return Effects(flags, reads, writes, foreign), edges


def is_acting(player: Expr | None, me: Local) -> bool:
    return player is me or (isinstance(player, Local) and player.stands_for is me)


def _edges(node: ir.Apply | ir.Can | ir.Call, me: Local, allowed: int) -> list[Edge]:
    player = node.arguments[0]
    if player is not me and player != ir.ZERO:
        allowed &= ~NEEDS_ME
    deferred = isinstance(node, ir.Call) and node.deferred
    allowed &= _THROUGH_DEFERRAL if deferred else _THROUGH_TEST if isinstance(node, ir.Can) else _ALL
    allowed &= ~SHARED if isinstance(node.callee, Routine) and node.callee.is_public else _ALL
    writes = isinstance(node, ir.Call) and not deferred
    same = is_acting(player, me) or player == ir.ZERO
    return [Edge(callee, allowed, not deferred, writes, same) for callee in ir.callees(node.callee)]
