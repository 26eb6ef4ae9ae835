"""Spares a test its copy of the state, where it moves one piece only to see what is left behind."""

from __future__ import annotations

from riad.compiler.folding import Folder, Known, rebound_in
from riad.compiler.points import Fork
from riad.compiler.tuning.simplifying import Simplifier
from riad.ir import nodes as ir
from riad.ir.nodes import Block, Const, Expr, Local, Op
from riad.model import Model

_PURE = (ir.If, ir.For, ir.Let, ir.Return, ir.Lookup, ir.Mapped, Const, Local, Op)


class _Without(Folder):
    def __init__(self, piece: Local, zones: int, simplified: Simplifier) -> None:
        self._piece, self._zones, self._simplified = piece, zones, simplified

    def operation(self, node: Op) -> Expr:
        if node.access and node.access.stores & self._zones:
            return Op("without", (node, self._piece))
        return self._simplified(node)


def forwarded(block: Block, model: Model, simplified: Simplifier) -> Block:
    match block:
        case Fork(), ir.Do(name="shift", arguments=(_, Local() as piece, zone), access=ir.Access() as moving), *rest:
            elsewhere = moving.stores & ~_store_of(zone, model)
            zones = elsewhere & sum(store.bit for store in model.stores if store.sort == "zone")
            if all(_sees_only(node, moving.stores, zones) for node in ir.walk(tuple(rest))):
                return _Without(piece, zones, simplified).block(tuple(rest), Known(rebound=rebound_in(tuple(rest))))
    return block


def _sees_only(node: ir.Node, changed: int, zones: int) -> bool:
    """Whether all that the node can see of the move is that the piece has left one of these zones."""
    if isinstance(node, Op) and node.access:
        stores = node.access.stores
        return node.name == "load" and not (stores & changed and stores & ~zones)
    return isinstance(node, _PURE)


def _store_of(zone: Expr, model: Model) -> int:
    """The bits of the stores in which the zone may be."""
    match zone:
        case Const(value=slot):
            return model.zones[slot].store.bit if slot else 0
        case ir.Lookup() if all(slot in model.zones for slot in zone.table.values()):
            return sum({model.zones[slot].store.bit for slot in zone.table.values()})
    return -1
