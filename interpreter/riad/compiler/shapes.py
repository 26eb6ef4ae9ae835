"""What is known of a value before play: whether it is a single word, and how long a list can be."""

from __future__ import annotations

from riad.ir import nodes as ir
from riad.ir import ops, slots, values
from riad.ir.nodes import Access, Const, Expr, Local, Mapped, Op
from riad.ir.types import ANYTHING, INTERNAL, ListOf, Type, is_listed
from riad.model import Model

_NO_LONGER = (ops.ROTATE, ops.BACKWARDS, ops.DISTINCT, ops.LIST_MINUS, ops.UNALIKE, ops.FIRST_ITEMS, ops.LAST_ITEMS)
_SORTS = (ops.ASCENDING, ops.DESCENDING, ops.HIGHEST, ops.LOWEST)
_JOINS = (ops.JOIN, ops.LIST_PLUS)


class Shapes:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._zones = [(zone.bit, len(kind.members)) for kind in model.kinds.values() for zone in kind.zones]
        self._zone_bits = sum(bit for bit, _ in self._zones)
        self._word_bits = sum(store.bit for store in model.stores if _is_single(store.type))
        self._flat_bits = sum(store.bit for store in model.stores if _is_flat(store.type))

    def is_word(self, node: Expr) -> bool:
        """False if it can't be told."""
        node = formula_of(node)
        match node:
            case Const():
                return isinstance(node.value, int)
            case Local():
                return _is_single(node.type)
            case ir.Lookup():
                return all(isinstance(each, int) for each in (*node.table.values(), node.table.default or 0))
            case Op(op=ops.LOAD, access=Access(stores=stores)):
                return bool(stores & self._word_bits)
            case Op(op=ops.CHOICE):
                return all(map(self.is_word, node.arguments[1:]))
        return isinstance(node, ir.Can) or (isinstance(node, Op) and node.op.result is ops.Shape.WORD)

    def is_flat(self, items: Expr) -> bool:
        """Whether it is surely a list of single words."""
        match items := formula_of(items):
            case Const():
                return all(isinstance(item, int) for item in ir.constant_items(items) or ())
            case Local():
                return _is_flat(items.type)
            case Mapped():
                return self.is_word(items.item)
            case ir.Lookup():
                return all(isinstance(item, int) for each in _lists_in(items.table) for item in each)
            case Op(op=ops.LIST):
                return all(map(self.is_word, items.arguments))
            case Op(op=ops.LOAD, access=Access(stores=stores)):
                return not stores & ~self._flat_bits
            case Op() if items.op in _NO_LONGER:
                return self.is_flat(items.arguments[0])
            case Op() if items.op in _JOINS or items.op is ops.CHOICE:
                return all(map(self.is_flat, items.arguments[-2:]))
            case ir.Apply(callee=ir.Routine(sort="function", body=(*_, ir.Return(value=Local() as value)))):
                return _is_flat(value.type)
        return isinstance(items, Op) and items.op in (ops.NUMBER_RANGE, ops.MEANS)

    def longest_zone(self, access: Access) -> int:
        return max((members for bit, members in self._zones if bit & access.stores), default=0)

    def length(self, items: Expr) -> int | None:
        """A bound on a list's length, if there is one."""
        match items := formula_of(items):
            case Const():
                return len(ir.constant_items(items) or ())
            case Mapped():
                return self.length(items.source)
            case ir.Lookup():
                return max(map(len, _lists_in(items.table)))
            case Op(op=ops.LIST):
                return len(items.arguments)
            case Op(op=ops.LOAD, arguments=(Const(value=slots.PLAYERS),)):
                return self._model.players[-1]
            case Op(op=ops.LOAD, access=Access() as access) if access.stores & self._zone_bits:
                return self.longest_zone(access)
            case Op() if items.op in _NO_LONGER or items.op in _SORTS:
                return self.length(items.arguments[0])
            case Op() if items.op in _JOINS or items.op is ops.CHOICE:
                one, other = map(self.length, items.arguments[-2:])
                return None if one is None or other is None else one + other
        return None

    def size(self, items: Expr) -> int | None:
        """The same, with the items of the lists in it."""
        if isinstance(items, Const):
            return values.size(ir.constant_items(items) or ())
        if isinstance(items, ir.Lookup):
            return max(map(values.size, _lists_in(items.table)))
        return self.length(items) if self.is_flat(items) else None


def formula_of(node: Expr) -> Expr:
    """What a named value is written as, if it has no modifiers. Its parameters stay as they are."""
    match node:
        case ir.Apply(callee=ir.Routine(sort="function", body=(ir.Return(value=formula),))):
            return formula_of(formula)
    return node


def _is_single(type_: Type) -> bool:
    return not is_listed(type_) and type_ not in (INTERNAL, ANYTHING)


def _is_flat(type_: Type) -> bool:
    return isinstance(type_, ListOf) and _is_single(type_.item)


def _lists_in(table: values.Table) -> list[values.Items]:
    return [(), *(each for each in (*table.values(), table.default) if isinstance(each, tuple))]
