"""Writes IR expressions as Python. The text holds only integers and names made here."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from riad.compiler.tuning import constants_of
from riad.ir import nodes as ir
from riad.ir.nodes import Const, Expr, Local, Mapped, Op, Routine, Stmt
from riad.ir.slots import LIVE
from riad.ir.types import INTERNAL
from riad.primitives.limits import LONG_LIST
from riad.syntax.codes import MAX_NUMBER

if TYPE_CHECKING:
    from riad.compiler.link import Linker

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

    def name(self, local: Local) -> str:
        return self._names.setdefault(local, f"v{len(self._names)}")

    def text(self, node: Expr) -> str:
        match node:
            case Const():
                return f"({node.value!r})" if _is_plain(node.value) else self.linker.constant(node.value)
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
        linker = self.linker
        general = not self.tuned or (isinstance(callee, Routine) and callee.sort == "loop")
        constants = () if general else constants_of(arguments)
        if isinstance(callee, ir.Select):
            target = f"{linker.table(form, callee, constants)}[{self.text(callee.key)}]"
        elif not general and (variants := linker.variants(form, callee, arguments)):
            table, at = variants
            key = self.text(arguments[at])
            if not isinstance(arguments[at], Local):
                arguments = (*arguments[:at], thing := Local("thing", INTERNAL), *arguments[at + 1 :])
                key = f"({self.name(thing)} := {key})"
            target = f"{table}[{key}]"
        else:
            target = linker.name(form, callee, constants)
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
            case "bounded" if self.tuned:
                return f"(n if -{MAX_NUMBER} <= (n := {self.text(arguments[0])}) <= {MAX_NUMBER} else bounded(n))"
            case "widened" if self.tuned and isinstance(arguments[0], Const | Local):
                cost = self.text(arguments[0])
                return f"(widened({cost}, n) if (n := {self.text(arguments[1])}) else {cost})"
            case "in":
                return f"({self.text(arguments[0])} in {self._charged(arguments[1], self.items(arguments[1]))})"
            case "and" | "or":
                return f"({f' {name} '.join(map(self.text, arguments))})"
            case "least_of" | "greatest_of" if len(arguments) == 2 and all(
                isinstance(a, Const | Local) for a in arguments
            ):
                one, other = map(self.text, arguments)
                return f"({one} if {one} {'<' if name == 'least_of' else '>'} {other} else {other})"
            case "least_of" | "greatest_of":
                return f"{'min' if name == 'least_of' else 'max'}({self.listed(arguments)})"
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


def _is_plain(value: Any) -> bool:
    return isinstance(value, int) or (type(value) is tuple and len(value) < 20 and all(map(_is_plain, value)))
