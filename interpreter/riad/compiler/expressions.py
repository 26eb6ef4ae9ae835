"""Writes IR expressions as Python. The text holds only integers and names made here."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from riad.ir import nodes as ir
from riad.ir.nodes import Const, Expr, Local, Mapped, Op, Routine
from riad.ir.slots import LIVE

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
_INLINED_NODES = 40


class ExpressionWriter:
    def __init__(self, linker: Linker) -> None:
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
                inlined = self._inlined(node)
                return self.text(inlined) if inlined else self.call("run", node.callee, node.arguments)
            case ir.Can() if any(map(self.program.tests.can_fail, ir.callees(node.callee))):
                return self.call("can", node.callee, node.arguments)
        return "True"

    def items(self, node: Expr) -> str:
        if isinstance(node, ir.Apply):
            node = self._inlined(node) or node
        if not isinstance(node, Mapped):
            return self.text(node)
        source = self.items(node.source)
        if self.program.is_heavy_loop((node.item, node.condition or ir.TRUE)):
            source = f"metered({self.state}, {source})"
        condition = f" if {self.text(node.condition)}" if node.condition else ""
        return f"[{self.text(node.item)} for {self.name(node.variable)} in {source}{condition}]"

    def call(self, form: str, callee: ir.Callee, arguments: tuple[Expr, ...]) -> str:
        if isinstance(callee, ir.Select) and isinstance(callee.key, Const) and callee.key.value in callee.routines:
            callee = callee.routines[callee.key.value]
        if isinstance(callee, Routine):
            target = self.linker.name(form, callee)
        else:
            target = f"{self.linker.table(form, callee)}[{self.text(callee.key)}]"
        return f"{target}({self.listed(arguments, self.state)})"

    def listed(self, nodes: tuple[Expr, ...], *first: object) -> str:
        return "".join(f"{text}, " for text in (*first, *map(self.text, nodes)))

    def _inlined(self, node: ir.Apply) -> Expr | None:
        """A short formula stands in place of its call. A traced game keeps the call, for the place of a fault."""
        callee = node.callee
        if self.linker.traced or not (isinstance(callee, Routine) and callee.sort == "function"):
            return None
        if (
            len(callee.body) != 1
            or not isinstance(only := callee.body[0], ir.Return)
            or self.program.is_metered(callee)
        ):
            return None
        nodes = list(ir.walk((only.value,)))
        looping = any(isinstance(each, Mapped) for each in nodes)
        for parameter, argument in zip(callee.parameters, node.arguments, strict=True):
            if not isinstance(argument, Const | Local) and (looping or sum(each is parameter for each in nodes) > 1):
                return None
        values = dict(zip(callee.parameters, node.arguments, strict=True))
        return ir.substituted(only.value, values) if len(nodes) <= _INLINED_NODES else None

    def _operation(self, node: Op) -> str:
        name, arguments = node.name, node.arguments
        match name:
            case "load":
                return f"{self.state}[{self.text(arguments[0])}]"
            case "live":
                return f"({self.state}[{LIVE} + {self.text(arguments[0])}] & {self.text(arguments[1])})"
            case "list":
                return f"({self.listed(arguments)})"
            case "in":
                return f"({self.text(arguments[0])} in {self.items(arguments[1])})"
            case "and" | "or":
                return f"({f' {name} '.join(map(self.text, arguments))})"
            case "least_of" | "greatest_of":
                return f"{'min' if name == 'least_of' else 'max'}({self.listed(arguments)})"
        if name in _INLINE:
            return _INLINE[name].format(*map(self.text, arguments))
        if name in _OVER_ITEMS:
            return _OVER_ITEMS[name].format(self.items(arguments[0]))
        return f"{name}({self.listed(arguments, *([self.state] if node.access else []))})"


def _is_plain(value: Any) -> bool:
    return isinstance(value, int) or (type(value) is tuple and len(value) < 20 and all(map(_is_plain, value)))
