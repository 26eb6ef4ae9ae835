"""Checks steps and lowers them. Decisions and payments have modules of their own."""

from __future__ import annotations

from dataclasses import replace

from riad.checking import (
    build,
    copies,
    decisions,
    exits,
    expressions,
    operators,
    payments,
    piece_steps,
    references,
    several,
    waiting_steps,
    wrapping,
)
from riad.checking.codes import MISPLACED_STEP, WRONG_ARGUMENTS, WRONG_TYPE
from riad.checking.context import Loop, Scope, Value
from riad.checking.sites import is_step
from riad.checking.typing_rules import check_free, fits, mismatch
from riad.diagnostics import RulesError, Span
from riad.ir import nodes as ir
from riad.ir import ops, traversal
from riad.ir.nodes import Block, Const, Expr, Local
from riad.ir.types import FLAG, INTERNAL, NUMBER, PLAYER
from riad.model import Site, Source, Store
from riad.model.things import bare
from riad.reading.nodes import Mapping, Node, Scalar, Sequence
from riad.syntax import tree
from riad.syntax.codes import TOO_COMPLEX
from riad.syntax.parser import parse_steps

Lowered = tuple[Block, Scope]
_MAX_DEPTH = 40  # blocks inside one another, so that the back end can compile them
_LOOP_DEPTH = 4  # what a loop counts as


def from_yaml(node: Node, scope: Scope) -> Block:
    code: Block = ()
    for item in node.items if isinstance(node, Sequence) else (node,):
        with scope.context.recovering():
            if not isinstance(item, Scalar):
                raise RulesError(WRONG_TYPE.at(item.span, "expected steps, but YAML reads this as a mapping or list"))
            more, scope = _sequence(scope.context.parsed(parse_steps, item), replace(scope, origin=item.origin))
            code += more
    return code + scope.closing


def block(steps: tree.Steps | None, scope: Scope) -> Block:
    if not steps:
        return ()
    if scope.depth > _MAX_DEPTH:
        raise RulesError(TOO_COMPLEX.at(steps[0].span, "this is nested too deeply", "name a part of it as a procedure"))
    code, scope = _sequence(steps, replace(scope, depth=scope.depth + 1, closing=()))
    return code + scope.closing


def _sequence(steps: tree.Steps, scope: Scope) -> Lowered:
    code: Block = ()
    for step in steps:
        try:
            more, scope = _step(step, scope)
            code += more
        except RulesError as error:
            scope.context.note(error)
            if isinstance(step, tree.Let | tree.Choose | tree.ChooseSeveral | tree.Roll):
                scope = scope.binding(step.word.text, None)
    return code, scope


def _step(step: tree.Step, scope: Scope) -> Lowered:
    span = step.span
    if isinstance(step, tree.Let | tree.Choose | tree.ChooseSeveral | tree.Roll | tree.ForEach):
        check_free(step.word)
    scope.context.spend(1, span)
    match step:
        case tree.Let() if site := _giver(run := tree.Run(step.value.span, step.value), scope):
            assert site.gives
            local = Local(step.word.text, site.gives)
            code = (
                *_as_action(span, _run(run, scope, keeps_result=True), scope),
                ir.Let(span, local, exits.result(site, scope.context)),
            )
            code += () if _is_original(run) else exits.forget_result(site, span, scope.context)
            return code, scope.with_local(local)
        case tree.Let():
            value = expressions.infer(step.value, scope)
            if isinstance(value.code, Const):
                return (), scope.binding(step.word.text, value)
            local = Local(step.word.text, value.type)
            chosen = scope.chosen | {local} if scope.chosen & set(traversal.walk((value.code,))) else scope.chosen
            return (ir.Let(span, local, value.code),), replace(scope.with_local(local), chosen=chosen)
        case tree.Roll():
            items, type_ = expressions.items(step.source, scope, step.word.text)
            local = Local(step.word.text, type_)
            source = _source(local, scope)
            return (ir.Do(span, ops.ROLL, (source, items), None, True, local),), scope.with_local(local)
        case tree.Choose():
            return _chosen(span, *decisions.choose(step, scope, optional=False), scope)
        case tree.ChooseSeveral():
            return _chosen(span, *several.choose(step, scope), scope)
        case tree.PayPieces() if scope.sort == "action":
            return _chosen(span, *several.pay(step, scope), scope)
        case tree.Pay() | tree.PayPieces() | tree.Trade() | tree.Require() | tree.Limit() if scope.sort != "action":
            message = f"this step can fail, and a {scope.sort} can't"
            raise RulesError(MISPLACED_STEP.at(span, message, "put `may` or `try` in front, or move it to an action"))
        case tree.Run() if _is_original(step) and scope.site and scope.site.subject:
            return (_original(step.callee, scope),), scope  # if it can't be paid, the whole payment fails
        case tree.Run() | tree.Either():
            code = _run(step, scope) if isinstance(step, tree.Run) else decisions.either(step, scope, optional=False)[0]
            return _as_action(span, code, scope), scope
        case tree.Repeat() | tree.While() | tree.ForEach() | tree.MayRepeat():
            inner = replace(scope, depth=scope.depth + _LOOP_DEPTH - 1, loop=(loop := Loop()))
            return exits.bounded_loop(loop, _plain(step, inner), scope.context), scope
    return _plain(step, scope), scope


def _chosen(span: Span, code: Block, local: Local, scope: Scope) -> Lowered:
    inner = wrapping.after_choosing(local, scope)
    if scope.sort == "action":
        return code, inner
    return (ir.Action(span, scope.me, code),), replace(inner, chosen=scope.chosen | {local})


def _giver(step: tree.Run, scope: Scope) -> Site | None:
    """The site that this calls, if that gives a result."""
    head = step.head
    if not isinstance(head, tree.Name) or (head.word.text in scope.names and head is step.callee):
        return None
    if _is_original(step):
        return scope.site if scope.site and scope.site.gives else None
    return scope.context.symbols.find(head.word.text, head.span, scope.origin, Site, lambda site: site.gives)


def _source(outcome: Local, scope: Scope) -> Const:
    scope.model.sources.append(Source(f"{scope.owner}.{outcome.name}", outcome.type))
    return Const(len(scope.model.sources) - 1)


def _as_action(span: Span, code: Block, scope: Scope) -> Block:
    """In a phase or procedure, a step that can fail is an action of its own."""
    if scope.sort == "action" or not build.could_fail(code):
        return code
    chosen = [local.name for local in traversal.free_locals(code) if local in scope.chosen]
    complaint = f"this can fail after `{chosen[0]}` has been chosen" if chosen else ""
    return (ir.Action(span, scope.me, code, complaint),)


def _plain(step: tree.Step, scope: Scope) -> Block:
    """The steps that name nothing for those that follow."""
    span, acting = step.span, replace(scope, sort="action")
    match step:
        case tree.Group():
            return block(step.body, scope)
        case tree.Gain() | tree.Lose():
            return payments.gain(step, scope)
        case tree.Pay():
            return payments.pay(step, scope)
        case tree.Trade():
            return payments.trade(step, scope)
        case tree.OnceRevealed():
            return waiting_steps.once_revealed(step, scope)
        case tree.EndEarly():
            return exits.end_early(step, scope)
        case tree.EndWith():
            return exits.end_with(step, scope)
        case tree.Require():
            reason = expressions.text(step.reason, scope) if step.reason else None
            return (ir.Require(span, expressions.check(step.condition, scope, FLAG), reason),)
        case tree.Limit():
            return _limit(step, scope)
        case tree.Set() | tree.Add() | tree.Subtract():
            return _assignment(step, scope)
        case tree.Move() | tree.Remove() | tree.Draw() | tree.Shuffle() | tree.Show():
            return piece_steps.handle(step, scope)
        case tree.Chance():
            odds = (expressions.check(number, scope, NUMBER) for number in (step.hits, step.out_of))
            hit = Local("chance", FLAG)
            return (
                ir.Do(span, ops.BY_CHANCE, (_source(hit, scope), *odds), None, True, hit),
                ir.If(span, hit, block(step.body, scope), block(step.otherwise, scope)),
            )
        case tree.May():
            return decisions.may(step, scope)
        case tree.MayRepeat():
            return decisions.may_repeat(step, scope)
        case tree.Try():
            return build.attempt(span, block(step.body, acting), block(step.otherwise, scope), scope)
        case tree.If():
            then, otherwise = block(step.body, scope), block(step.otherwise, scope)
            return (ir.If(span, expressions.check(step.condition, scope, FLAG), then, otherwise),)
        case tree.Repeat():
            body = block(step.body, scope)
            rounds = build.op(ops.NUMBER_RANGE, Const(1), expressions.check(step.times, scope, NUMBER))
            return (ir.For(span, Local("round", NUMBER), rounds, body),)
        case tree.While():
            body = block(step.body, scope)
            return (ir.While(span, expressions.check(step.condition, scope, FLAG), body),)
        case tree.ForEach():
            return _for_each(step, scope)
        case tree.As():
            me = Local("me", PLAYER)
            player = build.op(ops.PRESENT, expressions.check(step.player, scope, PLAYER), build.SEATED)
            return ir.Let(span, me, player), *block(step.body, replace(scope, me=me))
        case tree.Say():
            return (ir.Note(span, "say", scope.me, expressions.text(step.text, scope)),)
    return (ir.End(span),)


def _run(step: tree.Run, scope: Scope, *, keeps_result: bool = False) -> Block:
    span, path = step.span, step.callee
    if _is_original(step):
        return (_original(path, scope),)
    if isinstance(path, tree.Name) and path.word.text == "nothing":
        return ()
    invocation = decisions.invoked(step, scope)
    if decisions.is_asked_in_place(invocation.site):
        code = decisions.named_choice(invocation, span, scope, optional=False)[0]
    else:
        code = (ir.Call(span, invocation.site.routine, invocation.arguments),)
        code += () if keeps_result else exits.forget_result(invocation.site, span, scope.context)
    if scope.sort != "phase" or invocation.site.sort == "phase":
        return code
    return as_turn(span, invocation.site, invocation.arguments, _as_action(span, code, scope))


def as_turn(span: Span, site: Site, arguments: tuple[Expr, ...], code: Block) -> Block:
    """Marks in the log a place from which a scenario can take up the game."""
    values = ir.Text(tuple(parameter.type for parameter in site.parameters), arguments[1:])
    return ir.Note(span, "begin", arguments[0], values, site), *code, ir.Note(span, "end", ir.ZERO, ir.Text(()), site)


def _is_original(step: tree.Run) -> bool:
    head = step.head
    return isinstance(head, tree.Name) and head.word.text == "original"


def _original(path: tree.Expression, scope: Scope) -> ir.Stmt:
    if scope.original is None:
        raise RulesError(MISPLACED_STEP.at(path.span, "`original` stands only in an `instead of` hook"))
    arguments: list[Expr] = list(scope.site_arguments)
    if isinstance(path, tree.Call):
        named = [local for local in scope.site_arguments if local.type != INTERNAL]
        if len(path.arguments or ()) != len(named):
            takes = ", ".join(local.name for local in named) or "no arguments"
            raise RulesError(WRONG_ARGUMENTS.at(path.span, f"`original` takes {takes} here"))
        pairs = zip(path.arguments or (), named, strict=True)
        arguments[: len(named)] = [expressions.check(given, scope, local.type) for given, local in pairs]
    return ir.Call(path.span, scope.original, (scope.me.stands_for or scope.me, *arguments))


def _for_each(step: tree.ForEach, scope: Scope) -> Block:
    name = step.word.text
    if name == "player" and not isinstance(step.source, tree.Expression):
        seating: tree.Expression = tree.Name(step.word.span, tree.Word(step.word.span, "players"))
        if step.source:
            seating = tree.Where(step.source.span, seating, step.source.condition)
        step = replace(step, source=seating)
    items, type_ = decisions.candidates(step.word, step.source, scope)
    each = Local(name, type_)
    inner = scope.with_local(each)
    if name == "player":
        if not fits(scope.model, type_, PLAYER):
            raise mismatch(scope.model, step.word.span, type_, PLAYER)
        inner = replace(inner, me=each)
    elif step.at_once:
        raise RulesError(MISPLACED_STEP.at(step.at_once.span, "only `for each player` can be `at once`"))
    if step.at_once and scope.sort == "action":  # a head can't run through the choices of several players
        inner = replace(inner, sort="procedure")
    body = block(step.body, inner)
    if name == "player":
        body = (ir.Let(step.span, each, build.op(ops.PRESENT, each, build.SEATED)), *body)
    loop = ir.For(step.span, each, items, body)
    return waiting_steps.secret_round(loop, scope) if step.at_once else (loop,)


def _assignment(step: tree.Set | tree.Add | tree.Subtract, scope: Scope) -> Block:
    target = references.resolve(step.target, scope)
    if not isinstance(target, references.Slot) or target.sort in ("zone", "stock"):
        sort = target.sort if isinstance(target, references.Slot) else ""
        hints = {"zone": "use `move`", "stock": "use `gain`, `pay` or `lose`", "": "declare a variable under `state`"}
        raise RulesError(WRONG_TYPE.at(step.target.span, f"`{step.target.span.text}` isn't a variable", hints[sort]))
    prelude, slot = build.named(step.span, Local("slot", INTERNAL), target.slot)
    if isinstance(step, tree.Set):
        value = Value(expressions.check(step.value, scope, target.type), target.type)
    else:
        old = Value(build.load(slot, target.access), target.type)
        change = operators.operand(step.value, target.type, scope)
        value = operators.combined(old, isinstance(step, tree.Add), change, step.value.span, scope)
        if not fits(scope.model, value.type, target.type):
            raise mismatch(scope.model, step.value.span, change.type, target.type)
        if isinstance(step, tree.Subtract):
            copies.check_removal(step.value, None, target.type, scope)
    return *prelude, ir.Assign(step.span, slot, value.code, target.access)


def _limit(step: tree.Limit, scope: Scope) -> Block:
    context, period = scope.context, step.period
    if context.finished:
        raise RulesError(MISPLACED_STEP.at(step.span, "a limit can stand only in a ruleset"))
    key = (step, scope.carrier)
    if key not in context.limits:
        stem = "uses_of_" + "".join(letter if letter.isalnum() else "_" for letter in scope.owner)
        earlier = sum(store.name.startswith(stem) for store in context.limits.values())
        per = (scope.model.kinds["player"],)
        store = Store(
            stem + (f"_{earlier + 1}" if earlier else ""), "limit", NUMBER, step.span, Mapping(step.span), per, 0, 0
        )
        if period.text != "game":
            context.resets.append((step_site(period.text, period.span, scope.origin, scope), store))
        context.limits[key] = context.allot(store)
        context.symbols.add(store)
    slot, access = build.slot_in(context.limits[key], (scope.me,), scope)
    times = expressions.check(step.times, scope, NUMBER) if step.times else Const(1)
    used = build.load(slot, access)
    return (
        ir.Require(step.span, build.op(ops.LESS, used, times), ir.Text((f"it is used up for this {period.text}",))),
        ir.Assign(step.span, slot, build.op(ops.OFFSET, used, Const(1)), access),
    )


def step_site(name: str, span: Span, origin: str, scope: Scope) -> Site:
    symbols = scope.context.symbols
    site = symbols.find(name, span, origin, Site, is_step)
    if site is None:
        raise symbols.unknown(name, span, "phase, action or procedure", map(bare, symbols.names(Site, is_step)))
    return site
