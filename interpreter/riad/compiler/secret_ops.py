"""What the operations do with hidden components. The analyses of secrets name no operation anywhere else."""

from __future__ import annotations

from functools import cached_property

from riad.ir import nodes as ir
from riad.ir import ops, traversal
from riad.ir.nodes import Access, Block, Expr, Local, Routine, Stmt
from riad.ir.slots import DECLINED
from riad.model import Model, Store, Thing

# Their results depend on which components they are given. The others only count components or pass them on.
_SEARCHING = (ops.EQUAL, ops.SAME, ops.IN, ops.OCCURRENCES, ops.POSITION)
_COMPARING = frozenset((*_SEARCHING, ops.LIST_MINUS, ops.DISTINCT, ops.ROTATE, ops.STEP_ROUND))
# Their results hold no component.
_SUMMARISING = frozenset((*_SEARCHING, ops.LENGTH, ops.NOT_EMPTY, ops.NOT, ops.HOLDER, ops.IN_BOX, ops.FACE_UP))
_CALLS_FOLLOWED = 3


def compared(node: ir.Op) -> tuple[Expr, ...]:
    """The operands that it tells apart. To test for `none`, or for a declined choice, tells nothing."""
    operands = node.arguments[:2] if node.op in _COMPARING else ()
    return () if ir.ZERO in operands or ir.Const(DECLINED) in operands else operands


def passes_on(node: ir.Op) -> bool:
    return node.op not in _SUMMARISING


def loaded(node: Expr) -> Access | None:
    return node.access if isinstance(node, ir.Op) and node.op is ops.LOAD else None


def held_by(node: ir.Op) -> Local | None:
    """The player of `holder(x) is PLAYER`, who can see the answer."""
    match node:
        case ir.Op(op=ops.EQUAL, arguments=(ir.Op(op=ops.HOLDER), Local() as player)):
            return player
    return None


def shown(step: Stmt) -> tuple[Expr, Access] | None:
    """The components that the step shows or moves, and who can then see them."""
    if isinstance(step, ir.Do) and step.op in (ops.SHOW, ops.MOVE) and step.access and step.access.visible != "nobody":
        return step.arguments[1], step.access
    return None


def stays_in_place(step: Stmt) -> bool:
    return isinstance(step, ir.Do) and step.op is ops.SHOW


def mixes(step: ir.Do) -> bool:
    return step.op is ops.SHUFFLE


def made_public(block: Block, calls: int = 0) -> set[Local]:
    """The names of the components that these steps reveal, or move into plain sight, so many calls deep."""
    found: set[Local] = set()
    for step in block:
        if (showing := shown(step)) and showing[1].visible == "all":
            found.update(traversal.free_locals(showing[:1]))
        elif calls and isinstance(step, ir.Call) and isinstance(step.callee, Routine):
            inside = made_public(step.callee.body, calls - 1)
            pairs = zip(step.callee.parameters, step.arguments, strict=True)
            found.update(given for own, given in pairs if own in inside and isinstance(given, Local))
        elif calls and isinstance(step, ir.Action):
            found |= made_public(step.body, calls)
    return found


def made_public_within(block: Block) -> set[Local]:
    return made_public(block, _CALLS_FOLLOWED)


class Hiding:
    """Where a ruleset can hide components. Stores and the components that carry rules are bits."""

    def __init__(self, model: Model) -> None:
        self._model = model
        hidden = [store for store in model.stores if store.sort == "zone" and store.visible != "all"]
        self.zones = sum(store.bit for store in hidden)
        self._owned = sum(store.bit for store in hidden if store.per_player)
        self._counting = sum(store.bit for store in model.stores if store.tokens)
        self.active = [store for store in hidden if store.node.flag("active")]
        self.carriers = self._carriers(self.active)
        # Not even the player for whom their rules are live need know them.
        self.face_down = self._carriers([each for each in self.active if not _owner_sees(each)])

    def live_test(self, node: Expr) -> tuple[Expr, int] | None:
        """For whom it asks whether rules are live, and which of those may be hidden."""
        match node:
            case ir.Op(op=ops.LIVE, arguments=(player, ir.Const(value=int(mask)), ir.Const(value=int(slot)))):
                hidden = self._model.live_bits(slot, mask) & self.carriers
                return (player, hidden) if hidden else None
        return None

    def counts_tokens(self, node: ir.Op) -> Access | None:
        """Its access, if it goes by a stock that is held as tokens."""
        access = node.access
        return access if access and access.visible != "all" and access.stores & self._counting else None

    def asks_place(self, node: ir.Op) -> bool:
        """Whether it asks where a component lies, and the answer may be hidden."""
        zones = {ops.HOLDER: self._owned, ops.IN_BOX: self.zones}.get(node.op, 0)
        return bool(node.access and node.access.stores & zones)

    @cached_property
    def carrying(self) -> list[Thing]:
        return [thing for thing in self._model.pieces if thing.live_bit & self.carriers]

    def _carriers(self, zones: list[Store]) -> int:
        kinds = (kind for kind in self._model.kinds.values() if any(zone in zones for zone in kind.zones))
        return sum(thing.live_bit for kind in kinds for thing in kind.members)


def _owner_sees(store: Store) -> bool:
    return store.visible == "owner" and store.per_player
