"""Writes IR expressions as Python. The text holds only integers and names made here."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, cast

from riad.compiler.points import DecisionPoint
from riad.ir import nodes as ir
from riad.ir.limits import LONG_LIST, MAX_LIST
from riad.ir.nodes import Const, Expr, Local, Mapped, Op, Stmt
from riad.ir.slots import LIVE
from riad.ir.types import PLAYER

if TYPE_CHECKING:
    from riad.engines.python.linker import Linker

_INLINE = {
    "add": "({} + {})",
    "subtract": "({} - {})",
    "multiply": "({} * {})",
    "modulo": "({} % {})",
    "divide_down": "({} // {})",
    "divide_up": "(-(-{} // {}))",
    "negate": "(-{})",
    "not": "(not {})",
    "equal": "({} == {})",
    "less": "({} < {})",
    "at_most": "({} <= {})",
    "greater": "({} > {})",
    "at_least": "({} >= {})",
    "choice": "({1} if {0} else {2})",
    "part": "{}[{}]",
    "as_number": "(1 if {} else 0)",
    "magnitude": "abs({})",
    "growing": "[]",
    "grown": "tuple({})",
    "occurrences": "{}.count({})",
}
# These take any sequence, which saves making a tuple of a list.
_OVER_ITEMS = {
    "length": "len({})",
    "number_sum": "sum({})",
    "any_true": "(True in {})",
    "all_true": "(False not in {})",
    "not_empty": "(not not {})",
    "distinct": "(*dict.fromkeys({}),)",
    **{name: name + "({})" for name in ("ascending", "descending", "highest", "lowest", "cost_sum", "flatten")},
}
_ONE_DIGIT = (1 << 30) - 1  # Python compares such numbers fastest
_SHARED_NUMBERS = 256  # Python makes a new object for any greater result
# Tuned code spares these a call. {0} and {1} are scratch names, which a comprehension couldn't hold.
_TUNED = {
    "bounded": f"({{0}} if -{_ONE_DIGIT} < ({{0}} := {{2}}) < {_ONE_DIGIT} else bounded({{0}}))",
    "least_of": "({0} if ({0} := {2}) < ({1} := {3}) else {1})",
    "greatest_of": "({0} if ({0} := {2}) > ({1} := {3}) else {1})",
    "list_plus": f"({{0}} if len({{0}} := {{2}} + {{3}}) <= {MAX_LIST} else short({{0}}))",
    "distinct": "({0} if len({0} := {2}) < 2 or len({{*{0}}}) == len({0}) else (*dict.fromkeys({0}),))",
    "first_item": "({0}[0] if ({0} := {2}) else {3})",
    "last_item": "({0}[-1] if ({0} := {2}) else {3})",
    "present": "({0} if ({0} := {2}) in {3} else present({0}, {3}))",
    "widened": "(widened({2}, {0}) if ({0} := {3}) else {2})",
}
_AT_ONCE = ("length", "not_empty")
_GOING_THROUGH = ("list_plus", "list_minus", "backwards", "small")
_MAKING = ("number_range", "subsets")


class ExpressionWriter:
    def __init__(self, linker: Linker, *, tuned: bool) -> None:
        self.tuned = tuned
        self.linker = linker
        self.program = linker.program
        self.state = "s"
        self._names: dict[Local, str] = {}
        self._scratches = 0

    def name(self, local: Local) -> str:
        return self._names.setdefault(local, f"v{len(self._names)}")

    def scratch(self) -> str:
        self._scratches += 1
        return f"t{self._scratches}"

    def move(self, point: DecisionPoint, answer: Expr) -> str:
        constant = self.linker.constant
        if isinstance(answer, Const):
            return constant(self.linker.primitive("move_of")(point, answer.value))
        name = self.text(answer)
        return f"({constant(point.moves)}.get({name}) or move_of({constant(point)}, {name}))"

    def text(self, node: Expr) -> str:
        match node:
            case Const(value=value):
                return f"({value!r})" if _is_plain(value) else self.linker.constant(value)
            case Local():
                return self.name(node)
            case Op():
                return self._operation(node)
            case ir.Lookup() if node.field and self.linker.traced:
                return f"read_field({self.linker.constant(node.table)}, {self.text(node.key)})"
            case ir.Lookup():
                return f"{self.linker.constant(node.table)}[{self.text(node.key)}]"
            case Mapped():
                return f"tuple({self.items(node)})"
            case ir.Apply():
                return self.call("run", node.callee, node.arguments)
            case ir.Can() if any(map(self.program.tests.can_fail, ir.callees(node.callee))):
                return self.call("can", node.callee, node.arguments)
        return "True"

    def items(self, node: Expr) -> str:
        if not isinstance(node, Mapped):
            return self.text(node)
        source = self.looped(node.source, (node.item, node.condition or ir.TRUE))
        condition = f" if {self.text(node.condition)}" if node.condition else ""
        return f"[{self.text(node.item)} for {self.name(node.variable)} in {source}{condition}]"

    def looped(self, source: Expr, body: tuple[Stmt | Expr, ...]) -> str:
        items = self.items(source)
        if self.program.is_heavy_loop(source, body):
            return f"metered({self.state}, {items})"
        return self._charged(source, items)

    def _charged(self, source: Expr, text: str) -> str:
        """A list that is about to be gone through. A short one costs nothing, and a loop has paid for its own.

        Tuned code doesn't count these, and is given a much smaller budget instead.
        """
        length = self.program.length(source)
        if self.tuned or isinstance(source, Mapped) or (length is not None and length < 8 * LONG_LIST):
            return text
        metered = f"metered({self.state}, {text})"
        return f"({text} if len({text}) < {LONG_LIST} else {metered})" if isinstance(source, Local) else metered

    def call(self, form: str, callee: ir.Callee, arguments: tuple[Expr, ...]) -> str:
        if isinstance(callee, ir.Select):
            target = f"{self.linker.table(form, callee)}[{self.text(callee.key)}]"
        else:
            target = self.linker.name(form, callee)
        return f"{target}({self.listed(arguments, self.state)})"

    def listed(self, nodes: tuple[Expr, ...], *first: object) -> str:
        return "".join(f"{text}, " for text in (*first, *map(self.text, nodes)))

    def _operation(self, node: Op) -> str:
        name, arguments = node.name, node.arguments
        match name:
            case "load":
                return f"{self.state}[{self.text(arguments[0])}]"
            case "live":
                return f"({self.state}[{LIVE} + {self.text(arguments[0])}] & {self.text(arguments[1])})"
            case "list":
                return f"({self.listed(arguments)})"
            case "matching":
                index = self.linker.pool.table(cast(Const, arguments[0]).value)
                return f"{self.linker.constant(index)}.get({self.text(arguments[1])}, ())"
            case "move":
                return self.move(cast(Const, arguments[0]).value, arguments[1])
            case "add" if self.tuned and (slots := self._slots_by_player(*arguments)):
                return f"{slots}[{self.text(arguments[1])}]"
            case "least_of" | "greatest_of" if len(arguments) > 2 or not self.tuned:
                return f"{'min' if name == 'least_of' else 'max'}({self.listed(arguments)})"
            case "in":
                return f"({self.text(arguments[0])} in {self._charged(arguments[1], self.items(arguments[1]))})"
            case "and" | "or":
                return f"({f' {name} '.join(map(self.text, arguments))})"
        if self.tuned and name in _TUNED:
            return _TUNED[name].format(self.scratch(), self.scratch(), *map(self.text, arguments))
        if name in _INLINE:
            return _INLINE[name].format(*map(self.text, arguments))
        if name in _OVER_ITEMS:
            items = self.items(arguments[0])
            return _OVER_ITEMS[name].format(items if name in _AT_ONCE else self._charged(arguments[0], items))
        if name in _GOING_THROUGH:
            return f"{name}({', '.join(self._charged(each, self.text(each)) for each in arguments)})"
        if name in _MAKING and not self.tuned:
            return f"metered({self.state}, {name}({self.listed(arguments)}))"
        return f"{name}({self.listed(arguments, *([self.state] if node.access else []))})"

    def _slots_by_player(self, first: Expr, player: Expr) -> tuple[int, ...] | None:
        seated = (
            player.type == PLAYER if isinstance(player, Local) else isinstance(player, Op) and player.name == "present"
        )
        if seated and isinstance(first, Const) and isinstance(first.value, int) and first.value >= _SHARED_NUMBERS:
            return tuple(range(first.value, first.value + self.program.model.players[-1] + 1))
        return None


def _is_plain(value: Any) -> bool:
    return isinstance(value, int) or (type(value) is tuple and len(value) < 20 and all(map(_is_plain, value)))
