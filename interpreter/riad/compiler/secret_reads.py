"""The expressions at which a logged game notes that something hidden was read."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from riad.compiler import secret_ops
from riad.compiler.secret_flow import Level, SecretFlow
from riad.ir import nodes as ir
from riad.ir import ops, traversal
from riad.ir.nodes import Expr, Local, Routine
from riad.ir.values import Table


@dataclass(frozen=True, eq=False)
class Read:
    """`about` works out what is read: the player whose `rules` or `own` secrets these are, or lots of `pieces`.

    Whoever knows one of two lots that are compared knows the outcome.
    For rules, `carriers` are the live bits that are tested.
    """

    sort: Literal["pieces", "rules", "own"]
    about: Routine
    carriers: int = 0


class SecretReads:
    def __init__(self, flow: SecretFlow) -> None:
        self._flow, self._hiding = flow, flow.hiding
        self._names = {(local.name, local.type) for local in flow.holders}

    def at(self, node: Expr | ir.Select) -> Read | None:
        """What the node itself reads, leaving its operands aside."""
        if not self._hiding.zones:
            return None
        match node:
            case ir.Lookup() | ir.Select():
                return self._pieces((node.key,))
            case ir.Apply():
                asked = (
                    each.stands_for.callee for each in ir.callees(node.callee) if isinstance(each.stands_for, ir.Can)
                )
                levels = [self._flow.finishing.get(action, 0) for each in asked for action in ir.callees(each)]
                return self._own(max(levels), node.arguments[0]) if levels else None
            case ir.Op() if test := self._hiding.live_test(node):
                return self._read("rules", test[0], test[1])
            case ir.Op() if access := self._hiding.counts_tokens(node):
                return self._own(Level.OWN, node.arguments[0] if node.op is not ops.LOAD else self._owner(node, access))
            case ir.Op() if (access := secret_ops.loaded(node)) and access.stores in self._flow.stores:
                return self._own(self._flow.stores[access.stores][1], access.owner)
            case ir.Op() if self._hiding.asks_place(node):
                return self._read("pieces", ir.Op(ops.LIST, node.arguments))
            case ir.Op():
                return self._pieces(secret_ops.compared(node))
        return None

    def _owner(self, load: ir.Op, access: ir.Access) -> Expr:
        """By the slot, since a copy of the step has other locals than its access names."""
        stocks = (store for store in self._flow.model.stores if store.sort == "stock" and store.bit & access.stores)
        return ir.Lookup(
            Table({slot: index[0].id for store in stocks for slot, index in store.slots()}), load.arguments[0]
        )

    def _pieces(self, values: tuple[Expr, ...]) -> Read | None:
        return self._read("pieces", ir.Op(ops.LIST, values)) if any(map(self._may_be_hidden, values)) else None

    def _own(self, level: int, player: Expr | None) -> Read | None:
        if level < Level.OWN:
            return None
        return self._read("own", player if player and level == Level.OWN else ir.ZERO)

    def _read(self, sort: Literal["pieces", "rules", "own"], value: Expr, carriers: int = 0) -> Read:
        span = self._flow.model.roots["play"].span
        parameters = tuple(traversal.free_locals((value,)))
        return Read(sort, Routine("read", "words", span, parameters, (ir.Return(span, value),)), carriers)

    def _may_be_hidden(self, node: Expr) -> bool:
        """Whether its value may hold hidden components."""
        flow = self._flow
        match node:
            case Local():
                return node in flow.holders or ((node.name, node.type) in self._names and node not in self._originals)
            case ir.Mapped():
                return self._may_be_hidden(node.item)
            case ir.Apply(callee=Routine(stands_for=Expr() as written)):
                return self._may_be_hidden(written)
            case ir.Apply():
                return not flow.sources.isdisjoint(ir.callees(node.callee))
            case ir.Op() if self._hiding.counts_tokens(node):
                return False
            case ir.Op() if access := secret_ops.loaded(node):
                in_zone = access.visible != "all" and access.stores & self._hiding.zones
                return bool(in_zone or (access.stores in flow.variables and self._is_of_pieces(access.stores)))
            case ir.Op():
                return secret_ops.passes_on(node) and any(map(self._may_be_hidden, node.arguments))
        return False

    def _is_of_pieces(self, variable: int) -> bool:
        return self._flow.model.holds_pieces(self._flow.variables[variable].type)

    @cached_property
    def _originals(self) -> set[Local | None]:
        """The compiler's copies of steps have locals of their own, which only their names connect with these."""
        routines = self._flow.model.routines
        defined = {traversal.defined(node) for routine in routines for node in traversal.walk(routine.body, words=True)}
        return defined.union(*(routine.parameters for routine in routines))
