"""Shorthands for building IR."""

from __future__ import annotations

from collections.abc import Sequence

from riad.checking.context import LIVE_BIT, Scope, Value
from riad.diagnostics import Span
from riad.ir import nodes as ir
from riad.ir import ops, traversal
from riad.ir.nodes import Access, Block, Const, Expr, Local, Op
from riad.ir.slots import PLAYERS
from riad.ir.types import ListOf
from riad.ir.values import Table
from riad.model import Model, Store, Thing

SEATED = Op(ops.LOAD, (Const(PLAYERS),), Access(0))

# Whether a list is a constant decides whether choosing from it can fail, and so where a head ends. These are part of
# format 1, and the compiler folds the other operations later.
_FOLDED = {
    ops.LIST,
    ops.ADD,
    ops.OFFSET,
    ops.SUBTRACT,
    ops.NEGATE,
    ops.COST_PLUS,
    ops.COST_OF_ANY,
    ops.LIST_MINUS,
    ops.SMALL,
}


def op(operation: ops.Operation, *arguments: Expr) -> Expr:
    node = Op(operation, arguments)
    return traversal.evaluated(node) if operation in _FOLDED else node


def somebody(player: Expr) -> Expr:
    return op(ops.NOT, op(ops.EQUAL, player, ir.ZERO))


def list_value(code: Expr, type_: ListOf) -> Value:
    """A list of lists can double at each step while each of its lists stays short, so its whole size is checked."""
    return Value(op(ops.SMALL, code) if isinstance(type_.item, ListOf) else code, type_)


def lookup(table: dict[int, int], key: Expr) -> Expr:
    word = ir.constant_word(key)
    return Const(table[word]) if word in table else ir.Lookup(Table(table), key)


def seat_offset(player: Expr, scope: Scope) -> Expr:
    """The acting player is known to be somebody; anyone else is checked."""
    return player if player is scope.me else op(ops.PRESENT, player, SEATED)


def slot_in(store: Store, index: Sequence[Expr], scope: Scope) -> tuple[Expr, Access]:
    owner = index[-1] if store.per_player else None
    slot: Expr = Const(store.first_slot - (owner is not None))
    for dimension, kind in enumerate(store.per[: len(index) - (owner is not None)]):
        start = ir.constant_word(slot) or 0
        stride = store.stride(dimension)
        key = index[dimension]
        if thing := ir.constant_word(key):  # a kind's ids lie in one run
            offset: Expr = Const(start + (thing - kind.members[0].id) * stride)
        else:
            offset = lookup({id_: start + at * stride for at, id_ in enumerate(kind.ids)}, key)
        slot = offset if isinstance(slot, Const) else op(ops.OFFSET, slot, offset)
    if owner is not None:
        slot = op(ops.OFFSET, slot, seat_offset(owner, scope))
    return slot, Access(store.bit, owner, store.visible)


def stock_access(things: Sequence[Thing], owner: Expr) -> Access:
    stores = [thing.stock for thing in things if thing.stock]
    screened = any(store.visible != "all" for store in stores)
    hands = {store.tokens.hand for store in stores if store.tokens}  # to count tokens is to look at them
    return Access(sum(store.bit for store in (*stores, *hands)), owner, "owner" if screened else "all")


def counted_things(model: Model) -> list[Thing]:
    return [thing for thing in model.things.values() if thing.stock]


def load(slot: Expr, access: Access) -> Expr:
    return Op(ops.LOAD, (slot,), access)


def shared_value(store: Store) -> Expr:
    """Of a store that has one slot."""
    return load(Const(store.first_slot), Access(store.bit))


def set_shared(span: Span, store: Store, value: Expr) -> ir.Stmt:
    return ir.Assign(span, Const(store.first_slot), value, Access(store.bit))


def size_only(items: Expr) -> Expr:
    """How many things lie in a zone is no secret."""
    if isinstance(items, Op) and items.op is ops.LOAD and items.access and items.access.visible != "all":
        return Op(ops.LOAD, items.arguments, Access(items.access.stores, items.access.owner))
    return items


def is_live(player: Expr, bits: int, model: Model) -> Expr:
    """Whether the rules of one of these components are live for the player; for anyone, if that is 0."""
    tests = [
        Op(ops.LIVE, (player, Const(mask), Const(slot)), Access(LIVE_BIT)) for slot, mask in model.live_masks(bits)
    ]
    return tests[0] if len(tests) == 1 else op(ops.OR, *tests)


def when(span: Span, condition: Expr | None, then: Block) -> Block:
    return (ir.If(span, condition, then),) if condition and then else then


def seal(span: Span) -> ir.Stmt:
    return ir.Require(span, ir.TRUE)


def could_fail(block: Block) -> bool:
    """Judged by what is declared, without looking into the routines that are called."""
    for statement in block:
        match statement:
            case ir.Require() | ir.Choose(may_be_empty=True):
                return True
            case ir.Call() if any(routine.sort == "action" for routine in ir.callees(statement.callee)):
                return True
            case ir.Action():
                continue
        if any(map(could_fail, statement.blocks())):
            return True
    return False


def lifted(span: Span, body: Block, scope: Scope) -> ir.Call:
    """The steps as a routine of their own, so that look-ahead can start there."""
    if len(body) == 1 and isinstance(body[0], ir.Call):
        return body[0]
    captured = [local for local in traversal.free_locals(body, words=True) if local is not scope.me]
    routine = scope.context.routine(scope.owner, "action", span, *captured, me=scope.me)
    routine.body = body
    return ir.Call(span, routine, (scope.me, *captured))


def attempt(span: Span, body: Block, otherwise: Block, scope: Scope) -> Block:
    """Does the steps if they can be done."""
    if not could_fail(body):
        return body
    call = lifted(span, body, scope)
    return (ir.If(span, ir.Can(call.callee, call.arguments), (ir.Action(span, scope.me, (call,)),), otherwise),)


def named(span: Span, local: Local, value: Expr) -> tuple[Block, Expr]:
    """A value that is cheap and safe to use twice, and the steps that make it so."""
    return ((), value) if isinstance(value, Const | Local) else ((ir.Let(span, local, value),), local)
