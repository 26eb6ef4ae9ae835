"""Lowers the steps that move, shuffle and show components."""

from __future__ import annotations

from dataclasses import replace

from riad.checking import build, expressions
from riad.checking.codes import WRONG_TYPE
from riad.checking.context import LIVE_BIT, Scope
from riad.checking.typing_rules import a, mismatch
from riad.diagnostics import RulesError
from riad.ir import nodes as ir
from riad.ir import ops
from riad.ir.nodes import Access, Block, Const, Expr, Local, Visibility
from riad.ir.types import ANYTHING, INTERNAL, NONE, NUMBER, ListOf, Member, Type, ZoneOf
from riad.syntax import tree


def handle(step: tree.Move | tree.Remove | tree.Draw | tree.Shuffle | tree.Show, scope: Scope) -> Block:
    span, me = step.span, scope.me
    if isinstance(step, tree.Remove | tree.Show):
        pieces, kind = _pieces(step.things, scope, None)
        if isinstance(step, tree.Remove):
            return (ir.Do(span, ops.MOVE, (me, pieces, ir.ZERO, Const(False)), _moving(kind, None, "nobody", scope)),)
        to_all = step.verb.text == "reveal"
        access = _moving(kind, None, "all", scope) if to_all else _moving(kind, me, "owner", scope)
        return (ir.Do(span, ops.SHOW, (me, pieces, Const(to_all)), access, True),)
    zone, kind = expressions.zone(step.zone, scope)
    there = expressions.zone_access(zone, scope)
    access = replace(_moving(kind, there.owner, there.visible, scope), named=there.stores)
    if isinstance(step, tree.Shuffle):
        return (ir.Do(span, ops.SHUFFLE, (me, expressions.zone_slot(zone)), access, True),)
    if isinstance(step, tree.Move):
        pieces = _pieces(step.things, scope, kind)[0]
        return (ir.Do(span, ops.MOVE, (me, pieces, zone.code, Const(bool(step.on_top))), access),)
    source, source_kind = expressions.zone(step.source, scope)
    if source_kind != kind:
        raise mismatch(scope.model, step.source.span, source.type, zone.type)
    here = expressions.zone_access(source, scope)
    access = replace(access, named=there.stores | here.stores)
    count = expressions.check(step.count, scope, NUMBER)
    arguments = (me, count, source.code, zone.code, Const(step.verb.text == "deal"))
    # A step has one access, so the source is read apart, for the checks on whose zones a step touches.
    reading = ir.Let(span, Local("source", INTERNAL), build.size_only(build.load(expressions.zone_slot(source), here)))
    return reading, ir.Do(span, ops.DRAW, arguments, access, here.visible != "all")


def _moving(kind: Member, owner: Expr | None, visible: Visibility, scope: Scope) -> Access:
    """Where a piece comes from isn't known, so a move may change any zone of its kind."""
    declared = scope.model.kinds[kind.kind]
    with_rules = any(thing.live_bit for thing in declared.members)
    stocks = (store for store in scope.model.stores if store.tokens and store.tokens.hand in declared.zones)
    return Access(sum(store.bit for store in (*declared.zones, *stocks)) | LIVE_BIT * with_rules, owner, visible)


def _pieces(node: tree.Expression, scope: Scope, kind: Member | None) -> tuple[Expr, Member]:
    several = isinstance(node, tree.List | tree.Where | tree.Sorted | tree.Best)
    value = expressions.infer(node, scope, ListOf(kind) if kind and several else kind)
    item: Type = value.type.item if isinstance(value.type, ListOf) else value.type
    item = kind if kind and item in (NONE, ANYTHING) else item
    if not isinstance(item, Member) or item != (kind or item):
        raise mismatch(scope.model, node.span, value.type, kind or "component")
    if not scope.model.kinds[item.kind].zones:
        raise RulesError(WRONG_TYPE.at(node.span, f"no zone holds {a(item)}, so it has no place to be seen or moved"))
    return value.code if isinstance(value.type, ListOf | ZoneOf) else build.op(ops.LIST, value.code), item
