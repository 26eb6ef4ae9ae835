"""How a number came about, as a tree: each value with its definition, its modifiers and the values that it reads."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from typing import Any

from riad.checking import expressions, references
from riad.checking.builtins import BUILTINS
from riad.checking.context import Scope, Value, constant
from riad.checking.symbols import OUTSIDE
from riad.compiler.secret_ops import loaded
from riad.diagnostics import RulesError, Span
from riad.engines.python.events import oldest_first
from riad.explain.causes import change_remark
from riad.explain.remarks import Remark, deeper, quoted
from riad.ir import nodes as ir
from riad.ir import ops
from riad.ir.slots import LOG, TOGETHER, State
from riad.ir.types import ListOf, Member, Type
from riad.model import Model, Site, Thing
from riad.phrasebook import mended, say
from riad.reading.nodes import Mapping, Node, Scalar, Sequence
from riad.runtime.game import Game
from riad.runtime.knowledge import Knowledge
from riad.runtime.rule_reach import is_within
from riad.runtime.staging import Phrases
from riad.syntax import tree
from riad.syntax.parser import parse_expression
from riad.words.hooks import conjuncts
from riad.words.values import words
from riad.words.voice import Said, Voice

_DEPTH = 4
_REDEALS = 4
_HIDDEN = "depends on something hidden"


def how_much(
    phrases: Phrases, game: Game, expression: str | Scalar, seat: int, *, all_knowing: bool = False
) -> list[Remark]:
    """Works out rules text for a seat, as `me`. Raises RulesError if the text is no expression, or faults."""
    written = Scalar.standalone(expression, "explain") if isinstance(expression, str) else expression
    calculator = _calculator(phrases, game, None if all_knowing else seat)
    return calculator.explained(parse_expression(written), _Setting(OUTSIDE, {}, seat + 1), 0)


def unmet_conditions(phrases: Phrases, game: Game, choose: Span, thing: Thing) -> list[Remark]:
    """The comparisons in the `where` of a `choose` that a thing fails, in words and with their values."""
    model, player = game.machine.model, game.position.player
    texts = ((text, tree.walk(parsed)) for text, parsed in model.trees.items() if is_within(choose, text.span))
    steps = ((text, node) for text, nodes in texts for node in nodes if node.span == choose)
    text, step = next(((text, node) for text, node in steps if isinstance(node, tree.Choose)), (None, None))
    if not (text and step):
        return []
    names, calculator = ("it", step.word.text), _calculator(phrases, game, player - 1)
    setting = _Setting(text.origin, dict.fromkeys(names, constant(thing)), player)
    voice, source, remarks = Voice(model).knowing(**dict.fromkeys(names, "it")), step.source, []
    while isinstance(source, tree.Where | tree.Only):
        for test in conjuncts(source.condition):
            if calculator.agreed(test, setting) == "no":
                sides = (
                    (test.left, test.right) if isinstance(test, tree.Binary) and test.operator.text in "<=>=" else ()
                )
                values = {it: calculator.agreed(it, setting) for it in sides if not isinstance(it, tree.Number)}
                voice.spoken.update({it: Said(f"{words(it, voice)} ({now})") for it, now in values.items() if now})
                remarks.append(Remark(mended(say("questions.needs", condition=words(test, voice))), test.span))
        source = getattr(source, "source", None)
    return remarks


def _calculator(phrases: Phrases, game: Game, seat: int | None) -> _Calculator:
    """A seat's answer is worked out on redeals of what it can't know, so the truth has no way into it."""
    games = [game] if seat is None else [game.sample(seat, seed) for seed in range(_REDEALS)]
    return _Calculator(phrases, [each.position.state for each in games], game.known_to(seat))


@dataclass(frozen=True)
class _Setting:
    """Whose text is being read, what its parameters stand for, and who acts."""

    origin: str
    names: dict[str, Value | None]
    me: int


@dataclass
class _Calculator:
    phrases: Phrases
    states: list[State]
    known: Knowledge

    def agreed(self, node: tree.Expression, setting: _Setting) -> str | None:
        """Its value in words; None if that is hidden, or can't be worked out from here."""
        try:
            routine, value, _ = self._lowered(node, setting)
            results = {self._run(routine, state, setting.me)[0] for state in self.states}
        except RulesError:
            return None
        is_known = len(results) == 1 and not self._peeks(routine, setting.me)
        return self.known.model.describe(results.pop(), value.type) if is_known else None

    def explained(self, node: tree.Expression, setting: _Setting, depth: int) -> list[Remark]:
        routine, value, called = self._lowered(node, setting)
        text = quoted(node.span).strip("`")
        results = [self._run(routine, state, setting.me) for state in self.states]
        result, events = results[0]
        if any(other != result for other, _ in results) or self._peeks(routine, setting.me):
            return [] if depth and called is None else [Remark(f"{text} {_HIDDEN}")]
        if depth and called is None and isinstance(value.code, ir.Const):
            return []
        remarks = [Remark(f"{text} = {self._words(result, value.type)}")]
        if called is None:
            return remarks + deeper(self._parts(node, setting, depth))
        site = called.site
        arguments = [self._run(_returning(routine, each), self.states[0], setting.me)[0] for each in called.arguments]
        own = [e for e in events if e.parts[:1] == (site.name,) and list(e.values[2:]) == arguments[1:]]
        base = self._words(own[0].values[0] if own else result, value.type)
        written = self._written(site, arguments[1:])
        place, parts = (written or site).span, self._definition(site, written, arguments, depth)
        formula = f", from {quoted(place)}" if written and place.text.replace("_", " ") != base else ""
        if not own:
            return [Remark(remarks[0].text + formula, place), *deeper(parts)]
        changes = [change_remark(self.phrases.machine, event) for event in own]
        return remarks + deeper([Remark(f"starts at {base}{formula}", place), *deeper(parts), *changes])

    def _definition(self, site: Site, written: Node | None, arguments: list[Any], depth: int) -> list[Remark]:
        typed = zip(site.parameters, arguments[1:], strict=True)
        names: dict[str, Value | None] = {each.name: Value(ir.Const(value), each.type) for each, value in typed}
        if site.sort == "field":
            names["this"] = names[site.parameters[0].name]
        remarks = []
        for node in written.items if isinstance(written, Sequence) else (written,):
            with suppress(RulesError):  # a member's bare id need be no expression
                if isinstance(node, Scalar):
                    setting = _Setting(node.origin, names, arguments[0])
                    remarks += self._parts(parse_expression(node), setting, depth, whole=True)
        return remarks

    def _written(self, site: Site, arguments: list[Any]) -> Node | None:
        things, default = self.phrases.machine.model.things, site.node.entries.get("default")
        if site.sort == "field":
            return things[arguments[0]].node.entries.get(site.name.rpartition(".")[2], default)
        node = site.node.entries.get("rows") or site.node.entries.get("is") or default
        for parameter, key in zip(site.parameters, arguments, strict=True) if site.sort == "table" else ():
            if isinstance(node, Mapping):
                node = node.entries.get(things[key].entry if isinstance(parameter.type, Member) else str(key), default)
            elif isinstance(node, Sequence) and node is not default:
                break
        return node

    def _parts(self, node: tree.Expression, setting: _Setting, depth: int, *, whole: bool = False) -> list[Remark]:
        remarks: list[Remark] = []
        parts = [node] if whole and _is_reference(node) and not _is_builtin(node) else list(_references(node))
        for part in {part.span.text: part for part in parts}.values() if depth < _DEPTH else ():
            try:
                remarks += self.explained(part, setting, depth + 1)
            except RulesError:  # it has no value by itself: it speaks of `it`, or stands in a branch not taken
                continue
        return remarks

    def _lowered(
        self, node: tree.Expression, setting: _Setting
    ) -> tuple[ir.Routine, Value, references.Invocation | None]:
        def lower(scope: Scope) -> tuple[Value, references.Invocation | None]:
            scope = replace(scope, origin=setting.origin, names=setting.names)
            value = expressions.as_list(expressions.infer(node, scope), scope)
            found = references.resolve(node, scope) if _is_reference(node) else None
            return value, found if isinstance(found, references.Invocation) else None

        routine, (value, called) = self.phrases.formula(Scalar("", node.span), lower)
        return _returning(routine, value.code), value, called

    def _run(self, routine: ir.Routine, state: State, me: int) -> tuple[Any, list[Any]]:
        machine, trial = self.phrases.machine, state.copy()
        trial[LOG], trial[TOGETHER] = (), None
        return machine.evaluate(routine, trial, me, traced=True), oldest_first(trial[LOG])

    def _peeks(self, routine: ir.Routine, me: int) -> bool:
        """A few redeals may agree by luck, and they leave screened stocks and variables as they are."""
        return not (_counts(self.known.model, routine) or self.known.may_work_out(routine, me, on_a_sample=True))

    def _words(self, value: Any, type_: Type) -> str:
        if isinstance(type_, ListOf) and len(value) > 12:
            return f"{self._words(value[:12], type_)}, … ({len(value)} in all)"
        return self.phrases.machine.model.describe(value, type_)


def _returning(routine: ir.Routine, code: ir.Expr) -> ir.Routine:
    return replace(routine, body=(ir.Return(routine.span, code),))


def _counts(model: Model, routine: ir.Routine) -> bool:
    """The number of things in a zone is public."""
    match routine.body:
        case (ir.Return(value=ir.Op(op=ops.LENGTH, arguments=(items,))),) if access := loaded(items):
            return any(store.bit & access.stores and store.sort == "zone" for store in model.stores)
    return False


def _is_reference(node: tree.Node) -> bool:
    return isinstance(node, tree.Name | tree.My | tree.Dot | tree.Call)


def _is_builtin(node: tree.Node) -> bool:
    return isinstance(node, tree.Call) and isinstance(node.callee, tree.Name) and node.callee.word.text in BUILTINS


def _references(node: tree.Node) -> Iterator[tree.Expression]:
    """The outermost names, fields and calls inside an expression."""
    for field in fields(node) if not isinstance(node, tree.Dot | tree.Can) else ():
        held = getattr(node, field.name)
        for child in held if isinstance(held, tuple) else (held,):
            if isinstance(child, tree.Expression) and field.name != "callee":
                yield from (child,) if _is_reference(child) else _references(child)
