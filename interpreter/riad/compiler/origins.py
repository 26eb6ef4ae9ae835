"""Where values come from: the zones out of which steps move components, and whether a cost can have an `any` part."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from riad.ir import nodes as ir
from riad.ir import ops, traversal
from riad.ir.nodes import Block, Expr, Local, Routine, Stmt
from riad.ir.values import Value

# The operations that only pass items or terms on, and the arguments from which they take them.
_PASSED_ON = {
    **dict.fromkeys((ops.LIST, ops.LIST_PLUS, ops.COST_PLUS, ops.COST_MINUS), slice(None)),
    **dict.fromkeys(
        (ops.FIRST_ITEM, ops.LAST_ITEM, ops.FIRST_ITEMS, ops.LAST_ITEMS, ops.ITEM_AT, ops.SUBSETS), slice(1)
    ),
    **dict.fromkeys((ops.BACKWARDS, ops.DISTINCT, ops.ROTATE, ops.FLATTEN, ops.LIST_MINUS, ops.SMALL), slice(1)),
    **dict.fromkeys((ops.COST_TIMES, ops.COST_SUM), slice(1)),
    ops.CHOICE: slice(1, None),
}
_SORTING = (ops.ASCENDING, ops.DESCENDING, ops.HIGHEST, ops.LOWEST)


class Origins:
    """Covers a block and all that it calls. The order of steps is ignored, so an answer may be too cautious."""

    def __init__(self, block: Block) -> None:
        self._outside = set(traversal.free_locals(block))
        self._values: dict[Local, list[Expr]] = defaultdict(list)
        self._changes: list[ir.Do] = []
        seen: set[Routine] = set()
        pending = [block]
        while pending:
            for node in traversal.walk(pending.pop()):
                self._record(node)
                if isinstance(node, ir.Call | ir.Apply):
                    fresh = [callee for callee in ir.callees(node.callee) if callee not in seen]
                    seen.update(fresh)
                    pending += [callee.body for callee in fresh]

    def _record(self, node: Stmt | Expr) -> None:
        match node:
            case (
                ir.Let(variable=local, value=value)
                | ir.For(variable=local, items=value)
                | ir.Choose(variable=local, candidates=value)
                | ir.Mapped(variable=local, source=value)
            ):
                self._values[local].append(value)
            case ir.Call() | ir.Apply():
                for callee in ir.callees(node.callee):
                    for parameter, argument in zip(callee.parameters, node.arguments, strict=True):
                        self._values[parameter].append(argument)
            case ir.Do():
                self._changes.append(node)

    def changed_zones(self, zones: int) -> int:
        """Of the stores of all zones, those that can gain or lose a component."""
        changed = 0
        for step in self._changes:
            if step.access:
                changed |= step.access.named
                for origin in self._of(step.arguments[1]) if step.op is ops.MOVE else ():
                    changed |= _zones_of(origin, zones) & step.access.stores
        return changed & zones

    def is_fixed(self, cost: Expr) -> bool:
        """Whether the cost surely leaves nothing to choose."""
        return all(map(_is_fixed, self._of(cost)))

    def _of(self, value: Expr) -> Iterator[Expr]:
        """The expressions from which the value, or an item of it, can have been taken."""
        pending, seen = [value], set()
        while pending:
            if id(node := pending.pop()) in seen:
                continue
            seen.add(id(node))
            match node:
                case Local() if node in self._values and node not in self._outside:
                    pending += self._values[node]
                case ir.Mapped():
                    pending.append(node.item)
                case ir.Op(arguments=(ir.Mapped() as keyed,)) if node.op in _SORTING:
                    pending.append(keyed.source)
                case ir.Op() if node.op in _PASSED_ON:
                    pending += node.arguments[_PASSED_ON[node.op]]
                case ir.Apply():
                    steps = (step for callee in ir.callees(node.callee) for step in traversal.walk(callee.body))
                    pending += [step.value for step in steps if isinstance(step, ir.Return)]
                case _:
                    yield node


def _zones_of(origin: Expr, zones: int) -> int:
    """A component that wasn't read from a zone may lie in any."""
    if isinstance(origin, ir.Op) and origin.op is ops.LOAD and origin.access and origin.access.stores & zones:
        return origin.access.stores
    return 0 if origin in (ir.ZERO, ir.EMPTY) else zones


def _is_fixed(origin: Expr) -> bool:
    match origin:
        case ir.Const():
            return not _has_any_part(origin.value)
        case ir.Lookup():
            return not any(map(_has_any_part, (*origin.table.values(), origin.table.default or ())))
    return isinstance(origin, ir.Op) and origin.op is ops.COST_OF


def _has_any_part(costs: Value) -> bool:
    """Takes a cost or lists of them. The only tuples of plain numbers in those are the things that a term accepts."""
    if isinstance(costs, int):
        return False
    return len(costs) > 1 if all(isinstance(each, int) for each in costs) else any(map(_has_any_part, costs))
