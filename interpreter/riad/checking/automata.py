"""Seats that the rules play. Such a seat takes the first legal answer, in the order that it `prefers`."""

from __future__ import annotations

from riad.checking import build, expressions
from riad.checking.codes import BAD_DECLARATION
from riad.checking.context import Context, Scope, Value
from riad.diagnostics import RulesError
from riad.ir import nodes as ir
from riad.ir import ops, traversal
from riad.ir.nodes import Const, Expr, Local, Routine
from riad.ir.slots import DECLINED
from riad.ir.types import INTERNAL, ListOf, OptionOf, Type
from riad.model.things import bare
from riad.reading.nodes import Mapping, Node


def seat_automata(context: Context, ruleset: Mapping) -> None:
    model = context.model
    for name, _, entry in ruleset.mapping("automata").mappings():
        seat = entry.scalars("seat")[0]
        player = int(seat.text) if seat.text.isdecimal() else 0
        if not 1 <= player <= model.players[-1] or player in model.automata:
            context.report.add(BAD_DECLARATION.at(seat.span, f"there is no free seat {seat.text} for `{bare(name)}`"))
        else:
            model.automata[player] = name
        if all(each in model.automata for each in range(1, model.players[0] + 1)):
            message = "the automata may have all the seats"
            context.report.add(BAD_DECLARATION.at(seat.span, message, "`players` counts them too, so raise `min`"))


def define_preferences(context: Context, ruleset: Mapping) -> None:
    """Runs once every decision has been lowered."""
    model = context.model
    steps = (
        (routine, step) for routine in model.routines if model.automata for step in traversal.statements(routine.body)
    )
    decisions = [(_names(routine, step), step) for routine, step in steps if isinstance(step, ir.Decide)]
    for player, name in model.automata.items():
        prefers = ruleset.mapping("automata").mapping(name).mapping("prefers")
        # A name with its action's goes before the plain one.
        for written in sorted(prefers.entries, key=lambda written: "." not in written):
            with context.recovering():
                meant = [step for names, step in decisions if written.replace(" ", "_") in names]
                if not meant:
                    known = {each for names, _ in decisions for each in names}
                    raise context.symbols.unknown(written, prefers.keys[written].span, "decision", known)
                _prefer(context, player, prefers.entries[written], meant)


def _names(routine: Routine, decision: ir.Decide) -> tuple[str, str]:
    name = bare(decision.question.name).replace(" ", "_")
    return name, f"{bare(routine.name.partition('.')[0])}.{name}"


def _prefer(context: Context, player: int, node: Node, decisions: list[ir.Decide]) -> None:
    """Decisions of one name may have answers of several types. The list must fit one of those."""
    routines: dict[Type, Routine | None] = {}
    errors = []
    for decision in decisions:
        if (type_ := _answer_type(decision)) not in routines:
            routines[type_] = None
            try:
                routines[type_] = _ordering(context, node, type_)
            except RulesError as error:
                errors.append(error)
        if routine := routines[type_]:
            context.model.preferences.setdefault(decision.identity, {}).setdefault(player, routine)
    if len(errors) == len(routines):
        raise errors[0]


def _answer_type(decision: ir.Decide) -> Type:
    if isinstance(decision, ir.Choose):
        return decision.variable.type
    return OptionOf("option", tuple(bare(name).replace(" ", "_") for name, _ in decision.question.labels))


def _ordering(context: Context, node: Node, type_: Type) -> Routine:
    """Takes the answers, and gives them with the preferred ones first. In the list, `none` stands for declining."""
    answers, each = Local("answers", INTERNAL), Local("it", INTERNAL)
    routine = context.routine("prefers", "function", node.span, answers)
    offset = int(isinstance(type_, OptionOf))  # options count from 1, and a menu's answers from 0
    named = build.op(ops.NOT, build.op(ops.EQUAL, each, Const(DECLINED)))
    value = Local("value", ListOf(type_))
    scope = Scope(context, routine.me, routine.name, "function").with_local(value)
    for number, name in enumerate(("none", *(type_.names if isinstance(type_, OptionOf) else ()))):
        scope = scope.binding(name, Value(Const(number), type_))
    answer: Expr = build.op(ops.OFFSET, each, Const(-1)) if offset else each
    declines = build.op(
        ops.AND, build.op(ops.EQUAL, each, ir.ZERO), build.op(ops.NOT, build.op(ops.IN, answer, answers))
    )
    wanted = ir.Mapped(
        each,
        expressions.from_yaml(node, scope, value.type).code,
        None,
        build.op(ops.CHOICE, declines, Const(DECLINED), answer),
    )
    other = Local("it", INTERNAL)
    legal = ir.Mapped(other, wanted, build.op(ops.IN, other, answers), other)
    routine.body = (
        ir.Let(
            node.span, value, ir.Mapped(each, answers, named, build.op(ops.OFFSET, each, Const(1)) if offset else each)
        ),
        ir.Return(node.span, build.op(ops.DISTINCT, build.op(ops.JOIN, legal, answers))),
    )
    return routine
