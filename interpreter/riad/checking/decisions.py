"""Lowers the steps that ask a player: `choose`, `either`, named choices and `may`."""

from __future__ import annotations

from dataclasses import replace

from riad.checking import build, expressions, modifiers, phrases, references, steps, wrapping
from riad.checking.codes import WRONG_TYPE
from riad.checking.context import Context, Scope, Value, locals_for, scope_of
from riad.checking.sites import is_step
from riad.diagnostics import RulesError, Span
from riad.ir import nodes as ir
from riad.ir import ops
from riad.ir.nodes import Block, Const, Expr, Local, Routine
from riad.ir.slots import DECLINED
from riad.ir.types import ANYTHING, NUMBER, ListOf, Member, OptionOf, Type
from riad.model import Hook, Kind, Site
from riad.model.things import bare
from riad.syntax import tree
from riad.syntax.parser import parse_text

Asked = tuple[Block, Local]


def invoked(step: tree.Run, scope: Scope) -> references.Invocation:
    symbols, path = scope.context.symbols, step.callee
    head = step.head
    if isinstance(head, tree.Name):
        name = head.word.text
        if symbols.find(name, head.span, scope.origin, Site, is_step):
            site = steps.step_site(name, head.span, scope.origin, scope)
            given = (path.arguments or ()) if isinstance(path, tree.Call) else None
            found = references.declared(site, None, given, scope, path.span)
            assert isinstance(found, references.Invocation)
            return found
        if name not in scope.names and not symbols.every(name, scope.origin, Site):
            steps.step_site(name, head.span, scope.origin, scope)
    found = references.resolve(path, scope)
    if not isinstance(found, references.Invocation) or not is_step(found.site):
        raise RulesError(WRONG_TYPE.at(step.span, f"`{step.span.text}` is a value, and a step is needed here"))
    return found


def candidates(word: tree.Word, source: tree.Expression | tree.Only | None, scope: Scope) -> tuple[Expr, Type]:
    """What `choose x …` or `for each x …` ranges over."""
    if isinstance(source, tree.Expression):
        kind = scope.context.symbols.find(word.text, word.span, scope.origin, Kind)
        return expressions.items(source, scope, word.text, Member(kind.name) if kind else ANYTHING)
    every = tree.Every(word.span, word, None)
    return expressions.items(tree.Where(source.span, every, source.condition) if source else every, scope, word.text)


def narrowed(name: str, items: Expr, type_: Type, scope: Scope) -> tuple[Expr, Type]:
    """The list of a `choose`, as its modifiers leave it."""
    if site := scope.site:
        site.chooses.add(name)
        changes = [hook for hook in site.choose_hooks.get(name, ()) if isinstance(hook.rule, tree.Modify)]
        items = modifiers.applied(items, ListOf(type_), changes, f"{site.name}.{name}", scope)
    return items, type_


def choose(step: tree.Choose, scope: Scope, *, optional: bool) -> Asked:
    name = step.word.text
    items, type_ = narrowed(name, *candidates(step.word, step.source, scope), scope)
    local = Local(name, type_)
    prompt = expressions.text(step.question, scope) if step.question else phrases.which(name, type_, scope)
    may_be_empty = not optional and not ir.constant_items(items)
    return (ir.Choose(step.span, scope.me, local, ir.Question(name, prompt), optional, items, may_be_empty),), local


def either(step: tree.Either, scope: Scope, *, optional: bool) -> Asked:
    acting = replace(scope, sort="action")
    bodies = tuple(steps.block(branch.body, acting) for branch in step.branches)
    labels = [_label(branch.label, branch.body, scope) for branch in step.branches]
    names = [name for name, _ in labels]
    for at, branch in enumerate(step.branches):
        if names.count(names[at]) > 1:
            longer = _written(branch.body)
            taken = sum(name == longer or name.startswith(f"{longer} (") for name, _ in labels[:at])
            labels[at] = (f"{longer} ({taken + 1})" if taken else longer), labels[at][1]
    question = ir.Question(
        bare(scope.owner),
        ir.Text((phrases.which_option(scope, options=[title for _, title in labels]),)),
        tuple(labels),
    )
    answer = Local("answer", NUMBER)
    return (ir.Menu(step.span, scope.me, answer, question, optional, bodies),), answer


def is_asked_in_place(site: Site) -> bool:
    """Whether it is a choice with no hook on `choosing`. Its menu stands in the caller, so `may` can add to it."""
    return site.sort == "choice" and all(isinstance(hook.rule, tree.Modify) for hook in site.hooks)


def define_choice(context: Context, site: Site) -> None:
    if is_asked_in_place(site):
        return
    core = context.routine(site.name, "action", site.span, *locals_for(site))
    inline, core_body = (
        named_choice(
            references.Invocation(site, each.parameters), site.span, scope_of(context, site, each), optional=False
        )[0]
        for each in (site.routine, core)
    )
    site.routine.body = wrapping.wrapped(context, site, inline, core, core_body)


def named_choice(invocation: references.Invocation, span: Span, scope: Scope, *, optional: bool) -> Asked:
    site = invocation.site
    code: Block = ()
    arguments = [invocation.arguments[0]]
    asking = Scope(scope.context, scope.me, site.name, "function")
    for parameter, argument in zip(site.parameters, invocation.arguments[1:], strict=True):
        local = Local(parameter.name, parameter.type)
        code += (ir.Let(span, local, argument),)
        arguments.append(local)
        asking = asking.with_local(local)
    ask = site.node.scalar("ask")
    prompt = ir.Text((phrases.which_option(asking, site),))
    if ask:
        prompt = expressions.text(scope.context.parsed(parse_text, ask), replace(asking, origin=ask.origin))
    question = ir.Question(site.name, prompt, tuple((name, branch.title) for name, branch in site.branches.items()))
    bodies: tuple[Block, ...]
    bodies = tuple((ir.Call(branch.span, branch.routine, tuple(arguments)),) for branch in site.branches.values())
    if changes := [hook for hook in site.hooks if isinstance(hook.rule, tree.Modify)]:
        kept, reason = (
            ir.Apply(_kept_options(site, changes, scope.context), tuple(arguments)),
            ir.Text(("a rule leaves it out",)),
        )
        bodies = tuple(
            (ir.Require(changes[0].rule.span, build.op(ops.IN, Const(number), kept), reason), *body)
            for number, body in enumerate(bodies, 1)
        )
    answer = Local("answer", NUMBER)
    return (*code, ir.Menu(span, scope.me, answer, question, optional, bodies)), answer


def _kept_options(site: Site, changes: list[Hook], context: Context) -> Routine:
    """Gives the options that a choice's modifiers leave. In those, the options' names are values."""
    if ("options", site) not in context.shared:
        routine = context.shared["options", site] = context.routine(site.name, "function", site.span, *locals_for(site))
        option = OptionOf("option", tuple(map(bare, site.branches)))
        numbers = dict(enumerate(option.names, 1))
        names = {name: Value(Const(number), option) for number, name in reversed(numbers.items())}
        scope = scope_of(context, site, routine)
        kept = modifiers.applied(Const(tuple(numbers)), ListOf(option), changes, site.name, scope, names)
        routine.body = (ir.Return(site.span, kept),)
    return context.shared["options", site]


def may(step: tree.May, scope: Scope) -> Block:
    offer, declined = _offer(step, scope)
    return offer, *build.when(step.span, declined, steps.block(step.otherwise, scope))


def may_repeat(step: tree.MayRepeat, scope: Scope) -> Block:
    offer, declined = _offer(step, scope)
    body = (offer, ir.If(step.span, declined, (ir.Break(step.span),)))
    if step.most is None:
        return (ir.While(step.span, ir.TRUE, body),)
    rounds = build.op(ops.NUMBER_RANGE, Const(1), expressions.check(step.most, scope, NUMBER))
    return (ir.For(step.span, Local("round", NUMBER), rounds, body),)


def _offer(step: tree.May | tree.MayRepeat, scope: Scope) -> tuple[ir.Stmt, Expr]:
    """An optional action, and the test for its having been declined."""
    span, acting = step.span, replace(scope, sort="action", closing=())
    first, *rest = step.body
    if step.label is None and isinstance(first, tree.Choose):
        code, answer = choose(first, acting, optional=True)
        acting = wrapping.after_choosing(answer, acting)
    elif step.label is None and isinstance(first, tree.Either):
        code, answer = either(first, acting, optional=True)
    elif step.label is None and (site := _called(first, scope)) and is_asked_in_place(site):
        assert isinstance(first, tree.Run)
        code, answer = named_choice(invoked(first, acting), span, acting, optional=True)
    else:
        body = steps.block(step.body, acting)
        name, title = _label(step.label, step.body, scope)
        answer, rest = Local("answer", NUMBER), []
        question = ir.Question(name, ir.Text((phrases.offer_question(title, scope),)), ((name, title),))
        code = (ir.Menu(span, scope.me, answer, question, True, (body,)),)
    declined = build.op(ops.EQUAL, answer, Const(DECLINED))
    code += build.when(span, build.op(ops.NOT, declined), steps.block(tuple(rest), acting) + acting.closing)
    return ir.Action(span, scope.me, code), declined


def _called(step: tree.Step, scope: Scope) -> Site | None:
    if not isinstance(step, tree.Run):
        return None
    head = step.head
    if not isinstance(head, tree.Name):
        return None
    return scope.context.symbols.find(head.word.text, head.span, scope.origin, Site, is_step)


def _label(label: tree.Text | None, body: tree.Steps, scope: Scope) -> tuple[str, str]:
    """The name and title of the move that takes these steps."""
    if label:
        words = " ".join(label.span.text.split())
        return words.lower(), words
    telling = next((step for step in body if not isinstance(step, tree.Let | tree.Limit | tree.Require)), body[0])
    site = _called(telling, scope)
    return site.name if site else _written((telling,)), phrases.option_words(body, scope)


def _written(body: tree.Steps) -> str:
    return ", ".join(" ".join(step.span.text.partition("\n")[0].lower().split()) for step in body)
