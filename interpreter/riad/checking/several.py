"""Lowers choosing several things at once, and paying with components."""

from __future__ import annotations

from dataclasses import replace

from riad.checking import build, copies, decisions, expressions, phrases, piece_steps
from riad.checking.codes import UNKNOWN_NAME, WRONG_TYPE
from riad.checking.context import Scope, Value
from riad.checking.typing_rules import check_free
from riad.diagnostics import RulesError
from riad.diagnostics.spelling import ARTICLES
from riad.ir import nodes as ir
from riad.ir import ops
from riad.ir.nodes import Const, Expr, Local
from riad.ir.slots import DECLINED
from riad.ir.types import NUMBER, ListOf, Member
from riad.model.things import bare
from riad.phrasebook import say
from riad.syntax import tree


def choose(step: tree.ChooseSeveral, scope: Scope, verb: str = "") -> decisions.Asked:
    """The player picks one at a time. The picks are kept in the list's order, so look-ahead meets each set once."""
    span, name, is_exact = step.span, step.word.text, isinstance(step, tree.ChooseExactly)
    if step.different and step.repeats:
        raise RulesError(WRONG_TYPE.at(step.repeats.span, "`different` picks can't have repeats", "leave one out"))
    if (article := step.count.span.text.lower()) in ARTICLES and not (
        article in scope.names or scope.context.symbols.is_taken(article)
    ):
        raise RulesError(UNKNOWN_NAME.at(step.count.span, f"there is no value called `{article}`", "leave it out"))
    prelude, count = build.named(span, Local("count", NUMBER), expressions.check(step.count, scope, NUMBER))
    items, type_ = decisions.narrowed(name, *expressions.items(step.source, scope), scope)
    singular = bare(type_.kind) if isinstance(type_, Member) else name
    pool, picked, pick = Local(name, ListOf(type_)), Local(name, ListOf(type_)), Local(singular, type_)
    left, enough = _left(step, pool, picked, count, scope)
    so_far = build.op(ops.LENGTH, picked)
    prompt = expressions.text(step.question, scope) if step.question else phrases.which(singular, type_, scope)
    number = NUMBER, build.op(ops.OFFSET, so_far, Const(1))
    progress = phrases.question("so_far" if is_exact else "so_far_up_to", number=number, count=(NUMBER, count))
    prompt = ir.Text(prompt.parts + progress.parts, prompt.values + progress.values)
    ask = ir.Choose(span, scope.me, pick, ir.Question(verb or singular, prompt), not is_exact, left, False)
    each = Local("it", type_)
    keyed = build.op(ops.LIST, build.op(ops.POSITION, each, pool), each)
    more = build.op(ops.LIST_PLUS, picked, build.op(ops.LIST, pick))
    keep: ir.Stmt = ir.Let(span, picked, build.op(ops.ASCENDING, ir.Mapped(each, more, None, keyed)))
    if not is_exact:
        keep = ir.If(span, build.op(ops.EQUAL, pick, Const(DECLINED)), (ir.Break(span),), (keep,))
    loop = ir.While(span, build.op(ops.LESS, so_far, count), (ask, keep))
    start = (*prelude, ir.Let(span, pool, items, is_offered=True), ir.Let(span, picked, ir.EMPTY))
    if not is_exact:
        return (*start, loop), picked
    reason = ir.Text(("there aren't ", NUMBER, f" {'different ' * bool(step.different)}to choose from"), (count,))
    return (*start, ir.Require(span, enough, reason), loop, build.seal(span)), picked


def _left(step: tree.ChooseSeveral, pool: Local, picked: Local, count: Expr, scope: Scope) -> tuple[Expr, Expr]:
    """What may be picked next, and whether the whole pool has enough."""
    if step.repeats:
        return pool, build.op(ops.OR, build.op(ops.NOT_EMPTY, pool), build.op(ops.AT_MOST, count, ir.ZERO))
    if not step.different:
        return build.op(ops.LIST_MINUS, pool, picked), build.op(ops.AT_LEAST, build.op(ops.LENGTH, pool), count)
    assert isinstance(pool.type, ListOf)
    each = Local("it", pool.type.item)

    def by_name(local: Local) -> Expr:
        if not isinstance(each.type, Member):
            return local
        return copies.first_copies(Value(local, local.type), step.span, scope, of_list=local is not each).code

    is_new = build.op(ops.NOT, build.op(ops.IN, by_name(each), by_name(picked)))
    names = build.op(ops.LENGTH, build.op(ops.DISTINCT, by_name(pool)))
    return ir.Mapped(each, pool, is_new, each), build.op(ops.AT_LEAST, names, count)


def pay(step: tree.PayPieces, scope: Scope) -> decisions.Asked:
    amount = step.amount
    if not (isinstance(amount, tree.AmountOf) and isinstance(amount.unit, tree.Name)):
        message, hint = "expected a number and a name for what is paid", "write `pay 2 cards from my hand to discard`"
        raise RulesError(WRONG_TYPE.at(amount.span, message, hint))
    word = amount.unit.word
    check_free(word)
    question = tree.Text(step.span, (say("questions.pay_pieces"),))
    code, paid = choose(
        tree.ChooseExactly(step.span, amount.count, None, word, step.source, None, question), scope, "pay"
    )
    pieces = replace(amount.unit, span=step.source.span)
    *picking, seal = code
    moving = piece_steps.handle(tree.Move(step.span, pieces, None, step.zone), scope.with_local(paid))
    return (*picking, *moving, seal), paid
